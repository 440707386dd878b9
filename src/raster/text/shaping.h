/* From a line of UTF-8 to glyphs and their places. */
#ifndef CAROM_RASTER_TEXT_SHAPING_H
#define CAROM_RASTER_TEXT_SHAPING_H

#include "raster/text/font_stack.h"

typedef struct {
    Typeface *typeface; /* NULL for FONT_OF_BLOCKS, whose index is the character */
    unsigned index;
    Vec2 origin;
} ShapedGlyph;

/* In ems from the start of the baseline, with y down. Starts zeroed. */
typedef struct {
    ARRAY(ShapedGlyph) glyphs;
    double width;
} ShapedLine;

/* Replaces what `line` holds. The style's size plays no part. */
void shaping_shape(ShapedLine *line, FontStack *stack, const char *text, TextStyle style,
                   hb_language_t language);

/* False for controls and joiners, which need no font. */
bool shaping_is_visible(uint32_t character);

/* What pictures ask of a Fonts. The line is valid until the next is asked for. */
const ShapedLine *fonts_shape(Fonts *fonts, const char *text, TextStyle style);
const Glyph *fonts_glyph(Fonts *fonts, ShapedGlyph shaped);

/* NULL if the icon font is not installed, or lacks it. */
const Glyph *fonts_icon(Fonts *fonts, uint32_t character);

#endif
