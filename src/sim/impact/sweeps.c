#include "sim/impact/sweeps.h"

/* x and y in one register. Each lane rounds as a lone double would. */
typedef double Lanes __attribute__((vector_size(16)));

typedef struct {
    Lanes normal;
    double share_a, share_b; /* the inverse masses */
    double parting, mass, impulse;
    double direction, change;
    int a, b;
} PackedRow;

typedef struct {
    Lanes *velocities;
    PackedRow *rows;
    int *places; /* of the solver's rows among the packed ones */
    int count;
} Pile;

/* A row's level is one more than that of the last row before it on either of its bodies. Rows of
 * one level share no body, so sorting by level changes no result. */
static void place_by_level(const Solver *solver, int *places)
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
        starts[level] += starts[level - 1];
    }
    for (int i = 0; i < count; i++) {
        places[i] = starts[places[i]]++;
    }
    free(last_level);
    free(starts);
}

static Pile pack(const Solver *solver)
{
    Pile pile = {.velocities = memory_resize(NULL, (size_t)solver->bodies.count, sizeof(Lanes)),
                 .rows = memory_resize(NULL, (size_t)solver->rows.count, sizeof(PackedRow)),
                 .places = memory_resize(NULL, (size_t)solver->rows.count, sizeof(int)),
                 .count = solver->rows.count};
    const SolverBody *bodies = solver->bodies.items;
    for (int i = 0; i < solver->bodies.count; i++) {
        pile.velocities[i] = (Lanes){bodies[i].velocity.x, bodies[i].velocity.y};
    }
    place_by_level(solver, pile.places);
    for (int i = 0; i < pile.count; i++) {
        const SolverRow *row = &solver->rows.items[i];
        pile.rows[pile.places[i]] = (PackedRow){.normal = {row->normal.x, row->normal.y},
                                                .share_a = bodies[row->a].inverse_mass,
                                                .share_b = bodies[row->b].inverse_mass,
                                                .parting = row->parting,
                                                .mass = row->mass,
                                                .impulse = row->impulse,
                                                .a = row->a,
                                                .b = row->b};
    }
    return pile;
}

static void unpack(Pile *pile, Solver *solver)
{
    for (int i = 0; i < solver->bodies.count; i++) {
        solver->bodies.items[i].velocity = vec2(pile->velocities[i][0], pile->velocities[i][1]);
    }
    for (int i = 0; i < pile->count; i++) {
        solver->rows.items[i].impulse = pile->rows[pile->places[i]].impulse;
    }
    free(pile->velocities);
    free(pile->rows);
    free(pile->places);
}

static inline double adjust(Lanes *restrict velocities, PackedRow *restrict row, double change)
{
    change = greater(change, -row->impulse);
    row->impulse += change;
    velocities[row->a] -= row->normal * (change * row->share_a);
    velocities[row->b] += row->normal * (change * row->share_b);
    return change;
}

/* Returns the progress, and sets the largest change of a parting speed. */
static double sweep(const Pile *pile, double *worst)
{
    Lanes *restrict velocities = pile->velocities;
    double progress = 0;
    double largest = 0;
    for (PackedRow *row = pile->rows, *end = row + pile->count; row < end; row++) {
        Lanes parting = (velocities[row->b] - velocities[row->a]) * row->normal;
        double shortfall = row->parting - (parting[0] + parting[1]);
        double change = row->change = adjust(velocities, row, shortfall * row->mass);
        largest = greater(fabs(change) * (row->share_a + row->share_b), largest);
        progress += change * shortfall;
    }
    *worst = largest;
    return progress;
}

static void extrapolate(const Pile *pile, double blend)
{
    PackedRow *end = pile->rows + pile->count;
    for (PackedRow *row = pile->rows; blend == 0 && row < end; row++) {
        row->direction = row->change;
    }
    for (PackedRow *row = pile->rows; blend > 0 && row < end; row++) {
        row->direction = adjust(pile->velocities, row, blend * row->direction) + row->change;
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
    double worst;
    for (int done = 1;; done++) {
        double progress = sweep(&pile, &worst);
        if (worst <= tolerance || done >= most_sweeps) {
            break;
        }
        extrapolate(&pile, progress < previous_progress ? progress / previous_progress : 0);
        previous_progress = progress;
    }
    unpack(&pile, solver);
    return worst;
}
