#include "sim/impact/joint_impact.h"

#include <string.h>

#include "sim/detect/shapes.h"
#include "sim/impact/assembly.h"
#include "sim/impact/collapse.h"
#include "sim/impact/record.h"
#include "sim/impact/sweeps.h"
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

/* Adds a row for each taut string of a solver's body, and for the floor under each of its boxes.
 * They follow the rows of the impacts, in the order of `reactions`. */
static void add_reactions(World *world, const Contacts *reactions)
{
    for (int i = 0; i < reactions->count; i++) {
        solver_add_row(&world->solver, assembly_row(world, &reactions->items[i], 0));
    }
}

static void list_reactions(const World *world, int body, Contacts *reactions)
{
    FOR_EACH_MEMBER (world, body, member) {
        for (int collider = world->disc_count; collider < world_collider_count(world); collider++) {
            if (world_can_hit(world, member, collider)) {
                Contact contact = shapes_contact(world, member, collider);
                if (contact_is_reaction(world, &contact)) {
                    ARRAY_PUSH(reactions, contact);
                }
            }
        }
    }
}

static Contacts reactions_of_solver(const World *world)
{
    Contacts reactions = {0};
    for (int i = SOLVER_GROUND + 1; world->in_pieces && i < world->solver.bodies.count; i++) {
        list_reactions(world, world->solver.bodies.items[i].owner, &reactions);
    }
    return reactions;
}

static bool solve_rows(World *world)
{
    int count = world->solver.rows.count;
    /* Cheap sweeps find most of the contacts that push. The quicker way rounds otherwise, so it is
     * kept from scenes whose hashes are promised. */
    if (count > 32 && world->resting_contacts.count > 0) {
        sweeps_iterate(&world->solver, count / 2, world_noise_speed(world));
    } else if (count > 32) {
        solver_iterate(&world->solver, count, world_noise_speed(world));
    }
    return count == 0 || solver_solve_exactly(&world->solver, 64 + 4 * count);
}

/* Takes the solver's velocities for the bodies in the record, and sends it. */
static void apply(World *world, const Contacts *reactions, bool plastic)
{
    const Solver *solver = &world->solver;
    for (int i = 0; i < reactions->count; i++) {
        record_reaction(world, &reactions->items[i],
                        solver->rows.items[solver->rows.count - reactions->count + i].impulse);
    }
    for (int i = SOLVER_GROUND + 1; i < solver->bodies.count; i++) {
        const SolverBody *body = &solver->bodies.items[i];
        if (world->cold[body->owner].in_record.mark == world->record_mark) {
            contact_graph_wake(world, body->owner);
            body_set_velocity(world, body->owner, body->velocity, body->spin);
        }
    }
    record_finish(world, plastic);
}

