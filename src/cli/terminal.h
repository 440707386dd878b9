/* Standard error: messages, in colour where a terminal can show it, and the progress bar. */
#ifndef CAROM_CLI_TERMINAL_H
#define CAROM_CLI_TERMINAL_H

#include <stdio.h>

#include "base/diagnostics.h"

/* Whether it is a terminal, and not a dumb one. */
bool terminal_is_capable(FILE *stream);

/* Respects NO_COLOR. */
bool terminal_has_color(FILE *stream);

/* Prints the messages on standard error in the order of their lines, then forgets them. The source
 * stays set, and the caller still calls diagnostics_free. */
void terminal_report(Diagnostics *diagnostics);

/* A bar with the time left. Only a terminal shows it, and quick jobs never do. */
typedef struct Progress Progress;

Progress *progress_create(const char *activity, bool quiet);

/* Cheap enough to call for every frame or step. */
void progress_update(Progress *progress, double share_done);

/* Makes way for a message. The next update draws the bar again. */
void progress_wipe(Progress *progress);

/* Wipes the bar. */
void progress_destroy(Progress *progress);

#endif
