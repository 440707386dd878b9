/* What is drawn on a stage: shapes, squashes, apparatus, marks, and the two kinds of still. */
#include <string.h>

#include "scene/composition.h"
#include "scene/givens.h"
#include "scene/stage/annotations.h"
#include "scene/stage/apparatus.h"
#include "scene/stage/balls.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/painting.h"
#include "support/testing.h"

#define SMALL "video: {size: 640x360}\n"
#define PAUSED "video: {size: 640x360, pause: 3}\n"

/* The video time at which this share of the first contact has passed. */
static double in_contact(const Filming *filming, double share)
{
    const Hold *hold = filming->film.timeline.holds.items;
    return lerp(hold->change_start, hold->change_end, share);
}

static const char *texts_at(Filming *filming, double video_time)
{
    filming_draw(filming, video_time);
    return filming_texts(filming);
}

static Pen blank_pen(const Filming *filming)
{
    const Film *film = &filming->film;
    return (Pen){painting_begin(film->video->width, film->video->height), film->fonts,
                 film_pixels_per_point(film), NULL};
}

/* In square pixels: what the balls from `first` to `last` cover together. */
static double covered(const Filming *filming, const Shot *shot, int first, int last)
{
    Pen pen = blank_pen(filming);
    for (int ball = first; ball <= last; ball++) {
        Silhouette silhouette = silhouette_of(shot, ball);
        shape_draw(&pen, shot, &silhouette, (BodyColors){WHITE, WHITE, WHITE, WHITE, 3}, 1);
    }
    return painting_ink(pen.picture).area;
}

TEST(bodies_squash_to_touch_and_never_overlap)
{
    static const char *const shapes[][2] = {
        {"radius: 0.2", "radius: 0.3"},
        {"shape: block, length: 0.4, height: 0.1", "shape: block, length: 0.6, height: 0.5"},
        {"radius: 0.2", "shape: block, length: 0.6, height: 0.5"},
        {"shape: cart, length: 0.4, height: 0.2", "shape: cart, length: 0.6, height: 0.2"},
        {"shape: block, icon: car, length: 0.4, height: 0.15", "icon: egg, radius: 0.3"},
    };
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        Filming *filming = filming_begin(lesson_from_yaml(
            SMALL "duration: 1\ncontact: {distance: 0.15}\n"
                  "balls: [{%s, position: [0, 0], speed: 2}, {%s, position: [1, 0]}]",
            shapes[i][0], shapes[i][1]));
        Shot shot = filming_shot(filming, in_contact(filming, 0.5));
        assert_near(shot.now->balls[1].position.x - shot.now->balls[0].position.x, 0.35, 1e-6);
        Silhouette pair[] = {silhouette_of(&shot, 0), silhouette_of(&shot, 1)};
        assert_near(pair[0].center.x + silhouette_face(&pair[0], vec2(1, 0)),
                    pair[1].center.x - silhouette_face(&pair[1], vec2(-1, 0)), 1e-6);
        double apart = covered(filming, &shot, 0, 0) + covered(filming, &shot, 1, 1);
        assert_near(covered(filming, &shot, 0, 1), apart, apart / 100);
        filming_end(filming);
    }
}

TEST(a_hard_floor_squashes_the_ball_and_a_soft_one_gives_way)
{
    for (int soft = 0; soft <= 1; soft++) {
        Filming *filming = filming_begin(
            lesson_from_yaml(SMALL "floor: 0\nrestitution: 0\nballs: [{radius: 4 cm, drop: 1}]\n"
                                   "contact: {distance: %s}",
                             soft ? "20 cm" : "1 cm"));
        Shot shot = filming_shot(filming, in_contact(filming, 1));
        Silhouette ball = silhouette_of(&shot, 0);
        assert_near(wall_cushion_depth(shot.panel, 0), soft ? 0.2 : 0, 1e-9);
        assert_near(silhouette_face(&ball, vec2(0, 1)) / shot.camera.scale, soft ? 0.04 : 0.03,
                    1e-6);
        filming_end(filming);
    }
}

