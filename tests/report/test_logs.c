/* What the log, the summary and the table say of lasting forces, new shapes and answers. */
#include <string.h>

#include "support/outcome.h"
#include "support/run.h"
#include "support/testing.h"

typedef struct {
    const char *path;
    double value;
    const char *text; /* in place of the value */
} Cell;

#define CELLS(...) ((const Cell[]){__VA_ARGS__, {0}})
#define NUMBER_AT(path, value)                                                                     \
    {                                                                                              \
        path, value, NULL                                                                          \
    }
#define TEXT_AT(path, text)                                                                        \
    {                                                                                              \
        path, 0, text                                                                              \
    }

/* `printed` is in the table, where runs of spaces count as one. */
static void assert_outputs(const char *yaml, const char *printed, const Cell *cells)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.yaml", yaml);
    Run run = run_carom(scratch, "verify", "a.yaml");
    assert_exit(run, 0);
    Buffer table = {0};
    for (const char *at = run.out; *at != '\0'; at++) {
        buffer_append(&table, at, at[0] != ' ' || at[1] != ' ');
    }
    assert_contains(buffer_string(&table), printed);
    buffer_free(&table);
    Outcome *outcome = outcome_read(scratch, "out/a");
    for (; cells->path; cells++) {
        if (cells->text) {
            assert_string_equal(outcome_text(outcome, "%s", cells->path), cells->text);
        } else if (fabs(outcome_number(outcome, "%s", cells->path) - cells->value) > 1e-7) {
            fail_msg("%s is %s, not %g", cells->path, outcome_text(outcome, "%s", cells->path),
                     cells->value);
        }
    }
    outcome_destroy(outcome);
    scratch_destroy(scratch);
}

#define HEAD_ON                                                                                    \
    "duration: 2\nballs:\n- {radius: 0.5, position: [0, 0], speed: 2}\n- {radius: 0.5, position: " \
    "[2, 0]}\n"

TEST(a_lasting_contact_is_one_row_with_its_forces)
{
    assert_outputs(HEAD_ON "contact: {time: 0.1, shape: triangle}\n",
                   "\n 1 2.000 N·s 0.1000 s 20.00 N 40.00 N 6.667 cm\n",
                   CELLS(NUMBER_AT("collisions.total", 1), NUMBER_AT("log.0.time", 0.5),
                         NUMBER_AT("log.0.duration", 0.1), NUMBER_AT("log.0.mean_force", 20),
                         NUMBER_AT("log.0.peak_force", 40), NUMBER_AT("log.0.squash", 0.2 / 3),
                         NUMBER_AT("log.0.point_x", 1.5), NUMBER_AT("log.0.b_inertia", 0.125)));
    assert_outputs(HEAD_ON, "2 balls",
                   CELLS(TEXT_AT("log.0.duration", ""), NUMBER_AT("energy.work", 0),
                         NUMBER_AT("energy.friction_loss", 0)));
}

TEST(a_push_is_logged_and_does_work)
{
    assert_outputs(
        "duration: 2\nballs: [{mass: 2, position: [0, 0]}]\npush: {at: 0.5, time: 1, force: 6}\n",
        "\n + pushes 9.000 6.000\n",
        CELLS(TEXT_AT("log.0.kind", "push"), TEXT_AT("log.0.b", "push"),
              TEXT_AT("log.0.b_shape", ""), NUMBER_AT("log.0.a_vx_after", 3),
              NUMBER_AT("collisions.push", 1), NUMBER_AT("energy.work", 9)));
}

TEST(friction_and_a_snap_are_in_the_ledger)
{
    assert_outputs("duration: 3\ntable: {friction: 0.2}\nballs: [{position: [0, 0], speed: 2}]\n",
                   "\n + friction -2.000 -2.000\n", CELLS(NUMBER_AT("energy.friction_loss", 2)));
    assert_outputs("duration: 1\ngravity: 10\nballs: [{radius: 0.1, position: [0, -0.2], string: "
                   "{from: [0, 0], length: 1}}]\n",
                   "A, string",
                   CELLS(TEXT_AT("log.0.kind", "snap"), NUMBER_AT("log.0.impulse", 4),
                         TEXT_AT("log.0.a_turns", "no"), NUMBER_AT("collisions.snap", 1),
                         NUMBER_AT("energy.impact_loss", 8)));
}

