/* The worked solution, which must reach the solver's answers from the givens alone. */
#include <string.h>

#include "base/random.h"
#include "report/html/problem.h"
#include "run/run.h"
#include "support/arithmetic.h"
#include "support/lessons.h"
#include "support/testing.h"

enum {
    RANDOM_PROBLEMS = 60
};

typedef struct {
    Lesson lesson;
    Verification run;
    Solution solution;
} Worked;

static Worked work(const char *yaml)
{
    Worked worked = {.lesson = lesson_from_yaml("%s", yaml)};
    const Scenario *scenario = worked.lesson.panels;
    Diagnostics diagnostics = {0};
    assert_int_equal(run_verify(&worked.run, &scenario->model, &scenario->claims, (RunObserver){0},
                                &diagnostics),
                     STATUS_OK);
    diagnostics_free(&diagnostics);
    worked.solution = solution_work(&scenario->problem, &worked.run);
    return worked;
}

static void worked_free(Worked *worked)
{
    solution_free(&worked->solution);
    verification_free(&worked->run);
    lesson_free(&worked->lesson);
}

/* For the caller to free. */
static char *page_text(const Worked *worked, Language language)
{
    Buffer html = {0};
    Page page = page_of(&html, language, worked->lesson.panels, &worked->run);
    html_question(&page);
    html_answer_tiles(&page, true);
    assert_true(html_solution(&page, ""));
    assert_null(strstr(html.bytes, "{1}"));
    assert_null(strstr(html.bytes, "nan"));
    return html.bytes;
}

static bool uses_law(const Solution *solution, Law law)
{
    const Algebra *algebra = &solution->algebra;
    bool found = false;
    for (int i = 0; i < algebra->shown.count; i++) {
        for (int s = 0; s < algebra->derivations.items[algebra->shown.items[i]].step_count; s++) {
            found |= algebra_shown_steps(algebra, i)[s].reason.law == law;
        }
    }
    return found;
}

/* Every answer is reached by the steps, and every sum on the page is right. */
static void assert_both_roads_meet(const Worked *worked, const char *yaml)
{
    assert_true(worked->solution.goals.count > 0);
    for (int i = 0; i < worked->solution.goals.count; i++) {
        const Goal *goal = &worked->solution.goals.items[i];
        Vec2 solved = goal->variable->value;
        if (!goal->is_solved ||
            vec2_distance(goal->value, solved) > 1e-7 * vec2_length(solved) + 1e-30) {
            fail_msg("%s is %g, but the steps give %g in:\n%s", goal->variable->path, solved.x,
                     goal->value.x, yaml);
        }
    }
    char *html = page_text(worked, LANGUAGE_ENGLISH);
    if (arithmetic_check_page(html) < 0 || strstr(html, "reduced") ||
        strstr(html, "substitution")) {
        fail_msg("the page is wrong for:\n%s", yaml);
    }
    free(html);
}

#define PAIR(a, b) "meet: {}\nballs:\n- {" a "}\n- {" b "}\n"
#define STICK "restitution: stick\n"

