#include "report/audit/table.h"

#include "report/terminal/units.h"

/* Beyond this a failure is a fault, and a wider limit would only hide it. */
static const double LARGEST_MEASURING_ERROR = 0.25;

void audit_table_add(AuditTable *table, const AuditRow *row)
{
    if (table->rows.count < AUDIT_FIRST_SHOWN + (row->failed ? AUDIT_LATER_FAILURES_SHOWN : 0)) {
        char *between = row->a ? string_printf("%s, %s", row->a, row->b) : memory_copy_string("");
        ARRAY_PUSH(&table->rows,
                   (ShownRow){*row, *row->findings, memory_copy_string(row->label), between});
    }
}

void audit_table_free(AuditTable *table)
{
    for (int i = 0; i < table->rows.count; i++) {
        free(table->rows.items[i].label);
        free(table->rows.items[i].between);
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

static void add_drift(TextGrid *grid, const ShownRow *shown, int check)
{
    const Findings *findings = &shown->findings;
    bool has_failed = shown->row.failed >> check & 1;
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
    bool has_y, has_labels;
} Layout;

static Layout choose_layout(const AuditTable *table)
{
    Layout layout = {0};
    double momentum = 0, energy = 0;
    for (int i = 0; i < table->rows.count; i++) {
        const Findings *findings = &table->rows.items[i].findings;
        momentum = greater(vec2_length(findings->momentum_before), momentum);
        momentum = greater(vec2_length(findings->momentum_after), momentum);
        energy = greater(greater(findings->energy_before, findings->energy_after), energy);
        layout.has_y |= findings->momentum_before.y != 0 || findings->momentum_after.y != 0;
        layout.has_labels |= table->rows.items[i].label[0] != '\0';
    }
    layout.momentum = table_momentum(momentum);
    layout.energy = table_joules(energy);
    return layout;
}

static void add_row(TextGrid *grid, const ShownRow *shown, const Layout *layout)
{
    const Findings *findings = &shown->findings;
    text_grid_add(grid, TONE_FAINT, "%d", shown->row.line);
    text_grid_add(grid, TONE_PLAIN, "%s", shown->label);
    text_grid_add(grid, TONE_PLAIN, "%s", shown->between);
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_vector(layout->momentum, findings->momentum_before, layout->has_y).text);
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_vector(layout->momentum, findings->momentum_after, layout->has_y).text);
    add_drift(grid, shown, CHECK_MOMENTUM);
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_amount(layout->energy, findings->energy_before).text);
    text_grid_add(grid, TONE_PLAIN, "%s",
                  table_amount(layout->energy, findings->energy_after).text);
    add_drift(grid, shown, CHECK_ENERGY);
    double e = shown->row.restitution;
    text_grid_add(grid, TONE_PLAIN, "%s",
                  isnan(e) ? "-" : table_amount((TableUnit){.size = 1, .decimals = 3}, e).text);
    Buffer verdict = {0};
    buffer_append_string(&verdict, shown->row.failed ? "FAIL " : "pass");
    append_check_names(&verdict, shown->row.failed);
    text_grid_add(grid, shown->row.failed ? TONE_BAD : TONE_GOOD, "%s", verdict.bytes);
    buffer_free(&verdict);
}

static void write_rows(Console console, const AuditTable *table, const Audit *audit)
{
    Layout layout = choose_layout(table);
    TextGrid grid = {.alignments = "rllrrrrrrrl"};
    const char *momentum = layout.momentum.name.text, *energy = layout.energy.name.text;
    const GridHeading headings[] = {
        {"line", ""},
        {layout.has_labels ? "#" : "", ""},
        {audit->is_log ? "between" : "", ""},
        {"p before", momentum},
        {"p after", momentum},
        {"drift", ""},
        {"KE before", energy},
        {"KE after", energy},
        {"drift", ""},
        {"e", ""},
        {"", ""},
    };
    text_grid_add_headings(&grid, headings);
    for (int i = 0; i < table->rows.count; i++) {
        add_row(&grid, &table->rows.items[i], &layout);
    }
    text_grid_print(&grid, console);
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
        text_grid_add(grid, TONE_PLAIN, "in %s, first on line %d",
                      table_count(tally->failures, "row").text, tally->first_failed_line);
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

static void write_verdict(Console console, const Audit *audit)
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
    bool may_be_rounded = worst < (audit->is_log ? 1e-5 : LARGEST_MEASURING_ERROR);
    if (failed && audit->within < 0 && may_be_rounded) {
        console_print(console, TONE_PLAIN,
                      "These limits are for exact results. Measured or rounded numbers need their "
                      "own, such as --within %s.",
                      share(figure_round_step(worst)).text);
        console_end_line(console);
    }
}

static void write_heading(Console console, const Audit *audit)
{
    console_print(console, TONE_STRONG, "%s in %s", table_count(audit->rows, "collision").text,
                  audit->is_planar ? "two dimensions" : "one dimension");
    console_end_line(console);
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
    if (audit->rows > 0) {
        write_rows(console, table, audit);
        write_checks(console, audit, false);
    }
    write_verdict(console, audit);
}

void audit_table_write_brief(Console console, const Audit *audit)
{
    write_checks(console, audit, true);
    write_verdict(console, audit);
}
