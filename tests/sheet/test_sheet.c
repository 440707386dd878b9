/* carom sheet, as a teacher runs it. */
#include <string.h>

#include "base/memory.h"
#include "media/png.h"
#include "support/arithmetic.h"
#include "support/run.h"
#include "support/testing.h"
#include "words/sheet.h"

#define assert_lacks(text, part) assert_null(strstr((text), (part)))

#define CARTS                                                                                      \
    "meet: {}\nballs:\n"                                                                           \
    "  - {name: A, mass: 500 g, velocity: 0.60 m/s right, after: 0.15 m/s left}\n"                 \
    "  - {name: B, mass: 1.5 kg, after: {speed: ? = 0.250 m/s}}\n"

typedef struct {
    const char *whole;
    const char *problems, *key; /* without the pictures' bytes */
} Printed;

static const char *without_pictures(Scratch *scratch, const char *from, const char *to)
{
    Buffer text = {0};
    for (const char *at; (at = strstr(from, "base64,")) && at < to; from = strchr(at, '"')) {
        buffer_append(&text, from, (size_t)(at - from));
    }
    buffer_append(&text, from, (size_t)(to - from));
    return scratch_keep(scratch, text.bytes);
}

static Printed read_sheet(Scratch *scratch, const char *name)
{
    const char *whole = scratch_read(scratch, name, NULL);
    const char *start = strstr(whole, "<main>"), *key = strstr(whole, "<section class=\"key\"");
    assert_true(start && key);
    assert_lacks(key, "<section class=\"page\"");
    static const char *const never[] = {"<script", "<link", "url(", "@import", "http:", "{1}"};
    for (int i = 0; i < COUNT_OF(never); i++) {
        assert_lacks(whole, never[i]);
    }
    return (Printed){whole, without_pictures(scratch, start, key),
                     without_pictures(scratch, key, key + strlen(key))};
}

static Printed sheet_of(Scratch *scratch, const char *yaml)
{
    scratch_write(scratch, "a.yaml", yaml);
    Run run = run_carom(scratch, "sheet", "a.yaml");
    assert_exit(run, 0);
    assert_string_equal(run.err, "");
    return read_sheet(scratch, "out/a/a-sheet.html");
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

TEST(the_pupil_gets_the_givens_and_only_the_key_has_the_outcome)
{
    Scratch *scratch = scratch_create();
    Printed sheet = sheet_of(scratch, CARTS);
    static const char *const parts[] = {"Name", "Date", "500 g", "0.15 m/s", "Speed of B, after"};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(sheet.problems, parts[i]);
    }
    assert_lacks(sheet.problems, "0.25");
    assert_lacks(sheet.problems, "Strobe");
    assert_contains(sheet.key, "0.250 m/s");
    assert_contains(sheet.key, "Strobe");
    assert_true(arithmetic_check_page(sheet.key) > 0);

    const char *data = strstr(sheet.whole, "base64,") + strlen("base64,");
    scratch_write_bytes(scratch, "picture.txt", data, strcspn(data, "\""));
    assert_exit(run_program(scratch, "sh", "-c", "base64 -d picture.txt > picture.png"), 0);
    Image image;
    assert_true(png_load(scratch_path(scratch, "picture.png"), &image));
    assert_true(image.width >= 1500);
    free(image.pixels);
    scratch_destroy(scratch);
}

TEST(lists_the_givens_beside_a_question_only_if_it_leaves_one_out)
{
    Scratch *scratch = scratch_create();
    assert_contains(sheet_of(scratch, CARTS "question: How fast is B?").problems, "0.15 m/s");
    assert_lacks(sheet_of(scratch, CARTS "question: A comes back at 15 cm/s.").problems, "Given");
    scratch_destroy(scratch);
}

TEST(a_scene_that_asks_nothing_gets_a_task_and_a_strobe_to_measure)
{
    Scratch *scratch = scratch_create();
    Printed sheet = sheet_of(scratch, "meet: {}\nballs: [{speed: 2}, {mass: 3}]");
    assert_contains(sheet.problems, "by measuring the strobe picture");
    assert_int_equal(count_of(sheet.problems, "<img"), 2);
    assert_true(arithmetic_check_page(sheet.key) > 0);
    scratch_destroy(scratch);
}

TEST(a_comparison_is_one_problem_with_a_blank_and_a_solution_for_each_panel)
{
    Scratch *scratch = scratch_create();
    Printed sheet = sheet_of(scratch, "balls: [{mass: 80 kg, speed: 15 m/s, after: rest}]\n"
                                      "push: {force: ? kN}\n"
                                      "compare: {push.time: [8 ms, 40 ms], labels: [Hard, Soft]}");
    assert_contains(sheet.problems, "Hard: 8 ms<br>Soft: 40 ms");
    assert_int_equal(count_of(sheet.problems, "80 kg"), 1);
    assert_int_equal(count_of(sheet.problems, "<i></i>kN"), 2);
    assert_contains(sheet.key, "<strong>150 kN");
    assert_contains(sheet.key, "<strong>30.0 kN");
    scratch_destroy(scratch);
}

TEST(states_what_the_file_leaves_to_carom)
{
    Scratch *scratch = scratch_create();
    Printed sheet = sheet_of(scratch, "meet: {}\nrestitution: stick\nballs:\n  - {speed: 2 m/s}\n"
                                      "  - {mass: 3 kg, string: 1 m, after: {rise: ?}}");
    assert_contains(sheet.problems, "Take g as 9.81 m/s²");
    assert_contains(sheet.problems, "Mass of A</span><span>1 kg");
    assert_contains(sheet.problems, "stick together");
    scratch_destroy(scratch);
}

