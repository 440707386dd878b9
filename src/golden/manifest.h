/* The text file that holds all of a golden but its pixels. docs/goldens.md gives the formats. */
#ifndef CAROM_GOLDEN_MANIFEST_H
#define CAROM_GOLDEN_MANIFEST_H

#include <stdio.h>

#include "base/buffer.h"
#include "golden/golden.h"

typedef struct {
    int64_t format;   /* 0 if the first line does not give one */
    int damaged_line; /* the first that is wrong or missing; 0 if all is well */
    bool is_altered;  /* every line is well formed, but the closing checksum is not theirs */
} ManifestReading;

/* In the golden's own format. */
void manifest_write(Buffer *text, const Golden *golden);

/* Reads no further than the first line of an unknown format. Call golden_free afterwards. */
ManifestReading manifest_read(FILE *stream, Golden *golden);

#endif
