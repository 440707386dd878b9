#include "raster/picture.h"

#include "raster/image.h"
#include "raster/primitives.h"
#include "raster/text/shaping.h"

/* A smaller disc covers less than half a level of any pixel. */
static const double LEAST_RADIUS = 0.02;

/* Dashes are counted along the whole contour, so it is traced this far beyond the view. */
static const double DASHED_CONTOUR_MARGIN = 1e4;

/* Glyphs are placed to this fraction of a pixel: too fine to see, but it lets them be reused. */
static const double GLYPH_STEPS_PER_PIXEL = 64;

/* False for a number so large that its square could overflow, or not a number at all. */
static bool is_drawable(double number)
{
    return fabs(number) < 1e100;
}

static bool is_drawable_point(Vec2 point)
{
    return is_drawable(point.x) && is_drawable(point.y);
}

static bool is_drawable_rect(Rect rect)
{
    return is_drawable_point(rect.min) && is_drawable_point(rect.max) && rect_width(rect) >= 0 &&
           rect_height(rect) >= 0;
}

typedef enum {
    FIGURE_DISC,
    FIGURE_GLYPH,
    FIGURE_FRAME,
    FIGURE_POLYGON,
    FIGURE_POLYLINE,
    FIGURE_ICON
} FigureKind;

/* Adds a figure to the hash, unless it cannot show. Returns whether to trace it. */
static bool note_figure(Picture *picture, PaintKey key, Rect bounds, Color color)
{
    if (color.a == 0 || box_is_empty(box_around(bounds, picture->clipping.box))) {
        return false;
    }
    picture->hash =
        key_add_color(key_add(key_add(picture->hash, key), picture->clipping.key), color);
    return !picture->only_hashed;
}

static PaintKey key_add_points(PaintKey key, const Vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        key = key_add_point(key, points[i]);
    }
    return key;
}

static Rect bounds_of(const Vec2 *points, int count)
{
    Rect bounds = {points[0], points[0]};
    for (int i = 1; i < count; i++) {
        bounds = rect_include(bounds, points[i]);
    }
    return bounds;
}

static void add_shape(Picture *picture, Primitive shape)
{
    if (!box_is_empty(shape.box)) {
        shape.key = key_add_color(key_add(shape.key, picture->clipping.key), shape.color);
        shape.unclipped = picture->clipping.unclipped;
        ARRAY_PUSH(&picture->shapes, shape);
    }
}

/* The picture's outline, emptied, to be filled and then added. */
static Outline *begin_outline(Picture *picture)
{
    outline_begin(&picture->outline, box_rect(picture->clipping.box));
    return &picture->outline;
}

/* Its contour, valid until the next call. */
static const Points *rounded_rect(Picture *picture, Rect rect, double corner_radius, Rect view)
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

static Primitive slice_shape(const Slice *slice, PrimitiveKind kind, Box box, Color color)
{
    return (Primitive){kind, color, key_add(slice->key, kind), box,
                       .edges = {slice->first, slice->count}};
}

/* The outline encloses no point twice. */
static void add_outline(Picture *picture, Color color)
{
    if (color.a == 0 || picture->outline.edges.count == 0) {
        return;
    }
    slice_outline(picture);
    for (int row = 0; row < picture->slices.count; row++) {
        const Slice *slice = &picture->slices.items[row];
        if (slice->count > 0) {
            Box box = box_around(slice->bounds, picture->clipping.box);
            add_shape(picture, slice_shape(slice, PRIMITIVE_SLICE, box, color));
        }
    }
}

static void add_disc(Picture *picture, Annulus disc, Color color)
{
    Rect bounds = rect_grow((Rect){disc.center, disc.center}, disc.radius);
    PaintKey key = key_add_point(key_add_point(PRIMITIVE_DISC, disc.center),
                                 vec2(disc.radius, disc.hole_radius));
    if (note_figure(picture, key_add(FIGURE_DISC, key), bounds, color)) {
        add_shape(picture, (Primitive){PRIMITIVE_DISC, color, key,
                                       box_around(bounds, picture->clipping.box), .disc = disc});
    }
}

static double glyph_position(double exact)
{
    return rint(exact * GLYPH_STEPS_PER_PIXEL) / GLYPH_STEPS_PER_PIXEL;
}

