/* Solves a set of equations as a pupil would, and keeps the working. An equation with one unknown
 * left is solved for it; where none is, the fewest that can be are solved together. */
#ifndef CAROM_REPORT_SOLUTION_ALGEBRA_H
#define CAROM_REPORT_SOLUTION_ALGEBRA_H

#include "report/solution/polynomial.h"
#include "words/solution.h"

/* Why an equation holds, and where in the story. */
typedef struct {
    Law law;
    int ball; /* that the law's sentence names */
    SolutionPhase phase;
    int group; /* of impacts, from 0 */
} Reason;

typedef struct {
    Reason reason;
    const Formula *left, *right;
    const Formula *full_left, *full_right; /* before the mass was cancelled, or NULL */
} Equation;

typedef struct {
    const Formula *left, *right;
    const Formula *numbers; /* the right side again, or NULL */
    const Symbol *result;   /* that the line ends on, or NULL */
    Remark remark;
    int cites[2]; /* the tags that the remark names, or its power of ten */
    int tag;      /* by which later lines name this one, or 0 */
} WorkingLine;

/* A sentence and its lines. */
typedef struct {
    Reason reason;
    int first_line, line_count;
    const Symbol *two_rooted; /* if it solves a quadratic */
    double other_root;
} WorkingStep;

/* The steps that find some unknowns. */
typedef struct {
    int first_step, step_count;
    int equations[MOST_UNKNOWNS], equation_count;
} Derivation;

/* Starts zeroed. */
typedef struct {
    Arena arena;
    ARRAY(Symbol *) symbols;
    ARRAY(Equation) equations;
    ARRAY(WorkingLine) lines;
    ARRAY(WorkingStep) steps;
    ARRAY(Derivation) derivations;
    ARRAY(int) shown; /* derivations, each after those that it rests on */
} Algebra;

/* Finds every unknown that it can. */
void algebra_solve(Algebra *algebra);

/* Adds what leads to this symbol to `shown`. */
void algebra_show(Algebra *algebra, Symbol *symbol);

/* Keeps each stage of the story together, and in the story's order as far as the steps allow. */
void algebra_order(Algebra *algebra);

/* The first step of `shown[index]`. */
const WorkingStep *algebra_shown_steps(const Algebra *algebra, int index);

/* Shows that an equation holds for the simulated values. */
void algebra_show_check(Algebra *algebra, int equation);

void algebra_free(Algebra *algebra);

#endif
