#include "verify/piece_checks.h"

#include "verify/dynamics.h"
#include "verify/force_laws.h"
#include "verify/piece_copy.h"
#include "verify/piece_search.h"

/* The limits under which a bounce counts as the last of its run; see docs/physics.md. */
#define DYING_SHARE_OF_SPEED 1e-6
#define DYING_SHARE_OF_SIZE 1e-6

struct PieceChecks {
    Tracker tracker;
    bool is_open;      /* nothing has been told since the tracker's piece */
    double clock;      /* where the last piece or group ended */
    Accounts accounts; /* up to the start of an open piece */
    Accounts running;  /* up to `integrated` in it */
    double integrated;
    int pushes_begun, grabs_made;
    BallState *states;
    PieceCopy copy;
};

PieceChecks *piece_checks_create(Verification *result, Ranges *ranges)
{
    const Model *model = result->model;
    size_t count = (size_t)model->balls.count;
    PieceChecks *pieces = memory_allocate(1, sizeof *pieces);
    pieces->tracker = (Tracker){.model = model,
                                .result = result,
                                .ranges = ranges,
                                .geometry = geometry_create(model),
                                .balls = memory_allocate(count, sizeof(TrackedBall)),
                                .bodies = memory_allocate(count, sizeof(TrackedBody))};
    pieces->states = memory_allocate(count, sizeof(BallState));
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        Kinematics start = {.pose.position = ball->position};
        if (!ball->fixed) {
            start.velocity = ball->velocity;
            start.spin = ball->spin;
        }
        pieces->tracker.balls[i] = (TrackedBall){start, start, i, 0, -1, -1};
        ranges_stretch(&ranges->fastest, vec2_length(start.velocity));
    }
    for (int i = 0; i < model->strings.count; i++) {
        ranges_stretch(&ranges->extent, measure_rough_length(model->strings.items[i].from));
    }
    for (int i = 0; i < model->springs.count; i++) {
        ranges_stretch(&ranges->extent, measure_rough_length(model->springs.items[i].from));
    }
    return pieces;
}

void piece_checks_destroy(PieceChecks *pieces)
{
    Tracker *tracker = &pieces->tracker;
    geometry_free(&tracker->geometry);
    ARRAY_FREE(&tracker->forces);
    ARRAY_FREE(&tracker->episodes);
    piece_copy_free(&pieces->copy);
    free(tracker->balls);
    free(tracker->bodies);
    free(pieces->states);
    free(pieces);
}

const Geometry *piece_checks_geometry(const PieceChecks *pieces)
{
    return &pieces->tracker.geometry;
}

/* Continuity. */

static void stretch_ranges(const Tracker *tracker, int ball, Kinematics state)
{
    Ranges *ranges = tracker->ranges;
    const Ball *listed = &tracker->model->balls.items[ball];
    double reach = listed->shape == SHAPE_ROD ? listed->radius : 0;
    double speed = vec2_length(state.velocity) + fabs(state.spin) * reach;
    /* An angle is rounded too. */
    ranges_stretch(&ranges->extent, measure_rough_length(state.pose.position) +
                                        fabs(state.pose.angle) * reach + listed->radius);
    ranges_stretch(&ranges->fastest, speed);
}

/* `late` is how far rounding may have moved the time at which `told` holds. */
static void judge_continuity(const Tracker *tracker, int ball, Kinematics known, Kinematics told,
                             double late)
{
    const Ranges *ranges = tracker->ranges;
    double size = greater(tracker->model->balls.items[ball].radius, tracker->geometry.least_size);
    double speed = measure_rough_length(known.velocity) + fabs(known.spin) * size;
    double rate = measure_rough_length(known.acceleration) + fabs(known.spin_rate) * size;
    double jump = vec2_distance(told.pose.position, known.pose.position) +
                  fabs(told.pose.angle - known.pose.angle) * size;
    double kick =
        vec2_distance(told.velocity, known.velocity) + fabs(told.spin - known.spin) * size;
    double blur = ranges_place_blur(ranges) + ROUNDING * fabs(known.pose.angle) * size;
    tracker_record(tracker, CHECK_FORCES, pair_of_one(ball),
                   greater(measure_share(jump, size, blur + speed * late, USUAL_LIMIT),
                           measure_share(kick, greater(speed, ranges->fastest),
                                         rate * late + fabs(known.spin) * blur, USUAL_LIMIT)));
}

