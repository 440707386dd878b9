/* The files that one command writes. Each is written beside its target, and all are moved into
 * place together once every one is whole, so a failed run leaves earlier outputs as they were.
 * A symbolic link is written through, and a device or pipe gets its bytes at the commit. */
#ifndef CAROM_PLATFORM_OUTPUTS_H
#define CAROM_PLATFORM_OUTPUTS_H

#include <stdint.h>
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

/* Has the disk begin on what a long stream holds so far, which shortens the commit's wait. */
void outputs_start_sync(FILE *stream);

/* A whole file at once. Holds no descriptor afterwards. */
Status outputs_write(Outputs *outputs, const char *path, const void *bytes, size_t count,
                     Diagnostics *diagnostics);

/* For another program to fill: an empty temporary file, whose name `outputs` owns. */
Status outputs_reserve(Outputs *outputs, const char *path, const char **temporary_path,
                       Diagnostics *diagnostics);

/* An open working file beside `path`. It is never committed, and goes when `outputs` does. */
Status outputs_scratch(Outputs *outputs, const char *path, const char **scratch_path, FILE **stream,
                       Diagnostics *diagnostics);

/* For a file that an earlier run may have left and this run outdates. The commit removes it if
 * carom wrote it, and otherwise keeps it and warns. */
void outputs_retire(Outputs *outputs, const char *path);

/* Has the commit remove a file that the caller knows to be carom's. */
void outputs_remove(Outputs *outputs, const char *path);

/* Whether a commit left this file with this tag, and nothing has changed or renamed it since. A
 * commit stamps the last digits of each file's modification time, which takes no extra file and
 * which any edit wipes. So does a copy or a file system with coarse times, and this is then false.
 */
bool outputs_wrote(const char *path, uint64_t tag);

/* Gives a reserved file a tag other than 0. */
void outputs_tag(Outputs *outputs, const char *temporary_path, uint64_t tag);

/* Words that end the remedy for a full disk, such as "add --no-log". */
void outputs_suggest_saving(Outputs *outputs, const char *saving);

/* Flushes the open streams, and reports the first that could not be written, with the cause. */
Status outputs_check(Outputs *outputs, Diagnostics *diagnostics);

/* All or nothing. Afterwards the streams are closed, and `outputs` can only be destroyed. */
Status outputs_commit(Outputs *outputs, Diagnostics *diagnostics);

#endif
