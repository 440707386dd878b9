/* report.html, written from real runs. */
#include <string.h>

#include "report/html/board.h"
#include "report/html/html.h"
#include "run/run.h"
#include "support/arithmetic.h"
#include "support/lessons.h"
#include "support/random_scene.h"
#include "support/testing.h"

#define assert_lacks(text, part) assert_null(strstr((text), (part)))

enum {
    MOST_PANELS = 4,
    RANDOM_SCENES = 40,
    APPARATUS_SCENES = 40
};

typedef struct {
    Lesson lesson;
    Verification panels[MOST_PANELS];
    Buffer html;
} Report;

/* Every element is closed in order, apart from the few that HTML lets stand open. */
static void assert_well_formed(const char *html)
{
    ARRAY(const char *) open = {0};
    for (const char *at = strchr(html, '<'); at; at = strchr(at + 1, '<')) {
        const char *name = at + 1 + (at[1] == '/');
        size_t length = strcspn(name, " >");
        if (at[1] == '/') {
            assert_true(open.count > 0 && strncmp(open.items[--open.count], name, length) == 0);
        } else if (strchr(at, '>')[-1] != '/' && *name != '!' && strncmp(name, "meta", 4) != 0 &&
                   strncmp(name, "li>", 3) != 0) {
            ARRAY_PUSH(&open, name);
        }
    }
    assert_int_equal(open.count, 0);
    ARRAY_FREE(&open);
}

static void assert_links_lead_somewhere(const char *html)
{
    const char *link = "href=\"";
    for (const char *at = strstr(html, link); at; at = strstr(at + 1, link)) {
        const char *target = at + strlen(link);
        assert_int_equal(*target, '#');
        char *id = string_printf("id=\"%.*s\"", (int)strcspn(target + 1, "\""), target + 1);
        assert_contains(html, id);
        free(id);
    }
}

static void assert_sound(const char *html)
{
    static const char *const never[] = {"<script", "<link", "<img", "url(", "@import",
                                        "{1}",     "{2}",   "nan",  "inf",  "(null)"};
    for (int i = 0; i < COUNT_OF(never); i++) {
        const char *found = strstr(html, never[i]);
        if (found) {
            fail_msg("the page holds %.80s", found);
        }
    }
    assert_well_formed(html);
    assert_links_lead_somewhere(html);
    assert_true(arithmetic_check_page(html) >= 0);
    assert_true(strlen(html) < 2000000);
}

static Report report_of(const char *yaml)
{
    Report report = {.lesson = lesson_from_yaml("%s", yaml)};
    assert_in_range(report.lesson.panel_count, 1, MOST_PANELS);
    for (int i = 0; i < report.lesson.panel_count; i++) {
        Diagnostics diagnostics = {0};
        Status status = run_verify(&report.panels[i], &report.lesson.panels[i].model,
                                   &report.lesson.panels[i].claims, (RunObserver){0}, &diagnostics);
        assert_int_equal(status, STATUS_OK);
        diagnostics_free(&diagnostics);
    }
    html_write_report(&report.html, report.lesson.panels, report.panels, report.lesson.panel_count);
    assert_sound(buffer_string(&report.html));
    return report;
}

static void report_free(Report *report)
{
    for (int i = 0; i < report->lesson.panel_count; i++) {
        verification_free(&report->panels[i]);
    }
    lesson_free(&report->lesson);
    buffer_free(&report->html);
}

#define SAYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The page holds these in this order. Returns how many of its sums could be checked. */
static int assert_page_says(const char *yaml, const char *const *parts)
{
    Report report = report_of(yaml);
    for (const char *at = buffer_string(&report.html); at && *parts; at = strstr(at, *parts++)) {
        assert_contains(at, *parts);
    }
    int sums = arithmetic_check_page(report.html.bytes);
    report_free(&report);
    return sums;
}

#define OBLIQUE "balls: [{mass: 1, speed: 5}, {mass: 1}]\nmeet: {normal: -36.86989764584402 deg}\n"
#define HEAD_ON "balls: [{mass: 2, speed: 3}, {mass: 1}]\nmeet: {normal: 0}\n"

