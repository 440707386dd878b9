/* An active-set method: guess which contacts push, solve for those as equations, and mend the
 * guess. Each pass lowers the kinetic energy that is still in error, so it cannot cycle. */
#include <float.h>
#include <string.h>

#include "base/lanes.h"
#include "sim/impact/solver.h"

/* Redundant contacts make the matrix singular. This share, added to its diagonal, lets it be
 * factored, and repeating the solve removes the error. */
static const double STIFFENING = 1e-13;

enum {
    MOST_REFINEMENTS = 8
};

/* One pushing row's line of the Cholesky factor, stored from its first nonzero to the diagonal. */
typedef struct {
    SolverRow *row;
    int first;
    int last_below;  /* no later line reaches back to this one's column */
    int previous[2]; /* the line before it on each of its bodies, or -1 */
    size_t start;
    double step;
} Line;

typedef struct {
    int first, last; /* so far; -1 if none */
} BodyLines;

typedef struct {
    Solver *solver;
    Line *lines;
    int count;
    BodyLines *of_body;
    double *speed_of_row; /* the size of the terms in its slack, which sets its rounding */
    double *column;
    double *entries;
    size_t entry_capacity;
} Factor;

static double body_coupling(const SolverBody *body, double alignment, double lever,
                            double other_lever)
{
    return body->inverse_mass * alignment + body->inverse_inertia * lever * other_lever;
}

/* The change in one row's parting speed for a unit impulse on the other. */
static double coupling(const Solver *solver, const SolverRow *p, const SolverRow *q)
{
    const SolverBody *a = &solver->bodies.items[p->a];
    const SolverBody *b = &solver->bodies.items[p->b];
    double alignment = vec2_dot(p->normal, q->normal);
    double sum = 0;
    sum += p->a == q->a ? body_coupling(a, alignment, p->lever_a, q->lever_a) : 0;
    sum -= p->a == q->b ? body_coupling(a, alignment, p->lever_a, q->lever_b) : 0;
    sum -= p->b == q->a ? body_coupling(b, alignment, p->lever_b, q->lever_a) : 0;
    sum += p->b == q->b ? body_coupling(b, alignment, p->lever_b, q->lever_b) : 0;
    return sum;
}

static double *entry(const Factor *factor, int line, int column)
{
    return &factor
                ->entries[factor->lines[line].start + (size_t)(column - factor->lines[line].first)];
}

static void join_body(Factor *factor, int body, int index, int end)
{
    Line *line = &factor->lines[index];
    BodyLines *lines = &factor->of_body[body];
    line->previous[end] = lines->last;
    if (body != SOLVER_GROUND) {
        *lines = (BodyLines){lines->first < 0 ? index : lines->first, index};
        line->first = lines->first < line->first ? lines->first : line->first;
    }
}

/* Makes room for the factor, zeroed. */
static void lay_out(Factor *factor)
{
    Line *lines = factor->lines;
    for (int body = 0; body < factor->solver->bodies.count; body++) {
        factor->of_body[body] = (BodyLines){-1, -1};
    }
    size_t size = 0;
    for (int i = 0; i < factor->count; i++) {
        lines[i].first = i;
        join_body(factor, lines[i].row->a, i, 0);
        join_body(factor, lines[i].row->b, i, 1);
        lines[i].last_below = lines[lines[i].first].last_below = i;
        lines[i].start = size;
        size += (size_t)(i - lines[i].first + 1);
    }
    for (int i = 1; i < factor->count; i++) {
        if (lines[i].last_below < lines[i - 1].last_below) {
            lines[i].last_below = lines[i - 1].last_below;
        }
    }
    if (!factor->entries || size > factor->entry_capacity) {
        factor->entry_capacity = 2 * size + 1;
        factor->entries = memory_resize(factor->entries, factor->entry_capacity, sizeof(double));
    }
    memset(factor->entries, 0, size * sizeof(double));
}

/* Only rows that share a body are coupled. */
static void fill_in_couplings(Factor *factor)
{
    const Line *lines = factor->lines;
    for (int i = 0; i < factor->count; i++) {
        const SolverRow *row = lines[i].row;
        *entry(factor, i, i) = coupling(factor->solver, row, row);
        for (int end = 0; end < 2; end++) {
            int body = end ? row->b : row->a;
            for (int j = lines[i].previous[end]; j >= 0;
                 j = lines[j].previous[lines[j].row->a != body]) {
                *entry(factor, i, j) = coupling(factor->solver, row, lines[j].row);
            }
        }
    }
}

static inline void subtract_multiple(double *line, const double *column, double times, int count)
{
    for (int i = 0; i + 1 < count; i += 2) {
        lanes_store(&line[i], lanes_load(&line[i]) - times * lanes_load(&column[i]));
    }
    if (count % 2) {
        line[count - 1] -= times * column[count - 1];
    }
}

