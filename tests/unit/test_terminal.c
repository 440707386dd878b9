/* Standard error is pointed at a pseudo-terminal or a pipe, and what arrives there is read. */
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "support/testing.h"

typedef enum {
    TO_PIPE,
    TO_TERMINAL
} Destination;

enum {
    COLUMNS = 40,
    LONGER_THAN_A_QUICK_JOB = 450000 /* microseconds */
};

static void open_terminal(int ends[2])
{
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0);
    ends[1] = open(ptsname(ends[0]), O_WRONLY | O_NOCTTY);
    assert_int_equal(ioctl(ends[1], TIOCSWINSZ, &(struct winsize){.ws_col = COLUMNS}), 0);
}

static Buffer printed_by(void (*action)(void), Destination destination)
{
    int ends[2];
    if (destination == TO_TERMINAL) {
        open_terminal(ends);
    } else {
        assert_int_equal(pipe(ends), 0);
    }
    int saved = dup(STDERR_FILENO);
    dup2(ends[1], STDERR_FILENO);
    action();
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(ends[1]);

    Buffer text = {0};
    char byte;
    while (read(ends[0], &byte, 1) == 1) {
        buffer_append(&text, &byte, 1);
    }
    close(ends[0]);
    return text;
}

static bool uses_escapes(void (*action)(void), Destination destination)
{
    Buffer text = printed_by(action, destination);
    bool found = strchr(buffer_string(&text), '\033');
    buffer_free(&text);
    return found;
}

static void report_an_error(void)
{
    Diagnostics diagnostics = {0};
    diagnostics_error(&diagnostics, NOWHERE, "wrong");
    terminal_report(&diagnostics);
    terminal_report(&diagnostics);
    diagnostics_free(&diagnostics);
}

static void work_slowly(bool quiet)
{
    Progress *progress = progress_create("Rendering", quiet);
    usleep(LONGER_THAN_A_QUICK_JOB);
    progress_update(progress, 0.5);
    progress_destroy(progress);
}

static void work_aloud(void)
{
    work_slowly(false);
}

static void work_quietly(void)
{
    work_slowly(true);
}

TEST(a_message_is_reported_once)
{
    Buffer text = printed_by(report_an_error, TO_PIPE);
    assert_string_equal(buffer_string(&text), "carom: error: wrong\n");
    buffer_free(&text);
}

TEST(colour_needs_a_capable_terminal_and_no_NO_COLOR)
{
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", "", 1);
    assert_true(uses_escapes(report_an_error, TO_TERMINAL));
    assert_false(uses_escapes(report_an_error, TO_PIPE));
    setenv("NO_COLOR", "1", 1);
    assert_false(uses_escapes(report_an_error, TO_TERMINAL));
    unsetenv("NO_COLOR");
    setenv("TERM", "dumb", 1);
    assert_false(uses_escapes(report_an_error, TO_TERMINAL));
}

TEST(progress_shows_the_time_left_on_one_line_and_is_wiped)
{
    setenv("TERM", "xterm", 1);
    Buffer text = printed_by(work_aloud, TO_TERMINAL);
    const char *bar = buffer_string(&text);
    assert_contains(bar, "\rRendering [###---]  50%");
    assert_contains(bar, " left ");
    assert_in_range(strcspn(bar + 1, "\r"), 1, COLUMNS - 1);
    char *wipe = string_printf("\r%*s\r", COLUMNS - 1, "");
    assert_contains(bar, wipe);
    free(wipe);
    buffer_free(&text);
}

TEST(progress_stays_out_of_pipes_and_quiet_runs)
{
    setenv("TERM", "xterm", 1);
    Buffer piped = printed_by(work_aloud, TO_PIPE);
    Buffer quiet = printed_by(work_quietly, TO_TERMINAL);
    assert_string_equal(buffer_string(&piped), "");
    assert_string_equal(buffer_string(&quiet), "");
    buffer_free(&piped);
    buffer_free(&quiet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_reported_once),
        cmocka_unit_test(colour_needs_a_capable_terminal_and_no_NO_COLOR),
        cmocka_unit_test(progress_shows_the_time_left_on_one_line_and_is_wiped),
        cmocka_unit_test(progress_stays_out_of_pipes_and_quiet_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
