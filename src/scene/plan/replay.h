/* A simulation that can be asked for any moment, in its scenario's frame of reference. What it
 * gives does not depend on what was asked before. */
#ifndef CAROM_SCENE_PLAN_REPLAY_H
#define CAROM_SCENE_PLAN_REPLAY_H

#include "scene/plan/tracked.h"
#include "sim/sim.h"

/* Sums over the moving balls. */
typedef struct {
    Vec2 center, momentum;
    double kinetic;
    double rotational; /* the part of `kinetic` that is in the turning of bodies */
    double potential;  /* zero at the origin */
    double elastic;    /* in springs */
    double stored;     /* in bodies that are squashed, and will give it back */
    double lost;       /* in impacts */
    double heat;       /* from friction */
    double released;   /* by explosions and by restitution over 1 */
    double work;       /* by pushes, which may be negative */
    int64_t collisions;
} SceneTotals;

typedef struct {
    double time;
    BallState *balls;
    Vec2 origin; /* where the frame's origin is in the laboratory */
    SceneTotals totals;
} Snapshot;

/* One impact or push. */
typedef struct {
    ImpactKind kind;
    double time;
    int ball, other; /* the second is a ball or a peg, or -1 */
    int wall, entry; /* as in Impact */
    Vec2 normal;     /* from `ball` towards what it meets */
    Vec2 point;      /* of contact, in the laboratory */
    Vec2 impulse;    /* on `ball` */
    bool mutual;     /* `other` gets the opposite */
    bool explosion;
    double duration;           /* 0 if it is instant */
    double mean, peak, squash; /* as in Pulse, if it lasts */
} Hit;

/* Where the tracked balls and the centre of mass were at one tick of the trails' clock. */
typedef struct {
    double time;
    Vec2 balls[TRACKED_LIMIT];
    Vec2 center;
} TrailPoint;

typedef struct {
    const Scenario *scenario;
    const Tracked *tracked;
    double trail_interval;
    int trail_length; /* trail points kept; 0 for none */
    SimListener listener;
} ReplaySettings;

typedef struct Replay Replay;

Replay *replay_create(ReplaySettings settings);
void replay_destroy(Replay *replay);

/* Goes to `time`, through any impacts at it. Before and after are then the same. */
Status replay_seek(Replay *replay, double time, Diagnostics *diagnostics);

/* Goes to both sides of the impacts from time `first` to `last`. */
Status replay_straddle(Replay *replay, double first, double last, Diagnostics *diagnostics);

const Snapshot *replay_before(const Replay *replay);
const Snapshot *replay_after(const Replay *replay);

/* Counting back from the latest, which is 0. NULL when no more are kept. */
const TrailPoint *replay_trail_point(const Replay *replay, int age);
const Hit *replay_hit(const Replay *replay, int age);

uint64_t replay_state_hash(const Replay *replay);

Hit hit_of(const Scenario *scenario, const ImpactGroup *group, const Impact *impact);

/* On its first ball. Zero for an instant hit, and outside the time that it lasts. */
Vec2 hit_force(const Model *model, const Hit *hit, double time);

/* All that is in the bodies and springs, or has been taken from them. */
static inline double totals_accounted(const SceneTotals *totals)
{
    return totals->kinetic + totals->potential + totals->elastic + totals->stored + totals->lost +
           totals->heat + greater(-totals->work, 0);
}

#endif