/* The next thing told must come when the last one ended, and no push or grab may be passed over. */
static void judge_clock(const PieceChecks *pieces, double time, double until)
{
    const Tracker *tracker = &pieces->tracker;
    const Model *model = tracker->model;
    tracker_record(tracker, CHECK_FORCES, pair_of_one(-1),
                   measure_share(time - pieces->clock, 0, 2 * ROUNDING * time, USUAL_LIMIT));
    until *= 1 - 2 * ROUNDING;
    if (pieces->pushes_begun < model->pushes.count &&
        model->pushes.items[pieces->pushes_begun].time < until) {
        tracker_record(tracker, CHECK_FORCE_LAWS,
                       pair_of_one(model->pushes.items[pieces->pushes_begun].ball), 1);
    }
    if (pieces->grabs_made < model->grabs.count) {
        const Grab *grab = &model->grabs.items[pieces->grabs_made];
        tracker_record(tracker, CHECK_FORCE_LAWS, (Pair){grab->a, grab->b, -1}, grab->time < until);
    }
}

static void join(Tracker *tracker, int one, int other)
{
    int a = tracker->balls[one].body, b = tracker->balls[other].body;
    for (int i = 0; i < tracker->model->balls.count; i++) {
        if (tracker->balls[i].body == a || tracker->balls[i].body == b) {
            tracker->balls[i].body = a < b ? a : b;
        }
    }
}

static double parting_speed(Vec2 normal, Vec2 own, Vec2 others)
{
    return vec2_dot(vec2_sub(others, own), normal);
}

static void end_collision(PieceChecks *pieces, const Episode *episode)
{
    Tracker *tracker = &pieces->tracker;
    Pair pair = episode->pair;
    Vec2 others = pair.other < 0 ? vec2(0, 0) : tracker->balls[pair.other].now.velocity;
    double parting = parting_speed(episode->normal, tracker->balls[pair.ball].now.velocity, others);
    double fastest = tracker->ranges->fastest;
    /* A support makes up for whatever presses the pair together, but not for what parts it. */
    double short_by = episode->is_disturbed ? 0 : greater(0, episode->parting - parting);
    tracker_record(tracker, CHECK_FORCE_LAWS, pair,
                   measure_share(short_by, fastest,
                                 4 * fastest * tracker_slack(tracker, episode) / episode->duration,
                                 USUAL_LIMIT));
    if (episode->sticks) {
        join(tracker, pair.ball, pair.other);
    }
    /* Theory's figure where they agree, so that an elastic collision loses nothing at all. */
    double excess = -episode->work - episode->expected_loss;
    if (!episode->releases &&
        fabs(excess) <= DRIFT_LIMIT * vec2_length(episode->impulse) * fastest) {
        double *loss = &pieces->accounts.impact_loss;
        *loss = fabs(*loss - excess) <= 4 * ROUNDING * vec2_length(episode->impulse) * fastest
                    ? 0
                    : *loss - excess;
    }
}

static void close_piece(PieceChecks *pieces)
{
    Tracker *tracker = &pieces->tracker;
    if (!pieces->is_open) {
        return;
    }
    pieces->is_open = false;
    dynamics_integrate(tracker, 0, tracker->piece.length, &pieces->accounts, true);
    for (int i = 0; i < tracker->model->balls.count; i++) {
        tracker->balls[i].arrival = tracker->balls[i].now;
    }
    int kept = 0;
    for (int i = 0; i < tracker->episodes.count; i++) {
        Episode episode = tracker->episodes.items[i];
        double slack = tracker_slack(tracker, &episode);
        episode.elapsed += tracker->piece.length;
        if (!episode.is_over && episode.elapsed >= episode.duration - slack) {
            episode.is_over = true;
            if (!episode.push) {
                end_collision(pieces, &episode);
            }
        }
        if (episode.elapsed <= episode.duration + slack) {
            tracker->episodes.items[kept++] = episode;
        }
    }
    tracker->episodes.count = kept;
}

