/* carom studio: gives the studio the lessons and the commands, and says where it is. */
#include "studio/studio.h"

#include "cli/bundled_lessons.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "cli/job.h"
#include "cli/terminal.h"
#include "platform/loopback.h"

static void announce(const void *context, const char *address)
{
    const Options *options = context;
    printf("%s\nThe studio is at this address, for this computer only. Ctrl-C ends it.\n", address);
    fflush(stdout);
    if (!options->no_open) {
        loopback_open_browser(address);
    }
}

static Status run_command(const StudioCommand *command)
{
    Diagnostics diagnostics = {0};
    CommandLine line;
    Status status = command_line_parse(&line, command->words, &diagnostics);
    if (status == STATUS_OK) {
        line.options.draft = command->text;
        line.options.on_progress = command->on_progress;
        line.options.progress_context = command->context;
        status = line.command->run(&line.options);
    }
    command_line_free(&line);
    terminal_report(&diagnostics);
    diagnostics_free(&diagnostics);
    return status;
}

Status command_studio(const Options *options)
{
    StudioSettings settings = {.path = options->file_count > 0 ? options->operands.items[0] : NULL,
                               .port = options->port,
                               .on_listening = announce,
                               .context = options,
                               .run = run_command,
                               .name_of = job_name_of};
    for (const BundledLesson *lesson = BUNDLED_LESSONS; lesson->name; lesson++) {
        ARRAY_PUSH(&settings.lessons, (StudioLesson){lesson->name, lesson->text});
    }
    Diagnostics diagnostics = {0};
    Status status = studio_run(&settings, &diagnostics);
    terminal_report(&diagnostics);
    diagnostics_free(&diagnostics);
    ARRAY_FREE(&settings.lessons);
    return status;
}
