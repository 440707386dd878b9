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

/* A rest step gives every listed disc a new path, so one disc of each pair can look out for both.
 * The first to look around does, and keeps its neighbours until the paths are known. */
typedef struct {
    Vec2 home; /* in the grid; from another the neighbours are different */
    int first_held, held_count;
    int first_other, other_count;
} Watch;

typedef struct {
    Indexes bodies;
    ARRAY(Watch) watches; /* for the members of the first bodies, in order */
    Indexes held, others; /* the resting contacts that they watch, and the other colliders */
    ARRAY(NearPair) near_pairs;
    uint64_t mark;
} AwakeSet;

/* Lists and anchors the bodies, drops resting contacts that have come apart, and adds those about
 * to form. */
void awake_set_gather(AwakeSet *awake, World *world);

/* Queues the next event of every listed disc. It ends the rest step. */
void awake_set_predict(const AwakeSet *awake, World *world);

void awake_set_add(AwakeSet *awake, World *world, int collider);
bool awake_set_has(const AwakeSet *awake, const World *world, int collider);
void awake_set_free(AwakeSet *awake);

/* Above 0 if either end of the pair bears on another ball. */
double awake_set_pile_speed(const AwakeSet *awake, const World *world, int disc, int collider);

#endif
