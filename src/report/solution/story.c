/* Follows the bodies through the run's first collisions, and gives each moment its symbols. */
#include <string.h>

#include "base/maths.h"
#include "report/solution/setup.h"

/* As a share of the scene's speeds. It is above what the solver leaves of a given `rest`. */
#define STILL 1e-9

/* What is known of the story so far. */
typedef struct {
    Setup *setup;
    Participant *current[MOST_SOLVED_BALLS]; /* by ball; NULL until it takes part */
    Participant *first[MOST_SOLVED_BALLS];
    Participant *after_first[MOST_SOLVED_BALLS]; /* the run's first collision */
    double first_time[MOST_SOLVED_BALLS];
} Story;

/* A body's motion, as the run has it. */
typedef struct {
    unsigned balls;
    Vec2 center, velocity;
    double mass, spin, inertia; /* about the pivot, if any */
    bool has_pivot;
    Vec2 pivot;
} BodyMotion;

static const ImpactGroup *group_at(const Setup *setup, int index)
{
    return &setup->run->first_groups.items[index].group;
}

static Vec2 clean_velocity(const Setup *setup, Vec2 velocity, double mass)
{
    return denoise_vector(velocity, STILL / 1e-12 * motion_scale_speed(setup->scale, mass));
}

static BodyMotion motion_of(const Setup *setup, const ImpactGroup *group, unsigned balls,
                            bool after)
{
    BodyMotion motion = {.balls = balls};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < group->ball_count; i++) {
            const ImpactBall *state = &group->balls[i];
            const Ball *ball = &setup->model->balls.items[state->ball];
            if (!(balls >> state->ball & 1)) {
                continue;
            }
            if (pass == 1) {
                Vec2 arm =
                    vec2_sub(state->position, motion.has_pivot ? motion.pivot : motion.center);
                motion.inertia += ball_inertia(ball) + ball->mass * vec2_dot(arm, arm);
                continue;
            }
            motion.mass += ball->mass;
            double share = ball->mass / motion.mass;
            motion.center = vec2_lerp(motion.center, state->position, share);
            motion.velocity = vec2_lerp(
                motion.velocity, after ? state->velocity_after : state->velocity_before, share);
            motion.spin = after ? state->spin_after : state->spin_before;
            motion.pivot = ball->pivot != PIVOT_NONE ? ball_pivot_point(ball) : motion.pivot;
            motion.has_pivot |= ball->pivot != PIVOT_NONE;
        }
    }
    double rim_speed = motion.spin * sqrt(motion.inertia / motion.mass);
    motion.spin =
        vec2_is_zero(clean_velocity(setup, vec2(rim_speed, 0), motion.mass)) ? 0 : motion.spin;
    motion.velocity = clean_velocity(setup, motion.velocity, motion.mass);
    return motion;
}

/* The balls of the group that are one body with this member. */
static unsigned body_with(const ImpactGroup *group, int member, bool after)
{
    unsigned balls = 0;
    const ImpactBall *own = &group->balls[member];
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        /* The pieces of an explosion that move as one were one body, as far as a book goes. */
        bool is_piece = !after && group->impacts[0].kind == IMPACT_EXPLOSION &&
                        group->number == 1 &&
                        vec2_is_zero(vec2_sub(state->velocity_before, own->velocity_before)) &&
                        group->impact_count + (own->body_before == state->body_before) > 1;
        if (is_piece || (after ? state->body_after == own->body_after
                               : state->body_before == own->body_before)) {
            balls |= 1U << state->ball;
        }
    }
    return balls;
}

static Vec2 find_axis(const Setup *setup)
{
    bool moves[2] = {false, false};
    for (int g = 0; g < setup->solution->group_count; g++) {
        const ImpactGroup *group = group_at(setup, g);
        for (int i = 0; i < 2 * group->ball_count; i++) {
            BodyMotion motion = motion_of(setup, group, body_with(group, i / 2, i % 2), i % 2);
            moves[0] |= !motion.has_pivot && motion.velocity.x != 0;
            moves[1] |= !motion.has_pivot && motion.velocity.y != 0;
        }
    }
    return moves[0] && moves[1] ? vec2(0, 0) : moves[1] ? vec2(0, 1) : vec2(1, 0);
}

