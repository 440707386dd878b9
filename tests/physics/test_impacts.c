/* Impacts that are simultaneous, endless or otherwise awkward. */
#include "support/lessons.h"
#include "support/simulate.h"
#include "support/testing.h"

static Simulated cradle(int incoming, double spacing, const char *extra_ball)
{
    Buffer balls = {0};
    for (int i = 0; i < 7; i++) {
        bool moving = i < incoming;
        buffer_printf(&balls, "- {radius: 0.1, position: [%.17g, 0], velocity: [%d, 0]}\n",
                      i * spacing - moving, moving ? 2 : 0);
    }
    Simulated run = simulate_yaml("duration: 1\nballs:\n%s%s", balls.bytes, extra_ball);
    buffer_free(&balls);
    return run;
}

TEST(a_cradle_gives_k_out_for_k_in_even_with_rounded_coordinates)
{
    const double spacings[] = {0.2, 0.19995, 0.20005};
    for (int typed = 0; typed < COUNT_OF(spacings); typed++) {
        for (int incoming = 1; incoming <= 5; incoming++) {
            Simulated run = cradle(incoming, spacings[typed], "");
            for (int i = 0; i < 7; i++) {
                assert_vec2_near(run.balls[i].velocity, vec2(i >= 7 - incoming ? 2 : 0, 0), 1e-12);
            }
        }
    }
}

TEST(a_bounce_on_the_joint_of_two_walls_is_one_collision)
{
    const char *second_ends[] = {"[9, 0]", "[4, -3]"};
    for (int i = 0; i < COUNT_OF(second_ends); i++) {
        Simulated run = simulate_yaml(
            "duration: 2\nwalls: [{from: [0, 0], to: [4, 0]}, {from: [4, 0], to: %s}]\n"
            "balls: [{radius: 0.25, position: [1, 2.25], velocity: [3, -2]}]",
            second_ends[i]);
        assert_int_equal(run.impacts, 1);
        assert_vec2_near(run.balls[0].velocity, vec2(3, 2), 1e-12);
    }
}

TEST(a_cradle_struck_at_both_ends_throws_both_balls_back)
{
    Simulated run = cradle(1, 0.2, "- {radius: 0.1, position: [2.4, 0], velocity: [-2, 0]}");
    assert_vec2_near(run.balls[0].velocity, vec2(-2, 0), 1e-12);
    assert_vec2_near(run.balls[3].velocity, vec2(0, 0), 1e-12);
    assert_vec2_near(run.balls[7].velocity, vec2(2, 0), 1e-12);
}

TEST(a_straight_break_is_mirror_symmetric)
{
    const char *restitutions[] = {"1", "0.95", "0.5", "0"};
    Buffer balls = {0};
    for (int row = 0; row < 5; row++) {
        for (int i = 0; i <= row; i++) {
            buffer_printf(&balls, "- {radius: 0.1, position: [%.5f, %g]}\n", row * 0.1732,
                          0.2 * i - 0.1 * row);
        }
    }
    for (int e = 0; e < COUNT_OF(restitutions); e++) {
        Simulated run = simulate_yaml("duration: 1\nrestitution: %s\nballs:\n%s- {radius: 0.1, "
                                      "position: [-1, 0], velocity: [8, 0]}",
                                      restitutions[e], balls.bytes);
        assert_true(run.groups < run.impacts);
        for (int row = 0, first = 0; row < 5; first += ++row) {
            for (int i = 0; i <= row; i++) {
                Vec2 twin = run.balls[first + row - i].velocity;
                assert_vec2_near(run.balls[first + i].velocity, vec2(twin.x, -twin.y), 1e-9);
            }
        }
    }
    buffer_free(&balls);
}

TEST(pi_is_counted_even_when_the_light_ball_starts_wedged)
{
    Simulated run =
        simulate_yaml("duration: 1\nwalls: [{from: [0, -5], to: [0, 5]}]\nballs:\n"
                      "- {mass: 1, radius: 0.2, position: [0.2, 0]}\n"
                      "- {mass: 1e6, radius: 1, position: [1.9, 0], velocity: [-1, 0]}");
    assert_int_equal(run.impacts, 3141);
}

TEST(a_heavy_ball_that_crushes_an_inelastic_one_against_a_wall_stops)
{
    Simulated run = simulate_yaml(
        "duration: 9\nrestitution: 0.8\nwalls: [{from: [0, -5], to: [0, 5]}]\nballs:\n"
        "- {mass: 1, radius: 0.2, position: [3, 0]}\n"
        "- {mass: 1e10, radius: 1, position: [6, 0], velocity: [-1, 0]}");
    assert_vec2_near(run.balls[1].position, vec2(1.4, 0), 1e-6);
    assert_vec2_near(run.balls[1].velocity, vec2(0, 0), 1e-9);
}

TEST(a_ball_jammed_between_two_walls_keeps_only_its_sliding)
{
    Simulated run = simulate_yaml("duration: 1\nbox: {width: 0.2, height: 9}\n"
                                  "balls: [{radius: 0.1, position: [0.1, 1], velocity: [3, 1]}]");
    assert_vec2_near(run.balls[0].velocity, vec2(0, 1), 1e-12);
}

TEST(a_ball_with_next_to_no_room_stops_rattling)
{
    Simulated run = simulate_yaml("duration: 2\nbox: {width: 10, height: 1.00000001}\n"
                                  "balls: [{radius: 0.5, position: [1, 0.5], velocity: [1, 30]}]");
    assert_in_range(run.impacts, 1000, 10000);
    assert_vec2_near(run.balls[0].velocity, vec2(1, 0), 1e-5);
    assert_near(run.resting.loss, 450, 1e-6);
}

