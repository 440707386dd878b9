/* The givens and unknowns of a conformed tree. */
#ifndef CAROM_SCENARIO_ASKING_VARIABLES_H
#define CAROM_SCENARIO_ASKING_VARIABLES_H

#include "model/model.h"
#include "problem/problem.h"
#include "scenario/keys/formula.h"

/* Where a variable was typed. */
typedef struct {
    Node *node; /* NULL for an implied outcome */
} Origin;

typedef struct {
    Problem problem;
    ARRAY(Origin) origins; /* by variable */
    Arena *strings;
} Variables;

/* The paths of a ball's variables lack its name until variables_name. */
Variables variables_list(Node *root, Arena *strings);
void variables_name(Variables *variables, const Model *model);

/* Adds one that the file left out. `node` may be NULL. */
void variables_imply(Variables *variables, Variable variable, Node *node);

/* Reads the inputs and the givens again from the tree. */
void variables_refresh(Variables *variables);

/* What a formula's name stands for, as far as measuring it needs. */
Variable variables_referred_to(const Reference *reference);

/* The size to expect of such a quantity, from the sizes of the givens. */
double variables_typical(const Variables *variables, Dimension dimension);

/* Of the number, or of the first in a pair. */
const Form *variables_form(const Node *node);

/* Its place in order of `at`, and the entry at such a place. */
int entry_rank(const Node *list, const Node *entry);
Node *entry_at_rank(const Node *list, int rank);

#endif
