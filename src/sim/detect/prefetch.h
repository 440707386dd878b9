/* In a large scene each event falls on memory that has left the cache, and waiting for it costs
 * more than the physics. The queue tells roughly which discs are next, so their data is fetched in
 * stages while other events run. This changes no result. */
#ifndef CAROM_SIM_DETECT_PREFETCH_H
#define CAROM_SIM_DETECT_PREFETCH_H

#include "sim/world.h"

enum {
    PREFETCH_STAGES = 4
};

/* Starts zeroed. */
typedef struct {
    int discs[PREFETCH_STAGES];
    unsigned turn;
} Prefetch;

/* Call after each disc's event. */
void prefetch_advance(Prefetch *prefetch, const World *world, int handled_disc);

#endif
