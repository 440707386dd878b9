/* The files that `carom render` makes, as ffprobe and a decoder see them. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/footage.h"
#include "support/testing.h"

#define STREAM "stream:format=duration"

static void assert_is_tagged_mp4(Scratch *scratch, const char *name)
{
    const char *probed = footage_probe(scratch, name, "v", STREAM);
    const char *lines[] = {"codec_name=h264\n",
                           "pix_fmt=yuv420p\n",
                           "\nwidth=320\n",
                           "\nheight=180\n",
                           "color_range=tv\n",
                           "color_space=bt709\n",
                           "color_primaries=bt709\n",
                           "color_transfer=iec61966-2-1\n",
                           "chroma_location=center\n",
                           "sample_aspect_ratio=1:1\n",
                           "avg_frame_rate=30/1\n",
                           "start_time=0.000000\n",
                           "\nduration=0.500000\n",
                           "nb_read_frames=15\n"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_contains(probed, lines[i]);
    }
    size_t size;
    const char *bytes = scratch_read(scratch, name, &size);
    const char *index = memmem(bytes, size, "moov", 4);
    const char *data = memmem(bytes, size, "mdat", 4);
    assert_true(index && data && index < data);
}

TEST(a_render_writes_a_tagged_mp4_and_the_verification)
{
    Scratch *scratch = footage_scratch();
    Run run = run_carom(scratch, "render", "a.yaml");
    assert_exit(run, 0);
    assert_contains(run.out, "out/a/a.mp4");
    assert_string_equal(run.err, "");
    assert_string_equal(scratch_list(scratch, "out/a"),
                        "a.mp4 collisions.csv report.html summary.json");
    assert_is_tagged_mp4(scratch, "out/a/a.mp4");

    run = run_carom(scratch, "render", "a.yaml", "--pipe", "yuv", "--json", "-o", "yuv.MP4");
    assert_exit(run, 0);
    assert_string_equal(run.out, scratch_read(scratch, "out/a/summary.json", NULL));
    assert_is_tagged_mp4(scratch, "yuv.MP4");
    scratch_destroy(scratch);
}

static bool is_flat_around(Image image, int x, int y, int reach)
{
    for (int row = y - reach; row <= y + reach; row++) {
        for (int column = x - reach; column <= x + reach; column++) {
            if (memcmp(image_at(image, column, row), image_at(image, x, y), 3) != 0) {
                return false;
            }
        }
    }
    return true;
}

/* Among them must be vivid ones, since a wrong matrix hardly shows on grey. */
static void assert_flat_colors_match(Image drawn, Image decoded)
{
    enum {
        REACH = 16
    };
    int vivid = 0;
    for (int y = REACH; y < drawn.height - REACH; y += REACH / 2) {
        for (int x = REACH; x < drawn.width - REACH; x += REACH / 2) {
            if (is_flat_around(drawn, x, y, REACH)) {
                const uint8_t *color = image_at(drawn, x, y);
                vivid += abs(color[0] - color[1]) > 40;
                for (int channel = 0; channel < 3; channel++) {
                    assert_near(image_at(decoded, x, y)[channel], color[channel], 2);
                }
            }
        }
    }
    assert_true(vivid > 0);
}

/* Ours is at the centre by construction. Sited elsewhere, ffmpeg's would be a quarter of a sample
 * off it, and a shift that way would bring the two closer. */
static void assert_chroma_is_sited_alike(Scratch *scratch, size_t width, size_t height)
{
    assert_exit(run_program(scratch, "sh", "-c",
                            "for pipe in png yuv; do ffmpeg -i $pipe.mp4 -frames:v 1 -f rawvideo "
                            "$pipe.raw || exit; done"),
                0);
    const uint8_t *theirs = (const uint8_t *)scratch_read(scratch, "png.raw", NULL);
    const uint8_t *ours = (const uint8_t *)scratch_read(scratch, "yuv.raw", NULL);
    const size_t steps[] = {1, width / 2};
    for (int axis = 0; axis < COUNT_OF(steps); axis++) {
        double product = 0, square = 0;
        for (size_t i = width * height + width; i < width * height * 3 / 2 - width; i++) {
            double slope = (ours[i + steps[axis]] - ours[i - steps[axis]]) / 2.0;
            product += (theirs[i] - ours[i]) * slope;
            square += slope * slope;
        }
        assert_near(product / square, 0, 0.05);
    }
}

