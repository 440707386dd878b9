/* A problem as equations: one residual for each given number, one parameter for each unknown. */
#ifndef CAROM_PROBLEM_EQUATIONS_H
#define CAROM_PROBLEM_EQUATIONS_H

#include "problem/inversion.h"

/* A cost below this is an exact solution. */
#define EXACT_COST 1e-10

/* Each is about the relative error near a solution, and as nearly linear as it can be far away. */
typedef enum {
    RESIDUAL_LINEAR,
    RESIDUAL_ROOT, /* of something that grows as the square of a speed */
    RESIDUAL_LOGARITHM,
    RESIDUAL_ANGLE,
    RESIDUAL_COMPONENT, /* of a pair */
    RESIDUAL_ZERO,      /* a component of a vector whose size is given as 0 */
    RESIDUAL_ALONG,     /* a size and an angle together, which are smooth as one vector */
    RESIDUAL_ACROSS
} ResidualKind;

typedef struct {
    ResidualKind kind;
    const Variable *given;
    const Variable *size, *angle; /* for the last two kinds */
    int axis;
} Equation;

typedef struct {
    Inversion *inversion;
    LeastSquares system;
    Unknown *unknowns[MOST_PARAMETERS];
    Equation rows[MOST_RESIDUALS];
    const Observation *observation; /* of the latest evaluation */
    bool wants_answers;             /* from the next evaluations, as well as the residuals */
    Diagnostics trouble;            /* why that failed */
    int64_t work;                   /* pieces and impacts so far */
} Equations;

/* Every unknown is a parameter at first. False if there are too many of either. The equations must
 * stay where they are, and need equations_free in any case. */
bool equations_init(Equations *equations, Inversion *inversion);
void equations_free(Equations *equations);

/* Gives an unknown its fallback, and closes the gap. */
void equations_drop(Equations *equations, int parameter);

/* How far its typed digits let a residual be from 0. */
double equations_slack(const Equations *equations, int row);

/* From an estimate that misses, moves to the best compromise between the givens. True if rounding
 * in the typed digits explains what is left. */
bool equations_reconcile(Equations *equations, Estimate *estimate);

void equations_unweight(Equations *equations);

#endif
