/* The outline of a line that has width, joins, caps and dashes. */
#ifndef CAROM_RASTER_PAINT_STROKE_H
#define CAROM_RASTER_PAINT_STROKE_H

#include "raster/paint/outline.h"
#include "raster/picture.h"

bool stroke_is_dashed(Stroke stroke);

/* The pieces all wind the same way. They overlap at every bend, and wherever the line meets
 * itself. */
void stroke_polyline(Outline *outline, const Vec2 *points, int count, Stroke stroke);

#endif
