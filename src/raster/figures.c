/* The figures of picture.h, reduced to shapes. One that is not finite is left out. */
#include "raster/paint/overlap.h"
#include "raster/paint/stroke.h"
#include "raster/shapes.h"

/* A smaller disc covers less than half a level of any pixel. */
static const double LEAST_RADIUS = 0.02;

/* Dashes are counted along the whole contour, so it is traced this far beyond the view. */
static const double DASHED_CONTOUR_MARGIN = 1e4;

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
    Outline *outline = shapes_begin_outline(picture);
    if (!is_drawable_rect(rect) || !is_drawable(corner_radius) ||
        !rect_overlaps(rect, outline->view)) {
        return;
    }
    const Points *contour = shapes_rounded_rect(picture, rect, corner_radius, outline->view);
    outline_add_contour(outline, contour->items, contour->count);
    Rect hole = rect_grow(rect, -thickness);
    if (is_drawable_rect(hole)) {
        contour = shapes_rounded_rect(picture, hole, corner_radius - thickness, outline->view);
        outline_add_hole(outline, contour->items, contour->count);
    }
    shapes_add_outline(picture, color);
}

static void add_ring(Picture *picture, Vec2 center, double radius, double thickness, Color color)
{
    if (radius > DISC_MAX_RADIUS) {
        add_frame(picture, square_around(center, radius), radius, thickness, color);
    } else if (radius >= LEAST_RADIUS && color.a > 0 && is_drawable_point(center)) {
        double hole = radius - thickness >= LEAST_RADIUS ? radius - thickness : 0;
        shapes_add_disc(picture, (Disc){center, (float)radius, (float)hole}, color);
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
        Vec2 start = shapes_rounded_rect(picture, rect, corner_radius, near)->items[0];
        ARRAY_PUSH(&picture->points, start);
        picture_polyline(picture, picture->points.items, picture->points.count, stroke);
    } else {
        add_frame(picture, rect_grow(rect, stroke.width / 2),
                  greater(corner_radius, 0) + stroke.width / 2, stroke.width, stroke.color);
    }
}

void picture_polygon(Picture *picture, const Vec2 *points, int count, Color color)
{
    if (are_drawable(points, count)) {
        Outline *outline = shapes_begin_outline(picture);
        outline_add_contour(outline, points, count);
        overlap_remove(outline);
        shapes_add_outline(picture, color);
    }
}

void picture_line(Picture *picture, Vec2 from, Vec2 to, Stroke stroke)
{
    picture_polyline(picture, (Vec2[]){from, to}, 2, stroke);
}

void picture_polyline(Picture *picture, const Vec2 *points, int count, Stroke stroke)
{
    if (!is_visible(stroke) || !are_drawable(points, count)) {
        return;
    }
    Outline *outline = shapes_begin_outline(picture);
    stroke_polyline(outline, points, count, stroke);
    bool caps_meet = stroke_is_dashed(stroke) && stroke.round_caps && stroke.gap < stroke.width;
    if (count > 2 || caps_meet) {
        overlap_remove(outline);
    }
    shapes_add_outline(picture, stroke.color);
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
