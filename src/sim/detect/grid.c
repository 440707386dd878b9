#include "sim/detect/grid.h"

#include "sim/detect/grid_sizing.h"
#include "sim/detect/grid_visitors.h"
#include "sim/motion/motion.h"

static void set_first_resident(World *world, int cell, int disc)
{
    bool shared = disc != NOTHING && world->discs[disc].next_resident != NOTHING;
    world->grid->cells[cell] = (disc + 1) | (shared ? CELL_SHARED : 0);
}

static void move_in(World *world, int index, Vec2 position)
{
    Grid *grid = world->grid;
    Disc *disc = &world->discs[index];
    if (disc->flags & DISC_LARGE) {
        disc->home = position;
        grid_list_ring(grid, disc);
        grid_visit_edge_cells(grid, index);
        return;
    }
    int64_t column = cell_coordinate(grid, position.x);
    int64_t row = cell_coordinate(grid, position.y);
    disc->home = vec2_scale(vec2((double)column + 0.5, (double)row + 0.5), grid->cell_size);
    disc->cell = cell_index(grid, column, row);
    disc->next_resident = first_resident(grid->cells[disc->cell]);
    set_first_resident(world, disc->cell, index);
}

static void move_out(World *world, int index)
{
    Grid *grid = world->grid;
    const Disc *disc = &world->discs[index];
    if (disc->flags & DISC_LARGE) {
        grid_list_ring(grid, disc);
        grid_leave_edge_cells(grid, index);
        return;
    }
    int first = first_resident(grid->cells[disc->cell]);
    int *at = &first;
    while (*at != index) {
        at = &world->discs[*at].next_resident;
    }
    *at = disc->next_resident;
    set_first_resident(world, disc->cell, first);
}

double grid_roaming_range(const World *world, int disc)
{
    return world->grid->cell_size * (world->discs[disc].flags & DISC_LARGE ? 0.5 : 0.5 + OVERHANG);
}

void grid_rehome(World *world, int disc)
{
    Grid *grid = world->grid;
    Vec2 position = motion_at(world, disc, world->now).position;
    Vec2 offset = vec2_sub(position, world->discs[disc].home);
    double settled = grid_roaming_range(world, disc) - OVERHANG * grid->cell_size;
    if (isfinite(grid->cell_size) && greater(fabs(offset.x), fabs(offset.y)) > settled) {
        move_out(world, disc);
        move_in(world, disc, position);
        grid->usage.moves++;
    }
}

/* All the lists are walked as one queue, which spares the processor nine unpredictable loops. */
static int add_later_residents(const World *world, int disc, int count)
{
    int *found = world->grid->found;
    found[count++] = first_resident(world->grid->cells[world->discs[disc].cell]);
    int own_place = 0;
    for (int i = 0; i < count; i++) {
        own_place = found[i] == disc ? i : own_place;
        found[count] = world->discs[found[i]].next_resident;
        count += found[count] != NOTHING;
    }
    found[own_place] = found[count - 1];
    return count - 1;
}

static int find_residents_around(const World *world, int disc)
{
    const Grid *grid = world->grid;
    int *found = grid->found;
    int count = 0;
    int cell = world->discs[disc].cell;
    int column_mask = grid->columns - 1;
    int row_mask = (grid->rows - 1) * grid->columns;
    int columns[3] = {(cell - 1) & column_mask, cell & column_mask, (cell + 1) & column_mask};
    int rows[3] = {(cell - grid->columns) & row_mask, cell & row_mask,
                   (cell + grid->columns) & row_mask};
    const int *cells = grid->cells;
    int all_contents = cells[cell];
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        if (i != 4) {
            int contents = cells[rows[i / 3] + columns[i % 3]];
            all_contents |= contents;
            found[count] = first_resident(contents);
            count += contents != 0;
        }
    }
    return all_contents & CELL_SHARED ? add_later_residents(world, disc, count) : count;
}

static int add_once(Grid *grid, int count, int thing)
{
    grid->found[count] = thing;
    count += grid->last_found[thing] != grid->searches;
    grid->last_found[thing] = grid->searches;
    return count;
}

static int add_visitors(Grid *grid, int count, int cell)
{
    for (int at = grid->first_visit[cell]; at != NOTHING; at = grid->visits.items[at].next) {
        count = add_once(grid, count, grid->visits.items[at].thing);
    }
    return count;
}

static int find_along_ring(const World *world, int disc)
{
    Grid *grid = world->grid;
    int count = 0;
    grid->last_found[disc] = grid->searches;
    grid_list_ring(grid, &world->discs[disc]);
    for (int i = 0; i < grid->edge_cells.count; i++) {
        int cell = grid->edge_cells.items[i];
        for (int at = first_resident(grid->cells[cell]); at != NOTHING;
             at = world->discs[at].next_resident) {
            count = add_once(grid, count, at);
        }
        count = add_visitors(grid, count, cell);
    }
    return count;
}

static int find_everything(const World *world, int disc)
{
    int count = 0;
    for (int thing = 0; thing < world_thing_count(world); thing++) {
        world->grid->found[count] = thing;
        count += thing != disc;
    }
    return count;
}

