/* The forces that a law gives outright: springs, pushes, pulses and sliding on a table. Those that
 * are whatever it takes to hold something are in constraints.h. A new kind of force is one entry in
 * the table of laws. */
#ifndef CAROM_SIM_FORCES_LAWS_H
#define CAROM_SIM_FORCES_LAWS_H

#include "sim/forces/expansion.h"

typedef struct {
    ForceKind kind;
    int entry;          /* in the model's springs, or the world's pulses */
    int disc, collider; /* the second, unless NOTHING, feels the opposite force */
    Attachment on, against;
    double scale; /* of the force, against which its errors are small */
    Vec2 force[SERIES_TERMS];
    Bearing bearing; /* of a spring, or of a velocity that curves */
} Load;

typedef ARRAY(Load) Loads;

/* Every body that has friction gets a load for it. On a floor, or at rest, its terms are 0. */
void laws_gather(Loads *loads, const Expansion *expansion);

/* Works out the terms of order k, and adds them to the movers. */
void laws_apply(Loads *loads, Expansion *expansion, int k);

/* How long, up to `limit`, every law's series holds. */
double laws_hold_for(const Loads *loads, const Expansion *expansion, double limit);

#endif
