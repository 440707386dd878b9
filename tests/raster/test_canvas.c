/* The short cuts of painting change no pixel: kept tiles, cached glyphs, vectors and threads. */
#include <pthread.h>

#include "base/random.h"
#include "raster/paint/blend.h"
#include "support/painting.h"
#include "support/testing.h"

enum {
    WIDTH = 330,
    HEIGHT = 150,
    FIGURE_COUNT = 24,
    FIGURE_KINDS = 8
};

static Color random_color(Random *random)
{
    uint64_t bits = random_bits(random);
    uint8_t alpha = bits >> 63 ? 255 : (uint8_t)(bits >> 24);
    return (Color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), alpha};
}

static Vec2 random_near(Random *random, Vec2 center, double reach)
{
    double x = random_between(random, -reach, reach);
    return vec2_add(center, vec2(x, random_between(random, -reach, reach)));
}

/* A seed decides the figure, but for its colour and a nudge, which can thus change alone. */
typedef struct {
    uint64_t seed;
    Color color;
    double nudge;
} Figure;

static void draw_figure(Picture *picture, Fonts *fonts, Figure figure)
{
    Random random = {figure.seed};
    Vec2 a = random_near(&random, vec2(WIDTH / 2.0 + figure.nudge, HEIGHT / 2.0), 150);
    Vec2 b = random_near(&random, a, 60);
    double size = random_between(&random, 1, 80);
    Rect rect = rect_include((Rect){a, a}, b);
    switch (figure.seed % FIGURE_KINDS) {
    case 0:
        picture_disc(picture, a, size, figure.color);
        break;
    case 1:
        picture_rimmed_disc(picture, a, size, 2, figure.color, WHITE);
        break;
    case 2:
        picture_rect(picture, rect, size, figure.color);
        break;
    case 3:
        picture_polyline(picture, (Vec2[]){a, b, {100, 70}}, 3,
                         (Stroke){3, figure.color, 9, 5, true});
        break;
    case 4:
        picture_arrow(picture, a, b, (ArrowStyle){3, 12, 10, figure.color});
        break;
    case 5:
        picture_text(picture, fonts, "v = 2.5", a, ALIGN_CENTER, (TextStyle){.size = size},
                     figure.color);
        break;
    case 6:
        picture_clip(picture, rect_grow(rect, 50), size);
        break;
    default:
        picture_unclip(picture);
    }
}

static Picture *picture_of(const Figure *figures, Fonts *fonts, Color background)
{
    Picture *picture = picture_create();
    picture_begin(picture, WIDTH, HEIGHT, background);
    for (int i = 0; i < FIGURE_COUNT; i++) {
        draw_figure(picture, fonts, figures[i]);
    }
    return picture;
}

static void change_one(Figure *figures, Random *random)
{
    Figure *figure = &figures[random_below(random, FIGURE_COUNT)];
    Figure *other = &figures[random_below(random, FIGURE_COUNT)];
    Figure before = *figure;
    switch (random_below(random, 4)) {
    case 0:
        figure->seed = random_bits(random);
        break;
    case 1:
        figure->color = random_color(random);
        break;
    case 2:
        figure->nudge += 0.05;
        break;
    default:
        *figure = *other;
        *other = before;
    }
}

static void assert_changes_are_flagged(const Canvas *canvas, Image before)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x += CANVAS_TILE_WIDTH) {
            if (!canvas_tile_changed(canvas, x / CANVAS_TILE_WIDTH, y / CANVAS_TILE_HEIGHT)) {
                assert_memory_equal(image_at(before, x, y), image_at(canvas_image(canvas), x, y),
                                    3 * (size_t)int_min(CANVAS_TILE_WIDTH, WIDTH - x));
            }
        }
    }
}

TEST(repainting_changed_tiles_equals_a_fresh_canvas)
{
    Fonts *fonts = painting_fonts();
    Random random = {7};
    Figure figures[FIGURE_COUNT];
    for (int i = 0; i < FIGURE_COUNT; i++) {
        figures[i] = (Figure){.seed = (uint64_t)i, .color = random_color(&random)};
    }
    Canvas *canvas = canvas_create(WIDTH, HEIGHT);
    for (int frame = 0; frame < 200; frame++) {
        change_one(figures, &random);
        Picture *picture = picture_of(figures, fonts, frame < 150 ? BLACK : WHITE);
        Image before = image_copy(canvas_image(canvas));
        canvas_paint(canvas, picture);
        Image fresh = painting_finish(picture);
        assert_memory_equal(canvas_image(canvas).pixels, fresh.pixels, image_size(fresh));
        assert_changes_are_flagged(canvas, before);
        free(fresh.pixels);
        free(before.pixels);
    }
    canvas_destroy(canvas);
    fonts_destroy(fonts);
}

