#include "audit/judge/laws.h"

#include "audit/judge/outlines.h"
#include "model/model.h"

/* What can be said of the kinetic energy, from most to least. */
typedef enum {
    ENERGY_PREDICTED,
    ENERGY_CANNOT_GROW,
    ENERGY_CANNOT_FALL
} EnergyRule;

typedef struct {
    AuditBodies *bodies;
    Tolerance tolerance;
    Findings *findings;
    bool is_lone; /* one contact, and no ball stuck to another */
    Vec2 origin;
    double fastest, span;
    Vec2 wall_push;
    double wall_twist, impulses;
    bool hides_wall_push, hides_twist;
    EnergyRule energy_rule;
    double expected_loss, loss_rounding;
    bool has_outlines, can_all_turn;
    double allowed[AUDIT_CHECK_COUNT]; /* the error that the measurements' own could make */
} Judge;

static void note(const Judge *judge, int check, double error, double scale, double rounding)
{
    double limit = tolerance_limit(judge->tolerance, check);
    if (judge->allowed[check] > limit * scale && scale > 0) {
        findings_record(judge->findings, check, lesser(fabs(error) / scale, INFINITY),
                        judge->allowed[check] / scale);
    } else {
        findings_note(judge->findings, judge->tolerance, check, error, scale, rounding);
    }
}

static void bar(const Judge *judge, int check)
{
    judge->findings->barred |= 1U << check;
}

/* A scenario's rounded coordinates may leave balls a little overlapped. That is no excuse for two
 * that have since been apart. */
static double excused_overlap(const AuditContact *contact, const AuditMeeting *meeting,
                              double reach, double blur)
{
    const AuditParty *a = &contact->a, *b = &contact->b;
    if (a->flight == FLIGHT_RESTING || b->flight == FLIGHT_RESTING) {
        return RESTING_LIMIT * reach;
    }
    Vec2 earlier = vec2_add_scaled(vec2_sub(b->position, a->position), meeting->before,
                                   lesser(a->since, b->since));
    bool were_apart = vec2_length(earlier) > reach + blur;
    return were_apart || isnan(contact->time) ? 0 : TYPED_TOUCH * lesser(a->radius, b->radius);
}

static void judge_gap(const Judge *judge, const AuditContact *contact, const AuditMeeting *meeting)
{
    double reach = contact->a.radius + contact->b.radius, blur = judge->tolerance.blur;
    double gap = meeting->distance - reach;
    if (isnan(gap)) {
        bar(judge, CHECK_CONTACT_GAP);
    } else if (contact->kind == IMPACT_OVERLAP) {
        note(judge, CHECK_OVERLAP, lesser(gap, 0), reach, blur);
    } else {
        double excuse = gap < 0 ? excused_overlap(contact, meeting, reach, blur)
                        : contact->kind == IMPACT_EXPLOSION ? TYPED_TOUCH * reach
                                                            : 0;
        note(judge, CHECK_CONTACT_GAP, greater(fabs(gap) - excuse, 0), reach, blur);
    }
}

/* The point must be on each surface, and the normal square to it. An explosion, a grab, a push and
 * a string need no touch. */
static void judge_outlines(const Judge *judge, const AuditContact *contact)
{
    ImpactKind kind = contact->kind;
    if (kind != IMPACT_BALL && kind != IMPACT_WALL && kind != IMPACT_STICK) {
        return;
    }
    double blur = judge->tolerance.blur;
    double reach = outline_size(&contact->a) + outline_size(&contact->b);
    for (int i = 0; i <= audit_is_pair(kind) && reach > 0; i++) {
        const AuditParty *party = i == 0 ? &contact->a : &contact->b;
        double gap = outline_distance(party, contact->point), size = outline_size(party);
        double skin = 4 * SKIN_SHARE * reach;
        double excuse = skin + (gap < 0 ? TYPED_TOUCH * reach : 0);
        excuse = judge->tolerance.may_be_dented ? reach : excuse;
        note(judge, CHECK_CONTACT_GAP, greater(fabs(gap) - excuse, 0), reach, blur);
        Vec2 outward = vec2_scale(contact->normal, i == 0 ? 1 : -1);
        if (!judge->tolerance.may_be_dented && size > 0) {
            note(judge, CHECK_IMPULSE_DIRECTION,
                 outline_tilt(party, contact->point, outward, skin + blur), 1, blur / size);
        }
    }
}

