#include "cli/verified_run.h"

#include "base/hash.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "media/formats.h"
#include "platform/files.h"
#include "platform/system.h"
#include "platform/threads.h"
#include "report/data/csv_log.h"
#include "report/data/json_summary.h"
#include "report/data/trajectory.h"
#include "report/html/html.h"
#include "report/terminal/table.h"
#include "run/run.h"
#include "scenario/limits.h"

/* About ten gigabytes. */
#define MOST_TRAJECTORY_ROWS 100000000

/* A log is judged once it has the first size, and announced if it is heading for the second. */
#define LOG_SAMPLE_BYTES 1e7
#define HUGE_LOG_BYTES 5e8

static const char LOG_FILE[] = "collisions.csv";
static const char TRAJECTORY_FILE[] = "trajectory.csv";
static const char SUMMARY_FILE[] = "summary.json";
static const char REPORT_FILE[] = "report.html";

struct VerifiedRun {
    Job *job;
    Verification *panels;
    int panel_count; /* so far */
};

/* The files that grow while one panel runs. */
typedef struct {
    Job *job;
    int panel;
    const Scenario *scenario;
    Progress *progress;
    CsvFile *log, *trajectory; /* NULL if not wanted */
    FILE *watched_log;         /* NULL once its size has been announced */
    double last_look;
} Recorder;

/* For the caller to free. Each panel of a comparison has a folder of its own. */
static char *panel_folder(const Job *job, int panel)
{
    return string_printf("%s/panel-%d", job->folder, panel + 1);
}

/* Files of an earlier run would pass for this one's, so those not written again go. */
static void retire_folder(Job *job, const char *folder)
{
    const char *const names[] = {LOG_FILE, TRAJECTORY_FILE, SUMMARY_FILE, REPORT_FILE};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char *path = string_printf("%s/%s", folder, names[i]);
        outputs_retire(job->outputs, path);
        free(path);
    }
}

static void retire_earlier_run(Job *job)
{
    retire_folder(job, job->folder);
    for (int panel = 0; panel < LIMIT_PANELS; panel++) {
        char *folder = panel_folder(job, panel);
        retire_folder(job, folder);
        free(folder);
    }
}

static Status open_output(Job *job, const char *folder, const char *name, FILE **stream)
{
    char *path = string_printf("%s/%s", folder, name);
    Status status = outputs_open(job->outputs, path, stream, &job->diagnostics);
    free(path);
    return status;
}

static Status open_csv(Job *job, const char *folder, const char *name,
                       CsvFile *(*create)(CsvTarget), CsvFile **file, FILE **stream)
{
    static const CsvStyle styles[] = {
        [CSV_OPTION_STANDARD] = {',', '.', false},
        [CSV_OPTION_EXCEL] = {',', '.', true},
        [CSV_OPTION_EXCEL_EU] = {';', ',', true},
    };
    CsvTarget target = {.style = styles[job->options->csv], .threads = job->options->threads};
    Status status = open_output(job, folder, name, &target.stream);
    *file = status == STATUS_OK ? create(target) : NULL;
    *stream = target.stream;
    return status;
}

static void record_group(void *context, const ImpactGroup *group, const Assessment *assessment)
{
    Recorder *recorder = context;
    csv_log_add(recorder->log, recorder->scenario, group, assessment);
}

static Status writing_status(const CsvFile *file)
{
    return file && csv_file_failed(file) ? STATUS_SURROUNDINGS : STATUS_OK;
}

static Status record_sample(void *context, double time, const BallState *states)
{
    Recorder *recorder = context;
    trajectory_add(recorder->trajectory, recorder->scenario, time, states);
    return writing_status(recorder->trajectory);
}

static void announce_huge_log(Recorder *recorder, double share_done)
{
    double now = system_clock();
    if (now == recorder->last_look || share_done <= 0) {
        return;
    }
    recorder->last_look = now;
    double written = (double)ftell(recorder->watched_log);
    if (written >= LOG_SAMPLE_BYTES && written / share_done >= HUGE_LOG_BYTES) {
        double gigabytes = written / share_done / 1e9;
        diagnostics_warning(&recorder->job->diagnostics, NOWHERE,
                            "at this rate collisions.csv will take about %.*f GB; to check every "
                            "collision without logging it, press Ctrl-C and add --no-log",
                            gigabytes < 10, gigabytes);
        progress_wipe(recorder->progress);
        terminal_report(&recorder->job->diagnostics);
        recorder->watched_log = NULL;
    }
}

