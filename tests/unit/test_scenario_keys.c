/* What each key means, and what stands when it is left out. */
#include <string.h>

#include "scenario/limits.h"
#include "support/reading.h"
#include "support/testing.h"

#define BALL "balls: [{position: [1, 1], radius: 0.1}]\n"
#define PAIR "balls: [{position: [0, 0], radius: 1, speed: 2}, {position: [2, 0], radius: 1}]\n"

TEST(a_bare_ball_gets_every_default)
{
    Reading reading = reading_accept(BALL, NULL);
    const Scenario *scenario = reading.scenario;
    assert_string_equal(scenario->presentation.title, "");
    assert_true(scenario->model.duration == 10 && scenario->model.timestep == 1.0 / 240);
    assert_true(scenario->model.restitution.e == 1 && scenario->model.method == METHOD_EXACT);
    assert_true(vec2_is_zero(scenario->model.gravity) && scenario->model.walls.count == 0);
    const Ball *ball = reading.balls;
    assert_string_equal(ball->name, "A");
    assert_true(ball->mass == 1 && vec2_is_zero(ball->velocity) && !ball->fixed);
    assert_true(ball->restitution.kind == RESTITUTION_UNSET &&
                scenario->presentation.looks.items->color.a == 0 && ball->fill == -1);
    const VideoSettings *video = &scenario->presentation.video;
    assert_true(video->width == 1920 && video->height == 1080 && video->fps.numerator == 60);
    assert_true(video->speed == 0 && video->pause == 0 && video->slow_factor == 1);
    assert_true(!video->has_show && !video->has_view && !video->font && !video->sound);
    reading_free(&reading);
}

TEST(a_short_scene_gets_a_finer_step)
{
    Reading reading = reading_accept("duration: 24 ms\n" BALL, NULL);
    assert_near(reading.scenario->model.timestep, 1e-4, 1e-18);
    reading_free(&reading);
}

TEST(walls_keep_balls_on_their_left)
{
    Reading reading = reading_accept("box: {width: 4, height: 3, restitution: 0.5}\n"
                                     "floor: 50 cm\n"
                                     "gravity: 9.8\n"
                                     "walls: [{from: [2, 0], to: [2, 1], restitution: 0}]\n" BALL,
                                     NULL);
    static const char *const names[] = {"bottom", "right", "top", "left", "floor", "wall 1"};
    const Wall *walls = reading.scenario->model.walls.items;
    assert_int_equal(reading.scenario->model.walls.count, COUNT_OF(names));
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(walls[i].name, names[i]);
        Vec2 along = vec2_sub(walls[i].to, walls[i].from);
        assert_true(vec2_cross(along, vec2_sub(vec2(1, 1), walls[i].from)) > 0);
    }
    assert_true(walls[2].restitution.e == 0.5 && walls[4].restitution.kind == RESTITUTION_UNSET);
    assert_true(walls[4].from.y == 0.5 && walls[5].restitution.e == 0);
    assert_vec2_near(reading.scenario->model.gravity, vec2(0, -9.8), 0);
    reading_free(&reading);
}

TEST(a_ball_takes_its_own_traits)
{
    Reading reading = reading_accept(
        "balls:\n"
        "- {position: [0, 0], speed: 2, angle: 90, restitution: stick, color: '#f80'}\n"
        "- {position: [1, 0], fixed: yes, color: Black}\n"
        "- {position: [2, 0], restitution: elastic, color: '#12aB34'}\n",
        NULL);
    assert_vec2_near(reading.balls[0].velocity, vec2(0, 2), 0);
    assert_true(reading.balls[0].restitution.kind == RESTITUTION_STICK && reading.balls[1].fixed);
    assert_true(reading.balls[2].restitution.e == 1);
    assert_memory_equal(&reading.scenario->presentation.looks.items[0].color, "\xff\x88\x00\xff",
                        4);
    assert_memory_equal(&reading.scenario->presentation.looks.items[1].color, "\x00\x00\x00\xff",
                        4);
    assert_memory_equal(&reading.scenario->presentation.looks.items[2].color, "\x12\xab\x34\xff",
                        4);
    reading_free(&reading);
}

TEST(default_names_step_around_typed_ones_and_go_past_z)
{
    Reading reading = reading_accept("box: 10\n"
                                     "balls: [{position: [1, 1]}, {name: A, position: [5, 5]}]\n"
                                     "fill: {count: 60}\n",
                                     NULL);
    assert_string_equal(reading.balls[0].name, "B");
    assert_string_equal(reading.balls[2].name, "C");
    assert_string_equal(reading.balls[26].name, "A2");
    assert_string_equal(reading.balls[53].name, "B3");
    reading_free(&reading);
}