TEST(users_text_stays_text)
{
    Scratch *scratch = scratch_create();
    Printed sheet =
        sheet_of(scratch, "title: </title><u>\nquestion: '<u>{2} [a|b] & \"q\"'\nmeet: {}\n"
                          "balls: [{name: <u>, speed: 2, after: {speed: ?}}, {mass: 3}]\n"
                          "compare: {restitution: [1, 0.5], labels: [<u>, '\"><u>']}\n"
                          "video: {quiz: {choices: [<u>, b], answer: A}}");
    assert_lacks(sheet.whole, "<u>");
    assert_contains(sheet.problems, "&lt;u&gt;{2} [a|b] &amp; &quot;q&quot;");
    assert_contains(sheet.problems, "<li>&lt;u&gt;</li>");
    assert_contains(sheet.key, "Right choice: <b>A. &lt;u&gt;");
    scratch_destroy(scratch);
}

TEST(versions_depend_on_the_seed_and_not_on_their_number)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.yaml", CARTS);
    assert_exit(run_carom(scratch, "sheet", "a.yaml", "--versions", "1", "-o", "one.html"), 0);
    assert_exit(run_carom(scratch, "sheet", "a.yaml", "--versions", "2", "-o", "two.html"), 0);
    assert_exit(run_carom(scratch, "sheet", "a.yaml", "--versions=1", "--seed=9", "-o", "9.html"),
                0);
    Printed one = read_sheet(scratch, "one.html"), two = read_sheet(scratch, "two.html");
    assert_contains(two.problems, one.problems);
    assert_contains(two.problems, "Version B");
    assert_contains(two.key, "All the answers");
    assert_lacks(two.key, "✗");
    assert_string_not_equal(read_sheet(scratch, "9.html").problems, one.problems);
    scratch_destroy(scratch);
}

TEST(each_of_several_scenarios_keeps_its_language)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "en/a.yaml", CARTS);
    scratch_write(scratch, "ko/a.yaml", CARTS "video: {language: ko}");
    assert_exit(run_carom(scratch, "sheet", "en/a.yaml", "ko/a.yaml"), 0);
    Printed sheet = read_sheet(scratch, "out/sheet.html");
    assert_contains(sheet.problems, "<h1>1. Problem");
    assert_contains(sheet.problems, "lang=\"ko\">\n<p class=\"head\"><span>이름");
    assert_contains(sheet.key, "<h1>2. 문제");
    scratch_destroy(scratch);
}

TEST(a_bad_scenario_leaves_the_earlier_sheet)
{
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "a.yaml", CARTS);
    scratch_write(scratch, "wrong.yaml", CARTS "expect: [{collisions: 3}]");
    scratch_write(scratch, "typo.yaml", CARTS "gravty: 1");
    scratch_write(scratch, "s.html", "earlier");
    Run run = run_carom(scratch, "sheet", "a.yaml", "wrong.yaml", "-o", "s.html");
    assert_exit(run, 1);
    assert_contains(run.err, "no worksheet is written");
    run = run_carom(scratch, "sheet", "typo.yaml", "wrong.yaml", "-o", "s.html");
    assert_exit(run, 2);
    assert_contains(run.err, "typo.yaml:5:1");
    assert_contains(run.out, "wrong.yaml");
    assert_exit(run_launch(scratch, (Launch){.arguments = WORDS("sheet", "a.yaml", "-o", "s.html"),
                                             .file_size_limit = 4096}),
                3);
    assert_exit(run_carom(scratch, "sheet", "a.yaml", "-o", "s.pdf"), 2);
    assert_exit(run_carom(scratch, "sheet", "a.yaml", "--versions", "0", "-o", "s.html"), 2);
    assert_string_equal(scratch_read(scratch, "s.html", NULL), "earlier");
    assert_false(scratch_has(scratch, "s.pdf"));
    scratch_destroy(scratch);
}

TEST(has_every_phrase_in_korean)
{
    const char *english[sizeof(SheetWords) / sizeof(char *)], *korean[COUNT_OF(english)];
    memcpy(english, sheet_words(LANGUAGE_ENGLISH), sizeof english);
    memcpy(korean, sheet_words(LANGUAGE_KOREAN), sizeof korean);
    for (int i = 0; i < COUNT_OF(english); i++) {
        assert_string_not_equal(english[i], korean[i]);
        assert_int_equal(count_of(english[i], "{1}"), count_of(korean[i], "{1}"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pupil_gets_the_givens_and_only_the_key_has_the_outcome),
        cmocka_unit_test(lists_the_givens_beside_a_question_only_if_it_leaves_one_out),
        cmocka_unit_test(a_scene_that_asks_nothing_gets_a_task_and_a_strobe_to_measure),
        cmocka_unit_test(a_comparison_is_one_problem_with_a_blank_and_a_solution_for_each_panel),
        cmocka_unit_test(states_what_the_file_leaves_to_carom),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(versions_depend_on_the_seed_and_not_on_their_number),
        cmocka_unit_test(each_of_several_scenarios_keeps_its_language),
        cmocka_unit_test(a_bad_scenario_leaves_the_earlier_sheet),
        cmocka_unit_test(has_every_phrase_in_korean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
