/* Shapes that are far away, huge, tangled or not numbers at all. */
#include "base/random.h"
#include "raster/primitives.h"
#include "support/painting.h"
#include "support/testing.h"

enum {
    SIDE = 64
};

static const Stroke SOLID = {.width = 4, .color = COLOR_HEX(0xffffff)};
static const Stroke DASHED = {.width = 4, .color = COLOR_HEX(0xffffff), .dash = 5, .gap = 3};

TEST(a_huge_disc_is_a_half_plane_with_few_edges)
{
    Picture *picture = painting_begin(SIDE, SIDE);
    picture_disc(picture, vec2(32 + 0.6e9, 32 + 0.8e9), 1e9, WHITE);
    assert_in_range(picture->edges.count, 1, 50);
    assert_near(painting_ink(picture).area, SIDE * SIDE / 2.0, 0.5);

    picture = painting_begin(SIDE, SIDE);
    picture_disc(picture, vec2(0, 0), 1e90, WHITE);
    assert_near(painting_ink(picture).area, SIDE * SIDE, 0);
}

TEST(a_line_from_afar_looks_like_a_short_one)
{
    Picture *near = painting_begin(SIDE, SIDE);
    Picture *far = painting_begin(SIDE, SIDE);
    picture_line(near, vec2(10, 10), vec2(10 + 400, 10 + 300), DASHED);
    picture_line(far, vec2(10, 10), vec2(4e60, 3e60), DASHED);
    picture_line(near, vec2(-80, 50.3), vec2(100, 50.3), DASHED);
    picture_line(far, vec2(-8e11, 50.3), vec2(1e12, 50.3), DASHED);
    picture_line(near, vec2(5.5, -10), vec2(5.5, 100), SOLID);
    picture_line(far, vec2(5.5, -1e90), vec2(5.5, 1e90), SOLID);
    picture_arrow(near, vec2(30, 5), vec2(430, 105), (ArrowStyle){3, 9, 9, WHITE});
    picture_arrow(far, vec2(30, 5), vec2(4e30, 1e30), (ArrowStyle){3, 9, 9, WHITE});
    assert_in_range(painting_difference(near, far), 0, 1);
}

/* Each number goes into every kind of figure, as a place, a size or a part of a style. */
static void draw_everything(Picture *picture, Fonts *fonts, Vec2 a, Vec2 b, const double size[3])
{
    Stroke stroke = {size[0], WHITE, size[1], size[2], size[1] < size[2]};
    const Vec2 points[] = {a, b, {a.x, b.y}, a};
    picture_disc(picture, a, size[0], WHITE);
    picture_circle(picture, a, size[1], stroke);
    picture_rimmed_disc(picture, b, size[0], size[1], (Color){9, 9, 9, 99}, WHITE);
    picture_rect(picture, (Rect){a, b}, size[0], WHITE);
    picture_rect_outline(picture, (Rect){a, b}, size[2], stroke);
    picture_polygon(picture, points, COUNT_OF(points), WHITE);
    picture_polyline(picture, points, COUNT_OF(points), stroke);
    picture_arrow(picture, a, b, (ArrowStyle){size[0], size[1], size[2], WHITE});
    picture_text(picture, fonts, "g 8", a, ALIGN_CENTER, (TextStyle){.size = size[0]}, WHITE);
}

TEST(what_is_out_of_sight_or_not_finite_adds_nothing)
{
    Fonts *fonts = painting_fonts();
    const double places[] = {-1e4, 1e9, 1e300, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < COUNT_OF(places); i++) {
        Picture *picture = painting_begin(SIDE, SIDE);
        draw_everything(picture, fonts, vec2(places[i], 5), vec2(places[i] + 50, 40),
                        (double[]){9, 40, 3});
        assert_int_equal(picture->shapes.count, 0);
        picture_destroy(picture);
    }
    fonts_destroy(fonts);
}

/* The sanitizers judge most of this one. */
TEST(any_mixture_of_odd_numbers_stays_within_bounds)
{
    const double numbers[] = {0,    -0.0, 1e-300, 1e-9,  0.3, 7,        -7,
                              16,   31.9, 64,     200,   1e4, -1e4,     3e9,
                              1e17, 1e99, -1e99,  1e300, NAN, INFINITY, -INFINITY};
    Fonts *fonts = painting_fonts();
    Canvas *canvas = canvas_create(SIDE, SIDE);
    Picture *picture = picture_create();
    Random random = {5};
    for (int round = 0; round < 1500; round++) {
        double n[12];
        for (int i = 0; i < COUNT_OF(n); i++) {
            bool is_ordinary = random_below(&random, 2);
            n[i] = is_ordinary ? random_between(&random, 0, SIDE)
                               : numbers[random_below(&random, COUNT_OF(numbers))];
        }
        picture_begin(picture, SIDE, SIDE, BLACK);
        if (round % 4 == 0) {
            picture_clip(picture, (Rect){{n[7], n[8]}, {n[9], n[10]}}, n[11]);
        }
        draw_everything(picture, fonts, vec2(n[0], n[1]), vec2(n[2], n[3]), n + 4);
        assert_in_range(picture->edges.count, 0, 100000);
        for (int i = 0; i < picture->shapes.count; i++) {
            assert_true(box_contains(picture->box, picture->shapes.items[i].box));
        }
        canvas_paint(canvas, picture);
    }
    picture_destroy(picture);
    canvas_destroy(canvas);
    fonts_destroy(fonts);
}

TEST(a_dense_scribble_is_one_even_coat)
{
    Vec2 points[2000];
    Random random = {6};
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i] = vec2(10 + i * 0.02,
                         i % 2 ? random_between(&random, 8, 20) : random_between(&random, 44, 56));
    }
    Picture *picture = painting_begin(SIDE, SIDE);
    picture_polyline(picture, points, COUNT_OF(points),
                     (Stroke){.width = 2, .color = {255, 255, 255, 100}});
    Image image = painting_finish(picture);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool is_inside = x >= 10 && x < 50 && y >= 20 && y < 44;
            bool is_outside = x < 8 || x > 51 || y < 6 || y > 57;
            assert_in_range(*image_at(image, x, y), is_inside ? 100 : 0, is_outside ? 0 : 100);
        }
    }
    free(image.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_disc_is_a_half_plane_with_few_edges),
        cmocka_unit_test(a_line_from_afar_looks_like_a_short_one),
        cmocka_unit_test(what_is_out_of_sight_or_not_finite_adds_nothing),
        cmocka_unit_test(any_mixture_of_odd_numbers_stays_within_bounds),
        cmocka_unit_test(a_dense_scribble_is_one_even_coat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
