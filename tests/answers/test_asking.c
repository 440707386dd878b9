/* What a problem says of itself, why one is refused, and how its scene is staged. */
#include <string.h>

#include "base/maths.h"
#include "problem/observation.h"
#include "run/run.h"
#include "support/reading.h"
#include "support/testing.h"

static const Variable *variable_at(const Reading *reading, const char *path)
{
    const Problem *problem = &reading->scenario->problem;
    for (int i = 0; i < problem->variables.count; i++) {
        if (strcmp(problem->variables.items[i].path, path) == 0) {
            return &problem->variables.items[i];
        }
    }
    fail_msg("there is no variable %s", path);
    return NULL;
}

static void assert_prints(const Reading *reading, const char *path, const char *text)
{
    const Variable *variable = variable_at(reading, path);
    assert_string_equal(variable_text(variable, variable->value).text, text);
}

static void assert_warns(const char *text, const char *says)
{
    Reading reading = reading_of_bytes(text, strlen(text), NULL);
    assert_int_equal(reading.status, STATUS_OK);
    assert_int_equal(reading.message_count, 1);
    assert_contains(reading.messages.bytes, says);
    reading_free(&reading);
}

/* clang-format off */

TEST(a_problem_without_a_single_solution_says_why)
{
    static const Refusal refusals[] = {
        {"restitution: stick\nballs: [{mass: 5, speed: ?, after: 2}, {mass: ?}]", "A.speed and B.mass cannot both be found"},
        {"balls: [{speed: ?}, {after: 3}]", "the file leaves out restitution"},
        {"balls: [{speed: 2}, {}]\ncontact: {force: ?}", "the file leaves out contact.time"},
        {"balls: [{mass: ?, speed: 2}, {}]", "A.mass cannot be found"},
        {"restitution: 1\nballs: [{mass: 4, speed: 6, after: {angle: 20}}, {}]", "the most that it can be is 14.5°"},
        {"restitution: 1\nballs: [{mass: 3, speed: 8, after: {angle: 15, speed: ?}}, {}]",
         "two solutions: (1) A.after.speed = 4.54 m/s (2) A.after.speed = 7.06 m/s"},
        {"restitution: 1\nballs: [{speed: 3, after: ?}, {}]\nsolution: 2", "only 1 solution"},
        {"balls: [{speed: 3}, {}]\nsolution: 1", "nothing is unknown"},
        {"balls: [{mass: 2, speed: 3, after: 1}, {after: 5}]", "it comes to (4.00, 0) m/s, which is 20% off"},
        {"balls: [{mass: 0.250, speed: 2.00, after: -0.300}, {mass: 0.500, after: 1.17}]", "the givens disagree"},
        {"balls: [{mass: 10 g, speed: 400, after: 100}, {mass: 2, after: ?}]", "passed through each other"},
        {"restitution: ?\nballs: [{speed: 2}, {}]\ntotal: {energy_lost: 80%}", "the most that it can be is 50.0%"},
        {"restitution: 1\nballs: [{speed: 3, after: -3}, {mass: ?}]", "only if B.mass were infinite"},
        {"restitution: stick\nballs: [{speed: 3, after: 4}, {mass: ?}]", "only if B.mass were zero"},
        {"restitution: 1\nballs: [{mass: 2, speed: 3, after: 3}, {speed: ?}]", "never hit each other"},
        {"restitution: stick\nballs: [{mass: 10 g, speed: ?}, {string: 1 m, after: {rise: 3 m}}]", "the most that it can be is 2.00 m"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "meet: {}");
}

TEST(no_answer_rests_on_what_carom_chose)
{
    static const Refusal refusals[] = {
        {"restitution: stick\nballs: [{speed: 3, after: {spin: ?}}, {}]\nmeet: {normal: 30}", "depends on the size of a body"},
        {"balls: [{position: [0, 0], speed: 2, after: ?}, {position: [4, 0.1]}]", "depends on the size of a body"},
        {"gravity: earth\nballs: [{speed: 3}, {end: {speed: ?}}]\nmeet: {}", "depends on a time or a distance"},
        {"table: 0.2\nballs: [{speed: 4}, {}, {after: {speed: ?}}]\nmeet: {}", "depends on a time or a distance"},
        {"balls: [{speed: 3}, {after: {distance: ?}}]\nmeet: {}", "nothing stops that ball"},
        {"balls: [{speed: 3}, {after: {swing: ?}}]\nmeet: {}", "no string or pivot"},
        {"balls: [{position: [0, 0], speed: -2, after: ?}, {position: [4, 0]}]", "has no collision"},
        {"balls: [{speed: 3}]\npush: {force: 3 N}", "push.time"},
        {"balls: [{}, {}]\nexplosions: {}", "explosions.energy cannot be found"},
        {"balls: [{}, {}, {}]\nexplosions: {energy: 5 J}", "how the pieces fly apart"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "");
}

TEST(what_cannot_be_staged_is_refused_by_name)
{
    static const Refusal refusals[] = {
        {"balls: [{position: [0, 50], speed: 20, after: rest}, {after: ?}]\nexplosions: {}", "another piece of its explosion has"},
        {"balls: [{shape: point, after: 3}, {radius: 2, pivot: center, after: {spin: ?}}]\nexplosions: {}", "type the jump backwards"},
        {"balls: [{speed: 6}, {fixed: true, after: {impulse: ?}}]\nmeet: {}", "ask about the ball that hits it"},
        {"balls: [{drop: 2}]", "nothing for this ball to fall on"},
        {"floor: 0\nballs: [{drop: 2, speed: 1}]", "lets the ball go from rest"},
        {"balls: [{string: 1, drop: 1.5}, {}]", "its string slack"},
        {"balls: [{string: 1, drop: 0.5}, {}]\nmeet: {at: 1}", "the drop decides"},
        {"balls: [{shape: point, speed: 1}, {shape: rod, length: 1}]\nmeet: {offset: 0.6}", "only within 0.5 m"},
        {"balls: [{shape: point, speed: 1}, {shape: point}]\nmeet: {offset: 1}", "link up as they pass"},
        {"balls: [{speed: 1}, {shape: block}]\nmeet: {normal: 20}", "square to a face"},
        {"balls: [{shape: rod, speed: 1}, {shape: rod}]\nmeet: {}", "two rods"},
        {"balls: [{speed: 1}, {speed: 2}]\nexplosions: {energy: 1}", "travel together"},
        {"balls: [{}]\nexplosions: {energy: 1}", "two or more balls"},
        {"balls: [{position: [0, 0]}, {}, {}]\nexplosions: {energy: 1}", "remove their positions"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "");
}

TEST(a_doubtful_solution_comes_with_a_warning)
{
    assert_warns("restitution: stick\nballs: [{speed: 2, after: {speed: 3}}, {speed: ?}]\nmeet: {}", "−8.00 m/s would fit too");
    assert_warns("balls: [{speed: 2, after: -1}, {after: ?}]\nmeet: {}", "a restitution of 2.00");
    assert_warns("balls: [{speed: 2, after: {angle: ?}}, {}]\nmeet: {}", "at rest and has no direction");
    assert_warns("restitution: stick\nballs: [{mass: 1.2, speed: 3.3, after: 1.30}, {mass: 1.9}]\nmeet: {}", "the other givens are rounded");
}

TEST(more_than_enough_givens_may_differ_within_their_digits)
{
    Reading reading = reading_accept(
        "restitution: ?\nballs: [{mass: 0.300, speed: 2.00, after: -0.31}, {mass: 0.700, after: 0.989}]\nmeet: {}", NULL);
    assert_near(variable_at(&reading, "restitution")->value.x, 0.648, 1e-3);
    reading_free(&reading);
}

TEST(a_double_root_is_one_solution)
{
    Reading reading = reading_accept("restitution: 1\nballs: [{mass: 2, speed: 6, after: {angle: 30, speed: ?}}, {}]\nmeet: {}", NULL);
    assert_near(variable_at(&reading, "A.after.speed")->value.x, 2 * sqrt(3), 1e-5);
    reading_free(&reading);
}

TEST(answers_take_the_books_units_and_wait_for_their_moment)
{
    Reading reading = reading_accept(
        "table: 0.5\nballs:\n"
        "  - {name: Car, mass: 1.2 t, speed: 72 km/h, after: 18 km/h}\n"
        "  - {name: Van, mass: 1800 kg, after: {speed: ?, energy: ? kJ, distance: ?}}\n"
        "meet: {}\ntotal: {energy_lost: ? %}", NULL);
    assert_prints(&reading, "Van.after.speed", "36.0 km/h");
    assert_prints(&reading, "Van.after.energy", "90.0 kJ");
    assert_prints(&reading, "total.energy_lost", "56.3%");
    assert_int_equal(reading.scenario->problem.answer_count, 4);

    const Variable *mass = variable_at(&reading, "Car.mass");
    assert_true(mass->role == ROLE_GIVEN && !mass->is_outcome && mass->index == 0);
    assert_string_equal(mass->typed, "1.2 t");
    assert_string_equal(mass->setting, "balls.1.mass");
    const Variable *restitution = variable_at(&reading, "restitution");
    assert_true(restitution->role == ROLE_IMPLIED && restitution->value.x == 0.25);

    double hit = reading.scenario->meet_time;
    assert_near(variable_at(&reading, "Van.after.speed")->reveal_time, hit, 1e-9);
    assert_near(variable_at(&reading, "Van.after.distance")->reveal_time, hit + 10 / 4.905, 1e-6);
    assert_true(reading.scenario->model.duration > hit + 10 / 4.905);
    reading_free(&reading);
}

TEST(a_changed_given_gives_a_variant)
{
    Reading reading = reading_accept("restitution: stick\nballs: [{mass: 3, speed: 4, after: 1}, {mass: ?}]\nmeet: {}",
                                     SETTINGS("balls.1.after.velocity=3"));
    assert_near(variable_at(&reading, "B.mass")->value.x, 1, 0);
    reading_free(&reading);
}

/* clang-format on */

static bool verifies(const char *text)
{
    Reading reading = reading_accept(text, NULL);
    const Scenario *scenario = reading.scenario;
    Diagnostics diagnostics = {0};
    Verification result;
    assert_int_equal(
        run_verify(&result, &scenario->model, &scenario->claims, (RunObserver){0}, &diagnostics),
        STATUS_OK);
    bool passed = result.passed;
    assert_true(result.is_physical);
    assert_int_equal(variable_at(&reading, "A.after.velocity")->claim_holds, passed);
    verification_free(&result);
    diagnostics_free(&diagnostics);
    reading_free(&reading);
    return passed;
}

TEST(a_wrong_answer_key_fails)
{
    assert_true(verifies("balls: [{mass: 3, after: ? = -0.67 m/s}, {after: 2}]\nexplosions: {}"));
    assert_false(verifies("balls: [{mass: 3, after: ? = -0.66 m/s}, {after: 2}]\nexplosions: {}"));
    assert_false(
        verifies("balls: [{mass: 3, after: ? = 0.00 m/s}, {after: 2 m/s up}]\nexplosions: {}"));
}

/* In its own lengths, from its first event to the end of the run. */
static double distance_gone(const Scenario *scenario, int ball)
{
    const Problem nothing = {0};
    Observation observation = {0};
    Diagnostics diagnostics = {0};
    Watch whole = {&nothing, .until = INFINITY};
    assert_int_equal(observation_run(&observation, &scenario->model, whole, &diagnostics),
                     STATUS_OK);
    BallRecord record = observation.balls.items[ball];
    observation_free(&observation);
    diagnostics_free(&diagnostics);
    return vec2_distance(record.last.position, record.after.position) /
           (2 * scenario->model.balls.items[ball].radius);
}

TEST(a_slow_heavy_body_has_a_believable_size_and_is_seen_to_leave)
{
    static const char *const scenes[] = {
        ("balls: [{mass: 5}, {mass: 8 g}]\nmeet: {}\n"
         "explosions: {at: 2 s, balls: [A, B], energy: 900}"),
        "balls: [{mass: 5}, {mass: 8 g, after: 500}]\nexplosions: {}",
        "restitution: stick\nballs: [{mass: 5}, {mass: 8 g, speed: 500}]\nmeet: {}"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Reading reading = reading_accept(scenes[i], NULL);
        assert_near(reading.balls[0].radius, 0.1, 0.05);
        assert_near(distance_gone(reading.scenario, 0), 4.5, 3.5);
        reading_free(&reading);
    }
}

TEST(icons_give_real_sizes_unless_the_mass_is_a_toys)
{
    Reading reading = reading_accept("floor: 0\nballs: [{shape: block, icon: car, mass: 1100, "
                                     "speed: 9}, {shape: block, mass: 900}]\nmeet: {}",
                                     NULL);
    assert_near(reading.balls[0].length, 4.4, 0.1);
    for (int i = 0; i < 2; i++) {
        assert_near(reading.balls[i].position.y, reading.balls[i].height / 2, 0);
    }
    reading_free(&reading);
    reading = reading_accept(
        "balls: [{shape: block, icon: car, mass: 50 g, speed: 1}, {mass: 50 g}]\nmeet: {}", NULL);
    assert_near(reading.balls[0].length, 0.1, 0.05);
    reading_free(&reading);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_problem_without_a_single_solution_says_why),
        cmocka_unit_test(no_answer_rests_on_what_carom_chose),
        cmocka_unit_test(what_cannot_be_staged_is_refused_by_name),
        cmocka_unit_test(a_doubtful_solution_comes_with_a_warning),
        cmocka_unit_test(more_than_enough_givens_may_differ_within_their_digits),
        cmocka_unit_test(a_double_root_is_one_solution),
        cmocka_unit_test(answers_take_the_books_units_and_wait_for_their_moment),
        cmocka_unit_test(a_changed_given_gives_a_variant),
        cmocka_unit_test(a_wrong_answer_key_fails),
        cmocka_unit_test(a_slow_heavy_body_has_a_believable_size_and_is_seen_to_leave),
        cmocka_unit_test(icons_give_real_sizes_unless_the_mass_is_a_toys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
