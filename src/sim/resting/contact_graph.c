#include "sim/resting/contact_graph.h"

#include "sim/impact/collapse.h"

RestingContact *contact_graph_find(const World *world, int disc, int collider)
{
    if (is_movable(world, collider) && !(world->discs[collider].flags & DISC_RESTING)) {
        return NULL;
    }
    FOR_EACH_RESTING_CONTACT (world, disc, index) {
        if (resting_contact_other_end(&world->resting_contacts.items[index], disc) == collider) {
            return &world->resting_contacts.items[index];
        }
    }
    return NULL;
}

/* At this speed a pair sinks a hundredth of the smallest radius before forces can stop it. */
static double highest_resting_speed(const World *world)
{
    return 0.01 * world->smallest_radius / world->rest_step;
}

double resting_speed(const World *world, double pressing, bool elastic)
{
    /* An elastic bounce does not die away by itself, so it is followed much further down. */
    return lesser(2 * pressing * world->rest_step, highest_resting_speed(world)) /
           (elastic ? 64 : 1);
}

double resting_speed_limit(const World *world, const Contact *contact)
{
    const RestingContact *held = contact_graph_find(world, contact->a, contact->b);
    double limit = greater(world_noise_speed(world), held ? resting_contact_limit(held) : 0);
    /* A graze so slight that passing straight on would overlap by less than the tolerance. */
    limit =
        greater(limit, fabs(contact->sliding) * sqrt(2 * contact->tolerance * contact->curvature));
    Restitution restitution = world_restitution(world, contact->a, contact->b);
    if (restitution_sticks(restitution)) {
        return limit;
    }
    limit = greater(limit, resting_speed(world, contact->pressing, restitution.e >= 1));
    if (collapse_threatens(world, &world->discs[contact->a]) &&
        (!is_movable(world, contact->b) || collapse_threatens(world, &world->discs[contact->b]))) {
        limit = greater(limit, lesser(8 * contact->closing, highest_resting_speed(world)));
    }
    return limit;
}

static void thread_contact(World *world, int index)
{
    RestingContact *held = &world->resting_contacts.items[index];
    for (int end = 0; end < 2; end++) {
        int collider = end ? held->b : held->a;
        if (is_movable(world, collider)) {
            held->next[end] = contact_graph_first(world, collider);
            world->cold[collider].first_contact = index;
            world->discs[collider].flags |= DISC_RESTING;
        }
    }
}

RestingContact *contact_graph_hold(World *world, const Contact *contact, double speed)
{
    RestingContact *held = contact_graph_find(world, contact->a, contact->b);
    contact_graph_wake(world, world->discs[contact->a].body);
    if (is_movable(world, contact->b)) {
        contact_graph_wake(world, world->discs[contact->b].body);
    }
    if (!held) {
        ARRAY_PUSH(
            &world->resting_contacts,
            (RestingContact){.a = contact->a,
                             .b = contact->b,
                             .settled = contact->gap < -contact->tolerance ? contact->gap : 0});
        thread_contact(world, world->resting_contacts.count - 1);
        held = &world->resting_contacts.items[world->resting_contacts.count - 1];
    }
    held->speed = greater(held->speed, speed);
    resting_contact_note_gap(world, held, contact->gap);
    world->forces_stale = true;
    return held;
}

void contact_graph_absorb(World *world, const Contact *contact)
{
    contact_graph_hold(world, contact, world_noise_speed(world))->granted = 2 * contact->closing;
    world->forces_urgent = true;
}

bool contact_graph_absorb_if_jammed(World *world, const Contact *contact)
{
    for (int end = 0; end <= is_movable(world, contact->b); end++) {
        Disc *disc = &world->discs[end ? contact->b : contact->a];
        if (collapse_is_jam(world, disc, contact->closing) &&
            world_restitution(world, contact->a, contact->b).e == 1) {
            disc->elastic_hits = 0;
            contact_graph_absorb(world, contact);
            return true;
        }
    }
    return false;
}

static void unthread(World *world, int collider, bool released)
{
    if (!is_movable(world, collider)) {
        return;
    }
    world->discs[collider].flags &= ~(unsigned)DISC_RESTING;
    if (released) {
        world->discs[collider].flags |= DISC_RELEASED;
        world->cold[collider].released_at = world_absolute_time(world, world->now);
    }
}

void contact_graph_sweep(World *world)
{
    int kept = 0;
    for (int i = 0; i < world->resting_contacts.count; i++) {
        RestingContact held = world->resting_contacts.items[i];
        unthread(world, held.a, held.state == RESTING_PARTED);
        unthread(world, held.b, held.state == RESTING_PARTED);
        if (held.state != RESTING_PARTED) {
            world->resting_contacts.items[kept++] = held;
        }
    }
    world->resting_contacts.count = kept;
    for (int i = 0; i < kept; i++) {
        thread_contact(world, i);
    }
}

static void wake(World *world, int body, Indexes *woken)
{
    if (world->discs[body].flags & DISC_ASLEEP) {
        world->discs[body].flags &= ~(unsigned)DISC_ASLEEP;
        sum_add(&world->sleeping_mass, -body_mass(world, body));
        ARRAY_PUSH(woken, body);
    }
}

void contact_graph_wake(World *world, int body)
{
    FOR_EACH_MEMBER (world, body, member) {
        world->forces_stale |= (world->discs[member].flags & (DISC_RESTING | DISC_FORCED)) != 0;
    }
    Indexes woken = {0};
    wake(world, body, &woken);
    for (int i = 0; i < woken.count; i++) {
        FOR_EACH_MEMBER (world, woken.items[i], member) {
            FOR_EACH_RESTING_CONTACT (world, member, index) {
                int other =
                    resting_contact_other_end(&world->resting_contacts.items[index], member);
                if (is_movable(world, other)) {
                    wake(world, world->discs[other].body, &woken);
                }
            }
        }
    }
    ARRAY_FREE(&woken);
}
