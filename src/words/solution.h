/* The words of a worked solution. In a law, {1} is the name of a body. */
#ifndef CAROM_WORDS_SOLUTION_H
#define CAROM_WORDS_SOLUTION_H

#include "problem/problem.h"
#include "words/language.h"

typedef enum {
    LAW_MOMENTUM,
    LAW_MOMENTUM_STICK,
    LAW_MOMENTUM_BURST,
    LAW_MOMENTUM_X,
    LAW_MOMENTUM_Y,
    LAW_MOMENTUM_NORMAL,
    LAW_RESTITUTION,
    LAW_ELASTIC_SPEEDS,
    LAW_ELASTIC,
    LAW_CONTACT_POINT,
    LAW_REBOUND,
    LAW_NO_REBOUND,
    LAW_HELD,
    LAW_SNAP,
    LAW_SMOOTH,
    LAW_RELEASE,
    LAW_ANGULAR_KEPT,
    LAW_ANGULAR_KEPT_AT_PIVOT,
    LAW_SPIN,
    LAW_SPIN_AT_PIVOT,
    LAW_MEAN_FORCE,
    LAW_NET_IMPULSE,
    LAW_NET_OF_FRICTION,
    LAW_AREA,
    LAW_TRAVEL,
    LAW_STOPPING,
    LAW_BUMPER,
    LAW_FALL,
    LAW_SLOWING,
    LAW_RISE,
    LAW_ROD_SWING,
    LAW_CLIMB,
    LAW_SKID,
    LAW_SPRING,
    LAW_SPRING_AND_SKID,

    /* The rest define a quantity or follow from geometry, so they are not worth checking. */
    LAW_COMPONENTS,
    LAW_RESULTANT,
    LAW_NORMAL,
    LAW_RESOLVE,
    LAW_RECOMBINE,
    LAW_BODY_MOMENTUM,
    LAW_KINETIC,
    LAW_IMPULSE,
    LAW_TOTAL_MOMENTUM,
    LAW_ENERGY_BEFORE,
    LAW_ENERGY_AFTER,
    LAW_LOSS,
    LAW_SHARE_LOST,
    LAW_FORCE_IMPULSE,
    LAW_DURATION,
    LAW_PEAK_CONSTANT,
    LAW_PEAK_TRIANGLE,
    LAW_PEAK_SINE,
    LAW_SQUASH,
    LAW_SQUASH_REBOUND,
    LAW_SQUASH_SHAPED,
    LAW_COMMON_VELOCITY,
    LAW_HOOKE,
    LAW_WEIGHT,
    LAW_SWING,
    LAW_INERTIA,
    LAW_JOINT_INERTIA,
    LAW_CENTER_OF_MASS,
    LAW_ANGULAR,
    LAW_ANGULAR_AT_PIVOT,
    LAW_RIM,
    LAW_RELATION,
    LAW_TOGETHER,
    LAW_COUNT,
    LAW_FIRST_DEFINITION = LAW_COMPONENTS
} Law;

typedef enum {
    PHASE_BEFORE,
    PHASE_IMPACT,
    PHASE_FORCE,
    PHASE_AFTER,
    PHASE_TOTALS,
    PHASE_COUNT
} SolutionPhase;

/* In the margin of a line of algebra. */
typedef enum {
    REMARK_NONE,
    REMARK_FROM,
    REMARK_INTO,
    REMARK_COMBINED,
    REMARK_DIVIDED,
    REMARK_HOLDS,
    REMARK_COUNT
} Remark;

/* Holds nothing but strings, so that a test can compare the languages entry by entry. */
typedef struct {
    const char *laws[LAW_COUNT], *phases[PHASE_COUNT], *remarks[REMARK_COUNT];

    /* An owner's template takes the quantity, the ball and the moment. */
    const char *quantities[QUANTITY_COUNT], *owners[OWNER_WALL + 1], *whens[WHEN_END + 1];

    const char *answer, *answers, *solution, *given, *find;
    const char *measured, *positive_x, *positive_y, *positive_plane, *positive_spin, *primes;
    const char *numbered_phase, *negative_root, *other_root, *second_solution, *by_substitution,
        *no_method;
    const char *substitute, *left, *right, *up, *down, *clockwise;
    const char *anticlockwise, *size_at_angle, *agrees, *differs, *each_body, *energy_before;
    const char *energy_after, *momentum_before, *momentum_after, *total, *pivot_impulse,
        *pivot_idle;
    const char *impulse_on, *squash, *contact_time, *push_time, *push_distance, *released;
    const char *apart, *start_angle, *approach, *travel, *verification, *first_only, *turning_phase,
        *sticks, *is_elastic, *reach, *offset;
} SolutionWords;

const SolutionWords *solution_words(Language language);

#endif
