/* Runs the scripts beside this file, each case in a folder of its own. */
#include "support/run.h"
#include "support/testing.h"

static void run_case(const char *script, const char *name)
{
    Scratch *scratch = scratch_create_named(name);
    const char *carom = scratch_keep(scratch, string_printf("CAROM=%s", run_carom_path(scratch)));
    Launch launch = {.program = "python3",
                     .arguments = WORDS("-B", scratch_project_path(scratch, script), name),
                     .environment = WORDS(carom, "PYTHONOPTIMIZE", "PYTHONUTF8=1")};
    assert_exit(run_launch(scratch, launch), 0);
    scratch_destroy(scratch);
}

static void server_case(void **state)
{
    run_case("tests/studio/server.py", *state);
}

static void page_case(void **state)
{
    run_case("tests/studio/page.py", *state);
}

#define CASE(run, title)                                                                           \
    {                                                                                              \
        .name = #title, .test_func = (run), .initial_state = (void *)#title                        \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(server_case, only_its_own_page_is_served),
        CASE(server_case, large_requests_are_refused),
        CASE(server_case, only_scenarios_in_its_folder_are_touched),
        CASE(server_case, a_save_never_replaces_an_unseen_change),
        CASE(server_case, a_bad_start_is_explained),
        CASE(server_case, frames_and_files_are_those_of_the_commands),
        CASE(server_case, a_heavy_scene_gives_way_to_the_next_text),
        CASE(server_case, a_cancelled_video_leaves_nothing),
        CASE(page_case, a_teacher_makes_a_lesson),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
