/* Strings, springs, friction, pushes, lasting contacts and turning bodies, against closed forms. */
#include <string.h>

#include "support/lessons.h"
#include "support/simulate.h"
#include "support/testing.h"

static const double G = 9.81;
static const double DEGREE = M_PI / 180;

static void assert_refused(const char *yaml, const char *words)
{
    Lesson lesson = lesson_from_yaml("%s", yaml);
    Diagnostics diagnostics = {0};
    Sim *sim = sim_create(&lesson.panels->model, (SimListener){0});
    assert_int_equal(sim_advance(sim, INFINITY, &diagnostics), STATUS_BAD_INPUT);
    assert_contains(diagnostics.list.items[diagnostics.list.count - 1].message, words);
    sim_destroy(sim);
    diagnostics_free(&diagnostics);
    lesson_free(&lesson);
}

/* Jacobi's sn, by the arithmetic-geometric mean. Also gives the quarter period. */
static double jacobi_sn(double u, double modulus, double *quarter)
{
    double a[9] = {1};
    double c[9] = {modulus};
    double b = sqrt(1 - modulus * modulus);
    for (int n = 1; n < COUNT_OF(a); n++) {
        a[n] = (a[n - 1] + b) / 2;
        c[n] = (a[n - 1] - b) / 2;
        b = sqrt(a[n - 1] * b);
    }
    double phase = 256 * a[8] * u;
    for (int n = 8; n > 0; n--) {
        phase = (phase + asin(c[n] / a[n] * sin(phase))) / 2;
    }
    *quarter = M_PI / (2 * a[8]);
    return sin(phase);
}

TEST(a_wide_pendulum_keeps_to_the_elliptic_function_for_100_seconds)
{
    double length = 1.3;
    double modulus = sin(40 * DEGREE);
    double quarter;
    jacobi_sn(0, modulus, &quarter);
    double angle =
        2 * asin(modulus * jacobi_sn(100 * sqrt(G / length) - quarter, modulus, &quarter));
    Simulated run = simulate_yaml(
        "duration: 100\nballs: [{radius: 0.1, string: {from: [0, 0], length: 1.3, angle: 80}}]");
    assert_vec2_near(run.balls[0].position, vec2(length * sin(angle), -length * cos(angle)), 1e-11);
}

/* With v^2 = 3.5 g L at the bottom it goes slack 30 degrees above the level, and its parabola comes
 * back to the circle at the very bottom. */
TEST(a_string_goes_slack_and_snaps_taut_where_theory_says)
{
    Simulated run = simulate_yaml("duration: 1.5\nballs: [{radius: 0.05, position: [0, -1], "
                                  "velocity: [%.17g, 0], string: {from: [0, 0], length: 1}}]",
                                  sqrt(3.5 * G));
    assert_int_equal(run.impacts, 1);
    BallState *bob = &run.balls[0];
    double energy = vec2_dot(bob->velocity, bob->velocity) / 2 + G * (bob->position.y + 1);
    assert_near(energy, G / 16, 1e-10);
    assert_near(vec2_length(bob->position), 1, 1e-13);
}

TEST(a_ball_thrown_straight_past_its_strings_end_is_caught_above)
{
    Simulated run = simulate_yaml("duration: 0.5\nballs: [{radius: 0.05, position: [0, -1], "
                                  "velocity: [0, 10], string: {from: [0, 0], length: 1}}]");
    double caught = (10 - sqrt(100 - 4 * G)) / G;
    assert_near(run.last_impact_time, caught, 1e-13);
    assert_near(run.balls[0].position.y, 1 - G * pow(0.5 - caught, 2) / 2, 1e-12);
}

TEST(a_hanging_cradle_sends_two_out_for_two_in)
{
    Buffer balls = {0};
    for (int i = 0; i < 5; i++) {
        buffer_printf(&balls, "- {radius: 0.05, string: {from: [%g, 0], length: 1, angle: %d}}\n",
                      0.1 * i, i < 2 ? 20 : 0);
    }
    double quarter;
    jacobi_sn(0, sin(10 * DEGREE), &quarter);
    Simulated run =
        simulate_yaml("duration: %.17g\nballs:\n%s", 2 * quarter / sqrt(G), balls.bytes);
    for (int i = 0; i < 5; i++) {
        assert_near(run.balls[i].position.x, 0.1 * i + (i > 2 ? sin(20 * DEGREE) : 0), 1e-11);
    }
    buffer_free(&balls);
}

