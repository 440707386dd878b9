/* carom audit as people run it. */
#include <string.h>

#include "base/memory.h"
#include "support/run.h"
#include "support/testing.h"

static const char CARTS[] = "trial,m1 (g),m2 (g),u1,u2,v1,v2,notes\n"
                            "first,250,250,0.40,0,0.01,0.38,\n"
                            "\x1b[2Jsecond,500,250,0.30,0,0.10,0.40,\n";

TEST(passes_the_log_that_verify_wrote)
{
    Scratch *scratch = scratch_create();
    const char *lesson = scratch_project_path(scratch, "configs/gravity.yaml");
    assert_exit(run_carom(scratch, "verify", lesson, "--out", "run", "--csv", "excel-eu"), 0);
    Run run = run_carom(scratch, "audit", "run/collisions.csv");
    assert_exit(run, 0);
    assert_contains(run.out, "\nPASS: ");
    assert_null(strstr(run.out, "not checked"));
    assert_string_equal(run.err, "");
    assert_string_equal(run_carom(scratch, "audit", "run/collisions.csv", "--quiet").out, "");
    scratch_destroy(scratch);
}

TEST(fails_a_lesson_that_is_wrong_on_purpose)
{
    Scratch *scratch = scratch_create();
    const char *lesson = scratch_project_path(scratch, "configs/componentwise.yaml");
    assert_exit(run_carom(scratch, "verify", lesson, "--out", "run"), 0);
    Run run = run_carom(scratch, "audit", "run/collisions.csv", "--quiet");
    assert_exit(run, 1);
    assert_contains(run.out, "failed angular_momentum, impulse_direction, contact_gap\n");
    assert_null(strstr(run.out, "--within"));
    scratch_destroy(scratch);
}

TEST(suggests_a_limit_for_measurements_and_keeps_to_it)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "carts.csv", CARTS);
    Run run = run_carom(scratch, "audit", "carts.csv");
    assert_exit(run, 1);
    assert_contains(run.out, "FAIL: 1 of 2 failed momentum\n");
    assert_contains(run.out, "such as --within 5%.");

    run = run_carom(scratch, "audit", "carts.csv", "--within", "5%");
    assert_exit(run, 0);
    assert_contains(run.out, "Columns not used: notes\n");
    assert_contains(run.out, " 2.5% ");
    assert_contains(run.out, " 0.925  pass\n");
    assert_contains(run.out, "not checked  needs positions and radii\n");
    assert_null(strchr(run.out, '\x1b'));

    run = run_carom(scratch, "audit", "carts.csv", "--within", "5");
    assert_exit(run, 2);
    assert_contains(run.err, "such as 5% or 0.05");
    scratch_destroy(scratch);
}

static const char *query(Scratch *scratch, Run run, const char *expression)
{
    scratch_write(scratch, "audit.json", run.out);
    const char *program = scratch_keep(
        scratch, string_printf("import json; a = json.load(open('audit.json')); print(%s, end='')",
                               expression));
    Run python = run_program(scratch, "python3", "-c", program);
    assert_exit(python, 0);
    return python.out;
}

TEST(prints_whole_json_even_after_an_error)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "carts.csv", CARTS);
    Run run = run_carom(scratch, "audit", "carts.csv", "--json", "--within", "0.01");
    assert_exit(run, 1);
    assert_string_equal(query(scratch, run,
                              "a['verdict'], [r['failed'] for r in a['rows']], "
                              "round(a['rows'][0]['restitution'], 9), a['rows'][0]['ke_drift'], "
                              "a['checks']['momentum']['first_line'], "
                              "a['checks']['contact_gap']['checked']"),
                        "fail [['momentum'], []] 0.925 None 2 0");

    scratch_write(scratch, "torn.csv", scratch_keep(scratch, string_printf("%sthird,1,1", CARTS)));
    run = run_carom(scratch, "audit", "torn.csv", "--json");
    assert_exit(run, 2);
    assert_contains(run.err, "torn.csv:4:10: error: ");
    assert_string_equal(query(scratch, run, "a['verdict']"), "error");
    scratch_destroy(scratch);
}

TEST(shows_a_late_failure_in_a_long_file)
{
    Scratch *scratch = scratch_create();
    Buffer text = {0};
    buffer_append_string(&text, "m1,m2,u1,u2,v1,v2\n");
    for (int line = 2; line <= 5000; line++) {
        buffer_append_string(&text, line == 4321 ? "1,1,1,0,0,0.5\n" : "1,1,1,0,0,1\n");
    }
    scratch_write(scratch, "long.csv", scratch_keep(scratch, text.bytes));
    Run run = run_carom(scratch, "audit", "long.csv");
    assert_exit(run, 1);
    assert_contains(run.out, "\n  4321 ");
    assert_contains(run.out, "4,898 more were checked");
    scratch_destroy(scratch);
}

static void write_track(Scratch *scratch, const char *name, double start, double before,
                        double after)
{
    Buffer text = {0};
    buffer_append_string(&text, "mass <A>\nt,x,y\n");
    for (int frame = 0; frame < 30; frame++) {
        double time = frame / 30.0 - 0.51;
        buffer_printf(&text, "%.4f,%.4f,0\n", frame / 30.0,
                      start + time * (time < 0 ? before : after));
    }
    scratch_write(scratch, name, scratch_keep(scratch, text.bytes));
}

