#include "audit/recording/segments.h"

#include <string.h>

#include "base/maths.h"
#include "base/quantile.h"
#include "platform/interrupt.h"

enum {
    NOISE_STENCILS = 20000, /* enough for a median */
    LEAST_STEADY = 5,       /* samples */
    LEAST_WINDOW = 8
};

/* In standard errors. */
static const double STRAY = 8, CLEAR = 5;

/* Of the speed. Less is the unevenness of a track or a wheel. */
static const double LEAST_KICK = 0.01;

typedef ARRAY(double) Numbers;

static double median(Numbers *numbers)
{
    return numbers->count > 0 ? quantile(numbers->items, numbers->count, numbers->count / 2) : 0;
}

/* The divided difference of `count` samples, which is 0 on any polynomial of fewer terms, scaled so
 * that noise keeps its standard deviation. */
static double roughness(const TrackSample *samples, int count, int axis)
{
    double sum = 0, squares = 0, span = samples[count - 1].time - samples[0].time;
    for (int i = 0; i < count; i++) {
        double product = 1;
        for (int j = 0; j < count; j++) {
            product *= j == i ? 1 : (samples[i].time - samples[j].time) / span;
        }
        sum += (samples[i].value[axis] - samples[0].value[axis]) / product;
        squares += 1 / (product * product);
    }
    double result = fabs(sum) / sqrt(squares);
    return isfinite(result) ? result : 0;
}

/* A sensor that reads one value while its body rests says nothing there of its noise in motion. */
static void gather_roughness(const Track *track, int axis, int count, Numbers *found)
{
    const TrackSample *samples = track->samples.items;
    found->count = 0;
    int stride = 1 + track->samples.count / NOISE_STENCILS;
    for (int i = 0; i + count <= track->samples.count; i += stride) {
        if (samples[i].value[axis] != samples[i + 1].value[axis] ||
            samples[i].value[axis] != samples[i + count - 1].value[axis]) {
            ARRAY_PUSH(found, roughness(samples + i, count, axis));
        }
    }
}

/* An encoder's counts or a video's pixels can run evenly for a while, and then slip by one. That
 * shows as one small roughness that comes again and again. The numbers are sorted. */
static double rounding_noise(const Numbers *rough, double step)
{
    const int often = 6;
    for (int i = 0; i + often <= rough->count; i++) {
        if (rough->items[i] > 1e-4 * step) {
            bool recurs = rough->items[i + often - 1] < 1.05 * rough->items[i];
            return recurs && rough->items[i] < step / 8 ? 1.3 * rough->items[i] : 0;
        }
    }
    return 0;
}

/* The usual change from one sample to the next; for velocities, a large one of them. */
static double typical_step(const Track *track, Numbers *scratch)
{
    const TrackSample *samples = track->samples.items;
    double largest = 0;
    scratch->count = 0;
    for (int i = 1; i < track->samples.count; i += 1 + track->samples.count / NOISE_STENCILS) {
        double step = 0;
        for (int axis = 0; axis < track->axes; axis++) {
            step += fabs(samples[i].value[axis] - samples[i - 1].value[axis]);
            largest = greater(largest, fabs(samples[i].value[axis]));
        }
        if (step > 0) {
            ARRAY_PUSH(scratch, step);
        }
    }
    return track->holds_velocities ? 3 * largest : greater(median(scratch), 1e-7 * largest);
}

/* Computed positions have next to no noise, and smoothed velocities show less than they have. */
static double least_noise(double step)
{
    return greater(1e-3 * step, 1e-40);
}

double segmentation_noise(const Track *track, int axis)
{
    const double median_deviation = 0.6745;
    Numbers rough = {0};
    double step = typical_step(track, &rough);
    gather_roughness(track, axis, 3, &rough);
    double with_curvature = median(&rough) / median_deviation;
    gather_roughness(track, axis, 4, &rough);
    double noise = median(&rough) / median_deviation;
    /* In a short track, most runs of four samples may straddle a collision. */
    noise = with_curvature < noise / 2 ? with_curvature : noise;
    noise = greater(greater(noise, rounding_noise(&rough, step)), least_noise(step));
    ARRAY_FREE(&rough);
    return noise;
}

