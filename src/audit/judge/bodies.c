#include "audit/judge/bodies.h"

static double or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

static AuditBody body_from(const AuditParty *party, double blur)
{
    double radius = or_zero(party->radius);
    Vec2 position = vec2(or_zero(party->position.x), or_zero(party->position.y));
    bool is_lone = isnan(party->body_mass + party->body_inertia + party->body_center.x);
    AuditBody body = {
        .number = party->body,
        .mass = is_lone ? party->mass : party->body_mass,
        .inertia = !is_lone         ? party->body_inertia
                   : party->outline ? party->inertia
                                    : party->mass * radius * radius / 2,
        .center = is_lone ? position : party->body_center,
        .spin_before = or_zero(party->spin_before),
        .spin_after = or_zero(party->spin_after),
        .turns = party->turns,
        .pivot = party->pivot,
        .reaction = party->reaction,
    };
    Vec2 lever = vec2_perp(vec2_sub(body.center, position));
    body.before = vec2_add_scaled(party->before, lever, body.spin_before);
    body.after = vec2_add_scaled(party->after, lever, body.spin_after);
    body.size = sqrt(body.inertia / body.mass);
    double spin = greater(fabs(body.spin_before), fabs(body.spin_after));
    body.speed = greater(vec2_length(body.before), vec2_length(body.after)) + spin * body.size;
    body.rounding = 2 * (AUDIT_ROUNDING * (body.speed + spin * vec2_length(lever)) + spin * blur);
    body.rounding += AUDIT_ROUNDING * vec2_length(body.reaction) / body.mass;
    return body;
}

static void compare(const AuditBody *first, const AuditBody *again, Tolerance tolerance,
                    Findings *findings)
{
    double slip = vec2_distance(first->before, again->before) +
                  vec2_distance(first->after, again->after) +
                  first->size * (fabs(first->spin_before - again->spin_before) +
                                 fabs(first->spin_after - again->spin_after));
    double shift = vec2_distance(first->center, again->center) + fabs(first->size - again->size);
    findings_note(findings, tolerance, AUDIT_CONTINUITY, slip, first->speed,
                  first->rounding + again->rounding);
    findings_note(findings, tolerance, AUDIT_CONTINUITY, shift, first->size, tolerance.blur);
    findings_note(findings, tolerance, AUDIT_CONTINUITY, first->mass - again->mass, first->mass, 0);
    findings_note(findings, tolerance, AUDIT_CONTINUITY,
                  vec2_distance(first->reaction, again->reaction), vec2_length(first->reaction), 0);
}

static void add_party(AuditBodies *bodies, const AuditParty *party, Tolerance tolerance,
                      Findings *findings)
{
    while (bodies->places.count <= party->body) {
        ARRAY_PUSH(&bodies->places, 0);
    }
    AuditBody body = body_from(party, tolerance.blur);
    int *place = &bodies->places.items[party->body];
    if (*place < bodies->list.count && bodies->list.items[*place].number == party->body) {
        compare(&bodies->list.items[*place], &body, tolerance, findings);
    } else {
        *place = bodies->list.count;
        ARRAY_PUSH(&bodies->list, body);
    }
}

void audit_bodies_gather(AuditBodies *bodies, const AuditContact *contacts, int count,
                         Tolerance tolerance, Findings *findings)
{
    bodies->list.count = 0;
    for (int i = 0; i < count; i++) {
        add_party(bodies, &contacts[i].a, tolerance, findings);
        if (audit_is_pair(contacts[i].kind)) {
            add_party(bodies, &contacts[i].b, tolerance, findings);
        }
    }
}

void audit_bodies_free(AuditBodies *bodies)
{
    ARRAY_FREE(&bodies->list);
    ARRAY_FREE(&bodies->places);
}
