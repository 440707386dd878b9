#include "report/audit/table.h"

#include "base/maths.h"
#include "report/terminal/units.h"

/* Beyond this a failure is a fault, and a wider limit would only hide it. */
static const double LARGEST_MEASURING_ERROR = 0.25;

enum {
    MOST_ADVICE_SHOWN = 10
};

KeptRow kept_row_of(const AuditRow *row)
{
    return (KeptRow){*row->contact,
                     *row->findings,
                     row->source,
                     row->a ? memory_copy_string(row->a) : NULL,
                     row->b ? memory_copy_string(row->b) : NULL,
                     row->crossing != NULL,
                     row->restitution,
                     row->failed,
                     row->advice};
}

void kept_row_free(KeptRow *row)
{
    free(row->a);
    free(row->b);
}

void audit_table_add(AuditTable *table, const AuditRow *row)
{
    if (table->rows.count < AUDIT_FIRST_SHOWN + (row->failed ? AUDIT_LATER_FAILURES_SHOWN : 0)) {
        ARRAY_PUSH(&table->rows, kept_row_of(row));
    }
}

void audit_table_free(AuditTable *table)
{
    for (int i = 0; i < table->rows.count; i++) {
        kept_row_free(&table->rows.items[i]);
    }
    ARRAY_FREE(&table->rows);
}

/* Measurements are spoken of in per cent, and rounding error in powers of ten. */
static Figure share(double value)
{
    Figure shown = table_small(value);
    if (value >= 1e-4 && value < 10) {
        snprintf(shown.text, sizeof shown.text, "%.3g%%", 100 * value);
    }
    return shown;
}

static void add_drift(TextGrid *grid, const KeptRow *shown, int check)
{
    const Findings *findings = &shown->findings;
    bool has_failed = shown->failed >> check & 1;
    bool is_known = has_failed || findings_are_full(findings, check);
    text_grid_add(grid, has_failed ? TONE_BAD : TONE_PLAIN, "%s",
                  is_known ? share(findings->drift[check]).text : "-");
}

static void append_check_names(Buffer *text, unsigned checks)
{
    const char *joint = "";
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        if (checks >> check & 1) {
            buffer_printf(text, "%s%s", joint, audit_check_name(check));
            joint = ", ";
        }
    }
}

typedef struct {
    TableUnit momentum, energy;
    bool has_y, has_labels, has_teams, has_files, has_shares;
} Layout;

static Layout choose_layout(const AuditTable *table, const Audit *audit)
{
    Layout layout = {.has_files = audit->sources.count > 1, .has_shares = !audit->is_log};
    double momentum = 0, energy = 0;
    for (int i = 0; i < table->rows.count; i++) {
        const Findings *findings = &table->rows.items[i].findings;
        momentum = greater(vec2_length(findings->momentum_before), momentum);
        momentum = greater(vec2_length(findings->momentum_after), momentum);
        energy = greater(greater(findings->energy_before, findings->energy_after), energy);
        layout.has_y |= findings->momentum_before.y != 0 || findings->momentum_after.y != 0;
        layout.has_labels |= table->rows.items[i].contact.label.text[0] != '\0';
        layout.has_teams |= table->rows.items[i].contact.team.text[0] != '\0';
    }
    layout.momentum = table_momentum(momentum);
    layout.energy = table_joules(energy);
    return layout;
}

static void add_percentage(TextGrid *grid, bool is_shown, double value)
{
    if (is_shown && fabs(value) < 1e3) {
        text_grid_add(grid, TONE_PLAIN, "%.1f%%", fabs(value) < 5e-4 ? 0 : 100 * value);
    } else {
        text_grid_add(grid, TONE_PLAIN, "%s", is_shown ? "-" : "");
    }
}

static void add_place(TextGrid *grid, const KeptRow *shown, const Layout *layout,
                      const Audit *audit)
{
    text_grid_add(grid, TONE_FAINT, "%s",
                  layout->has_files ? audit->sources.items[shown->source] : "");
    text_grid_add(grid, TONE_FAINT, "%d", shown->contact.line);
    text_grid_add(grid, TONE_PLAIN, "%s", shown->contact.team.text);
    text_grid_add(grid, TONE_PLAIN, "%s", shown->contact.label.text);
}

