/* Choosing what each stage looks at: the whole action, or a freeze from closer. */
#ifndef CAROM_SCENE_CAMERA_CAMERA_H
#define CAROM_SCENE_CAMERA_CAMERA_H

#include "scene/plan/film.h"

/* The width and height, in metres, that a stage must show. */
Vec2 camera_action_size(const Film *film);

/* Once the stages are laid out: chooses the cameras, the length of arrows and their lanes. */
void camera_plan(Film *film);

/* In the open, a view of the whole run can shrink the balls to dots. The home cameras then hold
 * only this part of a run that is shown up to `end`, and outside it they travel. */
Period camera_focus(const Film *film, double end);

#endif
