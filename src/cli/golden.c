/* carom golden: record the goldens of some scenarios, or check them. */
#include <inttypes.h>

#include "base/paths.h"
#include "base/utf8.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/job.h"
#include "golden/compare.h"
#include "golden/difference.h"
#include "golden/store.h"
#include "platform/files.h"

/* One scenario's turn. */
typedef struct {
    Job job;
    char *folder; /* of its golden */
    Golden stored, fresh;
    StoredCondition condition;
    Buffer remarks; /* the rest of its line in the listing, and any lines under it */
    bool is_recorded;
} Trial;

static PictureSeries differences_of(const Trial *trial)
{
    return (PictureSeries){trial->job.folder, "golden-diff"};
}

static PictureSeries first_changes_of(const Trial *trial)
{
    return (PictureSeries){trial->job.folder, "golden-first"};
}

static Status write_difference(Trial *trial, const GoldenFrame *expected)
{
    const GoldenFrame *actual = golden_frame(&trial->fresh, expected->number);
    int64_t count = actual ? difference_count(expected->image, actual->image) : 0;
    if (count == 0) {
        return STATUS_OK;
    }
    char *path = series_path(differences_of(trial), expected->number);
    buffer_printf(&trial->remarks, "      frame %" PRId64 " differs in %" PRId64 " %s: %s\n",
                  expected->number, count, count == 1 ? "pixel" : "pixels", path);
    free(path);
    Image picture = difference_picture(expected->image, actual->image);
    Status status = series_write(differences_of(trial), expected->number, picture,
                                 trial->job.outputs, &trial->job.diagnostics);
    free(picture.pixels);
    return status;
}

/* Only key frames are stored, so of any other there is just the new picture to show. */
static Status show_first_change(Trial *trial)
{
    const GoldenFrame *first = &trial->fresh.first_change;
    if (!first->image.pixels) {
        return STATUS_OK;
    }
    PictureSeries series = first_changes_of(trial);
    FrameRate fps = trial->job.lesson.panels[0].presentation.video.fps;
    char *path = series_path(series, first->number);
    buffer_printf(&trial->remarks,
                  "      the first to differ is frame %" PRId64 ", at %.2f s: %s\n", first->number,
                  (double)first->number * fps.denominator / fps.numerator, path);
    free(path);
    return series_write(series, first->number, first->image, trial->job.outputs,
                        &trial->job.diagnostics);
}

static Status explain_failure(Trial *trial, GoldenChanges changes)
{
    buffer_printf(&trial->remarks, ": %s\n", golden_changes_cause(changes));
    golden_list_changes(&trial->remarks, &trial->stored, &trial->fresh);
    Status status = show_first_change(trial);
    for (int i = 0; i < trial->stored.frames.count && status == STATUS_OK; i++) {
        status = write_difference(trial, &trial->stored.frames.items[i]);
    }
    buffer_append_string(&trial->remarks,
                         changes.scenario
                             ? "      if you edited it, run carom golden update; if the golden is "
                               "another file's, rename one or use another --dir"
                             : "      if that is intended, run carom golden update");
    return status;
}

/* Also clears away the difference pictures of an earlier check. */
static Status commit(Trial *trial)
{
    series_retire(differences_of(trial), trial->job.outputs);
    series_retire(first_changes_of(trial), trial->job.outputs);
    return outputs_commit(trial->job.outputs, &trial->job.diagnostics);
}

static void note_age(Trial *trial)
{
    if (strcmp(trial->stored.version, CAROM_VERSION) != 0) {
        buffer_printf(&trial->remarks,
                      "\n      note: recorded by another version, carom %s; this is " CAROM_VERSION,
                      trial->stored.version);
    }
    if (trial->stored.format == GOLDEN_KEY_FRAMES_ONLY) {
        buffer_printf(
            &trial->remarks,
            "\n      note: this golden is in format 1 and checks only %d frames; carom golden "
            "update widens it to every frame, the captions and the sound",
            trial->stored.frames.count);
    }
}

static Status check(Trial *trial)
{
    Job *job = &trial->job;
    if (trial->condition == STORED_MISSING) {
        buffer_printf(&trial->remarks,
                      ": there is no golden in %s; record one with carom golden update, or name "
                      "the right folder with --dir",
                      trial->folder);
        return STATUS_CHECK_FAILED;
    }
    Status status =
        golden_capture(&trial->fresh, &job->lesson, job->path, &trial->stored, &job->diagnostics);
    if (status != STATUS_OK) {
        return status;
    }
    GoldenChanges changes = golden_compare(&trial->stored, &trial->fresh);
    if (golden_changes_fail(changes)) {
        status = explain_failure(trial, changes);
    } else if (golden_changes_cause(changes)) {
        buffer_printf(&trial->remarks, ": %s, to no effect", golden_changes_cause(changes));
    }
    note_age(trial);
    if (status == STATUS_OK) {
        status = commit(trial);
    }
    return status == STATUS_OK && golden_changes_fail(changes) ? STATUS_CHECK_FAILED : status;
}

/* NULL if the stored golden will do. Leaving it alone keeps its files' bytes in version control. */
static const char *reason_to_record(const Trial *trial)
{
    if (trial->condition != STORED_WHOLE) {
        return trial->condition == STORED_MISSING ? "it had no golden" : "its golden was damaged";
    }
    if (trial->stored.format < GOLDEN_FORMAT) {
        return "its golden was in an older format";
    }
    return golden_changes_cause(golden_compare(&trial->stored, &trial->fresh));
}

