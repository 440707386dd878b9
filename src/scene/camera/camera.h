/* What each stage looks at: the whole action, or a freeze from closer. */
#ifndef CAROM_SCENE_CAMERA_CAMERA_H
#define CAROM_SCENE_CAMERA_CAMERA_H

#include "scene/plan/film.h"

/* The width and height, in metres, that a stage must show. */
Vec2 camera_action_size(const Film *film);

/* Once the stages are laid out: chooses the cameras, the length of arrows and their lanes. */
void camera_plan(Film *film);

Camera camera_at(const Film *film, const Panel *panel, double video_time);

#endif