TEST(a_bullet_stays_outside_a_block_until_it_is_in_it)
{
    for (int lasts = 0; lasts <= 1; lasts++) {
        Filming *filming = filming_begin(
            lesson_from_yaml(PAUSED "restitution: stick\nmeet: {}\n%s"
                                    "balls: [{shape: point, icon: bullet, mass: 20 g, speed: 200},"
                                    " {shape: block, length: 0.3, height: 0.2, mass: 1}]",
                             lasts ? "contact: {distance: 0.22}\n" : ""));
        Shot shot = filming_shot(filming, timeline_just_before(&filming->film.timeline, 0));
        Silhouette bullet = silhouette_of(&shot, 0);
        Silhouette block = silhouette_of(&shot, 1);
        assert_near(silhouette_gap(&bullet, &block).distance, 0, 0.01);

        shot = filming_shot(filming, timeline_just_after(&filming->film.timeline, 0));
        bullet = silhouette_of(&shot, 0);
        block = silhouette_of(&shot, 1);
        assert_true(fabs(bullet.center.x - block.center.x) + bullet.half.x < block.half.x);
        assert_int_equal(block.flat_count, 0);
        assert_int_equal(bullet.lodged, lasts);
        if (lasts) {
            assert_near(bullet.entry.x, block.center.x - block.half.x, 1e-6);
        }
        filming_end(filming);
    }
}

/* Puts the vectors of the lines of one kind and colour in `found`, and returns their count. */
static int find_lines(const Shot *shot, LineKind kind, Color color, Vec2 found[4])
{
    Diagram diagram = {0};
    diagram_build(&diagram, shot);
    int count = 0;
    for (int i = 0; i < diagram.lines.count && count < 4; i++) {
        const Line *line = &diagram.lines.items[i];
        if (line->kind == kind && memcmp(&line->color, &color, 3) == 0) {
            found[count++] = vec2_sub(line->to, line->from);
        }
    }
    diagram_free(&diagram);
    return count;
}

TEST(forces_are_equal_and_opposite_and_follow_the_pulse)
{
    Filming *filming = filming_begin(
        lesson_from_yaml(SMALL "meet: {}\ncontact: {time: 0.1, shape: triangle}\n"
                               "balls: [{name: Big, mass: 9, speed: 1}, {name: Wee, mass: 1}]"));
    static const double shares[] = {0.5, 0.25, 0.9};
    static const double sizes[] = {1, 0.5, 0.2};
    double peak = 0;
    Vec2 arrows[4] = {0};
    for (int i = 0; i < COUNT_OF(shares); i++) {
        Shot shot = filming_shot(filming, in_contact(filming, shares[i]));
        assert_int_equal(find_lines(&shot, LINE_ARROW, shot.theme->impulse, arrows), 2);
        peak = greater(peak, arrows[1].x);
        assert_vec2_near(arrows[1], vec2(sizes[i] * peak, 0), 1e-6);
        assert_vec2_near(arrows[0], opposite(arrows[1]), 1e-6);
    }
    assert_true(peak > 100);
    /* The impulse is 1.8 N·s. */
    assert_contains(texts_at(filming, in_contact(filming, 0.5)), "|force on Wee|36.0 N|");
    Shot shot = filming_shot(filming, filming->film.length);
    assert_int_equal(find_lines(&shot, LINE_ARROW, shot.theme->impulse, arrows), 0);
    filming_end(filming);
}

static Ink apparatus_ink(Filming *filming, const Shot *shot)
{
    Pen pen = blank_pen(filming);
    apparatus_draw(&pen, shot);
    Ink ink = painting_ink(pen.picture);
    ink.center = vec2_scale(ink.center, 1 / pen.pixels_per_point);
    return ink;
}

TEST(what_pushes_is_behind_the_ball)
{
    for (int side = -1; side <= 1; side += 2) {
        Filming *filming = filming_begin(lesson_from_yaml(
            SMALL "balls: [{mass: 2}]\npush: {force: %d N, time: 0.1}", 30 * side));
        Shot shot = filming_shot(filming, in_contact(filming, 0.5));
        Silhouette ball = silhouette_of(&shot, 0);
        Ink ink = apparatus_ink(filming, &shot);
        assert_true(ink.area > 20);
        assert_true(side * (ball.center.x - ink.center.x) > 0.7 * ball.half.x);
        filming_end(filming);
    }
}

TEST(a_slack_string_sags_and_a_taut_one_does_not)
{
    for (int slack = 0; slack <= 1; slack++) {
        Filming *filming =
            filming_begin(lesson_from_yaml(SMALL "duration: 1\ntable: {friction: 0.1}\n"
                                                 "balls: [{radius: 0.2, position: [1, 0], speed: "
                                                 "-0.1, string: {from: [0, 0], length: %s}}]",
                                           slack ? "1.1" : "1"));
        Shot shot = filming_shot(filming, 0);
        double sag = (apparatus_ink(filming, &shot).center.y - shot_ball_center(&shot, 0).y) /
                     shot.camera.scale;
        assert_near(sag, slack ? 0.12 : 0, slack ? 0.04 : 0.003);
        filming_end(filming);
    }
}

