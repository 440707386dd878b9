#include "base/diagnostics.h"

#include <string.h>

void diagnostics_set_source(Diagnostics *diagnostics, const char *file_name, const char *source)
{
    char *name_copy = memory_copy_string(file_name);
    char *source_copy = memory_copy_string(source);
    free(diagnostics->file_name);
    free(diagnostics->source);
    diagnostics->file_name = name_copy;
    diagnostics->source = source_copy;
}

/* The panels of a comparison, and the passes of a render, meet the same fault more than once. */
static bool is_repeat(const Diagnostics *diagnostics, Place place, const char *message)
{
    for (int i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *earlier = &diagnostics->list.items[i];
        if (earlier->place.line == place.line && earlier->place.column == place.column &&
            strcmp(earlier->message, message) == 0) {
            return true;
        }
    }
    return false;
}

PRINTF_LIKE(4, 0)
static void add(Diagnostics *diagnostics, bool is_warning, Place place, const char *format,
                va_list arguments)
{
    diagnostics->error_count += !is_warning;
    if (diagnostics->list.count >= (is_warning ? MOST_MESSAGES / 2 : MOST_MESSAGES)) {
        return;
    }
    Buffer message = {0};
    buffer_vprintf(&message, format, arguments);
    if (is_repeat(diagnostics, place, message.bytes)) {
        buffer_free(&message);
        return;
    }
    ARRAY_PUSH(&diagnostics->list, (Diagnostic){is_warning, place, message.bytes});
}

Status diagnostics_error(Diagnostics *diagnostics, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, false, place, format, arguments);
    va_end(arguments);
    return STATUS_BAD_INPUT;
}

Status diagnostics_failure(Diagnostics *diagnostics, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, false, NOWHERE, format, arguments);
    va_end(arguments);
    return STATUS_SURROUNDINGS;
}

void diagnostics_warning(Diagnostics *diagnostics, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, true, place, format, arguments);
    va_end(arguments);
}

void diagnostics_pass_on_errors(Diagnostics *diagnostics, const Diagnostics *others)
{
    for (int i = 0; i < others->list.count; i++) {
        const Diagnostic *item = &others->list.items[i];
        if (!item->is_warning) {
            diagnostics_error(diagnostics, item->place, "%s", item->message);
        }
    }
}

void diagnostics_forget(Diagnostics *diagnostics)
{
    for (int i = 0; i < diagnostics->list.count; i++) {
        free(diagnostics->list.items[i].message);
    }
    ARRAY_FREE(&diagnostics->list);
}

void diagnostics_free(Diagnostics *diagnostics)
{
    diagnostics_forget(diagnostics);
    free(diagnostics->file_name);
    free(diagnostics->source);
    *diagnostics = (Diagnostics){0};
}
