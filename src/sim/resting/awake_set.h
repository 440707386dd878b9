/* Who takes part in a rest step: the awake bodies that have resting contacts, and the resting
 * contacts worth having. */
#ifndef CAROM_SIM_RESTING_AWAKE_SET_H
#define CAROM_SIM_RESTING_AWAKE_SET_H

#include "sim/resting/contact_graph.h"

/* Close to a listed body, but not resting on it. */
typedef struct {
    int disc, collider;
    double gap;
} NearPair;

typedef struct {
    Indexes bodies;
    ARRAY(NearPair) near_pairs;
    uint64_t mark;
} AwakeSet;

/* Lists and anchors the bodies, drops resting contacts that have come apart, and adds those about
 * to form. */
void awake_set_gather(AwakeSet *awake, World *world);

void awake_set_add(AwakeSet *awake, World *world, int collider);
bool awake_set_has(const AwakeSet *awake, const World *world, int collider);
void awake_set_free(AwakeSet *awake);

/* Above 0 if either end of the pair bears on another ball. */
double awake_set_pile_speed(const AwakeSet *awake, const World *world, int disc, int collider);

#endif
