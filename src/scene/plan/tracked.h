/* The balls that a clip follows one by one. All others are the crowd. */
#ifndef CAROM_SCENE_PLAN_TRACKED_H
#define CAROM_SCENE_PLAN_TRACKED_H

#include "scene/theme.h"

enum {
    TRACKED_LIMIT = 16
};

typedef struct {
    int balls[TRACKED_LIMIT]; /* ascending */
    int count;
    int moving_count; /* of the whole scenario, pegs left out */
    bool can_stick;
} Tracked;

Tracked tracked_choose(const Scenario *scenario, const VideoSettings *video);

static inline bool tracked_has_crowd(const Tracked *tracked)
{
    return tracked->count < tracked->moving_count;
}

/* The ball's place among the tracked ones, or -1. */
int tracked_find(const Tracked *tracked, int ball);

/* A new array with a colour for each ball of the scenario, for its rim, arrows and text. A typed
 * one is changed if it would not show. */
Color *tracked_colors(const Tracked *tracked, const Scenario *scenario, const Theme *theme);

#endif
