/* Summing signed areas is exact only where no point is enclosed twice. Elsewhere two half-covered
 * pixels would add up to a full one. */
#ifndef CAROM_RASTER_PAINT_OVERLAP_H
#define CAROM_RASTER_PAINT_OVERLAP_H

#include "raster/paint/outline.h"

/* Keeps only the parts of edges that divide winding number zero from any other. */
void overlap_remove(Outline *outline);

#endif
