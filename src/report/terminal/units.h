/* Numbers in the columns of a terminal, written so that other programs can read them too. */
#ifndef CAROM_REPORT_TERMINAL_UNITS_H
#define CAROM_REPORT_TERMINAL_UNITS_H

#include "base/figure.h"
#include "base/gauge.h"
#include "base/vec2.h"

typedef enum {
    TABLE_SAME_DECIMALS,
    TABLE_LEAST_FIGURES, /* more decimals where a value would show under three figures */
    TABLE_OWN_FIGURES    /* four figures of each value */
} TablePrecision;

typedef struct {
    double size;
    int decimals;
    Phrase name;
    Measure measure;
    TablePrecision precision;
} TableUnit;

/* Shows `largest` to four figures, in the unit that a picture would use. */
TableUnit table_unit(Measure measure, double largest);

/* Shows three figures of every value down to `least`, so the caller must take out rounding error.
 */
TableUnit table_reaching_down(TableUnit unit, double least);

static inline TableUnit table_joules(double largest)
{
    return table_unit(MEASURE_ENERGY, largest);
}

static inline TableUnit table_momentum(double largest)
{
    return table_unit(MEASURE_MOMENTUM, largest);
}

Figure table_amount(TableUnit unit, double value);

/* "(1.500, -2.000)", or without `has_y` just "1.500". */
Figure table_vector(TableUnit unit, Vec2 value, bool has_y);

/* A drift or a limit: "0", "2.2e-16", "1e-12", "0.05". */
Figure table_small(double value);

/* "1 ball" or "2,000 balls". */
Figure table_count(int64_t count, const char *noun);

#endif
