/* The dialects of CSV that are written, and text that stays text in a spreadsheet. */
#ifndef CAROM_REPORT_DATA_CSV_STYLE_H
#define CAROM_REPORT_DATA_CSV_STYLE_H

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    char separator, decimal_mark;
    bool has_bom;
} CsvStyle;

/* Adds a heading to the file's first line, the first one after the byte order mark if any. */
void csv_append_heading(Buffer *line, CsvStyle style, const char *heading);

/* Quotes the text if need be. Text that a spreadsheet would run as a formula gets an apostrophe in
 * front. */
void csv_append_text(Buffer *line, const char *text);

#endif
