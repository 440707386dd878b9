/* Holds each row of a log against the rows before it: time runs forwards, a ball keeps its mass and
 * radius, and free flight takes it from one row to the next. */
#ifndef CAROM_AUDIT_JUDGE_CONTINUITY_H
#define CAROM_AUDIT_JUDGE_CONTINUITY_H

#include "audit/checks.h"
#include "audit/contact.h"
#include "base/memory.h"

typedef struct {
    char *name;
    int64_t group; /* the serial number of its last group, or 0 */
    double time, since, mass, radius;
    Vec2 position, velocity;
} IndexedBall;

/* The balls that a log has named, and what it last said of each. Starts zeroed. */
typedef struct {
    ARRAY(IndexedBall) entries;
    int *slots; /* a hash table of entries' numbers plus one */
    size_t slot_count;
} BallIndex;

/* Adds the name if it is new. */
int ball_index_number(BallIndex *balls, const char *name);
void ball_index_free(BallIndex *balls);

/* Starts as `{.balls = ...}`. */
typedef struct {
    BallIndex *balls;
    int64_t groups;     /* followed so far */
    int64_t last_break; /* the last of them that came before missing rows */
    double time;
} Continuity;

/* Also fills in each party's `since`. */
void continuity_follow(Continuity *continuity, AuditContact *contacts, int count,
                       Tolerance tolerance, Findings *findings);

/* After rows that are missing or out of order, nothing is known of the balls' flights. */
void continuity_break(Continuity *continuity);

#endif
