#ifndef CAROM_RASTER_IMAGE_H
#define CAROM_RASTER_IMAGE_H

#include <stdint.h>
#include <string.h>

#include "base/memory.h"

/* Changes are tracked in tiles of this many pixels. Both are even. */
enum {
    CANVAS_TILE_WIDTH = 64,
    CANVAS_TILE_HEIGHT = 16
};

/* Rows of 8-bit red, green and blue from the top, with no padding. */
typedef struct {
    int width, height;
    uint8_t *pixels;
} Image;

static inline size_t image_size(Image image)
{
    return 3 * (size_t)image.width * (size_t)image.height;
}

static inline uint8_t *image_at(Image image, int x, int y)
{
    return image.pixels + 3 * ((ptrdiff_t)y * image.width + x);
}

/* The caller frees its pixels. */
static inline Image image_copy(Image image)
{
    uint8_t *pixels = memory_allocate(image_size(image), 1);
    return (Image){image.width, image.height, memcpy(pixels, image.pixels, image_size(image))};
}

#endif
