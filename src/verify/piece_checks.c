#include "verify/piece_checks.h"

#include "verify/force_laws.h"
#include "verify/piece_copy.h"
#include "verify/piece_search.h"

/* The limits under which a bounce counts as the last of its run; see docs/physics.md. */
#define DYING_SHARE_OF_SPEED 1e-6
#define DYING_SHARE_OF_SIZE 1e-6

/* The eight-point Gauss-Legendre rule, from 0 to 1. The laws are judged at the same times. */
static const struct {
    double share, weight;
} NODES[] = {
    {0.019855071751231884, 0.050614268145188130}, {0.10166676129318663, 0.11119051722668724},
    {0.23723379504183551, 0.15685332293894364},   {0.40828267875217510, 0.18134189168918099},
    {0.59171732124782490, 0.18134189168918099},   {0.76276620495816449, 0.15685332293894364},
    {0.89833323870681337, 0.11119051722668724},   {0.98014492824876812, 0.050614268145188130},
};

/* What F = ma leaves over for a body. Torques are about its pivot, or else its first ball. */
typedef struct {
    Vec2 origin, force;
    double torque;
    double force_scale, torque_scale;
    double leeway; /* in the torque */
} Imbalance;

struct PieceChecks {
    Tracker tracker;
    bool is_open;      /* nothing has been told since the tracker's piece */
    double clock;      /* where the last piece or group ended */
    Accounts accounts; /* up to the start of an open piece */
    Accounts running;  /* up to `integrated` in it */
    double integrated;
    int pushes_begun, grabs_made;
    Imbalance *imbalances;
    BallState *states;
    PieceCopy copy;
};

static Pair only(int ball)
{
    return (Pair){ball, -1, -1};
}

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
    pieces->imbalances = memory_allocate(count, sizeof(Imbalance));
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
    free(pieces->imbalances);
    free(pieces->states);
    free(pieces);
}

const Geometry *piece_checks_geometry(const PieceChecks *pieces)
{
    return &pieces->tracker.geometry;
}

/* Work and impulse. */

static bool is_pivoted(const Tracker *tracker, int ball)
{
    return tracker_moves(tracker, ball) && tracker_body_of(tracker, ball)->pivoted >= 0;
}

/* Supports and strings do no work, and none is booked, so any that they did would be a residual. */
static void book_force(const Tracker *tracker, int index, double span, Accounts *accounts,
                       bool is_final)
{
    const Force *force = &tracker->piece.forces[index];
    Pair pair = {force->ball, force->other, force->wall};
    Vec2 impulse = vec2_scale(tracker->forces.items[index].value, span);
    Vec2 velocity = tracker->balls[force->ball].now.velocity;
    bool is_inner = tracker_moves(tracker, force->other);
    velocity = is_inner ? vec2_sub(velocity, tracker->balls[force->other].now.velocity) : velocity;
    double work = vec2_dot(impulse, velocity);
    Episode *episode = tracker_episode(tracker, pair);
    if (force->kind == FORCE_FRICTION) {
        accounts->friction_loss -= work;
    } else if (force->kind == FORCE_PUSH) {
        accounts->work += work;
    } else if (force->kind == FORCE_PULSE && episode) {
        accounts->released += episode->releases ? work : 0;
        accounts->impact_loss -= episode->releases ? 0 : work;
        episode->work += is_final ? work : 0;
    } else if (episode && !episode->is_over) {
        accounts->contact_loss -= work;
    }

    Vec2 *entries[] = {[FORCE_SUPPORT] = &accounts->resting, [FORCE_FRICTION] = &accounts->friction,
                       [FORCE_STRING] = &accounts->strings,  [FORCE_SPRING] = &accounts->springs,
                       [FORCE_PUSH] = &accounts->pushes,     [FORCE_PULSE] = &accounts->walls,
                       [FORCE_BOND] = &accounts->resting};
    if (!is_inner) {
        *entries[force->kind] = vec2_add(*entries[force->kind], impulse);
    }
    int borne = is_pivoted(tracker, force->ball) - is_pivoted(tracker, force->other);
    accounts->pivots = vec2_add_scaled(accounts->pivots, impulse, -borne);
    accounts->impulses += vec2_length(impulse);
}

/* A pivot gives whatever its body gains that gravity and the listed forces did not. */
static void book_pivots(const Tracker *tracker, double from, double to, Accounts *accounts)
{
    for (int i = 0; i < tracker->model->balls.count; i++) {
        if (is_pivoted(tracker, i)) {
            double mass = tracker->model->balls.items[i].mass;
            Vec2 gain = vec2_sub(tracker_ball_at(tracker, i, to).velocity,
                                 tracker_ball_at(tracker, i, from).velocity);
            gain = vec2_add_scaled(gain, tracker->model->gravity, from - to);
            accounts->pivots = vec2_add_scaled(accounts->pivots, gain, mass);
        }
    }
}

