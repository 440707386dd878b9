#include "sim/resting/awake_set.h"

#include "sim/detect/grid.h"
#include "sim/detect/predict.h"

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
    ARRAY_FREE(&awake->watches);
    ARRAY_FREE(&awake->others);
    ARRAY_FREE(&awake->held);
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
    Contact contact = contact_of_held(world, held);
    double pile_speed = awake_set_pile_speed(awake, world, held->a, held->b);
    held->gap = contact.gap;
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

/* Drops, without a branch, the neighbours that are watching this disc already. */
static Neighbours unwatched_neighbours(World *world, int disc)
{
    Neighbours neighbours = grid_neighbours(world, disc);
    int kept = 0;
    for (int i = 0; i < neighbours.count; i++) {
        int collider = neighbours.colliders[kept] = neighbours.colliders[i];
        kept += !(world->discs[collider].flags & DISC_WATCHING);
    }
    return (Neighbours){neighbours.colliders, kept};
}

static void look_around(AwakeSet *awake, World *world, int disc)
{
    Neighbours neighbours = unwatched_neighbours(world, disc);
    Watch watch = {.home = world->discs[disc].home,
                   .first_other = awake->others.count,
                   .first_held = awake->held.count};
    ARRAY_RESERVE(&awake->others, watch.first_other + neighbours.count + 1);
    ARRAY_RESERVE(&awake->held, watch.first_held + neighbours.count + 1);
    int *others = &awake->others.items[watch.first_other];
    int *held = &awake->held.items[watch.first_held];
    contact_graph_note(world, disc);
    for (int i = 0; i < neighbours.count; i++) {
        int collider = others[watch.other_count] = neighbours.colliders[i];
        bool rests = contact_graph_find_noted(world, disc, collider);
        held[watch.held_count] = world->noted_contacts[collider];
        watch.held_count += rests;
        watch.other_count += !rests;
    }
    awake->others.count += watch.other_count;
    awake->held.count += watch.held_count;
    ARRAY_PUSH(&awake->watches, watch);
    world->discs[disc].flags |= DISC_WATCHING;

    Motion motion = motion_at(world, disc, world->now);
    for (int i = 0; i < watch.other_count; i++) {
        if (contact_may_be_within(world, &motion, disc, others[i], world_near_gap(world)) &&
            world_can_hit(world, disc, others[i])) {
            consider_pair(awake, world, disc, others[i]);
        }
    }
}

static void add_resting_neighbours(AwakeSet *awake, World *world, int disc)
{
    FOR_EACH_RESTING_CONTACT (world, disc, index) {
        awake_set_add(awake, world,
                      resting_contact_other_end(&world->resting_contacts.items[index], disc));
    }
}

void awake_set_gather(AwakeSet *awake, World *world)
{
    awake->mark = world_new_mark(world);
    awake->bodies.count = awake->near_pairs.count = 0;
    awake->watches.count = awake->others.count = awake->held.count = 0;
    list_resting_bodies(awake, world);
    for (int i = 0; i < world->resting_contacts.count; i++) {
        RestingContact *held = &world->resting_contacts.items[i];
        if (!resting_contact_is_asleep(world, held) && !review_contact(awake, world, held)) {
            held->state = RESTING_PARTED;
        }
    }
    contact_graph_sweep(world);
    for (int i = 0, already_resting = awake->bodies.count; i < awake->bodies.count; i++) {
        FOR_EACH_MEMBER (world, awake->bodies.items[i], member) {
            look_around(awake, world, member);
            /* A body added on the way may belong to a whole pile that has just woken. */
            if (i >= already_resting) {
                add_resting_neighbours(awake, world, member);
            }
        }
    }
}

void awake_set_predict(const AwakeSet *awake, World *world)
{
    int next = 0;
    for (int i = 0; i < awake->bodies.count; i++) {
        FOR_EACH_MEMBER (world, awake->bodies.items[i], member) {
            Disc *disc = &world->discs[member];
            const Watch *watch = disc->flags & DISC_WATCHING ? &awake->watches.items[next++] : NULL;
            disc->flags &= ~(unsigned)DISC_WATCHING;
            world->events += member != awake->bodies.items[i];
            if (watch && vec2_is_zero(vec2_sub(disc->home, watch->home)) &&
                (disc->flags & DISC_SPECIAL)) {
                Neighbours others = {&awake->others.items[watch->first_other], watch->other_count};
                predict_among(world, member, &awake->held.items[watch->first_held],
                              watch->held_count, others);
            } else {
                predict_disc(world, member);
            }
        }
    }
}
