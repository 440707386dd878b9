/* What a camera must keep in view, some of it sized in metres and some in points, and the closest
 * view that does. */
#ifndef CAROM_SCENE_CAMERA_FRAMING_H
#define CAROM_SCENE_CAMERA_FRAMING_H

#include "scene/cards/hud.h"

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

/* The part of the world that the balls, walls and pegs take up. */
Rect subject_action(const Panel *panel, Period period);

/* That, with the arrows. */
void subject_add_run(Subject *subject, const Film *film, const Panel *panel, Period period);

/* Only the tracked balls with their arrows, and the floor. */
void subject_add_passage(Subject *subject, const Film *film, const Panel *panel, Period period);

/* Adds some room beyond where a quiz stops, so that its bodies do not wait at the edge. */
void subject_leave_way_on(Subject *subject, const Panel *panel);

/* Adds the mirror image of the subject about the first impact, so that a view of it leaves as much
 * room for one outcome as for another. */
void subject_balance(Subject *subject, const Panel *panel);

/* The balls of a freeze, with their arrows, the parts of those, and room for labels. */
void subject_add_freeze(Subject *subject, const Film *film, const Panel *panel,
                        const Freeze *freeze);

/* Keeps the subject inside the stage and out from under the HUD. */
Camera framing_fit(const Subject *subject, Rect stage, const Hud *hud);

bool framing_holds(const Subject *subject, Camera camera, Rect stage, const Hud *hud);

#endif
