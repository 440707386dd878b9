/* A golden on disk: a folder with a manifest and a PNG file for each frame. */
#ifndef CAROM_GOLDEN_STORE_H
#define CAROM_GOLDEN_STORE_H

#include "golden/golden.h"
#include "platform/outputs.h"

typedef enum {
    STORED_WHOLE,
    STORED_MISSING,
    STORED_DAMAGED,
    STORED_NEWER, /* in a format that this version cannot read, and must not replace */
    STORED_UNREADABLE
} StoredCondition;

/* Unless the golden is whole or missing, `problem` gets a message with a remedy. Call golden_free
 * whatever this returns. */
StoredCondition golden_load(Golden *golden, const char *folder, Buffer *problem);

/* The same, without the pictures. */
StoredCondition golden_load_manifest(Golden *golden, const char *folder, Buffer *problem);

/* Adds the golden to `outputs`, whose commit also removes the frames that `earlier` lists. */
Status golden_save(const Golden *golden, const Golden *earlier, const char *folder,
                   Outputs *outputs, Diagnostics *diagnostics);

/* Pictures named PREFIX-NUMBER.png. */
typedef struct {
    const char *folder, *prefix;
} PictureSeries;

/* For the caller to free. */
char *series_path(PictureSeries series, int64_t number);

Status series_write(PictureSeries series, int64_t number, Image image, Outputs *outputs,
                    Diagnostics *diagnostics);

/* Has the commit retire every picture of the series that it does not write anew. */
void series_retire(PictureSeries series, Outputs *outputs);

#endif
