/* Follows the bodies through the run's first collisions, and gives each moment its symbols. */
#include <string.h>

#include "base/maths.h"
#include "report/solution/participant.h"

/* What is known of the story so far. */
typedef struct {
    Setup *setup;
    Participant *current[MOST_SOLVED_BALLS]; /* by ball; NULL until it takes part */
    Participant *first[MOST_SOLVED_BALLS];
    Participant *after_first[MOST_SOLVED_BALLS]; /* the run's first collision */
    double first_time[MOST_SOLVED_BALLS];
} Story;

static const ImpactGroup *group_at(const Setup *setup, int index)
{
    return &setup->run->first_groups.items[index].group;
}

static Vec2 find_axis(const Setup *setup)
{
    bool moves[2] = {false, false};
    for (int g = 0; g < setup->solution->group_count; g++) {
        const ImpactGroup *group = group_at(setup, g);
        for (int i = 0; i < 2 * group->ball_count; i++) {
            BodyMotion motion =
                participant_motion(setup, group, participant_balls(group, i / 2, i % 2), i % 2);
            moves[0] |= !motion.has_pivot && motion.velocity.x != 0;
            moves[1] |= !motion.has_pivot && motion.velocity.y != 0;
        }
    }
    return moves[0] && moves[1] ? vec2(0, 0) : moves[1] ? vec2(0, 1) : vec2(1, 0);
}

/* Whether the velocity that the file gives a ball is the one with which it meets the others. */
static bool is_typed_at_contact(const Setup *setup, const BodyMotion *motion, int ball)
{
    if (setup_is_same_velocity(setup, setup->model->balls.items[ball].velocity, motion->velocity,
                               motion->mass)) {
        return true;
    }
    const Variable *typed =
        setup_variable(setup, (Meaning){OWNER_BALL, ball, WHEN_NONE, QUANTITY_VELOCITY});
    typed = typed ? typed
                  : setup_variable(setup, (Meaning){OWNER_BALL, ball, WHEN_NONE, QUANTITY_SPEED});
    double speed = vec2_length(motion->velocity);
    return typed ? fabs(vec2_length(typed->value) - speed) <= 1e-7 * speed : speed == 0;
}

static Symbol *starting_speed(Setup *setup, const Participant *body)
{
    int ball = body->first_ball;
    Vec2 velocity = setup->model->balls.items[ball].velocity;
    if (vec2_is_zero(velocity)) {
        return NULL;
    }
    Meaning meaning = {OWNER_BALL, ball, WHEN_NONE, QUANTITY_VELOCITY};
    meaning.quantity = setup_variable(setup, meaning) ? QUANTITY_VELOCITY : QUANTITY_SPEED;
    return setup_input(setup, meaning, participant_name(body, "u"), "m/s", vec2_length(velocity))
        ->symbol;
}

/* Forces have acted since the body was last seen. If no law gives its new speed, the run does. */
static void follow_approach(Setup *setup, Participant *body, const Participant *earlier)
{
    setup->phase = PHASE_BEFORE;
    Vec2 origin = earlier ? earlier->center : setup->model->balls.items[body->first_ball].position;
    bool is_explained = setup_approach_laws(
        setup, body, earlier ? earlier->velocity.size : starting_speed(setup, body), origin);
    if (!is_explained && (!setup->runs_backwards || body->velocity.size->simulated == 0)) {
        setup_know(body->velocity.size, SYMBOL_MEASURED);
    }
    setup_know(body->velocity.angle, SYMBOL_MEASURED);
    setup_know(body->spin, SYMBOL_MEASURED);
    setup->phase = PHASE_IMPACT;
}

static int lowest_ball(unsigned balls)
{
    int ball = 0;
    while (!(balls >> ball & 1)) {
        ball++;
    }
    return ball;
}

static Participant *arrive(Story *story, const BodyMotion *motion, const ImpactGroup *group,
                           bool turns)
{
    Setup *setup = story->setup;
    int first = lowest_ball(motion->balls);
    Participant *earlier = story->current[first];
    if (earlier && earlier->balls == motion->balls &&
        (motion->has_pivot || setup_is_same_velocity(setup, earlier->velocity.simulated,
                                                     motion->velocity, motion->mass))) {
        Participant *same = arena_allocate(setup->arena, sizeof *same);
        *same = *earlier;
        same->center = motion->center;
        if (turns && !same->spin) {
            participant_give_spin(setup, same, motion);
            setup_know(same->spin, SYMBOL_MEASURED);
        }
        return same;
    }
    Participant *body = participant_create(setup, motion, earlier ? earlier->primes + 1 : 0);
    if (turns) {
        participant_give_spin(setup, body, motion);
    }
    bool is_typed = !earlier && (motion->has_pivot || is_typed_at_contact(setup, motion, first));
    Moments moments = {0};
    for (int i = 0; i < group->ball_count && !earlier; i++) {
        int ball = group->balls[i].ball;
        moments.whens[ball] =
            (motion->balls >> ball & 1) * (1U << WHEN_BEFORE | (unsigned)is_typed << WHEN_NONE);
        moments.positions[ball] = group->balls[i].position;
    }
    participant_describe(body, WHEN_BEFORE);
    bool wants_size = participant_bind_motion(setup, body, &moments);
    if (is_typed) {
        participant_know_defaults(setup, body, &moments);
    } else {
        follow_approach(setup, body, earlier);
    }
    setup_link_vector(setup, &body->velocity, first, wants_size);
    participant_bind_balls(setup, body, &moments);
    return body;
}