/* Pieces. */

/* False unless the piece holds every moving ball. */
static bool find_paths(Tracker *tracker)
{
    const Model *model = tracker->model;
    const Piece *piece = &tracker->piece;
    for (int i = 0; i < model->balls.count; i++) {
        tracker->balls[i].path = tracker->balls[i].body_path = -1;
        tracker->bodies[i] = (TrackedBody){.pivoted = -1};
    }
    for (int i = 0; i < piece->path_count; i++) {
        tracker->balls[piece->paths[i].ball].path = i;
    }
    bool is_whole = true;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        TrackedBall *tracked = &tracker->balls[i];
        if (ball->fixed != (tracked->path < 0)) {
            tracker_record(tracker, CHECK_FORCES, pair_of_one(i), INFINITY);
            tracked->path = -1;
            is_whole = false;
        } else if (!ball->fixed) {
            TrackedBody *body = &tracker->bodies[tracked->body];
            tracked->body_path = tracker->balls[tracked->body].path;
            body->mass += ball->mass;
            body->load += ball->mass * vec2_length(model->gravity);
            body->pivoted = ball->pivot == PIVOT_NONE ? body->pivoted : i;
            body->never_turns |= !model_ball_can_turn(model, i);
        }
    }
    return is_whole;
}

void piece_checks_add_piece(PieceChecks *pieces, const Piece *piece)
{
    Tracker *tracker = &pieces->tracker;
    close_piece(pieces);
    piece_copy_set(&pieces->copy, piece);
    tracker->piece = pieces->copy.piece;
    tracker->elapsed = 0;
    judge_clock(pieces, piece->time, piece->time + piece->length);
    pieces->clock = piece->time + piece->length;
    if (!find_paths(tracker)) {
        return;
    }
    dynamics_weigh_forces(tracker);
    for (int i = 0; i < tracker->model->balls.count; i++) {
        if (tracker_moves(tracker, i)) {
            stretch_ranges(tracker, i, tracker_ball_at(tracker, i, piece->length / 2));
            stretch_ranges(tracker, i, tracker_ball_at(tracker, i, piece->length));
        }
    }
    for (int i = 0; i < tracker->model->balls.count; i++) {
        judge_continuity(tracker, i, tracker->balls[i].now, tracker_ball_at(tracker, i, 0), 0);
    }
    dynamics_judge_piece(tracker);
    piece_search(tracker);
    pieces->is_open = true;
    pieces->running = pieces->accounts;
    pieces->integrated = 0;
}

/* Groups. */

/* The parts of a body that bursts keep whatever overlap they had stuck with. */
static void break_up(Tracker *tracker, const ImpactGroup *group)
{
    int *firsts = memory_allocate((size_t)group->ball_count, sizeof *firsts);
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *one = &group->balls[i];
        int first = one->ball;
        for (int j = 0; j < group->ball_count; j++) {
            const ImpactBall *other = &group->balls[j];
            if (tracker->balls[one->ball].body != tracker->balls[other->ball].body) {
                continue;
            }
            Pair pair = {one->ball, other->ball, -1};
            if (one->body_after == other->body_after) {
                first = other->ball < first ? other->ball : first;
            } else {
                Clearance clearance =
                    geometry_clearance(&tracker->geometry, pair, (Pose){one->position, one->angle},
                                       (Pose){other->position, other->angle});
                *geometry_dent(&tracker->geometry, pair) = greater(0, -clearance.gap);
            }
        }
        firsts[i] = first;
    }
    for (int i = 0; i < group->ball_count; i++) {
        tracker->balls[group->balls[i].ball].body = firsts[i];
    }
    free(firsts);
}

