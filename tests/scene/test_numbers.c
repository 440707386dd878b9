/* The numbers and arrows in a picture are those of the run. */
#include <string.h>

#include "scene/stage/arrows.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/simulate.h"
#include "support/testing.h"

static const char *freeze_texts(Filming *filming, bool after)
{
    const Timeline *timeline = &filming->film.timeline;
    filming_draw(filming,
                 after ? timeline_just_after(timeline, 0) : timeline_just_before(timeline, 0));
    return filming_texts(filming);
}

/* Worked by hand, with the normal at asin(0.6 / 1.05). */
TEST(an_oblique_freeze_shows_the_textbook_parts)
{
    Filming *filming = filming_begin(filming_load("configs/oblique.yaml", NULL));
    const char *texts = freeze_texts(filming, false);
    assert_contains(texts, "|tangent|−1.14|0.46|normal|1.64|→|−0.66|→|");
    assert_contains(texts, "|2.00 m/s|0.80 m/s|");
    assert_contains(texts, "|A 4.00|B 0.32|lost 0.00|");
    texts = freeze_texts(filming, true);
    assert_contains(texts, "|tangent|−1.14|0.46|normal|1.64|→|0.26|−0.66|→|2.10|");
    assert_contains(texts, "|1.17 m/s|2.15 m/s|");
    assert_contains(texts, "|total|3.20|unchanged|");
    assert_contains(texts, "|A 1.38|B 2.31|lost 0.63|");
    filming_end(filming);
}

TEST(a_freeze_holds_the_very_velocities_of_the_run)
{
    static const char *const paths[] = {"configs/oblique.yaml", "configs/one-hits-two.yaml",
                                        "configs/cradle.yaml", "configs/recoil.yaml",
                                        "configs/glancing.yaml"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Filming *filming = filming_begin(filming_load(paths[i], NULL));
        const Panel *panel = filming->film.panels;
        Simulated run = simulate(panel->scenario);
        assert_true(panel->survey.state_hash == run.hash);
        const Freeze *freeze = panel->holds[0].freeze;
        assert_int_equal(freeze->ball_count, panel->scenario->model.balls.count);
        for (int ball = 0; ball < freeze->ball_count; ball++) {
            assert_vec2_near(freeze->balls[ball].before, panel_ball(panel, ball)->velocity, 0);
            assert_vec2_near(freeze->balls[ball].after, run.balls[ball].velocity, 0);
        }
        filming_end(filming);
    }
}

TEST(a_head_on_freeze_has_no_parts_and_no_arrow_on_another)
{
    Filming *filming = filming_begin(filming_load("configs/rear-end.yaml", NULL));
    const char *texts = freeze_texts(filming, true);
    assert_contains(texts, "|change|−8.0|+4.0|after|12.0|14.0|before|20.0|10.0|");
    assert_null(strstr(texts, "tangent"));
    Mark arrows[2] = {0};
    for (int i = 0, found = 0; found < 2; i++) {
        assert_true(i < filming->marks.count);
        if (filming->marks.items[i].kind == MARK_ARROW) {
            arrows[found++] = filming->marks.items[i];
        }
    }
    assert_true(fabs(arrows[0].box.min.y - arrows[1].box.min.y) > 4 * arrow_width(&filming->film));
    assert_near(rect_width(arrows[0].box) / rect_width(arrows[1].box), 12.0 / 14, 1e-12);
    filming_end(filming);
}

TEST(a_raised_cannon_keeps_momentum_along_the_floor)
{
    Filming *filming =
        filming_begin(lesson_from_yaml("floor: 0\ngravity: earth\nexplosions: {}\nballs:\n"
                                       "- {shape: cart, mass: 500, after: {speed: ?}}\n"
                                       "- {shape: point, mass: 5, after: 200 m/s at 60°}"));
    const char *texts = freeze_texts(filming, true);
    assert_contains(texts, "|y|0.000|173.205|x|−1.000|100.000|");
    assert_null(strstr(texts, "normal"));
    filming_end(filming);
}

TEST(a_wall_pushes_along_its_outward_normal)
{
    Filming *filming = filming_begin(filming_load("configs/wall-impulse.yaml", NULL));
    const char *texts = freeze_texts(filming, true);
    assert_contains(texts, "|tangent|1.50|normal|−2.00|→|2.00|");
    assert_contains(texts, "|8.00 N·s|");
    filming_end(filming);
}

