#include "audit/contact.h"

#include <string.h>

#include "base/utf8.h"

AuditLabel audit_label(const char *text)
{
    AuditLabel label = {0};
    const char *end = text;
    for (const char *next = text; *next != '\0'; end = next) {
        utf8_next(&next);
        if ((size_t)(next - text) >= sizeof label.text) {
            break;
        }
    }
    memcpy(label.text, text, (size_t)(end - text));
    return label;
}

AuditParty audit_party(int ball)
{
    return (AuditParty){
        .ball = ball,
        .body = ball,
        .radius = NAN,
        .position = {NAN, NAN},
        .spin_before = NAN,
        .spin_after = NAN,
        .body_mass = NAN,
        .body_inertia = NAN,
        .pivot = {NAN, NAN},
        .turns = true,
    };
}

static double square(double value)
{
    return value * value;
}

bool audit_has_errors(const AuditContact *contact)
{
    const AuditErrors *a = &contact->a.errors, *b = &contact->b.errors;
    return a->mass + b->mass > 0 || !vec2_is_zero(vec2_add(a->before, b->before)) ||
           !vec2_is_zero(vec2_add(a->after, b->after));
}

static Vec2 infer_normal(const AuditMeeting *meeting)
{
    Vec2 change = vec2_sub(meeting->before, meeting->after);
    return vec2_unit(vec2_is_zero(change) ? meeting->before : change);
}

static Vec2 velocity_at(const AuditParty *party, Vec2 point, bool is_after)
{
    Vec2 velocity = is_after ? party->after : party->before;
    return party->outline ? vec2_add_scaled(velocity, vec2_perp(vec2_sub(point, party->position)),
                                            is_after ? party->spin_after : party->spin_before)
                          : velocity;
}

AuditMeeting audit_meeting(const AuditContact *contact)
{
    const AuditParty *a = &contact->a, *b = &contact->b;
    AuditMeeting meeting = {
        .before = velocity_at(a, contact->point, false),
        .after = velocity_at(a, contact->point, true),
        .distance = NAN,
    };
    if (audit_is_pair(contact->kind)) {
        meeting.before = vec2_sub(meeting.before, velocity_at(b, contact->point, false));
        meeting.after = vec2_sub(meeting.after, velocity_at(b, contact->point, true));
        meeting.distance = vec2_distance(a->position, b->position);
    }
    if (!isnan(meeting.distance) && !a->outline) {
        meeting.normal = vec2_unit(vec2_sub(b->position, a->position));
    } else {
        meeting.is_inferred = isnan(contact->normal.x);
        meeting.normal = meeting.is_inferred ? infer_normal(&meeting) : vec2_unit(contact->normal);
        /* Only beside an impulse does the sign of a normal mean anything. */
        double closing = vec2_dot(meeting.before, meeting.normal);
        closing = closing != 0 ? closing : -vec2_dot(meeting.after, meeting.normal);
        if (isnan(contact->impulse) && closing < 0) {
            meeting.normal = vec2_scale(meeting.normal, -1);
        }
    }
    meeting.approach = vec2_dot(meeting.before, meeting.normal);
    meeting.separation = -vec2_dot(meeting.after, meeting.normal);
    return meeting;
}

static double variance_along(Vec2 error, Vec2 direction)
{
    return square(error.x * direction.x) + square(error.y * direction.y);
}

Reading audit_measured_restitution(const AuditContact *contact)
{
    AuditMeeting meeting = audit_meeting(contact);
    if (contact->kind == IMPACT_EXPLOSION || contact->kind == IMPACT_OVERLAP ||
        contact->kind == IMPACT_PUSH || !(meeting.approach > 0)) {
        return (Reading){NAN, 0};
    }
    double e = meeting.separation / meeting.approach + 0.0;
    /* An error across the normal turns an inferred one, and mixes in the sliding speed. */
    Vec2 tangent = vec2_perp(meeting.normal);
    double slide = meeting.is_inferred ? vec2_dot(meeting.before, tangent) / meeting.approach : 0;
    Vec2 by_before = vec2_add_scaled(vec2_scale(meeting.normal, e), tangent, slide);
    Vec2 by_after = vec2_add_scaled(meeting.normal, tangent, -slide);
    double variance = variance_along(contact->a.errors.before, by_before) +
                      variance_along(contact->b.errors.before, by_before) +
                      variance_along(contact->a.errors.after, by_after) +
                      variance_along(contact->b.errors.after, by_after);
    return (Reading){e, sqrt(variance) / meeting.approach};
}

Vec2 audit_momentum_error(const AuditContact *contact, bool is_after)
{
    Vec2 variance = {0};
    for (int i = 0; i < 2; i++) {
        const AuditParty *party = i == 0 ? &contact->a : &contact->b;
        Vec2 velocity = is_after ? party->after : party->before;
        Vec2 error = is_after ? party->errors.after : party->errors.before;
        variance.x += square(party->mass * error.x) + square(party->errors.mass * velocity.x);
        variance.y += square(party->mass * error.y) + square(party->errors.mass * velocity.y);
    }
    return vec2(sqrt(variance.x), sqrt(variance.y));
}

double audit_energy_error(const AuditContact *contact)
{
    double variance = 0;
    for (int i = 0; i < 2; i++) {
        const AuditParty *party = i == 0 ? &contact->a : &contact->b;
        double loss = vec2_dot(party->before, party->before) - vec2_dot(party->after, party->after);
        variance += square(party->mass) * (variance_along(party->errors.before, party->before) +
                                           variance_along(party->errors.after, party->after)) +
                    square(party->errors.mass * loss / 2);
    }
    return sqrt(variance);
}
