#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/version.h"
#include "cli/command_line.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "platform/interrupt.h"

/* Otherwise an output file could take the number of a closed stream and receive its text. Opened
 * for reading only, the stand-in still makes writes fail. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

static Status run(const CommandLine *line)
{
    if (line->options.version) {
        puts("carom " CAROM_VERSION);
        return STATUS_OK;
    }
    if (line->options.help) {
        help_print(stdout, line->command);
        return STATUS_OK;
    }
    if (!line->command) {
        help_print(stderr, NULL);
        return STATUS_BAD_INPUT;
    }
    return line->command->run(&line->options);
}

/* A reader that has seen enough, such as `head`, needs no message. */
static Status finish_standard_output(Diagnostics *diagnostics)
{
    int cause = fflush(stdout) == 0 ? 0 : errno;
    if (!ferror(stdout)) {
        return STATUS_OK;
    }
    if (cause == EPIPE) {
        return STATUS_SURROUNDINGS;
    }
    return diagnostics_failure(diagnostics,
                               "cannot write to standard output (%s); check where it is sent",
                               cause ? strerror(cause) : "a write failed");
}

/* Dying of the signal, rather than exiting, is what stops a shell loop or a make around us. */
static int end_by_signal(int number)
{
    fputs("carom: interrupted; no unfinished file was kept\n", stderr);
    signal(number, SIG_DFL);
    raise(number);
    return 128 + number;
}

int main(int count, char **words)
{
    occupy_closed_streams();
    interrupt_install();

    Diagnostics diagnostics = {0};
    CommandLine line;
    Status status =
        command_line_parse(&line, (const char *const *)words + (count > 0), &diagnostics);
    if (status == STATUS_OK) {
        status = run(&line);
    }
    command_line_free(&line);
    if (finish_standard_output(&diagnostics) != STATUS_OK && status != STATUS_BAD_INPUT) {
        status = STATUS_SURROUNDINGS;
    }
    terminal_report(&diagnostics);
    diagnostics_free(&diagnostics);
    return interrupt_signal() ? end_by_signal(interrupt_signal()) : (int)status;
}