static Status record_progress(void *context, double share_done)
{
    Recorder *recorder = context;
    if (recorder->watched_log) {
        announce_huge_log(recorder, share_done);
    }
    progress_update(recorder->progress,
                    (recorder->panel + share_done) / recorder->job->lesson.panel_count);
    return writing_status(recorder->log);
}

static Status run_recorded(Recorder *recorder, const char *folder, Verification *result)
{
    Job *job = recorder->job;
    RunObserver observer = {
        .context = recorder, .on_progress = record_progress, .threads = job->options->threads};
    Status status = STATUS_OK;
    if (!job->options->no_log) {
        observer.on_group = record_group;
        status =
            open_csv(job, folder, LOG_FILE, csv_log_create, &recorder->log, &recorder->watched_log);
        outputs_suggest_saving(job->outputs, "add --no-log to leave out collisions.csv");
    }
    if (status == STATUS_OK && job->options->trajectory > 0) {
        observer.on_sample = record_sample;
        observer.sample_interval = job->options->trajectory;
        FILE *stream;
        status = open_csv(job, folder, TRAJECTORY_FILE, trajectory_create, &recorder->trajectory,
                          &stream);
    }
    if (status == STATUS_OK) {
        status = run_verify(result, &recorder->scenario->model, &recorder->scenario->claims,
                            observer, &job->diagnostics);
    }
    if (recorder->log) {
        csv_file_finish(recorder->log);
    }
    if (recorder->trajectory) {
        csv_file_finish(recorder->trajectory);
    }
    /* A run that a failed write has stopped gets its message here. */
    Status written = outputs_check(job->outputs, &job->diagnostics);
    return status == STATUS_OK ? written : status;
}

/* Some or all of a lesson's panels, each with its result. */
typedef struct {
    const Scenario *scenarios;
    const Verification *results;
    int count;
} Panels;

static Panels panels_of(const VerifiedRun *run, int first, int count)
{
    return (Panels){&run->job->lesson.panels[first], &run->panels[first], count};
}

static void write_summary(FILE *stream, Panels panels)
{
    Json json = json_begin(stream);
    json_write_summary(&json, panels.scenarios, panels.results, panels.count);
    json_end(&json);
}

typedef struct {
    Panels panels;
    Buffer text;
} Page;

static void compose_page(void *context)
{
    Page *page = context;
    html_write_report(&page->text, page->panels.scenarios, page->panels.results,
                      page->panels.count);
}

/* The summary and the report each go through every ball, so they are made side by side. */
static Status write_reports(Job *job, const char *folder, Panels panels)
{
    FILE *stream = NULL;
    Status status = open_output(job, folder, SUMMARY_FILE, &stream);
    if (status != STATUS_OK) {
        return status;
    }
    Page page = {.panels = panels};
    Thread *composer = job->options->threads > 1 ? thread_start(compose_page, &page) : NULL;
    write_summary(stream, panels);
    if (composer) {
        thread_join(composer);
    } else {
        compose_page(&page);
    }
    status = open_output(job, folder, REPORT_FILE, &stream);
    if (status == STATUS_OK) {
        fwrite(page.text.bytes, 1, page.text.length, stream);
        status = outputs_check(job->outputs, &job->diagnostics);
    }
    buffer_free(&page.text);
    return status;
}

static Status run_next_panel(VerifiedRun *run, Progress *progress)
{
    Job *job = run->job;
    int panel = run->panel_count++;
    bool is_compared = job->lesson.panel_count > 1;
    char *folder = is_compared ? panel_folder(job, panel) : memory_copy_string(job->folder);
    Recorder recorder = {
        .job = job, .panel = panel, .scenario = &job->lesson.panels[panel], .progress = progress};
    Status status = run_recorded(&recorder, folder, &run->panels[panel]);
    if (status == STATUS_OK && is_compared) {
        status = write_reports(job, folder, panels_of(run, panel, 1));
    }
    free(folder);
    return status;
}

