/* Choosing the size of the grid's cells. It affects speed only. */
#ifndef CAROM_SIM_DETECT_GRID_SIZING_H
#define CAROM_SIM_DETECT_GRID_SIZING_H

#include "sim/world.h"

/* A resident's diameter times this must fit in a cell: room for the near gap and for overhang. */
#define CELL_PER_DIAMETER 1.06

/* How many cells the scene is worth: a few for each thing. */
double grid_cell_budget(const World *world);

/* Cells below this would make ordinary balls visitors, or give a visitor too many cells. */
double grid_least_cell_size(const World *world);

/* The rectangle that holds most discs now, whatever a few strays do. */
Rect grid_crowd_bounds(const World *world);

double grid_first_cell_size(const World *world);

#endif
