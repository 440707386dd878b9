/* The inside of the grid, for the files that make it up. */
#ifndef CAROM_SIM_DETECT_GRID_CELLS_H
#define CAROM_SIM_DETECT_GRID_CELLS_H

#include "sim/world.h"

/* A resident may overhang its cell by this share, so that one on a border does not flicker. */
#define OVERHANG 0.01

/* A cell holds its first resident plus one, or 0, and this bit if more follow. */
enum {
    CELL_SHARED = 1 << 30
};

typedef struct {
    int thing, next;
} Visit;

struct Grid {
    double cell_size, least_cell_size;
    int columns, rows; /* powers of two */
    int *cells, *first_visit;
    ARRAY(Visit) visits;
    int spare_visit;
    Indexes endless_walls;
    Rect clear_of_walls; /* a resident at home in here cannot reach an endless wall */

    int *found;
    int64_t *last_found; /* for each thing, the search that found it last */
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

#endif
