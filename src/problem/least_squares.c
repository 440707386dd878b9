#include "problem/least_squares.h"

#include <string.h>

#include "base/maths.h"

#define DEGREES_PER_STEP 20.0
#define DIFFERENCE_STEP 1e-6
#define LONGEST_STEP 4.0
#define SHORTEST_STEP 1e-14

/* Below this gain, a difference quotient is only rounding. */
#define LEAST_GAIN 1e-9

/* Costs: as good as doubles get, and close enough for rounding to stop the descent. */
#define PERFECT 4e-16
#define NEARLY_PERFECT 1e-11

/* This near a known estimate, in steps, a descent will end on it. */
#define CAPTURE 2e-3

enum {
    MOST_ITERATIONS = 60,
    MOST_SWEEPS = 30
};

static double dot(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static void weigh(const LeastSquares *system, const double *residuals, double *weighted)
{
    for (int i = 0; i < system->residual_count; i++) {
        weighted[i] = residuals[i] * system->weights[i];
    }
}

bool least_squares_evaluate(const LeastSquares *system, Estimate *estimate)
{
    if (!system->evaluate(system->context, estimate->x, estimate->residuals)) {
        return false;
    }
    double weighted[MOST_RESIDUALS];
    weigh(system, estimate->residuals, weighted);
    estimate->cost = sqrt(dot(weighted, weighted, system->residual_count));
    return isfinite(estimate->cost);
}

static double moved(const Parameter *parameter, double x, double step)
{
    switch (parameter->kind) {
    case PARAMETER_POSITIVE:
        x *= maths_exp(step);
        break;
    case PARAMETER_SIGNED:
        x += step * (fabs(x) + parameter->typical);
        break;
    case PARAMETER_ANGLE:
        x += step * DEGREES_PER_STEP;
        break;
    case PARAMETER_SIGN:
        break;
    }
    return clamp(x, parameter->least, parameter->most);
}

static double steps_between(const Parameter *parameter, double from, double to)
{
    switch (parameter->kind) {
    case PARAMETER_POSITIVE:
        return maths_log(to / from);
    case PARAMETER_ANGLE:
        return (to - from - 360 * rint((to - from) / 360)) / DEGREES_PER_STEP;
    default:
        return (to - from) / (fabs(from) + parameter->typical);
    }
}

bool least_squares_move(const LeastSquares *system, Estimate *estimate, const double *step,
                        double size)
{
    for (int j = 0; j < system->parameter_count; j++) {
        estimate->x[j] = moved(&system->parameters[j], estimate->x[j], step[j] * size);
    }
    return least_squares_evaluate(system, estimate);
}

double least_squares_distance(const LeastSquares *system, const Estimate *a, const Estimate *b)
{
    double sum = 0;
    for (int j = 0; j < system->parameter_count; j++) {
        double steps = steps_between(&system->parameters[j], a->x[j], b->x[j]);
        sum += steps * steps;
    }
    return sqrt(sum);
}

/* Forwards, or else backwards. The column stays 0 if the parameter can move neither way. */
static void differentiate(const LeastSquares *system, const Estimate *estimate, int j,
                          double *column)
{
    memset(column, 0, (size_t)system->residual_count * sizeof *column);
    const Parameter *parameter = &system->parameters[j];
    for (int sign = 1; sign >= -1; sign -= 2) {
        Estimate nearby = *estimate;
        nearby.x[j] = moved(parameter, estimate->x[j], sign * DIFFERENCE_STEP);
        if (nearby.x[j] != estimate->x[j] && least_squares_evaluate(system, &nearby)) {
            double step = steps_between(parameter, estimate->x[j], nearby.x[j]);
            for (int i = 0; i < system->residual_count; i++) {
                column[i] =
                    (nearby.residuals[i] - estimate->residuals[i]) * system->weights[i] / step;
            }
            return;
        }
    }
}

static void rotate(double *a, double *b, int count, double cosine, double sine)
{
    for (int i = 0; i < count; i++) {
        double first = a[i];
        a[i] = cosine * first - sine * b[i];
        b[i] = sine * first + cosine * b[i];
    }
}

/* One rotation of the one-sided Jacobi method. False if the two images are orthogonal already. */
static bool orthogonalize(const LeastSquares *system, Linearization *linear, int p, int q)
{
    int rows = system->residual_count;
    double pp = dot(linear->images[p], linear->images[p], rows);
    double qq = dot(linear->images[q], linear->images[q], rows);
    double pq = dot(linear->images[p], linear->images[q], rows);
    if (pq * pq <= 1e-28 * pp * qq || lesser(pp, qq) <= 1e-34 * greater(pp, qq)) {
        return false;
    }
    double cotangent = (qq - pp) / (2 * pq);
    double tangent = (cotangent < 0 ? -1 : 1) / (fabs(cotangent) + sqrt(1 + cotangent * cotangent));
    double cosine = 1 / sqrt(1 + tangent * tangent);
    rotate(linear->images[p], linear->images[q], rows, cosine, cosine * tangent);
    rotate(linear->directions[p], linear->directions[q], system->parameter_count, cosine,
           cosine * tangent);
    return true;
}

/* A parameter that the descent would push through its bound is left where it is. */
static bool is_pinned(const LeastSquares *system, const Estimate *estimate, int j,
                      const double *column)
{
    double weighted[MOST_RESIDUALS];
    weigh(system, estimate->residuals, weighted);
    double slope = dot(column, weighted, system->residual_count);
    return (estimate->x[j] <= system->parameters[j].least && slope > 0) ||
           (estimate->x[j] >= system->parameters[j].most && slope < 0);
}

void least_squares_linearize(const LeastSquares *system, const Estimate *estimate,
                             Linearization *linear)
{
    int count = system->parameter_count;
    memset(linear->gains, 0, sizeof linear->gains);
    memset(linear->directions, 0, sizeof linear->directions);
    for (int j = 0; j < count; j++) {
        differentiate(system, estimate, j, linear->images[j]);
        if (is_pinned(system, estimate, j, linear->images[j])) {
            memset(linear->images[j], 0, sizeof linear->images[j]);
        }
        linear->directions[j][j] = 1;
    }
    bool changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
        changed = false;
        for (int p = 0; p < count; p++) {
            for (int q = p + 1; q < count; q++) {
                changed |= orthogonalize(system, linear, p, q);
            }
        }
    }
    for (int j = 0; j < count; j++) {
        linear->gains[j] = sqrt(dot(linear->images[j], linear->images[j], system->residual_count));
    }
}

