#include "scenario/units/direction.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    MOST_TERMS = 3,
    MOST_WORDS = 16
};

typedef enum {
    TERM_FILLER = ' ',
    TERM_NUMBER = 'n',
    TERM_POINT = 'p',   /* of the compass */
    TERM_AXIS = 'x',    /* a line to measure from, which alone is no direction */
    TERM_SIDE = 's',    /* above or below */
    TERM_SENSE = 't',   /* of turning */
    TERM_BEARING = 'b', /* clockwise from north */
} TermKind;

#define CLOCKWISE "clockwise|cw|시계"
#define ANTICLOCKWISE "anticlockwise|counterclockwise|ccw|반시계|시계반대"

static const struct {
    TermKind kind;
    double value;
    const char *words;
} TERMS[] = {
    {TERM_POINT, 0, "east|right|eastward|rightward|eastwards|rightwards|동|오른|우측"},
    {TERM_POINT, 90, "north|up|northward|upward|northwards|upwards|북|위"},
    {TERM_POINT, 180, "west|left|westward|leftward|westwards|leftwards|서|왼|좌측"},
    {TERM_POINT, -90, "south|down|southward|downward|southwards|downwards|남|아래"},
    {TERM_POINT, 45, "northeast|북동"},
    {TERM_POINT, 135, "northwest|북서"},
    {TERM_POINT, -135, "southwest|남서"},
    {TERM_POINT, -45, "southeast|남동"},
    {TERM_AXIS, 0, "horizontal|수평|수평면|지면"},
    {TERM_SIDE, 90, "above"},
    {TERM_SIDE, -90, "below"},
    {TERM_SENSE, -1, CLOCKWISE},
    {TERM_SENSE, 1, ANTICLOCKWISE},
    {TERM_BEARING, 0, "bearing|방위각"},
    {TERM_FILLER, 0,
     "at|a|an|angle|of|from|due|to|the|toward|towards|in|on|along|direction|axis|heading|directly|"
     "straight|vertically|horizontally|positive|연직|방향|축|쪽"},
};

/* Matched exactly, since a small n or s could be part of a unit and a sign is no separator. */
static const struct {
    const char *symbol;
    double value;
} SYMBOLS[] = {{"E", 0},    {"N", 90},    {"W", 180},  {"S", -90}, {"NE", 45},
               {"NW", 135}, {"SW", -135}, {"SE", -45}, {"+x", 0},  {"+y", 90},
               {"-x", 180}, {"-y", -90},  {"x", 0},    {"y", 90}};

/* A direction without its filler words: `pattern` holds the TermKind of each value. */
typedef struct {
    char pattern[MOST_TERMS + 1];
    double values[MOST_TERMS];
    Quantity number;
} Phrase;

/* Korean particles come off from the end: 동쪽으로 is 동, 쪽, 으로. */
static void remove_suffixes(char *word)
{
    static const char *const suffixes[] = {"으로", "로", "에서",  "의",        "방향",
                                           "쪽",   "축", "-axis", "-direction"};
    for (int i = 0; i < COUNT_OF(suffixes); i++) {
        size_t length = strlen(word);
        size_t own = strlen(suffixes[i]);
        if (length > own && strcmp(word + length - own, suffixes[i]) == 0) {
            word[length - own] = '\0';
        }
    }
}

static bool add_term(Phrase *phrase, TermKind kind, double value)
{
    size_t count = strlen(phrase->pattern);
    if (kind != TERM_FILLER && count < MOST_TERMS) {
        phrase->pattern[count] = (char)kind;
        phrase->values[count] = value;
    }
    return kind == TERM_FILLER || count < MOST_TERMS;
}

static bool add_word(Phrase *phrase, const char *word, bool is_negative)
{
    for (int i = 0; i < COUNT_OF(SYMBOLS); i++) {
        if (strcmp(word, SYMBOLS[i].symbol) == 0) {
            return add_term(phrase, TERM_POINT, SYMBOLS[i].value + (is_negative ? 180 : 0));
        }
    }
    for (int i = 0; i < COUNT_OF(TERMS) && !is_negative && word[0] != '-'; i++) {
        if (spelling_is_among(word, TERMS[i].words)) {
            return add_term(phrase, TERMS[i].kind, TERMS[i].value);
        }
    }
    return false;
}

/* Puts spaces round the angle in "N30°E", and drops the brackets of "[N 30° E]". */
static void separate_words(const char *text, char spaced[2 * SPELLING_LONGEST])
{
    char folded[SPELLING_LONGEST];
    spelling_fold(text, folded);
    size_t length = 0;
    for (const char *at = folded; *at; at++) {
        bool ends_degrees = at > folded && strncmp(at - 1, "°", 2) == 0;
        bool starts_degrees = strchr("NSEW", *at) && at[1] >= '0' && at[1] <= '9' &&
                              (at == folded || strchr(" [", at[-1]));
        spaced[length++] = strchr("[]()", *at) ? ' ' : *at;
        if (ends_degrees || starts_degrees) {
            spaced[length++] = ' ';
        }
    }
    spaced[length] = '\0';
}

