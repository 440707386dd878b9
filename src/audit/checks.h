/* The checks of an audit, and what they find in one group of contacts. */
#ifndef CAROM_AUDIT_CHECKS_H
#define CAROM_AUDIT_CHECKS_H

#include "verify/measure.h"

/* The verifier's checks that rows can show, under the same numbers, and two of the audit's own. */
enum {
    AUDIT_CONTINUITY = CHECK_OVERLAP + 1,
    AUDIT_FORCE_IMPULSE, /* the area under a force against the change of momentum */
    AUDIT_CHECK_COUNT
};

/* A spreadsheet keeps fifteen figures, and a log that has been through one must still pass. */
#define AUDIT_ROUNDING 2e-14

/* How many of its standard errors a measurement may be out by. */
#define AUDIT_STANDARD_ERRORS 3

typedef struct {
    double within;      /* the limit of every check; negative for the verifier's own limits */
    double blur;        /* how far rounding may have moved any position */
    bool may_be_dented; /* a contact that lasted has squashed some bodies */
} Tolerance;

typedef struct {
    double drift[AUDIT_CHECK_COUNT], limit[AUDIT_CHECK_COUNT];
    unsigned made;   /* bit 1 << check for each check that the columns allowed */
    unsigned partly; /* of those, the ones that could catch only the impossible */
    unsigned barred; /* the ones that applied but were not allowed */
    Vec2 momentum_before, momentum_after;
    double momentum_scale; /* the sum of mass times speed, which its drift is a share of */
    double energy_before, energy_after;
} Findings;

static inline bool findings_are_full(const Findings *findings, int check)
{
    return (findings->made & ~findings->partly) >> check & 1;
}

static inline const char *audit_check_name(int check)
{
    return check == AUDIT_CONTINUITY      ? "continuity"
           : check == AUDIT_FORCE_IMPULSE ? "force_impulse"
                                          : check_name((Check)check);
}

static inline double tolerance_limit(Tolerance tolerance, int check)
{
    if (tolerance.within >= 0) {
        return greater(tolerance.within, DBL_EPSILON);
    }
    return check >= AUDIT_CONTINUITY ? USUAL_LIMIT : check_limit((Check)check);
}

/* Keeps the share that is the worst beside its limit. */
static inline void findings_record(Findings *findings, int check, double share, double limit)
{
    if (share * findings->limit[check] >= findings->drift[check] * limit || isinf(share)) {
        findings->drift[check] = share;
        findings->limit[check] = limit;
    }
    findings->made |= 1U << check;
}

/* Records an error as a share of its scale, as measure_share does. */
static inline void findings_note(Findings *findings, Tolerance tolerance, int check, double error,
                                 double scale, double rounding)
{
    double limit = tolerance_limit(tolerance, check);
    findings_record(findings, check, measure_share(error, scale, rounding, limit), limit);
}

static inline unsigned findings_failed(const Findings *findings)
{
    unsigned failed = 0;
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        failed |= findings->drift[check] > findings->limit[check] ? 1U << check : 0;
    }
    return failed;
}

/* The change of momentum as pupils work it out, over the momentum before. On a line it has a sign.
 * NAN where there was next to none before. */
static inline double findings_momentum_change(const Findings *findings)
{
    Vec2 before = findings->momentum_before, change = vec2_sub(findings->momentum_after, before);
    return !(vec2_length(before) > findings->momentum_scale / 100) ? NAN
           : before.y == 0 && change.y == 0                        ? change.x / before.x + 0.0
                                            : vec2_length(change) / vec2_length(before);
}

/* The share of the kinetic energy that was lost; NAN where there was next to none. */
static inline double findings_energy_lost(const Findings *findings)
{
    return findings->energy_before > findings->energy_after / 100
               ? 1 - findings->energy_after / findings->energy_before
               : NAN;
}

#endif
