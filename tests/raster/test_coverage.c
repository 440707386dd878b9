/* Coverage against geometry: whole areas from formulas, and every pixel against dense sampling. */
#include "base/maths.h"
#include "base/random.h"
#include "raster/paint/disc.h"
#include "support/painting.h"
#include "support/testing.h"

enum {
    WIDTH = 80,
    HEIGHT = 60,
    MAX_POINTS = 8
};

/* Half a level is lost to rounding, and the sampling itself errs by up to 0.7. */
static const double LEVELS_ALLOWED = 1.5;

/* The points between `inner` and `outer` from a polyline; or, with neither, inside a polygon. */
typedef struct {
    Vec2 points[MAX_POINTS];
    int count;
    double inner, outer;
} Region;

static double distance_to_segment(Vec2 point, Vec2 from, Vec2 to)
{
    Vec2 along = vec2_sub(to, from);
    double share =
        vec2_is_zero(along) ? 0 : vec2_dot(vec2_sub(point, from), along) / vec2_dot(along, along);
    return vec2_distance(point, vec2_lerp(from, to, clamp(share, 0, 1)));
}

static double distance_to(const Region *region, Vec2 point)
{
    double nearest = vec2_distance(point, region->points[0]);
    for (int i = 1; i < region->count; i++) {
        nearest =
            lesser(nearest, distance_to_segment(point, region->points[i - 1], region->points[i]));
    }
    return nearest;
}

static bool holds(const Region *region, Vec2 point)
{
    if (region->outer > 0) {
        double distance = distance_to(region, point);
        return distance >= region->inner && distance <= region->outer;
    }
    int winding = 0;
    for (int i = 1; i < region->count; i++) {
        Vec2 from = vec2_sub(region->points[i - 1], point);
        Vec2 to = vec2_sub(region->points[i], point);
        winding += from.y <= 0 && to.y > 0 && vec2_cross(from, to) > 0;
        winding -= from.y > 0 && to.y <= 0 && vec2_cross(from, to) < 0;
    }
    return winding != 0;
}

/* Of a square, which is quartered for as long as a boundary may pass through it. */
static double sampled_coverage(const Region *region, Vec2 middle, double side)
{
    double distance = distance_to(region, middle);
    double clearance = lesser(fabs(distance - region->inner), fabs(distance - region->outer));
    if (side <= 1.0 / 256 || clearance > 0.71 * side) {
        return holds(region, middle);
    }
    double sum = 0;
    Vec2 offset = vec2(side / 4, side / 4);
    for (int i = 0; i < 4; i++) {
        sum += sampled_coverage(region, vec2_add(middle, offset), side / 2);
        offset = vec2_perp(offset);
    }
    return sum / 4;
}

static void assert_covers(Picture *picture, const Region *region, int opacity)
{
    Image image = painting_finish(picture);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            assert_near(*image_at(image, x, y),
                        opacity * sampled_coverage(region, vec2(x + 0.5, y + 0.5), 1),
                        LEVELS_ALLOWED);
        }
    }
    free(image.pixels);
}

/* Some fall outside the picture. */
static Vec2 random_point(Random *random)
{
    double x = random_between(random, -10, WIDTH + 10);
    return vec2(x, random_between(random, -10, HEIGHT + 10));
}

static Region random_polyline(Random *random, int count)
{
    Region region = {.count = count};
    for (int i = 0; i < count; i++) {
        region.points[i] = random_point(random);
    }
    return region;
}

TEST(discs_and_rings_cover_each_pixel_by_its_area)
{
    const double radii[] = {0.1, 0.45, 1, 2.7, 9.3, 25, DISC_MAX_RADIUS, DISC_MAX_RADIUS + 0.01,
                            200};
    Random random = {1};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        Vec2 on_edge = vec2_lerp(vec2(40, 30), random_point(&random), 0.3);
        Vec2 center = vec2_add_scaled(on_edge, maths_direction(i), radii[i]);
        Picture *picture = painting_begin(WIDTH, HEIGHT);
        picture_disc(picture, center, radii[i], WHITE);
        assert_covers(picture, &(Region){{center}, 1, 0, radii[i]}, 255);

        picture = painting_begin(WIDTH, HEIGHT);
        picture_circle(picture, center, radii[i], (Stroke){.width = 1.5, .color = WHITE});
        assert_covers(picture, &(Region){{center}, 1, radii[i] - 0.75, radii[i] + 0.75}, 255);
    }
}

