/* Cuts a track into segments of steady acceleration, and finds the impulses between them. */
#ifndef CAROM_AUDIT_RECORDING_SEGMENTS_H
#define CAROM_AUDIT_RECORDING_SEGMENTS_H

#include "audit/recording/track.h"

/* A quick change of one body's velocity, whatever caused it: another body, a hand, an end stop. */
typedef struct {
    int last_before, first_after; /* the nearest samples that it leaves alone */
    double from, to;              /* their times */
    double blur;                  /* by which noise may have misplaced it */
    Vec2 change;
} Kick;

typedef struct {
    ARRAY(SampleRange) segments; /* those long enough to fit; there may be samples between them */
    ARRAY(Kick) kicks;           /* in order of time */
    double top_speed;
} Segmentation;

/* Also measures the track's noise, and drops its stray samples. */
Segmentation segmentation_of(Track *track);
void segmentation_free(Segmentation *segmentation);

/* The steady motion that ends at `time`, or begins there. May be empty. */
SampleRange segmentation_before(const Segmentation *segmentation, const Track *track, double time);
SampleRange segmentation_after(const Segmentation *segmentation, const Track *track, double time);

/* The standard deviation of a sample, from the differences between neighbours. */
double segmentation_noise(const Track *track, int axis);

#endif
