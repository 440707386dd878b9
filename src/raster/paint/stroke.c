#include "raster/paint/stroke.h"

#include "raster/paint/outline.h"

/* A stroke is a rectangle for each straight piece and a wedge on the outside of each bend. The
 * stroker traces their sum, leaving out the edges that cancel. */
typedef struct {
    Outline *outline;
    Stroke stroke;
    double half_width;
    bool is_open;
    Vec2 position, heading;
    Points arc;
} Stroker;

bool stroke_is_dashed(Stroke stroke)
{
    /* A finer pattern cannot be seen, and there would be no bound on the number of its dashes. */
    double period = stroke.dash + stroke.gap;
    return stroke.gap > 0 && stroke.dash >= 0 && isfinite(period) &&
           period >= greater(0.25, stroke.width / 64);
}

/* At most a half turn about the position, by way of `middle`. */
static void add_turn(Stroker *stroker, Vec2 from, Vec2 middle, Vec2 to)
{
    Arc arc = {stroker->position, stroker->half_width};
    stroker->arc.count = 0;
    if (vec2_dot(from, to) > 0) {
        curves_arc(&stroker->arc, arc, from, to, stroker->outline->view);
    } else {
        curves_arc(&stroker->arc, arc, from, middle, stroker->outline->view);
        curves_arc(&stroker->arc, arc, middle, to, stroker->outline->view);
    }
    outline_add_chain(stroker->outline, stroker->arc.items, stroker->arc.count);
}

static Vec2 beside(const Stroker *stroker, Vec2 point, Vec2 side)
{
    return vec2_add_scaled(point, side, stroker->half_width);
}

static void add_cap(Stroker *stroker, Vec2 outward)
{
    Vec2 from = vec2_perp(outward);
    Vec2 to = vec2_scale(from, -1);
    if (stroker->stroke.round_caps) {
        add_turn(stroker, from, outward, to);
    } else {
        outline_add_edge(stroker->outline, beside(stroker, stroker->position, from),
                         beside(stroker, stroker->position, to));
    }
}

static void add_join(Stroker *stroker, Vec2 heading)
{
    Vec2 before = vec2_perp(stroker->heading);
    Vec2 after = vec2_perp(heading);
    bool turns_to_that_side = vec2_cross(stroker->heading, heading) > 0;
    Vec2 from = turns_to_that_side ? vec2_scale(after, -1) : before;
    Vec2 to = turns_to_that_side ? vec2_scale(before, -1) : after;
    add_turn(stroker, from, vec2_unit(vec2_sub(stroker->heading, heading)), to);

    const Vec2 inside[] = {beside(stroker, stroker->position, vec2_scale(to, -1)),
                           stroker->position,
                           beside(stroker, stroker->position, vec2_scale(from, -1))};
    outline_add_chain(stroker->outline, inside, COUNT_OF(inside));
}

/* Goes on from the last piece, if the line has not been ended. */
static void add_piece(Stroker *stroker, Vec2 from, Vec2 to, Vec2 heading)
{
    if (!stroker->is_open) {
        stroker->position = from;
        add_cap(stroker, vec2_scale(heading, -1));
    } else if (heading.x != stroker->heading.x || heading.y != stroker->heading.y) {
        add_join(stroker, heading);
    }
    Vec2 side = vec2_perp(heading);
    Vec2 other_side = vec2_scale(side, -1);
    outline_add_edge(stroker->outline, beside(stroker, stroker->position, side),
                     beside(stroker, to, side));
    outline_add_edge(stroker->outline, beside(stroker, to, other_side),
                     beside(stroker, stroker->position, other_side));
    stroker->is_open = true;
    stroker->position = to;
    stroker->heading = heading;
}

static void end_line(Stroker *stroker)
{
    if (stroker->is_open) {
        add_cap(stroker, stroker->heading);
    }
    stroker->is_open = false;
}

/* `travelled` is the length of the line before this piece. */
static void draw_dashes(Stroker *stroker, Edge piece, Vec2 heading, double travelled)
{
    /* Keeps the dot that falls on the very end of a line from coming and going with rounding. */
    const double slack = 1e-9;
    double period = stroker->stroke.dash + stroker->stroke.gap;
    double phase = fmod(travelled, period);
    double length = vec2_distance(piece.from, piece.to);
    for (int i = 0; i * period - phase <= length + slack; i++) {
        double start = i * period - phase;
        double end = start + stroker->stroke.dash;
        if (end >= 0) {
            add_piece(stroker, vec2_add_scaled(piece.from, heading, greater(start, 0)),
                      vec2_add_scaled(piece.from, heading, lesser(end, length)), heading);
        }
        if (end <= length) {
            end_line(stroker);
        }
    }
}

/* Only the part near the view is drawn. The caps where it is cut stay out of sight. */
static void draw_segment(Stroker *stroker, Edge segment, double travelled)
{
    Rect near = rect_grow(stroker->outline->view, stroker->half_width + 1);
    Vec2 heading = vec2_unit(vec2_sub(segment.to, segment.from));
    Edge piece = segment;
    if (edge_clip(&piece, near)) {
        if (stroke_is_dashed(stroker->stroke)) {
            draw_dashes(stroker, piece, heading,
                        travelled + vec2_distance(segment.from, piece.from));
        } else {
            add_piece(stroker, piece.from, piece.to, heading);
        }
    }
    if (!rect_contains(near, segment.to)) {
        end_line(stroker);
    }
}

void stroke_polyline(Outline *outline, const Vec2 *points, int count, Stroke stroke)
{
    Stroker stroker = {.outline = outline, .stroke = stroke, .half_width = stroke.width / 2};
    double travelled = 0;
    for (int i = 1; i < count; i++) {
        double length = vec2_distance(points[i - 1], points[i]);
        if (length > 0) {
            draw_segment(&stroker, (Edge){points[i - 1], points[i]}, travelled);
            travelled += length;
        }
    }
    if (count > 0 && travelled == 0) {
        draw_segment(&stroker, (Edge){points[0], points[0]}, 0);
    }
    end_line(&stroker);
    ARRAY_FREE(&stroker.arc);
}
