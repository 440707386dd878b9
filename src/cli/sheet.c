/* carom sheet: a worksheet and its answer key, from one scenario or many. */
#include "sheet/sheet.h"

#include "base/paths.h"
#include "cli/commands.h"
#include "cli/job.h"
#include "cli/terminal.h"
#include "platform/interrupt.h"
#include "report/terminal/table.h"

static void report_failure(Job *job, const Exercise *exercise)
{
    Buffer text = {0};
    table_write_brief((Console){&text, terminal_has_color(stdout)}, job->path, job->lesson.panels,
                      exercise->runs, job->lesson.panel_count);
    fputs(buffer_string(&text), stdout);
    fflush(stdout);
    buffer_free(&text);
    diagnostics_error(&job->diagnostics, NOWHERE,
                      "%s fails a check, so no worksheet is written; \"carom verify\" shows more",
                      job->path);
}

static Status add_file(Sheet *sheet, const Options *options, const char *path)
{
    /* A scenario has no outputs of its own here, so it may share its name with another. */
    Options alone = *options;
    alone.operands.items = &path;
    alone.operands.count = alone.file_count = 1;

    Job job;
    Exercise exercise = {0};
    Status status = job_open(&job, &alone, path);
    if (status == STATUS_OK) {
        status = exercise_verify(&exercise, &job.lesson, &job.diagnostics);
    }
    if (status == STATUS_OK && !exercise_passed(&exercise)) {
        report_failure(&job, &exercise);
        status = STATUS_CHECK_FAILED;
    }
    if (status == STATUS_OK) {
        LessonSource source = {
            path,
            job.diagnostics.source,
            {(const char *const *)options->settings.items, options->settings.count}};
        status = sheet_add(sheet, &exercise, source, &job.diagnostics);
    }
    exercise_free(&exercise);
    job_close(&job);
    return status;
}

/* Goes on after a bad file, so that all of them are named at once. Returns the gravest status. */
static Status add_files(Sheet *sheet, const Options *options)
{
    Status gravest = STATUS_OK;
    for (int i = 0; i < options->operands.count && gravest < STATUS_SURROUNDINGS; i++) {
        Status status = add_file(sheet, options, options->operands.items[i]);
        status = interrupt_signal() ? STATUS_INTERRUPTED : status;
        gravest = status > gravest ? status : gravest;
    }
    return gravest;
}

static Status make_sheet(const Options *options, const char *path, Diagnostics *diagnostics)
{
    if (!path_names_device(path) && !path_has_ending(path, ".html") &&
        !path_has_ending(path, ".htm")) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "a worksheet is a web page, which %s does not name; end it in "
                                 ".html, and print it from a browser, on paper or as a PDF",
                                 path);
    }
    Sheet *sheet = sheet_create(
        (SheetPlan){options->operands.count, options->versions, (uint64_t)options->seed});
    Outputs *outputs = outputs_create();
    for (int i = 0; i < options->operands.count; i++) {
        outputs_protect(outputs, options->operands.items[i]);
    }
    Buffer page = {0};
    Status status = add_files(sheet, options);
    if (status == STATUS_OK) {
        sheet_write(sheet, &page);
        status = outputs_write(outputs, path, page.bytes, page.length, diagnostics);
    }
    if (status == STATUS_OK) {
        status = outputs_commit(outputs, diagnostics);
    }
    buffer_free(&page);
    outputs_destroy(outputs);
    sheet_destroy(sheet);
    return status;
}

Status command_sheet(const Options *options)
{
    char *name = job_name_of(options->operands.items[0]);
    char *path = options->output            ? memory_copy_string(options->output)
                 : options->file_count == 1 ? string_printf("out/%s/%s-sheet.html", name, name)
                                            : memory_copy_string("out/sheet.html");
    Diagnostics diagnostics = {0};
    if (options->seed > 0 && options->versions == 0) {
        diagnostics_warning(&diagnostics, NOWHERE,
                            "--seed changes nothing by itself; add --versions N for other numbers");
    }
    Status status = make_sheet(options, path, &diagnostics);
    terminal_report(&diagnostics);
    if (status == STATUS_OK && !options->quiet && !path_names_device(path)) {
        printf("Wrote %s\n", path);
    }
    diagnostics_free(&diagnostics);
    free(path);
    free(name);
    return status;
}