TEST(joins_bodies_from_their_own_files_and_plots_them)
{
    Scratch *scratch = scratch_create();
    write_track(scratch, "a.txt", 0, 0.5, 0.2);
    write_track(scratch, "b.txt", 0.1, 0, 0.6);
    Run run = run_carom(scratch, "audit", "a.txt", "b.txt", "--mass", "0.6,0.3", "--json", "--out",
                        "lab");
    assert_exit(run, 0);
    assert_string_equal(query(scratch, run,
                              "[(round(r['time'], 2), round(r['velocities']['after'][1][0], 2), "
                              "0 < r['errors']['before'][0][0] < 0.01) for r in a['rows']]"),
                        "[(0.51, 0.6, True)]");
    const char *page = scratch_read(scratch, "lab/report.html", NULL);
    assert_contains(page, "Window of the fit");
    assert_contains(page, "Momentum before and after");
    scratch_destroy(scratch);
}

TEST(writes_a_scenario_that_repeats_the_measurement)
{
    static const char *const tables[][2] = {
        {"m1,m2,u1,u2,v1,v2\n2,1,3,0,1.5,3\n", "[(1.5, 0), (3, 0)]"},
        {"m1,m2,u1,u2,v1,v2\n2,1,0,3,1,1\n", "[(1, 0), (1, 0)]"},
        {"m1,m2,u1,u2,v1,v2\n2,1,0,0,1,-2\n", "[(1, 0), (-2, 0)]"},
        {"m1,m2,u1,u2,v1,v2,type\n2,,-2,,1.5,,wall\n", "[(1.5, 0)]"},
        {"질량1,질량2,u1x,u1y,u2x,u2y,v1x,v1y,v2x,v2y\n1,1,5,0,0,0,2.6,1.8,2.4,-1.8\n",
         "[(2.6, 1.8), (2.4, -1.8)]"},
    };
    Scratch *scratch = scratch_create();
    for (int i = 0; i < COUNT_OF(tables); i++) {
        scratch_write(scratch, "carts.csv", tables[i][0]);
        assert_exit(run_carom(scratch, "audit", "carts.csv", "--out", "lab"), 0);
        Run run = run_carom(scratch, "verify", "lab/scenario.yaml", "--out", "run");
        assert_exit(run, 0);
        assert_string_equal(run.err, "");
        const char *agree = scratch_keep(
            scratch,
            string_printf("[__import__('math').dist(v, w) < 1e-3 for v, w in zip(a['rows'][0]"
                          "['velocities']['after'], %s)].count(False)",
                          tables[i][1]));
        run = run_carom(scratch, "audit", "run/collisions.csv", "--json");
        assert_string_equal(query(scratch, run, agree), "0");
    }
    assert_contains(scratch_read(scratch, "lab/report.html", NULL), "lang=\"ko\"");
    scratch_destroy(scratch);
}

TEST(sums_up_several_files_and_keeps_their_text_as_text)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "one.csv", "group,m1,m2,u1,u2,v1,v2\n<script>,1,1,1,0,0,1\n");
    scratch_write(scratch, "two.csv", "m1,m2,u1,u2,v1,v2\n1,2,3,2,2,0.5\n");
    Run run = run_carom(scratch, "audit", "one.csv", "two.csv", "--out", "lab");
    assert_exit(run, 1);
    assert_contains(run.out, "FAIL: 1 of 2 failed");
    assert_contains(run.out, "Line 2 of two.csv would balance to 0 with u2 and v1 negative");
    assert_contains(scratch_read(scratch, "lab/report.html", NULL), "&lt;script&gt;");
    assert_null(strstr(scratch_read(scratch, "lab/report.html", NULL), "<script"));
    for (const char *const *option =
             WORDS("--mass=0", "--mass=250,500g", "--mass=2 m", "--unit=kg", "--flip=x");
         *option; option++) {
        run = run_carom(scratch, "audit", "one.csv", *option);
        assert_exit(run, 2);
        assert_contains(run.err, "error: --");
    }
    scratch_destroy(scratch);
}

TEST(refuses_what_is_no_table)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "empty.csv", "");
    for (const char *const *name = WORDS("missing.csv", ".", "empty.csv"); *name; name++) {
        Run run = run_carom(scratch, "audit", *name);
        assert_exit(run, 2);
        assert_contains(run.err, " error: ");
        assert_string_equal(run.out, "");
    }
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_the_log_that_verify_wrote),
        cmocka_unit_test(fails_a_lesson_that_is_wrong_on_purpose),
        cmocka_unit_test(suggests_a_limit_for_measurements_and_keeps_to_it),
        cmocka_unit_test(prints_whole_json_even_after_an_error),
        cmocka_unit_test(shows_a_late_failure_in_a_long_file),
        cmocka_unit_test(joins_bodies_from_their_own_files_and_plots_them),
        cmocka_unit_test(writes_a_scenario_that_repeats_the_measurement),
        cmocka_unit_test(sums_up_several_files_and_keeps_their_text_as_text),
        cmocka_unit_test(refuses_what_is_no_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
