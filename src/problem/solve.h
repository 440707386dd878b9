/* Finds the unknown inputs of a problem from its given outcomes, by running the real simulator.
 * There is no formula for any kind of problem, so whatever can be typed can be asked. */
#ifndef CAROM_PROBLEM_SOLVE_H
#define CAROM_PROBLEM_SOLVE_H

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

/* Leaves the solution in the unknowns' values, and returns how many there were to choose from.
 * Returns 0 after an error that says why there is no single one. */
int inversion_solve(Inversion *inversion, Diagnostics *diagnostics);

/* Reports the first variable that the run did not reach. True if there was none. */
bool problem_is_reached(const Observation *observation, Diagnostics *diagnostics);

#endif