/* Column by column, so that no subtraction waits for the one before. */
static void decompose(Factor *factor)
{
    lay_out(factor);
    fill_in_couplings(factor);
    const Line *lines = factor->lines;
    double *column = factor->column;
    for (int k = 0; k < factor->count; k++) {
        double *diagonal = entry(factor, k, k);
        double pivot = *diagonal = sqrt(greater(*diagonal, 0) + STIFFENING / lines[k].row->mass);
        for (int i = k + 1; i <= lines[k].last_below; i++) {
            column[i] = lines[i].first <= k ? (*entry(factor, i, k) /= pivot) : 0;
        }
        for (int i = k + 1; i <= lines[k].last_below; i++) {
            if (column[i] != 0) {
                subtract_multiple(entry(factor, i, k + 1), &column[k + 1], column[i], i - k);
            }
        }
    }
}

/* The change of each impulse that would bring every pushing row's slack to zero. */
static void find_steps(Factor *factor)
{
    Line *lines = factor->lines;
    for (int i = 0; i < factor->count; i++) {
        double rest = -solver_slack(factor->solver, lines[i].row);
        for (int j = lines[i].first; j < i; j++) {
            rest -= *entry(factor, i, j) * lines[j].step;
        }
        lines[i].step = rest / *entry(factor, i, i);
    }
    for (int i = factor->count - 1; i >= 0; i--) {
        lines[i].step /= *entry(factor, i, i);
        for (int j = lines[i].first; j < i; j++) {
            lines[j].step -= *entry(factor, i, j) * lines[i].step;
        }
    }
}

/* Steps until some impulse would turn negative, and drops those rows. True if none did. */
static bool take_steps(Factor *factor)
{
    double share = 1;
    for (int i = 0; i < factor->count; i++) {
        const Line *line = &factor->lines[i];
        if (line->row->impulse + share * line->step < 0) {
            share = line->row->impulse / -line->step;
        }
    }
    int kept = 0;
    for (int i = 0; i < factor->count; i++) {
        Line line = factor->lines[i];
        bool blocked =
            line.step < 0 && line.row->impulse <= -line.step * share * (1 + 4 * DBL_EPSILON);
        solver_adjust(factor->solver, line.row, blocked ? -line.row->impulse : share * line.step);
        if (!blocked) {
            factor->lines[kept++] = line;
        }
    }
    bool whole = kept == factor->count;
    factor->count = kept;
    return whole;
}

static double row_speed(const Solver *solver, const SolverRow *row)
{
    const SolverBody *a = &solver->bodies.items[row->a];
    const SolverBody *b = &solver->bodies.items[row->b];
    return fabs(a->velocity.x) + fabs(a->velocity.y) + fabs(a->spin * row->lever_a) +
           fabs(b->velocity.x) + fabs(b->velocity.y) + fabs(b->spin * row->lever_b) +
           fabs(row->parting);
}

/* Takes the rows that push or ought to. Returns the worst error in units of rounding, and says
 * whether these are the rows that were factored last. */
static double choose_rows(Factor *factor, bool *same_rows)
{
    Solver *solver = factor->solver;
    double fastest = greater(solver->least_speed, DBL_MIN);
    for (int i = 0; i < solver->rows.count; i++) {
        factor->speed_of_row[i] =
            greater(factor->speed_of_row[i], row_speed(solver, &solver->rows.items[i]));
        fastest = greater(fastest, factor->speed_of_row[i]);
    }
    double worst = 0;
    int count = 0;
    *same_rows = true;
    for (int i = 0; i < solver->rows.count; i++) {
        SolverRow *row = &solver->rows.items[i];
        double error = solver_slack(solver, row) / (factor->speed_of_row[i] + 1e-3 * fastest) /
                       (2 * DBL_EPSILON);
        if (row->impulse > 0 || error < -1) {
            worst = greater(worst, fabs(error));
            *same_rows = *same_rows && count < factor->count && factor->lines[count].row == row;
            factor->lines[count++].row = row;
        }
    }
    *same_rows = *same_rows && count == factor->count;
    factor->count = count;
    return worst;
}

static bool solve(Factor *factor, int passes_left)
{
    const double good_enough = 64;
    for (int refinements = 0;;) {
        bool factored;
        double error = choose_rows(factor, &factored);
        refinements += factored || error <= good_enough;
        if (error <= 1 || passes_left <= 0 ||
            refinements > MOST_REFINEMENTS + (error > good_enough ? 32 : 0)) {
            return error <= good_enough;
        }
        do {
            if (!factored) {
                decompose(factor);
                passes_left--;
            }
            factored = false;
            find_steps(factor);
        } while (!take_steps(factor) && passes_left > 0);
    }
}

bool solver_solve_exactly(Solver *solver, int most_passes)
{
    if (solver->rows.count == 1) {
        solver_iterate(solver, 1, 0);
        return true;
    }
    Factor factor = {
        .solver = solver,
        .lines = memory_allocate((size_t)solver->rows.count, sizeof(Line)),
        .of_body = memory_allocate((size_t)solver->bodies.count, sizeof(BodyLines)),
        .column = memory_allocate((size_t)solver->rows.count, sizeof(double)),
        .speed_of_row = memory_allocate((size_t)solver->rows.count, sizeof(double)),
    };
    bool solved = solve(&factor, most_passes);
    free(factor.lines);
    free(factor.of_body);
    free(factor.column);
    free(factor.speed_of_row);
    free(factor.entries);
    return solved;
}
