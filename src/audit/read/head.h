/* The first rows of a sheet, held in memory: its titles, its headings and some of its numbers. */
#ifndef CAROM_AUDIT_READ_HEAD_H
#define CAROM_AUDIT_READ_HEAD_H

#include "audit/read/heading.h"
#include "audit/read/numbers.h"
#include "audit/read/sheet.h"

enum {
    MOST_TITLE_ROWS = 1000,
    MOST_COLUMNS = 1000
};

typedef struct {
    char *text;
    int line;
    bool is_numbers; /* it has a digit, and no word */
} HeadRow;

typedef ARRAY(HeadRow) Head;

/* Leaves the sheet on its first row. Rows that hold nothing but separators are left out. */
Head head_read(Sheet *sheet);
void head_free(Head *head);

/* Moves the sheet on to this row of the head, and splits it. */
void head_enter(const Head *head, int row, char separator, Sheet *sheet);

/* The first row from `from` on that is mostly numbers, and its separator; or -1. */
int head_find_numbers(const Head *head, int from, char *separator);

/* Fills in the masses that the rows before `end` state, as "Mass of cart 1 = 520 g" does. */
void head_find_masses(const Head *head, int end, char separator, HeadingStyle *style,
                      Reading masses[2]);

/* Markdown's line under a row of headings. */
bool head_is_rule(const char *text);

#endif
