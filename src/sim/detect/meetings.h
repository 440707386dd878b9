/* When bodies that follow trajectories next touch. Each way in which two outlines can meet is a
 * polynomial that falls through 0, so the time is exact and no graze is missed. */
#ifndef CAROM_SIM_DETECT_MEETINGS_H
#define CAROM_SIM_DETECT_MEETINGS_H

#include "sim/world.h"

/* The first time, up to `limit`, at which a pair meets, a string comes taut, or a pair that already
 * touches comes to do so by another face or corner. Every body must have its trajectory. */
double meetings_first(const World *world, double limit);

#endif
