/* How long a clip is, what each frame shows, and when captions and clicks come. */
#include "scene/clip.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/testing.h"

/* They touch at t = 1.0025 s, between two frames. */
#define PAIR                                                                                       \
    "duration: 2\nballs: [{radius: 0.5, position: [0, 0], velocity: [2, 0]}, {radius: 0.5, "       \
    "position: [3.005, 0]}]\n"
#define CONTACT 1.0025

static int64_t frames_with(const char *video)
{
    Filming *filming = filming_begin(lesson_from_yaml(PAIR "video: {%s}", video));
    int64_t count = filming->film.frame_count;
    filming_end(filming);
    return count;
}

TEST(frames_cover_the_video_time_rounded_up)
{
    assert_int_equal(frames_with(""), 120);
    assert_int_equal(frames_with("fps: 29.97"), 60);
    assert_int_equal(frames_with("speed: 0.1"), 1200);
    assert_int_equal(frames_with("speed: 7"), 18);
    assert_int_equal(frames_with("pause: 1.5"), 210);
    assert_int_equal(frames_with("slow_motion: {factor: 5, window: 0.2}"), 168);
    assert_int_equal(frames_with("pause: 1, slow_motion: {factor: 5, window: 0.2}"), 228);
}

TEST(too_many_frames_are_refused_before_the_run)
{
    static const char *const videos[] = {"speed: 1e-4", "speed: 0.002, pause: 1 h, fps: 240",
                                         "slow_motion: 100000"};
    for (int i = 0; i < COUNT_OF(videos); i++) {
        Lesson lesson = lesson_from_yaml(PAIR "video: {%s}", videos[i]);
        Diagnostics diagnostics = {0};
        Film film;
        assert_int_equal(
            film_plan(&film, &lesson, NULL, (FilmRequest){.kind = FILM_WHOLE}, &diagnostics),
            STATUS_BAD_INPUT);
        assert_contains(diagnostics.list.items[0].message, "the limit is 1,000,000");
        assert_int_equal(film_collision_count(&film), 0);
        film_free(&film);
        diagnostics_free(&diagnostics);
        lesson_free(&lesson);
    }
}

TEST(the_benchmark_lesson_lasts_six_seconds)
{
    Filming *filming = filming_begin(filming_load("tests/bench/lesson.yaml", NULL));
    assert_int_equal(filming->film.frame_count, 360);
    filming_end(filming);
}

TEST(a_freeze_holds_the_exact_instant_and_time_never_runs_back)
{
    Filming *filming = filming_begin(lesson_from_yaml(PAIR "video: {pause: 2}"));
    int held = 0;
    int before = 0;
    Moment last = {0};
    for (int frame = 0; frame < filming->film.frame_count; frame++) {
        Moment moment = film_frame_moment(&filming->film, frame);
        assert_true(moment.time >= last.time);
        assert_near(moment.overlay, last.overlay, 0.11);
        if (moment.hold >= 0) {
            assert_near(moment.time, CONTACT, 1e-14);
            held++;
            before += moment.change < 0.5;
        }
        last = moment;
    }
    assert_int_equal(held, 120);
    assert_int_equal(before, 46); /* the result has the larger share */
    filming_end(filming);
}

TEST(the_first_three_impacts_freeze_unless_others_are_listed)
{
    const char *bouncing = "duration: 6\nbox: {width: 2, height: 2}\nballs: [{radius: 0.5, "
                           "position: [1, 1], velocity: [1, 0]}]\n";
    Filming *filming = filming_begin(lesson_from_yaml("%svideo: {pause: 1}", bouncing));
    assert_int_equal(filming->film.frame_count, 9 * 60);
    filming_end(filming);

    filming = filming_begin(
        lesson_from_yaml("%svideo: {pause: {length: 1, collisions: [5, 40]}}", bouncing));
    assert_int_equal(filming->film.timeline.holds.count, 1);
    assert_near(filming->film.timeline.holds.items[0].first, 4.5, 1e-12);
    assert_contains(filming->warnings.bytes, "collision 40: there are only 6");
    filming_end(filming);
}

