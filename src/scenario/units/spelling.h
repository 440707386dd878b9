/* The many ways to type one thing. */
#ifndef CAROM_SCENARIO_UNITS_SPELLING_H
#define CAROM_SCENARIO_UNITS_SPELLING_H

#include <stdbool.h>

enum {
    SPELLING_LONGEST = 128
};

/* Rewrites a number, unit or word in plain characters, with single spaces and none at its ends:
 * "−7 × 10⁶ ㎧" becomes "-7 * 10^6 m/s". False if the result is too long. */
bool spelling_fold(const char *text, char folded[SPELLING_LONGEST]);

/* Whether a typed word is `name`, apart from letter case, word separators and British spelling. */
bool spelling_matches(const char *typed, const char *name);

/* The same for any of several names, which have | between them. */
bool spelling_is_among(const char *typed, const char *names);

#endif
