/* The gap between a disc and a collider, and when it will close. */
#ifndef CAROM_SIM_DETECT_CONTACT_H
#define CAROM_SIM_DETECT_CONTACT_H

#include <float.h>

#include "base/lanes.h"
#include "sim/motion/motion.h"

typedef struct {
    int a, b;    /* a moving disc and a collider */
    Vec2 normal; /* from a to b */
    double gap;
    double closing;   /* the speed at which the gap shrinks */
    double sliding;   /* the relative speed across the normal */
    double curvature; /* of a's path round b while they touch; 0 on the face of a wall */
    double pressing;  /* the rate at which `closing` grows */
    double push;      /* a bound on that rate along this same normal, from now on */
    double lever_a, lever_b;
    double precision; /* the rounding error in the gap */
    double tolerance; /* a gap under this counts as touching */

    /* Only shapes.h sets these. */
    Vec2 point;  /* where they touch */
    double bend; /* the rate at which the curves of their paths alone would part them */
} Contact;

typedef ARRAY(Contact) Contacts;

/* Rounding grows with the distance from the origin. */
static inline double contact_precision(Vec2 position, double radius)
{
    return 4 * DBL_EPSILON * (fabs(position.x) + fabs(position.y) + radius);
}

static inline double contact_tolerance(double precision, double smaller_radius)
{
    return 1e-10 * smaller_radius + precision;
}

static inline bool contact_touches(const Contact *contact)
{
    return contact->gap <= contact->tolerance;
}

/* When a gap closes at this speed and acceleration, or INFINITY. An overlap that never opens gives
 * the time at which it is least. */
static inline double time_to_close(double gap, double closing, double push)
{
    double discriminant = closing * closing + 2 * push * gap;
    if (closing > 0) {
        /* This form of the root does not cancel when the gap is small. */
        return discriminant < 0 ? INFINITY : greater(2 * gap, 0) / (closing + sqrt(discriminant));
    }
    return push > 0 ? (sqrt(greater(discriminant, 0)) - closing) / push : INFINITY;
}

typedef struct {
    Vec2 normal;
    double gap, curvature;
} Separation;

/* A pile measures millions of contacts, so the way to those of two plain balls is all inline, and
 * each caller pays only for the fields that it reads. */
ALWAYS_INLINE Separation separation_from_point(Vec2 from, Vec2 point, double reach)
{
    Vec2 offset = vec2_sub(point, from);
    double distance = vec2_length(offset);
    Lanes unit = distance > 0 ? lanes_of(offset) / distance : (Lanes){1, 0};
    Vec2 normal = vec2(unit[0], unit[1]);
    return (Separation){normal, distance - reach, 1 / greater(distance, DBL_MIN)};
}

/* As if neither turned. */
ALWAYS_INLINE Contact contact_across(Pair pair, Separation separation, const Motion *a,
                                     const Motion *b, double precision, double smaller_radius)
{
    Vec2 velocity = vec2_sub(a->velocity, b->velocity);
    double sliding = vec2_cross(separation.normal, velocity);
    double push = vec2_dot(vec2_sub(a->acceleration, b->acceleration), separation.normal);
    return (Contact){.a = pair.a,
                     .b = pair.b,
                     .normal = separation.normal,
                     .gap = separation.gap,
                     .closing = vec2_dot(velocity, separation.normal),
                     .sliding = sliding,
                     .curvature = separation.curvature,
                     .pressing = push - sliding * sliding * separation.curvature,
                     .push = push,
                     .lever_a = 0,
                     .lever_b = 0,
                     .precision = precision,
                     .tolerance = contact_tolerance(precision, smaller_radius),
                     .point = {0, 0},
                     .bend = 0};
}

