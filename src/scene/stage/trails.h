/* Where the tracked balls have been. */
#ifndef CAROM_SCENE_STAGE_TRAILS_H
#define CAROM_SCENE_STAGE_TRAILS_H

#include "scene/plan/shot.h"

/* For a replay that keeps the trail points that the panel's trails need. */
ReplaySettings trails_replay_settings(const Film *film, const Panel *panel);

void trails_draw(const Pen *pen, const Shot *shot);

#endif