/* Each first answer is from the closed formula, worked apart from the program. */
static const struct {
    const char *yaml;
    double first_answer;
    Law law;
} problems[] = {
    {STICK PAIR("mass: 3, speed: 4, after: {speed: ?}", "mass: 5"), 1.5, LAW_MOMENTUM_STICK},
    {STICK PAIR("mass: 3, speed: 4, after: 1 m/s", "mass: ?"), 9, LAW_MOMENTUM_STICK},
    {STICK PAIR("mass: ?, speed: 6, after: 1.5 m/s", "mass: 8 kg − A.mass"), 2, LAW_RELATION},
    {STICK PAIR("mass: 2, speed: 6", "mass: 4") "total: {energy_lost: ? %}\n", 2.0 / 3,
     LAW_SHARE_LOST},
    {STICK PAIR("mass: 2, speed: 6", "mass: ?") "total: {energy_lost: 75%}\n", 6, LAW_TOGETHER},
    {"restitution: 0.5\n" PAIR("mass: 2, speed: 6, after: {velocity: ?}",
                               "mass: 1, after: {impulse: ?}"),
     3, LAW_RESTITUTION},
    {"restitution: ?\n" PAIR("mass: 2, speed: 6, after: 3 m/s", "mass: 1"), 0.5, LAW_RESTITUTION},
    {"restitution: 1\n" PAIR("mass: 1, speed: 6, after: -3 m/s", "mass: ?"), 3, LAW_ELASTIC_SPEEDS},
    {"restitution: 1\n" PAIR("mass: 1, speed: ?", "mass: 3, after: {energy: 13.5 J}"), 6,
     LAW_KINETIC},
    {STICK PAIR("mass: 1, velocity: 6 m/s east, after: {speed: ?, angle: ?}",
                "mass: 1, velocity: 8 m/s north"),
     5, LAW_MOMENTUM_Y},
    {STICK PAIR("mass: 2, speed: ?, angle: east, after: {angle: 45}",
                "mass: 1, velocity: 8 m/s north"),
     4, LAW_MOMENTUM_X},
    {"restitution: 1\n" PAIR("speed: 4, after: {angle: 60, speed: ?}", "after: {angle: ?}"), 2,
     LAW_ELASTIC},
    {"restitution: 0.5\nmeet: {normal: 60}\nballs: [{speed: 4}, {after: {speed: ?}}]\n", 1.5,
     LAW_MOMENTUM_NORMAL},
    {"explosions: {}\nballs: [{mass: 4, after: {speed: ?}}, {mass: 20 g, after: {speed: 400}}]\n",
     2, LAW_MOMENTUM_BURST},
    {"explosions: {energy: 24 J}\nballs: [{mass: 1, after: {speed: ?}}, {mass: 3}]\n", 6,
     LAW_RELEASE},
    {"explosions: {energy: ?}\nballs:\n- {after: 3 m/s east}\n- {after: 4 m/s north}\n- {mass: 5, "
     "after: {velocity: ?}}\n",
     15, LAW_RELEASE},
    {STICK "meet: {}\nballs: [{mass: 1, speed: 12}, {mass: 2}, {mass: 3, end: {speed: ?}}]\n", 2,
     LAW_MOMENTUM_STICK},
    {"floor: 0\nrestitution: ?\nballs: [{drop: 2 m, after: {rise: 50 cm}}]\n", 0.5, LAW_FALL},
    {"balls: [{mass: 0.2, speed: -10, after: 30 m/s}]\npush: {time: 4 ms, force: ?}\n", 2000,
     LAW_MEAN_FORCE},
    {"balls: [{mass: 60, speed: 10, after: rest}]\npush: {distance: 50 cm, force: ?}\n", 6000,
     LAW_TRAVEL},
    {"balls: [{mass: 2, after: {speed: ?}}]\npush: {graph: [[0, 0], [1, 8], [3, 8]]}\n", 10,
     LAW_AREA},
    {STICK PAIR("speed: 4", "") "contact: {time: 0.1, shape: triangle, peak: ?, distance: ?}\n", 40,
     LAW_PEAK_TRIANGLE},
    {PAIR("mass: 2, speed: 3", "mass: 2") "contact: {stiffness: 900, distance: ?, time: ?}\n", 0.1,
     LAW_BUMPER},
    {"floor: 0\ngravity: 10\nrestitution: 0\nballs: [{mass: 0.1, drop: 0.8}]\ncontact: {time: 20 "
     "ms, force_with_weight: ?}\n",
     21, LAW_WEIGHT},
    {STICK "gravity: 10\n" PAIR(
         "shape: point, mass: 10 g, speed: ?",
         "shape: block, mass: 1.99, string: {length: 2}, after: {rise: 5 cm, swing: ?}"),
     200, LAW_RISE},
    {STICK "gravity: 10\nfloor: {friction: 0.2}\n" PAIR("speed: 4", "after: {distance: ?}"), 1,
     LAW_SKID},
    {STICK PAIR("shape: point, speed: 4",
                "shape: block, spring: {stiffness: 200}, after: {distance: ?}"),
     0.2, LAW_SPRING},
    {STICK "meet: {offset: 1}\nballs:\n- {shape: point, speed: 6}\n- {shape: rod, mass: 3, length: "
           "1, pivot: end, after: {spin: ?}}\n",
     3, LAW_SPIN_AT_PIVOT},
    {STICK "meet: {offset: 1}\nballs:\n- {shape: point, speed: 6}\n- {shape: rod, mass: 3, length: "
           "2, after: {spin: ?}}\n",
     18.0 / 7, LAW_CENTER_OF_MASS},
    {"meet: {offset: 1}\nballs:\n- {shape: point, speed: 7}\n- {shape: rod, mass: 3, length: 2, "
     "after: {spin: ?}}\n",
     6, LAW_ANGULAR_KEPT},
    {STICK "meet: {offset: 2}\nballs:\n- {shape: point, mass: 25, speed: ?}\n- {mass: 100, radius: "
           "2, pivot: center, after: {spin: 0.5}}\n",
     3, LAW_JOINT_INERTIA},
    {STICK "gravity: 10\nmeet: {offset: 1}\nballs:\n- {shape: point, speed: ?}\n- {shape: rod, "
           "mass: 3, length: 1, pivot: end, after: {swing: 90}}\n",
     10, LAW_ROD_SWING},
    {"gravity: 10\nfloor: {friction: 0.2}\nballs: [{mass: 2, after: {speed: ?, distance: "
     "?}}]\npush: {force: 10, time: 2}\n",
     6, LAW_NET_OF_FRICTION},
    {"gravity: 10\nballs: [{mass: 50, after: {speed: ?}}]\npush: {force: 1500, time: 0.2, angle: "
     "up}\n",
     4, LAW_NET_IMPULSE},
    {STICK
     "floor: 0\n" PAIR("shape: cart, mass: 2, speed: 3, after: {speed: ?}", "mass: 1, drop: 0.5"),
     2, LAW_HELD},
    {"restitution: 0.5\n" PAIR("speed: 4", "after: {angle: 60, speed: ?}"), 1.5, LAW_NORMAL},
    {"explosions: {energy: 24}\nballs: [{mass: 1, after: {speed: 6}}, {mass: ?}]\n", 3,
     LAW_TOGETHER},
    {STICK PAIR("shape: point, mass: ?, speed: 4",
                "shape: block, spring: {stiffness: 200}, after: {distance: 0.2}"),
     1, LAW_TOGETHER},
};

