/* Re-checks a collision log, another program's results or lab measurements from their raw numbers.
 * A table is streamed, so that memory grows only with the number of balls named. A recording is
 * held whole. */
#ifndef CAROM_AUDIT_AUDIT_H
#define CAROM_AUDIT_AUDIT_H

#include <stdio.h>

#include "audit/judge/advice.h"
#include "audit/recording/crossing.h"
#include "audit/recording/recording.h"

enum {
    MOST_GROUP_ROWS = 1000000
};

/* A row, judged. The findings are those of its whole group. What it points to lasts for the call.
 */
typedef struct {
    const AuditContact *contact;
    const Crossing *crossing; /* NULL unless its velocities were fitted to a recording */
    int source;               /* in the audit's list */
    const char *a, *b;        /* the bodies' names; NULL in a table that is no log */
    Reading restitution;      /* measured; NAN if the bodies did not approach */
    const Findings *findings;
    unsigned failed; /* bit 1 << check */
    Advice advice;
} AuditRow;

typedef struct {
    double worst, limit; /* of the row that is nearest to its limit, or furthest past it */
    int worst_line, first_failed_line, first_failed_source;
    int64_t made, partly, barred, failures; /* counts of rows */
} AuditTally;

/* Starts zeroed, and sums up every file that is added. */
typedef struct {
    bool is_log, is_planar, is_recording; /* any of the files */
    bool has_own_limits;                  /* some rows were held to their own errors */
    bool has_korean;                      /* in its headings */
    bool is_unit_assumed;                 /* a recording's lengths were taken as metres */
    double within;
    int64_t rows, failed_rows;
    AuditTally checks[AUDIT_CHECK_COUNT];
    ARRAY(char *) sources; /* the files' names, each with its worksheet's if it has several */
    ARRAY(char *) unused_columns; /* their headings */
    RecordedRun gathered;         /* bodies that were each exported to a file of their own */
} Audit;

typedef struct {
    const char *name; /* of the file, for messages */
    double within;    /* negative for a measurement's own errors, or else the verifier's limits */
    void (*on_row)(void *context, const Audit *audit, const AuditRow *row);
    void *context;
    AuditSetup setup;
    bool has_more_files;
} AuditRequest;

/* Adds a file. A failed check is still STATUS_OK. `audit` needs audit_free whatever the status. */
Status audit_stream(Audit *audit, FILE *stream, AuditRequest request, Diagnostics *diagnostics);
void audit_free(Audit *audit);

/* What the file would need for a check to be made in full; NULL if it lacks nothing. */
const char *audit_check_needs(const Audit *audit, int check);

#endif
