/* Finds the wall that a disc crosses, through a tree of bounding rectangles. */
#ifndef CAROM_SCENARIO_BUILD_WALL_INDEX_H
#define CAROM_SCENARIO_BUILD_WALL_INDEX_H

#include "scenario/scenario.h"

typedef struct WallIndex WallIndex;

/* The walls must outlive the index. */
WallIndex *wall_index_create(const Wall *walls, int count);
void wall_index_destroy(WallIndex *index);

/* A wall nearer to the point than `distance`, or a box side or floor that it is behind; or NULL. */
const Wall *wall_index_find(const WallIndex *index, Vec2 point, double distance);

#endif
