/* --set and compare. */
#include <string.h>

#include "support/reading.h"
#include "support/testing.h"

#define SCENE                                                                                      \
    "Floor: -1\n"                                                                                  \
    "balls:\n"                                                                                     \
    "- {radius: 0.1, position: [0, 0], velocity: [0, 2]}\n"                                        \
    "- {name: cue, radius: 0.1, position: [1, 0], speed: 1, angle: 90}\n"                          \
    "video: {pause: 2 s, theme: print}\n"

TEST(a_setting_reaches_any_key)
{
    Reading reading = reading_accept(
        SCENE, SETTINGS("restitution=0.2", "Restitution=0,5", "balls.A.mass=3kg", "balls.2.mass=4",
                        "balls.cue.position.y=50 cm", "balls[1].colour=#ff0000",
                        "balls.3={position: [5, 5], radius: 1}", "title=\"Part 1\": ball #2",
                        "floor.restitution=0.25", "video.pause.collisions=2,4", "video.theme=",
                        "video.show=grid,trails", "video.size=720p", "gravity.x=3"));
    const Scenario *scenario = reading.scenario;
    assert_true(scenario->model.restitution.e == 0.5 && scenario->model.gravity.x == 3);
    assert_true(reading.balls[0].mass == 3 &&
                reading.scenario->presentation.looks.items[0].color.r == 255);
    assert_true(reading.balls[1].mass == 4 && reading.balls[2].radius == 1);
    assert_vec2_near(reading.balls[1].position, vec2(1, 0.5), 0);
    assert_string_equal(scenario->presentation.title, "\"Part 1\": ball #2");
    assert_true(scenario->model.walls.items->from.y == -1 &&
                scenario->model.walls.items->restitution.e == 0.25);
    assert_true(scenario->presentation.video.pause == 2 &&
                scenario->presentation.video.pause_collisions.count == 2);
    assert_true(scenario->presentation.video.theme == THEME_DARK &&
                scenario->presentation.video.width == 1280);
    assert_int_equal(scenario->presentation.video.show, SHOW_GRID | SHOW_TRAILS);
    reading_free(&reading);
}

TEST(the_only_entry_of_a_list_needs_no_number)
{
    Reading reading = reading_accept("box: 9\nfill: [{count: 2, mass: 1}]",
                                     SETTINGS("fill.count=7", "fill.mass.max=2"));
    assert_int_equal(reading.scenario->model.balls.count, 7);
    assert_true(reading.balls[0].mass > 1 && reading.balls[0].mass < 2);
    reading_free(&reading);
}

TEST(a_setting_may_give_a_velocity_the_other_way)
{
    Reading reading =
        reading_accept(SCENE, SETTINGS("balls.A.speed=5", "balls.cue.velocity=[3, 0]"));
    assert_vec2_near(reading.balls[0].velocity, vec2(0, 5), 0);
    assert_vec2_near(reading.balls[1].velocity, vec2(3, 0), 0);
    reading_free(&reading);
}

