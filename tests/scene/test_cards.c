/* The cards for unknowns, forces, energy and angular momentum say what a pupil would work out. */
#include <string.h>

#include "scene/plan/shot.h"
#include "support/filming.h"
#include "support/lessons.h"
#include "support/testing.h"

/* 0.2 kg arrives at 5 m/s and stops: an impulse of 1 N·s. */
#define PUTTY                                                                                      \
    "restitution: 0\nduration: 1\nwalls: [{from: [2.5, -3], to: [2.5, 3]}]\nballs: [{name: "       \
    "Putty, mass: 0.2, radius: 0.5, position: [0, 0], speed: 5}]\n"

static const char *texts_at(Filming *filming, double video_time)
{
    filming_draw(filming, video_time);
    filming_check_layout(filming);
    return filming_texts(filming);
}

static const char *just_after(Filming *filming)
{
    return texts_at(filming, timeline_just_after(&filming->film.timeline, 0));
}

static const char *at_time(Filming *filming, double time)
{
    return texts_at(filming, timeline_video_time(&filming->film.timeline, time, 0.5));
}

static void assert_lacks(const char *texts, const char *part)
{
    if (strstr(texts, part)) {
        fail_msg("\"%s\" is in:\n%s", part, texts);
    }
}

TEST(a_contact_plays_slowly_while_its_area_fills)
{
    Filming *filming =
        filming_begin(lesson_from_yaml(PUTTY "contact: {time: 20 ms, shape: triangle}"));
    const Hold *hold = filming->film.timeline.holds.items;
    assert_near(hold->change_end - hold->change_start, 4, 1e-9);
    assert_contains(at_time(filming, 0.405), "|Slow motion ×200|");
    assert_contains(at_time(filming, 0.404), "impulse = 0.08 N·s|= |Δp| = 0.08 kg·m/s|");
    assert_contains(at_time(filming, 0.41), "impulse = 0.50 N·s|= |Δp| = 0.50 kg·m/s|");
    assert_lacks(filming_texts(filming), "mean");
    assert_contains(just_after(filming),
                    "|mean 50.0 N|Δt = 20 ms|area = impulse = 1.00 N·s|= |Δp| = 1.00 kg·m/s|");
    assert_contains(texts_at(filming, filming->film.length), "|Real time|");
    filming_end(filming);
}

TEST(a_pause_of_nothing_keeps_only_the_slow_motion)
{
    Filming *filming =
        filming_begin(lesson_from_yaml(PUTTY "contact: {time: 20 ms}\nvideo: {pause: 0}"));
    assert_near(filming->film.length, 2 + 4 + 0.58, 1e-9);
    assert_contains(at_time(filming, 0.41), "|Slow motion ×200|");
    assert_contains(at_time(filming, 0.41), "impulse = 0.50 N·s|");
    filming_end(filming);
}

TEST(compared_contacts_share_their_axes_and_their_area)
{
    Filming *filming = filming_begin(
        lesson_from_yaml(PUTTY "contact: {shape: sine}\ncompare: {contact.time: [10 ms, 50 ms]}"));
    const char *texts = just_after(filming);
    const char *first = strstr(texts, "|Force on Putty|");
    assert_non_null(first);
    const char *second = strstr(first + 1, "|Force on Putty|");
    assert_non_null(second);
    assert_memory_equal(first, second, (size_t)(strstr(first, "|mean") - first));
    assert_contains(first, "|mean 100 N|Δt = 10 ms|");
    assert_contains(second, "|mean 20.0 N|Δt = 50 ms|");
    assert_contains(second, "impulse = 1.00 N·s|= |Δp| = 1.00 kg·m/s|");
    filming_end(filming);
}

TEST(an_impulse_is_not_said_to_equal_a_change_that_gravity_shares)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("duration: 1\ngravity: 10\nballs: [{radius: 0.2, position: [0, "
                         "0]}]\npush: {at: 0.2, time: 0.1, force: 50 N, angle: 90}"));
    assert_contains(just_after(filming), "impulse = 5.00 N·s|Δp = 4.00 kg·m/s");
    assert_contains(filming_texts(filming), "other forces");
    filming_end(filming);
}

