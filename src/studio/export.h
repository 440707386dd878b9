/* The video, report, worksheet and still. A worker runs the very command that makes each. */
#ifndef CAROM_STUDIO_EXPORT_H
#define CAROM_STUDIO_EXPORT_H

#include "platform/worker.h"
#include "studio/http.h"
#include "studio/settings.h"

/* One at a time. Starts zeroed. */
typedef struct {
    Worker worker;
    char *path;      /* of the file that it makes; NULL before the first */
    double progress; /* negative while there is no telling */
} Export;

void export_start(Export *export, Request *request, const char *path,
                  const StudioSettings *settings);
void export_tell(const Export *export, Request *request);
void export_cancel(const Export *export, Request *request);

/* Serves the finished file. */
void export_send(const Export *export, Request *request);

void export_attend(Export *export);

/* Gives a running command time to remove its unfinished files. */
void export_free(Export *export);

#endif
