/* What the fuzzers of `carom audit` hold to: any bytes are either refused with a remedy, or audited
 * into a table, a page and a scenario that are plain UTF-8. */
#ifndef CAROM_TESTS_FUZZ_AUDITING_H
#define CAROM_TESTS_FUZZ_AUDITING_H

#include <string.h>

#include "base/utf8.h"
#include "fuzz/fuzz.h"
#include "report/audit/page.h"
#include "report/audit/replay.h"

typedef struct {
    AuditTable table;
    AuditPage page;
} FuzzedAudit;

static inline void add_row(void *context, const Audit *audit, const AuditRow *row)
{
    FuzzedAudit *fuzzed = context;
    assert(row->source >= 0 && row->source < audit->sources.count);
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        assert(row->findings->drift[check] >= 0);
        assert(!(row->failed >> check & 1) || row->findings->made >> check & 1);
    }
    audit_table_add(&fuzzed->table, row);
    audit_page_add(&fuzzed->page, row);
}

static inline void check_writers(const FuzzedAudit *fuzzed, const Audit *audit)
{
    Buffer text = {0};
    audit_table_write((Console){&text, false}, &fuzzed->table, audit);
    assert(strstr(text.bytes, audit->failed_rows > 0 ? "\nFAIL: " : "\nPASS: "));
    size_t table_length = text.length;
    audit_page_write(&text, &fuzzed->page, audit, LANGUAGE_ENGLISH);
    assert(!strstr(text.bytes + table_length, "<script"));
    if (fuzzed->page.rows.count > 0 && replay_is_possible(fuzzed->page.rows.items)) {
        replay_write(&text, fuzzed->page.rows.items, audit, LANGUAGE_ENGLISH);
    }
    for (const char *at = text.bytes; *at != '\0';) {
        const char *start = at;
        uint32_t character = utf8_next(&at);
        assert(character == '\n' || character >= ' ');
        assert(character != UTF8_REPLACEMENT || at - start > 1);
    }
    buffer_free(&text);
}

static inline void fuzz_audit(const void *data, size_t size, AuditOptions options)
{
    FILE *stream = size > 0 ? fmemopen((void *)data, size, "rb") : NULL;
    if (!stream) {
        return;
    }
    Audit audit = {0};
    FuzzedAudit fuzzed = {0};
    Diagnostics diagnostics = {0};
    AuditRequest request = {"a.csv", size % 2 ? 0.05 : -1, add_row, .context = &fuzzed};
    Status status = audit_setup_read(&request.setup, options, &diagnostics);
    status = status == STATUS_OK ? audit_stream(&audit, stream, request, &diagnostics) : status;
    assert(status == (diagnostics.error_count > 0 ? STATUS_BAD_INPUT : STATUS_OK));
    for (int i = 0; i < diagnostics.list.count; i++) {
        assert(strstr(diagnostics.list.items[i].message, "; "));
    }
    if (status == STATUS_OK) {
        assert(audit.rows > 0 || audit.is_log);
        check_writers(&fuzzed, &audit);
    }
    diagnostics_free(&diagnostics);
    audit_table_free(&fuzzed.table);
    audit_page_free(&fuzzed.page);
    audit_free(&audit);
    fclose(stream);
}

#endif
