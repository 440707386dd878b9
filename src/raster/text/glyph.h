/* The shape of one glyph. It never changes once loaded, so any thread may read it. */
#ifndef CAROM_RASTER_TEXT_GLYPH_H
#define CAROM_RASTER_TEXT_GLYPH_H

#include "raster/mask.h"
#include "raster/paint/key.h"
#include "raster/paint/outline.h"

typedef struct {
    Vec2 control[4];
} Cubic;

/* In ems from the glyph's origin, with y down. */
typedef struct Glyph {
    ARRAY(Cubic) curves;
    Rect bounds;
    PaintKey key;
} Glyph;

typedef struct {
    const Glyph *glyph;
    Vec2 origin;
    double size;
} PlacedGlyph;

/* While loading it. The bounds start as rect_empty. */
void glyph_add_curve(Glyph *glyph, Cubic curve);

Rect glyph_bounds(PlacedGlyph placed);
PaintKey glyph_key(PlacedGlyph placed);

/* Fills an empty outline. Contours that overlap, as in variable fonts, are merged. */
void glyph_trace(Outline *outline, PlacedGlyph placed);

/* No side of a cached glyph is longer, in pixels. */
enum {
    GLYPH_CACHE_MAX_SIDE = 256
};

/* The coverage of glyphs painted lately, in a bounded amount of memory. */
typedef struct GlyphCache GlyphCache;

GlyphCache *glyph_cache_create(void);
void glyph_cache_destroy(GlyphCache *cache);

/* Valid until the next call. The same whether or not it was found in the cache. */
Mask glyph_cache_mask(GlyphCache *cache, PlacedGlyph placed);

#endif
