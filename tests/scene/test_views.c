/* What the camera shows, and how large. */
#include <string.h>

#include "scene/stage/arrows.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/testing.h"

/* Both balls stay on the stage, and neither the zoom nor a pan is abrupt. */
static void check_travel(Filming *filming)
{
    Rect stage = filming->film.panels->stage;
    Camera last = filming_shot(filming, 0).camera;
    for (int frame = 1; frame < filming->film.frame_count; frame++) {
        Shot shot = filming_shot(filming, frame / 60.0);
        for (int ball = 0; ball < 2; ball++) {
            assert_true(rect_contains(rect_grow(stage, -shot_ball_radius(&shot, ball)),
                                      shot_ball_center(&shot, ball)));
        }
        assert_near(shot.camera.scale / last.scale, 1, 0.04);
        assert_true(vec2_distance(shot.camera.center, last.center) * last.scale < 30);
        last = shot.camera;
    }
}

TEST(a_long_run_in_the_open_is_seen_close_at_its_collision)
{
    static const char *const pairs[] = {
        "position: [-3, 0], velocity: [4, 0]}, {radius: 0.3, position: [0, 0.3]}]",
        "position: [0, 0], velocity: [3, 0]}, {radius: 0.3, position: [4, 0], velocity: [-2, 0]}]",
        "position: [-20, 0], speed: 4}, {radius: 0.3, position: [0, 0]}]\nrestitution: stick",
    };
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Filming *filming = filming_begin(lesson_from_yaml("balls: [{radius: 0.3, %s", pairs[i]));
        const Film *film = &filming->film;
        Shot shot = filming_shot(filming, film->first_impact);
        assert_true(shot_ball_radius(&shot, 0) > 35);
        assert_vec2_near(shot.camera.center, film->panels->home.center, 0);
        check_travel(filming);
        filming_check_throughout(filming, 6);
        filming_end(filming);
    }
}

TEST(a_long_fall_gets_advice)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("gravity: 9.8\nballs: [{radius: 0.3, position: [-4, 0], velocity: [4, 8]},"
                         " {radius: 0.3, position: [4, 0.2], velocity: [-4, 8]}]"));
    assert_contains(filming->warnings.bytes, "shorten `duration` to about 1.7 s");
    check_travel(filming);
    filming_end(filming);
}

static Filming *question_with(double restitution)
{
    return filming_begin_as(
        lesson_from_yaml("duration: 4\nrestitution: %g\nballs: [{radius: 0.4, position: [-4, 0], "
                         "velocity: [2, 0]}, {mass: 9, radius: 0.6, position: [1, 0]}]\n"
                         "video: {show: [velocity], graphs: [velocity]}",
                         restitution),
        (FilmRequest){.kind = FILM_QUESTION});
}

/* One ball comes back and the other goes on, and the questions must not tell which. */
TEST(the_view_and_graphs_of_a_question_do_not_depend_on_its_answer)
{
    Filming *both[] = {question_with(1), question_with(0.05)};
    const char *ticks[2];
    for (int i = 0; i < COUNT_OF(both); i++) {
        filming_draw(both[i], both[i]->film.length);
        ticks[i] = strstr(filming_texts(both[i]), "|Velocity");
        assert_non_null(ticks[i]);
        assert_near(both[i]->film.panels->home.center.x, 0.4, 1e-9);
    }
    assert_contains(ticks[0], "|−2|");
    assert_string_equal(ticks[0], ticks[1]);
    const Panel *first = both[0]->film.panels;
    assert_near(first->home.scale, both[1]->film.panels->home.scale, 1e-9);
    assert_vec2_near(first->momentum_reach.min, vec2(0, 0), 0);
    filming_end(both[0]);
    filming_end(both[1]);
}

TEST(a_square_box_takes_the_height_of_a_wide_frame)
{
    static const char *const paths[] = {"configs/box.yaml", "configs/gravity.yaml"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Filming *filming = filming_begin(filming_load(paths[i], NULL));
        const Panel *panel = filming->film.panels;
        assert_true(rect_height(panel->scenario->model.box) * panel->home.scale >
                    0.75 * FRAME_SHORT_SIDE);
        assert_true(filming->film.cards & 1U << CARD_ENERGY);
        filming_end(filming);
    }
}

TEST(an_arrow_starts_clear_of_the_name_on_its_ball)
{
    Filming *filming = filming_begin(filming_load("configs/box.yaml", NULL));
    filming_draw(filming, 0);
    Shot shot = filming_shot(filming, 0);
    int ball = 0;
    for (int i = 0; i < filming->marks.count; i++) {
        const Mark *mark = &filming->marks.items[i];
        if (mark->kind == MARK_ARROW) {
            assert_near(vec2_distance(mark->box.min, shot_ball_center(&shot, ball++)), NAME_RADIUS,
                        1e-9);
            assert_near(vec2_distance(mark->box.min, mark->box.max),
                        filming->film.longest_arrow * 3 / filming->film.top_speed, 1e-9);
        }
    }
    assert_int_equal(ball, 5);
    filming_end(filming);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_run_in_the_open_is_seen_close_at_its_collision),
        cmocka_unit_test(a_long_fall_gets_advice),
        cmocka_unit_test(the_view_and_graphs_of_a_question_do_not_depend_on_its_answer),
        cmocka_unit_test(a_square_box_takes_the_height_of_a_wide_frame),
        cmocka_unit_test(an_arrow_starts_clear_of_the_name_on_its_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
