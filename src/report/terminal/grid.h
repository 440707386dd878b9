/* Text in columns, each as wide as its widest cell. */
#ifndef CAROM_REPORT_TERMINAL_GRID_H
#define CAROM_REPORT_TERMINAL_GRID_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/memory.h"

typedef enum {
    TONE_PLAIN,
    TONE_STRONG,
    TONE_FAINT,
    TONE_GOOD,
    TONE_BAD
} Tone;

/* Text on its way to a terminal. */
typedef struct {
    Buffer *text;
    bool has_color;
} Console;

/* Users' text cannot steer the terminal, and so neither can the format: end lines with
 * console_end_line. */
void console_print(Console console, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
void console_end_line(Console console);

/* "PASS" or "FAIL", in its tone. */
void console_verdict(Console console, bool passed);

/* A whole line under a grid. */
void console_note(Console console, const char *note);

typedef struct {
    char *text;
    Tone tone;
} GridCell;

/* Start one as `(TextGrid){.alignments = "lrr"}`: a letter for each column, left or right. */
typedef struct {
    const char *alignments;
    ARRAY(GridCell) cells;
} TextGrid;

typedef struct {
    const char *name, *unit;
} GridHeading;

/* Two rows, from one heading for each column. */
void text_grid_add_headings(TextGrid *grid, const GridHeading *headings);

/* One row of headings, from a list that ends with NULL. */
void text_grid_add_names(TextGrid *grid, const char *const *names);

/* Cells fill each row from the left. */
void text_grid_add(TextGrid *grid, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);

/* A cell of "pass" or "FAIL". */
void text_grid_add_verdict(TextGrid *grid, bool passed);

/* Fills what is left of the row with empty cells. */
void text_grid_end_row(TextGrid *grid);

/* Prints the grid after a blank line, and frees it. */
void text_grid_print(TextGrid *grid, Console console);

#endif
