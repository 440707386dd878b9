/* Which things are near a disc.
 *
 * A small disc lives in the cell that holds its centre, and can touch only the residents of the
 * nine cells around it. A large disc or a thin wall instead visits every cell along its edge, so
 * one giant does not force large cells on everyone. The table of cells wraps round, which lets it
 * serve open space. */
#ifndef CAROM_SIM_DETECT_GRID_H
#define CAROM_SIM_DETECT_GRID_H

#include "sim/world.h"

/* Valid until the next search. It may hold things that are far away, but nothing twice. */
typedef struct {
    int *things;
    int count;
} Neighbours;

Grid *grid_create(World *world);
void grid_destroy(Grid *grid);

/* Every thing that can come within world_near_gap of the disc while all discs stay at home. */
Neighbours grid_neighbours(World *world, int disc);

/* How far from `home` the disc may go along each axis. */
double grid_roaming_range(const World *world, int disc);

/* Gives the disc a home around where it is now. */
void grid_rehome(World *world, int disc);

/* Changes the size of the cells if they have grown crowded or are crossed too often. True if it
 * did, and then every disc needs a new prediction. */
bool grid_review(World *world);

/* With INFINITY every thing is everyone's neighbour. */
void grid_rebuild(World *world, double cell_size);

#endif
