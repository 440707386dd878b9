/* What must hold of the world between any two events. */
#ifndef CAROM_SIM_VALIDATE_H
#define CAROM_SIM_VALIDATE_H

#include "sim/world.h"

/* Asserts it all, if the build CHECKS_INVARIANTS. It takes time in proportion to the scene. */
void world_validate(const World *world);

#endif