TEST(both_pipes_give_back_the_picture_at_full_size)
{
    Scratch *scratch = footage_scratch();
    const char *pipes[] = {"png", "yuv"};
    for (int i = 0; i < COUNT_OF(pipes); i++) {
        assert_exit(run_carom(scratch, "render", "a.yaml", "--size", "1920x1080", "--set",
                              "duration=1/30", "--pipe", pipes[i], "--frames", "frames"),
                    0);
        Image drawn = footage_picture(scratch, "frames/000000.png");
        Image decoded = footage_frames(scratch, "out/a/a.mp4", drawn.width);
        assert_true(footage_psnr(drawn, decoded) >= 40);
        assert_flat_colors_match(drawn, decoded);
        const char *name = scratch_keep(scratch, string_printf("%s.mp4", pipes[i]));
        assert_exit(run_program(scratch, "mv", "out/a/a.mp4", name), 0);
    }
    assert_chroma_is_sited_alike(scratch, 1920, 1080);
    scratch_destroy(scratch);
}

TEST(gif_and_webm_hold_every_frame)
{
    Scratch *scratch = footage_scratch();
    Run run = run_carom(scratch, "render", "a.yaml", "--set", "video.sound=true", "--frames",
                        "frames", "-o", "100%d.gif");
    assert_exit(run, 0);
    assert_contains(run.err, "a GIF has no sound");
    const char *probed = footage_probe(scratch, "100%d.gif", "v", STREAM);
    assert_contains(probed, "r_frame_rate=25/1\n");
    assert_contains(probed, "nb_read_frames=13\n");
    Image last = footage_frames(scratch, "100%d.gif", 320);
    last = (Image){320, 180, image_at(last, 0, last.height - 180)};
    assert_true(footage_psnr(last, footage_picture(scratch, "frames/000012.png")) > 40);

    assert_exit(run_carom(scratch, "render", "a.yaml", "--set", "video.sound=true", "-o", "a.webm"),
                0);
    probed = footage_probe(scratch, "a.webm", "v", STREAM);
    assert_contains(probed, "codec_name=vp9\n");
    assert_contains(probed, "color_space=bt709\n");
    assert_contains(probed, "nb_read_frames=15\n");
    assert_contains(footage_probe(scratch, "a.webm", "a", STREAM), "codec_name=opus\n");
    assert_string_equal(scratch_list(scratch, "."), "100%d.gif a.webm a.yaml decoded frames out");
    scratch_destroy(scratch);
}

TEST(the_click_is_heard_at_the_impact)
{
    Scratch *scratch = footage_scratch();
    assert_exit(run_carom(scratch, "render", "a.yaml", "--set", "video.sound=true", "--set",
                          "video.speed=0.5"),
                0);
    assert_contains(footage_probe(scratch, "out/a/a.mp4", "a", STREAM), "codec_name=aac\n");
    size_t count;
    const int16_t *samples = footage_sound(scratch, "out/a/a.mp4", &count);
    size_t onset = 0;
    while (onset < count && abs(samples[onset]) < 8000) {
        onset++;
    }
    assert_near((double)onset / 48000, 0.5, 0.001);
    scratch_destroy(scratch);
}

TEST(a_question_stops_short_and_leaves_the_answer_alone)
{
    Scratch *scratch = footage_scratch();
    const char *captions = "video.captions=[{from: 0, to: 0.4, text: 'a < b'}]";
    assert_exit(run_carom(scratch, "render", "a.yaml", "--set", captions), 0);
    assert_exit(run_carom(scratch, "render", "a.yaml", "--question"), 0);
    assert_is_tagged_mp4(scratch, "out/a/a.mp4");
    assert_string_equal(scratch_read(scratch, "out/a/a.vtt", NULL),
                        "WEBVTT\n\n00:00:00.000 --> 00:00:00.400\na &lt; b\n");
    assert_true(scratch_has(scratch, "out/a/a-question.mp4"));
    assert_false(footage_same_bytes(scratch, "out/a/a.mp4", "out/a/a-question.mp4"));

    /* A player would show the old captions over a clip that no longer has them. */
    assert_exit(run_carom(scratch, "render", "a.yaml"), 0);
    assert_false(scratch_has(scratch, "out/a/a.vtt"));
    scratch_destroy(scratch);
}

TEST(a_failed_check_still_gives_the_video)
{
    Scratch *scratch = footage_scratch();
    assert_exit(run_carom(scratch, "render", "a.yaml", "--set", "expect=[{collisions: 7}]"), 1);
    assert_true(scratch_has(scratch, "out/a/a.mp4"));
    scratch_destroy(scratch);
}