/* How far `at` lies from the line through two other samples, in units of the noise. */
static double offset(const Track *track, const TrackSample *at, const TrackSample *from,
                     const TrackSample *to)
{
    double share = (at->time - from->time) / (to->time - from->time), squares = 0;
    for (int axis = 0; axis < track->axes; axis++) {
        double line = from->value[axis] + share * (to->value[axis] - from->value[axis]);
        double error = (at->value[axis] - line) / track->noise[axis];
        squares += error * error;
    }
    return sqrt(squares);
}

/* A false echo or a slip of the mouse: one sample far off, whose neighbours agree without it. */
static void drop_strays(Track *track)
{
    TrackSample *samples = track->samples.items;
    int kept = track->samples.count < 2 ? track->samples.count : 2;
    for (int i = kept; i < track->samples.count; i++) {
        const TrackSample *at = &samples[i], *before = &samples[kept - 1];
        double off = i + 2 < track->samples.count ? offset(track, at, before, at + 1) : 0;
        bool is_stray = off > STRAY && offset(track, before, before - 1, at + 1) < off / 4 &&
                        offset(track, at + 1, before, at + 2) < off / 4;
        if (!is_stray) {
            samples[kept++] = *at;
        }
    }
    track->samples.count = kept;
}

/* Sums for a least-squares fit that grows a sample at a time. */
typedef struct {
    double powers[5];
    double moments[PLANE_AXES][3];
    double squares;
} RunningFit;

static void running_add(RunningFit *fit, double s, const double residuals[PLANE_AXES])
{
    double square = s * s;
    fit->powers[0] += 1;
    fit->powers[1] += s;
    fit->powers[2] += square;
    fit->powers[3] += square * s;
    fit->powers[4] += square * square;
    for (int axis = 0; axis < PLANE_AXES; axis++) {
        fit->moments[axis][0] += residuals[axis];
        fit->moments[axis][1] += residuals[axis] * s;
        fit->moments[axis][2] += residuals[axis] * square;
        fit->squares += residuals[axis] * residuals[axis];
    }
}

/* The part of the sum of squares that the fit explains, by elimination in its normal equations. */
static double running_gain(const RunningFit *fit, int terms)
{
    const double *p = fit->powers;
    if (p[0] <= terms) {
        return fit->squares;
    }
    double per_first = 1 / p[0], mean = p[1] * per_first, mean_square = p[2] * per_first;
    double per_second = 1 / (p[2] - mean * p[1]), mixed = p[3] - mean * p[2];
    double per_third = terms > 2 ? 1 / (p[4] - mean_square * p[2] - mixed * mixed * per_second) : 0;
    double gain = 0;
    for (int axis = 0; axis < PLANE_AXES; axis++) {
        const double *m = fit->moments[axis];
        double second = m[1] - mean * m[0];
        double third = m[2] - mean_square * m[0] - mixed * per_second * second;
        gain += m[0] * m[0] * per_first + second * second * per_second + third * third * per_third;
    }
    return gain >= 0 ? lesser(gain, fit->squares) : 0;
}

typedef struct {
    double residuals[PLANE_AXES]; /* from one fit to the whole range, in units of the noise */
    double gain;                  /* of a fit that ends here */
} Scanned;

typedef struct {
    const Track *track;
    ARRAY(Scanned) scan;
    ARRAY(int) cuts; /* the first sample of each segment, and then the count */
} Cutter;

/* Where two fits do best, if they beat one by more than chance would; otherwise -1. */
static int find_cut(Cutter *cutter, int first, int end)
{
    const Track *track = cutter->track;
    const TrackSample *samples = track->samples.items + first;
    Fit whole = fit_range(track, (SampleRange){first, end});
    int count = end - first, best = -1;
    if (count <= whole.terms) {
        return -1;
    }
    ARRAY_RESERVE(&cutter->scan, count);
    Scanned *scan = cutter->scan.items;
    RunningFit early = {0}, late = {0};
    for (int i = 0; i < count; i++) {
        double s = (samples[i].time - whole.middle) / whole.scale;
        scan[i] = (Scanned){0};
        for (int axis = 0; axis < track->axes; axis++) {
            const double *c = whole.coefficient[axis];
            double fitted = c[0] + c[1] * s + c[2] * (s * (s - whole.skew) - whole.spread);
            scan[i].residuals[axis] = (samples[i].value[axis] - fitted) / track->noise[axis];
        }
        running_add(&early, (samples[i].time - samples[0].time) / whole.scale, scan[i].residuals);
        scan[i].gain = running_gain(&early, whole.terms);
    }
    /* Chance passes this, at any of the places, in about one range in a thousand. */
    double most = 10 + 2 * maths_log(count) + 2 * track->axes * whole.terms;
    for (int i = count - 1; i > 0; i--) {
        running_add(&late, (samples[count - 1].time - samples[i].time) / whole.scale,
                    scan[i].residuals);
        double gain = scan[i - 1].gain + running_gain(&late, whole.terms);
        if (gain > most + (best < 0 ? 0 : 1e-6)) {
            most = gain;
            best = first + i;
        }
    }
    return best;
}