TEST(an_error_names_its_setting)
{
    static const Refusal refusals[] = {
        {"restitution", "0:0: in the setting restitution: there is no value"},
        {"balls.A.mass=3 m", "0:0: in the setting balls.A.mass=3 m: mass: "},
        {"video.them=light", "did you mean \"theme\""},
        {"theme=light", "video.theme"},
        {"cue.mas=1", "did you mean \"mass\""},
        {"compare.seed=1", "2 to 6 values"},
        {"box.depth=1", "use width, height or restitution"},
        {"balls.B.mass=1", "none of the 2 entries"},
        {"balls.0.mass=1", "counting from 1"},
        {"balls.mass=1", "pick one"},
        {"balls.A.position=[1", "not closed"},
        {"balls.A.position.z=1", "use x or y"},
        {"duration.x=1", "has no part"},
        {"video.size=853x480", "in the setting video.size=853x480: a video's width"},
        {"balls.cue.position=[0.1, 0]", "A and cue overlap"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        assert_refused(SCENE, refusals[i].text, refusals[i].says);
    }
}

TEST(the_fingerprint_follows_the_content_alone)
{
    Reading plain = reading_accept(SCENE, NULL);
    Reading remarked = reading_accept("# a remark\n\n" SCENE, NULL);
    Reading changed = reading_accept(SCENE, SETTINGS("video.theme=light"));
    assert_true(plain.lesson.fingerprint == remarked.lesson.fingerprint);
    assert_true(plain.lesson.fingerprint != changed.lesson.fingerprint);
    reading_free(&plain);
    reading_free(&remarked);
    reading_free(&changed);
}

TEST(each_panel_gets_its_value_and_a_short_heading)
{
    static const struct {
        const char *setting, *headings[2];
    } examples[] = {
        {"compare={restitution: [0.5, stick]}", {"e = 0.5", "stick"}},
        {"compare.balls.A.mass=[1, 2]", {"A mass = 1 kg", "A mass = 2 kg"}},
        {"compare.gravity=[moon, [1 m/s^2, 2 m/s^2]]", {"moon", "g = (1 m/s^2, 2 m/s^2)"}},
        {"compare={model: [componentwise, exact]}", {"componentwise", "exact"}},
        {"compare={balls.cue.mass: [1 kg, 3 kg]}", {"cue mass = 1 kg", "cue mass = 3 kg"}},
        {"compare={gravity: [1, [2, 3]], seed: [4, 5]}",
         {"g = 1 m/s², seed = 4", "g = (2, 3) m/s², seed = 5"}},
        {"compare={labels: [Dull, Lively], restitution: [0, 1]}", {"Dull", "Lively"}},
    };
    for (int i = 0; i < COUNT_OF(examples); i++) {
        Reading reading = reading_accept(SCENE, SETTINGS(examples[i].setting));
        assert_int_equal(reading.lesson.panel_count, 2);
        assert_string_equal(reading.lesson.panels[0].presentation.label, examples[i].headings[0]);
        assert_string_equal(reading.lesson.panels[1].presentation.label, examples[i].headings[1]);
        reading_free(&reading);
    }
}

TEST(panels_start_alike_and_only_wrong_models_must_fail)
{
    Reading reading = reading_accept("box: 4\n"
                                     "fill: {count: 30, radius: 0.2, speed: 1}\n"
                                     "expect: [{fails: impulse_direction}]\n"
                                     "compare: {model: [componentwise, exact]}\n",
                                     NULL);
    const Scenario *panels = reading.lesson.panels;
    assert_true(panels[0].model.method == METHOD_COMPONENTWISE &&
                panels[1].model.method == METHOD_EXACT);
    assert_true(panels[0].claims.count == 1 && panels[1].claims.count == 0);
    for (int i = 0; i < 30; i++) {
        assert_vec2_near(panels[0].model.balls.items[i].position,
                         panels[1].model.balls.items[i].position, 0);
        assert_vec2_near(panels[0].model.balls.items[i].velocity,
                         panels[1].model.balls.items[i].velocity, 0);
    }
    reading_free(&reading);
}

TEST(each_panel_may_have_its_own_frame_of_reference)
{
    Reading reading = reading_accept(SCENE "compare: {video.frame: [lab, centre of mass]}", NULL);
    const Scenario *panels = reading.lesson.panels;
    assert_true(panels[0].presentation.video.frame == FRAME_LAB &&
                panels[1].presentation.video.frame == FRAME_CENTER_OF_MASS);
    assert_string_equal(panels[1].presentation.label, "");
    reading_free(&reading);
}

TEST(panels_meet_at_one_time)
{
    Reading reading = reading_accept(
        "balls: [{speed: 1}, {}]\nmeet: {}\ncompare: {balls.A.speed: [1, 3]}\n", NULL);
    const Scenario *panels = reading.lesson.panels;
    assert_true(panels[0].meet_time == panels[1].meet_time);
    assert_true(panels[0].model.balls.items->radius == panels[1].model.balls.items->radius);
    reading_free(&reading);
}

TEST(a_setting_that_a_comparison_overrules_gets_a_warning)
{
    static const char text[] = SCENE "compare: {restitution: [1, 0]}\n";
    Reading overruled = reading_of_bytes(text, strlen(text), SETTINGS("restitution=0.5"));
    assert_contains(overruled.messages.bytes, "restitution=0.5 has no effect");
    Reading single = reading_accept(text, SETTINGS("restitution=0.5", "compare=none"));
    assert_true(single.lesson.panel_count == 1 && single.scenario->model.restitution.e == 0.5);
    reading_free(&overruled);
    reading_free(&single);
}

TEST(a_faulty_comparison_is_refused_once)
{
    static const Refusal refusals[] = {
        {"compare: {restitution: 1}", "2 to 6 values"},
        {"compare: {restitution: [1, 2, 3, 4, 5, 6, 7]}", "2 to 6 values"},
        {"compare: {restitution: [1, 0,5]}", "decimal points"},
        {"compare: {restitution: [1, -1]}", "1:28: restitution cannot be negative"},
        {"compare: {restitusion: [1, 0]}", "1:11: the scenario has no key"},
        {"compare: {seed: [1, 2], gravity: [1, 2, 3]}", "one for each panel"},
        {"compare: {seed: [1, 2], Seed: [3, 4]}", "compared twice"},
        {"compare: {video.theme: [dark, light]}", "whole picture"},
        {"compare: [1, 2]", "write it like {restitution"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), SCENE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_setting_reaches_any_key),
        cmocka_unit_test(the_only_entry_of_a_list_needs_no_number),
        cmocka_unit_test(a_setting_may_give_a_velocity_the_other_way),
        cmocka_unit_test(an_error_names_its_setting),
        cmocka_unit_test(the_fingerprint_follows_the_content_alone),
        cmocka_unit_test(each_panel_gets_its_value_and_a_short_heading),
        cmocka_unit_test(panels_start_alike_and_only_wrong_models_must_fail),
        cmocka_unit_test(each_panel_may_have_its_own_frame_of_reference),
        cmocka_unit_test(panels_meet_at_one_time),
        cmocka_unit_test(a_setting_that_a_comparison_overrules_gets_a_warning),
        cmocka_unit_test(a_faulty_comparison_is_refused_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
