/* The built-in words of a picture. */
#ifndef CAROM_WORDS_PICTURE_H
#define CAROM_WORDS_PICTURE_H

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
    const char *total, *unchanged, *kinetic, *potential, *lost, *released;
    const char *maxwell, *sticking;
} PictureWords;

extern const PictureWords picture_english, picture_korean;

static inline const PictureWords *picture_words(Language language)
{
    return language == LANGUAGE_KOREAN ? &picture_korean : &picture_english;
}

#endif
