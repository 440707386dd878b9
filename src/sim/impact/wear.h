/* Spotting inelastic collapse. Each impact adds 1 - e to a disc's wear, which starts afresh every
 * rest step. When two discs are both worn, their relative speed has had time to die away many times
 * over, and what is left of it is chatter. Elastic impacts count a little, so that it takes
 * thousands of them in one step. */
#ifndef CAROM_SIM_IMPACT_WEAR_H
#define CAROM_SIM_IMPACT_WEAR_H

#include "sim/world.h"

static inline bool wear_is_recent(const World *world, const Disc *disc)
{
    return world->now - disc->worn_since <= world->rest_step;
}

static inline void wear_add(const World *world, Disc *disc, double restitution)
{
    if (!wear_is_recent(world, disc)) {
        disc->wear = disc->rattles = 0;
        disc->worn_since = world->now;
    }
    disc->wear += greater(1 - restitution, 1.0 / 256);
    disc->rattles += restitution == 1;
}

static inline bool wear_is_heavy(const World *world, const Disc *disc)
{
    return disc->wear > 16 && wear_is_recent(world, disc);
}

/* An elastic ball with under a millionth of its radius to move in would bounce billions of times a
 * second. A light ball between a wall and a heavy one is let off: it is free
 * after pi sqrt(M / m) bounces. */
static inline bool wear_shows_jam(const World *world, const Disc *disc, double speed)
{
    return disc->rattles > 4096 && wear_is_recent(world, disc) &&
           disc->rattles > 8 * sqrt(world->total_mass / disc->mass) &&
           speed * (world->now - disc->worn_since) < 1e-6 * disc->radius * disc->rattles;
}

#endif
