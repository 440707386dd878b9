/* The manual's scenarios run, its command lines parse, and its links lead somewhere. */
#include <string.h>
#include <wordexp.h>

#include "base/figure.h"
#include "base/paths.h"
#include "cli/command_line.h"
#include "cli/option_table.h"
#include "scenario/keys/keys.h"
#include "scenario/limits.h"
#include "sim/sim.h"
#include "support/each_file.h"
#include "support/run.h"
#include "support/testing.h"

#define FENCE "```"

/* The line ends where a shell would take over. */
static void assert_parses(const char *text)
{
    char *command = string_printf("%.*s", (int)strcspn(text, "\n>|&#;\\"), text);
    wordexp_t words;
    assert_int_equal(wordexp(command, &words, WRDE_NOCMD), 0);
    CommandLine line;
    Diagnostics diagnostics = {0};
    if (command_line_parse(&line, (const char *const *)words.we_wordv + 1, &diagnostics) !=
        STATUS_OK) {
        fail_msg("%s: %s", command, diagnostics.list.items[0].message);
    }
    diagnostics_free(&diagnostics);
    command_line_free(&line);
    wordfree(&words);
    free(command);
}

static void assert_verifies(Scratch *scratch, const char *scenario)
{
    scratch_write(scratch, "example.yaml", scenario);
    Run run = run_carom(scratch, "verify", "example.yaml", "--no-log");
    if (run.status != 0 || *run.err) {
        fail_msg("status %d for this example:\n%s\n%s%s", run.status, scenario, run.err, run.out);
    }
}

/* `block` starts with the name of its language. */
static void check_block(Scratch *scratch, const char *block)
{
    if (strncmp(block, "yaml\n", strlen("yaml\n")) == 0) {
        assert_verifies(scratch, block + strlen("yaml\n"));
    } else if (strncmp(block, "sh\n", strlen("sh\n")) == 0) {
        for (const char *line = block; (line = strstr(line, "\ncarom ")); line++) {
            assert_parses(line + 1);
        }
    }
}

static void check_links(Scratch *scratch, const char *path, const char *page)
{
    const char *folder = scratch_keep(scratch, path_folder(path));
    for (const char *link = page; (link = strstr(link, "]("));) {
        link += 2;
        const char *target =
            scratch_keep(scratch, string_printf("%s/%.*s", folder, (int)strcspn(link, ")#"), link));
        if (strncmp(link, "http", strlen("http")) != 0 && !scratch_has(scratch, target)) {
            fail_msg("a link leads to %s, which is missing", target);
        }
    }
}

static void page_is_true(void **state)
{
    Scratch *scratch = scratch_create_named(basename(*state));
    const char *path = scratch_project_path(scratch, *state);
    const char *page = scratch_read(scratch, path, NULL);
    for (const char *start = strstr(page, FENCE); start;) {
        start += strlen(FENCE);
        const char *end = strstr(start, FENCE);
        if (!end) {
            fail_msg("a fence is not closed");
            break;
        }
        check_block(scratch, scratch_keep(scratch, strndup(start, (size_t)(end - start))));
        start = strstr(end + strlen(FENCE), FENCE);
    }
    check_links(scratch, path, page);
    scratch_destroy(scratch);
}

static void page_is_listed_in_the_readme(void **state)
{
    Scratch *scratch = scratch_create();
    assert_contains(scratch_read(scratch, scratch_project_path(scratch, "README.md"), NULL),
                    *state);
    scratch_destroy(scratch);
}

TEST(the_examples_in_the_help_parse)
{
    for (const Command *command = COMMAND_TABLE; command->name; command++) {
        for (int i = 0; i < MOST_EXAMPLES && command->examples[i]; i++) {
            assert_parses(command->examples[i]);
        }
    }
}

TEST(every_command_and_option_is_in_the_reference)
{
    Scratch *scratch = scratch_create();
    const char *page =
        scratch_read(scratch, scratch_project_path(scratch, "docs/commands.md"), NULL);
    for (const Command *command = COMMAND_TABLE; command->name; command++) {
        assert_contains(page, scratch_keep(scratch, string_printf("\n## %s\n", command->name)));
    }
    for (const OptionRow *row = OPTION_TABLE; row->name; row++) {
        const char *entry =
            scratch_keep(scratch, string_printf("| `%s%s", row->name, row->value ? " " : "`"));
        assert_contains(page, entry);
    }
    scratch_destroy(scratch);
}

static void assert_keys_explained(Scratch *scratch, const char *page, const Form *form)
{
    const Form *map = form->kind == FORM_LIST ? form->item : form;
    for (const Key *key = map->keys; key && key->name; key++) {
        assert_contains(page, scratch_keep(scratch, string_printf("`%s`", key->name)));
        if (strcmp(key->name, "video") != 0) {
            assert_keys_explained(scratch, page, key->form);
        }
    }
}

TEST(every_key_and_limit_is_in_the_reference)
{
    static const int64_t limits[] = {LIMIT_FILE_BYTES >> 20,
                                     LIMIT_NESTING,
                                     LIMIT_VALUES,
                                     LIMIT_BALLS,
                                     LIMIT_WALLS,
                                     LIMIT_STEPS,
                                     LIMIT_EVENTS,
                                     LIMIT_LARGEST_PICTURE,
                                     LIMIT_FPS,
                                     LIMIT_FRAMES,
                                     LIMIT_STROBE_IMAGES};
    Scratch *scratch = scratch_create();
    const char *page =
        scratch_read(scratch, scratch_project_path(scratch, "docs/scenario.md"), NULL);
    assert_keys_explained(scratch, page, &SCENARIO_FORM);
    for (int i = 0; i < COUNT_OF(limits); i++) {
        assert_contains(strstr(page, "## Limits"),
                        scratch_keep(scratch, string_printf(" %s", figure_count(limits[i]).text)));
    }
    scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_in_the_help_parse),
        cmocka_unit_test(every_command_and_option_is_in_the_reference),
        cmocka_unit_test(every_key_and_limit_is_in_the_reference),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    failures += run_test_on_each_file("{README.md,docs/*.md}", page_is_true);
    failures += run_test_on_each_file("docs/*.md", page_is_listed_in_the_readme);
    return failures != 0;
}
