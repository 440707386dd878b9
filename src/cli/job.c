#include "cli/job.h"

#include <string.h>

#include "base/paths.h"
#include "cli/terminal.h"

/* Leading dots start no ending, so that the name is never empty, "." or "..". */
char *job_name_of(const char *path)
{
    const char *file = path_last_name(path);
    const char *ending = strrchr(file + strspn(file, "."), '.');
    return string_printf("%.*s", (int)(ending ? (size_t)(ending - file) : strlen(file)), file);
}

static char *folder_of(const Options *options, const char *name)
{
    const char *chosen = options->out_folder;
    if (!chosen) {
        return string_printf("out/%s", name);
    }
    size_t length = strlen(chosen);
    while (length > 1 && chosen[length - 1] == '/') {
        length--;
    }
    return options->file_count > 1 ? string_printf("%.*s/%s", (int)length, chosen, name)
                                   : string_printf("%.*s", (int)length, chosen);
}

/* Outputs and goldens go by name alone, so a namesake would silently replace the first one's. */
static Status check_name_is_own(Job *job)
{
    const Options *options = job->options;
    for (int i = options->operands.count - options->file_count; i < options->operands.count; i++) {
        const char *earlier = options->operands.items[i];
        if (strcmp(earlier, job->path) == 0) {
            break;
        }
        char *name = job_name_of(earlier);
        bool is_namesake = strcmp(name, job->name) == 0;
        free(name);
        if (is_namesake) {
            return diagnostics_error(&job->diagnostics, NOWHERE,
                                     "%s has the same name as %s and would replace its outputs; "
                                     "rename one, or give them to separate commands",
                                     job->path, earlier);
        }
    }
    return STATUS_OK;
}

Status job_open(Job *job, const Options *options, const char *path)
{
    *job = (Job){.options = options, .path = path, .name = job_name_of(path)};
    job->folder = folder_of(options, job->name);
    job->outputs = outputs_create();
    outputs_protect(job->outputs, path);

    Overrides overrides = {(const char *const *)options->settings.items, options->settings.count};
    Status status = check_name_is_own(job);
    if (status != STATUS_OK) {
        return status;
    }
    return options->draft
               ? lesson_load_text(&job->lesson, path, options->draft, overrides, &job->diagnostics)
               : lesson_load(&job->lesson, path, overrides, &job->diagnostics);
}

void job_close(Job *job)
{
    outputs_destroy(job->outputs);
    terminal_report(&job->diagnostics);
    diagnostics_free(&job->diagnostics);
    lesson_free(&job->lesson);
    free(job->folder);
    free(job->name);
    *job = (Job){0};
}
