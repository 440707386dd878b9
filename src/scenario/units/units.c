#include "scenario/units/units.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/maths.h"
#include "base/memory.h"
#include "scenario/units/spelling.h"

#define ELECTRONVOLT 1.602176634e-19

static const struct {
    const char *name, *si_symbol, *usual_units;
} DIMENSIONS[DIMENSION_COUNT] = {
    [DIMENSION_NUMBER] = {"a plain number", "", NULL},
    [DIMENSION_RATIO] = {"a ratio", "", "%"},
    [DIMENSION_MASS] = {"a mass", "kg", "kg, g or t"},
    [DIMENSION_LENGTH] = {"a length", "m", "m, cm or mm"},
    [DIMENSION_TIME] = {"a time", "s", "s, ms or min"},
    [DIMENSION_SPEED] = {"a speed", "m/s", "m/s, cm/s or km/h"},
    [DIMENSION_ACCELERATION] = {"an acceleration", "m/s²", "m/s^2"},
    [DIMENSION_ENERGY] = {"an energy", "J", "J, kJ or eV"},
    [DIMENSION_ANGLE] = {"an angle", "°", "deg or rad"},
    [DIMENSION_FREQUENCY] = {"a rate", "Hz", "fps"},
};

/* Speeds and accelerations are also made from any length and any time. */
static const struct {
    Dimension dimension;
    Unit unit;
    const char *other_names; /* folded as by spelling_fold, with | between them */
} UNITS[] = {
    {DIMENSION_RATIO, {"%", -2, 1, 1}, "percent|per cent|퍼센트"},
    {DIMENSION_RATIO, {"x", 0, 1, 1}, "*|times|배|배속"},
    {DIMENSION_MASS, {"kg", 0, 1, 1}, "kgs|kilo|kilogram|kilogramme|킬로그램|кг"},
    {DIMENSION_MASS, {"g", -3, 1, 1}, "gm|gr|gram|gramme|그램|г"},
    {DIMENSION_MASS, {"mg", -6, 1, 1}, "milligram"},
    {DIMENSION_MASS, {"µg", -9, 1, 1}, "ug|microgram"},
    {DIMENSION_MASS, {"Mg", 3, 1, 1}, ""},
    {DIMENSION_MASS, {"t", 3, 1, 1}, "tonne|metric ton|톤"},
    {DIMENSION_MASS, {"lb", 0, 0.45359237, 1}, "lbs|pound"},
    {DIMENSION_MASS, {"oz", 0, 0.45359237, 16}, "ounce"},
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
    {DIMENSION_ENERGY, {"eV", 0, ELECTRONVOLT, 1}, "electronvolt"},
    {DIMENSION_ENERGY, {"meV", -3, ELECTRONVOLT, 1}, ""},
    {DIMENSION_ENERGY, {"keV", 3, ELECTRONVOLT, 1}, ""},
    {DIMENSION_ENERGY, {"MeV", 6, ELECTRONVOLT, 1}, ""},
    {DIMENSION_ENERGY, {"GeV", 9, ELECTRONVOLT, 1}, ""},
    {DIMENSION_ANGLE, {"°", 0, 1, 1}, "deg|degree|도|o|^o|ᵒ"},
    {DIMENSION_ANGLE, {"rad", 0, 180, MATHS_PI}, "radian|라디안"},
    {DIMENSION_FREQUENCY, {"Hz", 0, 1, 1}, "fps|/s"},
};

/* A name of three letters or more may be a plural. */
static bool is_among(const char *text, const char *names)
{
    size_t length = strlen(text);
    while (*names) {
        size_t own = strcspn(names, "|");
        bool plural = own >= 3 && length == own + 1 && strcasecmp(text + own, "s") == 0;
        if ((length == own || plural) && strncasecmp(text, names, own) == 0) {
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
    return loose_matches == 1;
}

static bool remove_ending(char *text, const char *const *endings)
{
    size_t length = strlen(text);
    for (; *endings; endings++) {
        size_t own = strlen(*endings);
        if (length > own && strcasecmp(text + length - own, *endings) == 0) {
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
        const char *sign = strcasestr(text, signs[i]);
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
    remove_ending(folded, (const char *const[]){".", NULL});
    return find_in_table(folded, dimension, unit) ||
           (dimension == DIMENSION_SPEED && find_rate(folded, 1, unit)) ||
           (dimension == DIMENSION_ACCELERATION && find_rate(folded, 2, unit));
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
