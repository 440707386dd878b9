/* What a Picture holds: every figure comes down to small discs, glyphs and slices of outlines. */
#ifndef CAROM_RASTER_PRIMITIVES_H
#define CAROM_RASTER_PRIMITIVES_H

#include "raster/paint/disc.h"
#include "raster/text/glyph.h"

typedef enum {
    PRIMITIVE_DISC,
    PRIMITIVE_GLYPH,
    PRIMITIVE_SLICE, /* the part of an outline in one row of tiles */
    PRIMITIVE_CLIP   /* a slice that is not painted, but lets later shapes show */
} PrimitiveKind;

typedef struct {
    PrimitiveKind kind;
    Color color;
    PaintKey key;  /* equal keys paint equal pixels */
    Box box;       /* the pixels it may change */
    Box unclipped; /* outside this, the clip has a say */
    union {
        Annulus disc;
        PlacedGlyph glyph;
        struct {
            int first, count;
        } edges;
    };
} Primitive;

typedef struct {
    Box box, unclipped;
    PaintKey key;
} Clipping;

typedef struct {
    Rect bounds;
    PaintKey key;
    int first, count;
} Slice;

struct Picture {
    Box box;
    Color background;
    ARRAY(Primitive) shapes;
    Edges edges;
    Clipping clipping;
    PaintKey hash;
    bool only_hashed;

    /* Working memory for the figure being added. */
    Outline outline;
    Points points;
    ARRAY(Slice) slices;
};

#endif
