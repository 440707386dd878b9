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
    double potential; /* zero at the origin */
    double lost;
    double released; /* by explosions and by restitution over 1 */
    int64_t collisions;
} SceneTotals;

typedef struct {
    double time;
    BallState *balls;
    Vec2 origin; /* where the frame's origin is in the laboratory */
    SceneTotals totals;
} Snapshot;

/* The impulse of one impact. */
typedef struct {
    double time;
    Vec2 point;   /* of contact, in the laboratory */
    Vec2 impulse; /* on the first ball; the second gets the opposite */
    bool mutual;  /* false against a wall or a peg */
    bool explosion;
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

#endif
