/* Bodies that stick, on the board: their common velocity, their spin and the energy lost. */
#include "report/html/board.h"

/* The balls of a group just before it, taken as one body. */
typedef struct {
    double mass;
    bool has_pivot, can_turn;
    Vec2 center;                      /* the pivot, or else the centre of mass */
    Vec2 velocity;                    /* of that point, afterwards */
    double inertia, angular_momentum; /* about it */
} Compound;

static Compound compound_of(const Page *page, const ImpactGroup *group)
{
    Compound body = {.can_turn = true};
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        double mass = html_ball_of(page, state)->mass;
        body.mass += mass;
        body.center = vec2_lerp(body.center, state->position, mass / body.mass);
        body.velocity = vec2_lerp(body.velocity, state->velocity_before, mass / body.mass);
        body.can_turn &= model_ball_can_turn(page->model, state->ball);
    }
    body.velocity = vec2_add_scaled(body.velocity, impact_reaction_sum(group), 1 / body.mass);
    for (int i = 0; i < group->ball_count && !body.has_pivot; i++) {
        body.has_pivot = impact_find_pivot(page->model, group, i, &body.center);
    }
    body.velocity = body.has_pivot ? vec2(0, 0) : body.velocity;
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = html_ball_of(page, state);
        Vec2 arm = vec2_sub(state->position, body.center);
        Vec2 relative = vec2_sub(state->velocity_before, body.velocity);
        body.inertia += ball_inertia(ball) + ball->mass * vec2_dot(arm, arm);
        body.angular_momentum +=
            ball_inertia(ball) * state->spin_before + ball->mass * vec2_cross(arm, relative);
    }
    return body;
}

static Label vector_term(const ImpactGroup *group, Vec2 vector, double scale)
{
    Vec2 axis = html_group_axis(group);
    return vec2_is_zero(axis) ? page_vector(vector, scale)
                              : html_term(denoise(vec2_dot(vector, axis), scale));
}

static void work_common_velocity(const Page *page, const ImpactGroup *group, const Compound *body)
{
    MotionScale scale = motion_scale_of_group(page->model, group);
    Label result = html_group_vector(group, body->velocity, motion_scale_speed(scale, body->mass));
    Vec2 outside = denoise_vector(impact_reaction_sum(group), scale.momentum);
    bool is_held = !vec2_is_zero(outside);
    STEP(page, is_held ? page->words->common_velocity_held : page->words->common_velocity);
    if (group->ball_count > 2 || is_held) {
        Vec2 momentum = vec2_sub(vec2_scale(body->velocity, body->mass), outside);
        ALGEBRA(page,
                is_held ? "<b>V</b> = [Σ m <b>v</b> + <b>J</b>|Σ m] = [{1} + {4}|{2}] = <mark>{3} "
                          "m/s</mark>"
                        : "<b>V</b> = [Σ m <b>v</b>|Σ m] = [{1}|{2}] = <mark>{3} m/s</mark>",
                html_group_vector(group, momentum, scale.momentum).text, NUMBER(body->mass),
                result.text, vector_term(group, outside, scale.momentum).text);
        return;
    }
    const ImpactBall *a = &group->balls[0], *b = &group->balls[1];
    ALGEBRA(page,
            "<b>V</b> = [m₁<b>v</b>₁ + m₂<b>v</b>₂|m₁ + m₂] = [{1} × {2} + {3} × {4}|{1} + {3}] = "
            "<mark>{5} m/s</mark>",
            TERM(html_ball_of(page, a)->mass), vector_term(group, a->velocity_before, 0).text,
            TERM(html_ball_of(page, b)->mass), vector_term(group, b->velocity_before, 0).text,
            result.text);
}

static bool spins_before(const ImpactGroup *group)
{
    return group->balls[0].spin_before != 0 || group->balls[1].spin_before != 0;
}

