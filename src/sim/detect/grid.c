#include "sim/detect/grid.h"

#include <string.h>

#include "base/quantile.h"
#include "platform/system.h"
#include "sim/motion/motion.h"

/* A resident's diameter times this must fit in a cell: room for the near gap and for overhang. */
#define CELL_PER_DIAMETER 1.06

enum {
    FEW_COLLIDERS = 12, /* no grid beats looking at all of these */
    SAMPLES = 255,
    MOST_CELLS_PER_RADIUS = 256
};

static double at_share(double *samples, double share)
{
    return quantile(samples, SAMPLES, (int)(share * (SAMPLES - 1)));
}

/* Strides by the golden ratio, which falls in step with no row length. */
static int sample_disc(const World *world, int sample)
{
    return (int)(fmod(sample * 0.6180339887498949, 1) * world->disc_count);
}

/* How many cells the scene is worth: a few for each collider. */
static double cell_budget(const World *world)
{
    return 1024 + 4.0 * world_collider_count(world);
}

/* Cells below this would make ordinary balls visitors, or give a visitor too many cells. */
static double choose_least_cell_size(const World *world)
{
    double radii[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        radii[i] = world->discs[sample_disc(world, i)].radius;
    }
    double ordinary = 2.5 * at_share(radii, 0.5);
    /* Where balls pass through each other, one could hide inside a visitor. */
    bool all_resident = world->model->method != METHOD_EXACT;
    double size = 2 * world->smallest_radius * CELL_PER_DIAMETER;
    for (int i = 0; i < world->disc_count; i++) {
        double radius = world->discs[i].radius;
        bool resident = radius <= ordinary || (all_resident && is_movable(world, i));
        size = greater(size,
                       resident ? 2 * radius * CELL_PER_DIAMETER : radius / MOST_CELLS_PER_RADIUS);
    }
    const Model *model = world->model;
    double wall_length = 0;
    for (int i = 0; i < model->walls.count; i++) {
        const Wall *wall = &model->walls.items[i];
        wall_length += wall->kind == WALL_SEGMENT ? vec2_distance(wall->from, wall->to) : 0;
    }
    return greater(size, wall_length / cell_budget(world));
}

/* The rectangle that holds most discs now, whatever a few strays do. */
static Rect crowd_bounds(const World *world)
{
    double xs[SAMPLES];
    double ys[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        Vec2 position = motion_at(world, sample_disc(world, i), world->now).position;
        xs[i] = position.x;
        ys[i] = position.y;
    }
    Rect middle;
    middle.min.x = at_share(xs, 0.1);
    middle.max.x = at_share(xs, 0.9);
    middle.min.y = at_share(ys, 0.1);
    middle.max.y = at_share(ys, 0.9);
    Vec2 rest = vec2(rect_width(middle) / 8, rect_height(middle) / 8);
    return (Rect){vec2_sub(middle.min, rest), vec2_add(middle.max, rest)};
}

/* The size of the cells affects speed only. */
static double first_cell_size(const World *world)
{
    if (world_collider_count(world) <= FEW_COLLIDERS || world->in_pieces ||
        isinf(world->smallest_radius)) {
        return INFINITY;
    }
    Rect bounds = crowd_bounds(world);
    double spacing = sqrt(rect_width(bounds) * rect_height(bounds) / world->disc_count);
    return greater(choose_least_cell_size(world), 0.65 * spacing);
}

static void list_row(Grid *grid, int64_t row, int64_t first, int64_t last)
{
    for (int64_t column = first; column <= last; column++) {
        ARRAY_PUSH(&grid->edge_cells, cell_index(grid, column, row));
    }
}

/* Fills `edge_cells` with the cells in which something could touch the disc: a ring, since nothing
 * gets inside it. */
static void list_ring(Grid *grid, const Disc *disc)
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

static void list_along_wall(Grid *grid, const Wall *wall)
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

