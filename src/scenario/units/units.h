/* Units of measurement, as books and keyboards spell them. */
#ifndef CAROM_SCENARIO_UNITS_UNITS_H
#define CAROM_SCENARIO_UNITS_UNITS_H

#include <stdbool.h>

typedef enum {
    DIMENSION_NUMBER, /* takes no unit */
    DIMENSION_RATIO,  /* may be a percentage */
    DIMENSION_MASS,
    DIMENSION_LENGTH,
    DIMENSION_TIME,
    DIMENSION_SPEED,
    DIMENSION_ACCELERATION,
    DIMENSION_ENERGY,
    DIMENSION_ANGLE, /* in degrees */
    DIMENSION_FREQUENCY,
    DIMENSION_FORCE,
    DIMENSION_MOMENTUM, /* and impulse */
    DIMENSION_STIFFNESS,
    DIMENSION_INERTIA,
    DIMENSION_SPIN, /* in radians per second */
    DIMENSION_COUNT
} Dimension;

/* The powers of the base quantities that make up a dimension. */
typedef struct {
    int mass, length, time, angle;
} Powers;

Powers dimension_powers(Dimension dimension);

/* Of `a` times `b` to the power `exponent`. */
static inline Powers powers_times(Powers a, Powers b, int exponent)
{
    return (Powers){a.mass + exponent * b.mass, a.length + exponent * b.length,
                    a.time + exponent * b.time, a.angle + exponent * b.angle};
}

static inline bool powers_equal(Powers a, Powers b)
{
    return a.mass == b.mass && a.length == b.length && a.time == b.time && a.angle == b.angle;
}

/* One unit is 10^decade * times / per in SI. The parts stay apart so that 170 g is exactly the
 * double 0.17, and 36 km/h exactly 10. */
typedef struct {
    char symbol[48];
    int decade;
    double times, per;
} Unit;

/* Finds a unit such as "km/h", "m·s⁻¹" or "Grams". The empty text is the SI unit. */
bool unit_find(const char *text, Dimension dimension, Unit *unit);

/* For a unit that is refused because it has two readings: "either ... or ...; write ...". */
const char *unit_readings(const char *text, Dimension dimension);

/* The SI value of one unit. */
double unit_size(const Unit *unit);

/* "a mass" */
const char *dimension_name(Dimension dimension);

/* "kg, g or t"; NULL where there is no unit. */
const char *dimension_usual_units(Dimension dimension);

#endif
