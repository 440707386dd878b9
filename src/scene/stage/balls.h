/* Drawing the balls and pegs. */
#ifndef CAROM_SCENE_STAGE_BALLS_H
#define CAROM_SCENE_STAGE_BALLS_H

#include "scene/stage/shapes.h"

/* Under the arrows: the balls, with the bonds of those that have stuck together. */
void balls_draw(const Pen *pen, const Shot *shot);

BodyColors balls_colors(const Shot *shot, const Silhouette *silhouette, double opacity);

/* Over the arrows: centres, names that stand on balls, and the centre of mass. */
void balls_draw_centers(const Pen *pen, const Shot *shot);

/* The sign for the centre of mass. */
void balls_draw_cross(const Pen *pen, const Theme *theme, Vec2 center);

#endif