static Status check_trajectory_size(Job *job)
{
    double interval = job->options->trajectory, rows = 0;
    for (int i = 0; interval > 0 && i < job->lesson.panel_count; i++) {
        const Scenario *scenario = &job->lesson.panels[i];
        rows += (scenario->model.duration / interval + 1) *
                greater(1, model_moving_balls(&scenario->model));
    }
    if (rows > MOST_TRAJECTORY_ROWS) {
        return diagnostics_error(
            &job->diagnostics, NOWHERE,
            "--trajectory would write %.3g rows, and the limit is 100 million; "
            "choose a longer interval",
            rows);
    }
    return STATUS_OK;
}

Status verified_run_create(VerifiedRun **run, Job *job)
{
    Status status = check_trajectory_size(job);
    VerifiedRun *made = memory_allocate(1, sizeof *made);
    made->job = job;
    made->panels = memory_allocate((size_t)job->lesson.panel_count, sizeof *made->panels);
    retire_earlier_run(job);

    Progress *progress = progress_create("Verifying", job->options->quiet);
    while (status == STATUS_OK && made->panel_count < job->lesson.panel_count) {
        status = run_next_panel(made, progress);
    }
    progress_destroy(progress);
    if (status == STATUS_OK) {
        status = write_reports(job, job->folder, panels_of(made, 0, made->panel_count));
    }
    if (status == STATUS_OK) {
        *run = made;
    } else {
        verified_run_destroy(made);
    }
    return status;
}

void verified_run_destroy(VerifiedRun *run)
{
    for (int i = 0; i < run->panel_count; i++) {
        verification_free(&run->panels[i]);
    }
    free(run->panels);
    free(run);
}

bool verified_run_passed(const VerifiedRun *run)
{
    return verification_all_passed(run->panels, run->panel_count);
}

uint64_t verified_run_state_hash(const VerifiedRun *run, int panel)
{
    return run->panels[panel].state_hash;
}

uint64_t verified_run_tag(const VerifiedRun *run)
{
    uint64_t tag = HASH_START;
    for (int panel = 0; panel < run->panel_count; panel++) {
        const Model *model = &run->job->lesson.panels[panel].model;
        tag = hash_double(hash_integer(tag, run->panels[panel].state_hash), model->duration);
        for (int i = 0; i < model->balls.count; i++) {
            tag = hash_double(tag, model->balls.items[i].mass);
        }
    }
    return tag;
}

void verified_run_warn_of_old_videos(const VerifiedRun *run, const char *new_video)
{
    Job *job = run->job;
    FileNames names = file_names_in(job->folder);
    for (int i = 0; i < names.count; i++) {
        char *path = string_printf("%s/%s", job->folder, names.items[i]);
        char *stem = path_with_ending(names.items[i], "");
        const char *suffix = text_starts_with(stem, job->name) ? stem + strlen(job->name) : "?";
        Format format;
        if ((!*suffix || strcmp(suffix, "-question") == 0) && *path_ending(path) &&
            format_of_path(path, &format) && !(new_video && file_is_same(path, new_video)) &&
            !outputs_wrote(path, verified_run_tag(run))) {
            diagnostics_warning(&job->diagnostics, NOWHERE,
                                "%s is from an earlier run, and may not show what the new report "
                                "beside it describes; render it again, or use another --out",
                                path);
        }
        free(stem);
        free(path);
    }
    file_names_free(&names);
}

void verified_run_add_summary(const VerifiedRun *run, Json *json)
{
    json_write_summary(json, run->job->lesson.panels, run->panels, run->panel_count);
}

void verified_run_print(const VerifiedRun *run)
{
    const Options *options = run->job->options;
    if (options->json) {
        write_summary(stdout, panels_of(run, 0, run->panel_count));
        return;
    }
    Buffer text = {0};
    Console console = {&text, terminal_has_color(stdout)};
    if (!options->quiet && options->file_count == 1) {
        table_write(console, run->job->lesson.panels, run->panels, run->panel_count);
    } else if (!options->quiet || !verified_run_passed(run)) {
        table_write_brief(console, run->job->path, run->job->lesson.panels, run->panels,
                          run->panel_count);
    }
    fputs(buffer_string(&text), stdout);
    buffer_free(&text);
}
