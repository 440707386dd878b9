#include "sim/resting/awake_set.h"

#include "sim/detect/grid.h"

bool awake_set_has(const AwakeSet *awake, const World *world, int collider)
{
    return is_movable(world, collider) &&
           world->cold[world->discs[collider].body].in_list.mark == awake->mark;
}

void awake_set_add(AwakeSet *awake, World *world, int collider)
{
    if (!is_movable(world, collider)) {
        return;
    }
    int body = world->discs[collider].body;
    if (tag_claim(&world->cold[body].in_list, awake->mark)) {
        body_anchor(world, body);
        /* Anchored anew at every step, it strays from its parabola by more than one rounding. */
        world->discs[body].flags |= DISC_DISTURBED;
        world->cold[body].pile_speed = world->cold[body].turn = 0;
        world->cold[body].shift = vec2(0, 0);
        ARRAY_PUSH(&awake->bodies, body);
    }
}

void awake_set_free(AwakeSet *awake)
{
    ARRAY_FREE(&awake->bodies);
    ARRAY_FREE(&awake->near_pairs);
}

static double pile_speed_of(const AwakeSet *awake, const World *world, int collider)
{
    return awake_set_has(awake, world, collider)
               ? world->cold[world->discs[collider].body].pile_speed
               : 0;
}

double awake_set_pile_speed(const AwakeSet *awake, const World *world, int disc, int collider)
{
    return greater(pile_speed_of(awake, world, disc), pile_speed_of(awake, world, collider));
}

static void list_resting_bodies(AwakeSet *awake, World *world)
{
    for (int i = 0; i < world->resting_contacts.count; i++) {
        const RestingContact *held = &world->resting_contacts.items[i];
        if (resting_contact_is_asleep(world, held)) {
            continue;
        }
        awake_set_add(awake, world, held->a);
        awake_set_add(awake, world, held->b);
        for (int end = 0; end < 2 && held->state == RESTING_LOADED && is_movable(world, held->b);
             end++) {
            ColdDisc *body = &world->cold[world->discs[end ? held->b : held->a].body];
            body->pile_speed = greater(body->pile_speed, held->speed);
        }
    }
}

/* Renews the speed limit, or returns false if the two have parted. Only balls that are pressed
 * together may close without bouncing: two that merely share a floor must collide exactly. */
static bool review_contact(const AwakeSet *awake, const World *world, RestingContact *held)
{
    if (!world_can_hit(world, held->a, held->b)) {
        return false;
    }
    Contact contact = contact_now(world, held->a, held->b);
    double pile_speed = awake_set_pile_speed(awake, world, held->a, held->b);
    held->speed = greater(held->speed, pile_speed);
    if (contact.gap > held->settled + contact.tolerance) {
        held->settled = lesser(contact.gap, 0);
    }
    if (contact.gap < held->settled - contact.tolerance) {
        return true;
    }
    /* However slight the gap, what closes it this fast is about to bounce. */
    if (contact.gap > world_near_gap(world) ||
        (contact.gap > 0 && contact.closing > resting_contact_limit(held))) {
        return false;
    }
    if (held->state == RESTING_LOADED || pile_speed > 0) {
        return true;
    }
    held->speed = greater(world_noise_speed(world), lesser(held->speed, 2 * contact.closing));
    return contact_touches(&contact);
}

static void consider_pair(AwakeSet *awake, World *world, int disc, int collider)
{
    Contact contact = contact_now(world, disc, collider);
    if (contact.gap > world_near_gap(world)) {
        return;
    }
    double pile_speed = awake_set_pile_speed(awake, world, disc, collider);
    /* Balls that stand on each other must meet the solver together, before any sinks. */
    bool standing = contact_touches(&contact) && fabs(contact.closing) <= world_noise_speed(world);
    if (standing || (pile_speed > 0 && contact.closing <= pile_speed &&
                     !restitution_sticks(world_restitution(world, disc, collider)))) {
        contact_graph_hold(world, &contact, greater(pile_speed, world_noise_speed(world)));
        awake_set_add(awake, world, collider);
    } else {
        ARRAY_PUSH(&awake->near_pairs, (NearPair){disc, collider, contact.gap});
    }
}

static void look_around(AwakeSet *awake, World *world, int disc)
{
    Neighbours neighbours = grid_sift(world, disc, grid_neighbours(world, disc), 0);
    contact_graph_note(world, disc);
    for (int i = 0; i < neighbours.count; i++) {
        int collider = neighbours.colliders[i];
        if (!contact_graph_find_noted(world, disc, collider) &&
            world_can_hit(world, disc, collider)) {
            consider_pair(awake, world, disc, collider);
        }
    }
    /* A resting contact just added may have woken a whole pile. */
    FOR_EACH_RESTING_CONTACT (world, disc, index) {
        awake_set_add(awake, world,
                      resting_contact_other_end(&world->resting_contacts.items[index], disc));
    }
}

void awake_set_gather(AwakeSet *awake, World *world)
{
    awake->mark = world_new_mark(world);
    awake->bodies.count = awake->near_pairs.count = 0;
    list_resting_bodies(awake, world);
    for (int i = 0; i < world->resting_contacts.count; i++) {
        RestingContact *held = &world->resting_contacts.items[i];
        if (!resting_contact_is_asleep(world, held) && !review_contact(awake, world, held)) {
            held->state = RESTING_PARTED;
        }
    }
    contact_graph_sweep(world);
    for (int i = 0; i < awake->bodies.count; i++) {
        FOR_EACH_MEMBER (world, awake->bodies.items[i], member) {
            look_around(awake, world, member);
        }
    }
}
