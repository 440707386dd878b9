/* The files in 1.0.0 were written by that release from pucks.yaml, and are never made again. */
#include <string.h>

#include "support/run.h"
#include "support/testing.h"

static Scratch *copy_of_release(const char *name)
{
    Scratch *scratch = scratch_create_named(name);
    assert_exit(run_program(scratch, "cp", "-r",
                            scratch_project_path(scratch, "tests/released/1.0.0/."),
                            scratch_project_path(scratch, "tests/released/pucks.yaml"), "."),
                0);
    return scratch;
}

/* The drawing and the fonts may have changed since. The scenario and the physics may not. */
TEST(its_golden_opens_and_can_be_widened)
{
    Scratch *scratch = copy_of_release(__func__);
    Run run = run_carom(scratch, "golden", "check", "pucks.yaml");
    assert_in_range(run.status, 0, 1);
    assert_contains(run.out, "another version, carom 1.0.0");
    assert_contains(run.out, "format 1");
    assert_null(strstr(run.out, "scenario file changed"));
    assert_null(strstr(run.out, "state hash"));

    assert_exit(run_program(scratch, "cp", "-r", "goldens", "cut"), 0);
    assert_exit(run_program(scratch, "sed", "-i", "/^frame .* 0$/d", "cut/pucks/manifest.txt"), 0);
    run = run_carom(scratch, "golden", "check", "pucks.yaml", "--dir", "cut");
    assert_exit(run, 2);
    assert_contains(run.err, "no line for frame-000000.png");

    run = run_carom(scratch, "golden", "update", "pucks.yaml", "--set", "duration=0.1");
    assert_exit(run, 0);
    assert_string_equal(scratch_list(scratch, "goldens/pucks"), "frame-000000.png manifest.txt");
    scratch_destroy(scratch);
}

TEST(its_log_passes_an_audit)
{
    Scratch *scratch = copy_of_release(__func__);
    assert_exit(run_carom(scratch, "audit", "collisions.csv"), 0);
    scratch_destroy(scratch);
}

TEST(its_columns_and_keys_keep_their_values)
{
    Scratch *scratch = copy_of_release(__func__);
    assert_exit(run_carom(scratch, "verify", "pucks.yaml"), 0);
    const char *old = scratch_read(scratch, "collisions.csv", NULL);
    const char *now = scratch_read(scratch, "out/pucks/collisions.csv", NULL);
    for (; *old; old = strchr(old, '\n') + 1, now = strchr(now, '\n') + 1) {
        assert_int_equal(strncmp(old, now, strcspn(old, "\r\n")), 0);
    }
    const char *holds = "import json, sys\n"
                        "def holds(old, new, path):\n"
                        "    if isinstance(old, dict):\n"
                        "        for key in old: holds(old[key], new[key], path + [key])\n"
                        "    elif path[0] != 'checks' or path[-1] == 'pass':\n"
                        "        assert old == new, path\n"
                        "holds(*(json.load(open(name)) for name in sys.argv[1:]), [])\n";
    assert_exit(
        run_program(scratch, "python3", "-c", holds, "summary.json", "out/pucks/summary.json"), 0);
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_golden_opens_and_can_be_widened),
        cmocka_unit_test(its_log_passes_an_audit),
        cmocka_unit_test(its_columns_and_keys_keep_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
