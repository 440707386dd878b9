/* Sums and products that may name other values: "200 kg − A.mass − B.mass". */
#ifndef CAROM_SCENARIO_KEYS_FORMULA_H
#define CAROM_SCENARIO_KEYS_FORMULA_H

#include "scenario/units/quantity.h"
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

/* Works out again every formula that names only inputs, after unknowns have been given numbers.
 * False if one has left the bounds of its key, as a mass that comes to less than nothing has. */
bool formulas_refresh(Node *root);

/* The rest is for conforming. */

/* The names of the listed balls, in plain characters. */
typedef struct {
    ARRAY(const char *) names;
    int formula_count;
} Scope;

/* From a tree that is not yet conformed. The caller frees `names`. */
Scope scope_create(Arena *arena, Node *root);

typedef enum {
    FORMULA_NONE, /* the text is not meant as one */
    FORMULA_REFUSED,
    FORMULA_READ
} FormulaStatus;

typedef struct {
    Dimension dimension;
    double gravity; /* if more than 0, a force serves as a mass by way of it */
    bool is_outcome;
} FormulaUse;

/* Gives `*formula` if the text names other values. Otherwise that is NULL, and `quantity` has the
 * result. A refusal appends "what is wrong; how to mend it" to `problem`. */
FormulaStatus formula_read(Arena *arena, Scope *scope, const char *text, FormulaUse use,
                           Quantity *quantity, Formula **formula, Buffer *problem);

/* In a conformed tree: finds the values that the formulas name, and works each out. */
void formulas_link(Reader *reader, Node *root);

#endif