static const char *take_word(const char *text, char word[SPELLING_LONGEST])
{
    text += strspn(text, " ");
    size_t length = strcspn(text, " ");
    snprintf(word, SPELLING_LONGEST, "%.*s", (int)length, text);
    remove_suffixes(word);
    return text + length + strspn(text + length, " ");
}

/* The number in `word`, whose unit may be the next word. NULL if it is none. */
static const char *add_number(Phrase *phrase, const char *word, const char *rest)
{
    char unit[SPELLING_LONGEST];
    char both[2 * SPELLING_LONGEST];
    const char *after = take_word(rest, unit);
    snprintf(both, sizeof both, "%s %s", word, unit);
    if (!quantity_parse(both, DIMENSION_ANGLE, &phrase->number, NULL)) {
        after = quantity_parse(word, DIMENSION_ANGLE, &phrase->number, NULL) ? rest : NULL;
    }
    return add_term(phrase, TERM_NUMBER, phrase->number.value) ? after : NULL;
}

static bool read_phrase(const char *text, Phrase *phrase)
{
    char spaced[2 * SPELLING_LONGEST];
    separate_words(text, spaced);
    *phrase = (Phrase){0};
    unit_find("", DIMENSION_ANGLE, &phrase->number.unit);
    int spaces = 0;
    for (const char *at = text; (at = strchr(at, ' ')); at++) {
        spaces++;
    }
    if (spaces >= MOST_WORDS) {
        return false;
    }
    bool is_negative = false;
    for (const char *at = spaced + strspn(spaced, " "); *at;) {
        char word[SPELLING_LONGEST];
        at = take_word(at, word);
        bool negates = spelling_matches(word, "negative");
        if (!negates && !add_word(phrase, word, is_negative) &&
            !(at = is_negative ? NULL : add_number(phrase, word, at))) {
            return false;
        }
        is_negative = negates;
    }
    return true;
}

/* So many degrees from one point towards another, which must be at right angles to it. */
static double turned(double from, double degrees, double towards)
{
    double quarter = fmod(towards - from + 720, 360);
    return quarter == 90 ? from + degrees : quarter == 270 ? from - degrees : NAN;
}

static bool has_pattern(const Phrase *phrase, const char *patterns)
{
    return phrase->pattern[0] && spelling_is_among(phrase->pattern, patterns);
}

static double angle_of(const Phrase *phrase, const char *text)
{
    const double *value = phrase->values;
    if (has_pattern(phrase, "n|p")) {
        return value[0];
    }
    if (has_pattern(phrase, "npp|nsp|nsx")) {
        return turned(value[2], value[0], value[1]);
    }
    if (has_pattern(phrase, "pnp|xnp")) {
        return turned(value[0], value[1], value[2]);
    }
    if (has_pattern(phrase, "ppn|xpn")) {
        return turned(value[0], value[2], value[1]);
    }
    if (has_pattern(phrase, "nt|ntp|ntx")) {
        return value[2] + value[1] * value[0];
    }
    if (has_pattern(phrase, "ptn")) {
        return value[0] + value[1] * value[2];
    }
    if (has_pattern(phrase, "bn")) {
        return 90 - value[1];
    }
    /* Only from the +x axis is an angle taken to be anticlockwise without saying so. */
    bool is_from_x = strstr(text, "from") && strchr(text, 'x') && value[1] == 0;
    return has_pattern(phrase, "np") && is_from_x ? value[0] : NAN;
}

bool direction_parse(const char *text, Quantity *angle)
{
    Phrase phrase;
    if (!read_phrase(text, &phrase) || isnan(angle_of(&phrase, text))) {
        return false;
    }
    *angle = phrase.number;
    angle->value = angle_of(&phrase, text);
    return true;
}

/* Beside a size, a bare number is no direction and a bare x is a sign of multiplication. */
static bool is_direction(const char *text)
{
    Phrase phrase;
    if (text_starts_with(text, "x ") || strcmp(text, "x") == 0 || !read_phrase(text, &phrase)) {
        return false;
    }
    bool is_bare = has_pattern(&phrase, "n") && !phrase.number.has_unit;
    return is_bare ? text_starts_with(text, "at ") : !isnan(angle_of(&phrase, text));
}

static bool take_parts(VectorText *parts, const char *size, const char *size_end,
                       const char *direction, const char *direction_end)
{
    size_end -= size_end[-1] == ',';
    snprintf(parts->first, sizeof parts->first, "%.*s", (int)(size_end - size), size);
    snprintf(parts->second, sizeof parts->second, "%.*s", (int)(direction_end - direction),
             direction);
    return true;
}

