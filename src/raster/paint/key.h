/* Keys that stand for shapes, to notice change from one picture to the next. They take a word at a
 * time, as base/hash.h is too slow for every shape of every frame, and are never stored. */
#ifndef CAROM_RASTER_PAINT_KEY_H
#define CAROM_RASTER_PAINT_KEY_H

#include <string.h>

#include "base/color.h"
#include "base/random.h"
#include "base/vec2.h"

typedef uint64_t Key;

static inline Key key_add(Key key, uint64_t word)
{
    return random_bits(&(Random){key ^ word});
}

static inline Key key_add_number(Key key, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return key_add(key, bits);
}

static inline Key key_add_point(Key key, Vec2 point)
{
    return key_add_number(key_add_number(key, point.x), point.y);
}

static inline Key key_add_color(Key key, Color color)
{
    uint32_t bits;
    memcpy(&bits, &color, sizeof bits);
    return key_add(key, bits);
}

#endif
