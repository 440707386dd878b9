/* What an audit makes of a text, errors included. */
#ifndef CAROM_TESTS_AUDITING_H
#define CAROM_TESTS_AUDITING_H

#include "audit/audit.h"

#define EXACTLY (-1.0)

typedef struct {
    int line;
    double restitution;
    Findings findings;
    unsigned failed;
    AuditContact contact;
    Advice advice;
} AuditedRow;

typedef struct {
    Status status;
    Audit audit;
    ARRAY(AuditedRow) rows;
    unsigned failed; /* in any row */
    Buffer messages; /* as the program prints them, for a file named a.csv */
} Auditing;

Auditing auditing_of_bytes(const void *bytes, size_t count, double within);
Auditing auditing_with(AuditOptions options, const void *bytes, size_t count, double within);

/* Fails the test on any message, even a warning. */
Auditing auditing_accept(const char *text, double within);
void auditing_free(Auditing *auditing);

#endif