TEST(works_each_kind_of_problem_by_its_school_method)
{
    for (int i = 0; i < COUNT_OF(problems); i++) {
        Worked worked = work(problems[i].yaml);
        assert_both_roads_meet(&worked, problems[i].yaml);
        double first = worked.solution.goals.items[0].value.x;
        if (fabs(first - problems[i].first_answer) > 1e-9 * problems[i].first_answer ||
            !uses_law(&worked.solution, problems[i].law)) {
            fail_msg("the steps give %.10g, or miss their law, in:\n%s", first, problems[i].yaml);
        }
        free(page_text(&worked, LANGUAGE_KOREAN));
        worked_free(&worked);
    }
}

/* From nuclei to lorries, forwards and then for one input behind an outcome. */
TEST(meets_the_solver_on_random_problems)
{
    Random random = {7};
    for (int i = 0; i < RANDOM_PROBLEMS; i++) {
        double kg = pow(10, random_between(&random, -27, 4)),
               ms = pow(10, random_between(&random, -1, 6));
        double m1 = kg * random_between(&random, 1, 2), m2 = kg * random_between(&random, 1, 5);
        double v1 = ms * random_between(&random, 1, 2), v2 = -ms * random_between(&random, 0, 1);
        double e = random_between(&random, 0.1, 0.9);
        double v2_after = (m1 * v1 + m2 * v2 + m1 * e * (v1 - v2)) / (m1 + m2);
        const double numbers[] = {m2, v1, e, v2_after};
        int hidden = i % COUNT_OF(numbers);
        Phrase typed[COUNT_OF(numbers)];
        for (int n = 0; n < COUNT_OF(numbers); n++) {
            typed[n] = n == hidden ? phrase("?") : phrase("%.17g", numbers[n]);
        }
        char *yaml =
            string_printf("meet: {}\nrestitution: %s\nballs:\n- {mass: %.17g, speed: %s}\n"
                          "- {mass: %s, speed: %.17g, after: {velocity: %s}}\n",
                          typed[2].text, m1, typed[1].text, typed[0].text, v2, typed[3].text);
        Worked worked = work(yaml);
        assert_both_roads_meet(&worked, yaml);
        assert_near(worked.solution.goals.items[0].value.x / numbers[hidden], 1, 1e-9);
        worked_free(&worked);
        free(yaml);
    }
}

