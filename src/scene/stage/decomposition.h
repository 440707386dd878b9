/* What a freeze adds to a stage: the normal and the tangent, and each arrow split along them. */
#ifndef CAROM_SCENE_STAGE_DECOMPOSITION_H
#define CAROM_SCENE_STAGE_DECOMPOSITION_H

#include "scene/stage/diagram.h"

void decomposition_add(Diagram *diagram, const Shot *shot);

#endif
