/* The two classroom models, which look for overlap after each step instead of finding impacts. */
#ifndef CAROM_SIM_IMPACT_OVERLAP_MODELS_H
#define CAROM_SIM_IMPACT_OVERLAP_MODELS_H

#include "sim/world.h"

/* Pairs of ball numbers, in the order of a double loop with i < j. Starts zeroed. */
typedef struct {
    Pairs present, previous;
} Overlaps;

void overlap_models_step(World *world, Overlaps *overlaps);
void overlaps_free(Overlaps *overlaps);

#endif