static Participant *create_participant(Setup *setup, const BodyMotion *motion, int primes)
{
    Participant *body = arena_allocate(setup->arena, sizeof *body);
    *body = (Participant){.balls = motion->balls,
                          .first_ball = -1,
                          .subscript = setup_subscript(setup, motion->balls),
                          .primes = primes,
                          .center = motion->center,
                          .has_pivot = motion->has_pivot,
                          .pivot = motion->pivot};
    for (int i = 0; i < MOST_SOLVED_BALLS; i++) {
        if (motion->balls >> i & 1) {
            body->first_ball = body->first_ball < 0 ? i : body->first_ball;
            body->mass = FORMULA(setup->arena, "$1 + $2", body->mass, setup_mass(setup, i));
        }
    }
    body->velocity = setup_vector(setup, participant_name(body, "v"), "m/s", motion->velocity);
    return body;
}

static void describe_motion(Participant *body, When when)
{
    Meaning meaning = {OWNER_BALL, body->first_ball, when, QUANTITY_SPEED};
    Symbol *const symbols[] = {body->velocity.size, body->velocity.x, body->velocity.y,
                               body->velocity.angle, body->spin};
    static const QuantityKind quantities[] = {QUANTITY_SPEED, QUANTITY_VELOCITY, QUANTITY_VELOCITY,
                                              QUANTITY_ANGLE, QUANTITY_SPIN};
    for (int i = 0; i < COUNT_OF(symbols); i++) {
        meaning.quantity = quantities[i];
        if (symbols[i] && !symbols[i]->variable && symbols[i]->state == SYMBOL_UNKNOWN) {
            symbols[i]->meaning = meaning;
            symbols[i]->balls = body->balls;
        }
    }
}

static bool is_lone(unsigned balls)
{
    return (balls & (balls - 1)) == 0;
}

static void give_spin(Setup *setup, Participant *body, const BodyMotion *motion)
{
    setup->solution->has_turning = true;
    body->spin = setup_symbol(setup, participant_name(body, "ω"), "rad/s", motion->spin);
    const Formula *own = is_lone(body->balls) ? setup_inertia(setup, body->first_ball, true) : NULL;
    SymbolName name = {"I", body->subscript, 0};
    body->inertia = !is_lone(body->balls) ? setup_symbol(setup, name, "kg·m²", motion->inertia)
                    : !own                ? NULL
                    : own->symbol
                        ? own->symbol
                        : setup_define(setup, LAW_INERTIA, body->first_ball, name, "kg·m²", own);
}

/* One ball of a body. Where the body turns, the ball has a velocity of its own. */
static Participant own_part(Setup *setup, const Participant *body, int ball, Vec2 position)
{
    Participant own = *body;
    if (is_lone(body->balls) && !body->has_pivot) {
        return own;
    }
    own.balls = 1U << ball;
    own.first_ball = ball;
    own.subscript = setup_subscript(setup, own.balls);
    own.mass = setup_mass(setup, ball);
    if (!body->spin || (body->spin->simulated == 0 && !body->has_pivot)) {
        own.inertia = is_lone(body->balls) ? body->inertia : NULL;
        return own;
    }
    Vec2 arm = vec2_sub(position, body->has_pivot ? body->pivot : body->center);
    Vec2 base = body->has_pivot ? vec2(0, 0) : body->velocity.simulated;
    own.velocity = setup_vector(setup, participant_name(&own, "v"), "m/s",
                                vec2_add_scaled(base, vec2_perp(arm), body->spin->simulated));
    setup_link_vector(setup, &own.velocity, ball, true);
    double reach = body->has_pivot ? vec2_length(arm) : vec2_cross(arm, setup->solution->axis);
    if (body->has_pivot) {
        double speed = reach * fabs(body->spin->simulated);
        own.velocity.size->simulated =
            copysign(speed, setup->is_planar ? 1 : own.velocity.size->simulated);
        reach = own.velocity.size->simulated * body->spin->simulated < 0 ? -reach : reach;
    }
    const Formula *radius = setup_reach(setup, ball, reach);
    LAW(setup, LAW_RIM, ball, "$1 = $2 + $3*$4", SYMBOL(setup, own.velocity.size),
        body->has_pivot ? NULL : body->velocity.parts[0], SYMBOL(setup, body->spin), radius);
    if (!is_lone(body->balls)) {
        const Formula *inertia = setup_inertia(setup, ball, false);
        own.has_pivot = false;
        own.inertia = !inertia ? NULL
                      : inertia->symbol
                          ? inertia->symbol
                          : setup_define(setup, LAW_INERTIA, ball,
                                         (SymbolName){"I", own.subscript, 1}, "kg·m²", inertia);
    }
    return own;
}

