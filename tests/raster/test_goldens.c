/* Small pictures, one subject each, whose pixels must never move by accident. They also show that
 * every compiler paints alike. Text is in a font that the test builds. `make raster-goldens`
 * records them again. */
#include "golden/difference.h"
#include "media/png.h"
#include "platform/outputs.h"
#include "support/built_font.h"
#include "support/painting.h"
#include "support/testing.h"

enum {
    WIDTH = 128,
    HEIGHT = 64
};

static const Color NIGHT = COLOR_HEX(0x11151c);
static const Color BLUE = COLOR_HEX(0x56b4e9);
static const Color GLASS = {230, 159, 0, 128};

static void tiny_discs(Picture *picture)
{
    for (int row = 0; row < 6; row++) {
        for (int column = 0; column < 12; column++) {
            picture_disc(picture, vec2(8 + column * 10.08, 7 + row * 10.17), 0.3 + row * 0.8, BLUE);
        }
    }
}

static void large_discs(Picture *picture)
{
    picture_disc(picture, vec2(30.3, 32.6), 31.9, BLUE);
    picture_disc(picture, vec2(115.3, 50.6), 70.2, GLASS);
}

static void rimmed_discs(Picture *picture)
{
    picture_rimmed_disc(picture, vec2(24.3, 32.6), 20, 3, GLASS, BLUE);
    picture_rimmed_disc(picture, vec2(56.7, 20.1), 9, 1, WHITE, BLUE);
    picture_rimmed_disc(picture, vec2(138.2, 64.4), 70, 4, GLASS, WHITE);
}

static void circles(Picture *picture)
{
    picture_circle(picture, vec2(22.2, 32), 18, (Stroke){.width = 0.5, .color = WHITE});
    picture_circle(picture, vec2(64.5, 32), 18, (Stroke){3, BLUE, 7, 4.3, false});
    picture_circle(picture, vec2(106, 32), 18, (Stroke){3, GLASS, 0, 6.28, true});
}

static void rectangles(Picture *picture)
{
    picture_rect(picture, (Rect){{4.5, 4.25}, {38, 59.75}}, 0, BLUE);
    picture_rect(picture, (Rect){{44.3, 4.6}, {82.1, 59}}, 11, BLUE);
    picture_rect(picture, (Rect){{20, 24}, {124, 40}}, 99, GLASS);
}

static void rectangle_outlines(Picture *picture)
{
    picture_rect_outline(picture, (Rect){{6, 6}, {38, 58}}, 0,
                         (Stroke){.width = 5, .color = GLASS});
    picture_rect_outline(picture, (Rect){{47.3, 6.6}, {81, 58}}, 9,
                         (Stroke){.width = 1.5, .color = BLUE});
    picture_rect_outline(picture, (Rect){{89, 6}, {122, 58}}, 9, (Stroke){2, WHITE, 6, 4, false});
}

static void thin_lines(Picture *picture)
{
    for (int i = 0; i < 8; i++) {
        picture_line(picture, vec2(4, 4.5 + i * 4), vec2(124, 4.5 + i * 8),
                     (Stroke){.width = 0.25 + i * 0.25, .color = WHITE});
    }
}

static void caps_and_dashes(Picture *picture)
{
    picture_line(picture, vec2(8, 8), vec2(56, 12), (Stroke){7, BLUE, 0, 0, false});
    picture_line(picture, vec2(70, 8), vec2(118, 12), (Stroke){7, BLUE, 0, 0, true});
    picture_line(picture, vec2(8, 24), vec2(120, 30), (Stroke){3, WHITE, 10, 5, false});
    picture_line(picture, vec2(8, 37), vec2(120, 43), (Stroke){5, BLUE, 9, 9, true});
    picture_line(picture, vec2(8, 51), vec2(120, 57), (Stroke){4, WHITE, 0, 8, true});
}

static void translucent_polyline(Picture *picture)
{
    const Vec2 points[] = {{8, 54}, {40, 8}, {46, 56}, {12, 16}, {118, 30}, {80, 30}, {110, 54}};
    picture_polyline(picture, points, COUNT_OF(points), (Stroke){.width = 8, .color = GLASS});
}

static void star(Picture *picture)
{
    const Vec2 points[] = {{64, 3}, {82, 60}, {34, 24}, {94, 24}, {46, 60}};
    picture_polygon(picture, points, COUNT_OF(points), GLASS);
}

