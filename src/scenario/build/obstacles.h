/* The walls of a scene and the balls placed in it so far. */
#ifndef CAROM_SCENARIO_BUILD_OBSTACLES_H
#define CAROM_SCENARIO_BUILD_OBSTACLES_H

#include "scenario/build/spatial_index.h"
#include "scenario/scenario.h"

typedef struct {
    const Scenario *scenario;
    DiscIndex *discs;
    WallIndex *walls;
    bool has_shapes;   /* or grabs. Such scenes are small, so every pair is tried */
    ARRAY(int) placed; /* the balls, if it has */
} Obstacles;

/* What is in a ball's way: a wall, another ball, or neither. */
typedef struct {
    const Wall *wall;
    const Ball *ball;
} Clash;

Obstacles obstacles_create(const Scenario *scenario, int ball_count);
void obstacles_destroy(Obstacles *obstacles);
void obstacles_add(Obstacles *obstacles, const Ball *ball);

/* Overlaps up to `slack` times the smaller radius pass. A peg may be sunk into a wall. */
Clash obstacles_find_clash(const Obstacles *obstacles, const Ball *ball, double slack);

/* Whether the scenario's first `count` balls stand clear of each other and of the walls. */
bool obstacles_are_clear(const Scenario *scenario, int count);

/* Pointers to the balls from largest to smallest, for the caller to free. */
Ball **largest_first(Ball *balls, int count);

static inline bool is_clash(Clash clash)
{
    return clash.wall || clash.ball;
}

#endif
