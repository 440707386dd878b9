/* solver_iterate for a large pile, where it is most of the work. The rows are packed small, and put
 * in an order in which neighbours do not wait for each other's result. */
#ifndef CAROM_SIM_IMPACT_SWEEPS_H
#define CAROM_SIM_IMPACT_SWEEPS_H

#include "sim/impact/solver.h"

/* The same method and arguments as solver_iterate, to which it leaves any pile that can turn. */
double sweeps_iterate(Solver *solver, int most_sweeps, double tolerance);

#endif