/* Impacts that follow one another at one instant count as one collision. */
static bool takes_part_again(const Setup *setup, int ball, double until)
{
    for (int g = setup->group + 1; g < setup->run->first_groups.count; g++) {
        const ImpactGroup *group = group_at(setup, g);
        for (int i = 0; i < group->ball_count && group->time <= until; i++) {
            if (group->balls[i].ball == ball) {
                return true;
            }
        }
    }
    return false;
}

static Moments moments_after(const Story *story, const ImpactGroup *group, const BodyMotion *motion)
{
    const Setup *setup = story->setup;
    Moments moments = {0};
    double instant = group->time * (1 + 1e-12);
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        int ball = state->ball;
        if (!(motion->balls >> ball & 1)) {
            continue;
        }
        const BallState *end = &setup->run->final_states[ball];
        bool is_first = group->time <= story->first_time[ball] * (1 + 1e-12);
        bool is_last =
            !takes_part_again(setup, ball, INFINITY) &&
            setup_is_same_velocity(setup, end->velocity, state->velocity_after, motion->mass);
        moments.whens[ball] = (unsigned)(is_first && !takes_part_again(setup, ball, instant))
                                  << WHEN_AFTER |
                              (unsigned)is_last << WHEN_END;
        moments.positions[ball] = state->position;
    }
    return moments;
}

/* The group has a push's impulse alone, but other forces may act meanwhile. What they leave is
 * known only where the problem gives or asks it. */
static Vec2 velocity_after_push(const Setup *setup, const Moments *moments, Vec2 pushed,
                                double duration)
{
    Vec2 expected = setup->solution->axis.y != 0
                        ? vec2_add_scaled(pushed, setup->model->gravity, duration)
                        : pushed;
    int cursor = 0;
    for (const Variable *variable;
         !setup->is_planar && (variable = moments_next_variable(setup, moments, &cursor));) {
        if (variable->when == WHEN_AFTER && variable->quantity == QUANTITY_VELOCITY) {
            return variable->value;
        }
        if (variable->when == WHEN_AFTER && variable->quantity == QUANTITY_SPEED) {
            return vec2_scale(vec2_unit(expected), fabs(variable->value.x));
        }
    }
    return expected;
}

static Participant *leave(Story *story, const Encounter *encounter, BodyMotion *motion,
                          Moments *moments)
{
    Setup *setup = story->setup;
    int primes = 0;
    for (int i = 0; i < MOST_SOLVED_BALLS; i++) {
        if (motion->balls >> i & 1 && encounter->from[i]->primes >= primes) {
            primes = encounter->from[i]->primes + 1;
        }
    }
    if (encounter->group->impacts[0].kind == IMPACT_PUSH) {
        Vec2 real = velocity_after_push(setup, moments, motion->velocity,
                                        impact_group_duration(encounter->group));
        if (!setup_is_same_velocity(setup, real, motion->velocity, motion->mass)) {
            motion->velocity = setup_clean_velocity(setup, real, motion->mass);
            setup->solution->has_resisted_push = true;
        }
    }
    Participant *body = participant_create(setup, motion, primes);
    const Participant *before = encounter->from[body->first_ball];
    if (before->balls == body->balls && before->spin && before->spin->simulated == motion->spin) {
        body->spin = before->spin;
        body->inertia = before->inertia;
    } else if (motion->spin != 0 || motion->has_pivot ||
               (before->spin && before->spin->simulated != 0)) {
        if (before->balls == body->balls && before->inertia) {
            body->spin = setup_symbol(setup, participant_name(body, "ω"), "rad/s", motion->spin);
            body->inertia = before->inertia;
        } else {
            participant_give_spin(setup, body, motion);
        }
    }
    participant_describe(body, WHEN_AFTER);
    setup_link_vector(setup, &body->velocity, body->first_ball,
                      participant_bind_motion(setup, body, moments));
    participant_bind_balls(setup, body, moments);
    return body;
}

