#include "report/data/csv_file.h"

#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "report/data/csv_batches.h"
#include "verify/claim.h"

enum {
    MEMO_BITS = 9
};

struct CsvFile {
    CsvLayout layout;
    CsvStyle style;
    Decimals *decimals;
    CsvBatches *batches;
};

static void append_heading(Buffer *line, CsvStyle style, const char *heading)
{
    if (line->length > 0) {
        buffer_append(line, &style.separator, 1);
    } else if (style.has_bom) {
        buffer_append_string(line, "\xEF\xBB\xBF");
    }
    buffer_append_string(line, heading);
}

static bool starts_formula(const char *text)
{
    while (*text == ' ') {
        text++;
    }
    return *text == '=' || *text == '+' || *text == '-' || *text == '@' || *text == '\t' ||
           *text == '\r';
}

/* Either separator is quoted, in case the file is opened under the other convention. */
static bool is_plain(char byte)
{
    return (unsigned char)byte >= ' ' && byte != ',' && byte != ';' && byte != '"';
}

void csv_append_text(Buffer *line, const char *text)
{
    size_t plain = 0;
    while (is_plain(text[plain])) {
        plain++;
    }
    bool is_formula = starts_formula(text);
    if (text[plain] == '\0' && !is_formula) {
        buffer_append(line, text, plain);
        return;
    }
    buffer_append_string(line, is_formula ? "\"'" : "\"");
    for (; *text != '\0'; text++) {
        buffer_append(line, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    buffer_append_string(line, "\"");
}

/* Masses, radii and whatever a collision conserves come again and again, and copying a number's
 * text is quicker than making it. */
typedef struct {
    uint64_t bits;          /* 0 while unused */
    uint32_t start, length; /* in the batch's text */
} Memo;

static char *write_number(const CsvFile *file, Memo *memos, const char *batch, char *end,
                          double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (bits << 1 == 0) {
        *end = '0';
        return end + 1;
    }
    Memo *memo = &memos[bits * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MEMO_BITS)];
    if (memo->bits == bits) {
        char copy[DECIMAL_LONGEST];
        memcpy(copy, batch + memo->start, sizeof copy);
        memcpy(end, copy, sizeof copy);
        return end + memo->length;
    }
    char *next = decimal_write(file->decimals, end, value, file->style.decimal_mark);
    *memo = (Memo){bits, (uint32_t)(end - batch), (uint32_t)(next - end)};
    return next;
}

static void append_verdict(Buffer *text, unsigned failed)
{
    if (!failed) {
        buffer_append_string(text, "pass");
    }
    for (int check = 0; failed >> check; check++) {
        if (failed >> check & 1) {
            buffer_append_string(text, check_name((Check)check));
            buffer_append_string(text, failed >> (check + 1) ? " " : "");
        }
    }
}

/* Numbers are written straight into room that is kept for a whole row of them. */
static void append_row(const CsvFile *file, Memo *memos, const char *row, Buffer *text)
{
    size_t room = (size_t)file->layout.column_count * (DECIMAL_LONGEST + 1) + DECIMAL_ROOM;
    char *end = buffer_reserve(text, room);
    bool is_short = file->layout.extra_count > 0 && !*(const bool *)(row + file->layout.has_extra);
    int blanks = is_short ? file->layout.extra_count : 0;
    for (int i = 0; i < file->layout.column_count - blanks; i++) {
        CellKind kind = file->layout.columns[i].kind;
        const void *cell = row + file->layout.columns[i].offset;
        if (kind == CELL_NUMBER || (kind == CELL_OPTIONAL && !isnan(*(const double *)cell))) {
            end = write_number(file, memos, text->bytes, end, *(const double *)cell);
        } else if (kind == CELL_COUNT) {
            end = decimal_write_count(end, *(const int64_t *)cell);
        } else if (kind != CELL_OPTIONAL) {
            text->length = (size_t)(end - text->bytes);
            if (kind == CELL_TEXT) {
                csv_append_text(text, *(const char *const *)cell);
            } else {
                append_verdict(text, *(const unsigned *)cell);
            }
            end = buffer_reserve(text, room);
        }
        *end++ = file->style.separator;
    }
    memset(end, file->style.separator, (size_t)blanks);
    end += blanks;
    end[-1] = '\n';
    *end = '\0';
    text->length = (size_t)(end - text->bytes);
}

static void format_rows(const void *context, const void *rows, int count, Buffer *text)
{
    const CsvFile *file = context;
    Memo memos[1 << MEMO_BITS] = {0};
    for (size_t i = 0; i < (size_t)count; i++) {
        append_row(file, memos, (const char *)rows + i * file->layout.row_size, text);
    }
}

CsvFile *csv_file_create(CsvTarget target, CsvLayout layout)
{
    Buffer headings = {0};
    for (int i = 0; i < layout.column_count; i++) {
        append_heading(&headings, target.style, layout.columns[i].heading);
    }
    fprintf(target.stream, "%s\n", buffer_string(&headings));
    buffer_free(&headings);

    CsvFile *file = memory_allocate(1, sizeof *file);
    *file = (CsvFile){.layout = layout, .style = target.style, .decimals = decimals_create()};
    RowFormat format = {layout.row_size, format_rows, file};
    file->batches = csv_batches_create(target.stream, format, target.threads);
    return file;
}

void *csv_file_add_row(CsvFile *file)
{
    return csv_batches_add(file->batches);
}

bool csv_file_failed(const CsvFile *file)
{
    return csv_batches_failed(file->batches);
}

void csv_file_finish(CsvFile *file)
{
    csv_batches_finish(file->batches);
    free(file->decimals);
    free(file);
}