/* A force that lasts must add up to the impulse, and cannot peak below its mean. */
static void judge_pulse(const Judge *judge, const AuditContact *contact, double impulse)
{
    if (contact->duration > 0) {
        note(judge, AUDIT_FORCE_IMPULSE, contact->mean_force * contact->duration - impulse, impulse,
             0);
        note(judge, AUDIT_FORCE_IMPULSE, lesser(contact->peak_force - contact->mean_force, 0),
             contact->mean_force, 0);
    } else if (contact->duration < 0) {
        note(judge, AUDIT_FORCE_IMPULSE, 1, 1, 0);
    }
}

/* A disc is pushed through its centre, and anything else at the point of contact. */
static Vec2 point_of_action(const AuditContact *contact, const AuditParty *party)
{
    return party->outline ? contact->point : party->position;
}

static void push_body(const Judge *judge, const AuditContact *contact, const AuditParty *party,
                      Vec2 push, double tilt)
{
    AuditBody *body = audit_body_of(judge->bodies, party);
    body->push = vec2_add(body->push, push);
    body->twist += (isnan(party->body_mass) && !party->outline) || isnan(party->position.x)
                       ? 0
                       : vec2_cross(vec2_sub(point_of_action(contact, party), body->center), push);
    body->pushed += vec2_length(push);
    body->push_rounding += vec2_length(push) * tilt;
}

/* Credits the bodies with the stated impulse, along the true normal. A pull counts as nothing. */
static void book_impulse(Judge *judge, const AuditContact *contact, Vec2 normal, double tilt)
{
    Vec2 push = vec2_scale(normal, greater(contact->impulse, 0));
    Vec2 recoil = vec2_scale(push, -1);
    judge->impulses += fabs(contact->impulse);
    push_body(judge, contact, &contact->a, recoil, tilt);
    if (audit_is_pair(contact->kind)) {
        push_body(judge, contact, &contact->b, push, tilt);
        return;
    }
    judge->wall_push = vec2_add(judge->wall_push, recoil);
    judge->wall_twist +=
        vec2_cross(vec2_sub(point_of_action(contact, &contact->a), judge->origin), recoil);
}

/* With no impulse stated, the relative velocity must still change only along the normal. */
static void judge_deflection(Judge *judge, const AuditContact *contact, const AuditMeeting *meeting,
                             double tilt)
{
    judge->hides_wall_push |= contact->kind == IMPACT_WALL;
    if (meeting->is_inferred) {
        bar(judge, CHECK_IMPULSE_DIRECTION);
        return;
    }
    Vec2 change = vec2_sub(meeting->before, meeting->after);
    double push = greater(vec2_dot(change, meeting->normal), 0);
    note(judge, CHECK_IMPULSE_DIRECTION, vec2_distance(change, vec2_scale(meeting->normal, push)),
         vec2_length(change), 4 * judge->fastest * tilt);
}

static double reduced_mass(const AuditContact *contact)
{
    double a = contact->a.mass, b = contact->b.mass;
    return contact->kind == IMPACT_WALL ? a : a / (a + b) * b;
}

