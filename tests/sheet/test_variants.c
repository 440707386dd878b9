/* Versions of a problem: their numbers, their questions and their answers. */
#include <stdio.h>
#include <string.h>

#include "sheet/numerals.h"
#include "sheet/variants.h"
#include "support/lessons.h"
#include "support/testing.h"

#define CARTS                                                                                      \
    "restitution: stick\nmeet: {}\nballs:\n"                                                       \
    "  - {name: A, mass: 500 g, speed: 0.60 m/s, after: {speed: ? = 0.150 m/s}}\n"                 \
    "  - {name: B, mass: 1.5 kg}\n"

enum {
    VERSIONS = 6
};

typedef struct {
    Lesson lesson;
    Exercise original;
    Variants *variants;
    Diagnostics diagnostics;
} Trial;

static void begin(Trial *trial, const char *yaml, uint64_t seed)
{
    *trial = (Trial){.lesson = lesson_from_yaml("%s", yaml)};
    assert_int_equal(exercise_verify(&trial->original, &trial->lesson, &trial->diagnostics),
                     STATUS_OK);
    assert_true(exercise_passed(&trial->original));
    trial->variants =
        variants_create(&trial->original, (LessonSource){.path = "a.yaml", .text = yaml}, seed,
                        &trial->diagnostics);
}

static const Exercise *next(Trial *trial)
{
    const Exercise *exercise;
    assert_int_equal(variants_next(trial->variants, &exercise, &trial->diagnostics), STATUS_OK);
    assert_true(exercise_passed(exercise));
    return exercise;
}

/* `warning` is NULL if there should be none. */
static void end(Trial *trial, const char *warning)
{
    assert_int_equal(trial->diagnostics.list.count, warning != NULL);
    if (warning) {
        assert_contains(trial->diagnostics.list.items[0].message, warning);
    }
    variants_destroy(trial->variants);
    exercise_free(&trial->original);
    lesson_free(&trial->lesson);
    diagnostics_free(&trial->diagnostics);
}

static double value(const Exercise *exercise, const char *path)
{
    const Variable *variable = exercise_variable(exercise, 0, path);
    assert_non_null(variable);
    return variable->value.x;
}

/* The numbers in a text, read without the code under test. */
static void read_numbers(const char *text, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *rest;
        text += strcspn(text, "0123456789");
        assert_true(*text != '\0');
        numbers[i] = strtod(text, &rest);
        text = rest;
    }
}

TEST(reads_numbers_as_teachers_write_them)
{
    static const struct {
        const char *text;
        double size;
        Dimension dimension;
    } cases[] = {
        {"a 2-kg ball", 2, DIMENSION_MASS},
        {"a 1,500 kg car", 1500, DIMENSION_MASS},
        {"at 0,5 m/s, and", 0.5, DIMENSION_SPEED},
        {"at −72 km/h.", 20, DIMENSION_SPEED},
        {"at 1.50 × 10⁷ m/s hits", 1.5e7, DIMENSION_SPEED},
        {"at 1.5 x 10^7 m/s hits", 1.5e7, DIMENSION_SPEED},
        {"with 6 kg m/s east", 6, DIMENSION_MOMENTUM},
        {"m1 = 250 grams", 0.25, DIMENSION_MASS},
        {"at 30° to it", 30, DIMENSION_ANGLE},
        {"500 g인 수레", 0.5, DIMENSION_MASS},
        {"0.10초 만에", 0.1, DIMENSION_TIME},
        {"has 3 marbles", 3, DIMENSION_NUMBER},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Numerals found = numerals_find(cases[i].text, "");
        if (found.count != 1 || found.items[0].dimension != cases[i].dimension) {
            fail_msg("misread: %s", cases[i].text);
        }
        assert_near(found.items[0].size, cases[i].size, 1e-12 * cases[i].size);
        ARRAY_FREE(&found);
    }
}

TEST(rewrites_digits_and_the_article_and_nothing_else)
{
    const char *text = "An 80 kg man and a 5,0 kg sack. Cart A 10 m off";
    Numerals found = numerals_find(text, "");
    Buffer out = {0};
    assert_true(numerals_rewrite(&out, text, &found, (double[]){0.75, 1.65, 0.8}));
    assert_string_equal(out.bytes, "A 60 kg man and an 8,25 kg sack. Cart A 8 m off");
    assert_false(numerals_rewrite(&out, text, &found, (double[]){1, 1 / 3.0, 1}));
    buffer_free(&out);
    ARRAY_FREE(&found);
}

TEST(a_question_solved_from_its_own_words_gives_its_key)
{
    static const char *const files[] = {
        CARTS "question: A 0.5 kg cart at 60 cm/s sticks to one of 1500 g. How fast do they go?\n"
              "expect: [{ball: B, speed: 0.150}]\n",
        CARTS "question: 0.5 kg인 수레가 60 cm/s로 달려 1500 g인 수레에 붙었다.\n"};
    for (int file = 0; file < COUNT_OF(files); file++) {
        Trial trial;
        begin(&trial, files[file], 0);
        double answers[VERSIONS + 1] = {0.15};
        for (int i = 1; i <= VERSIONS; i++) {
            const Exercise *version = next(&trial);
            double n[3];
            read_numbers(version->question, n, 3);
            answers[i] = value(version, "A.after.speed");
            assert_near(answers[i], n[0] * n[1] / 100 / (n[0] + n[2] / 1000), 1e-12);
            assert_near(remainder(n[0], 0.05) + remainder(n[1], 5) + remainder(n[2], 100), 0, 1e-9);
            assert_contains(exercise_variable(version, 0, "A.mass")->typed, "0 g");
            for (int earlier = 0; earlier < i; earlier++) {
                assert_true(fabs(answers[i] - answers[earlier]) > 1e-6);
            }
        }
        end(&trial, NULL);
    }
}

