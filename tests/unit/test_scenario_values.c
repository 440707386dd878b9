/* Values as books print them, seen in the conformed tree, before anything is solved or built. */
#include <string.h>

#include "base/maths.h"
#include "base/text.h"
#include "scenario/keys/conform.h"
#include "scenario/keys/formula.h"
#include "scenario/keys/settings.h"
#include "scenario/yaml/document.h"
#include "support/reading.h"
#include "support/testing.h"

typedef struct {
    Arena arena;
    Diagnostics diagnostics;
    Node *root;
} Tree;

/* Fails the test on an error. `setting` may be NULL. */
static Tree conformed(const char *text, const char *setting)
{
    Tree tree = {0};
    Reader reader = {&tree.arena, &tree.diagnostics};
    tree.root = document_read(&reader, text, NULL);
    if (tree.root && setting) {
        settings_apply(&reader, tree.root, setting);
    }
    if (tree.root) {
        conform_scenario(&reader, tree.root);
    }
    if (tree.diagnostics.error_count > 0) {
        fail_msg("%s\ngot: %s", text, tree.diagnostics.list.items[0].message);
    }
    return tree;
}

static void tree_free(Tree *tree)
{
    arena_free(&tree->arena);
    diagnostics_free(&tree->diagnostics);
}

/* A digit in the path picks an item of a list, from 1. */
static Node *at(const Tree *tree, const char *path)
{
    char *steps = memory_copy_string(path);
    char *rest = steps;
    Node *node = tree->root;
    for (const char *step; node && (step = text_next_word(&rest, "."));) {
        node = node->kind == NODE_LIST ? node_child(node, step[0] - '1') : node_member(node, step);
    }
    free(steps);
    return node;
}

typedef struct {
    const char *text, *path;
    double value;
} Example;

/* Each text is a line of the second ball. */
static void assert_examples(const Example *examples, int count)
{
    for (int i = 0; i < count; i++) {
        char *text = string_printf("balls:\n- {name: Cart 1, mass: 3 kg, velocity: [3, 4]}\n"
                                   "- %s\n- {spring: 200 N/m}\ngravity: 9.8",
                                   examples[i].text);
        char *path = string_printf("balls.2.%s", examples[i].path);
        Tree tree = conformed(text, NULL);
        const Node *node = at(&tree, path);
        if (!node || fabs(node->number - examples[i].value) > 1e-13 * fabs(examples[i].value)) {
            fail_msg("%s gives %s = %.17g", examples[i].text, path, node ? node->number : NAN);
        }
        tree_free(&tree);
        free(path);
        free(text);
    }
}

TEST(a_direction_in_words_becomes_an_angle)
{
    static const Example examples[] = {
        {"velocity: 27 m/s east", "speed", 27},
        {"velocity: 36 km/h due North", "angle", 90},
        {"speed: 3 m/s to the left", "angle", 180},
        {"speed: 3 m/s, vertically downwards", "angle", -90},
        {"velocity: 3 m/s south-west", "angle", -135},
        {"velocity: 3 m/s NW", "angle", 135},
        {"velocity: 30 m/s at 28° north of east", "angle", 28},
        {"velocity: 30 m/s at an angle of 28 degrees west of south", "angle", -118},
        {"velocity: 3 m/s 30° W of N", "angle", 120},
        {"velocity: 3 m/s [N30°E]", "angle", 60},
        {"velocity: 3 m/s on a bearing of 120°", "angle", -30},
        {"velocity: 3 m/s at 20° below the horizontal", "angle", -20},
        {"velocity: 3 m/s at 20° above the negative x-axis", "angle", 160},
        {"velocity: 3 m/s at 20° clockwise from the +y axis", "angle", 70},
        {"velocity: 3 m/s in the −x direction", "angle", 180},
        {"velocity: 5 m/s at -40", "angle", -40},
        {"velocity: 동쪽 3 m/s", "speed", 3},
        {"velocity: 왼쪽으로 시속 36 km", "speed", 10},
        {"velocity: 3 m/s 연직 아래 방향", "angle", -90},
        {"velocity: 서쪽에서 남쪽으로 30도 방향으로 3 m/s", "angle", 210},
        {"{speed: 1, angle: 28° south of east}", "angle", -28},
        {"{velocity: 2 m/s, angle: west}", "speed", 2},
        {"speed: -3", "speed", 3},
        {"speed: -3", "angle", 180},
        {"after: {momentum: 4 N s north}", "after.angle", 90},
        {"after: {momentum: (3 i − 4 j) kg m/s}", "after.momentum", 5},
        {"after: {momentum: (−2 i + 2 j) N s}", "after.angle", 135},
        {"after: 1.5 m/s at 45°", "after.speed", 1.5},
        {"spin: 2 rev/s clockwise", "spin", -4 * MATHS_PI},
        {"spin: 반시계 방향으로 30 rpm", "spin", MATHS_PI},
    };
    assert_examples(examples, COUNT_OF(examples));
}

