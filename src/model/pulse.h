/* Forces that last a set time: collisions that are not instant, and pushes from outside. */
#ifndef CAROM_MODEL_PULSE_H
#define CAROM_MODEL_PULSE_H

#include "base/memory.h"
#include "base/place.h"
#include "base/vec2.h"

/* Of force against time. The triangle peaks halfway, and the sine is half a wave. */
typedef enum {
    PULSE_CONSTANT,
    PULSE_TRIANGLE,
    PULSE_SINE
} PulseShape;

/* What the file gave to fix how long a collision lasts. */
typedef enum {
    CONTACT_INSTANT,
    CONTACT_TIME,
    CONTACT_FORCE, /* the mean */
    CONTACT_PEAK,
    CONTACT_DISTANCE, /* the deepest squash */
    CONTACT_STIFFNESS /* of a spring bumper, whose shape is PULSE_SINE */
} ContactMeasure;

typedef struct {
    ContactMeasure measure;
    double value;
    PulseShape shape;
    Place place;
} ContactLaw;

/* A corner of a graph of force against time, which is counted from the start of the push. */
typedef struct {
    double time, force;
} Knot;

/* An outside force at a ball's centre, in a fixed direction. */
typedef struct {
    int ball;
    double time, duration;
    Vec2 direction; /* unit */
    double impulse; /* along `direction`: the area under the force, which may be negative */
    PulseShape shape;
    ARRAY(Knot) graph; /* if not empty, it replaces `shape`, and runs from 0 to `duration` */
    Place place;
} Push;

/* The force as a multiple of its mean, when `share` of the time has passed. 0 outside the pulse. */
double pulse_profile(PulseShape shape, double share);

/* The share of the impulse that has been given by then. */
double pulse_delivered(PulseShape shape, double share);

/* Along the push's direction, `elapsed` after its start. */
double push_force(const Push *push, double elapsed);

/* The greatest size of its force. */
double push_peak(const Push *push);

#endif
