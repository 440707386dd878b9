/* carom audit: re-check a collision log or lab measurements. */
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "report/audit/json.h"
#include "report/audit/table.h"

static void add_to_json(void *json, const AuditRow *row)
{
    audit_json_add(json, row);
}

static void add_to_table(void *table, const AuditRow *row)
{
    audit_table_add(table, row);
}

static Status print_json(Audit *audit, FILE *file, const Options *options, Diagnostics *diagnostics)
{
    Json json = json_begin(stdout);
    audit_json_begin(&json);
    AuditRequest request = {options->operands.items[0], options->within, add_to_json, &json};
    Status status = audit_stream(audit, file, request, diagnostics);
    audit_json_finish(&json, status == STATUS_OK ? audit : NULL);
    json_end(&json);
    return status;
}

static Status print_table(Audit *audit, FILE *file, const Options *options,
                          Diagnostics *diagnostics)
{
    AuditTable table = {0};
    AuditRequest request = {options->operands.items[0], options->within, add_to_table, &table};
    Status status = audit_stream(audit, file, request, diagnostics);
    Buffer text = {0};
    Console console = {&text, terminal_has_color(stdout)};
    if (status == STATUS_OK && !options->quiet) {
        audit_table_write(console, &table, audit);
    } else if (status == STATUS_OK && audit->failed_rows > 0) {
        audit_table_write_brief(console, audit);
    }
    fputs(buffer_string(&text), stdout);
    buffer_free(&text);
    audit_table_free(&table);
    return status;
}

Status command_audit(const Options *options)
{
    const char *path = options->operands.items[0];
    Diagnostics diagnostics = {0};
    Status status;
    FILE *file = fopen(path, "rb");
    if (file) {
        Audit audit;
        status = (options->json ? print_json : print_table)(&audit, file, options, &diagnostics);
        status = status == STATUS_OK && audit.failed_rows > 0 ? STATUS_CHECK_FAILED : status;
        audit_free(&audit);
        fclose(file);
    } else {
        const char *cause = strerror(errno);
        diagnostics_set_source(&diagnostics, path, "");
        status = diagnostics_error(&diagnostics, NOWHERE,
                                   "cannot read this file (%s); check its name and folder", cause);
    }
    fflush(stdout);
    terminal_report(&diagnostics);
    diagnostics_free(&diagnostics);
    return status;
}
