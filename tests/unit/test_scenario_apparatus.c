/* Shapes, friction, strings, springs and lasting forces, from the file to the model. */
#include <string.h>

#include "base/maths.h"
#include "scenario/icons.h"
#include "support/reading.h"
#include "support/testing.h"

TEST(a_rough_floor_brings_gravity_and_makes_blocks)
{
    Reading reading = reading_accept("floor: {friction: 0.3}\nballs:\n"
                                     "- {length: 0.8, height: 0.6, position: [0, 0.3001]}\n"
                                     "- {radius: 0.1, position: [2, 0.1], friction: 0.05}\n"
                                     "- {shape: point, icon: bullet, position: [-2, 0.3]}",
                                     NULL);
    const Ball *balls = reading.balls;
    assert_true(reading.scenario->model.in_pieces);
    assert_vec2_near(reading.scenario->model.gravity, vec2(0, -9.81), 0);
    assert_true(balls[0].shape == SHAPE_BLOCK && balls[0].friction == 0.3);
    assert_near(balls[0].radius, 0.5, 1e-15);
    assert_near(balls[0].position.y, 0.3, 0);
    assert_true(balls[1].length == 0.2 && balls[1].friction == 0.05);
    assert_true(balls[2].radius == 0 && balls[2].friction == 0);
    assert_int_equal(reading.scenario->presentation.looks.items[2].icon, ICON_BULLET);
    reading_free(&reading);
}

TEST(a_round_ball_on_a_rough_floor_is_warned_of)
{
    const char *text =
        "floor: {friction: 0.3}\nballs: [{shape: ball, radius: 1, position: [0, 1]}]";
    Reading reading = reading_of_bytes(text, strlen(text), NULL);
    assert_contains(reading.messages.bytes, "rolling is not modelled");
    assert_true(reading.balls[0].friction == 0);
    reading_free(&reading);
}

TEST(a_table_takes_gravity_out_of_the_plane)
{
    Reading reading = reading_accept("table: 0.2\ngravity: moon\nbox: 4\nfill: {count: 3}", NULL);
    assert_true(vec2_is_zero(reading.scenario->model.gravity));
    assert_near(reading.scenario->model.table_gravity, 1.62, 0);
    assert_near(reading.balls[2].friction, 0.2, 0);
    reading_free(&reading);
}

TEST(a_string_places_its_ball_or_its_anchor)
{
    Reading reading = reading_accept(
        "balls:\n- {radius: 0.1, string: {from: [0, 2], length: 2, angle: 30}}\n"
        "- {radius: 0.1, position: [5, 0], string: 1.5 m}\n"
        "- {radius: 0.1, position: [9.5, -0.866], string: {from: [9, 0], length: 1}}",
        NULL);
    assert_vec2_near(reading.balls[0].position, vec2(-1, 2 - sqrt(3)), 1e-15);
    assert_vec2_near(reading.scenario->model.strings.items[1].from, vec2(5, 1.5), 0);
    assert_near(vec2_distance(reading.balls[2].position, vec2(9, 0)), 1, 1e-14);
    reading_free(&reading);
}

/* The block leaves at 2 m/s, and so squashes the spring by 1 m. */
TEST(a_chosen_spring_lies_away_from_the_hit_and_is_long_enough)
{
    Reading reading = reading_accept(
        "restitution: stick\nballs:\n- {shape: point, mass: 0.01, position: [3, 0], speed: -200}\n"
        "- {shape: block, radius: 0.05, mass: 0.99, position: [0, 0], spring: 4 N/m}",
        NULL);
    const Spring *spring = &reading.scenario->model.springs.items[0];
    assert_true(spring->length > 1.05 && spring->length < 3);
    assert_vec2_near(spring->from, vec2(-spring->length, 0), 0);
    reading_free(&reading);
}

TEST(a_rod_that_spins_about_its_end_moves_at_its_centre)
{
    Reading reading = reading_accept(
        "balls:\n- {shape: rod, length: 2, tilt: 0, pivot: end, spin: 30 rpm, position: [1, 0]}\n"
        "- {radius: 0.5, mass: 4, inertia: hoop, position: [1, 0.5]}",
        NULL);
    assert_vec2_near(reading.balls[0].velocity, vec2(0, MATHS_PI), 1e-15);
    assert_near(ball_inertia(&reading.balls[1]), 1, 0);
    reading_free(&reading);
}

TEST(any_two_amounts_fix_a_push)
{
    Reading reading =
        reading_accept("duration: 9\nballs: [{radius: 1, position: [0, 0]}]\npush:\n"
                       "- {at: 4, graph: [[1 s, 2 N], [2 s, 4 N], [2 s, -1 N], [3 s, -1 N]]}\n"
                       "- {at: 1, time: 0.5, peak: 8 N north, shape: triangle}\n"
                       "- {at: 2, impulse: 6 N s, force: -12 N}",
                       NULL);
    const Push *pushes = reading.scenario->model.pushes.items;
    assert_vec2_near(vec2_scale(pushes[0].direction, pushes[0].impulse), vec2(0, 2), 0);
    assert_true(pushes[1].duration == 0.5 && pushes[1].direction.x == -1);
    assert_true(pushes[2].duration == 3 && pushes[2].impulse == 2);
    assert_true(push_force(&pushes[2], 0.5) == 0 && push_force(&pushes[2], 1.5) == 3);
    reading_free(&reading);
}

#define PAIR                                                                                       \
    "balls:\n- {radius: 0.2, position: [-2, 0.3], speed: 1}\n"                                     \
    "- {name: Rod, shape: rod, length: 1, position: [0, 0]}\n"

