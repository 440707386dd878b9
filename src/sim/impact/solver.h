/* Impulses for several contacts at once: none pulls, each contact parts at no less than its
 * `parting` speed, and one that parts faster has no impulse. The velocities that satisfy this are
 * unique, so they do not depend on the order of the contacts. */
#ifndef CAROM_SIM_IMPACT_SOLVER_H
#define CAROM_SIM_IMPACT_SOLVER_H

#include "base/memory.h"
#include "base/vec2.h"

/* The body that stands for everything immovable. */
enum {
    SOLVER_GROUND = 0
};

typedef struct {
    Vec2 velocity;
    double spin;
    double inverse_mass, inverse_inertia;
    int owner; /* the caller's number for it */
} SolverBody;

typedef struct {
    int a, b;
    Vec2 normal;             /* from a to b */
    double lever_a, lever_b; /* arm x normal, about each body's centre of mass */
    double parting;
    double impulse;
    double mass;      /* the impulse that changes the parting speed by 1 */
    double direction; /* solver_iterate's search direction */
    double change;    /* and its last sweep's change */
} SolverRow;

typedef struct {
    ARRAY(SolverBody) bodies;
    ARRAY(SolverRow) rows;
    double least_speed; /* errors are never chased below the rounding of this */
} Solver;

/* Leaves only the ground. */
void solver_clear(Solver *solver);
void solver_free(Solver *solver);

/* Sweeps until no row is off by more than `tolerance`, a speed. Returns the last sweep's worst. */
double solver_iterate(Solver *solver, int most_sweeps, double tolerance);

/* Solves to rounding, whatever the mass ratios. Rows that share a body should stand close together.
 * False if `most_passes` were not enough; the impulses are then still a better guess. */
bool solver_solve_exactly(Solver *solver, int most_passes);

/* How much faster than required the contact is parting. */
static inline double solver_slack(const Solver *solver, const SolverRow *row)
{
    const SolverBody *a = &solver->bodies.items[row->a];
    const SolverBody *b = &solver->bodies.items[row->b];
    return vec2_dot(vec2_sub(b->velocity, a->velocity), row->normal) +
           (b->spin * row->lever_b - a->spin * row->lever_a) - row->parting;
}

/* Changes the bodies' velocities by an impulse along the row. */
static inline void solver_push(Solver *solver, const SolverRow *row, double impulse)
{
    SolverBody *a = &solver->bodies.items[row->a];
    SolverBody *b = &solver->bodies.items[row->b];
    a->velocity = vec2_add_scaled(a->velocity, row->normal, -impulse * a->inverse_mass);
    a->spin -= impulse * row->lever_a * a->inverse_inertia;
    b->velocity = vec2_add_scaled(b->velocity, row->normal, impulse * b->inverse_mass);
    b->spin += impulse * row->lever_b * b->inverse_inertia;
}

/* The row's `impulse` is a first guess, and is applied at once. */
static inline void solver_add_row(Solver *solver, SolverRow row)
{
    const SolverBody *a = &solver->bodies.items[row.a];
    const SolverBody *b = &solver->bodies.items[row.b];
    row.mass = 1 / ((a->inverse_mass + a->inverse_inertia * row.lever_a * row.lever_a) +
                    (b->inverse_mass + b->inverse_inertia * row.lever_b * row.lever_b));
    solver_push(solver, &row, row.impulse);
    ARRAY_PUSH(&solver->rows, row);
}

/* Adds to the row's impulse, as far as it can without pulling. Returns what was added. */
static inline double solver_adjust(Solver *solver, SolverRow *row, double change)
{
    change = greater(change, -row->impulse);
    row->impulse += change;
    solver_push(solver, row, change);
    return change;
}

#endif