static void write_pair_turning(const Page *page, const ImpactGroup *group, const Compound *body)
{
    Label moments[2], inertias[2];
    for (int i = 0; i < 2; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = html_ball_of(page, state);
        Vec2 arm = vec2_sub(state->position, body->center);
        double r = denoise(vec2_length(arm), sqrt(body->inertia / body->mass));
        double w = denoise(vec2_cross(vec2_unit(arm), state->velocity_before),
                           vec2_length(state->velocity_before));
        moments[i] = LABEL(spins_before(group) ? "{1} × {2} × {3} + {4} × {5}" : "{1} × {2} × {3}",
                           TERM(ball->mass), TERM(r), TERM(w), TERM(ball_inertia(ball)),
                           TERM(state->spin_before));
        inertias[i] =
            LABEL("{1} + {2} × {3}²", TERM(ball_inertia(ball)), TERM(ball->mass), TERM(r));
    }
    ELEMENT(page->out, "p", page->words->turning_symbols);
    ALGEBRA(page, "L = {1} = {2} + {3} = {4} kg·m²/s",
            spins_before(group) ? "m₁r₁w₁ + I₁ω₁ + m₂r₂w₂ + I₂ω₂" : "m₁r₁w₁ + m₂r₂w₂",
            moments[0].text, moments[1].text, NUMBER(body->angular_momentum));
    ALGEBRA(page, "I = I₁ + m₁r₁² + I₂ + m₂r₂² = {1} + {2} = {3} kg·m²", inertias[0].text,
            inertias[1].text, NUMBER(body->inertia));
}

static void work_energy(const Page *page, const KeptGroup *kept, const Compound *body, double spin)
{
    const ImpactGroup *group = &kept->group;
    MotionScale scale = motion_scale_of_group(page->model, group);
    double speed = denoise(vec2_length(body->velocity), motion_scale_speed(scale, body->mass));
    double before = kept->assessment.energy_before;
    double after = (body->mass * speed * speed + body->inertia * spin * spin) / 2;
    STEP(page, page->words->energy_kept);
    if (group->ball_count == 2 && !spins_before(group)) {
        const ImpactBall *a = &group->balls[0], *b = &group->balls[1];
        ALGEBRA(page, "K = ½m₁v₁² + ½m₂v₂² = ½ × {1} × {2}² + ½ × {3} × {4}² = {5} J",
                TERM(html_ball_of(page, a)->mass), TERM(vec2_length(a->velocity_before)),
                TERM(html_ball_of(page, b)->mass), TERM(vec2_length(b->velocity_before)),
                NUMBER(before));
    }
    ALGEBRA(page,
            spin == 0         ? "K′ = ½MV² = ½ × {1} × {2}² = {5} J"
            : body->has_pivot ? "K′ = ½Iω² = ½ × {3} × {4}² = {5} J"
                              : "K′ = ½MV² + ½Iω² = ½ × {1} × {2}² + ½ × {3} × {4}² = {5} J",
            TERM(body->mass), TERM(speed), TERM(body->inertia), TERM(spin), NUMBER(after));
    ALGEBRA(page, "{1} = K − K′ = {2} − {3} = <mark>{4} J</mark>", page->words->loss,
            NUMBER(before), NUMBER(after), NUMBER(denoise(before - after, before)));
}

void html_board_stick(const Page *page, const KeptGroup *kept)
{
    const ImpactGroup *group = &kept->group;
    Compound body = compound_of(page, group);
    double scale = html_group_speed(group) * sqrt(body.mass * body.inertia);
    double turning = body.can_turn ? denoise(body.angular_momentum, scale) : 0;
    double spin = body.inertia > 0 ? turning / body.inertia : 0;
    if (!body.has_pivot) {
        work_common_velocity(page, group, &body);
    }
    if (spin != 0) {
        STEP(page, body.has_pivot ? page->words->spin_at_pivot : page->words->spin);
        if (group->ball_count == 2) {
            write_pair_turning(page, group, &body);
        }
        ALGEBRA(page, "ω = [L|I] = [{1}|{2}] = <mark>{3} rad/s</mark>", NUMBER(turning),
                NUMBER(body.inertia), NUMBER(spin));
    }
    work_energy(page, kept, &body, spin);
}
