/* Tying the formulas of a file to the values that they name. */
#ifndef CAROM_SCENARIO_KEYS_FORMULA_H
#define CAROM_SCENARIO_KEYS_FORMULA_H

#include "scenario/keys/expression.h"

/* From a tree that is not yet conformed. The caller frees `names`. */
Scope scope_create(Arena *arena, Node *root);

/* In a conformed tree: finds the values that the formulas name, and works each out. */
void formulas_link(Reader *reader, Node *root);

/* The value of an input as the tree now has it, or its default. The context is the root. */
double formula_input(const Reference *reference, void *root);

/* Works out again every formula that names only inputs, after unknowns have been given numbers.
 * False if one has left the bounds of its key, as a mass that comes to less than nothing has. */
bool formulas_refresh(Node *root);

#endif
