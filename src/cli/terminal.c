#include "cli/terminal.h"

#include <string.h>

#include "cli/messages.h"
#include "platform/system.h"

bool terminal_is_capable(FILE *stream)
{
    const char *term = getenv("TERM");
    return system_is_terminal(stream) && !(term && strcmp(term, "dumb") == 0);
}

bool terminal_has_color(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    return terminal_is_capable(stream) && !(no_color && *no_color);
}

void terminal_report(Diagnostics *diagnostics)
{
    if (diagnostics->list.count == 0) {
        return;
    }
    Buffer text = {0};
    messages_format(&text, diagnostics, terminal_has_color(stderr));
    /* Keeps the order of the two streams when they go to one log. */
    fflush(stdout);
    fputs(buffer_string(&text), stderr);
    buffer_free(&text);
    diagnostics_forget(diagnostics);
}
