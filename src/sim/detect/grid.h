/* Which colliders are near a disc.
 *
 * A small disc lives in the cell that holds its centre, and can touch only the residents of the
 * nine cells around it. A large disc or a thin wall instead visits every cell along its edge, so
 * one giant does not force large cells on everyone. The table of cells wraps round, which lets it
 * serve open space. */
#ifndef CAROM_SIM_DETECT_GRID_H
#define CAROM_SIM_DETECT_GRID_H

#include "sim/world.h"

/* A resident may overhang its cell by this share, so that one on a border does not flicker. */
#define OVERHANG 0.01

/* A cell holds its first resident plus one, or 0, and this bit if more follow. */
enum {
    CELL_SHARED = 1 << 30
};

typedef struct {
    int collider, next;
} Visit;

typedef struct {
    int collider;
    Rect clear; /* a resident at home in here cannot reach it */
} EndlessWall;

struct Grid {
    double cell_size, least_cell_size;
    int columns, rows; /* powers of two */
    int *cells, *first_visit;
    ARRAY(Visit) visits;
    int spare_visit;
    ARRAY(EndlessWall) endless_walls;
    Rect clear_of_walls; /* of all of them */

    int *found;
    int64_t *last_found; /* for each collider, the search that found it last */
    Indexes edge_cells;
    int64_t searches;
    struct {
        int64_t searches, found, moves;
    } usage; /* since the last review */
};

static inline int64_t cell_coordinate(const Grid *grid, double position)
{
    double scaled = clamp(position / grid->cell_size, -0x1p62, 0x1p62);
    int64_t whole = (int64_t)scaled;
    return whole - (scaled < (double)whole);
}

static inline int cell_index(const Grid *grid, int64_t column, int64_t row)
{
    return (int)(row & (grid->rows - 1)) * grid->columns + (int)(column & (grid->columns - 1));
}

static inline int first_resident(int cell_contents)
{
    return (cell_contents & ~CELL_SHARED) - 1;
}

static inline double resident_reach(const Grid *grid)
{
    return grid->cell_size * (0.5 + 2 * OVERHANG);
}

/* Valid until the next search. It may hold colliders that are far away, but nothing twice.
 * There is room for one more after them. */
typedef struct {
    int *colliders;
    int count;
} Neighbours;

Grid *grid_create(World *world);
void grid_destroy(Grid *grid);

/* Every collider that can come within world_near_gap of the disc while all discs stay at home. */
Neighbours grid_neighbours(World *world, int disc);

/* Drops, without a branch, the plain discs that cannot come within the near gap in `span`. */
Neighbours grid_sift(const World *world, int disc, Neighbours neighbours, double span);

/* How far from `home` the disc may go along each axis. */
static inline double grid_roaming_range(const World *world, int disc)
{
    return world->grid->cell_size * (world->discs[disc].flags & DISC_LARGE ? 0.5 : 0.5 + OVERHANG);
}

/* Gives the disc a home around where it is now. */
void grid_rehome(World *world, int disc);

/* Changes the size of the cells if they have grown crowded or are crossed too often. True if it
 * did, and then every disc needs a new prediction. */
bool grid_review(World *world);

/* With INFINITY every collider is everyone's neighbour. */
void grid_rebuild(World *world, double cell_size);

#endif
