/* From a line of UTF-8 to glyphs and their places. */
#ifndef CAROM_RASTER_TEXT_SHAPING_H
#define CAROM_RASTER_TEXT_SHAPING_H

#include "raster/text/font_stack.h"

typedef struct ShapedGlyph {
    Typeface *typeface; /* NULL for FONT_OF_BLOCKS, whose index is the character */
    unsigned index;
    Vec2 origin;
} ShapedGlyph;

/* In ems from the start of the baseline, with y down. Starts zeroed. */
typedef struct ShapedLine {
    ARRAY(ShapedGlyph) glyphs;
    double width;
} ShapedLine;

/* Replaces what `line` holds. The style's size plays no part. */
void shaping_shape(ShapedLine *line, FontStack *stack, const char *text, TextStyle style,
                   hb_language_t language);

/* False for controls and joiners, which need no font. */
bool shaping_is_visible(uint32_t character);

#endif
