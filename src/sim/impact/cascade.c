#include "sim/impact/cascade.h"

#include "platform/interrupt.h"
#include "sim/detect/grid.h"
#include "sim/detect/predict.h"
#include "sim/detect/shapes.h"
#include "sim/impact/collapse.h"
#include "sim/impact/joint_impact.h"
#include "sim/resting/contact_graph.h"

/* A larger cluster without bounce is first given the chance to calm down round by round. */
enum {
    MOST_SETTLED_AT_ONCE = 64,
    MOST_FAILED_SETTLINGS = 8
};

/* An instant counts as a collapse past either of these, each a base and so much for each disc. By
 * a damping of 48 the speeds have shrunk by e^48, far below rounding. */
enum {
    COLLAPSE_DAMPING = 48,
    COLLAPSE_DAMPING_PER_DISC = 2,
    RELAPSE_DAMPING = 8,
    RELAPSE_ROUNDS = 17,
    RELAPSE_LEAST_RATIO = 100,
    RELAPSE_MOST_RATIO = 1000000000, /* of the masses; beyond it a large group loses digits */
    COLLAPSE_ROUNDS = 256,
    COLLAPSE_ROUNDS_PER_DISC = 32
};

#define LAST_BOUNCE 0.5e-6

/* A ball within the tolerance of a wall's end sees its normal tilted by up to this. */
#define SEAM_ANGLE 2e-5

typedef enum {
    FOLLOW_CLOSING,
    FOLLOW_STICKING, /* closing, and sticking */
    FOLLOW_DEAD,     /* touching, with a restitution of 0 */
    FOLLOW_TOUCHING  /* all but those that would stick */
} Follow;

struct Cascade {
    Pair trigger;
    uint64_t instant_mark, search_mark;
    Indexes touches; /* for each disc looked at, the colliders that it touches and then NOTHING */
    Indexes seen;    /* those discs */
    Indexes seeds;   /* discs whose bodies may have closing contacts */
    Indexes frontier;
    Contacts contacts;
    Indexes group_ends;

    double lightest, heaviest;
    double rounds, damping; /* since the last collapse; damping is the sum of 1 - e */
    int failed_settlings;
};

Cascade *cascade_create(void)
{
    return memory_allocate(1, sizeof(Cascade));
}

void cascade_destroy(Cascade *cascade)
{
    ARRAY_FREE(&cascade->touches);
    ARRAY_FREE(&cascade->seen);
    ARRAY_FREE(&cascade->seeds);
    ARRAY_FREE(&cascade->frontier);
    ARRAY_FREE(&cascade->contacts);
    ARRAY_FREE(&cascade->group_ends);
    free(cascade);
}

static bool is_trigger(const Cascade *cascade, int disc, int collider)
{
    Pair pair = cascade->trigger;
    return (pair.a == disc && pair.b == collider) || (pair.a == collider && pair.b == disc);
}

static bool touches(const World *world, const Motion *motion, int disc, int collider)
{
    if (!world_can_hit(world, disc, collider) ||
        !contact_may_be_within(world, motion, disc, collider, world_near_gap(world))) {
        return false;
    }
    Contact contacts[MOST_TOUCHES];
    int count = shapes_contacts(world, disc, collider, contacts);
    return contact_touches(&contacts[0]) || contact_touches(&contacts[count - 1]);
}

/* Nothing moves during an instant, so each disc is looked at once. Returns its list's start. */
static int find_touches(World *world, int disc)
{
    Cascade *cascade = world->cascade;
    Tag *tag = &world->cold[disc].touches;
    if (tag_claim(tag, cascade->instant_mark)) {
        tag->value = cascade->touches.count;
        Motion motion = motion_at(world, disc, world->now);
        Neighbours neighbours = grid_neighbours(world, disc);
        for (int i = 0; i < neighbours.count; i++) {
            int collider = neighbours.colliders[i];
            if (is_trigger(cascade, disc, collider) || touches(world, &motion, disc, collider)) {
                ARRAY_PUSH(&cascade->touches, collider);
            }
        }
        ARRAY_PUSH(&cascade->touches, NOTHING);
        ARRAY_PUSH(&cascade->seen, disc);
        cascade->lightest = lesser(cascade->lightest, world->discs[disc].mass);
        cascade->heaviest = greater(cascade->heaviest, body_mass(world, world->discs[disc].body));
    }
    return tag->value;
}

