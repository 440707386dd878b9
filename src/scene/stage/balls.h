/* Drawing the balls and pegs. */
#ifndef CAROM_SCENE_STAGE_BALLS_H
#define CAROM_SCENE_STAGE_BALLS_H

#include "scene/plan/shot.h"

/* Under the arrows: the discs, with the bonds of those that have stuck together. */
void balls_draw(const Pen *pen, const Shot *shot);

/* Over the arrows: centres, names that stand on balls, and the centre of mass. */
void balls_draw_centers(const Pen *pen, const Shot *shot);

/* The sign for the centre of mass. */
void balls_draw_cross(const Pen *pen, const Theme *theme, Vec2 center);

#endif
