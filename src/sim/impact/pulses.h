/* Impacts that take time. Each is first solved as if instant. That is then undone, and its impulse
 * is spread over the time as a force. */
#ifndef CAROM_SIM_IMPACT_PULSES_H
#define CAROM_SIM_IMPACT_PULSES_H

#include "sim/world.h"

/* Call before a group's velocities change, so that pulses_spread can undo it. */
void pulses_save_state(World *world);

/* Gives the recorded group its pulses and, if it can last, starts it. */
void pulses_spread(World *world, bool plastic);

/* The Taylor term of order k, from now, of the force as a multiple of `along`. */
double pulse_rate_term(const ActivePulse *pulse, int k);

/* How long until its force has a corner, or ends. */
double pulse_time_to_corner(const ActivePulse *pulse);

/* Call before each piece. */
void pulses_aim(World *world);

/* Moves them on by the length of a piece, and ends those that are done. */
void pulses_advance(World *world, double length);

#endif
