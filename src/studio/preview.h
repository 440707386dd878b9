/* The live picture. Each text gets a worker, which plans its clip and then draws frames and gives
 * the verdict as it is asked. The last good text keeps its worker until a newer one is ready. */
#ifndef CAROM_STUDIO_PREVIEW_H
#define CAROM_STUDIO_PREVIEW_H

#include "platform/worker.h"
#include "studio/http.h"

typedef struct {
    Request *request;
    const char *name; /* its ending gives the answer's type */
} Waiter;

typedef struct {
    Worker worker;
    int number;
    ARRAY(Waiter) waiters; /* in the order in which the worker answers */
    double busy_since;
} Preview;

/* Starts zeroed. */
typedef struct {
    Preview shown, coming;
    int count;
} Previews;

/* Drops the work on any earlier text. `path` is the file that the text would be saved as. */
void previews_start(Previews *previews, Request *request, const char *path);

void previews_draw(Previews *previews, Request *request);
void previews_judge(Previews *previews, Request *request);

/* Passes on what the workers have finished. */
void previews_attend(Previews *previews);
void previews_free(Previews *previews);

#endif
