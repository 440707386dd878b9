/* Motion under forces, as the simulator tells it: a span of time, each body's path, and each force
 * with its source. Paths and forces are polynomials in the time since the piece began.
 *
 * A model that is `in_pieces` is told whole. Each piece holds every moving ball and knows its
 * length, and the pieces follow one another from the start to the duration, with groups of impacts
 * between them.
 *
 * In any other model a piece is a rest step, and holds only the bodies in resting contact. Each
 * keeps its acceleration, through any impacts, until a later piece holds it or an explosion breaks
 * it up. Bodies that stick meanwhile share out their accelerations by mass. */
#ifndef CAROM_MODEL_PIECE_H
#define CAROM_MODEL_PIECE_H

#include "base/vec2.h"

enum {
    PARABOLA_TERMS = 3
};

typedef enum {
    FORCE_SUPPORT,  /* between things that touch, along their normal */
    FORCE_FRICTION, /* from the table or the floor, on a whole body */
    FORCE_STRING,
    FORCE_SPRING,
    FORCE_PUSH,
    FORCE_PULSE, /* of a collision that takes time. A support may bear weight beside it */
    FORCE_BOND   /* holds two bodies on course while they take time to stick; any direction */
} ForceKind;

/* Gravity is not listed, nor is what a pivot gives. */
typedef struct {
    ForceKind kind;
    int ball;  /* on which it acts */
    int other; /* the ball or peg that feels the opposite force, or -1 */
    int wall;  /* or -1 */
    int entry; /* in the model's strings, springs or pushes; otherwise -1 */

    /* For a support: where it acts at the start. Every other force acts at the ball's centre. */
    Vec2 point;

    /* In a rest step: an impulse on `ball` at the start, which takes out a slow approach. */
    Vec2 absorbed;
} Force;

/* One ball. Its body's centre, which is the pivot if it has one and otherwise the centre of mass,
 * and the angle that the body turns through, are polynomials that every ball of the body repeats.
 * The ball is at the centre plus `arm`, turned by that angle. */
typedef struct {
    int ball;
    int body; /* the lowest ball number in it */
    Vec2 arm;
    double angle; /* that the ball had turned by the start */

    /* In a rest step, what was done to the body at the start, in this order. */
    Vec2 shift;  /* of its centre, out of overlap */
    double turn; /* likewise */
    bool sleeps; /* after the absorbed impulses it was stopped, and the forces hold it still */
} Path;

typedef struct {
    double time;
    double length;  /* of a rest step: how long its forces were worked out to last */
    int term_count; /* of every polynomial, lowest power first; at least 3 */

    int path_count; /* the balls of one body stand together */
    const Path *paths;
    const Vec2 *centre_terms; /* term_count for each path */
    const double *turn_terms; /* likewise; the first is 0 */

    int force_count;
    const Force *forces;
    const Vec2 *force_terms; /* piece_force_term_count for each force */
} Piece;

/* A force has the terms of an acceleration. */
static inline int piece_force_term_count(const Piece *piece)
{
    return piece->term_count - 2;
}

#endif
