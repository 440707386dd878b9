#include "scenario/units/quantity.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "scenario/units/spelling.h"

#define DIGITS "0123456789"

enum {
    LARGEST_EXPONENT = 9999
};

/* The whole number `digits` times 10^exponent. */
typedef struct {
    char digits[SPELLING_LONGEST];
    int exponent;
} Decimal;

typedef struct {
    const char *typed;
    const char *at; /* in the folded text */
    Dimension dimension;
    DecimalMark mark;
    Buffer *problem;
    Quantity *quantity;
} Scanner;

#define DIRECTION                                                                                  \
    "write a direction like 3 m/s west, 5 m/s at 28° north of east, or 5 m/s at 40°, which is "  \
    "anticlockwise from the right"

enum {
    DIRECTED = 1U << DIMENSION_SPEED | 1U << DIMENSION_ANGLE | 1U << DIMENSION_FORCE
};

/* What books print beside a number, and what to write instead. */
static const struct {
    const char *parts[20];
    unsigned dimensions;
    const char *remedy;
} ADVICE[] = {
    {{"#", "//"}, ~0U, "start a remark with a space and #"},
    {{"±", "+/-", "+-"}, ~0U, "write the value alone, and any tolerance as within"},
    {{"north", "south", "east", "west", "left", "right", "up", "down", "above", "below", "wise",
      "back", "opposite", "vertical", "horizontal", "axis", "쪽", "방향"},
     DIRECTED,
     DIRECTION},
    {{"rest", "stationary", "정지"}, 1U << DIMENSION_SPEED, "write 0"},
    {{"√", "sqrt", "sin", "cos"}, ~0U, "work it out, and write the result"},
};

/* "30° W of N" or "3 m/s NE" */
static bool ends_in_compass_point(const char *text)
{
    const char *space = strrchr(text, ' ');
    return space && space[1] && !space[1 + strspn(space + 1, "NESW")];
}

const char *quantity_advice(const char *text, Dimension dimension)
{
    for (int i = 0; i < COUNT_OF(ADVICE); i++) {
        for (const char *const *part = ADVICE[i].parts; *part; part++) {
            if ((ADVICE[i].dimensions & 1U << dimension) && text_find_any_case(text, *part)) {
                return ADVICE[i].remedy;
            }
        }
    }
    return (DIRECTED & 1U << dimension) && ends_in_compass_point(text) ? DIRECTION : NULL;
}

