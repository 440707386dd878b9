/* Laying a colour over pixels through a mask. */
#ifndef CAROM_RASTER_PAINT_BLEND_H
#define CAROM_RASTER_PAINT_BLEND_H

#include "base/color.h"
#include "raster/image.h"
#include "raster/mask.h"

/* `box` lies within both the image and the mask, each of which has OVERRUN bytes to spare. */
typedef void Blend(Image image, Box box, const Mask *mask, Color color);

Blend blend_portable;

/* The fastest that this processor can run. All give the same pixels. */
Blend *blend_fastest(void);

/* value / 255, rounded to the nearest, for a value up to 255 * 255. */
static inline uint8_t blend_divide(int value)
{
    return (uint8_t)(((value + 128) * 257) >> 16);
}

#endif
