/* --frames, `carom still` and --threads. `make test-threads` runs this under ThreadSanitizer. */
#include "base/memory.h"
#include "support/footage.h"
#include "support/testing.h"

static const char *frame_name(Scratch *scratch, const char *folder, int frame)
{
    return scratch_keep(scratch, string_printf("%s/%06d.png", folder, frame));
}

static Image still(Scratch *scratch, const char *option, const char *value)
{
    assert_exit(run_carom(scratch, "still", "a.yaml", option, value), 0);
    return footage_picture(scratch, "out/a/a.png");
}

static bool is_frame(Scratch *scratch, Image image, int frame)
{
    return isinf(footage_psnr(image, footage_picture(scratch, frame_name(scratch, "f", frame))));
}

TEST(a_still_has_the_very_pixels_of_its_frame)
{
    Scratch *scratch = footage_scratch();
    assert_exit(run_carom(scratch, "render", "a.yaml", "--frames", "f", "--threads", "3"), 0);
    assert_true(is_frame(scratch, still(scratch, "--frame", "0"), 0));
    assert_true(is_frame(scratch, still(scratch, "--frame", "14"), 14));
    assert_true(is_frame(scratch, still(scratch, "--at", "300ms"), 9));
    assert_false(is_frame(scratch, still(scratch, "--frame", "8"), 9));

    Image freeze = still(scratch, "--collision", "1");
    Image strobe = still(scratch, "--strobe", "0.1");
    for (int frame = 0; frame < 15; frame++) {
        assert_false(is_frame(scratch, freeze, frame) || is_frame(scratch, strobe, frame));
    }
    scratch_destroy(scratch);
}

TEST(the_number_of_threads_changes_no_output)
{
    Scratch *scratch = footage_scratch();
    const char *pipes[] = {"png", "yuv"};
    const char *threads[] = {"1", "5"};
    for (int p = 0; p < COUNT_OF(pipes); p++) {
        for (int t = 0; t < COUNT_OF(threads); t++) {
            assert_exit(run_carom(scratch, "render", "a.yaml", "--set", "video.pause=0.5", "--pipe",
                                  pipes[p], "--threads", threads[t], "--out", threads[t],
                                  "--frames", threads[t]),
                        0);
        }
        assert_true(footage_same_bytes(scratch, "1/a.mp4", "5/a.mp4"));
        for (int frame = 0; frame < 30; frame++) {
            assert_true(footage_same_bytes(scratch, frame_name(scratch, "1", frame),
                                           frame_name(scratch, "5", frame)));
        }
    }
    scratch_destroy(scratch);
}

TEST(a_shorter_clip_clears_the_old_frames_and_nothing_else)
{
    Scratch *scratch = footage_scratch();
    assert_exit(run_carom(scratch, "render", "a.yaml", "--frames", "f", "--fps", "12"), 0);
    scratch_write(scratch, "f/000006.png", "a title card");
    scratch_write(scratch, "f/240131.png", "a photograph");
    assert_exit(run_carom(scratch, "render", "a.yaml", "--frames", "f", "--fps", "4"), 0);
    assert_string_equal(scratch_list(scratch, "f"), "000000.png 000001.png 000006.png 240131.png");
    assert_int_equal(footage_picture(scratch, "f/000001.png").width, 320);
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_has_the_very_pixels_of_its_frame),
        cmocka_unit_test(the_number_of_threads_changes_no_output),
        cmocka_unit_test(a_shorter_clip_clears_the_old_frames_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
