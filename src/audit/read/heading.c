#include "audit/read/heading.h"

#include <string.h>

#include "audit/read/numbers.h"
#include "base/memory.h"
#include "base/text.h"
#include "scenario/units/spelling.h"

#define GAPS " _-.,:#()[]{}"

typedef struct {
    const char *spellings;
    Meaning adds;
} Term;

/* A heading is a run of these words in any order, each adding to its meaning. */
static const Term VOCABULARY[] = {
    {"m|mass|masse|masa|질량", {.field = FIELD_MASS}},
    {"v|vel|velocity|speed|속도|속력", {.field = FIELD_VELOCITY}},
    {"u", {.field = FIELD_VELOCITY, .phase = PHASE_BEFORE}},
    {"pos|position|위치", {.field = FIELD_POSITION}},
    {"r|radius|반지름", {.field = FIELD_RADIUS}},
    {"e|cor|restitution|coefficient of restitution|반발계수|반발 계수",
     {.field = FIELD_RESTITUTION}},
    {"n|normal", {.field = FIELD_NORMAL}},
    {"kind|type|종류", {.field = FIELD_KIND}},
    {"index|trial|run|no|id|collision|experiment|번호|회차|실험", {.field = FIELD_LABEL}},
    {"time", {.field = FIELD_TIME}},
    {"group", {.field = FIELD_GROUP}},
    {"impulse", {.field = FIELD_IMPULSE}},
    {"spin", {.field = FIELD_SPIN}},
    {"flight", {.field = FIELD_FLIGHT}},
    {"body", {.field = FIELD_BODY}},
    {"body_mass", {.field = FIELD_BODY_MASS}},
    {"body_x", {.field = FIELD_BODY_CENTER, .part = PART_X}},
    {"body_y", {.field = FIELD_BODY_CENTER, .part = PART_Y}},
    {"body_inertia", {.field = FIELD_BODY_INERTIA}},
    {"1|₁|a|ₐ", {.side = SIDE_A}},
    {"2|₂|b", {.side = SIDE_B}},
    {"i|ᵢ|0|₀|init|initial|before|before collision|pre|old|start|전|처음", {.phase = PHASE_BEFORE}},
    {"f|final|after|after collision|post|new|end|prime|'|′|`|´|후|나중", {.phase = PHASE_AFTER}},
    {"x|ₓ", {.part = PART_X}},
    {"y", {.part = PART_Y}},
    {"angle|direction|theta|θ|각도|방향", {.part = PART_ANGLE}},
    {"of|the|cart|car|trolley|glider|ball|puck|object|particle|수레|공|물체|충돌|의", {0}},
};

static const Term LOOSE_VOCABULARY[] = {
    {"geschwindigkeit|vitesse|velocidad", {.field = FIELD_VELOCITY}},
    {"file|frame|hit_frame|test|attempt|시행", {.field = FIELD_LABEL}},
    {"t|t_collision|t_hit|collision time|collision_time|시각", {.field = FIELD_TIME}},
    {"team|lab group|group no|group name|student|students|partners|모둠|조",
     {.field = FIELD_GROUP}},
    {"collision type|type of collision", {.field = FIELD_KIND}},
    {"first", {.side = SIDE_A}},
    {"second", {.side = SIDE_B}},
    {"before the collision|before impact|pre-collision|vor|vorher|avant|antes",
     {.phase = PHASE_BEFORE}},
    {"after the collision|after impact|post-collision|nach|nachher|après|después",
     {.phase = PHASE_AFTER}},
    {"disc|disk|marble|coin|sphere|each|both|carts|wagen|*|$|`|\\|카트|구슬", {0}},
};

/* What bodies are called where they have no numbers. */
static const char *const BODY_NAMES[] = {
    "red|빨간|빨강|빨간색",
    "blue|파란|파랑|파란색",
    "green|초록|초록색",
    "yellow|노란|노랑|노란색",
    "black|검은|검정",
    "white|흰|흰색",
    "orange",
    "grey|gray",
    "left|왼쪽",
    "right|오른쪽",
    "heavy|big|large",
    "light|small",
    "projectile|incident",
    "target",
};

/* The length of the longest of the spellings that begins the text, or 0. */
static size_t match(const char *text, const char *spellings)
{
    size_t longest = 0;
    for (const char *word = spellings; *word != '\0';) {
        size_t length = strcspn(word, "|");
        longest =
            length > longest && text_start_equal_any_case(text, word, length) ? length : longest;
        word += length + (word[length] == '|');
    }
    return longest;
}

