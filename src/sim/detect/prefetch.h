/* In a large scene each event falls on memory that has left the cache, and waiting for it costs
 * more than the physics. The queue's agenda tells which discs are next, so their data is fetched
 * in stages while other events run. This changes no result. */
#ifndef CAROM_SIM_DETECT_PREFETCH_H
#define CAROM_SIM_DETECT_PREFETCH_H

#include "sim/world.h"

/* Call after each disc's event. */
void prefetch_coming_events(const World *world);

#endif
