/* Explosions: a star between two balls that will be pushed apart, and its rays when they are. */
#ifndef CAROM_SCENE_STAGE_BURSTS_H
#define CAROM_SCENE_STAGE_BURSTS_H

#include "scene/plan/shot.h"

void bursts_draw(const Pen *pen, const Shot *shot);

#endif
