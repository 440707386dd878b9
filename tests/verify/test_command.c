/* carom verify, as a teacher and a department's script use it. */
#include <string.h>

#include "support/outcome.h"
#include "support/run.h"
#include "support/testing.h"

/* They meet at 1 s along (0.8, 0.6); A leaves at (0.68, -0.24) and B at (0.64, 0.48). */
#define OBLIQUE                                                                                    \
    "duration: 2\nrestitution: 0.5\nballs:\n"                                                      \
    "  - {name: A, mass: 2, radius: 0.5, position: [-1, 0], velocity: [1, 0]}\n"                   \
    "  - {name: B, mass: 1, radius: 0.5, position: [0.8, 0.6]}\n"

static Scratch *with_scenario(Scratch *scratch, const char *text)
{
    scratch_write(scratch, "a.yaml", text);
    return scratch;
}

static void assert_ends_with(const char *text, const char *ending)
{
    assert_true(strlen(text) >= strlen(ending));
    assert_string_equal(text + strlen(text) - strlen(ending), ending);
}

/* Runs of spaces become one, so that a test need not know the columns' widths. */
static const char *squeezed(Scratch *scratch, const char *text)
{
    Buffer kept = {0};
    for (; *text != '\0'; text++) {
        buffer_append(&kept, text, text[0] != ' ' || text[1] != ' ');
    }
    return scratch_keep(scratch, kept.bytes);
}

TEST(the_log_and_summary_hold_the_textbook_numbers)
{
    Scratch *scratch = with_scenario(scratch_create(), OBLIQUE);
    assert_exit(run_carom(scratch, "verify", "a.yaml"), 0);
    assert_string_equal(scratch_list(scratch, "out/a"), "collisions.csv report.html summary.json");
    static const struct {
        const char *path;
        double value;
    } numbers[] = {
        {"log.0.index", 1},
        {"log.0.group", 1},
        {"log.0.time", 1},
        {"log.0.restitution", 0.5},
        {"log.0.normal_x", 0.8},
        {"log.0.normal_y", 0.6},
        {"log.0.impulse", 0.8},
        {"log.0.a_mass", 2},
        {"log.0.a_vx_before", 1},
        {"log.0.a_vx_after", 0.68},
        {"log.0.a_vy_after", -0.24},
        {"log.0.b_x", 0.8},
        {"log.0.b_y", 0.6},
        {"log.0.b_vx_after", 0.64},
        {"log.0.b_vy_after", 0.48},
        {"log.0.px_before", 2},
        {"log.0.px_after", 2},
        {"log.0.ke_before", 1},
        {"log.0.ke_after", 0.84},
        {"log.0.ke_expected_loss", 0.16},
        {"log.0.ke_drift", 0},
        {"collisions.ball", 1},
        {"energy.initial", 1},
        {"energy.impact_loss", 0.16},
        {"energy.final", 0.84},
        {"momentum.final.0", 2},
        {"balls.1.position.0", 1.44},
    };
    Outcome *outcome = outcome_read(scratch, "out/a");
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        assert_near(outcome_number(outcome, "%s", numbers[i].path), numbers[i].value, 1e-14);
    }
    assert_int_equal(outcome_row_count(outcome), 1);
    assert_string_equal(outcome_text(outcome, "log.0.verdict"), "pass");
    assert_string_equal(outcome_text(outcome, "verdict"), "pass");
    assert_near(outcome_number(outcome, "checks.energy.limit"), 1e-12, 0);
    outcome_destroy(outcome);
    scratch_destroy(scratch);
}

