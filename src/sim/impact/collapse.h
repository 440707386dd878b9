/* Spotting inelastic collapse. Each impact adds 1 - e to a disc's `damping`, which starts afresh
 * every rest step. When it is high for both discs, their relative speed has died away many times
 * over, and what is left is chatter. Elastic impacts count a little, so that it takes thousands of
 * them in one step. */
#ifndef CAROM_SIM_IMPACT_COLLAPSE_H
#define CAROM_SIM_IMPACT_COLLAPSE_H

#include "sim/world.h"

static inline bool collapse_count_is_recent(const World *world, const Disc *disc)
{
    return world->now - disc->counted_since <= world->rest_step;
}

static inline void collapse_count_impact(const World *world, Disc *disc, double restitution)
{
    if (!collapse_count_is_recent(world, disc)) {
        disc->damping = disc->elastic_hits = 0;
        disc->counted_since = world->now;
    }
    disc->damping += greater(1 - restitution, 1.0 / 256);
    disc->elastic_hits += restitution == 1;
}

static inline bool collapse_threatens(const World *world, const Disc *disc)
{
    return disc->damping > 16 && collapse_count_is_recent(world, disc);
}

/* An elastic ball with under a millionth of its radius to move in would bounce billions of times a
 * second. A light ball between a wall and a heavy one is let off: it is free
 * after pi sqrt(M / m) bounces. */
static inline bool collapse_is_jam(const World *world, const Disc *disc, double speed)
{
    return disc->elastic_hits > 4096 && collapse_count_is_recent(world, disc) &&
           disc->elastic_hits > 8 * sqrt(world->total_mass / disc->mass) &&
           speed * (world->now - disc->counted_since) < 1e-6 * disc->radius * disc->elastic_hits;
}

#endif