TEST(a_velocity_with_no_direction_is_a_pair)
{
    static const Example examples[] = {
        {"velocity: -0.3 m/s", "velocity.1", -0.3},
        {"velocity: -0.3 m/s", "velocity.2", 0},
        {"velocity: (3 i − 4 j) cm/s", "velocity.1", 0.03},
        {"velocity: (3 i − 4 j) cm/s", "velocity.2", -0.04},
        {"velocity: (2 m/s) ĵ − (36 km/h) î", "velocity.1", -10},
        {"velocity: -j", "velocity.2", -1},
        {"position: 1e-3i+2j", "position.1", 1e-3},
        {"after: {speed: ? = −4 m/s}", "after.velocity.1", -4},
        {"after: rest", "after.velocity.1", 0},
        {"after: [1, 2]", "after.velocity.2", 2},
    };
    assert_examples(examples, COUNT_OF(examples));
}

TEST(weights_sums_and_references_work_out)
{
    static const Example examples[] = {
        {"mass: 98 N", "mass", 10},
        {"mass: 49 N + 49 N", "mass", 10},
        {"mass: 40 kg + 500 g", "mass", 40.5},
        {"mass: 3 x 100 g", "mass", 0.3},
        {"mass: 1.5 × Cart 1.mass", "mass", 4.5},
        {"mass: 20 kg − Cart 1.mass − C.mass", "mass", 16},
        {"mass: Cart 1.mass / 2 / 3", "mass", 0.5},
        {"mass: 2 × 10^3 kg + 2 * (1 kg + balls.C.mass)", "mass", 2004},
        {"speed: Cart 1.speed / 2 west", "speed", 2.5},
        {"speed: 12 kg m/s / Cart 1.mass", "speed", 4},
        {"{speed: 1, angle: 90° - 30°}", "angle", 60},
        {"drop: Cart 1.mass * gravity / C.spring.stiffness", "drop", 0.147},
        {"{mass: 2 * B.radius / 1 m * 1 kg, radius: 2 * B.drop, drop: 5 cm}", "mass", 0.2},
    };
    assert_examples(examples, COUNT_OF(examples));
}

