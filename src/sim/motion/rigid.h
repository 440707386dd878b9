/* Joining discs into rigid bodies, and taking one out again. */
#ifndef CAROM_SIM_MOTION_RIGID_H
#define CAROM_SIM_MOTION_RIGID_H

#include "sim/world.h"

/* Makes a disc a body that can turn, as every one is in pieces, with the spin that it starts with.
 */
void rigid_start(World *world, int disc);

/* Makes the bodies one, keeping their momentum and angular momentum as far as a pivot, or a part
 * that never turns, allows. They must be awake. */
void rigid_merge(World *world, const int *bodies, int count);

/* Makes the disc a body of its own. No disc's velocity or spin changes. */
void rigid_detach(World *world, int disc);

#endif
