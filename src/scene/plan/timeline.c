#include "scene/plan/timeline.h"

#include "scene/geometry.h"

/* Video seconds. */
#define FADE 0.4
#define CHANGE 1.2

#define SHARE_BEFORE 0.36 /* of the time that a freeze stands still: the result needs longer */

double timeline_speed_at(const Timeline *timeline, double time)
{
    for (int i = 0; i < timeline->phases.count; i++) {
        const Phase *phase = &timeline->phases.items[i];
        if (time >= phase->from && time < phase->to) {
            return phase->speed;
        }
    }
    return timeline->speed;
}

bool timeline_is_paced(const Timeline *timeline)
{
    bool paced = timeline->phases.count > 0;
    for (int i = 0; i < timeline->holds.count; i++) {
        const Hold *hold = &timeline->holds.items[i];
        paced |= hold->lasts && hold->speed != timeline->speed;
    }
    return paced;
}

static double reached(const Timeline *timeline)
{
    int count = timeline->segments.count;
    return count > 0 ? timeline->segments.items[count - 1].last : 0;
}

static void add_segment(Timeline *timeline, Segment segment, double length)
{
    segment.start = timeline->length;
    timeline->length += length;
    segment.end = timeline->length;
    ARRAY_PUSH(&timeline->segments, segment);
}

static void run_until(Timeline *timeline, double time, double slowing)
{
    time = lesser(time, timeline->duration);
    while (reached(timeline) < time) {
        Segment segment = {
            .first = reached(timeline), .last = time, .hold = -1, .slowed = slowing > 1};
        for (int i = 0; i < timeline->phases.count; i++) {
            const Phase *phase = &timeline->phases.items[i];
            double edge = phase->from > segment.first ? phase->from : phase->to;
            segment.last = edge > segment.first ? lesser(segment.last, edge) : segment.last;
        }
        segment.speed = timeline_speed_at(timeline, segment.first) / slowing;
        add_segment(timeline, segment, (segment.last - segment.first) / segment.speed);
    }
}

static void add_instant(Timeline *timeline, Hold *hold, int index)
{
    double change = lesser(CHANGE, timeline->pause / 5);
    hold->change_start = hold->start + SHARE_BEFORE * (timeline->pause - change);
    hold->change_end = hold->change_start + change;
    if (timeline->pause > 0) {
        add_segment(timeline, (Segment){.first = hold->first, .last = hold->last, .hold = index},
                    timeline->pause);
    }
}

static void add_contact(Timeline *timeline, Hold *hold, int index)
{
    bool stops = timeline->pause > 0;
    if (stops) {
        add_segment(timeline, (Segment){.first = hold->first, .last = hold->first, .hold = index},
                    SHARE_BEFORE * timeline->pause);
    }
    hold->change_start = timeline->length;
    add_segment(timeline,
                (Segment){.first = hold->first,
                          .last = hold->last,
                          .speed = hold->speed,
                          .hold = stops ? index : -1},
                (hold->last - hold->first) / hold->speed);
    hold->change_end = timeline->length;
    if (stops) {
        add_segment(timeline, (Segment){.first = hold->last, .last = hold->last, .hold = index},
                    (1 - SHARE_BEFORE) * timeline->pause);
    }
}

void timeline_build(Timeline *timeline)
{
    double half_window = timeline->slow_factor != 1 ? timeline->slow_window / 2 : 0;
    timeline->segments.count = 0;
    timeline->length = 0;
    for (int i = 0; i < timeline->holds.count; i++) {
        Hold *hold = &timeline->holds.items[i];
        /* The window takes as long to watch in a slow phase as elsewhere. */
        double before = timeline_speed_at(timeline, hold->first * (1 - 1e-12)) / timeline->speed;
        double after = timeline_speed_at(timeline, hold->last) / timeline->speed;
        run_until(timeline, hold->first - half_window * before, 1);
        run_until(timeline, hold->first, timeline->slow_factor);
        hold->start = timeline->length;
        (hold->lasts ? add_contact : add_instant)(timeline, hold, i);
        hold->end = timeline->length;
        double next = i + 1 < timeline->holds.count ? timeline->holds.items[i + 1].first : INFINITY;
        run_until(timeline, lesser(hold->last + half_window * after, next), timeline->slow_factor);
    }
    run_until(timeline, timeline->duration, 1);
    if (timeline->final_hold > 0) {
        add_segment(timeline,
                    (Segment){.first = timeline->duration, .last = timeline->duration, .hold = -1},
                    timeline->final_hold);
    }
}

