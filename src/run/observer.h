/* What a run tells those who follow it. */
#ifndef CAROM_RUN_OBSERVER_H
#define CAROM_RUN_OBSERVER_H

#include "base/diagnostics.h"
#include "verify/verification.h"

/* Starts zeroed; any function may be NULL. A status other
 * than STATUS_OK ends the run with that status. */
typedef struct {
    void *context;
    /* With more than one thread, this alone may be called on another, and some time late. */
    void (*on_group)(void *context, const ImpactGroup *group, const Assessment *assessment);
    Status (*on_progress)(void *context, double share_done);
    /* Called at each multiple of the interval, from 0 to the duration. */
    Status (*on_sample)(void *context, double time, const BallState *states);
    double sample_interval;
    int threads; /* the most that the run may use */
} RunObserver;

#endif