static void judge_bounce(Judge *judge, const AuditContact *contact, const AuditMeeting *meeting,
                         double tilt)
{
    double e = contact->restitution, speeds = 2 * judge->fastest;
    if (isnan(e)) {
        /* Whatever the restitution, the bodies cannot go on through each other. */
        note(judge, CHECK_RESTITUTION, lesser(meeting->separation, 0), speeds, speeds * tilt);
        judge->findings->partly |= 1U << CHECK_RESTITUTION;
        judge->energy_rule = ENERGY_CANNOT_GROW;
        return;
    }
    note(judge, CHECK_RESTITUTION, meeting->separation - e * meeting->approach,
         judge->tolerance.within < 0 ? speeds : greater(fabs(meeting->approach), speeds / 100),
         (1 + fabs(e)) * speeds * tilt);
    double impulse =
        judge->is_lone ? (1 + e) * reduced_mass(contact) * meeting->approach : contact->impulse;
    judge->expected_loss += impulse * meeting->approach * (1 - e) / 2;
    judge->loss_rounding += fabs(impulse) * speeds * (AUDIT_ROUNDING + fabs(1 - e) * tilt);
}

/* Sticking also passes a sideways impulse, and only its normal part is stated. */
static void judge_sticking(Judge *judge, const AuditContact *contact, const AuditMeeting *meeting,
                           double tilt)
{
    const AuditBody *body = audit_body_of(judge->bodies, &contact->b);
    Vec2 kick = vec2_sub(audit_body_kick(body), body->reaction);
    judge_pulse(judge, contact, vec2_length(kick));
    if (!isnan(contact->impulse)) {
        note(judge, CHECK_IMPULSE_DIRECTION, vec2_dot(kick, meeting->normal) - contact->impulse,
             vec2_length(kick), body->mass * (body->rounding + body->speed * tilt));
    }
    note(judge, CHECK_RESTITUTION, contact->restitution > 0, 1, 0);
    note(judge, CHECK_RESTITUTION, meeting->separation, 2 * judge->fastest,
         2 * judge->fastest * tilt);
}

/* Bodies that start at one velocity can only have been pushed apart, as by a spring. */
static bool is_explosion(const AuditContact *contact, const AuditMeeting *meeting)
{
    return contact->kind == IMPACT_EXPLOSION ||
           (contact->kind == IMPACT_BALL && isnan(contact->restitution) &&
            vec2_is_zero(meeting->before));
}

static bool is_sticking(const AuditContact *contact, const AuditMeeting *meeting)
{
    return contact->kind == IMPACT_STICK || contact->kind == IMPACT_GRAB ||
           (contact->kind == IMPACT_BALL && isnan(contact->restitution) &&
            vec2_is_zero(meeting->after));
}

static void judge_contact(Judge *judge, const AuditContact *contact, const AuditMeeting *meeting)
{
    /* How far rounding may have turned the normal. */
    double tilt = AUDIT_ROUNDING;
    if (contact->a.outline) {
        judge_outlines(judge, contact);
    } else if (audit_is_pair(contact->kind)) {
        tilt += meeting->distance > 0 ? judge->tolerance.blur / meeting->distance : 0;
        judge_gap(judge, contact, meeting);
    }
    if (!isnan(contact->impulse)) {
        note(judge, CHECK_IMPULSE_DIRECTION, vec2_distance(contact->normal, meeting->normal), 1,
             tilt);
    }
    if (is_sticking(contact, meeting)) {
        judge_sticking(judge, contact, meeting, tilt);
        return;
    }
    if (isnan(contact->impulse)) {
        judge_deflection(judge, contact, meeting, tilt);
    } else {
        book_impulse(judge, contact, meeting->normal, tilt);
    }
    judge_pulse(judge, contact, contact->impulse);
    if (is_explosion(contact, meeting)) {
        judge->energy_rule = ENERGY_CANNOT_FALL;
    } else if (contact->kind == IMPACT_PUSH) {
        /* Its work is its impulse times the mean velocity. */
        judge->expected_loss += contact->impulse * (meeting->approach - meeting->separation) / 2;
        judge->loss_rounding +=
            contact->impulse * audit_body_of(judge->bodies, &contact->a)->rounding;
    } else if (contact->kind != IMPACT_OVERLAP) {
        judge_bounce(judge, contact, meeting, tilt);
    }
}