TEST(a_force_graph_with_nothing_to_show_is_warned_of)
{
    Filming *filming = filming_begin(lesson_from_yaml(PUTTY "video: {graphs: [force]}"));
    assert_contains(filming->warnings.bytes, "the force graph is left out");
    filming_end(filming);
}

TEST(a_bumper_stores_energy_and_gives_it_back)
{
    /* Half way, both move at 1 m/s. */
    Filming *filming = filming_begin(
        lesson_from_yaml("duration: 1\nballs: [{radius: 0.5, position: [0, 0], speed: 2}, {radius: "
                         "0.5, position: [2, 0]}]\ncontact: {stiffness: 200}"));
    assert_contains(at_time(filming, 0.5 + 3.14159265 / 40),
                    "|A 0.50|B 0.50|spring 1.00|lost 0.00|");
    assert_contains(just_after(filming), "|A 0.00|B 2.00|spring 0.00|lost 0.00|");
    filming_end(filming);
}

TEST(a_change_of_momentum_is_a_size_only_against_the_positive_direction)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("balls: [{mass: 2, speed: 1}]\npush: {time: 0.1, force: 30 N, angle: 0}"));
    assert_contains(just_after(filming), "|+3.00|");
    assert_contains(filming_texts(filming), "|= Δp = 3.00 kg·m/s|");
    filming_end(filming);
    filming = filming_begin(lesson_from_yaml(
        "balls: [{mass: 2, speed: 2}]\npush: {time: 0.1, force: 30 N, angle: 180}"));
    assert_contains(just_after(filming), "|−3.00|");
    assert_contains(filming_texts(filming), "|= |Δp| = 3.00 kg·m/s|");
    filming_end(filming);
}

TEST(the_force_of_the_moment_shows_unless_it_is_the_mean_that_is_asked)
{
    Filming *filming =
        filming_begin(lesson_from_yaml(PUTTY "contact: {time: 20 ms, shape: triangle, force: ?}"));
    assert_contains(at_time(filming, 0.404), "|force|40 N|");
    assert_contains(filming_texts(filming), "|mean force|?|");
    filming_end(filming);
    filming =
        filming_begin(lesson_from_yaml(PUTTY "contact: {time: 20 ms, shape: constant, force: ?}"));
    assert_contains(at_time(filming, 0.404), "|force|F = ?|");
    filming_end(filming);
}

TEST(the_heat_of_a_staged_approach_is_kept_apart)
{
    /* They meet with 4 J, and friction took 2 N × 2.5 m in the second before. */
    Filming *filming = filming_begin(lesson_from_yaml(
        "gravity: 10\ntable: {friction: 0.1}\nduration: 4\nballs: [{mass: 2, speed: 2}, {mass: "
        "2}]\nmeet: {at: 1}"));
    assert_contains(texts_at(filming, filming->film.length),
                    "|heat 4.00|lost 0.00|heat before 5.00|");
    filming_end(filming);
}

TEST(energy_that_falls_is_not_called_a_total)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        "gravity: 10\nfloor: 0\nduration: 0.8\nrestitution: 0.5\nballs: [{drop: 0.8}]"));
    assert_contains(at_time(filming, 0.5), "|mechanical 2.00 J|");
    filming_end(filming);
    filming = filming_begin(lesson_from_yaml(
        "gravity: 10\nfloor: 0\nduration: 0.8\nrestitution: 1\nballs: [{drop: 0.8}]"));
    assert_contains(at_time(filming, 0.5), "|total 8.00 J|");
    filming_end(filming);
}

TEST(a_problem_in_the_plane_is_tabled_in_x_and_y_and_says_how_slowly_it_plays)
{
    Filming *filming = filming_begin(
        lesson_from_yaml("duration: 0.4\nballs: [{speed: 4, after: {angle: 30, speed: ?}}, "
                         "{}]\nrestitution: 1\nmeet: {}\nvideo: {pause: 4}"));
    assert_contains(just_after(filming), "|x A|x B|x total|y A|y B|y total|");
    assert_contains(filming_texts(filming), "|Slow motion ×10|");
    filming_end(filming);
}