/* Widens a range until it needs a cut, and then narrows it to the first. Widening by a ratio keeps
 * the work in proportion to the samples. */
static int find_next_cut(Cutter *cutter, int first)
{
    int count = cutter->track->samples.count, cut = -1;
    for (int end = first, width = 2 * LEAST_STEADY; cut < 0 && end < count; width += width / 2) {
        end = width < count - first ? first + width : count;
        cut = find_cut(cutter, first, end);
    }
    if (cut < 0) {
        return count;
    }
    for (int earlier = cut; earlier >= 0; earlier = find_cut(cutter, first, cut)) {
        cut = earlier;
    }
    return cut;
}

/* A cut is first made on few samples beyond it. With both its segments known it may move, or go. */
static void refine_cuts(Cutter *cutter)
{
    int *cuts = cutter->cuts.items, kept = 1;
    for (int i = 1; i + 1 < cutter->cuts.count; i++) {
        int cut = find_cut(cutter, cuts[kept - 1], cuts[i + 1]);
        if (cut >= 0) {
            cuts[kept++] = cut;
        }
    }
    cuts[kept] = cutter->track->samples.count;
    cutter->cuts.count = kept + 1;
}

static void cut_track(Cutter *cutter)
{
    cutter->cuts.count = 0;
    ARRAY_PUSH(&cutter->cuts, 0);
    for (int cut = 0; cut < cutter->track->samples.count;) {
        cut = interrupt_signal() ? cutter->track->samples.count : find_next_cut(cutter, cut);
        ARRAY_PUSH(&cutter->cuts, cut);
    }
    refine_cuts(cutter);
    refine_cuts(cutter);
}

/* The scatter about the fits measures the noise better than a median does. Returns whether it
 * changed enough to cut the track again. */
static bool remeasure_noise(Track *track, const Cutter *cutter, double least)
{
    double squares[PLANE_AXES] = {0}, freedom[PLANE_AXES] = {0};
    for (int i = 0; i + 1 < cutter->cuts.count; i++) {
        Fit fit = fit_range(track, (SampleRange){cutter->cuts.items[i], cutter->cuts.items[i + 1]});
        for (int axis = 0; axis < track->axes; axis++) {
            squares[axis] += fit.squares[axis];
            freedom[axis] +=
                fit.squares[axis] > 0 ? fit.range.end - fit.range.first - fit.terms : 0;
        }
    }
    bool has_changed = false;
    for (int axis = 0; axis < track->axes; axis++) {
        double old = track->noise[axis], trust = 2;
        double noise = sqrt((squares[axis] + trust * old * old) / (freedom[axis] + trust));
        track->noise[axis] = greater(noise, least);
        has_changed |= track->noise[axis] > 1.1 * old || track->noise[axis] < old / 1.3;
    }
    return has_changed;
}

typedef enum {
    ROLE_OPEN,
    ROLE_STEADY, /* before or after a kick */
    ROLE_KICK
} SegmentRole;

typedef struct {
    Fit fit;
    SegmentRole role;
    bool is_entered_by_kick;
} Segment;

/* A segment, or the gap before one, which may be the height of a kick. */
typedef struct {
    double strength; /* its acceleration */
    Vec2 direction;
    int before, after; /* the segments on either side */
} Peak;

typedef struct {
    const Track *track;
    Segment *segments;
    int count;
} KickFinder;

static double start_of(const KickFinder *finder, int segment)
{
    return sample_time(finder->track, finder->segments[segment].fit.range.first);
}

static double end_of(const KickFinder *finder, int segment)
{
    return sample_time(finder->track, finder->segments[segment].fit.range.end - 1);
}

static Estimate change_across(const KickFinder *finder, int before, int after)
{
    double time = (end_of(finder, before) + start_of(finder, after)) / 2;
    return estimate_difference(fit_velocity(&finder->segments[before].fit, time),
                               fit_velocity(&finder->segments[after].fit, time));
}

