#include "sim/resting/roster.h"

#include "sim/detect/grid.h"

bool roster_has(const Roster *roster, const World *world, int thing)
{
    return is_movable(world, thing) &&
           world->details[world->discs[thing].body].in_list.mark == roster->mark;
}

void roster_add(Roster *roster, World *world, int thing)
{
    if (!is_movable(world, thing)) {
        return;
    }
    int body = world->discs[thing].body;
    if (tag_claim(&world->details[body].in_list, roster->mark)) {
        body_anchor(world, body);
        /* Anchored anew at every step, it strays from its parabola by more than one rounding. */
        world->discs[body].flags |= DISC_DISTURBED;
        world->details[body].pile_speed = 0;
        ARRAY_PUSH(&roster->bodies, body);
    }
}

void roster_free(Roster *roster)
{
    ARRAY_FREE(&roster->bodies);
    ARRAY_FREE(&roster->bystanders);
}

static double pile_speed_of(const Roster *roster, const World *world, int thing)
{
    return roster_has(roster, world, thing) ? world->details[world->discs[thing].body].pile_speed
                                            : 0;
}

double roster_pile_speed(const Roster *roster, const World *world, int disc, int thing)
{
    return greater(pile_speed_of(roster, world, disc), pile_speed_of(roster, world, thing));
}

static void list_linked_bodies(Roster *roster, World *world)
{
    for (int i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        if (link_is_asleep(world, link)) {
            continue;
        }
        roster_add(roster, world, link->a);
        roster_add(roster, world, link->b);
        for (int end = 0; end < 2 && link->loaded && is_movable(world, link->b); end++) {
            Detail *body = &world->details[world->discs[end ? link->b : link->a].body];
            body->pile_speed = greater(body->pile_speed, link->speed);
        }
    }
}

/* The link's speed from now on, or -1 to drop it. Only balls that are pressed together may close
 * without bouncing: two that merely share a floor must collide exactly, however slowly. */
static double review_link(const Roster *roster, const World *world, Link *link)
{
    if (!world_can_hit(world, link->a, link->b)) {
        return -1;
    }
    Contact contact = contact_now(world, link->a, link->b);
    double pile_speed = roster_pile_speed(roster, world, link->a, link->b);
    double speed = greater(link->speed, pile_speed);
    if (contact.gap > link->settled + contact.tolerance) {
        link->settled = lesser(contact.gap, 0);
    }
    if (contact.gap < link->settled - contact.tolerance) {
        return speed;
    }
    if (!contact_touches(&contact) &&
        (contact.gap > world_near_gap(world) || contact.closing > greater(speed, link->granted))) {
        return -1;
    }
    if (link->loaded || pile_speed > 0) {
        return speed;
    }
    return contact_touches(&contact)
               ? greater(world_noise_speed(world), lesser(speed, 2 * contact.closing))
               : -1;
}

static void consider_pair(Roster *roster, World *world, int disc, int thing)
{
    Contact contact = contact_now(world, disc, thing);
    if (contact.gap > world_near_gap(world)) {
        return;
    }
    double pile_speed = roster_pile_speed(roster, world, disc, thing);
    /* Balls that stand on each other must meet the solver together, before any sinks. */
    bool standing = contact_touches(&contact) && fabs(contact.closing) <= world_noise_speed(world);
    if (standing || (pile_speed > 0 && contact.closing <= pile_speed &&
                     !restitution_sticks(world_restitution(world, disc, thing)))) {
        links_hold(world, &contact, greater(pile_speed, world_noise_speed(world)));
        roster_add(roster, world, thing);
    } else {
        ARRAY_PUSH(&roster->bystanders, (Bystander){disc, thing, contact.gap});
    }
}

static void look_around(Roster *roster, World *world, int disc)
{
    Motion motion = motion_at(world, disc, world->now);
    Neighbours neighbours = grid_neighbours(world, disc);
    for (int i = 0; i < neighbours.count; i++) {
        int thing = neighbours.things[i];
        if (world_can_hit(world, disc, thing) &&
            contact_may_be_within(world, &motion, disc, thing, world_near_gap(world)) &&
            !links_find(world, disc, thing)) {
            consider_pair(roster, world, disc, thing);
        }
    }
    /* A link just added may have woken a whole pile. */
    FOR_EACH_LINK (world, disc, index) {
        roster_add(roster, world, link_other_end(&world->links.items[index], disc));
    }
}

void roster_gather(Roster *roster, World *world)
{
    roster->mark = world_new_mark(world);
    roster->bodies.count = roster->bystanders.count = 0;
    list_linked_bodies(roster, world);
    for (int i = 0; i < world->links.count; i++) {
        Link *link = &world->links.items[i];
        if (!link_is_asleep(world, link)) {
            link->speed = review_link(roster, world, link);
        }
    }
    links_sweep(world);
    for (int i = 0; i < roster->bodies.count; i++) {
        FOR_EACH_MEMBER (world, roster->bodies.items[i], member) {
            look_around(roster, world, member);
        }
    }
}