static void add_row(TextGrid *grid, const KeptRow *shown, const Layout *layout, const Audit *audit)
{
    const Findings *findings = &shown->findings;
    bool is_named = shown->a && !shown->is_fitted;
    add_place(grid, shown, layout, audit);
    text_grid_add(grid, TONE_PLAIN, "%s%s%s", is_named ? shown->a : "", is_named ? ", " : "",
                  is_named ? shown->b : "");
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_vector(layout->momentum, findings->momentum_before, layout->has_y).text);
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_vector(layout->momentum, findings->momentum_after, layout->has_y).text);
    add_percentage(grid, layout->has_shares,
                   audit_is_pair(shown->contact.kind) ? findings_momentum_change(findings) : NAN);
    add_drift(grid, shown, CHECK_MOMENTUM);
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_amount(layout->energy, findings->energy_before).text);
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_amount(layout->energy, findings->energy_after).text);
    add_percentage(grid, layout->has_shares, findings_energy_lost(findings));
    add_drift(grid, shown, CHECK_ENERGY);
    double e = shown->restitution.value;
    text_grid_add(grid, TONE_PLAIN, "%s",
                  isnan(e) ? "-" : table_amount((TableUnit){.size = 1, .decimals = 3}, e).text);
    Buffer verdict = {0};
    buffer_append_string(&verdict, shown->failed ? "FAIL " : "pass");
    append_check_names(&verdict, shown->failed);
    text_grid_add(grid, shown->failed ? TONE_BAD : TONE_GOOD, "%s", verdict.bytes);
    buffer_free(&verdict);
}

/* "0.5702 ± 0.0014": the error to two figures, and the value to the same place. */
static Phrase with_error(double value, double error)
{
    int decimals = 1 - maths_decade(greater(error, 1e-4 * fabs(value)));
    if (decimals < 0 || decimals > 7) {
        return phrase("%.4g ± %.2g", value, error);
    }
    bool is_zero = fabs(value) < maths_power_of_ten(-decimals) / 2;
    return phrase("%.*f ± %.*f", decimals, is_zero ? 0 : value, decimals, error);
}

static void add_velocity(TextGrid *grid, Vec2 velocity, Vec2 error, bool has_y)
{
    text_grid_add(grid, TONE_PLAIN, "%s%s%s", with_error(velocity.x, error.x).text,
                  has_y ? ", " : "", has_y ? with_error(velocity.y, error.y).text : "");
}

/* What was fitted to the recordings: a line for each body of each collision. */
static void write_fits(Console console, const AuditTable *table, const Audit *audit)
{
    Layout layout = choose_layout(table, audit);
    bool has_force = audit->checks[AUDIT_FORCE_IMPULSE].made > 0;
    TextGrid grid = {.alignments = "lrllrlrrrrr"};
    const GridHeading headings[] = {
        {layout.has_files ? "file" : "", ""},
        {"line", ""},
        {"", ""},
        {layout.has_labels ? "#" : "", ""},
        {"time", "s"},
        {"body", ""},
        {"mass", "kg"},
        {"v before", "m/s"},
        {"v after", "m/s"},
        {has_force ? "|Δp|" : "", has_force ? "N·s" : ""},
        {has_force ? "area under F" : "", has_force ? "N·s" : ""},
    };
    text_grid_add_headings(&grid, headings);
    for (int i = 0; i < table->rows.count; i++) {
        const KeptRow *row = &table->rows.items[i];
        const AuditContact *contact = &row->contact;
        for (int body = 0; row->is_fitted && body <= audit_is_pair(contact->kind); body++) {
            const AuditParty *party = body == 0 ? &contact->a : &contact->b;
            if (body == 0) {
                add_place(&grid,
                          &(KeptRow){.contact = {.line = contact->line, .label = contact->label},
                                     .source = row->source},
                          &layout, audit);
                text_grid_add(&grid, TONE_PLAIN, "%.3f", contact->time);
            }
            for (int blank = 0; body > 0 && blank < 5; blank++) {
                text_grid_add(&grid, TONE_PLAIN, "%s", "");
            }
            text_grid_add(&grid, TONE_PLAIN, "%s", body == 0 ? row->a : row->b);
            text_grid_add(&grid, TONE_PLAIN, "%.4g", party->mass);
            add_velocity(&grid, party->before, party->errors.before, audit->is_planar);
            add_velocity(&grid, party->after, party->errors.after, audit->is_planar);
            if (!isnan(contact->sensed_impulse.value) && body == contact->is_sensed_on_b) {
                text_grid_add(&grid, TONE_PLAIN, "%.4g",
                              party->mass * vec2_distance(party->before, party->after));
                text_grid_add(
                    &grid, TONE_PLAIN, "%s",
                    with_error(contact->sensed_impulse.value, contact->sensed_impulse.error).text);
            }
            text_grid_end_row(&grid);
        }
    }
    text_grid_print(&grid, console);
}

