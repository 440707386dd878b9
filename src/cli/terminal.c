#include "cli/terminal.h"

#include <string.h>

#include "base/vec2.h"
#include "cli/messages.h"
#include "platform/system.h"

#define SECONDS_BEFORE_SHOWING 0.4
#define SECONDS_BETWEEN_DRAWS 0.1
/* Until one of these is reached, starting up dominates and an estimate would be far too long. */
#define SHARE_BEFORE_ESTIMATING 0.05
#define SECONDS_BEFORE_ESTIMATING 3

enum {
    BAR_CELLS = 30,
    USUAL_COLUMNS = 80
};

struct Progress {
    char *activity;
    bool enabled, shown;
    double start, next_draw;
};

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

static int terminal_columns(void)
{
    int columns = system_terminal_columns(stderr);
    return columns > 0 ? columns : USUAL_COLUMNS;
}

static void append_time_left(Buffer *line, double seconds)
{
    int whole = (int)lesser(ceil(seconds), 1e8);
    if (whole < 60) {
        buffer_printf(line, "  %d s left", whole);
    } else if (whole < 3600) {
        buffer_printf(line, "  %d min %02d s left", whole / 60, whole % 60);
    } else {
        buffer_printf(line, "  %d h %02d min left", whole / 3600, whole / 60 % 60);
    }
}

static void draw(const Progress *progress, double share, double elapsed)
{
    /* A line that wrapped could not be wiped, so a narrow window gets a shorter bar. */
    int columns = terminal_columns();
    int cells = columns >= USUAL_COLUMNS ? BAR_CELLS : columns / 6;
    Buffer line = {0};
    buffer_printf(&line, "%s [", progress->activity);
    for (int i = 0; i < cells; i++) {
        buffer_append_string(&line, i + 1 <= share * cells ? "#" : "-");
    }
    buffer_printf(&line, "] %3d%%", (int)(100 * share));
    if (share >= SHARE_BEFORE_ESTIMATING || (share > 0 && elapsed >= SECONDS_BEFORE_ESTIMATING)) {
        append_time_left(&line, elapsed * (1 - share) / share);
    }
    fprintf(stderr, "\r%-*.*s", columns - 1, columns - 1, line.bytes);
    buffer_free(&line);
}

Progress *progress_create(const char *activity, bool quiet)
{
    Progress *progress = memory_allocate(1, sizeof *progress);
    progress->activity = memory_copy_string(activity);
    progress->enabled = !quiet && terminal_is_capable(stderr);
    progress->start = system_clock();
    progress->next_draw = SECONDS_BEFORE_SHOWING;
    return progress;
}

void progress_update(Progress *progress, double share_done)
{
    if (!progress->enabled) {
        return;
    }
    double elapsed = system_clock() - progress->start;
    if (elapsed >= progress->next_draw) {
        draw(progress, clamp(share_done, 0, 1), elapsed);
        progress->shown = true;
        progress->next_draw = elapsed + SECONDS_BETWEEN_DRAWS;
    }
}

void progress_wipe(Progress *progress)
{
    if (progress->shown) {
        fprintf(stderr, "\r%*s\r", terminal_columns() - 1, "");
    }
    progress->shown = false;
}

void progress_destroy(Progress *progress)
{
    progress_wipe(progress);
    free(progress->activity);
    free(progress);
}
