/* The commonest event by far: two free balls meet while touching nothing else. */
#ifndef CAROM_SIM_IMPACT_LONE_IMPACT_H
#define CAROM_SIM_IMPACT_LONE_IMPACT_H

#include "sim/world.h"

/* False, with neither path changed, for any other impact. The caller must then predict both. */
bool lone_impact_resolve(World *world, int disc, int collider);

#endif
