/* In the open, a view of the whole run can shrink the balls to dots. The home camera then holds
 * only the collisions, and before and after them the camera travels as far as it must to keep the
 * balls in sight. */
#ifndef CAROM_SCENE_CAMERA_TRACKING_H
#define CAROM_SCENE_CAMERA_TRACKING_H

#include "scene/plan/film.h"

/* What the home cameras should hold of a run that is shown up to `end`. */
Period tracking_focus(const Film *film, double end);

/* Once the home cameras are chosen: fills each panel's track, unless they hold all up to `end`. */
void tracking_plan(Film *film, double end);

/* The camera while the clip runs. */
Camera tracking_camera(const Film *film, const Panel *panel, double time);

#endif
