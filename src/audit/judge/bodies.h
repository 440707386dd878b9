/* The rigid bodies of a group of contacts: lone balls, and balls that had stuck together. */
#ifndef CAROM_AUDIT_JUDGE_BODIES_H
#define CAROM_AUDIT_JUDGE_BODIES_H

#include "audit/checks.h"
#include "audit/contact.h"

typedef struct {
    int number;
    double mass, inertia;
    Vec2 center, before, after; /* of the centre of mass */
    double spin_before, spin_after;
    bool turns;
    Vec2 pivot, reaction; /* the impulse that held it in place, and where if it turns */
    double size;          /* its radius of gyration, or 0 if that is not known */
    double speed;         /* the most that any of it has, near enough */
    double rounding;      /* in its velocities */
    Vec2 push;            /* what its contacts gave it */
    double twist;         /* and their moment about its centre */
    double pushed, push_rounding;
} AuditBody;

/* Starts zeroed, and serves one group after another. */
typedef struct {
    ARRAY(AuditBody) list;
    ARRAY(int) places; /* in the list, by body number; stale for bodies of earlier groups */
} AuditBodies;

/* Rows that disagree about a body fail the check of continuity. */
void audit_bodies_gather(AuditBodies *bodies, const AuditContact *contacts, int count,
                         Tolerance tolerance, Findings *findings);
void audit_bodies_free(AuditBodies *bodies);

static inline AuditBody *audit_body_of(const AuditBodies *bodies, const AuditParty *party)
{
    return &bodies->list.items[bodies->places.items[party->body]];
}

static inline Vec2 audit_body_kick(const AuditBody *body)
{
    return vec2_scale(vec2_sub(body->after, body->before), body->mass);
}

#endif
