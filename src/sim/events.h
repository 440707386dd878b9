/* Acting on one event at the world's present time. */
#ifndef CAROM_SIM_EVENTS_H
#define CAROM_SIM_EVENTS_H

#include "sim/world.h"

/* The event that the disc holds in the queue. */
void events_handle_disc(World *world, int disc);

void events_explode(World *world, const Explosion *explosion);
void events_grab(World *world, const Grab *grab);

#endif
