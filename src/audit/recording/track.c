#include "audit/recording/track.h"

/* How many samples' worth of trust the whole track's noise gets, beside a range's own scatter. */
static const double PRIOR_SAMPLES = 20;

void track_free(Track *track)
{
    free(track->name);
    ARRAY_FREE(&track->samples);
    ARRAY_FREE(&track->force);
}

int track_count_before(const TrackSamples *samples, double time, bool or_at)
{
    int low = 0, high = samples->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        double found = samples->items[middle].time;
        if (found < time || (or_at && found == time)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void choose_basis(Fit *fit)
{
    const TrackSample *samples = fit->track->samples.items + fit->range.first;
    int count = fit->range.end - fit->range.first;
    double sum = 0, second = 0, third = 0;
    for (int i = 0; i < count; i++) {
        sum += samples[i].time - samples[0].time;
    }
    fit->middle = samples[0].time + sum / count;
    fit->scale = count > 1 ? samples[count - 1].time - samples[0].time : 1;
    for (int i = 0; i < count; i++) {
        double s = (samples[i].time - fit->middle) / fit->scale;
        second += s * s;
        third += s * s * s;
    }
    fit->skew = second > 0 ? third / second : 0;
    fit->spread = second / count;
}

static void basis_at(const Fit *fit, double time, double basis[3])
{
    double s = (time - fit->middle) / fit->scale;
    basis[0] = 1;
    basis[1] = s;
    basis[2] = s * (s - fit->skew) - fit->spread;
}

static void project(Fit *fit, int axis)
{
    const TrackSample *samples = fit->track->samples.items;
    double start = samples[fit->range.first].value[axis], sums[3] = {0}, norms[3] = {0};
    for (int i = fit->range.first; i < fit->range.end; i++) {
        double basis[3];
        basis_at(fit, samples[i].time, basis);
        for (int term = 0; term < 3; term++) {
            sums[term] += basis[term] * (samples[i].value[axis] - start);
            norms[term] += basis[term] * basis[term];
        }
    }
    for (int term = 0; term < fit->terms; term++) {
        fit->norm[term] = greater(norms[term], 1e-30);
        fit->coefficient[axis][term] = sums[term] / fit->norm[term];
    }
    fit->coefficient[axis][0] += start;
}

/* Smoothing and a wheel's wobble make neighbouring residuals alike, and then n samples say only as
 * much as n (1 − r) / (1 + r) independent ones, r being the correlation of each with the next. */
static void measure_scatter(Fit *fit, int axis)
{
    const TrackSample *samples = fit->track->samples.items;
    const double *coefficient = fit->coefficient[axis];
    double squares = 0, products = 0, last = 0;
    for (int i = fit->range.first; i < fit->range.end; i++) {
        double basis[3];
        basis_at(fit, samples[i].time, basis);
        double residual = samples[i].value[axis] - coefficient[0] - coefficient[1] * basis[1] -
                          coefficient[2] * basis[2];
        squares += residual * residual;
        products += residual * last;
        last = residual;
    }
    double count = fit->range.end - fit->range.first, noise = fit->track->noise[axis];
    double likeness = squares > 0 ? lesser(products / squares, 0.9) : 0;
    double pooled =
        (squares + PRIOR_SAMPLES * noise * noise) / (count - fit->terms + PRIOR_SAMPLES);
    double own = likeness > 2 / sqrt(count) ? squares / count * (1 + likeness) / (1 - likeness) : 0;
    fit->squares[axis] = squares;
    fit->variance[axis] = greater(pooled, own);
}

Fit fit_range(const Track *track, SampleRange range)
{
    int terms = track->holds_velocities ? 2 : 3, count = range.end - range.first;
    Fit fit = {.track = track, .range = range, .terms = count < terms ? count : terms};
    choose_basis(&fit);
    for (int axis = 0; axis < track->axes; axis++) {
        project(&fit, axis);
        measure_scatter(&fit, axis);
    }
    return fit;
}

static Estimate combine(const Fit *fit, const double weights[3])
{
    double value[PLANE_AXES] = {0}, share = 0;
    for (int term = 0; term < fit->terms && term < 3; term++) {
        value[0] += weights[term] * fit->coefficient[0][term];
        value[1] += weights[term] * fit->coefficient[1][term];
        share += weights[term] * weights[term] / fit->norm[term];
    }
    return (Estimate){{value[0], value[1]},
                      {sqrt(share * fit->variance[0]), sqrt(share * fit->variance[1])}};
}

Estimate fit_value(const Fit *fit, double time)
{
    double basis[3];
    basis_at(fit, time, basis);
    return combine(fit, basis);
}

Estimate fit_velocity(const Fit *fit, double time)
{
    if (fit->track->holds_velocities) {
        return fit_value(fit, time);
    }
    double s = (time - fit->middle) / fit->scale;
    return combine(fit, (double[]){0, 1 / fit->scale, (2 * s - fit->skew) / fit->scale});
}

Estimate fit_acceleration(const Fit *fit)
{
    return fit->track->holds_velocities
               ? combine(fit, (double[]){0, 1 / fit->scale, 0})
               : combine(fit, (double[]){0, 0, 2 / (fit->scale * fit->scale)});
}

Estimate estimate_difference(Estimate from, Estimate to)
{
    return (Estimate){
        vec2_sub(to.value, from.value),
        {vec2_length(vec2(from.error.x, to.error.x)), vec2_length(vec2(from.error.y, to.error.y))}};
}

double estimate_significance(Estimate estimate)
{
    return vec2_length(vec2(estimate.error.x > 0 ? estimate.value.x / estimate.error.x : 0,
                            estimate.error.y > 0 ? estimate.value.y / estimate.error.y : 0));
}