TEST(a_long_row_collapses_to_its_common_velocity)
{
    Buffer balls = {0};
    for (int i = 0; i < 20; i++) {
        buffer_printf(&balls, "- {radius: 0.1, position: [%g, 0], velocity: [%g, 0]}\n",
                      0.25 * i + 0.001 * (i * i % 7), 1.5 - 0.1 * i);
    }
    Simulated run = simulate_yaml("duration: 5\nrestitution: 0\nballs:\n%s", balls.bytes);
    for (int i = 0; i < 20; i++) {
        assert_vec2_near(run.balls[i].velocity, vec2(0.55, 0), 1e-6);
    }
    buffer_free(&balls);
}

TEST(a_falling_ball_that_grazes_a_peg_by_a_micrometre_hits_it)
{
    for (int miss = 0; miss < 2; miss++) {
        Simulated run = simulate_yaml(
            "duration: 1\ngravity: 9.81\nballs:\n- {radius: 0.1, position: [%.7f, 2]}\n"
            "- {radius: 0.1, position: [0, 0], fixed: true}",
            miss ? 0.200001 : 0.199999);
        assert_int_equal(run.impacts, !miss);
    }
}

TEST(an_explosion_parts_balls_that_had_stuck)
{
    Simulated run = simulate_yaml(
        "duration: 3\nrestitution: stick\nexplosions: [{at: 2, balls: [A, B], energy: 4}]\nballs:\n"
        "- {radius: 0.1, position: [-1, 0], velocity: [2, 0]}\n- {radius: 0.1, position: [0, 0]}");
    assert_vec2_near(run.balls[0].velocity, vec2(-1, 0), 1e-12);
    assert_vec2_near(run.balls[1].velocity, vec2(3, 0), 1e-12);
    assert_int_equal(run.balls[1].body, 1);
}

static void assert_stops_saying(const char *yaml, const char *words)
{
    Lesson lesson = lesson_from_yaml("%s", yaml);
    Sim *sim = sim_create(&lesson.panels->model, (SimListener){0});
    sim_limit_events(sim, 1000000);
    Diagnostics diagnostics = {0};
    assert_int_equal(sim_advance(sim, lesson.panels[0].model.duration, &diagnostics),
                     STATUS_BAD_INPUT);
    assert_contains(diagnostics.list.items[0].message, words);
    diagnostics_free(&diagnostics);
    sim_destroy(sim);
    lesson_free(&lesson);
}

TEST(a_scene_that_cannot_go_on_ends_in_a_named_error)
{
    assert_stops_saying("restitution: 1.5\nbox: {width: 1, height: 1}\nballs: [{radius: 0.1, "
                        "position: [0.5, 0.5], speed: 1}]",
                        "run away");
    assert_stops_saying("box: {width: 0.200001, height: 1}\nballs: [{radius: 0.1, position: [0.1, "
                        "0.5], speed: 1}]",
                        "too many events");
    assert_stops_saying(
        "explosions: [{at: 1, balls: [A, B], energy: 1}]\n"
        "balls: [{radius: 0.1, position: [0, 0]}, {radius: 0.1, position: [0.2, 0], speed: 1}]",
        "A and B are 1 m apart");
}

TEST(the_state_just_before_an_impact_can_be_seen)
{
    Lesson lesson = lesson_from_yaml("duration: 1\nballs: [{radius: 0.1, position: [-1, 0], speed: "
                                     "3}, {radius: 0.1, position: [0, 0]}]");
    double time = simulate(lesson.panels).last_impact_time;
    Sim *sim = sim_create(&lesson.panels->model, (SimListener){0});
    assert_int_equal(sim_advance_before(sim, time, &(Diagnostics){0}), STATUS_OK);
    assert_vec2_near(sim_ball(sim, 0).velocity, vec2(3, 0), 0);
    advance_or_fail(sim, time);
    assert_vec2_near(sim_ball(sim, 0).velocity, vec2(0, 0), 0);
    assert_vec2_near(sim_ball(sim, 0).position, vec2(-0.2, 0), 1e-15);
    sim_destroy(sim);
    lesson_free(&lesson);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cradle_gives_k_out_for_k_in_even_with_rounded_coordinates),
        cmocka_unit_test(a_bounce_on_the_joint_of_two_walls_is_one_collision),
        cmocka_unit_test(a_cradle_struck_at_both_ends_throws_both_balls_back),
        cmocka_unit_test(a_straight_break_is_mirror_symmetric),
        cmocka_unit_test(pi_is_counted_even_when_the_light_ball_starts_wedged),
        cmocka_unit_test(a_heavy_ball_that_crushes_an_inelastic_one_against_a_wall_stops),
        cmocka_unit_test(a_ball_jammed_between_two_walls_keeps_only_its_sliding),
        cmocka_unit_test(a_ball_with_next_to_no_room_stops_rattling),
        cmocka_unit_test(a_long_row_collapses_to_its_common_velocity),
        cmocka_unit_test(a_falling_ball_that_grazes_a_peg_by_a_micrometre_hits_it),
        cmocka_unit_test(an_explosion_parts_balls_that_had_stuck),
        cmocka_unit_test(a_scene_that_cannot_go_on_ends_in_a_named_error),
        cmocka_unit_test(the_state_just_before_an_impact_can_be_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
