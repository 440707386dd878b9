/* Single values: texts, words, colours, and numbers with their units, formulas and unknowns. */
#ifndef CAROM_SCENARIO_KEYS_VALUES_H
#define CAROM_SCENARIO_KEYS_VALUES_H

#include "scenario/keys/expression.h"
#include "scenario/keys/form.h"

/* What the reading of one value needs to know of the rest of its file. */
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Scope scope;
    double gravity;          /* that turns a weight into a mass; 0 if it is unknown */
    unsigned flags;          /* those of the keys that lead to the value */
    ARRAY(void *) thousands; /* the Nodes of numbers read like 150,000 */
    bool has_decimal_comma;
} Conformer;

/* Checks a scalar against its form and sets its number. Messages call it `label`. */
void value_conform(Conformer *conformer, Node *node, const Form *form, const char *label);

/* Once the whole file is read: warns of each number taken for thousands, or refuses it. */
void values_judge_thousands(Conformer *conformer);

/* What follows the "?" or "unknown" that folded text starts with, or NULL if neither does. */
const char *value_skip_unknown(const char *folded);

/* Reports a number that is outside the bounds of its form. */
void value_check_bounds(Diagnostics *diagnostics, Node *node, const char *label);

#endif