static size_t find_term(const char *text, const Term *terms, int count, size_t longest,
                        Meaning *adds)
{
    for (int i = 0; i < count; i++) {
        size_t length = match(text, terms[i].spellings);
        if (length > longest) {
            longest = length;
            *adds = terms[i].adds;
        }
    }
    return longest;
}

/* Returns the length of the longest word that begins the text, or 0. */
static size_t find_word(const char *text, HeadingStyle *style, Meaning *adds)
{
    size_t longest = find_term(text, VOCABULARY, COUNT_OF(VOCABULARY), 0, adds);
    if (!style->is_loose) {
        return longest;
    }
    longest = find_term(text, LOOSE_VOCABULARY, COUNT_OF(LOOSE_VOCABULARY), longest, adds);
    for (int name = 1; name <= COUNT_OF(BODY_NAMES); name++) {
        size_t length = match(text, BODY_NAMES[name - 1]);
        for (int body = 0; body < 2 && length > longest; body++) {
            if (style->names[body] == 0 || style->names[body] == name) {
                style->names[body] = name;
                *adds = (Meaning){.side = body == 0 ? SIDE_A : SIDE_B};
                return length;
            }
        }
    }
    return longest;
}

static bool add_word(Meaning *meaning, Meaning adds)
{
    /* "Velocity before, u1" says one thing twice, while "m1 m2" and "u1 v1" say two things. */
    if ((adds.field && meaning->field && adds.field != meaning->field) ||
        (adds.side && meaning->side && adds.side != meaning->side) ||
        (adds.part && meaning->part)) {
        return false;
    }
    meaning->field = adds.field ? adds.field : meaning->field;
    meaning->side = adds.side ? adds.side : meaning->side;
    meaning->part = adds.part ? adds.part : meaning->part;
    /* "After" wins, so that u′ is a velocity after. */
    meaning->phase = adds.phase > meaning->phase ? adds.phase : meaning->phase;
    return true;
}

static bool makes_sense(Meaning meaning, bool is_loose)
{
    if (is_loose && !meaning.side && meaning.field == FIELD_MASS) {
        return !meaning.phase && !meaning.part;
    }
    bool has_axis = meaning.part == PART_X || meaning.part == PART_Y;
    switch (meaning.field) {
    case FIELD_VELOCITY:
        return meaning.side || meaning.part != PART_ANGLE;
    case FIELD_SPIN:
        return meaning.side && meaning.phase && !meaning.part;
    case FIELD_POSITION:
    case FIELD_BODY_CENTER:
        return meaning.side && !meaning.phase && has_axis;
    case FIELD_NORMAL:
        return !meaning.side && !meaning.phase && has_axis;
    case FIELD_RESTITUTION:
    case FIELD_KIND:
    case FIELD_LABEL:
    case FIELD_TIME:
    case FIELD_GROUP:
    case FIELD_IMPULSE:
        return !meaning.side && !meaning.phase && !meaning.part;
    default:
        return meaning.side && !meaning.phase && !meaning.part;
    }
}

/* A colour is given its body only by a heading that is understood. */
static bool read_name(const char *text, HeadingStyle *style, Meaning *meaning)
{
    if (style->is_loose &&
        spelling_is_among(text, "body|cart|ball|disc|puck|glider|trolley|object|body id|cart id|"
                                "ball id|disc id|puck id|object id|color|수레|물체")) {
        *meaning = (Meaning){.field = FIELD_NAME};
        return true;
    }
    HeadingStyle trial = *style;
    *meaning = (Meaning){0};
    for (text += strspn(text, GAPS); *text != '\0'; text += strspn(text, GAPS)) {
        Meaning adds = {0};
        size_t length = find_word(text, &trial, &adds);
        if (length == 0 || !add_word(meaning, adds)) {
            return false;
        }
        text += length;
    }
    if (!meaning->field) {
        meaning->field = meaning->part == PART_ANGLE ? FIELD_VELOCITY
                         : meaning->part             ? FIELD_POSITION
                                                     : FIELD_NAME;
    }
    bool is_understood = makes_sense(*meaning, style->is_loose);
    *style = is_understood ? trial : *style;
    return is_understood;
}

