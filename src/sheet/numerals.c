#include "sheet/numerals.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "scenario/units/quantity.h"

enum {
    LONGEST_DIGITS = 24,
    LONGEST_TAIL = 40, /* bytes of power of ten and unit */
    MOST_ADDED_DECIMALS = 3
};

#define SAME 1e-9

static const char DIGITS[] = "0123456789";

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* "12", "0.60", ".5", "1,500" or "0,5". `plain` gets them as C spells them. */
static Numeral read_digits(const char *text, int start, Buffer *plain)
{
    Numeral numeral = {.start = start, .mark = '.'};
    const char *at = text + start;
    size_t count = strspn(at, DIGITS);
    bool may_be_grouped = count <= 3 && *at != '0';
    buffer_append(plain, at, count);
    for (at += count; may_be_grouped && *at == ',' && strspn(at + 1, DIGITS) == 3; at += 4) {
        buffer_append(plain, at + 1, 3);
    }
    if ((*at == '.' || *at == ',') && is_digit(at[1])) {
        numeral.mark = *at++;
        numeral.decimals = (int)strspn(at, DIGITS);
        buffer_printf(plain, ".%.*s", numeral.decimals, at);
        at += numeral.decimals;
    }
    numeral.length = (int)(at - text) - start;
    numeral.size = numeral.digits = strtod(buffer_string(plain), NULL);
    return numeral;
}

/* Sets the size and dimension if the digits and this much of the tail make a quantity. */
static bool read_quantity(Numeral *numeral, const char *plain, const char *tail, int length)
{
    char text[LONGEST_DIGITS + LONGEST_TAIL + 1];
    snprintf(text, sizeof text, "%s%.*s", plain, length, tail);
    for (Dimension dimension = DIMENSION_NUMBER; dimension < DIMENSION_COUNT; dimension++) {
        Quantity quantity;
        if (quantity_parse_marked(text, dimension, DECIMAL_POINT, &quantity, NULL) &&
            quantity.last_digit > 0) {
            numeral->size = fabs(quantity.value);
            numeral->dimension = dimension;
            return true;
        }
    }
    return false;
}

/* Whether a unit may end here. Korean particles follow one without a space. */
static bool is_boundary(const char *at)
{
    bool is_inside_character = ((unsigned char)*at & 0xc0) == 0x80;
    return !is_inside_character && at[-1] != ' ' && !is_letter(*at) && !is_digit(*at) &&
           *at != '/' && *at != '^';
}

/* Takes the longest power of ten and unit that follow, and returns their length. */
static int read_tail(Numeral *numeral, const char *plain, const char *tail)
{
    int hyphen = tail[0] == '-' && is_letter(tail[1]); /* "a 2-kg ball" */
    tail += hyphen;
    int most = (int)text_length_within(tail, LONGEST_TAIL);
    for (int length = most; length > 0; length--) {
        if (is_boundary(tail + length) && read_quantity(numeral, plain, tail, length)) {
            return hyphen + length;
        }
    }
    return 0;
}

/* As "2 × A.mass" does. */
static bool has_reference(const char *text)
{
    const char *dot = strchr(text, '.');
    while (dot && !is_letter(dot[1])) {
        dot = strchr(dot + 1, '.');
    }
    return dot != NULL;
}

Numerals numerals_find(const char *text, const char *unit)
{
    Numerals numerals = {0};
    Buffer plain = {0};
    unit = has_reference(text) ? "" : unit;
    for (int at = 0; text[at] != '\0';) {
        bool follows_word = at > 0 && (is_letter(text[at - 1]) || text[at - 1] == '_');
        if (follows_word && is_digit(text[at])) {
            at += (int)strspn(text + at, DIGITS); /* a symbol, such as m1 */
            continue;
        }
        if (!is_digit(text[at]) && (text[at] != '.' || !is_digit(text[at + 1]) || follows_word)) {
            at++;
            continue;
        }
        buffer_clear(&plain);
        Numeral numeral = read_digits(text, at, &plain);
        at += numeral.length;
        if (plain.length <= LONGEST_DIGITS) {
            at += read_tail(&numeral, plain.bytes, text + at);
        }
        Numeral one;
        if (numeral.dimension == DIMENSION_NUMBER &&
            read_quantity(&one, "1 ", unit, LONGEST_TAIL)) {
            numeral.size *= one.size;
            numeral.dimension = one.dimension;
        }
        ARRAY_PUSH(&numerals, numeral);
    }
    buffer_free(&plain);
    return numerals;
}

bool numerals_agree(const Numeral *a, const Numeral *b)
{
    return a->dimension == b->dimension && fabs(a->size - b->size) <= SAME * a->size;
}

static bool spell(char *digits, size_t room, const Numeral *numeral, double factor)
{
    double value = numeral->digits * factor;
    for (int added = 0; added <= MOST_ADDED_DECIMALS; added++) {
        snprintf(digits, room, "%.*f", numeral->decimals + added, value);
        if (fabs(strtod(digits, NULL) - value) <= SAME * value) {
            char *point = strchr(digits, '.');
            if (point) {
                *point = numeral->mark;
            }
            return true;
        }
    }
    return false;
}

/* "An 80 kg driver" becomes "A 60 kg driver". */
static void mend_article(Buffer *out, const char *digits)
{
    const char *text = buffer_string(out);
    size_t end = out->length, start = end;
    if (end < 2 || text[--start] != ' ') {
        return;
    }
    while (start > 0 && is_letter(text[start - 1])) {
        start--;
    }
    /* In the middle of a sentence, a capital A is a body's name. */
    bool opens_sentence = start < 2 || text[start - 1] == '\n' || strchr(".?!:)", text[start - 2]);
    if ((text[start] != 'a' && (text[start] != 'A' || !opens_sentence)) ||
        (strcmp(text + start + 1, " ") != 0 && strcmp(text + start + 1, "n ") != 0)) {
        return;
    }
    bool is_teen = strspn(digits, DIGITS) % 3 == 2 &&
                   (text_starts_with(digits, "11") || text_starts_with(digits, "18"));
    out->length = start + 1;
    buffer_append_string(out, digits[0] == '8' || is_teen ? "n " : " ");
}

bool numerals_rewrite(Buffer *out, const char *text, const Numerals *numerals,
                      const double *factors)
{
    int copied = 0;
    for (int i = 0; i < numerals->count; i++) {
        const Numeral *numeral = &numerals->items[i];
        char digits[2 * LONGEST_DIGITS];
        if (factors[i] == 1) {
            continue;
        }
        if (!spell(digits, sizeof digits, numeral, factors[i])) {
            return false;
        }
        buffer_append(out, text + copied, (size_t)(numeral->start - copied));
        mend_article(out, digits);
        buffer_append_string(out, digits);
        copied = numeral->start + numeral->length;
    }
    buffer_append_string(out, text + copied);
    return true;
}
