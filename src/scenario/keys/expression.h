/* Sums and products that may name other values: "200 kg − A.mass − B.mass". */
#ifndef CAROM_SCENARIO_KEYS_EXPRESSION_H
#define CAROM_SCENARIO_KEYS_EXPRESSION_H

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

typedef enum {
    STEP_NUMBER,
    STEP_REFERENCE,
    STEP_NEGATE,
    STEP_ADD = '+',
    STEP_SUBTRACT = '-',
    STEP_MULTIPLY = '*',
    STEP_DIVIDE = '/'
} StepKind;

/* A value, and how far the rounding of the typed digits may have moved it. */
typedef struct {
    double value, error;
} Rounded;

typedef struct {
    StepKind kind;
    Rounded number;
    Reference reference;
    const char *path; /* of the reference, as typed */
} FormulaStep;

enum {
    RANK_UNSEEN = 0,
    RANK_OPEN = -1
};

struct Formula {
    FormulaStep *steps; /* in postfix order */
    int count;
    int rank; /* one more than the highest of the formulas that it names */
    bool names_outcome;
    bool is_open; /* it rests on an unknown or an outcome, so it has no value yet */
};

typedef double (*ReferenceLookup)(const Reference *reference, void *context);

/* In SI, with angles in degrees. Not finite after a division by zero. */
double formula_evaluate(const Formula *formula, ReferenceLookup lookup, void *context);

Rounded formula_estimate(const Formula *formula, ReferenceLookup lookup, void *context);

/* Counting from 0; NULL past the last. */
const Reference *formula_reference(const Formula *formula, int index);

/* The rest is for conforming. */

/* The names of the listed balls, in plain characters. */
typedef struct {
    ARRAY(const char *) names;
    int formula_count;
} Scope;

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

#endif