TEST(compared_panels_are_headed_as_a_teacher_would)
{
    static const char *const examples[][3] = {
        {"compare.contact.time=[none, 5 ms]", "Δt = 0", "Δt = 5 ms"},
        {"compare.contact.stiffness=[9000, 20 kN/m]", "k = 9000 N/m", "k = 20 kN/m"},
        {"compare.Rod.pivot=[end, none]", "pivot at the end", "no pivot"},
    };
    for (int i = 0; i < COUNT_OF(examples); i++) {
        Reading reading = reading_accept(PAIR, SETTINGS(examples[i][0]));
        const Scenario *panels = reading.lesson.panels;
        assert_string_equal(panels[0].presentation.label, examples[i][1]);
        assert_string_equal(panels[1].presentation.label, examples[i][2]);
        assert_true(panels[0].model.contact.value != panels[1].model.contact.value ||
                    panels[0].model.balls.items[1].pivot != panels[1].model.balls.items[1].pivot);
        reading_free(&reading);
    }
}

TEST(a_quiz_takes_the_question_of_its_scenario)
{
    Reading reading = reading_accept(PAIR "question: Which way?\nvideo:\n  hide: title, clock\n"
                                          "  quiz: {choices: [Left, Right], answer: b}",
                                     NULL);
    const VideoSettings *video = &reading.scenario->presentation.video;
    assert_string_equal(video->quiz.question, "Which way?");
    assert_string_equal(video->quiz.choices.items[1], "Right");
    assert_true(video->quiz.is_set && video->quiz.answer == 2 && video->quiz.think == 10);
    assert_int_equal(video->hidden, HEADING_TITLE | HEADING_CLOCK);
    reading_free(&reading);
}

#define AT_ORIGIN(keys) "balls:\n- {position: [0, 0], " keys "}\n"
#define BLOCK AT_ORIGIN("shape: block, length: 4, height: 2")
#define ROD AT_ORIGIN("shape: rod, length: 4, tilt: 45")

TEST(shapes_may_stand_inside_each_others_bounding_circles)
{
    static const char *const texts[] = {
        BLOCK "- {shape: cart, length: 4, height: 2, position: [4, 0]}",
        BLOCK "- {radius: 1, position: [2.75, 1.75]}",
        BLOCK "- {shape: point, position: [0, 1]}",
        ROD "- {shape: rod, length: 4, tilt: 45, position: [0.1, 0]}",
        ROD "walls: [{from: [1, 0], to: [3, 0]}]",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Reading reading = reading_accept(texts[i], NULL);
        reading_free(&reading);
    }
}

TEST(what_cannot_be_done_rightly_is_refused_by_name)
{
    static const Refusal refusals[] = {
        {BLOCK "- {radius: 1, position: [2.65, 1.65]}", "overlap"},
        {BLOCK "- {shape: point, position: [1.9, 0.9]}", "overlap"},
        {ROD "- {shape: rod, length: 4, position: [1, 0]}", "overlap"},
        {ROD "walls: [{from: [0, 1], to: [3, 1]}]", "crosses wall 1"},
        {BLOCK "floor: 0", "to y = 1"},
        {BLOCK "model: detect", "knows no shapes"},
        {BLOCK "fill: {count: 300, region: [[5, 5], [90, 90]]}", "may have 300"},
        {ROD "table: 0.1", "turning body"},
        {ROD "table: {}\nfloor: -9", "keep one"},
        {AT_ORIGIN("shape: cart, spin: 1"), "has no spin"},
        {AT_ORIGIN("length: 1"), "has no length"},
        {AT_ORIGIN("pivot: end"), "only a rod"},
        {AT_ORIGIN("pivot: center, speed: 1"), "can only turn"},
        {AT_ORIGIN("shape: rod, inertia: hoop"), "a rod is no hoop"},
        {AT_ORIGIN("string: 1, spin: 1"), "never turns"},
        {AT_ORIGIN("fixed: true, spring: 1") "- {position: [5, 0]}", "never moves"},
        {AT_ORIGIN("friction: 0.1"), "nothing for A to slide on"},
        {AT_ORIGIN("string: {from: [0, 2], length: 1}"), "where its string is tied"},
        {AT_ORIGIN("spring: {from: [0, 0], stiffness: 1}"), "very centre"},
        {BLOCK "contact: {time: 0}", "must be more than 0"},
        {BLOCK "contact: {force: -5 N}", "cannot be negative"},
        {BLOCK "contact: {stiffness: 5, shape: triangle}", "always a sine"},
        {BLOCK "push: {time: -1, force: 1}", "cannot be negative"},
        {BLOCK "push: {time: 1, force: 0}", "does nothing"},
        {BLOCK "push: {graph: [[1, 5], [0.5, 5]]}", "order of time"},
        {BLOCK "push: {graph: [[1, 5]]}", "no area"},
        {PAIR "push: {time: 1, force: 1}", "name one"},
        {PAIR "video: {quiz: {choices: [a, b], answer: 3}}", "none of them"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rough_floor_brings_gravity_and_makes_blocks),
        cmocka_unit_test(a_round_ball_on_a_rough_floor_is_warned_of),
        cmocka_unit_test(a_table_takes_gravity_out_of_the_plane),
        cmocka_unit_test(a_string_places_its_ball_or_its_anchor),
        cmocka_unit_test(a_chosen_spring_lies_away_from_the_hit_and_is_long_enough),
        cmocka_unit_test(a_rod_that_spins_about_its_end_moves_at_its_centre),
        cmocka_unit_test(any_two_amounts_fix_a_push),
        cmocka_unit_test(compared_panels_are_headed_as_a_teacher_would),
        cmocka_unit_test(a_quiz_takes_the_question_of_its_scenario),
        cmocka_unit_test(shapes_may_stand_inside_each_others_bounding_circles),
        cmocka_unit_test(what_cannot_be_done_rightly_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
