#include "studio/draft.h"

#include <string.h>

#include "media/png.h"
#include "platform/worker.h"
#include "report/html/problem.h"
#include "run/run.h"
#include "scene/clip.h"
#include "studio/http.h"

enum {
    WIDTH = 960,
    HEIGHT = 540,
    LEAST_SIDE = 16,
    MOST_MARKS = 300,
    LEAST_FIGURES = 3,
    MOST_FIGURES = 15
};

typedef struct {
    const Draft *draft;
    int channel;
    Diagnostics diagnostics;
    Lesson lesson;
    Clip *clip;
    Picture *picture;
    Canvas *canvas;
    PngFrames *frames;
} Showing;

static int scaled_side(int side, double scale)
{
    return (int)greater(2 * rint(side * scale / 2), LEAST_SIDE);
}

/* The clip lists its impacts only if it has sound, which changes no pixel. */
static void adapt_video(Lesson *lesson)
{
    for (int i = 0; i < lesson->panel_count; i++) {
        VideoSettings *video = &lesson->panels[i].presentation.video;
        double scale =
            lesser(1, lesser(WIDTH / (double)video->width, HEIGHT / (double)video->height));
        video->width = scaled_side(video->width, scale);
        video->height = scaled_side(video->height, scale);
        video->sound = true;
    }
}

static void send_json(const Showing *showing, Json *json)
{
    Buffer text = answer_end(json);
    channel_send(showing->channel, text.bytes, text.length);
    buffer_free(&text);
}

static void write_place(Json *json, Place place)
{
    json_number(json, "line", place.line);
    json_number(json, "column", place.column);
}

static void write_messages(Json *json, Diagnostics *diagnostics)
{
    json_open(json, "messages", '[', JSON_ON_ONE_LINE);
    for (int i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *item = &diagnostics->list.items[i];
        json_open(json, NULL, '{', JSON_ON_ONE_LINE);
        json_string(json, "text", item->message);
        json_boolean(json, "warning", item->is_warning);
        write_place(json, item->place);
        json_close(json, '}');
    }
    json_close(json, ']');
    diagnostics_forget(diagnostics);
}

/* The marks are the frames of impacts. The poster is a frame that shows the first one's outcome. */
static void write_timeline(Json *json, const Showing *showing)
{
    FrameRate rate = showing->lesson.panels[0].presentation.video.fps;
    double fps = (double)rate.numerator / rate.denominator;
    double count = (double)clip_frame_count(showing->clip);
    json_number(json, "fps", fps);
    json_number(json, "frames", count);

    const Click *clicks;
    int click_count = clip_clicks(showing->clip, &clicks);
    double last = -INFINITY;
    json_open(json, "marks", '[', JSON_ON_ONE_LINE);
    for (int i = 0; i < click_count; i++) {
        double frame = lesser(ceil(clicks[i].time * fps), count - 1);
        if (frame - last > count / MOST_MARKS) {
            json_number(json, NULL, frame);
            last = frame;
        }
    }
    json_close(json, ']');

    const int64_t *keys;
    int key = clip_key_frames(showing->clip, &keys) - 1;
    while (key > 0 && (click_count == 0 || (double)keys[key - 1] > clicks[0].time * fps)) {
        key--;
    }
    json_number(json, "poster", (double)keys[key]);
}

static void write_answers(Json *json, const Showing *showing)
{
    Language language = showing->draft->language;
    json_open(json, "answers", '[', JSON_ON_ONE_LINE);
    for (int panel = 0; panel < showing->lesson.panel_count; panel++) {
        const Scenario *scenario = &showing->lesson.panels[panel];
        Page page = page_of(NULL, language, scenario, NULL);
        for (int i = 0; i < scenario->problem.variables.count; i++) {
            const Variable *variable = &scenario->problem.variables.items[i];
            if (variable->role == ROLE_ASKED) {
                json_open(json, NULL, '{', JSON_ON_ONE_LINE);
                json_string(json, "panel", scenario->presentation.label);
                json_string(json, "name", page_variable_name(&page, variable).text);
                json_string(json, "value", answer_text(variable).text);
                json_string(json, "aside", answer_aside(solution_words(language), variable).text);
                json_close(json, '}');
            }
        }
    }
    json_close(json, ']');
}

/* The run's value as it could be typed in the claim's place, with the figures that its tolerance
 * needs. For the caller to free; NULL if there is no such value. */
static char *retyped_claim(const ClaimResult *result)
{
    const Claim *claim = result->claim;
    if (claim->kind == CLAIM_FAILS || !isfinite(result->result)) {
        return NULL;
    }
    if (claim->kind == CLAIM_COLLISIONS) {
        return string_printf("%.0f", result->result);
    }
    double value = claim_in_typed_unit(claim, result->result);
    char number[32];
    for (int figures = LEAST_FIGURES; figures <= MOST_FIGURES; figures++) {
        snprintf(number, sizeof number, "%#.*g", figures, value);
        bool is_plain = !strchr(number, '+') || fabs(value) >= 1e6;
        if (is_plain && fabs(strtod(number, NULL) - value) * claim->unit_size < claim->tolerance) {
            break;
        }
    }
    int length = (int)strlen(number);
    return string_printf("%.*s%s%s", length - (number[length - 1] == '.'), number,
                         unit_gap(claim->unit), claim->unit);
}