TEST(explosions_come_in_time_order_with_the_earlier_ball_first)
{
    Reading reading = reading_accept(PAIR "explosions:\n"
                                          "- {at: 2, balls: [B, A], energy: 1 kJ}\n"
                                          "- {at: 0, balls: [A, B], energy: 6}\n",
                                     NULL);
    const Explosion *explosions = reading.scenario->model.explosions.items;
    assert_true(explosions[0].time == 0 && explosions[0].place.line == 4);
    assert_true(explosions[1].energy == 1000 && explosions[1].a == 0 && explosions[1].b == 1);
    reading_free(&reading);
}

TEST(a_claim_is_as_exact_as_it_was_typed)
{
    Reading reading = reading_accept(PAIR "expect:\n"
                                          "- {ball: B, speed: 3.00, angle: -60}\n"
                                          "- {ball: A, velocity: [3, 4], within: 2%}\n"
                                          "- {ball: A, speed: 36 km/h, angle: 0, within: 2 deg}\n"
                                          "- {ball: A, position: [1/3 m, 2.5 cm]}\n"
                                          "- {collisions: 12, energy_lost: 25%}\n"
                                          "- {fails: impulse direction}\n",
                                     NULL);
    static const struct {
        ClaimKind kind;
        int ball;
        double value, tolerance;
    } expected[] = {
        {CLAIM_SPEED, 1, 3, 0.005},        {CLAIM_ANGLE, 1, -60, 0.5},
        {CLAIM_VELOCITY_X, 0, 3, 0.1},     {CLAIM_VELOCITY_Y, 0, 4, 0.1},
        {CLAIM_SPEED, 0, 10, 0.5 / 3.6},   {CLAIM_ANGLE, 0, 0, 2},
        {CLAIM_POSITION_X, 0, 1.0 / 3, 0}, {CLAIM_POSITION_Y, 0, 0.025, 0.0005},
        {CLAIM_COLLISIONS, -1, 12, 0},     {CLAIM_ENERGY_LOST, -1, 0.5, 0.01},
        {CLAIM_FAILS, -1, 0, 0},
    };
    const Claim *claims = reading.scenario->claims.items;
    assert_int_equal(reading.scenario->claims.count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(claims[i].kind, expected[i].kind);
        assert_int_equal(claims[i].ball, expected[i].ball);
        assert_near(claims[i].value, expected[i].value, 1e-15);
        assert_near(claims[i].tolerance, expected[i].tolerance, 1e-9);
    }
    assert_string_equal(claims[4].typed, "36 km/h");
    assert_string_equal(claims[4].unit, "km/h");
    assert_near(claims[9].value / claims[9].unit_size, 25, 1e-12);
    assert_string_equal(check_name((Check)claims[10].check), "impulse_direction");
    reading_free(&reading);
}

TEST(every_video_key_arrives)
{
    Reading reading =
        reading_accept(BALL "video:\n"
                            "  size: 1080 × 1920\n"
                            "  speed: 50%\n"
                            "  pause: {length: 2 s, collisions: [3, 1, 3]}\n"
                            "  slow_motion: {factor: 1/4, window: 200 ms}\n"
                            "  show: [trails, centre of mass]\n"
                            "  graphs: energy, position\n"
                            "  captions: [{from: 1, text: a}, {collision: 2, text: b}]\n"
                            "  view: [[4, 0], [0, 3]]\n"
                            "  frame: center_of_mass\n"
                            "  theme: print\n"
                            "  language: ko\n"
                            "  font: Noto Serif\n"
                            "  sound: true\n",
                       NULL);
    const VideoSettings *video = &reading.scenario->presentation.video;
    assert_true(video->width == 1080 && video->height == 1920 && video->speed == 0.5);
    assert_true(video->pause == 2 && video->pause_collisions.count == 2);
    assert_true(video->pause_collisions.items[0] == 1 && video->pause_collisions.items[1] == 3);
    assert_true(video->slow_factor == 4 && video->slow_window == 0.2);
    assert_true(video->has_show && video->show == (SHOW_TRAILS | SHOW_CENTER_OF_MASS));
    assert_int_equal(video->graphs, GRAPH_ENERGY | GRAPH_POSITION);
    assert_true(video->captions.items[0].from == 1 && video->captions.items[0].to == INFINITY);
    assert_int_equal(video->captions.items[1].collision, 2);
    assert_true(video->has_view && video->view.min.x == 0 && video->view.max.x == 4);
    assert_true(video->frame == FRAME_CENTER_OF_MASS && video->theme == THEME_PRINT);
    assert_true(video->language == LANGUAGE_KOREAN && video->sound);
    assert_string_equal(video->font, "Noto Serif");
    reading_free(&reading);
}

TEST(a_rounded_television_rate_is_the_exact_one)
{
    static const struct {
        const char *setting;
        FrameRate rate;
    } rates[] = {
        {"video.fps=29.97", {30000, 1001}},  {"video.fps=30000/1001", {30000, 1001}},
        {"video.fps=23.976", {24000, 1001}}, {"video.fps=23.98", {24000, 1001}},
        {"video.fps=59,94", {60000, 1001}},  {"video.fps=30 fps", {30, 1}},
        {"video.fps=12.5", {25, 2}},         {"video.fps=100/3", {100, 3}},
    };
    for (int i = 0; i < COUNT_OF(rates); i++) {
        Reading reading = reading_accept(BALL, SETTINGS(rates[i].setting));
        assert_memory_equal(&reading.scenario->presentation.video.fps, &rates[i].rate,
                            sizeof(FrameRate));
        reading_free(&reading);
    }
}

