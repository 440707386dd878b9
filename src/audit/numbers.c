#include "audit/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/units/quantity.h"
#include "scenario/units/spelling.h"

#define DIGITS "0123456789"

/* Squares and products of several such numbers still fit in a double. */
static const double LARGEST = 1e60;

/* The last point or comma of the number that the cell begins with, or NULL. */
static const char *find_mark(const char *cell)
{
    const char *mark = NULL;
    for (const char *at = cell + strcspn(cell, DIGITS ".,"); *at != '\0'; at++) {
        if (*at == '.' || *at == ',') {
            mark = at;
        } else if (*at < '0' || *at > '9') {
            break;
        }
    }
    return mark;
}

/* 1,500 and 12.250 could be thousands; 0,500, 1,50 and 1234.567 could not. */
static bool could_mark_thousands(const char *cell, const char *mark)
{
    const char *first = cell + strcspn(cell, DIGITS);
    return first < mark && *first != '0' && strspn(first, DIGITS) <= 3 &&
           strspn(mark + 1, DIGITS) == 3 && mark[4] != 'e' && mark[4] != 'E';
}

static void learn(Notation *notation, const char *cell, const char *mark)
{
    if (mark && mark[1] >= '0' && mark[1] <= '9' && !could_mark_thousands(cell, mark)) {
        *(*mark == '.' ? &notation->has_point : &notation->has_comma) = true;
    }
}

void notation_observe(Notation *notation, const char *cell)
{
    learn(notation, cell, find_mark(cell));
}

/* With nothing else to go by, semicolons are used because the comma is the decimal mark. */
static bool settle_mark(const Notation *notation, char mark, DecimalMark *settled)
{
    if (notation->has_point != notation->has_comma) {
        *settled = notation->has_point ? DECIMAL_POINT : DECIMAL_COMMA;
        return true;
    }
    *settled = notation->separator == ';' ? DECIMAL_COMMA : DECIMAL_POINT;
    return !notation->has_point && (mark == ',') == (*settled == DECIMAL_COMMA);
}

/* Nearly every cell of a long file is as a program printed it, which strtod reads far faster. */
static bool read_plain(const char *cell, const char *mark, double *value)
{
    char copy[SPELLING_LONGEST];
    size_t length = strspn(cell, DIGITS ".,-+eE");
    if (cell[length] != '\0' || length >= sizeof copy) {
        return false;
    }
    memcpy(copy, cell, length + 1);
    if (mark) {
        copy[mark - cell] = '.';
    }
    char *end;
    *value = strtod(copy, &end);
    return end > copy && *end == '\0';
}

static bool read_typed(const char *cell, const Heading *heading, DecimalMark mark, double *value,
                       Buffer *problem)
{
    Quantity quantity;
    Dimension dimension = meaning_dimension(heading->meaning);
    if (!quantity_parse_marked(cell, dimension, mark, &quantity, problem)) {
        return false;
    }
    *value = quantity.value * (quantity.has_unit ? 1 : unit_size(&heading->unit));
    return true;
}

bool number_read(Notation *notation, const char *cell, const Heading *heading, double *value,
                 Buffer *problem)
{
    if (cell[0] == '=') {
        buffer_append_string(problem, "this is a formula; save the sheet with its values instead");
        return false;
    }
    /* A spreadsheet's sign that a cell is text. */
    cell += cell[0] == '\'';
    const char *mark = find_mark(cell);
    learn(notation, cell, mark);
    DecimalMark settled = mark && *mark == ',' ? DECIMAL_COMMA : DECIMAL_POINT;
    bool is_doubtful = mark && could_mark_thousands(cell, mark);
    if (is_doubtful && !settle_mark(notation, *mark, &settled)) {
        buffer_printf(problem,
                      "\"%s\" is ambiguous, since its %s could mark thousands or decimals; leave "
                      "out a thousands mark, or add a 0 after decimals",
                      cell, *mark == ',' ? "comma" : "point");
        return false;
    }
    bool is_decimal = !mark || (*mark == ',') == (settled == DECIMAL_COMMA);
    if (is_decimal && read_plain(cell, mark, value)) {
        *value *= heading->unit_state == UNIT_GIVEN ? unit_size(&heading->unit) : 1;
    } else if (!read_typed(cell, heading, settled, value, problem)) {
        return false;
    }
    if (!(fabs(*value) <= LARGEST)) {
        buffer_printf(problem, "\"%s\" is too large to work with; check its power of ten", cell);
        return false;
    }
    return true;
}
