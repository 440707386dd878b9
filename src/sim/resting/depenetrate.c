#include "sim/resting/depenetrate.h"

#include "sim/detect/grid.h"
#include "sim/impact/assembly.h"
#include "sim/impact/sweeps.h"

/* In a pile a sliver is left, or depenetration would never stop. */
static double overlap_allowed(const World *world, const AwakeSet *awake, const RestingContact *held,
                              double share)
{
    return awake_set_pile_speed(awake, world, held->a, held->b) > 0 ? share * world->smallest_radius
                                                                    : 0;
}

/* Among the resting contacts that need depenetration; 0 if none does. */
static double deepest_overlap(const World *world, const AwakeSet *awake)
{
    double deepest = 0;
    for (int i = 0; i < world->resting_contacts.count; i++) {
        const RestingContact *held = &world->resting_contacts.items[i];
        double overlap = held->settled - held->gap;
        if (overlap > deepest && !resting_contact_is_asleep(world, held)) {
            double allowed = overlap_allowed(world, awake, held, OVERLAP_TO_MEND);
            if (overlap > allowed && overlap > allowed + contact_of_held(world, held).tolerance) {
                deepest = overlap;
            }
        }
    }
    return deepest;
}

/* The solver's velocities stand for displacements here. All bodies count as equally heavy, since
 * with real masses a light ball under a heavy one would take thousands of sweeps. */
static void assemble(World *world, const AwakeSet *awake)
{
    Solver *solver = &world->solver;
    assembly_begin(world);
    for (int i = 0; i < awake->bodies.count; i++) {
        int index = assembly_body(world, awake->bodies.items[i]);
        SolverBody *body = &solver->bodies.items[index];
        *body = (SolverBody){.inverse_mass = 1,
                             .inverse_inertia = body->inverse_inertia / body->inverse_mass,
                             .owner = body->owner};
    }
    for (int i = 0; i < awake->near_pairs.count; i++) {
        const NearPair *near_pair = &awake->near_pairs.items[i];
        Contact contact = contact_now(world, near_pair->disc, near_pair->collider);
        if (!awake_set_has(awake, world, contact.b)) {
            contact.b = world->disc_count; /* as immovable as a wall */
        }
        solver_add_row(solver, assembly_row(world, &contact, -greater(contact.gap, 0)));
    }
    for (int i = 0; i < world->resting_contacts.count; i++) {
        const RestingContact *held = &world->resting_contacts.items[i];
        if (!resting_contact_is_asleep(world, held)) {
            Contact contact = contact_of_held(world, held);
            solver_add_row(solver, assembly_row(world, &contact,
                                                held->settled - contact.gap -
                                                    overlap_allowed(world, awake, held,
                                                                    OVERLAP_LEFT_IN_PILES)));
        }
    }
}

/* No disc moves as much as half the near gap, so only resting contacts and near pairs can be run
 * into. */
static void displace(World *world)
{
    double longest = 0.4 * world_near_gap(world);
    for (int i = SOLVER_GROUND + 1; i < world->solver.bodies.count; i++) {
        const SolverBody *body = &world->solver.bodies.items[i];
        double distance =
            vec2_length(body->velocity) + fabs(body->spin) * world->cold[body->owner].extent;
        if (distance > 0) {
            double share = lesser(longest / distance, 1);
            body_displace(world, body->owner, vec2_scale(body->velocity, share),
                          body->spin * share);
            FOR_EACH_MEMBER (world, body->owner, member) {
                grid_rehome(world, member);
            }
        }
    }
}

static void hold_squeezed_near_pairs(World *world, const AwakeSet *awake)
{
    for (int i = 0; i < awake->near_pairs.count; i++) {
        const NearPair *near_pair = &awake->near_pairs.items[i];
        Contact contact = contact_now(world, near_pair->disc, near_pair->collider);
        double settled = lesser(near_pair->gap, 0);
        if (contact.gap < settled - contact.precision &&
            !contact_graph_find(world, contact.a, contact.b)) {
            contact_graph_hold(world, &contact, world_noise_speed(world))->settled = settled;
        }
    }
}

double depenetrate(World *world, const AwakeSet *awake)
{
    double deepest = deepest_overlap(world, awake);
    if (deepest == 0) {
        return 0;
    }
    assemble(world, awake);
    /* A few balls are depenetrated to rounding, which keeps a symmetric scene symmetric. */
    int sweeps = world->solver.rows.count <= 64 ? 200 : 8;
    sweeps_iterate(&world->solver, sweeps, 1e-14 * world->smallest_radius);
    displace(world);
    hold_squeezed_near_pairs(world, awake);
    return deepest;
}
