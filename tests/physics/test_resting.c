/* Resting contact against closed forms. */
#include "run/run.h"
#include "support/lessons.h"
#include "support/simulate.h"
#include "support/testing.h"

TEST(a_ball_slides_down_a_ramp_at_g_sin_theta)
{
    /* A 3-4-5 slope, with the ball resting on it. */
    Simulated run = simulate_yaml(
        "duration: 1\ngravity: 10\nrestitution: 0.5\nwalls: [{from: [-4, 3], to: [8, -6]}]\n"
        "balls: [{radius: 0.1, position: [0.06, 0.08]}]");
    assert_int_equal(run.impacts, 0);
    assert_vec2_near(run.balls[0].velocity, vec2(4.8, -3.6), 1e-11);
    assert_vec2_near(run.balls[0].position, vec2(0.06 + 2.4, 0.08 - 1.8), 1e-11);
    assert_near(run.resting.loss, 0, 1e-11);
}

TEST(a_ball_that_leaves_a_table_starts_to_fall_at_the_edge)
{
    Simulated run =
        simulate_yaml("duration: 1\ngravity: 10\nwalls: [{from: [-2, 0], to: [0, 0]}]\n"
                      "balls: [{radius: 0.05, position: [-1, 0.05], velocity: [3.1, 0]}]");
    double falling = 1 - 1 / 3.1;
    assert_int_equal(run.impacts, 0);
    assert_vec2_near(run.balls[0].position, vec2(2.1, 0.05 - 5 * falling * falling), 1e-9);
}

TEST(a_ball_slides_off_a_dome_at_two_thirds_of_its_height)
{
    Simulated run = simulate_yaml("duration: 2.2\ngravity: 10\nrestitution: 0\nballs:\n"
                                  "- {radius: 0.1, position: [0, 1], velocity: [0.02, 0]}\n"
                                  "- {radius: 0.9, position: [0, 0], fixed: true}");
    double height = 2.0 / 3;
    assert_true(run.balls[0].position.y < 0);
    assert_near(run.balls[0].velocity.x, sqrt(10 * height) * height, 2e-3);
    assert_near(run.resting.loss, 0, 1e-3);
}

TEST(balls_on_a_floor_collide_exactly_however_slowly)
{
    const double speeds[] = {1, 1e-3, 1e-6};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        double speed = speeds[i];
        Simulated run =
            simulate_yaml("duration: 2\ngravity: 9.81\nfloor: 0\nrestitution: 0.5\nballs:\n"
                          "- {radius: 0.1, position: [%.17g, 0.1], velocity: [%g, 0]}\n"
                          "- {radius: 0.1, position: [0, 0.1]}",
                          -0.2 - speed, speed);
        assert_int_equal(run.impacts, 1);
        assert_near(run.last_impact_time, 1, 1e-7);
        assert_vec2_near(run.balls[0].velocity, vec2(0.25 * speed, 0), 1e-9 * speed);
        assert_vec2_near(run.balls[1].velocity, vec2(0.75 * speed, 0), 1e-9 * speed);
    }
}

TEST(balls_that_have_bounced_to_rest_collide_head_on)
{
    Simulated run = simulate_yaml("duration: 4\ngravity: 9.81\nfloor: 0\nrestitution: 0.5\nballs:\n"
                                  "- {radius: 0.1, position: [-0.23, 0.4], velocity: [0.01, 0]}\n"
                                  "- {radius: 0.1, position: [0, 0.7]}");
    assert_near(run.last_impact_time, 3, 1e-9);
    assert_vec2_near(run.balls[1].velocity, vec2(0.0075, 0), 1e-12);
}

TEST(a_light_ball_holds_up_one_ten_billion_times_heavier)
{
    Simulated run = simulate_yaml("duration: 3\ngravity: 9.81\nfloor: 0\nrestitution: 0.3\nballs:\n"
                                  "- {mass: 1, radius: 0.1, position: [0, 0.1]}\n"
                                  "- {mass: 1e10, radius: 0.3, position: [0, 0.6]}");
    assert_vec2_near(run.balls[1].position, vec2(0, 0.5), 3e-4);
    assert_vec2_near(run.balls[1].velocity, vec2(0, 0), 0);
}

TEST(a_symmetric_heap_spreads_symmetrically)
{
    Simulated run = simulate_yaml(
        "duration: 1.5\ngravity: 9.81\nfloor: 0\nrestitution: 0.4\nballs:\n"
        "- {radius: 0.1, position: [-0.1, 0.1]}\n- {radius: 0.1, position: [0.1, 0.1]}\n"
        "- {radius: 0.1, position: [0, 0.27321]}");
    assert_true(run.balls[1].position.x > 0.5);
    assert_near(run.balls[0].position.x, -run.balls[1].position.x, 1e-9);
    assert_near(run.balls[2].position.x, 0, 1e-9);
}

static double top_speed(const Sim *sim, int first, int count)
{
    double top = 0;
    for (int i = first; i < first + count; i++) {
        top = greater(top, vec2_length(sim_ball(sim, i).velocity));
    }
    return top;
}

