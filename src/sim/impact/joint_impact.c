#include "sim/impact/joint_impact.h"

#include "sim/impact/assembly.h"
#include "sim/impact/collapse.h"
#include "sim/impact/record.h"
#include "sim/motion/rigid.h"
#include "sim/resting/contact_graph.h"

static double coefficient_of(const World *world, const Contact *contact, bool plastic)
{
    return plastic ? 0 : world_restitution(world, contact->a, contact->b).e;
}

/* The solver's trial impulses leave rounding behind in bodies that end up with next to none. So a
 * body's velocity is worked out afresh from its final impulses, unless they nearly cancel: a light
 * ball that passes on a heavy one's impulse is better off with the solver's refined value. */
static void restate_velocities(World *world)
{
    Solver *solver = &world->solver;
    size_t count = (size_t)solver->bodies.count;
    SolverBody *refined = memcpy(memory_allocate(count, sizeof *refined), solver->bodies.items,
                                 count * sizeof *refined);
    double *kicks = memory_allocate(count, sizeof *kicks);
    double fastest = 0;
    for (size_t i = SOLVER_GROUND + 1; i < count; i++) {
        SolverBody *body = &solver->bodies.items[i];
        body->velocity = world->discs[body->owner].velocity;
        body->spin = body_spin(world, body->owner);
        fastest = greater(fastest, body_top_speed(world, body->owner));
    }
    for (int i = 0; i < solver->rows.count; i++) {
        SolverRow *row = &solver->rows.items[i];
        row->impulse = row->impulse > DBL_EPSILON * fastest * row->mass ? row->impulse : 0;
        solver_push(solver, row, row->impulse);
        kicks[row->a] += row->impulse * refined[row->a].inverse_mass;
        kicks[row->b] += row->impulse * refined[row->b].inverse_mass;
    }
    for (size_t i = SOLVER_GROUND + 1; i < count; i++) {
        if (kicks[i] > 1e-3 * fastest) {
            solver->bodies.items[i] = refined[i];
        }
    }
    free(refined);
    free(kicks);
}

static bool solve(World *world, const Contact *contacts, int count, bool plastic)
{
    assembly_begin(world);
    for (int i = 0; i < count; i++) {
        double parting = coefficient_of(world, &contacts[i], plastic) * contacts[i].closing;
        solver_add_row(&world->solver, assembly_row(world, &contacts[i], parting));
    }
    if (count > 32) {
        /* A few cheap sweeps find most of the contacts that push. */
        solver_iterate(&world->solver, count, world_noise_speed(world));
    }
    bool solved = solver_solve_exactly(&world->solver, 64 + 4 * count);
    if (count > 1) {
        restate_velocities(world);
    }
    return solved;
}

/* Takes the solver's velocities for the bodies in the record, and sends it. */
static void apply(World *world, bool plastic)
{
    for (int i = SOLVER_GROUND + 1; i < world->solver.bodies.count; i++) {
        const SolverBody *body = &world->solver.bodies.items[i];
        if (world->cold[body->owner].in_record.mark == world->record_mark) {
            contact_graph_wake(world, body->owner);
            body_set_velocity(world, body->owner, body->velocity, body->spin);
        }
    }
    record_finish(world, plastic);
}

static void record_and_apply(World *world, const Contact *contacts, int count, bool plastic)
{
    record_begin(world);
    for (int i = 0; i < count; i++) {
        const SolverRow *row = &world->solver.rows.items[i];
        if (row->impulse == 0) {
            continue;
        }
        double restitution = coefficient_of(world, &contacts[i], plastic);
        record_impact(
            world, &contacts[i],
            (Impact){.kind = IMPACT_BALL, .restitution = restitution, .impulse = row->impulse});
        collapse_count_impact(world, &world->discs[contacts[i].a], restitution);
        if (is_movable(world, contacts[i].b)) {
            collapse_count_impact(world, &world->discs[contacts[i].b], restitution);
        }
    }
    apply(world, plastic);
}

void joint_impact_bounce(World *world, const Contact *contacts, int count)
{
    /* Closing contacts always have a solution. One that is short of rounding is still the best
     * there is, and the verifier will say by how much. */
    solve(world, contacts, count, false);
    record_and_apply(world, contacts, count, false);
}

bool joint_impact_settle(World *world, const Contact *contacts, int count)
{
    if (!solve(world, contacts, count, true)) {
        return false;
    }
    record_and_apply(world, contacts, count, true);
    return true;
}

void joint_impact_stick(World *world, const Contact *contacts, int count)
{
    record_begin(world);
    for (int i = 0; i < count; i++) {
        record_impact(world, &contacts[i], (Impact){.kind = IMPACT_STICK});
    }
    Indexes bodies = {0};
    for (int i = 0; i < world->group_balls.count; i++) {
        int disc = world->disc_of_ball[world->group_balls.items[i].ball];
        if (world->discs[disc].body == disc) {
            contact_graph_wake(world, disc);
            ARRAY_PUSH(&bodies, disc);
        }
    }
    rigid_merge(world, bodies.items, bodies.count);
    ARRAY_FREE(&bodies);
    record_finish(world, false);
}

void joint_impact_explode(World *world, const Contact *contact, double energy)
{
    assembly_begin(world);
    solver_add_row(&world->solver, assembly_row(world, contact, 0));
    SolverRow *row = &world->solver.rows.items[0];
    /* The impulse J adds J^2 / 2m - J closing, the same quadratic as a gap that closes. */
    solver_adjust(&world->solver, row, time_to_close(energy, -contact->closing, 1 / row->mass));
    record_begin(world);
    record_impact(world, contact,
                  (Impact){.kind = IMPACT_EXPLOSION, .impulse = row->impulse, .energy = energy});
    apply(world, false);
}
