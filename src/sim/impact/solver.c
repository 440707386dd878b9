#include "sim/impact/solver.h"

void solver_clear(Solver *solver)
{
    solver->bodies.count = 0;
    solver->rows.count = 0;
    ARRAY_PUSH(&solver->bodies, (SolverBody){.owner = -1});
}

void solver_free(Solver *solver)
{
    ARRAY_FREE(&solver->bodies);
    ARRAY_FREE(&solver->rows);
}

/* Carries on along the blend of recent sweeps, as conjugate gradients would. Plain sweeps need of
 * the order of n^2 turns to pass a load down a column of n balls, and this needs about n. */
static void extrapolate(Solver *solver, double blend)
{
    for (int i = 0; i < solver->rows.count; i++) {
        SolverRow *row = &solver->rows.items[i];
        double carried = blend > 0 ? solver_adjust(solver, row, blend * row->direction) : 0;
        row->direction = carried + row->change;
    }
}

double solver_iterate(Solver *solver, int most_sweeps, double tolerance)
{
    double previous_progress = 0;
    for (int sweep = 1;; sweep++) {
        double worst = 0;
        double progress = 0;
        for (int i = 0; i < solver->rows.count; i++) {
            SolverRow *row = &solver->rows.items[i];
            double slack = solver_slack(solver, row);
            row->change = solver_adjust(solver, row, -slack * row->mass);
            worst = greater(
                worst, row->change != 0 ? lesser(fabs(slack), fabs(row->change) / row->mass) : 0);
            progress -= row->change * slack;
        }
        if (worst <= tolerance || sweep >= most_sweeps) {
            return worst;
        }
        extrapolate(solver, progress < previous_progress ? progress / previous_progress : 0);
        previous_progress = progress;
    }
}
