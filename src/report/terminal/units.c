#include "report/terminal/units.h"

#include <stdio.h>
#include <string.h>

#include "base/maths.h"

enum {
    FIGURES = 4,
    LOWEST_PREFIX = -15
};

static TableUnit choose_unit(double largest, const char *symbol, int highest_prefix)
{
    static const char *const prefixes[] = {"f", "p", "n", "µ", "m", "", "k", "M", "G"};
    int decade = maths_decade(largest);
    int power = decade >= -1 && decade < FIGURES ? 0 : 3 * (int)floor(decade / 3.0);
    /* A few more digits are easier to read than a power of ten in the heading. */
    bool has_prefixes = strlen(symbol) == 1;
    if (highest_prefix == 0 && decade >= (has_prefixes ? 0 : -3) && decade <= FIGURES + 1) {
        power = 0;
    }
    TableUnit unit = {.size = maths_power_of_ten(power),
                      .decimals = (int)greater(0, FIGURES - 1 - decade + power),
                      .symbol = symbol};
    unit.zero_below = maths_power_of_ten(power - unit.decimals) / 2;
    bool takes_prefix = has_prefixes && power >= LOWEST_PREFIX && power <= highest_prefix;
    if (takes_prefix || power == 0) {
        snprintf(unit.name.text, sizeof unit.name.text, "%s%s",
                 prefixes[(power - LOWEST_PREFIX) / 3], symbol);
    } else {
        snprintf(unit.name.text, sizeof unit.name.text, "%.32s %s", figure_power_of_ten(power).text,
                 symbol);
    }
    return unit;
}

TableUnit table_seconds(double largest)
{
    return choose_unit(largest, "s", 0);
}

TableUnit table_joules(double largest)
{
    return choose_unit(largest, "J", 9);
}

TableUnit table_momentum(double largest)
{
    return choose_unit(largest, "kg·m/s", 0);
}

TableUnit table_speed(double largest)
{
    return choose_unit(largest, "m/s", 0);
}

TableUnit table_reaching_down(TableUnit unit, double least)
{
    if (least > 0 && least < 20 * unit.zero_below) {
        unit.size = 1;
        unit.decimals = -1;
        unit.zero_below = maths_power_of_ten(maths_decade(least) - FIGURES);
        snprintf(unit.name.text, sizeof unit.name.text, "%s", unit.symbol);
    }
    return unit;
}

Figure table_amount(TableUnit unit, double value)
{
    Figure shown;
    value = fabs(value) <= unit.zero_below ? 0 : value / unit.size;
    if (unit.decimals < 0) {
        snprintf(shown.text, sizeof shown.text, "%.*g", FIGURES, value);
    } else {
        snprintf(shown.text, sizeof shown.text, "%.*f", unit.decimals, value);
    }
    return shown;
}

Figure table_vector(TableUnit unit, Vec2 value, bool has_y)
{
    Figure shown = table_amount(unit, value.x);
    if (has_y) {
        snprintf(shown.text, sizeof shown.text, "(%.28s, %.28s)", table_amount(unit, value.x).text,
                 table_amount(unit, value.y).text);
    }
    return shown;
}

Figure table_small(double value)
{
    Figure shown;
    snprintf(shown.text, sizeof shown.text, "%.2g", value + 0.0);
    return shown;
}

Figure table_count(int64_t count, const char *noun)
{
    Figure shown;
    snprintf(shown.text, sizeof shown.text, "%.28s %s%s", figure_count(count).text, noun,
             count == 1 ? "" : "s");
    return shown;
}