static void arrows(Picture *picture)
{
    picture_arrow(picture, vec2(8, 56), vec2(60, 6), (ArrowStyle){4, 16, 14, WHITE});
    picture_arrow(picture, vec2(100, 30), vec2(14, 20), (ArrowStyle){6, 22, 20, GLASS});
    for (int i = 1; i <= 4; i++) {
        picture_arrow(picture, vec2(40 + i * 18, 60), vec2(40 + i * 18, 60 - i * 6),
                      (ArrowStyle){4, 16, 14, BLUE});
    }
}

static void clips(Picture *picture)
{
    for (int i = 0; i < 2; i++) {
        picture_clip(picture, (Rect){{4.5 + i * 62, 4.5}, {61.5 + i * 62, 59.5}}, 16 * i);
        picture_disc(picture, vec2(64, 10), 42, BLUE);
        picture_disc(picture, vec2(120 * i, 58), 14, WHITE);
    }
}

static void small_text(Picture *picture, Fonts *fonts)
{
    picture_text(picture, fonts, "abc (12)", vec2(4.3, 26.4), ALIGN_LEFT, (TextStyle){.size = 21},
                 WHITE);
    picture_text(picture, fonts, "cab bac", vec2(124, 54), ALIGN_RIGHT, (TextStyle){.size = 11},
                 BLUE);
}

static void overlapping_contours(Picture *picture, Fonts *fonts)
{
    picture_text(picture, fonts, "cc", vec2(64, 58), ALIGN_CENTER, (TextStyle){.size = 75}, GLASS);
}

static void giant_glyph(Picture *picture, Fonts *fonts)
{
    picture_text(picture, fonts, "b", vec2(-10, 270), ALIGN_LEFT, (TextStyle){.size = 400}, GLASS);
}

typedef struct {
    const char *name;
    void (*draw)(Picture *picture);
    void (*write)(Picture *picture, Fonts *fonts);
} Subject;

static const Subject SUBJECTS[] = {
    {"tiny-discs", .draw = tiny_discs},
    {"large-discs", .draw = large_discs},
    {"rimmed-discs", .draw = rimmed_discs},
    {"circles", .draw = circles},
    {"rectangles", .draw = rectangles},
    {"rectangle-outlines", .draw = rectangle_outlines},
    {"thin-lines", .draw = thin_lines},
    {"caps-and-dashes", .draw = caps_and_dashes},
    {"translucent-polyline", .draw = translucent_polyline},
    {"star", .draw = star},
    {"arrows", .draw = arrows},
    {"clips", .draw = clips},
    {"small-text", .write = small_text},
    {"overlapping-contours", .write = overlapping_contours},
    {"giant-glyph", .write = giant_glyph},
};

static Image paint(const Subject *subject)
{
    Picture *picture = picture_create();
    picture_begin(picture, WIDTH, HEIGHT, NIGHT);
    if (subject->draw) {
        subject->draw(picture);
        return painting_finish(picture);
    }
    Scratch *scratch = scratch_create();
    Fonts *fonts = built_font_open(scratch);
    subject->write(picture, fonts);
    Image image = painting_finish(picture);
    fonts_destroy(fonts);
    scratch_destroy(scratch);
    return image;
}

static void save(const char *path, Image image)
{
    Buffer file = {0};
    png_encode(image, &file);
    Diagnostics diagnostics = {0};
    Outputs *outputs = outputs_create();
    assert_int_equal(outputs_write(outputs, path, file.bytes, file.length, &diagnostics),
                     STATUS_OK);
    assert_int_equal(outputs_commit(outputs, &diagnostics), STATUS_OK);
    outputs_destroy(outputs);
    buffer_free(&file);
}

static void show_difference(const Subject *subject, Image expected, Image actual)
{
    char *path = string_printf("out/raster-goldens/%s.png", subject->name);
    Image picture = difference_picture(expected, actual);
    save(path, picture);
    print_error("see %s\n", path);
    free(picture.pixels);
    free(path);
}

static void matches_its_golden(void **state)
{
    const Subject *subject = *state;
    char *path = string_printf("tests/raster/goldens/%s.png", subject->name);
    Image actual = paint(subject);
    if (getenv("RECORD_GOLDENS")) {
        save(path, actual);
    }
    Image expected;
    assert_true(png_load(path, &expected));
    int64_t differing_pixels = difference_count(expected, actual);
    if (differing_pixels > 0) {
        show_difference(subject, expected, actual);
    }
    free(expected.pixels);
    free(actual.pixels);
    free(path);
    assert_int_equal(differing_pixels, 0);
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(SUBJECTS)];
    for (int i = 0; i < COUNT_OF(SUBJECTS); i++) {
        tests[i] = (struct CMUnitTest){.name = SUBJECTS[i].name,
                                       .test_func = matches_its_golden,
                                       .initial_state = (void *)&SUBJECTS[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
