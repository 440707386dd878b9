#include "scenario/units/units.h"

#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "scenario/units/spelling.h"

#define ELECTRONVOLT 1.602176634e-19
#define POUND_FORCE 4.4482216152605

enum {
    MOST_FACTORS = 4,
    LONGEST_FACTOR = 16
};

static const struct {
    const char *name, *si_symbol, *usual_units;
    Powers powers;
} DIMENSIONS[DIMENSION_COUNT] = {
    [DIMENSION_NUMBER] = {"a plain number", "", NULL, {0}},
    [DIMENSION_RATIO] = {"a ratio", "", "%", {0}},
    [DIMENSION_MASS] = {"a mass", "kg", "kg, g or t", {1, 0, 0, 0}},
    [DIMENSION_LENGTH] = {"a length", "m", "m, cm or mm", {0, 1, 0, 0}},
    [DIMENSION_TIME] = {"a time", "s", "s, ms or min", {0, 0, 1, 0}},
    [DIMENSION_SPEED] = {"a speed", "m/s", "m/s, cm/s or km/h", {0, 1, -1, 0}},
    [DIMENSION_ACCELERATION] = {"an acceleration", "m/s²", "m/s^2", {0, 1, -2, 0}},
    [DIMENSION_ENERGY] = {"an energy", "J", "J, kJ or eV", {1, 2, -2, 0}},
    [DIMENSION_ANGLE] = {"an angle", "°", "deg or rad", {.angle = 1}},
    [DIMENSION_FREQUENCY] = {"a rate", "Hz", "fps", {0, 0, -1, 0}},
    [DIMENSION_FORCE] = {"a force", "N", "N or kN", {1, 1, -2, 0}},
    [DIMENSION_MOMENTUM] = {"a momentum", "kg·m/s", "kg m/s or N s", {1, 1, -1, 0}},
    [DIMENSION_STIFFNESS] = {"a stiffness", "N/m", "N/m or N/cm", {1, 0, -2, 0}},
    [DIMENSION_INERTIA] = {"a moment of inertia", "kg·m²", "kg m^2", {1, 2, 0, 0}},
    [DIMENSION_SPIN] = {"a spin", "rad/s", "rad/s, rev/s or rpm", {0, 0, -1, 0}},
};