bool direction_split(const char *text, VectorText *parts)
{
    char folded[SPELLING_LONGEST];
    spelling_fold(text, folded);
    const char *end = folded + strlen(folded);
    for (const char *cut = folded; (cut = strchr(cut, ' ')); cut++) {
        /* Straight after a number, N is newtons. */
        bool is_unit = cut[1] == 'N' && strchr(" ", cut[2]) && strchr("0123456789?.)", cut[-1]);
        if (text_starts_with(cut, " at ?") || text_starts_with(cut, " at unknown")) {
            return take_parts(parts, folded, cut, cut + strlen(" at "), end);
        }
        if (!is_unit && is_direction(cut + 1)) {
            return take_parts(parts, folded, cut, cut + 1, end);
        }
    }
    for (const char *cut = end; --cut > folded;) {
        bool starts_size = strchr("0123456789.?", cut[1]) || text_starts_with(cut + 1, "시속") ||
                           text_starts_with(cut + 1, "초속");
        if (*cut == ' ' && starts_size && take_parts(parts, cut + 1, end, folded, cut) &&
            is_direction(parts->second)) {
            return true;
        }
    }
    return false;
}

/* The length of the unit vector at `at`, with any hat, or 0. Sets its axis. */
static size_t unit_vector_length(const char *text, const char *at, int *axis)
{
    static const char *const names[] = {"i\u0302", "j\u0302", "î", "ĵ", "i^", "j^", "i", "j"};
    for (int i = 0; i < COUNT_OF(names) && (at == text || strchr("0123456789.?) +-*", at[-1]));
         i++) {
        if (text_starts_with(at, names[i]) && strchr(" +-)", at[strlen(names[i])])) {
            *axis = i % 2;
            return strlen(names[i]);
        }
    }
    return 0;
}

/* "- (4 m/s) " becomes "-4 m/s", and nothing at all becomes 1. */
static void copy_coefficient(const char *start, const char *end, char *coefficient)
{
    bool is_negative = false;
    for (; start < end && strchr(" +-(", *start); start++) {
        is_negative ^= *start == '-';
    }
    while (end > start && strchr(" )*", end[-1])) {
        end--;
    }
    snprintf(coefficient, SPELLING_LONGEST, "%s%.*s%s", is_negative ? "-" : "", (int)(end - start),
             start, end == start ? "1" : "");
}

bool direction_split_components(const char *text, VectorText *parts)
{
    char folded[SPELLING_LONGEST];
    spelling_fold(text, folded);
    char *const coefficients[] = {parts->first, parts->second};
    parts->first[0] = parts->second[0] = '\0';
    const char *start = folded;
    for (const char *at = folded; *at; at++) {
        int axis;
        size_t length = unit_vector_length(folded, at, &axis);
        if (length == 0) {
            continue;
        }
        if (coefficients[axis][0] || (start > folded && !strchr("+-", start[*start == ' ']))) {
            return false;
        }
        copy_coefficient(start, at, coefficients[axis]);
        start = at + length;
    }
    const char *unit = start + strspn(start, " )");
    for (int axis = 0; axis < 2 && *unit; axis++) {
        size_t length = strlen(coefficients[axis]);
        if (length > 0) {
            snprintf(coefficients[axis] + length, SPELLING_LONGEST + 1, " %s", unit);
        }
    }
    return start > folded;
}

bool direction_parse_components(const char *text, Dimension dimension, Quantity *size,
                                Quantity *angle)
{
    VectorText parts;
    Quantity x = {0};
    Quantity y = {0};
    if (!direction_split_components(text, &parts) ||
        (parts.first[0] && !quantity_parse(parts.first, dimension, &x, NULL)) ||
        (parts.second[0] && !quantity_parse(parts.second, dimension, &y, NULL))) {
        return false;
    }
    Vec2 vector = vec2(x.value, y.value);
    *size = parts.first[0] ? x : y;
    size->value = vec2_length(vector);
    size->last_digit = vec2_length(vec2(x.last_digit, y.last_digit));
    *angle = (Quantity){.value = maths_angle_degrees(vector)};
    if (parts.first[0] && parts.second[0] && size->value > 0) {
        angle->last_digit = size->last_digit / size->value * 180 / MATHS_PI;
    }
    return unit_find("", DIMENSION_ANGLE, &angle->unit) &&
           isfinite(size->value + angle->last_digit);
}

int direction_remove_sense(char *folded)
{
    static const char *const senses[] = {CLOCKWISE, ANTICLOCKWISE};
    for (char *cut = folded; (cut = strchr(cut, ' ')); cut++) {
        char before[SPELLING_LONGEST];
        char after[SPELLING_LONGEST];
        snprintf(before, sizeof before, "%.*s", (int)(cut - folded), folded);
        snprintf(after, sizeof after, "%s", cut + 1);
        remove_suffixes(before);
        remove_suffixes(after);
        for (int i = 0; i < COUNT_OF(senses); i++) {
            if (spelling_is_among(after, senses[i])) {
                *cut = '\0';
                return 2 * i - 1;
            }
            if (spelling_is_among(before, senses[i]) && strchr("0123456789.", cut[1])) {
                memmove(folded, cut + 1, strlen(cut + 1) + 1);
                return 2 * i - 1;
            }
        }
    }
    return 1;
}
