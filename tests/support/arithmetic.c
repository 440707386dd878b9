#include "support/arithmetic.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "support/testing.h"

/* Four figures are good to 5 parts in 10,000, and a side may multiply several. */
static const double SHOWN_PRECISION = 2.5e-3;

#define MARKED "*"

static const double DEGREE = 0.017453292519943295;

/* A plain number has no y. `size` is the value had nothing cancelled, which bounds its error. */
typedef struct {
    Vec2 value;
    double size;
} Amount;

typedef struct {
    const char *at;
    bool is_numeric;
} Reader;

static bool take(Reader *reader, const char *word)
{
    reader->at += strspn(reader->at, " ");
    bool found = strncmp(reader->at, word, strlen(word)) == 0;
    reader->at += found ? strlen(word) : 0;
    return found;
}

static Amount plain(double value)
{
    return (Amount){{value, 0}, fabs(value)};
}

static Amount times(Amount a, Amount b)
{
    return (Amount){{a.value.x * b.value.x, a.value.x * b.value.y + a.value.y * b.value.x},
                    a.size * b.size};
}

/* All the raised digits that follow are one power, just as they look. */
static Amount raise_to_power(Reader *reader, Amount base)
{
    static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    double sign = take(reader, "⁻") ? -1 : 1, power = NAN;
    for (int digit = 0; digit < COUNT_OF(digits); digit++) {
        if (take(reader, digits[digit])) {
            power = (isnan(power) ? 0 : 10 * power) + digit;
            digit = -1;
        }
    }
    return isnan(power)
               ? base
               : (Amount){{pow(base.value.x, sign * power), 0}, pow(base.size, sign * power)};
}

static Amount read_sum(Reader *reader);

static Amount read_factor(Reader *reader)
{
    if (take(reader, "−")) {
        return times(plain(-1), read_factor(reader));
    }
    if (take(reader, "√")) {
        Amount square = read_factor(reader);
        return (Amount){{sqrt(square.value.x), 0}, sqrt(square.size)};
    }
    if (take(reader, "½")) {
        return plain(0.5);
    }
    if (take(reader, "π")) {
        return plain(180 * DEGREE);
    }
    if (take(reader, "tan⁻¹")) {
        return (Amount){{atan(read_factor(reader).value.x) / DEGREE, 0}, 60};
    }
    if (take(reader, "cos⁻¹")) {
        return (Amount){{acos(read_factor(reader).value.x) / DEGREE, 0}, 60};
    }
    bool is_cosine = take(reader, "cos");
    if (is_cosine || take(reader, "sin")) {
        double angle = read_factor(reader).value.x * DEGREE;
        return (Amount){{is_cosine ? cos(angle) : sin(angle), 0}, 1};
    }
    if (take(reader, "[")) {
        Amount above = read_sum(reader);
        reader->is_numeric &= take(reader, "|");
        Amount below = read_sum(reader);
        reader->is_numeric &= take(reader, "]");
        return times(above, plain(1 / below.value.x));
    }
    Amount amount;
    if (take(reader, "(")) {
        amount = read_sum(reader);
        if (take(reader, ",")) {
            Amount y = read_sum(reader);
            amount = (Amount){{amount.value.x, y.value.x}, amount.size + y.size};
        }
        reader->is_numeric &= take(reader, ")");
    } else {
        char *end;
        amount = plain(strtod(reader->at, &end));
        reader->is_numeric &= end > reader->at;
        reader->at = end;
        take(reader, "°");
    }
    return raise_to_power(reader, amount);
}

static Amount read_product(Reader *reader)
{
    Amount product = read_factor(reader);
    while (take(reader, "×")) {
        product = times(product, read_factor(reader));
    }
    return product;
}

static Amount read_sum(Reader *reader)
{
    Amount sum = read_product(reader);
    for (;;) {
        double sign = take(reader, "+") ? 1 : take(reader, "−") ? -1 : 0;
        if (sign == 0) {
            return sum;
        }
        Amount term = read_product(reader);
        sum = (Amount){vec2_add_scaled(sum.value, term.value, sign), sum.size + term.size};
    }
}

/* Leaves fractions as [a|b], and a line break between the equations that share a line. */
static void strip_markup(Buffer *text, const char *html, const char *end)
{
    static const char *const swaps[][2] = {{"&#8239;", " "},
                                           {"<mark class=\"answer\">", MARKED},
                                           {"<span class=\"fraction\"><span>", "["},
                                           {"</span><span>", "|"},
                                           {"</span></span>", "]"},
                                           {",&emsp;", "\n"},
                                           {":&emsp;", "\n"}};
    while (html < end) {
        int i = 0;
        while (i < COUNT_OF(swaps) && strncmp(html, swaps[i][0], strlen(swaps[i][0])) != 0) {
            i++;
        }
        if (i < COUNT_OF(swaps)) {
            buffer_append_string(text, swaps[i][1]);
            html += strlen(swaps[i][0]);
        } else if (*html == '<') {
            html = strchr(html, '>') + 1;
        } else {
            buffer_append(text, html++, 1);
        }
    }
    buffer_append_string(text, "\n");
}

static bool ends_side(Reader *reader)
{
    static const char *const units[] = {"kg·m²/s", "kg·m²", "kg·m/s", "kg", "m/s", "rad/s",
                                        "N·s",     "N/m",   "m",      "J",  "N",   "s"};
    for (int i = 0; i < COUNT_OF(units); i++) {
        if (take(reader, units[i])) {
            return *reader->at == '\n' || strncmp(reader->at, " =", 2) == 0;
        }
    }
    return *reader->at == '=' || *reader->at == '\n';
}

static int check_equations(const char *text)
{
    int compared = 0;
    Amount last = {.size = NAN};
    for (const char *side = text; *side != '\0'; side += strcspn(side, "=\n") + 1) {
        Reader reader = {side, true};
        take(&reader, MARKED);
        Amount amount = read_sum(&reader);
        if (reader.is_numeric && ends_side(&reader)) {
            /* An answer in the book's figures may have only three figures. */
            double precision = SHOWN_PRECISION * (side[strspn(side, " ")] == MARKED[0] ? 3 : 1);
            if (!isnan(last.size) && !(vec2_distance(amount.value, last.value) <=
                                       precision * greater(amount.size, last.size))) {
                print_message("%g is not %g in: %.*s\n", last.value.x, amount.value.x,
                              (int)strcspn(side, "\n"), side);
                return -1;
            }
            compared += !isnan(last.size);
            last = amount;
        }
        last.size = side[strcspn(side, "=\n")] == '\n' ? NAN : last.size;
    }
    return compared;
}

int arithmetic_check_page(const char *html)
{
    const char *opening = "<div class=\"algebra\">";
    Buffer text = {0};
    for (const char *at = strstr(html, opening); at; at = strstr(at + 1, opening)) {
        strip_markup(&text, at, strstr(at, "</div>"));
    }
    int compared = check_equations(buffer_string(&text));
    buffer_free(&text);
    return compared;
}