static int tiles_changed_by(Canvas *canvas, double disc_x, Vec2 end_of_line)
{
    Picture *picture = painting_begin(WIDTH, HEIGHT);
    picture_polyline(picture, (Vec2[]){{0, 0}, {280, 135}, end_of_line}, 3,
                     (Stroke){.width = 2, .color = WHITE});
    picture_disc(picture, vec2(disc_x, 24), 5, WHITE);
    canvas_paint(canvas, picture);
    picture_destroy(picture);
    int count = 0;
    for (int row = 0; row * CANVAS_TILE_HEIGHT < HEIGHT; row++) {
        for (int column = 0; column * CANVAS_TILE_WIDTH < WIDTH; column++) {
            count += canvas_tile_changed(canvas, column, row);
        }
    }
    return count;
}

TEST(only_the_tiles_of_what_moved_are_repainted)
{
    Canvas *canvas = canvas_create(WIDTH, HEIGHT);
    assert_int_equal(tiles_changed_by(canvas, 90, vec2(290, 135)), 6 * 10);
    assert_int_equal(tiles_changed_by(canvas, 90, vec2(290, 135)), 0);
    assert_int_equal(tiles_changed_by(canvas, 91, vec2(290, 135)), 1);
    assert_int_equal(tiles_changed_by(canvas, 91, vec2(295, 135)), 1);
    canvas_destroy(canvas);
}

static Picture *large_letters(Fonts *fonts, int frame)
{
    Picture *picture = painting_begin(WIDTH, HEIGHT);
    picture_text(picture, fonts, "WM", vec2(frame / 50.0, 140), ALIGN_LEFT,
                 (TextStyle){.size = 180}, WHITE);
    return picture;
}

TEST(glyphs_survive_the_cache_running_over)
{
    Fonts *fonts = painting_fonts();
    Canvas *canvas = canvas_create(WIDTH, HEIGHT);
    for (int frame = 0; frame < 130; frame++) {
        Picture *picture = large_letters(fonts, frame % 70);
        canvas_paint(canvas, picture);
        Image fresh = painting_finish(picture);
        assert_memory_equal(canvas_image(canvas).pixels, fresh.pixels, image_size(fresh));
        free(fresh.pixels);
    }
    canvas_destroy(canvas);
    fonts_destroy(fonts);
}

TEST(blending_rounds_to_the_nearest_level)
{
    for (int value = 0; value <= 255 * 255; value++) {
        assert_int_equal(blend_divide(value), (2 * value + 255) / 510);
    }
}

TEST(vector_blending_equals_portable_blending)
{
    enum {
        SIDE = 37
    };
    Random random = {8};
    uint8_t values[SIDE * SIDE + OVERRUN];
    uint8_t portable[3 * SIDE * SIDE + OVERRUN] = {0};
    uint8_t fastest[sizeof portable] = {0};
    const Mask mask = {{0, 0, SIDE, SIDE}, values, SIDE};
    for (int round = 0; round < 500; round++) {
        for (int i = 0; i < COUNT_OF(values); i++) {
            values[i] =
                (uint8_t)clamp(random_below(&random, 800) - (round % 2 ? 250 : 700), 0, 255);
        }
        Box box = box_around((Rect){.max = random_near(&random, vec2(20, 20), 19)}, mask.box);
        box.left = random_below(&random, box.right);
        box.top = random_below(&random, box.bottom);
        Color color = random_color(&random);
        blend_portable((Image){SIDE, SIDE, portable}, box, &mask, color);
        blend_fastest()((Image){SIDE, SIDE, fastest}, box, &mask, color);
        assert_memory_equal(portable, fastest, sizeof portable);
    }
}

typedef struct {
    Picture *picture;
    Image image;
} Errand;

static void *paint_errand(void *context)
{
    Errand *errand = context;
    errand->image = painting_finish(errand->picture);
    return NULL;
}

TEST(a_picture_can_be_painted_while_its_fonts_go_on_shaping)
{
    Fonts *fonts = painting_fonts();
    Errand errand = {.picture = large_letters(fonts, 0)};
    pthread_t painter;
    assert_int_equal(pthread_create(&painter, NULL, paint_errand, &errand), 0);
    Picture *other = painting_begin(WIDTH, HEIGHT);
    for (int i = 0; i < 5000; i++) {
        char *text = string_printf("W%d 한", i);
        picture_text(other, fonts, text, vec2(0, 50), ALIGN_LEFT, (TextStyle){.size = 20}, WHITE);
        free(text);
    }
    assert_int_equal(pthread_join(painter, NULL), 0);
    Image alone = painting_finish(large_letters(fonts, 0));
    assert_memory_equal(errand.image.pixels, alone.pixels, image_size(alone));
    free(alone.pixels);
    free(errand.image.pixels);
    picture_destroy(other);
    fonts_destroy(fonts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repainting_changed_tiles_equals_a_fresh_canvas),
        cmocka_unit_test(only_the_tiles_of_what_moved_are_repainted),
        cmocka_unit_test(glyphs_survive_the_cache_running_over),
        cmocka_unit_test(blending_rounds_to_the_nearest_level),
        cmocka_unit_test(vector_blending_equals_portable_blending),
        cmocka_unit_test(a_picture_can_be_painted_while_its_fonts_go_on_shaping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