TEST(the_table_shows_the_collision_the_answer_and_the_claims)
{
    Scratch *scratch = with_scenario(scratch_create(), OBLIQUE "expect: [{ball: B, speed: 3 km/h},"
                                                               "{ball: B, angle: 36.0}]\n");
    Run run = run_carom(scratch, "verify", "a.yaml");
    assert_exit(run, 1);
    const char *table = squeezed(scratch, run.out);
    assert_contains(table, "2 balls, 2 s, 1 collision\n");
    assert_contains(table, " A, B 2.000 2.000 1.000 0.840 0.160 ");
    assert_contains(table, "\n B 1 (0.000, 0.000) (0.640, 0.480) 0.800 36.87°\n");
    assert_contains(table, "\n + impacts -0.160\n");
    assert_contains(table, "\n speed of B 3 km/h 2.88 km/h -0.12 km/h 0.5 km/h pass\n");
    assert_contains(table, "\n angle of B 36.0 36.8699° 0.87° 0.05° FAIL\n");
    assert_ends_with(table, "\nFAIL: 1 claim is wrong; every check of the physics holds\n"
                            "Wrote out/a/report.html\n");
    assert_null(strchr(run.out, '\x1b'));
    scratch_destroy(scratch);
}

TEST(wrong_claims_from_the_command_line_are_told_in_plain_words)
{
    Scratch *scratch = with_scenario(scratch_create(), "balls: [{speed: 1}, {}]\nmeet: {}\n");
    Run run = run_carom(scratch, "verify", "a.yaml", "--set",
                        "expect=[{ball: A, angle: 0}, {ball: B, angle: 123}]");
    assert_exit(run, 1);
    assert_contains(squeezed(scratch, run.out),
                    "\n angle of A 0 at rest FAIL\n angle of B 123 0° -123° 0.5° FAIL\n");
    assert_contains(scratch_read(scratch, "out/a/report.html", NULL),
                    "the command line claims 0, but the run gave a ball at rest.");
    scratch_destroy(scratch);
}

TEST(a_failed_check_is_explained_and_the_outputs_are_still_written)
{
    Scratch *scratch = with_scenario(scratch_create(), OBLIQUE "model: componentwise\n");
    Run run = run_carom(scratch, "verify", "a.yaml");
    assert_exit(run, 1);
    assert_contains(run.out, "  impulse_direction: an impulse did not push along the line of "
                             "centres at 1");
    assert_contains(run.out, " s, in collision 1 (A, B)\n");
    Outcome *outcome = outcome_read(scratch, "out/a");
    assert_string_equal(outcome_text(outcome, "verdict"), "fail");
    assert_contains(outcome_text(outcome, "log.0.verdict"), "angular_momentum impulse_direction");
    assert_int_equal(outcome_number(outcome, "checks.impulse_direction.first_at.collision"), 1);
    assert_string_equal(outcome_text(outcome, "checks.impulse_direction.first_at.b"), "B");
    outcome_destroy(outcome);

    run = run_carom(scratch, "verify", "a.yaml", "--set", "expect=[{fails: impulse_direction}]");
    assert_exit(run, 0);
    assert_contains(run.out, "PASS: impulse_direction fails as claimed; energy, angular_momentum");
    scratch_destroy(scratch);
}

TEST(a_long_log_is_cut_short_and_light_balls_keep_their_digits)
{
    Scratch *scratch = scratch_create();
    Run run = run_carom(scratch, "verify", "--no-log",
                        scratch_project_path(scratch, "tests/answers/scenes/pi-314159.yaml"));
    assert_exit(run, 0);
    const char *table = squeezed(scratch, run.out);
    assert_contains(table, "314,159 collisions");
    assert_contains(table, "\n 4 3.900 A, wall 1 -4 4 8 8 0 ");
    assert_contains(table, "\n … 314,149 more\n");
    scratch_destroy(scratch);
}

TEST(json_prints_the_summary_and_quiet_prints_nothing)
{
    Scratch *scratch = with_scenario(scratch_create(), OBLIQUE);
    Run run = run_carom(scratch, "verify", "a.yaml", "--json");
    assert_string_equal(run.out, scratch_read(scratch, "out/a/summary.json", NULL));
    assert_string_equal(run_carom(scratch, "verify", "a.yaml", "--quiet").out, "");
    run = run_carom(scratch, "verify", "a.yaml", "--quiet", "--set", "model=detect");
    assert_contains(run.out, "FAIL  a.yaml: 1 collision\n  overlap: a ball passed into another");
    scratch_destroy(scratch);
}