/* Each half swing is shorter by 2 mu m g / k, until the spring cannot beat friction at rest. */
TEST(a_sprung_block_on_a_rough_floor_loses_the_same_length_each_swing_and_stops_dead)
{
    Simulated run = simulate_yaml(
        "duration: 10\nfloor: {y: 0, friction: 0.2}\nballs: [{shape: block, length: 0.2, height: "
        "0.2, mass: 2, position: [0.5, 0.1], spring: {from: [-3, 0.1], length: 3, stiffness: "
        "50}}]");
    double shrink = 2 * 0.2 * 2 * G / 50;
    assert_vec2_near(run.balls[0].position, vec2(-(0.5 - 3 * shrink), 0.1), 1e-13);
    assert_true(vec2_is_zero(run.balls[0].velocity));
}

TEST(a_growing_push_breaks_a_block_loose_when_it_passes_friction)
{
    const char *surfaces[] = {"floor: {y: 0, friction: 0.5}", "table: {friction: 0.5}"};
    for (int i = 0; i < COUNT_OF(surfaces); i++) {
        Simulated run = simulate_yaml(
            "duration: 2\n%s\npush: {at: 0, graph: [[0, 0], [2, 20]]}\n"
            "balls: [{shape: block, length: 0.2, height: 0.2, mass: 2, position: [0, 0.1]}]",
            surfaces[i]);
        double moving = 2 - 0.5 * 2 * G / 10;
        assert_near(run.balls[0].position.x, 5 * pow(moving, 3) / 6, 1e-10);
    }
}

TEST(a_slanting_push_eases_the_floors_friction)
{
    Simulated run = simulate_yaml(
        "duration: 1\nfloor: {y: 0, friction: 0.4}\npush: {at: 0, time: 2, force: 20, angle: 30}\n"
        "balls: [{shape: block, length: 0.2, height: 0.2, mass: 3, position: [0, 0.1]}]");
    double acceleration = (20 * cos(30 * DEGREE) - 0.4 * (3 * G - 10)) / 3;
    assert_vec2_near(run.balls[0].velocity, vec2(acceleration, 0), 1e-13);
}

TEST(blocks_that_end_together_slow_as_one_if_the_front_is_rougher)
{
    Simulated run = simulate_yaml(
        "duration: 5\nrestitution: 0\nfloor: {y: 0, friction: 0.1}\nballs:\n"
        "- {shape: block, length: 0.2, height: 0.2, mass: 1, position: [0, 0.1], speed: 4}\n"
        "- {shape: block, length: 0.2, height: 0.2, mass: 3, position: [0.2, 0.1], friction: 0.3}");
    assert_near(run.balls[0].position.x, 1 / (2 * 0.25 * G), 1e-13);
    assert_near(run.balls[1].position.x - run.balls[0].position.x, 0.2, 1e-13);
}

TEST(a_puck_on_a_string_on_a_rough_table_goes_as_far_as_a_free_one)
{
    Simulated run = simulate_yaml("duration: 9\ntable: {friction: 0.05}\nballs: [{radius: 0.1, "
                                  "position: [1, 0], velocity: [0, 3], string: {from: [0, 0], "
                                  "length: 1}}]");
    double angle = 9 / (2 * 0.05 * G);
    assert_vec2_near(run.balls[0].position, vec2(cos(angle), sin(angle)), 1e-11);
    assert_true(vec2_is_zero(run.balls[0].velocity));
}

TEST(the_floor_takes_the_downward_part_of_a_hit_on_a_block)
{
    Simulated run =
        simulate_yaml("duration: 1\nrestitution: stick\nfloor: 0\nballs:\n"
                      "- {shape: point, mass: 1, position: [-0.5, 0.8], velocity: [4, -4]}\n"
                      "- {shape: block, length: 0.4, height: 0.4, mass: 3, position: [0, 0.2]}");
    assert_int_equal(run.impacts, 1);
    assert_vec2_near(run.balls[1].velocity, vec2(1, 0), 1e-15);
    assert_true(run.balls[1].position.y == 0.2);
}

