#include "sim/impact/assembly.h"

void assembly_begin(World *world)
{
    solver_clear(&world->solver);
    world->solver.least_speed = 1e-6 * world->fastest;
    world->solver_mark = world_new_mark(world);
}

int assembly_body(World *world, int collider)
{
    if (!is_movable(world, collider)) {
        return SOLVER_GROUND;
    }
    int body = world->discs[collider].body;
    ColdDisc *cold = &world->cold[body];
    if (tag_claim(&cold->in_solver, world->solver_mark)) {
        body_anchor(world, body);
        cold->in_solver.value = world->solver.bodies.count;
        SolverBody added = {
            .velocity = world->discs[body].velocity,
            .spin = body_spin(world, body),
            .inverse_mass = body_inverse_mass(world, body),
            .inverse_inertia = body_inverse_inertia(world, body),
            .owner = body,
        };
        ARRAY_PUSH(&world->solver.bodies, added);
    }
    return cold->in_solver.value;
}

SolverRow assembly_row(World *world, const Contact *contact, double parting)
{
    SolverRow row = {.normal = contact->normal,
                     .lever_a = contact->lever_a,
                     .lever_b = contact->lever_b,
                     .parting = parting};
    row.a = assembly_body(world, contact->a);
    row.b = assembly_body(world, contact->b);
    return row;
}
