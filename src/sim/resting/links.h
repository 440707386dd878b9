/* Lasting contacts: when one begins, and which discs have them. */
#ifndef CAROM_SIM_RESTING_LINKS_H
#define CAROM_SIM_RESTING_LINKS_H

#include "sim/detect/contact.h"

/* In smallest radii. The second must exceed the first, or a mended pile could never sleep. */
#define OVERLAP_LEFT_IN_PILES 0.016 /* by mending */
#define OVERLAP_TO_SLEEP 0.019      /* the most with which an island may fall asleep */
#define OVERLAP_GUARD 0.02          /* the further sinking after which a link gets another look */

#define FOR_EACH_LINK(world, disc, index)                                                          \
    for (int(index) = links_first((world), (disc)); (index) != NOTHING;                            \
         (index) = links_next((world), (index), (disc)))

static inline int links_first(const World *world, int disc)
{
    return world->discs[disc].flags & DISC_LINKED ? world->details[disc].first_link : NOTHING;
}

static inline int links_next(const World *world, int index, int disc)
{
    const Link *link = &world->links.items[index];
    return link->next[link->a != disc];
}

static inline int link_other_end(const Link *link, int disc)
{
    return link->a == disc ? link->b : link->a;
}

static inline bool link_is_asleep(const World *world, const Link *link)
{
    return world->discs[world->discs[link->a].body].flags & DISC_ASLEEP;
}

/* Linked at some time in the last timestep, or since the caller last looked. */
static inline bool disc_is_resting(const World *world, int disc, double time)
{
    unsigned flags = world->discs[disc].flags;
    return (flags & DISC_LINKED) || ((flags & DISC_RELEASED) &&
                                     world->details[disc].released_at >=
                                         lesser(world->looked_at, world_absolute_time(world, time) -
                                                                      world->model->timestep));
}

/* NULL if the two are not linked. Valid until links are added or dropped. */
Link *links_find(const World *world, int disc, int thing);

/* The speed below which a contact that is pressed with this acceleration no longer bounces. */
double links_resting_speed(const World *world, double pressing, bool elastic);

/* Closing at no more than this, the contact is not an impact and should be linked. */
double links_speed_limit(const World *world, const Contact *contact);

/* Links the pair, or renews its link, so that it may close at up to `speed`. Wakes both. */
Link *links_hold(World *world, const Contact *contact, double speed);

/* Links the pair so that its closing, however fast, is taken out at once without bounce. */
void links_absorb(World *world, const Contact *contact);
bool links_absorb_if_jammed(World *world, const Contact *contact);

/* Lets the link sink a little further than this gap before it needs another look. */
void link_set_guard(const World *world, Link *link, double gap);

/* Drops the links whose `speed` has been made negative. */
void links_sweep(World *world);

/* Wakes the body and all that rests on it or holds it up. Call it before changing its velocity. */
void links_disturb(World *world, int body);

#endif
