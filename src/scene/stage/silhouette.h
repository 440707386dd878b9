/* A ball of any shape as it is drawn: never too small to see, and squashed where the physics lets
 * two things overlap. All lengths are in points on the picture. */
#ifndef CAROM_SCENE_STAGE_SILHOUETTE_H
#define CAROM_SCENE_STAGE_SILHOUETTE_H

#include "scene/stage/icon_art.h"

#define ROD_ICON_FILL 0.85 /* of its true thickness, for an icon on a rod */

/* All that lies within `radius` of an upright rectangle, which for a disc is a point. */
typedef struct {
    Vec2 center;
    double radius;
    Vec2 half;
} Region;

/* The side that `normal` points to is pressed in by `depth`. */
typedef struct {
    Vec2 normal;
    double depth;
} Flat;

enum {
    MOST_FLATS = 4
};

typedef struct {
    int ball;
    BodyShape shape;
    Icon icon;
    Vec2 center;
    Vec2 axis; /* of a rod; otherwise +x */
    Vec2 half; /* along the axis and across it */

    Flat flats[MOST_FLATS];
    int flat_count;
    bool lodged; /* it has bored into a larger one */
    Vec2 entry;  /* where it went in */
} Silhouette;

typedef struct {
    Vec2 normal;     /* from the first towards the second */
    double distance; /* negative where they overlap */
    Vec2 point;      /* on the first */
} Gap;

Silhouette silhouette_of(const Shot *shot, int ball);

/* Where its arrows start: the middle of what is left of it. */
Vec2 silhouette_middle(const Shot *shot, int ball);

/* How far it reaches from its centre along a unit direction, unsquashed. */
double silhouette_reach(const Silhouette *silhouette, Vec2 direction);

/* The same, less any flat on that side. */
double silhouette_face(const Silhouette *silhouette, Vec2 direction);

/* How far a ray from a point inside it goes before it leaves. */
double silhouette_exit(const Silhouette *silhouette, Vec2 from, Vec2 direction);

Gap silhouette_gap(const Silhouette *first, const Silhouette *second);
Region silhouette_region(const Silhouette *silhouette);

static inline bool silhouette_is_box(const Silhouette *silhouette)
{
    return silhouette->shape == SHAPE_BLOCK || silhouette->shape == SHAPE_CART;
}

static inline Region region_disc(Vec2 center, double radius)
{
    return (Region){center, radius, {0, 0}};
}

static inline Vec2 opposite(Vec2 vector)
{
    return vec2(-vector.x, -vector.y);
}

/* Whether every ball is a disc that is drawn as its icon, with no wall to meet. */
bool panel_is_all_icons(const Panel *panel);

/* The far larger ball that one is stuck in or on. */
typedef struct {
    int ball;
    double share;        /* grows from 0 to 1 just after they stick */
    bool is_far_heavier; /* so that its arrow serves for both */
} Carrier;

Carrier carrier_of(const Shot *shot, int ball);

/* Grows from 0 to 1 just after a tracked ball's first collision. */
double since_departure(const Shot *shot, int slot);

/* In metres: how far a ball reaches along a unit direction of the world, whichever way it turns. */
double ball_reach(const Ball *ball, Vec2 direction);

/* In metres: how deep the floor or a side of the box gives way, where that is more than the ball
 * could. 0 for a hard wall. */
double wall_cushion_depth(const Panel *panel, int wall);

/* The way that a push acts on the picture: now, or else on the whole. */
Vec2 push_direction(const Shot *shot, const Hit *push);

/* Whether a push only brings its ball to rest, in a short way, as a cushion or an airbag does. */
bool push_is_cushion(const Shot *shot, const Hit *push);

/* A tracked ball's place at any time of the run, from the survey. */
Vec2 tracked_position_at(const Panel *panel, int slot, double time);

#endif
