/* Cells as numbers. Whether 1,500 is one and a half is settled by the other cells of the file. */
#ifndef CAROM_AUDIT_READ_NUMBERS_H
#define CAROM_AUDIT_READ_NUMBERS_H

#include "base/buffer.h"
#include "scenario/units/units.h"

/* A measured value and its uncertainty, which is 0 if none is known. */
typedef struct {
    double value, error;
} Reading;

/* What has been seen of a file's decimal mark. */
typedef struct {
    char separator;
    bool has_point, has_comma;
} Notation;

/* Learns from a cell that has only one reading, such as 0.5 or 1,25. */
void notation_observe(Notation *notation, const char *cell);

/* Reads "0.52", "52 cm/s", "0.52 ± 0.01" or "520 g ± 1%", in SI units or degrees. `unit` is the
 * size of the one that holds where the cell has none. On failure, appends "what is wrong; how to
 * mend it" to `problem`. */
bool number_read(Notation *notation, const char *cell, Dimension dimension, double unit,
                 Reading *reading, Buffer *problem);

/* Whether it starts as a number does. */
bool number_begins(const char *cell);

/* Empty, or one of the ways in which programs mark a lost sample. */
bool number_is_missing(const char *cell);

/* Where "±" or "+/-" stands in the text, or NULL; and where what follows it starts. */
const char *number_find_plus_minus(const char *text, const char **after);

#endif
