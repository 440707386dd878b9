/* The names and numbers that the terminal, the logs and the page all show. */
#ifndef CAROM_REPORT_AMOUNTS_H
#define CAROM_REPORT_AMOUNTS_H

#include "base/gauge.h"
#include "problem/problem.h"
#include "verify/verification.h"

typedef struct {
    const char *a, *b;
} ImpactNames;

ImpactNames impact_names(const Model *model, const ImpactGroup *group, const Impact *impact);

static inline bool impact_is_from_outside(ImpactKind kind)
{
    return kind == IMPACT_WALL || kind == IMPACT_PUSH || kind == IMPACT_SNAP;
}

/* As files spell it. */
const char *shape_name(BodyShape shape);

/* The fixed point of the body that this ball of the group belonged to before, if it has one. */
bool impact_find_pivot(const Model *model, const ImpactGroup *group, int member, Vec2 *pivot);

Vec2 impact_reaction_sum(const ImpactGroup *group);

/* The direction of a rod, in radians. */
static inline double impact_rod_angle(const Model *model, const ImpactBall *state)
{
    return model->balls.items[state->ball].angle + state->angle;
}

/* Zero for what is only rounding error beside `scale`. */
static inline double denoise(double value, double scale)
{
    return fabs(value) < 1e-12 * scale ? 0 : value;
}

/* A kinetic energy goes as the square of a speed, and so does its rounding error. */
static inline double denoise_energy(double energy, double scale)
{
    return denoise(energy, 1e-16 * scale);
}

/* Each part, beside the larger of the vector's own length and `scale`. */
Vec2 denoise_vector(Vec2 vector, double scale);

/* The greatest speed and momentum of any one ball. */
typedef struct {
    double speed, momentum;
} MotionScale;

MotionScale motion_scale_of_group(const Model *model, const ImpactGroup *group);
MotionScale motion_scale_of_run(const Verification *run);

/* What a ball's velocity is denoised against. A planet that a rocket hits barely moves, yet it
 * takes all the momentum, and so its speed is a result. */
static inline double motion_scale_speed(MotionScale scale, double mass)
{
    return lesser(scale.speed, scale.momentum / mass);
}

/* Denoised, as part of the body that the ball has joined. */
Vec2 final_velocity(const Verification *run, MotionScale scale, int ball);
Vec2 velocity_after(const Model *model, const ImpactGroup *group, int member);

static inline double denoise_spin(double spin, const Ball *ball, MotionScale scale)
{
    return ball->radius > 0 ? denoise(spin, motion_scale_speed(scale, ball->mass) / ball->radius)
                            : spin;
}

/* One line of a ledger. */
typedef enum {
    ENTRY_START,
    ENTRY_GRAVITY,
    ENTRY_IMPACTS,
    ENTRY_RELEASED,
    ENTRY_PUSHES,
    ENTRY_FRICTION,
    ENTRY_RESTING,
    ENTRY_HOLDING, /* strings, springs and pivots */
    ENTRY_CORRECTION,
    ENTRY_END,
    ENTRY_COUNT
} LedgerEntry;

/* Signed so that the entries before the last add up to it, and denoised. */
typedef struct {
    double energy[ENTRY_COUNT];
    Vec2 momentum[ENTRY_COUNT];
} LedgerColumns;

LedgerColumns ledger_columns(const Verification *run);

/* In its own unit and figures: "4.58 m/s", "(3.00, −4.00) m/s", "28.0°". A velocity along x is a
 * number with a sign. */
Phrase answer_text(const Variable *variable);

/* Any SI amount in the variable's unit and figures. */
Phrase answer_amount(const Variable *variable, double value);

/* What stands between a number and this unit. */
const char *unit_gap(const char *unit);

/* In the unit that the claim was typed in. Rounding error beside the claim gives 0. */
double claim_in_typed_unit(const Claim *claim, double value);

/* Two figures more than were typed, so that a wrong claim visibly differs; at least six. */
int claim_result_digits(const Claim *claim);

bool claim_finds_no_direction(const ClaimResult *judged);

#endif
