/* How an error becomes a number to hold against a limit. */
#ifndef CAROM_VERIFY_MEASURE_H
#define CAROM_VERIFY_MEASURE_H

#include <float.h>

#include "verify/verification.h"

/* The share of a value that a few operations in doubles may lose. */
#define ROUNDING (8 * DBL_EPSILON)

/* An error as a share of its scale. `rounding` is the error that doubles alone could make; where
 * that would pass the limit, the scale grows until it does not. Not-a-number gives INFINITY. */
static inline double measure_share(double error, double scale, double rounding, double limit)
{
    double share = fabs(error) / greater(greater(rounding * (1 / limit), DBL_MIN), scale);
    return lesser(share, INFINITY);
}

/* For an allowance, which may be used in full. */
static inline double measure_excess(double value, double allowed, double scale)
{
    return value <= allowed ? 0 : measure_share(value - allowed, greater(allowed, scale), 0, 1);
}

/* Within a factor of 1.42 of the length, for scales that need be no closer. */
static inline double measure_rough_length(Vec2 vector)
{
    return fabs(vector.x) + fabs(vector.y);
}

/* About its own centre. */
static inline double measure_inertia(const Ball *ball)
{
    double at_rim = ball->mass * ball->radius * ball->radius;
    if (ball->inertia_kind == INERTIA_GIVEN) {
        return ball->inertia;
    }
    if (ball->shape != SHAPE_BALL) {
        return ball->shape == SHAPE_ROD ? at_rim / 3 : 0;
    }
    return at_rim / (ball->inertia_kind == INERTIA_HOOP     ? 1
                     : ball->inertia_kind == INERTIA_SPHERE ? 2.5
                                                            : 2);
}

static inline double measure_kinetic_energy(const Ball *ball, Vec2 velocity, double spin)
{
    double turning = spin == 0 ? 0 : measure_inertia(ball) * spin * spin;
    return (ball->mass * vec2_dot(velocity, velocity) + turning) / 2;
}

/* The largest numbers of the run so far, which set the size of its rounding errors. */
typedef struct {
    double extent;  /* a coordinate */
    double travel;  /* the product of a speed and the time on the clock */
    double fastest; /* a speed */
} Ranges;

static inline void ranges_stretch(double *largest, double value)
{
    /* A position that is lost must not excuse every later fault. */
    if (value > *largest && value < INFINITY) {
        *largest = value;
    }
}

/* How far rounding may have moved a position. */
static inline double ranges_place_blur(const Ranges *ranges)
{
    return ROUNDING * ranges->extent;
}

/* The same for a position that is worked out from a time, which is rounded as well. */
static inline double ranges_path_blur(const Ranges *ranges)
{
    return ROUNDING * (ranges->extent + ranges->travel);
}

static inline bool group_joins(const ImpactGroup *group)
{
    return group->impacts[0].kind == IMPACT_STICK || group->impacts[0].kind == IMPACT_GRAB;
}

/* Counts a measurement towards its check. */
static inline void measure_record(CheckResult *check, const Finding *finding)
{
    if (finding->value * check->worst.limit > check->worst.value * finding->limit) {
        check->worst = *finding;
    }
    if (finding->value > finding->limit && check->failures++ == 0) {
        check->first_failure = *finding;
    }
}

#endif