/* The moments, as a set of When, that a participant stands for in each ball's variables. */
typedef struct {
    unsigned whens[MOST_SOLVED_BALLS];
    Vec2 positions[MOST_SOLVED_BALLS];
} Moments;

static const Variable *next_variable(const Setup *setup, const Moments *moments, int *cursor)
{
    while (*cursor < setup->problem->variables.count) {
        const Variable *variable = &setup->problem->variables.items[(*cursor)++];
        if (variable->owner == OWNER_BALL && variable->index < MOST_SOLVED_BALLS &&
            moments->whens[variable->index] >> variable->when & 1) {
            return variable;
        }
    }
    return NULL;
}

static bool is_of_velocity(QuantityKind quantity)
{
    return quantity == QUANTITY_SPEED || quantity == QUANTITY_ANGLE ||
           quantity == QUANTITY_VELOCITY;
}

static bool shares_velocity(const Participant *body)
{
    return !body->has_pivot && (is_lone(body->balls) || !body->spin || body->spin->simulated == 0);
}

/* Returns whether a given fixes the speed in some other way. */
static bool bind_motion(Setup *setup, Participant *body, const Moments *moments)
{
    bool wants_size = false;
    int cursor = 0;
    for (const Variable *variable; (variable = next_variable(setup, moments, &cursor));) {
        QuantityKind quantity = variable->quantity;
        if (is_of_velocity(quantity) && shares_velocity(body)) {
            setup_bind_vector(setup, &body->velocity, variable);
        } else if (quantity == QUANTITY_SPIN && body->spin) {
            setup_bind(setup, body->spin, variable);
        }
        wants_size |= variable->role == ROLE_GIVEN &&
                      (quantity == QUANTITY_MOMENTUM || quantity == QUANTITY_ENERGY ||
                       quantity == QUANTITY_DISTANCE || quantity == QUANTITY_RISE ||
                       quantity == QUANTITY_SWING);
    }
    return wants_size;
}

/* What the problem says of each ball, apart from its body's velocity and spin. */
static void bind_balls(Setup *setup, const Participant *body, const Moments *moments)
{
    int cursor = 0, made = -1;
    Participant own = {0};
    for (const Variable *variable; (variable = next_variable(setup, moments, &cursor));) {
        QuantityKind quantity = variable->quantity;
        int ball = variable->index;
        bool is_own_velocity = is_of_velocity(quantity) && !shares_velocity(body);
        if (!is_own_velocity && quantity != QUANTITY_MOMENTUM && quantity != QUANTITY_ENERGY) {
            continue;
        }
        if (made != ball) {
            own = own_part(setup, body, ball, moments->positions[ball]);
            made = ball;
        }
        if (is_own_velocity) {
            setup_bind_vector(setup, &own.velocity, variable);
        } else if (quantity == QUANTITY_ENERGY) {
            setup_bind(setup,
                       setup_define(setup, LAW_KINETIC, ball, participant_name(&own, "K"), "J",
                                    setup_kinetic_energy(setup, &own)),
                       variable);
        } else {
            const Formula *momentum =
                FORMULA(setup->arena, "$1*$2", own.mass, SYMBOL(setup, own.velocity.size));
            setup_bind(setup,
                       setup_define(setup, LAW_BODY_MOMENTUM, ball, participant_name(&own, "p"),
                                    "kg·m/s", momentum),
                       variable);
        }
    }
}

static bool is_same_velocity(const Setup *setup, Vec2 a, Vec2 b, double mass)
{
    return vec2_is_zero(clean_velocity(setup, vec2_sub(a, b), mass));
}

