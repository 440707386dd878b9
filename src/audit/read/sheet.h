/* A text file read as rows of cells, a piece at a time, so that its length costs no memory. */
#ifndef CAROM_AUDIT_READ_SHEET_H
#define CAROM_AUDIT_READ_SHEET_H

#include <stdio.h>

#include "base/diagnostics.h"

/* Between cells. A space stands for any run of spaces and tabs. */
#define SHEET_SEPARATORS ",;\t| "

enum {
    SHEET_PIECE_BYTES = 1 << 18,
    SHEET_LONGEST_ROW = 1 << 20
};

typedef struct {
    const char *text; /* without its quotes, or the spaces around it */
    size_t start;     /* in the row's text */
} Cell;

/* Starts zeroed. */
typedef struct {
    ARRAY(Cell) list;
    Buffer unquoted;
} Cells;

void cells_split(Cells *cells, const char *row, char separator);
void cells_free(Cells *cells);

/* "" beyond either end of the row. */
const char *cells_at(const Cells *cells, int column);

typedef struct {
    FILE *stream;
    const char *name;
    Diagnostics *diagnostics;
    Status status; /* other than STATUS_OK once the file can be read no further */

    /* The current row */
    int line;
    Buffer row;
    Cells cells;
    char separator; /* 0 until it is known */

    Buffer raw, decoded;
    size_t cursor; /* in `decoded` */
    int lines_read;
    size_t mark_length; /* of the byte order mark of a wide encoding */
    bool has_begun, has_ended, has_warned;
    Buffer quoted; /* the rows that messages point at, each on its own line of the file */
    int lines_quoted;
} Sheet;

Sheet sheet_open(FILE *stream, const char *name, Diagnostics *diagnostics);

/* Reads a text that is already UTF-8, and that outlives the sheet. */
Sheet sheet_open_text(const Buffer *text, const char *name, Diagnostics *diagnostics);

/* The first bytes of the file as they are, or with `most` above their count, as many as that. Only
 * a sheet that was asked for no more than the first can go on to give rows. */
const Buffer *sheet_bytes(Sheet *sheet, size_t most);

void sheet_close(Sheet *sheet);

/* Moves to the next row that is not empty, and splits it if the separator is known. False at the
 * end of the file, and after a fault. */
bool sheet_next(Sheet *sheet);

void sheet_split(Sheet *sheet);

static inline const char *sheet_cell(const Sheet *sheet, int column)
{
    return cells_at(&sheet->cells, column);
}

/* Shows `visit` the rows to come, as far as the current piece of the file goes, without moving on.
 */
void sheet_look_ahead(const Sheet *sheet, void (*visit)(const Sheet *row, void *context),
                      void *context);

/* Where a cell of the current row is, for a message. The message will quote the row. */
Place sheet_place(Sheet *sheet, int column);

#endif
