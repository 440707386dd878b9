#include "raster/paint/stroke.h"

#include "raster/paint/curves.h"

/* A stroke is a rectangle for each straight piece and a wedge on the outside of each bend. The pen
 * traces their sum, leaving out the edges that cancel. */
typedef struct {
    Outline *outline;
    Stroke stroke;
    double half_width;
    bool is_down;
    Vec2 position, heading;
    Points arc;
} Pen;

bool stroke_is_dashed(Stroke stroke)
{
    /* A finer pattern cannot be seen, and there would be no bound on the number of its dashes. */
    double period = stroke.dash + stroke.gap;
    return stroke.gap > 0 && stroke.dash >= 0 && isfinite(period) &&
           period >= greater(0.25, stroke.width / 64);
}

/* At most a half turn about the pen, by way of `middle`. */
static void add_turn(Pen *pen, Vec2 from, Vec2 middle, Vec2 to)
{
    Circle circle = {pen->position, pen->half_width};
    pen->arc.count = 0;
    if (vec2_dot(from, to) > 0) {
        curves_arc(&pen->arc, circle, from, to, pen->outline->view);
    } else {
        curves_arc(&pen->arc, circle, from, middle, pen->outline->view);
        curves_arc(&pen->arc, circle, middle, to, pen->outline->view);
    }
    outline_add_chain(pen->outline, pen->arc.items, pen->arc.count);
}

static Vec2 beside(const Pen *pen, Vec2 point, Vec2 side)
{
    return vec2_add_scaled(point, side, pen->half_width);
}

static void add_cap(Pen *pen, Vec2 outward)
{
    Vec2 from = vec2_perp(outward);
    Vec2 to = vec2_scale(from, -1);
    if (pen->stroke.round_caps) {
        add_turn(pen, from, outward, to);
    } else {
        outline_add_edge(pen->outline, beside(pen, pen->position, from),
                         beside(pen, pen->position, to));
    }
}

static void add_join(Pen *pen, Vec2 heading)
{
    Vec2 before = vec2_perp(pen->heading);
    Vec2 after = vec2_perp(heading);
    bool turns_to_that_side = vec2_cross(pen->heading, heading) > 0;
    Vec2 from = turns_to_that_side ? vec2_scale(after, -1) : before;
    Vec2 to = turns_to_that_side ? vec2_scale(before, -1) : after;
    add_turn(pen, from, vec2_unit(vec2_sub(pen->heading, heading)), to);

    const Vec2 inside[] = {beside(pen, pen->position, vec2_scale(to, -1)), pen->position,
                           beside(pen, pen->position, vec2_scale(from, -1))};
    outline_add_chain(pen->outline, inside, COUNT_OF(inside));
}

/* Goes on from where the pen is, if it is down. */
static void pen_draw(Pen *pen, Vec2 from, Vec2 to, Vec2 heading)
{
    if (!pen->is_down) {
        pen->position = from;
        add_cap(pen, vec2_scale(heading, -1));
    } else if (heading.x != pen->heading.x || heading.y != pen->heading.y) {
        add_join(pen, heading);
    }
    Vec2 side = vec2_perp(heading);
    Vec2 other_side = vec2_scale(side, -1);
    outline_add_edge(pen->outline, beside(pen, pen->position, side), beside(pen, to, side));
    outline_add_edge(pen->outline, beside(pen, to, other_side),
                     beside(pen, pen->position, other_side));
    pen->is_down = true;
    pen->position = to;
    pen->heading = heading;
}

static void pen_lift(Pen *pen)
{
    if (pen->is_down) {
        add_cap(pen, pen->heading);
    }
    pen->is_down = false;
}

/* `travelled` is the length of the line before this piece. */
static void draw_dashes(Pen *pen, Edge piece, Vec2 heading, double travelled)
{
    /* Keeps the dot that falls on the very end of a line from coming and going with rounding. */
    const double slack = 1e-9;
    double period = pen->stroke.dash + pen->stroke.gap;
    double phase = fmod(travelled, period);
    double length = vec2_distance(piece.from, piece.to);
    for (int i = 0; i * period - phase <= length + slack; i++) {
        double start = i * period - phase;
        double end = start + pen->stroke.dash;
        if (end >= 0) {
            pen_draw(pen, vec2_add_scaled(piece.from, heading, greater(start, 0)),
                     vec2_add_scaled(piece.from, heading, lesser(end, length)), heading);
        }
        if (end <= length) {
            pen_lift(pen);
        }
    }
}

/* Only the part near the view is drawn. The caps where it is cut stay out of sight. */
static void draw_segment(Pen *pen, Edge segment, double travelled)
{
    Rect near = rect_grow(pen->outline->view, pen->half_width + 1);
    Vec2 heading = vec2_unit(vec2_sub(segment.to, segment.from));
    Edge piece = segment;
    if (edge_clip(&piece, near)) {
        if (stroke_is_dashed(pen->stroke)) {
            draw_dashes(pen, piece, heading, travelled + vec2_distance(segment.from, piece.from));
        } else {
            pen_draw(pen, piece.from, piece.to, heading);
        }
    }
    if (!rect_contains(near, segment.to)) {
        pen_lift(pen);
    }
}

void stroke_polyline(Outline *outline, const Vec2 *points, int count, Stroke stroke)
{
    Pen pen = {.outline = outline, .stroke = stroke, .half_width = stroke.width / 2};
    double travelled = 0;
    for (int i = 1; i < count; i++) {
        double length = vec2_distance(points[i - 1], points[i]);
        if (length > 0) {
            draw_segment(&pen, (Edge){points[i - 1], points[i]}, travelled);
            travelled += length;
        }
    }
    if (count > 0 && travelled == 0) {
        draw_segment(&pen, (Edge){points[0], points[0]}, 0);
    }
    pen_lift(&pen);
    ARRAY_FREE(&pen.arc);
}
