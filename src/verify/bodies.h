/* Which balls have stuck together, and whether they keep their places. */
#ifndef CAROM_VERIFY_BODIES_H
#define CAROM_VERIFY_BODIES_H

#include "verify/verification.h"

typedef struct {
    int first;         /* the lowest ball number in its body */
    bool is_stuck;     /* to any other */
    double arm;        /* its distance from that ball when they last stuck to anything */
    int64_t collision; /* in which they did */
} Bond;

/* One for each ball. Release with free(). */
Bond *bodies_create(const Model *model);

void bodies_join(Bond *bonds, const ImpactGroup *group);

/* An explosion within a body frees the later of its two balls, so `first` holds for the rest. */
void bodies_break(Bond *bonds, const ImpactGroup *group);

/* The search for overlap leaves out balls of one body, which may have stuck with an overlap. They
 * must keep their distance instead. `blur` is how far rounding may have moved a position. */
void bodies_check(const Bond *bonds, Verification *result, double time, const BallState *states,
                  double blur);

#endif