TEST(a_question_that_cannot_follow_gives_way_to_the_givens)
{
    static const char *const files[][2] = {
        {CARTS "question: 500 g at 0.60 m/s hits 1.5 kg. Show that they go at 0.15 m/s.", "(0.15)"},
        {CARTS "question: 500 g at 0.60 m/s hits 1.5 kg, three times as much.", "times"},
        {CARTS "question: How fast do they go?", "no number"},
        {CARTS "question: 500 g at 0.60 m/s hits 1.5 kg.\nvideo: {quiz: {choices: [Slow, Fast]}}",
         "choices"}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        Trial trial;
        begin(&trial, files[i][0], 0);
        const Exercise *version = next(&trial);
        assert_string_equal(version->question, "");
        assert_null(version->quiz);
        assert_true(value(version, "B.mass") != 1.5);
        end(&trial, files[i][1]);
    }
}

TEST(what_may_be_said_in_words_stays)
{
    Trial trial;
    begin(&trial, CARTS "question: (1) A 500 g cart at 0.60 m/s hits one a kilogram heavier.", 0);
    const Exercise *version = next(&trial);
    assert_contains(version->question, "(1) A 500 g cart");
    assert_near(value(version, "B.mass"), 1.5, 0);
    assert_true(value(version, "A.speed") != 0.6);
    end(&trial, NULL);

    begin(&trial,
          "question: A 1 kg ball at 2 m/s hits an equal one.\nmeet: {}\n"
          "balls: [{mass: 1 kg, speed: 2 m/s}, {after: {speed: ?}}]",
          0);
    assert_contains(next(&trial)->question, "A 1 kg ball");
    end(&trial, NULL);
}

TEST(the_story_stays_the_same)
{
    Trial trial;
    begin(&trial,
          "restitution: 0.5\nmeet: {}\nballs:\n"
          "  - {name: A, mass: 2 kg, velocity: 3 m/s right, after: {velocity: ?}}\n"
          "  - {name: B, mass: 2.2 kg, velocity: 3 m/s left, after: {velocity: ?}}\n",
          0);
    for (int i = 0; i < VERSIONS; i++) {
        const Exercise *version = next(&trial);
        const Ball *balls = version->lesson->panels[0].model.balls.items;
        assert_true(balls[0].mass < balls[1].mass && balls[0].velocity.x != 3);
        assert_near(balls[0].velocity.x, -balls[1].velocity.x, 0);
        assert_near(value(version, "restitution"), 0.5, 0);
        assert_true(value(version, "A.after.velocity") < 0);
        assert_true(value(version, "B.after.velocity") > 0);
    }
    end(&trial, NULL);
}

TEST(a_draw_with_no_solution_is_drawn_again)
{
    /* Most other masses leave the third piece none. */
    Trial trial;
    begin(&trial,
          "explosions: {}\nballs:\n  - {name: A, mass: 1.0 kg, after: 12 m/s east}\n"
          "  - {name: B, mass: 2.0 kg, after: 8.0 m/s north}\n"
          "  - {name: C, mass: 3.2 kg − A.mass − B.mass, after: {speed: ?}}\n",
          0);
    for (int i = 0; i < VERSIONS; i++) {
        const Exercise *version = next(&trial);
        double momentum = hypot(value(version, "A.mass") * value(version, "A.after.speed"),
                                value(version, "B.mass") * value(version, "B.after.speed"));
        double speed = value(version, "C.after.speed");
        assert_near(speed, momentum / value(version, "C.mass"), 1e-6);
        assert_true(speed >= 25 && speed <= 400);
    }
    end(&trial, NULL);
}

TEST(compared_values_and_a_formulas_factor_stay)
{
    Trial trial;
    begin(&trial,
          "meet: {}\ncompare: {A.speed: [2 m/s, 5 m/s]}\nballs:\n"
          "  - {name: A, mass: 2 kg, after: {speed: ?}}\n  - {name: B, mass: 2 × A.mass}\n",
          0);
    const Exercise *version = next(&trial);
    assert_true(value(version, "A.mass") != 2);
    assert_near(value(version, "B.mass"), 2 * value(version, "A.mass"), 1e-12);
    assert_near(exercise_variable(version, 1, "A.after.speed")->value.x, 5.0 / 3, 1e-9);
    end(&trial, NULL);
}

TEST(says_so_when_it_keeps_the_files_own_numbers)
{
    Trial trial;
    begin(&trial,
          "duration: 1\nbox: {width: 4, height: 4}\nfill: {count: 5, radius: 0.1, speed: 1}\n", 0);
    assert_ptr_equal(next(&trial), &trial.original);
    end(&trial, "every version has the file's own numbers");

    begin(&trial, "balls: [{speed: 1 m/s, after: rest}]\npush: {impulse: ?}\n", 0);
    int versions = 0;
    while (versions < 100 && next(&trial) != &trial.original) {
        versions++;
    }
    assert_in_range(versions, 9, 10); /* 0.6 to 1.6 m/s */
    end(&trial, "ask for fewer versions");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_numbers_as_teachers_write_them),
        cmocka_unit_test(rewrites_digits_and_the_article_and_nothing_else),
        cmocka_unit_test(a_question_solved_from_its_own_words_gives_its_key),
        cmocka_unit_test(a_question_that_cannot_follow_gives_way_to_the_givens),
        cmocka_unit_test(what_may_be_said_in_words_stays),
        cmocka_unit_test(the_story_stays_the_same),
        cmocka_unit_test(a_draw_with_no_solution_is_drawn_again),
        cmocka_unit_test(compared_values_and_a_formulas_factor_stay),
        cmocka_unit_test(says_so_when_it_keeps_the_files_own_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
