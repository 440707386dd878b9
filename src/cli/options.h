/* A command line, parsed and checked against what its command takes. */
#ifndef CAROM_CLI_OPTIONS_H
#define CAROM_CLI_OPTIONS_H

#include <stdint.h>

#include "base/diagnostics.h"

typedef enum {
    CSV_OPTION_STANDARD,
    CSV_OPTION_EXCEL,
    CSV_OPTION_EXCEL_EU
} CsvOption;

enum {
    MOST_THREADS = 1024,
    MOST_VERSIONS = 100,
    MOST_PARTS = 10000
};

/* A text that was not given is NULL. */
typedef struct {
    ARRAY(const char *) operands; /* what follows the command's name and is no option */
    int file_count;               /* the operands, less a first word such as golden's `check` */
    ARRAY(char *) settings;       /* --set, and --size and --fps as video.size and video.fps */
    const char *out_folder;       /* --out */
    const char *output;           /* -o */
    const char *frames_folder;    /* --frames */
    const char *golden_folder;    /* --dir */
    const char *masses, *length_unit, *flip, *columns, *language; /* audit's, as typed */
    int64_t frame;                                                /* -1 if not given */
    int64_t collision;                                            /* 0 if not given */
    double at;                 /* seconds; negative if not given */
    double strobe, trajectory; /* seconds; 0 if not given */
    double within;             /* a ratio; negative if not given */
    int part, part_count;      /* --part K/N; 0 if not given */
    int threads;               /* at least 1; the number of processors if not given */
    int port;                  /* 0 for a free one */
    int versions;              /* 0 if not given */
    int64_t seed;
    CsvOption csv;
    bool pipe_yuv, no_log, json, question, quiet, no_open, help, version;

    /* Set by the studio: a text to use in place of the scenario file's, and who follows a render.
     */
    const char *draft;
    void (*on_progress)(void *context, double share_done);
    void *progress_context;
} Options;

#endif
