#include "base/gauge.h"

#include <stdio.h>
#include <string.h>

#include "base/figure.h"
#include "base/maths.h"
#include "base/memory.h"

#define TIMES "×"

/* A steady value that lies on a tie, such as 33.75, must not flicker with rounding error. */
#define PAST_TIES (1 + 1e-9)

/* In steps. Rounding error must not lose the tick at the end of an axis. */
#define TICK_ROUNDING 1e-6

/* A unit of 10^exponent, for values whose decade is from `first` to `last`. */
typedef struct {
    const char *symbol;
    int exponent, first, last;
} Unit;

/* The SI unit comes first. Outside every range it is used with a power of ten. */
static const Unit units[MEASURE_COUNT][8] = {
    [MEASURE_RATIO] = {{"", 0, -3, 5}},
    [MEASURE_TIME] = {{"s", 0, -1, 4},
                      {"ms", -3, -3, -2},
                      {"µs", -6, -6, -4},
                      {"ns", -9, -9, -7},
                      {"ps", -12, -12, -10}},
    [MEASURE_LENGTH] = {{"m", 0, 0, 2},
                        {"km", 3, 3, 6},
                        {"cm", -2, -2, -1},
                        {"mm", -3, -3, -3},
                        {"µm", -6, -6, -4},
                        {"nm", -9, -9, -7},
                        {"pm", -12, -12, -10},
                        {"fm", -15, -16, -13}},
    [MEASURE_MASS] = {{"kg", 0, 0, 5}, {"g", -3, -3, -1}, {"mg", -6, -6, -4}},
    [MEASURE_SPEED] = {{"m/s", 0, -1, 3}, {"cm/s", -2, -2, -2}, {"mm/s", -3, -4, -3}},
    [MEASURE_ACCELERATION] = {{"m/s²", 0, -2, 3}},
    [MEASURE_MOMENTUM] = {{"kg·m/s", 0, -2, 5}},
    [MEASURE_IMPULSE] = {{"N·s", 0, -2, 5}},
    [MEASURE_ENERGY] =
        {{"J", 0, -1, 2}, {"kJ", 3, 3, 5}, {"MJ", 6, 6, 8}, {"mJ", -3, -3, -2}, {"µJ", -6, -6, -4}},
    [MEASURE_FORCE] =
        {{"N", 0, -1, 3}, {"kN", 3, 4, 5}, {"MN", 6, 6, 8}, {"mN", -3, -3, -2}, {"µN", -6, -6, -4}},
    [MEASURE_STIFFNESS] = {{"N/m", 0, -2, 3}, {"kN/m", 3, 4, 5}, {"MN/m", 6, 6, 8}},
    [MEASURE_SPIN] = {{"rad/s", 0, -2, 4}},
    [MEASURE_INERTIA] = {{"kg·m²", 0, -3, 5}},
    [MEASURE_ANGULAR_MOMENTUM] = {{"kg·m²/s", 0, -3, 5}},
};

Phrase phrase(const char *format, ...)
{
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof result.text) {
        size_t end = sizeof result.text - 2;
        while (end > 0 && (result.text[end] & 0xC0) == 0x80) {
            end--;
        }
        result.text[end] = '\0';
    }
    return result;
}

static Phrase power_symbol(int exponent, const char *symbol)
{
    return phrase(TIMES "%s%s%s", figure_power_of_ten(exponent).text, *symbol ? " " : "", symbol);
}

static const Unit *unit_for(Measure measure, int decade)
{
    for (int i = 0; i < COUNT_OF(units[measure]) && units[measure][i].symbol; i++) {
        if (decade >= units[measure][i].first && decade <= units[measure][i].last) {
            return &units[measure][i];
        }
    }
    return NULL;
}

Gauge gauge_for(Measure measure, double largest, int digits)
{
    /* A value a rounding error short of a power of ten prints as that power. */
    int decade = maths_decade(largest * (1 + 1e-9));
    const Unit *unit = unit_for(measure, decade);
    int exponent = unit ? unit->exponent : decade;
    return (Gauge){
        .unit = maths_power_of_ten(exponent),
        .decimals = (int)greater(digits - 1 - (decade - exponent), 0),
        .largest = largest,
        .is_power = !unit,
        .symbol =
            unit ? phrase("%s", unit->symbol) : power_symbol(exponent, units[measure][0].symbol),
    };
}

static Phrase with_thousands(Phrase digits)
{
    for (int at = (int)strcspn(digits.text, ".") - 3; at > 0; at -= 3) {
        digits = phrase("%.*s,%s", at, digits.text, digits.text + at);
    }
    return digits;
}

double gauge_rounded(const Gauge *gauge, double value)
{
    double step = gauge->unit * maths_power_of_ten(-gauge->decimals);
    return rint(value / step * PAST_TIES) * step;
}

Phrase gauge_number(const Gauge *gauge, double value)
{
    Phrase digits = phrase("%.*f", gauge->decimals, fabs(value) / gauge->unit * PAST_TIES);
    if (gauge->largest >= 1e4 * gauge->unit) {
        digits = with_thousands(digits);
    }
    bool negative = value < 0 && strpbrk(digits.text, "123456789");
    return negative ? phrase("−%s", digits.text) : digits;
}

Phrase gauge_short_number(const Gauge *gauge, double value)
{
    Phrase number = gauge_number(gauge, value);
    if (gauge->decimals > 0) {
        size_t end = strlen(number.text);
        while (number.text[end - 1] == '0') {
            end--;
        }
        number.text[number.text[end - 1] == '.' ? end - 1 : end] = '\0';
    }
    return number;
}

static Phrase with_symbol(const Gauge *gauge, Phrase number)
{
    const char *symbol = gauge->symbol.text;
    bool attached = !*symbol || gauge->is_power;
    return phrase("%s%s%s", number.text, attached ? "" : " ", symbol);
}

Phrase gauge_quantity(const Gauge *gauge, double value)
{
    return with_symbol(gauge, gauge_number(gauge, value));
}

Phrase gauge_short_quantity(const Gauge *gauge, double value)
{
    return with_symbol(gauge, gauge_short_number(gauge, value));
}

Phrase gauge_constant(Measure measure, double value)
{
    Gauge gauge = gauge_for(measure, fabs(value), 4);
    return gauge_short_quantity(&gauge, value);
}

Axis axis_over(double low, double high, double least_step)
{
    return (Axis){low, high, figure_round_step(least_step)};
}

Axis axis_to_ticks(Axis axis, double slack)
{
    return (Axis){floor(axis.low / axis.step + slack) * axis.step,
                  ceil(axis.high / axis.step - slack) * axis.step, axis.step};
}

int64_t axis_first_tick(Axis axis)
{
    return (int64_t)ceil(axis.low / axis.step - TICK_ROUNDING);
}

int64_t axis_last_tick(Axis axis)
{
    return (int64_t)floor(axis.high / axis.step + TICK_ROUNDING);
}

double axis_share(Axis axis, double value)
{
    return (value - axis.low) / (axis.high - axis.low);
}

Phrase gauge_tick(const Gauge *gauge, double value)
{
    Gauge finer = *gauge;
    finer.decimals += 3;
    return gauge_short_number(&finer, value);
}
