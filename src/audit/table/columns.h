/* Finds the headings of a table of collisions, and which column holds what. */
#ifndef CAROM_AUDIT_TABLE_COLUMNS_H
#define CAROM_AUDIT_TABLE_COLUMNS_H

#include "audit/read/head.h"
#include "audit/setup.h"

typedef struct {
    char *text;
    Place place;
    ColumnHeading heading;
    bool is_read;
} Column;

typedef struct {
    ARRAY(Column) list;
    /* A column's number plus one, so that 0 is none. Velocities are all before or after. */
    short found[FIELD_COUNT][SIDE_COUNT][PHASE_COUNT][PART_COUNT];
    int first_row, last_row; /* the headings' rows in the head */
    char separator;
    HeadingStyle style;
    bool is_named_by_option; /* so that `last_row` already holds numbers */
    bool is_whole;           /* there are velocities both before and after */
    bool is_log;             /* it names the balls, and gives their groups, normals and impulses */
    bool is_planar;          /* the velocities have two components */
    bool has_one_body;       /* in a row */
    Reading masses[2];       /* for the bodies that have no column of them; otherwise NAN */
} Columns;

/* False if nothing in the head is like a table's headings. Needs columns_free either way. */
bool columns_find(Columns *columns, const Head *head, const AuditSetup *setup);
void columns_free(Columns *columns);

/* Moves the sheet to the last row of headings, and says what the columns lack. */
Status columns_settle(Columns *columns, const Head *head, const AuditSetup *setup, Sheet *sheet);

/* The column's number, or -1. */
static inline int columns_number(const Columns *columns, Meaning meaning)
{
    return columns->found[meaning.field][meaning.side][meaning.phase][meaning.part] - 1;
}

/* A mass or a velocity, which every row must give. */
static inline bool column_is_essential(const Column *column)
{
    Field field = column->heading.meaning.field;
    return column->is_read && (field == FIELD_MASS || field == FIELD_VELOCITY);
}

/* Takes the current row as the columns' units if it holds nothing else, and says whether it did. */
bool columns_take_units(Columns *columns, const Sheet *sheet);

/* Gives the setup's unit to the lengths and speeds that have none. Then refuses a column with no
 * unit beside one like it that is not in SI units. */
Status columns_settle_units(Columns *columns, const AuditSetup *setup, Diagnostics *diagnostics);

#endif
