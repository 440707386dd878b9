#include "sim/validate.h"

#include "sim/resting/contact_graph.h"

static void validate_body(const World *world, int body)
{
    const ColdDisc *cold = &world->cold[body];
    double mass = 0;
    Vec2 moment = vec2(0, 0);
    FOR_EACH_MEMBER (world, body, member) {
        INVARIANT(world->discs[member].body == body && is_movable(world, member));
        INVARIANT(body_label(world, body) <= world->discs[member].ball);
        mass += world->discs[member].mass;
        moment = vec2_add_scaled(moment, world->cold[member].arm, world->discs[member].mass);
    }
    unsigned flags = world->discs[body].flags;
    INVARIANT(fabs(mass - body_mass(world, body)) <= 1e-12 * mass);
    INVARIANT((flags & DISC_PIVOTED) || vec2_length(moment) <= 1e-9 * mass * cold->extent);
    INVARIANT(!(flags & (DISC_PIVOTED | DISC_ASLEEP)) || vec2_is_zero(world->discs[body].velocity));
    INVARIANT(cold->inertia > 0 || body_spin(world, body) == 0);
    INVARIANT(world->discs[body].since <= world->now);
    INVARIANT(!cold->trajectory || world->in_pieces);
}

static void validate_resting_contact(const World *world, const RestingContact *held)
{
    INVARIANT(is_movable(world, held->a) && held->a != held->b && !world->in_pieces);
    INVARIANT(contact_graph_find(world, held->a, held->b) == held);
    INVARIANT(held->force >= 0 && held->speed >= 0 && held->settled <= 0);
    INVARIANT(held->state != RESTING_PARTED);
}

void world_validate(const World *world)
{
    for (int disc = 0; CHECKS_INVARIANTS && disc < world->disc_count; disc++) {
        INVARIANT(world->disc_of_ball[world->discs[disc].ball] == disc);
        INVARIANT(queue_time(&world->queue, disc) >= queue_first_time(&world->queue));
        INVARIANT(queue_time(&world->queue, disc) >= world->now);
        if (is_movable(world, disc) && world->discs[disc].body == disc) {
            validate_body(world, disc);
        }
    }
    for (int i = 0; CHECKS_INVARIANTS && i < world->resting_contacts.count; i++) {
        validate_resting_contact(world, &world->resting_contacts.items[i]);
    }
    for (int i = 0; i < world->pulses.count; i++) {
        INVARIANT(world->pulses.items[i].elapsed < world->pulses.items[i].duration);
    }
}
