#include "sim/detect/grid_visitors.h"

static void list_row(Grid *grid, int64_t row, int64_t first, int64_t last)
{
    for (int64_t column = first; column <= last; column++) {
        ARRAY_PUSH(&grid->edge_cells, cell_index(grid, column, row));
    }
}

void grid_list_ring(Grid *grid, const Disc *disc)
{
    double wander = 0.75 * grid->cell_size;
    double outer = disc->radius + wander + resident_reach(grid);
    double inner = greater(0.9 * disc->radius - wander, 0);
    Vec2 home = disc->home;
    grid->edge_cells.count = 0;
    int64_t last_row = cell_coordinate(grid, home.y + outer);
    for (int64_t row = cell_coordinate(grid, home.y - outer); row <= last_row; row++) {
        double to_middle = fabs(((double)row + 0.5) * grid->cell_size - home.y);
        double nearest = greater(to_middle - grid->cell_size / 2, 0);
        double farthest = to_middle + grid->cell_size / 2;
        double half = sqrt(greater(outer * outer - nearest * nearest, 0));
        double hole = sqrt(greater(inner * inner - farthest * farthest, 0));
        int64_t left_end = cell_coordinate(grid, home.x - hole);
        int64_t right_start = cell_coordinate(grid, home.x + hole);
        list_row(grid, row, cell_coordinate(grid, home.x - half), left_end);
        list_row(grid, row, right_start + (right_start == left_end),
                 cell_coordinate(grid, home.x + half));
    }
}

void grid_list_along_wall(Grid *grid, const Wall *wall)
{
    int pieces = 1 + (int)(2 * vec2_distance(wall->from, wall->to) / grid->cell_size);
    double reach = resident_reach(grid) + grid->cell_size / 4;
    grid->edge_cells.count = 0;
    for (int i = 0; i <= pieces; i++) {
        Vec2 point = vec2_lerp(wall->from, wall->to, (double)i / pieces);
        int64_t last_row = cell_coordinate(grid, point.y + reach);
        for (int64_t row = cell_coordinate(grid, point.y - reach); row <= last_row; row++) {
            list_row(grid, row, cell_coordinate(grid, point.x - reach),
                     cell_coordinate(grid, point.x + reach));
        }
    }
}

void grid_visit_edge_cells(Grid *grid, int thing)
{
    for (int i = 0; i < grid->edge_cells.count; i++) {
        int *first = &grid->first_visit[grid->edge_cells.items[i]];
        if (*first != NOTHING && grid->visits.items[*first].thing == thing) {
            continue;
        }
        int visit = grid->spare_visit;
        if (visit == NOTHING) {
            visit = grid->visits.count;
            ARRAY_PUSH(&grid->visits, (Visit){thing, NOTHING});
        }
        grid->spare_visit = grid->visits.items[visit].next;
        grid->visits.items[visit] = (Visit){thing, *first};
        *first = visit;
    }
}

void grid_leave_edge_cells(Grid *grid, int thing)
{
    for (int i = 0; i < grid->edge_cells.count; i++) {
        int *at = &grid->first_visit[grid->edge_cells.items[i]];
        while (*at != NOTHING && grid->visits.items[*at].thing != thing) {
            at = &grid->visits.items[*at].next;
        }
        int visit = *at;
        if (visit != NOTHING) {
            *at = grid->visits.items[visit].next;
            grid->visits.items[visit].next = grid->spare_visit;
            grid->spare_visit = visit;
        }
    }
}
