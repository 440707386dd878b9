/* A problem to be run backwards: the numbers to find, and a way to run the scene with any. */
#ifndef CAROM_PROBLEM_INVERSION_H
#define CAROM_PROBLEM_INVERSION_H

#include "problem/least_squares.h"
#include "problem/observation.h"

/* A number that goes into the model. */
typedef struct {
    const char *path; /* for messages; several may share one */
    double *value;    /* where the model is built from */
    Parameter parameter;
    double guess;

    /* Left out of the file: it takes `fallback` unless a given depends on it. */
    bool is_optional;
    double fallback;

    /* A solution outside this range counts only if there is none inside. */
    double usual_least, usual_most;

    bool is_solved; /* the result: it did not take its fallback */
} Unknown;

/* A given input, which may be off by its typed digits when givens are checked against each other.
 */
typedef struct {
    double *value;
    double last_digit;
} RoundedInput;

typedef struct {
    const Problem *problem;
    ARRAY(Unknown) unknowns;
    ARRAY(RoundedInput) inputs;
    int choice; /* the file's `solution`, or 0 */
    Place choice_place;

    /* Builds the model from the present values, brings the problem's variables up to date, and
     * observes a run. NULL after an error. */
    const Observation *(*run)(void *context, bool skips_answers, Diagnostics *diagnostics);
    void *context;
} Inversion;

#endif
