/* All the words of report.html. Most are templates, in which {1} to {9} stand for values. */
#ifndef CAROM_WORDS_REPORT_H
#define CAROM_WORDS_REPORT_H

#include "model/impact.h"
#include "model/model.h"
#include "verify/claim.h"
#include "words/language.h"

typedef struct {
    const char *name, *holds, *broke;
} CheckWords;

/* Holds nothing but strings, so that a test can compare the languages entry by entry. */
typedef struct {
    /* The head of the page */
    const char *language, *report, *passed, *failed, *all_hold, *claims_hold, *some_fail;
    const char *panels_passed, *balls, *duration, *restitution, *stick, *gravity, *model;
    const char *models[METHOD_DETECT + 1], *collisions_checked, *worst_momentum_drift;
    const char *worst_energy_drift, *energy_lost, *footer, *collision_checked, *panel;

    /* Names */
    const char *both, *floor, *left_wall, *right_wall, *bottom_wall, *top_wall, *numbered_wall;
    const char *collision_number, *collision_range, *after_collision, *and_more;

    /* Checks and claims */
    const char *what_broke, *checks, *check, *worst, *limit, *where, *result, *pass, *fail;
    const char *fails_as_claimed, *first_failure, *measured, *failure_count, *see_working;
    const char *checks_note, *judged_by_claims, *search_interval;
    CheckWords about[CHECK_COUNT];
    const char *claims, *quantity, *claim, *run_gave, *difference, *allowed, *fails, *holds;
    const char *wrong_claim, *wrong_set_claim, *at_rest, *claimed[CLAIM_FAILS + 1];

    /* Ledgers and the final state */
    const char *ledgers, *energy, *momentum, *at_start, *at_end, *impact_loss, *contact_loss;
    const char *released, *correction, *residual, *from_gravity, *from_walls, *from_resting;
    const char *ledger_note, *final_state, *ball, *mass, *position, *velocity, *speed, *direction;

    /* Charts */
    const char *energy_chart, *momentum_chart, *drift_chart, *time, *kinetic, *potential, *net_lost;
    const char *sum, *collision, *drift_note, *drift_thinned;

    /* Worked collisions */
    const char *worked, *worked_note, *no_collisions, *worst_collisions, *between, *just_before;
    const char *just_after, *normal_part, *tangent_part, *find_normal;
    const char *find_wall_normal, *split, *apply_formula, *reflect, *recombine, *predict_loss;
    const char *loss, *per_axis, *per_axis_angle, *per_axis_lucky;
    const char *per_axis_parting, *real_answer, *detect, *common_velocity, *spin, *energy_kept;
    const char *explode, *share_impulse, *together, *plastic, *rigid, *closing, *parting;
    const char *impulse, *new_velocities, *compare, *before, *after, *predicted_change, *drift;
    const char *kinetic_energy, *along_x, *along_y, *two_laws, *solve, *reverse, *impulse_on_ball;
    const char *predict_gain, *turning_symbols, *whole_velocity;

    /* Forces that last, and bodies that are held */
    const char *bodies, *pushed, *snapped, *spin_rate, *work, *friction_loss, *energy_with_springs;
    const char *from_outside, *from_pushes, *from_friction, *from_holding, *elastic, *heat;
    const char *net_of_work, *lost_in_impacts, *squashed, *force, *force_chart, *area_is_impulse;
    const char *mean_force, *peak_force, *squash, *stayed_instant, *lasts, *push, *snap, *burst;
    const char *find_face_normal, *find_string_normal, *held, *held_by[REACTION_FLOOR + 1];
    const char *spin_at_pivot, *common_velocity_held, *support_work;
} ReportWords;

const ReportWords *report_words(Language language);

#endif
