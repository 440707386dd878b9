/* The forces that are whatever it takes to hold something: supports, taut strings, friction at
 * rest, and the bond between two bodies that are sticking. Each is a row that prescribes one
 * relative speed. */
#ifndef CAROM_SIM_FORCES_CONSTRAINTS_H
#define CAROM_SIM_FORCES_CONSTRAINTS_H

#include "sim/detect/shapes.h"
#include "sim/forces/expansion.h"

enum {
    MOST_CONSTRAINTS = 160 /* they are solved together, in cubic time */
};

/* In the order of solving. Of two rows that say the same, the earlier bears. */
typedef enum {
    ROW_GRIP, /* friction at rest */
    ROW_VEER, /* friction across the heading of a body that starts to slip on a table */
    ROW_BOND,
    ROW_SUPPORT, /* it only pushes; a string is a support that faces inwards */
    ROW_PARTING  /* a contact that still touches, as it parts or grazes */
} RowKind;

typedef struct {
    RowKind kind;
    Touch touch;
    Attachment a, b;
    const ActivePulse *pulse; /* that sets its parting speed, or NULL for none */
    bool is_across;           /* the second of friction's two directions on a table */
    bool is_floor;            /* under a body that has friction on it */
    bool is_engaged;          /* its speed is to be held */
    bool bears;               /* and no earlier row already does */
    double mass;              /* the force that changes its parting speed at a rate of 1 */

    /* b feels force * normal, and a the opposite. */
    double force[SERIES_TERMS];
    Vec2 normal[SERIES_TERMS], arm_a[SERIES_TERMS], arm_b[SERIES_TERMS];
    double lever_a[SERIES_TERMS], lever_b[SERIES_TERMS];
    Bearing bearing;
} Row;

/* Starts zeroed. */
typedef struct {
    Expansion *expansion;
    ARRAY(Row) rows;
    Indexes order;   /* of all rows */
    Indexes bearing; /* those that bear */
    ARRAY(double) factors;
    ARRAY(double) steps;
} Constraints;

void constraints_free(Constraints *constraints);

/* Lists the rows, all engaged, and sets each mover's friction. */
void constraints_gather(Constraints *constraints, Expansion *expansion);

/* Adds the forces of order k, once the laws' are in. */
void constraints_apply(Constraints *constraints, int k);

/* Takes out of the starting velocities the rounding by which bearing rows close or part. */
void constraints_project(Constraints *constraints);

/* The term of order k of how much faster than prescribed the row parts. */
double constraints_slack(const Constraints *constraints, const Row *row, int k);

/* Whether a row that does not bear says only what those that bear already do. */
bool constraints_is_redundant(Constraints *constraints, const Row *row);

/* A redundant row as a blend of those that bear, by their place. Valid until the next solving. */
const double *constraints_blend(Constraints *constraints, const Row *row);

/* What the rows give the mover as friction, of order k. */
Vec2 constraints_friction(const Constraints *constraints, int mover, int k);

static inline Mover *constraints_mover(const Constraints *constraints, int index)
{
    return &constraints->expansion->movers.items[index];
}

static inline Row *constraints_bearing_row(const Constraints *constraints, int place)
{
    return &constraints->rows.items[constraints->bearing.items[place]];
}

#endif