static bool follows(const World *world, const Contact *contact, Follow follow)
{
    if (world->in_pieces && (!contact_touches(contact) || contact_is_reaction(world, contact) ||
                             contact_grazes(world, contact) || !contact_can_close(world, contact) ||
                             !world_can_hit(world, contact->a, contact->b))) {
        return false;
    }
    if (follow == FOLLOW_CLOSING || follow == FOLLOW_STICKING) {
        bool closing = contact->closing > 0 &&
                       contact->closing > (world->in_pieces ? world_noise_speed(world)
                                                            : resting_speed_limit(world, contact));
        return closing && (follow == FOLLOW_CLOSING ||
                           restitution_sticks(world_restitution(world, contact->a, contact->b)));
    }
    Restitution restitution = world_restitution(world, contact->a, contact->b);
    if (follow == FOLLOW_DEAD) {
        return !restitution_sticks(restitution) && restitution.e == 0 &&
               !contact_graph_find(world, contact->a, contact->b);
    }
    return !restitution_sticks(restitution);
}

/* A body's tag counts 0 while it waits in the frontier and 1 once its contacts are listed. */
static void reach(World *world, int disc)
{
    int body = world->discs[disc].body;
    Tag *tag = &world->cold[body].in_search;
    if (tag_claim(tag, world->cascade->search_mark)) {
        tag->value = 0;
        body_anchor(world, body);
        ARRAY_PUSH(&world->cascade->frontier, body);
    }
}

static bool is_listed(const World *world, int collider)
{
    if (!is_movable(world, collider)) {
        return false;
    }
    Tag tag = world->cold[world->discs[collider].body].in_search;
    return tag.mark == world->cascade->search_mark && tag.value;
}

/* Where two walls meet in line, a ball on the joint touches both in one place. That is one impact,
 * with the bouncier wall. Returns whether the contact is such a twin of one already listed. */
static bool merge_seam(World *world, const Contact *contact)
{
    Contacts *listed = &world->cascade->contacts;
    for (int i = listed->count - 1; i >= 0 && listed->items[i].a == contact->a; i--) {
        Contact *twin = &listed->items[i];
        if (is_wall(world, contact->b) && is_wall(world, twin->b) && twin->b != contact->b &&
            !is_string(world, contact->b) && !is_string(world, twin->b) &&
            vec2_distance(twin->normal, contact->normal) <= SEAM_ANGLE &&
            twin->lever_a == contact->lever_a) {
            double gain = world_restitution(world, contact->a, contact->b).e -
                          world_restitution(world, twin->a, twin->b).e;
            *twin =
                gain > 0 || (gain == 0 && contact->curvature < twin->curvature) ? *contact : *twin;
            return true;
        }
    }
    return false;
}

static void add_contacts(World *world, int disc, int collider, Follow follow)
{
    if (follow == FOLLOW_CLOSING && !world->in_pieces &&
        contact_is_plainly_parting(world, disc, collider)) {
        return;
    }
    Contact contacts[MOST_TOUCHES];
    for (int i = 0, count = shapes_contacts(world, disc, collider, contacts); i < count; i++) {
        if (follows(world, &contacts[i], follow) && !merge_seam(world, &contacts[i])) {
            ARRAY_PUSH(&world->cascade->contacts, contacts[i]);
            if (is_movable(world, collider)) {
                reach(world, collider);
            }
        }
    }
}

/* Appends the contacts that are connected to the disc, breadth first, until there are `most`. */
static void gather_group(World *world, int disc, Follow follow, int most)
{
    Cascade *cascade = world->cascade;
    cascade->frontier.count = 0;
    reach(world, disc);
    for (int i = 0; i < cascade->frontier.count && cascade->contacts.count <= most; i++) {
        int body = cascade->frontier.items[i];
        world->cold[body].in_search.value = 1;
        FOR_EACH_MEMBER (world, body, member) {
            for (int at = find_touches(world, member); cascade->touches.items[at] != NOTHING;
                 at++) {
                int collider = cascade->touches.items[at];
                if (!is_listed(world, collider)) {
                    add_contacts(world, member, collider, follow);
                }
            }
        }
    }
}

