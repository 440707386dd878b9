#include "verify/verification.h"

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
        [CLAIM_FAILS] = "fails",
    };
    return names[kind];
}

void kept_group_free(KeptGroup *kept)
{
    free((void *)kept->group.impacts);
    free((void *)kept->group.balls);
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
