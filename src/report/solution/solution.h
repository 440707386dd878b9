/* A problem worked by the method that pupils learn. It is a second road to the answers: the laws
 * are written out for the collisions of the run, and solved from the givens alone. */
#ifndef CAROM_REPORT_SOLUTION_SOLUTION_H
#define CAROM_REPORT_SOLUTION_SOLUTION_H

#include "report/solution/goals.h"
#include "verify/verification.h"

/* A scene that asks nothing is asked for the outcome of its first collisions, and has no goals
 * unless the steps reach them all. */
Solution solution_work(const Problem *problem, const Verification *run);

void solution_free(Solution *solution);

#endif
