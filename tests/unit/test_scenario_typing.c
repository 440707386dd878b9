/* Files as people type them: read as the clean file is, or refused with the cause. */
#include <string.h>

#include "support/reading.h"
#include "support/testing.h"

#define BALL "balls: [{position: [1, 1], radius: 0.1}]\n"
#define A_BALL_WITH "balls:\n  - position: [0, 0]\n    "

TEST(other_spellings_read_as_the_clean_file_does)
{
    static const char *const files[] = {
        "title: Hit\nballs:\n  - mass: 1.5\n    position: [-1, 0.5]\n    color: red\n",
        "\xef\xbb\xbfTitle: Hit\r\nBALLS:\r\n  - Mass: 1,5\r\n    Position: [−1m, 50cm]\r\n    "
        "Colour: RED",
        "title:\u00a0“Hit”\u00a0\nballs:\n\u00a0\u00a0–\u00a0mass: 1500\u00a0g\n\u3000   position: "
        "(-1, 0.5) m\n"
        "\t\n\t# a remark\n    \u200bcolor: red\n",
        "{\n\t\"title\": \"Hit\",\n\t\"balls\": "
        "[{\"mass\":1.5,\"position\":[-1,0.5],\"color\":\"red\"}]\n}",
        "---\ntitle: Hit # a remark\nballs: {mass: 1,5 kg, position: \"(-1; 0,5)\", color: "
        "red}\n---\n",
        "title: |\n  Hit\nvideo:\nfloor: none\nwalls:\ngravity: ~\n"
        "balls:\n• {mass: 3/2, position: [-1, ½], color: red}\n",
        "```yaml\ntitle: Hit\nballs:\n\u3164ㅡ {mass: 1.5-kg, position: (-1, 0.5), color: "
        "red}\n```",
        "title: Hit\nballs:\n- mass: １．５ｋｇ\n  position: ［－１，０．５］\n  color: red\n",
        "title: Hit\nballs:\n· mass: 1.5\n  position: ⟨ㅡ100, 50⟩ cm\n  color: red\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        Reading reading = reading_accept(files[i], NULL);
        assert_string_equal(reading.scenario->presentation.title, "Hit");
        assert_true(reading.scenario->model.balls.count == 1 &&
                    reading.scenario->model.walls.count == 0);
        assert_true(reading.balls->mass == 1.5 &&
                    reading.scenario->presentation.looks.items->color.r > 200);
        assert_vec2_near(reading.balls->position, vec2(-1, 0.5), 0);
        reading_free(&reading);
    }
}

TEST(text_is_kept_as_typed)
{
    static const char *const titles[] = {
        "충돌 – 50% “lost”", "“a” and “b”", "C#", "1,500", "no", "None", "5\u00a0kg"};
    for (int i = 0; i < COUNT_OF(titles); i++) {
        char *text = string_printf(BALL "title: %s\n", titles[i]);
        Reading reading = reading_accept(text, NULL);
        assert_string_equal(reading.scenario->presentation.title, titles[i]);
        reading_free(&reading);
        free(text);
    }
}

TEST(a_text_may_be_wrapped)
{
    Reading reading = reading_accept(BALL "title: Two\n  balls meet\n", NULL);
    assert_string_equal(reading.scenario->presentation.title, "Two balls meet");
    reading_free(&reading);
}

TEST(text_that_yaml_would_mangle_is_refused)
{
    static const Refusal refusals[] = {
        {"title: Lesson 1: momentum", "1:8: YAML takes the colon"},
        {"title: Question:", "quotes"},
        {"title: Ball #1", "cut short"},
        {"title: Ball # 1", "cut short"},
        {"title: #1", "put the value in quotes: \"#1\""},
        {"title: [Draft] pucks", "quotes"},
        {"title: [Draft]", "quotes"},
        {"title: *wow*", "quotes"},
        {"title: *wow", "quotes"},
        {"title: !Bang goes", "quotes"},
        {"title: \"Unclosed", "never closed"},
        {"title: \"A\" meets B", "after its closing quote"},
        {"title: \"a\\0b\"", "\\0"},
        {"title: \"a\\eb\"", "control character"},
        {"title: a\x01", "1:9: there is an invisible control character"},
        {"video:\n  font: \"C:\\Users\\a.ttf\"", "single quotes"},
        {"video: {captions: [{text: Hello, world}]}", "a comma ends a value"},
        {"video: {captions: [{text: Step 1: go}]}", "1:33: this colon"},
        {"video: {captions: [{text: Ball #1}]}", "1:32: YAML takes # for"},
        {"title: Hit\n restitution:0.5", "1:8: this value runs on"},
        {"title: Hit\n  Duration = 2", "runs on"},
        {"video:\n  captions:\n  - text: Look\n      from 2", "3:11: this value runs on"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), BALL);
}

