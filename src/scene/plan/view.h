/* What a stage looks at, at any moment of a planned film.
 *
 * A camera that travels has keyframes at equal steps of time. Each holds the balls for a step and a
 * half either way, and the picture blends the nearest three. The edges of a view blend linearly, so
 * the blend holds whatever all three do. */
#ifndef CAROM_SCENE_PLAN_VIEW_H
#define CAROM_SCENE_PLAN_VIEW_H

#include "scene/geometry.h"
#include "scene/plan/film.h"

#define KEYFRAME_STEP 0.25 /* video seconds */

double keyframe_interval(const Film *film);

/* While the clip runs. */
Camera camera_running(const Film *film, const Panel *panel, double time);

/* That, or closer for a freeze. */
Camera camera_at(const Film *film, const Panel *panel, double video_time);

/* A vector of the world, where y is up, as one of the picture. */
static inline Vec2 flipped(Vec2 vector, double scale)
{
    return vec2(vector.x * scale, -vector.y * scale);
}

static inline Vec2 camera_project(Camera camera, Rect stage, Vec2 position)
{
    return vec2_add(rect_center(stage), flipped(vec2_sub(position, camera.center), camera.scale));
}

#endif