static void write_wrong_claim(Json *json, const ClaimResult *result)
{
    const Claim *claim = result->claim;
    char *found = retyped_claim(result);
    json_open(json, NULL, '{', JSON_ON_ONE_LINE);
    json_string(json, "typed", claim->typed);
    json_string(json, "found", found);
    write_place(json, claim->place);
    json_close(json, '}');
    free(found);
}

static void write_run(Json *json, const Verification *run, Language language)
{
    json_open(json, NULL, '{', JSON_ON_ONE_LINE);
    json_boolean(json, "passed", run->passed);
    json_boolean(json, "physical", run->is_physical);
    json_number(json, "collisions", (double)run->collisions.total);
    json_open(json, "broken", '[', JSON_ON_ONE_LINE);
    for (int check = 0; check < CHECK_EXPECT; check++) {
        if (!run->checks[check].passed) {
            json_string(json, NULL, report_words(language)->about[check].name);
        }
    }
    json_close(json, ']');
    json_open(json, "claims", '[', JSON_ON_ONE_LINE);
    for (int i = 0, wrong = 0; i < run->claims.count && wrong < MOST_MESSAGES; i++) {
        if (!run->claims.items[i].passed) {
            write_wrong_claim(json, &run->claims.items[i]);
            wrong++;
        }
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void send_verdict(Showing *showing)
{
    Json json = answer_begin();
    Status status = STATUS_OK;
    json_open(&json, "runs", '[', JSON_ON_ONE_LINE);
    for (int i = 0; i < showing->lesson.panel_count && status == STATUS_OK; i++) {
        const Scenario *scenario = &showing->lesson.panels[i];
        Verification run;
        status = run_verify(&run, &scenario->model, &scenario->claims, (RunObserver){0},
                            &showing->diagnostics);
        if (status == STATUS_OK) {
            write_run(&json, &run, showing->draft->language);
            verification_free(&run);
        }
    }
    json_close(&json, ']');
    json_boolean(&json, "finished", status == STATUS_OK);
    write_messages(&json, &showing->diagnostics);
    send_json(showing, &json);
}

static Status send_frame(Showing *showing, int64_t frame)
{
    int64_t last = clip_frame_count(showing->clip) - 1;
    Status status = clip_draw_frame(showing->clip, frame < last ? frame : last, showing->picture,
                                    &showing->diagnostics);
    if (status == STATUS_OK) {
        canvas_paint(showing->canvas, showing->picture);
        const Buffer *png = png_frames_encode(showing->frames, showing->canvas);
        channel_send(showing->channel, png->bytes, png->length);
    }
    return status;
}

static Status send_plan(Showing *showing)
{
    const Draft *draft = showing->draft;
    Status status = lesson_load_text(&showing->lesson, draft->path, draft->text, (Overrides){0},
                                     &showing->diagnostics);
    if (status == STATUS_OK) {
        adapt_video(&showing->lesson);
        status =
            clip_create(&showing->clip, &showing->lesson, (ClipOptions){0}, &showing->diagnostics);
    }
    Json json = answer_begin();
    if (status == STATUS_OK) {
        channel_send(showing->channel, "", 0);
        json_number(&json, "draft", draft->number);
        write_timeline(&json, showing);
        write_answers(&json, showing);
    }
    write_messages(&json, &showing->diagnostics);
    send_json(showing, &json);
    return status;
}

/* The process ends with this, so nothing is freed. */
int draft_serve(void *context, int channel)
{
    static Showing showing;
    showing = (Showing){.draft = context, .channel = channel};
    Status status = send_plan(&showing);
    if (status != STATUS_OK) {
        return (int)status;
    }
    const VideoSettings *video = &showing.lesson.panels[0].presentation.video;
    showing.picture = picture_create();
    showing.canvas = canvas_create(video->width, video->height);
    showing.frames = png_frames_create(video->width, video->height);
    Buffer message = {0};
    while (status == STATUS_OK && channel_receive(channel, &message)) {
        int64_t question;
        memcpy(&question, message.bytes, sizeof question);
        if (question == DRAFT_VERDICT) {
            send_verdict(&showing);
        } else {
            status = send_frame(&showing, question);
        }
    }
    for (int i = 0; i < showing.diagnostics.list.count; i++) {
        fprintf(stderr, "%s\n", showing.diagnostics.list.items[i].message);
    }
    buffer_free(&message);
    return (int)status;
}
