/* A streamed CSV file whose rows are structs, described by a table of columns. */
#ifndef CAROM_REPORT_DATA_CSV_FILE_H
#define CAROM_REPORT_DATA_CSV_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include "base/buffer.h"

typedef struct {
    char separator, decimal_mark;
    bool has_bom;
} CsvStyle;

/* Quotes the text if need be. Text that a spreadsheet would run as a formula gets an apostrophe in
 * front. */
void csv_append_text(Buffer *line, const char *text);

typedef enum {
    CELL_NUMBER,   /* double */
    CELL_OPTIONAL, /* double; an empty cell if it is not a number */
    CELL_COUNT,    /* int64_t */
    CELL_TEXT,     /* const char *, which must outlive the file */
    CELL_VERDICT   /* unsigned: bit 1 << Check for each check that failed */
} CellKind;

typedef struct {
    const char *heading;
    CellKind kind;
    size_t offset;
} CsvColumn;

typedef struct {
    const CsvColumn *columns;
    int column_count;
    size_t row_size;
    /* The last `extra_count` cells are empty, and unread, unless the bool at this offset is set. */
    int extra_count;
    size_t has_extra;
} CsvLayout;

/* The number of threads changes no byte. */
typedef struct {
    FILE *stream;
    CsvStyle style;
    int threads;
} CsvTarget;

typedef struct CsvFile CsvFile;

/* Writes the headings. */
CsvFile *csv_file_create(CsvTarget target, CsvLayout layout);

/* Room for the next row, to be filled before the next call. */
void *csv_file_add_row(CsvFile *file);

/* Whether a write has failed, so that a long run can stop early. */
bool csv_file_failed(const CsvFile *file);

/* Writes what is left and destroys the CsvFile. The stream stays open. */
void csv_file_finish(CsvFile *file);

#endif
