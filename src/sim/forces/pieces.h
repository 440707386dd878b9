/* Motion under lasting forces, a piece at a time. Between two events every body follows its Taylor
 * series, which is just a parabola where its forces are constant. A piece ends at the first event,
 * or where its series would lose a digit: never at a timestep, and never because it was sampled. */
#ifndef CAROM_SIM_FORCES_PIECES_H
#define CAROM_SIM_FORCES_PIECES_H

#include "sim/world.h"

Pieces *pieces_create(World *world);
void pieces_destroy(Pieces *pieces);

/* Of the piece under way; INFINITY if there is none. */
double pieces_length(const World *world);

/* When it ends, in absolute time. */
double pieces_end_time(const World *world);

/* Gives every body its trajectory, up to an absolute time at the latest, and tells the listener. */
void pieces_begin(World *world, double latest);

/* Brings every body, the pulses and the epoch to the end of the piece. */
void pieces_finish(World *world);

/* The work of the forces up to a time in the present piece. */
RestingLedger pieces_ledger(const World *world, double time);

#endif
