/* The exact area of each pixel that lies inside an outline. */
#ifndef CAROM_RASTER_PAINT_COVERAGE_H
#define CAROM_RASTER_PAINT_COVERAGE_H

#include "raster/mask.h"
#include "raster/paint/outline.h"

/* Working memory. Starts zeroed, and is all zeros again after each use. */
typedef struct {
    float *steps;     /* for each pixel, its coverage less that of its left neighbour */
    uint8_t *touched; /* for each block of pixels, whether any of its steps is set */
    int block_count;
} Coverage;

void coverage_free(Coverage *coverage);

/* The edges lie within the mask's box and enclose no point twice. */
void coverage_fill(Coverage *coverage, const Edge *edges, int count, const Mask *mask);

#endif
