/* Scenes whose speeds span a hundred to one, the end of a clip, and the record of a freeze. */
#include <string.h>

#include "scene/plan/shot.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/testing.h"

#define PELLET                                                                                     \
    "duration: 0.3\nrestitution: stick\nballs: [{name: Pellet, mass: 5 g, radius: 1 cm, "          \
    "position: [-0.36, 0], speed: 300}, {name: Apple, mass: 1.495, radius: 5 cm, position: [0, "   \
    "0]}]\n"
#define GLIDERS "balls: [{name: P, mass: 0.4, speed: 1.5}, {name: Q, mass: 0.2}]\nmeet: {}\n"

static double place_at(Filming *filming, double video_time, int ball)
{
    Shot shot = filming_shot(filming, video_time);
    return shot_ball_center(&shot, ball).x;
}

static const char *texts_at(Filming *filming, double video_time)
{
    filming_draw(filming, video_time);
    return filming_texts(filming);
}

TEST(both_the_approach_and_the_departure_of_a_pellet_are_seen)
{
    Filming *filming = filming_begin(lesson_from_yaml(PELLET));
    const Film *film = &filming->film;
    double impact = timeline_video_time(&film->timeline, film->first_impact, 0);
    assert_near(impact, 2, 1e-9);
    assert_true(film->length - impact > 2);
    assert_true(place_at(filming, impact, 0) - place_at(filming, 0, 0) > 300);
    assert_true(place_at(filming, film->length, 1) - place_at(filming, impact, 1) > 300);
    assert_contains(texts_at(filming, 1), "|Slow motion ×2,000|");
    assert_contains(texts_at(filming, impact + 1), "|Slow motion ×20|");
    /* Velocity arrows would make the apple's momentum vanish. */
    assert_int_equal(film->show & (SHOW_VELOCITY | SHOW_MOMENTUM), SHOW_MOMENTUM);
    filming_check_throughout(filming, 8);
    filming_end(filming);
}

TEST(a_typed_speed_holds_throughout_and_a_hurried_meeting_is_warned_of)
{
    Filming *filming = filming_begin(lesson_from_yaml(PELLET "video: {speed: 0.1}"));
    assert_near(filming->film.length, 3, 1e-9);
    assert_null(strstr(texts_at(filming, 1), "Slow motion"));
    filming_end(filming);

    filming = filming_begin(lesson_from_yaml(
        "duration: 3\nballs: [{speed: 1}, {}]\nmeet: {at: 0.1}\nvideo: {speed: 1}"));
    assert_contains(filming->warnings.bytes, "the approach is over in 0.1 s of video");
    filming_end(filming);

    filming =
        filming_begin(lesson_from_yaml("duration: 3\nballs: [{speed: 1}, {}]\nmeet: {at: 0.1}"));
    assert_string_equal(filming->warnings.bytes, "");
    assert_near(filming->film.timeline.holds.items[0].start, 2, 1e-6);
    assert_contains(texts_at(filming, 3), "|Real time|");
    filming_end(filming);
}

TEST(the_camera_stays_with_a_cannon_and_lets_its_shell_go)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("duration: 2.5\nballs: [{name: Cannon, mass: 900, radius: 0.5, position: "
                         "[0, 0]}, {name: Shell, mass: 3, radius: 0.1, position: [0.6, 0]}]\n"
                         "explosions: [{at: 1, balls: [Cannon, Shell], energy: 135450}]"));
    const Film *film = &filming->film;
    Shot shot = filming_shot(filming, 1.3);
    assert_true(shot_ball_radius(&shot, 0) > 60);
    assert_true(rect_contains(film->panels->stage, shot_ball_center(&shot, 1)));
    assert_true(place_at(filming, film->length, 1) > film->panels->stage.max.x);
    assert_true(place_at(filming, 0, 0) - place_at(filming, film->length, 0) > 200);
    assert_contains(texts_at(filming, film->length), "|Cannon 450|");
    filming_end(filming);
}

