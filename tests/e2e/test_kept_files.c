/* What a run does to the files that it finds in its way, and what it says of the room it needs. */
#include <string.h>

#include "base/memory.h"
#include "support/footage.h"
#include "support/testing.h"

#define RENDER "render", "a.yaml", "--fps", "4"
#define CAPTION(text) "--set", ("video.captions=[{from: 0, to: 0.4, text: " text "}]")

TEST(only_what_carom_wrote_is_deleted)
{
    Scratch *scratch = footage_scratch();
    const char *mine[] = {"out/a/trajectory.csv", "out/a/a.vtt", "out/a/panel-2/report.html"};
    for (int i = 0; i < COUNT_OF(mine); i++) {
        scratch_write(scratch, mine[i], "time,ball,x,y,vx,vy\n");
    }
    Run run = run_carom(scratch, RENDER);
    assert_exit(run, 0);
    for (int i = 0; i < COUNT_OF(mine); i++) {
        assert_true(scratch_has(scratch, mine[i]));
        assert_contains(run.err, mine[i]);
    }
    assert_exit(run_carom(scratch, "verify", "a.yaml", "--no-log"), 0);
    assert_string_equal(scratch_list(scratch, "out/a"),
                        "a.mp4 a.vtt panel-2 report.html summary.json trajectory.csv");
    scratch_destroy(scratch);
}

TEST(a_video_of_another_run_is_named_for_as_long_as_it_stands_there)
{
    Scratch *scratch = footage_scratch();
    assert_exit(run_carom(scratch, RENDER), 0);
    assert_string_equal(run_carom(scratch, "verify", "a.yaml").err, "");
    for (int again = 0; again < 2; again++) {
        assert_contains(run_carom(scratch, "verify", "a.yaml", "--set", "restitution=0.1").err,
                        "warning: out/a/a.mp4 is from an earlier run");
    }
    assert_contains(run_carom(scratch, RENDER, "--set", "restitution=0.1", "-o", "b.mp4").err,
                    "out/a/a.mp4");
    assert_string_equal(run_carom(scratch, RENDER, "--set", "restitution=0.1").err, "");
    scratch_destroy(scratch);
}

TEST(each_video_keeps_its_own_captions)
{
    Scratch *scratch = footage_scratch();
    assert_exit(run_carom(scratch, RENDER, CAPTION("alone"), "-o", "b.mp4"), 0);
    assert_true(footage_same_bytes(scratch, "b.vtt", "out/a/a.vtt"));
    assert_exit(run_carom(scratch, RENDER, CAPTION("first")), 0);
    assert_exit(run_carom(scratch, RENDER, CAPTION("second"), "-o", "b.mp4"), 0);
    assert_exit(run_carom(scratch, RENDER, "-o", "c.mp4"), 0);
    assert_contains(run_carom(scratch, RENDER, CAPTION("third"), "-o", "out/a/a.webm").err,
                    "a.webm.vtt");
    scratch_write(scratch, "d.vtt", "translated");
    assert_exit(run_carom(scratch, RENDER, CAPTION("fourth"), "-o", "d.mp4"), 0);
    const char *expected[][2] = {{"out/a/a.vtt", "first"},
                                 {"b.vtt", "second"},
                                 {"out/a/a.webm.vtt", "third"},
                                 {"d.vtt", "translated"},
                                 {"d.mp4.vtt", "fourth"}};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_contains(scratch_read(scratch, expected[i][0], NULL), expected[i][1]);
    }
    scratch_destroy(scratch);
}

/* The limit on a file's size ends the run long before the log is whole. */
TEST(a_huge_log_is_announced_early_and_a_full_disk_names_the_way_out)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "gas.yaml",
                  "duration: 20\nbox: 1\nfill: [{count: 150, radius: 1 cm, speed: 400}]\n");
    Run run = run_launch(
        scratch, (Launch){.arguments = WORDS("verify", "gas.yaml"), .file_size_limit = 30000000});
    assert_exit(run, 3);
    double gigabytes = footage_number(run.err, "collisions.csv will take about ");
    assert_true(gigabytes > 1 && gigabytes < 10);
    assert_contains(run.err, "File too large");
    assert_contains(strstr(run.err, "File too large"), "--no-log");
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_carom_wrote_is_deleted),
        cmocka_unit_test(a_video_of_another_run_is_named_for_as_long_as_it_stands_there),
        cmocka_unit_test(each_video_keeps_its_own_captions),
        cmocka_unit_test(a_huge_log_is_announced_early_and_a_full_disk_names_the_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
