/* Reads the rows of an instrument's export into runs, each with a track for every body. */
#ifndef CAROM_AUDIT_RECORDING_RECORDING_H
#define CAROM_AUDIT_RECORDING_RECORDING_H

#include "audit/recording/channels.h"
#include "audit/recording/track.h"

typedef struct {
    char *name; /* may be empty */
    Track tracks[MOST_BODIES];
    int count;
} RecordedRun;

typedef struct {
    ARRAY(RecordedRun) runs;
    ARRAY(char *) unused; /* the headings of columns that hold nothing known */
    bool is_unit_assumed; /* lengths have no unit, and are taken as metres */
} Recording;

/* Needs recording_free whatever it returns. A mass that the file does not state is NAN. */
Status recording_read(Recording *recording, const Channels *channels, const Head *head,
                      const AuditSetup *setup, Sheet *sheet);
void recording_free(Recording *recording);

/* Applies the setup's masses and flips, and keeps the one or two axes along which anything moves.
 */
Status recording_prepare(RecordedRun *run, const AuditSetup *setup, Diagnostics *diagnostics);
void recording_free_run(RecordedRun *run);

#endif