static void add_glyph(Picture *picture, PlacedGlyph placed, Color color)
{
    placed.origin = vec2(glyph_position(placed.origin.x), glyph_position(placed.origin.y));
    Rect bounds = glyph_bounds(placed);
    Box box = box_around(bounds, picture->clipping.box);
    PaintKey key = glyph_key(placed);
    if (!note_figure(picture, key_add(FIGURE_GLYPH, key), bounds, color)) {
        return;
    }
    Rect reach = rect_include(bounds, placed.origin);
    if (greater(rect_width(reach), rect_height(reach)) < GLYPH_CACHE_MAX_SIDE) {
        add_shape(picture, (Primitive){PRIMITIVE_GLYPH, color, key, box, .glyph = placed});
    } else {
        glyph_trace(begin_outline(picture), placed);
        add_outline(picture, color);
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
    picture->hash = key_add_color(key_add_point(0, box_rect(picture->box).max), background);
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

uint64_t picture_hash(const Picture *picture)
{
    return picture->hash;
}

void picture_only_hash(Picture *picture, bool only_hashed)
{
    picture->only_hashed = only_hashed;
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
        add_shape(picture, slice_shape(&picture->slices.items[row], PRIMITIVE_CLIP,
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
    Box box = box_around(rect, picture->box);
    if (!picture->only_hashed) {
        Outline *outline = begin_outline(picture);
        const Points *contour = rounded_rect(picture, rect, corner_radius, outline->view);
        outline_add_contour(outline, contour->items, contour->count);
        add_clip_slices(picture, box);
    }

    /* A corner cuts in by 1 - 1/sqrt(2) of its radius. */
    Rect untouched = rect_grow(rect, -(0.3 * greater(corner_radius, 0) + 1));
    PaintKey key =
        key_add_number(key_add_point(key_add_point(0, rect.min), rect.max), corner_radius);
    picture->clipping = (Clipping){box, box_around(untouched, box), key};
}

static bool are_drawable(const Vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        if (!is_drawable_point(points[i])) {
            return false;
        }
    }
    return true;
}

static bool is_visible(Stroke stroke)
{
    return stroke.color.a > 0 && stroke.width > 0 && is_drawable(stroke.width);
}

static Rect square_around(Vec2 center, double radius)
{
    return rect_grow((Rect){center, center}, radius);
}

/* A rounded rectangle, hollow if `thickness` leaves room for a hole. */
static void add_frame(Picture *picture, Rect rect, double corner_radius, double thickness,
                      Color color)
{
    Outline *outline = begin_outline(picture);
    PaintKey key =
        key_add_points(FIGURE_FRAME, (Vec2[]){rect.min, rect.max, {corner_radius, thickness}}, 3);
    if (!is_drawable_rect(rect) || !is_drawable(corner_radius) ||
        !note_figure(picture, key, rect, color)) {
        return;
    }
    const Points *contour = rounded_rect(picture, rect, corner_radius, outline->view);
    outline_add_contour(outline, contour->items, contour->count);
    Rect hole = rect_grow(rect, -thickness);
    if (is_drawable_rect(hole)) {
        contour = rounded_rect(picture, hole, corner_radius - thickness, outline->view);
        outline_add_hole(outline, contour->items, contour->count);
    }
    add_outline(picture, color);
}

static void add_ring(Picture *picture, Vec2 center, double radius, double thickness, Color color)
{
    if (radius > DISC_MAX_RADIUS) {
        add_frame(picture, square_around(center, radius), radius, thickness, color);
    } else if (radius >= LEAST_RADIUS && color.a > 0 && is_drawable_point(center)) {
        double hole = radius - thickness >= LEAST_RADIUS ? radius - thickness : 0;
        add_disc(picture, (Annulus){center, (float)radius, (float)hole}, color);
    }
}

void picture_disc(Picture *picture, Vec2 center, double radius, Color color)
{
    add_ring(picture, center, radius, INFINITY, color);
}

void picture_circle(Picture *picture, Vec2 center, double radius, Stroke stroke)
{
    if (stroke_is_dashed(stroke)) {
        picture_rect_outline(picture, square_around(center, radius), radius, stroke);
    } else if (is_visible(stroke) && radius >= 0) {
        add_ring(picture, center, radius + stroke.width / 2, stroke.width, stroke.color);
    }
}

/* Were fill and rim merely to meet, the background would show through the seam between them. */
void picture_rimmed_disc(Picture *picture, Vec2 center, double radius, double rim_width, Color fill,
                         Color rim)
{
    if (!(rim_width > 0)) {
        picture_disc(picture, center, radius, fill);
    } else if (fill.a == 255) {
        picture_disc(picture, center, radius, rim);
        picture_disc(picture, center, radius - rim_width, fill);
    } else {
        double underlap = lesser(rim_width / 2, 1) * rim.a / 255;
        picture_disc(picture, center, radius - rim_width + underlap, fill);
        add_ring(picture, center, radius, rim_width, rim);
    }
}

void picture_rect(Picture *picture, Rect rect, double corner_radius, Color color)
{
    add_frame(picture, rect, corner_radius, INFINITY, color);
}

void picture_rect_outline(Picture *picture, Rect rect, double corner_radius, Stroke stroke)
{
    if (!is_visible(stroke) || !is_drawable_rect(rect) || !is_drawable(corner_radius)) {
        return;
    }
    if (stroke_is_dashed(stroke)) {
        Rect near = rect_grow(box_rect(picture->box), DASHED_CONTOUR_MARGIN);
        Vec2 start = rounded_rect(picture, rect, corner_radius, near)->items[0];
        ARRAY_PUSH(&picture->points, start);
        picture_polyline(picture, picture->points.items, picture->points.count, stroke);
    } else {
        add_frame(picture, rect_grow(rect, stroke.width / 2),
                  greater(corner_radius, 0) + stroke.width / 2, stroke.width, stroke.color);
    }
}

void picture_polygon(Picture *picture, const Vec2 *points, int count, Color color)
{
    if (count > 0 && are_drawable(points, count) &&
        note_figure(picture, key_add_points(FIGURE_POLYGON, points, count),
                    bounds_of(points, count), color)) {
        Outline *outline = begin_outline(picture);
        outline_add_contour(outline, points, count);
        overlap_remove(outline);
        add_outline(picture, color);
    }
}

void picture_line(Picture *picture, Vec2 from, Vec2 to, Stroke stroke)
{
    picture_polyline(picture, (Vec2[]){from, to}, 2, stroke);
}

void picture_polyline(Picture *picture, const Vec2 *points, int count, Stroke stroke)
{
    if (count < 1 || !is_visible(stroke) || !are_drawable(points, count)) {
        return;
    }
    const Vec2 style[] = {{stroke.width, stroke.round_caps}, {stroke.dash, stroke.gap}};
    PaintKey key = key_add_points(key_add_points(FIGURE_POLYLINE, style, 2), points, count);
    if (!note_figure(picture, key, rect_grow(bounds_of(points, count), stroke.width),
                     stroke.color)) {
        return;
    }
    Outline *outline = begin_outline(picture);
    stroke_polyline(outline, points, count, stroke);
    bool caps_meet = stroke_is_dashed(stroke) && stroke.round_caps && stroke.gap < stroke.width;
    if (count > 2 || caps_meet) {
        overlap_remove(outline);
    }
    add_outline(picture, stroke.color);
}

void picture_arrow(Picture *picture, Vec2 from, Vec2 to, ArrowStyle style)
{
    double length = vec2_distance(from, to);
    if (!(length > 0)) {
        return;
    }
    double shrink = style.head_length > length ? length / style.head_length : 1;
    double barb = style.head_width * shrink / 2;
    double shaft = style.width * shrink / 2;
    Vec2 heading = vec2_unit(vec2_sub(to, from));
    Vec2 side = vec2_perp(heading);
    Vec2 neck = vec2_add_scaled(to, heading, -style.head_length * shrink);
    const Vec2 corners[] = {
        vec2_add_scaled(from, side, shaft),  vec2_add_scaled(neck, side, shaft),
        vec2_add_scaled(neck, side, barb),   to,
        vec2_add_scaled(neck, side, -barb),  vec2_add_scaled(neck, side, -shaft),
        vec2_add_scaled(from, side, -shaft),
    };
    picture_polygon(picture, corners, COUNT_OF(corners), style.color);
}

void picture_text(Picture *picture, Fonts *fonts, const char *text, Vec2 anchor, Align align,
                  TextStyle style, Color color)
{
    static const double SHARE_BEFORE_ANCHOR[] = {[ALIGN_CENTER] = 0.5, [ALIGN_RIGHT] = 1};
    if (color.a == 0 || style.size <= 0 || !is_drawable(style.size) || !is_drawable_point(anchor)) {
        return;
    }
    const ShapedLine *line = fonts_shape(fonts, text, style);
    anchor.x -= SHARE_BEFORE_ANCHOR[align] * line->width * style.size;
    for (int i = 0; i < line->glyphs.count; i++) {
        ShapedGlyph item = line->glyphs.items[i];
        PlacedGlyph placed = {fonts_glyph(fonts, &item),
                              vec2_add_scaled(anchor, item.origin, style.size), style.size};
        add_glyph(picture, placed, color);
    }
}

void picture_icon(Picture *picture, Fonts *fonts, uint32_t character, Vec2 center, Vec2 right,
                  Vec2 down, Color color)
{
    const Glyph *glyph = fonts_icon(fonts, character);
    if (!glyph || !are_drawable((Vec2[]){center, right, down}, 3)) {
        return;
    }
    PaintKey key = key_add(FIGURE_ICON, glyph_key((PlacedGlyph){glyph, center, 1}));
    key = key_add_points(key, (Vec2[]){center, right, down}, 3);
    if (!note_figure(picture, key, square_around(center, vec2_length(right) + vec2_length(down)),
                     color)) {
        return;
    }
    right = vec2_scale(right, 2 / rect_width(glyph->bounds));
    down = vec2_scale(down, 2 / rect_height(glyph->bounds));
    Outline *outline = begin_outline(picture);
    for (int i = 0; i < glyph->curves.count; i++) {
        Cubic curve = glyph->curves.items[i];
        for (int k = 0; k < COUNT_OF(curve.control); k++) {
            Vec2 at = vec2_sub(curve.control[k], rect_center(glyph->bounds));
            curve.control[k] = vec2_add_scaled(vec2_add_scaled(center, right, at.x), down, at.y);
        }
        curves_cubic(outline, curve.control);
    }
    overlap_remove(outline);
    add_outline(picture, color);
}
