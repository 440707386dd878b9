/* Telling the listener about impacts and pieces of motion. Add a group's impacts before changing
 * any velocity, and finish it after. */
#ifndef CAROM_SIM_IMPACT_RECORD_H
#define CAROM_SIM_IMPACT_RECORD_H

#include "sim/detect/contact.h"

void record_begin(World *world);

/* The caller sets the kind, restitution, impulse and energy. The contact gives the rest. */
void record_impact(World *world, const Contact *contact, Impact impact);

/* What a string or the floor gave a body that is in the group. A pivot's is worked out unasked. */
void record_reaction(World *world, const Contact *contact, double impulse);

void record_finish(World *world, bool plastic);

/* A piece is put together from forces and paths, and then sent. Each force has `term_count` - 2
 * terms, and each path `term_count`. */
void record_begin_piece(World *world);
void record_force(World *world, Force force, int disc, int collider, const Vec2 *terms,
                  int term_count);
void record_paths(World *world, int body, const Vec2 *centre, const double *turn, int term_count);
void record_piece(World *world, double length, int term_count); /* it stays in world->piece */

/* Numbers, dates and sends a group that the caller has filled in. */
static inline void record_send(World *world, ImpactGroup *group)
{
    group->time = world_absolute_time(world, world->now);
    group->number = ++world->group_count;
    group->first_index = world->impact_count + 1;
    world->impact_count += group->impact_count;
    if (world->listener.on_impacts) {
        world->listener.on_impacts(world->listener.context, group);
    }
}

#endif