static void write_rows(Console console, const AuditTable *table, const Audit *audit)
{
    Layout layout = choose_layout(table, audit);
    TextGrid grid = {.alignments = "lrlllrrrrrrrrrl"};
    const char *momentum = layout.momentum.name.text, *energy = layout.energy.name.text;
    const GridHeading headings[] = {
        {layout.has_files ? "file" : "", ""},
        {"line", ""},
        {layout.has_teams ? "group" : "", ""},
        {layout.has_labels ? "#" : "", ""},
        {audit->is_log ? "between" : "", ""},
        {"p before", momentum},
        {"p after", momentum},
        {layout.has_shares ? "change" : "", ""},
        {"drift", ""},
        {"KE before", energy},
        {"KE after", energy},
        {layout.has_shares ? "lost" : "", ""},
        {"drift", ""},
        {"e", ""},
        {"", ""},
    };
    text_grid_add_headings(&grid, headings);
    for (int i = 0; i < table->rows.count; i++) {
        add_row(&grid, &table->rows.items[i], &layout, audit);
    }
    text_grid_print(&grid, console);
    if (layout.has_shares) {
        console_note(console,
                     "p change is a share of p before. p drift, which is checked, is a share "
                     "of the sum of mass × speed,");
        console_note(console,
                     "so that it stays fair when momenta cancel. KE lost is a share of KE before.");
    }
    if (audit->rows > table->rows.count) {
        console_print(console, TONE_FAINT, "  %s more were checked; --json lists every row",
                      figure_count(audit->rows - table->rows.count).text);
        console_end_line(console);
    }
}

static void add_remark(TextGrid *grid, const Audit *audit, int check)
{
    const AuditTally *tally = &audit->checks[check];
    const char *needs = audit_check_needs(audit, check);
    if (tally->failures > 0) {
        text_grid_add(grid, TONE_PLAIN, "in %s, first on line %d%s%s",
                      table_count(tally->failures, "row").text, tally->first_failed_line,
                      audit->sources.count > 1 ? " of " : "",
                      audit->sources.count > 1 ? audit->sources.items[tally->first_failed_source]
                                               : "");
    } else if (needs) {
        text_grid_add(grid, TONE_FAINT, "%s %s",
                      tally->made > 0 ? "in part; the rest needs" : "needs", needs);
    }
}

static void write_checks(Console console, const Audit *audit, bool only_failures)
{
    TextGrid grid = {.alignments = "lrrll"};
    text_grid_add_names(&grid, (const char *const[]){"check", "worst", "limit", NULL});
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        const AuditTally *tally = &audit->checks[check];
        bool applies = tally->made > 0 || audit_check_needs(audit, check);
        /* A recording has no radii or names to check, and never could have. */
        applies &= tally->made > 0 || !audit->is_recording || check == CHECK_MOMENTUM;
        if (only_failures ? tally->failures == 0 : !applies) {
            continue;
        }
        text_grid_add(&grid, TONE_PLAIN, "%s", audit_check_name(check));
        text_grid_add(&grid, TONE_PLAIN, "%s", tally->made > 0 ? share(tally->worst).text : "");
        text_grid_add(&grid, TONE_PLAIN, "%s", tally->made > 0 ? share(tally->limit).text : "");
        if (tally->made > 0) {
            text_grid_add_verdict(&grid, tally->failures == 0);
        } else {
            text_grid_add(&grid, TONE_FAINT, "not checked");
        }
        add_remark(&grid, audit, check);
        text_grid_end_row(&grid);
    }
    text_grid_print(&grid, console);
}

