/* Quick searches for what a disc overlaps, so that millions can be placed. */
#ifndef CAROM_SCENARIO_BUILD_SPATIAL_INDEX_H
#define CAROM_SCENARIO_BUILD_SPATIAL_INDEX_H

#include "model/model.h"

/* Finds overlapping discs in constant time, whatever their sizes: a hashed grid for each octave of
 * radius. It is quickest when discs are added from large to small. */
typedef struct DiscIndex DiscIndex;

DiscIndex *disc_index_create(int capacity);
void disc_index_destroy(DiscIndex *index);

void disc_index_add(DiscIndex *index, int number, Vec2 center, double radius);

/* The number of a disc that this one overlaps by more than `slack` times the smaller radius, or -1.
 */
int disc_index_find(const DiscIndex *index, Vec2 center, double radius, double slack);

enum {
    DISC_INDEX_BATCH = 32
};

/* Announces the next searches, so that their waits for memory overlap. It changes no answer. */
void disc_index_prefetch(const DiscIndex *index, const Vec2 centers[DISC_INDEX_BATCH],
                         double radius);

/* Finds the wall that a disc crosses, through a tree of bounding rectangles. */
typedef struct WallIndex WallIndex;

/* The walls must outlive the index. */
WallIndex *wall_index_create(const Wall *walls, int count);
void wall_index_destroy(WallIndex *index);

/* A wall nearer to the point than `distance`, or a box side or floor that it is behind; or NULL. */
const Wall *wall_index_find(const WallIndex *index, Vec2 point, double distance);

#endif