TEST(an_unknown_keeps_its_unit_its_claim_and_its_place)
{
    Tree tree = conformed("title: Why? # really?\n"
                          "balls: [{mass: ?, speed: ? km/h, spin: Unknown, friction: \"?\"},\n"
                          "  {after: {speed: ? = 4.58 m/s, energy: ? kJ = 2.5 ± 10%}, end: ?},\n"
                          "  {after: {velocity: ? = (3, 4) cm/s}, end: ? = 2 m/s west}]\n"
                          "total: {energy_lost: ? %}",
                          NULL);
    assert_string_equal(at(&tree, "title")->text, "Why?");
    assert_true(at(&tree, "balls.1.mass")->unknown && at(&tree, "balls.1.spin")->unknown &&
                at(&tree, "balls.1.friction")->unknown);
    assert_int_equal(at(&tree, "balls.1.friction")->place.column, 59);
    assert_string_equal(at(&tree, "balls.1.speed")->notation->unit, "km/h");
    assert_null(at(&tree, "balls.1.speed")->notation->claim_text);
    assert_near(at(&tree, "balls.2.after.speed")->notation->claim, 4.58, 0);
    assert_near(at(&tree, "balls.2.after.speed")->notation->precision, 0.005, 0);
    assert_near(at(&tree, "balls.2.after.energy")->notation->precision, 250, 1e-9);
    assert_true(at(&tree, "balls.2.end.velocity")->unknown);
    assert_true(at(&tree, "balls.2.end.velocity.2")->unknown);
    assert_near(at(&tree, "balls.3.after.velocity.2")->notation->claim, 0.04, 0);
    assert_near(at(&tree, "balls.3.end.angle")->notation->claim, 180, 0);
    assert_true(at(&tree, "total.energy_lost")->notation->is_percentage);
    tree_free(&tree);
}

TEST(a_formula_follows_the_unknowns_that_it_names)
{
    Tree tree = conformed("balls: [{mass: 10.0 kg - B.mass}, {mass: 2 * C.mass}, {mass: ?},\n"
                          "  {mass: 4.0 kg + 0.25 kg}]",
                          NULL);
    at(&tree, "balls.3.mass")->number = 1.5;
    assert_true(formulas_refresh(tree.root));
    assert_near(at(&tree, "balls.1.mass")->number, 7, 0);
    at(&tree, "balls.3.mass")->number = 6;
    assert_false(formulas_refresh(tree.root));
    assert_near(at(&tree, "balls.4.mass")->notation->precision, 0.055, 1e-15);
    tree_free(&tree);
}

TEST(a_setting_changes_one_part_of_a_directed_velocity)
{
    static const struct {
        const char *typed, *setting;
        double speed, angle;
    } examples[] = {
        {"velocity: 2 m/s north", "A.speed=5", 5, 90},
        {"velocity: 2 m/s north", "A.angle=west", 2, 180},
        {"{speed: 2, angle: 30}", "A.velocity=4 m/s south", 4, -90},
        {"{speed: 2, angle: 30}", "A.speed=-4", 4, 180},
    };
    for (int i = 0; i < COUNT_OF(examples); i++) {
        char *text = string_printf("balls:\n- %s", examples[i].typed);
        Tree tree = conformed(text, examples[i].setting);
        assert_null(at(&tree, "balls.1.velocity"));
        assert_near(at(&tree, "balls.1.speed")->number, examples[i].speed, 0);
        assert_near(at(&tree, "balls.1.angle")->number, examples[i].angle, 0);
        tree_free(&tree);
        free(text);
    }
}

TEST(round_thousands_are_read_with_a_warning)
{
    Tree tree = conformed("title: 1,5 kg\nballs: [{mass: 150,000 kg}]", NULL);
    assert_near(at(&tree, "balls.1.mass")->number, 150000, 0);
    assert_contains(tree.diagnostics.list.items[0].message, "thousands");
    tree_free(&tree);
}

TEST(json_reads_however_it_is_laid_out_or_escaped)
{
    Tree tree =
        conformed("\t{\"title\"\n\t:\t\"\\ud83c\\uDFB1 \\\\ud83c a\\/b\",\"seed\":1E1}\t", NULL);
    assert_string_equal(at(&tree, "title")->text, "🎱 \\ud83c a/b");
    assert_near(at(&tree, "seed")->number, 10, 0);
    tree_free(&tree);
    tree = conformed("title: '\\ud83c\\udfb1'", NULL);
    assert_string_equal(at(&tree, "title")->text, "\\ud83c\\udfb1");
    tree_free(&tree);
}

