/* The Taylor series of every body's motion, found one order at a time. The forces of order k need
 * only the motion up to order k, and give the velocities of order k + 1. Nothing here takes more
 * than + - * / and square roots, so every compiler gives the same bits. */
#ifndef CAROM_SIM_FORCES_EXPANSION_H
#define CAROM_SIM_FORCES_EXPANSION_H

#include "sim/motion/motion.h"

enum {
    FORCE_TERMS = SERIES_TERMS - 2,
    GROUND_MOVER = 0 /* stands for all that is fixed */
};

typedef enum {
    FRICTION_NONE,
    FRICTION_HOLDS,
    FRICTION_SLIPS,  /* from rest */
    FRICTION_SLIDES, /* in a straight line */
    FRICTION_CURVES
} FrictionState;

/* A body, as the series of its centre and its turning. */
typedef struct {
    int body;
    double inverse_mass, inverse_inertia; /* 0 for what it cannot do */
    Vec2 moment;                          /* of its mass about its pivot */
    bool shows_turn;                      /* it is more than a ball spinning on its own centre */
    Vec2 position[SERIES_TERMS], velocity[SERIES_TERMS];
    double spin[SERIES_TERMS];
    Vec2 turn[SERIES_TERMS]; /* (cos, sin) of the angle since the start */

    FrictionState friction;
    double grip;  /* on a table the most that friction gives, and on a floor its coefficient */
    Vec2 heading; /* in which it slips or slides */

    /* While it slips on a table: its acceleration at the start, and (cos, sin) of the angle by
     * which its direction has left `heading`. */
    double slip_rate;
    Vec2 veer[SERIES_TERMS];
    const Vec2 *guide; /* the normal of a wall or string along which it must slip, or NULL */
    bool was_guided;   /* and held, until the guide gave way */

    /* The sizes of all that has been added to this order's velocity and spin, to tell rounding. */
    Vec2 gross;
    double gross_spin;
    double force_scale; /* of the forces on it in this piece */
} Mover;

/* A point that is fixed in a mover, at `arm` from its centre at the start. */
typedef struct {
    int mover;
    Vec2 arm;
} Attachment;

/* A vector that changes, with its length and direction. */
typedef struct {
    Vec2 offset[SERIES_TERMS], unit[SERIES_TERMS];
    double length[SERIES_TERMS];
} Bearing;

typedef struct {
    World *world;
    ARRAY(Mover) movers;
    int force_terms; /* found so far */
} Expansion;

/* Lists the bodies, with their present state as the terms of order 0. */
void expansion_begin(Expansion *expansion, World *world);

/* Gives the positions and turns of order k + 1, and starts that order's velocities from gravity. */
void expansion_open_order(Expansion *expansion, int k);

/* Clears what is only rounding from the velocities of order k + 1, so that rest is exact. */
void expansion_close_order(Expansion *expansion, int k);

/* Adds a force and a torque of order k. */
void mover_add_force(Mover *mover, int k, Vec2 force, double torque);

Trajectory mover_trajectory(const Mover *mover, int term_count);

/* The centre of a ball, or the ground for anything else. */
Attachment expansion_attach(const Expansion *expansion, int collider);

static inline Vec2 attachment_arm(const Expansion *expansion, Attachment point, int k)
{
    return vec2_rotate(point.arm, expansion->movers.items[point.mover].turn[k]);
}

/* Of order k, from 1 up. */
static inline Vec2 attachment_displacement(const Expansion *expansion, Attachment point, int k)
{
    return vec2_add(expansion->movers.items[point.mover].position[k],
                    attachment_arm(expansion, point, k));
}

/* Sets the offset's term of order k, and with it the length's and the direction's. */
void bearing_extend(Bearing *bearing, int k, Vec2 offset);

/* The longest time, up to `limit`, over which a term of this size and order stays below `error`. */
double expansion_span(double size, int order, double error, double limit);

#endif
