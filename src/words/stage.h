/* The built-in words on a stage. */
#ifndef CAROM_WORDS_STAGE_H
#define CAROM_WORDS_STAGE_H

#include "words/language.h"

typedef struct {
    const char *force, *net_force;
    const char *force_on, *force_on_end; /* either side of a ball's name */
    const char *net_force_on, *net_force_on_end;
    const char *pivot, *pivot_impulse, *no_pivot_impulse;
} StageWords;

const StageWords *stage_words(Language language);

#endif
