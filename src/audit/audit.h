/* Re-checks a collision log, another program's results or lab measurements from their raw numbers.
 * Memory grows with the number of balls named, never with the number of rows. */
#ifndef CAROM_AUDIT_AUDIT_H
#define CAROM_AUDIT_AUDIT_H

#include <stdio.h>

#include "audit/checks.h"
#include "base/diagnostics.h"

enum {
    MOST_GROUP_ROWS = 1000000
};

/* A row, judged. The findings are those of its whole group. Its texts last for the call. */
typedef struct {
    int line;
    const char *label; /* its index or trial; may be empty */
    const char *a, *b; /* NULL unless the file is a log */
    ImpactKind kind;
    double restitution; /* measured; NAN if the bodies did not approach */
    const Findings *findings;
    unsigned failed; /* bit 1 << check */
} AuditRow;

typedef struct {
    double worst, limit;
    int worst_line, first_failed_line;
    int64_t made, partly, barred, failures; /* counts of rows */
} AuditTally;

typedef struct {
    bool is_log, is_planar;
    double within;
    int64_t rows, failed_rows;
    AuditTally checks[AUDIT_CHECK_COUNT];
    ARRAY(char *) unused_columns; /* their headings */
} Audit;

typedef struct {
    const char *name; /* of the file, for messages */
    double within;    /* negative for the verifier's own limits */
    void (*on_row)(void *context, const AuditRow *row);
    void *context;
} AuditRequest;

/* A failed check is still STATUS_OK. `audit` needs audit_free whatever the status. */
Status audit_stream(Audit *audit, FILE *stream, AuditRequest request, Diagnostics *diagnostics);
void audit_free(Audit *audit);

/* What the file would need for a check to be made in full; NULL if it lacks nothing. */
const char *audit_check_needs(const Audit *audit, int check);

#endif
