/* Contact forces for one connected set of resting bodies, and putting it to sleep. */
#ifndef CAROM_SIM_RESTING_ISLAND_H
#define CAROM_SIM_RESTING_ISLAND_H

#include "sim/resting/awake_set.h"

/* What all the islands of one rest step share. */
typedef struct {
    AwakeSet *awake;
    uint64_t mark;    /* on the bodies already done */
    double length;    /* of the step that the forces are to last */
    double valid_for; /* less, if a ball reaches the end of a wall sooner */
    int awake_contacts;
    Vec2 wall_force;   /* on the islands that stay awake */
    Vec2 stop_impulse; /* from walls and pegs, on bodies that closed slowly or fell asleep */
    Indexes bodies, contacts;
} RestStep;

/* Does the island that holds this body, unless it is done. */
void island_update(World *world, RestStep *step, int body);

#endif
