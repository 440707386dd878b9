#include "verify/piece_search.h"

#include "platform/interrupt.h"

/* A span counts as straight when the path sags by less than this share of the least size. */
#define STRAIGHT_SAG 0.02

enum {
    MOST_HALVINGS = 60
};

/* One gap, as a function of the time in the piece. */
typedef struct {
    Tracker *tracker;
    Check check;
    Pair pair;
    const String *string; /* or NULL */
    double dent, size;
    double speed;         /* the gap changes no faster */
    double straight_span; /* within which the gap is as good as convex */
    double tolerance;
    double least, least_at;
} Gap;

typedef struct {
    double time, gap;
} Sample;

static Sample sample_gap(Gap *gap, double time)
{
    const Tracker *tracker = gap->tracker;
    Pose pose = tracker_ball_at(tracker, gap->pair.ball, time).pose;
    Pose other = gap->pair.other < 0 ? pose : tracker_ball_at(tracker, gap->pair.other, time).pose;
    Clearance clearance = gap->string
                              ? clearance_of_string(gap->string, pose.position)
                              : geometry_clearance(&tracker->geometry, gap->pair, pose, other);
    Sample sample = {time, isnan(clearance.gap) ? -INFINITY : clearance.gap + gap->dent};
    gap->size = clearance.size;
    if (sample.gap < gap->least) {
        gap->least = sample.gap;
        gap->least_at = time;
    }
    return sample;
}

/* Halves a span until its gap is proved open. Returns false at the first overlap. */
static bool is_clear(Gap *gap, Sample from, Sample to, int halvings)
{
    double span = to.time - from.time;
    if (from.gap < -gap->tolerance || halvings == MOST_HALVINGS || interrupt_signal()) {
        return lesser(from.gap, to.gap) >= -gap->tolerance;
    }
    bool ends_clear = to.gap >= -gap->tolerance;
    if (ends_clear && (from.gap + to.gap - gap->speed * span) / 2 >= -gap->tolerance) {
        return true;
    }
    Sample middle = sample_gap(gap, from.time + span / 2);
    if (ends_clear && middle.gap >= -gap->tolerance && span <= gap->straight_span) {
        /* A convex gap lies above the line through its middle and its other end. */
        double highest = greater(from.gap, to.gap);
        if (2 * middle.gap - highest >= -gap->tolerance ||
            highest - middle.gap < gap->tolerance / 8) {
            return true;
        }
    }
    if (middle.gap < -gap->tolerance && span <= USUAL_LIMIT * gap->tracker->piece.length) {
        gap->tracker->elapsed = middle.time;
        return false;
    }
    gap->tracker->elapsed = middle.time;
    return is_clear(gap, from, middle, halvings + 1) && is_clear(gap, middle, to, halvings + 1);
}

/* How far from its body's centre a ball has a part whose turning matters. */
static double turning_reach(const Tracker *tracker, int ball)
{
    const Ball *listed = &tracker->model->balls.items[ball];
    return vec2_length(tracker->piece.paths[tracker->balls[ball].path].arm) +
           (listed->shape == SHAPE_ROD ? listed->radius : 0);
}

static void bound_motion(Gap *gap)
{
    const Tracker *tracker = gap->tracker;
    Pair pair = gap->pair;
    Vec2 direction = {0};
    if (pair.wall >= 0 && tracker->model->walls.items[pair.wall].kind != WALL_SEGMENT) {
        const Wall *wall = &tracker->model->walls.items[pair.wall];
        direction = vec2_perp(vec2_unit(vec2_sub(wall->to, wall->from)));
    }
    const Vec2 *own = tracker_centre_terms(tracker, pair.ball);
    const Vec2 *others = pair.other < 0 ? NULL : tracker_centre_terms(tracker, pair.other);
    gap->speed = tracker_bound(tracker, own, others, direction, 1);
    double acceleration = tracker_bound(tracker, own, others, direction, 2);
    double top_spin = 0;
    const int balls[] = {pair.ball, pair.other};
    for (int i = 0; i < 2; i++) {
        double reach = tracker_moves(tracker, balls[i]) ? turning_reach(tracker, balls[i]) : 0;
        if (reach > 0) {
            double spin = tracker_turn_bound(tracker, balls[i], 1);
            gap->speed += spin * reach;
            acceleration += (spin * spin + tracker_turn_bound(tracker, balls[i], 2)) * reach;
            top_spin = greater(top_spin, spin);
        }
    }
    /* Seen from a turning rod, even a straight path is bent. */
    acceleration += 2 * top_spin * gap->speed;
    gap->straight_span =
        lesser(sqrt(8 * STRAIGHT_SAG * tracker->geometry.least_size / acceleration),
               tracker->piece.length / (acceleration > 0 ? 2 : 1));
}