/* Whether the velocity that the file gives a ball is the one with which it meets the others. */
static bool is_typed_at_contact(const Setup *setup, const BodyMotion *motion, int ball)
{
    if (is_same_velocity(setup, setup->model->balls.items[ball].velocity, motion->velocity,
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

/* What the file leaves out of a starting motion is given by default. */
static void know_defaults(Setup *setup, Participant *body, const Moments *moments)
{
    bool is_open[QUANTITY_COUNT] = {0};
    int cursor = 0;
    for (const Variable *variable; (variable = next_variable(setup, moments, &cursor));) {
        is_open[variable->quantity] |= variable->when == WHEN_NONE ? variable->role != ROLE_GIVEN
                                                                   : variable->role == ROLE_GIVEN;
    }
    VectorSymbols *velocity = &body->velocity;
    bool has_size = velocity->size->variable && velocity->size->variable->when == WHEN_NONE;
    if (velocity->x->state == SYMBOL_UNKNOWN && !is_open[QUANTITY_VELOCITY]) {
        if (!has_size && !is_open[QUANTITY_SPEED] && !is_open[QUANTITY_MOMENTUM] &&
            !is_open[QUANTITY_ENERGY]) {
            setup_know(velocity->size, SYMBOL_GIVEN);
        }
        if (!is_open[QUANTITY_ANGLE]) {
            setup_know(velocity->angle, SYMBOL_GIVEN);
        }
    }
    if (!is_open[QUANTITY_SPIN]) {
        setup_know(body->spin, SYMBOL_GIVEN);
    }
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
        (motion->has_pivot ||
         is_same_velocity(setup, earlier->velocity.simulated, motion->velocity, motion->mass))) {
        Participant *same = arena_allocate(setup->arena, sizeof *same);
        *same = *earlier;
        same->center = motion->center;
        if (turns && !same->spin) {
            give_spin(setup, same, motion);
            setup_know(same->spin, SYMBOL_MEASURED);
        }
        return same;
    }
    Participant *body = create_participant(setup, motion, earlier ? earlier->primes + 1 : 0);
    if (turns) {
        give_spin(setup, body, motion);
    }
    bool is_typed = !earlier && (motion->has_pivot || is_typed_at_contact(setup, motion, first));
    Moments moments = {0};
    for (int i = 0; i < group->ball_count && !earlier; i++) {
        int ball = group->balls[i].ball;
        moments.whens[ball] =
            (motion->balls >> ball & 1) * (1U << WHEN_BEFORE | (unsigned)is_typed << WHEN_NONE);
        moments.positions[ball] = group->balls[i].position;
    }
    describe_motion(body, WHEN_BEFORE);
    bool wants_size = bind_motion(setup, body, &moments);
    if (is_typed) {
        know_defaults(setup, body, &moments);
    } else {
        follow_approach(setup, body, earlier);
    }
    setup_link_vector(setup, &body->velocity, first, wants_size);
    bind_balls(setup, body, &moments);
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
        bool is_last = !takes_part_again(setup, ball, INFINITY) &&
                       is_same_velocity(setup, end->velocity, state->velocity_after, motion->mass);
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
         !setup->is_planar && (variable = next_variable(setup, moments, &cursor));) {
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
        if (!is_same_velocity(setup, real, motion->velocity, motion->mass)) {
            motion->velocity = clean_velocity(setup, real, motion->mass);
            setup->solution->has_resisted_push = true;
        }
    }
    Participant *body = create_participant(setup, motion, primes);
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
            give_spin(setup, body, motion);
        }
    }
    describe_motion(body, WHEN_AFTER);
    setup_link_vector(setup, &body->velocity, body->first_ball, bind_motion(setup, body, moments));
    bind_balls(setup, body, moments);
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
            Participant before = own_part(setup, from, ball, moments->positions[ball]);
            Participant after = own_part(setup, to, ball, moments->positions[ball]);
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
            BodyMotion motion = motion_of(setup, group, body_with(group, member, false), false);
            bool turns = motion.spin != 0 || motion.has_pivot ||
                         motion_of(setup, group, body_with(group, member, true), true).spin != 0;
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
            BodyMotion motion = motion_of(setup, group, body_with(group, member, true), true);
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
