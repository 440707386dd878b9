/* What stands in the corners of a stage: its name, a badge, the key and the scale bar. */
#ifndef CAROM_SCENE_LAYOUT_FURNITURE_H
#define CAROM_SCENE_LAYOUT_FURNITURE_H

#include "scene/plan/shot.h"

typedef struct {
    Rect boxes[4];
    int count;
} Furniture;

/* The room that it takes. The badge of a freeze is counted only `in_freeze`. */
Furniture furniture_boxes(const Film *film, const Panel *panel, bool in_freeze);

void furniture_draw(const Pen *pen, const Shot *shot);

/* In metres: the side of a square of the grid, and the length of the scale bar. */
double furniture_grid_step(const Film *film, const Panel *panel, double scale);

/* The sign for the centre of mass. */
void furniture_draw_cross(const Pen *pen, const Theme *theme, Vec2 center);

#endif
