/* A quiz gives nothing away before its reveal. */
#include <string.h>

#include "scene/clip.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/testing.h"

#define QUIZ "quiz: {question: Which way does A go?, choices: [On, Back, It stops], think: 2 s"
#define VIDEO                                                                                      \
    "video: {size: 640x360, fps: 10, pause: 2, graphs: [velocity], captions: [{from: 0, text: "    \
    "Watch.}, {collision: 1, text: %s}], " QUIZ ", answer: %d}}"
#define PAIR                                                                                       \
    "balls: [{radius: 0.4, position: [-4, 0], speed: 2}, {mass: 3, radius: 0.6, position: [1, "    \
    "0.3]}]\n"

static Clip *clip_of(const Lesson *lesson, bool question)
{
    Clip *clip = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(clip_create(&clip, lesson, (ClipOptions){.question = question}, &diagnostics),
                     STATUS_OK);
    diagnostics_free(&diagnostics);
    return clip;
}

static uint64_t frame_hash(Clip *clip, int64_t frame)
{
    Picture *picture = picture_create();
    Diagnostics diagnostics = {0};
    assert_int_equal(clip_draw_frame(clip, frame, picture, &diagnostics), STATUS_OK);
    uint64_t hash = picture_hash(picture);
    picture_destroy(picture);
    return hash;
}

/* Each pair differs only in what follows 2 s of approach and 2 s of countdown. */
TEST(scenes_that_differ_in_outcome_have_the_same_frames_until_the_reveal)
{
    static const char *const pairs[][2] = {
        {"duration: 3\nrestitution: 1\nballs: [{radius: 0.4, speed: 2}, {mass: 3, radius: "
         "0.6}]\nmeet: {at: 1, normal: 25}\n",
         "duration: 9\nrestitution: stick\nballs: [{radius: 0.4, speed: 2}, {mass: 3, radius: "
         "0.6}]\nmeet: {at: 1, normal: 25}\n"},
        {"duration: 4\nrestitution: 0.1\nballs: [{radius: 0.4, position: [-4, 0], speed: 2}, "
         "{mass: 3, radius: 0.6, position: [1, 0]}]\n",
         "duration: 4\nrestitution: 4\nballs: [{radius: 0.4, position: [-4, 0], speed: 2}, {mass: "
         "3, radius: 0.6, position: [1, 0]}]\n"},
        {"duration: 4\nballs: [{radius: 1, position: [0, 0]}, {radius: 1, position: [2, "
         "0]}]\nexplosions: [{at: 2, balls: [A, B], energy: 1}]\n",
         "duration: 4\nballs: [{radius: 1, position: [0, 0]}, {radius: 1, position: [2, "
         "0]}]\nexplosions: [{at: 2, balls: [A, B], energy: 9000}]\n"},
        {"duration: 5\ngravity: 1\nfloor: 0\nrestitution: 0\nballs: [{radius: 0.1, position: [0, "
         "2.1]}]\n",
         "duration: 5\ngravity: 1\nfloor: 0\nrestitution: 2\nballs: [{radius: 0.1, position: [0, "
         "2.1]}]\n"},
    };
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Lesson lessons[] = {lesson_from_yaml("%s" VIDEO, pairs[i][0], "So.", 1),
                            lesson_from_yaml("%s" VIDEO, pairs[i][1], "\"Quite\\notherwise.\"", 2)};
        Clip *clips[] = {clip_of(&lessons[0], false), clip_of(&lessons[1], false)};
        for (int frame = 0; frame < 40; frame++) {
            if (frame_hash(clips[0], frame) != frame_hash(clips[1], frame)) {
                fail_msg("pair %d differs at frame %d", i, frame);
            }
        }
        assert_true(frame_hash(clips[0], 25) != frame_hash(clips[0], 35));
        assert_true(frame_hash(clips[0], 65) != frame_hash(clips[1], 65));
        for (int side = 0; side < COUNT_OF(clips); side++) {
            clip_destroy(clips[side]);
            lesson_free(&lessons[side]);
        }
    }
}

TEST(the_countdown_shows_the_question_and_no_restitution)
{
    Filming *filming =
        filming_begin_as(lesson_from_yaml("restitution: 0.8\n" PAIR VIDEO, "Back.", 2),
                         (FilmRequest){FILM_QUIZ, .first_impact = 2});
    filming_draw(filming, 2.5);
    assert_contains(filming_texts(filming),
                    "|Watch.|Which way does A go?|A|On|B|Back|C|It stops|2|");
    assert_null(strstr(filming_texts(filming), "e = "));
    filming_draw(filming, 3.5);
    assert_contains(filming_texts(filming), "|It stops|1|");
    filming_check_throughout(filming, 3);
    filming_end(filming);
}

