#include "audit/judge/advice.h"

#include <stdio.h>

/* What a school's measurements are good to, for files that are held to less. */
static const double USUAL_ERROR = 0.05;

/* The drift of momentum, or INFINITY if any check fails. */
static double judge_alone(const AuditContact *contact, Tolerance tolerance)
{
    AuditBodies bodies = {0};
    Findings findings = {0};
    audit_bodies_gather(&bodies, contact, 1, tolerance, &findings);
    laws_judge(&bodies, contact, 1, tolerance, &findings);
    audit_bodies_free(&bodies);
    return findings_failed(&findings) ? INFINITY : findings.drift[CHECK_MOMENTUM];
}

static void consider(Advice *best, Advice advice, const AuditContact *mended, Tolerance tolerance)
{
    advice.drift = judge_alone(mended, tolerance);
    if (tolerance.within < USUAL_ERROR) {
        tolerance.within = USUAL_ERROR;
        advice.drift = lesser(advice.drift, judge_alone(mended, tolerance));
    }
    *best = advice.drift < best->drift ? advice : *best;
}

static void consider_signs(Advice *best, const AuditContact *contact, Tolerance tolerance)
{
    for (unsigned negative = 1; negative < 2 * NEGATIVE_V2; negative++) {
        AuditContact mended = *contact;
        mended.b.before.x *= negative & NEGATIVE_U2 ? -1 : 1;
        mended.a.after.x *= negative & NEGATIVE_V1 ? -1 : 1;
        mended.b.after.x *= negative & NEGATIVE_V2 ? -1 : 1;
        consider(best, (Advice){.kind = ADVICE_SIGNS, .negative = negative}, &mended, tolerance);
    }
}

Advice advice_for(const AuditContact *contact, Tolerance tolerance, bool is_fitted)
{
    const AuditParty *a = &contact->a, *b = &contact->b;
    Advice best = {.drift = INFINITY};
    Tolerance usual = {.within = greater(tolerance.within, USUAL_ERROR), .blur = tolerance.blur};
    if (!audit_is_pair(contact->kind) || isfinite(judge_alone(contact, usual))) {
        return best;
    }
    bool is_on_line = a->before.y == 0 && a->after.y == 0 && b->before.y == 0 && b->after.y == 0;
    bool is_unsigned = a->before.x >= 0 && a->after.x >= 0 && b->before.x >= 0 && b->after.x >= 0;
    if (is_on_line && is_unsigned && !is_fitted) {
        consider_signs(&best, contact, tolerance);
    }
    AuditContact mended = *contact;
    mended.b.before = vec2_scale(b->before, -1);
    mended.b.after = vec2_scale(b->after, -1);
    if (is_on_line) {
        consider(&best, (Advice){.kind = ADVICE_FLIP}, &mended, tolerance);
    }
    mended = *contact;
    mended.a.mass = b->mass;
    mended.b.mass = a->mass;
    consider(&best, (Advice){.kind = ADVICE_MASSES}, &mended, tolerance);
    return best;
}

AuditLabel advice_negatives(Advice advice, const char *joint)
{
    static const char *const names[] = {"u2", "v1", "v2"};
    AuditLabel label = {0};
    size_t length = 0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (advice.negative >> i & 1) {
            length += (size_t)snprintf(label.text + length, sizeof label.text - length, "%s%s",
                                       length > 0 ? joint : "", names[i]);
        }
    }
    return label;
}