/* Of all that holds a body in place, only a pivot lets it turn. */
static double reaction_moment(const AuditBody *body, Vec2 about)
{
    return isnan(body->pivot.x) ? 0 : vec2_cross(vec2_sub(body->pivot, about), body->reaction);
}

/* A pivot stays where it is, and what cannot turn has no spin. */
static void judge_holds(const Judge *judge)
{
    for (int i = 0; i < judge->bodies->list.count; i++) {
        const AuditBody *body = &judge->bodies->list.items[i];
        Vec2 lever = vec2_perp(vec2_sub(body->pivot, body->center));
        double spins = fabs(body->spin_before) + fabs(body->spin_after);
        if (!isnan(body->pivot.x)) {
            note(judge, CHECK_RESTITUTION,
                 vec2_length(vec2_add_scaled(body->before, lever, body->spin_before)) +
                     vec2_length(vec2_add_scaled(body->after, lever, body->spin_after)),
                 2 * judge->fastest, body->rounding + spins * judge->tolerance.blur);
        }
        if (!body->turns) {
            note(judge, CHECK_ANGULAR_MOMENTUM, spins > 0, 1, 0);
        }
    }
}

/* Each body must have gained just what its contacts gave it. */
static void judge_pushes(const Judge *judge)
{
    for (int i = 0; i < judge->bodies->list.count; i++) {
        const AuditBody *body = &judge->bodies->list.items[i];
        Vec2 kick = vec2_sub(audit_body_kick(body), body->reaction);
        double twist = body->inertia * (body->spin_after - body->spin_before);
        twist -= body->turns ? body->twist + reaction_moment(body, body->center) : 0;
        double error =
            vec2_distance(kick, body->push) + (twist != 0 ? fabs(twist) / judge->span : 0);
        double lever_rounding = body->size > 0 || (judge->has_outlines && judge->span > 0)
                                    ? judge->tolerance.blur / judge->span
                                    : 0;
        note(judge, CHECK_IMPULSE_DIRECTION, error, greater(body->pushed, vec2_length(kick)),
             body->mass * body->rounding + body->push_rounding + body->pushed * lever_rounding);
    }
}

/* The bodies must leave as one. All that they keep is the motion of their centre of mass and the
 * turning about it, so the loss is the energy of each body's own change of motion. */
static void judge_union(Judge *judge)
{
    const AuditBody *first = &judge->bodies->list.items[0];
    for (int i = 0; i < judge->bodies->list.count; i++) {
        const AuditBody *body = &judge->bodies->list.items[i];
        Vec2 lever = vec2_perp(vec2_sub(body->center, first->center));
        Vec2 rigid = vec2_add_scaled(first->after, lever, first->spin_after);
        double slip = vec2_distance(body->after, rigid) +
                      fabs(body->spin_after - first->spin_after) * body->size;
        note(judge, CHECK_RESTITUTION, slip, 2 * judge->fastest, body->rounding + first->rounding);
        Vec2 change = vec2_sub(body->after, body->before);
        double spin_change = body->spin_after - body->spin_before;
        judge->expected_loss +=
            (body->mass * vec2_dot(change, change) + body->inertia * spin_change * spin_change) / 2;
    }
}

static void judge_stuck_group(Judge *judge, const AuditContact *first, const AuditMeeting *meeting)
{
    if (isnan(first->a.spin_after + meeting->distance + first->a.radius)) {
        judge->hides_twist = true;
        bar(judge, CHECK_IMPULSE_DIRECTION);
        /* With no spin given, a pair that leaves at two velocities may yet be one turning body. */
        bool may_turn = !meeting->is_inferred && !vec2_is_zero(meeting->after);
        if (may_turn || first->kind != IMPACT_STICK) {
            judge->energy_rule = ENERGY_CANNOT_GROW;
            return;
        }
    }
    judge_union(judge);
}

static double kinetic_energy(const AuditBody *body, Vec2 velocity, double spin)
{
    return (body->mass * vec2_dot(velocity, velocity) + body->inertia * spin * spin) / 2;
}

