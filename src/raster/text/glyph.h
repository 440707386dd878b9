/* The shape of one glyph. It never changes once loaded, so any thread may read it. */
#ifndef CAROM_RASTER_TEXT_GLYPH_H
#define CAROM_RASTER_TEXT_GLYPH_H

#include "raster/paint/key.h"
#include "raster/paint/outline.h"

typedef struct {
    Vec2 control[4];
} Cubic;

/* In ems from the glyph's origin, with y down. */
typedef struct {
    ARRAY(Cubic) curves;
    Rect bounds;
    Key key;
} Glyph;

typedef struct {
    const Glyph *glyph;
    Vec2 origin;
    double size;
} PlacedGlyph;

Rect glyph_bounds(PlacedGlyph placed);
Key glyph_key(PlacedGlyph placed);

/* Fills an empty outline. Contours that overlap, as in variable fonts, are merged. */
void glyph_trace(Outline *outline, PlacedGlyph placed);

#endif
