#include "cli/command_line.h"
#include "cli/option_table.h"
#include "support/run.h"
#include "support/testing.h"

static CommandLine accepted(const char *const *words)
{
    CommandLine line;
    Diagnostics diagnostics = {0};
    if (command_line_parse(&line, words, &diagnostics) != STATUS_OK) {
        fail_msg("%s", diagnostics.list.items[0].message);
    }
    diagnostics_free(&diagnostics);
    return line;
}

static void assert_refused(const char *const *words, const char *message)
{
    CommandLine line;
    Diagnostics diagnostics = {0};
    assert_int_equal(command_line_parse(&line, words, &diagnostics), STATUS_BAD_INPUT);
    assert_int_equal(diagnostics.list.count, 1);
    assert_contains(diagnostics.list.items[0].message, message);
    diagnostics_free(&diagnostics);
    command_line_free(&line);
}

TEST(options_that_are_not_given_say_so)
{
    CommandLine line = accepted(WORDS("still", "a.yaml"));
    const Options *options = &line.options;
    assert_string_equal(line.command->name, "still");
    assert_true(options->frame < 0 && options->at < 0 && options->within < 0);
    assert_true(options->collision == 0 && options->strobe == 0 && !options->output);
    assert_true(options->threads >= 1);
    command_line_free(&line);
}

TEST(values_follow_a_space_or_an_equals_sign_in_any_order)
{
    CommandLine line = accepted(WORDS("render", "--part=2/4", "--csv", "excel-eu", "a.yaml",
                                      "--pipe", "yuv", "--threads=3", "--no-log", "-o", "a=b.mp4"));
    const Options *options = &line.options;
    assert_string_equal(options->operands.items[0], "a.yaml");
    assert_string_equal(options->output, "a=b.mp4");
    assert_true(options->part == 2 && options->part_count == 4 && options->threads == 3);
    assert_true(options->csv == CSV_OPTION_EXCEL_EU && options->pipe_yuv && options->no_log);
    assert_false(options->json || options->quiet || options->question);
    command_line_free(&line);
}

TEST(size_and_fps_become_settings_in_the_order_typed)
{
    CommandLine line = accepted(
        WORDS("render", "a.yaml", "--size", "640x360", "--set=title=E=mc2", "--fps", "29.97"));
    assert_int_equal(line.options.settings.count, 3);
    assert_string_equal(line.options.settings.items[0], "video.size=640x360");
    assert_string_equal(line.options.settings.items[1], "title=E=mc2");
    assert_string_equal(line.options.settings.items[2], "video.fps=29.97");
    command_line_free(&line);
}

TEST(times_and_ratios_take_units)
{
    CommandLine still = accepted(WORDS("still", "a.yaml", "--at", "250 ms", "--strobe", "1/8"));
    assert_near(still.options.at, 0.25, 0);
    assert_near(still.options.strobe, 0.125, 0);
    command_line_free(&still);
    CommandLine audit = accepted(WORDS("audit", "a.csv", "--within", "5%"));
    assert_near(audit.options.within, 0.05, 1e-17);
    command_line_free(&audit);
}

TEST(names_may_start_with_a_dash)
{
    CommandLine line = accepted(WORDS("verify", "--out", "-here", "--", "--json", "-a.yaml"));
    assert_string_equal(line.options.out_folder, "-here");
    assert_int_equal(line.options.file_count, 2);
    assert_string_equal(line.options.operands.items[0], "--json");
    assert_false(line.options.json);
    command_line_free(&line);
}

TEST(an_action_is_not_counted_among_the_files)
{
    CommandLine line = accepted(WORDS("golden", "--dir", "g", "check", "a.yaml"));
    assert_int_equal(line.options.operands.count, 2);
    assert_int_equal(line.options.file_count, 1);
    command_line_free(&line);
}

