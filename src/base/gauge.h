/* Quantities in a unit and to a precision that suit the scene, and the axes of charts. */
#ifndef CAROM_BASE_GAUGE_H
#define CAROM_BASE_GAUGE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

/* A short text held by value. What does not fit is cut at a whole character. */
typedef struct {
    char text[120];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1, 2);

typedef enum {
    MEASURE_RATIO,
    MEASURE_TIME,
    MEASURE_LENGTH,
    MEASURE_MASS,
    MEASURE_SPEED,
    MEASURE_ACCELERATION,
    MEASURE_MOMENTUM,
    MEASURE_IMPULSE,
    MEASURE_ENERGY,
    MEASURE_FORCE,
    MEASURE_STIFFNESS,
    MEASURE_SPIN,
    MEASURE_INERTIA,
    MEASURE_ANGULAR_MOMENTUM,
    MEASURE_COUNT
} Measure;

/* One unit and one count of decimals, kept for a whole clip or column so that digits stay in place.
 */
typedef struct {
    double unit; /* its size in SI */
    int decimals;
    double largest;
    Phrase symbol;
    bool is_power; /* the symbol starts with a power of ten */
} Gauge;

/* Shows `largest` to `digits` significant digits. */
Gauge gauge_for(Measure measure, double largest, int digits);

/* The value that gauge_number shows. */
double gauge_rounded(const Gauge *gauge, double value);

Phrase gauge_number(const Gauge *gauge, double value);
Phrase gauge_quantity(const Gauge *gauge, double value);

/* For values that do not change, which need no trailing zeros. */
Phrase gauge_short_number(const Gauge *gauge, double value);
Phrase gauge_short_quantity(const Gauge *gauge, double value);

/* A value that does not change, in a unit of its own. */
Phrase gauge_constant(Measure measure, double value);

/* With ticks at the multiples of `step`. */
typedef struct {
    double low, high, step;
} Axis;

/* Its step is the least of 1, 2 or 5 times a power of ten that reaches `least_step`, above 0. */
Axis axis_over(double low, double high, double least_step);

/* Each end moves out to the next tick, or back to one that it passes by under `slack` steps. */
Axis axis_to_ticks(Axis axis, double slack);

/* The multiples of the step that lie on the axis. */
int64_t axis_first_tick(Axis axis);
int64_t axis_last_tick(Axis axis);

/* 0 at the low end and 1 at the high one. */
double axis_share(Axis axis, double value);

/* The number at a tick, with no more decimals than it needs. */
Phrase gauge_tick(const Gauge *gauge, double value);

#endif
