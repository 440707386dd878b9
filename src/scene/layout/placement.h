/* Where a label may stand round its anchor, and how well it stands there. */
#ifndef CAROM_SCENE_LAYOUT_PLACEMENT_H
#define CAROM_SCENE_LAYOUT_PLACEMENT_H

#include "scene/layout/furniture.h"
#include "scene/stage/diagram.h"

enum {
    BEARING_COUNT = 24,
    RING_COUNT = 3
};

/* Where a label stands. The outer rings are for one that finds no room close to its anchor. */
typedef struct {
    double bearing; /* counts steps round the anchor, and may lie between two */
    int ring;
} Spot;

/* All that labels must keep off, but for each other. */
typedef struct {
    const Diagram *diagram;
    Furniture furniture;
    Rect stage;
} Obstacles;

Obstacles placement_obstacles(const Shot *shot, const Diagram *diagram);

Vec2 placement_direction(double bearing);
Rect placement_box(Disc anchor, Vec2 size, Vec2 direction, int ring);

/* Rises as the gap between two labels narrows, and steeply once it is closed. */
double placement_label_crowding(double gap);
double placement_cost(const Obstacles *obstacles, const Label *label, Vec2 direction, int ring);

/* For a label that never moves. */
Spot placement_best_spot(const Obstacles *obstacles, const Label *label);

/* Draws each label at its spot. One that has no clear place fades out instead of overlapping. */
void placement_draw(const Pen *pen, const Shot *shot, const Diagram *diagram,
                    const Spot spots[LABEL_COUNT]);

#endif