static void gather_groups(World *world, Follow follow, int most)
{
    Cascade *cascade = world->cascade;
    cascade->search_mark = world_new_mark(world);
    cascade->contacts.count = 0;
    cascade->group_ends.count = 0;
    for (int i = 0; i < cascade->seeds.count; i++) {
        int start = cascade->contacts.count;
        gather_group(world, cascade->seeds.items[i], follow, most);
        if (cascade->contacts.count > start) {
            ARRAY_PUSH(&cascade->group_ends, cascade->contacts.count);
        }
    }
    world->events += cascade->contacts.count;
}

static void seed_from_contacts(World *world)
{
    Cascade *cascade = world->cascade;
    cascade->seeds.count = 0;
    for (int i = 0; i < cascade->contacts.count; i++) {
        const Contact *contact = &cascade->contacts.items[i];
        ARRAY_PUSH(&cascade->seeds, contact->a);
        if (is_movable(world, contact->b)) {
            ARRAY_PUSH(&cascade->seeds, contact->b);
        }
    }
}

/* False if some group could not be solved. */
static bool solve_groups(World *world, Follow follow)
{
    Cascade *cascade = world->cascade;
    bool solved = true;
    for (int i = 0, start = 0; i < cascade->group_ends.count;
         start = cascade->group_ends.items[i++]) {
        const Contact *contacts = &cascade->contacts.items[start];
        int count = cascade->group_ends.items[i] - start;
        if (follow == FOLLOW_STICKING) {
            joint_impact_stick(world, contacts, count, IMPACT_STICK);
        } else if (follow == FOLLOW_CLOSING) {
            joint_impact_bounce(world, contacts, count);
        } else {
            solved &= joint_impact_settle(world, contacts, count);
        }
    }
    return solved;
}

/* Rounds can go on for ever: inelastic balls collapse, and an elastic row can be jammed between two
 * walls. A light ball between a wall and a heavy one really takes pi sqrt(M / m) of them. */
static bool has_collapsed(const World *world)
{
    const Cascade *cascade = world->cascade;
    /* Light balls that a heavy one crushes collapse again at every step that it takes. They need
     * not prove it in full each time, once the scene has resting contact and so is approximate
     * anyway. */
    double ratio = cascade->heaviest / cascade->lightest;
    bool relapses = world->resting_contacts.count > 0 && ratio > RELAPSE_LEAST_RATIO &&
                    ratio < RELAPSE_MOST_RATIO && cascade->damping > RELAPSE_DAMPING &&
                    cascade->rounds > RELAPSE_ROUNDS;
    for (int i = 0; relapses && i < cascade->contacts.count; i++) {
        relapses = collapse_threatens(world, &world->discs[cascade->contacts.items[i].a]);
    }
    double discs = cascade->seen.count;
    return relapses || cascade->damping > COLLAPSE_DAMPING + COLLAPSE_DAMPING_PER_DISC * discs ||
           cascade->rounds > COLLAPSE_ROUNDS + discs * (COLLAPSE_ROUNDS_PER_DISC + 2 * sqrt(ratio));
}

/* Solves all contacts of a kind at once, without bounce, if there are `least` to `most` of them.
 * False if the round is still to be done. */
static bool settle(World *world, Follow follow, int least, int most)
{
    Cascade *cascade = world->cascade;
    gather_groups(world, follow, most);
    bool worthwhile = cascade->contacts.count >= least && cascade->contacts.count <= most;
    if (worthwhile) {
        seed_from_contacts(world);
        if (solve_groups(world, follow)) {
            return true;
        }
    }
    gather_groups(world, FOLLOW_CLOSING, INT32_MAX);
    return false;
}

/* Between faces that are parallel but for rounding, no exact solution can be found. Resting contact
 * makes do with a close one. */
static bool absorb_if_hopeless(World *world)
{
    Cascade *cascade = world->cascade;
    if (++cascade->failed_settlings <= MOST_FAILED_SETTLINGS) {
        return false;
    }
    if (world->in_pieces) {
        world_refuse(
            world, NOWHERE,
            "at %g s %s is jammed between others, and no impulses can free it; give it more room",
            world_absolute_time(world, world->now),
            world_collider_name(world, cascade->contacts.items[0].a));
        return true;
    }
    for (int i = 0; i < cascade->contacts.count; i++) {
        contact_graph_absorb(world, &cascade->contacts.items[i]);
    }
    return true;
}

