#include "raster/paint/outline.h"

static Edge transposed(Edge edge)
{
    return (Edge){{edge.from.y, edge.from.x}, {edge.to.y, edge.to.x}};
}

double edge_x_at(Edge edge, double y)
{
    Vec2 nearer = fabs(y - edge.from.y) <= fabs(y - edge.to.y) ? edge.from : edge.to;
    return nearer.x + (y - nearer.y) / (edge.to.y - edge.from.y) * (edge.to.x - edge.from.x);
}

double edge_y_at(Edge edge, double x)
{
    return edge_x_at(transposed(edge), x);
}

static Vec2 end_between_heights(Edge edge, Vec2 end, double top, double bottom)
{
    double y = clamp(end.y, top, bottom);
    return y == end.y ? end : vec2(edge_x_at(edge, y), y);
}

Edge edge_between_heights(Edge edge, double top, double bottom)
{
    return (Edge){end_between_heights(edge, edge.from, top, bottom),
                  end_between_heights(edge, edge.to, top, bottom)};
}

static bool clip_heights(Edge *edge, double top, double bottom)
{
    if (edge_bottom(*edge) < top || edge_top(*edge) > bottom) {
        return false;
    }
    *edge = edge_between_heights(*edge, top, bottom);
    return true;
}

bool edge_clip(Edge *edge, Rect rect)
{
    Edge turned = transposed(*edge);
    if (!clip_heights(&turned, rect.min.x, rect.max.x)) {
        return false;
    }
    *edge = transposed(turned);
    return clip_heights(edge, rect.min.y, rect.max.y);
}

void outline_begin(Outline *outline, Rect view)
{
    outline->view = view;
    outline->edges.count = 0;
}

void outline_free(Outline *outline)
{
    ARRAY_FREE(&outline->edges);
}

static void push_unless_level(Outline *outline, Vec2 from, Vec2 to)
{
    if (from.y != to.y) {
        ARRAY_PUSH(&outline->edges, (Edge){from, to});
    }
}

/* What lies beside the view is pressed flat against its side, where it winds just as it did. */
static void push_between_sides(Outline *outline, Edge edge)
{
    Vec2 first = vec2(clamp(edge.from.x, outline->view.min.x, outline->view.max.x), edge.from.y);
    Vec2 last = vec2(clamp(edge.to.x, outline->view.min.x, outline->view.max.x), edge.to.y);
    Vec2 entry = first;
    Vec2 exit = last;
    if (first.x != last.x && first.x != edge.from.x) {
        entry.y = edge_y_at(edge, first.x);
    }
    if (first.x != last.x && last.x != edge.to.x) {
        exit.y = edge_y_at(edge, last.x);
    }
    push_unless_level(outline, first, entry);
    push_unless_level(outline, entry, exit);
    push_unless_level(outline, exit, last);
}

void outline_add_edge(Outline *outline, Vec2 from, Vec2 to)
{
    Edge edge = {from, to};
    if (clip_heights(&edge, outline->view.min.y, outline->view.max.y)) {
        push_between_sides(outline, edge);
    }
}

void outline_add_chain(Outline *outline, const Vec2 *points, int count)
{
    for (int i = 1; i < count; i++) {
        outline_add_edge(outline, points[i - 1], points[i]);
    }
}

void outline_add_contour(Outline *outline, const Vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        outline_add_edge(outline, points[i], points[(i + 1) % count]);
    }
}

void outline_add_hole(Outline *outline, const Vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        outline_add_edge(outline, points[(i + 1) % count], points[i]);
    }
}
