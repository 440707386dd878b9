#include "base/figure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

/* Between these powers of ten a number is written out in full. */
enum {
    LOWEST_PLAIN = -4,
    HIGHEST_PLAIN = 5
};

static void append(Figure *shown, const char *text)
{
    size_t length = strlen(shown->text);
    snprintf(shown->text + length, sizeof shown->text - length, "%s", text);
}

static void append_decimal(Figure *shown, double value, int decimals, bool trims)
{
    char text[32];
    int length = snprintf(text, sizeof text, "%.*f", decimals > 0 ? decimals : 0, value);
    if (trims && decimals > 0) {
        while (text[length - 1] == '0') {
            length--;
        }
        text[length - (text[length - 1] == '.')] = '\0';
    }
    append(shown, text);
}

static Figure rounded_figure(double value, int digits, bool trims)
{
    if (isnan(value)) {
        return (Figure){"?"};
    }
    Figure shown = {""};
    append(&shown, value < 0 ? "−" : "");
    if (isinf(value)) {
        append(&shown, "∞");
        return shown;
    }
    /* Rounding may carry into the next power of ten, so the exponent is read after it. */
    char rounded[32];
    digits = (int)clamp(digits, 1, 17);
    snprintf(rounded, sizeof rounded, "%.*e", digits - 1, fabs(value));
    char *mark = strchr(rounded, 'e');
    int exponent = (int)strtol(mark + 1, NULL, 10);
    /* 100000 would not show how many of its zeros count. */
    bool hides_figures = !trims && exponent == HIGHEST_PLAIN && digits <= exponent;
    if (exponent >= LOWEST_PLAIN && exponent <= HIGHEST_PLAIN && !hides_figures) {
        append_decimal(&shown, strtod(rounded, NULL), digits - 1 - exponent, trims);
        return shown;
    }
    *mark = '\0';
    append_decimal(&shown, strtod(rounded, NULL), digits - 1, trims);
    append(&shown, "×");
    append(&shown, figure_power_of_ten(exponent).text);
    return shown;
}

Figure figure(double value, int digits)
{
    return rounded_figure(value, digits, true);
}

Figure figure_fixed(double value, int digits)
{
    /* A tie such as 3.125 rounds up, as by hand, whichever side rounding error has left it. */
    return rounded_figure(digits < 9 ? value * (1 + 1e-11) : value, digits, value == 0);
}

Figure figure_count(int64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    int first = count < 0;
    Figure shown = {""};
    append(&shown, count < 0 ? "−" : "");
    for (int i = first; i < length; i++) {
        append(&shown, i > first && (length - i) % 3 == 0 ? "," : "");
        append(&shown, (char[]){digits[i], '\0'});
    }
    return shown;
}

Figure figure_power_of_ten(int exponent)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    char digits[16];
    snprintf(digits, sizeof digits, "%d", exponent);
    Figure shown = {"10"};
    for (const char *digit = digits; *digit != '\0'; digit++) {
        append(&shown, *digit == '-' ? "⁻" : raised[*digit - '0']);
    }
    return shown;
}

double figure_round_step(double least)
{
    double power = maths_power_of_ten(maths_decade(least));
    double leading = least / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}