TEST(a_skid_is_measured_and_an_asked_one_waits)
{
    /* The pair sets off at 2 m/s and slides v²/2μg. */
    Filming *filming = filming_begin(lesson_from_yaml(
        SMALL
        "gravity: 10\nfloor: {friction: 0.25}\nrestitution: stick\nmeet: {}\n"
        "balls: [{shape: point, mass: 20 g, speed: 100}, {mass: 980 g, after: {distance: ?}}]"));
    double halfway =
        timeline_video_time(&filming->film.timeline, filming->film.first_impact + 0.4, 0.5);
    assert_contains(texts_at(filming, halfway), "|d = ?|");
    assert_contains(texts_at(filming, filming->film.length), "|d = 0.800 m|");
    filming_check_throughout(filming, 12);
    filming_end(filming);
}

TEST(a_rise_and_a_swing_keep_their_greatest_values)
{
    /* The block sets off at 2 m/s and rises v²/2g = 0.2 m, to acos(0.8). */
    Filming *filming = filming_begin(
        lesson_from_yaml(SMALL "gravity: 10\nrestitution: stick\nmeet: {}\nduration: 0.9\n"
                               "balls: [{shape: point, mass: 20 g, speed: 100},"
                               " {shape: block, mass: 980 g, string: {length: 1}}]"));
    const char *texts = texts_at(filming, filming->film.length);
    assert_contains(texts, "|h = 20.0 cm|");
    assert_contains(texts, "|θ = 36.9°|");
    filming_end(filming);
}

TEST(unknowns_read_as_question_marks_until_the_impact)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        SMALL
        "restitution: 1\nmeet: {}\nballs: [{name: P, mass: 1, speed: ?, after: {velocity: -1}},"
        " {name: Q, mass: ?, after: {velocity: 1}}]"));
    const char *texts = texts_at(filming, 0);
    assert_contains(texts, "|P  1 kg|v = ?|");
    assert_contains(texts, "|Q  m = ?|");
    assert_contains(texts_at(filming, filming->film.length), "|Q  3 kg|");
    filming_end(filming);
}

TEST(the_slowest_body_still_shows_its_direction_and_its_speed)
{
    Filming *filming =
        filming_begin(lesson_from_yaml("video: {show: [velocity, labels]}\nduration: 1\n"
                                       "balls: [{radius: 1, position: [0, 0], speed: 10}, {radius: "
                                       "1, position: [0, 5], speed: -0.004},"
                                       " {radius: 1, position: [6, 5]}]"));
    Shot shot = filming_shot(filming, 0.5);
    Vec2 arrows[4] = {0};
    assert_int_equal(find_lines(&shot, LINE_DIRECTION, shot.theme->text, arrows), 1);
    assert_true(arrows[0].x < -30);
    assert_contains(texts_at(filming, 0.5), "|4.00 mm/s|");
    filming_end(filming);
}

#define ROD                                                                                        \
    "video: {pause: 3}\nrestitution: stick\nmeet: {offset: %s}\n"                                  \
    "balls: [{shape: point, mass: 1, speed: 4}, {shape: rod, mass: 3, length: 1.5, pivot: end}]"

TEST(a_freeze_shows_the_lever_arm_and_then_the_spin_and_the_pivot)
{
    Filming *filming = filming_begin(lesson_from_yaml(ROD, "1.5"));
    const Timeline *timeline = &filming->film.timeline;
    assert_contains(texts_at(filming, timeline_just_before(timeline, 0)), "|r = 1.50 m|L = mvr|");
    /* ω = 6 / (2.25 + 2.25), and the momentum falls from 4 to 2 + 3. */
    const char *texts = texts_at(filming, timeline_just_after(timeline, 0));
    assert_contains(texts, "|ω = 1.33 rad/s|L = Iω|");
    assert_contains(texts, "|impulse from the pivot|1.00 N·s|");
    Shot shot = filming_shot(filming, filming->film.length);
    Diagram diagram = {0};
    diagram_build(&diagram, &shot);
    assert_int_equal(diagram.bows.count, 1);
    assert_true(diagram.bows.items[0].has_head && diagram.bows.items[0].sweep > 0);
    diagram_free(&diagram);
    filming_end(filming);

    filming = filming_begin(lesson_from_yaml(ROD, "1"));
    assert_contains(texts_at(filming, timeline_just_after(&filming->film.timeline, 0)),
                    "|no impulse at the pivot|");
    filming_end(filming);
}

static Vec2 final_heading(const char *scene, int ball)
{
    Filming *filming = filming_begin(lesson_from_yaml(SMALL "%s", scene));
    Shot shot = filming_shot(filming, filming->film.length);
    Vec2 heading = icon_heading(&shot, ball);
    filming_end(filming);
    return heading;
}