TEST(works_from_the_givens_and_owns_up_when_the_roads_part)
{
    Worked worked = work(STICK PAIR("mass: 3, speed: 4, after: 1 m/s", "mass: ?"));
    Problem *problem = &worked.lesson.panels[0].problem;
    for (int i = 0; i < problem->variables.count; i++) {
        problem->variables.items[i].value.x *=
            strcmp(problem->variables.items[i].path, "A.speed") == 0 ? 2 : 1;
    }
    Solution changed = solution_work(problem, &worked.run);
    assert_near(changed.goals.items[0].value.x, 21, 1e-12);
    assert_false(changed.goals.items[0].is_solved);
    solution_free(&changed);
    worked_free(&worked);
}

static void assert_says(const char *yaml, Language language, const char *const *parts)
{
    Worked worked = work(yaml);
    char *html = page_text(&worked, language);
    for (const char *at = html; *parts; at = strstr(at, *parts++)) {
        assert_contains(at, *parts);
    }
    assert_true(arithmetic_check_page(html) > 0);
    free(html);
    worked_free(&worked);
}

#define SAYS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(reads_as_a_textbook_does_in_both_languages)
{
    const char *yaml = "question: How fast, if a < b?\n" STICK PAIR(
        "name: Car, mass: 1.00 t, speed: 72.0 km/h, after: {speed: ? km/h}", "mass: 3000");
    assert_says(
        yaml, LANGUAGE_ENGLISH,
        SAYS(
            "a &lt; b?", "Speed of Car, after<strong>18.0 km/h", "Given", "(72.0 km/h)",
            "<i>v</i><sub>1</sub> = 20 m/s", "to the right as positive", "momentum is conserved",
            "1000 × 20 + 3000 × 0", "5 m/s = <mark class=\"answer\">18.0 km/h",
            "<th>Car</th><td>20000</td><td>5000</td><td>−15000</td><td>200000</td><td>12500</td>"));
    assert_says(
        yaml, LANGUAGE_KOREAN,
        SAYS("Car의 나중 속력", "주어진 값", "(+) 방향", "운동량은 보존", "18.0 km/h", "충격량"));
}

TEST(takes_two_stages_in_the_order_that_the_unknown_needs)
{
#define PENDULUM(speed, rise)                                                                      \
    STICK PAIR("shape: point, mass: 10 g, speed: " speed,                                          \
               "shape: block, mass: 2, string: {length: 2}, after: {rise: " rise "}")
    assert_says(PENDULUM("200", "?"), LANGUAGE_ENGLISH,
                SAYS("Through the impact: momentum", "After the impact: energy"));
    assert_says(PENDULUM("?", "5 cm"), LANGUAGE_ENGLISH,
                SAYS("After the impact: energy", "Through the impact: momentum"));
}