TEST(the_trajectory_runs_from_start_to_end_in_the_chosen_style)
{
    Scratch *scratch =
        with_scenario(scratch_create(),
                      "{duration: 1, gravity: 8, balls: [{name: =p, position: [0, 0], "
                      "velocity: [1, 0], radius: 1}, {position: [9, 9], radius: 1, fixed: true}]}");
    assert_exit(run_carom(scratch, "verify", "a.yaml", "--trajectory", "500 ms"), 0);
    assert_string_equal(scratch_read(scratch, "out/a/trajectory.csv", NULL),
                        "time,ball,x,y,vx,vy\n0,\"'=p\",0,0,1,0\n0.5,\"'=p\",0.5,-1,1,-4\n"
                        "1,\"'=p\",1,-4,1,-8\n");
    run_carom(scratch, "verify", "a.yaml", "--trajectory", "0.75", "--csv", "excel-eu");
    assert_string_equal(scratch_read(scratch, "out/a/trajectory.csv", NULL),
                        "\uFEFFtime;ball;x;y;vx;vy\n0;\"'=p\";0;0;1;0\n"
                        "0,75;\"'=p\";0,75;-2,25;1;-6\n");
    run_carom(scratch, "verify", "a.yaml", "--csv", "excel");
    assert_memory_equal(scratch_read(scratch, "out/a/collisions.csv", NULL), "\uFEFFindex,time",
                        13);

    /* Three times 0.1 is a little over 0.3. */
    run_carom(scratch, "verify", "a.yaml", "--trajectory", "0.1", "--set", "duration=0.3");
    assert_contains(scratch_read(scratch, "out/a/trajectory.csv", NULL), "\n0.3,");
    Run run = run_carom(scratch, "verify", "a.yaml", "--trajectory", "1e-9");
    assert_exit(run, 2);
    assert_contains(run.err, "choose a longer interval");
    scratch_destroy(scratch);
}

TEST(files_of_an_earlier_run_do_not_pass_for_this_ones)
{
    Scratch *scratch = with_scenario(scratch_create(), OBLIQUE);
    run_carom(scratch, "verify", "a.yaml", "--trajectory", "1");
    assert_exit(run_carom(scratch, "verify", "a.yaml", "--no-log"), 0);
    assert_string_equal(scratch_list(scratch, "out/a"), "report.html summary.json");
    scratch_destroy(scratch);
}

TEST(each_panel_of_a_comparison_is_verified_in_its_own_folder)
{
    Scratch *scratch = with_scenario(scratch_create(), OBLIQUE "compare: {restitution: [1, 0]}\n"
                                                               "expect: [{energy_lost: 0.000}]\n");
    Run run = run_carom(scratch, "verify", "a.yaml");
    assert_exit(run, 1);
    assert_contains(run.out, "\nFAIL: 1 of 2 panels pass\n");
    assert_string_equal(scratch_list(scratch, "out/a"), "panel-1 panel-2 report.html summary.json");
    Outcome *all = outcome_read(scratch, "out/a"), *second = outcome_read(scratch, "out/a/panel-2");
    assert_string_equal(outcome_text(all, "verdict"), "fail");
    assert_string_equal(outcome_text(all, "panels.0.verdict"), "pass");
    assert_string_equal(outcome_text(all, "panels.1.label"), "e = 0");
    assert_string_equal(outcome_text(second, "label"), "e = 0");
    assert_near(outcome_number(second, "log.0.ke_expected_loss"), 0.64 / 3, 1e-15);
    outcome_destroy(all);
    outcome_destroy(second);
    scratch_destroy(scratch);
}