/* Products and quotients of these are units too. */
static const struct {
    Dimension dimension;
    Unit unit;
    const char *other_names; /* folded as by spelling_fold, with | between them */
} UNITS[] = {
    {DIMENSION_RATIO, {"%", -2, 1, 1}, "percent|per cent|퍼센트"},
    {DIMENSION_RATIO, {"x", 0, 1, 1}, "*|times|배|배속"},
    {DIMENSION_MASS, {"kg", 0, 1, 1}, "kgs|kilo|kilogram|kilogramme|킬로그램|кг"},
    {DIMENSION_MASS, {"g", -3, 1, 1}, "gm|gram|gramme|그램|г"},
    {DIMENSION_MASS, {"mg", -6, 1, 1}, "milligram"},
    {DIMENSION_MASS, {"µg", -9, 1, 1}, "ug|microgram"},
    {DIMENSION_MASS, {"Mg", 3, 1, 1}, ""},
    {DIMENSION_MASS, {"t", 3, 1, 1}, "tonne|metric ton|톤"},
    {DIMENSION_MASS, {"lb", 0, 0.45359237, 1}, "lbs|pound"},
    {DIMENSION_MASS, {"oz", 0, 0.45359237, 16}, "ounce"},
    {DIMENSION_MASS, {"slug", 0, POUND_FORCE, 0.3048}, ""},
    {DIMENSION_MASS, {"u", -27, 1.66053906892, 1}, "amu|Da|dalton"},
    {DIMENSION_LENGTH, {"m", 0, 1, 1}, "metre|meter|미터|м"},
    {DIMENSION_LENGTH, {"km", 3, 1, 1}, "kilometre|kilometer|킬로미터|км"},
    {DIMENSION_LENGTH, {"dm", -1, 1, 1}, "decimetre|decimeter"},
    {DIMENSION_LENGTH, {"cm", -2, 1, 1}, "centimetre|centimeter|센티미터|см"},
    {DIMENSION_LENGTH, {"mm", -3, 1, 1}, "millimetre|millimeter|밀리미터|мм"},
    {DIMENSION_LENGTH, {"µm", -6, 1, 1}, "um|micron|micrometre|micrometer"},
    {DIMENSION_LENGTH, {"nm", -9, 1, 1}, "nanometre|nanometer"},
    {DIMENSION_LENGTH, {"Å", -10, 1, 1}, "\u212b|angstrom"},
    {DIMENSION_LENGTH, {"pm", -12, 1, 1}, "picometre|picometer"},
    {DIMENSION_LENGTH, {"fm", -15, 1, 1}, "femtometre|femtometer|fermi"},
    {DIMENSION_LENGTH, {"in", 0, 254, 10000}, "inch|inches"},
    {DIMENSION_LENGTH, {"ft", 0, 3048, 10000}, "foot|feet"},
    {DIMENSION_LENGTH, {"yd", 0, 9144, 10000}, "yard"},
    {DIMENSION_LENGTH, {"mi", 0, 1609344, 1000}, "mile"},
    {DIMENSION_TIME, {"s", 0, 1, 1}, "sec|second|초|с"},
    {DIMENSION_TIME, {"ms", -3, 1, 1}, "msec|millisecond|밀리초|мс"},
    {DIMENSION_TIME, {"µs", -6, 1, 1}, "us|microsecond"},
    {DIMENSION_TIME, {"ns", -9, 1, 1}, "nanosecond"},
    {DIMENSION_TIME, {"ps", -12, 1, 1}, "picosecond"},
    {DIMENSION_TIME, {"fs", -15, 1, 1}, "femtosecond"},
    {DIMENSION_TIME, {"min", 0, 60, 1}, "minute|분"},
    {DIMENSION_TIME, {"h", 0, 3600, 1}, "hr|hrs|hour|시간|ч"},
    {DIMENSION_SPEED, {"m/s", 0, 1, 1}, "mps"},
    {DIMENSION_SPEED, {"km/h", 3, 1, 3600}, "kph|kmh|kmph"},
    {DIMENSION_SPEED, {"mph", 0, 44704, 100000}, ""},
    {DIMENSION_SPEED, {"kn", 0, 1852, 3600}, "knot"},
    {DIMENSION_SPEED, {"c", 0, 299792458, 1}, ""},
    {DIMENSION_ACCELERATION, {"N/kg", 0, 1, 1}, "N kg-1|N kg^-1|N*kg^-1"},
    {DIMENSION_ACCELERATION, {"g", 0, 9.80665, 1}, ""},
    {DIMENSION_ENERGY, {"J", 0, 1, 1}, "joule|N m|N*m|줄|Дж"},
    {DIMENSION_ENERGY, {"kJ", 3, 1, 1}, "kilojoule"},
    {DIMENSION_ENERGY, {"MJ", 6, 1, 1}, "megajoule"},
    {DIMENSION_ENERGY, {"mJ", -3, 1, 1}, "millijoule"},
    {DIMENSION_ENERGY, {"µJ", -6, 1, 1}, "uJ|microjoule"},
    {DIMENSION_ENERGY, {"erg", -7, 1, 1}, ""},
    {DIMENSION_ENERGY, {"cal", 0, 4184, 1000}, "calorie"},
    {DIMENSION_ENERGY, {"kcal", 0, 4184, 1}, "kilocalorie"},
    {DIMENSION_ENERGY, {"eV", 0, ELECTRONVOLT, 1}, "electronvolt"},
    {DIMENSION_ENERGY, {"meV", -3, ELECTRONVOLT, 1}, ""},
    {DIMENSION_ENERGY, {"keV", 3, ELECTRONVOLT, 1}, ""},
    {DIMENSION_ENERGY, {"MeV", 6, ELECTRONVOLT, 1}, ""},
    {DIMENSION_ENERGY, {"GeV", 9, ELECTRONVOLT, 1}, ""},
    {DIMENSION_ANGLE, {"°", 0, 1, 1}, "deg|degree|도|o|^o|ᵒ"},
    {DIMENSION_ANGLE, {"rad", 0, 180, MATHS_PI}, "radian|라디안"},
    {DIMENSION_FREQUENCY, {"Hz", 0, 1, 1}, "fps|/s"},
    {DIMENSION_SPEED, {"ft/s", 0, 3048, 10000}, "fps"},
    {DIMENSION_FORCE, {"N", 0, 1, 1}, "newton|뉴턴|Н"},
    {DIMENSION_FORCE, {"kN", 3, 1, 1}, "kilonewton|кН"},
    {DIMENSION_FORCE, {"MN", 6, 1, 1}, "meganewton"},
    {DIMENSION_FORCE, {"mN", -3, 1, 1}, "millinewton"},
    {DIMENSION_FORCE, {"µN", -6, 1, 1}, "uN|micronewton"},
    {DIMENSION_FORCE, {"dyn", -5, 1, 1}, "dyne"},
    {DIMENSION_FORCE, {"lb", 0, POUND_FORCE, 1}, "lbf|lbs|pound"},
    {DIMENSION_FORCE, {"kgf", 0, 9.80665, 1}, "kgw|kg중|kg 중"},
    {DIMENSION_SPIN,
     {"rad/s", 0, 1, 1},
     "rad/sec|rad / s|rads/s|rad s-1|rad s^-1|rad*s^-1|rad.s^-1|rads-1|rads^-1|rad/초|"
     "radian per second|radians per second|radians/s"},
    {DIMENSION_SPIN,
     {"rev/s", 0, 2 * MATHS_PI, 1},
     "rps|rev/sec|rev / s|revs/s|rev s-1|rev s^-1|회/초|회전/초|revolution per second|"
     "revolutions per second|turns per second"},
    {DIMENSION_SPIN,
     {"rpm", 0, MATHS_PI, 30},
     "rev/min|rev / min|revs/min|r/min|rev min-1|rev min^-1|회/분|회전/분|revolution per minute|"
     "revolutions per minute|turns per minute"},
    {DIMENSION_SPIN, {"°/s", 0, MATHS_PI, 180}, "deg/s|degrees per second|도/초"},
};

