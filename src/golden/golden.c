#include "golden/golden.h"

#include "base/hash.h"
#include "base/version.h"
#include "media/sound.h"
#include "media/webvtt.h"
#include "platform/interrupt.h"
#include "raster/canvas.h"
#include "raster/mask.h"
#include "scenario/limits.h"
#include "scene/clip.h"

/* Of a key frame. Stored goldens depend on these, so each is fixed for its format. */
enum {
    REDRAWN_LONGER_SIDE = 480,
    THUMBNAIL_LONGER_SIDE = 320
};

void golden_free(Golden *golden)
{
    for (int i = 0; i < golden->fonts.count; i++) {
        free(golden->fonts.items[i].name);
    }
    for (int i = 0; i < golden->frames.count; i++) {
        free(golden->frames.items[i].image.pixels);
    }
    ARRAY_FREE(&golden->states);
    ARRAY_FREE(&golden->fonts);
    ARRAY_FREE(&golden->frames);
    ARRAY_FREE(&golden->digests);
    free(golden->first_change.image.pixels);
    free(golden->version);
    free(golden->source);
}

uint64_t golden_image_hash(Image image)
{
    uint64_t hash = hash_integer(HASH_START, (uint64_t)image.width);
    return hash_bytes(hash, image.pixels, image_size(image));
}

const GoldenFrame *golden_frame(const Golden *golden, int64_t number)
{
    for (int i = 0; i < golden->frames.count; i++) {
        if (golden->frames.items[i].number == number) {
            return &golden->frames.items[i];
        }
    }
    return NULL;
}

static int shrunk_side(int side, int longer_side)
{
    int even = 2 * (int)rint((double)side * REDRAWN_LONGER_SIDE / longer_side / 2);
    return even > LIMIT_SMALLEST_PICTURE ? even : LIMIT_SMALLEST_PICTURE;
}

/* The first format draws the lesson small. Shares all but its array of panels with the original. */
static Lesson shrunk_lesson(const Lesson *lesson)
{
    Lesson small = *lesson;
    small.panels = memory_allocate((size_t)lesson->panel_count, sizeof *small.panels);
    for (int i = 0; i < lesson->panel_count; i++) {
        small.panels[i] = lesson->panels[i];
        VideoSettings *video = &small.panels[i].presentation.video;
        int longer_side = video->width > video->height ? video->width : video->height;
        if (longer_side > REDRAWN_LONGER_SIDE) {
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

/* Averages squares of pixels, dropping those that do not fill one. The caller frees the pixels. */
static Image thumbnail_of(Image image)
{
    int side = (int_max(image.width, image.height) - 1) / THUMBNAIL_LONGER_SIDE + 1;
    side = int_min(side, int_min(image.width, image.height));
    Image small = {image.width / side, image.height / side, NULL};
    small.pixels = memory_allocate(image_size(small), 1);
    for (int y = 0; y < small.height; y++) {
        for (int x = 0; x < small.width; x++) {
            int red = 0, green = 0, blue = 0, area = side * side;
            for (int row = 0; row < side; row++) {
                const uint8_t *pixel = image_at(image, x * side, y * side + row);
                for (int column = 0; column < side; column++, pixel += 3) {
                    red += pixel[0];
                    green += pixel[1];
                    blue += pixel[2];
                }
            }
            uint8_t *mean = image_at(small, x, y);
            mean[0] = (uint8_t)((red + area / 2) / area);
            mean[1] = (uint8_t)((green + area / 2) / area);
            mean[2] = (uint8_t)((blue + area / 2) / area);
        }
    }
    return small;
}

/* Returns whether this is the first frame to differ. */
static bool add_digest(Golden *golden, const Golden *earlier, const Picture *picture)
{
    uint64_t hash = hash_integer(HASH_START, picture_hash(picture));
    uint32_t digest = (uint32_t)((hash ^ hash >> 32) & ((1U << GOLDEN_DIGEST_BITS) - 1));
    int number = golden->digests.count;
    ARRAY_PUSH(&golden->digests, digest);
    golden->shapes = hash_integer(golden->shapes, hash);
    return earlier && !golden->first_change.image.pixels &&
           (number >= earlier->digests.count || earlier->digests.items[number] != digest);
}

static Status draw_frames(Golden *golden, Clip *clip, const VideoSettings *video,
                          const Golden *earlier, Diagnostics *diagnostics)
{
    bool draws_all = golden->format >= GOLDEN_EVERY_FRAME;
    Picture *picture = picture_create();
    Canvas *canvas = canvas_create(video->width, video->height);
    Status status = STATUS_OK;
    for (int64_t number = 0, next_key = 0; next_key < golden->frames.count; number++) {
        GoldenFrame *key = &golden->frames.items[next_key];
        number = draws_all ? number : key->number;
        picture_only_hash(picture, number != key->number);
        status = interrupt_signal() ? STATUS_INTERRUPTED
                                    : clip_draw_frame(clip, number, picture, diagnostics);
        if (status != STATUS_OK) {
            break;
        }
        if (draws_all && add_digest(golden, earlier, picture)) {
            picture_only_hash(picture, false);
            status = clip_draw_frame(clip, number, picture, diagnostics);
            if (status != STATUS_OK) {
                break;
            }
            golden->first_change =
                (GoldenFrame){.number = number, .image = canvas_paint_once(picture)};
        }
        if (number == key->number) {
            canvas_paint(canvas, picture);
            key->image = (draws_all ? thumbnail_of : image_copy)(canvas_image(canvas));
            key->hash = golden_image_hash(key->image);
            next_key++;
        }
    }
    canvas_destroy(canvas);
    picture_destroy(picture);
    return status;
}

static void hash_tracks(Golden *golden, const Clip *clip, const VideoSettings *video)
{
    golden->shapes =
        hash_double(golden->shapes, (double)video->fps.numerator / video->fps.denominator);
    const Cue *cues;
    int cue_count = clip_cues(clip, &cues);
    if (cue_count > 0) {
        Buffer file = {0};
        webvtt_write(&file, cues, cue_count);
        golden->captions = hash_bytes(HASH_START, file.bytes, file.length);
        buffer_free(&file);
    }
    if (video->sound) {
        const Click *clicks;
        int click_count = clip_clicks(clip, &clicks);
        golden->sound = sound_hash(clicks, click_count,
                                   sound_sample_of_frame(clip_frame_count(clip), video->fps));
    }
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

Status golden_capture(Golden *golden, const Lesson *lesson, const char *source,
                      const Golden *earlier, Diagnostics *diagnostics)
{
    *golden = (Golden){.format = earlier ? earlier->format : GOLDEN_FORMAT,
                       .version = memory_copy_string(CAROM_VERSION),
                       .source = memory_copy_string(source)};
    Lesson small = shrunk_lesson(lesson);
    const Lesson *drawn = golden->format == GOLDEN_KEY_FRAMES_ONLY ? &small : lesson;
    const VideoSettings *video = &drawn->panels[0].presentation.video;
    Clip *clip = NULL;
    Status status = clip_create(&clip, drawn, (ClipOptions){0}, diagnostics);
    if (status == STATUS_OK) {
        choose_frames(golden, clip, earlier);
        status = draw_frames(golden, clip, video, earlier, diagnostics);
        if (golden->format >= GOLDEN_EVERY_FRAME) {
            hash_tracks(golden, clip, video);
        }
        note_hashes(golden, lesson, clip);
        clip_destroy(clip);
    }
    free(small.panels);
    return interrupt_signal() ? STATUS_INTERRUPTED : status;
}
