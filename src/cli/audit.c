/* carom audit: re-check collision logs, tables of results and recordings. */
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "platform/outputs.h"
#include "report/audit/json.h"
#include "report/audit/page.h"
#include "report/audit/replay.h"

typedef struct {
    const Options *options;
    Json json;
    AuditTable table;
    AuditPage page;
} AuditOutput;

static void add_row(void *context, const Audit *audit, const AuditRow *row)
{
    AuditOutput *output = context;
    if (output->options->json) {
        audit_json_add(&output->json, audit, row);
    } else {
        audit_table_add(&output->table, row);
    }
    if (output->options->out_folder) {
        audit_page_add(&output->page, row);
    }
}

static Status audit_file(Audit *audit, AuditRequest request)
{
    Diagnostics diagnostics = {0};
    Status status;
    FILE *file = fopen(request.name, "rb");
    if (file) {
        status = audit_stream(audit, file, request, &diagnostics);
        fclose(file);
    } else {
        const char *cause = strerror(errno);
        diagnostics_set_source(&diagnostics, request.name, "");
        status = diagnostics_error(&diagnostics, NOWHERE,
                                   "cannot read this file (%s); check its name and folder", cause);
    }
    terminal_report(&diagnostics);
    diagnostics_free(&diagnostics);
    return status;
}

/* Reads on after a file that is refused, so that one call names all that need mending. */
static Status audit_files(Audit *audit, AuditOutput *output, const AuditSetup *setup)
{
    const Options *options = output->options;
    Status status = STATUS_OK;
    for (int i = 0; i < options->operands.count && status != STATUS_INTERRUPTED; i++) {
        Status own =
            audit_file(audit, (AuditRequest){options->operands.items[i], options->within, add_row,
                                             output, *setup, i + 1 < options->operands.count});
        status = own != STATUS_OK ? own : status;
    }
    return status;
}

/* The first that passed, or else the first at all. */
static const KeptRow *choose_replay(const AuditPage *page)
{
    const KeptRow *chosen = NULL;
    for (int i = 0; i < page->rows.count; i++) {
        const KeptRow *row = &page->rows.items[i];
        if (replay_is_possible(row) && (!chosen || (chosen->failed && !row->failed))) {
            chosen = row;
        }
    }
    return chosen;
}

static Status write_files(const AuditOutput *output, const Audit *audit, Language language,
                          Buffer *said, Diagnostics *diagnostics)
{
    const Options *options = output->options;
    Outputs *outputs = outputs_create();
    for (int i = 0; i < options->operands.count; i++) {
        outputs_protect(outputs, options->operands.items[i]);
    }
    char *report = string_printf("%s/report.html", options->out_folder);
    char *scenario = string_printf("%s/scenario.yaml", options->out_folder);
    const KeptRow *replayed = choose_replay(&output->page);
    Buffer text = {0};
    audit_page_write(&text, &output->page, audit, language);
    Status status = outputs_write(outputs, report, text.bytes, text.length, diagnostics);
    if (status == STATUS_OK && replayed) {
        buffer_clear(&text);
        replay_write(&text, replayed, audit, language);
        status = outputs_write(outputs, scenario, text.bytes, text.length, diagnostics);
    } else if (status == STATUS_OK) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "no scenario.yaml is written, since no row has lone balls that meet "
                            "or burst apart; check the velocities' signs");
    }
    status = status == STATUS_OK ? outputs_commit(outputs, diagnostics) : status;
    buffer_printf(said, "Wrote %s%s%s", report, replayed ? " and " : "", replayed ? scenario : "");
    buffer_free(&text);
    free(report);
    free(scenario);
    outputs_destroy(outputs);
    return status;
}

static void print_table(const AuditOutput *output, const Audit *audit, const Buffer *written)
{
    Buffer text = {0};
    Console console = {&text, terminal_has_color(stdout)};
    if (!output->options->quiet) {
        audit_table_write(console, &output->table, audit);
    } else if (audit->failed_rows > 0) {
        audit_table_write_brief(console, &output->table, audit);
    }
    if (!output->options->quiet && written->length > 0) {
        console_print(console, TONE_PLAIN, "%s", written->bytes);
        console_end_line(console);
    }
    fputs(buffer_string(&text), stdout);
    buffer_free(&text);
}

static Status run_audit(const Options *options, const AuditSetup *setup, Diagnostics *diagnostics)
{
    AuditOutput output = {.options = options};
    Audit audit = {0};
    Buffer written = {0};
    if (options->json) {
        output.json = json_begin(stdout);
        audit_json_begin(&output.json);
    }
    Status status = audit_files(&audit, &output, setup);
    if (status == STATUS_OK && options->out_folder) {
        Language language = audit.has_korean ? LANGUAGE_KOREAN : LANGUAGE_ENGLISH;
        status = write_files(&output, &audit, language, &written, diagnostics);
    }
    if (options->json) {
        audit_json_finish(&output.json, status == STATUS_OK ? &audit : NULL);
        json_end(&output.json);
    } else if (status == STATUS_OK) {
        print_table(&output, &audit, &written);
    }
    status = status == STATUS_OK && audit.failed_rows > 0 ? STATUS_CHECK_FAILED : status;
    buffer_free(&written);
    audit_page_free(&output.page);
    audit_table_free(&output.table);
    audit_free(&audit);
    return status;
}

Status command_audit(const Options *options)
{
    Diagnostics diagnostics = {0};
    AuditSetup setup;
    AuditOptions typed = {options->masses, options->length_unit, options->flip, options->columns};
    Status status = audit_setup_read(&setup, typed, &diagnostics);
    status = status == STATUS_OK ? run_audit(options, &setup, &diagnostics) : status;
    fflush(stdout);
    terminal_report(&diagnostics);
    diagnostics_free(&diagnostics);
    return status;
}