TEST(a_dropped_box_bounces_to_rest_at_the_sum_of_its_flights)
{
    Simulated run = simulate_yaml("duration: 6\ngravity: earth\nfloor: 0\nrestitution: 0.6\nballs: "
                                  "[{shape: block, length: 0.2, height: 0.2, position: [0, 1.1]}]");
    assert_near(run.last_impact_time, sqrt(2 / G) * 1.6 / 0.4, 1e-3);
    assert_true(vec2_is_zero(run.balls[0].velocity));
    assert_near(run.balls[0].position.y, 0.1, 1e-14);
}

/* Whatever its shape, a pulse moves each body by the mean of its two velocities. */
TEST(a_lasting_contact_ends_with_the_instant_velocities_half_its_time_late)
{
    const char *shapes[] = {"constant", "triangle", "sine"};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        Simulated run =
            simulate_yaml("duration: 3\nrestitution: 0.5\ncontact: {time: 0.1, shape: %s}\nballs:\n"
                          "- {mass: 1, radius: 0.5, position: [-4, 0], speed: 3}\n"
                          "- {mass: 2, radius: 0.5, position: [0, 0]}",
                          shapes[i]);
        assert_int_equal(run.impacts, 1);
        assert_vec2_near(run.balls[0].velocity, vec2(0, 0), 1e-14);
        assert_near(run.balls[0].position.x, -1 + 3 * 0.05, 1e-13);
        assert_near(run.balls[1].position.x, 1.5 * (2 - 0.05), 1e-13);
        assert_near(run.resting.loss, 4.5 - 2.25, 1e-13);
    }
}

TEST(a_cushion_squashes_by_the_distance_given_and_bears_the_weight_meanwhile)
{
    const char *shapes[] = {"constant", "triangle", "sine"};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        Simulated run = simulate_yaml(
            "duration: 2\ngravity: earth\nfloor: 0\nrestitution: 0\ncontact: {distance: 0.2, "
            "shape: %s}\nballs: [{radius: 0.03, position: [0, 2.03]}]",
            shapes[i]);
        assert_near(run.balls[0].position.y, 0.03 - 0.2, 1e-12);
        assert_true(vec2_is_zero(run.balls[0].velocity));
    }
}