/* The acceleration on the far side of a kick. Where the segment there runs smoothly into a calmer
 * one, it may be the other half of the same contact, and the calmer one is the free motion. */
static Vec2 far_acceleration(const KickFinder *finder, const Peak *peak, int other)
{
    int next = other == peak->before ? other - 1 : other + 1;
    Vec2 own = fit_acceleration(&finder->segments[other].fit).value;
    if (next < 0 || next >= finder->count) {
        return own;
    }
    Vec2 calmer = fit_acceleration(&finder->segments[next].fit).value;
    int first = next < other ? next : other;
    bool is_smooth = vec2_length(change_across(finder, first, first + 1).value) <
                     vec2_length(change_across(finder, peak->before, peak->after).value) / 2;
    return is_smooth && vec2_length(calmer) < vec2_length(own) ? calmer : own;
}

/* A soft contact rises and falls over several segments. Sliding friction and gravity also
 * accelerate a body, but for longer than the contact lasts, and on both sides of it. */
static bool belongs_to_kick(const KickFinder *finder, const Peak *peak, int segment, int outer)
{
    if (outer < 0 || outer >= finder->count || finder->segments[segment].role != ROLE_OPEN) {
        return false;
    }
    Vec2 far = far_acceleration(finder, peak, segment == peak->before ? peak->after : peak->before);
    Estimate beyond = fit_acceleration(&finder->segments[outer].fit);
    Estimate own = fit_acceleration(&finder->segments[segment].fit);
    Estimate excess = estimate_difference(beyond, own);
    double push = vec2_dot(own.value, peak->direction);
    double extra = vec2_dot(excess.value, peak->direction);
    double lasts = finder->segments[segment].fit.scale /
                   (start_of(finder, peak->after) - end_of(finder, peak->before));
    /* What lies beyond a tail is free motion, and not another kick. */
    bool leads_out = push > extra / 2 || vec2_distance(beyond.value, far) < extra / 2;
    bool is_tail = leads_out && estimate_significance(excess) > 3 &&
                   extra > greater(vec2_length(excess.value) / 2, vec2_length(beyond.value) / 4);
    bool stands_out = push > 3 * greater(vec2_length(beyond.value), vec2_length(far)) &&
                      push > peak->strength / 60;
    return (push > peak->strength / 4 && lasts < 3) || (is_tail && (lasts < 2 || stands_out));
}

static bool is_taken(const KickFinder *finder, const Peak *peak)
{
    return finder->segments[peak->after].is_entered_by_kick ||
           (peak->after - peak->before > 1 && finder->segments[peak->before + 1].role != ROLE_OPEN);
}

static void grow_kick(KickFinder *finder, Peak peak, Segmentation *found)
{
    for (bool has_grown = true; has_grown;) {
        bool takes_before = belongs_to_kick(finder, &peak, peak.before, peak.before - 1);
        peak.before -= takes_before;
        bool takes_after = belongs_to_kick(finder, &peak, peak.after, peak.after + 1);
        peak.after += takes_after;
        has_grown = takes_before || takes_after;
    }
    Segment *before = &finder->segments[peak.before], *after = &finder->segments[peak.after];
    double from = end_of(finder, peak.before), to = start_of(finder, peak.after);
    Estimate change = change_across(finder, peak.before, peak.after);
    double size = vec2_length(change.value),
           speed = vec2_length(fit_velocity(&after->fit, to).value);
    if (estimate_significance(change) < CLEAR || size < LEAST_KICK * speed) {
        return;
    }
    for (Segment *segment = before + 1; segment <= after; segment++) {
        segment->role = ROLE_KICK;
        segment->is_entered_by_kick = true;
    }
    before->role = after->role = ROLE_STEADY;
    const Track *track = finder->track;
    double interval = before->fit.scale / (before->fit.range.end - before->fit.range.first - 1);
    double noise =
        track->holds_velocities ? 0 : vec2_length(vec2(track->noise[0], track->noise[1]));
    ARRAY_PUSH(&found->kicks, (Kick){before->fit.range.end - 1, after->fit.range.first, from, to,
                                     interval + 3 * noise / size, change.value});
}

static int compare_peaks(const void *a, const void *b)
{
    const Peak *first = a, *second = b;
    int order = (first->strength < second->strength) - (first->strength > second->strength);
    return order ? order : first->before + first->after - second->before - second->after;
}

