/* One face of one font file: HarfBuzz shapes with it and FreeType reads its outlines. */
#ifndef CAROM_RASTER_TEXT_TYPEFACE_H
#define CAROM_RASTER_TEXT_TYPEFACE_H

#include <hb.h>

#include "raster/text/font_catalog.h"
#include "raster/text/glyph.h"

typedef struct Typeface Typeface;

/* NULL unless the file is a font with outlines. */
Typeface *typeface_open(FontFile file);
void typeface_close(Typeface *typeface);

/* The glyph for a character, or 0 if there is none. */
unsigned typeface_index(const Typeface *typeface, uint32_t character);

/* Its positions are in units of which typeface_em make an em. */
hb_font_t *typeface_shaper(const Typeface *typeface);
double typeface_em(const Typeface *typeface);

/* Lives as long as the typeface. */
const Glyph *typeface_glyph(Typeface *typeface, unsigned index);

const char *typeface_name(const Typeface *typeface);

/* Reads the whole file. */
uint64_t typeface_file_hash(const Typeface *typeface);

#endif
