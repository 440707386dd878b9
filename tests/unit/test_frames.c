/* From pictures to the bytes that ffmpeg is fed. */
#include <string.h>

#include "base/hash.h"
#include "base/random.h"
#include "media/pipeline.h"
#include "media/png.h"
#include "media/yuv_frame.h"
#include "support/scratch.h"
#include "support/testing.h"

/* Neither side is a whole number of tiles. */
enum {
    WIDTH = 150,
    HEIGHT = 70,
    FRAMES = 24
};

/* A disc that moves, but is held on every other frame. */
static void draw_moment(Picture *picture, int64_t frame)
{
    double step = floor((double)frame / 2);
    picture_begin(picture, WIDTH, HEIGHT, (Color)COLOR_HEX(0x10141c));
    picture_disc(picture, (Vec2){30, 30}, 12, (Color)COLOR_HEX(0xe69f00));
    picture_disc(picture, (Vec2){13.3 * step, 6.1 * step}, 9, (Color)COLOR_HEX(0x56b4e9));
}

static bool png_decode(const void *bytes, size_t count, Image *image)
{
    Scratch *scratch = scratch_create();
    bool loaded = png_load(scratch_write_bytes(scratch, "a.png", bytes, count), image);
    scratch_destroy(scratch);
    return loaded;
}

static void assert_decodes_to(const Buffer *file, Image expected)
{
    Image decoded;
    assert_true(png_decode(file->bytes, file->length, &decoded));
    assert_int_equal(decoded.width, expected.width);
    assert_int_equal(decoded.height, expected.height);
    assert_memory_equal(decoded.pixels, expected.pixels,
                        3 * (size_t)expected.width * (size_t)expected.height);
    free(decoded.pixels);
}

static void assert_same_bytes(const Buffer *a, const Buffer *b)
{
    assert_int_equal(a->length, b->length);
    assert_memory_equal(a->bytes, b->bytes, a->length);
}

TEST(both_encoders_keep_every_pixel_of_noise)
{
    Canvas *canvas = canvas_create(2 * WIDTH, HEIGHT);
    Image image = canvas_image(canvas);
    Random random = {7};
    for (int i = 0; i < 3 * image.width * image.height; i++) {
        image.pixels[i] = (uint8_t)random_bits(&random);
    }
    Buffer file = {0};
    png_encode(image, &file);
    assert_decodes_to(&file, image);
    PngFrames *frames = png_frames_create(image.width, image.height);
    assert_decodes_to(png_frames_encode(frames, canvas), image);

    Image damaged;
    assert_false(png_decode(file.bytes, file.length / 2, &damaged));
    assert_false(png_decode("not a picture", 13, &damaged));
    assert_false(png_load("no such file.png", &damaged));
    png_frames_destroy(frames);
    buffer_free(&file);
    canvas_destroy(canvas);
}

TEST(reusing_what_did_not_change_gives_the_bytes_of_a_fresh_start)
{
    Picture *picture = picture_create();
    Canvas *canvas = canvas_create(WIDTH, HEIGHT);
    PngFrames *frames = png_frames_create(WIDTH, HEIGHT);
    Buffer yuv = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        draw_moment(picture, frame);
        canvas_paint(canvas, picture);
        const Buffer *png = png_frames_encode(frames, canvas);
        yuv_frame_update(&yuv, canvas);
        assert_decodes_to(png, canvas_image(canvas));

        PngFrames *fresh_frames = png_frames_create(WIDTH, HEIGHT);
        Buffer fresh_yuv = {0};
        yuv_frame_update(&fresh_yuv, canvas);
        assert_same_bytes(png, png_frames_encode(fresh_frames, canvas));
        assert_same_bytes(&yuv, &fresh_yuv);
        png_frames_destroy(fresh_frames);
        buffer_free(&fresh_yuv);
    }
    buffer_free(&yuv);
    png_frames_destroy(frames);
    canvas_destroy(canvas);
    picture_destroy(picture);
}

TEST(yuv_follows_the_bt709_formula)
{
    Picture *picture = picture_create();
    Canvas *canvas = canvas_create(2, 2);
    Buffer yuv = {0};
    for (int i = 0; i < 6 * 6 * 6; i++) {
        Color color = {(uint8_t)(i % 6 * 51), (uint8_t)(i / 6 % 6 * 51), (uint8_t)(i / 36 * 51),
                       255};
        picture_begin(picture, 2, 2, color);
        canvas_paint(canvas, picture);
        yuv_frame_update(&yuv, canvas);
        double luma = (0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b) / 255;
        const uint8_t *planes = (const uint8_t *)yuv.bytes;
        assert_near(planes[3], 16 + 219 * luma, 0.51);
        assert_near(planes[4], 128 + 224 * (color.b / 255.0 - luma) / 1.8556, 0.51);
        assert_near(planes[5], 128 + 224 * (color.r / 255.0 - luma) / 1.5748, 0.51);
    }
    buffer_free(&yuv);
    canvas_destroy(canvas);
    picture_destroy(picture);
}

typedef struct {
    int64_t taken, failing_draw, failing_take;
    uint64_t hash;
} Tally;

static Status draw(void *context, int64_t index, Picture *picture)
{
    draw_moment(picture, index);
    return index == ((Tally *)context)->failing_draw ? STATUS_BAD_INPUT : STATUS_OK;
}

static Status take(void *context, EncodedFrame frame)
{
    Tally *tally = context;
    assert_int_equal(frame.index, tally->taken++);
    tally->hash = hash_bytes(tally->hash, frame.png->bytes, frame.png->length);
    tally->hash = hash_bytes(tally->hash, frame.yuv->bytes, frame.yuv->length);
    return frame.index == tally->failing_take ? STATUS_SURROUNDINGS : STATUS_OK;
}

static Status run(Tally *tally, int threads, int64_t count)
{
    return pipeline_run(&(Pipeline){WIDTH, HEIGHT, count, threads, true, true, tally, draw, take});
}

TEST(the_number_of_threads_changes_no_byte)
{
    const int64_t counts[] = {1, 2, FRAMES};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        Tally alone = {0, -1, -1, HASH_START};
        assert_int_equal(run(&alone, 1, counts[i]), STATUS_OK);
        assert_int_equal(alone.taken, counts[i]);
        for (int threads = 2; threads < 50; threads += threads - 1) {
            Tally shared = {0, -1, -1, HASH_START};
            assert_int_equal(run(&shared, threads, counts[i]), STATUS_OK);
            assert_int_equal(shared.hash, alone.hash);
        }
    }
}

TEST(the_first_failure_stops_the_pipeline)
{
    Tally drawing = {0, 10, -1, HASH_START};
    assert_int_equal(run(&drawing, 3, FRAMES), STATUS_BAD_INPUT);
    assert_true(drawing.taken <= 10);
    Tally taking = {0, -1, 10, HASH_START};
    assert_int_equal(run(&taking, 3, FRAMES), STATUS_SURROUNDINGS);
    assert_int_equal(taking.taken, 11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_encoders_keep_every_pixel_of_noise),
        cmocka_unit_test(reusing_what_did_not_change_gives_the_bytes_of_a_fresh_start),
        cmocka_unit_test(yuv_follows_the_bt709_formula),
        cmocka_unit_test(the_number_of_threads_changes_no_byte),
        cmocka_unit_test(the_first_failure_stops_the_pipeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
