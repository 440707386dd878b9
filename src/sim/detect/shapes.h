/* Where bodies of any shape touch. Each is a convex outline with a radius: a ball is one vertex, a
 * box or a rod has four faces, and an endless wall one. So every contact is a vertex against a
 * vertex or against a face. Only a model that is in pieces comes here. */
#ifndef CAROM_SIM_DETECT_SHAPES_H
#define CAROM_SIM_DETECT_SHAPES_H

#include "sim/detect/contact.h"

enum {
    MOST_TOUCHES = 2 /* a rod that lies flat */
};

typedef struct {
    Vec2 middle, normal; /* outwards */
    double half;         /* of its length */
} Face;

/* Vertices and faces are measured from `motion.position`. */
typedef struct {
    Motion motion;
    double radius;
    int vertex_count, face_count;
    Vec2 vertices[4];
    Face faces[4];
} Outline;

typedef enum {
    FEATURE_VERTICES,
    FEATURE_FACE_OF_A,
    FEATURE_FACE_OF_B,
    FEATURE_STRING,
    FEATURE_FIXED /* no touch, but a direction that is held */
} Feature;

/* A contact, and what is needed to follow it as the bodies move. */
typedef struct {
    Contact contact;
    Feature feature;
    Vec2 arm_a, arm_b; /* from each body's centre to its vertex, or to the one on its face */
    Vec2 offset;       /* from the first of those points to the second */
} Touch;

/* The pair as it stands now. A string has no outline. */
void shapes_outline_pair(const World *world, int disc, int collider, Outline *a, Outline *b);

/* Where the pair is closest, whether or not it touches. Returns how many places, at least 1. */
int shapes_closest(const World *world, int disc, int collider, Touch touches[MOST_TOUCHES]);

/* The same for any model, when only the contacts are wanted. */
int shapes_contacts(const World *world, int disc, int collider, Contact contacts[MOST_TOUCHES]);

static inline Contact shapes_contact(const World *world, int disc, int collider)
{
    Contact contacts[MOST_TOUCHES];
    shapes_contacts(world, disc, collider, contacts);
    return contacts[0];
}

/* Whether the two neither close nor part, but for rounding. */
static inline bool contact_is_steady(const World *world, const Contact *contact)
{
    return contact_touches(contact) && fabs(contact->closing) <= world_noise_speed(world);
}

/* It closes so slightly that passing straight on overlaps by less than the tolerance. */
static inline bool contact_grazes(const World *world, const Contact *contact)
{
    return contact->closing > world_noise_speed(world) &&
           contact->closing * contact->closing < contact->bend * contact->tolerance;
}

/* False where the normal passes through a pivot, so that no force along it could move anything. */
bool contact_can_close(const World *world, const Contact *contact);

/* A taut string, or the floor under a box. It holds its body through an impact, without bounce. */
bool contact_is_reaction(const World *world, const Contact *contact);

#endif