TEST(a_pivots_impulse_is_logged_as_external)
{
    assert_outputs("restitution: stick\nmeet: {offset: 1}\nballs:\n- {shape: point, speed: 6}\n- "
                   "{shape: rod, mass: 3, length: 1, pivot: end}\n",
                   "spins at 3 rad/s",
                   CELLS(TEXT_AT("log.0.a_shape", "point"), TEXT_AT("log.0.b_shape", "rod"),
                         TEXT_AT("log.0.b_held_by", "pivot"), TEXT_AT("log.0.a_pivot_x", ""),
                         NUMBER_AT("log.0.b_inertia", 0.25), NUMBER_AT("log.0.b_spin_after", 3),
                         NUMBER_AT("log.0.b_external_x", 1.5), NUMBER_AT("log.0.external_x", 1.5),
                         NUMBER_AT("log.0.px_after", 7.5), TEXT_AT("balls.1.shape", "rod"),
                         NUMBER_AT("balls.1.length", 1), NUMBER_AT("balls.1.spin", 3)));
}

TEST(answers_come_first_in_the_books_units)
{
    assert_outputs(
        "title: T\nrestitution: stick\nmeet: {}\ntotal: {energy_lost: ? %}\nballs:\n"
        "- {mass: 1, speed: 72 km/h, after: {speed: ? = 18 km/h, velocity: ?}}\n- {mass: 3}\n",
        "T\n\n answers\n total.energy_lost 75.0%\n A.after.speed 18.0 km/h agrees with 18 km/h\n",
        CELLS(TEXT_AT("claims.0.path", "A.after.speed")));
}

TEST(the_summary_has_each_answer_in_si_units)
{
    Scratch *scratch = scratch_create();
    scratch_write(
        scratch, "a.yaml",
        "restitution: stick\nmeet: {}\ntotal: {energy_lost: ? %}\nballs:\n"
        "- {mass: 1, speed: 72 km/h, after: {speed: ? km/h, velocity: ?}}\n- {mass: 3}\n");
    assert_contains(run_carom(scratch, "verify", "a.yaml", "--json").out,
                    "\"answers\": {\n    \"total.energy_lost\": 0.75,\n    \"A.after.speed\": 5,\n"
                    "    \"A.after.velocity\": [5, 0]\n  },");
    scratch_destroy(scratch);
}

TEST(a_tiny_result_keeps_its_figures_and_rounding_error_does_not)
{
    assert_outputs("restitution: stick\nmeet: {}\nballs: [{mass: 3, speed: 1000}, {mass: 7e22}]\n",
                   " A 3 1000 4.286e-20 4.286e-20 0.00°\n B 7e+22 0 4.286e-20 ",
                   CELLS(NUMBER_AT("collisions.ball", 1)));
    assert_outputs("meet: {normal: 33}\nballs: [{mass: 0.3, speed: 0.7, angle: 33}, {mass: 0.3}]\n",
                   " (0.0000, 0.0000) 0.0000\n", CELLS(NUMBER_AT("collisions.ball", 1)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lasting_contact_is_one_row_with_its_forces),
        cmocka_unit_test(a_push_is_logged_and_does_work),
        cmocka_unit_test(friction_and_a_snap_are_in_the_ledger),
        cmocka_unit_test(a_pivots_impulse_is_logged_as_external),
        cmocka_unit_test(answers_come_first_in_the_books_units),
        cmocka_unit_test(the_summary_has_each_answer_in_si_units),
        cmocka_unit_test(a_tiny_result_keeps_its_figures_and_rounding_error_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
