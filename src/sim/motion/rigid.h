/* Joining discs into rigid bodies, and taking one out again. */
#ifndef CAROM_SIM_MOTION_RIGID_H
#define CAROM_SIM_MOTION_RIGID_H

#include "sim/world.h"

/* Makes the bodies one, keeping their momentum and angular momentum. They must be awake. */
void rigid_merge(World *world, const int *bodies, int count);

/* Makes the disc a body of its own. No disc's velocity or spin changes. */
void rigid_detach(World *world, int disc);

#endif
