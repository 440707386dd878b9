/* Moving linked bodies out of the overlap that they have sunk into. No velocity changes. */
#ifndef CAROM_SIM_RESTING_MEND_H
#define CAROM_SIM_RESTING_MEND_H

#include "sim/resting/roster.h"

/* Returns the deepest overlap that it found to mend. */
double mend_overlaps(World *world, const Roster *roster);

#endif
