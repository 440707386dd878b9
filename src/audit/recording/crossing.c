#include "audit/recording/crossing.h"

enum {
    LEAST_SAMPLES = 3,
    KEPT_SAMPLES = 6, /* that a wider contact must leave to a window */
    NEAR_SAMPLES = 40,
    MOST_WIDENINGS = 12,
    TERMS = 6
};

static int count_of(SampleRange range)
{
    return range.end - range.first;
}

/* A parabola through three or four samples mostly magnifies their noise. */
static Fit fit_window(const Track *track, SampleRange range)
{
    Fit fit = fit_range(track, range);
    if (count_of(range) < 5 && estimate_significance(fit_acceleration(&fit)) < 2) {
        fit.terms = track->holds_velocities ? 1 : 2;
    }
    return fit;
}

static bool fit_windows(Crossing *crossing, const CrossingContext *context)
{
    for (int i = 0; i < crossing->count; i++) {
        CrossingBody *body = &crossing->bodies[i];
        const Track *track = &context->tracks[body->track];
        const Segmentation *segmentation = &context->segmentations[body->track];
        SampleRange early = segmentation_before(segmentation, track, crossing->from);
        SampleRange late = segmentation_after(segmentation, track, crossing->to);
        int first = track_count_before(&track->samples, context->earliest, false);
        int end = track_count_before(&track->samples, context->latest, true);
        early.first = first > early.first ? first : early.first;
        late.end = end < late.end ? end : late.end;
        if (count_of(early) < LEAST_SAMPLES || count_of(late) < LEAST_SAMPLES) {
            return false;
        }
        body->early = fit_window(track, early);
        body->late = fit_window(track, late);
    }
    return true;
}

/* Newton's method on the gaps between the two paths, weighted by their errors. Returns the time's
 * standard error. Velocities alone place it no better than somewhere in the contact. */
static double find_time(Crossing *crossing)
{
    double width = crossing->to - crossing->from, error = width / sqrt(12);
    crossing->time = crossing->from + width / 2;
    for (int pass = 0; pass < 3; pass++) {
        double slope = 0, miss = 0;
        for (int i = 0; i < crossing->count; i++) {
            const Fit *early = &crossing->bodies[i].early, *late = &crossing->bodies[i].late;
            Estimate gap = estimate_difference(fit_value(early, crossing->time),
                                               fit_value(late, crossing->time));
            Vec2 change = vec2_sub(fit_velocity(late, crossing->time).value,
                                   fit_velocity(early, crossing->time).value);
            for (int axis = 0; axis < early->track->axes && !early->track->holds_velocities;
                 axis++) {
                double rate = vec2_part(change, axis) / vec2_part(gap.error, axis);
                slope += rate * rate;
                miss += rate * vec2_part(gap.value, axis) / vec2_part(gap.error, axis);
            }
        }
        if (slope > 0 && isfinite(miss / slope)) {
            error = 1 / sqrt(slope);
            double slack = width + lesser(4 * error, 4 * width);
            crossing->time =
                clamp(crossing->time - miss / slope, crossing->from - slack, crossing->to + slack);
        }
    }
    return error;
}

/* The sum of squares that is left, by elimination in normal equations whose last row and column are
 * the data's. A term that the others already explain is passed over. */
static double eliminate(double sums[TERMS + 1][TERMS + 1])
{
    double sizes[TERMS];
    for (int i = 0; i < TERMS; i++) {
        sizes[i] = sums[i][i];
    }
    for (int pivot = 0; pivot < TERMS; pivot++) {
        for (int i = pivot + 1; i <= TERMS && sums[pivot][pivot] > 1e-12 * sizes[pivot]; i++) {
            double factor = sums[pivot][i] / sums[pivot][pivot];
            for (int j = i; j <= TERMS; j++) {
                sums[i][j] -= factor * sums[pivot][j];
            }
        }
    }
    return sums[TERMS][TERMS];
}

/* Chi-squared for two parabolas joined by a triangular pulse of force that lasts for `half` on
 * either side. Of the usual shapes it has the longest tails, so it errs on the wide side. */
static double pulse_misfit(const CrossingBody *body, int axis, double time, double half,
                           SampleRange range)
{
    const Track *track = body->early.track;
    double sums[TERMS + 1][TERMS + 1] = {{0}};
    double scale = sample_time(track, range.end - 1) - sample_time(track, range.first);
    double origin = track->samples.items[range.first].value[axis], w = half / scale;
    for (int i = range.first; i < range.end; i += 1 + count_of(range) / (8 * NEAR_SAMPLES)) {
        double s = (sample_time(track, i) - time) / scale, later = greater(s, 0);
        double inside = greater(w - fabs(s), 0), tail = inside * inside / (2 * w * w);
        double row[TERMS + 1] = {1,
                                 s,
                                 s * s,
                                 later + tail * inside / 3,
                                 s < 0 ? tail : 1 - tail,
                                 later * later,
                                 (track->samples.items[i].value[axis] - origin) /
                                     track->noise[axis]};
        for (int j = 0; j <= TERMS; j++) {
            for (int k = j; k <= TERMS; k++) {
                sums[j][k] += row[j] * row[k];
            }
        }
    }
    return eliminate(sums);
}

/* The ends of a soft contact hide in the noise, yet would tilt the fits that took them in. Returns
 * the half-width that the whole bend implies, or 0 if it is as sharp as the samples can show. */
