/* One number with its unit, as people type and paste it: "250 g", "1/240", "−7,0 × 10⁶ m/s". */
#ifndef CAROM_SCENARIO_UNITS_QUANTITY_H
#define CAROM_SCENARIO_UNITS_QUANTITY_H

#include "base/buffer.h"
#include "scenario/units/units.h"

typedef struct {
    double value;      /* finite; SI, or degrees for an angle */
    double last_digit; /* what one step in the last digit typed is worth; 0 for a fraction */
    Unit unit;         /* the SI unit if none was typed */
    bool has_unit;
    bool has_decimal_comma;
    bool assumes_thousands; /* see DECIMAL_ROUND_THOUSANDS */
} Quantity;

/* What settles whether "1,500" is one and a half or fifteen hundred. */
typedef enum {
    DECIMAL_EITHER, /* nothing does, so it is refused; "1,5" and "1.500" are one and a half */
    DECIMAL_POINT,
    DECIMAL_COMMA,          /* and "1.500" is fifteen hundred */
    DECIMAL_ROUND_THOUSANDS /* as DECIMAL_EITHER, but that "150,000" is taken for thousands */
} DecimalMark;

/* On failure appends "what is wrong; how to mend it" to `problem`, which may be NULL. */
bool quantity_parse(const char *text, Dimension dimension, Quantity *quantity, Buffer *problem);

/* The same where the decimal mark is known. A number with only one reading still gets that one. */
bool quantity_parse_marked(const char *text, Dimension dimension, DecimalMark mark,
                           Quantity *quantity, Buffer *problem);

/* The remedy for familiar words after, or in place of, a quantity; otherwise NULL. */
const char *quantity_advice(const char *text, Dimension dimension);

/* Whether the text is like "7 x 106", whose power of ten has lost its place in pasting. */
bool quantity_lacks_caret(const char *text);

#endif