TEST(icons_face_their_way_but_a_rifle_recoils_backwards)
{
    const char *const crossing =
        "duration: 6\nrestitution: stick\ntable: {friction: 0.1}\nmeet: {}\n"
        "balls: [{icon: car, mass: 1, velocity: [4, 0]}, {icon: car, mass: 1, velocity: [0, 3]}]";
    assert_vec2_near(final_heading(crossing, 0), vec2(0.8, -0.6), 1e-6);
    const char *const rebound =
        "meet: {}\nballs: [{icon: runner, mass: 1, speed: 2}, {icon: car, mass: 9, speed: -2}]";
    assert_vec2_near(final_heading(rebound, 0), vec2(-1, 0), 0);
    assert_vec2_near(final_heading(rebound, 1), vec2(-1, 0), 0);
    const char *const shot = "explosions: {energy: 9 J}\n"
                             "balls: [{icon: rifle, mass: 3}, {icon: bullet, mass: 1}]";
    assert_vec2_near(final_heading(shot, 0), vec2(1, 0), 1e-9);
    assert_vec2_near(final_heading(shot, 1), vec2(1, 0), 1e-9);
}

TEST(a_ball_is_drawn_against_a_bat_and_not_in_it)
{
    for (int offset = 20; offset <= 80; offset += 30) {
        Filming *filming = filming_begin(lesson_from_yaml(
            PAUSED "balls: [{shape: point, icon: baseball, speed: 9}, {shape: rod, icon: bat, "
                   "length: 0.9, pivot: end}]\nmeet: {offset: %d cm}",
            offset));
        Shot shot = filming_shot(filming, timeline_just_before(&filming->film.timeline, 0));
        double ball = covered(filming, &shot, 0, 0);
        assert_near(covered(filming, &shot, 0, 1) - covered(filming, &shot, 1, 1), ball,
                    0.03 * ball);
        filming_end(filming);
    }
}

TEST(a_rider_is_drawn_at_the_lever_arm_of_the_working)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        PAUSED "restitution: stick\nballs: [{shape: point, icon: person, mass: 25, speed: 4}, "
               "{mass: 150, radius: 2, pivot: center}]\nmeet: {offset: 2}"));
    Shot shot = filming_shot(filming, filming->film.length);
    assert_near(vec2_distance(silhouette_of(&shot, 0).center, silhouette_of(&shot, 1).center),
                2 * shot.camera.scale, 0.5);
    filming_end(filming);
}

TEST(a_car_is_seen_to_reach_the_side_of_another)
{
    Filming *filming = filming_begin(
        lesson_from_yaml(PAUSED "duration: 2\nrestitution: stick\nballs: [{icon: car, radius: 2, "
                                "position: [-8, 0], velocity: [4, 0]},"
                                " {icon: bus, radius: 2, position: [0, -3], velocity: [0, 3]}]"));
    Shot shot = filming_shot(filming, timeline_just_before(&filming->film.timeline, 0));
    Silhouette car = silhouette_of(&shot, 0);
    Silhouette bus = silhouette_of(&shot, 1);
    assert_near(car.center.x + icon_place(&shot, &car).forward.x,
                bus.center.x - fabs(icon_place(&shot, &bus).up.x), 0.01);
    filming_end(filming);
}

TEST(every_icon_is_drawn_within_its_body_and_a_body_shows_without_the_font)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        SMALL
        "duration: 1\nballs: [{shape: block, length: 2, height: 1, position: [0, 0], speed: 1}]"));
    Shot shot = filming_shot(filming, 0);
    Silhouette block = silhouette_of(&shot, 0);
    Fonts *blocks = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(fonts_create(&blocks, FONT_OF_BLOCKS, "en", &diagnostics), STATUS_OK);
    double whole = covered(filming, &shot, 0, 0);
    BodyColors white = {WHITE, WHITE, WHITE, WHITE, 3};
    for (block.icon = ICON_NONE + 1; block.icon < ICON_COUNT; block.icon++) {
        Pen alone = blank_pen(filming);
        icon_draw(&alone, &shot, block.icon, icon_place(&shot, &block), white);
        assert_true(painting_ink(alone.picture).area > whole / 400);

        filming->film.fonts = blocks;
        Pen fontless = blank_pen(filming);
        shape_draw(&fontless, &shot, &block, white, 1);
        filming->film.fonts = alone.fonts;
        assert_true(painting_ink(fontless.picture).area > whole / 8);

        Pen with_box = blank_pen(filming);
        pen_rect(&with_box, rect_around(block.center, block.half), 0, WHITE);
        shape_draw(&with_box, &shot, &block, white, 1);
        assert_near(painting_ink(with_box.picture).area, whole, whole / 50);
    }
    fonts_destroy(blocks);
    filming_end(filming);
}

