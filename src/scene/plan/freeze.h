/* An instant at which a clip may stop, with every impact that happens at it; or the time that a
 * contact or a push lasts. */
#ifndef CAROM_SCENE_PLAN_FREEZE_H
#define CAROM_SCENE_PLAN_FREEZE_H

#include "scene/plan/replay.h"

enum {
    FREEZE_BALL_LIMIT = 16,
    FREEZE_CONTACT_LIMIT = 32,
    SPLIT_CONTACT_LIMIT = 4 /* the normals of more would be a thicket */
};

typedef struct {
    int ball;
    Vec2 position, before, after; /* the last two are velocities */
    Vec2 normal;                  /* of its first contact */
    bool one_normal;              /* all its contacts lie on that line, so its velocity splits */
    Vec2 position_after;
    double spin_before, spin_after, angle;
    int body_before, body_after;
} FrozenBall;

typedef struct {
    Hit hit;
    Vec2 normal;
} FrozenContact;

typedef struct {
    double first, last; /* unless it `lasts`, these differ only by rounding */
    bool lasts;
    FrozenBall balls[FREEZE_BALL_LIMIT]; /* ascending */
    int ball_count;
    FrozenContact contacts[FREEZE_CONTACT_LIMIT];
    int contact_count;
    bool explosion;
    bool sticks; /* the push may then have any direction, so there is no normal to split along */
    bool one_normal; /* every contact's normal is parallel to `normal` */
    bool head_on;    /* and nothing moves or stands off that line */
    Vec2 normal, tangent;
    bool turns; /* it changes a spin, in a scene with apparatus */
    bool has_pivot;
    Vec2 axis;          /* the pivot, or else the centre of mass */
    Vec2 pivot_impulse; /* on the balls */
} Freeze;

/* Adds as much of a group as there is room for. A Freeze starts zeroed. */
void freeze_add(Freeze *freeze, const Scenario *scenario, const ImpactGroup *group);

/* Takes positions and velocities from either side of the instant, and classifies the hit. */
void freeze_complete(Freeze *freeze, const Model *model, const Snapshot *before,
                     const Snapshot *after);

/* Whether velocities are shown as a normal and a tangential part. */
static inline bool freeze_splits(const Freeze *freeze)
{
    bool has_normal = !freeze->sticks && freeze->contacts[0].hit.kind != IMPACT_PUSH &&
                      !(freeze->explosion && !freeze->one_normal);
    return !freeze->head_on && has_normal && !freeze->turns &&
           (freeze->one_normal || freeze->contact_count <= SPLIT_CONTACT_LIMIT);
}

/* A part of the angular momentum about a freeze's axis, as a pupil would work it out. */
typedef struct {
    bool is_spin; /* Iω, and otherwise mvr */
    int ball;     /* the first of its body */
    double value; /* anticlockwise */
    double mass, speed, arm;
    double inertia, spin;
} AngularTerm;

typedef struct {
    AngularTerm items[2 * FREEZE_BALL_LIMIT]; /* none is zero */
    int count;
    double total;
} AngularTerms;

AngularTerms freeze_angular_terms(const Freeze *freeze, const Model *model, bool after);

/* The ball's place in the freeze, or -1. */
int freeze_find(const Freeze *freeze, int ball);

/* The line along a direction, pointing right or else up. */
Vec2 line_direction(Vec2 direction);

#endif
