/* Things that rest on each other may overlap a little. The simulator says which balls rest on
 * something, but that excuses no overlap which their paths show to have another cause. */
#ifndef CAROM_VERIFY_RESTING_H
#define CAROM_VERIFY_RESTING_H

#include "model/model.h"
#include "verify/leg.h"

/* The limit on the overlap of two legs' balls. A peg's leg comes from resting_peg. */
double resting_limit_of_pair(const Model *model, const Leg *a, const Leg *b);
double resting_limit_of_wall(const Model *model, const Leg *leg, const Wall *wall);

/* A peg, as a ball that has stood still for as long as `leg` lasted. */
Leg resting_peg(const Model *model, int peg, const Leg *leg);

#endif