Dimension meaning_dimension(Meaning meaning)
{
    switch (meaning.field) {
    case FIELD_MASS:
    case FIELD_BODY_MASS:
        return DIMENSION_MASS;
    case FIELD_VELOCITY:
        return meaning.part == PART_ANGLE ? DIMENSION_ANGLE : DIMENSION_SPEED;
    case FIELD_POSITION:
    case FIELD_RADIUS:
    case FIELD_BODY_CENTER:
        return DIMENSION_LENGTH;
    case FIELD_TIME:
        return DIMENSION_TIME;
    case FIELD_RESTITUTION:
        return DIMENSION_RATIO;
    default:
        return DIMENSION_NUMBER;
    }
}

/* Programs spell m/s as m_s, m_per_s or mps. */
static void spell_out_rate(char *unit)
{
    const char *gap = strchr(unit, '_');
    char joint = gap && match(gap, "_per_") ? ' ' : '/';
    for (char *at = strchr(unit, '_'); at; at = strchr(at, '_')) {
        *at = joint;
    }
    size_t length = strlen(unit);
    if (length > 2 && match(unit + length - 2, "ps")) {
        unit[length - 2] = '/';
    }
}

bool heading_find_unit(const char *text, Dimension dimension, Unit *unit)
{
    char folded[SPELLING_LONGEST];
    if (!spelling_fold(text, folded)) {
        return false;
    }
    char *bare = folded + strspn(folded, GAPS "/");
    bare += match(bare, "in ");
    for (size_t end = strlen(bare); end > 0 && strchr(" )]}", bare[end - 1]); end--) {
        bare[end - 1] = '\0';
    }
    if (dimension == DIMENSION_SPEED) {
        spell_out_rate(bare);
    }
    return bare[0] != '\0' && unit_find(bare, dimension, unit);
}

size_t heading_run_length(const char *text)
{
    size_t word = match(text, "run|trial|data set|dataset|versuch|실행");
    size_t gap = word > 0 ? strspn(text + word, " #_") : 0;
    size_t digits = word > 0 ? strspn(text + word + gap, "0123456789") : 0;
    return digits > 0 ? word + gap + digits : match(text, "latest");
}

static void blank_run_name(char *text)
{
    for (char *at = text; *at != '\0'; at++) {
        if (at == text || strchr(GAPS, at[-1])) {
            memset(at, ' ', heading_run_length(at));
        }
    }
}

/* Takes "± 0.01" out of the text, and returns its number. */
static double take_error(char *text)
{
    const char *after, *sign = number_find_plus_minus(text, &after);
    if (!sign) {
        return 0;
    }
    char *number = text + (after - text), *end;
    char *mark = number + strspn(number, " 0123456789");
    *mark = *mark == ',' ? '.' : *mark;
    double error = strtod(number, &end);
    memset(text + (sign - text), ' ', (size_t)(end - sign));
    return error > 0 && error < 1e30 ? error : 0;
}

/* Empty brackets, as "(± 0.01)" leaves them, would hide the end of a unit. */
static void trim_end(char *text)
{
    for (size_t end = strlen(text); end > 0 && strchr(" ()[]*$:", text[end - 1]); end--) {
        text[end - 1] = '\0';
    }
}

ColumnHeading heading_read(const char *text, HeadingStyle *style)
{
    char folded[SPELLING_LONGEST];
    ColumnHeading heading = {0};
    unit_find("", DIMENSION_NUMBER, &heading.unit);
    if (!spelling_fold(text, folded)) {
        return heading;
    }
    if (style->is_loose) {
        blank_run_name(folded);
        heading.error = take_error(folded);
        trim_end(folded);
    }
    if (read_name(folded, style, &heading.meaning)) {
        return heading;
    }
    Unit si = heading.unit;
    ColumnHeading nearest = {.unit = si};
    for (size_t cut = strlen(folded); cut-- > 1;) {
        char gap = folded[cut];
        if (!strchr(GAPS "/", gap)) {
            continue;
        }
        folded[cut] = '\0';
        bool has_name = read_name(folded, style, &heading.meaning);
        folded[cut] = gap;
        if (has_name &&
            heading_find_unit(folded + cut, meaning_dimension(heading.meaning), &heading.unit)) {
            heading.unit_state = UNIT_GIVEN;
            return heading;
        }
        if (has_name && !nearest.meaning.field) {
            nearest =
                (ColumnHeading){.meaning = heading.meaning, .unit_state = UNIT_WRONG, .unit = si};
        }
    }
    return nearest;
}
