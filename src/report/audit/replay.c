#include "report/audit/replay.h"

#include <string.h>

#include "base/gauge.h"
#include "base/maths.h"
#include "base/text.h"
#include "base/utf8.h"
#include "report/html/markup.h"
#include "words/audit.h"

enum {
    LONGEST_NAME = 12 /* characters that fit a label */
};

/* Of the approach. Bodies that part more slowly are shown stuck. */
static const double STUCK = 0.02;

static bool is_burst(const KeptRow *row)
{
    AuditMeeting meeting = audit_meeting(&row->contact);
    return audit_is_pair(row->contact.kind) && meeting.separation > 0 &&
           (row->contact.kind == IMPACT_EXPLOSION || vec2_is_zero(meeting.before));
}

bool replay_is_possible(const KeptRow *row)
{
    const AuditContact *contact = &row->contact;
    AuditMeeting meeting = audit_meeting(contact);
    bool is_of_discs = !contact->a.outline && isnan(contact->a.body_mass) &&
                       (!audit_is_pair(contact->kind) || isnan(contact->b.body_mass));
    return is_of_discs &&
           (is_burst(row) || (row->restitution.value > -0.5 && row->restitution.value < 3 &&
                              meeting.approach > vec2_length(meeting.before) / 100));
}

static void append_quoted(Buffer *out, const char *text)
{
    buffer_append_string(out, "\"");
    while (*text != '\0') {
        uint32_t character = utf8_printable(utf8_next(&text));
        buffer_append_string(out, character == '"' || character == '\\' ? "\\" : "");
        utf8_append(out, character);
    }
    buffer_append_string(out, "\"");
}

/* Plain letters are in every font. Two bodies with one name get numbers instead. */
static bool suits_label(const KeptRow *row, const char *name)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _-";
    return name && name[0] != '\0' && strlen(name) <= LONGEST_NAME &&
           name[strspn(name, plain)] == '\0' && strcmp(row->a, row->b) != 0;
}

static const char *name_of(const KeptRow *row, int body)
{
    bool are_named = suits_label(row, row->a) && suits_label(row, row->b);
    return are_named ? body == 0 ? row->a : row->b : body == 0 ? "1" : "2";
}

/* What is within its error of 0 is a body at rest, or a motion along the axis. */
static Vec2 tidied(Vec2 velocity, Vec2 error)
{
    return vec2(fabs(velocity.x) > 2 * error.x ? velocity.x : 0,
                fabs(velocity.y) > 2 * error.y ? velocity.y : 0);
}

static void write_ball(Buffer *out, const KeptRow *row, int body, Vec2 velocity, const char *more)
{
    static const char *const colors[] = {"red", "blue", "green", "yellow", "orange"};
    buffer_append_string(out, "  - {name: ");
    append_quoted(out, name_of(row, body));
    buffer_printf(out, ", mass: %.6g, velocity: [%.4g, %.4g]%s",
                  body == 0 ? row->contact.a.mass : row->contact.b.mass, velocity.x + 0.0,
                  velocity.y + 0.0, more);
    for (int i = 0; i < COUNT_OF(colors); i++) {
        if (text_equal_any_case(name_of(row, body), colors[i])) {
            buffer_printf(out, ", color: %s", colors[i]);
        }
    }
    buffer_append_string(out, "}\n");
}

/* One second of approach and one of retreat, with the wall square to the measured impulse. */
static void write_wall(Buffer *out, const KeptRow *row, const AuditMeeting *meeting)
{
    const AuditParty *a = &row->contact.a;
    double speed = vec2_length(a->before), radius = speed / 10;
    Vec2 start = vec2_add_scaled(vec2_scale(a->before, -1), meeting->normal, -radius);
    Vec2 end = vec2_scale(vec2_perp(meeting->normal), speed / 2);
    buffer_printf(out, "duration: 2 s\nrestitution: %.3g\nballs:\n",
                  greater(row->restitution.value, 0));
    write_ball(
        out, row, 0, a->before,
        phrase(", radius: %.4g, position: [%.4g, %.4g]", radius, start.x + 0.0, start.y + 0.0)
            .text);
    buffer_printf(out, "walls:\n  - {from: [%.4g, %.4g], to: [%.4g, %.4g]}\n", 0 - end.x, 0 - end.y,
                  end.x + 0.0, end.y + 0.0);
}

static void write_burst(Buffer *out, const KeptRow *row, const AuditMeeting *meeting)
{
    const AuditParty *a = &row->contact.a, *b = &row->contact.b;
    double reduced = a->mass / (a->mass + b->mass) * b->mass;
    Vec2 shared = tidied(vec2_lerp(a->before, b->before, b->mass / (a->mass + b->mass)),
                         vec2_add(a->errors.before, b->errors.before));
    buffer_append_string(out, "balls:\n");
    write_ball(out, row, 0, shared, "");
    write_ball(out, row, 1, shared, "");
    buffer_printf(out, "meet: {normal: %.4g}\nexplosions:\n  - {at: 1 s, balls: [",
                  maths_angle_degrees(meeting->normal) + 0.0);
    append_quoted(out, name_of(row, 0));
    buffer_append_string(out, ", ");
    append_quoted(out, name_of(row, 1));
    buffer_printf(out, "], energy: %.4g}\n",
                  reduced * meeting->separation * meeting->separation / 2);
}

static void write_meeting(Buffer *out, const KeptRow *row, const AuditMeeting *meeting)
{
    const AuditParty *a = &row->contact.a, *b = &row->contact.b;
    Vec2 first = tidied(a->before, a->errors.before), second = tidied(b->before, b->errors.before);
    if (!(vec2_dot(vec2_sub(first, second), meeting->normal) > meeting->approach / 2)) {
        first = a->before;
        second = b->before;
    }
    if (vec2_length(meeting->after) < STUCK * meeting->approach) {
        buffer_append_string(out, "restitution: stick\n");
    } else {
        buffer_printf(out, "restitution: %.3g\n", greater(row->restitution.value, 0));
    }
    buffer_append_string(out, "balls:\n");
    write_ball(out, row, 0, first, "");
    write_ball(out, row, 1, second, "");
    if (first.y == 0 && second.y == 0 && meeting->normal.y == 0) {
        buffer_append_string(out, "meet: {}\n");
    } else {
        buffer_printf(out, "meet: {normal: %.5g}\n", maths_angle_degrees(meeting->normal) + 0.0);
    }
}

void replay_write(Buffer *out, const KeptRow *row, const Audit *audit, Language language)
{
    const char *source = audit->sources.items[row->source];
    const AuditWords *words = audit_words(language);
    const AuditContact *contact = &row->contact;
    AuditMeeting meeting = audit_meeting(contact);
    buffer_printf(out, "# %s\n",
                  LABEL(words->replay_of, source, phrase("%d", contact->line).text).text);
    for (int body = 0; body <= audit_is_pair(contact->kind); body++) {
        Vec2 after = body == 0 ? contact->a.after : contact->b.after;
        buffer_printf(out, "# %s\n",
                      LABEL(words->measured_after, name_of(row, body),
                            phrase("(%.4g, %.4g) m/s", after.x + 0.0, after.y + 0.0).text)
                          .text);
    }
    buffer_append_string(out, "title: ");
    append_quoted(out, words->replay_title);
    buffer_append_string(out, "\n");
    (!audit_is_pair(contact->kind) ? write_wall
     : is_burst(row)               ? write_burst
                                   : write_meeting)(out, row, &meeting);
    if (language != LANGUAGE_ENGLISH) {
        buffer_printf(out, "video: {language: %s}\n", words->language);
    }
}