/* The Gauss-Newton step, damped until it is no longer than `radius`. Returns its length. */
static double choose_step(const LeastSquares *system, const Estimate *estimate,
                          const Linearization *linear, double radius, double *step)
{
    int count = system->parameter_count;
    double weighted[MOST_RESIDUALS];
    double slopes[MOST_PARAMETERS];
    double parts[MOST_PARAMETERS] = {0};
    weigh(system, estimate->residuals, weighted);
    for (int j = 0; j < count; j++) {
        bool is_real = linear->gains[j] > LEAST_GAIN;
        slopes[j] = is_real ? dot(linear->images[j], weighted, system->residual_count) : 0;
    }
    double length = INFINITY;
    double damping = LEAST_GAIN * LEAST_GAIN * 1e-6;
    while (length > radius) {
        for (int j = 0; j < count; j++) {
            parts[j] = -slopes[j] / (linear->gains[j] * linear->gains[j] + damping);
        }
        length = sqrt(dot(parts, parts, count));
        damping *= 2;
    }
    for (int k = 0; k < count; k++) {
        step[k] = 0;
        for (int j = 0; j < count; j++) {
            step[k] += parts[j] * linear->directions[j][k];
        }
    }
    return length;
}

/* Shrinks the radius until a step lowers the cost. False if none does. */
static bool take_step(const LeastSquares *system, Estimate *estimate, double *radius)
{
    Linearization linear;
    least_squares_linearize(system, estimate, &linear);
    for (;;) {
        double step[MOST_PARAMETERS] = {0};
        double length = choose_step(system, estimate, &linear, *radius, step);
        Estimate next = *estimate;
        if (length > 0 && least_squares_move(system, &next, step, 1) &&
            next.cost < estimate->cost) {
            *estimate = next;
            *radius = clamp(3 * length, *radius, LONGEST_STEP);
            return true;
        }
        *radius = length / 4;
        if (!(*radius > greater(SHORTEST_STEP, 1e-7 * lesser(estimate->cost, 1))) ||
            estimate->cost < NEARLY_PERFECT) {
            return false;
        }
    }
}

bool least_squares_descend(const LeastSquares *system, Estimate *estimate, double patience,
                           const Estimate *known, int known_count)
{
    double radius = LONGEST_STEP;
    for (int i = 0; i < MOST_ITERATIONS && estimate->cost > PERFECT; i++) {
        double before = estimate->cost;
        if (!take_step(system, estimate, &radius)) {
            break;
        }
        for (int k = 0; k < known_count; k++) {
            if (least_squares_distance(system, estimate, &known[k]) < CAPTURE &&
                estimate->cost >= known[k].cost) {
                return false;
            }
        }
        if (before - estimate->cost < patience * before) {
            break;
        }
    }
    return true;
}
