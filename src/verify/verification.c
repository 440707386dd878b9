#include "verify/verification.h"

#include "base/maths.h"

static const KeptGroup *find_in(const KeptGroups *groups, int64_t collision)
{
    for (int i = 0; i < groups->count; i++) {
        if (impact_group_holds(&groups->items[i].group, collision)) {
            return &groups->items[i];
        }
    }
    return NULL;
}

const KeptGroup *verification_find_group(const Verification *verification, int64_t collision)
{
    const KeptGroup *found = find_in(&verification->first_groups, collision);
    found = found ? found : find_in(&verification->failed_groups, collision);
    return found ? found : find_in(&verification->worst_groups, collision);
}

bool verification_all_passed(const Verification *panels, int panel_count)
{
    bool passed = true;
    for (int i = 0; i < panel_count; i++) {
        passed &= panels[i].passed;
    }
    return passed;
}

const char *check_name(Check check)
{
    static const char *const names[CHECK_COUNT] = {
        "momentum",      "energy",          "angular_momentum", "impulse_direction",
        "restitution",   "contact_gap",     "overlap",          "containment",
        "energy_ledger", "momentum_ledger", "forces",           "force_laws",
        "expect"};
    return names[check];
}

const char *finding_other_name(const Model *model, const Finding *finding)
{
    return finding->other >= 0  ? model->balls.items[finding->other].name
           : finding->wall >= 0 ? model->walls.items[finding->wall].name
                                : NULL;
}

const char *claim_kind_name(ClaimKind kind)
{
    static const char *const names[] = {
        [CLAIM_SPEED] = "speed",           [CLAIM_ANGLE] = "angle",
        [CLAIM_VELOCITY_X] = "velocity_x", [CLAIM_VELOCITY_Y] = "velocity_y",
        [CLAIM_POSITION_X] = "position_x", [CLAIM_POSITION_Y] = "position_y",
        [CLAIM_COLLISIONS] = "collisions", [CLAIM_ENERGY_LOST] = "energy_lost",
        [CLAIM_FAILS] = "fails",           [CLAIM_ANSWER] = "answer",
    };
    return names[kind];
}

void kept_group_free(KeptGroup *kept)
{
    free((void *)kept->group.impacts);
    free((void *)kept->group.balls);
    free((void *)kept->group.pulses);
    free((void *)kept->group.reactions);
}

static void free_groups(KeptGroups *groups)
{
    for (int i = 0; i < groups->count; i++) {
        kept_group_free(&groups->items[i]);
    }
    ARRAY_FREE(groups);
}

void verification_free(Verification *verification)
{
    free_groups(&verification->first_groups);
    free_groups(&verification->failed_groups);
    free_groups(&verification->worst_groups);
    ARRAY_FREE(&verification->claims);
    ARRAY_FREE(&verification->history);
    ARRAY_FREE(&verification->drifts);
    free(verification->final_states);
    *verification = (Verification){0};
}

/* A result, and the size of the numbers that it was worked out from. */
typedef struct {
    double value, scale;
} Outcome;

/* A ball that has stopped, but for rounding error beside the fastest, has no direction. */
static double final_angle(const Verification *result, int ball)
{
    double fastest = 0;
    for (int i = 0; i < result->model->balls.count; i++) {
        fastest = greater(fastest, vec2_length(result->model->balls.items[i].velocity));
        fastest = greater(fastest, vec2_length(result->final_states[i].velocity));
    }
    Vec2 velocity = result->final_states[ball].velocity;
    return vec2_length(velocity) > DRIFT_LIMIT * fastest ? maths_angle_degrees(velocity) : NAN;
}

static Outcome outcome_for_ball(const Verification *result, const Claim *claim)
{
    const Ball *start = &result->model->balls.items[claim->ball];
    const BallState *end = &result->final_states[claim->ball];
    double speeds = vec2_length(end->velocity) + vec2_length(start->velocity);
    double lengths = vec2_length(end->position) + vec2_length(start->position);
    switch (claim->kind) {
    case CLAIM_SPEED:
        return (Outcome){vec2_length(end->velocity), speeds};
    case CLAIM_ANGLE:
        return (Outcome){final_angle(result, claim->ball), 360};
    case CLAIM_VELOCITY_X:
        return (Outcome){end->velocity.x, speeds};
    case CLAIM_VELOCITY_Y:
        return (Outcome){end->velocity.y, speeds};
    case CLAIM_POSITION_X:
        return (Outcome){end->position.x, lengths};
    default:
        return (Outcome){end->position.y, lengths};
    }
}

static Outcome outcome_for(const Verification *result, const Claim *claim)
{
    if (claim->kind == CLAIM_ANSWER) {
        return (Outcome){claim->found, fabs(claim->found)};
    }
    if (claim->kind == CLAIM_COLLISIONS) {
        return (Outcome){(double)result->collisions.total, 0};
    }
    if (claim->kind == CLAIM_ENERGY_LOST) {
        /* The ledger's entries keep more digits than the difference of two energies would. A model
         * that loses more than theory says leaves that in the residual. */
        const Totals *last = &result->history.items[result->history.count - 1];
        double unbooked = result->checks[CHECK_ENERGY_LEDGER].passed ? 0 : result->energy.residual;
        return (Outcome){last->lost - unbooked, fabs(last->lost)};
    }
    return outcome_for_ball(result, claim);
}

static ClaimResult judge_claim(const Verification *result, const Claim *claim)
{
    if (claim->kind == CLAIM_FAILS) {
        const CheckResult *check = &result->checks[claim->check];
        return (ClaimResult){claim, check->worst.value, 0, !check->passed};
    }
    Outcome outcome = outcome_for(result, claim);
    double difference = outcome.value - claim->value;
    if (claim->kind == CLAIM_ANGLE || claim->is_angle) {
        /* Shown in the same turn as the claim: 301 beside 300, and -59 beside -60. */
        double turns = 360 * rint(difference / 360);
        outcome.value -= turns;
        difference -= turns;
    }
    /* A result that falls exactly on the edge, as 0.125 does for 0.13, is right. */
    bool passed = fabs(difference) <= claim->tolerance + DRIFT_LIMIT * outcome.scale;
    return (ClaimResult){claim, outcome.value, difference, passed};
}

static void judge_claims(Verification *result)
{
    const Model *model = result->model;
    CheckResult *expect = &result->checks[CHECK_EXPECT];
    for (int i = 0; i < result->claimed->count; i++) {
        const Claim *claim = &result->claimed->items[i];
        ClaimResult judged = judge_claim(result, claim);
        ARRAY_PUSH(&result->claims, judged);
        if (claim->kind == CLAIM_FAILS) {
            result->checks[claim->check].meant_to_fail = true;
            result->judged_by_claims = true;
        }
        if (!judged.passed && expect->failures++ == 0) {
            expect->first_failure = (Finding){1, 0, model->duration, 0, claim->ball, -1, -1};
            expect->worst = expect->first_failure;
        }
    }
    expect->worst.value = (double)expect->failures;
    expect->passed = expect->failures == 0;
}

void verification_give_verdict(Verification *result)
{
    result->is_physical = true;
    for (int check = 0; check < CHECK_EXPECT; check++) {
        result->checks[check].passed = result->checks[check].failures == 0;
        result->is_physical &= result->checks[check].passed;
    }
    judge_claims(result);
    result->passed =
        result->checks[CHECK_EXPECT].passed && (result->is_physical || result->judged_by_claims);
}
