/* The exact coverage of a small disc in closed form, several times quicker than from an outline. */
#ifndef CAROM_RASTER_PAINT_DISC_H
#define CAROM_RASTER_PAINT_DISC_H

#include "raster/mask.h"

/* Single precision is good to a third of a level of coverage up to this radius. */
enum {
    DISC_MAX_RADIUS = 64
};

typedef struct {
    Vec2 center;
    float radius, hole_radius;
} Annulus;

/* The mask's stride for a box of this width. */
int disc_stride(int width);

/* The mask's box is no larger than the pixels that the disc touches. */
void disc_fill(Annulus disc, const Mask *mask);

#endif