/* In pieces there is no rest step to end a run of ever smaller bounces. It ends with the one that
 * would rise under a millionth of the least size, or that is lost among the speeds in play. */
static bool is_last_bounce(const World *world, const Contact *contact)
{
    return contact->closing <= LAST_BOUNCE * world->fastest ||
           contact->closing * contact->closing <=
               2 * contact->pressing * LAST_BOUNCE * world->smallest_radius;
}

static void run_round(World *world)
{
    Cascade *cascade = world->cascade;
    double least = INFINITY;
    double most = 0;
    bool sticks = false;
    bool dies_away = world->in_pieces;
    int more = cascade->contacts.count + 1;
    for (int i = 0; i < cascade->contacts.count; i++) {
        const Contact *contact = &cascade->contacts.items[i];
        Restitution restitution = world_restitution(world, contact->a, contact->b);
        sticks |= restitution_sticks(restitution);
        dies_away = dies_away && is_last_bounce(world, contact);
        least = lesser(least, restitution.e);
        most = greater(most, restitution.e);
    }
    seed_from_contacts(world);
    if (sticks) {
        gather_groups(world, FOLLOW_STICKING, INT32_MAX);
        solve_groups(world, FOLLOW_STICKING);
        return;
    }
    cascade->rounds++;
    cascade->damping += greater(1 - least, 0);
    if (dies_away || has_collapsed(world)) {
        cascade->rounds = cascade->damping = 0;
        if (settle(world, FOLLOW_TOUCHING, world->in_pieces ? 1 : more, INT32_MAX) ||
            absorb_if_hopeless(world)) {
            return;
        }
    } else if (most == 0 && cascade->rounds == 1 &&
               settle(world, FOLLOW_DEAD, more, MOST_SETTLED_AT_ONCE)) {
        return;
    }
    solve_groups(world, FOLLOW_CLOSING);
}

/* Other hits at this instant, as at both ends of a cradle, start along with the trigger. */
static void seed_from_queue(World *world, const Contact *trigger)
{
    Cascade *cascade = world->cascade;
    cascade->seeds.count = 0;
    ARRAY_PUSH(&cascade->seeds, trigger->a);
    double window = trigger->tolerance / greater(trigger->closing, 1e-4 * world->fastest);
    queue_list_due(&world->queue, world->now + window, &cascade->seeds);
}

static void predict_seen(World *world)
{
    const Cascade *cascade = world->cascade;
    uint64_t mark = world_new_mark(world);
    for (int i = 0; i < cascade->seen.count; i++) {
        int body = world->discs[cascade->seen.items[i]].body;
        if (tag_claim(&world->cold[body].in_search, mark)) {
            predict_body(world, body);
        }
    }
}

static void run_rounds(World *world, Pair trigger)
{
    Cascade *cascade = world->cascade;
    cascade->trigger = trigger;
    cascade->instant_mark = world_new_mark(world);
    cascade->touches.count = cascade->seen.count = cascade->failed_settlings = 0;
    cascade->rounds = cascade->damping = cascade->heaviest = 0;
    cascade->lightest = INFINITY;
    gather_groups(world, FOLLOW_CLOSING, INT32_MAX);
    while (cascade->contacts.count > 0 && world->events <= world->event_allowance &&
           !world_has_run_away(world) && !world->has_refused && !interrupt_signal()) {
        run_round(world);
        gather_groups(world, FOLLOW_CLOSING, INT32_MAX);
    }
}

void cascade_resolve(World *world, const Contact *trigger)
{
    seed_from_queue(world, trigger);
    run_rounds(world, (Pair){trigger->a, trigger->b});
    predict_seen(world);
}

void cascade_resolve_all(World *world)
{
    world->cascade->seeds.count = 0;
    for (int disc = 0; disc < world->disc_count; disc++) {
        if (is_movable(world, disc)) {
            ARRAY_PUSH(&world->cascade->seeds, disc);
        }
    }
    run_rounds(world, (Pair){NOTHING, NOTHING});
}