/* A ball that is hit in mid-collision may squash further than was planned. */
static void disturb_episodes(Tracker *tracker, const ImpactGroup *group, int ball)
{
    for (int i = 0; i < tracker->episodes.count && group->impacts[0].kind != IMPACT_PUSH; i++) {
        Episode *episode = &tracker->episodes.items[i];
        if (!episode->push && !episode->is_over &&
            (episode->pair.ball == ball || episode->pair.other == ball)) {
            episode->is_disturbed = true;
            *geometry_dent(&tracker->geometry, episode->pair) +=
                tracker->ranges->fastest * episode->duration;
        }
    }
}

double piece_checks_reach_group(PieceChecks *pieces, const ImpactGroup *group)
{
    Tracker *tracker = &pieces->tracker;
    close_piece(pieces);
    judge_clock(pieces, group->time, 0);
    pieces->clock = group->time;
    double pressing = 0;
    bool bursts = group->impacts[0].kind == IMPACT_EXPLOSION;
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = &tracker->model->balls.items[state->ball];
        TrackedBall *tracked = &tracker->balls[state->ball];
        Kinematics told = {.pose = {state->position, state->angle},
                           .velocity = state->velocity_before,
                           .spin = state->spin_before};
        judge_continuity(tracker, state->ball, tracked->now, told, 0);
        tracker_record(tracker, CHECK_FORCES, pair_of_one(state->ball),
                       state->body_before != tracked->body && !bursts);
        tracked->collision = group->first_index;
        tracked->arrival = tracked->now;
        disturb_episodes(tracker, group, state->ball);
        double turning = tracked->now.spin * tracked->now.spin + fabs(tracked->now.spin_rate);
        pressing +=
            greater(vec2_length(tracked->now.acceleration), vec2_length(tracker->model->gravity)) +
            (ball->shape == SHAPE_ROD
                 ? turning * ball->radius + 4 * fabs(tracked->now.spin) * tracker->ranges->fastest
                 : 0);
    }
    if (bursts) {
        break_up(tracker, group);
    }
    return (1 + USUAL_LIMIT) *
           greater(DYING_SHARE_OF_SPEED * tracker->ranges->fastest,
                   sqrt(2 * DYING_SHARE_OF_SIZE * tracker->geometry.least_size * pressing));
}

static void begin_episode(Tracker *tracker, const ImpactGroup *group, int index, double loss)
{
    const Impact *impact = &group->impacts[index];
    Episode episode = {.pair = pair_of_impact(group, impact),
                       .impulse = group->pulses[index].impulse,
                       .normal = impact->normal,
                       .duration = group->pulses[index].duration,
                       .expected_loss = loss,
                       .sticks = impact->kind == IMPACT_STICK,
                       .releases = impact->restitution > 1};
    if (impact->kind == IMPACT_PUSH) {
        episode.push = &tracker->model->pushes.items[impact->entry];
        episode.impulse = vec2_scale(episode.push->direction, episode.push->impulse);
        episode.duration = episode.push->duration;
    } else {
        Vec2 others = impact->b < 0 ? vec2(0, 0) : group->balls[impact->b].velocity_after;
        episode.parting =
            parting_speed(impact->normal, group->balls[impact->a].velocity_after, others);
        *geometry_dent(&tracker->geometry, episode.pair) += group->pulses[index].squash;
    }
    ARRAY_PUSH(&tracker->episodes, episode);
}

static double speed_along(const Kinematics *state, Vec2 arm, Vec2 normal)
{
    return vec2_dot(vec2_add_scaled(state->velocity, vec2_perp(arm), state->spin), normal);
}

