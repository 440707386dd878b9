/* What books print beside a number, and what to do with it instead. */
#ifndef CAROM_SCENARIO_HINTS_STRAY_WORDS_H
#define CAROM_SCENARIO_HINTS_STRAY_WORDS_H

#include "scenario/units/units.h"

/* The remedy for this text after, or in place of, a quantity; NULL if it is nothing familiar. */
const char *stray_words_remedy(const char *text, Dimension dimension);

#endif
