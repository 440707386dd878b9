/* The order of right-to-left text, by the Unicode bidirectional algorithm. */
#ifndef CAROM_RASTER_TEXT_BIDI_H
#define CAROM_RASTER_TEXT_BIDI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* False for text that simply runs from left to right. */
bool bidi_is_needed(const char *text);

/* One wrapped line of `text` as a new string. Order depends on the whole paragraph, so where that
 * matters the line carries overrides that make it come out the same when drawn alone. */
char *bidi_line(const char *text, size_t start, size_t length);

/* Fills in each character's embedding level, odd for right to left, and returns the paragraph's. */
int bidi_resolve(const uint32_t *characters, int count, int8_t *levels);

/* The marks, embeddings, overrides and isolates, which are spent once levels are known. */
bool bidi_is_control(uint32_t character);

#endif