TEST(meet_takes_two_seconds_each_way_at_any_scale)
{
    static const char *const balls[] = {"{mass: 150 g, speed: 35}, {mass: 70}",
                                        "{mass: 1.67e-27, speed: 7e6}, {mass: 1.67e-27}",
                                        "{mass: 2e4, speed: 2 cm/s}, {mass: 3e4}"};
    for (int i = 0; i < COUNT_OF(balls); i++) {
        Filming *filming = filming_begin(lesson_from_yaml("balls: [%s]\nmeet: {}", balls[i]));
        assert_near(filming->film.timeline.holds.items[0].start, 2, 1e-6);
        assert_near(filming->film.length, 4, 1e-6);
        filming_end(filming);
    }
}

TEST(a_collision_caption_interrupts_and_leaves_no_blink)
{
    Filming *filming =
        filming_begin(lesson_from_yaml(PAIR "video: {pause: 2, captions: [{from: 0, to: 1.1, text: "
                                            "a}, {collision: 1, text: b}, {from: 1.1, text: c}]}"));
    const Cue expected[] = {{0, CONTACT + 0.576, "a"}, {CONTACT + 0.576, 3.1, "b"}, {3.1, 4, "c"}};
    assert_int_equal(filming->film.subtitles.count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        Cue cue = filming->film.subtitles.items[i].cue;
        assert_string_equal(cue.text, expected[i].text);
        assert_near(cue.start, expected[i].start, 1e-12);
        assert_near(cue.end, expected[i].end, 1e-12);
    }
    filming_end(filming);
}

TEST(clicks_come_with_the_impacts_and_grow_with_the_impulse)
{
    Lesson lesson =
        lesson_from_yaml("duration: 3\nrestitution: 0.5\nbox: {width: 2, height: 2}\nballs: "
                         "[{radius: 0.5, position: [1, 1], velocity: [1, 0]}]\nvideo: {sound: "
                         "true, pause: {length: 2, collisions: [1]}}");
    Clip *clip = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(clip_create(&clip, &lesson, (ClipOptions){0}, &diagnostics), STATUS_OK);
    const Click *clicks = NULL;
    assert_int_equal(clip_clicks(clip, &clicks), 2);
    assert_near(clicks[0].time, 0.5 + 0.576 + 0.2, 1e-12);
    assert_near(clicks[1].time, 4.5, 1e-12);
    assert_near(clicks[1].strength / clicks[0].strength, 0.5, 1e-12);
    clip_destroy(clip);
    lesson_free(&lesson);
}

TEST(what_will_not_be_seen_is_warned_of)
{
    static const struct {
        const char *video, *says;
    } cases[] = {
        {"view: [[-1, -1], [4, 1]]", "ball B leaves the view at about t = 1.5 s"},
        {"view: [[20, 20], [30, 30]]", "no moving ball is ever in the view"},
        {"captions: [{collision: 2, text: a}]", "there is only 1"},
        {"captions: [{from: 0, text: \"\\U0010FFF0\"}]", "U+10FFF0"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Filming *filming = filming_begin(lesson_from_yaml(PAIR "video: {%s}", cases[i].video));
        assert_contains(filming->warnings.bytes, cases[i].says);
        filming_end(filming);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_cover_the_video_time_rounded_up),
        cmocka_unit_test(too_many_frames_are_refused_before_the_run),
        cmocka_unit_test(the_benchmark_lesson_lasts_six_seconds),
        cmocka_unit_test(a_freeze_holds_the_exact_instant_and_time_never_runs_back),
        cmocka_unit_test(the_first_three_impacts_freeze_unless_others_are_listed),
        cmocka_unit_test(meet_takes_two_seconds_each_way_at_any_scale),
        cmocka_unit_test(a_collision_caption_interrupts_and_leaves_no_blink),
        cmocka_unit_test(clicks_come_with_the_impacts_and_grow_with_the_impulse),
        cmocka_unit_test(what_will_not_be_seen_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
