/* The arrows of forces that last, and of turning: spins, lever arms and a pivot's impulse. */
#ifndef CAROM_SCENE_STAGE_FORCES_H
#define CAROM_SCENE_STAGE_FORCES_H

#include "scene/stage/diagram.h"

void forces_add(Diagram *diagram, const Shot *shot);
void turning_add(Diagram *diagram, const Shot *shot);

#endif
