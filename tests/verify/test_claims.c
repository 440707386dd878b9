/* `expect`, the verdict, the warnings, and what a Verification keeps of a long run. */
#include <signal.h>

#include "platform/interrupt.h"
#include "run/run.h"
#include "run/warnings.h"
#include "support/lessons.h"
#include "support/stream.h"
#include "support/testing.h"

typedef struct {
    Lesson lesson;
    Verification result;
    Diagnostics diagnostics;
} Verified;

/* A ends at (4.5, 2.598) m/s, 5.196 m/s at 30 degrees; B at 3 m/s and -60 degrees. */
#define PUCKS "balls: [{mass: 170 g, speed: 6}, {mass: 170 g}]\nmeet: {normal: -60}\n"

/* 0.125 m/s together; of the 0.5 J, 0.4375 J is lost. */
#define CARTS "restitution: stick\nballs: [{mass: 1, speed: 1}, {mass: 7}]\nmeet: {}\n"

#define GLANCE                                                                                     \
    "duration: 2\nballs: [{radius: 0.5, position: [-1, 0], velocity: [1, 0]},"                     \
    "{radius: 0.5, position: [0.8, 0.6]}]\n"

static Verified *verify(const char *text)
{
    Verified *run = memory_allocate(1, sizeof *run);
    run->lesson = lesson_from_yaml("%s", text);
    assert_int_equal(run_verify(&run->result, &run->lesson.panels->model,
                                &run->lesson.panels->claims, (RunObserver){0}, &run->diagnostics),
                     STATUS_OK);
    return run;
}

static void finish(Verified *run)
{
    verification_free(&run->result);
    diagnostics_free(&run->diagnostics);
    lesson_free(&run->lesson);
    free(run);
}

static void assert_verdict(const char *scene, const char *claim, bool expected)
{
    char *text = string_printf("%sexpect: [{%s}]\n", scene, claim);
    Verified *run = verify(text);
    if (run->result.passed != expected || run->result.checks[CHECK_EXPECT].passed != expected) {
        fail_msg("{%s} should %s", claim, expected ? "pass" : "fail");
    }
    finish(run);
    free(text);
}

TEST(an_answer_is_right_to_the_digits_typed)
{
    assert_verdict(PUCKS, "ball: A, speed: 5", true);
    assert_verdict(PUCKS, "ball: A, speed: 5.0", false);
    assert_verdict(PUCKS, "ball: A, speed: 5.20", true);
    assert_verdict(PUCKS, "ball: A, speed: 5.19", false);
    assert_verdict(PUCKS, "ball: A, speed: 5.200", false);
    assert_verdict(PUCKS, "ball: A, speed: 18.7 km/h", true);
    assert_verdict(PUCKS, "ball: A, speed: 18.8 km/h", false);
    assert_verdict(PUCKS, "ball: A, velocity: [4.50, 2.60]", true);
    assert_verdict(PUCKS, "ball: A, velocity: [4.50, -2.60]", false);
    assert_verdict(PUCKS, "ball: A, velocity: [4.40, 2.60]", false);
    assert_verdict(GLANCE, "ball: B, position: [1.44, 1.08]", true);
    assert_verdict(GLANCE, "ball: B, position: [1.44, 1.09]", false);
}

TEST(a_result_halfway_may_be_rounded_either_way)
{
    assert_verdict(CARTS, "ball: B, speed: 0.12", true);
    assert_verdict(CARTS, "ball: B, speed: 0.13", true);
    assert_verdict(CARTS, "ball: B, speed: 1/8", true);
    assert_verdict(CARTS, "ball: B, speed: 100001/800000", false);
}

TEST(angles_are_compared_modulo_a_turn)
{
    assert_verdict(PUCKS, "ball: B, angle: -60.0", true);
    assert_verdict(PUCKS, "ball: B, angle: 300.0", true);
    assert_verdict(PUCKS, "ball: A, angle: -330.0", true);
    assert_verdict(PUCKS, "ball: B, angle: 60", false);
    assert_verdict(PUCKS, "ball: B, angle: 120", false);

    Verified *run = verify(PUCKS "expect: [{ball: B, angle: 301}]");
    assert_near(run->result.claims.items[0].result, 300, 1e-9);
    assert_near(run->result.claims.items[0].difference, -1, 1e-9);
    finish(run);
}

TEST(a_ball_at_rest_has_no_angle)
{
    const char *head_on = "balls: [{speed: 1}, {}]\nmeet: {}\n";
    assert_verdict(head_on, "ball: B, angle: 0", true);
    assert_verdict(head_on, "ball: A, angle: 0", false);
}

TEST(within_replaces_the_digits)
{
    assert_verdict(PUCKS, "ball: B, speed: 3.100, within: 4%", true);
    assert_verdict(PUCKS, "ball: B, speed: 3.100, within: 3%", false);
    assert_verdict(PUCKS, "ball: B, speed: 3.100, within: 11 cm/s", true);
    assert_verdict(PUCKS, "ball: A, speed: 5, within: 0.1", false);
    assert_verdict(PUCKS, "ball: B, angle: 298, within: 3 deg", true);
}

