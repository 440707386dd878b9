#include "model/series.h"

#include <float.h>

static void trim(Series *series)
{
    while (series->count > 1 && series->term[series->count - 1] == 0) {
        series->count--;
    }
}

Series series_of(const double *terms, int count)
{
    Series series = {.count = count};
    for (int k = 0; k < count; k++) {
        series.term[k] = terms[k];
    }
    trim(&series);
    return series;
}

Curve curve_of(const Vec2 *terms, int count)
{
    Curve curve = {.x.count = count, .y.count = count};
    for (int k = 0; k < count; k++) {
        curve.x.term[k] = terms[k].x;
        curve.y.term[k] = terms[k].y;
    }
    trim(&curve.x);
    trim(&curve.y);
    return curve;
}

double series_at(const Series *series, double time)
{
    double value = 0;
    for (int k = series->count - 1; k >= 0; k--) {
        value = value * time + series->term[k];
    }
    return value;
}

Vec2 curve_at(const Curve *curve, double time)
{
    return vec2(series_at(&curve->x, time), series_at(&curve->y, time));
}

double series_bound(const Series *series, double time)
{
    double bound = 0;
    for (int k = series->count - 1; k >= 0; k--) {
        bound = bound * time + fabs(series->term[k]);
    }
    return bound;
}

Series series_derivative(const Series *series)
{
    Series result = {.count = series->count > 1 ? series->count - 1 : 1};
    for (int k = 1; k < series->count; k++) {
        result.term[k - 1] = k * series->term[k];
    }
    return result;
}

Series series_integral(const Series *series)
{
    Series result = {.count = series->count + (series->count < SERIES_TERMS)};
    for (int k = 1; k < result.count; k++) {
        result.term[k] = series->term[k - 1] / k;
    }
    trim(&result);
    return result;
}

Curve curve_derivative(const Curve *curve)
{
    return (Curve){series_derivative(&curve->x), series_derivative(&curve->y)};
}

Series series_blend(double p, const Series *a, double q, const Series *b)
{
    Series result = {.count = a->count > b->count ? a->count : b->count};
    for (int k = 0; k < result.count; k++) {
        result.term[k] = p * a->term[k] + q * b->term[k];
    }
    trim(&result);
    return result;
}

Curve curve_blend(double p, const Curve *a, double q, const Curve *b)
{
    return (Curve){series_blend(p, &a->x, q, &b->x), series_blend(p, &a->y, q, &b->y)};
}

Series series_product(const Series *a, const Series *b)
{
    Series result = {.count = 1};
    for (int k = 0; k < a->count + b->count - 1 && k < SERIES_TERMS; k++) {
        double sum = 0;
        for (int j = k < b->count ? 0 : k - b->count + 1; j <= k && j < a->count; j++) {
            sum += a->term[j] * b->term[k - j];
        }
        /* On a nucleus's time scale the high terms overflow, though they add nothing. */
        if (!(fabs(sum) < 1e280)) {
            break;
        }
        result.term[k] = sum;
        result.count = k + 1;
    }
    trim(&result);
    return result;
}

Series curve_dot(const Curve *a, const Curve *b)
{
    Series x = series_product(&a->x, &b->x);
    Series y = series_product(&a->y, &b->y);
    return series_blend(1, &x, 1, &y);
}

Curve curve_rotate(const Curve *curve, const Curve *turn)
{
    Curve straight = {series_product(&curve->x, &turn->x), series_product(&curve->y, &turn->x)};
    Curve across = {series_product(&curve->y, &turn->y), series_product(&curve->x, &turn->y)};
    return (Curve){series_blend(1, &straight.x, -1, &across.x),
                   series_blend(1, &straight.y, 1, &across.y)};
}

/* The same polynomial, with its time counted from `origin`. */
static Series shifted(const Series *series, double origin)
{
    Series result = *series;
    for (int done = 0; origin != 0 && done < result.count - 1; done++) {
        for (int k = result.count - 2; k >= done; k--) {
            result.term[k] += origin * result.term[k + 1];
        }
    }
    return result;
}

/* Whether `sign` times its value, or its slope, is sure not to be negative from 0 to `span`. */
static bool keeps_sign(const Series *series, double sign, int derivative, double span)
{
    double least = 0;
    for (int k = series->count - 1; k >= derivative; k--) {
        least = lesser(least, 0) * span + sign * series->term[k] * (derivative ? k : 1);
    }
    return least >= 0;
}

/* The last time at which it has not yet fallen below 0. */
static double bisect(const Series *series, double above, double below)
{
    for (;;) {
        double middle = above + (below - above) / 2;
        if (middle <= above || middle >= below || below < DBL_MIN) {
            return above;
        }
        *(series_at(series, middle) >= 0 ? &above : &below) = middle;
    }
}

/* It marches in spans on which the polynomial keeps its sign or runs one way. Such a span holds a
 * root only if its ends differ in sign. */
double series_next_fall(const Series *series, double from, double to)
{
    double span = to - from;
    while (from < to) {
        Series here = shifted(series, from);
        bool above = here.term[0] >= 0;
        span = lesser(span, to - from);
        while (!keeps_sign(&here, above ? 1 : -1, 0, span) && !keeps_sign(&here, 1, 1, span) &&
               !keeps_sign(&here, -1, 1, span) && span > 4 * DBL_EPSILON * from + DBL_MIN) {
            span /= 2;
        }
        double end = span < to - from ? from + span : to;
        if (above && series_at(series, end) < 0) {
            return bisect(series, from, end);
        }
        from = end;
        span *= 2;
    }
    return INFINITY;
}
