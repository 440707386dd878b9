/* What stands in the corners of a stage: its name, a badge, the key and the scale bar. */
#ifndef CAROM_SCENE_CARDS_HUD_H
#define CAROM_SCENE_CARDS_HUD_H

#include "scene/plan/shot.h"

typedef struct {
    Rect boxes[4];
    int count;
} Hud;

/* The room that it takes. The badge of a freeze is counted only `in_freeze`. */
Hud hud_boxes(const Film *film, const Panel *panel, bool in_freeze);

/* Of a stage on which the key and the pills stay apart. */
double hud_least_height(const Film *film);

void hud_draw(const Pen *pen, const Shot *shot);

/* In metres: the side of a square of the grid, and the length of the scale bar. */
double hud_grid_step(const Film *film, const Panel *panel, double scale);

#endif