TEST(the_calculator_notices_a_wrong_sum)
{
#define LINE(text) "<div class=\"algebra\">" text "</div>"
    assert_int_equal(arithmetic_check_page(LINE("K = ½ × 2 × (1.5×10⁶)² = 2.25×10¹² J")), 1);
    assert_int_equal(arithmetic_check_page(LINE("K = ½ × 2 × 1.5×10⁶² = 2.25×10¹² J")), -1);
    assert_int_equal(arithmetic_check_page(LINE("V = 2 × (1, −3) = (2, −5.9) m/s")), -1);
}

TEST(puts_the_solution_first_and_then_every_section)
{
    assert_page_says(HEAD_ON,
                     SAYS("Worked solution", "✓ Passed", "<h2>Checks", "impulse_direction", "10⁻⁹",
                          "Ledgers", "Energy against time", "Total momentum against time",
                          "Drift at each collision", "line limit", "<h3>Collision 1", "Just before",
                          "At the end, t =", "State hash"));
}

TEST(works_an_oblique_hit)
{
    assert_true(
        assert_page_says("restitution: 0.5\n" OBLIQUE,
                         SAYS("= (0.8, −0.6)", "<mark>1 m/s", "<mark>3 m/s", "<mark>(2.6, 1.8) m/s",
                              "<mark>(2.4, −1.8) m/s", "<mark>3 J")) >= 3);
}

TEST(works_a_head_on_hit_with_signed_numbers)
{
    Report report = report_of(HEAD_ON);
    assert_lacks(report.html.bytes, "tangent t");
    assert_lacks(report.html.bytes, "∠");
    report_free(&report);
    assert_true(
        assert_page_says("restitution: 0.5\nballs: [{mass: 2, velocity: [-3, 0]}, {mass: 1}]\n"
                         "meet: {normal: 180}\n",
                         SAYS("to the right as positive", "= −6 kg·m/s", "<mark>−1.5 m/s",
                              "<mark>−3 m/s", "<mark>2.25 J")) >= 5);
    assert_page_says("restitution: 2\n" HEAD_ON, SAYS("energy is released", "<mark>−9 J"));
}

TEST(works_walls_and_pegs)
{
    assert_page_says(
        "restitution: 0.5\nduration: 2\nfloor: 0\n"
        "balls: [{mass: 2, radius: 0.5, position: [0, 2], velocity: [0, -4]}]\n",
        SAYS("A and the floor", "upward", "<mark>2 m/s", "<mark>12 N·s", "<mark>12 J"));
    assert_page_says("duration: 1\nballs:\n- {radius: 0.5, position: [-2, 0.6], velocity: [5, 0]}\n"
                     "- {name: Peg, radius: 0.5, position: [0, 0], fixed: true}\n",
                     SAYS("A and Peg", "class=\"peg\"", "<mark>(−1.4, 4.8) m/s"));
}

TEST(works_sticking_at_any_scale)
{
    assert_true(assert_page_says("restitution: stick\nduration: 2\nballs:\n"
                                 "- {radius: 0.5, position: [-2, 0.8], velocity: [2, 0]}\n"
                                 "- {radius: 0.5, position: [0, 0]}\n",
                                 SAYS("class=\"spin", "<mark>(1, 0) m/s", "= −0.8 kg·m²/s",
                                      "= 0.75 kg·m²", "<mark>−1.067 rad/s", "<mark>0.5733 J")) >=
                7);
    assert_true(assert_page_says("restitution: stick\nmeet: {normal: 0}\n"
                                 "balls: [{mass: 2e-27, speed: 6e6}, {mass: 4e-27}]\n",
                                 SAYS("<mark>2×10⁶ m/s", "(2×10⁶)²", "<mark>2.4×10⁻¹⁴ J")) >= 4);
}