ALWAYS_INLINE Contact contact_of_plain(const World *world, int disc, const Motion *a, int other,
                                       const Motion *b)
{
    double radius = world->discs[disc].radius;
    double other_radius = world->discs[other].radius;
    return contact_across((Pair){disc, other},
                          separation_from_point(a->position, b->position, radius + other_radius), a,
                          b,
                          greater(contact_precision(a->position, radius),
                                  contact_precision(b->position, other_radius)),
                          lesser(radius, other_radius));
}

/* Two discs, neither of which turns. */
static inline bool contact_is_plain(const World *world, int disc, int collider)
{
    return !is_wall(world, collider) &&
           !((world->discs[disc].flags | world->discs[collider].flags) & DISC_TURNS);
}

Contact contact_of_any(const World *world, int disc, int collider, double time);

ALWAYS_INLINE Contact contact_at(const World *world, int disc, int collider, double time)
{
    if (!contact_is_plain(world, disc, collider)) {
        return contact_of_any(world, disc, collider, time);
    }
    Motion a = body_motion_at(world, disc, time);
    Motion b = body_motion_at(world, collider, time);
    return contact_of_plain(world, disc, &a, collider, &b);
}

ALWAYS_INLINE Contact contact_now(const World *world, int disc, int collider)
{
    return contact_at(world, disc, collider, world->now);
}

Contact contact_of_any_coasted(const World *world, int disc, int collider, double elapsed);

/* The contact if both bodies, which must be anchored, coasted for `elapsed` without accelerating.
 */
ALWAYS_INLINE Contact contact_after_coasting(const World *world, int disc, int collider,
                                             double elapsed)
{
    if (!contact_is_plain(world, disc, collider)) {
        return contact_of_any_coasted(world, disc, collider, elapsed);
    }
    Motion a = body_motion_anchored(world, disc);
    Motion b = body_motion_anchored(world, collider);
    a.position = vec2_add_scaled(a.position, a.velocity, elapsed);
    b.position = vec2_add_scaled(b.position, b.velocity, elapsed);
    return contact_of_plain(world, disc, &a, collider, &b);
}

/* contact_now for a resting contact during a rest step, when both its ends are anchored. */
ALWAYS_INLINE Contact contact_of_held(const World *world, const RestingContact *held)
{
    if (!contact_is_plain(world, held->a, held->b)) {
        return contact_of_any(world, held->a, held->b, world->now);
    }
    Motion a = body_motion_anchored(world, held->a);
    Motion b = body_motion_anchored(world, held->b);
    return contact_of_plain(world, held->a, &a, held->b, &b);
}

/* A cheap first test: false means that the gap is wider than `gap`. */
static inline bool contact_may_be_within(const World *world, const Motion *motion, int disc,
                                         int collider, double gap)
{
    if (is_wall(world, collider)) {
        return true;
    }
    Vec2 offset = vec2_sub(motion_at(world, collider, world->now).position, motion->position);
    double reach = world->discs[disc].radius + world->discs[collider].radius + gap;
    return vec2_dot(offset, offset) <= reach * reach;
}

/* Another: true means that the two are not closing, or only by rounding. */
static inline bool contact_is_plainly_parting(const World *world, int disc, int collider)
{
    if (!contact_is_plain(world, disc, collider)) {
        return false;
    }
    Motion a = body_motion_at(world, disc, world->now);
    Motion b = body_motion_at(world, collider, world->now);
    return vec2_dot(vec2_sub(b.position, a.position), vec2_sub(a.velocity, b.velocity)) < 0;
}

/* How long the disc, on the face of a wall, will take to slide to its end; or INFINITY. */
double contact_time_to_wall_end(const World *world, int disc, int collider);

typedef struct {
    double time;  /* INFINITY if nothing happens by the horizon */
    bool certain; /* otherwise the search only got this far */
    bool starts_touching;
} Meeting;

/* When the pair first needs attention, from `start` on. A resting pair may close slowly. */
Meeting contact_find_meeting(const World *world, int disc, int collider, const RestingContact *held,
                             double start, double horizon);

#endif