/* Every message begins with the text as typed. Returns false. */
PRINTF_LIKE(2, 3)
static bool refuse(const Scanner *scanner, const char *format, ...)
{
    if (scanner->problem) {
        bool brief = strlen(scanner->typed) < SPELLING_LONGEST;
        buffer_printf(scanner->problem, brief ? "\"%s\" " : "this text ", scanner->typed);
        va_list arguments;
        va_start(arguments, format);
        buffer_vprintf(scanner->problem, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool refuse_as_no_number(const Scanner *scanner)
{
    const char *remedy =
        !scanner->problem ? NULL : quantity_advice(scanner->at, scanner->dimension);
    return refuse(scanner, "is not a number; %s",
                  remedy
                      ? remedy
                      : "write a single one with nothing before it, such as 2, 0.5, 1/240 or 3e8");
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Moves past `word` and any space around it, if it comes next. */
static bool accept(Scanner *scanner, const char *word)
{
    const char *at = scanner->at + (*scanner->at == ' ');
    if (strncmp(at, word, strlen(word)) != 0) {
        return false;
    }
    at += strlen(word);
    scanner->at = at + (*at == ' ');
    return true;
}

static int accept_sign(Scanner *scanner)
{
    if (accept(scanner, "-")) {
        return -1;
    }
    accept(scanner, "+");
    return 1;
}

/* The length of the digits at `text` with the marks between them. */
static int run_length(const char *text)
{
    int length = 0;
    while (is_digit(text[length]) ||
           (text[length] && strchr(".,'_ ", text[length]) && is_digit(text[length + 1]))) {
        length++;
    }
    return length;
}

/* Whether a whole number is plain digits, or in threes with one kind of mark between them. */
static bool is_well_grouped(const char *text, int length)
{
    int first = (int)strspn(text, DIGITS);
    if (first >= length) {
        return true;
    }
    if (first < 1 || first > 3 || text[0] == '0' || (length - first) % 4 != 0) {
        return false;
    }
    for (int i = first; i < length; i += 4) {
        if (text[i] != text[first] || strspn(text + i + 1, DIGITS) != 3) {
            return false;
        }
    }
    return true;
}

/* Whether the digits from the decimal mark on are plain, or in threes as in 1.602 176 6. */
static bool is_good_fraction(const char *text, int length)
{
    for (int i = 1; i < length; i++) {
        if (!is_digit(text[i]) && (text[i] != ' ' || i % 4 != 0)) {
            return false;
        }
    }
    return true;
}

/* Where the decimal mark is: `length` if there is none, and -1 after a refusal. */
static int find_decimal_mark(const Scanner *scanner, int length)
{
    const char *text = scanner->at;
    int last = length - 1;
    while (last >= 0 && text[last] != '.' && text[last] != ',') {
        last--;
    }
    bool can_be_whole = is_well_grouped(text, length);
    bool can_be_decimal = last >= 0 && !memchr(text, text[last], (size_t)last) &&
                          is_well_grouped(text, last) &&
                          is_good_fraction(text + last, length - last);
    if (!can_be_whole && !can_be_decimal) {
        refuse_as_no_number(scanner);
        return -1;
    }
    if (!can_be_whole || !can_be_decimal) {
        return can_be_whole ? length : last;
    }
    bool is_open = scanner->mark == DECIMAL_EITHER || scanner->mark == DECIMAL_ROUND_THOUSANDS;
    if (scanner->mark == DECIMAL_ROUND_THOUSANDS && strncmp(text + last, ",000", 4) == 0) {
        scanner->quantity->assumes_thousands = true;
        return length;
    }
    if (text[last] == ',' && is_open) {
        refuse(scanner,
               "is ambiguous, since a comma can mark thousands or decimals; write %.*s%.3s or "
               "%.*s.%.3s",
               last, text, text + last + 1, last, text, text + last + 1);
        return -1;
    }
    return (text[last] == ',') == (scanner->mark == DECIMAL_COMMA) ? last : length;
}

static bool scan_digits(Scanner *scanner, Decimal *decimal)
{
    int length = run_length(scanner->at);
    if (length == 0) {
        return refuse_as_no_number(scanner);
    }
    int mark = find_decimal_mark(scanner, length);
    if (mark < 0) {
        return false;
    }
    scanner->quantity->has_decimal_comma |= mark < length && scanner->at[mark] == ',';
    *decimal = (Decimal){0};
    for (int i = 0, count = 0; i < length; i++) {
        if (is_digit(scanner->at[i])) {
            decimal->digits[count++] = scanner->at[i];
            decimal->exponent -= i > mark;
        }
    }
    scanner->at += length + (mark == length && scanner->at[length] == '.');
    return true;
}

/* Moves only if a whole number comes next. */
static bool scan_exponent(Scanner *scanner, Decimal *decimal)
{
    Scanner ahead = *scanner;
    bool bracketed = accept(&ahead, "(") || accept(&ahead, "{");
    int sign = accept_sign(&ahead);
    if (!is_digit(*ahead.at)) {
        return false;
    }
    int exponent = 0;
    for (; is_digit(*ahead.at); ahead.at++) {
        exponent = exponent < LARGEST_EXPONENT ? 10 * exponent + (*ahead.at - '0') : exponent;
    }
    if (bracketed && !accept(&ahead, ")") && !accept(&ahead, "}")) {
        return false;
    }
    decimal->exponent += sign * exponent;
    *scanner = ahead;
    return true;
}

static bool accept_power_sign(Scanner *scanner)
{
    return accept(scanner, "^") || accept(scanner, "**");
}

/* What may follow the digits: "e6", "x 10^6", or "^6" after a bare 10. */
static bool scan_power_of_ten(Scanner *scanner, Decimal *decimal)
{
    Scanner ahead = *scanner;
    if (strcmp(decimal->digits, "10") == 0 && decimal->exponent == 0 && accept_power_sign(&ahead)) {
        decimal->digits[1] = '\0';
    } else if (accept(&ahead, "*") || accept(&ahead, "x") || accept(&ahead, "X")) {
        if (!accept(&ahead, "10")) {
            return true;
        }
        /* Pasting flattens a raised power. With a minus sign it still has only one reading. */
        if (!accept_power_sign(&ahead) && (*ahead.at != '-' || ahead.at[1] == ' ')) {
            return refuse(scanner,
                          "has no ^ before its power of ten; write it like 3 x 10^8 or 3e8");
        }
    } else if (!accept(&ahead, "e") && !accept(&ahead, "E")) {
        return true;
    }
    if (scan_exponent(&ahead, decimal)) {
        *scanner = ahead;
    }
    return true;
}

static bool scan_decimal(Scanner *scanner, Decimal *decimal)
{
    return scan_digits(scanner, decimal) && scan_power_of_ten(scanner, decimal);
}

/* strtod rounds correctly, and sees no decimal mark here that a locale could change. */
static double decimal_value(const char *digits, int exponent)
{
    char text[SPELLING_LONGEST + 16];
    snprintf(text, sizeof text, "%se%d", digits, exponent);
    return strtod(text, NULL);
}

/* What is left of the text after the longest unit that it starts with, which may be none. NULL if
 * that would split a word. */
static const char *skip_unit(const char *text, Dimension dimension)
{
    for (int length = (int)strlen(text) - 1; length >= 0; length--) {
        char start[SPELLING_LONGEST];
        Unit unit;
        snprintf(start, sizeof start, "%.*s", length, text);
        if (strchr(" ,;.(", text[length]) && unit_find(start, dimension, &unit)) {
            return text + length + (text[length] == ' ');
        }
    }
    return NULL;
}

static bool refuse_unit(const Scanner *scanner, const char *text)
{
    if (!scanner->problem) {
        return false;
    }
    Dimension wanted = scanner->dimension;
    const char *usual = dimension_usual_units(wanted);
    const char *remedy = quantity_advice(text, wanted);
    const char *rest = skip_unit(text, wanted);
    if (unit_readings(text, wanted)) {
        return refuse(scanner, "has a unit that could mean %s", unit_readings(text, wanted));
    }
    if (remedy) {
        return refuse(scanner, "is more than a number and its unit; %s", remedy);
    }
    if (rest && !strpbrk(rest, DIGITS)) {
        return refuse(scanner, "goes on after its value; remove \"%s\"", rest);
    }
    if (rest || strchr(DIGITS ".,:;+-~^*/", text[0]) || strncmp(text, "x ", 2) == 0) {
        return refuse_as_no_number(scanner);
    }
    if (wanted == DIMENSION_MASS && spelling_is_among(text, "N|kN|newton|newtons")) {
        return refuse(scanner,
                      "is a weight, which gives a mass only under known gravity; write it in kg");
    }
    if (!usual) {
        return refuse(scanner, "must be a plain number; remove \"%s\"", text);
    }
    for (Dimension other = 0; other < DIMENSION_COUNT; other++) {
        Unit unit;
        if (unit_find(text, other, &unit)) {
            return refuse(scanner, "is %s, not %s; use %s", dimension_name(other),
                          dimension_name(wanted), usual);
        }
    }
    return refuse(scanner, "has the unknown unit \"%s\"; for %s use %s", text,
                  dimension_name(wanted), usual);
}

/* A multiple of pi is an angle in radians. */
static bool accept_pi(Scanner *scanner)
{
    return (scanner->dimension == DIMENSION_ANGLE || scanner->dimension == DIMENSION_SPIN) &&
           (accept(scanner, "π") || accept(scanner, "pi"));
}

static bool scan_quantity(Scanner *scanner, Quantity *quantity)
{
    Decimal above = {"1", 0};
    Decimal below = {"1", 0};
    int sign = accept_sign(scanner);
    bool has_pi = accept_pi(scanner);
    if (!has_pi && !scan_decimal(scanner, &above)) {
        return false;
    }
    has_pi = has_pi || accept_pi(scanner);
    Scanner ahead = *scanner;
    bool is_fraction = accept(&ahead, "/") && is_digit(*ahead.at);
    if (is_fraction) {
        *scanner = ahead;
        if (!scan_decimal(scanner, &below)) {
            return false;
        }
    }
    /* Books hyphenate "a 0.150-kg ball". */
    bool hyphenated = scanner->at[0] == '-' && isalpha((unsigned char)scanner->at[1]);
    const char *unit_text = scanner->at + (*scanner->at == ' ' || hyphenated);
    Unit *unit = &quantity->unit;
    bool in_radians = has_pi && !*unit_text && scanner->dimension == DIMENSION_ANGLE;
    if (!unit_find(in_radians ? "rad" : unit_text, scanner->dimension, unit)) {
        return refuse_unit(scanner, unit_text);
    }
    int exponent = above.exponent + unit->decade;
    double divisor = decimal_value(below.digits, below.exponent);
    if (divisor == 0) {
        return refuse(scanner, "divides by zero; write another number below the line");
    }
    double per = has_pi ? unit->per / MATHS_PI : unit->per;
    quantity->value =
        sign * decimal_value(above.digits, exponent) * unit->times / per / divisor + 0.0;
    quantity->last_digit =
        is_fraction || has_pi ? 0 : decimal_value("1", exponent) * unit->times / per;
    quantity->has_unit = *unit_text;
    bool vanished = quantity->value == 0 && above.digits[strspn(above.digits, "0")];
    if (!isfinite(quantity->value) || !isfinite(quantity->last_digit) || vanished) {
        return refuse(scanner, "is too large or too small to work with; check its power of ten");
    }
    return true;
}

/* Korean names a speed's time first: "시속 36 km" is "36 km/h". */
static void move_time_last(char text[SPELLING_LONGEST])
{
    static const char *const times[][2] = {{"시속", "/h"}, {"분속", "/min"}, {"초속", "/s"}};
    for (int i = 0; i < COUNT_OF(times); i++) {
        size_t length = strlen(times[i][0]);
        if (strncmp(text, times[i][0], length) == 0) {
            const char *rest = text + length + (text[length] == ' ');
            char *moved = string_printf("%s%s", rest, strchr(rest, '/') ? "" : times[i][1]);
            snprintf(text, SPELLING_LONGEST, "%s", moved);
            free(moved);
        }
    }
}

bool quantity_parse_marked(const char *text, Dimension dimension, DecimalMark mark,
                           Quantity *quantity, Buffer *problem)
{
    char folded[SPELLING_LONGEST] = "";
    Scanner scanner = {text, folded, dimension, mark, problem, quantity};
    *quantity = (Quantity){0};
    if (!spelling_fold(text, folded)) {
        return refuse_as_no_number(&scanner);
    }
    move_time_last(folded);
    return scan_quantity(&scanner, quantity);
}

bool quantity_lacks_caret(const char *text)
{
    for (const char *at = text; (at = strpbrk(at, "*xX")); at++) {
        const char *ten = at + 1 + (at[1] == ' ');
        if (strncmp(ten, "10", 2) == 0) {
            const char *power = ten + 2 + (ten[2] == ' ');
            if (*power >= '1' && *power <= '9') {
                return true;
            }
        }
    }
    return false;
}

bool quantity_parse(const char *text, Dimension dimension, Quantity *quantity, Buffer *problem)
{
    return quantity_parse_marked(text, dimension, DECIMAL_EITHER, quantity, problem);
}
