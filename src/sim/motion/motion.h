/* Where colliders are. A body keeps its state as of its last change and is evaluated on demand, so
 * free flight has no integration error. */
#ifndef CAROM_SIM_MOTION_MOTION_H
#define CAROM_SIM_MOTION_MOTION_H

#include "sim/world.h"

#define FOR_EACH_MEMBER(world, body, member)                                                       \
    for (int(member) = (body); (member) != NOTHING; (member) = next_member((world), (member)))

/* A disc's centre at one instant. */
typedef struct {
    Vec2 position, velocity;
    Vec2 acceleration; /* of its body's centre: the pivot, or else the centre of mass */
    Vec2 arm;
    double spin, spin_rate;
    double angle;
} Motion;

static inline int next_member(const World *world, int disc)
{
    return world->discs[disc].flags & DISC_TURNS ? world->cold[disc].next_member : NOTHING;
}

static inline Vec2 flight_shift(Vec2 velocity, Vec2 acceleration, double elapsed)
{
    return vec2_scale(vec2_add_scaled(velocity, acceleration, elapsed / 2), elapsed);
}

static inline Vec2 body_acceleration(const World *world, int body)
{
    unsigned flags = world->discs[body].flags;
    if (flags & DISC_FORCED) {
        return world->cold[body].acceleration;
    }
    return flags & DISC_FIXED ? vec2(0, 0) : world->gravity;
}

static inline double body_mass(const World *world, int body)
{
    return world->discs[body].flags & DISC_TURNS ? world->cold[body].mass : world->discs[body].mass;
}

static inline double body_inverse_mass(const World *world, int body)
{
    return world->discs[body].flags & DISC_PIVOTED ? 0 : 1 / body_mass(world, body);
}

static inline double body_inverse_inertia(const World *world, int body)
{
    bool turns = (world->discs[body].flags & DISC_TURNS) && world->cold[body].inertia > 0;
    return turns ? 1 / world->cold[body].inertia : 0;
}

static inline bool collider_can_turn(const World *world, int collider)
{
    return is_movable(world, collider) &&
           body_inverse_inertia(world, world->discs[collider].body) > 0;
}

static inline double body_spin(const World *world, int body)
{
    return world->discs[body].flags & DISC_TURNS ? world->cold[body].spin : 0;
}

static inline int body_label(const World *world, int body)
{
    return world->discs[body].flags & DISC_TURNS ? world->cold[body].label
                                                 : world->discs[body].ball;
}

/* The motion of a body's centre, on its parabola. */
static inline Motion body_motion_at(const World *world, int body, double time)
{
    const Disc *leader = &world->discs[body];
    double elapsed = time - leader->since;
    Vec2 acceleration = body_acceleration(world, body);
    return (Motion){
        .position =
            vec2_add(leader->position, flight_shift(leader->velocity, acceleration, elapsed)),
        .velocity = vec2_add_scaled(leader->velocity, acceleration, elapsed),
        .acceleration = acceleration,
    };
}

/* The same now, for a peg or a body that is anchored. */
static inline Motion body_motion_anchored(const World *world, int body)
{
    const Disc *leader = &world->discs[body];
    INVARIANT(leader->since == world->now || (leader->flags & DISC_FIXED));
    return (Motion){.position = leader->position,
                    .velocity = leader->velocity,
                    .acceleration = body_acceleration(world, body)};
}

Motion motion_of_member_at(const World *world, int disc, double time);

static inline Motion motion_at(const World *world, int disc, double time)
{
    if (world->discs[disc].flags & DISC_TURNS) {
        return motion_of_member_at(world, disc, time);
    }
    return body_motion_at(world, disc, time);
}

/* The path of a disc's centre, whose body has a trajectory. */
Curve motion_curve(const World *world, int disc);

/* The acceleration of the point at `arm`. */
static inline Vec2 motion_point_acceleration(const Motion *motion)
{
    Vec2 inward = vec2_add_scaled(motion->acceleration, motion->arm, -motion->spin * motion->spin);
    return vec2_add_scaled(inward, vec2_perp(motion->arm), motion->spin_rate);
}

/* A bound on the acceleration that turning gives a disc, until forces are next worked out. */
static inline double motion_whirl(const World *world, const Motion *motion)
{
    if (vec2_is_zero(motion->arm)) {
        return 0;
    }
    double top_spin = fabs(motion->spin) + fabs(motion->spin_rate) * world->rest_step;
    return (top_spin * top_spin + fabs(motion->spin_rate)) * vec2_length(motion->arm);
}

/* The speed of the body's fastest disc, or a little more. The body must be anchored. */
double body_top_speed(const World *world, int body);

/* The work that contact forces have done on the body between its anchor and `time`. */
double body_contact_work(const World *world, int body, double time);

/* Restates the body's motion as of now. Every function below does this first. */
void body_anchor(World *world, int body);

void body_set_velocity(World *world, int body, Vec2 velocity, double spin);

/* Sets the velocity where no impact is logged. */
void body_nudge(World *world, int body, Vec2 velocity, double spin);

void body_set_acceleration(World *world, int body, Vec2 acceleration, double spin_rate);
void body_set_free(World *world, int body);

/* Moves the body without changing its velocity, and books the potential energy as a correction. */
void body_displace(World *world, int body, Vec2 shift, double angle);

#endif