TEST(counts_and_losses_are_claimed_for_the_whole_run)
{
    assert_verdict(CARTS, "collisions: 1", true);
    assert_verdict(CARTS, "collisions: 2", false);
    assert_verdict(CARTS, "energy_lost: 0.4375", true);
    assert_verdict(CARTS, "energy_lost: 0.4374", false);
    assert_verdict(CARTS, "energy_lost: 87.5%", true);
    assert_verdict(CARTS, "energy_lost: 86%", false);
    assert_verdict(PUCKS, "energy_lost: 0.000000", true);
}

TEST(a_wrong_model_is_claimed_to_lose_what_it_really_loses)
{
    /* Per axis at e = 0 they move off together, losing 0.25 J where theory says 0.16 J. */
    assert_verdict(GLANCE "model: componentwise\nrestitution: 0\n",
                   "energy_lost: 0.250, fails: energy", true);
}

TEST(a_claimed_failure_must_happen_and_then_alone_decides)
{
    assert_verdict(GLANCE "model: componentwise\n", "fails: impulse_direction", true);
    assert_verdict(GLANCE "model: componentwise\n", "fails: momentum", false);
    assert_verdict(GLANCE "model: detect\n", "fails: overlap", true);
    assert_verdict(GLANCE "model: detect\n", "fails: overlap, collisions: 5", false);
    assert_verdict(GLANCE, "fails: impulse_direction", false);
}

TEST(right_claims_do_not_rescue_wrong_physics)
{
    Verified *run = verify(GLANCE "model: detect\nexpect: [{ball: A, speed: 1.000}]");
    assert_failed_checks(&run->result, "overlap");
    assert_false(run->result.passed);
    finish(run);
}

static void assert_warning(const char *first_ball, const char *rest, const char *says)
{
    char *text = string_printf("{duration: 2, balls: [{radius: 0.5, %s}, {radius: 0.5, position: "
                               "[0, 0.5]}], %s}",
                               first_ball, rest);
    Verified *run = verify(text);
    assert_int_equal(run->diagnostics.list.count, says != NULL);
    if (says) {
        assert_contains(run->diagnostics.list.items[0].message, says);
    }
    assert_true(run->result.passed);
    finish(run);
    free(text);
}

TEST(balls_that_never_meet_are_told_why)
{
    assert_warning("position: [-2, 0.5], velocity: [1, 0]", "", NULL);
    assert_warning("position: [-2, 0.5], velocity: [-1, 0]", "", "do not approach each other");
    assert_warning("position: [-2, 1.75], velocity: [2, 0]", "", "they miss by 0.25 m");
    assert_warning("position: [-8, 0.5], velocity: [2, 0]", "", "they would at 3.5 s");
    assert_warning("position: [-2, 1.49999999999999], velocity: [2, 0]", "", "only brush past");
    assert_warning("position: [-2, 1], velocity: [0, -1]", "floor: 0", "never meet in the 2 s");
    assert_warning("position: [-8, 0.5]", "expect: [{collisions: 0}]", NULL);
    assert_warning("position: [-2, 3]", "floor: 0, gravity: 10", NULL);

    Verified *run =
        verify("{duration: 2, gravity: 10, balls: [{radius: 1, position: [0, 0], fixed: true},"
               "{radius: 0.1, position: [0, 1.1], velocity: [0.1, 0]}]}");
    assert_int_equal(run->result.collisions.total, 0);
    assert_int_equal(run->diagnostics.list.count, 0);
    finish(run);
}

TEST(energy_that_resting_contact_invents_earns_a_warning)
{
    Verified *run = verify(CARTS);
    run->result.energy.correction = 0.004;
    warnings_give(&run->result, &run->diagnostics);
    assert_int_equal(run->diagnostics.list.count, 0);
    run->result.energy.contact_loss = -0.01;
    warnings_give(&run->result, &run->diagnostics);
    assert_int_equal(run->diagnostics.list.count, 1);
    assert_contains(run->diagnostics.list.items[0].message, "changed the energy by 2%");
    finish(run);
}

static void assert_only_warning(const char *text, const char *says)
{
    Verified *run = verify(text);
    assert_true(run->result.passed);
    assert_int_equal(run->diagnostics.list.count, says != NULL);
    if (says) {
        assert_contains(run->diagnostics.list.items[0].message, says);
    }
    finish(run);
}

TEST(so_does_energy_that_it_absorbs_unless_the_bounces_were_dying_anyway)
{
    assert_only_warning("{duration: 0.1, box: {width: 1.0000001, height: 3}, balls: ["
                        "{radius: 0.5, position: [0.50000005, 1], velocity: [1, 1]}]}",
                        "changed the energy by 50%");
    assert_only_warning("{duration: 5, gravity: 10, floor: 0, restitution: 0.8, balls: ["
                        "{radius: 0.1, position: [0, 1]}]}",
                        NULL);
}

