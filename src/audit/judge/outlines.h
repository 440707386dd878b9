/* The geometry of a logged contact between blocks, points, rods and balls. */
#ifndef CAROM_AUDIT_JUDGE_OUTLINES_H
#define CAROM_AUDIT_JUDGE_OUTLINES_H

#include "audit/contact.h"

/* From its centre to its farthest part. */
double outline_size(const AuditParty *party);

/* How far the point lies outside it; negative inside. */
double outline_distance(const AuditParty *party, Vec2 point);

/* How far `outward` is from being the normal of its surface at the point; 0 at a corner or an end,
 * which may be pushed along any line. */
double outline_tilt(const AuditParty *party, Vec2 point, Vec2 outward, double blur);

#endif
