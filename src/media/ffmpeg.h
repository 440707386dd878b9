/* Running ffmpeg, and saying why it failed. CAROM_FFMPEG names the program, or else PATH has it. */
#ifndef CAROM_MEDIA_FFMPEG_H
#define CAROM_MEDIA_FFMPEG_H

#include "base/diagnostics.h"
#include "platform/child.h"

/* Starts zeroed. Add arguments, start it, write to it, finish it, and free it at any stage. */
typedef struct {
    ARRAY(char *) arguments;
    Child child;
    const char *output_path; /* or NULL; while that file grows, ffmpeg is not stuck */
    bool shows_banner;       /* with its versions; set before the first argument */
    bool started;
} Ffmpeg;

/* Adds arguments, which the formatted text separates by spaces. Not for users' text. */
void ffmpeg_add(Ffmpeg *ffmpeg, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds one argument that names a file, whatever characters the name has. */
void ffmpeg_add_file(Ffmpeg *ffmpeg, const char *path);

Status ffmpeg_start(Ffmpeg *ffmpeg, Diagnostics *diagnostics);

/* To its standard input. After a failure it can only be freed. */
Status ffmpeg_write(Ffmpeg *ffmpeg, const void *bytes, size_t count, Diagnostics *diagnostics);

Status ffmpeg_finish(Ffmpeg *ffmpeg, Diagnostics *diagnostics);

/* Reports a fault in the words "ffmpeg FAULT", with what the program printed. */
Status ffmpeg_blame(const Ffmpeg *ffmpeg, const char *fault, Diagnostics *diagnostics);

void ffmpeg_free(Ffmpeg *ffmpeg);

#endif