TEST(the_right_choice_comes_after_the_impact)
{
    Filming *filming = filming_begin(lesson_from_yaml(PAIR VIDEO, "So.", 2));
    filming_draw(filming, timeline_just_before(&filming->film.timeline, 0));
    assert_contains(filming_texts(filming), "|Answer|?|");
    filming_draw(filming, timeline_just_after(&filming->film.timeline, 0));
    assert_contains(filming_texts(filming), "|Answer|B|Back|");
    filming_check_throughout(filming, 3);
    filming_end(filming);
}

TEST(captions_and_clicks_wait_for_the_reveal_and_a_question_ends_at_it)
{
    Lesson lesson =
        lesson_from_yaml("duration: 3\nballs: [{speed: 1}, {}]\nmeet: {at: 1}\nvideo: {sound: "
                         "true, speed: 1, captions: [{collision: 1, text: So.}], " QUIZ "}}");
    Clip *clip = clip_of(&lesson, false);
    const Cue *cues = NULL;
    const Click *clicks = NULL;
    assert_int_equal(clip_cues(clip, &cues), 1);
    assert_int_equal(clip_clicks(clip, &clicks), 1);
    assert_near(cues[0].start, 3.75, 1e-4);
    assert_near(clicks[0].time, 3.75, 1e-4);
    assert_in_range(clip_frame_count(clip), 345, 346);
    clip_destroy(clip);

    clip = clip_of(&lesson, true);
    assert_int_equal(clip_frame_count(clip), 180);
    assert_int_equal(clip_cues(clip, &cues), 0);
    clip_destroy(clip);
    lesson_free(&lesson);
}

TEST(a_caption_from_the_impact_on_waits_for_the_answer)
{
    static const char *const video =
        "balls: [{speed: 1}, {}]\nmeet: {}\nvideo: {hold: 1, captions: [{from: 0, to: impact, "
        "text: Watch.}, {from: impact, text: RESULT}]";
    Filming *filming =
        filming_begin_as(lesson_from_yaml("%s}", video), (FilmRequest){.kind = FILM_QUESTION});
    double first_impact = filming->film.first_impact;
    for (int quiz = 0; quiz <= 1; quiz++) {
        filming_draw(filming, filming->film.length - 0.1);
        assert_contains(filming_texts(filming), "|Watch.|");
        assert_null(strstr(filming_texts(filming), "RESULT"));
        filming_end(filming);
        filming = quiz ? NULL
                       : filming_begin_as(lesson_from_yaml("%s, " QUIZ "}}", video),
                                          (FilmRequest){FILM_QUIZ, .first_impact = first_impact});
    }
}

TEST(a_quiz_needs_an_impact_and_an_approach)
{
    static const struct {
        const char *second, *says;
    } cases[] = {{"[0, 5]", "nothing collides"}, {"[2, 0]", "at the very start"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Lesson lesson = lesson_from_yaml("balls: [{radius: 1, position: [0, 0], speed: 1}, "
                                         "{radius: 1, position: %s}]\nvideo: {" QUIZ "}}",
                                         cases[i].second);
        Clip *clip = NULL;
        Diagnostics diagnostics = {0};
        assert_int_equal(clip_create(&clip, &lesson, (ClipOptions){0}, &diagnostics),
                         STATUS_BAD_INPUT);
        assert_contains(diagnostics.list.items[0].message, cases[i].says);
        diagnostics_free(&diagnostics);
        lesson_free(&lesson);
    }
}

TEST(a_long_question_with_six_choices_fits_every_frame)
{
    static const char *const sizes[] = {"640x360", "360x360", "360x640"};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Filming *filming = filming_begin_as(
            lesson_from_yaml("title: Predict\n" PAIR
                             "video: {size: %s, quiz: {question: A light puck slides into a heavy "
                             "one that lies at rest on the ice. "
                             "What does the light one do next?, choices: [It stops dead, It goes "
                             "on more slowly, It comes back more slowly, "
                             "It comes back as fast as it came, 그대로 멈춘다, One cannot tell]}}",
                             sizes[i]),
            (FilmRequest){FILM_QUIZ, .first_impact = 2});
        filming_check_throughout(filming, 2);
        filming_end(filming);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_that_differ_in_outcome_have_the_same_frames_until_the_reveal),
        cmocka_unit_test(the_countdown_shows_the_question_and_no_restitution),
        cmocka_unit_test(the_right_choice_comes_after_the_impact),
        cmocka_unit_test(captions_and_clicks_wait_for_the_reveal_and_a_question_ends_at_it),
        cmocka_unit_test(a_caption_from_the_impact_on_waits_for_the_answer),
        cmocka_unit_test(a_quiz_needs_an_impact_and_an_approach),
        cmocka_unit_test(a_long_question_with_six_choices_fits_every_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
