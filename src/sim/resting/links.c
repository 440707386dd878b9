#include "sim/resting/links.h"

#include "sim/impact/wear.h"

Link *links_find(const World *world, int disc, int thing)
{
    if (is_movable(world, thing) && !(world->discs[thing].flags & DISC_LINKED)) {
        return NULL;
    }
    FOR_EACH_LINK (world, disc, index) {
        if (link_other_end(&world->links.items[index], disc) == thing) {
            return &world->links.items[index];
        }
    }
    return NULL;
}

/* At this speed a pair sinks a hundredth of the smallest radius before forces can stop it. */
static double highest_resting_speed(const World *world)
{
    return 0.01 * world->smallest_radius / world->rest_step;
}

double links_resting_speed(const World *world, double pressing, bool elastic)
{
    /* An elastic bounce does not die away by itself, so it is followed much further down. */
    return lesser(2 * pressing * world->rest_step, highest_resting_speed(world)) /
           (elastic ? 64 : 1);
}

double links_speed_limit(const World *world, const Contact *contact)
{
    const Link *link = links_find(world, contact->a, contact->b);
    double limit = greater(world_noise_speed(world), link ? link_speed_limit(link) : 0);
    /* A graze so slight that passing straight on would overlap by less than the tolerance. */
    limit =
        greater(limit, fabs(contact->sliding) * sqrt(2 * contact->tolerance * contact->curvature));
    Restitution restitution = world_restitution(world, contact->a, contact->b);
    if (restitution_sticks(restitution)) {
        return limit;
    }
    limit = greater(limit, links_resting_speed(world, contact->pressing, restitution.e >= 1));
    if (wear_is_heavy(world, &world->discs[contact->a]) &&
        (!is_movable(world, contact->b) || wear_is_heavy(world, &world->discs[contact->b]))) {
        limit = greater(limit, lesser(8 * contact->closing, highest_resting_speed(world)));
    }
    return limit;
}

static void thread_link(World *world, int index)
{
    Link *link = &world->links.items[index];
    for (int end = 0; end < 2; end++) {
        int thing = end ? link->b : link->a;
        if (is_movable(world, thing)) {
            link->next[end] = links_first(world, thing);
            world->details[thing].first_link = index;
            world->discs[thing].flags |= DISC_LINKED;
        }
    }
}

void link_set_guard(const World *world, Link *link, double gap)
{
    link->guard = greater(-gap, 0) + OVERLAP_GUARD * world->smallest_radius;
}

Link *links_hold(World *world, const Contact *contact, double speed)
{
    Link *link = links_find(world, contact->a, contact->b);
    links_disturb(world, world->discs[contact->a].body);
    if (is_movable(world, contact->b)) {
        links_disturb(world, world->discs[contact->b].body);
    }
    if (!link) {
        ARRAY_PUSH(&world->links,
                   (Link){.a = contact->a,
                          .b = contact->b,
                          .settled = contact->gap < -contact->tolerance ? contact->gap : 0});
        thread_link(world, world->links.count - 1);
        link = &world->links.items[world->links.count - 1];
    }
    link->speed = greater(link->speed, speed);
    link_set_guard(world, link, contact->gap);
    world->forces_stale = true;
    return link;
}

void links_absorb(World *world, const Contact *contact)
{
    links_hold(world, contact, world_noise_speed(world))->granted = 2 * contact->closing;
    world->forces_urgent = true;
}

bool links_absorb_if_jammed(World *world, const Contact *contact)
{
    for (int end = 0; end <= is_movable(world, contact->b); end++) {
        Disc *disc = &world->discs[end ? contact->b : contact->a];
        if (wear_shows_jam(world, disc, contact->closing) &&
            world_restitution(world, contact->a, contact->b).e == 1) {
            disc->rattles = 0;
            links_absorb(world, contact);
            return true;
        }
    }
    return false;
}

static void unthread(World *world, int thing, bool released)
{
    if (!is_movable(world, thing)) {
        return;
    }
    world->discs[thing].flags &= ~(unsigned)DISC_LINKED;
    if (released) {
        world->discs[thing].flags |= DISC_RELEASED;
        world->details[thing].released_at = world_absolute_time(world, world->now);
    }
}

void links_sweep(World *world)
{
    int kept = 0;
    for (int i = 0; i < world->links.count; i++) {
        Link link = world->links.items[i];
        unthread(world, link.a, link.speed < 0);
        unthread(world, link.b, link.speed < 0);
        if (link.speed >= 0) {
            world->links.items[kept++] = link;
        }
    }
    world->links.count = kept;
    for (int i = 0; i < kept; i++) {
        thread_link(world, i);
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

void links_disturb(World *world, int body)
{
    FOR_EACH_MEMBER (world, body, member) {
        world->forces_stale |= (world->discs[member].flags & (DISC_LINKED | DISC_FORCED)) != 0;
    }
    Indexes woken = {0};
    wake(world, body, &woken);
    for (int i = 0; i < woken.count; i++) {
        FOR_EACH_MEMBER (world, woken.items[i], member) {
            FOR_EACH_LINK (world, member, index) {
                int other = link_other_end(&world->links.items[index], member);
                if (is_movable(world, other)) {
                    wake(world, world->discs[other].body, &woken);
                }
            }
        }
    }
    ARRAY_FREE(&woken);
}