/* Spellings that would be misread if letter case were forgiven, or that books use in two ways. */
static const struct {
    Dimension dimension;
    const char *spellings, *readings;
} DOUBTFUL[] = {
    {DIMENSION_MASS, "gr|Gr|GR|grs", "grams or grains; write g, and a grain as 0.0648 g"},
    {DIMENSION_MASS, "ton|tons|Ton|Tons", "1000 kg, 2000 lb or 2240 lb; write t or lb"},
    {DIMENSION_MASS, "MG|mG", "milligrams or megagrams; write mg or t"},
    {DIMENSION_LENGTH, "Mm", "millimetres or megametres; write mm or km"},
    {DIMENSION_LENGTH, "Pm", "picometres or petametres; write pm, or a power of ten"},
    {DIMENSION_LENGTH, "Dm", "decimetres or decametres; write dm or m"},
    {DIMENSION_LENGTH, "Nm|NM", "nanometres, nautical miles or newton metres; write nm or m"},
    {DIMENSION_TIME, "Ms", "milliseconds or megaseconds; write ms or s"},
    {DIMENSION_TIME, "Ps", "picoseconds or petaseconds; write ps, or a power of ten"},
    {DIMENSION_TIME, "Ns", "nanoseconds or newton seconds; write ns"},
    {DIMENSION_SPEED, "kN|KN", "knots or kilonewtons; write kn"},
    {DIMENSION_ENERGY, "Cal|CAL|Cals|Calorie|Calories", "4.184 J or 4184 J; write cal or kcal"},
    {DIMENSION_ENERGY, "mj|Mj", "millijoules or megajoules; write mJ or MJ"},
    {DIMENSION_ENERGY, "mev|Mev|MEV", "a thousandth of an eV or a million; write meV or MeV"},
    {DIMENSION_FORCE, "mn|Mn", "millinewtons or meganewtons; write mN or MN"},
};

static const char *find_doubt(const char *text, size_t length, Dimension dimension)
{
    for (int i = 0; i < COUNT_OF(DOUBTFUL); i++) {
        const char *name = DOUBTFUL[i].dimension == dimension ? DOUBTFUL[i].spellings : "";
        for (size_t own; (own = strcspn(name, "|")) > 0; name += own + (name[own] == '|')) {
            if (own == length && strncmp(text, name, own) == 0) {
                return DOUBTFUL[i].readings;
            }
        }
    }
    return NULL;
}

const char *unit_readings(const char *text, Dimension dimension)
{
    const char *readings = find_doubt(text, strlen(text), dimension);
    bool is_compound = strpbrk(text, " */^-");
    while (!readings && is_compound && *text) {
        size_t length = strcspn(text, " */^-.");
        for (Dimension part = DIMENSION_MASS; !readings && part <= DIMENSION_TIME; part++) {
            readings = find_doubt(text, length, part);
        }
        text += length + (text[length] != '\0');
    }
    return readings;
}

