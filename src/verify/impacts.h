/* Holds one group of impacts against the laws that it must obey. It works out no outcome of its
 * own, so it cannot repeat a mistake of the simulator's. */
#ifndef CAROM_VERIFY_IMPACTS_H
#define CAROM_VERIFY_IMPACTS_H

#include "verify/balance.h"

/* What the run so far says about the group. */
typedef struct {
    double blur;        /* how far rounding may have moved any position */
    bool has_chattered; /* so many groups came at this same instant that it may be a collapse */
    const Leg *legs;    /* by which its balls came, if any of them is resting; otherwise NULL */
    double dying_speed; /* a bounce this slow may be the last of its run */
} ImpactContext;

typedef struct Assessor Assessor;

/* `geometry` is NULL unless the model is `in_pieces`. */
Assessor *assessor_create(const Model *model, const Geometry *geometry);
void assessor_destroy(Assessor *assessor);

void assessor_judge(Assessor *assessor, const ImpactGroup *group, ImpactContext context,
                    Judgement *judgement);

#endif
