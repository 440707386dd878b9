/* The velocities just before and just after one contact, from the steady motion on either side. */
#ifndef CAROM_AUDIT_RECORDING_CROSSING_H
#define CAROM_AUDIT_RECORDING_CROSSING_H

#include "audit/recording/segments.h"

typedef struct {
    int track;
    Fit early, late;
    Estimate before, after; /* both carried to the crossing's time */
} CrossingBody;

typedef struct {
    double time;     /* where the fitted paths cross: the middle of a soft contact's impulse */
    double from, to; /* the contact, which no fit includes */
    int count;       /* of bodies; one meets a wall */
    CrossingBody bodies[2];
} Crossing;

typedef struct {
    const Track *tracks;
    const Segmentation *segmentations;
    double earliest, latest; /* that a fit may reach */
} CrossingContext;

/* Starts from `from`, `to`, `count` and the bodies' tracks. False if there are too few samples on
 * either side. */
bool crossing_measure(Crossing *crossing, CrossingContext context);

/* The area under the force's pulse, as a size; NAN if the sensor felt none. */
Reading crossing_impulse(const Crossing *crossing, const TrackSamples *force);

static inline Estimate crossing_change(const CrossingBody *body)
{
    return estimate_difference(body->before, body->after);
}

#endif
