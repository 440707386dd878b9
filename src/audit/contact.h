/* One collision of an audited file, in SI units. A number that the file does not give is NAN. */
#ifndef CAROM_AUDIT_CONTACT_H
#define CAROM_AUDIT_CONTACT_H

#include <stdint.h>

#include "audit/read/numbers.h"
#include "base/vec2.h"
#include "model/impact.h"

typedef enum {
    FLIGHT_UNSAID,
    FLIGHT_FREE,
    FLIGHT_GUIDED,
    FLIGHT_RESTING
} AuditFlight;

typedef enum {
    OUTLINE_UNSAID, /* a disc, in a log of nothing else */
    OUTLINE_BALL,
    OUTLINE_BLOCK,
    OUTLINE_CART,
    OUTLINE_POINT,
    OUTLINE_ROD
} AuditOutline;

/* Standard errors; 0 where none is known. */
typedef struct {
    double mass, place;
    Vec2 before, after;
} AuditErrors;

typedef struct {
    /* Numbers from a BallIndex. A ball that is stuck to no other is its own body. */
    int ball, body;
    double mass, radius;
    Vec2 position, before, after;
    double spin_before, spin_after;
    AuditErrors errors;
    AuditFlight flight;
    double body_mass, body_inertia; /* NAN for a lone ball */
    Vec2 body_center;
    double since; /* seconds that it is known to have flown freely, up to this row */

    /* Only with an outline */
    AuditOutline outline;
    double length, height, angle, inertia;
    bool turns, is_held;
    Vec2 pivot;
    Vec2 reaction; /* the impulse that a pivot, a string or the floor gave its body */
} AuditParty;

typedef struct {
    char text[48];
} AuditLabel;

typedef struct {
    int line;
    AuditLabel label; /* its index or trial; may be empty */
    AuditLabel team;  /* the pupils' group; may be empty */
    double group, time;
    ImpactKind kind;
    double restitution, impulse;
    Vec2 normal;
    AuditParty a, b; /* `b` holds only a name unless the contact is_pair */

    /* Only where `a` has an outline */
    Vec2 point;
    double duration, mean_force, peak_force;

    Reading sensed_impulse; /* the area under a force sensor's record */
    bool is_sensed_on_b;
} AuditContact;

/* Otherwise `a` meets a wall, a push or the end of its string. */
static inline bool audit_is_pair(ImpactKind kind)
{
    return kind != IMPACT_WALL && kind != IMPACT_PUSH && kind != IMPACT_SNAP;
}

/* Cut short at a whole character. */
AuditLabel audit_label(const char *text);

/* A ball of which nothing is known yet but its number. */
AuditParty audit_party(int ball);

bool audit_has_errors(const AuditContact *contact);

/* How the two parties met: along which line, and how fast. */
typedef struct {
    Vec2 before, after; /* a's velocity relative to b's, where they touch */
    /* From the centres, or else as the row states it, or else along the change of velocity. */
    Vec2 normal;
    bool is_inferred; /* from the velocities, so that it proves nothing about them */
    double distance;  /* between the centres; NAN against a wall, or without positions */
    double approach, separation;
} AuditMeeting;

AuditMeeting audit_meeting(const AuditContact *contact);

/* Separation over approach; NAN if they did not approach. */
Reading audit_measured_restitution(const AuditContact *contact);

/* The standard error of the total momentum, before or after. */
Vec2 audit_momentum_error(const AuditContact *contact, bool is_after);

/* The standard error of the loss of kinetic energy. */
double audit_energy_error(const AuditContact *contact);

#endif
