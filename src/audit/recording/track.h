/* One body's motion as an instrument recorded it, and polynomials fitted to parts of it. */
#ifndef CAROM_AUDIT_RECORDING_TRACK_H
#define CAROM_AUDIT_RECORDING_TRACK_H

#include "audit/read/numbers.h"
#include "base/memory.h"
#include "base/vec2.h"

enum {
    FILE_AXES = 3,
    PLANE_AXES = 2
};

typedef struct {
    double time;
    double value[FILE_AXES];
    int line;
} TrackSample;

typedef ARRAY(TrackSample) TrackSamples;

typedef struct {
    char *name;
    Reading mass;
    TrackSamples samples; /* in order of time; a lost frame has none */
    TrackSamples force;   /* of a sensor on this body, in value[0] */
    int axes;
    bool holds_velocities;    /* rather than positions */
    double noise[PLANE_AXES]; /* the standard deviation of a sample */
} Track;

void track_free(Track *track);

/* How many samples come before the time, or at it too. */
int track_count_before(const TrackSamples *samples, double time, bool or_at);

/* The samples from `first` up to but not including `end`. */
typedef struct {
    int first, end;
} SampleRange;

/* Steady acceleration: a parabola through positions, or a line through velocities. It is a sum of
 * 1, s and s² − skew s − spread, where s is the time from `middle` over `scale`. These are
 * orthogonal over the samples, so their coefficients' errors are independent. */
typedef struct {
    const Track *track;
    SampleRange range;
    int terms;
    double middle, scale, skew, spread;
    double norm[3];
    double coefficient[PLANE_AXES][3];
    double squares[PLANE_AXES];  /* of the residuals */
    double variance[PLANE_AXES]; /* of a sample */
} Fit;

/* The range must not be empty. */
Fit fit_range(const Track *track, SampleRange range);

/* A vector with a standard error for each part. */
typedef struct {
    Vec2 value, error;
} Estimate;

/* Of what the track holds. */
Estimate fit_value(const Fit *fit, double time);
Estimate fit_velocity(const Fit *fit, double time);
Estimate fit_acceleration(const Fit *fit);

Estimate estimate_difference(Estimate from, Estimate to);

/* Its size in standard errors. */
double estimate_significance(Estimate estimate);

static inline double sample_time(const Track *track, int sample)
{
    return track->samples.items[sample].time;
}

static inline double vec2_part(Vec2 vector, int axis)
{
    return axis == 0 ? vector.x : vector.y;
}

#endif
