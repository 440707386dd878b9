/* What holds or pushes the balls: strings, springs, pivots, light bars and pushers. */
#ifndef CAROM_SCENE_STAGE_APPARATUS_H
#define CAROM_SCENE_STAGE_APPARATUS_H

#include "scene/stage/diagram.h"

/* Under the balls. */
void apparatus_draw(const Pen *pen, const Shot *shot);

/* Over them. */
void apparatus_draw_pivots(const Pen *pen, const Shot *shot);

/* So that labels keep off it. */
void apparatus_add(Diagram *diagram, const Shot *shot);

void coil_draw(const Pen *pen, Vec2 from, Vec2 to, double half_width, int turns, Color color);

/* A fixed surface, hatched on the side that `back` points to. */
void mount_draw(const Pen *pen, const Theme *theme, Vec2 from, Vec2 to, Vec2 back);

#endif