TEST(flashes_on_one_line_get_rows_or_columns)
{
    Filming *filming = filming_strobe(
        lesson_from_yaml(
            "duration: 2\nfloor: 0\nmeet: {}\nballs: [{shape: cart, mass: 1, speed: 0.5},"
            " {shape: block, mass: 3}]"),
        0.5);
    assert_true(filming->film.panels->has_tracks);
    assert_contains(filming_texts(filming), "|0 s|0.5 s|1 s|1.5 s|2 s|");
    filming_end(filming);

    filming = filming_strobe(
        lesson_from_yaml("duration: 1\nfloor: 0\nballs: [{radius: 0.05, drop: 1}]"), 0.25);
    assert_true(filming->film.panels->has_columns);
    assert_contains(filming_texts(filming), "|0 s|0.25 s|0.5 s|0.75 s|1 s|");
    filming_end(filming);
}

static Filming *givens_of(const char *scene)
{
    Filming *filming = filming_begin_as(lesson_from_yaml("%s", scene),
                                        (FilmRequest){FILM_STROBE, .of_question = true});
    Diagnostics diagnostics = {0};
    assert_int_equal(
        givens_draw(&filming->film, 300, filming->picture, &filming->marks, &diagnostics),
        STATUS_OK);
    return filming;
}

TEST(a_before_diagram_has_the_givens_on_white_and_no_answer)
{
    Filming *filming =
        givens_of("restitution: stick\nmeet: {}\nballs:\n"
                  "  - {name: Slug, shape: point, mass: 20 g, speed: '? = 100 m/s'}\n"
                  "  - {name: Bob, shape: block, mass: 0.980, string: {length: 1.00 m}, after: "
                  "{rise: 20.39 cm, swing: ?}}");
    assert_string_equal(
        filming_texts(filming),
        "|stick together|Slug  m = 20 g|v = ?|Bob  m = 0.980 kg|at rest|L = 1.00 m|");
    Image image = canvas_paint_once(filming->picture);
    assert_int_equal(image.width, 300);
    assert_memory_equal(image_at(image, 10, image.height - 10), "\xff\xff\xff", 3);
    free(image.pixels);
    filming_end(filming);
}

TEST(a_before_diagram_leaves_out_what_was_solved_for_unasked)
{
    Filming *filming =
        givens_of("meet: {}\nballs: [{name: P, mass: 2 kg, speed: 18 km/h, after: {speed: ?}},"
                  " {name: Q, mass: 2 kg, after: {speed: 4}}]");
    assert_string_equal(filming_texts(filming), "|P  m = 2 kg|v = 18 km/h|Q  m = 2 kg|at rest|");
    filming_end(filming);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_squash_to_touch_and_never_overlap),
        cmocka_unit_test(a_hard_floor_squashes_the_ball_and_a_soft_one_gives_way),
        cmocka_unit_test(a_bullet_stays_outside_a_block_until_it_is_in_it),
        cmocka_unit_test(forces_are_equal_and_opposite_and_follow_the_pulse),
        cmocka_unit_test(what_pushes_is_behind_the_ball),
        cmocka_unit_test(a_slack_string_sags_and_a_taut_one_does_not),
        cmocka_unit_test(a_skid_is_measured_and_an_asked_one_waits),
        cmocka_unit_test(a_rise_and_a_swing_keep_their_greatest_values),
        cmocka_unit_test(unknowns_read_as_question_marks_until_the_impact),
        cmocka_unit_test(the_slowest_body_still_shows_its_direction_and_its_speed),
        cmocka_unit_test(a_freeze_shows_the_lever_arm_and_then_the_spin_and_the_pivot),
        cmocka_unit_test(icons_face_their_way_but_a_rifle_recoils_backwards),
        cmocka_unit_test(a_ball_is_drawn_against_a_bat_and_not_in_it),
        cmocka_unit_test(a_rider_is_drawn_at_the_lever_arm_of_the_working),
        cmocka_unit_test(a_car_is_seen_to_reach_the_side_of_another),
        cmocka_unit_test(every_icon_is_drawn_within_its_body_and_a_body_shows_without_the_font),
        cmocka_unit_test(flashes_on_one_line_get_rows_or_columns),
        cmocka_unit_test(a_before_diagram_has_the_givens_on_white_and_no_answer),
        cmocka_unit_test(a_before_diagram_leaves_out_what_was_solved_for_unasked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
