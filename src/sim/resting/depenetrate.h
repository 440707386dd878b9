/* Moving resting bodies out of the overlap that they have sunk into. No velocity changes. */
#ifndef CAROM_SIM_RESTING_DEPENETRATE_H
#define CAROM_SIM_RESTING_DEPENETRATE_H

#include "sim/resting/awake_set.h"

/* Returns the deepest overlap that it found to mend. */
double depenetrate(World *world, const AwakeSet *awake);

#endif
