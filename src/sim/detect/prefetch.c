#include "sim/detect/prefetch.h"

#include "sim/detect/grid.h"

enum {
    LEAST_DISCS = 4000, /* fewer stay in the cache by themselves */

    /* In events. Each stage reads what the one before it fetched. */
    DISC_AHEAD = QUEUE_FORESIGHT - 2,
    PARTNER_AHEAD = DISC_AHEAD - 4,
    NEIGHBOURS_AHEAD = PARTNER_AHEAD - 4
};

/* These must be inline: gcc takes a function that only prefetches for one with no effect, and drops
 * the call. */
ALWAYS_INLINE void fetch_disc(const Disc *disc)
{
    __builtin_prefetch(&disc->position);
    __builtin_prefetch(&disc->home);
}

/* The middle of a block of nine. At the table's edges it is the wrong one, which does no harm. */
static const int *block_around(const Grid *grid, int cell)
{
    int first = grid->columns + 1;
    int last = (grid->rows - 1) * grid->columns - 2;
    cell = cell < first ? first : cell;
    return &grid->cells[cell > last ? last : cell];
}

ALWAYS_INLINE void fetch_cells_around(const Grid *grid, int cell)
{
    const int *middle = block_around(grid, cell);
    __builtin_prefetch(middle - grid->columns);
    __builtin_prefetch(middle);
    __builtin_prefetch(middle + grid->columns);
}

ALWAYS_INLINE void fetch_residents_around(const World *world, int cell)
{
    const int *middle = block_around(world->grid, cell);
    const Disc *from_nothing = &world->discs[NOTHING];
    ptrdiff_t columns = world->grid->columns;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        if (i != 4) {
            int contents = middle[(i / 3 - 1) * columns + i % 3 - 1];
            __builtin_prefetch(&from_nothing[contents & (CELL_SHARED - 1)]);
        }
    }
}

/* A guess, which leaves gravity out. */
static int cell_when_due(const World *world, const Disc *disc, double due)
{
    Vec2 offset =
        vec2_add_scaled(vec2_sub(disc->position, disc->home), disc->velocity, due - disc->since);
    double half = world->grid->cell_size / 2;
    int columns = (offset.x > half) - (offset.x < -half);
    int rows = (offset.y > half) - (offset.y < -half);
    return disc->cell + columns + rows * world->grid->columns;
}

static const Disc *coming_disc(const World *world, unsigned events)
{
    return &world->discs[queue_coming(&world->queue, events).disc];
}

void prefetch_coming_events(const World *world)
{
    if (world->disc_count < LEAST_DISCS || world->grid->cell_size == INFINITY) {
        return;
    }
    const Disc *discs = world->discs;
    fetch_disc(coming_disc(world, DISC_AHEAD));

    const Disc *disc = coming_disc(world, PARTNER_AHEAD);
    fetch_disc(&discs[disc->partner]);
    fetch_cells_around(world->grid, disc->cell);

    disc = coming_disc(world, NEIGHBOURS_AHEAD);
    double due = queue_coming(&world->queue, NEIGHBOURS_AHEAD).time;
    fetch_residents_around(world, cell_when_due(world, disc, due));
    if (disc->partner != NOTHING && discs[disc->partner].version == disc->partner_version) {
        fetch_residents_around(world, discs[disc->partner].cell);
    }
}
