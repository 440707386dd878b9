/* Keys that stand for shapes, to notice change from one picture to the next. They take a word at a
 * time, as base/hash.h is too slow for every shape of every frame. Goldens store them, through
 * picture_hash. */
#ifndef CAROM_RASTER_PAINT_KEY_H
#define CAROM_RASTER_PAINT_KEY_H

#include <string.h>

#include "base/color.h"
#include "base/random.h"
#include "base/vec2.h"

typedef uint64_t PaintKey;

static inline PaintKey key_add(PaintKey key, uint64_t word)
{
    return random_bits(&(Random){key ^ word});
}

static inline PaintKey key_add_number(PaintKey key, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return key_add(key, bits);
}

static inline PaintKey key_add_point(PaintKey key, Vec2 point)
{
    return key_add_number(key_add_number(key, point.x), point.y);
}

static inline PaintKey key_add_color(PaintKey key, Color color)
{
    return key_add(key, (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 |
                            color.a);
}

#endif
