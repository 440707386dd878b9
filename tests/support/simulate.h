/* Running the simulator alone, without the verifier. */
#ifndef CAROM_TESTS_SIMULATE_H
#define CAROM_TESTS_SIMULATE_H

#include "scenario/scenario.h"
#include "sim/sim.h"

enum {
    MOST_SIMULATED_BALLS = 64
};

typedef struct {
    BallState balls[MOST_SIMULATED_BALLS]; /* the first ones, at the duration */
    int64_t impacts, groups;
    double last_impact_time;
    RestingLedger resting;
    uint64_t hash;
} Simulated;

/* These fail the test unless the run finishes. */
Simulated simulate(const Scenario *scenario);
Simulated simulate_yaml(const char *format, ...) PRINTF_LIKE(1, 2);

void advance_or_fail(Sim *sim, double time);

#endif