TEST(works_an_explosion_whichever_ball_is_listed_first)
{
#define EXPLOSION(second)                                                                          \
    "duration: 2\nexplosions: [{at: 1, balls: [A, B], energy: 6}]\nballs:\n"                       \
    "- {mass: 1, radius: 0.5, position: [0, 0]}\n- {mass: 3, radius: 0.5, position: " second "}\n"
    assert_page_says(EXPLOSION("[1, 0]"), SAYS("s = 4 m/s", "<mark>−3 m/s", "<mark>1 m/s"));
    assert_page_says(EXPLOSION("[-1, 0]"), SAYS("s = 4 m/s", "<mark>3 m/s", "<mark>−1 m/s"));
    assert_page_says(EXPLOSION("[0.6, 0.8]"), SAYS("<mark>(−1.8, −2.4) m/s", "<mark>(0.6, 0.8)"));
}

TEST(tabulates_a_group)
{
    assert_page_says(
        "duration: 2\nballs:\n- {radius: 0.5, position: [-2, 0], velocity: [5, 0]}\n"
        "- {radius: 0.5, position: [0, 0.5]}\n- {radius: 0.5, position: [0, -0.5]}\n",
        SAYS("Collisions 1 to 2", "found together", "<td>(5, 0)</td><td>(−1, 0)</td>"));
}

TEST(counts_the_spin_of_a_ball_that_sticks_again)
{
    /* B is blown off A with its spin, which the short forms of K and L would leave out. */
    assert_page_says("duration: 5\nrestitution: stick\n"
                     "explosions: [{at: 2, balls: [A, B], energy: 4}]\nballs:\n"
                     "- {name: A, radius: 0.5, position: [-1, 0], velocity: [1, 0]}\n"
                     "- {name: B, radius: 0.5, position: [0.8, 0.6]}\n"
                     "- {name: C, radius: 1, position: [3.5, 3.5]}",
                     SAYS("✓ Passed", "<h3>Collision 3", "B and C", "become one body", "ω ="));
}

TEST(says_what_broke_and_where)
{
    assert_page_says("model: componentwise\n" OBLIQUE,
                     SAYS("✗ Failed", "What broke", "pushed sideways", "Collision 1 · A and B",
                          "See it worked through", "The mistake", "away from the line of centres"));
    assert_page_says(
        HEAD_ON "expect: [{ball: B, speed: 4.2 m/s}]\n",
        SAYS("✗ Failed", "Speed of B: line 3 claims 4.2 m/s, but the run gave 4 m/s."));
    assert_page_says(OBLIQUE "expect: [{ball: B, angle: -36.869899}]\n",
                     SAYS("but the run gave −36.86989765°."));
    assert_page_says("model: detect\nexpect: [{fails: overlap}]\nduration: 2\nballs:\n"
                     "- {radius: 0.5, position: [-2, 0.3], velocity: [2, 0]}\n"
                     "- {radius: 0.5, position: [0, 0]}\n",
                     SAYS("✓ Passed", "wrong on purpose", "as claimed", "<article", "✗ Overlap",
                          "changes no velocity"));
}

TEST(copes_with_nothing_happening)
{
    Report report = report_of("balls: [{position: [0, 0]}]\n");
    assert_contains(report.html.bytes, "Nothing collided.");
    assert_lacks(report.html.bytes, "Drift at each collision");
    assert_lacks(report.html.bytes, "Claims");
    report_free(&report);
}

TEST(gives_each_panel_its_own_verdict)
{
    assert_page_says("compare: {model: [exact, componentwise]}\n" OBLIQUE,
                     SAYS("✗ Failed", "1 of 2", "id=\"panel-1\"", "✓ Passed", "id=\"panel-2\"",
                          "✗ Failed", "#collision-2-1"));
    assert_page_says("compare: {video.frame: [lab, center_of_mass]}\n" OBLIQUE,
                     SAYS(">Panel 1</a>", ">Panel 2</a>"));
}

