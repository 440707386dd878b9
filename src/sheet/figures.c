#include "sheet/figures.h"

#include <string.h>

#include "media/png.h"
#include "report/html/markup.h"
#include "scene/clip.h"
#include "words/sheet.h"

enum {
    PICTURE_WIDTH = 1600, /* pixels: over 200 to the inch across a page */
    STROBE_HEIGHT = 900,
    MOST_STROBE_BALLS = 5,
    MOST_STROBE_COLLISIONS = 8,
    MOST_FLASHES = 12
};

#define WIDEST_SPEED_RATIO 12.0

static void append_base64(Buffer *out, const Buffer *data)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < data->length; at += 3) {
        size_t count = data->length - at < 3 ? data->length - at : 3;
        unsigned char bytes[3] = {0};
        memcpy(bytes, data->bytes + at, count);
        uint32_t bits = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
        for (size_t i = 0; i < 4; i++) {
            buffer_append(out, i <= count ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
        }
    }
}

static void write_figure(Buffer *out, const Picture *picture, const char *description,
                         const char *caption)
{
    Image image = canvas_paint_once(picture);
    Buffer file = {0};
    png_encode(image, &file);
    WRITE(out, "<figure class=\"picture\"><img alt=\"{1}\" src=\"data:image/png;base64,",
          description);
    append_base64(out, &file);
    WRITE(out, "\">\n<figcaption>{1}</figcaption></figure>\n", caption);
    buffer_free(&file);
    free(image.pixels);
}

/* Equal flashes show a few bodies that move at like speeds, and do not swing back over their own
 * images. */
static bool suits_strobe(const Exercise *exercise)
{
    const Verification *run = &exercise->runs[0];
    const Model *model = run->model;
    if (exercise->lesson->panel_count > 1 || model_moving_balls(model) > MOST_STROBE_BALLS ||
        run->collisions.total > MOST_STROBE_COLLISIONS || run->first_groups.count == 0 ||
        model->strings.count + model->springs.count + model->pushes.count > 0) {
        return false;
    }
    for (int i = 0; i < model->balls.count; i++) {
        if (model->balls.items[i].pivot != PIVOT_NONE) {
            return false;
        }
    }
    const ImpactGroup *group = &run->first_groups.items[0].group;
    double before = 0, after = 0, slowest = INFINITY;
    for (int i = 0; i < group->ball_count; i++) {
        double speed = vec2_length(group->balls[i].velocity_after);
        before = greater(before, vec2_length(group->balls[i].velocity_before));
        after = greater(after, speed);
        slowest = lesser(slowest, speed);
    }
    return before > 0 ? before <= WIDEST_SPEED_RATIO * after
                      : after <= WIDEST_SPEED_RATIO * slowest;
}

/* For paper: none of the video's pacing, cards or words. */
static VideoSettings print_settings(const VideoSettings *video)
{
    return (VideoSettings){.width = PICTURE_WIDTH,
                           .height = STROBE_HEIGHT,
                           .fps = {10, 1},
                           .has_hold = true,
                           .hold = 1,
                           .slow_factor = 1,
                           .has_show = true,
                           .show = SHOW_LABELS | SHOW_GRID,
                           .has_graphs = true,
                           .has_view = video->has_view,
                           .view = video->view,
                           .view_place = video->view_place,
                           .theme = THEME_PRINT,
                           .language = video->language,
                           .font = video->font,
                           .text_size = 1.4,
                           .hidden = HEADING_TITLE | HEADING_RESTITUTION | HEADING_SPEED};
}

static Status draw_both(Figures *figures, const Exercise *exercise, Clip *clip,
                        Diagnostics *diagnostics)
{
    const Scenario *first = &exercise->lesson->panels[0];
    const SheetWords *words = sheet_words(first->presentation.video.language);
    Picture *picture = picture_create();
    Status status = clip_draw_givens(clip, PICTURE_WIDTH, picture, diagnostics);
    if (status == STATUS_OK) {
        write_figure(&figures->diagram, picture, words->diagram, words->not_to_scale);
    }
    if (status == STATUS_OK && suits_strobe(exercise)) {
        double interval = figure_round_step(first->model.duration / MOST_FLASHES);
        status = clip_draw_strobe(clip, interval, picture, diagnostics);
        if (status == STATUS_OK) {
            write_figure(
                &figures->strobe, picture, words->strobe,
                LABEL(words->strobe_note, gauge_constant(MEASURE_TIME, interval).text).text);
        }
    }
    picture_destroy(picture);
    return status;
}

Status figures_draw(Figures *figures, const Exercise *exercise, Diagnostics *diagnostics)
{
    *figures = (Figures){0};
    Lesson printed = *exercise->lesson;
    printed.panels = memory_allocate((size_t)printed.panel_count, sizeof *printed.panels);
    for (int i = 0; i < printed.panel_count; i++) {
        printed.panels[i] = exercise->lesson->panels[i];
        Presentation *presentation = &printed.panels[i].presentation;
        presentation->video = print_settings(&presentation->video);
        presentation->title = presentation->question = "";
    }
    Clip *clip = NULL;
    Status status = clip_create(&clip, &printed, (ClipOptions){0}, diagnostics);
    if (status == STATUS_OK) {
        status = draw_both(figures, exercise, clip, diagnostics);
    }
    clip_destroy(clip);
    free(printed.panels);
    return status;
}

void figures_free(Figures *figures)
{
    buffer_free(&figures->diagram);
    buffer_free(&figures->strobe);
}
