#include "verify/force_laws.h"

#include "base/maths.h"

static Pair pair_of(const Force *force)
{
    return (Pair){force->ball, force->other, force->wall};
}

static void record(const Tracker *tracker, Pair pair, double share)
{
    tracker_record(tracker, CHECK_FORCE_LAWS, pair, share);
}

/* Forces that constrain. Any size will do, so each is judged alone. */

/* It acts only while the gap is closed, and only against the normal. */
static void judge_one_sided(const Tracker *tracker, int index, Clearance clearance)
{
    const Force *force = &tracker->piece.forces[index];
    Vec2 value = tracker->forces.items[index].value;
    double scale = tracker_body_of(tracker, force->ball)->load;
    double noise = tracker_force_noise(tracker, force->ball);
    if (tracker_moves(tracker, force->other)) {
        scale = greater(scale, tracker_body_of(tracker, force->other)->load);
        noise += tracker_force_noise(tracker, force->other);
    }
    double blur = ranges_place_blur(tracker->ranges);
    double push = greater(0, -vec2_dot(value, clearance.normal));
    double askew = vec2_length(vec2_add_scaled(value, clearance.normal, push));
    double apart = measure_share(greater(0, clearance.gap), clearance.size, blur, USUAL_LIMIT);
    record(tracker, pair_of(force),
           greater(measure_share(askew, scale, noise + push * blur / clearance.lever, USUAL_LIMIT),
                   lesser(apart, measure_share(push, scale, noise, USUAL_LIMIT))));
}

static void judge_support(Tracker *tracker, int index)
{
    Pair pair = pair_of(&tracker->piece.forces[index]);
    TrackedForce *force = &tracker->forces.items[index];
    const Episode *episode = tracker_episode(tracker, pair);
    if (episode && !episode->is_over) {
        Vec2 normal = vec2_scale(episode->normal, episode->pair.ball == pair.ball ? 1 : -1);
        force->arm = force->other_arm = vec2(0, 0);
        judge_one_sided(tracker, index, (Clearance){0, 1, INFINITY, normal});
        return;
    }
    Touch touch = geometry_touch(&tracker->geometry, pair, tracker->balls[pair.ball].now.pose,
                                 tracker_other_pose(tracker, pair),
                                 vec2_unit(vec2_scale(force->value, -1)), force->arm);
    Vec2 to_middle = vec2_scale(vec2_perp(touch.clearance.normal), touch.face / 2);
    force->arm = vec2_add(touch.arm, to_middle);
    force->other_arm = vec2_add(touch.other_arm, to_middle);
    force->leeway = fabs(touch.face) / 2;
    judge_one_sided(tracker, index, touch.clearance);
}

static void judge_string(Tracker *tracker, int index)
{
    const Force *force = &tracker->piece.forces[index];
    const String *string = &tracker->model->strings.items[force->entry];
    record(tracker, pair_of(force), string->ball == force->ball && force->other < 0 ? 0 : 1);
    judge_one_sided(tracker, index,
                    clearance_of_string(string, tracker->balls[force->ball].now.pose.position));
}

/* It may be anything, since the pair must end as one body and its work is booked. */
static void judge_bond(Tracker *tracker, int index)
{
    Pair pair = pair_of(&tracker->piece.forces[index]);
    const Episode *episode = tracker_episode(tracker, pair);
    record(tracker, pair, episode && episode->sticks ? 0 : 1);
}

/* Forces that are prescribed. What each ball is due is held against the sum that it gets. */

typedef struct {
    Vec2 force;
    double scale, rounding;
} Due;

static Vec2 listed_force(const Tracker *tracker, ForceKind kind, int ball, double *scale)
{
    Vec2 sum = {0};
    for (int i = 0; i < tracker->piece.force_count; i++) {
        const Force *force = &tracker->piece.forces[i];
        if (force->kind == kind && (force->ball == ball || force->other == ball)) {
            sum =
                vec2_add_scaled(sum, tracker->forces.items[i].value, force->ball == ball ? 1 : -1);
            *scale = greater(*scale, tracker->forces.items[i].size);
        }
    }
    return sum;
}

