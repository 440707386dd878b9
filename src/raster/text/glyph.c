#include "raster/text/glyph.h"

#include "raster/paint/curves.h"
#include "raster/paint/overlap.h"

static Vec2 to_pixels(PlacedGlyph placed, Vec2 point)
{
    return vec2_add_scaled(placed.origin, point, placed.size);
}

Rect glyph_bounds(PlacedGlyph placed)
{
    return (Rect){to_pixels(placed, placed.glyph->bounds.min),
                  to_pixels(placed, placed.glyph->bounds.max)};
}

Key glyph_key(PlacedGlyph placed)
{
    return key_add_number(key_add_point(placed.glyph->key, placed.origin), placed.size);
}

void glyph_trace(Outline *outline, PlacedGlyph placed)
{
    for (int i = 0; i < placed.glyph->curves.count; i++) {
        Cubic curve = placed.glyph->curves.items[i];
        for (int k = 0; k < COUNT_OF(curve.control); k++) {
            curve.control[k] = to_pixels(placed, curve.control[k]);
        }
        curves_cubic(outline, curve.control);
    }
    overlap_remove(outline);
}
