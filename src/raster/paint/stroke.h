/* The outline of a line that has width, joins, caps and dashes. */
#ifndef CAROM_RASTER_PAINT_STROKE_H
#define CAROM_RASTER_PAINT_STROKE_H

#include "base/color.h"
#include "base/vec2.h"

struct Outline;

/* Lines have round joins. With `gap` above 0 they are dashed; round caps on a `dash` of 0 give
 * dots. */
typedef struct {
    double width;
    Color color;
    double dash, gap;
    bool round_caps;
} Stroke;

bool stroke_is_dashed(Stroke stroke);

/* The pieces all wind the same way. They overlap at every bend, and wherever the line meets
 * itself. */
void stroke_polyline(struct Outline *outline, const Vec2 *points, int count, Stroke stroke);

#endif