TEST(polygons_that_cross_themselves_are_covered_once)
{
    Random random = {2};
    for (int i = 0; i < 6; i++) {
        Region region = random_polyline(&random, 3 + i % 5);
        Picture *picture = painting_begin(WIDTH, HEIGHT);
        picture_polygon(picture, region.points, region.count, WHITE);
        region.points[region.count++] = region.points[0];
        assert_covers(picture, &region, 255);
    }
}

static void assert_stroked_once(Region region, uint8_t opacity)
{
    Picture *picture = painting_begin(WIDTH, HEIGHT);
    Stroke stroke = {2 * region.outer, {255, 255, 255, opacity}, .round_caps = true};
    picture_polyline(picture, region.points, region.count, stroke);
    assert_covers(picture, &region, opacity);
}

TEST(polylines_are_covered_once_where_they_overlap)
{
    Random random = {3};
    for (int i = 0; i < 6; i++) {
        Region region = random_polyline(&random, 1 + i);
        region.outer = random_between(&random, 0.3, 6);
        assert_stroked_once(region, i % 2 ? 255 : 128);
    }
}

TEST(a_line_that_retraces_itself_keeps_its_soft_edges)
{
    assert_stroked_once((Region){{{9, 7.3}, {70, 50}, {9, 7.3}, {70, 50}}, 4, 0, 1.2}, 255);
    assert_stroked_once((Region){{{9, 20.5}, {70, 20.5}, {30, 20.5}}, 3, 0, 2}, 255);
    assert_stroked_once((Region){{{40, 30}, {41, 30}, {41, 30}, {40.5, 31}, {40, 29}}, 5, 0, 9},
                        255);
}

TEST(rounded_outlines_keep_their_width_at_corners)
{
    Picture *picture = painting_begin(WIDTH, HEIGHT);
    picture_rect_outline(picture, (Rect){{10.3, 8.6}, {66, 50.1}}, 9,
                         (Stroke){.width = 3, .color = WHITE});
    double length = 2 * (55.7 + 41.5) - 8 * 9 + 2 * MATHS_PI * 9;
    assert_near(painting_ink(picture).area, 3 * length, 0.3);
}

TEST(rectangles_have_their_area)
{
    const double radii[] = {0, 6.5, 100};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        Picture *picture = painting_begin(WIDTH, HEIGHT);
        picture_rect(picture, (Rect){{3.2, 4.6}, {70.4, 44.6}}, radii[i], WHITE);
        double radius = lesser(radii[i], 20);
        assert_near(painting_ink(picture).area, 67.2 * 40 - (4 - MATHS_PI) * radius * radius, 0.1);
    }
}

static double line_area(Vec2 from, Vec2 to, Stroke stroke)
{
    Picture *picture = painting_begin(WIDTH, HEIGHT);
    picture_line(picture, from, to, stroke);
    return painting_ink(picture).area;
}

TEST(lines_dashes_and_dots_have_their_area)
{
    const Vec2 from = {10.1, 10.7};
    const Vec2 to = {50.1, 40.7}; /* 50 away */
    assert_near(line_area(from, to, (Stroke){3, WHITE, 0, 0, false}), 150, 0.1);
    assert_near(line_area(from, to, (Stroke){0.2, WHITE, 0, 0, false}), 10, 0.1);
    assert_near(line_area(from, to, (Stroke){3, WHITE, 8, 4, false}), 3 * (4 * 8 + 2), 0.1);
    assert_near(line_area(from, to, (Stroke){4, WHITE, 0, 10, true}), 6 * MATHS_PI * 4, 0.1);
    assert_near(line_area(from, to, (Stroke){4, WHITE, 0, 10, false}), 0, 0);
}

TEST(dots_that_touch_are_covered_once)
{
    /* Two discs of radius 2 whose centres are 2 apart share a lens. */
    double lens = 8 * MATHS_PI / 3 - sqrt(12);
    assert_near(line_area(vec2(10.3, 20.5), vec2(50.3, 20.5), (Stroke){4, WHITE, 0, 2, true}),
                21 * MATHS_PI * 4 - 20 * lens, 0.3);
}

TEST(dashes_run_on_round_bends_and_circles)
{
    const Stroke dashed = {2, WHITE, 6, 4, false};
    Picture *whole = painting_begin(WIDTH, HEIGHT);
    Picture *pieces = painting_begin(WIDTH, HEIGHT);
    picture_line(whole, vec2(4, 6), vec2(68, 54), dashed);
    picture_polyline(pieces, (Vec2[]){{4, 6}, {14, 13.5}, {26, 22.5}, {68, 54}}, 4, dashed);
    assert_in_range(painting_difference(whole, pieces), 0, 1);

    Picture *circle = painting_begin(WIDTH, HEIGHT);
    picture_circle(circle, vec2(40, 30), 149 / (2 * MATHS_PI), dashed);
    assert_near(painting_ink(circle).area, 15 * 6 * 2, 0.3);
}