TEST(bodies_with_apparatus_of_their_own_need_not_meet)
{
#define HUNG "{radius: 0.1, string: {from: [0, 0], length: 1, angle: 30}}"
    assert_only_warning("{duration: 1, balls: [" HUNG "]}", NULL);
    assert_only_warning("{duration: 1, push: {ball: B, time: 1, force: 1}, balls: [" HUNG
                        ", {radius: 0.1, position: [3, 0]}]}",
                        NULL);
    assert_only_warning("{duration: 1, balls: [" HUNG ", {radius: 0.1, position: [3, 0]}]}",
                        "never meet");
    assert_only_warning(
        "{duration: 3, table: {friction: 0.5}, balls: [{radius: 0.1, position: [0, 0], "
        "speed: 1}, {radius: 0.1, position: [3, 0]}]}",
        "friction stops them first");
}

static Status interrupt_and_count(void *steps, double share_done)
{
    (void)share_done;
    if (++*(int *)steps == 10) {
        raise(SIGINT);
    }
    return STATUS_OK;
}

/* The flag stays up, so this comes last. */
TEST(an_interrupt_stops_a_run_in_which_nothing_happens_at_the_next_step)
{
    Lesson lesson = lesson_from_yaml("{duration: 100, balls: [{position: [0, 0], speed: 1}]}");
    Verification result;
    Diagnostics diagnostics = {0};
    int steps = 0;
    interrupt_install();
    RunObserver observer = {.context = &steps, .on_progress = interrupt_and_count};
    assert_int_equal(
        run_verify(&result, &lesson.panels->model, &lesson.panels->claims, observer, &diagnostics),
        STATUS_INTERRUPTED);
    assert_int_equal(steps, 10);
    diagnostics_free(&diagnostics);
    lesson_free(&lesson);
}

TEST(a_long_run_keeps_its_first_and_worst_collisions_and_bounded_graphs)
{
    Verified *run = verify("{duration: 10, box: {width: 2, height: 2},"
                           "fill: [{count: 30, radius: 0.1, mass: {min: 1, max: 3}, speed: 9}]}");
    const Verification *result = &run->result;
    assert_true(result->collisions.total > 4 * (int64_t)MOST_SERIES_POINTS);
    assert_int_equal(result->search_interval, 1);
    assert_int_equal(result->first_groups.count, KEPT_FIRST_GROUPS);
    for (int check = 0; check < GROUP_CHECK_COUNT; check++) {
        Finding worst = result->checks[check].worst;
        const KeptGroup *kept = verification_find_group(result, worst.collision);
        assert_non_null(kept);
        assert_near(kept->assessment.drift[check], worst.value, 0);
    }

    assert_in_range(result->drifts.count, MOST_SERIES_POINTS / 2, MOST_SERIES_POINTS);
    int64_t covered = 0;
    double worst_energy = 0;
    for (int i = 0; i < result->drifts.count; i++) {
        assert_int_equal(result->drifts.items[i].first, covered + 1);
        covered = result->drifts.items[i].last;
        worst_energy = greater(result->drifts.items[i].energy, worst_energy);
    }
    assert_int_equal(covered, result->collisions.total);
    assert_near(worst_energy, result->checks[CHECK_ENERGY].worst.value, 0);

    assert_in_range(result->history.count, MOST_SERIES_POINTS / 2, MOST_SERIES_POINTS);
    assert_near(result->history.items[0].time, 0, 0);
    assert_near(result->history.items[result->history.count - 1].time, 10, 0);
    finish(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_is_right_to_the_digits_typed),
        cmocka_unit_test(a_result_halfway_may_be_rounded_either_way),
        cmocka_unit_test(angles_are_compared_modulo_a_turn),
        cmocka_unit_test(a_ball_at_rest_has_no_angle),
        cmocka_unit_test(within_replaces_the_digits),
        cmocka_unit_test(counts_and_losses_are_claimed_for_the_whole_run),
        cmocka_unit_test(a_wrong_model_is_claimed_to_lose_what_it_really_loses),
        cmocka_unit_test(a_claimed_failure_must_happen_and_then_alone_decides),
        cmocka_unit_test(right_claims_do_not_rescue_wrong_physics),
        cmocka_unit_test(balls_that_never_meet_are_told_why),
        cmocka_unit_test(energy_that_resting_contact_invents_earns_a_warning),
        cmocka_unit_test(a_long_run_keeps_its_first_and_worst_collisions_and_bounded_graphs),
        cmocka_unit_test(so_does_energy_that_it_absorbs_unless_the_bounces_were_dying_anyway),
        cmocka_unit_test(bodies_with_apparatus_of_their_own_need_not_meet),
        cmocka_unit_test(an_interrupt_stops_a_run_in_which_nothing_happens_at_the_next_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
