#include "sim/resting/mend.h"

#include "sim/detect/grid.h"
#include "sim/impact/assembly.h"

/* How far the link must open. In a pile a sliver is left, or mending would never stop. */
static double shortfall(const World *world, const Roster *roster, const Link *link,
                        const Contact *contact)
{
    bool piled = roster_pile_speed(roster, world, link->a, link->b) > 0;
    return link->settled - (piled ? OVERLAP_LEFT_IN_PILES * world->smallest_radius : 0) -
           contact->gap;
}

/* Among the links that need mending; 0 if none does. */
static double deepest_overlap(const World *world, const Roster *roster)
{
    double deepest = 0;
    for (int i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        if (!link_is_asleep(world, link)) {
            Contact contact = contact_now(world, link->a, link->b);
            if (shortfall(world, roster, link, &contact) > contact.tolerance) {
                deepest = greater(deepest, link->settled - contact.gap);
            }
        }
    }
    return deepest;
}

/* The solver's velocities stand for displacements here. All bodies count as equally heavy, since
 * with real masses a light ball under a heavy one would take thousands of sweeps. */
static void assemble(World *world, const Roster *roster)
{
    Solver *solver = &world->solver;
    assembly_begin(world);
    for (int i = 0; i < roster->bodies.count; i++) {
        int index = assembly_body(world, roster->bodies.items[i]);
        SolverBody *body = &solver->bodies.items[index];
        *body = (SolverBody){.inverse_mass = 1,
                             .inverse_inertia = body->inverse_inertia / body->inverse_mass,
                             .owner = body->owner};
    }
    for (int i = 0; i < roster->bystanders.count; i++) {
        const Bystander *bystander = &roster->bystanders.items[i];
        Contact contact = contact_now(world, bystander->disc, bystander->thing);
        if (!roster_has(roster, world, contact.b)) {
            contact.b = world->disc_count; /* as immovable as a wall */
        }
        solver_add_row(solver, assembly_row(world, &contact, -greater(contact.gap, 0)));
    }
    for (int i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        if (!link_is_asleep(world, link)) {
            Contact contact = contact_now(world, link->a, link->b);
            solver_add_row(solver,
                           assembly_row(world, &contact, shortfall(world, roster, link, &contact)));
        }
    }
}

/* No disc moves as much as half the near gap, so only links and bystanders can be run into. */
static void displace(World *world)
{
    double longest = 0.4 * world_near_gap(world);
    for (int i = SOLVER_GROUND + 1; i < world->solver.bodies.count; i++) {
        const SolverBody *body = &world->solver.bodies.items[i];
        double distance =
            vec2_length(body->velocity) + fabs(body->spin) * world->details[body->owner].extent;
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

static void link_squeezed_bystanders(World *world, const Roster *roster)
{
    for (int i = 0; i < roster->bystanders.count; i++) {
        const Bystander *bystander = &roster->bystanders.items[i];
        Contact contact = contact_now(world, bystander->disc, bystander->thing);
        double settled = lesser(bystander->gap, 0);
        if (contact.gap < settled - contact.precision && !links_find(world, contact.a, contact.b)) {
            links_hold(world, &contact, world_noise_speed(world))->settled = settled;
        }
    }
}

double mend_overlaps(World *world, const Roster *roster)
{
    double deepest = deepest_overlap(world, roster);
    if (deepest == 0) {
        return 0;
    }
    assemble(world, roster);
    /* A few balls are mended to rounding, which keeps a symmetric scene symmetric. */
    int sweeps = world->solver.rows.count <= 64 ? 200 : 8;
    solver_iterate(&world->solver, sweeps, 1e-14 * world->smallest_radius);
    displace(world);
    link_squeezed_bystanders(world, roster);
    return deepest;
}
