/* What the forces of a piece do: the accelerations that they explain, and their work and impulse.
 */
#ifndef CAROM_VERIFY_DYNAMICS_H
#define CAROM_VERIFY_DYNAMICS_H

#include "verify/ledger.h"
#include "verify/tracker.h"

/* Adds the work and impulse of the forces, and leaves the tracker sampled at `to`. `is_final` when
 * the whole piece is booked for good. */
void dynamics_integrate(Tracker *tracker, double from, double to, Accounts *accounts,
                        bool is_final);

/* Sets the size of each force, and adds it to the load of its bodies. */
void dynamics_weigh_forces(Tracker *tracker);

/* Holds F = ma and each force's law at ten times in the piece, of which the last is its end. */
void dynamics_judge_piece(Tracker *tracker);

#endif
