/* Curves as chains of points, which stray from them by at most a hundredth of a pixel. */
#ifndef CAROM_RASTER_PAINT_CURVES_H
#define CAROM_RASTER_PAINT_CURVES_H

#include "raster/paint/outline.h"

typedef struct {
    Vec2 center;
    double radius;
} Circle;

/* Appends at most a quarter turn between two unit directions, both ends included. Stretches that
 * stay out of `view` become chords, so a huge circle costs no more than its visible part. */
void curves_arc(Points *points, Circle circle, Vec2 from, Vec2 to, Rect view);

/* Appends the whole contour. The radius is reduced to what the rectangle has room for. */
void curves_rounded_rect(Points *points, Rect rect, double corner_radius, Rect view);

/* Adds a cubic Bezier curve. */
void curves_cubic(Outline *outline, const Vec2 control[4]);

#endif
