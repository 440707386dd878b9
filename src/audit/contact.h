/* One row of an audited file, in SI units. A number that the file does not give is NAN. */
#ifndef CAROM_AUDIT_CONTACT_H
#define CAROM_AUDIT_CONTACT_H

#include <stdint.h>

#include "base/vec2.h"
#include "model/impact.h"

typedef enum {
    FLIGHT_UNSAID,
    FLIGHT_FREE,
    FLIGHT_GUIDED,
    FLIGHT_RESTING
} AuditFlight;

typedef struct {
    /* Numbers from a Lineup. A ball that is stuck to no other is its own body. */
    int ball, body;
    double mass, radius;
    Vec2 position, before, after;
    double spin_before, spin_after;
    AuditFlight flight;
    double body_mass, body_inertia; /* NAN for a lone ball */
    Vec2 body_center;
    double since; /* seconds that it is known to have flown freely, up to this row */
} AuditParty;

typedef struct {
    int line;
    char label[48]; /* its index or trial, cut short; may be empty */
    double group, time;
    ImpactKind kind;
    double restitution, impulse;
    Vec2 normal;
    AuditParty a, b; /* against a wall, `b` holds only a name */
} AuditContact;

#endif