static void judge_energy(const Judge *judge, double rounding)
{
    Findings *findings = judge->findings;
    double loss = findings->energy_before - findings->energy_after;
    double error = judge->energy_rule == ENERGY_PREDICTED     ? loss - judge->expected_loss
                   : judge->energy_rule == ENERGY_CANNOT_GROW ? lesser(loss, 0)
                                                              : greater(loss, 0);
    findings->partly |= judge->energy_rule != ENERGY_PREDICTED ? 1U << CHECK_ENERGY : 0;
    note(judge, CHECK_ENERGY, error, greater(findings->energy_before, findings->energy_after),
         rounding + judge->loss_rounding);
}

static void judge_conservation(const Judge *judge)
{
    Findings *findings = judge->findings;
    Vec2 before = {0}, after = {0}, outside = judge->wall_push;
    double scale_before = 0, scale_after = 0, spin_scale = 0, twist = -judge->wall_twist;
    double rounding = AUDIT_ROUNDING * judge->impulses, energy_rounding = 0;
    for (int i = 0; i < judge->bodies->list.count; i++) {
        const AuditBody *body = &judge->bodies->list.items[i];
        before = vec2_add_scaled(before, body->before, body->mass);
        after = vec2_add_scaled(after, body->after, body->mass);
        scale_before += body->mass * vec2_length(body->before);
        scale_after += body->mass * vec2_length(body->after);
        spin_scale += body->inertia * (fabs(body->spin_before) + fabs(body->spin_after));
        twist += body->inertia * (body->spin_after - body->spin_before) +
                 vec2_cross(vec2_sub(body->center, judge->origin), audit_body_kick(body));
        twist -= reaction_moment(body, judge->origin);
        outside = vec2_add(outside, body->reaction);
        rounding += body->mass * body->rounding;
        energy_rounding += body->mass * body->rounding * body->speed;
        findings->energy_before += kinetic_energy(body, body->before, body->spin_before);
        findings->energy_after += kinetic_energy(body, body->after, body->spin_after);
    }
    findings->momentum_before = before;
    findings->momentum_after = after;
    double scale = findings->momentum_scale = greater(scale_before, scale_after);
    if (judge->hides_wall_push) {
        bar(judge, CHECK_MOMENTUM);
    } else {
        note(judge, CHECK_MOMENTUM, vec2_distance(after, vec2_add(before, outside)), scale,
             rounding);
    }
    judge_energy(judge, energy_rounding);
    if (judge->hides_twist || judge->hides_wall_push) {
        bar(judge, CHECK_ANGULAR_MOMENTUM);
    } else if (judge->can_all_turn) {
        note(judge, CHECK_ANGULAR_MOMENTUM, twist, scale * judge->span + spin_scale,
             rounding * judge->span + (scale + judge->impulses) * judge->tolerance.blur);
    }
}

static double sum_of_squares(Vec2 error)
{
    return vec2_dot(error, error);
}

/* A mass's error scales both its momenta, so it counts only by their difference. */
static double impulse_variance(const AuditParty *party)
{
    return party->mass * party->mass *
               (sum_of_squares(party->errors.before) + sum_of_squares(party->errors.after)) +
           sum_of_squares(vec2_scale(vec2_sub(party->after, party->before), party->errors.mass));
}

