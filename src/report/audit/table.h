/* An audit as text for a terminal: its rows, its checks and a verdict. */
#ifndef CAROM_REPORT_AUDIT_TABLE_H
#define CAROM_REPORT_AUDIT_TABLE_H

#include "audit/audit.h"
#include "report/terminal/grid.h"

enum {
    AUDIT_FIRST_SHOWN = 100,
    AUDIT_LATER_FAILURES_SHOWN = 20
};

typedef struct {
    AuditContact contact;
    Findings findings;
    int source;
    char *a, *b;
    bool is_fitted;
    Reading restitution;
    unsigned failed;
    Advice advice;
} KeptRow;

/* A copy that outlasts the call. */
KeptRow kept_row_of(const AuditRow *row);
void kept_row_free(KeptRow *row);

/* Starts zeroed. Keeps the first rows, and the first failures after them. */
typedef struct {
    ARRAY(KeptRow) rows;
} AuditTable;

void audit_table_add(AuditTable *table, const AuditRow *row);
void audit_table_write(Console console, const AuditTable *table, const Audit *audit);
void audit_table_free(AuditTable *table);

/* Only what failed, and the verdict. */
void audit_table_write_brief(Console console, const AuditTable *table, const Audit *audit);

#endif