TEST(keys_that_contradict_each_other_are_refused)
{
    static const Refusal of_balls[] = {
        {"balls: [{position: [0, 0], velocity: [1, 0], speed: 1}]", "both a velocity and a speed"},
        {"balls: [{position: [0, 0], angle: 30}]", "no speed"},
        {"balls: [{position: [0, 0], fixed: true, speed: 1}]", "cannot move"},
        {"balls: [{position: [0, 0], fixed: true}]", "no ball that can move"},
        {"balls: [{name: X, position: [0, 0]}, {name: X, position: [1, 0]}]", "already named"},
        {"title: Nothing", "no ball"},
    };
    static const Refusal of_the_rest[] = {
        {"walls: [{from: [5, 5], to: [5, 5]}]", "no length"},
        {"walls: [{from: [5, 5]}]", "needs \"to\""},
        {"floor: {y: -2, restitution: stick}", "cannot be \"stick\""},
        {"explosions: [{at: 1, balls: [A, A], energy: 1}]", "two different"},
        {"explosions: [{at: 1, balls: [A, b], energy: 1}]", "did you mean \"B\""},
        {"expect: [{speed: 1}]", "names no ball"},
        {"expect: [{ball: A}]", "claims nothing"},
        {"expect: [{ball: A, speed: 1, within: 2 cm}]", "suits none"},
        {"expect: [{fails: expect}]", "check of the physics"},
        {"video: {size: 853x480}", "even; use 854x480"},
        {"video: {view: [[0, 0], [0, 3]]}", "no area"},
        {"video: {captions: [{from: 2, to: 1, text: x}]}", "ends before"},
        {"video: {captions: [{from: 2, collision: 1, text: x}]}", "both a collision and times"},
        {"video: {pause: {length: 1, collisions: []}}", "no collision"},
    };
    assert_all_refused(of_balls, COUNT_OF(of_balls), "");
    assert_all_refused(of_the_rest, COUNT_OF(of_the_rest), PAIR);
}

TEST(what_is_past_a_limit_is_refused)
{
    static const Refusal refusals[] = {
        {"format: 99\nwormholes: 2", "format 99"},
        {"duration: 1e9", "steps"},
        {"timestep: 1e-9", "steps"},
        {"duration: 0", "more than 0"},
        {"restitution: 1000", "between 0 and 100"},
        {"gravity: 1e-200", "too small"},
        {"video: {size: 16384x1080}", "8,192"},
        {"video: {fps: 1000}", "240"},
        {"box: 4\nfill: {count: 1e12}", "4,000,000"},
        {"box: 4\nfill: {count: 4000000}", "limit of 4,000,000"},
        {"box: 4\nfill: {count: 1, radius: 1e-12}", "radii of the origin"},
        {"title: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), BALL);

    char *huge = memory_allocate(LIMIT_FILE_BYTES + 2, 1);
    memset(huge, '#', LIMIT_FILE_BYTES + 1);
    assert_refused(huge, NULL, "16 MiB");
    free(huge);
    char *wordy = string_printf(BALL "title: %0*d", LIMIT_TEXT_CHARACTERS + 1, 0);
    assert_refused(wordy, NULL, "at most 1000");
    free(wordy);
}

TEST(a_file_that_cannot_be_read_or_never_ends_is_bad_input)
{
    static const Refusal files[] = {
        {"no/such.yaml", "No such file"}, {".", "Is a directory"}, {"/dev/zero", "16 MiB"}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        Lesson lesson;
        Diagnostics diagnostics = {0};
        assert_int_equal(lesson_load(&lesson, files[i].text, (Overrides){0}, &diagnostics),
                         STATUS_BAD_INPUT);
        assert_contains(diagnostics.list.items[0].message, files[i].says);
        diagnostics_free(&diagnostics);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_ball_gets_every_default),
        cmocka_unit_test(a_short_scene_gets_a_finer_step),
        cmocka_unit_test(walls_keep_balls_on_their_left),
        cmocka_unit_test(a_ball_takes_its_own_traits),
        cmocka_unit_test(default_names_step_around_typed_ones_and_go_past_z),
        cmocka_unit_test(explosions_come_in_time_order_with_the_earlier_ball_first),
        cmocka_unit_test(a_claim_is_as_exact_as_it_was_typed),
        cmocka_unit_test(every_video_key_arrives),
        cmocka_unit_test(a_rounded_television_rate_is_the_exact_one),
        cmocka_unit_test(keys_that_contradict_each_other_are_refused),
        cmocka_unit_test(what_is_past_a_limit_is_refused),
        cmocka_unit_test(a_file_that_cannot_be_read_or_never_ends_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
