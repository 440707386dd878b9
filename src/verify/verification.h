/* A finished verification: all that the table, summary.json and report.html are written from.
 * Apart from the final state, its size does not grow with the run. Everything is in SI units. */
#ifndef CAROM_VERIFY_VERIFICATION_H
#define CAROM_VERIFY_VERIFICATION_H

#include "model/impact.h"
#include "model/model.h"
#include "verify/claim.h"

enum {
    GROUP_CHECK_COUNT = CHECK_CONTACT_GAP + 1, /* the checks that judge each group of impacts */
    KEPT_FIRST_GROUPS = 24,
    KEPT_FAILED_GROUPS = 12,
    MOST_SERIES_POINTS = 1024
};

#define DRIFT_LIMIT 1e-12
#define USUAL_LIMIT 1e-9
#define RESTING_LIMIT 0.05

/* One measurement, and where it was made. A measurement that is not a number is INFINITY. */
typedef struct {
    double value, limit;
    double time;
    /* The log's index, or 0. For a fault found between impacts, the last one of `ball`. */
    int64_t collision;
    int ball, other, wall; /* indexes into the Model, or -1; `other` may be a peg */
} Finding;

typedef struct {
    bool passed;
    bool meant_to_fail; /* the file claims {fails: this check} */
    int64_t failures;
    Finding worst; /* nearest to its limit, or furthest past it; 0 if there was nothing to check */
    Finding first_failure;
} CheckResult;

/* What the verifier found for a group of impacts. Sums are over the group's balls. */
typedef struct {
    Vec2 momentum_before, momentum_after;
    Vec2 wall_impulse;                  /* from outside: walls, pushes, strings and pivots */
    double energy_before, energy_after; /* kinetic */
    double expected_loss;               /* from theory; negative when energy is released */
    double released;                    /* what `expected_loss` has had taken off it */
    double drift[GROUP_CHECK_COUNT];    /* by Check: the measurement, never negative */
    unsigned failed;                    /* bit 1 << Check for each check that failed */
} Assessment;

/* The group's arrays belong to the Verification. */
typedef struct {
    ImpactGroup group;
    Assessment assessment;
} KeptGroup;

typedef ARRAY(KeptGroup) KeptGroups;

/* final = initial - impact_loss - contact_loss - friction_loss + released + work + correction +
 * residual */
typedef struct {
    double initial, final; /* kinetic, elastic and potential, which is zero at the origin */
    double friction_loss, work;
    double impact_loss, contact_loss, released, correction, residual;
    double scale; /* the most that has been in play, which the residual is held against */
} EnergyLedger;

/* final = initial + external, but for a vector of length `residual`. */
typedef struct {
    Vec2 initial, final;
    Vec2 external; /* the sum of the entries below */
    Vec2 gravity, walls, resting;
    Vec2 pushes, friction, strings, springs, pivots;
    double residual;
} MomentumLedger;

/* The angle of a ball at rest is NAN, and no claim about it is right. */
typedef struct {
    const Claim *claim;
    double result;     /* in the units of the claim's value; for CLAIM_FAILS, the check's worst */
    double difference; /* result minus claim; between -180 and 180 for an angle */
    bool passed;
} ClaimResult;

/* The whole scene at one time. */
typedef struct {
    double time;
    double kinetic, potential;
    double elastic, heat; /* in springs; made by friction so far, which `lost` includes */
    double lost;          /* so far: the losses, less all that was released or added */
    Vec2 momentum;
} Totals;

/* The largest drifts among the log's rows `first` to `last`. */
typedef struct {
    int64_t first, last;
    double momentum, energy, angular_momentum;
} DriftSpan;

/* Rows of the log. `ball` counts sticking too. */
typedef struct {
    int64_t total, ball, wall, explosion, overlap, push, snap;
} CollisionCounts;

typedef struct {
    const Model *model;
    const Claims *claimed;
    bool passed;           /* the verdict */
    bool is_physical;      /* every check but `expect` passed */
    bool judged_by_claims; /* the file claims that a check fails, so only `expect` counts */
    CheckResult checks[CHECK_COUNT]; /* for `expect`, a value is a number of wrong claims */
    CollisionCounts collisions;
    int64_t failed_collisions; /* rows whose verdict is not `pass` */
    int64_t search_interval;   /* the most steps between two searches for overlap */
    EnergyLedger energy;
    MomentumLedger momentum;
    ARRAY(ClaimResult) claims; /* in the file's order */

    /* Each list is in time order, and a group may be in several. */
    KeptGroups first_groups;
    KeptGroups failed_groups; /* the first that failed, and the first to fail each check */
    KeptGroups worst_groups;  /* the worst for each check that judges groups, failed or not */

    ARRAY(Totals) history;   /* from 0 to the duration, at most MOST_SERIES_POINTS */
    ARRAY(DriftSpan) drifts; /* covers the log, at most MOST_SERIES_POINTS; short logs by group */

    BallState *final_states; /* one for each ball of the scenario, pegs too */
    uint64_t state_hash;
} Verification;

/* The usual limit. Where balls rest on each other, a Finding carries a wider one. */
static inline double check_limit(Check check)
{
    return check <= CHECK_ANGULAR_MOMENTUM ? DRIFT_LIMIT : check == CHECK_EXPECT ? 0 : USUAL_LIMIT;
}

/* Judges the claims and sets each `passed`. Needs the final state and every check's findings. */
void verification_give_verdict(Verification *result);

/* The group that holds a row of the log, or NULL if it was not kept. */
const KeptGroup *verification_find_group(const Verification *verification, int64_t collision);

bool verification_all_passed(const Verification *panels, int panel_count);

/* The second ball, the peg or the wall; NULL if there is none. */
const char *finding_other_name(const Model *model, const Finding *finding);

/* Such as "speed" or "velocity_x". */
const char *claim_kind_name(ClaimKind kind);

void kept_group_free(KeptGroup *kept);

/* Safe on a zeroed Verification. */
void verification_free(Verification *verification);

#endif
