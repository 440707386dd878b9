/* The parts of a stage that do not move: its grid, the box, the floor, the walls and their
 * cushions. */
#ifndef CAROM_SCENE_STAGE_SCENERY_H
#define CAROM_SCENE_STAGE_SCENERY_H

#include "scene/plan/shot.h"

#define FLOOR_DEPTH 18.0 /* of its track, hatching or grit */

/* Clips the pen to the stage, until scenery_finish. */
void scenery_begin(const Pen *pen, const Shot *shot);
void scenery_finish(const Pen *pen, const Shot *shot);

/* The height on the picture of the floor, or of the track that carts imply; INFINITY for none. */
double scenery_floor_level(const Shot *shot);

#endif
