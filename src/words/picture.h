/* The built-in words of a picture. */
#ifndef CAROM_WORDS_PICTURE_H
#define CAROM_WORDS_PICTURE_H

#include "problem/problem.h"
#include "words/language.h"

typedef struct {
    const char *just_before, *impact, *just_after;
    const char *before_release, *release, *after_release, *slow_motion;
    const char *normal, *tangent, *positive;
    const char *before, *after, *change, *at_rest, *speed, *angle;
    const char *position_title, *velocity_title, *momentum_title, *motion_title, *energy_title,
        *kinetic_title, *collisions_title, *speeds_title;
    const char *velocity, *momentum, *impulse, *center_of_mass;
    const char *center_of_mass_frame, *lab_frame;
    const char *total, *mechanical, *heat_before, *unchanged, *kinetic, *potential, *lost,
        *released;
    const char *maxwell, *sticking;

    const char *push_before, *push, *push_after;
    const char *snap_before, *snap, *snap_after;
    const char *carts_stick, *blocks_stick, *bodies_stick;
    const char *real_time, *fast_forward;
    const char *linear, *rotation, *spring, *squash, *heat, *work_done;

    /* Each %s stands for a name or a quantity. */
    const char *force_on, *net_force_on, *on, *pivot_gives, *answer_before, *answer_after,
        *answer_at_end;

    const char *force_title, *mean, *area, *other_forces;
    const char *angular_title, *about_pivot, *about_center, *pivot_takes, *pivot_idle, *no_pivot;
    const char *answers_title, *answer, *what_next;
    const char *total_of, *string_of, *spring_of, *contact_time, *squash_depth, *energy_released;
    const char *quantities[QUANTITY_COUNT]; /* "" where the file's own key serves */
    const char *normal_momentum;
    const char *clockwise;
} PictureWords;

const PictureWords *picture_words(Language language);

#endif
