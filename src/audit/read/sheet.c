#include "audit/read/sheet.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

#include "base/encoding.h"
#include "platform/interrupt.h"

enum {
    WIDEST_CHARACTER = 4
};

Sheet sheet_open(FILE *stream, const char *name, Diagnostics *diagnostics)
{
    diagnostics_set_source(diagnostics, name, "");
    return (Sheet){.stream = stream, .name = name, .diagnostics = diagnostics};
}

Sheet sheet_open_text(const Buffer *text, const char *name, Diagnostics *diagnostics)
{
    Sheet sheet = sheet_open(NULL, name, diagnostics);
    sheet.decoded = *text;
    sheet.has_begun = sheet.has_ended = true;
    return sheet;
}

void cells_free(Cells *cells)
{
    buffer_free(&cells->unquoted);
    ARRAY_FREE(&cells->list);
}

static void free_row(Sheet *sheet)
{
    buffer_free(&sheet->row);
    cells_free(&sheet->cells);
}

void sheet_close(Sheet *sheet)
{
    diagnostics_set_source(sheet->diagnostics, sheet->name, buffer_string(&sheet->quoted));
    free_row(sheet);
    buffer_free(&sheet->raw);
    if (sheet->stream) {
        buffer_free(&sheet->decoded);
    }
    buffer_free(&sheet->quoted);
}

/* Four bytes of digits and punctuation end a character in every encoding that is read. */
static bool is_safe_cut(const char *bytes, size_t cut)
{
    for (size_t i = cut - WIDEST_CHARACTER; i < cut; i++) {
        if ((unsigned char)bytes[i] >= '@' || bytes[i] == '\r') {
            return false;
        }
    }
    return true;
}

/* Leaves at least a whole piece behind, so that the last is long enough to tell its encoding. */
static size_t find_cut(const Sheet *sheet)
{
    if (sheet->has_ended) {
        return sheet->raw.length;
    }
    for (size_t cut = SHEET_PIECE_BYTES; cut > SHEET_PIECE_BYTES / 2; cut -= WIDEST_CHARACTER) {
        if (is_safe_cut(sheet->raw.bytes, cut)) {
            return cut;
        }
    }
    return SHEET_PIECE_BYTES;
}

static void read_raw(Sheet *sheet, size_t total)
{
    if (sheet->has_ended) {
        return;
    }
    size_t wanted = total - sheet->raw.length;
    size_t count = fread(buffer_reserve(&sheet->raw, wanted), 1, wanted, sheet->stream);
    sheet->raw.length += count;
    sheet->has_ended = count < wanted;
    if (interrupt_signal()) {
        sheet->status = STATUS_INTERRUPTED;
    } else if (ferror(sheet->stream)) {
        sheet->status =
            diagnostics_error(sheet->diagnostics, NOWHERE,
                              "cannot read this file (%s); name a CSV file", strerror(errno));
    }
    if (!sheet->has_begun && count >= WIDEST_CHARACTER) {
        const char *bytes = sheet->raw.bytes;
        bool is_32 = memcmp(bytes, "\xff\xfe\0\0", 4) == 0 || memcmp(bytes, "\0\0\xfe\xff", 4) == 0;
        bool is_16 = memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0;
        sheet->mark_length = is_32 ? 4 : is_16 ? 2 : 0;
    }
    sheet->has_begun = true;
}

const Buffer *sheet_bytes(Sheet *sheet, size_t most)
{
    do {
        read_raw(sheet, sheet->raw.length + (sheet->has_begun ? 1 : 2) * (size_t)SHEET_PIECE_BYTES);
    } while (sheet->raw.length < most && !sheet->has_ended && sheet->status == STATUS_OK);
    return &sheet->raw;
}

/* The decoder counts lines from the start of the piece. */
static void pass_on(Sheet *sheet, const Diagnostic *message)
{
    Place place = {sheet->lines_read + message->place.line, message->place.column};
    if (!message->is_warning) {
        sheet->status = diagnostics_error(sheet->diagnostics, place, "%s", message->message);
    } else if (!sheet->has_warned) {
        diagnostics_warning(sheet->diagnostics, place, "%s", message->message);
        sheet->has_warned = true;
    }
}

static bool decode_next_piece(Sheet *sheet)
{
    if ((sheet->has_ended && sheet->raw.length <= sheet->mark_length) ||
        sheet->status != STATUS_OK) {
        return false;
    }
    read_raw(sheet, 2 * (size_t)SHEET_PIECE_BYTES);
    if (sheet->status != STATUS_OK) {
        return false;
    }
    size_t cut = find_cut(sheet);
    Diagnostics messages = {0};
    buffer_clear(&sheet->decoded);
    sheet->cursor = 0;
    encoding_decode(sheet->raw.bytes, cut, &sheet->decoded, &messages);
    for (int i = 0; i < messages.list.count; i++) {
        pass_on(sheet, &messages.list.items[i]);
    }
    diagnostics_free(&messages);

    size_t rest = sheet->raw.length - cut;
    /* The byte order mark stays at the front, for the next piece. */
    memmove(sheet->raw.bytes + sheet->mark_length, sheet->raw.bytes + cut, rest);
    sheet->raw.length = sheet->mark_length + rest;
    return sheet->status == STATUS_OK;
}

/* Adds the next line to the row, without its ending. False if there is none. */
static bool append_line(Sheet *sheet)
{
    size_t before = sheet->row.length;
    do {
        const char *from = buffer_string(&sheet->decoded) + sheet->cursor;
        size_t length = strcspn(from, "\n");
        buffer_append(&sheet->row, from, length);
        sheet->cursor += length;
        if (from[length] == '\n') {
            sheet->cursor++;
            sheet->lines_read++;
            return true;
        }
    } while (sheet->row.length <= SHEET_LONGEST_ROW && decode_next_piece(sheet));
    return sheet->row.length > before;
}

