/* Reads the rows under a sheet's headings as contacts, passing over those that hold none. */
#ifndef CAROM_AUDIT_TABLE_ROWS_H
#define CAROM_AUDIT_TABLE_ROWS_H

#include "audit/judge/continuity.h"
#include "audit/table/columns.h"

enum {
    OUTLINE_COLUMN_COUNT = 27
};

/* Starts as `{.sheet = ..., .head = ..., .setup = ..., .balls = ...}`, with the columns found. */
typedef struct {
    Sheet *sheet;
    const Head *head;
    const AuditSetup *setup;
    BallIndex *balls;
    Columns columns;
    int outline_columns[OUTLINE_COLUMN_COUNT]; /* a log's columns for shapes and forces, or -1 */
    Notation notation;
    AuditLabel first_body; /* with a row for each body: the name in the first row of all */
    AuditLabel team;       /* the last that was named */
    bool has_row;          /* the sheet's current row has yet to be read */
    bool has_begun;        /* the units are settled */
    bool is_markdown, is_past_table, has_warned_of_kind;
} Rows;

Status rows_begin(Rows *rows);

/* False at the end. A row that cannot be read leaves an error in the sheet's diagnostics. */
bool rows_next(Rows *rows, AuditContact *contact);

#endif
