#include "report/terminal/units.h"

#include <stdio.h>

#include "base/maths.h"

enum {
    FIGURES = 4,
    LEAST_FIGURES = 3
};

TableUnit table_unit(Measure measure, double largest)
{
    Gauge gauge = gauge_for(measure, largest, FIGURES);
    return (TableUnit){
        .size = gauge.unit, .decimals = gauge.decimals, .name = gauge.symbol, .measure = measure};
}

TableUnit table_reaching_down(TableUnit unit, double least)
{
    if (least > 0 && least < 1e-3 * unit.size) {
        unit = table_unit(unit.measure, 1);
        unit.precision = TABLE_OWN_FIGURES;
    } else {
        unit.precision = TABLE_LEAST_FIGURES;
    }
    return unit;
}

Figure table_amount(TableUnit unit, double value)
{
    Figure shown;
    value = value / unit.size + 0.0;
    int decade = maths_decade(value * (1 + 1e-9)), decimals = unit.decimals;
    if (unit.precision == TABLE_OWN_FIGURES ||
        (unit.precision == TABLE_LEAST_FIGURES && decade < -4)) {
        snprintf(shown.text, sizeof shown.text, "%.*g", FIGURES, value);
        return shown;
    }
    if (unit.precision == TABLE_LEAST_FIGURES && value != 0) {
        decimals = (int)greater(decimals, LEAST_FIGURES - 1 - decade);
    }
    bool rounds_to_zero = fabs(value) <= maths_power_of_ten(-decimals) / 2;
    snprintf(shown.text, sizeof shown.text, "%.*f", decimals, rounds_to_zero ? 0 : value);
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
