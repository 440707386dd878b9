/* Why a problem has no single solution, in a teacher's words. */
#ifndef CAROM_PROBLEM_EXPLAIN_H
#define CAROM_PROBLEM_EXPLAIN_H

#include "problem/equations.h"

typedef struct {
    Estimate estimate;
    Measurement *answers; /* by variable */
    int oddities;         /* unknowns outside their usual range */
} Solution;

/* `b` fits the givens as well as `a` does, and so does everything between. */
void explain_too_few(const Equations *equations, const Solution *a, const Solution *b,
                     Diagnostics *diagnostics);

void explain_several(const Equations *equations, const Solution *solutions, int count,
                     Diagnostics *diagnostics);

/* `nearest` is the best that was found. */
void explain_no_solution(Equations *equations, Estimate nearest, Diagnostics *diagnostics);

/* The givens fit only as this parameter runs off to nothing or without end. */
void explain_runaway(const Equations *equations, const Estimate *estimate, int parameter,
                     Diagnostics *diagnostics);

/* The givens fit only if nothing happens. */
void explain_trivial(const Equations *equations, Diagnostics *diagnostics);

/* Warns of each given that the solution misses by more than its own digits. */
void explain_compromise(const Equations *equations, const Solution *solution,
                        Diagnostics *diagnostics);

#endif
