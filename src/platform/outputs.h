/* The files that one command writes. Each is written beside its target, and all are moved into
 * place together once every one is whole, so a failed run leaves earlier outputs as they were.
 * A symbolic link is written through, and a device or pipe gets its bytes at the commit. */
#ifndef CAROM_PLATFORM_OUTPUTS_H
#define CAROM_PLATFORM_OUTPUTS_H

#include <stdio.h>

#include "base/diagnostics.h"

typedef struct Outputs Outputs;

Outputs *outputs_create(void);

/* Removes whatever was not committed, and the folders made for it. */
void outputs_destroy(Outputs *outputs);

/* Makes it an error to write over this input file, under any of its names. */
void outputs_protect(Outputs *outputs, const char *input_path);

/* Makes missing folders and opens a stream that `outputs` owns. Write errors are found on commit;
 * a long writer should also stop early on ferror(). */
Status outputs_open(Outputs *outputs, const char *path, FILE **stream, Diagnostics *diagnostics);

/* A whole file at once. Holds no descriptor afterwards. */
Status outputs_write(Outputs *outputs, const char *path, const void *bytes, size_t count,
                     Diagnostics *diagnostics);

/* For another program to fill: an empty temporary file, whose name `outputs` owns. */
Status outputs_reserve(Outputs *outputs, const char *path, const char **temporary_path,
                       Diagnostics *diagnostics);

/* An open working file beside `path`. It is never committed, and goes when `outputs` does. */
Status outputs_scratch(Outputs *outputs, const char *path, const char **scratch_path, FILE **stream,
                       Diagnostics *diagnostics);

/* Has the commit remove this file, which an earlier run may have left and this run outdates. */
void outputs_retire(Outputs *outputs, const char *path);

/* Flushes the open streams, and reports the first that could not be written, with the cause. */
Status outputs_check(Outputs *outputs, Diagnostics *diagnostics);

/* All or nothing. Afterwards the streams are closed, and `outputs` can only be destroyed. */
Status outputs_commit(Outputs *outputs, Diagnostics *diagnostics);

#endif
