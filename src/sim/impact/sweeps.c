#include "sim/impact/sweeps.h"

#include "base/lanes.h"

/* Two rows that share no body. The second may be a blank between the ground and itself. */
typedef struct {
    Lanes normal[2];        /* x and y of each row */
    Lanes share_a, share_b; /* the inverse masses */
    Lanes parting, mass, impulse;
    Lanes direction, change;
    Lanes *a[2], *b[2]; /* the velocities */
} RowPair;

/* What the rows' `direction` and `change` come to for one body. */
typedef struct {
    Lanes direction, before_sweep;
} Trend;

typedef struct {
    Lanes *velocities;
    Trend *trends;
    RowPair *pairs;
    int *places; /* of the solver's rows among the packed ones */
    int body_count, pair_count;
} Pile;

/* A row's level is one more than that of the last row before it on either of its bodies. Rows of
 * one level share no body, so sorting by level changes no result. Returns the number of pairs. */
static int place_by_level(const Solver *solver, int *places)
{
    int count = solver->rows.count;
    int *last_level = memory_allocate((size_t)solver->bodies.count, sizeof(int));
    int *starts = memory_allocate((size_t)count + 2, sizeof(int));
    for (int i = 0; i < count; i++) {
        const SolverRow *row = &solver->rows.items[i];
        places[i] =
            last_level[row->a] > last_level[row->b] ? last_level[row->a] : last_level[row->b];
        last_level[row->a] = last_level[row->b] = places[i] + 1;
        last_level[SOLVER_GROUND] = 0;
        starts[places[i] + 1]++;
    }
    for (int level = 1; level <= count; level++) {
        starts[level] += starts[level] % 2 + starts[level - 1];
    }
    int pair_count = starts[count] / 2;
    for (int i = 0; i < count; i++) {
        places[i] = starts[places[i]]++;
    }
    free(last_level);
    free(starts);
    return pair_count;
}

static Pile pack(const Solver *solver)
{
    size_t body_count = (size_t)solver->bodies.count;
    Pile pile = {.velocities = memory_resize(NULL, body_count, sizeof(Lanes)),
                 .trends = memory_resize(NULL, body_count, sizeof(Trend)),
                 .places = memory_resize(NULL, (size_t)solver->rows.count, sizeof(int)),
                 .body_count = solver->bodies.count};
    const SolverBody *bodies = solver->bodies.items;
    for (int i = 0; i < pile.body_count; i++) {
        pile.velocities[i] = lanes_of(bodies[i].velocity);
        pile.trends[i] = (Trend){.before_sweep = pile.velocities[i]};
    }
    pile.pair_count = place_by_level(solver, pile.places);
    pile.pairs = memory_allocate((size_t)pile.pair_count, sizeof(RowPair));
    for (int i = 0; i < pile.pair_count; i++) {
        pile.pairs[i].a[1] = pile.pairs[i].b[1] = &pile.velocities[SOLVER_GROUND];
    }
    for (int i = 0; i < solver->rows.count; i++) {
        const SolverRow *row = &solver->rows.items[i];
        RowPair *pair = &pile.pairs[pile.places[i] / 2];
        int lane = pile.places[i] % 2;
        pair->normal[lane] = lanes_of(row->normal);
        pair->share_a[lane] = bodies[row->a].inverse_mass;
        pair->share_b[lane] = bodies[row->b].inverse_mass;
        pair->parting[lane] = row->parting;
        pair->mass[lane] = row->mass;
        pair->impulse[lane] = row->impulse;
        pair->a[lane] = &pile.velocities[row->a];
        pair->b[lane] = &pile.velocities[row->b];
    }
    return pile;
}

static void unpack(Pile *pile, Solver *solver)
{
    for (int i = 0; i < solver->bodies.count; i++) {
        solver->bodies.items[i].velocity = vec2(pile->velocities[i][0], pile->velocities[i][1]);
    }
    for (int i = 0; i < solver->rows.count; i++) {
        solver->rows.items[i].impulse =
            pile->pairs[pile->places[i] / 2].impulse[pile->places[i] % 2];
    }
    free(pile->velocities);
    free(pile->trends);
    free(pile->pairs);
    free(pile->places);
}

/* Each row first catches up with `extrapolate`, which may leave it pulling until it is adjusted.
 * Returns the progress, and sets the largest change of a parting speed. */
static double sweep(const Pile *pile, double blend, double *worst)
{
    Lanes progress = {0, 0};
    Lanes largest = {0, 0};
    for (RowPair *pair = pile->pairs, *end = pair + pile->pair_count; pair < end; pair++) {
        Lanes carried = blend * pair->direction;
        Lanes impulse = pair->impulse + carried;
        pair->direction = carried + pair->change;

        Lanes *a0 = pair->a[0], *b0 = pair->b[0], *a1 = pair->a[1], *b1 = pair->b[1];
        Lanes va0 = *a0, vb0 = *b0, va1 = *a1, vb1 = *b1;
        Lanes normal0 = pair->normal[0], normal1 = pair->normal[1];
        Lanes first = (vb0 - va0) * normal0;
        Lanes second = (vb1 - va1) * normal1;
        Lanes parting = (Lanes){first[0], second[0]} + (Lanes){first[1], second[1]};
        Lanes change = lanes_greater((pair->parting - parting) * pair->mass, -impulse);
        Lanes kick_a = change * pair->share_a;
        Lanes kick_b = change * pair->share_b;
        *a0 = va0 - normal0 * kick_a[0];
        *b0 = vb0 + normal0 * kick_b[0];
        *a1 = va1 - normal1 * kick_a[1];
        *b1 = vb1 + normal1 * kick_b[1];
        pair->impulse = impulse + change;
        pair->change = change;

        Lanes kick = kick_a + kick_b;
        largest = lanes_greater(largest, lanes_greater(kick, -kick));
        progress += change * kick;
    }
    *worst = greater(largest[0], largest[1]);
    return progress[0] + progress[1];
}

/* As in solver_iterate, but body by body, which is several times quicker than row by row. */
static void extrapolate(const Pile *pile, double blend)
{
    for (int i = 0; i < pile->body_count; i++) {
        Trend *trend = &pile->trends[i];
        Lanes velocity = pile->velocities[i] + blend * trend->direction;
        trend->direction = velocity - trend->before_sweep;
        trend->before_sweep = pile->velocities[i] = velocity;
    }
}

double sweeps_iterate(Solver *solver, int most_sweeps, double tolerance)
{
    for (int i = 0; i < solver->bodies.count; i++) {
        if (solver->bodies.items[i].inverse_inertia > 0) {
            return solver_iterate(solver, most_sweeps, tolerance);
        }
    }
    Pile pile = pack(solver);
    double previous_progress = 0;
    double blend = 0;
    double worst;
    for (int done = 1;; done++) {
        double progress = sweep(&pile, blend, &worst);
        if (worst <= tolerance || done >= most_sweeps) {
            break;
        }
        blend = progress < previous_progress ? progress / previous_progress : 0;
        extrapolate(&pile, blend);
        previous_progress = progress;
    }
    unpack(&pile, solver);
    return worst;
}