TEST(a_course_ends_with_one_line_and_the_gravest_status)
{
    Scratch *scratch = with_scenario(scratch_create(), OBLIQUE);
    scratch_write(scratch, "b.yaml", OBLIQUE);
    scratch_write(scratch, "wrong.yaml", OBLIQUE "expect: [{collisions: 2}]\n");
    scratch_write(scratch, "broken.yaml", "duraton: 3\n");

    Run run = run_carom(scratch, "verify", "a.yaml", "b.yaml", "--out", "course");
    assert_exit(run, 0);
    assert_string_equal(run.out, "PASS  a.yaml: 1 collision\nPASS  b.yaml: 1 collision\n"
                                 "2 scenarios: 2 passed, 0 failed\n");
    assert_string_equal(scratch_list(scratch, "course"), "a b");

    run = run_carom(scratch, "verify", "wrong.yaml", "a.yaml");
    assert_exit(run, 1);
    assert_contains(squeezed(scratch, run.out), "\n collisions 2 1 -1 0 FAIL\n");
    assert_ends_with(run.out, "\n2 scenarios: 1 passed, 1 failed\n");

    run = run_carom(scratch, "verify", "broken.yaml", "wrong.yaml", "missing.yaml", "b.yaml");
    assert_exit(run, 2);
    assert_contains(run.out, "ERROR broken.yaml\n");
    assert_contains(run.err, "broken.yaml:1:1: error:");
    assert_ends_with(run.out, "\n4 scenarios: 1 passed, 1 failed, 2 could not be run\n");
    assert_true(scratch_has(scratch, "out/b/summary.json"));

    run = run_carom(scratch, "verify", "a.yaml", "broken.yaml", "--json");
    assert_exit(run, 2);
    assert_contains(run.out, "[\n  {\n    \"format\": 1,\n    \"verdict\": \"pass\",");
    assert_ends_with(run.out, "  },\n  null\n]\n");
    assert_ends_with(run.err, "2 scenarios: 1 passed, 0 failed, 1 could not be run\n");
    scratch_destroy(scratch);
}

TEST(a_full_disk_ends_the_run_and_leaves_earlier_outputs)
{
    Scratch *scratch = with_scenario(scratch_create(), OBLIQUE);
    run_carom(scratch, "verify", "a.yaml", "--out", "kept");
    const char *before = scratch_read(scratch, "kept/collisions.csv", NULL);
    scratch_write(scratch, "gas.yaml",
                  "{duration: 1e5, box: {width: 3, height: 3},"
                  "fill: [{count: 300, radius: 0.05, speed: 1}]}");
    Launch launch = {.arguments = WORDS("verify", "gas.yaml", "--out", "kept", "--threads", "2"),
                     .file_size_limit = 1 << 20};
    Run run = run_launch(scratch, launch);
    assert_exit(run, 3);
    assert_contains(run.err, "collisions.csv");
    assert_string_equal(scratch_list(scratch, "kept"), "collisions.csv report.html summary.json");
    assert_string_equal(scratch_read(scratch, "kept/collisions.csv", NULL), before);
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_log_and_summary_hold_the_textbook_numbers),
        cmocka_unit_test(the_table_shows_the_collision_the_answer_and_the_claims),
        cmocka_unit_test(wrong_claims_from_the_command_line_are_told_in_plain_words),
        cmocka_unit_test(a_failed_check_is_explained_and_the_outputs_are_still_written),
        cmocka_unit_test(a_long_log_is_cut_short_and_light_balls_keep_their_digits),
        cmocka_unit_test(json_prints_the_summary_and_quiet_prints_nothing),
        cmocka_unit_test(the_trajectory_runs_from_start_to_end_in_the_chosen_style),
        cmocka_unit_test(files_of_an_earlier_run_do_not_pass_for_this_ones),
        cmocka_unit_test(each_panel_of_a_comparison_is_verified_in_its_own_folder),
        cmocka_unit_test(a_course_ends_with_one_line_and_the_gravest_status),
        cmocka_unit_test(a_full_disk_ends_the_run_and_leaves_earlier_outputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
