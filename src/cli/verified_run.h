/* The verification pass that `verify` and `render` share. */
#ifndef CAROM_CLI_VERIFIED_RUN_H
#define CAROM_CLI_VERIFIED_RUN_H

#include "cli/job.h"
#include "report/data/json.h"

typedef struct VerifiedRun VerifiedRun;

/* Simulates and checks every panel, and adds the log, summary, report and trajectory to the job's
 * outputs without committing them. A failed check is still STATUS_OK here. */
Status verified_run_create(VerifiedRun **run, Job *job);
void verified_run_destroy(VerifiedRun *run);

bool verified_run_passed(const VerifiedRun *run);
uint64_t verified_run_state_hash(const VerifiedRun *run, int panel);

/* Tells runs apart whose physics differs, however they are drawn. A video is tagged with it. */
uint64_t verified_run_tag(const VerifiedRun *run);

/* After the commit: names the scenario's videos in the output folder that show another run.
 * `new_video` is the one just made, or NULL. */
void verified_run_warn_of_old_videos(const VerifiedRun *run, const char *new_video);

/* The table and verdict on standard output, or the summary under --json. Among several scenarios,
 * or under --quiet, just the verdict and what went wrong. */
void verified_run_print(const VerifiedRun *run);

void verified_run_add_summary(const VerifiedRun *run, Json *json);

#endif