static double find_half_width(const Crossing *crossing)
{
    SampleRange ranges[2];
    double most = INFINITY, half = INFINITY;
    for (int i = 0; i < crossing->count; i++) {
        const CrossingBody *body = &crossing->bodies[i];
        const Track *track = body->early.track;
        SampleRange early = body->early.range, late = body->late.range;
        if (track->holds_velocities || count_of(early) <= KEPT_SAMPLES ||
            count_of(late) <= KEPT_SAMPLES) {
            return 0;
        }
        int near = NEAR_SAMPLES + 2 * (late.first - early.end);
        ranges[i] = (SampleRange){count_of(early) > near ? early.end - near : early.first,
                                  count_of(late) > near ? late.first + near : late.end};
        most =
            lesser(most, crossing->time - sample_time(track, ranges[i].first + KEPT_SAMPLES - 1));
        most = lesser(most, sample_time(track, ranges[i].end - KEPT_SAMPLES) - crossing->time);
        half = lesser(half, body->early.scale / (count_of(early) - 1) / 2);
    }
    half = greater(half, (crossing->to - crossing->from) / 4);
    double least = INFINITY, chosen = 0;
    for (int step = 0; step < MOST_WIDENINGS && half < most; step++) {
        double misfit = 0;
        for (int i = 0; i < crossing->count; i++) {
            for (int axis = 0; axis < crossing->bodies[i].early.track->axes; axis++) {
                misfit += pulse_misfit(&crossing->bodies[i], axis, crossing->time, half, ranges[i]);
            }
        }
        least = lesser(misfit, least);
        if (!(misfit < least + 10)) {
            break;
        }
        chosen = misfit < least + 1 ? half : chosen;
        half *= 1.35;
    }
    return chosen;
}

static Vec2 with_more_error(Vec2 error, Vec2 more)
{
    return vec2(vec2_length(vec2(error.x, more.x)), vec2_length(vec2(error.y, more.y)));
}

/* An error in the time becomes one in velocity. So does friction that starts, stops or turns round
 * at some unknown moment of the contact. */
static Estimate velocity_at(const Fit *fit, const Fit *other, double time, double time_error,
                            double duration)
{
    Estimate velocity = fit_velocity(fit, time), acceleration = fit_acceleration(fit);
    Estimate change = estimate_difference(acceleration, fit_acceleration(other));
    velocity.error = with_more_error(velocity.error, vec2_scale(acceleration.value, time_error));
    if (estimate_significance(change) > 3) {
        velocity.error = with_more_error(velocity.error, vec2_scale(change.value, duration / 8));
    }
    return velocity;
}

bool crossing_measure(Crossing *crossing, CrossingContext context)
{
    if (!fit_windows(crossing, &context)) {
        return false;
    }
    double error = find_time(crossing), half = find_half_width(crossing);
    Crossing wider = *crossing;
    wider.from = lesser(crossing->from, crossing->time - half);
    wider.to = greater(crossing->to, crossing->time + half);
    if ((wider.from < crossing->from || wider.to > crossing->to) && fit_windows(&wider, &context)) {
        error = find_time(&wider);
        *crossing = wider;
    }
    for (int i = 0; i < crossing->count; i++) {
        CrossingBody *body = &crossing->bodies[i];
        double duration = half > 0 ? 2 * half : crossing->to - crossing->from;
        body->before = velocity_at(&body->early, &body->late, crossing->time, error, duration);
        body->after = velocity_at(&body->late, &body->early, crossing->time, error, duration);
        if (!isfinite(vec2_length(crossing_change(body).value) +
                      vec2_length(crossing_change(body).error))) {
            return false;
        }
    }
    return true;
}

/* The trapezium rule, on every `stride`th sample. */
static double area_under(const TrackSamples *force, SampleRange range, double zero, int stride)
{
    double area = 0;
    for (int i = range.first; i + 1 < range.end; i += stride) {
        const TrackSample *from = &force->items[i];
        const TrackSample *to = &force->items[i + stride < range.end ? i + stride : range.end - 1];
        area += ((from->value[0] + to->value[0]) / 2 - zero) * (to->time - from->time);
    }
    return area;
}

Reading crossing_impulse(const Crossing *crossing, const TrackSamples *force)
{
    /* The sensor's clock may lag the positions', and it is seldom zeroed. */
    double margin = (crossing->to - crossing->from) / 2;
    SampleRange pulse = {track_count_before(force, crossing->from - margin, true) - 2,
                         track_count_before(force, crossing->to + margin, false) + 2};
    int reach = count_of(pulse) > 2 * KEPT_SAMPLES ? count_of(pulse) / 2 : KEPT_SAMPLES;
    double count = 0, zero = 0, squares = 0, height = 0;
    if (pulse.first < 0 || pulse.end > force->count) {
        return (Reading){NAN, 0};
    }
    for (int i = pulse.first - reach; i < pulse.end + reach; i++) {
        if (i >= 0 && i < force->count && (i <= pulse.first || i >= pulse.end - 1)) {
            double step = force->items[i].value[0] - zero;
            zero += step / ++count;
            squares += step * (force->items[i].value[0] - zero);
        }
    }
    for (int i = pulse.first; i < pulse.end; i++) {
        height = greater(height, fabs(force->items[i].value[0] - zero));
    }
    double noise = sqrt(squares / count), area = area_under(force, pulse, zero, 1);
    double span = force->items[pulse.end - 1].time - force->items[pulse.first].time;
    double scatter = noise * span * sqrt(1 / count + 1.0 / count_of(pulse));
    /* Samples too far apart for the pulse give another area when every second one is left out. */
    double coarseness = (area - area_under(force, pulse, zero, 2)) / 2;
    return height > 6 * noise ? (Reading){fabs(area), vec2_length(vec2(scatter, coarseness))}
                              : (Reading){NAN, 0};
}