TEST(a_slip_of_layout_is_named_at_its_place)
{
    static const Refusal refusals[] = {
        {"duration:2", "1:9: a colon needs a space"},
        {"duration = 2", "1:10: a key must end in a plain colon"},
        {"duration：2", "1:9: a key must end in a plain colon"},
        {"duration 2", "1:10: a colon is missing"},
        {"video\n  theme: dark", "1:6: a colon is missing"},
        {"Lesson 배", "1:1: this line has no key"},
        {"walls:\n -{from: 1}", "needs a space after it"},
        {"// a remark", "1:1: this line has no key"},
        {"video:\n\ttheme: dark\n\tfps: 30", "2:1: YAML does not allow a tab"},
        {"video:\n  fps: 30\n   theme: dark", "3:9: this line does not line up"},
        {"video: {fps: 30", "1:8: this { is not closed"},
        {"video: {fps:30}", "space after the colon"},
        {"gravity: [0, -9.8] m/s^2", "its own unit"},
        {"video:\ntheme: dark", "belongs under video"},
        {"video:\n  duration: 2", "belongs at the top level"},
        {"restitusion: 1",
         "1:1: the scenario has no key \"restitusion\"; did you mean \"restitution\"?"},
        {"dt: 1", "did you mean \"timestep\""},
        {"restitution: plastic", "did you mean \"stick\""},
        {"video: {theme: neon}", "use dark, light or print"},
        {"duration: 1\nDuration: 2", "2:1: \"duration\" is given twice, here and on line 1"},
        {BALL "---", "2:1: a second document"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), BALL);
    assert_refused("# nothing\n", NULL, "empty");
    assert_refused("- 1\n", NULL, "no keys");
}

