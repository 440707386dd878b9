#include "sim/impact/lone_impact.h"

#include "sim/detect/predict.h"
#include "sim/impact/collapse.h"
#include "sim/impact/record.h"
#include "sim/resting/contact_graph.h"

/* Here and below every field is named, or the compiler first clears the whole struct, slowly. */
ALWAYS_INLINE ImpactBall arrival(const World *world, const Disc *disc)
{
    double elapsed = world->now - disc->since;
    return (ImpactBall){
        .ball = disc->ball,
        .body_before = disc->ball,
        .body_after = disc->ball,
        .resting = disc_is_resting(world, (int)(disc - world->discs), world->now),
        .flew_free = disc_flew_free(disc),
        .position = vec2_add(disc->position, flight_shift(disc->velocity, world->gravity, elapsed)),
        .velocity_before = vec2_add_scaled(disc->velocity, world->gravity, elapsed),
        .velocity_after = {0, 0},
        .spin_before = 0,
        .spin_after = 0,
        .angle = 0,
    };
}

static void launch(const World *world, Disc *disc, Vec2 position, Vec2 velocity)
{
    disc->position = position;
    disc->velocity = velocity;
    disc->since = world->now;
    disc->version++;
}

static inline void note_impact(World *world, Disc *disc, double restitution)
{
    disc->flags &= ~(unsigned)DISC_DISTURBED;
    collapse_count_impact(world, disc, restitution);
    if (vec2_dot(disc->velocity, disc->velocity) > world->fastest * world->fastest) {
        world->fastest = vec2_length(disc->velocity);
    }
}

bool lone_impact_resolve(World *world, int disc, int collider)
{
    if (is_wall(world, collider) ||
        ((world->discs[disc].flags | world->discs[collider].flags) & DISC_SPECIAL)) {
        return false;
    }
    const int pair[] = {disc, collider}; /* indexed, since a branch would be a coin toss */
    bool in_order = world->discs[disc].ball < world->discs[collider].ball;
    Disc *a = &world->discs[pair[!in_order]];
    Disc *b = &world->discs[pair[in_order]];
    ImpactBall balls[2] = {arrival(world, a), arrival(world, b)};
    Vec2 normal = vec2_unit(vec2_sub(balls[1].position, balls[0].position));
    Vec2 velocity = vec2_sub(balls[0].velocity_before, balls[1].velocity_before);
    double closing = vec2_dot(velocity, normal);
    Restitution rule = world->shared_restitution.kind == RESTITUTION_UNSET
                           ? world_restitution(world, disc, collider)
                           : world->shared_restitution;
    bool barely = closing <= world_noise_speed(world) + 1e-4 * fabs(vec2_cross(velocity, normal));
    if (barely || restitution_sticks(rule) ||
        (collapse_threatens(world, a) && collapse_threatens(world, b))) {
        return false;
    }

    double restitution = rule.e;
    double kick = (1 + restitution) * closing / (a->mass + b->mass);
    balls[0].velocity_after = vec2_add_scaled(balls[0].velocity_before, normal, -kick * b->mass);
    balls[1].velocity_after = vec2_add_scaled(balls[1].velocity_before, normal, kick * a->mass);
    launch(world, a, balls[0].position, balls[0].velocity_after);
    launch(world, b, balls[1].position, balls[1].velocity_after);

    /* Predicting looks at every neighbour anyway, so it is cheaper to act first and undo. */
    if (predict_disc(world, disc) > 1 || predict_disc(world, collider) > 1) {
        launch(world, a, balls[0].position, balls[0].velocity_before);
        launch(world, b, balls[1].position, balls[1].velocity_before);
        return false;
    }
    note_impact(world, a, restitution);
    note_impact(world, b, restitution);
    Impact impact = {.kind = IMPACT_BALL,
                     .a = 0,
                     .b = 1,
                     .wall = -1,
                     .peg = -1,
                     .restitution = restitution,
                     .normal = normal,
                     .impulse = kick * a->mass * b->mass,
                     .energy = 0,
                     .entry = 0,
                     .point = {0, 0}};
    record_send(world, &(ImpactGroup){
                           .impacts = &impact, .impact_count = 1, .balls = balls, .ball_count = 2});
    return true;
}