/* Leaves the tracker sampled at `to`. */
static void integrate(Tracker *tracker, double from, double to, Accounts *accounts, bool is_final)
{
    for (int i = 0; i < COUNT_OF(NODES) && tracker->piece.force_count > 0 && to > from; i++) {
        tracker_sample(tracker, from + NODES[i].share * (to - from));
        for (int j = 0; j < tracker->piece.force_count; j++) {
            book_force(tracker, j, NODES[i].weight * (to - from), accounts, is_final);
        }
    }
    book_pivots(tracker, from, to, accounts);
    tracker_sample(tracker, to);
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
    tracker_record(tracker, CHECK_FORCES, only(ball),
                   greater(measure_share(jump, size, blur + speed * late, USUAL_LIMIT),
                           measure_share(kick, greater(speed, ranges->fastest),
                                         rate * late + fabs(known.spin) * blur, USUAL_LIMIT)));
}

/* The next thing told must come when the last one ended, and no push or grab may be passed over. */
static void judge_clock(const PieceChecks *pieces, double time, double until)
{
    const Tracker *tracker = &pieces->tracker;
    const Model *model = tracker->model;
    tracker_record(tracker, CHECK_FORCES, only(-1),
                   measure_share(time - pieces->clock, 0, 2 * ROUNDING * time, USUAL_LIMIT));
    until *= 1 - 2 * ROUNDING;
    if (pieces->pushes_begun < model->pushes.count &&
        model->pushes.items[pieces->pushes_begun].time < until) {
        tracker_record(tracker, CHECK_FORCE_LAWS,
                       only(model->pushes.items[pieces->pushes_begun].ball), 1);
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
    integrate(tracker, 0, tracker->piece.length, &pieces->accounts, true);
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
            tracker_record(tracker, CHECK_FORCES, only(i), INFINITY);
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

static void add_load(const Tracker *tracker, Pair pair, double size)
{
    tracker_body_of(tracker, pair.ball)->load += size;
    if (tracker_moves(tracker, pair.other)) {
        tracker_body_of(tracker, pair.other)->load += size;
    }
}

static void weigh_forces(Tracker *tracker)
{
    const Piece *piece = &tracker->piece;
    int count = piece_force_term_count(piece);
    tracker->forces.count = 0;
    for (int i = 0; i < tracker->episodes.count; i++) {
        const Episode *episode = &tracker->episodes.items[i];
        add_load(tracker, episode->pair, vec2_length(episode->impulse) / episode->duration);
    }
    for (int i = 0; i < piece->force_count; i++) {
        const Force *force = &piece->forces[i];
        TrackedForce tracked = {0};
        for (int j = count - 1; j >= 0; j--) {
            tracked.size =
                tracked.size * piece->length + vec2_length(piece->force_terms[i * count + j]);
        }
        if (force->kind == FORCE_SUPPORT) {
            tracked.arm = vec2_sub(force->point, tracker->balls[force->ball].now.pose.position);
        }
        ARRAY_PUSH(&tracker->forces, tracked);
        add_load(tracker, (Pair){force->ball, force->other, force->wall}, tracked.size);
    }
}

static void add_imbalance(PieceChecks *pieces, int ball, Vec2 arm, Vec2 force, double leeway)
{
    const TrackedBall *tracked = &pieces->tracker.balls[ball];
    Imbalance *imbalance = &pieces->imbalances[tracked->body];
    Vec2 lever = vec2_add(vec2_sub(tracked->now.pose.position, imbalance->origin), arm);
    imbalance->force = vec2_add(imbalance->force, force);
    imbalance->torque += vec2_cross(lever, force);
    imbalance->leeway += leeway * vec2_length(force);
    imbalance->force_scale += vec2_length(force);
    imbalance->torque_scale += vec2_length(lever) * vec2_length(force);
}

static void judge_body(const PieceChecks *pieces, int number)
{
    const Tracker *tracker = &pieces->tracker;
    const TrackedBody *body = &tracker->bodies[number];
    const Imbalance *imbalance = &pieces->imbalances[number];
    double scale = greater(imbalance->force_scale, body->load);
    double noise = tracker_force_noise(tracker, number), least = tracker->geometry.least_size;
    double blur = ranges_place_blur(tracker->ranges);
    double moved = measure_share(vec2_length(imbalance->force), scale, noise, USUAL_LIMIT);
    if (body->pivoted >= 0) {
        const Ball *ball = &tracker->model->balls.items[body->pivoted];
        Vec2 pivot = vec2_add(ball->position, geometry_pivot_arm(ball, 0));
        moved = measure_share(vec2_distance(imbalance->origin, pivot), greater(ball->radius, least),
                              blur, USUAL_LIMIT);
    }
    double turned = body->never_turns
                        ? measure_share(tracker->balls[number].now.spin * least,
                                        tracker->ranges->fastest, 0, USUAL_LIMIT)
                        : measure_share(fabs(imbalance->torque) -
                                            lesser(fabs(imbalance->torque), imbalance->leeway),
                                        greater(imbalance->torque_scale, scale * least),
                                        noise * least + scale * blur, USUAL_LIMIT);
    tracker_record(tracker, CHECK_FORCES, only(number), greater(moved, turned));
}

static void judge_motion(PieceChecks *pieces)
{
    const Tracker *tracker = &pieces->tracker;
    const Model *model = tracker->model;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        const TrackedBall *tracked = &tracker->balls[i];
        if (ball->fixed) {
            continue;
        }
        Imbalance *imbalance = &pieces->imbalances[tracked->body];
        if (tracked->body == i) {
            int pivoted = tracker->bodies[i].pivoted;
            Pose pose = tracker->balls[pivoted < 0 ? i : pivoted].now.pose;
            Vec2 arm = pivoted < 0 ? vec2(0, 0)
                                   : geometry_pivot_arm(&model->balls.items[pivoted], pose.angle);
            *imbalance = (Imbalance){.origin = vec2_add(pose.position, arm)};
        }
        add_imbalance(pieces, i, vec2(0, 0), vec2_scale(model->gravity, ball->mass), 0);
        add_imbalance(pieces, i, vec2(0, 0), vec2_scale(tracked->now.acceleration, -ball->mass), 0);
        imbalance->torque -= measure_inertia(ball) * tracked->now.spin_rate;
    }
    for (int i = 0; i < tracker->piece.force_count; i++) {
        const Force *force = &tracker->piece.forces[i];
        const TrackedForce *tracked = &tracker->forces.items[i];
        add_imbalance(pieces, force->ball, tracked->arm, tracked->value, tracked->leeway);
        if (tracker_moves(tracker, force->other)) {
            add_imbalance(pieces, force->other, tracked->other_arm, vec2_scale(tracked->value, -1),
                          tracked->leeway);
        }
    }
    for (int i = 0; i < model->balls.count; i++) {
        if (tracker_moves(tracker, i) && tracker->balls[i].body == i) {
            judge_body(pieces, i);
        }
    }
}

static void judge_sample(PieceChecks *pieces, double share)
{
    Tracker *tracker = &pieces->tracker;
    tracker_sample(tracker, share * tracker->piece.length);
    force_laws_judge(tracker);
    judge_motion(pieces);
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
    weigh_forces(tracker);
    for (int i = 0; i < tracker->model->balls.count; i++) {
        if (tracker_moves(tracker, i)) {
            stretch_ranges(tracker, i, tracker_ball_at(tracker, i, piece->length / 2));
            stretch_ranges(tracker, i, tracker_ball_at(tracker, i, piece->length));
        }
    }
    for (int i = 0; i < tracker->model->balls.count; i++) {
        judge_continuity(tracker, i, tracker->balls[i].now, tracker_ball_at(tracker, i, 0), 0);
    }
    judge_sample(pieces, 0);
    for (int i = 0; i < COUNT_OF(NODES); i++) {
        judge_sample(pieces, NODES[i].share);
    }
    judge_sample(pieces, 1);
    piece_search(tracker);
    pieces->is_open = true;
    pieces->running = pieces->accounts;
    pieces->integrated = 0;
}

/* Groups. */

/* The parts of a body that bursts keep whatever overlap they had stuck with. */
static void break_up(Tracker *tracker, const ImpactGroup *group)
{
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *one = &group->balls[i];
        int first = one->ball;
        for (int j = 0; j < group->ball_count; j++) {
            const ImpactBall *other = &group->balls[j];
            if (one->body_before != other->body_before) {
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
        tracker->balls[one->ball].body = first;
    }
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
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = &tracker->model->balls.items[state->ball];
        TrackedBall *tracked = &tracker->balls[state->ball];
        Kinematics told = {.pose = {state->position, state->angle},
                           .velocity = state->velocity_before,
                           .spin = state->spin_before};
        judge_continuity(tracker, state->ball, tracked->now, told, 0);
        tracker_record(tracker, CHECK_FORCES, only(state->ball),
                       state->body_before != tracked->body);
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
    if (group->impacts[0].kind == IMPACT_EXPLOSION) {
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
    /* Corner to corner, they may pass along either normal, so the one that closes least counts. */
    Vec2 others = pair.other < 0 ? vec2(0, 0) : tracker->balls[pair.other].now.velocity;
    Vec2 away = vec2_unit(vec2_sub(others, tracker->balls[pair.ball].now.velocity));
    Touch touch = geometry_touch(&tracker->geometry, pair, pose, other, away, vec2(0, 0));
    if (touch.clearance.gap > DRIFT_LIMIT * tracker->geometry.least_size) {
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
    tracker_record(tracker, CHECK_FORCE_LAWS, only(group->balls[0].ball), kind == IMPACT_PUSH);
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
        tracker_record(tracker, CHECK_FORCES, only(ball),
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
        integrate(tracker, pieces->integrated, elapsed, &pieces->running, false);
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
