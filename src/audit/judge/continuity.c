#include "audit/judge/continuity.h"

#include <string.h>

#include "base/hash.h"

static int *find_slot(const BallIndex *balls, const char *name)
{
    size_t at = (size_t)hash_bytes(HASH_START, name, strlen(name));
    for (;; at++) {
        int *slot = &balls->slots[at & (balls->slot_count - 1)];
        if (*slot == 0 || strcmp(balls->entries.items[*slot - 1].name, name) == 0) {
            return slot;
        }
    }
}

static void grow(BallIndex *balls)
{
    free(balls->slots);
    balls->slot_count = balls->slot_count > 0 ? 2 * balls->slot_count : 64;
    balls->slots = memory_allocate(balls->slot_count, sizeof *balls->slots);
    for (int i = 0; i < balls->entries.count; i++) {
        *find_slot(balls, balls->entries.items[i].name) = i + 1;
    }
}

int ball_index_number(BallIndex *balls, const char *name)
{
    if (2 * (size_t)balls->entries.count >= balls->slot_count) {
        grow(balls);
    }
    int *slot = find_slot(balls, name);
    if (*slot == 0) {
        ARRAY_PUSH(&balls->entries, (IndexedBall){.name = memory_copy_string(name)});
        *slot = balls->entries.count;
    }
    return *slot - 1;
}

void ball_index_free(BallIndex *balls)
{
    for (int i = 0; i < balls->entries.count; i++) {
        free(balls->entries.items[i].name);
    }
    ARRAY_FREE(&balls->entries);
    free(balls->slots);
}

typedef struct {
    Continuity *continuity;
    Tolerance tolerance;
    Findings *findings;
} Follower;

static void note(const Follower *follower, double error, double scale, double rounding)
{
    findings_note(follower->findings, follower->tolerance, AUDIT_CONTINUITY, error, scale,
                  rounding);
}

/* Under any uniform gravity, a ball moves at the mean of its first and last velocities. */
static void follow_flight(const Follower *follower, const IndexedBall *last,
                          const AuditParty *party, double time)
{
    double elapsed = time - last->time;
    Vec2 mean = vec2_lerp(last->velocity, party->before, 0.5);
    double speed = vec2_length(last->velocity) + vec2_length(party->before);
    Vec2 arrival = vec2_add_scaled(last->position, mean, elapsed);
    note(follower, vec2_distance(party->position, arrival), speed * elapsed,
         follower->tolerance.blur);
    if (elapsed == 0) {
        note(follower, vec2_distance(last->velocity, party->before), speed, 0);
    }
}

static void follow_party(const Follower *follower, AuditParty *party, double time)
{
    const Continuity *continuity = follower->continuity;
    IndexedBall *last = &continuity->balls->entries.items[party->ball];
    if (last->group > 0) {
        note(follower, party->mass - last->mass, last->mass, 0);
        note(follower, isnan(party->radius) ? 0 : party->radius - last->radius, last->radius, 0);
    }
    /* A stuck ball also changes course in rows that name only its fellows. */
    bool is_free =
        party->flight == FLIGHT_FREE && isnan(party->body_mass) && !isnan(time + party->position.x);
    if (last->group == continuity->groups) {
        party->since = last->since;
    } else if (is_free && last->group > continuity->last_break) {
        follow_flight(follower, last, party, time);
        party->since = time - last->time;
    } else if (is_free && last->group == 0 && continuity->last_break == 0) {
        party->since = time;
    }
    *last = (IndexedBall){last->name,    continuity->groups, time,        party->since, party->mass,
                          party->radius, party->position,    party->after};
}

void continuity_follow(Continuity *continuity, AuditContact *contacts, int count,
                       Tolerance tolerance, Findings *findings)
{
    Follower follower = {continuity, tolerance, findings};
    continuity->groups++;
    for (int i = 0; i < count; i++) {
        AuditContact *contact = &contacts[i];
        if (!isnan(contact->time)) {
            double step = contact->time - continuity->time;
            note(&follower, i > 0 ? step : lesser(step, 0), fabs(continuity->time), 0);
            continuity->time = contact->time;
        }
        follow_party(&follower, &contact->a, contact->time);
        if (audit_is_pair(contact->kind)) {
            follow_party(&follower, &contact->b, contact->time);
        }
    }
}

void continuity_break(Continuity *continuity)
{
    continuity->last_break = ++continuity->groups;
    continuity->time = 0;
}