static void write_advice(Console console, const KeptRow *row, const Audit *audit)
{
    console_print(console, TONE_PLAIN, "Line %d%s%s would balance to %s ", row->contact.line,
                  audit->sources.count > 1 ? " of " : "",
                  audit->sources.count > 1 ? audit->sources.items[row->source] : "",
                  share(row->advice.drift).text);
    if (row->advice.kind == ADVICE_SIGNS) {
        console_print(console, TONE_PLAIN,
                      "with %s negative. Give each speed its sign: minus for leftwards.",
                      advice_negatives(row->advice, " and ").text);
    } else if (row->advice.kind == ADVICE_FLIP) {
        console_print(console, TONE_PLAIN,
                      "if one sensor faced the other way. If it did, %s --flip %d.",
                      row->advice.is_flipped ? "leave out" : "add", row->advice.body + 1);
    } else {
        console_print(console, TONE_PLAIN,
                      "with the masses the other way round. Check their order.");
    }
    console_end_line(console);
}

static void write_verdict(Console console, const AuditTable *table, const Audit *audit)
{
    unsigned failed = 0;
    double worst = 0;
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        failed |= audit->checks[check].failures > 0 ? 1U << check : 0;
        worst = greater(worst, audit->checks[check].worst);
    }
    Buffer reason = {0};
    if (failed) {
        buffer_printf(&reason, "%s of %s failed ", figure_count(audit->failed_rows).text,
                      figure_count(audit->rows).text);
        append_check_names(&reason, failed);
    } else {
        buffer_append_string(&reason, audit->rows > 0 ? "every check that the columns allow holds"
                                                      : "the log holds no collision");
    }
    console_end_line(console);
    console_verdict(console, !failed);
    console_print(console, TONE_PLAIN, ": %s", reason.bytes);
    console_end_line(console);
    buffer_free(&reason);
    int advised = 0;
    for (int i = 0; i < table->rows.count && advised < MOST_ADVICE_SHOWN; i++) {
        if (table->rows.items[i].advice.kind) {
            write_advice(console, &table->rows.items[i], audit);
            advised++;
        }
    }
    bool may_be_rounded = worst < (audit->is_log ? 1e-5 : LARGEST_MEASURING_ERROR);
    if (failed && audit->within < 0 && may_be_rounded && advised == 0) {
        console_print(console, TONE_PLAIN, "%s, such as --within %s.",
                      audit->has_own_limits
                          ? "These limits allow only for scatter. To allow for friction and "
                            "calibration too, give your own"
                          : "These limits are for exact results. Measured or rounded numbers need "
                            "their own",
                      share(figure_round_step(worst)).text);
        console_end_line(console);
    }
}

static void write_heading(Console console, const Audit *audit)
{
    console_print(console, TONE_STRONG, "%s in %s", table_count(audit->rows, "collision").text,
                  audit->is_planar ? "two dimensions" : "one dimension");
    console_end_line(console);
    if (audit->is_unit_assumed) {
        console_print(console, TONE_FAINT,
                      "Lengths have no unit, and are taken as metres; --unit gives another");
        console_end_line(console);
    }
    for (int i = 0; i < audit->unused_columns.count; i++) {
        console_print(console, TONE_FAINT, "%s%s", i == 0 ? "Columns not used: " : ", ",
                      audit->unused_columns.items[i]);
    }
    if (audit->unused_columns.count > 0) {
        console_end_line(console);
    }
}

void audit_table_write(Console console, const AuditTable *table, const Audit *audit)
{
    write_heading(console, audit);
    if (audit->is_recording) {
        write_fits(console, table, audit);
    }
    if (audit->rows > 0) {
        write_rows(console, table, audit);
        write_checks(console, audit, false);
    }
    if (audit->has_own_limits) {
        console_note(console,
                     phrase("Each limit is %d standard errors of that row's own measurements.",
                            AUDIT_STANDARD_ERRORS)
                         .text);
    }
    write_verdict(console, table, audit);
}

void audit_table_write_brief(Console console, const AuditTable *table, const Audit *audit)
{
    write_checks(console, audit, true);
    write_verdict(console, table, audit);
}