static int compare_kicks(const void *a, const void *b)
{
    return ((const Kick *)a)->first_after - ((const Kick *)b)->first_after;
}

/* Where a soft contact begins or ends, a cut that is a few samples out makes a false jump. */
static bool is_jump(const KickFinder *finder, int after, Estimate change)
{
    const Fit *early = &finder->segments[after - 1].fit, *late = &finder->segments[after].fit;
    double bend = vec2_distance(fit_acceleration(early).value, fit_acceleration(late).value);
    return estimate_significance(change) >= CLEAR &&
           vec2_length(change.value) > bend * lesser(early->scale, late->scale) / 3;
}

/* Cuts that fell badly can leave one contact as two kicks with a few samples between them. */
static void join_kicks(Segmentation *found)
{
    Kick *kicks = found->kicks.items;
    int kept = 0;
    for (int i = 0; i < found->kicks.count; i++) {
        Kick *last = &kicks[kept > 0 ? kept - 1 : 0], next = kicks[i];
        double sizes[] = {vec2_length(last->change), vec2_length(next.change)};
        bool is_near = next.last_before - last->first_after <= LEAST_STEADY ||
                       next.from - last->to < (last->to - last->from + next.to - next.from);
        bool is_alike = vec2_dot(last->change, next.change) > 0.9 * sizes[0] * sizes[1] ||
                        lesser(sizes[0], sizes[1]) < greater(sizes[0], sizes[1]) / 8;
        bool is_brief = next.last_before - last->first_after < 4 * LEAST_STEADY;
        if (kept > 0 && is_near && is_alike && is_brief) {
            *last = (Kick){last->last_before,
                           next.first_after,
                           last->from,
                           next.to,
                           lesser(last->blur, next.blur),
                           vec2_add(last->change, next.change)};
        } else {
            kicks[kept++] = next;
        }
    }
    found->kicks.count = kept;
}

/* The strongest come first, so that the motion beside a kick is not taken for another. */
static void find_kicks(KickFinder *finder, Segmentation *found)
{
    ARRAY(Peak) peaks = {0};
    for (int i = 1; i < finder->count; i++) {
        Estimate change = change_across(finder, i - 1, i);
        double strength = vec2_length(change.value) / (start_of(finder, i) - end_of(finder, i - 1));
        if (is_jump(finder, i, change) && isfinite(strength)) {
            ARRAY_PUSH(&peaks, (Peak){strength, vec2_unit(change.value), i - 1, i});
        }
        Estimate push = fit_acceleration(&finder->segments[i].fit);
        if (i + 1 < finder->count && isfinite(vec2_length(push.value))) {
            ARRAY_PUSH(&peaks,
                       (Peak){vec2_length(push.value), vec2_unit(push.value), i - 1, i + 1});
        }
    }
    if (peaks.count > 0) {
        qsort(peaks.items, (size_t)peaks.count, sizeof *peaks.items, compare_peaks);
    }
    for (int i = 0; i < peaks.count; i++) {
        const Peak *peak = &peaks.items[i];
        if (!is_taken(finder, peak) && !finder->segments[peak->before + 1].is_entered_by_kick) {
            grow_kick(finder, *peak, found);
        }
    }
    if (found->kicks.count > 0) {
        qsort(found->kicks.items, (size_t)found->kicks.count, sizeof(Kick), compare_kicks);
        join_kicks(found);
    }
    ARRAY_FREE(&peaks);
}

static void list_segments(const Cutter *cutter, Segmentation *found)
{
    int count = cutter->track->samples.count;
    for (int i = 0; i + 1 < cutter->cuts.count; i++) {
        SampleRange range = {cutter->cuts.items[i], cutter->cuts.items[i + 1]};
        /* Positions marked by hand may be few on either side. */
        bool is_outer = range.first == 0 || range.end == count;
        int least = !is_outer ? LEAST_STEADY : count < 3 * LEAST_STEADY ? 3 : 4;
        if (range.end - range.first >= least) {
            ARRAY_PUSH(&found->segments, range);
        }
    }
}