TEST(the_centre_of_mass_frame_has_equal_momenta)
{
    Filming *filming = filming_begin(filming_load("configs/center-of-mass.yaml", NULL));
    const char *texts = freeze_texts(filming, true);
    assert_contains(texts, "|1.97 kg·m/s|1.60 kg·m/s|");
    assert_contains(texts, "|1.00 kg·m/s|1.00 kg·m/s|");
    assert_contains(texts, "|Laboratory frame|");
    filming_end(filming);
}

TEST(a_slow_outcome_keeps_its_digits)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        "restitution: stick\nballs: [{mass: 150 g, speed: 35}, {mass: 70}]\nmeet: {}"));
    filming_draw(filming, filming->film.length);
    assert_contains(filming_texts(filming), "|v (m/s)|0.0748|0.0748|");
    filming_end(filming);
}

TEST(a_bullet_and_block_keep_the_digits_of_the_answer)
{
    static const struct {
        const char *surroundings, *speed, *says;
    } cases[] = {
        {"", "400", "|1.99|"},
        {"", "400", "|B 3.96|lost 796.02|"},
        {"", "3000", "|14.9|"},
        {"gravity: 9.8\nfloor: 0\n", "400", "|1.99|"},
        {"gravity: 9.8\n", "400", "|1.99|"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Filming *filming = filming_begin(
            lesson_from_yaml("%srestitution: stick\nballs: [{mass: 10 g, speed: %s}, {mass: 2}]\n"
                             "meet: {}\nvideo: {pause: 2}",
                             cases[i].surroundings, cases[i].speed));
        assert_contains(freeze_texts(filming, true), cases[i].says);
        filming_end(filming);
    }
}

TEST(the_key_names_momentum_only_while_its_arrows_show)
{
    const char *const settings[] = {"video.show=[velocity, momentum]", NULL};
    Filming *filming = filming_begin(filming_load("configs/oblique.yaml", settings));
    filming_draw(filming, 0);
    assert_contains(filming_texts(filming), "|velocity|momentum|");
    assert_null(strstr(freeze_texts(filming, true), "|momentum|"));
    filming_end(filming);

    filming = filming_begin(filming_load("configs/rear-end.yaml", settings));
    assert_contains(freeze_texts(filming, true), "|velocity|momentum|");
    filming_end(filming);
}

TEST(a_question_ends_before_the_impact_and_shows_nothing_of_it)
{
    const char *const settings[] = {"video.fps=20", "video.graphs=[velocity]", "video.sound=true",
                                    NULL};
    Filming *filming = filming_begin_as(filming_load("configs/oblique.yaml", settings),
                                        (FilmRequest){.kind = FILM_QUESTION});
    assert_int_equal(filming->film.frame_count, 101);
    assert_int_equal(filming->film.panels[0].survey.sounds.count, 0);
    static const char *const secrets[] = {"|1.17", "|2.15", "|0.87", "|1.46", "tangen", "is lost"};
    for (int frame = 0; frame <= filming->film.frame_count; frame++) {
        filming_draw(filming, lesser(frame / 20.0, filming->film.length));
        const char *texts = filming_texts(filming);
        assert_contains(texts, "|change|after|before|3.28|−0.66|2.63|");
        for (int i = 0; i < COUNT_OF(secrets); i++) {
            assert_null(strstr(texts, secrets[i]));
        }
    }
    filming_end(filming);
}

TEST(no_number_or_badge_claims_a_state_that_the_arrows_have_left)
{
    Filming *filming = filming_begin(filming_load("configs/sticking.yaml", NULL));
    const Timeline *timeline = &filming->film.timeline;
    assert_contains(freeze_texts(filming, false), "|Just before|");
    assert_contains(freeze_texts(filming, true), "|Just after|");
    for (int step = -3; step <= 3; step++) {
        filming_draw(filming,
                     timeline_video_time(timeline, filming->film.first_impact, 0.5) + 0.1 * step);
        const char *texts = filming_texts(filming);
        assert_contains(texts, "|Impact|");
        assert_contains(texts, "|before|6.00|0.00|6.00|A|B|total|");
        assert_null(strstr(texts, "|A 9.00|"));
        assert_null(strstr(texts, "|A 4.00|"));
        assert_null(strstr(texts, "|lost "));
    }
    filming_end(filming);
}

TEST(an_explosion_releases_energy_and_a_line_lists_momenta)
{
    Filming *filming = filming_begin(filming_load("configs/recoil.yaml", NULL));
    filming_draw(filming, filming->film.length);
    const char *texts = filming_texts(filming);
    assert_contains(texts, "|A 4.50|B 1.50|released 6.00|");
    assert_contains(texts, "|p (kg·m/s)|−3.00|3.00|v (m/s)|−3.00|1.00|");
    assert_null(strstr(texts, "lost"));
    filming_end(filming);
}

static long number_after(const char *texts, const char *name)
{
    assert_contains(texts, name);
    return strtol(strstr(texts, name) + strlen(name), NULL, 10);
}

TEST(kinetic_and_potential_add_up_to_the_total_shown)
{
    Filming *filming = filming_begin(filming_load("configs/gravity.yaml", NULL));
    for (int step = 0; step < 30; step++) {
        filming_draw(filming, 0.1 * step);
        const char *texts = filming_texts(filming);
        assert_int_equal(number_after(texts, "|kinetic ") + number_after(texts, "|potential "),
                         number_after(texts, "|total "));
    }
    filming_end(filming);
}

TEST(a_mass_with_a_power_of_ten_is_written_as_in_books)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("balls: [{mass: 1.67e-27, speed: 2.6e7}, {mass: 2e-26}]\nmeet: {}"));
    filming_draw(filming, 0);
    assert_contains(filming_texts(filming),
                    "|A  1.67×10⁻²⁷ kg|2.60×10⁷ m/s|B  2×10⁻²⁶ kg|at rest|");
    filming_end(filming);
}