static void visit_edge_cells(Grid *grid, int collider)
{
    for (int i = 0; i < grid->edge_cells.count; i++) {
        int *first = &grid->first_visit[grid->edge_cells.items[i]];
        if (*first != NOTHING && grid->visits.items[*first].collider == collider) {
            continue;
        }
        int visit = grid->spare_visit;
        if (visit == NOTHING) {
            visit = grid->visits.count;
            ARRAY_PUSH(&grid->visits, (Visit){collider, NOTHING});
        }
        grid->spare_visit = grid->visits.items[visit].next;
        grid->visits.items[visit] = (Visit){collider, *first};
        *first = visit;
    }
}

static void leave_edge_cells(Grid *grid, int collider)
{
    for (int i = 0; i < grid->edge_cells.count; i++) {
        int *at = &grid->first_visit[grid->edge_cells.items[i]];
        while (*at != NOTHING && grid->visits.items[*at].collider != collider) {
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
        list_ring(grid, disc);
        visit_edge_cells(grid, index);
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
        list_ring(grid, disc);
        leave_edge_cells(grid, index);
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
static __attribute__((noinline)) int add_later_residents(const World *world, int disc, int count)
{
    int *found = world->grid->found;
    found[count++] = first_resident(world->grid->cells[world->discs[disc].cell]);
    int own_place = 0;
    for (int i = 0; i < count; i++) {
        found[i] &= ~CELL_SHARED;
        own_place = found[i] == disc ? i : own_place;
        found[count] = world->discs[found[i]].next_resident;
        count += found[count] != NOTHING;
    }
    found[own_place] = found[count - 1];
    return count - 1;
}

static inline int find_residents_around(const World *world, int disc)
{
    const Grid *grid = world->grid;
    int *restrict found = grid->found;
    size_t count = 0;
    size_t cell = (size_t)world->discs[disc].cell;
    size_t width = (size_t)grid->columns;
    size_t row_mask = (size_t)(grid->rows - 1) * width;
    size_t columns[3] = {(cell - 1) & (width - 1), cell & (width - 1), (cell + 1) & (width - 1)};
    const int *rows[3] = {&grid->cells[(cell - width) & row_mask], &grid->cells[cell & row_mask],
                          &grid->cells[(cell + width) & row_mask]};
    int all_contents = grid->cells[cell];
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        if (i != 4) {
            int contents = rows[i / 3][columns[i % 3]];
            all_contents |= contents;
            found[count] = contents - 1;
            count += contents != 0;
        }
    }
    return all_contents & CELL_SHARED ? add_later_residents(world, disc, (int)count) : (int)count;
}

static int add_once(Grid *grid, int count, int collider)
{
    grid->found[count] = collider;
    count += grid->last_found[collider] != grid->searches;
    grid->last_found[collider] = grid->searches;
    return count;
}

static int add_visitors(Grid *grid, int count, int cell)
{
    for (int at = grid->first_visit[cell]; at != NOTHING; at = grid->visits.items[at].next) {
        count = add_once(grid, count, grid->visits.items[at].collider);
    }
    return count;
}

static __attribute__((noinline)) int find_along_ring(const World *world, int disc)
{
    Grid *grid = world->grid;
    int count = 0;
    grid->last_found[disc] = ++grid->searches;
    list_ring(grid, &world->discs[disc]);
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
    for (int collider = 0; collider < world_collider_count(world); collider++) {
        world->grid->found[count] = collider;
        count += collider != disc;
    }
    return count;
}

static __attribute__((noinline)) Neighbours add_visitors_and_walls(Grid *grid, const Disc *disc,
                                                                   int count)
{
    bool large = disc->flags & DISC_LARGE;
    if (!large && grid->visits.count > 0) {
        grid->searches++;
        count = add_visitors(grid, count, disc->cell);
    }
    for (int i = 0; i < grid->endless_walls.count; i++) {
        const EndlessWall *wall = &grid->endless_walls.items[i];
        grid->found[count] = wall->collider;
        count += large || !rect_contains(wall->clear, disc->home);
    }
    return (Neighbours){grid->found, count};
}

Neighbours grid_neighbours(World *world, int disc)
{
    Grid *grid = world->grid;
    const Disc *self = &world->discs[disc];
    if (grid->cell_size == INFINITY) {
        return (Neighbours){grid->found, find_everything(world, disc)};
    }
    if (self->flags & DISC_LARGE) {
        return add_visitors_and_walls(grid, self, find_along_ring(world, disc));
    }
    int count = find_residents_around(world, disc);
    grid->usage.searches++;
    grid->usage.found += count;
    if (grid->visits.count > 0 || !rect_contains(grid->clear_of_walls, self->home)) {
        return add_visitors_and_walls(grid, self, count);
    }
    return (Neighbours){grid->found, count};
}

Neighbours grid_sift(const World *world, int disc, Neighbours neighbours, double span)
{
    if (world->discs[disc].flags & DISC_TURNS) {
        return neighbours;
    }
    const Motion own = body_motion_at(world, disc, world->now);
    const double own_reach = world->discs[disc].radius + world_near_gap(world);
    int kept = 0;
    for (int i = 0; i < neighbours.count; i++) {
        int collider = neighbours.colliders[kept] = neighbours.colliders[i];
        if (is_wall(world, collider) || (world->discs[collider].flags & DISC_TURNS)) {
            kept++;
            continue;
        }
        Motion other = body_motion_at(world, collider, world->now);
        Vec2 offset = vec2_sub(other.position, own.position);
        Vec2 velocity = vec2_sub(other.velocity, own.velocity);
        Vec2 gain = vec2_scale(vec2_sub(other.acceleration, own.acceleration), span / 2);
        double reach = own_reach + world->discs[collider].radius +
                       (fabs(velocity.x) + fabs(velocity.y) + fabs(gain.x) + fabs(gain.y)) * span;
        kept += vec2_dot(offset, offset) <= reach * reach;
    }
    return (Neighbours){neighbours.colliders, kept};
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
    const Rect everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    grid->clear_of_walls = everywhere;
    for (int i = 0; i < world->model->walls.count; i++) {
        const Wall *wall = &world->model->walls.items[i];
        if (wall->kind == WALL_SEGMENT) {
            list_along_wall(grid, wall);
            visit_edge_cells(grid, world->disc_count + i);
        } else {
            EndlessWall endless = {world->disc_count + i, everywhere};
            keep_clear_of(&endless.clear, wall, 2 * resident_reach(grid));
            ARRAY_PUSH(&grid->endless_walls, endless);
            keep_clear_of(&grid->clear_of_walls, wall, 2 * resident_reach(grid));
        }
    }
}

/* Enough cells to cover the crowd without wrapping, as far as the budget goes. */
static void size_table(World *world)
{
    Grid *grid = world->grid;
    Rect bounds = world->model->has_box ? world->model->box : crowd_bounds(world);
    double wanted_columns = rect_width(bounds) / grid->cell_size + 2;
    double wanted_rows = rect_height(bounds) / grid->cell_size + 2;
    double most = cell_budget(world);
    grid->columns = grid->rows = 16;
    while (grid->columns * grid->rows < most &&
           (grid->columns < wanted_columns || grid->rows < wanted_rows)) {
        *(wanted_columns / grid->columns > wanted_rows / grid->rows ? &grid->columns
                                                                    : &grid->rows) *= 2;
    }
    free(grid->cells);
    free(grid->first_visit);
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    grid->cells = system_allocate_table(count, sizeof(int));
    grid->first_visit =
        memset(system_allocate_table(count, sizeof(int)), 0xff, count * sizeof(int));
}

void grid_rebuild(World *world, double cell_size)
{
    Grid *grid = world->grid;
    grid->cell_size = cell_size;
    if (isinf(cell_size)) {
        return;
    }
    grid->least_cell_size = choose_least_cell_size(world);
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
    size_t colliders = (size_t)world_collider_count(world);
    Grid *grid = world->grid = memory_allocate(1, sizeof *grid);
    grid->found = memory_allocate(colliders + 1, sizeof *grid->found);
    grid->last_found = memory_allocate(colliders, sizeof *grid->last_found);
    grid_rebuild(world, first_cell_size(world));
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
