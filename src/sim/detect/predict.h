/* Each disc's next event: meeting something, or leaving its home in the grid. */
#ifndef CAROM_SIM_DETECT_PREDICT_H
#define CAROM_SIM_DETECT_PREDICT_H

#include "sim/world.h"

/* Queues the disc's next event. Right after a change of its path, returns how many colliders it is
 * touching or very nearly. */
int predict_disc(World *world, int disc);

void predict_body(World *world, int body);
void predict_all(World *world);

#endif