TEST(the_energy_bar_shows_heat_and_springs)
{
    Filming *filming =
        filming_begin(lesson_from_yaml("duration: 2\ngravity: 10\ntable: {friction: 0.2}\nballs: "
                                       "[{radius: 0.1, position: [0, 0], speed: 3}]"));
    assert_contains(at_time(filming, 1), "|A 0.50|heat 4.00|");
    filming_end(filming);

    filming = filming_begin(
        lesson_from_yaml("duration: 2\nballs: [{radius: 0.1, position: [0, 0], speed: 2, spring: "
                         "{stiffness: 4, from: [3, 0], length: 3}}]"));
    assert_contains(at_time(filming, 3.14159265 / 12), "|total 2.00 J|kinetic 1.50|spring 0.50|");
    const Panel *panel = filming->film.panels;
    assert_true(rect_contains(panel->stage, camera_project(panel->home, panel->stage, vec2(3, 0))));
    filming_end(filming);
}

#define ROD                                                                                        \
    "restitution: stick\nballs: [{name: Clay, shape: point, mass: 1, speed: 6}, {name: Rod, "      \
    "shape: rod, mass: 3, length: 1%s}]\nmeet: {offset: %s}\nvideo: {pause: 2}"

TEST(a_pivot_keeps_angular_momentum_and_not_linear)
{
    /* I = 3/3 + 1, so it turns at 3 rad/s, with 1 × 3 + 3 × 1.5 of linear momentum. */
    Filming *filming = filming_begin(lesson_from_yaml(ROD, ", pivot: end", "1"));
    const char *texts = just_after(filming);
    assert_contains(texts, "|before|L = mvr = 1 × 6 × 1|= 6.00|after|L = Iω = 2 × 3|= 6.00|");
    assert_contains(texts, "|Linear momentum is not kept|Pivot’s impulse: 1.50 N·s|");
    assert_contains(texts, "|linear 0.0|rotation 9.0|lost 9.0|");
    assert_lacks(texts_at(filming, timeline_just_before(&filming->film.timeline, 0)), "Iω");
    filming_end(filming);

    filming = filming_begin(lesson_from_yaml(ROD, ", pivot: end", "0.6666667"));
    assert_contains(just_after(filming), "|The pivot feels nothing|");
    filming_end(filming);
}

TEST(a_loose_rod_turns_about_the_centre_of_mass)
{
    /* The clay passes 0.375 m from it, and I = 1/4 + 3/4 × 1/4. */
    Filming *filming = filming_begin(lesson_from_yaml(ROD, "", "0.5"));
    const char *texts = just_after(filming);
    assert_contains(texts, "|L = mvr = 1 × 6 × 0.375|= 2.25|after|L = Iω = 0.438 × 5.14|= 2.25|");
    assert_contains(texts, "|linear 4.5|rotation 5.8|lost 7.7|");
    filming_end(filming);
}

/* `secrets` ends with NULL. Each must show after the impact, or the test would prove nothing. */
static void check_secrets(const char *problem, const char *const *secrets)
{
    Filming *filming =
        filming_begin(lesson_from_yaml("%s\nvideo: {pause: 2, graphs: [momentum]}", problem));
    const Hold *hold = filming->film.timeline.holds.items;
    for (int step = 0; step <= 12; step++) {
        const char *texts = texts_at(filming, hold->change_start * step / 12);
        assert_contains(texts, "|?|");
        for (const char *const *secret = secrets; *secret; secret++) {
            assert_lacks(texts, *secret);
        }
    }
    assert_lacks(texts_at(filming, filming->film.length), "?");
    for (const char *const *secret = secrets; *secret; secret++) {
        assert_contains(just_after(filming), *secret);
    }
    filming_end(filming);
}

