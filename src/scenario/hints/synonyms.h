/* Words that people reach for, which spelling alone would not lead to. They are only suggested. */
#ifndef CAROM_SCENARIO_HINTS_SYNONYMS_H
#define CAROM_SCENARIO_HINTS_SYNONYMS_H

#include <stdbool.h>

/* Whether the typed word means this key or value. */
bool synonyms_lead_to(const char *typed, const char *name);

/* The remedy for a key that no other key can simply replace, or NULL. */
const char *synonyms_advice(const char *typed);

#endif
