#include "report/solution/participant.h"

/* As a share of the scene's speeds. It is above what the solver leaves of a given `rest`. */
#define STILL 1e-9

Vec2 setup_clean_velocity(const Setup *setup, Vec2 velocity, double mass)
{
    return denoise_vector(velocity, STILL / 1e-12 * motion_scale_speed(setup->scale, mass));
}

BodyMotion participant_motion(const Setup *setup, const ImpactGroup *group, unsigned balls,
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
    motion.spin = vec2_is_zero(setup_clean_velocity(setup, vec2(rim_speed, 0), motion.mass))
                      ? 0
                      : motion.spin;
    motion.velocity = setup_clean_velocity(setup, motion.velocity, motion.mass);
    return motion;
}

unsigned participant_balls(const ImpactGroup *group, int member, bool after)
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

Participant *participant_create(Setup *setup, const BodyMotion *motion, int primes)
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

void participant_describe(Participant *body, When when)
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

void participant_give_spin(Setup *setup, Participant *body, const BodyMotion *motion)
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

Participant participant_own_part(Setup *setup, const Participant *body, int ball, Vec2 position)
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

const Variable *moments_next_variable(const Setup *setup, const Moments *moments, int *cursor)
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

bool participant_bind_motion(Setup *setup, Participant *body, const Moments *moments)
{
    bool wants_size = false;
    int cursor = 0;
    for (const Variable *variable; (variable = moments_next_variable(setup, moments, &cursor));) {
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

void participant_bind_balls(Setup *setup, const Participant *body, const Moments *moments)
{
    int cursor = 0, made = -1;
    Participant own = {0};
    for (const Variable *variable; (variable = moments_next_variable(setup, moments, &cursor));) {
        QuantityKind quantity = variable->quantity;
        int ball = variable->index;
        bool is_own_velocity = is_of_velocity(quantity) && !shares_velocity(body);
        if (!is_own_velocity && quantity != QUANTITY_MOMENTUM && quantity != QUANTITY_ENERGY) {
            continue;
        }
        if (made != ball) {
            own = participant_own_part(setup, body, ball, moments->positions[ball]);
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

bool setup_is_same_velocity(const Setup *setup, Vec2 a, Vec2 b, double mass)
{
    return vec2_is_zero(setup_clean_velocity(setup, vec2_sub(a, b), mass));
}

void participant_know_defaults(Setup *setup, Participant *body, const Moments *moments)
{
    bool is_open[QUANTITY_COUNT] = {0};
    int cursor = 0;
    for (const Variable *variable; (variable = moments_next_variable(setup, moments, &cursor));) {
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
