#include "raster/shapes.h"

#include "raster/canvas.h"
#include "raster/paint/curves.h"
#include "raster/text/glyph_cache.h"

/* Glyphs are placed to this fraction of a pixel: too fine to see, but it lets them be reused. */
static const double GLYPH_STEPS_PER_PIXEL = 64;

static void add_shape(Picture *picture, Shape shape)
{
    if (!box_is_empty(shape.box)) {
        shape.key = key_add_color(key_add(shape.key, picture->clipping.key), shape.color);
        shape.unclipped = picture->clipping.unclipped;
        ARRAY_PUSH(&picture->shapes, shape);
    }
}

Outline *shapes_begin_outline(Picture *picture)
{
    outline_begin(&picture->outline, box_rect(picture->clipping.box));
    return &picture->outline;
}

const Points *shapes_rounded_rect(Picture *picture, Rect rect, double corner_radius, Rect view)
{
    picture->points.count = 0;
    curves_rounded_rect(&picture->points, rect, corner_radius, view);
    return &picture->points;
}

typedef struct {
    int first, end;
} TileRows;

static TileRows rows_crossed(const Picture *picture, Edge edge)
{
    Rect view = picture->outline.view;
    return (TileRows){(int)(clamp(edge_top(edge), view.min.y, view.max.y) / CANVAS_TILE_HEIGHT),
                      (int)ceil(clamp(edge_bottom(edge), 0, view.max.y) / CANVAS_TILE_HEIGHT)};
}

/* Gives each row of tiles room for the edges that cross it. */
static void lay_out_slices(Picture *picture)
{
    picture->slices.count = 0;
    for (int top = 0; top < picture->box.bottom; top += CANVAS_TILE_HEIGHT) {
        ARRAY_PUSH(&picture->slices, (Slice){.bounds = rect_empty()});
    }
    for (int i = 0; i < picture->outline.edges.count; i++) {
        TileRows rows = rows_crossed(picture, picture->outline.edges.items[i]);
        for (int row = rows.first; row < rows.end; row++) {
            picture->slices.items[row].count++;
        }
    }
    for (int row = 0; row < picture->slices.count; row++) {
        Slice *slice = &picture->slices.items[row];
        slice->first = picture->edges.count;
        picture->edges.count += slice->count;
        slice->count = 0;
    }
    ARRAY_RESERVE(&picture->edges, picture->edges.count);
}

/* In slices a long diagonal touches few tiles, and a growing curve changes only the last. */
static void slice_outline(Picture *picture)
{
    lay_out_slices(picture);
    for (int i = 0; i < picture->outline.edges.count; i++) {
        Edge edge = picture->outline.edges.items[i];
        TileRows rows = rows_crossed(picture, edge);
        for (int row = rows.first; row < rows.end; row++) {
            Slice *slice = &picture->slices.items[row];
            double top = (double)row * CANVAS_TILE_HEIGHT;
            Edge part = edge_between_heights(edge, top, top + CANVAS_TILE_HEIGHT);
            picture->edges.items[slice->first + slice->count++] = part;
            slice->bounds = rect_include(rect_include(slice->bounds, part.from), part.to);
            slice->key = key_add_point(key_add_point(slice->key, part.from), part.to);
        }
    }
}

static Shape slice_shape(const Slice *slice, ShapeKind kind, Box box, Color color)
{
    return (Shape){kind, color, key_add(slice->key, kind), box,
                   .edges = {slice->first, slice->count}};
}

void shapes_add_outline(Picture *picture, Color color)
{
    if (color.a == 0 || picture->outline.edges.count == 0) {
        return;
    }
    slice_outline(picture);
    for (int row = 0; row < picture->slices.count; row++) {
        const Slice *slice = &picture->slices.items[row];
        if (slice->count > 0) {
            Box box = box_around(slice->bounds, picture->clipping.box);
            add_shape(picture, slice_shape(slice, SHAPE_SLICE, box, color));
        }
    }
}

void shapes_add_disc(Picture *picture, Disc disc, Color color)
{
    Rect bounds = rect_grow((Rect){disc.center, disc.center}, disc.radius);
    Key key =
        key_add_point(key_add_point(SHAPE_DISC, disc.center), vec2(disc.radius, disc.hole_radius));
    add_shape(picture, (Shape){SHAPE_DISC, color, key, box_around(bounds, picture->clipping.box),
                               .disc = disc});
}

static double glyph_position(double exact)
{
    return rint(exact * GLYPH_STEPS_PER_PIXEL) / GLYPH_STEPS_PER_PIXEL;
}

void shapes_add_glyph(Picture *picture, PlacedGlyph placed, Color color)
{
    placed.origin = vec2(glyph_position(placed.origin.x), glyph_position(placed.origin.y));
    Rect bounds = glyph_bounds(placed);
    Box box = box_around(bounds, picture->clipping.box);
    if (box_is_empty(box)) {
        return;
    }
    Rect reach = rect_include(bounds, placed.origin);
    if (greater(rect_width(reach), rect_height(reach)) < GLYPH_CACHE_MAX_SIDE) {
        add_shape(picture, (Shape){SHAPE_GLYPH, color, glyph_key(placed), box, .glyph = placed});
    } else {
        glyph_trace(shapes_begin_outline(picture), placed);
        shapes_add_outline(picture, color);
    }
}

Picture *picture_create(void)
{
    return memory_allocate(1, sizeof(Picture));
}

void picture_destroy(Picture *picture)
{
    if (picture) {
        ARRAY_FREE(&picture->shapes);
        ARRAY_FREE(&picture->edges);
        outline_free(&picture->outline);
        ARRAY_FREE(&picture->points);
        ARRAY_FREE(&picture->slices);
        free(picture);
    }
}

void picture_begin(Picture *picture, int width, int height, Color background)
{
    picture->box = (Box){0, 0, width, height};
    picture->background = background;
    picture->shapes.count = picture->edges.count = 0;
    picture_unclip(picture);
}

int picture_width(const Picture *picture)
{
    return box_width(picture->box);
}

int picture_height(const Picture *picture)
{
    return box_height(picture->box);
}

void picture_unclip(Picture *picture)
{
    picture->clipping = (Clipping){.box = picture->box, .unclipped = picture->box};
}

/* The slices span the clip's whole box, so that nothing is left of an earlier clip. */
static void add_clip_slices(Picture *picture, Box box)
{
    slice_outline(picture);
    for (int row = 0; row < picture->slices.count; row++) {
        Box tiles = {box.left, row * CANVAS_TILE_HEIGHT, box.right, (row + 1) * CANVAS_TILE_HEIGHT};
        add_shape(picture, slice_shape(&picture->slices.items[row], SHAPE_CLIP,
                                       box_intersect(tiles, box), (Color){0}));
    }
}

void picture_clip(Picture *picture, Rect rect, double corner_radius)
{
    picture_unclip(picture);
    if (!is_drawable_rect(rect) || !is_drawable(corner_radius)) {
        picture->clipping.box = (Box){0};
        return;
    }
    Outline *outline = shapes_begin_outline(picture);
    const Points *contour = shapes_rounded_rect(picture, rect, corner_radius, outline->view);
    outline_add_contour(outline, contour->items, contour->count);
    Box box = box_around(rect, picture->box);
    add_clip_slices(picture, box);

    /* A corner cuts in by 1 - 1/sqrt(2) of its radius. */
    Rect untouched = rect_grow(rect, -(0.3 * greater(corner_radius, 0) + 1));
    Key key = key_add_number(key_add_point(key_add_point(0, rect.min), rect.max), corner_radius);
    picture->clipping = (Clipping){box, box_around(untouched, box), key};
}
