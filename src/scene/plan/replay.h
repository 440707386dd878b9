/* A simulation that can be asked for any moment, in its scenario's frame of reference. What it
 * gives does not depend on what was asked before. */
#ifndef CAROM_SCENE_PLAN_REPLAY_H
#define CAROM_SCENE_PLAN_REPLAY_H

#include "scene/plan/cast.h"
#include "sim/sim.h"

/* Sums over the moving balls. */
typedef struct {
    Vec2 center, momentum;
    double kinetic;
    double potential; /* zero at the origin */
    double lost;
    double released; /* by explosions and by restitution over 1 */
    int64_t collisions;
} Totals;

typedef struct {
    double time;
    BallState *balls;
    Vec2 origin; /* where the frame's origin is in the laboratory */
    Totals totals;
} Snapshot;

/* The impulse of one impact. */
typedef struct {
    double time;
    Vec2 point;   /* of contact, in the laboratory */
    Vec2 impulse; /* on the first ball; the second gets the opposite */
    bool mutual;  /* false against a wall or a peg */
    bool explosion;
} Kick;

/* Where the cast and the centre of mass were at one tick of the trails' clock. */
typedef struct {
    double time;
    Vec2 balls[CAST_LIMIT];
    Vec2 center;
} Footprint;

typedef struct {
    const Scenario *scenario;
    const Cast *cast;
    double trail_interval;
    int trail_length; /* footprints kept; 0 for none */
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
const Footprint *replay_footprint(const Replay *replay, int age);
const Kick *replay_kick(const Replay *replay, int age);

uint64_t replay_state_hash(const Replay *replay);

Kick kick_of(const Scenario *scenario, const ImpactGroup *group, const Impact *impact);
double kinetic_energy(const Ball *ball, Vec2 velocity, double spin);

#endif