Segmentation segmentation_of(Track *track)
{
    Segmentation found = {0};
    if (track->samples.count == 0) {
        return found;
    }
    Numbers scratch = {0};
    double least = least_noise(typical_step(track, &scratch));
    ARRAY_FREE(&scratch);
    for (int axis = 0; axis < track->axes; axis++) {
        track->noise[axis] = segmentation_noise(track, axis);
    }
    drop_strays(track);
    Cutter cutter = {.track = track};
    cut_track(&cutter);
    for (int pass = 0; remeasure_noise(track, &cutter, least) && pass < 2; pass++) {
        cut_track(&cutter);
    }
    list_segments(&cutter, &found);
    ARRAY_FREE(&cutter.scan);
    ARRAY_FREE(&cutter.cuts);

    int count = found.segments.count;
    KickFinder finder = {track, memory_allocate((size_t)count + 1, sizeof(Segment)), count};
    for (int i = 0; i < count; i++) {
        const Fit *fit = &finder.segments[i].fit;
        finder.segments[i].fit = fit_range(track, found.segments.items[i]);
        found.top_speed =
            greater(vec2_length(fit_velocity(fit, fit->middle).value), found.top_speed);
    }
    find_kicks(&finder, &found);
    free(finder.segments);
    return found;
}

void segmentation_free(Segmentation *segmentation)
{
    ARRAY_FREE(&segmentation->segments);
    ARRAY_FREE(&segmentation->kicks);
}

/* How many segments begin at or before the sample. */
static int count_segments_to(const Segmentation *segmentation, int sample)
{
    int low = 0, high = segmentation->segments.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        bool is_early = segmentation->segments.items[middle].first <= sample;
        low = is_early ? middle + 1 : low;
        high = is_early ? high : middle;
    }
    return low;
}

/* The samples between the kicks on either side of this one; empty if it is inside a kick. */
static SampleRange between_kicks(const Segmentation *segmentation, const Track *track, int sample)
{
    const Kick *kicks = segmentation->kicks.items;
    int low = 0, high = segmentation->kicks.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        bool is_early = kicks[middle].first_after <= sample;
        low = is_early ? middle + 1 : low;
        high = is_early ? high : middle;
    }
    int end = low < segmentation->kicks.count ? kicks[low].last_before + 1 : track->samples.count;
    return sample >= 0 && sample < end
               ? (SampleRange){low > 0 ? kicks[low - 1].first_after : 0, end}
               : (SampleRange){0, 0};
}

/* A cut comes late where a force sets in gently, so the far end of a window is left out. */
static int margin_of(int count)
{
    return count > LEAST_WINDOW ? count / 8 : 0;
}

/* A cut that the tail of a contact caused has no reason to stay once the tail is left out. */
static bool is_uncut(const Track *track, SampleRange range)
{
    Cutter cutter = {.track = track};
    bool is_whole = find_cut(&cutter, range.first, range.end) < 0;
    ARRAY_FREE(&cutter.scan);
    return is_whole;
}

SampleRange segmentation_before(const Segmentation *segmentation, const Track *track, double time)
{
    int end = track_count_before(&track->samples, time, true);
    SampleRange open = between_kicks(segmentation, track, end - 1);
    int segment = count_segments_to(segmentation, end - LEAST_STEADY) - 1;
    int first = segment >= 0 ? segmentation->segments.items[segment].first : 0;
    int earlier = segment > 0 ? segmentation->segments.items[segment - 1].first : -1;
    first = earlier >= open.first && open.end > 0 && is_uncut(track, (SampleRange){earlier, end})
                ? earlier
                : first;
    first = first < end - LEAST_WINDOW ? first : end - LEAST_WINDOW;
    first = first > open.first ? first : open.first;
    return open.end > 0 ? (SampleRange){first + (first > 0 ? margin_of(end - first) : 0), end}
                        : open;
}

SampleRange segmentation_after(const Segmentation *segmentation, const Track *track, double time)
{
    int first = track_count_before(&track->samples, time, false);
    SampleRange open = between_kicks(segmentation, track, first);
    int segment = count_segments_to(segmentation, first + LEAST_STEADY - 1) - 1;
    int end = segment >= 0 ? segmentation->segments.items[segment].end : 0;
    int later = segment + 1 < segmentation->segments.count
                    ? segmentation->segments.items[segment + 1].end
                    : 0;
    end = later > first && later <= open.end && is_uncut(track, (SampleRange){first, later}) ? later
                                                                                             : end;
    end = end > first + LEAST_WINDOW ? end : first + LEAST_WINDOW;
    end = end < open.end ? end : open.end;
    bool is_cut = end < track->samples.count;
    return open.end > 0 ? (SampleRange){first, end - (is_cut ? margin_of(end - first) : 0)} : open;
}