TEST(misspellings_get_a_suggestion)
{
    assert_refused(WORDS("redner", "a.yaml"), "did you mean 'render'?");
    assert_refused(WORDS("render", "a.yaml", "--sise", "2x2"), "did you mean --size?");
    assert_refused(WORDS("render", "a.yaml", "-fps=30"), "did you mean --fps?");
    assert_refused(WORDS("render", "a.yaml", "--output", "a.mp4"), "did you mean -o?");
    assert_refused(WORDS("render", "a.yaml", "—quiet"), "did you mean --quiet?");
    assert_refused(WORDS("render", "a.yaml", "--zzzzzz"), "'carom render --help'");
    assert_refused(WORDS("configs/oblique.yaml"), "'carom render configs/oblique.yaml'");
    assert_refused(WORDS("--quiet", "render", "a.yaml"), "the command must come first");
}

TEST(an_option_of_another_command_is_refused)
{
    assert_refused(WORDS("verify", "a.yaml", "-o", "a.mp4"),
                   "it is for render, still, sheet, join");
    assert_refused(WORDS("render", "a.yaml", "--frame", "3"), "render does not take --frame");
}

TEST(wrong_values_are_refused_with_what_is_wanted)
{
    assert_refused(WORDS("render", "a.yaml", "--out"), "--out needs a value");
    assert_refused(WORDS("render", "a.yaml", "--out", ""), "--out needs a value");
    assert_refused(WORDS("render", "a.yaml", "--out", "--json"), "--out needs a value");
    assert_refused(WORDS("render", "a.yaml", "--json=no"), "--json takes no value");
    assert_refused(WORDS("render", "a.yaml", "--set", "mass"), "KEY=VALUE");
    assert_refused(WORDS("render", "a.yaml", "--csv", "tsv"), "standard, excel or excel-eu");
    assert_refused(WORDS("render", "a.yaml", "--pipe", "rgb"), "png or yuv");
    assert_refused(WORDS("render", "a.yaml", "--threads", "0"), "from 1");
    assert_refused(WORDS("render", "a.yaml", "--part", "5/4"), "K/N");
    assert_refused(WORDS("render", "a.yaml", "--part", "1"), "K/N");
    assert_refused(WORDS("render", "a.yaml", "--trajectory", "0"), "above 0");
    assert_refused(WORDS("still", "a.yaml", "--at", "3 kg"), "a time");
    assert_refused(WORDS("still", "a.yaml", "--at", "-1"), "0 or more");
    assert_refused(WORDS("still", "a.yaml", "--frame", "1.5"), "a whole number");
    assert_refused(WORDS("still", "a.yaml", "--frame", "99999999999999999999"), "a whole number");
    assert_refused(WORDS("still", "a.yaml", "--collision", "0"), "from 1");
}

TEST(operands_are_counted)
{
    assert_refused(WORDS("render"), "render needs a scenario file");
    assert_refused(WORDS("render", "my", "lesson.yaml"), "put quotes around");
    assert_refused(WORDS("verify", "a.yaml", "--set", "duration=3", "ms"), "\"duration=3 ms\"");
    assert_refused(WORDS("golden", "check", "a.yaml", "seed=2"), "write --set seed=2");
    assert_refused(WORDS("golden", "a.yaml"), "check|update");
    assert_refused(WORDS("golden", "check"), "golden needs a scenario file");
    assert_refused(WORDS("schema", "a.yaml"), "remove 'a.yaml'");
}

TEST(no_row_of_the_option_table_hides_another)
{
    for (const Command *command = COMMAND_TABLE; command->name; command++) {
        for (const OptionRow *row = OPTION_TABLE; row->name; row++) {
            if (row->commands & command->bit) {
                assert_ptr_equal(option_find(row->name, command->bit), row);
                assert_int_equal(!row->value, !row->type);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_that_are_not_given_say_so),
        cmocka_unit_test(values_follow_a_space_or_an_equals_sign_in_any_order),
        cmocka_unit_test(size_and_fps_become_settings_in_the_order_typed),
        cmocka_unit_test(times_and_ratios_take_units),
        cmocka_unit_test(names_may_start_with_a_dash),
        cmocka_unit_test(an_action_is_not_counted_among_the_files),
        cmocka_unit_test(misspellings_get_a_suggestion),
        cmocka_unit_test(an_option_of_another_command_is_refused),
        cmocka_unit_test(wrong_values_are_refused_with_what_is_wanted),
        cmocka_unit_test(operands_are_counted),
        cmocka_unit_test(no_row_of_the_option_table_hides_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
