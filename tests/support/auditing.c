#include "support/auditing.h"

#include <string.h>

#include "cli/messages.h"
#include "support/testing.h"

static void keep_row(void *context, const Audit *audit, const AuditRow *row)
{
    (void)audit;
    Auditing *auditing = context;
    ARRAY_PUSH(&auditing->rows,
               (AuditedRow){row->contact->line, row->restitution.value, *row->findings, row->failed,
                            *row->contact, row->advice});
    auditing->failed |= row->failed;
}

Auditing auditing_of_bytes(const void *bytes, size_t count, double within)
{
    return auditing_with((AuditOptions){0}, bytes, count, within);
}

Auditing auditing_with(AuditOptions options, const void *bytes, size_t count, double within)
{
    Auditing auditing = {0};
    Diagnostics diagnostics = {0};
    FILE *stream = fmemopen((void *)bytes, count, "rb");
    assert_non_null(stream);
    AuditRequest request = {"a.csv", within, keep_row, .context = &auditing};
    assert_int_equal(audit_setup_read(&request.setup, options, &diagnostics), STATUS_OK);
    auditing.status = audit_stream(&auditing.audit, stream, request, &diagnostics);
    fclose(stream);
    messages_format(&auditing.messages, &diagnostics, false);
    diagnostics_free(&diagnostics);
    return auditing;
}

Auditing auditing_accept(const char *text, double within)
{
    Auditing auditing = auditing_of_bytes(text, strlen(text), within);
    assert_string_equal(buffer_string(&auditing.messages), "");
    assert_int_equal(auditing.status, STATUS_OK);
    return auditing;
}

void auditing_free(Auditing *auditing)
{
    audit_free(&auditing->audit);
    ARRAY_FREE(&auditing->rows);
    buffer_free(&auditing->messages);
}
