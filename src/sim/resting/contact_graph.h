/* Lasting contacts: when one begins, and which discs have them. */
#ifndef CAROM_SIM_RESTING_CONTACT_GRAPH_H
#define CAROM_SIM_RESTING_CONTACT_GRAPH_H

#include "sim/detect/contact.h"

/* In smallest radii. The first three must rise, or a pile could never settle. */
#define OVERLAP_LEFT_IN_PILES 0.012 /* by depenetration */
#define OVERLAP_TO_MEND 0.016       /* at which it starts again */
#define OVERLAP_TO_SLEEP 0.019      /* the most with which an island may fall asleep */
#define OVERLAP_GUARD 0.02 /* the further sinking after which a contact gets another look */

#define FOR_EACH_RESTING_CONTACT(world, disc, index)                                               \
    for (int(index) = contact_graph_first((world), (disc)); (index) != NOTHING;                    \
         (index) = contact_graph_next((world), (index), (disc)))

static inline int contact_graph_first(const World *world, int disc)
{
    return world->discs[disc].flags & DISC_RESTING ? world->cold[disc].first_contact : NOTHING;
}

static inline int contact_graph_next(const World *world, int index, int disc)
{
    const RestingContact *held = &world->resting_contacts.items[index];
    return held->next[held->a != disc];
}

static inline int resting_contact_other_end(const RestingContact *held, int disc)
{
    return held->a == disc ? held->b : held->a;
}

static inline bool resting_contact_is_asleep(const World *world, const RestingContact *held)
{
    return world->discs[world->discs[held->a].body].flags & DISC_ASLEEP;
}

/* Resting at some time in the last timestep, or since the caller last looked. */
static inline bool disc_is_resting(const World *world, int disc, double time)
{
    unsigned flags = world->discs[disc].flags;
    return (flags & DISC_RESTING) ||
           ((flags & DISC_RELEASED) &&
            world->cold[disc].released_at >=
                lesser(world->looked_at,
                       world_absolute_time(world, time) - world->model->timestep));
}

/* NULL if the two do not rest on each other. Valid until resting contacts are added or dropped. */
RestingContact *contact_graph_find(const World *world, int disc, int collider);

/* To ask about all of a disc's neighbours, note its contacts once and then use the second. */
static inline void contact_graph_note(World *world, int disc)
{
    FOR_EACH_RESTING_CONTACT (world, disc, index) {
        world->noted_contacts[resting_contact_other_end(&world->resting_contacts.items[index],
                                                        disc)] = index;
    }
}

static inline const RestingContact *contact_graph_find_noted(const World *world, int disc,
                                                             int collider)
{
    int index = world->noted_contacts[collider];
    if (index >= world->resting_contacts.count) {
        return NULL;
    }
    const RestingContact *held = &world->resting_contacts.items[index];
    return ((held->a == disc) & (held->b == collider)) | ((held->a == collider) & (held->b == disc))
               ? held
               : NULL;
}

/* The speed below which a contact that is pressed with this acceleration no longer bounces. */
double resting_speed(const World *world, double pressing, bool elastic);

/* Closing at no more than this, the contact is not an impact and should rest. */
double resting_speed_limit(const World *world, const Contact *contact);

/* Makes the pair a resting contact, or renews its resting contact, so that it may close at up to
 * `speed`. Wakes both. */
RestingContact *contact_graph_hold(World *world, const Contact *contact, double speed);

/* Makes the pair a resting contact so that its closing, however fast, is taken out at once without
 * bounce. */
void contact_graph_absorb(World *world, const Contact *contact);
bool contact_graph_absorb_if_jammed(World *world, const Contact *contact);

/* Notes the gap, and lets the contact sink a little further before it needs another look. */
static inline void resting_contact_note_gap(const World *world, RestingContact *held, double gap)
{
    held->gap = gap;
    held->guard = greater(-gap, 0) + OVERLAP_GUARD * world->smallest_radius;
}

/* Drops the resting contacts that have parted. */
void contact_graph_sweep(World *world);

/* Wakes the body and all that rests on it or holds it up. Call it before changing its velocity. */
void contact_graph_wake(World *world, int body);

#endif
