#include "sim/detect/prefetch.h"

#include "sim/detect/grid.h"

/* Fewer discs than this stay in the cache by themselves. */
enum {
    LEAST_DISCS = 8000
};

/* gcc takes a function that only prefetches for one with no effect, and drops the call. */
#define PREFETCHER static inline __attribute__((always_inline)) void

PREFETCHER fetch_disc(const World *world, int disc)
{
    __builtin_prefetch(&world->discs[disc].position);
    __builtin_prefetch(&world->discs[disc].home);
    /* The low levels of the queue's tree are too many to stay in the cache. */
    for (unsigned at = (unsigned)(world->queue.leaves + disc); at >= 4096; at /= 2) {
        __builtin_prefetch(&world->queue.nodes[at]);
    }
}

static const int *cell_beside(const Grid *grid, int cell, int column, int row)
{
    return &grid->cells[(cell + row * grid->columns + column) & (grid->rows * grid->columns - 1)];
}

PREFETCHER fetch_cells_around(const Grid *grid, int cell)
{
#pragma GCC unroll 5
    for (int row = -2; row <= 2; row++) {
        __builtin_prefetch(cell_beside(grid, cell, 0, row));
    }
}

PREFETCHER fetch_residents_around(const World *world, int cell)
{
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        int resident = first_resident(*cell_beside(world->grid, cell, i % 3 - 1, i / 3 - 1));
        __builtin_prefetch(&world->discs[resident + (resident == NOTHING)]);
    }
}

/* A guess, which leaves gravity out. */
static int cell_when_due(const World *world, int index)
{
    const Disc *disc = &world->discs[index];
    Vec2 offset = vec2_add_scaled(vec2_sub(disc->position, disc->home), disc->velocity,
                                  queue_time(&world->queue, index) - disc->since);
    double half = world->grid->cell_size / 2;
    int columns = (offset.x > half) - (offset.x < -half);
    int rows = (offset.y > half) - (offset.y < -half);
    return disc->cell + columns + rows * world->grid->columns;
}

static int partner_or_self(const World *world, int disc)
{
    int partner = world->discs[disc].partner;
    return (unsigned)partner < (unsigned)world->disc_count ? partner : disc;
}

static int in_stage(const Prefetch *prefetch, unsigned stage)
{
    return prefetch->discs[(prefetch->turn - stage) % PREFETCH_STAGES];
}

void prefetch_advance(Prefetch *prefetch, const World *world, int handled_disc)
{
    if (world->disc_count < LEAST_DISCS || isinf(world->grid->cell_size)) {
        return;
    }
    prefetch->discs[++prefetch->turn % PREFETCH_STAGES] =
        queue_successor(&world->queue, handled_disc);
    fetch_disc(world, in_stage(prefetch, 0));
    fetch_disc(world, partner_or_self(world, in_stage(prefetch, 1)));
    fetch_cells_around(world->grid, world->discs[in_stage(prefetch, 1)].cell);
    fetch_residents_around(world, cell_when_due(world, in_stage(prefetch, 3)));
    fetch_residents_around(world, world->discs[partner_or_self(world, in_stage(prefetch, 3))].cell);
}