/* With no limit given, measurements that know their errors are held to those. */
static void allow_for_errors(Judge *judge, const AuditContact *contact, const AuditMeeting *meeting)
{
    const AuditErrors *a = &contact->a.errors, *b = &contact->b.errors;
    double momentum = sqrt(impulse_variance(&contact->a) + impulse_variance(&contact->b));
    double speed = sqrt(sum_of_squares(a->before) + sum_of_squares(a->after) +
                        sum_of_squares(b->before) + sum_of_squares(b->after));
    double change = vec2_distance(meeting->before, meeting->after), place = a->place + b->place;
    double slide = fabs(vec2_cross(meeting->before, meeting->normal));
    double tilt = meeting->distance > 0 ? place / meeting->distance : 0;
    tilt = meeting->is_inferred && change > 0 ? speed / change : tilt;
    const AuditParty *sensed = contact->is_sensed_on_b ? &contact->b : &contact->a;
    double errors[AUDIT_CHECK_COUNT] = {
        [CHECK_MOMENTUM] = momentum,
        [CHECK_ENERGY] =
            audit_energy_error(contact) +
            (isnan(contact->restitution) ? 0 : reduced_mass(contact) * change * speed / 2),
        [CHECK_ANGULAR_MOMENTUM] = momentum * judge->span + reduced_mass(contact) * change * place,
        [CHECK_IMPULSE_DIRECTION] = speed + change * tilt,
        [CHECK_RESTITUTION] = speed + slide * tilt,
        [CHECK_CONTACT_GAP] = place,
        [AUDIT_FORCE_IMPULSE] =
            vec2_length(vec2(sqrt(impulse_variance(sensed)), contact->sensed_impulse.error)),
    };
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        judge->allowed[check] = AUDIT_STANDARD_ERRORS * errors[check];
    }
}

/* A force sensor's sign depends on how it is mounted, so sizes are compared. */
static void judge_sensed_impulse(const Judge *judge, const AuditContact *contact)
{
    const AuditParty *sensed = contact->is_sensed_on_b ? &contact->b : &contact->a;
    double change = sensed->mass * vec2_distance(sensed->before, sensed->after);
    if (!isnan(contact->sensed_impulse.value)) {
        note(judge, AUDIT_FORCE_IMPULSE, contact->sensed_impulse.value - change, change, 0);
    }
}

static void survey(Judge *judge, const AuditContact *contacts, int count)
{
    judge->origin = judge->bodies->list.items[0].center;
    for (int i = 0; i < judge->bodies->list.count; i++) {
        const AuditBody *body = &judge->bodies->list.items[i];
        judge->fastest = greater(judge->fastest, body->speed);
        judge->can_all_turn &= body->turns;
        judge->span = greater(judge->span, vec2_distance(body->center, judge->origin) + body->size);
    }
    judge->has_outlines = contacts->a.outline != OUTLINE_UNSAID;
    judge->is_lone = count == 1 && !contacts->a.outline && isnan(contacts->a.body_mass) &&
                     (contacts->kind == IMPACT_WALL || isnan(contacts->b.body_mass));
    for (int i = 0; i < count; i++) {
        const AuditContact *contact = &contacts[i];
        if (contact->a.outline) {
            judge->span = greater(judge->span, vec2_distance(contact->point, judge->origin));
        }
        judge->hides_twist |= isnan(contact->a.position.x + contact->b.position.x);
        judge->fastest = greater(judge->fastest, vec2_length(contact->a.before));
        judge->fastest = greater(judge->fastest, vec2_length(contact->b.before));
    }
}

void laws_judge(AuditBodies *bodies, const AuditContact *contacts, int count, Tolerance tolerance,
                Findings *findings)
{
    Judge judge = {
        .bodies = bodies, .tolerance = tolerance, .findings = findings, .can_all_turn = true};
    survey(&judge, contacts, count);
    AuditMeeting first = audit_meeting(contacts);
    if (tolerance.within < 0 && count == 1 && audit_has_errors(contacts)) {
        allow_for_errors(&judge, contacts, &first);
    }
    for (int i = 0; i < count; i++) {
        AuditMeeting meeting = i == 0 ? first : audit_meeting(&contacts[i]);
        judge_contact(&judge, &contacts[i], &meeting);
    }
    if (is_sticking(contacts, &first)) {
        judge_stuck_group(&judge, contacts, &first);
    } else if (!isnan(contacts->impulse)) {
        judge_pushes(&judge);
    }
    judge_holds(&judge);
    judge_sensed_impulse(&judge, contacts);
    judge_conservation(&judge);
}