static void search_gap(Gap gap)
{
    Tracker *tracker = gap.tracker;
    double blur = ranges_place_blur(tracker->ranges);
    gap.least = INFINITY;
    Sample start = sample_gap(&gap, 0), end = sample_gap(&gap, tracker->piece.length);
    gap.tolerance = greater(USUAL_LIMIT * gap.size, blur);
    bound_motion(&gap);
    tracker->elapsed = 0;
    /* A failure is dated from when it began, and measured where it was deepest. */
    if (is_clear(&gap, start, end, 0)) {
        tracker->elapsed = gap.least_at;
    }
    tracker_record(tracker, gap.check, gap.pair,
                   measure_share(lesser(gap.least, 0), gap.size, blur, USUAL_LIMIT));
}

static bool may_meet(const Tracker *tracker, Pair pair, const double *reaches)
{
    const Model *model = tracker->model;
    Vec2 position = tracker->balls[pair.ball].now.pose.position;
    if (pair.other < 0) {
        const Wall *wall = &model->walls.items[pair.wall];
        return !(clearance_of_wall(&(Ball){0}, position, wall).gap > reaches[pair.ball]);
    }
    Vec2 offset = vec2_sub(tracker->balls[pair.other].now.pose.position, position);
    double reach = reaches[pair.ball] + reaches[pair.other];
    return !(vec2_dot(offset, offset) > reach * reach);
}

static void search_pair(Tracker *tracker, Pair pair, const double *reaches)
{
    double *dent = geometry_dent(&tracker->geometry, pair);
    if (!may_meet(tracker, pair, reaches)) {
        *dent = 0;
    } else if (!tracker_cannot_meet(tracker, pair)) {
        Check check = pair.other < 0 ? CHECK_CONTAINMENT : CHECK_OVERLAP;
        search_gap((Gap){.tracker = tracker, .check = check, .pair = pair, .dent = *dent});
        const Episode *episode = tracker_episode(tracker, pair);
        bool is_squashing = episode && episode->elapsed + tracker->piece.length <
                                           episode->duration - tracker_slack(tracker, episode);
        if (!is_squashing) {
            geometry_close_dent(&tracker->geometry, pair, tracker->balls[pair.ball].now.pose,
                                tracker_other_pose(tracker, pair));
        }
    }
}

void piece_search(Tracker *tracker)
{
    const Model *model = tracker->model;
    double *reaches = memory_allocate((size_t)model->balls.count, sizeof *reaches);
    for (int i = 0; i < model->balls.count; i++) {
        reaches[i] = model->balls.items[i].radius + 2 * SKIN_SHARE * tracker->geometry.least_size;
        if (tracker_moves(tracker, i)) {
            double speed =
                tracker_bound(tracker, tracker_centre_terms(tracker, i), NULL, vec2(0, 0), 1);
            reaches[i] += speed * tracker->piece.length +
                          2 * vec2_length(tracker->piece.paths[tracker->balls[i].path].arm);
        }
    }
    for (int i = 0; i < model->balls.count; i++) {
        for (int j = 0; tracker_moves(tracker, i) && j < model->balls.count; j++) {
            if (j > i || !tracker_moves(tracker, j)) {
                search_pair(tracker, (Pair){i, j, -1}, reaches);
            }
        }
        for (int j = 0; tracker_moves(tracker, i) && j < model->walls.count; j++) {
            search_pair(tracker, (Pair){i, -1, j}, reaches);
        }
    }
    for (int i = 0; i < model->strings.count; i++) {
        const String *string = &model->strings.items[i];
        search_gap((Gap){.tracker = tracker,
                         .check = CHECK_FORCE_LAWS,
                         .pair = {string->ball, -1, -1},
                         .string = string});
    }
    free(reaches);
}
