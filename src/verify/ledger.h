/* The whole run's accounts of energy and momentum. Each entry comes from its own formula and none
 * is a remainder, so the residual is a real test. */
#ifndef CAROM_VERIFY_LEDGER_H
#define CAROM_VERIFY_LEDGER_H

#include "base/sum.h"
#include "verify/verification.h"

typedef struct {
    Sum x, y;
} VectorSum;

static inline void vector_add(VectorSum *sum, Vec2 term)
{
    sum_add(&sum->x, term.x);
    sum_add(&sum->y, term.y);
}

static inline Vec2 vector_total(VectorSum sum)
{
    return vec2(sum_total(sum.x), sum_total(sum.y));
}

/* What lasting forces have done so far, as the verifier integrated it. See the two ledgers. */
typedef struct {
    double impact_loss, released, contact_loss, correction, friction_loss, work;
    Vec2 walls, resting, pushes, friction, strings, springs, pivots;
    double impulses; /* the sizes of those */
} Accounts;

typedef struct {
    Verification *result;
    double mass, initial_potential;
    double initial_stored; /* kinetic and elastic */
    Sum impact_loss, released;
    int explosions_booked;
    VectorSum walls, strings, pivots;
    double wall_impulses;                /* their sizes */
    double energy_scale, momentum_scale; /* the most that has been in play */
} Ledger;

Ledger ledger_open(Verification *result);
void ledger_add_group(Ledger *ledger, const ImpactGroup *group, const Assessment *assessment);

/* Brings the result's ledgers and their checks up to `time`. `blur` is how far rounding may have
 * moved a position. */
Totals ledger_balance(Ledger *ledger, double time, const BallState *states, const Accounts *lasting,
                      double blur);

#endif
