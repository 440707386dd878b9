/* Rendering when the surroundings fail. Scripts stand in for ffmpeg. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "media/formats.h"
#include "support/footage.h"
#include "support/testing.h"

/* Its frames are more than a pipe holds, so carom cannot finish without a reader. */
#define RENDER "render", "a.yaml", "--pipe", "yuv", "--frames", "out/a/frames"
#define ENDLESS "--set", "video.speed=0.001"

static const char *const EARLIER_OUTPUTS[] = {"out/a/a.mp4", "out/a/summary.json"};

#define scratch_with_outputs() scratch_with_outputs_named(__func__)

static Scratch *scratch_with_outputs_named(const char *name)
{
    Scratch *scratch = footage_scratch_named(name);
    for (int i = 0; i < COUNT_OF(EARLIER_OUTPUTS); i++) {
        scratch_write(scratch, EARLIER_OUTPUTS[i], "earlier");
    }
    return scratch;
}

static void assert_nothing_lost(Scratch *scratch, Run run, int status, const char *message)
{
    assert_exit(run, status);
    assert_contains(run.err, message);
    assert_true(strlen(run.err) < 2000);
    assert_string_equal(scratch_list(scratch, "out/a"), "a.mp4 summary.json");
    for (int i = 0; i < COUNT_OF(EARLIER_OUTPUTS); i++) {
        assert_string_equal(scratch_read(scratch, EARLIER_OUTPUTS[i], NULL), "earlier");
    }
}

/* A script that lists these encoders when asked, and otherwise finds its target in $out. */
static const char *stand_in(Scratch *scratch, const char *encoders, const char *behaviour)
{
    char *script = string_printf("#!/bin/sh\n"
                                 "for last; do :; done\n"
                                 "out=${last#file:}\n"
                                 "if [ \"$last\" = -encoders ]; then\n"
                                 "  echo Encoders:; printf ' V..... %%s -\\n' %s; exit\n"
                                 "fi\n"
                                 "%s\n",
                                 encoders, behaviour);
    scratch_write_script(scratch, "encoder", scratch_keep(scratch, script));
    return "CAROM_FFMPEG=./encoder";
}

static Run render_with(Scratch *scratch, const char *variable)
{
    return run_launch(scratch,
                      (Launch){.arguments = WORDS(RENDER), .environment = WORDS(variable)});
}

TEST(a_missing_or_broken_ffmpeg_is_named)
{
    Scratch *scratch = scratch_with_outputs();
    Launch no_path = {.arguments = WORDS(RENDER),
                      .environment = WORDS("PATH=none", "CAROM_FFMPEG")};
    assert_nothing_lost(scratch, run_launch(scratch, no_path), 3, "apt install ffmpeg");
    assert_nothing_lost(scratch, render_with(scratch, "CAROM_FFMPEG=./absent"), 3,
                        "./absent, which CAROM_FFMPEG names as ffmpeg: No such file");
    assert_nothing_lost(scratch, render_with(scratch, "CAROM_FFMPEG=./a.yaml"), 3,
                        "Permission denied");
    scratch_write_script(scratch, "broken", "#!/bin/sh\necho 'libavcodec not found'; exit 127\n");
    assert_nothing_lost(scratch, render_with(scratch, "CAROM_FFMPEG=./broken"), 3,
                        "libavcodec not found");
    assert_nothing_lost(scratch, render_with(scratch, stand_in(scratch, "mpeg4 libx264rgb", "")), 3,
                        "without libx264 or libopenh264");
    scratch_destroy(scratch);
}

TEST(openh264_stands_in_for_x264)
{
    Scratch *scratch = footage_scratch();
    /* Debian's ffmpeg has no openh264, so the real encoder is swapped back in. */
    const char *behaviour = "echo \"$@\" > asked\n"
                            "exec ffmpeg $(sed s/libopenh264/libx264/ asked)";
    assert_exit(render_with(scratch, stand_in(scratch, "libopenh264", behaviour)), 0);
    const char *asked = scratch_read(scratch, "asked", NULL);
    assert_contains(asked, "-c:v libopenh264");
    assert_contains(asked, "-b:v");
    assert_null(strstr(asked, "-crf"));
    scratch_destroy(scratch);
}

