/* What every command does with a scenario file: read it, and settle where its outputs go. */
#ifndef CAROM_CLI_JOB_H
#define CAROM_CLI_JOB_H

#include "cli/options.h"
#include "platform/outputs.h"
#include "scenario/lesson.h"

typedef struct {
    const Options *options;
    const char *path;
    char *name;   /* the file's name without folder or ending */
    char *folder; /* --out, or out/NAME; with several scenarios, NAME inside --out */
    Lesson lesson;
    Outputs *outputs; /* protects the scenario file */
    Diagnostics diagnostics;
} Job;

/* The name that a job for this file would have, for the caller to free. */
char *job_name_of(const char *path);

/* Call job_close whatever this returns. */
Status job_open(Job *job, const Options *options, const char *path);

/* Prints the job's messages and discards outputs that were not committed. */
void job_close(Job *job);

#endif
