/* Errors travel up as a Status and a list of messages. Only the command line prints them. */
#ifndef CAROM_BASE_DIAGNOSTICS_H
#define CAROM_BASE_DIAGNOSTICS_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/place.h"
#include "base/status.h"

typedef struct {
    bool is_warning;
    Place place;
    char *message; /* "what is wrong; how to mend it" */
} Diagnostic;

/* Past this a file is not worth mending line by line. Errors are still counted. */
enum {
    MOST_MESSAGES = 100
};

/* The messages about one input file. Starts zeroed. */
typedef struct {
    ARRAY(Diagnostic) list;
    int error_count;
    char *file_name; /* NULL until diagnostics_set_source */
    char *source;
} Diagnostics;

/* Keeps copies, so that messages can name the file and quote its lines. `source` is UTF-8. */
void diagnostics_set_source(Diagnostics *diagnostics, const char *file_name, const char *source);

/* A fault in the input. Returns STATUS_BAD_INPUT. */
Status diagnostics_error(Diagnostics *diagnostics, Place place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A fault in the surroundings: disk, ffmpeg, fonts. Returns STATUS_SURROUNDINGS. */
Status diagnostics_failure(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2, 3);

void diagnostics_warning(Diagnostics *diagnostics, Place place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Repeats the errors of `others`, without their warnings. */
void diagnostics_pass_on_errors(Diagnostics *diagnostics, const Diagnostics *others);

/* Drops the messages, and keeps the source and the count of errors. */
void diagnostics_forget(Diagnostics *diagnostics);
void diagnostics_free(Diagnostics *diagnostics);

#endif
