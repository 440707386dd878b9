/* Polynomials in time, as pieces of motion are made of, and where they change sign. */
#ifndef CAROM_MODEL_SERIES_H
#define CAROM_MODEL_SERIES_H

#include "base/vec2.h"

enum {
    SERIES_TERMS = 20
};

/* Lowest power first. Terms from `count` on are 0, so a parabola costs what a parabola should. */
typedef struct {
    int count;
    double term[SERIES_TERMS];
} Series;

typedef struct {
    Series x, y;
} Curve;

Series series_of(const double *terms, int count);
Curve curve_of(const Vec2 *terms, int count);

double series_at(const Series *series, double time);
Vec2 curve_at(const Curve *curve, double time);

/* No less than its size anywhere from 0 to `time`. */
double series_bound(const Series *series, double time);

Series series_derivative(const Series *series);
Series series_integral(const Series *series);
Curve curve_derivative(const Curve *curve);

/* p a + q b */
Series series_blend(double p, const Series *a, double q, const Series *b);
Curve curve_blend(double p, const Curve *a, double q, const Curve *b);

/* Products are cut off at SERIES_TERMS. */
Series series_product(const Series *a, const Series *b);
Series curve_dot(const Curve *a, const Curve *b);

/* `turn` is (cos, sin) of the angle. */
Curve curve_rotate(const Curve *curve, const Curve *turn);

static inline Series curve_along(const Curve *curve, Vec2 direction)
{
    return series_blend(direction.x, &curve->x, direction.y, &curve->y);
}

static inline Series series_plus(Series series, double constant)
{
    series.term[0] += constant;
    return series;
}

/* The first time from `from` to `to` at which it passes from 0 or more to below 0, or INFINITY. It
 * steps over no dip, however brief. For a rise, pass the negative. */
double series_next_fall(const Series *series, double from, double to);

#endif
