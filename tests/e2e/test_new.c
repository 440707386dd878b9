#include <string.h>

#include "base/paths.h"
#include "support/each_file.h"
#include "support/run.h"
#include "support/testing.h"

static void is_bundled_and_listed(void **state)
{
    Scratch *scratch = scratch_create();
    const char *text = scratch_read(scratch, scratch_project_path(scratch, *state), NULL);
    const char *name = scratch_keep(scratch, path_with_ending(basename(*state), ""));
    Run run = run_carom(scratch, "new", name);
    assert_exit(run, 0);
    assert_string_equal(run.out, text);

    assert_memory_equal(text, "# ", 2);
    const char *teaches =
        scratch_keep(scratch, string_printf("  %.*s\n", (int)strcspn(text + 2, "\n"), text + 2));
    assert_contains(run_carom(scratch, "new").out, teaches);
    scratch_destroy(scratch);
}

static void passes_its_checks_and_claims(void **state)
{
    Scratch *scratch = scratch_create();
    assert_exit(run_carom(scratch, "verify", scratch_project_path(scratch, *state), "--no-log"), 0);
    scratch_destroy(scratch);
}

TEST(a_lesson_is_found_by_its_file_name_too)
{
    Scratch *scratch = scratch_create();
    Run run = run_carom(scratch, "new", "Oblique.yaml");
    assert_exit(run, 0);
    assert_string_equal(run.out, run_carom(scratch, "new", "oblique").out);
    scratch_destroy(scratch);
}

TEST(an_unknown_lesson_gets_a_suggestion)
{
    Scratch *scratch = scratch_create();
    Run run = run_carom(scratch, "new", "obliqe");
    assert_exit(run, 2);
    assert_string_equal(run.out, "");
    assert_contains(run.err, "did you mean 'oblique'?");
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesson_is_found_by_its_file_name_too),
        cmocka_unit_test(an_unknown_lesson_gets_a_suggestion),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    failures += run_test_on_each_file("configs/{,ko/}*.yaml", is_bundled_and_listed);
    failures += run_test_on_each_file("configs/{,ko/}*.yaml", passes_its_checks_and_claims);
    return failures != 0;
}