void timeline_free(Timeline *timeline)
{
    ARRAY_FREE(&timeline->phases);
    ARRAY_FREE(&timeline->holds);
    ARRAY_FREE(&timeline->segments);
}

static double fade_length(const Timeline *timeline)
{
    return lesser(FADE, timeline->pause / 8);
}

static Moment held_moment(const Timeline *timeline, int index, double video_time)
{
    const Hold *hold = &timeline->holds.items[index];
    double from_edge = lesser(video_time - hold->start, hold->end - video_time);
    double share =
        clamp((video_time - hold->change_start) / (hold->change_end - hold->change_start), 0, 1);
    Moment moment = {
        .video_time = video_time,
        .time = hold->last,
        .speed = timeline_speed_at(timeline, share < 1 ? hold->first * (1 - 1e-12) : hold->last),
        .hold = index,
        .overlay = ease(from_edge / fade_length(timeline)),
        .split = ease((video_time - hold->start) / fade_length(timeline) - 1),
        .change = ease(share)};
    if (hold->lasts) {
        moment.time = share < 1 ? lerp(hold->first, hold->last, share) : hold->last;
        moment.speed = hold->speed;
        moment.change = share;
    }
    return moment;
}

Moment timeline_moment(const Timeline *timeline, double video_time)
{
    const Segment *segment = timeline->segments.items;
    const Segment *final = segment + timeline->segments.count - 1;
    while (segment < final && video_time >= segment->end) {
        segment++;
    }
    double time = segment->first + (video_time - segment->start) * segment->speed;
    /* Rounding must not show the outcome of an impact a frame before its freeze. */
    if (segment->hold < 0 && time >= segment->last && segment < final && segment[1].hold >= 0) {
        segment++;
    }
    if (segment->hold >= 0) {
        return held_moment(timeline, segment->hold, video_time);
    }
    return (Moment){.video_time = video_time,
                    .time = lesser(time, segment->last),
                    .speed = segment->speed > 0 ? segment->speed
                                                : timeline_speed_at(timeline, time * (1 - 1e-12)),
                    .hold = -1,
                    .slowed = segment->slowed};
}

static double within_hold(const Hold *hold, double time, double share)
{
    double impact = (hold->change_start + hold->change_end) / 2;
    if (hold->lasts) {
        double passed = (time - hold->first) / (hold->last - hold->first);
        impact = lerp(hold->change_start, hold->change_end, clamp(passed, 0, 1));
        if (share < 0.5 ? passed > 0 : passed < 1) {
            return impact;
        }
    }
    return share < 0.5 ? lerp(hold->start, impact, 2 * share)
                       : lerp(impact, hold->end, 2 * share - 1);
}

double timeline_video_time(const Timeline *timeline, double time, double share)
{
    for (int i = 0; i < timeline->segments.count; i++) {
        const Segment *segment = &timeline->segments.items[i];
        if (segment->hold >= 0 && time <= segment->last) {
            return within_hold(&timeline->holds.items[segment->hold], time, share);
        }
        if (segment->hold < 0 && time < segment->last) {
            return segment->start +
                   greater(time - segment->first, 0) / greater(segment->speed, 1e-300);
        }
    }
    return timeline->length - (time > timeline->duration ? 0 : timeline->final_hold);
}

double timeline_just_before(const Timeline *timeline, int hold)
{
    const Hold *held = &timeline->holds.items[hold];
    return lerp(held->start, held->change_start, 0.9);
}

double timeline_just_after(const Timeline *timeline, int hold)
{
    const Hold *held = &timeline->holds.items[hold];
    return lerp(held->change_end, held->end, 0.5);
}