TEST(normal_parts_that_would_overlap_start_from_the_tangential_tips)
{
    Filming *filming = filming_begin(filming_load("configs/oblique.yaml", NULL));
    freeze_texts(filming, false);
    /* Both whole arrows, then the normal and the tangential part of each ball. */
    Rect arrows[6] = {0};
    for (int i = 0, found = 0; found < COUNT_OF(arrows); i++) {
        assert_true(i < filming->marks.count);
        if (filming->marks.items[i].kind == MARK_ARROW) {
            arrows[found++] = filming->marks.items[i].box;
        }
    }
    for (int ball = 0; ball < 2; ball++) {
        assert_vec2_near(arrows[2 + 2 * ball].min, arrows[3 + 2 * ball].max, 1e-9);
        assert_vec2_near(arrows[2 + 2 * ball].max, arrows[ball].max, 1e-9);
    }
    filming_end(filming);
}

TEST(units_suit_the_scene)
{
    static const struct {
        Measure measure;
        double largest, value;
        const char *text;
    } cases[] = {
        {MEASURE_SPEED, 2, -0.004, "0.00 m/s"},
        {MEASURE_SPEED, 0.03, -0.012, "−1.20 cm/s"},
        {MEASURE_SPEED, 7e6, 1.5e6, "1.50×10⁶ m/s"},
        {MEASURE_MASS, 1.67e-27, 1.67e-27, "1.67×10⁻²⁷ kg"},
        {MEASURE_MOMENTUM, 4e5, 125000, "125,000 kg·m/s"},
        {MEASURE_ENERGY, 275e3, 150e3, "150 kJ"},
        {MEASURE_ENERGY, 40, 33.75 - 1e-13, "33.8 J"},
        {MEASURE_ENERGY, 40, 33.75 + 1e-13, "33.8 J"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Gauge gauge = gauge_for(cases[i].measure, cases[i].largest, 3);
        assert_string_equal(gauge_quantity(&gauge, cases[i].value).text, cases[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_oblique_freeze_shows_the_textbook_parts),
        cmocka_unit_test(a_freeze_holds_the_very_velocities_of_the_run),
        cmocka_unit_test(a_head_on_freeze_has_no_parts_and_no_arrow_on_another),
        cmocka_unit_test(a_raised_cannon_keeps_momentum_along_the_floor),
        cmocka_unit_test(a_wall_pushes_along_its_outward_normal),
        cmocka_unit_test(the_centre_of_mass_frame_has_equal_momenta),
        cmocka_unit_test(a_slow_outcome_keeps_its_digits),
        cmocka_unit_test(a_bullet_and_block_keep_the_digits_of_the_answer),
        cmocka_unit_test(the_key_names_momentum_only_while_its_arrows_show),
        cmocka_unit_test(a_question_ends_before_the_impact_and_shows_nothing_of_it),
        cmocka_unit_test(no_number_or_badge_claims_a_state_that_the_arrows_have_left),
        cmocka_unit_test(an_explosion_releases_energy_and_a_line_lists_momenta),
        cmocka_unit_test(kinetic_and_potential_add_up_to_the_total_shown),
        cmocka_unit_test(a_mass_with_a_power_of_ten_is_written_as_in_books),
        cmocka_unit_test(normal_parts_that_would_overlap_start_from_the_tangential_tips),
        cmocka_unit_test(units_suit_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