TEST(an_encoder_that_fails_or_lies_loses_nothing)
{
    Scratch *scratch = scratch_with_outputs();
    const char *cases[][2] = {
        {"head -c 9999 > \"$out\"; echo 'out of wits' >&2; exit 1",
         "status 1, saying \"out of wits"},
        {"head -c 9999 > \"$out\"; kill -KILL $$", "signal 9"},
        {"cat > /dev/null; echo 'No space left on device' >&2; exit 1", "free some space"},
        {"seq 900000 >&2; printf 'the \\033[2Jcause' >&2; exit 1", "[2Jcause"},
        {"exec yes 'on and on' >&2", "without end"},
        {"exit 0", "before it had read the whole video"},
        {"cat > /dev/null", "no whole video (0 of 15 frames)"},
        {"cat > \"$out\"", "no whole video (0 of 15 frames)"},
        {"cat > /dev/null; rm \"$out\"", "no whole video"},
        {"head -c 864000 | ffmpeg \"$@\"; cat > /dev/null", "(10 of 15 frames)"},
        {"ffmpeg \"$@\"; truncate -s -100 \"$out\"", "no whole video"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = render_with(scratch, stand_in(scratch, "libx264", cases[i][0]));
        assert_nothing_lost(scratch, run, 3, cases[i][1]);
        assert_null(strchr(run.err, '\033'));
    }
    scratch_destroy(scratch);
}

TEST(an_ffmpeg_before_5_is_not_given_the_option_that_it_lacks)
{
    Scratch *scratch = footage_scratch();
    scratch_write_script(scratch, "old",
                         "#!/bin/sh\ncase $* in\n"
                         "*-movie_timescale*) echo 'Unrecognized option' >&2; exit 1;;\n"
                         "*-hide_banner*) exec ffmpeg \"$@\";;\n"
                         "*) echo '  libavformat    58. 76.100 / 58. 76.100' >&2;;\n"
                         "esac\n");
    Launch launch = {.arguments = WORDS("render", "a.yaml", "--part", "1/1", "-o", "1.mp4"),
                     .environment = WORDS("CAROM_FFMPEG=./old")};
    assert_exit(run_launch(scratch, launch), 0);
    launch.arguments = WORDS("join", "1.mp4", "-o", "whole.mp4");
    assert_exit(run_launch(scratch, launch), 0);
    scratch_destroy(scratch);
}

/* With a patience far below the real one. `size` bytes are offered. */
static Status feed_stand_in(Scratch *scratch, const char *behaviour, size_t size,
                            Diagnostics *diagnostics)
{
    stand_in(scratch, "", behaviour);
    setenv("CAROM_FFMPEG", scratch_path(scratch, "encoder"), 1);
    Ffmpeg ffmpeg = {0};
    format_add_output(&ffmpeg, (Encoding){0}, (FrameRate){30, 1}, scratch_path(scratch, "video"));
    assert_int_equal(ffmpeg_start(&ffmpeg, diagnostics), STATUS_OK);
    unsetenv("CAROM_FFMPEG");
    assert_near(ffmpeg.child.patience, 30, 0);
    ffmpeg.child.patience = 0.2;
    void *bytes = memory_allocate(size, 1);
    Status status = ffmpeg_write(&ffmpeg, bytes, size, diagnostics);
    status = status == STATUS_OK ? ffmpeg_finish(&ffmpeg, diagnostics) : status;
    free(bytes);
    ffmpeg_free(&ffmpeg);
    return status;
}

TEST(an_encoder_that_hangs_before_or_after_the_last_frame_is_reported)
{
    Scratch *scratch = scratch_create();
    const size_t sizes[] = {100, 4 << 20};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Diagnostics diagnostics = {0};
        assert_int_equal(feed_stand_in(scratch, "sleep 600", sizes[i], &diagnostics),
                         STATUS_SURROUNDINGS);
        assert_contains(diagnostics.list.items[0].message, "ffmpeg has taken nothing");
        diagnostics_free(&diagnostics);
    }
    scratch_destroy(scratch);
}

TEST(a_noisy_encoder_that_works_is_no_fault)
{
    Scratch *scratch = footage_scratch();
    Run run = render_with(
        scratch, stand_in(scratch, "libx264", "seq 900000; seq 900000 >&2; ffmpeg \"$@\""));
    assert_exit(run, 0);
    assert_string_equal(run.err, "");
    scratch_destroy(scratch);
}

/* The encoder has a process group of its own, so the harness cannot see it. A lock that it and its
 * child hold shows whether either lives. */
TEST(a_signal_ends_the_encoder_and_all_that_it_started)
{
    Scratch *scratch = scratch_with_outputs();
    const int signals[] = {SIGINT, SIGTERM};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        const char *mark = scratch_keep(scratch, string_printf("started-%d", i));
        char *behaviour = string_printf("trap '' INT TERM; exec 9> lock; flock 9; sleep 60 &\n"
                                        "head -c %s > \"$out\"; touch %s; wait",
                                        i == 0 ? "100" : "1G", mark);
        const char *variable = stand_in(scratch, "libx264", scratch_keep(scratch, behaviour));
        Process process = process_start(
            scratch, (Launch){.arguments = WORDS(RENDER), .environment = WORDS(variable)});
        process_await_file(&process, mark);
        kill(process.pid, signals[i]);
        assert_nothing_lost(scratch, process_finish(&process), 128 + signals[i], "interrupted");
        assert_exit(run_program(scratch, "flock", "--wait", "20", "lock", "true"), 0);
    }
    scratch_destroy(scratch);
}

TEST(a_signal_midway_leaves_no_short_video)
{
    Scratch *scratch = scratch_with_outputs();
    Process process = process_start(scratch, (Launch){.arguments = WORDS(RENDER, ENDLESS)});
    process_await_file(&process, "out/a/frames/.carom-*-50.tmp");
    kill(-process.pid, SIGINT);
    assert_nothing_lost(scratch, process_finish(&process), 128 + SIGINT, "interrupted");
    scratch_destroy(scratch);
}