/* A name of three letters or more may be a plural. */
static bool is_among(const char *text, const char *names)
{
    size_t length = strlen(text);
    while (*names) {
        size_t own = strcspn(names, "|");
        bool plural = own >= 3 && length == own + 1 && text_equal_any_case(text + own, "s");
        if ((length == own || plural) && text_start_equal_any_case(text, names, own)) {
            return true;
        }
        names += own + (names[own] == '|');
    }
    return false;
}

/* Letter case is forgiven unless it tells two units apart, as in mJ and MJ. */
static bool find_in_table(const char *text, Dimension dimension, Unit *unit)
{
    int loose_matches = 0;
    for (int i = 0; i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].dimension != dimension) {
            continue;
        }
        if (strcmp(text, UNITS[i].unit.symbol) == 0) {
            *unit = UNITS[i].unit;
            return true;
        }
        if (is_among(text, UNITS[i].unit.symbol) || is_among(text, UNITS[i].other_names)) {
            *unit = UNITS[i].unit;
            loose_matches++;
        }
    }
    return loose_matches == 1 && !find_doubt(text, strlen(text), dimension);
}

static bool remove_ending(char *text, const char *const *endings)
{
    size_t length = strlen(text);
    for (; *endings; endings++) {
        size_t own = strlen(*endings);
        if (length > own && text_equal_any_case(text + length - own, *endings)) {
            text[length - own] = '\0';
            return true;
        }
    }
    return false;
}

/* Cuts `text` at `cut`, leaving out `gap` bytes, into a length and a time. */
static bool divide(const char *text, size_t cut, size_t gap, int power, Unit *unit)
{
    char first[SPELLING_LONGEST];
    snprintf(first, sizeof first, "%.*s", (int)cut, text);
    Unit length;
    Unit time;
    if (!find_in_table(first, DIMENSION_LENGTH, &length) ||
        !find_in_table(text + cut + gap, DIMENSION_TIME, &time)) {
        return false;
    }
    *unit = (Unit){.decade = length.decade - power * time.decade,
                   .times = length.times,
                   .per = length.per * time.times * (power == 2 ? time.times : 1)};
    snprintf(unit->symbol, sizeof unit->symbol, "%.4s/%.4s%s", length.symbol, time.symbol,
             power == 2 ? "²" : "");
    return true;
}

/* "m s", "m*s" or "ms", once the negative power is off. */
static bool find_product(const char *text, int power, Unit *unit)
{
    size_t cut = strcspn(text, " *.");
    if (text[cut]) {
        return divide(text, cut, strspn(text + cut, " *."), power, unit);
    }
    while (cut-- > 1) {
        if (divide(text, cut, 0, power, unit)) {
            return true;
        }
    }
    return false;
}

static bool find_quotient(const char *text, int power, Unit *unit)
{
    static const char *const signs[] = {" / ", "/ ", " /", "/", " per "};
    for (int i = 0; i < COUNT_OF(signs); i++) {
        const char *sign = text_find_any_case(text, signs[i]);
        if (sign) {
            return divide(text, (size_t)(sign - text), strlen(signs[i]), power, unit);
        }
    }
    return false;
}

/* A length over a time to the power 1 or 2. */
static bool find_rate(char *text, int power, Unit *unit)
{
    static const char *const inverse[][5] = {{"^-1", "^(-1)", "**-1", "-1", NULL},
                                             {"^-2", "^(-2)", "**-2", "-2", NULL}};
    static const char *const squared[] = {"^2", "**2", "2", " squared", "/s", " per second", NULL};
    if (remove_ending(text, inverse[power - 1])) {
        return find_product(text, power, unit);
    }
    if (power == 1) {
        return find_quotient(text, power, unit);
    }
    /* In km/h/s the two times differ, so it is no square. */
    bool per_second = text[0] && strchr("sS", text[strlen(text) - 1]);
    return remove_ending(text, squared) && find_quotient(text, power, unit) &&
           (!per_second || strstr(unit->symbol, "/s"));
}

/* A unit that is being put together from its factors, left to right. */
typedef struct {
    Unit unit;
    Powers powers;
    int factors;
    bool is_below; /* past the / */
} Compound;

