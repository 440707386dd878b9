#include "studio/preview.h"

#include <string.h>

#include "platform/system.h"
#include "studio/draft.h"

/* A worker that has been at one frame or verdict for this many seconds is on a heavy scene. */
#define HEAVY 0.2

static void drop(Preview *preview, HttpStatus status, const char *reason)
{
    for (int i = 0; i < preview->waiters.count; i++) {
        request_refuse(preview->waiters.items[i].request, status, reason);
    }
    ARRAY_FREE(&preview->waiters);
    worker_free(&preview->worker);
    *preview = (Preview){0};
}

static void cancel(Preview *preview)
{
    drop(preview, HTTP_GONE, "a newer text has replaced this one");
}

static void await_answer(Preview *preview, Request *request, const char *name)
{
    if (preview->waiters.count == 0) {
        preview->busy_since = system_clock();
    }
    ARRAY_PUSH(&preview->waiters, (Waiter){request, name});
}

void previews_start(Previews *previews, Request *request, const char *path)
{
    cancel(&previews->coming);
    if (previews->shown.waiters.count > 0 && system_clock() - previews->shown.busy_since > HEAVY) {
        cancel(&previews->shown);
    }
    bool is_korean = strcmp(request_argument(request, "language"), "ko") == 0;
    Draft draft = {.number = ++previews->count,
                   .path = path,
                   .text = request_text(request),
                   .language = is_korean ? LANGUAGE_KOREAN : LANGUAGE_ENGLISH};
    int error = worker_start(&previews->coming.worker, draft_serve, &draft);
    if (error) {
        request_refuse(request, HTTP_FAILED, strerror(error));
        return;
    }
    previews->coming.number = draft.number;
    await_answer(&previews->coming, request, "plan.json");
}

static void ask(Preview *shown, Request *request, int64_t question, const char *name)
{
    if (shown->worker.pid == 0 ||
        strtol(request_argument(request, "draft"), NULL, 10) != shown->number) {
        request_refuse(request, HTTP_GONE, "a newer text has replaced this one");
        return;
    }
    await_answer(shown, request, name);
    channel_send(shown->worker.channel, &question, sizeof question);
}

void previews_draw(Previews *previews, Request *request)
{
    int64_t frame = strtoll(request_argument(request, "frame"), NULL, 10);
    ask(&previews->shown, request, frame < 0 ? 0 : frame, "frame.png");
}

void previews_judge(Previews *previews, Request *request)
{
    ask(&previews->shown, request, DRAFT_VERDICT, "verdict.json");
}

/* Returns whether the worker has said that it is ready to draw. */
static bool attend(Preview *preview)
{
    bool is_ready = false;
    Buffer message = {0};
    worker_attend(&preview->worker);
    while (preview->waiters.count > 0 && worker_take(&preview->worker, &message)) {
        if (message.length == 0) {
            is_ready = true;
            continue;
        }
        Waiter *waiters = preview->waiters.items;
        request_answer(waiters->request, waiters->name, message.bytes, message.length);
        memmove(waiters, waiters + 1, (size_t)--preview->waiters.count * sizeof *waiters);
        preview->busy_since = system_clock();
    }
    buffer_free(&message);
    if (preview->worker.pid == 0) {
        const Buffer *printed = &preview->worker.printed;
        drop(preview, HTTP_FAILED,
             printed->length > 0 ? printed->bytes
                                 : "the picture could not be made; try a smaller scene");
    }
    return is_ready;
}

void previews_attend(Previews *previews)
{
    attend(&previews->shown);
    if (attend(&previews->coming)) {
        cancel(&previews->shown);
        previews->shown = previews->coming;
        previews->coming = (Preview){0};
    }
}

void previews_free(Previews *previews)
{
    cancel(&previews->coming);
    cancel(&previews->shown);
}
