#include "raster/paint/curves.h"

static const double TOLERANCE = 0.01;

enum {
    MAX_HALVINGS = 32,
    MAX_CUBIC_PIECES = 256
};

static Vec2 point_on(Circle circle, Vec2 direction)
{
    return vec2_add_scaled(circle.center, direction, circle.radius);
}

/* Appends the points strictly between the two directions. */
static void halve_arc(Points *points, Circle circle, Vec2 from, Vec2 to, Rect view, int depth)
{
    Vec2 start = point_on(circle, from);
    Vec2 end = point_on(circle, to);
    Vec2 middle = vec2_unit(vec2_add(from, to));
    Vec2 half_chord = vec2_sub(middle, from);
    double bulge = circle.radius * vec2_dot(half_chord, half_chord) / 2;
    Rect reach = rect_grow(rect_include((Rect){start, start}, end), bulge);
    if (depth == MAX_HALVINGS || !rect_overlaps(reach, view)) {
        return;
    }
    if (bulge <= TOLERANCE) {
        /* A triangle 4/3 as tall as a shallow arc has its area, so circles do not come out thin. */
        ARRAY_PUSH(points, vec2_add_scaled(vec2_lerp(start, end, 0.5), middle, bulge * 4 / 3));
        return;
    }
    halve_arc(points, circle, from, middle, view, depth + 1);
    ARRAY_PUSH(points, point_on(circle, middle));
    halve_arc(points, circle, middle, to, view, depth + 1);
}

void curves_arc(Points *points, Circle circle, Vec2 from, Vec2 to, Rect view)
{
    ARRAY_PUSH(points, point_on(circle, from));
    halve_arc(points, circle, from, to, view, 0);
    ARRAY_PUSH(points, point_on(circle, to));
}

void curves_rounded_rect(Points *points, Rect rect, double corner_radius, Rect view)
{
    double radius = clamp(corner_radius, 0, lesser(rect_width(rect), rect_height(rect)) / 2);
    Rect core = rect_grow(rect, -radius);
    const Vec2 centers[] = {core.max, {core.min.x, core.max.y}, core.min, {core.max.x, core.min.y}};
    Vec2 direction = vec2(1, 0);
    for (int i = 0; i < COUNT_OF(centers); i++) {
        if (radius > 0) {
            curves_arc(points, (Circle){centers[i], radius}, direction, vec2_perp(direction), view);
        } else {
            ARRAY_PUSH(points, centers[i]);
        }
        direction = vec2_perp(direction);
    }
}

static double bend(Vec2 a, Vec2 b, Vec2 c)
{
    return vec2_distance(vec2_sub(c, b), vec2_sub(b, a));
}

static Vec2 cubic_at(const Vec2 control[4], double t)
{
    Vec2 a = vec2_lerp(control[0], control[1], t);
    Vec2 b = vec2_lerp(control[1], control[2], t);
    Vec2 c = vec2_lerp(control[2], control[3], t);
    return vec2_lerp(vec2_lerp(a, b, t), vec2_lerp(b, c, t), t);
}

void curves_cubic(Outline *outline, const Vec2 control[4])
{
    /* Wang's bound on the number of equal steps that keeps every chord within the tolerance. */
    double sharpest =
        greater(bend(control[0], control[1], control[2]), bend(control[1], control[2], control[3]));
    int pieces = (int)clamp(ceil(sqrt(0.75 * sharpest / TOLERANCE)), 1, MAX_CUBIC_PIECES);
    Vec2 last = control[0];
    for (int i = 1; i < pieces; i++) {
        Vec2 next = cubic_at(control, (double)i / pieces);
        outline_add_edge(outline, last, next);
        last = next;
    }
    outline_add_edge(outline, last, control[3]);
}
