/* The numbers in a teacher's sentence or in a typed value, and that text with other numbers. */
#ifndef CAROM_SHEET_NUMERALS_H
#define CAROM_SHEET_NUMERALS_H

#include "base/buffer.h"
#include "base/memory.h"
#include "scenario/units/units.h"

typedef struct {
    int start, length; /* in bytes: the digits alone, without sign, power of ten or unit */
    double digits;     /* the number that they spell */
    int decimals;
    char mark;           /* the decimal mark to write */
    double size;         /* in SI, or degrees; never negative */
    Dimension dimension; /* DIMENSION_NUMBER where no unit follows */
} Numeral;

typedef ARRAY(Numeral) Numerals;

/* A number that no unit follows takes `unit`, which may be "", unless the text is a formula. The
 * caller frees the array. */
Numerals numerals_find(const char *text, const char *unit);

/* Whether the two are the same amount, in whatever units. */
bool numerals_agree(const Numeral *a, const Numeral *b);

/* Appends the text with each numeral multiplied by its factor, in its own unit and with at least
 * its decimals. False if one of them cannot be written exactly in a few figures. */
bool numerals_rewrite(Buffer *out, const char *text, const Numerals *numerals,
                      const double *factors);

#endif