TEST(a_hit_that_cannot_last_stays_instant_and_says_why)
{
    const struct {
        const char *others, *reason;
    } cases[] = {
        {"{radius: 0.5, position: [0, 0.4]}", "the line of centres would turn"},
        {"{radius: 0.5, position: [0, 0]}, {radius: 0.5, position: [1.01, 0]}", "a third body"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Lesson lesson = lesson_from_yaml("duration: 0.52\ncontact: {time: 0.1}\nballs: [{radius: "
                                         "0.5, position: [-2, 0], speed: 2.2}, %s]",
                                         cases[i].others);
        Diagnostics diagnostics = {0};
        Sim *sim = sim_create(&lesson.panels->model, (SimListener){0});
        assert_int_equal(sim_advance(sim, 1, &diagnostics), STATUS_OK);
        assert_contains(diagnostics.list.items[0].message, cases[i].reason);
        assert_true(sim_ball(sim, 0).velocity.x < 0.5);
        sim_destroy(sim);
        diagnostics_free(&diagnostics);
        lesson_free(&lesson);
    }
}

TEST(a_rod_that_lands_flat_bounces_without_turning)
{
    Simulated run = simulate_yaml("duration: 1\nfloor: 0\nrestitution: 0.5\nballs: [{shape: rod, "
                                  "length: 1, tilt: 0, position: [0, 1], velocity: [0, -2]}]");
    assert_int_equal(run.groups, 1);
    assert_vec2_near(run.balls[0].velocity, vec2(0, 1), 1e-14);
    assert_near(run.balls[0].spin, 0, 1e-14);
}

TEST(a_rod_on_a_pivot_swings_as_a_physical_pendulum)
{
    double quarter;
    jacobi_sn(0, sin(45 * DEGREE), &quarter);
    Simulated run = simulate_yaml("duration: %.17g\ngravity: earth\nballs: [{shape: rod, length: "
                                  "1.2, tilt: 0, pivot: end, position: [0.6, 0]}]",
                                  quarter / sqrt(3 * G / (2 * 1.2)));
    assert_vec2_near(run.balls[0].position, vec2(0, -0.6), 1e-13);
    assert_near(run.balls[0].spin, -sqrt(3 * G / 1.2), 1e-13);
}

TEST(nothing_depends_on_the_timestep_or_on_being_sampled)
{
    const char *scene =
        "duration: 3\nrestitution: 0.7\nfloor: {y: 0, friction: 0.1}\ncontact: {time: 5 "
        "ms}\nballs:\n"
        "- {shape: ball, radius: 0.1, string: {from: [0, 1.15], length: 1, angle: 60}}\n"
        "- {shape: cart, length: 0.4, height: 0.3, position: [0.3, 0.15], spring: {from: [3, "
        "0.15], "
        "stiffness: 30}}";
    Simulated fine = simulate_yaml("timestep: 0.001\n%s", scene);
    assert_true(fine.impacts > 1);
    assert_int_equal(simulate_yaml("timestep: 0.5\n%s", scene).hash, fine.hash);

    Lesson lesson = lesson_from_yaml("%s", scene);
    Sim *sim = sim_create(&lesson.panels->model, (SimListener){0});
    for (int look = 1; look <= 700; look++) {
        advance_or_fail(sim, look / 233.0);
    }
    assert_int_equal(sim_state_hash(sim), fine.hash);
    sim_destroy(sim);
    lesson_free(&lesson);
}

TEST(a_shaped_push_is_as_exact_for_a_nucleus)
{
    Simulated run =
        simulate_yaml("duration: 4e-21\npush: {at: 0, time: 2e-21, impulse: 2e-20, shape: sine}\n"
                      "balls: [{mass: 2e-27, radius: 1e-15, position: [0, 0]}]");
    assert_near(run.balls[0].velocity.x / 1e7, 1, 1e-13);
    assert_near(run.balls[0].position.x / 3e-14, 1, 1e-13);
}

TEST(what_cannot_be_done_rightly_is_refused_by_name)
{
    assert_refused(
        "duration: 2\ncontact: {time: 1}\nballs: [{radius: 0.1, position: [0, 0], speed: "
        "5}, {radius: 0.1, position: [1, 0]}]",
        "squash A and B through each other");
    assert_refused("duration: 2\nballs: [{radius: 0.1, position: [0, 0], speed: 9, spring: {from: "
                   "[1, 0], stiffness: 1}}]",
                   "squeezed to nothing");
    assert_refused(
        "duration: 2\nrestitution: stick\nballs: [{shape: block, length: 0.1, height: 0.1, "
        "position: "
        "[-1, 0.3], speed: 2}, {shape: rod, length: 1, pivot: center, position: [0, 0]}]",
        "lock its pivot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_pendulum_keeps_to_the_elliptic_function_for_100_seconds),
        cmocka_unit_test(a_string_goes_slack_and_snaps_taut_where_theory_says),
        cmocka_unit_test(a_ball_thrown_straight_past_its_strings_end_is_caught_above),
        cmocka_unit_test(a_hanging_cradle_sends_two_out_for_two_in),
        cmocka_unit_test(
            a_sprung_block_on_a_rough_floor_loses_the_same_length_each_swing_and_stops_dead),
        cmocka_unit_test(a_growing_push_breaks_a_block_loose_when_it_passes_friction),
        cmocka_unit_test(a_slanting_push_eases_the_floors_friction),
        cmocka_unit_test(blocks_that_end_together_slow_as_one_if_the_front_is_rougher),
        cmocka_unit_test(a_puck_on_a_string_on_a_rough_table_goes_as_far_as_a_free_one),
        cmocka_unit_test(the_floor_takes_the_downward_part_of_a_hit_on_a_block),
        cmocka_unit_test(a_dropped_box_bounces_to_rest_at_the_sum_of_its_flights),
        cmocka_unit_test(a_lasting_contact_ends_with_the_instant_velocities_half_its_time_late),
        cmocka_unit_test(a_cushion_squashes_by_the_distance_given_and_bears_the_weight_meanwhile),
        cmocka_unit_test(a_hit_that_cannot_last_stays_instant_and_says_why),
        cmocka_unit_test(a_rod_that_lands_flat_bounces_without_turning),
        cmocka_unit_test(a_rod_on_a_pivot_swings_as_a_physical_pendulum),
        cmocka_unit_test(nothing_depends_on_the_timestep_or_on_being_sampled),
        cmocka_unit_test(a_shaped_push_is_as_exact_for_a_nucleus),
        cmocka_unit_test(what_cannot_be_done_rightly_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
