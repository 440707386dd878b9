/* Going slack, lifting off, breaking loose: which constraints bear at the start of a piece, and
 * when that next changes. */
#ifndef CAROM_SIM_FORCES_TRANSITIONS_H
#define CAROM_SIM_FORCES_TRANSITIONS_H

#include "sim/forces/constraints.h"

/* The share of the forces on a body by which a support may pull, or friction exceed its limit. */
#define FORCE_TOLERANCE 2e-13

/* After order 0: changes the first row or friction whose state is impossible. False if none is. */
bool transitions_revise(Constraints *constraints);

/* How long, up to `limit`, every row keeps its state. */
double transitions_first(const Constraints *constraints, double limit);

/* A force below this is rounding. */
double transitions_force_tolerance(const Constraints *constraints, const Row *row);

#endif
