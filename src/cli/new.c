/* carom new and carom schema, which print what is built into the program. */
#include <stdio.h>
#include <string.h>

#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "cli/bundled_lessons.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "scenario/keys/schema.h"

static void list_lessons(void)
{
    int width = 0;
    for (const BundledLesson *lesson = BUNDLED_LESSONS; lesson->name; lesson++) {
        int length = (int)strlen(lesson->name);
        width = length > width ? length : width;
    }
    for (const BundledLesson *lesson = BUNDLED_LESSONS; lesson->name; lesson++) {
        const char *teaches = lesson->text + strspn(lesson->text, "# ");
        printf("%-*s  %.*s\n", width, lesson->name, (int)strcspn(teaches, "\r\n"), teaches);
    }
    puts("\nTo start from one: carom new oblique > lesson.yaml");
}

static Status print_lesson(const char *name, Diagnostics *diagnostics)
{
    Suggestion suggestion = {.word = name};
    for (const BundledLesson *lesson = BUNDLED_LESSONS; lesson->name; lesson++) {
        if (text_equal_any_case(lesson->name, name)) {
            fputs(lesson->text, stdout);
            return STATUS_OK;
        }
        suggestion_consider(&suggestion, lesson->name);
    }
    if (suggestion.best) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "there is no lesson '%s'; did you mean '%s'?", name,
                                 suggestion.best);
    }
    return diagnostics_error(diagnostics, NOWHERE,
                             "there is no lesson '%s'; 'carom new' lists them", name);
}

Status command_new(const Options *options)
{
    if (options->operands.count == 0) {
        list_lessons();
        return STATUS_OK;
    }
    /* People name a lesson as they see it in configs/, too. */
    const char *typed = options->operands.items[0];
    char *name =
        path_has_ending(typed, ".yaml") ? path_with_ending(typed, "") : memory_copy_string(typed);
    Diagnostics diagnostics = {0};
    Status status = print_lesson(name, &diagnostics);
    terminal_report(&diagnostics);
    diagnostics_free(&diagnostics);
    free(name);
    return status;
}

Status command_schema(const Options *options)
{
    (void)options;
    Buffer schema = {0};
    schema_append(&schema);
    fputs(schema.bytes, stdout);
    buffer_free(&schema);
    return STATUS_OK;
}
