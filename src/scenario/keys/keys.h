/* Every key of a scenario file, in one table. */
#ifndef CAROM_SCENARIO_KEYS_KEYS_H
#define CAROM_SCENARIO_KEYS_KEYS_H

#include "scenario/keys/form.h"

enum {
    SCENARIO_FORMAT = 1
};

typedef enum {
    PATTERN_RANDOM,
    PATTERN_GRID,
    PATTERN_STAGGERED,
    PATTERN_RACK
} Pattern;

/* The `spacing` of balls that touch. */
#define SPACING_TOUCHING 0.0

/* The `normal` of a head-on meeting. */
#define NORMAL_HEAD_ON ((double)INFINITY)

/* The time of a caption that starts or ends at the first impact. */
#define WORD_IMPACT (-1.0)

#define EARTH_GRAVITY 9.81

/* The words of `inertia` read as minus their InertiaKind, but for this one, whose kind is 0. */
#define INERTIA_WORD_DISC (-10.0)

extern const Form SCENARIO_FORM;
extern const Form PIVOT_FORM;

/* What the word `stick` reads as, since every word of a numeric key stands for a number. */
#define WORD_STICK (-1.0)

#endif