static void record_rows(World *world, const Contact *contacts, int count, bool plastic)
{
    record_begin(world);
    for (int i = 0; i < count; i++) {
        const SolverRow *row = &world->solver.rows.items[i];
        INVARIANT(row->impulse >= 0);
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
}

static bool collide(World *world, const Contact *contacts, int count, bool plastic)
{
    assembly_begin(world);
    for (int i = 0; i < count; i++) {
        double parting = coefficient_of(world, &contacts[i], plastic) * contacts[i].closing;
        solver_add_row(&world->solver, assembly_row(world, &contacts[i], parting));
    }
    Contacts reactions = reactions_of_solver(world);
    add_reactions(world, &reactions);
    bool solved = solve_rows(world);
    if (world->solver.rows.count > 1) {
        restate_velocities(world);
    }
    /* A bounce always has a solution. One that is short of rounding is still the best there is, and
     * the verifier will say by how much. */
    if (solved || !plastic) {
        record_rows(world, contacts, count, plastic);
        apply(world, &reactions, plastic);
    }
    ARRAY_FREE(&reactions);
    return solved;
}

void joint_impact_bounce(World *world, const Contact *contacts, int count)
{
    collide(world, contacts, count, false);
}

bool joint_impact_settle(World *world, const Contact *contacts, int count)
{
    return collide(world, contacts, count, true);
}

/* A body on a pivot could not move at all with a second pivot, or a part that never turns. */
static bool can_join(World *world)
{
    const Ball *balls = world->model->balls.items;
    for (int i = 0; world->in_pieces && i < world->group_balls.count; i++) {
        const Ball *pivoted = &balls[world->group_balls.items[i].ball];
        for (int j = 0; pivoted->pivot != PIVOT_NONE && j < world->group_balls.count; j++) {
            int other = world->group_balls.items[j].ball;
            if (j != i &&
                (balls[other].pivot != PIVOT_NONE || !model_ball_can_turn(world->model, other))) {
                return world_refuse(
                    world, NOWHERE,
                    "%s would stick to %s at %g s and lock its pivot, which is not modelled; make "
                    "%s a ball or a point with no string, pivot or friction, or let it bounce",
                    balls[other].name, pivoted->name, world_absolute_time(world, world->now),
                    balls[other].name);
            }
        }
    }
    return true;
}

void joint_impact_stick(World *world, const Contact *contacts, int count, ImpactKind kind)
{
    record_begin(world);
    for (int i = 0; i < count; i++) {
        record_impact(world, &contacts[i], (Impact){.kind = kind});
    }
    if (!can_join(world)) {
        return;
    }
    Indexes bodies = {0};
    Contacts reactions = {0};
    for (int i = 0; i < world->group_balls.count; i++) {
        int disc = world->disc_of_ball[world->group_balls.items[i].ball];
        if (world->discs[disc].body == disc) {
            contact_graph_wake(world, disc);
            ARRAY_PUSH(&bodies, disc);
            if (world->in_pieces) {
                list_reactions(world, disc, &reactions);
            }
        }
    }
    rigid_merge(world, bodies.items, bodies.count);
    assembly_begin(world);
    add_reactions(world, &reactions);
    solve_rows(world);
    apply(world, &reactions, false);
    ARRAY_FREE(&bodies);
    ARRAY_FREE(&reactions);
}

/* An impulse that is given rather than solved for. */
typedef struct {
    int disc;
    Vec2 impulse;
    double moment; /* about its body's centre */
} Kick;

static Kick kick_at_centre(const World *world, int disc, Vec2 impulse)
{
    return (Kick){disc, impulse, vec2_cross(world->cold[disc].arm, impulse)};
}

/* Of the kicks, on bodies that move as the solver's now do. */
static double kick_power(World *world, const Kick *kicks, int count)
{
    double power = 0;
    for (int i = 0; i < count; i++) {
        int index = assembly_body(world, kicks[i].disc);
        const SolverBody *body = &world->solver.bodies.items[index];
        power += vec2_dot(kicks[i].impulse, body->velocity) + kicks[i].moment * body->spin;
    }
    return power;
}

/* Leaves the outcome in the solver: of the kicks as they are, or else of the multiple of them that
 * releases `energy`, which it returns. The bodies' answer is in proportion to the kicks, so the
 * multiple s adds s power + s^2 response / 2: the same quadratic as a gap that closes. */
static double solve_kicks(World *world, const Kick *kicks, int count, const double *energy,
                          Contacts *reactions)
{
    Solver *solver = &world->solver;
    assembly_begin(world);
    double power = kick_power(world, kicks, count);
    for (int i = SOLVER_GROUND + 1; i < solver->bodies.count; i++) {
        solver->bodies.items[i].velocity = vec2(0, 0);
        solver->bodies.items[i].spin = 0;
    }
    for (int i = 0; i < count; i++) {
        SolverBody *body = &solver->bodies.items[assembly_body(world, kicks[i].disc)];
        body->velocity = vec2_add_scaled(body->velocity, kicks[i].impulse, body->inverse_mass);
        body->spin += kicks[i].moment * body->inverse_inertia;
    }
    *reactions = reactions_of_solver(world);
    add_reactions(world, reactions);
    solver->least_speed = 0;
    solve_rows(world);
    double response = kick_power(world, kicks, count);
    double multiple = !energy ? 1 : response > 0 ? time_to_close(*energy, power, response) : 0;
    for (int i = SOLVER_GROUND + 1; i < solver->bodies.count; i++) {
        SolverBody *body = &solver->bodies.items[i];
        body->velocity =
            vec2_add_scaled(world->discs[body->owner].velocity, body->velocity, multiple);
        body->spin = body_spin(world, body->owner) + body->spin * multiple;
    }
    for (int i = 0; i < solver->rows.count; i++) {
        solver->rows.items[i].impulse *= multiple;
    }
    return multiple;
}

void joint_impact_explode(World *world, const Contact *contact, double energy)
{
    Contacts reactions = {0};
    Impact impact = {.kind = IMPACT_EXPLOSION, .energy = energy};
    if (world->in_pieces) {
        const Kick kicks[] = {{contact->a, vec2_scale(contact->normal, -1), -contact->lever_a},
                              {contact->b, contact->normal, contact->lever_b}};
        impact.impulse = solve_kicks(world, kicks, COUNT_OF(kicks), &energy, &reactions);
    } else {
        /* The same quadratic, in the order of operations that fixes the hashes of plain scenes. */
        assembly_begin(world);
        solver_add_row(&world->solver, assembly_row(world, contact, 0));
        SolverRow *row = &world->solver.rows.items[0];
        impact.impulse = solver_adjust(&world->solver, row,
                                       time_to_close(energy, -contact->closing, 1 / row->mass));
    }
    record_begin(world);
    record_impact(world, contact, impact);
    apply(world, &reactions, false);
    ARRAY_FREE(&reactions);
}

void joint_impact_burst(World *world, const Explosion *explosion)
{
    int count = explosion->fragments.count;
    Kick *kicks = memory_allocate((size_t)count, sizeof *kicks);
    for (int i = 0; i < count; i++) {
        const Fragment *fragment = &explosion->fragments.items[i];
        kicks[i] = kick_at_centre(world, world->disc_of_ball[fragment->ball], fragment->share);
    }
    Contacts reactions;
    double multiple = solve_kicks(world, kicks, count, &explosion->energy, &reactions);
    record_begin(world);
    for (int i = 1; i < count; i++) {
        Contact contact = {.a = kicks[0].disc,
                           .b = kicks[i].disc,
                           .normal = vec2_unit(kicks[i].impulse),
                           .point = motion_at(world, kicks[i].disc, world->now).position};
        record_impact(world, &contact,
                      (Impact){.kind = IMPACT_EXPLOSION,
                               .impulse = multiple * vec2_length(kicks[i].impulse),
                               .energy = i == 1 ? explosion->energy : 0});
    }
    apply(world, &reactions, false);
    ARRAY_FREE(&reactions);
    free(kicks);
}

void joint_impact_push(World *world, int entry)
{
    const Push *push = &world->model->pushes.items[entry];
    Kick kick = kick_at_centre(world, world->disc_of_ball[push->ball],
                               vec2_scale(push->direction, push->impulse));
    Contacts reactions;
    solve_kicks(world, &kick, 1, NULL, &reactions);
    Contact contact = {.a = kick.disc,
                       .b = NOTHING,
                       .normal =
                           vec2_add_scaled(vec2(0, 0), push->direction, push->impulse < 0 ? 1 : -1),
                       .point = motion_at(world, kick.disc, world->now).position};
    record_begin(world);
    record_impact(world, &contact,
                  (Impact){.kind = IMPACT_PUSH, .impulse = fabs(push->impulse), .entry = entry});
    apply(world, &reactions, false);
    ARRAY_FREE(&reactions);
}
