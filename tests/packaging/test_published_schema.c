#include <string.h>

#include "support/run.h"
#include "support/testing.h"

#define SCHEMA "docs/scenario.schema.json"

/* `scenarios` is for the shell to expand. Debian installs the modules for its own Python, which
 * need not be the first on PATH. */
static Run validate(Scratch *scratch, const char *scenarios)
{
    const char *script =
        scratch_keep(scratch, string_printf("here=$PWD; cd \"$0\" && PATH=/usr/bin:$PATH python3 "
                                            "tests/packaging/validate_scenarios.py " SCHEMA " %s",
                                            scenarios));
    return run_program(scratch, "sh", "-c", script, scratch_project_path(scratch, "."));
}

TEST(the_published_schema_is_current)
{
    Scratch *scratch = scratch_create();
    Run run = run_carom(scratch, "schema");
    assert_exit(run, 0);
    if (strcmp(run.out, scratch_read(scratch, scratch_project_path(scratch, SCHEMA), NULL)) != 0) {
        fail_msg("%s is out of date; run: make schema", SCHEMA);
    }
    scratch_destroy(scratch);
}

TEST(the_schema_accepts_every_lesson_test_scene_and_example)
{
    Scratch *scratch = scratch_create();
    assert_exit(
        validate(
            scratch,
            "configs/*.yaml configs/ko/*.yaml tests/answers/scenes/*.yaml README.md docs/*.md"),
        0);
    scratch_destroy(scratch);
}

TEST(the_schema_accepts_the_other_ways_to_type_that_the_manual_teaches)
{
    Scratch *scratch = scratch_create();
    scratch_write(
        scratch, "a.yaml",
        "Gravity: none\nbox: {Width: 4, height: 3}\nfill: {count: 5, Colour: Sky blue}\n"
        "balls: {position: 1 i + 2 j, velocity: 3 m/s west, mass: 2 × 3 kg, icon: truck}\n"
        "video:\n  show: grid, centre of mass\n  frame: centre-of-mass\n  pause: off\n");
    assert_exit(validate(scratch, "\"$here/a.yaml\""), 0);
    assert_exit(run_carom(scratch, "verify", "a.yaml", "--no-log"), 0);
    scratch_destroy(scratch);
}

TEST(the_schema_marks_a_misspelt_key)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.yaml", "restituion: 1\nballs: [{mass: heavy}]\nbox: {width: 3}\n");
    Run run = validate(scratch, "\"$here/a.yaml\"");
    assert_exit(run, 1);
    assert_contains(run.out, "restituion");
    assert_contains(run.out, "heavy");
    assert_contains(run.out, "width");
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_schema_is_current),
        cmocka_unit_test(the_schema_accepts_every_lesson_test_scene_and_example),
        cmocka_unit_test(the_schema_accepts_the_other_ways_to_type_that_the_manual_teaches),
        cmocka_unit_test(the_schema_marks_a_misspelt_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