static Status update(Trial *trial)
{
    Job *job = &trial->job;
    Status status = golden_capture(&trial->fresh, &job->lesson, job->path, NULL, &job->diagnostics);
    const char *reason = status == STATUS_OK ? reason_to_record(trial) : NULL;
    if (reason) {
        status = golden_save(&trial->fresh, &trial->stored, trial->folder, job->outputs,
                             &job->diagnostics);
    }
    if (status == STATUS_OK) {
        status = commit(trial);
    }
    trial->is_recorded = reason && status == STATUS_OK;
    if (trial->is_recorded) {
        buffer_printf(&trial->remarks, ": recorded in %s, as %s", trial->folder, reason);
    }
    return status;
}

static Status load(Trial *trial, bool is_update)
{
    Buffer problem = {0};
    trial->condition = golden_load(&trial->stored, trial->folder, &problem);
    Status status = STATUS_OK;
    if (trial->condition == STORED_UNREADABLE) {
        status = diagnostics_failure(&trial->job.diagnostics, "%s", buffer_string(&problem));
    } else if (trial->condition == STORED_NEWER ||
               (trial->condition == STORED_DAMAGED && !is_update)) {
        status = diagnostics_error(&trial->job.diagnostics, NOWHERE, "%s", buffer_string(&problem));
    }
    buffer_free(&problem);
    return status;
}

static char *golden_folder(const Options *options, const char *name)
{
    const char *parent = options->golden_folder ? options->golden_folder : "goldens";
    return string_printf("%s%s%s", parent, parent[strlen(parent) - 1] == '/' ? "" : "/", name);
}

typedef struct {
    int passed, recorded, failed;
} Tally;

static Status try_scenario(const Options *options, const char *path, bool is_update, Tally *tally)
{
    Trial trial = {0};
    Status status = job_open(&trial.job, options, path);
    if (status == STATUS_OK) {
        trial.folder = golden_folder(options, trial.job.name);
        status = load(&trial, is_update);
    }
    if (status == STATUS_OK) {
        status = is_update ? update(&trial) : check(&trial);
    }
    job_close(&trial.job);
    if (status != STATUS_INTERRUPTED && (status != STATUS_OK || !options->quiet)) {
        printf("%-5s %s%s\n", status == STATUS_OK ? "ok" : "FAIL", path,
               buffer_string(&trial.remarks));
        fflush(stdout);
    }
    tally->passed += status == STATUS_OK;
    tally->recorded += trial.is_recorded;
    tally->failed += status != STATUS_OK;
    buffer_free(&trial.remarks);
    golden_free(&trial.fresh);
    golden_free(&trial.stored);
    free(trial.folder);
    return status;
}

/* The names of the scenarios given, and of those beside them. */
static FileNames names_in_reach(const Options *options)
{
    FileNames names = {0};
    char *listed = NULL;
    for (int i = 1; i < options->operands.count; i++) {
        ARRAY_PUSH(&names, job_name_of(options->operands.items[i]));
        char *folder = path_folder(options->operands.items[i]);
        FileNames beside =
            listed && strcmp(listed, folder) == 0 ? (FileNames){0} : file_names_in(folder);
        for (int k = 0; k < beside.count; k++) {
            const char *file = beside.items[k];
            if (path_has_ending(file, ".yaml") || path_has_ending(file, ".yml") ||
                path_has_ending(file, ".json")) {
                ARRAY_PUSH(&names, job_name_of(file));
            }
        }
        file_names_free(&beside);
        free(listed);
        listed = folder;
    }
    free(listed);
    return names;
}

static bool is_among(const FileNames *names, const char *name)
{
    for (int i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static void note_if_orphan(const char *folder)
{
    Golden golden;
    Buffer problem = {0}, line = {0};
    if (golden_load_manifest(&golden, folder, &problem) == STORED_WHOLE &&
        !(golden.source && file_exists(golden.source))) {
        utf8_append_printable(&line, folder);
        printf("note  %s: its scenario%s%s is gone; delete this golden if it is no longer needed\n",
               line.bytes, golden.source ? " " : "", golden.source ? golden.source : "");
    }
    buffer_free(&line);
    buffer_free(&problem);
    golden_free(&golden);
}

/* A golden whose scenario was renamed or deleted is never checked again, and nothing else says so.
 */
static void list_orphans(const Options *options)
{
    FileNames scenarios = names_in_reach(options);
    char *parent = golden_folder(options, "");
    FileNames goldens = file_names_in(parent);
    for (int i = 0; i < goldens.count; i++) {
        if (!is_among(&scenarios, goldens.items[i])) {
            char *folder = golden_folder(options, goldens.items[i]);
            note_if_orphan(folder);
            free(folder);
        }
    }
    file_names_free(&goldens);
    file_names_free(&scenarios);
    free(parent);
}

static void print_tally(Tally tally, bool is_update)
{
    if (is_update) {
        printf("%d recorded, %d unchanged, %d failed\n", tally.recorded,
               tally.passed - tally.recorded, tally.failed);
    } else {
        printf("%d passed, %d failed\n", tally.passed, tally.failed);
    }
}

Status command_golden(const Options *options)
{
    bool is_update = strcmp(options->operands.items[0], "update") == 0;
    Tally tally = {0};
    Status worst = STATUS_OK;
    for (int i = 1; i < options->operands.count && worst != STATUS_INTERRUPTED; i++) {
        Status status = try_scenario(options, options->operands.items[i], is_update, &tally);
        worst = status > worst ? status : worst;
    }
    if (worst != STATUS_INTERRUPTED && (worst != STATUS_OK || !options->quiet)) {
        list_orphans(options);
        print_tally(tally, is_update);
    }
    return worst;
}
