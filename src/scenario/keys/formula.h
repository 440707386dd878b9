/* Sums and products that may name other values: "200 kg − A.mass − B.mass". */
#ifndef CAROM_SCENARIO_KEYS_FORMULA_H
#define CAROM_SCENARIO_KEYS_FORMULA_H

#include "scenario/yaml/node.h"

/* A value that a formula names. */
typedef struct {
    int ball;          /* its place in `balls`; -1 for a path such as contact.time */
    const char *table; /* "after", "spring", "contact", "total.after" and so on; "" for none */
    const char *key;
    Node *node;      /* NULL if it was not typed */
    bool is_outcome; /* under before, after, end or total, and so known only from a run */
} Reference;

typedef double (*ReferenceLookup)(const Reference *reference, void *context);

/* In SI, with angles in degrees. Not finite after a division by zero. */
double formula_evaluate(const Formula *formula, ReferenceLookup lookup, void *context);

/* The value of an input as the tree now has it, or its default. The context is the root. */
double formula_input(const Reference *reference, void *root);

/* Counting from 0; NULL past the last. */
const Reference *formula_reference(const Formula *formula, int index);

/* Works out again every formula that names only inputs, after unknowns have been given numbers. */
void formulas_refresh(Node *root);

#endif