TEST(keeps_users_text_as_text)
{
    Report report =
        report_of("title: '</title><script>x</script> {3} [a|b] &amp;'\n"
                  "balls: [{name: '<img a=\"b\">', speed: 3}, {name: \"'{3}[\"}]\n"
                  "meet: {normal: 30}\nexpect: [{ball: '<img a=\"b\">', speed: 9.00}]\n");
    const char *html = report.html.bytes;
    assert_contains(html,
                    "<h1>&lt;/title&gt;&lt;script&gt;x&lt;/script&gt; {3} [a|b] &amp;amp;</h1>");
    assert_contains(html, "&lt;img a=&quot;b&quot;&gt; and &#39;{3}[ ·");
    assert_contains(html, "Speed of &lt;img a=&quot;b&quot;&gt;");
    report_free(&report);
}

TEST(stays_small_and_keeps_the_worst_of_many_collisions)
{
    Report report = report_of("duration: 10\nwalls: [{from: [0, -9], to: [0, 9]}]\nballs:\n"
                              "- {mass: 1, radius: 0.1, position: [1, 0]}\n"
                              "- {mass: 1e8, radius: 0.1, position: [2, 0], velocity: [-1, 0]}\n");
    assert_contains(report.html.bytes, "<strong>31,415</strong>");
    assert_true(report.html.length < 300000);
    const Finding *worst = &report.panels[0].checks[CHECK_ENERGY].worst;
    assert_true(worst->collision > KEPT_FIRST_GROUPS);
    char *row = string_printf("<th>Energy</th><td>%s</td><td>%s</td>", DRIFT(worst->value),
                              COUNT(worst->collision));
    assert_contains(report.html.bytes, row);
    free(row);
    report_free(&report);
}

/* The board works from the state before, so this is a check of one against the other. */
static void assert_board_ends_where_the_run_did(const Report *report)
{
    const KeptGroups *groups = &report->panels[0].first_groups;
    const ImpactGroup *group = groups->count > 0 ? &groups->items[0].group : NULL;
    if (!group || group->impact_count > 1 ||
        report->lesson.panels[0].model.method != METHOD_EXACT ||
        group->impacts[0].kind == IMPACT_STICK) {
        return;
    }
    for (int i = 0; i < group->ball_count; i++) {
        Vec2 after = group->balls[i].velocity_after;
        char *mark = string_printf("<mark>%s m/s",
                                   html_group_vector(group, after, html_group_speed(group)).text);
        assert_contains(report->html.bytes, mark);
        free(mark);
    }
}

TEST(gets_its_sums_right_in_random_scenes)
{
    int sums = 0;
    for (uint64_t seed = 1; seed <= RANDOM_SCENES; seed++) {
        char *yaml = random_scene_yaml(seed);
        Report report = report_of(yaml);
        assert_board_ends_where_the_run_did(&report);
        sums += arithmetic_check_page(report.html.bytes);
        report_free(&report);
        free(yaml);
    }
    assert_true(sums > RANDOM_SCENES);
}

TEST(gets_its_sums_right_with_any_apparatus)
{
    int sums = 0;
    for (uint64_t seed = 1; seed <= APPARATUS_SCENES; seed++) {
        char *yaml = random_apparatus_yaml(seed);
        Report report = report_of(yaml);
        sums += arithmetic_check_page(report.html.bytes);
        report_free(&report);
        free(yaml);
    }
    assert_true(sums > APPARATUS_SCENES);
}

TEST(works_and_draws_what_turns_is_held_or_takes_time)
{
    assert_page_says(
        "duration: 1\nrestitution: stick\nballs:\n- {shape: point, position: [-1, 0.5], speed: 6}\n"
        "- {shape: rod, mass: 3, length: 2, position: [0, 0], pivot: center}\n",
        SAYS("<h2>Checks", "class=\"rod second\"", "class=\"pin\"", "from the pivot of B",
             "= −3 kg·m²/s", "= 1.25 kg·m²", "<mark>−2.4 rad/s", "<mark>14.4 J"));
    assert_page_says("duration: 1\nfloor: {friction: 0.2}\ncontact: {time: 5 ms}\nballs:\n"
                     "- {length: 0.2, height: 0.2, position: [-0.5, 0.1], speed: 4}\n"
                     "- {length: 0.2, height: 0.2, position: [0, 0.1], spring: {stiffness: 40, "
                     "from: [1, 0.1]}}\n",
                     SAYS("Heat from friction", "in springs", "heat from friction", "tie spring",
                          "mean force F ="));
    assert_page_says("duration: 2\nballs: [{mass: 2, position: [0, 0], velocity: [0, 1]}]\npush: "
                     "{at: 0.5, time: 1, force: 6}\n",
                     SAYS("Work done by pushes</th><td>+9", "A is pushed", "<mark>(3, 1) m/s"));
}

