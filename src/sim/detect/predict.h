/* Each disc's next event: meeting something, or leaving its home in the grid. */
#ifndef CAROM_SIM_DETECT_PREDICT_H
#define CAROM_SIM_DETECT_PREDICT_H

#include "sim/detect/grid.h"

/* Queues the disc's next event. Right after a change of its path, returns how many colliders it is
 * touching or very nearly. */
int predict_disc(World *world, int disc);

/* The same for a disc that is not a free ball, looking only at these resting contacts and these
 * other colliders, whose list it overwrites. */
void predict_among(World *world, int disc, const int *held, int held_count, Neighbours others);

void predict_body(World *world, int body);
void predict_all(World *world);

#endif