static double shortfall(const Tracker *tracker, ForceKind kind, int ball, Due due)
{
    double scale = greater(due.scale, vec2_length(due.force));
    Vec2 listed = listed_force(tracker, kind, ball, &scale);
    return measure_share(vec2_distance(listed, due.force), scale,
                         due.rounding + tracker_force_noise(tracker, ball), USUAL_LIMIT);
}

static double judge_springs(const Tracker *tracker, int ball)
{
    Due due = {0};
    for (int i = 0; i < tracker->model->springs.count; i++) {
        const Spring *spring = &tracker->model->springs.items[i];
        if (spring->ball == ball) {
            Vec2 offset = vec2_sub(tracker->balls[ball].now.pose.position, spring->from);
            Vec2 stretch = vec2_add_scaled(offset, vec2_unit(offset), -spring->length);
            due.force = vec2_add_scaled(due.force, stretch, -spring->stiffness);
        }
    }
    return shortfall(tracker, FORCE_SPRING, ball, due);
}

static double peak_over_mean(PulseShape shape)
{
    return shape == PULSE_CONSTANT ? 1 : shape == PULSE_TRIANGLE ? 2 : MATHS_PI / 2;
}

/* As a share of the peak, when `phase` has gone from -1 at the start towards 1 at the end. */
static double pulse_height(PulseShape shape, double phase)
{
    return shape == PULSE_CONSTANT   ? 1
           : shape == PULSE_TRIANGLE ? 1 - fabs(phase)
                                     : maths_direction(phase * MATHS_PI / 2).x;
}

static void add_graph(Due *due, const Push *push, double time, double slack)
{
    for (int i = 1; i < push->graph.count; i++) {
        Knot from = push->graph.items[i - 1], to = push->graph.items[i];
        due->scale = greater(due->scale, greater(fabs(from.force), fabs(to.force)));
        if (from.time <= time && time < to.time) {
            double slope = (to.force - from.force) / (to.time - from.time);
            due->force =
                vec2_add_scaled(due->force, push->direction, to.force - slope * (to.time - time));
            due->rounding += 2 * fabs(slope) * slack;
        }
    }
}

/* `side` moves each episode's clock that way by its slack. */
static Due episodes_due(const Tracker *tracker, ForceKind kind, int ball, int side)
{
    Due due = {0};
    for (int i = 0; i < tracker->episodes.count; i++) {
        const Episode *episode = &tracker->episodes.items[i];
        int sign = (episode->pair.ball == ball) - (episode->pair.other == ball);
        if (sign == 0 || (episode->push != NULL) != (kind == FORCE_PUSH)) {
            continue;
        }
        double slack = tracker_slack(tracker, episode);
        double time = episode->elapsed + tracker->elapsed + side * slack;
        if (episode->push && episode->push->graph.count > 0) {
            add_graph(&due, episode->push, time, slack);
            continue;
        }
        PulseShape shape = episode->push ? episode->push->shape : tracker->model->contact.shape;
        Vec2 peak = vec2_scale(episode->impulse, sign * peak_over_mean(shape) / episode->duration);
        double phase = 2 * time / episode->duration - 1;
        due.force =
            vec2_add_scaled(due.force, peak, fabs(phase) <= 1 ? pulse_height(shape, phase) : 0);
        due.scale = greater(due.scale, vec2_length(peak));
        due.rounding += 8 * vec2_length(peak) * slack / episode->duration;
    }
    return due;
}

/* Where a force jumps, the piece may give its value on either side. */
static double judge_episodes(const Tracker *tracker, ForceKind kind, int ball)
{
    return lesser(shortfall(tracker, kind, ball, episodes_due(tracker, kind, ball, -1)),
                  shortfall(tracker, kind, ball, episodes_due(tracker, kind, ball, 1)));
}

static double judge_pushes(const Tracker *tracker, int ball)
{
    return judge_episodes(tracker, FORCE_PUSH, ball);
}

static double judge_pulses(const Tracker *tracker, int ball)
{
    return judge_episodes(tracker, FORCE_PULSE, ball);
}

static bool is_landing(const Tracker *tracker, int ball, int floor)
{
    const Episode *episode = tracker_episode(tracker, (Pair){ball, -1, floor});
    return episode && !episode->is_over;
}

