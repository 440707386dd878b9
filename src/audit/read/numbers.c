#include "audit/read/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"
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

/* A unit in the cell replaces `*unit`. */
static bool read_value(Notation *notation, const char *cell, Dimension dimension, double *unit,
                       double *value, Buffer *problem)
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
        *value *= *unit;
    } else {
        Quantity quantity;
        if (!quantity_parse_marked(cell, dimension, settled, &quantity, problem)) {
            return false;
        }
        *value = quantity.value * (quantity.has_unit ? 1 : *unit);
        *unit = quantity.has_unit ? unit_size(&quantity.unit) : *unit;
    }
    if (!(fabs(*value) <= LARGEST)) {
        buffer_printf(problem, "\"%s\" is too large to work with; check its power of ten", cell);
        return false;
    }
    return true;
}

const char *number_find_plus_minus(const char *text, const char **after)
{
    static const char *const signs[] = {"±", "+/-", "+/−", "+-"};
    for (int i = 0; i < COUNT_OF(signs) && strpbrk(text, "+±"); i++) {
        const char *sign = strstr(text, signs[i]);
        if (sign) {
            *after = sign + strlen(signs[i]);
            return sign;
        }
    }
    return NULL;
}

/* Without the brackets of "(0.52 ± 0.01) m/s". */
static char *copy_part(const char *from, size_t length)
{
    char *part = string_printf("%.*s", (int)length, from);
    for (char *at = strpbrk(part, "()"); at; at = strpbrk(at, "()")) {
        *at = ' ';
    }
    return part;
}

/* A unit on either number serves both. */
static bool read_pair(Notation *notation, const char *value, char *error, Dimension dimension,
                      double unit, Reading *reading, Buffer *problem)
{
    char *percent = strchr(error, '%');
    if (percent) {
        double hundredth = 0.01;
        *percent = '\0';
        bool is_read =
            read_value(notation, value, dimension, &unit, &reading->value, problem) &&
            read_value(notation, error, DIMENSION_NUMBER, &hundredth, &reading->error, problem);
        reading->error *= reading->value;
        return is_read;
    }
    return read_value(notation, error, dimension, &unit, &reading->error, problem) &&
           read_value(notation, value, dimension, &unit, &reading->value, problem) &&
           read_value(notation, error, dimension, &unit, &reading->error, problem);
}

bool number_read(Notation *notation, const char *cell, Dimension dimension, double unit,
                 Reading *reading, Buffer *problem)
{
    *reading = (Reading){0};
    const char *after, *sign = number_find_plus_minus(cell, &after);
    if (!sign) {
        return read_value(notation, cell, dimension, &unit, &reading->value, problem);
    }
    char *value = copy_part(cell, (size_t)(sign - cell)), *error = copy_part(after, strlen(after));
    bool is_read = read_pair(notation, value, error, dimension, unit, reading, problem);
    reading->error = fabs(reading->error);
    free(value);
    free(error);
    return is_read;
}

bool number_begins(const char *cell)
{
    cell += strspn(cell, "('");
    cell += strncmp(cell, "−", strlen("−")) == 0 ? strlen("−") : *cell == '-' || *cell == '+';
    cell += *cell == '.' || *cell == ',';
    uint32_t first = utf8_next(&cell);
    return (first >= '0' && first <= '9') ||
           (first >= 0xff10 && first <= 0xff19); /* or full-width */
}

bool number_is_missing(const char *cell)
{
    return cell[0] == '\0' ||
           (!number_begins(cell) && spelling_is_among(cell, "-|nan|na|n/a|#n/a|null|none|\ufffd"));
}
