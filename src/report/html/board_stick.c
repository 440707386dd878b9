/* Balls that stick, on the board: their common velocity, their spin and the energy lost. */
#include "report/html/board.h"

/* The balls of a group just before it, taken as one body. */
typedef struct {
    double mass;
    Vec2 center, velocity;
    double inertia, angular_momentum; /* about the centre */
} Lump;

static Lump lump_of(const Page *page, const ImpactGroup *group)
{
    Lump lump = {0};
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        double mass = html_ball_of(page, state)->mass;
        lump.mass += mass;
        lump.center = vec2_lerp(lump.center, state->position, mass / lump.mass);
        lump.velocity = vec2_lerp(lump.velocity, state->velocity_before, mass / lump.mass);
    }
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = html_ball_of(page, state);
        Vec2 arm = vec2_sub(state->position, lump.center);
        Vec2 relative = vec2_sub(state->velocity_before, lump.velocity);
        double own = ball->mass * ball->radius * ball->radius / 2;
        lump.inertia += own + ball->mass * vec2_dot(arm, arm);
        lump.angular_momentum += own * state->spin_before + ball->mass * vec2_cross(arm, relative);
    }
    return lump;
}

static Label velocity_term(const ImpactGroup *group, int index)
{
    Vec2 axis = html_group_axis(group), velocity = group->balls[index].velocity_before;
    double speed = html_group_speed(group);
    return vec2_is_zero(axis) ? page_vector(velocity, speed)
                              : html_term(page_tidy(vec2_dot(velocity, axis), speed));
}

static void work_common_velocity(const Page *page, const ImpactGroup *group, const Lump *lump)
{
    double speed = html_group_speed(group);
    Label result = html_group_vector(group, lump->velocity, speed);
    STEP(page, page->words->common_velocity);
    if (group->ball_count > 2) {
        ALGEBRA(page, "<b>V</b> = [Σ m <b>v</b>|Σ m] = [{1}|{2}] = <mark>{3} m/s</mark>",
                html_group_vector(group, vec2_scale(lump->velocity, lump->mass), speed * lump->mass)
                    .text,
                NUMBER(lump->mass), result.text);
        return;
    }
    const ImpactBall *balls = group->balls;
    ALGEBRA(page,
            "<b>V</b> = [m₁<b>v</b>₁ + m₂<b>v</b>₂|m₁ + m₂] = [{1} × {2} + {3} × {4}|{1} + {3}] = "
            "<mark>{5} m/s</mark>",
            TERM(html_ball_of(page, &balls[0])->mass), velocity_term(group, 0).text,
            TERM(html_ball_of(page, &balls[1])->mass), velocity_term(group, 1).text, result.text);
}

/* For two balls that do not spin, K, L and I have forms short enough to put the numbers into. */
static bool is_plain_pair(const ImpactGroup *group)
{
    return group->ball_count == 2 && group->balls[0].spin_before == 0 &&
           group->balls[1].spin_before == 0;
}

static void write_pair_turning(const Page *page, const ImpactGroup *group, const Lump *lump)
{
    const ImpactBall *a = &group->balls[0], *b = &group->balls[1];
    const Ball *first = html_ball_of(page, a), *second = html_ball_of(page, b);
    double reduced = first->mass * second->mass / lump->mass;
    double distance = vec2_distance(a->position, b->position);
    double across = vec2_cross(vec2_unit(vec2_sub(b->position, a->position)),
                               vec2_sub(b->velocity_before, a->velocity_before));
    ALGEBRA(page, page->words->turning_symbols, NUMBER(reduced), NUMBER(distance), NUMBER(across));
    ALGEBRA(page, "L = μ d w = {1} × {2} × {3} = {4} kg·m²/s", TERM(reduced), TERM(distance),
            TERM(across), NUMBER(lump->angular_momentum));
    ALGEBRA(page,
            "I = μd² + ½m₁r₁² + ½m₂r₂² = {1} × {2}² + ½ × {3} × {4}² + ½ × {5} × {6}² = {7} kg·m²",
            TERM(reduced), TERM(distance), TERM(first->mass), TERM(first->radius),
            TERM(second->mass), TERM(second->radius), NUMBER(lump->inertia));
}

static void write_energy_before(const Page *page, const ImpactGroup *group, double energy)
{
    const ImpactBall *a = &group->balls[0], *b = &group->balls[1];
    double speed = html_group_speed(group);
    if (is_plain_pair(group)) {
        ALGEBRA(page, "K = ½m₁v₁² + ½m₂v₂² = ½ × {1} × {2}² + ½ × {3} × {4}² = {5} J",
                TERM(html_ball_of(page, a)->mass),
                TERM(page_tidy(vec2_length(a->velocity_before), speed)),
                TERM(html_ball_of(page, b)->mass),
                TERM(page_tidy(vec2_length(b->velocity_before), speed)), NUMBER(energy));
    }
}

void html_board_stick(const Page *page, const KeptGroup *kept)
{
    const Words *words = page->words;
    const ImpactGroup *group = &kept->group;
    Lump lump = lump_of(page, group);
    double scale = html_group_speed(group);
    double speed = page_tidy(vec2_length(lump.velocity), scale);
    double turning = page_tidy(lump.angular_momentum, scale * sqrt(lump.mass * lump.inertia));
    double spin = turning / lump.inertia;
    double before = kept->assessment.energy_before;
    double after = (lump.mass * speed * speed + lump.inertia * spin * spin) / 2;

    work_common_velocity(page, group, &lump);
    if (spin != 0) {
        STEP(page, words->spin);
        if (is_plain_pair(group)) {
            write_pair_turning(page, group, &lump);
        }
        ALGEBRA(page, "ω = [L|I] = [{1}|{2}] = <mark>{3} rad/s</mark>", NUMBER(turning),
                NUMBER(lump.inertia), NUMBER(spin));
    }
    STEP(page, words->energy_kept);
    write_energy_before(page, group, before);
    if (spin == 0) {
        ALGEBRA(page, "K′ = ½MV² = ½ × {1} × {2}² = {3} J", TERM(lump.mass), TERM(speed),
                NUMBER(after));
    } else {
        ALGEBRA(page, "K′ = ½MV² + ½Iω² = ½ × {1} × {2}² + ½ × {3} × {4}² = {5} J", TERM(lump.mass),
                TERM(speed), TERM(lump.inertia), TERM(spin), NUMBER(after));
    }
    ALGEBRA(page, "{1} = K − K′ = {2} − {3} = <mark>{4} J</mark>", words->loss, NUMBER(before),
            NUMBER(after), NUMBER(page_tidy(before - after, before)));
}
