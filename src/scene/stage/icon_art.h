/* Drawing icons. People and some balls come from the icon font. What that has no fitting view of
 * is drawn from outlines of our own. */
#ifndef CAROM_SCENE_STAGE_ICON_ART_H
#define CAROM_SCENE_STAGE_ICON_ART_H

#include "scenario/icons.h"
#include "scene/plan/shot.h"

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

typedef enum {
    FACING_NOWHERE, /* it turns only as its body does */
    FACING_WALKS,   /* upright, and to the side that it moves */
    FACING_DRIVES,  /* nose first, but it may be thrown backwards */
    FACING_FLIES,   /* always nose first */
    FACING_AIMS     /* towards the others, however it recoils */
} Facing;

/* Whether it is the markings of a ball, and reaches its edge. */
bool icon_covers_body(Icon icon);

Facing icon_facing(Icon icon);

/* A table is seen from above, and so is a scene without gravity that uses both directions. */
bool icon_is_seen_from_above(const Shot *shot, Icon icon);

/* Along its heading and across it, the greater being 1. Both are 0 if it needs a missing font. */
Vec2 icon_proportions(const Shot *shot, Icon icon);

/* The way that a ball's icon faces, on the picture. */
Vec2 icon_heading(const Shot *shot, int ball);

static inline Icon panel_icon(const Panel *panel, int ball)
{
    return (Icon)panel->scenario->presentation.looks.items[ball].icon;
}

void icon_draw(const Pen *pen, const Shot *shot, Icon icon, Placement place, BodyColors colors);

/* Whether it has wheels, and so leaves two lines where it skids. */
bool icon_is_vehicle(Icon icon);

void wheel_draw(const Pen *pen, Vec2 center, double radius, double turned, BodyColors colors);

#endif
