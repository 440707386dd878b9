#include "scene/plan/timeline.h"

#include "base/figure.h"
#include "scene/geometry.h"

/* Video seconds. */
#define BLINK 0.05
#define TEDIOUS 180.0
#define FADE 0.4
#define CHANGE 1.2

#define BLUR 200.0 /* radii per second: over three in each frame */

static bool is_a_blur(const Scenario *scenario)
{
    double gained = vec2_length(scenario->model.gravity) * scenario->model.duration;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        if (!ball->fixed && ball->fill < 0 &&
            vec2_length(ball->velocity) + gained > BLUR * ball->radius) {
            return true;
        }
    }
    return false;
}

double timeline_choose_speed(const Scenario *scenario)
{
    double duration = scenario->model.duration;
    if (scenario->presentation.video.speed > 0) {
        return scenario->presentation.video.speed;
    }
    if (duration < BLINK || (duration < 1 && is_a_blur(scenario))) {
        return figure_round_step(duration / 8);
    }
    return duration > TEDIOUS ? figure_round_step(duration / 60) : 1;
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

static void run_until(Timeline *timeline, double time, double speed)
{
    double first = reached(timeline);
    double last = lesser(time, timeline->duration);
    if (last > first) {
        add_segment(timeline, (Segment){.first = first, .last = last, .speed = speed, .hold = -1},
                    (last - first) / speed);
    }
}

void timeline_build(Timeline *timeline)
{
    double slow = timeline->speed / timeline->slow_factor;
    double half_window = timeline->slow_factor != 1 ? timeline->slow_window / 2 : 0;
    for (int i = 0; i < timeline->holds.count; i++) {
        Hold *hold = &timeline->holds.items[i];
        run_until(timeline, hold->first - half_window, timeline->speed);
        run_until(timeline, hold->first, slow);
        hold->start = timeline->length;
        if (timeline->pause > 0) {
            add_segment(timeline, (Segment){.first = hold->first, .last = hold->last, .hold = i},
                        timeline->pause);
        }
        double next = i + 1 < timeline->holds.count ? timeline->holds.items[i + 1].first : INFINITY;
        run_until(timeline, lesser(hold->last + half_window, next), slow);
    }
    run_until(timeline, timeline->duration, timeline->speed);
}

void timeline_free(Timeline *timeline)
{
    ARRAY_FREE(&timeline->holds);
    ARRAY_FREE(&timeline->segments);
}

static double fade_length(const Timeline *timeline)
{
    return lesser(FADE, timeline->pause / 8);
}

static double change_length(const Timeline *timeline)
{
    return lesser(CHANGE, timeline->pause / 5);
}

static Moment held_moment(const Timeline *timeline, const Segment *segment, double video_time)
{
    double from_edge = lesser(video_time - segment->start, segment->end - video_time);
    double past_middle = video_time - (segment->start + segment->end) / 2;
    return (Moment){.video_time = video_time,
                    .time = segment->last,
                    .hold = segment->hold,
                    .overlay = ease(from_edge / fade_length(timeline)),
                    .split = ease((video_time - segment->start) / fade_length(timeline) - 1),
                    .change = ease(0.5 + past_middle / change_length(timeline))};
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
        return held_moment(timeline, segment, video_time);
    }
    return (Moment){.video_time = video_time,
                    .time = lesser(time, segment->last),
                    .hold = -1,
                    .slowed = segment->speed < timeline->speed};
}

double timeline_video_time(const Timeline *timeline, double time, double share)
{
    for (int i = 0; i < timeline->segments.count; i++) {
        const Segment *segment = &timeline->segments.items[i];
        if (segment->hold >= 0 && time <= segment->last) {
            return lerp(segment->start, segment->end, share);
        }
        if (segment->hold < 0 && time < segment->last) {
            return segment->start + (time - segment->first) / segment->speed;
        }
    }
    return timeline->length;
}

double timeline_just_before(const Timeline *timeline, int hold)
{
    return timeline->holds.items[hold].start + timeline->pause / 4;
}

double timeline_just_after(const Timeline *timeline, int hold)
{
    return timeline->holds.items[hold].start + timeline->pause * 3 / 4;
}
