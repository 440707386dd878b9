/* One panel of a scenario file, validated: what happens, what the file claims, how it is shown. */
#ifndef CAROM_SCENARIO_SCENARIO_H
#define CAROM_SCENARIO_SCENARIO_H

#include "base/diagnostics.h"
#include "model/model.h"
#include "problem/problem.h"
#include "scenario/presentation.h"
#include "verify/claim.h"

typedef struct {
    Model model;
    Claims claims;
    Problem problem;
    Presentation presentation;
    bool has_meet;
    double meet_time;
} Scenario;

#endif
