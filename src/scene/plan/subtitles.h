/* When each caption is on the screen. */
#ifndef CAROM_SCENE_PLAN_SUBTITLES_H
#define CAROM_SCENE_PLAN_SUBTITLES_H

#include "scene/plan/film.h"

/* The collisions that captions name, ascending. The caller frees the array. */
CollisionNumbers subtitles_wanted_collisions(const VideoSettings *video);

/* Fills the film's subtitles, all but their paragraphs, and warns of captions that never show. */
void subtitles_schedule(Film *film, Diagnostics *diagnostics);

/* NULL between captions. */
const Subtitle *subtitle_at(const Film *film, double video_time);

#endif
