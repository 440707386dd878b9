#include "scene/paragraph.h"
#include "raster/text/bidi.h"

#include <string.h>

#include "base/vec2.h"

#define ELLIPSIS "…"
#define GENTLE_SHRINK 0.8 /* the share of its size to which text may shrink to save a line */

enum {
    LONGEST_LINE = 1000 /* bytes */
};

typedef struct {
    Fonts *fonts;
    TextStyle style;
    double width;
} TextColumn;

static bool fits(TextColumn column, const char *text, size_t length)
{
    char line[LONGEST_LINE + 1];
    if (length > LONGEST_LINE) {
        return false;
    }
    memcpy(line, text, length);
    line[length] = '\0';
    return fonts_text_width(column.fonts, line, column.style) <= column.width;
}

static size_t next_character(const char *text, size_t at)
{
    do {
        at++;
    } while ((text[at] & 0xC0) == 0x80);
    return at;
}

/* At least one, so that wrapping always moves on. */
static size_t characters_that_fit(TextColumn column, const char *text, size_t limit)
{
    size_t length = next_character(text, 0);
    while (length < limit && fits(column, text, next_character(text, length))) {
        length = next_character(text, length);
    }
    return length;
}

/* The bytes of the first line. Only a word too long for any line is broken. */
static size_t first_line_length(TextColumn column, const char *text)
{
    size_t limit = strcspn(text, "\n");
    if (limit == 0 || fits(column, text, limit)) {
        return limit;
    }
    size_t length = 0;
    for (size_t end = strcspn(text, " \n"); end < limit && fits(column, text, end);
         end += 1 + strcspn(text + end + 1, " \n")) {
        length = end;
    }
    return length > 0 ? length : characters_that_fit(column, text, limit);
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \n");
}

static bool wraps_into(TextColumn column, const char *text, int lines)
{
    for (int i = 0; i < lines && *text; i++) {
        text = skip_blanks(text + first_line_length(column, text));
    }
    return !*text;
}

/* Shrinks the column's text, and returns the fewest lines that hold it. */
static int choose_size(TextColumn *column, const char *text, int most_lines)
{
    int full = (int)column->style.size;
    for (int lines = 1; lines <= most_lines; lines++) {
        double least =
            lines < most_lines ? greater(full * GENTLE_SHRINK, SMALLEST_TEXT) : SMALLEST_TEXT;
        for (int size = full; size >= least; size -= 2) {
            column->style.size = size;
            if (wraps_into(*column, text, lines)) {
                return lines;
            }
        }
    }
    return most_lines;
}

static double balanced_width(TextColumn column, const char *text, int lines)
{
    double width = column.width;
    for (int step = 0; lines > 1 && step < 8; step++) {
        column.width = width * 0.93;
        if (!strchr(text, ' ') || strchr(text, '\n') || !wraps_into(column, text, lines)) {
            break;
        }
        width = column.width;
    }
    return width;
}

Paragraph paragraph_fit(Fonts *fonts, const char *text, TextStyle style, double width,
                        int most_lines)
{
    text = skip_blanks(text);
    const char *whole = text;
    TextColumn column = {fonts, style, width};
    int lines = choose_size(&column, text, most_lines);
    Paragraph paragraph = {.style = column.style, .cut_short = !wraps_into(column, text, lines)};
    column.width =
        paragraph.cut_short ? width - column.style.size : balanced_width(column, text, lines);
    while (*text && paragraph.line_count < lines) {
        size_t length = first_line_length(column, text);
        bool trails_off = paragraph.cut_short && paragraph.line_count == lines - 1;
        char *line = bidi_line(whole, (size_t)(text - whole), length);
        paragraph.lines[paragraph.line_count++] =
            string_printf("%s%s", line, trails_off ? ELLIPSIS : "");
        free(line);
        text = skip_blanks(text + length);
    }
    return paragraph;
}

void paragraph_free(Paragraph *paragraph)
{
    for (int i = 0; i < paragraph->line_count; i++) {
        free(paragraph->lines[i]);
    }
    paragraph->line_count = 0;
}

double paragraph_line_height(const Paragraph *paragraph)
{
    return paragraph->style.size * 1.25;
}

double paragraph_height(const Paragraph *paragraph)
{
    return paragraph->line_count * paragraph_line_height(paragraph);
}

Phrase text_shortened(Fonts *fonts, const char *text, TextStyle style, double width)
{
    Phrase whole = phrase("%s", text);
    if (!*text || fonts_text_width(fonts, whole.text, style) <= width) {
        return whole;
    }
    TextColumn column = {fonts, style, width - fonts_text_width(fonts, ELLIPSIS, style)};
    size_t length = characters_that_fit(column, whole.text, strlen(whole.text));
    return phrase("%.*s" ELLIPSIS, (int)length, whole.text);
}
