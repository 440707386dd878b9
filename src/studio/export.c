#include "studio/export.h"

#include <string.h>

#include "platform/files.h"
#include "platform/system.h"

#define SECONDS_TO_CLEAN_UP 5
#define PROGRESS_STEP 0.005

enum {
    MOST_WORDS = 8
};

typedef struct {
    const char *command;
    const char *ending; /* after the scenario's name; NULL for report.html, which needs no -o */
} Product;

static const Product PRODUCTS[] = {
    {"render", ".mp4"}, {"verify", NULL}, {"sheet", "-sheet.html"}, {"still", ".png"}};

typedef struct {
    const StudioSettings *settings;
    StudioCommand command;
    int channel;
    double told;
} Errand;

static void tell_progress(void *context, double share_done)
{
    Errand *errand = context;
    if (share_done >= errand->told + PROGRESS_STEP) {
        errand->told = share_done;
        channel_send(errand->channel, &share_done, sizeof share_done);
    }
}

static int run_errand(void *context, int channel)
{
    Errand *errand = context;
    errand->channel = channel;
    errand->command.on_progress = tell_progress;
    errand->command.context = errand;
    return (int)errand->settings->run(&errand->command);
}

static const Product *find_product(const char *command)
{
    for (int i = 0; i < COUNT_OF(PRODUCTS); i++) {
        if (strcmp(PRODUCTS[i].command, command) == 0) {
            return &PRODUCTS[i];
        }
    }
    return NULL;
}

void export_start(Export *export, Request *request, const char *path,
                  const StudioSettings *settings)
{
    const Product *product = find_product(request_argument(request, "command"));
    if (!product) {
        request_refuse(request, HTTP_BAD_REQUEST, "choose render, verify, sheet or still");
        return;
    }
    if (export->worker.pid > 0) {
        request_refuse(request, HTTP_CONFLICT, "another file is being made; wait, or cancel it");
        return;
    }
    export_free(export);
    char *name = settings->name_of(path);
    export->path = product->ending ? string_printf("out/%s/%s%s", name, name, product->ending)
                                   : string_printf("out/%s/report.html", name);
    export->progress = -1;
    free(name);

    const char *words[MOST_WORDS] = {product->command};
    int count = 1;
    if (product->ending) {
        words[count++] = "-o";
        words[count++] = export->path;
    }
    if (strcmp(product->command, "still") == 0) {
        words[count++] = "--frame";
        words[count++] = request_argument(request, "frame");
    }
    words[count++] = "--";
    words[count] = path;
    Errand errand = {.settings = settings,
                     .command = {.words = words, .text = request_text(request)}};
    int error = worker_start(&export->worker, run_errand, &errand);
    if (error) {
        export_free(export);
        request_refuse(request, HTTP_FAILED, strerror(error));
    } else {
        export_tell(export, request);
    }
}

/* A failed check still leaves its files, which show what went wrong. */
static bool is_made(const Export *export)
{
    int status = export->worker.status;
    return export->path && export->worker.pid == 0 &&
           (status == STATUS_OK || status == STATUS_CHECK_FAILED) && file_exists(export->path);
}

void export_tell(const Export *export, Request *request)
{
    Json json = answer_begin();
    json_string(&json, "state",
                !export->path                                 ? "none"
                : export->worker.pid > 0                      ? "running"
                : is_made(export)                             ? "made"
                : export->worker.status == STATUS_INTERRUPTED ? "cancelled"
                                                              : "failed");
    json_string(&json, "path", export->path);
    json_number(&json, "progress", export->progress);
    json_boolean(&json, "passed", export->worker.status != STATUS_CHECK_FAILED);
    json_string(&json, "printed", buffer_string(&export->worker.printed));
    request_answer_json(request, HTTP_OK, &json);
}

void export_cancel(const Export *export, Request *request)
{
    worker_interrupt(&export->worker);
    export_tell(export, request);
}

void export_send(const Export *export, Request *request)
{
    FileView file;
    if (!is_made(export) || file_view_open(&file, export->path) != 0) {
        request_refuse(request, HTTP_NOT_FOUND, "there is no such file; make it again");
        return;
    }
    request_answer_output(request, export->path, file.bytes, file.count);
    file_view_close(&file);
}

void export_attend(Export *export)
{
    Buffer message = {0};
    worker_attend(&export->worker);
    while (worker_take(&export->worker, &message)) {
        memcpy(&export->progress, message.bytes, sizeof export->progress);
    }
    buffer_free(&message);
}

void export_free(Export *export)
{
    worker_interrupt(&export->worker);
    double deadline = system_clock() + SECONDS_TO_CLEAN_UP;
    while (export->worker.pid > 0 && system_clock() < deadline) {
        system_sleep(0.01);
        export_attend(export);
    }
    worker_free(&export->worker);
    free(export->path);
    *export = (Export){0};
}