TEST(a_question_may_run_over_lines_that_start_like_keys)
{
    Tree tree = conformed("question: A cart moves\n  at 5 m/s and stops\n  after 2 s?", NULL);
    assert_string_equal(at(&tree, "question")->text, "A cart moves at 5 m/s and stops after 2 s?");
    tree_free(&tree);
}

#define BALL "balls:\n- position: [0, 0]\n  "

TEST(what_cannot_be_read_one_way_is_refused)
{
    static const Refusal refusals[] = {
        {BALL "mass: 150,000 kg\n  speed: 0,5", "also has decimal commas"},
        {BALL "mass: 5-2 kg", "not a number"},
        {BALL "mass: 2.0 +- 0.1 kg", "within"},
        {BALL "mass: 7.0 × 106 kg", "no ^"},
        {BALL "mass: 2 kg + 3 m", "different kinds"},
        {BALL "mass: 2 kg * 3 m", "does not work out as a mass"},
        {BALL "mass: 40 + 500 g", "has no unit"},
        {BALL "mass: 1 kg / (2 - 2)", "division by zero"},
        {BALL "mass: 2 * Z.mass", "no ball"},
        {BALL "mass: 2 * A.mas", "did you mean \"mass\""},
        {BALL "mass: 2 * A.mass", "depends on itself"},
        {BALL "radius: 2 * A.drop", "A.drop is not given"},
        {BALL "speed: 2 * A.after.speed", "depend on the outcome"},
        {BALL "mass: 1 kg - B.mass\n- {mass: 2, position: [5, 0]}", "comes to"},
        {BALL "mass: (((((((((((((((((1)))))))))))))))))", "more than 16 deep"},
        {BALL "mass: ? m", "no unit of a mass"},
        {BALL "mass: ? = heavy", "claimed answer"},
        {BALL "mass: 60 N\ngravity: ?", "known gravity"},
        {BALL "speed: 3 m/s west\n  angle: 30", "give the direction once"},
        {BALL "speed: -3\n  angle: 30", "negative when it has a direction"},
        {BALL "speed: 3 m/s at 30° to the horizontal", "north of east"},
        {BALL "speed: 3 m/s at 30° west of east", "north of east"},
        {BALL "velocity: 3,5", "two values"},
        {BALL "rise: 3 cm", "belongs under after"},
        {BALL "icon: lory", "did you mean \"lorry\""},
        {BALL "name: \"\\ud83c\"", "damaged letter"},
        {BALL "mass: 1\nduration: ?", "cannot be asked for"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), "");
}

TEST(a_chain_of_formulas_has_a_limit)
{
    for (int step = -1; step <= 1; step += 2) {
        Buffer text = {0};
        buffer_append_string(&text, "balls:\n");
        for (int i = 0; i < 18; i++) {
            buffer_printf(&text, "- {position: [%d, 0]", i);
            buffer_printf(&text, i + step < 0 || i + step > 17 ? "}\n" : ", mass: %c.mass}\n",
                          'A' + i + step);
        }
        assert_refused(text.bytes, NULL, "shorten the chain");
        buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_direction_in_words_becomes_an_angle),
        cmocka_unit_test(a_velocity_with_no_direction_is_a_pair),
        cmocka_unit_test(weights_sums_and_references_work_out),
        cmocka_unit_test(an_unknown_keeps_its_unit_its_claim_and_its_place),
        cmocka_unit_test(a_formula_follows_the_unknowns_that_it_names),
        cmocka_unit_test(a_setting_changes_one_part_of_a_directed_velocity),
        cmocka_unit_test(round_thousands_are_read_with_a_warning),
        cmocka_unit_test(json_reads_however_it_is_laid_out_or_escaped),
        cmocka_unit_test(a_question_may_run_over_lines_that_start_like_keys),
        cmocka_unit_test(what_cannot_be_read_one_way_is_refused),
        cmocka_unit_test(a_chain_of_formulas_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
