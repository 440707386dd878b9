/* Tells the collisions of a recording from its launches, end stops and catches. */
#ifndef CAROM_AUDIT_RECORDING_COLLISIONS_H
#define CAROM_AUDIT_RECORDING_COLLISIONS_H

#include "audit/contact.h"
#include "audit/recording/crossing.h"

typedef struct {
    ARRAY(Crossing) list; /* in order of time; they point to the tracks */
    int kicks;            /* of single bodies, collisions or not */
    int crowded;          /* contacts of three bodies or more at once, which are left out */
} RecordedCollisions;

/* A lone track's collisions are with walls. Of several tracks, only those between two count. */
RecordedCollisions collisions_find(Track *tracks, int count);

/* As a row of a table would give it. */
AuditContact collisions_contact(const Crossing *crossing, const Track *tracks, int count);

#endif
