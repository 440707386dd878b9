#include "report/audit/json.h"

enum {
    AUDIT_FORMAT = 1
};

void audit_json_begin(Json *json)
{
    json_open(json, NULL, '{', JSON_SPREAD);
    json_number(json, "format", AUDIT_FORMAT);
    json_open(json, "rows", '[', JSON_SPREAD);
}

static double full_drift(const Findings *findings, int check)
{
    return findings_are_full(findings, check) ? findings->drift[check] : NAN;
}

static void write_pairs(Json *json, const char *key, const AuditContact *contact, bool are_errors)
{
    const AuditParty *parties[] = {&contact->a, &contact->b};
    json_open(json, key, '{', JSON_ON_ONE_LINE);
    for (int is_after = 0; is_after < 2; is_after++) {
        json_open(json, is_after ? "after" : "before", '[', JSON_ON_ONE_LINE);
        for (int i = 0; i <= audit_is_pair(contact->kind); i++) {
            const AuditParty *party = parties[i];
            json_vector(json, NULL,
                        are_errors ? is_after ? party->errors.after : party->errors.before
                        : is_after ? party->after
                                   : party->before);
        }
        json_close(json, ']');
    }
    json_close(json, '}');
}

static void write_measurements(Json *json, const AuditRow *row)
{
    static const char *const advice[ADVICE_COUNT] = {NULL, "signs", "flip", "swap_masses"};
    const AuditContact *contact = row->contact;
    json_number(json, "momentum_scale", row->findings->momentum_scale);
    json_number(json, "momentum_change", findings_momentum_change(row->findings));
    json_number(json, "energy_lost", findings_energy_lost(row->findings));
    if (audit_has_errors(contact)) {
        write_pairs(json, "errors", contact, true);
        json_number(json, "restitution_error",
                    isnan(row->restitution.value) ? NAN : row->restitution.error);
    }
    if (!isnan(contact->sensed_impulse.value)) {
        json_number(json, "force_impulse", contact->sensed_impulse.value);
        json_number(json, "force_impulse_error", contact->sensed_impulse.error);
    }
    if (row->advice.kind) {
        json_string(json, "advice", advice[row->advice.kind]);
    }
    if (row->advice.kind == ADVICE_SIGNS) {
        json_string(json, "negative", advice_negatives(row->advice, ",").text);
    }
}

void audit_json_add(Json *json, const Audit *audit, const AuditRow *row)
{
    const Findings *findings = row->findings;
    const AuditContact *contact = row->contact;
    json_open(json, NULL, '{', JSON_ON_ONE_LINE);
    json_number(json, "line", contact->line);
    json_string(json, "label", contact->label.text);
    if (contact->team.text[0] != '\0') {
        json_string(json, "group", contact->team.text);
    }
    if (row->a) {
        json_string(json, "kind", impact_kind_names()[contact->kind]);
        json_string(json, "a", row->a);
        json_string(json, "b", row->b);
    }
    json_vector(json, "momentum_before", findings->momentum_before);
    json_vector(json, "momentum_after", findings->momentum_after);
    json_number(json, "momentum_drift", full_drift(findings, CHECK_MOMENTUM));
    json_number(json, "ke_before", findings->energy_before);
    json_number(json, "ke_after", findings->energy_after);
    json_number(json, "ke_drift", full_drift(findings, CHECK_ENERGY));
    json_number(json, "restitution", row->restitution.value);
    json_open(json, "failed", '[', JSON_ON_ONE_LINE);
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        if (row->failed >> check & 1) {
            json_string(json, NULL, audit_check_name(check));
        }
    }
    json_close(json, ']');
    json_string(json, "file", audit->sources.items[row->source]);
    json_number(json, "time", contact->time);
    write_pairs(json, "velocities", contact, false);
    if (row->crossing || !row->a) {
        write_measurements(json, row);
    }
    json_close(json, '}');
}

static void write_check(Json *json, const Audit *audit, int check)
{
    const AuditTally *tally = &audit->checks[check];
    json_open(json, audit_check_name(check), '{', JSON_ON_ONE_LINE);
    json_number(json, "checked", (double)tally->made);
    if (tally->made > 0) {
        json_boolean(json, "pass", tally->failures == 0);
        json_number(json, "worst", tally->worst);
        json_number(json, "limit", tally->limit);
    }
    if (tally->failures > 0) {
        json_number(json, "failures", (double)tally->failures);
        json_number(json, "first_line", tally->first_failed_line);
        json_number(json, "worst_line", tally->worst_line);
    }
    if (audit_check_needs(audit, check)) {
        json_string(json, "needs", audit_check_needs(audit, check));
    }
    json_close(json, '}');
}

static void write_summary(Json *json, const Audit *audit)
{
    json_number(json, "dimensions", audit->is_planar ? 2 : 1);
    json_open(json, "collisions", '{', JSON_ON_ONE_LINE);
    json_number(json, "total", (double)audit->rows);
    json_number(json, "failed", (double)audit->failed_rows);
    json_close(json, '}');
    json_open(json, "checks", '{', JSON_SPREAD);
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        if (check != AUDIT_FORCE_IMPULSE || audit->checks[check].made > 0) {
            write_check(json, audit, check);
        }
    }
    json_close(json, '}');
    json_open(json, "unused_columns", '[', JSON_ON_ONE_LINE);
    for (int i = 0; i < audit->unused_columns.count; i++) {
        json_string(json, NULL, audit->unused_columns.items[i]);
    }
    json_close(json, ']');
}

void audit_json_finish(Json *json, const Audit *audit)
{
    json_close(json, ']');
    if (audit) {
        write_summary(json, audit);
    }
    json_string(json, "verdict", !audit ? "error" : audit->failed_rows > 0 ? "fail" : "pass");
    json_close(json, '}');
}
