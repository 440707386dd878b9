#include "report/terminal/grid.h"

#include <string.h>

#include "base/utf8.h"

enum {
    GUTTER = 2
};

static void append_toned(Console console, Tone tone, const char *text)
{
    static const char *const codes[] = {
        [TONE_STRONG] = "1", [TONE_FAINT] = "2", [TONE_GOOD] = "32", [TONE_BAD] = "1;31"};
    bool is_colored = console.has_color && tone != TONE_PLAIN;
    if (is_colored) {
        buffer_printf(console.text, "\x1b[%sm", codes[tone]);
    }
    utf8_append_printable(console.text, text);
    buffer_append_string(console.text, is_colored ? "\x1b[0m" : "");
}

void console_print(Console console, Tone tone, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    append_toned(console, tone, text.bytes);
    buffer_free(&text);
}

void console_end_line(Console console)
{
    buffer_append_string(console.text, "\n");
}

void console_verdict(Console console, bool passed)
{
    append_toned(console, passed ? TONE_GOOD : TONE_BAD, passed ? "PASS" : "FAIL");
}

void console_note(Console console, const char *note)
{
    console_print(console, TONE_FAINT, "  %s", note);
    console_end_line(console);
}

void text_grid_add_headings(TextGrid *grid, const GridHeading *headings)
{
    for (int i = 0; grid->alignments[i] != '\0'; i++) {
        text_grid_add(grid, TONE_STRONG, "%s", headings[i].name);
    }
    for (int i = 0; grid->alignments[i] != '\0'; i++) {
        text_grid_add(grid, TONE_FAINT, "%s", headings[i].unit);
    }
}

void text_grid_add_names(TextGrid *grid, const char *const *names)
{
    for (; *names; names++) {
        text_grid_add(grid, TONE_STRONG, "%s", *names);
    }
    text_grid_end_row(grid);
}

void text_grid_add(TextGrid *grid, Tone tone, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(&grid->cells, (GridCell){text.bytes, tone});
}

void text_grid_add_verdict(TextGrid *grid, bool passed)
{
    text_grid_add(grid, passed ? TONE_GOOD : TONE_BAD, "%s", passed ? "pass" : "FAIL");
}

void text_grid_end_row(TextGrid *grid)
{
    while (grid->cells.count % (int)strlen(grid->alignments) != 0) {
        text_grid_add(grid, TONE_PLAIN, "%s", "");
    }
}

/* Padding waits for the next text, so that no line ends in spaces. */
static void print_row(Console console, const GridCell *cells, const char *alignments,
                      const int *widths)
{
    int padding = 0;
    for (int i = 0; alignments[i] != '\0'; i++) {
        int spare = widths[i] - utf8_width(cells[i].text);
        padding += (widths[i] > 0 ? GUTTER : 0) + (alignments[i] == 'r' ? spare : 0);
        if (cells[i].text[0] != '\0') {
            buffer_printf(console.text, "%*s", padding, "");
            append_toned(console, cells[i].tone, cells[i].text);
            padding = 0;
        }
        padding += alignments[i] == 'r' ? 0 : spare;
    }
    console_end_line(console);
}

void text_grid_print(TextGrid *grid, Console console)
{
    text_grid_end_row(grid);
    int columns = (int)strlen(grid->alignments);
    int *widths = memory_allocate((size_t)columns, sizeof *widths);
    for (int i = 0; i < grid->cells.count; i++) {
        int width = utf8_width(grid->cells.items[i].text);
        widths[i % columns] = width > widths[i % columns] ? width : widths[i % columns];
    }
    console_end_line(console);
    for (int i = 0; i < grid->cells.count; i += columns) {
        print_row(console, &grid->cells.items[i], grid->alignments, widths);
    }
    for (int i = 0; i < grid->cells.count; i++) {
        free(grid->cells.items[i].text);
    }
    ARRAY_FREE(&grid->cells);
    free(widths);
}
