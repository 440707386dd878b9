/* A child program that is fed through a pipe. Whatever it prints is read as it comes, so neither
 * side can block the other, and every wait ends when an interrupt arrives. */
#ifndef CAROM_PLATFORM_CHILD_H
#define CAROM_PLATFORM_CHILD_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

typedef struct {
    int pid; /* 0 once it has been reaped */
    int input, output;
    Buffer printed; /* standard output and error; of a long text, the start and the end */
    size_t printed_count;
    bool flooded; /* it printed without end, and was killed for that */
    /* It is given up on after this many seconds in which it takes no input and does not change the
     * watched file. Set them after child_start; 0 is no limit. */
    double patience, idle;
    const char *watched_path; /* or NULL */
    int64_t watched_time;
    bool stalled;
    int exit_status;
    int signal; /* that ended it, or 0 */
} Child;

/* Looks for arguments[0] on PATH. Returns 0, after which child_free is due, or an errno. */
int child_start(Child *child, char *const *arguments);

/* False if the child has stopped reading, or on an interrupt. */
bool child_write(Child *child, const void *bytes, size_t count);

/* Ends its input and waits for it. True if it exited with status 0. */
bool child_finish(Child *child);

/* Kills it, and all that it started, if it is still running. */
void child_free(Child *child);

/* The system's words for a signal, such as "Killed". */
const char *child_signal_name(int number);

#endif
