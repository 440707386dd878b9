/* Numbers for a terminal, in a unit and to a precision that suit the scene. */
#ifndef CAROM_REPORT_TERMINAL_UNITS_H
#define CAROM_REPORT_TERMINAL_UNITS_H

#include "base/figure.h"
#include "base/vec2.h"

typedef struct {
    double size;
    int decimals;      /* or -1 for four figures of each value */
    double zero_below; /* in SI units */
    Figure name;
    const char *symbol;
} TableUnit;

/* Shows `largest` to four figures, in such units as "kJ" or "10⁻²¹ kg·m/s". */
TableUnit table_seconds(double largest);
TableUnit table_joules(double largest);
TableUnit table_momentum(double largest);
TableUnit table_speed(double largest);

/* The same unit if it shows two figures of `least`; otherwise one that shows four of any value. */
TableUnit table_reaching_down(TableUnit unit, double least);

Figure table_amount(TableUnit unit, double value);

/* "(1.500, -2.000)", or without `has_y` just "1.500". */
Figure table_vector(TableUnit unit, Vec2 value, bool has_y);

/* A drift or a limit: "0", "2.2e-16", "1e-12", "0.05". */
Figure table_small(double value);

/* "1 ball" or "2,000 balls". */
Figure table_count(int64_t count, const char *noun);

#endif