TEST(a_video_on_standard_output_has_it_to_itself)
{
    Scratch *scratch = footage_scratch();
    assert_exit(run_program(scratch, "sh", "-c",
                            "\"$0\" render a.yaml -o /dev/stdout | cat > piped",
                            run_carom_path(scratch)),
                0);
    assert_exit(run_carom(scratch, "render", "a.yaml"), 0);
    assert_true(footage_same_bytes(scratch, "piped", "out/a/a.mp4"));
    scratch_destroy(scratch);
}

/* A quick job shows no bar, so the encoder is held back until the frames have filled its pipe. */
TEST(a_terminal_is_shown_the_progress_and_the_time_left)
{
    Scratch *scratch = footage_scratch();
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    scratch_write_script(scratch, "slow",
                         "#!/bin/sh\ncase $* in *pipe:0*) sleep 0.5;; esac; exec ffmpeg \"$@\"\n");
    Launch launch = {.program = "sh",
                     .arguments = WORDS("-c", "\"$0\" render a.yaml --pipe yuv 2> \"$1\"",
                                        run_carom_path(scratch), ptsname(terminal)),
                     .environment = WORDS("TERM=xterm", "CAROM_FFMPEG=./slow")};
    assert_exit(run_launch(scratch, launch), 0);
    char shown[4096] = {0};
    assert_true(read(terminal, shown, sizeof shown - 1) > 0);
    close(terminal);
    assert_contains(shown, "\rRendering [#");
    assert_contains(shown, " s left");
    scratch_destroy(scratch);
}

TEST(awkward_names_work)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "-충돌: 100%d 'a'.yaml", FOOTAGE_SCENARIO);
    assert_exit(run_carom(scratch, "render", "--set", "video.sound=true", "--out", "-x: %s", "--",
                          "-충돌: 100%d 'a'.yaml"),
                0);
    assert_is_tagged_mp4(scratch, "-x: %s/-충돌: 100%d 'a'.mp4");
    scratch_destroy(scratch);
}

TEST(a_request_that_cannot_be_met_touches_nothing)
{
    Scratch *scratch = footage_scratch();
    scratch_write(scratch, "scene.mp4", FOOTAGE_SCENARIO);
    const struct {
        const char *const *arguments;
        const char *message;
    } cases[] = {
        {WORDS("render", "a.yaml", "-o", "a.avi"), ".mp4, .webm or .gif"},
        {WORDS("render", "a.yaml", "-o", "a.yaml"), ".mp4, .webm or .gif"},
        {WORDS("render", "scene.mp4", "-o", "./scene.mp4"), "would be overwritten"},
        {WORDS("render", "a.yaml", "--part", "1/2", "-o", "a.gif"), "leave out --part"},
        {WORDS("render", "a.yaml", "--part", "1/16"), "15 frames cannot be cut into 16"},
        {WORDS("still", "a.yaml", "-o", "a.jpg"), "end it in .png"},
        {WORDS("still", "a.yaml", "-o", "-"), "end it in .png"},
        {WORDS("still", "a.yaml", "--frame", "15"), "from 0 to 14"},
        {WORDS("still", "a.yaml", "--frame", "1", "--at", "0.1"), "--at"},
        {WORDS("still", "a.yaml", "--collision", "2"), "collision"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = run_launch(scratch, (Launch){.arguments = cases[i].arguments});
        assert_exit(run, 2);
        assert_contains(run.err, cases[i].message);
        assert_string_equal(scratch_list(scratch, "."), "a.yaml scene.mp4");
    }
    assert_string_equal(scratch_read(scratch, "scene.mp4", NULL), FOOTAGE_SCENARIO);
    scratch_destroy(scratch);
}

TEST(a_question_of_one_frame_gets_a_warning)
{
    Scratch *scratch = footage_scratch();
    Run run = run_carom(scratch, "render", "a.yaml", "--question", "--set", "balls.B.position.x=1");
    assert_exit(run, 0);
    assert_contains(run.err, "the question is a single frame");
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_render_writes_a_tagged_mp4_and_the_verification),
        cmocka_unit_test(both_pipes_give_back_the_picture_at_full_size),
        cmocka_unit_test(gif_and_webm_hold_every_frame),
        cmocka_unit_test(the_click_is_heard_at_the_impact),
        cmocka_unit_test(a_question_stops_short_and_leaves_the_answer_alone),
        cmocka_unit_test(a_failed_check_still_gives_the_video),
        cmocka_unit_test(a_video_on_standard_output_has_it_to_itself),
        cmocka_unit_test(a_terminal_is_shown_the_progress_and_the_time_left),
        cmocka_unit_test(awkward_names_work),
        cmocka_unit_test(a_request_that_cannot_be_met_touches_nothing),
        cmocka_unit_test(a_question_of_one_frame_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