/* The greatest friction that the floor can give a body. A collision with it has none. */
static double floor_grip(const Tracker *tracker, int body, int floor)
{
    const Model *model = tracker->model;
    double mass = 0, roughness = 0, support = 0;
    for (int i = body; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        if (tracker->balls[i].body == body && ball_is_box(ball)) {
            Pose pose = tracker->balls[i].now.pose;
            Clearance clearance =
                geometry_clearance(&tracker->geometry, (Pair){i, -1, floor}, pose, pose);
            bool stands =
                measure_share(greater(0, clearance.gap), clearance.size,
                              ranges_place_blur(tracker->ranges), USUAL_LIMIT) <= USUAL_LIMIT;
            mass += stands ? ball->mass : 0;
            roughness += stands ? ball->mass * ball->friction : 0;
        }
    }
    for (int i = 0; i < tracker->piece.force_count; i++) {
        const Force *force = &tracker->piece.forces[i];
        if (force->kind == FORCE_SUPPORT && force->wall == floor &&
            tracker->balls[force->ball].body == body && !is_landing(tracker, force->ball, floor)) {
            support += tracker->forces.items[i].value.y;
        }
    }
    return mass > 0 ? roughness / mass * greater(0, support) : 0;
}

/* On a whole body: against its sliding and as large as it can be, or at rest no larger. */
static double judge_friction(const Tracker *tracker, int body)
{
    const Model *model = tracker->model;
    if (tracker->balls[body].body != body) {
        return 0;
    }
    double grip = 0, scale = tracker->bodies[body].load;
    Vec2 listed = {0}, sliding = tracker->balls[body].now.velocity;
    for (int i = body; i < model->balls.count; i++) {
        if (tracker->balls[i].body == body) {
            const Ball *ball = &model->balls.items[i];
            grip += model->has_table ? ball->friction * ball->mass * model->table_gravity : 0;
            listed = vec2_add(listed, listed_force(tracker, FORCE_FRICTION, i, &scale));
        }
    }
    double lift = 0;
    for (int i = 0; !model->has_table && i < model->walls.count; i++) {
        if (model->walls.items[i].kind == WALL_FLOOR) {
            grip = floor_grip(tracker, body, i);
            lift = fabs(listed.y);
            sliding.y = 0;
        }
    }
    double speed = vec2_length(sliding), blur = DRIFT_LIMIT * tracker->ranges->fastest;
    double noise = tracker_force_noise(tracker, body);
    scale = greater(scale, grip);
    if (speed <= blur) {
        double excess = greater(0, vec2_length(listed) - grip);
        return measure_share(excess + lift, scale, noise, USUAL_LIMIT);
    }
    return measure_share(vec2_length(vec2_add_scaled(listed, sliding, grip / speed)), scale,
                         noise + 2 * grip * blur / speed, USUAL_LIMIT);
}

/* A law judges either each force of its kind, or all that one ball gets of it. */
static const struct {
    void (*of_force)(Tracker *tracker, int index);
    double (*of_ball)(const Tracker *tracker, int ball);
} LAWS[] = {
    [FORCE_SUPPORT] = {.of_force = judge_support}, [FORCE_STRING] = {.of_force = judge_string},
    [FORCE_BOND] = {.of_force = judge_bond},       [FORCE_FRICTION] = {.of_ball = judge_friction},
    [FORCE_SPRING] = {.of_ball = judge_springs},   [FORCE_PUSH] = {.of_ball = judge_pushes},
    [FORCE_PULSE] = {.of_ball = judge_pulses},
};

void force_laws_judge(Tracker *tracker)
{
    for (int i = 0; i < tracker->piece.force_count; i++) {
        ForceKind kind = tracker->piece.forces[i].kind;
        if (LAWS[kind].of_force) {
            LAWS[kind].of_force(tracker, i);
        }
    }
    for (int ball = 0; ball < tracker->model->balls.count; ball++) {
        for (int kind = 0; kind < COUNT_OF(LAWS) && tracker_moves(tracker, ball); kind++) {
            if (LAWS[kind].of_ball) {
                record(tracker, (Pair){ball, -1, -1}, LAWS[kind].of_ball(tracker, ball));
            }
        }
    }
}

/* The deepest squash, over the approach speed times the duration. It comes when the share
 * 1 / (1 + e) of the impulse has been given, and is the mean time at which that share was. */