TEST(the_camera_stands_still_over_a_floor)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("duration: 1\ngravity: earth\nfloor: 0\nrestitution: 0\nballs: [{mass: 80 "
                         "g, radius: 2 cm, position: [0, 1.5]}]"));
    const Panel *panel = filming->film.panels;
    for (int step = 0; step <= 10; step++) {
        Shot shot = filming_shot(filming, filming->film.length * step / 10);
        assert_vec2_near(shot.camera.center, panel->home.center, 0);
        assert_true(rect_contains(panel->stage, shot_project(&shot, vec2(0, 0))));
    }
    filming_end(filming);
}

TEST(a_small_energy_after_a_large_loss_keeps_its_figures)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("duration: 0.2\ngravity: 10\nrestitution: stick\nballs: [{mass: 1.495, "
                         "radius: 5 cm, position: [0, 0.09]}, "
                         "{mass: 5 g, radius: 1 cm, position: [0, 0], velocity: [0, 300]}]"));
    /* 1.5 kg leaves at 1 m/s, and has 0.5 m/s left after 0.05 s. */
    assert_contains(texts_at(filming, timeline_video_time(&filming->film.timeline, 0.05, 0)),
                    "|kinetic 0.188|");
    filming_end(filming);
}

TEST(a_collision_after_the_last_frame_is_warned_of_until_the_end_is_held)
{
    const char *late = "duration: 2\nballs: [{radius: 0.5, position: [0, 0], speed: 1}, {radius: "
                       "0.5, position: [2.995, 0]}]\n";
    Filming *filming = filming_begin(lesson_from_yaml("%s", late));
    assert_contains(filming->warnings.bytes, "t = 1.995 s comes after the last frame");
    assert_contains(filming->warnings.bytes, "`video.hold: 1 s`");
    filming_end(filming);

    filming = filming_begin(lesson_from_yaml("%svideo: {hold: 1 s}", late));
    assert_string_equal(filming->warnings.bytes, "");
    assert_int_equal(filming->film.frame_count, 180);
    for (int frame = 120; frame < 180; frame++) {
        assert_near(film_frame_moment(&filming->film, frame).time, 2, 0);
    }
    assert_contains(texts_at(filming, 2.5), "|v (m/s)|0.00|1.00|");
    filming_end(filming);
}

TEST(a_freeze_gives_each_momentum_before_and_after_with_the_change_and_the_total)
{
    Filming *filming =
        filming_begin(lesson_from_yaml(GLIDERS "restitution: 0.5\nvideo: {pause: 4}"));
    const Timeline *timeline = &filming->film.timeline;
    const char *record =
        "|change|−0.300|+0.300|0.000|after|0.300|0.300|0.600|before|0.600|0.000|0.600|P|Q|total|";
    assert_contains(texts_at(filming, timeline_just_before(timeline, 0)),
                    "|change|after|before|0.600|0.000|0.600|P|Q|total|");
    assert_contains(texts_at(filming, timeline_just_after(timeline, 0)), record);
    assert_contains(texts_at(filming, timeline->length), record);
    filming_end(filming);
}

TEST(sticking_in_the_plane_gives_momenta_along_x_and_y)
{
    Filming *filming = filming_begin(filming_load("configs/crossroads.yaml", NULL));
    const char *texts = texts_at(filming, timeline_just_after(&filming->film.timeline, 0));
    assert_contains(texts, "|before|20,000|0|20,000|0|15,000|15,000|x Car|x Van|x total|y Car|");
    filming_end(filming);
}

TEST(a_joined_body_counts_whole_in_the_next_freeze)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("duration: 4\nrestitution: stick\nballs: [{radius: 0.5, position: [0, 0], "
                         "speed: 3}, {radius: 0.5, position: [3, 0]}, "
                         "{radius: 0.5, position: [6, 0]}]\nvideo: {pause: 2}"));
    assert_contains(texts_at(filming, timeline_just_after(&filming->film.timeline, 1)),
                    "|after|1.00|1.00|1.00|3.00|before|1.50|1.50|0.00|3.00|");
    filming_end(filming);
}

