/* The coverage of glyphs painted lately, in a bounded amount of memory. */
#ifndef CAROM_RASTER_TEXT_GLYPH_CACHE_H
#define CAROM_RASTER_TEXT_GLYPH_CACHE_H

#include "raster/mask.h"
#include "raster/text/glyph.h"

/* No side of a cached glyph is longer, in pixels. */
enum {
    GLYPH_CACHE_MAX_SIDE = 256
};

typedef struct GlyphCache GlyphCache;

GlyphCache *glyph_cache_create(void);
void glyph_cache_destroy(GlyphCache *cache);

/* Valid until the next call. The same whether or not it was found in the cache. */
Mask glyph_cache_mask(GlyphCache *cache, PlacedGlyph placed);

#endif
