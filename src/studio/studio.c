#include "studio/studio.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "platform/interrupt.h"
#include "scenario/icons.h"
#include "scenario/keys/keys.h"
#include "studio/assets.h"
#include "studio/documents.h"
#include "studio/export.h"
#include "studio/preview.h"
#include "words/studio.h"

typedef struct {
    const StudioSettings *settings;
    Server *server;
    Previews previews;
    Export export;
} Studio;

/* The table of keys, as far as completion needs it. A list stands for its items. */
static void write_form(Json *json, const Form *form)
{
    while (form->kind == FORM_LIST) {
        form = form->item;
    }
    json_string(json, "example", form->example);
    json_open(json, "words", '[', JSON_ON_ONE_LINE);
    for (const Word *word = form->words; word && word->name; word++) {
        json_string(json, NULL, word->name);
    }
    for (const char *const *icon = icon_names(); form->kind == FORM_ICON && *icon; icon++) {
        json_string(json, NULL, *icon);
    }
    if (form->kind == FORM_FLAG && !form->words) {
        json_string(json, NULL, "true");
        json_string(json, NULL, "false");
    }
    json_close(json, ']');
    json_open(json, "keys", '[', JSON_ON_ONE_LINE);
    for (const Key *key = form->keys; key && key->name; key++) {
        json_open(json, NULL, '{', JSON_ON_ONE_LINE);
        json_string(json, "name", key->name);
        json_string(json, "about", key->description);
        write_form(json, key->form);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_words(Json *json, const char *code, const StudioWords *words)
{
    json_open(json, code, '{', JSON_ON_ONE_LINE);
#define WRITE_WORD(name) json_string(json, #name, words->name);
    STUDIO_WORDS(WRITE_WORD)
#undef WRITE_WORD
    json_close(json, '}');
}

static void send_setup(const Studio *studio, Request *request)
{
    const StudioSettings *settings = studio->settings;
    const char *address = server_address(studio->server);
    Json json = answer_begin();
    json_string(&json, "opened", settings->path);
    /* The browser keeps unsaved text under this number. It is too short to give the token away. */
    json_number(&json, "run", (uint32_t)hash_bytes(HASH_START, address, strlen(address)));
    json_open(&json, "words", '{', JSON_ON_ONE_LINE);
    write_words(&json, "en", studio_words(LANGUAGE_ENGLISH));
    write_words(&json, "ko", studio_words(LANGUAGE_KOREAN));
    json_close(&json, '}');
    json_open(&json, "form", '{', JSON_ON_ONE_LINE);
    write_form(&json, &SCENARIO_FORM);
    json_close(&json, '}');
    json_open(&json, "lessons", '{', JSON_ON_ONE_LINE);
    for (int i = 0; i < settings->lessons.count; i++) {
        json_string(&json, settings->lessons.items[i].name, settings->lessons.items[i].text);
    }
    json_close(&json, '}');
    request_answer_json(request, HTTP_OK, &json);
}

static void send_asset(Request *request, const char *route)
{
    if (text_starts_with(route, "GET /")) {
        const char *name = route + strlen("GET /");
        for (const Asset *asset = STUDIO_ASSETS; asset->name; asset++) {
            if (strcmp(asset->name, *name ? name : "index.html") == 0) {
                request_answer(request, asset->name, asset->bytes, asset->count);
                return;
            }
        }
    }
    request_refuse(request, HTTP_NOT_FOUND, "the studio has no such page");
}

/* The routes that name a scenario file. */
static bool handle_document(Studio *studio, Request *request, const char *route)
{
    bool reads = strcmp(route, "GET /file") == 0, saves = strcmp(route, "POST /file") == 0;
    bool previews = strcmp(route, "POST /preview") == 0;
    if (!reads && !saves && !previews && strcmp(route, "POST /export") != 0) {
        return false;
    }
    const char *path = request_argument(request, "name");
    if (!document_is_allowed(path, studio->settings->path)) {
        request_refuse(request, HTTP_FORBIDDEN,
                       "the studio keeps to YAML files in its own folder; give a plain name such "
                       "as lesson.yaml, and not that of a link");
    } else if (reads) {
        document_send(request, path);
    } else if (saves) {
        document_save(request, path);
    } else if (previews) {
        previews_start(&studio->previews, request, path);
    } else {
        export_start(&studio->export, request, path, studio->settings);
    }
    return true;
}

static void handle(void *context, Request *request, const char *route)
{
    Studio *studio = context;
    if (strcmp(route, "GET /setup") == 0) {
        send_setup(studio, request);
    } else if (strcmp(route, "GET /files") == 0) {
        documents_list(request);
    } else if (strcmp(route, "GET /frame") == 0) {
        previews_draw(&studio->previews, request);
    } else if (strcmp(route, "GET /verdict") == 0) {
        previews_judge(&studio->previews, request);
    } else if (strcmp(route, "GET /export") == 0) {
        export_tell(&studio->export, request);
    } else if (strcmp(route, "POST /cancel") == 0) {
        export_cancel(&studio->export, request);
    } else if (text_starts_with(route, "GET /out/") && studio->export.path &&
               strcmp(route + strlen("GET /"), studio->export.path) == 0) {
        export_send(&studio->export, request);
    } else if (!handle_document(studio, request, route)) {
        send_asset(request, route);
    }
}

static void wait_for_news(Studio *studio)
{
    const Worker *workers[] = {&studio->previews.shown.worker, &studio->previews.coming.worker,
                               &studio->export.worker};
    Descriptors descriptors = {0};
    for (int i = 0; i < COUNT_OF(workers); i++) {
        if (workers[i]->pid > 0) {
            ARRAY_PUSH(&descriptors, workers[i]->channel);
            ARRAY_PUSH(&descriptors, workers[i]->output);
        }
    }
    server_wait(studio->server, &descriptors);
    ARRAY_FREE(&descriptors);
}

Status studio_run(const StudioSettings *settings, Diagnostics *diagnostics)
{
    Studio studio = {.settings = settings};
    Status status = settings->path ? document_check(settings->path, diagnostics) : STATUS_OK;
    if (status == STATUS_OK) {
        status = server_create(&studio.server, settings->port, handle, &studio, diagnostics);
    }
    if (status != STATUS_OK) {
        return status;
    }
    settings->on_listening(settings->context, server_address(studio.server));
    while (!interrupt_signal()) {
        server_serve(studio.server);
        wait_for_news(&studio);
        previews_attend(&studio.previews);
        export_attend(&studio.export);
    }
    previews_free(&studio.previews);
    export_free(&studio.export);
    server_destroy(studio.server);
    return STATUS_INTERRUPTED;
}