TEST(no_caption_tells_the_result_during_just_before)
{
    static const char *const captions[] = {"{collision: 1, text: RESULT}",
                                           "{from: 1, text: RESULT}"};
    for (int i = 0; i < COUNT_OF(captions); i++) {
        Filming *filming =
            filming_begin(lesson_from_yaml("duration: 2\nballs: [{speed: 1}, {}]\nmeet: {at: "
                                           "1}\nvideo: {pause: 4, captions: [%s]}",
                                           captions[i]));
        int before = 0;
        int after = 0;
        for (int step = 0; step < 80; step++) {
            const char *texts = texts_at(filming, step * 0.1);
            before += strstr(texts, "|Just before|") && !strstr(texts, "RESULT");
            after += strstr(texts, "|Just after|") && strstr(texts, "RESULT");
            assert_false(strstr(texts, "|Just before|") && strstr(texts, "RESULT"));
        }
        assert_true(before > 8 && after > 1.5 * before);
        filming_end(filming);
    }
}

TEST(larger_text_makes_cards_give_way)
{
    static const char *const sizes[] = {"video.text_size=1", "video.text_size=1.3",
                                        "video.text_size=1.6", "video.text_size=2"};
    static const char *const paths[] = {"configs/oblique.yaml", "configs/sticking.yaml",
                                        "configs/ko/box-ko.yaml"};
    for (int path = 0; path < COUNT_OF(paths); path++) {
        unsigned cards[COUNT_OF(sizes)];
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            const char *settings[] = {sizes[i], NULL};
            Filming *filming = filming_begin(filming_load(paths[path], settings));
            assert_near(film_pixels_per_point(&filming->film), filming->film.video->text_size, 0);
            filming_check_throughout(filming, 4);
            cards[i] = filming->film.cards;
            filming_end(filming);
        }
        assert_true(cards[3] != cards[0]);
    }
}

TEST(each_heading_can_be_hidden)
{
    static const struct {
        const char *name, *text;
    } headings[] = {{"title", "|Heavy hit|"},     {"clock", "|t = "},
                    {"restitution", "|e = 0.5|"}, {"gravity", "|g = "},
                    {"speed", "|Slow motion"},    {"panel", "|Left|"}};
    for (int hidden = 0; hidden < COUNT_OF(headings); hidden++) {
        Filming *filming = filming_begin(lesson_from_yaml(
            "title: Heavy hit\ngravity: 1\nrestitution: 0.5\nduration: 1\nballs: [{speed: 2}, "
            "{}]\nmeet: {at: 0.1}\n"
            "compare: {A.mass: [1, 2], labels: [Left, Right]}\nvideo: {hide: [%s]}",
            headings[hidden].name));
        const char *texts = texts_at(filming, 0.5);
        for (int i = 0; i < COUNT_OF(headings); i++) {
            assert_int_equal(strstr(texts, headings[i].text) == NULL, i == hidden);
        }
        filming_end(filming);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_the_approach_and_the_departure_of_a_pellet_are_seen),
        cmocka_unit_test(a_typed_speed_holds_throughout_and_a_hurried_meeting_is_warned_of),
        cmocka_unit_test(the_camera_stays_with_a_cannon_and_lets_its_shell_go),
        cmocka_unit_test(the_camera_stands_still_over_a_floor),
        cmocka_unit_test(a_small_energy_after_a_large_loss_keeps_its_figures),
        cmocka_unit_test(a_collision_after_the_last_frame_is_warned_of_until_the_end_is_held),
        cmocka_unit_test(
            a_freeze_gives_each_momentum_before_and_after_with_the_change_and_the_total),
        cmocka_unit_test(sticking_in_the_plane_gives_momenta_along_x_and_y),
        cmocka_unit_test(a_joined_body_counts_whole_in_the_next_freeze),
        cmocka_unit_test(no_caption_tells_the_result_during_just_before),
        cmocka_unit_test(larger_text_makes_cards_give_way),
        cmocka_unit_test(each_heading_can_be_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