TEST(the_next_run_clears_up_after_a_killed_one)
{
    Scratch *scratch = scratch_with_outputs();
    const char *variable = stand_in(scratch, "libx264", "cat > /dev/null");
    Process process = process_start(
        scratch, (Launch){.arguments = WORDS(RENDER, ENDLESS), .environment = WORDS(variable)});
    process_await_file(&process, "out/a/frames/.carom-*");
    kill(process.pid, SIGKILL);
    assert_exit(process_finish(&process), 128 + SIGKILL);
    assert_contains(scratch_list(scratch, "out/a"), ".tmp");
    assert_string_equal(scratch_read(scratch, "out/a/a.mp4", NULL), "earlier");

    /* From another computer, where that number may be a live process. */
    const char *foreign =
        scratch_keep(scratch, string_printf("out/a/.carom-%016d-%d-0.tmp", 0, process.pid));
    scratch_write(scratch, foreign, "");
    assert_exit(run_carom(scratch, RENDER, "--fps", "2"), 0);
    assert_int_equal(remove(scratch_path(scratch, foreign)), 0);
    assert_string_equal(scratch_list(scratch, "out/a"),
                        "a.mp4 collisions.csv frames report.html summary.json");
    assert_string_equal(scratch_list(scratch, "out/a/frames"), "000000.png");
    scratch_destroy(scratch);
}

TEST(a_full_disk_or_a_bad_folder_loses_nothing)
{
    Scratch *scratch = scratch_with_outputs();
    Run run = run_launch(scratch, (Launch){.arguments = WORDS(RENDER), .file_size_limit = 1000});
    assert_nothing_lost(scratch, run, 3, "File too large");
    /* Room for the reports but not for the video, so it is ffmpeg that meets the limit. */
    const char *variable = stand_in(scratch, "libx264", "ulimit -f 2; exec ffmpeg \"$@\"");
    assert_nothing_lost(scratch, render_with(scratch, variable), 3, "File too large");
    assert_nothing_lost(scratch, run_carom(scratch, RENDER, "-o", "a.yaml/a.mp4"), 3,
                        "cannot write a.yaml/a.mp4: Not a directory");
    assert_nothing_lost(scratch, run_carom(scratch, "render", "a.yaml", "--frames", "a.yaml"), 3,
                        "Not a directory");
    scratch_destroy(scratch);
}

TEST(a_missing_font_loses_nothing)
{
    Scratch *scratch = scratch_with_outputs();
    scratch_write(scratch, "fonts.conf", "<fontconfig></fontconfig>\n");
    const char *variable = scratch_keep(
        scratch, string_printf("FONTCONFIG_FILE=%s", scratch_path(scratch, "fonts.conf")));
    assert_nothing_lost(scratch, render_with(scratch, variable), 3, "fonts-inter");
    scratch_destroy(scratch);
}

TEST(two_runs_into_one_folder_leave_one_whole_set)
{
    Scratch *scratch = footage_scratch();
    const char *behaviour =
        "touch started; until [ -e go ]; do sleep 0.02; done; exec ffmpeg \"$@\"";
    Process slow = process_start(
        scratch, (Launch){.arguments = WORDS(RENDER, "--set", "duration=0.1"),
                          .environment = WORDS(stand_in(scratch, "libx264", behaviour))});
    process_await_file(&slow, "started");
    Run quick = run_carom(scratch, RENDER);
    scratch_write(scratch, "go", "");
    assert_exit(process_finish(&slow), 0);
    assert_exit(quick, 0);
    assert_string_equal(scratch_list(scratch, "out/a"),
                        "a.mp4 collisions.csv frames report.html summary.json");
    assert_string_equal(scratch_list(scratch, "out/a/frames"), "000000.png 000001.png 000002.png");
    assert_contains(scratch_read(scratch, "out/a/summary.json", NULL), "\"duration\": 0.1");
    assert_contains(footage_probe(scratch, "out/a/a.mp4", "v", "stream"), "nb_read_frames=3\n");
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_or_broken_ffmpeg_is_named),
        cmocka_unit_test(openh264_stands_in_for_x264),
        cmocka_unit_test(an_encoder_that_fails_or_lies_loses_nothing),
        cmocka_unit_test(an_ffmpeg_before_5_is_not_given_the_option_that_it_lacks),
        cmocka_unit_test(an_encoder_that_hangs_before_or_after_the_last_frame_is_reported),
        cmocka_unit_test(a_noisy_encoder_that_works_is_no_fault),
        cmocka_unit_test(a_signal_ends_the_encoder_and_all_that_it_started),
        cmocka_unit_test(a_signal_midway_leaves_no_short_video),
        cmocka_unit_test(the_next_run_clears_up_after_a_killed_one),
        cmocka_unit_test(a_full_disk_or_a_bad_folder_loses_nothing),
        cmocka_unit_test(a_missing_font_loses_nothing),
        cmocka_unit_test(two_runs_into_one_folder_leave_one_whole_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