static Picture *arrow_picture(Vec2 from, Vec2 to, uint8_t opacity)
{
    Picture *picture = painting_begin(WIDTH, HEIGHT);
    picture_arrow(picture, from, to, (ArrowStyle){4, 16, 12, {255, 255, 255, opacity}});
    return picture;
}

TEST(arrows_are_a_shaft_and_a_head_that_shrink_together)
{
    assert_near(painting_ink(arrow_picture(vec2(10, 10), vec2(50, 40), 255)).area, 34 * 4 + 96,
                0.1);
    assert_near(painting_ink(arrow_picture(vec2(10, 10), vec2(50, 40), 51)).area, 232 / 5.0, 0.3);
    assert_near(painting_ink(arrow_picture(vec2(10, 10), vec2(10, 10), 255)).area, 0, 0);
    assert_covers(arrow_picture(vec2(20, 30), vec2(28, 30), 255),
                  &(Region){{{20, 27}, {28, 30}, {20, 33}, {20, 27}}, 4, 0, 0}, 255);
}

TEST(the_background_does_not_show_between_fill_and_rim)
{
    Picture *rimmed = painting_begin(WIDTH, HEIGHT);
    picture_rimmed_disc(rimmed, vec2(40.3, 30.2), 20, 3, WHITE, WHITE);
    assert_covers(rimmed, &(Region){{{40.3, 30.2}}, 1, 0, 20}, 255);

    rimmed = painting_begin(WIDTH, HEIGHT);
    picture_rimmed_disc(rimmed, vec2(40.3, 30.2), 20, 3, (Color){255, 255, 255, 102}, WHITE);
    Image image = painting_finish(rimmed);
    for (int x = 22; x < 59; x++) {
        assert_in_range(*image_at(image, x, 30), 102, 255);
    }
    assert_int_equal(*image_at(image, 40, 30), 102);
    free(image.pixels);
}

TEST(a_clip_shows_its_own_shape_and_ends)
{
    const Rect window = {{10.4, 5.7}, {71.2, 52.5}};
    Picture *clipped = painting_begin(WIDTH, HEIGHT);
    picture_clip(clipped, (Rect){{0, 0}, {WIDTH, HEIGHT}}, 0);
    picture_clip(clipped, window, 14);
    picture_disc(clipped, vec2(40, 30), 500, WHITE);
    picture_unclip(clipped);
    picture_disc(clipped, vec2(4, 4), 3, WHITE);

    Picture *drawn = painting_begin(WIDTH, HEIGHT);
    picture_rect(drawn, window, 14, WHITE);
    picture_disc(drawn, vec2(4, 4), 3, WHITE);
    assert_int_equal(painting_difference(clipped, drawn), 0);
}

TEST(a_creeping_disc_neither_flickers_nor_jumps)
{
    const double radii[] = {2.5, DISC_MAX_RADIUS + 1};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        for (int step = 0; step < 40; step++) {
            Vec2 center = vec2(70 + step * 0.03, 70 + step * 0.017);
            Picture *picture = painting_begin(140, 140);
            picture_disc(picture, center, radii[i], WHITE);
            Ink ink = painting_ink(picture);
            assert_near(ink.area, MATHS_PI * radii[i] * radii[i], 0.02 + 0.003 * radii[i]);
            assert_vec2_near(ink.center, center, 0.01);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discs_and_rings_cover_each_pixel_by_its_area),
        cmocka_unit_test(polygons_that_cross_themselves_are_covered_once),
        cmocka_unit_test(polylines_are_covered_once_where_they_overlap),
        cmocka_unit_test(a_line_that_retraces_itself_keeps_its_soft_edges),
        cmocka_unit_test(rounded_outlines_keep_their_width_at_corners),
        cmocka_unit_test(rectangles_have_their_area),
        cmocka_unit_test(lines_dashes_and_dots_have_their_area),
        cmocka_unit_test(dots_that_touch_are_covered_once),
        cmocka_unit_test(dashes_run_on_round_bends_and_circles),
        cmocka_unit_test(arrows_are_a_shaft_and_a_head_that_shrink_together),
        cmocka_unit_test(the_background_does_not_show_between_fill_and_rim),
        cmocka_unit_test(a_clip_shows_its_own_shape_and_ends),
        cmocka_unit_test(a_creeping_disc_neither_flickers_nor_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
