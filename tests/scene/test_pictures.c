/* What only pixels can show. */
#include "scene/clip.h"
#include "scene/composition.h"
#include "scene/plan/shot.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/painting.h"
#include "support/testing.h"

#define SMALL "video.size=320x180", "video.fps=10"

static Clip *clip_of(const Lesson *lesson)
{
    Clip *clip = NULL;
    Diagnostics diagnostics = {0};
    assert_int_equal(clip_create(&clip, lesson, (ClipOptions){0}, &diagnostics), STATUS_OK);
    diagnostics_free(&diagnostics);
    return clip;
}

static Picture *frame_of(Clip *clip, int64_t frame)
{
    Picture *picture = picture_create();
    Diagnostics diagnostics = {0};
    assert_int_equal(clip_draw_frame(clip, frame, picture, &diagnostics), STATUS_OK);
    return picture;
}

TEST(a_frame_does_not_depend_on_those_drawn_before)
{
    static const char *const paths[] = {"configs/oblique.yaml", "configs/center-of-mass.yaml",
                                        "configs/drop-test.yaml", "configs/pool-break.yaml"};
    const char *const settings[] = {SMALL, NULL};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Lesson lesson = filming_load(paths[i], settings);
        Clip *in_order = clip_of(&lesson);
        Clip *jumping = clip_of(&lesson);
        int64_t count = clip_frame_count(in_order);
        for (int64_t frame = 0; frame < count; frame++) {
            Picture *picture = frame_of(in_order, frame);
            if (frame % 13 != 0) {
                picture_destroy(picture);
                continue;
            }
            picture_destroy(frame_of(jumping, count - 1 - frame));
            assert_int_equal(painting_difference(picture, frame_of(jumping, frame)), 0);
        }
        clip_destroy(in_order);
        clip_destroy(jumping);
        lesson_free(&lesson);
    }
}

TEST(a_freeze_stands_perfectly_still_between_its_changes)
{
    const char *const settings[] = {SMALL, NULL};
    Lesson lesson = filming_load("configs/right-angle.yaml", settings);
    Clip *clip = clip_of(&lesson);
    Picture *before = frame_of(clip, 49);
    assert_int_equal(painting_difference(before, frame_of(clip, 56)), 0);
    before = frame_of(clip, 56);
    assert_true(painting_difference(before, frame_of(clip, 85)) > 100);
    clip_destroy(clip);
    lesson_free(&lesson);
}

/* The sum of the channels at a place in the world. */
static int brightness(Filming *filming, double video_time, Vec2 place)
{
    const Film *film = &filming->film;
    filming_draw(filming, video_time);
    Canvas *canvas = canvas_create(film->video->width, film->video->height);
    canvas_paint(canvas, filming->picture);
    Vec2 at = vec2_scale(camera_project(film->panels->home, film->panels->stage, place),
                         film->video->height / FRAME_SHORT_SIDE);
    const uint8_t *pixel = image_at(canvas_image(canvas), (int)at.x, (int)at.y);
    int sum = pixel[0] + pixel[1] + pixel[2];
    canvas_destroy(canvas);
    return sum;
}

TEST(touching_balls_light_up_under_detect)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        "model: detect\nduration: 4\nballs: [{radius: 1, position: [0, 0]}, {radius: 1, position: "
        "[-4, 1.5], velocity: [2, 0]}]\nvideo: {size: 640x360, show: []}"));
    Vec2 inside = vec2(0, -0.5);
    int apart = brightness(filming, 0, inside);
    assert_true(brightness(filming, 2, inside) > 2 * apart);
    assert_int_equal(brightness(filming, 4, inside), apart);
    filming_end(filming);
}

TEST(an_explosion_is_a_star_until_it_goes_off)
{
    const char *const settings[] = {"video.size=640x360", NULL};
    Filming *filming = filming_begin(filming_load("configs/recoil.yaml", settings));
    Color star = filming->film.theme->highlight;
    const Timeline *timeline = &filming->film.timeline;
    assert_int_equal(brightness(filming, 0, vec2(0, 0)), star.r + star.g + star.b);
    assert_true(brightness(filming, timeline->length, vec2(0, 0)) < 200);
    filming_end(filming);
}

TEST(walls_pegs_and_floors_are_drawn_where_they_are)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        "duration: 1\nfloor: 0\nwalls: [{from: [1, 1], to: [3, 2]}]\nballs: [{radius: 0.5, "
        "position: [0, 2]}, {fixed: true, radius: 0.3, position: [4, 1]}]\nvideo: {show: []}"));
    Color wall = filming->film.theme->wall;
    Vec2 places[] = {{2, 1.5}, {4, 1}, {2, -2.5 / filming->film.panels->home.scale}};
    for (int i = 0; i < COUNT_OF(places); i++) {
        assert_int_equal(brightness(filming, 0, places[i]), wall.r + wall.g + wall.b);
    }
    assert_true(brightness(filming, 0, vec2(2, 0.7)) < 100);
    filming_end(filming);
}

TEST(the_camera_closes_in_on_small_balls)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("duration: 4\nballs: [{radius: 0.02, position: [-4, 0], velocity: [2, "
                         "0]}, {radius: 0.02, position: [0, 0.02]}]\nvideo: {pause: 2}"));
    const Panel *panel = filming->film.panels;
    assert_true(0.02 * panel->home.scale < 10);
    assert_true(0.02 * panel->holds[0].camera.scale > 80);
    filming_check_throughout(filming, 60);
    filming_end(filming);
}

TEST(a_strobe_picture_numbers_its_flashes_and_gives_their_interval)
{
    Filming *filming = filming_strobe(filming_load("configs/oblique.yaml", NULL), 1);
    const char *texts = filming_texts(filming);
    assert_contains(texts, "|Δt = 1 s|");
    assert_contains(texts, "|0|0|1|1|2|2|3|3|50 cm|A  2 kg|B  1 kg|");
    filming_end(filming);
}

TEST(a_strobe_picture_of_one_line_has_a_track_for_each_flash)
{
    Filming *filming = filming_strobe(filming_load("configs/equal-masses.yaml", NULL), 1);
    assert_contains(filming_texts(filming), "|0 s|1 s|2 s|3 s|4 s|");
    filming_end(filming);
}

TEST(many_tracks_still_spread_across_the_sheet)
{
    Filming *filming = filming_strobe(filming_load("configs/equal-masses.yaml", NULL), 0.4);
    const Panel *panel = filming->film.panels;
    assert_true(panel->has_tracks);
    assert_true(rect_width(panel->survey.reach) * panel->home.scale >
                0.8 * rect_width(panel->stage));
    assert_contains(filming_texts(filming), "|A  1 kg|B  1 kg|");
    filming_end(filming);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_does_not_depend_on_those_drawn_before),
        cmocka_unit_test(a_freeze_stands_perfectly_still_between_its_changes),
        cmocka_unit_test(touching_balls_light_up_under_detect),
        cmocka_unit_test(an_explosion_is_a_star_until_it_goes_off),
        cmocka_unit_test(walls_pegs_and_floors_are_drawn_where_they_are),
        cmocka_unit_test(the_camera_closes_in_on_small_balls),
        cmocka_unit_test(a_strobe_picture_numbers_its_flashes_and_gives_their_interval),
        cmocka_unit_test(a_strobe_picture_of_one_line_has_a_track_for_each_flash),
        cmocka_unit_test(many_tracks_still_spread_across_the_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
