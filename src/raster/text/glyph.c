#include "raster/text/glyph.h"

#include <limits.h>

#include "raster/paint/coverage.h"

void glyph_add_curve(Glyph *glyph, Cubic curve)
{
    for (int i = 0; i < COUNT_OF(curve.control); i++) {
        glyph->bounds = rect_include(glyph->bounds, curve.control[i]);
        glyph->key = key_add_point(glyph->key, curve.control[i]);
    }
    ARRAY_PUSH(&glyph->curves, curve);
}

static Vec2 to_pixels(PlacedGlyph placed, Vec2 point)
{
    return vec2_add_scaled(placed.origin, point, placed.size);
}

Rect glyph_bounds(PlacedGlyph placed)
{
    return (Rect){to_pixels(placed, placed.glyph->bounds.min),
                  to_pixels(placed, placed.glyph->bounds.max)};
}

PaintKey glyph_key(PlacedGlyph placed)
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

enum {
    SLOT_COUNT = 8192,
    STORE_BYTES = 2 << 20
};

typedef struct {
    PaintKey key;
    Mask mask; /* for an origin in the pixel (0, 0) */
} CachedGlyph;

struct GlyphCache {
    CachedGlyph slots[SLOT_COUNT];
    uint8_t store[STORE_BYTES]; /* emptied all at once when it is full */
    size_t used;
    Outline outline;
    Coverage coverage;
};

GlyphCache *glyph_cache_create(void)
{
    return memory_allocate(1, sizeof(GlyphCache));
}

void glyph_cache_destroy(GlyphCache *cache)
{
    outline_free(&cache->outline);
    coverage_free(&cache->coverage);
    free(cache);
}

static uint8_t *take_bytes(GlyphCache *cache, size_t count)
{
    if (cache->used + count > STORE_BYTES) {
        memset(cache->slots, 0, sizeof cache->slots);
        cache->used = 0;
    }
    cache->used += count;
    return cache->store + cache->used - count;
}

static Mask draw(GlyphCache *cache, PlacedGlyph placed)
{
    const Box anywhere = {INT_MIN, INT_MIN, INT_MAX, INT_MAX};
    Mask mask = {.box = box_around(glyph_bounds(placed), anywhere)};
    mask.stride = box_width(mask.box);
    mask.values = take_bytes(cache, mask_size(&mask));
    outline_begin(&cache->outline, box_rect(mask.box));
    glyph_trace(&cache->outline, placed);
    coverage_fill(&cache->coverage, cache->outline.edges.items, cache->outline.edges.count, &mask);
    return mask;
}

Mask glyph_cache_mask(GlyphCache *cache, PlacedGlyph placed)
{
    int x = (int)floor(placed.origin.x);
    int y = (int)floor(placed.origin.y);
    placed.origin = vec2_sub(placed.origin, vec2(x, y));
    PaintKey key = glyph_key(placed);
    CachedGlyph *slot = &cache->slots[key % SLOT_COUNT];
    if (!slot->mask.values || slot->key != key) {
        Mask drawn = draw(cache, placed);
        *slot = (CachedGlyph){key, drawn};
    }
    Mask mask = slot->mask;
    mask.box = (Box){mask.box.left + x, mask.box.top + y, mask.box.right + x, mask.box.bottom + y};
    return mask;
}
