#include "audit/read/head.h"

#include <math.h>
#include <string.h>

#include "scenario/units/spelling.h"

enum {
    MOST_HEAD_ROWS = MOST_TITLE_ROWS + 10
};

static void add_row(const Sheet *sheet, void *context)
{
    Head *head = context;
    const char *text = buffer_string(&sheet->row);
    if (head->count < MOST_HEAD_ROWS && text[strspn(text, SHEET_SEPARATORS)] != '\0') {
        bool is_numbers = text[strspn(text, "0123456789.+-−eE\"" SHEET_SEPARATORS)] == '\0' &&
                          strpbrk(text, "0123456789");
        HeadRow row = {memory_copy_string(text), sheet->line, is_numbers};
        /* NumPy writes its headings as a comment. */
        row.text[0] = row.text[0] == '#' ? ' ' : row.text[0];
        ARRAY_PUSH(head, row);
    }
}

Head head_read(Sheet *sheet)
{
    Head head = {0};
    if (sheet_next(sheet)) {
        add_row(sheet, &head);
        sheet_look_ahead(sheet, add_row, &head);
    }
    return head;
}

void head_free(Head *head)
{
    for (int i = 0; i < head->count; i++) {
        free(head->items[i].text);
    }
    ARRAY_FREE(head);
}

void head_enter(const Head *head, int row, char separator, Sheet *sheet)
{
    while (sheet->line < head->items[row].line && sheet_next(sheet)) {
    }
    if (sheet->row.length > 0 && sheet->row.bytes[0] == '#') {
        sheet->row.bytes[0] = ' ';
    }
    sheet->separator = separator;
    sheet_split(sheet);
}

/* How many cells are numbers, or 0 if more are words. */
static int count_numbers(const Cells *cells)
{
    int numbers = 0, words = 0;
    for (int i = 0; i < cells->list.count; i++) {
        const char *cell = cells_at(cells, i);
        bool is_number = number_begins(cell) && !strpbrk(cell, ";\t|:");
        numbers += is_number;
        words += !is_number && !number_is_missing(cell);
    }
    return numbers > words ? numbers : 0;
}

int head_find_numbers(const Head *head, int from, char *separator)
{
    Cells cells = {0};
    for (int row = from; row < head->count; row++) {
        /* Commas and spaces also fall inside numbers, so they come last. */
        for (const char *tried = ";\t|, "; *tried != '\0'; tried++) {
            cells_split(&cells, head->items[row].text, *tried);
            if (count_numbers(&cells) > 1) {
                *separator = *tried;
                cells_free(&cells);
                return row;
            }
        }
    }
    cells_free(&cells);
    return -1;
}

/* Splits a line into names and values. In a sentence, a comma between digits is a decimal mark. */
static void split_statements(Cells *cells, const char *row, char separator)
{
    char *text = memory_copy_string(row);
    bool is_sentence = strpbrk(text, "=:") || separator != ',';
    for (char *at = text; *at != '\0'; at++) {
        bool is_decimal = *at == ',' && is_sentence && at > text && at[-1] >= '0' &&
                          at[-1] <= '9' && at[1] >= '0' && at[1] <= '9';
        if (strchr("=:;|,", *at) && !is_decimal) {
            *at = '\t';
        } else if (strchr("*$\"#`", *at)) {
            *at = ' ';
        } else if (strncmp(at, " and ", 5) == 0) {
            memcpy(at, "\t    ", 5 * sizeof *at);
        }
    }
    cells_split(cells, text, '\t');
    free(text);
}

static void take_mass(const ColumnHeading *heading, const char *value, Reading masses[2])
{
    Notation notation = {.separator = strchr(value, ',') ? ';' : ','};
    Buffer problem = {0};
    Reading mass;
    if (number_read(&notation, value, DIMENSION_MASS, unit_size(&heading->unit), &mass, &problem) &&
        mass.value > 0) {
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            bool serves_both = !heading->meaning.side && isnan(masses[side - SIDE_A].value);
            if (heading->meaning.side == side || serves_both) {
                masses[side - SIDE_A] = mass;
            }
        }
    }
    buffer_free(&problem);
}

void head_find_masses(const Head *head, int end, char separator, HeadingStyle *style,
                      Reading masses[2])
{
    Cells cells = {0}, below = {0};
    masses[0] = masses[1] = (Reading){NAN, 0};
    for (int row = 0; row < end; row++) {
        split_statements(&cells, head->items[row].text, separator);
        int next = row + 1 + (row + 1 < end && head_is_rule(head->items[row + 1].text));
        split_statements(&below, next < end ? head->items[next].text : "", separator);
        for (int i = 0; i < cells.list.count && i < MOST_COLUMNS; i++) {
            /* The value is the next cell that holds anything, or else the one below. */
            int after = i + 1;
            while (after < i + 3 && cells_at(&cells, after)[0] == '\0') {
                after++;
            }
            bool is_beside = number_begins(cells_at(&cells, after));
            const char *value = is_beside ? cells_at(&cells, after) : cells_at(&below, i);
            if (!number_begins(value)) {
                continue;
            }
            ColumnHeading heading = heading_read(cells_at(&cells, i), style);
            if (heading.meaning.field == FIELD_MASS && heading.unit_state != UNIT_WRONG) {
                if (is_beside &&
                    heading_find_unit(cells_at(&cells, after + 1), DIMENSION_MASS, &heading.unit)) {
                    i = after + 1;
                }
                take_mass(&heading, value, masses);
            }
        }
    }
    cells_free(&cells);
    cells_free(&below);
}

bool head_is_rule(const char *text)
{
    return strchr(text, '|') && strstr(text, "--") && text[strspn(text, "|-: \t")] == '\0';
}
