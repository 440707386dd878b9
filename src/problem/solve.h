/* Finds the unknown inputs of a problem from its given outcomes, by running the real simulator.
 * There is no formula for any kind of problem, so whatever can be typed can be asked. */
#ifndef CAROM_PROBLEM_SOLVE_H
#define CAROM_PROBLEM_SOLVE_H

#include "problem/inversion.h"

/* Leaves the solution in the unknowns' values, and returns how many there were to choose from.
 * Returns 0 after an error that says why there is no single one. */
int inversion_solve(Inversion *inversion, Diagnostics *diagnostics);

#endif
