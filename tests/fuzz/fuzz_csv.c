/* Any bytes are either refused with a remedy, or audited into a table that is plain UTF-8. */
#include <string.h>

#include "base/utf8.h"
#include "fuzz/fuzz.h"
#include "report/audit/table.h"

static void add_row(void *table, const AuditRow *row)
{
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        assert(row->findings->drift[check] >= 0);
        assert(!(row->failed >> check & 1) || row->findings->made >> check & 1);
    }
    audit_table_add(table, row);
}

static void check_table(const AuditTable *table, const Audit *audit)
{
    Buffer text = {0};
    audit_table_write((Console){&text, false}, table, audit);
    assert(strstr(text.bytes, audit->failed_rows > 0 ? "\nFAIL: " : "\nPASS: "));
    for (const char *at = text.bytes; *at != '\0';) {
        const char *start = at;
        uint32_t character = utf8_next(&at);
        assert(character == '\n' || character >= ' ');
        assert(character != UTF8_REPLACEMENT || at - start > 1);
    }
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = size > 0 ? fmemopen((void *)data, size, "rb") : NULL;
    if (!stream) {
        return 0;
    }
    Audit audit;
    AuditTable table = {0};
    Diagnostics diagnostics = {0};
    AuditRequest request = {"a.csv", size % 2 ? 0.05 : -1, add_row, &table};
    Status status = audit_stream(&audit, stream, request, &diagnostics);
    assert(status == (diagnostics.error_count > 0 ? STATUS_BAD_INPUT : STATUS_OK));
    for (int i = 0; i < diagnostics.list.count; i++) {
        assert(strstr(diagnostics.list.items[i].message, "; "));
        assert(diagnostics.list.items[i].place.line > 0);
    }
    if (status == STATUS_OK) {
        assert(audit.rows > 0 || audit.is_log);
        check_table(&table, &audit);
    }
    diagnostics_free(&diagnostics);
    audit_table_free(&table);
    audit_free(&audit);
    fclose(stream);
    return 0;
}