TEST(a_list_typed_another_way_is_shown_the_right_one)
{
    static const Refusal refusals[] = {
        {"balls:\n  1. name: A\n     position: [0, 0]",
         "2:3: each entry of a list starts with a dash"},
        {"balls:\n  * {position: [0, 0]}", "2:3: each entry of a list starts with a dash"},
        {"balls:\n  {position: [0, 0]}\n  {position: [1, 0]}", "3:3: each entry"},
        {"balls:\n  - name: A, position: [0, 0] # the cue",
         "2:5: keys that share a line need braces"},
        {"balls:\n  A: {position: [0, 0]}", "like - {name: A"},
        {"balls:\n- name: A\n- speed: 3\n- name: B\nmeet:", "one dash"},
        {"balls:\n- {position: [0, 0], color: #ff0000}\n- {position: [1, 0]}",
         "2:29: YAML takes #"},
        {"balls:\n- {name: A， position: [0, 0]}", "full-width"},
        {"balls:\n- ｛name：A｝", "keyboard"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "");
}

TEST(a_word_from_a_textbook_leads_to_ours)
{
    static const Refusal refusals[] = {
        {"반발계수: 0.5", "did you mean \"restitution\""},
        {"restitution: 완전 비탄성", "did you mean \"stick\""},
        {"gravity: true", "did you mean \"earth\""},
        {"drag: 0.2", "no drag"},
        {"video: {pause: true}", "such as 2 s"},
        {"box: 4 x 3", "{width: 4, height: 3}"},
        {"box: 4\nfill: {count: 2, radius: 5~10 cm}", "{min: 1, max: 2}"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), BALL);
    assert_refused(A_BALL_WITH "diameter: 1", NULL, "half");
    assert_refused(A_BALL_WITH "angle: backwards", NULL, "3 m/s west");
}

TEST(a_value_with_two_readings_or_none_is_refused)
{
    static const Refusal refusals[] = {
        {A_BALL_WITH "mass: 1,500", "3:11: mass: \"1,500\" is ambiguous"},
        {"balls: [{position: [0, 0], mass: 1,500}]", "\"1,500\" is ambiguous"},
        {A_BALL_WITH "velocity: [2,5, 0,5]", "use decimal points"},
        {A_BALL_WITH "velocity: 2,5", "write it like [2, 0]"},
        {A_BALL_WITH "colour: #ff0000", "quotes: \"#ff0000\""},
        {A_BALL_WITH "color: gren", "did you mean \"green\""},
        {A_BALL_WITH "mass:", "has no value"},
        {A_BALL_WITH "mass: -1", "mass cannot be negative"},
        {"box: 4\nfill: {count: 2, speed: -1}", "angle: left"},
        {"box: 4\nfill: {count: 10.000}", "ambiguous"},
        {"box: 4\nfill: {count: 2.5}", "whole number"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "");
}

TEST(what_is_probably_not_meant_gets_a_warning)
{
    static const Refusal doubts[] = {
        {BALL "gravity: -9.8", "pulls up"},
        {BALL "restitution: 80", "write 80%"},
        {A_BALL_WITH "velocity: [2,5 m/s]", "read as x and y"},
        {A_BALL_WITH "velocity: [1,000]", "read as x and y"},
        {BALL "title: &more pucks", "&more"},
        {"balls: [{position: [3, 4 cm]}]", "3 has no unit, so it is in m, not cm"},
        {"balls: [{position: [0, 0]}, {position: [1, 0]}]\n"
         "explosions: [{at: 11, balls: [A, B], energy: 1}]",
         "after the run ends"},
    };
    for (int i = 0; i < COUNT_OF(doubts); i++) {
        Reading reading = reading_of_bytes(doubts[i].text, strlen(doubts[i].text), NULL);
        assert_int_equal(reading.status, STATUS_OK);
        assert_contains(reading.messages.bytes, doubts[i].says);
        reading_free(&reading);
    }
}

TEST(all_errors_come_at_once)
{
    static const char text[] = "balls:\n"
                               "  - {position: [0, 0], radius: 1}\n"
                               "  - {position: [1, 0], radius: 1}\n"
                               "title: Part 1: pucks\n"
                               "restitusion: 1\n"
                               "duration:2 kg\n"
                               "video: {size: 101x100, theme: drak}\n";
    static const char *const parts[] = {
        "3:16: A and B overlap", "4:8: ", "5:1: ", "6:9: ", "is a mass", "7:15: ", "7:31: "};
    Reading reading = reading_of_bytes(text, strlen(text), NULL);
    assert_int_equal(reading.message_count, COUNT_OF(parts));
    for (int i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(reading.messages.bytes, parts[i]);
    }
    reading_free(&reading);
}

TEST(aliases_and_merges_copy_values)
{
    Reading reading = reading_accept("balls:\n"
                                     "- &puck {mass: &m 2, radius: 0.1, position: [0, 0]}\n"
                                     "- {<<: *puck, position: [1, 0]}\n"
                                     "- {mass: *m, position: [2, 0]}\n",
                                     SETTINGS("balls.A.mass=5"));
    assert_true(reading.balls[0].mass == 5 && reading.balls[1].mass == 2);
    assert_true(reading.balls[1].position.x == 1 && reading.balls[2].mass == 2);
    reading_free(&reading);
}

TEST(aliases_cannot_multiply_past_the_limits)
{
    Buffer wide = {0};
    Buffer deep = {0};
    buffer_printf(&wide, "a0: &a0 %01000d\n", 0);
    buffer_append_string(&deep, "a0: &a0 x\n");
    for (int i = 1; i < 40; i++) {
        buffer_printf(&wide, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
        buffer_printf(&deep, "a%d: &a%d [*a%d]\n", i, i, i - 1);
    }
    assert_refused(wide.bytes, NULL, "more than 2000000 values");
    assert_refused(deep.bytes, NULL, "nested");
    assert_refused(BALL "video: &v {pause: *v}", NULL, "refers to no earlier");
    buffer_free(&wide);
    buffer_free(&deep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_spellings_read_as_the_clean_file_does),
        cmocka_unit_test(text_is_kept_as_typed),
        cmocka_unit_test(a_text_may_be_wrapped),
        cmocka_unit_test(text_that_yaml_would_mangle_is_refused),
        cmocka_unit_test(a_slip_of_layout_is_named_at_its_place),
        cmocka_unit_test(a_list_typed_another_way_is_shown_the_right_one),
        cmocka_unit_test(a_word_from_a_textbook_leads_to_ours),
        cmocka_unit_test(a_value_with_two_readings_or_none_is_refused),
        cmocka_unit_test(what_is_probably_not_meant_gets_a_warning),
        cmocka_unit_test(all_errors_come_at_once),
        cmocka_unit_test(aliases_and_merges_copy_values),
        cmocka_unit_test(aliases_cannot_multiply_past_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
