#include "golden/capture.h"

#include "platform/interrupt.h"
#include "raster/canvas.h"
#include "scenario/limits.h"
#include "scene/clip.h"

/* Stored goldens depend on this, so it is fixed for the manifest's version. */
enum {
    LONGER_SIDE = 480
};

static int shrunk_side(int side, int longer_side)
{
    int even = 2 * (int)rint((double)side * LONGER_SIDE / longer_side / 2);
    return even > LIMIT_SMALLEST_PICTURE ? even : LIMIT_SMALLEST_PICTURE;
}

/* Shares all but its array of panels with the original. */
static Lesson shrunk_lesson(const Lesson *lesson)
{
    Lesson small = *lesson;
    small.panels = memory_allocate((size_t)lesson->panel_count, sizeof *small.panels);
    for (int i = 0; i < lesson->panel_count; i++) {
        small.panels[i] = lesson->panels[i];
        VideoSettings *video = &small.panels[i].presentation.video;
        int longer_side = video->width > video->height ? video->width : video->height;
        if (longer_side > LONGER_SIDE) {
            video->width = shrunk_side(video->width, longer_side);
            video->height = shrunk_side(video->height, longer_side);
        }
    }
    return small;
}

static void choose_frames(Golden *golden, const Clip *clip, const Golden *earlier)
{
    int64_t last = clip_frame_count(clip) - 1;
    if (earlier) {
        for (int i = 0; i < earlier->frames.count && earlier->frames.items[i].number < last; i++) {
            ARRAY_PUSH(&golden->frames, (GoldenFrame){.number = earlier->frames.items[i].number});
        }
    } else {
        const int64_t *numbers = NULL;
        int count = clip_key_frames(clip, &numbers);
        for (int i = 0; i < count && numbers[i] < last; i++) {
            ARRAY_PUSH(&golden->frames, (GoldenFrame){.number = numbers[i]});
        }
    }
    ARRAY_PUSH(&golden->frames, (GoldenFrame){.number = last});
}

static void paint_frame(GoldenFrame *frame, const Picture *picture)
{
    frame->image = canvas_paint_once(picture);
    frame->hash = golden_image_hash(frame->image);
}

static Status draw_frames(Golden *golden, Clip *clip, Diagnostics *diagnostics)
{
    Picture *picture = picture_create();
    Status status = STATUS_OK;
    for (int i = 0; i < golden->frames.count && status == STATUS_OK; i++) {
        status = clip_draw_frame(clip, golden->frames.items[i].number, picture, diagnostics);
        if (status == STATUS_OK) {
            paint_frame(&golden->frames.items[i], picture);
        }
    }
    picture_destroy(picture);
    return interrupt_signal() ? STATUS_INTERRUPTED : status;
}

static void note_hashes(Golden *golden, const Lesson *lesson, const Clip *clip)
{
    golden->scenario = lesson->fingerprint;
    for (int i = 0; i < lesson->panel_count; i++) {
        ARRAY_PUSH(&golden->states, clip_state_hash(clip, i));
    }
    for (int i = 0; i < fonts_used_count(clip_fonts(clip)); i++) {
        FontIdentity font = fonts_used(clip_fonts(clip), i);
        ARRAY_PUSH(&golden->fonts, (GoldenFont){memory_copy_string(font.name), font.hash});
    }
}

Status golden_capture(Golden *golden, const Lesson *lesson, const Golden *earlier,
                      Diagnostics *diagnostics)
{
    *golden = (Golden){0};
    Lesson small = shrunk_lesson(lesson);
    Clip *clip = NULL;
    Status status = clip_create(&clip, &small, (ClipOptions){0}, diagnostics);
    if (status == STATUS_OK) {
        choose_frames(golden, clip, earlier);
        status = draw_frames(golden, clip, diagnostics);
        note_hashes(golden, lesson, clip);
        clip_destroy(clip);
    }
    free(small.panels);
    return status;
}
