#include <errno.h>
#include <string.h>

#include "base/version.h"
#include "cli/command_line.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "platform/interrupt.h"
#include "platform/system.h"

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

int main(int count, char **words)
{
    system_occupy_closed_streams();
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
    if (interrupt_signal()) {
        fputs("carom: interrupted; no unfinished file was kept\n", stderr);
        return interrupt_end_process();
    }
    return (int)status;
}
