#include "audit/heading.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "scenario/units/spelling.h"

#define GAPS " _-.,:#()[]{}"

/* A heading is a run of these words in any order, each adding to its meaning. */
static const struct {
    const char *spellings;
    Meaning adds;
} VOCABULARY[] = {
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

/* Returns the length of the longest word that begins the text, or 0. */
static size_t find_word(const char *text, Meaning *adds)
{
    size_t longest = 0;
    for (int i = 0; i < COUNT_OF(VOCABULARY); i++) {
        for (const char *word = VOCABULARY[i].spellings; *word != '\0';) {
            size_t length = strcspn(word, "|");
            if (length > longest && strncasecmp(text, word, length) == 0) {
                longest = length;
                *adds = VOCABULARY[i].adds;
            }
            word += length + (word[length] == '|');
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

static bool makes_sense(Meaning meaning)
{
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

static bool read_name(const char *text, Meaning *meaning)
{
    *meaning = (Meaning){0};
    for (text += strspn(text, GAPS); *text != '\0'; text += strspn(text, GAPS)) {
        Meaning adds = {0};
        size_t length = find_word(text, &adds);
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
    return makes_sense(*meaning);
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
    char joint = strcasestr(unit, "_per_") ? ' ' : '/';
    for (char *at = strchr(unit, '_'); at; at = strchr(at, '_')) {
        *at = joint;
    }
    size_t length = strlen(unit);
    if (length > 2 && strcasecmp(unit + length - 2, "ps") == 0) {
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
    bare += strncasecmp(bare, "in ", 3) == 0 ? 3 : 0;
    for (size_t end = strlen(bare); end > 0 && strchr(" )]}", bare[end - 1]); end--) {
        bare[end - 1] = '\0';
    }
    if (dimension == DIMENSION_SPEED) {
        spell_out_rate(bare);
    }
    return bare[0] != '\0' && unit_find(bare, dimension, unit);
}

Heading heading_read(const char *text)
{
    char folded[SPELLING_LONGEST];
    Heading heading = {0};
    if (!spelling_fold(text, folded)) {
        return heading;
    }
    unit_find("", DIMENSION_NUMBER, &heading.unit);
    if (read_name(folded, &heading.meaning)) {
        return heading;
    }
    Heading nearest = {0};
    for (size_t cut = strlen(folded); cut-- > 1;) {
        char gap = folded[cut];
        if (!strchr(GAPS "/", gap)) {
            continue;
        }
        folded[cut] = '\0';
        bool has_name = read_name(folded, &heading.meaning);
        folded[cut] = gap;
        if (has_name &&
            heading_find_unit(folded + cut, meaning_dimension(heading.meaning), &heading.unit)) {
            heading.unit_state = UNIT_GIVEN;
            return heading;
        }
        if (has_name && !nearest.meaning.field) {
            nearest = (Heading){.meaning = heading.meaning, .unit_state = UNIT_WRONG};
        }
    }
    return nearest;
}
