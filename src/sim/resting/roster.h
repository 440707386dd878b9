/* Who takes part in a rest step: the awake bodies that have links, and the links worth having. */
#ifndef CAROM_SIM_RESTING_ROSTER_H
#define CAROM_SIM_RESTING_ROSTER_H

#include "sim/resting/links.h"

/* Close to a listed body, but not linked to it. */
typedef struct {
    int disc, thing;
    double gap;
} Bystander;

typedef struct {
    Indexes bodies;
    ARRAY(Bystander) bystanders;
    uint64_t mark;
} Roster;

/* Lists and anchors the bodies, drops links that have come apart, and adds those about to form. */
void roster_gather(Roster *roster, World *world);

void roster_add(Roster *roster, World *world, int thing);
bool roster_has(const Roster *roster, const World *world, int thing);
void roster_free(Roster *roster);

/* Above 0 if either end of the pair bears on another ball. */
double roster_pile_speed(const Roster *roster, const World *world, int disc, int thing);

#endif
