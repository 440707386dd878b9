/* Drawing icons. People and some balls come from the icon font. What that has no fitting view of
 * is drawn from outlines of our own. */
#ifndef CAROM_SCENE_STAGE_ICON_ART_H
#define CAROM_SCENE_STAGE_ICON_ART_H

#include "scene/stage/silhouette.h"

/* The parallelogram `center` ± `forward` ± `up`. */
typedef struct {
    Vec2 center, forward, up;
} Placement;

typedef struct {
    Color fill, rim;
    Color paper; /* for windows and holes */
    Color ink;   /* for tyres */
    double rim_width;
} BodyColors;

/* Whether the icon is the body, which otherwise is drawn first and bears the icon. */
bool icon_replaces_body(Icon icon);

/* The way that it faces, on the picture. */
Vec2 icon_heading(const Shot *shot, const Silhouette *silhouette);

/* The largest place within an unsquashed silhouette that suits its icon. */
Placement icon_place(const Shot *shot, const Silhouette *silhouette);

void icon_draw(const Pen *pen, const Shot *shot, Icon icon, Placement place, BodyColors colors);

/* Whether it has wheels, and so leaves two lines where it skids. */
bool icon_is_vehicle(Icon icon);

void wheel_draw(const Pen *pen, Vec2 center, double radius, double turned, BodyColors colors);

#endif
