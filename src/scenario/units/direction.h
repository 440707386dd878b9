/* Directions as books print them, in English and Korean. East and right are +x; north and up, +y.
 */
#ifndef CAROM_SCENARIO_UNITS_DIRECTION_H
#define CAROM_SCENARIO_UNITS_DIRECTION_H

#include "scenario/units/quantity.h"
#include "scenario/units/spelling.h"

/* "west", "28° north of east", "N 30° E" or "동쪽에서 북쪽으로 28°", as degrees from +x. */
bool direction_parse(const char *text, Quantity *angle);

/* The two parts of a vector, as text. */
typedef struct {
    char first[2 * SPELLING_LONGEST], second[2 * SPELLING_LONGEST];
} VectorText;

/* "30 m/s at 28° north of east" or "동쪽 3 m/s", into its size and its direction. Either may be a
 * "?", and the size is not checked. */
bool direction_split(const char *text, VectorText *parts);

/* "(3 i − 4 j) m/s" or "(3 m/s) î", into its x and its y. A part that is left out is "". */
bool direction_split_components(const char *text, VectorText *parts);

/* The size and the direction of such a vector. */
bool direction_parse_components(const char *text, Dimension dimension, Quantity *size,
                                Quantity *angle);

/* Removes "clockwise" or "anticlockwise" from folded text. Returns -1 for clockwise, or else 1. */
int direction_remove_sense(char *folded);

#endif
