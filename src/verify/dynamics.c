#include "verify/dynamics.h"

#include "verify/force_laws.h"

/* The eight-point Gauss-Legendre rule, from 0 to 1. The laws are judged at the same times. */
static const struct {
    double share, weight;
} NODES[] = {
    {0.019855071751231884, 0.050614268145188130}, {0.10166676129318663, 0.11119051722668724},
    {0.23723379504183551, 0.15685332293894364},   {0.40828267875217510, 0.18134189168918099},
    {0.59171732124782490, 0.18134189168918099},   {0.76276620495816449, 0.15685332293894364},
    {0.89833323870681337, 0.11119051722668724},   {0.98014492824876812, 0.050614268145188130},
};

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

void dynamics_integrate(Tracker *tracker, double from, double to, Accounts *accounts, bool is_final)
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

static void add_load(const Tracker *tracker, Pair pair, double size)
{
    tracker_body_of(tracker, pair.ball)->load += size;
    if (tracker_moves(tracker, pair.other)) {
        tracker_body_of(tracker, pair.other)->load += size;
    }
}

void dynamics_weigh_forces(Tracker *tracker)
{
    const Piece *piece = &tracker->piece;
    int count = piece_force_term_count(piece);
    tracker->forces.count = 0;
    for (int i = 0; i < tracker->model->springs.count; i++) {
        const Spring *spring = &tracker->model->springs.items[i];
        tracker_body_of(tracker, spring->ball)->stiffness += spring->stiffness;
    }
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

static void add_imbalance(Tracker *tracker, int ball, Vec2 arm, Vec2 force, double leeway)
{
    const TrackedBall *tracked = &tracker->balls[ball];
    Imbalance *imbalance = &tracker->bodies[tracked->body].imbalance;
    Vec2 lever = vec2_add(vec2_sub(tracked->now.pose.position, imbalance->origin), arm);
    imbalance->force = vec2_add(imbalance->force, force);
    imbalance->torque += vec2_cross(lever, force);
    imbalance->leeway += leeway * vec2_length(force);
    imbalance->force_scale += vec2_length(force);
    imbalance->torque_scale += vec2_length(lever) * vec2_length(force);
}

static void judge_body(const Tracker *tracker, int number)
{
    const TrackedBody *body = &tracker->bodies[number];
    const Imbalance *imbalance = &tracker->bodies[number].imbalance;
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
    tracker_record(tracker, CHECK_FORCES, pair_of_one(number), greater(moved, turned));
}

static void judge_motion(Tracker *tracker)
{
    const Model *model = tracker->model;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        const TrackedBall *tracked = &tracker->balls[i];
        if (ball->fixed) {
            continue;
        }
        Imbalance *imbalance = &tracker->bodies[tracked->body].imbalance;
        if (tracked->body == i) {
            int pivoted = tracker->bodies[i].pivoted;
            Pose pose = tracker->balls[pivoted < 0 ? i : pivoted].now.pose;
            Vec2 arm = pivoted < 0 ? vec2(0, 0)
                                   : geometry_pivot_arm(&model->balls.items[pivoted], pose.angle);
            *imbalance = (Imbalance){.origin = vec2_add(pose.position, arm)};
        }
        add_imbalance(tracker, i, vec2(0, 0), vec2_scale(model->gravity, ball->mass), 0);
        add_imbalance(tracker, i, vec2(0, 0), vec2_scale(tracked->now.acceleration, -ball->mass),
                      0);
        imbalance->torque -= measure_inertia(ball) * tracked->now.spin_rate;
    }
    for (int i = 0; i < tracker->piece.force_count; i++) {
        const Force *force = &tracker->piece.forces[i];
        const TrackedForce *tracked = &tracker->forces.items[i];
        add_imbalance(tracker, force->ball, tracked->arm, tracked->value, tracked->leeway);
        if (tracker_moves(tracker, force->other)) {
            add_imbalance(tracker, force->other, tracked->other_arm, vec2_scale(tracked->value, -1),
                          tracked->leeway);
        }
    }
    for (int i = 0; i < model->balls.count; i++) {
        if (tracker_moves(tracker, i) && tracker->balls[i].body == i) {
            judge_body(tracker, i);
        }
    }
}

static void judge_sample(Tracker *tracker, double share)
{
    tracker_sample(tracker, share * tracker->piece.length);
    force_laws_judge(tracker);
    judge_motion(tracker);
}

void dynamics_judge_piece(Tracker *tracker)
{
    judge_sample(tracker, 0);
    for (int i = 0; i < COUNT_OF(NODES); i++) {
        judge_sample(tracker, NODES[i].share);
    }
    judge_sample(tracker, 1);
}