TEST(a_pile_sleeps_and_wakes_when_hit)
{
    /* The listed ball lands after about ten seconds. */
    Lesson lesson = lesson_from_yaml(
        "duration: 25\ngravity: 9.81\nrestitution: 0.3\nbox: {width: 1, height: 500}\n"
        "balls: [{radius: 0.06, position: [0.5, 491]}]\n"
        "fill: [{count: 60, radius: {min: 0.05, max: 0.06}, region: [[0, 0], [1, 2]]}]");
    Sim *sim = sim_create(&lesson.panels->model, (SimListener){0});
    advance_or_fail(sim, 9.9);
    assert_near(top_speed(sim, 1, 60), 0, 0);
    advance_or_fail(sim, 10.1);
    assert_true(top_speed(sim, 1, 60) > 0.1);
    advance_or_fail(sim, 25);
    assert_near(top_speed(sim, 0, 61), 0, 0);
    sim_destroy(sim);
    lesson_free(&lesson);
}

TEST(a_deep_pile_under_a_hail_of_balls_keeps_its_shape)
{
    Lesson lesson = lesson_from_yaml(
        "duration: 2\ngravity: 9.81\nrestitution: 0\nbox: {width: 0.5, height: 20}\n"
        "fill: [{count: 400, radius: {min: 0.04, max: 0.05}}]");
    Diagnostics diagnostics = {0};
    Verification result = {0};
    assert_int_equal(run_verify(&result, &lesson.panels->model, &lesson.panels->claims,
                                (RunObserver){0}, &diagnostics),
                     STATUS_OK);
    assert_true(result.passed);
    assert_near(result.energy.correction / result.energy.initial, 0, 0.01);
    verification_free(&result);
    lesson_free(&lesson);
}

/* Bounce by bounce, the number of impacts would grow with the ratio of the masses. */
TEST(a_plough_100000_times_heavier_takes_few_impacts)
{
    Simulated run = simulate_yaml(
        "duration: 1.5\nrestitution: 0.5\nbox: {width: 4, height: 1}\n"
        "balls: [{mass: 100000, radius: 0.49, position: [0.6, 0.5], velocity: [2, 0]}]\n"
        "fill: [{count: 60, mass: 1, radius: 0.03, region: [[1.5, 0], [4, 1]]}]");
    assert_true(run.balls[0].position.x > 2 && run.balls[0].velocity.x < 1);
    assert_in_range(run.impacts, 1000, 1000000);
}

TEST(a_stuck_pair_topples_and_lies_flat)
{
    Simulated run = simulate_yaml(
        "duration: 5\ngravity: 9.81\nfloor: 0\nrestitution: stick\nballs:\n"
        "- {radius: 0.1, position: [0, 0.1]}\n- {radius: 0.1, position: [0.03, 0.6]}");
    assert_int_equal(run.balls[1].body, 0);
    assert_near(run.balls[0].position.y, 0.1, 1e-9);
    assert_near(run.balls[1].position.y, 0.1, 1e-9);
    /* A smooth floor cannot push the centre of mass sideways. */
    assert_near(run.balls[0].position.x + run.balls[1].position.x, 0.03, 1e-9);
}

TEST(a_ball_blown_off_one_on_the_floor_falls_freely)
{
    /* B lands on A and sticks. At 1 s it is thrown straight up at 10 m/s. */
    Simulated run =
        simulate_yaml("duration: 1.05\ngravity: 10\nfloor: 0\nrestitution: stick\nballs:\n"
                      "- {name: A, mass: 1, radius: 0.5, position: [0, 0.5]}\n"
                      "- {name: B, mass: 1, radius: 0.5, position: [0, 1.6]}\n"
                      "explosions: [{at: 1, balls: [A, B], energy: 100}]");
    assert_vec2_near(run.balls[1].velocity, vec2(0, 9.5), 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_slides_down_a_ramp_at_g_sin_theta),
        cmocka_unit_test(a_ball_that_leaves_a_table_starts_to_fall_at_the_edge),
        cmocka_unit_test(a_ball_slides_off_a_dome_at_two_thirds_of_its_height),
        cmocka_unit_test(balls_on_a_floor_collide_exactly_however_slowly),
        cmocka_unit_test(balls_that_have_bounced_to_rest_collide_head_on),
        cmocka_unit_test(a_light_ball_holds_up_one_ten_billion_times_heavier),
        cmocka_unit_test(a_symmetric_heap_spreads_symmetrically),
        cmocka_unit_test(a_pile_sleeps_and_wakes_when_hit),
        cmocka_unit_test(a_deep_pile_under_a_hail_of_balls_keeps_its_shape),
        cmocka_unit_test(a_plough_100000_times_heavier_takes_few_impacts),
        cmocka_unit_test(a_stuck_pair_topples_and_lies_flat),
        cmocka_unit_test(a_ball_blown_off_one_on_the_floor_falls_freely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
