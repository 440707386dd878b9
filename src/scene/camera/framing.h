/* The closest view that holds a set of things, some sized in metres and some in points. */
#ifndef CAROM_SCENE_CAMERA_FRAMING_H
#define CAROM_SCENE_CAMERA_FRAMING_H

#include "scene/layout/furniture.h"

/* A disc about a place in the world, moved and grown by lengths on the picture. */
typedef struct {
    Vec2 position;
    double radius; /* metres */
    Vec2 offset;   /* points, with y down */
    double margin; /* points */
} Landmark;

typedef struct {
    ARRAY(Landmark) landmarks;
    Rect area; /* of the world, to be shown whole and clear; may be empty */
    double largest_scale;
    const Camera *earlier; /* if not NULL, the view moves no farther from this one than it must */
    bool grounded;         /* stands at the bottom, so that spare room is above the floor */
    bool fills_stage;      /* with no margin, as a box does */
} Subject;

/* Keeps the subject inside the stage and out from under the furniture. */
Camera framing_fit(const Subject *subject, Rect stage, const Furniture *furniture);

bool framing_holds(const Subject *subject, Camera camera, Rect stage, const Furniture *furniture);

#endif