static void enlist(Participants *list, Participant *by_ball[], Participant *body)
{
    list->items[list->count++] = body;
    for (int i = 0; i < MOST_SOLVED_BALLS; i++) {
        by_ball[i] = body->balls >> i & 1 ? body : by_ball[i];
    }
}

static const ImpactBall *state_of(const ImpactGroup *group, int ball, int *member)
{
    for (*member = 0; *member < group->ball_count; ++*member) {
        if (group->balls[*member].ball == ball) {
            return &group->balls[*member];
        }
    }
    return NULL;
}

static void add_departures(Story *story, const Encounter *encounter, const Moments *moments)
{
    Setup *setup = story->setup;
    for (int ball = 0; ball < MOST_SOLVED_BALLS; ball++) {
        if (!(moments->whens[ball] >> WHEN_AFTER & 1)) {
            continue;
        }
        const Variable *impulse =
            setup_variable(setup, (Meaning){OWNER_BALL, ball, WHEN_AFTER, QUANTITY_IMPULSE});
        const Participant *from = story->first[ball], *to = encounter->to[ball];
        setup->phase = PHASE_IMPACT;
        if (impulse && !setup_is_bound(setup, impulse)) {
            Participant before = participant_own_part(setup, from, ball, moments->positions[ball]);
            Participant after = participant_own_part(setup, to, ball, moments->positions[ball]);
            setup_impulse(setup, &before, &after, impulse, false);
        }
        setup->phase = PHASE_AFTER;
        setup_departure_laws(setup, to, ball, moments->positions);
    }
}

static void follow_group(Story *story, const ImpactGroup *group)
{
    Setup *setup = story->setup;
    Encounter encounter = {.group = group};
    Moments all = {0};
    int member = 0;
    setup->phase = PHASE_IMPACT;
    for (int ball = 0; ball < MOST_SOLVED_BALLS; ball++) {
        const ImpactBall *state = state_of(group, ball, &member);
        if (state && !encounter.from[ball]) {
            BodyMotion motion =
                participant_motion(setup, group, participant_balls(group, member, false), false);
            bool turns =
                motion.spin != 0 || motion.has_pivot ||
                participant_motion(setup, group, participant_balls(group, member, true), true)
                        .spin != 0;
            enlist(&encounter.before, encounter.from,
                   arrive(story, &motion, group, turns && motion.inertia > 0));
        }
        if (state && !story->first[ball]) {
            story->first[ball] = encounter.from[ball];
            story->first_time[ball] = group->time;
        }
    }
    for (int ball = 0; ball < MOST_SOLVED_BALLS; ball++) {
        if (state_of(group, ball, &member) && !encounter.to[ball]) {
            BodyMotion motion =
                participant_motion(setup, group, participant_balls(group, member, true), true);
            Moments moments = moments_after(story, group, &motion);
            enlist(&encounter.after, encounter.to, leave(story, &encounter, &motion, &moments));
            for (int i = 0; i < MOST_SOLVED_BALLS; i++) {
                all.whens[i] |= moments.whens[i];
                all.positions[i] = motion.balls >> i & 1 ? moments.positions[i] : all.positions[i];
            }
        }
    }
    setup_impact_laws(setup, &encounter);
    setup->phase = PHASE_FORCE;
    setup_pulse_laws(setup, &encounter);
    add_departures(story, &encounter, &all);
    bool is_first = group->time <= group_at(setup, 0)->time * (1 + 1e-12);
    for (int ball = 0; ball < MOST_SOLVED_BALLS; ball++) {
        story->current[ball] = encounter.to[ball] ? encounter.to[ball] : story->current[ball];
        story->after_first[ball] = is_first ? story->current[ball] : story->after_first[ball];
    }
}

/* A ball that has not yet taken part moves as it will when it first does. */
static Participants bodies_among(const Story *story, Participant *const by_ball[])
{
    Participants bodies = {0};
    for (int ball = 0; ball < MOST_SOLVED_BALLS; ball++) {
        Participant *body = by_ball[ball] ? by_ball[ball] : story->first[ball];
        if (body && body->first_ball == ball) {
            bodies.items[bodies.count++] = body;
        }
    }
    return bodies;
}

void setup_story(Setup *setup, Participants moments[WHEN_END + 1])
{
    Story story = {.setup = setup};
    setup->solution->axis = find_axis(setup);
    setup->is_planar = vec2_is_zero(setup->solution->axis);
    for (setup->group = 0; setup->group < setup->solution->group_count; setup->group++) {
        follow_group(&story, group_at(setup, setup->group));
    }
    moments[WHEN_BEFORE] = bodies_among(&story, story.first);
    moments[WHEN_AFTER] = bodies_among(&story, story.after_first);
    moments[WHEN_END] = bodies_among(&story, story.current);
}