/* "^2", "2", "^(-1)" or " squared". Without one the power is 1. */
static const char *scan_power(const char *text, int *power)
{
    *power = 1;
    if (strncmp(text, " squared", strlen(" squared")) == 0) {
        *power = 2;
        return text + strlen(" squared");
    }
    const char *at = text + (text[0] == '^' ? 1 : strncmp(text, "**", 2) == 0 ? 2 : 0);
    bool is_bracketed = *at == '(';
    at += is_bracketed;
    bool is_negative = *at == '-';
    at += is_negative;
    if ((*at != '1' && *at != '2') || (is_bracketed && at[1] != ')')) {
        return text;
    }
    *power = is_negative ? '0' - *at : *at - '0';
    return at + 1 + is_bracketed;
}

static Compound multiply(Compound compound, const Unit *factor, Dimension dimension, int power)
{
    Unit *unit = &compound.unit;
    compound.powers = powers_times(compound.powers, DIMENSIONS[dimension].powers, power);
    unit->decade += power * factor->decade;
    for (int i = 0; i < abs(power); i++) {
        unit->times *= power > 0 ? factor->times : factor->per;
        unit->per *= power > 0 ? factor->per : factor->times;
    }
    size_t length = strlen(unit->symbol);
    const char *joint = power < 0 ? "/" : "·";
    snprintf(unit->symbol + length, sizeof unit->symbol - length, "%s%.6s%s",
             length > 0 ? joint : "", factor->symbol, abs(power) == 2 ? "²" : "");
    compound.factors++;
    return compound;
}

/* Books run factors together, as in "kgms-1" and "Ns", so each way of cutting the text is tried
 * until one has the wanted dimension. */
static bool find_compound(const char *text, Compound so_far, Dimension wanted, Unit *unit)
{
    static const Dimension kinds[] = {DIMENSION_MASS,  DIMENSION_LENGTH, DIMENSION_TIME,
                                      DIMENSION_FORCE, DIMENSION_ENERGY, DIMENSION_SPEED};
    if (!*text) {
        *unit = so_far.unit;
        return so_far.factors > 1 && powers_equal(so_far.powers, DIMENSIONS[wanted].powers);
    }
    if (so_far.factors > 0) {
        text += strspn(text, " *.-");
        size_t sign = text[0] == '/' ? 1 : strncmp(text, "per ", 4) == 0 ? 4 : 0;
        so_far.is_below |= sign > 0;
        text += sign + (text[sign] == ' ');
    }
    size_t length = strcspn(text, " *.-/^0123456789");
    for (; length > 0 && length <= LONGEST_FACTOR && so_far.factors < MOST_FACTORS; length--) {
        char name[LONGEST_FACTOR + 1];
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        int power;
        const char *rest = scan_power(text + length, &power);
        power = so_far.is_below ? -power : power;
        for (int i = 0; i < COUNT_OF(kinds) && (power > 0 || so_far.factors > 0); i++) {
            Unit factor;
            bool is_factor = kinds[i] != DIMENSION_SPEED || strcmp(name, "c") == 0;
            if (is_factor && find_in_table(name, kinds[i], &factor) &&
                find_compound(rest, multiply(so_far, &factor, kinds[i], power), wanted, unit)) {
                return true;
            }
        }
    }
    return false;
}

bool unit_find(const char *text, Dimension dimension, Unit *unit)
{
    char folded[SPELLING_LONGEST];
    if (!spelling_fold(text, folded)) {
        return false;
    }
    if (folded[0] == '\0') {
        *unit = (Unit){.times = 1, .per = 1};
        snprintf(unit->symbol, sizeof unit->symbol, "%s", DIMENSIONS[dimension].si_symbol);
        return true;
    }
    if (strpbrk(folded, "+3456789")) {
        return false;
    }
    remove_ending(folded, (const char *const[]){".", NULL});
    return find_in_table(folded, dimension, unit) ||
           (dimension == DIMENSION_SPEED && find_rate(folded, 1, unit)) ||
           (dimension == DIMENSION_ACCELERATION && find_rate(folded, 2, unit)) ||
           (DIMENSIONS[dimension].powers.mass == 1 &&
            find_compound(folded, (Compound){.unit = {.times = 1, .per = 1}}, dimension, unit));
}

Powers dimension_powers(Dimension dimension)
{
    return DIMENSIONS[dimension].powers;
}

double unit_size(const Unit *unit)
{
    return maths_power_of_ten(unit->decade) * unit->times / unit->per;
}

const char *dimension_name(Dimension dimension)
{
    return DIMENSIONS[dimension].name;
}

const char *dimension_usual_units(Dimension dimension)
{
    return DIMENSIONS[dimension].usual_units;
}