TEST(an_unknown_is_a_question_mark_until_the_impact)
{
    check_secrets(
        "restitution: stick\nballs: [{mass: ?, speed: 4, after: 3 m/s}, {mass: 2.9}]\nmeet: {}",
        (const char *[]){"8.7", "34.8", NULL});
    check_secrets(
        "restitution: stick\nballs: [{mass: 2, speed: ?, after: 1.9 m/s}, {mass: 5}]\nmeet: {}",
        (const char *[]){"6.65", "13.3", NULL});
    check_secrets("restitution: ?\nballs: [{speed: 4, after: 1.26 m/s}, {}]\nmeet: {}",
                  (const char *[]){"0.37", NULL});
    check_secrets(
        "balls: [{mass: 3, after: {speed: ?}}, {mass: 1, after: {speed: 7.41}}]\nexplosions: {}",
        (const char *[]){"2.47", NULL});
    check_secrets("restitution: stick\nballs: [{mass: ?, speed: 4, after: 1.8 m/s}, {mass: A.mass "
                  "+ 1.7 kg}]\nmeet: {}",
                  (const char *[]){"7.65", "9.35", NULL});
}

TEST(a_rise_is_told_only_when_it_is_reached)
{
    Filming *filming = filming_begin(lesson_from_yaml(
        "gravity: 10\nrestitution: stick\nballs: [{shape: point, mass: 0.1, speed: 30}, {shape: "
        "block, mass: 1.4, string: 1 m, after: {rise: ? cm}}]\nmeet: {}"));
    assert_contains(at_time(filming, filming->film.first_impact + 0.2), "|rise|?|");
    assert_contains(texts_at(filming, filming->film.length), "|rise|20.0 cm|");
    const Panel *panel = filming->film.panels;
    assert_true(
        rect_contains(panel->stage, camera_project(panel->home, panel->stage,
                                                   panel->scenario->model.strings.items[0].from)));
    filming_end(filming);
}

TEST(the_heading_calls_the_bodies_what_they_are)
{
    static const struct {
        const char *each, *says;
    } cases[] = {{"mass: 1", "|balls stick|"},
                 {"shape: cart", "|carts stick|"},
                 {"icon: car", "|stick together|"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Filming *filming = filming_begin(
            lesson_from_yaml("restitution: stick\nballs: [{%s, speed: 1}, {%s}]\nmeet: {}",
                             cases[i].each, cases[i].each));
        assert_contains(texts_at(filming, 0), cases[i].says);
        filming_end(filming);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contact_plays_slowly_while_its_area_fills),
        cmocka_unit_test(a_pause_of_nothing_keeps_only_the_slow_motion),
        cmocka_unit_test(compared_contacts_share_their_axes_and_their_area),
        cmocka_unit_test(an_impulse_is_not_said_to_equal_a_change_that_gravity_shares),
        cmocka_unit_test(a_force_graph_with_nothing_to_show_is_warned_of),
        cmocka_unit_test(a_bumper_stores_energy_and_gives_it_back),
        cmocka_unit_test(a_change_of_momentum_is_a_size_only_against_the_positive_direction),
        cmocka_unit_test(the_force_of_the_moment_shows_unless_it_is_the_mean_that_is_asked),
        cmocka_unit_test(the_heat_of_a_staged_approach_is_kept_apart),
        cmocka_unit_test(energy_that_falls_is_not_called_a_total),
        cmocka_unit_test(a_problem_in_the_plane_is_tabled_in_x_and_y_and_says_how_slowly_it_plays),
        cmocka_unit_test(the_energy_bar_shows_heat_and_springs),
        cmocka_unit_test(a_pivot_keeps_angular_momentum_and_not_linear),
        cmocka_unit_test(a_loose_rod_turns_about_the_centre_of_mass),
        cmocka_unit_test(an_unknown_is_a_question_mark_until_the_impact),
        cmocka_unit_test(a_rise_is_told_only_when_it_is_reached),
        cmocka_unit_test(the_heading_calls_the_bodies_what_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