static unsigned placeholders(const char *text)
{
    unsigned found = 0;
    for (const char *at = strchr(text, '{'); at; at = strchr(at + 1, '{')) {
        found |= 1U << (at[1] - '0');
    }
    return found;
}

TEST(has_every_phrase_in_korean)
{
    const char *english[sizeof(ReportWords) / sizeof(char *)], *korean[COUNT_OF(english)];
    memcpy(english, report_words(LANGUAGE_ENGLISH), sizeof english);
    memcpy(korean, report_words(LANGUAGE_KOREAN), sizeof korean);
    for (int i = 0; i < COUNT_OF(english); i++) {
        assert_non_null(english[i]);
        assert_non_null(korean[i]);
        assert_string_not_equal(english[i], korean[i]);
        assert_int_equal(placeholders(english[i]), placeholders(korean[i]));
    }
    assert_page_says("video: {language: ko}\n" HEAD_ON,
                     SAYS("<html lang=\"ko\">", "✓ 통과", "충돌 풀이", "<mark>4 m/s"));
}

TEST(compared_force_graphs_share_their_axes)
{
    Report report = report_of("balls: [{mass: 80 kg, speed: 15 m/s, after: rest}]\n"
                              "push: {force: ?}\ncompare: {push.time: [8 ms, 40 ms]}\n");
    const char *title = report_words(LANGUAGE_ENGLISH)->force_chart;
    const char *hard = strstr(buffer_string(&report.html), title);
    const char *second = strstr(buffer_string(&report.html), "id=\"panel-2\"");
    const char *soft = second ? strstr(second, title) : NULL;
    assert_true(hard && soft && hard < soft);
    /* The axes and their ticks come before the area. */
    size_t axes = (size_t)(strstr(hard, "class=\"area") - hard);
    assert_non_null(memmem(hard, axes, ">40<", 4));
    assert_non_null(memmem(hard, axes, ">150<", 5));
    assert_memory_equal(hard, soft, axes);
    assert_memory_not_equal(hard + axes, soft + axes, 100);
    report_free(&report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_calculator_notices_a_wrong_sum),
        cmocka_unit_test(puts_the_solution_first_and_then_every_section),
        cmocka_unit_test(works_an_oblique_hit),
        cmocka_unit_test(works_a_head_on_hit_with_signed_numbers),
        cmocka_unit_test(works_walls_and_pegs),
        cmocka_unit_test(works_sticking_at_any_scale),
        cmocka_unit_test(works_an_explosion_whichever_ball_is_listed_first),
        cmocka_unit_test(tabulates_a_group),
        cmocka_unit_test(counts_the_spin_of_a_ball_that_sticks_again),
        cmocka_unit_test(says_what_broke_and_where),
        cmocka_unit_test(copes_with_nothing_happening),
        cmocka_unit_test(gives_each_panel_its_own_verdict),
        cmocka_unit_test(keeps_users_text_as_text),
        cmocka_unit_test(stays_small_and_keeps_the_worst_of_many_collisions),
        cmocka_unit_test(gets_its_sums_right_in_random_scenes),
        cmocka_unit_test(gets_its_sums_right_with_any_apparatus),
        cmocka_unit_test(works_and_draws_what_turns_is_held_or_takes_time),
        cmocka_unit_test(compared_force_graphs_share_their_axes),
        cmocka_unit_test(has_every_phrase_in_korean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
