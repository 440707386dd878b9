/* carom verify: simulate and check one scenario, or a whole course. */
#include "cli/commands.h"
#include "cli/verified_run.h"
#include "platform/interrupt.h"

/* Under --json, several scenarios make one array, `list`; otherwise it is NULL. */
static Status verify_file(const Options *options, const char *path, Json *list)
{
    Job job;
    VerifiedRun *run = NULL;
    Status status = job_open(&job, options, path);
    if (status == STATUS_OK) {
        status = verified_run_create(&run, &job);
    }
    if (status == STATUS_OK) {
        status = outputs_commit(job.outputs, &job.diagnostics);
    }
    if (status == STATUS_OK) {
        verified_run_warn_of_old_videos(run, NULL);
        if (list) {
            verified_run_add_summary(run, list);
        } else {
            verified_run_print(run);
        }
        if (options->file_count == 1 && !options->quiet && !options->json) {
            printf("Wrote %s/report.html\n", job.folder);
        }
        status = verified_run_passed(run) ? STATUS_OK : STATUS_CHECK_FAILED;
    } else if (list) {
        json_string(list, NULL, NULL);
    } else if (options->file_count > 1 && !options->quiet && status != STATUS_INTERRUPTED) {
        printf("ERROR %s\n", path);
    }
    if (run) {
        verified_run_destroy(run);
    }
    fflush(stdout);
    job_close(&job);
    return status;
}

/* Goes on after a file that fails or cannot be read, and returns the gravest status. */
static Status verify_files(const Options *options, Json *list)
{
    Status gravest = STATUS_OK;
    int passed = 0, failed = 0;
    for (int i = 0; i < options->operands.count; i++) {
        Status status = verify_file(options, options->operands.items[i], list);
        if (status == STATUS_INTERRUPTED || interrupt_signal()) {
            return STATUS_INTERRUPTED;
        }
        passed += status == STATUS_OK;
        failed += status == STATUS_CHECK_FAILED;
        gravest = status > gravest ? status : gravest;
    }
    int not_run = options->operands.count - passed - failed;
    if (!options->quiet || gravest != STATUS_OK) {
        FILE *stream = list ? stderr : stdout;
        fprintf(stream, "%d scenarios: %d passed, %d failed", options->operands.count, passed,
                failed);
        if (not_run > 0) {
            fprintf(stream, ", %d could not be run", not_run);
        }
        fputs("\n", stream);
    }
    return gravest;
}

Status command_verify(const Options *options)
{
    if (options->file_count == 1) {
        return verify_file(options, options->operands.items[0], NULL);
    }
    if (!options->json) {
        return verify_files(options, NULL);
    }
    Json list = json_begin(stdout);
    json_open(&list, NULL, '[', JSON_SPREAD);
    Status status = verify_files(options, &list);
    json_close(&list, ']');
    json_end(&list);
    return status;
}