static double squash_share(PulseShape shape, double e)
{
    double given = 1 / (1 + e);
    if (shape == PULSE_CONSTANT) {
        return given / 2;
    }
    if (shape == PULSE_SINE) {
        Vec2 phase = vec2(1 - 2 * given, 2 * sqrt(given * (1 - given)));
        return (phase.y - maths_angle(phase) * phase.x) / (2 * MATHS_PI * given);
    }
    if (given <= 0.5) {
        return sqrt(2 * given) / 3;
    }
    double left = sqrt((1 - given) / 2); /* of the time */
    return (0.5 - 2 * left * left * (1 - 2 * left / 3)) / given;
}

static double mismatch(double stated, double due, double rounding)
{
    return measure_share(stated - due, fabs(due), rounding * fabs(due), USUAL_LIMIT);
}

static double judge_collision_pulse(const Tracker *tracker, const ImpactGroup *group, int index)
{
    const ContactLaw *law = &tracker->model->contact;
    const Impact *impact = &group->impacts[index];
    const Pulse *pulse = &group->pulses[index];
    Vec2 closing = group->balls[impact->a].velocity_before;
    double speeds = measure_rough_length(closing);
    if (impact->b >= 0) {
        closing = vec2_sub(closing, group->balls[impact->b].velocity_before);
        speeds += measure_rough_length(group->balls[impact->b].velocity_before);
    }
    double approach = vec2_dot(closing, impact->normal), e = impact->restitution;
    double size = vec2_length(pulse->impulse), along = -vec2_dot(pulse->impulse, impact->normal);
    double rounding = ROUNDING * speeds / fabs(approach);
    double peak = peak_over_mean(law->shape) * size / pulse->duration;
    double squash = squash_share(law->shape, e) * approach * pulse->duration;
    double rate = MATHS_PI / pulse->duration;
    const double measures[] = {
        [CONTACT_INSTANT] = NAN,
        [CONTACT_TIME] = pulse->duration,
        [CONTACT_FORCE] = size / pulse->duration,
        [CONTACT_PEAK] = peak,
        [CONTACT_DISTANCE] = squash,
        [CONTACT_STIFFNESS] = along / ((1 + e) * approach) * rate * rate,
    };
    /* Sticking also passes impulse sideways. */
    Vec2 unlike = vec2_add_scaled(pulse->impulse, impact->normal, impact->impulse);
    double share =
        impact->kind > IMPACT_WALL ? 0 : measure_share(vec2_length(unlike), size, 0, USUAL_LIMIT);
    share = greater(share, greater(mismatch(pulse->peak, peak, 0),
                                   mismatch(pulse->force, size / pulse->duration, 0)));
    /* A hit that stays instant has no squash to measure. */
    if (pulse->lasts || law->measure < CONTACT_DISTANCE) {
        share = greater(share, mismatch(measures[law->measure], law->value, rounding));
    }
    return pulse->lasts ? greater(share, mismatch(pulse->squash, squash, rounding)) : share;
}

static double judge_push_pulse(const Push *push, const Pulse *pulse)
{
    double mean = fabs(push->impulse) / push->duration;
    double peak = push->graph.count > 0 ? 0 : peak_over_mean(push->shape) * mean;
    for (int i = 0; i < push->graph.count; i++) {
        peak = greater(peak, fabs(push->graph.items[i].force));
    }
    return greater(mismatch(pulse->duration, push->duration, 0),
                   greater(mismatch(pulse->force, mean, 0), mismatch(pulse->peak, peak, 0)));
}

void force_laws_judge_pulses(const Tracker *tracker, const ImpactGroup *group)
{
    for (int i = 0; i < group->impact_count; i++) {
        const Impact *impact = &group->impacts[i];
        Pair pair = pair_of_impact(group, impact);
        if (!group->pulses) {
            record(tracker, pair,
                   impact->kind == IMPACT_PUSH ||
                       tracker->model->contact.measure != CONTACT_INSTANT);
        } else if (impact->kind == IMPACT_PUSH) {
            record(
                tracker, pair,
                judge_push_pulse(&tracker->model->pushes.items[impact->entry], &group->pulses[i]));
        } else if (group->pulses[i].duration > 0) {
            record(tracker, pair, judge_collision_pulse(tracker, group, i));
        }
    }
}