TEST(shows_the_force_graph_and_the_impulse_of_a_pivot)
{
    assert_says("balls: [{mass: 0.2, after: 30 m/s}]\npush: {time: 4 ms, shape: sine, force: ?}\n",
                LANGUAGE_ENGLISH,
                SAYS("1500 N", "Force against time", "Time (ms)", "area = impulse = 6.00 N·s",
                     "mean force 1500 N"));
    assert_says(STICK "meet: {offset: 1}\nballs:\n- {shape: point, speed: 6}\n- {shape: rod, mass: "
                      "3, length: 1, pivot: end, after: {spin: ?}}\n",
                LANGUAGE_ENGLISH, SAYS("momentum is not conserved", "changes by 1.5 N·s"));
}

TEST(checks_by_substitution_where_no_method_is_written)
{
    assert_says("duration: 2\nballs:\n- {radius: 0.5, position: [-2, 0], velocity: [5, 0], after: "
                "{velocity: ?}}\n"
                "- {radius: 0.5, position: [0, 0.5]}\n- {radius: 0.5, position: [0, -0.5]}\n",
                LANGUAGE_ENGLISH,
                SAYS("Checked by substitution", "<mark>−1.00 m/s", "conserved along x",
                     "the two sides agree", "kinetic energy is conserved"));
}

TEST(lists_the_givens_without_giving_an_answer_away)
{
    Lesson lesson =
        lesson_from_yaml(STICK PAIR("mass: 3, speed: 4, after: 100 cm/s", "mass: ? = 9.00 kg"));
    Buffer html = {0};
    Page page = page_of(&html, LANGUAGE_ENGLISH, lesson.panels, NULL);
    html_givens(&page);
    assert_contains(html.bytes, "<th>Mass of A</th><td>3 kg</td>");
    assert_contains(html.bytes, "<th>Mass of B</th><td>? kg</td>");
    assert_null(strchr(html.bytes, '9'));
    buffer_clear(&html);
    lesson_free(&lesson);

    lesson = lesson_from_yaml(
        STICK PAIR("velocity: 60 km/h west, after: {speed: ?}", "velocity: 3 m/s at 40°"));
    page = page_of(&html, LANGUAGE_ENGLISH, lesson.panels, NULL);
    html_givens(&page);
    assert_contains(html.bytes, "<td>west</td>");
    assert_contains(html.bytes, "<td>40°</td>");
    assert_contains(html.bytes, "they stick together");
    buffer_free(&html);
    lesson_free(&lesson);
}

TEST(has_every_phrase_in_korean)
{
    const char *english[sizeof(SolutionWords) / sizeof(char *)], *korean[COUNT_OF(english)];
    memcpy(english, solution_words(LANGUAGE_ENGLISH), sizeof english);
    memcpy(korean, solution_words(LANGUAGE_KOREAN), sizeof korean);
    for (int i = 0; i < COUNT_OF(english); i++) {
        assert_non_null(english[i]);
        assert_non_null(korean[i]);
        assert_true(strcmp(english[i], korean[i]) != 0 || !strpbrk(english[i], "aeiou"));
        assert_true(!strstr(english[i], "{2}") == !strstr(korean[i], "{2}"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(works_each_kind_of_problem_by_its_school_method),
        cmocka_unit_test(meets_the_solver_on_random_problems),
        cmocka_unit_test(works_from_the_givens_and_owns_up_when_the_roads_part),
        cmocka_unit_test(reads_as_a_textbook_does_in_both_languages),
        cmocka_unit_test(takes_two_stages_in_the_order_that_the_unknown_needs),
        cmocka_unit_test(shows_the_force_graph_and_the_impulse_of_a_pivot),
        cmocka_unit_test(checks_by_substitution_where_no_method_is_written),
        cmocka_unit_test(lists_the_givens_without_giving_an_answer_away),
        cmocka_unit_test(has_every_phrase_in_korean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
