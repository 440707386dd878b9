/* Large discs and thin walls, which visit every cell along their edges. */
#ifndef CAROM_SIM_DETECT_GRID_VISITORS_H
#define CAROM_SIM_DETECT_GRID_VISITORS_H

#include "sim/detect/grid_cells.h"

/* These fill `edge_cells` with the cells in which something could touch the thing. For a disc that
 * is a ring, since nothing gets inside it. */
void grid_list_ring(Grid *grid, const Disc *disc);
void grid_list_along_wall(Grid *grid, const Wall *wall);

void grid_visit_edge_cells(Grid *grid, int thing);
void grid_leave_edge_cells(Grid *grid, int thing);

#endif
