/* The simulator. A run is a pure function of its Model: where it is stopped and sampled changes
 * no bit of it. */
#ifndef CAROM_SIM_SIM_H
#define CAROM_SIM_SIM_H

#include "base/diagnostics.h"
#include "model/model.h"
#include "sim/listener.h"

typedef struct Sim Sim;

#define LIMIT_EVENTS 4000000000LL

/* The scenario must outlive the simulator. Either function of the listener may be NULL. */
Sim *sim_create(const Model *model, SimListener listener);
void sim_destroy(Sim *sim);

/* Runs forward to `time`, at most the duration, through every impact at or before it. Fails with
 * STATUS_BAD_INPUT if the scene cannot go on (an explosion of balls that do not touch, runaway
 * speeds, the event limit), or with STATUS_INTERRUPTED. */
Status sim_advance(Sim *sim, double time, Diagnostics *diagnostics);

/* The same, but stops short of the impacts at exactly `time`: the state just before a collision. */
Status sim_advance_before(Sim *sim, double time, Diagnostics *diagnostics);

/* Replaces the limit on the events of the whole run. */
void sim_limit_events(Sim *sim, int64_t limit);

double sim_time(const Sim *sim);

/* The state at sim_time. `states` has room for every ball of the scenario, pegs too. */
void sim_sample(const Sim *sim, BallState *states);
BallState sim_ball(const Sim *sim, int ball);

/* For a caller that looks less often than every step: from now on, a ball is reported as resting if
 * it has been at any time since this call. It changes no motion. */
void sim_note_look(Sim *sim);

RestingLedger sim_resting_ledger(const Sim *sim);

typedef struct {
    Force force;
    Vec2 value; /* on force.ball */
} ActingForce;

typedef ARRAY(ActingForce) ActingForces;

/* Replaces the list with the forces at sim_time. There are none unless the model is in pieces. */
void sim_forces(const Sim *sim, ActingForces *forces);

/* Of every ball's state at sim_time and the number of impacts so far. */
uint64_t sim_state_hash(const Sim *sim);

/* The fixed steps. Step k ends at k timesteps; the last is cut short at the duration. */
int64_t sim_step_count(const Model *model);
double sim_step_end(const Model *model, int64_t step);

#endif
