/* What a Picture holds: every figure comes down to small discs, glyphs and slices of outlines. */
#ifndef CAROM_RASTER_SHAPES_H
#define CAROM_RASTER_SHAPES_H

#include "raster/paint/disc.h"
#include "raster/picture.h"
#include "raster/text/glyph.h"

typedef enum {
    SHAPE_DISC,
    SHAPE_GLYPH,
    SHAPE_SLICE, /* the part of an outline in one row of tiles */
    SHAPE_CLIP   /* a slice that is not painted, but lets later shapes show */
} ShapeKind;

typedef struct {
    ShapeKind kind;
    Color color;
    Key key;       /* equal keys paint equal pixels */
    Box box;       /* the pixels it may change */
    Box unclipped; /* outside this, the clip has a say */
    union {
        Disc disc;
        PlacedGlyph glyph;
        struct {
            int first, count;
        } edges;
    };
} Shape;

typedef struct {
    Box box, unclipped;
    Key key;
} Clipping;

typedef struct {
    Rect bounds;
    Key key;
    int first, count;
} Slice;

struct Picture {
    Box box;
    Color background;
    ARRAY(Shape) shapes;
    Edges edges;
    Clipping clipping;

    /* Working memory for the figure being added. */
    Outline outline;
    Points points;
    ARRAY(Slice) slices;
};

/* False for a number so large that its square could overflow, or not a number at all. */
static inline bool is_drawable(double number)
{
    return fabs(number) < 1e100;
}
static inline bool is_drawable_point(Vec2 point)
{
    return is_drawable(point.x) && is_drawable(point.y);
}

static inline bool is_drawable_rect(Rect rect)
{
    return is_drawable_point(rect.min) && is_drawable_point(rect.max) && rect_width(rect) >= 0 &&
           rect_height(rect) >= 0;
}

/* The picture's outline, emptied, to be filled and then added. */
Outline *shapes_begin_outline(Picture *picture);

/* The contour of a rounded rectangle, valid until the next call. */
const Points *shapes_rounded_rect(Picture *picture, Rect rect, double corner_radius, Rect view);

/* The outline encloses no point twice. */
void shapes_add_outline(Picture *picture, Color color);

void shapes_add_disc(Picture *picture, Disc disc, Color color);
void shapes_add_glyph(Picture *picture, PlacedGlyph placed, Color color);

#endif
