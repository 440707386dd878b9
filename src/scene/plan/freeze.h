/* An instant at which a clip may stop, with every impact that happens at it. */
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
} FrozenBall;

typedef struct {
    Hit hit;
    Vec2 normal;
} FrozenContact;

typedef struct {
    double first, last;                  /* times that differ only by rounding */
    FrozenBall balls[FREEZE_BALL_LIMIT]; /* ascending */
    int ball_count;
    FrozenContact contacts[FREEZE_CONTACT_LIMIT];
    int contact_count;
    bool explosion;
    bool sticks; /* the push may then have any direction, so there is no normal to split along */
    bool one_normal; /* every contact's normal is parallel to `normal` */
    bool head_on;    /* and nothing moves or stands off that line */
    Vec2 normal, tangent;
} Freeze;

/* Adds as much of a group as there is room for. A Freeze starts zeroed. */
void freeze_add(Freeze *freeze, const Scenario *scenario, const ImpactGroup *group);

/* Takes positions and velocities from either side of the instant, and classifies the hit. */
void freeze_complete(Freeze *freeze, const Snapshot *before, const Snapshot *after);

/* Whether velocities are shown as a normal and a tangential part. */
static inline bool freeze_splits(const Freeze *freeze)
{
    return !freeze->head_on && !freeze->sticks &&
           (freeze->one_normal || freeze->contact_count <= SPLIT_CONTACT_LIMIT);
}

/* The ball's place in the freeze, or -1. */
int freeze_find(const Freeze *freeze, int ball);

/* The line along a direction, pointing right or else up. */
Vec2 line_direction(Vec2 direction);

#endif
