/* The boundary of a region, as straight edges in any order that together close. */
#ifndef CAROM_RASTER_PAINT_OUTLINE_H
#define CAROM_RASTER_PAINT_OUTLINE_H

#include "base/memory.h"
#include "base/vec2.h"

typedef struct {
    Vec2 from, to;
} Edge;

typedef ARRAY(Edge) Edges;
typedef ARRAY(Vec2) Points;

/* Starts zeroed. The edges bound the part of the region inside `view`, so that what lies outside
 * costs nothing later. Level edges add no area and are left out. */
typedef struct Outline {
    Rect view;
    Edges edges;
} Outline;

void outline_begin(Outline *outline, Rect view);
void outline_free(Outline *outline);

void outline_add_edge(Outline *outline, Vec2 from, Vec2 to);

/* Edges from each point to the next. A contour also returns to the first. */
void outline_add_chain(Outline *outline, const Vec2 *points, int count);
void outline_add_contour(Outline *outline, const Vec2 *points, int count);

/* Turns the contour the other way, which cuts it out of the region. */
void outline_add_hole(Outline *outline, const Vec2 *points, int count);

/* Both are exact at the edge's ends, and accurate near one end however far off the other is. */
double edge_x_at(Edge edge, double y);
double edge_y_at(Edge edge, double x);

/* The part between two heights, which the edge must reach. */
Edge edge_between_heights(Edge edge, double top, double bottom);

/* Cuts the edge down to `rect`. False if it misses. */
bool edge_clip(Edge *edge, Rect rect);

static inline double edge_top(Edge edge)
{
    return lesser(edge.from.y, edge.to.y);
}
static inline double edge_bottom(Edge edge)
{
    return greater(edge.from.y, edge.to.y);
}

/* Curves as chains of points, which stray from them by at most a hundredth of a pixel. */

typedef struct {
    Vec2 center;
    double radius;
} Arc;

/* Appends at most a quarter turn between two unit directions, both ends included. Stretches that
 * stay out of `view` become chords, so a huge circle costs no more than its visible part. */
void curves_arc(Points *points, Arc arc, Vec2 from, Vec2 to, Rect view);

/* Appends the whole contour. The radius is reduced to what the rectangle has room for. */
void curves_rounded_rect(Points *points, Rect rect, double corner_radius, Rect view);

/* Adds a cubic Bezier curve. */
void curves_cubic(Outline *outline, const Vec2 control[4]);

/* Summing signed areas is exact only where no point is enclosed twice. Elsewhere two half-covered
 * pixels would add up to a full one. This keeps only the parts of edges that divide winding number
 * zero from any other. */
void overlap_remove(Outline *outline);

#endif