Neighbours grid_neighbours(World *world, int disc)
{
    Grid *grid = world->grid;
    if (isinf(grid->cell_size)) {
        return (Neighbours){grid->found, find_everything(world, disc)};
    }
    grid->searches++;
    bool large = world->discs[disc].flags & DISC_LARGE;
    int count = large ? find_along_ring(world, disc) : find_residents_around(world, disc);
    if (!large) {
        grid->usage.searches++;
        grid->usage.found += count;
        count = grid->visits.count > 0 ? add_visitors(grid, count, world->discs[disc].cell) : count;
    }
    if (large || !rect_contains(grid->clear_of_walls, world->discs[disc].home)) {
        for (int i = 0; i < grid->endless_walls.count; i++) {
            grid->found[count++] = grid->endless_walls.items[i];
        }
    }
    return (Neighbours){grid->found, count};
}

/* Endless walls are the box's sides and the floor, all of which lie along an axis. */
static void keep_clear_of(Rect *clear, const Wall *wall, double distance)
{
    Vec2 inward = vec2_perp(vec2_sub(wall->to, wall->from));
    clear->min.x = inward.x > 0 ? greater(clear->min.x, wall->from.x + distance) : clear->min.x;
    clear->max.x = inward.x < 0 ? lesser(clear->max.x, wall->from.x - distance) : clear->max.x;
    clear->min.y = inward.y > 0 ? greater(clear->min.y, wall->from.y + distance) : clear->min.y;
    clear->max.y = inward.y < 0 ? lesser(clear->max.y, wall->from.y - distance) : clear->max.y;
}

static void enter_walls(World *world)
{
    Grid *grid = world->grid;
    grid->endless_walls.count = 0;
    grid->clear_of_walls = (Rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    for (int i = 0; i < world->model->walls.count; i++) {
        const Wall *wall = &world->model->walls.items[i];
        if (wall->kind == WALL_SEGMENT) {
            grid_list_along_wall(grid, wall);
            grid_visit_edge_cells(grid, world->disc_count + i);
        } else {
            ARRAY_PUSH(&grid->endless_walls, world->disc_count + i);
            keep_clear_of(&grid->clear_of_walls, wall, 2 * resident_reach(grid));
        }
    }
}

/* Enough cells to cover the crowd without wrapping, as far as the budget goes. */
static void size_table(World *world)
{
    Grid *grid = world->grid;
    Rect bounds = world->model->has_box ? world->model->box : grid_crowd_bounds(world);
    double wanted_columns = rect_width(bounds) / grid->cell_size + 2;
    double wanted_rows = rect_height(bounds) / grid->cell_size + 2;
    double most = grid_cell_budget(world);
    grid->columns = grid->rows = 16;
    while (grid->columns * grid->rows < most &&
           (grid->columns < wanted_columns || grid->rows < wanted_rows)) {
        *(wanted_columns / grid->columns > wanted_rows / grid->rows ? &grid->columns
                                                                    : &grid->rows) *= 2;
    }
    free(grid->cells);
    free(grid->first_visit);
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    grid->cells = memory_allocate_table(count, sizeof(int));
    grid->first_visit =
        memset(memory_allocate_table(count, sizeof(int)), 0xff, count * sizeof(int));
}

void grid_rebuild(World *world, double cell_size)
{
    Grid *grid = world->grid;
    grid->cell_size = cell_size;
    if (isinf(cell_size)) {
        return;
    }
    grid->least_cell_size = grid_least_cell_size(world);
    grid->visits.count = 0;
    grid->spare_visit = NOTHING;
    size_table(world);
    enter_walls(world);
    for (int i = 0; i < world->disc_count; i++) {
        Disc *disc = &world->discs[i];
        disc->flags &= ~(unsigned)DISC_LARGE;
        disc->flags |= 2 * disc->radius * CELL_PER_DIAMETER > cell_size ? DISC_LARGE : 0;
        move_in(world, i, motion_at(world, i, world->now).position);
    }
}

bool grid_review(World *world)
{
    Grid *grid = world->grid;
    if (grid->usage.searches + grid->usage.moves < 16 * (int64_t)world->disc_count + 256) {
        return false;
    }
    double searches = (double)grid->usage.searches;
    double moves = (double)grid->usage.moves;
    double crowding = (double)grid->usage.found / (searches + 1);
    double moves_per_other_search = moves / greater(searches - moves, 1);
    grid->usage.searches = grid->usage.found = grid->usage.moves = 0;

    double size = grid->cell_size;
    if (moves_per_other_search > greater(8, crowding)) {
        size *= 2;
    } else if (crowding > 20 && moves_per_other_search < crowding / 32) {
        size = greater(size * sqrt(10 / crowding), grid->least_cell_size);
    }
    if (size == grid->cell_size) {
        return false;
    }
    grid_rebuild(world, size);
    return true;
}

Grid *grid_create(World *world)
{
    size_t things = (size_t)world_thing_count(world);
    Grid *grid = world->grid = memory_allocate(1, sizeof *grid);
    grid->found = memory_allocate(things + 1, sizeof *grid->found);
    grid->last_found = memory_allocate(things, sizeof *grid->last_found);
    grid_rebuild(world, grid_first_cell_size(world));
    return grid;
}

void grid_destroy(Grid *grid)
{
    free(grid->cells);
    free(grid->first_visit);
    free(grid->found);
    free(grid->last_found);
    ARRAY_FREE(&grid->visits);
    ARRAY_FREE(&grid->endless_walls);
    ARRAY_FREE(&grid->edge_cells);
    free(grid);
}