/* A contact that was closing before a group of bounces, and still is, was left out of it. */
static void judge_left_out(const Tracker *tracker, Pair pair, double slowest)
{
    const Model *model = tracker->model;
    const Ball *ball = &model->balls.items[pair.ball];
    Pose pose = tracker->balls[pair.ball].now.pose, other = tracker_other_pose(tracker, pair);
    if (tracker_cannot_meet(tracker, pair) || tracker_episode(tracker, pair) ||
        (pair.other >= 0 && vec2_distance(pose.position, other.position) >
                                2 * (ball->radius + model->balls.items[pair.other].radius) +
                                    tracker->geometry.least_size)) {
        return;
    }
    Touch touch = geometry_touch(&tracker->geometry, pair, pose, other, vec2(0, 0), vec2(0, 0));
    if (touch.is_corner || touch.clearance.gap > DRIFT_LIMIT * tracker->geometry.least_size +
                                                     ranges_place_blur(tracker->ranges)) {
        return;
    }
    Vec2 normal = touch.clearance.normal;
    const TrackedBall *own = &tracker->balls[pair.ball];
    double before = speed_along(&own->arrival, touch.arm, normal);
    double after = speed_along(&own->now, touch.arm, normal);
    if (pair.other >= 0) {
        /* Groups that share no ball may be of one round, so it must have been closing before each.
         */
        const TrackedBall *second = &tracker->balls[pair.other];
        double then = speed_along(&second->arrival, touch.other_arm, normal);
        double now = speed_along(&second->now, touch.other_arm, normal);
        before -= second->collision == own->collision ? then : greater(then, now);
        after -= now;
    }
    double closing = lesser(before, after) - slowest;
    tracker_record(tracker, CHECK_FORCE_LAWS, pair,
                   closing > 0 ? closing / tracker->ranges->fastest : 0);
}

void piece_checks_leave_group(PieceChecks *pieces, const ImpactGroup *group,
                              const Assessment *assessment, double dying_speed)
{
    Tracker *tracker = &pieces->tracker;
    const Model *model = tracker->model;
    ImpactKind kind = group->impacts[0].kind;
    pieces->pushes_begun += kind == IMPACT_PUSH;
    pieces->grabs_made += kind == IMPACT_GRAB;
    force_laws_judge_pulses(tracker, group);
    if (impact_group_duration(group) > 0) {
        for (int i = 0; i < group->impact_count; i++) {
            begin_episode(tracker, group, i, assessment->expected_loss);
        }
        return;
    }
    tracker_record(tracker, CHECK_FORCE_LAWS, pair_of_one(group->balls[0].ball),
                   kind == IMPACT_PUSH);
    for (int i = 0; i < group->ball_count; i++) {
        Kinematics *now = &tracker->balls[group->balls[i].ball].now;
        now->velocity = group->balls[i].velocity_after;
        now->spin = group->balls[i].spin_after;
    }
    for (int i = 0; i < group->impact_count && group_joins(group); i++) {
        Pair pair = pair_of_impact(group, &group->impacts[i]);
        join(tracker, pair.ball, pair.other);
    }
    bool bounces = !group_joins(group) && kind != IMPACT_EXPLOSION && !group->plastic;
    for (int i = 0; i < group->ball_count; i++) {
        int ball = group->balls[i].ball;
        stretch_ranges(tracker, ball, tracker->balls[ball].now);
        tracker_record(tracker, CHECK_FORCES, pair_of_one(ball),
                       group->balls[i].body_after != tracker->balls[ball].body);
        for (int j = 0; bounces && j < model->balls.count + model->walls.count; j++) {
            int wall = j - model->balls.count;
            judge_left_out(tracker, wall < 0 ? (Pair){ball, j, -1} : (Pair){ball, -1, wall},
                           dying_speed);
        }
    }
}

const BallState *piece_checks_add_snapshot(PieceChecks *pieces, double time,
                                           const BallState *states, Accounts *accounts)
{
    Tracker *tracker = &pieces->tracker;
    *accounts = pieces->accounts;
    if (pieces->is_open) {
        double elapsed =
            clamp(time - tracker->piece.time, pieces->integrated, tracker->piece.length);
        dynamics_integrate(tracker, pieces->integrated, elapsed, &pieces->running, false);
        pieces->integrated = elapsed;
        *accounts = pieces->running;
    }
    judge_clock(pieces, greater(time, pieces->clock), 0);
    for (int i = 0; i < tracker->model->balls.count; i++) {
        Kinematics known = tracker->balls[i].now;
        Kinematics told = {.pose = {states[i].position, states[i].angle},
                           .velocity = states[i].velocity,
                           .spin = states[i].spin};
        judge_continuity(tracker, i, known, told, 2 * ROUNDING * time);
        pieces->states[i] = (BallState){
            .position = known.pose.position, .velocity = known.velocity, .spin = known.spin};
    }
    return pieces->states;
}