typedef struct {
    size_t at;
    bool is_open, is_mid_cell;
} QuoteScan;

/* A quote opens only at the start of a cell, so that 12" in a note is just text. */
static bool ends_inside_quotes(const Sheet *sheet, QuoteScan *scan)
{
    const char *text = buffer_string(&sheet->row);
    if (!scan->is_open && !strchr(text + scan->at, '"')) {
        return false;
    }
    for (; text[scan->at] != '\0'; scan->at++) {
        char next = text[scan->at];
        if (next == '"' && (scan->is_open || !scan->is_mid_cell)) {
            scan->is_open = !scan->is_open;
        } else if (!scan->is_open && (next != ' ' || sheet->separator == ' ')) {
            scan->is_mid_cell =
                sheet->separator ? next != sheet->separator : !strchr(SHEET_SEPARATORS, next);
        }
    }
    return scan->is_open;
}

static bool refuse_row(Sheet *sheet, const char *message)
{
    if (sheet->status == STATUS_OK) {
        sheet->status =
            diagnostics_error(sheet->diagnostics, sheet_place(sheet, -1), "%s", message);
    }
    return false;
}

/* Returns whether there was a line. */
static bool gather_row(Sheet *sheet, QuoteScan *scan)
{
    buffer_clear(&sheet->row);
    sheet->line = sheet->lines_read + 1;
    if (!append_line(sheet)) {
        return false;
    }
    for (bool has_more = true; has_more && ends_inside_quotes(sheet, scan);) {
        buffer_append_string(&sheet->row, "\n");
        has_more = sheet->row.length <= SHEET_LONGEST_ROW && append_line(sheet);
    }
    return true;
}

bool sheet_next(Sheet *sheet)
{
    do {
        QuoteScan scan = {0};
        if (!gather_row(sheet, &scan) || sheet->status != STATUS_OK) {
            return false;
        }
        if (scan.is_open) {
            return refuse_row(sheet, "a quote in this row is never closed; add the closing \"");
        }
        if (sheet->row.length > SHEET_LONGEST_ROW) {
            return refuse_row(sheet, "this row is over 1 MiB long; give each collision a line");
        }
        if (sheet->lines_read > INT_MAX / 2) {
            return refuse_row(sheet, "the file has over a thousand million lines; split it");
        }
    } while (sheet->row.length == 0);
    if (sheet->separator) {
        sheet_split(sheet);
    }
    return true;
}

static const char *skip_padding(const char *text, char separator)
{
    while (*text == ' ' || (*text == '\t' && separator != '\t')) {
        text++;
    }
    return text;
}

/* Copies one cell to `*out`, and returns what follows it. */
static const char *copy_cell(const char *text, char separator, char **out)
{
    char *end = *out;
    if (*text == '"') {
        for (text++; *text != '\0' && (*text != '"' || *++text == '"'); text++) {
            *end++ = *text;
        }
    }
    for (; *text != '\0' && *text != separator && (separator != ' ' || *text != '\t'); text++) {
        *end++ = *text;
    }
    while (end > *out && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    *end = '\0';
    *out = end + 1;
    return text;
}

void cells_split(Cells *cells, const char *row, char separator)
{
    buffer_clear(&cells->unquoted);
    char *out = buffer_reserve(&cells->unquoted, strlen(row) + 1);
    cells->list.count = 0;
    for (const char *text = row;; text++) {
        text = skip_padding(text, separator);
        ARRAY_PUSH(&cells->list, (Cell){out, (size_t)(text - row)});
        text = copy_cell(text, separator, &out);
        if (*text == '\0') {
            return;
        }
    }
}

const char *cells_at(const Cells *cells, int column)
{
    return column >= 0 && column < cells->list.count ? cells->list.items[column].text : "";
}

void sheet_split(Sheet *sheet)
{
    cells_split(&sheet->cells, buffer_string(&sheet->row), sheet->separator);
}

void sheet_look_ahead(const Sheet *sheet, void (*visit)(const Sheet *row, void *context),
                      void *context)
{
    Sheet ahead = {.separator = sheet->separator,
                   .decoded = sheet->decoded,
                   .cursor = sheet->cursor,
                   .lines_read = sheet->lines_read,
                   .has_ended = true};
    size_t end = sheet->cursor + 2 * (size_t)SHEET_PIECE_BYTES;
    for (QuoteScan scan = {0}; ahead.cursor < end && gather_row(&ahead, &scan);
         scan = (QuoteScan){0}) {
        sheet_split(&ahead);
        visit(&ahead, context);
    }
    free_row(&ahead);
}

Place sheet_place(Sheet *sheet, int column)
{
    const char *row = buffer_string(&sheet->row);
    if (sheet->lines_quoted < sheet->line) {
        for (; sheet->lines_quoted < sheet->line - 1; sheet->lines_quoted++) {
            buffer_append_string(&sheet->quoted, "\n");
        }
        buffer_printf(&sheet->quoted, "%s\n", row);
        for (const char *at = row; at; at = strchr(at + (*at != '\0'), '\n')) {
            sheet->lines_quoted++;
        }
    }
    size_t start = column < 0                         ? 0
                   : column < sheet->cells.list.count ? sheet->cells.list.items[column].start
                                                      : sheet->row.length;
    Place place = {sheet->line, 1};
    for (size_t i = 0; i < start; i++) {
        place.line += row[i] == '\n';
        place.column = row[i] == '\n' ? 1 : place.column + ((row[i] & 0xc0) != 0x80);
    }
    return place;
}
