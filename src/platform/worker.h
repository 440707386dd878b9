/* A copy of this process that does one job, so that the job can be dropped at any moment. The two
 * exchange whole messages. Start one only while the process has a single thread. */
#ifndef CAROM_PLATFORM_WORKER_H
#define CAROM_PLATFORM_WORKER_H

#include <stdbool.h>

#include "base/buffer.h"

/* Starts zeroed. */
typedef struct {
    int pid;             /* 0 unless it is running */
    int channel, output; /* descriptors to wait on while it is */
    Buffer received;
    Buffer printed; /* the start of its standard error */
    int status;     /* once it has ended: what `work` returned, or -1 after a signal */
} Worker;

/* The copy keeps no open file or socket but its end of the channel. Returns 0 or an errno. */
int worker_start(Worker *worker, int (*work)(void *context, int channel), void *context);

/* Reads what has come, without waiting, and notices its end. */
void worker_attend(Worker *worker);

/* Replaces `message` with the next one, if that has come whole. */
bool worker_take(Worker *worker, Buffer *message);

/* Asks it to clean up and end, as Ctrl-C would. */
void worker_interrupt(const Worker *worker);

/* Kills it if it is still running, and leaves it zeroed. */
void worker_free(Worker *worker);

/* These wait, and are false once the other side has gone. Only the copy may receive. */
bool channel_send(int channel, const void *bytes, size_t count);
bool channel_receive(int channel, Buffer *message);

#endif
