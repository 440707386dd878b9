/* The balls that a clip follows one by one. All others are the crowd. */
#ifndef CAROM_SCENE_PLAN_CAST_H
#define CAROM_SCENE_PLAN_CAST_H

#include "scene/theme.h"

enum {
    CAST_LIMIT = 16
};

typedef struct {
    int balls[CAST_LIMIT]; /* ascending */
    int count;
    int moving_count; /* of the whole scenario, pegs left out */
    bool can_stick;
} Cast;

Cast cast_choose(const Scenario *scenario, const VideoSettings *video);

static inline bool cast_has_crowd(const Cast *cast)
{
    return cast->count < cast->moving_count;
}

/* The ball's place in the cast, or -1. */
int cast_find(const Cast *cast, int ball);

/* A new array with a colour for each ball of the scenario, for its rim, arrows and text. A typed
 * one is changed if it would not show. */
Color *cast_colors(const Cast *cast, const Scenario *scenario, const Theme *theme);

#endif
