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

static const double TOLERANCE = 0.01;

enum {
    MAX_HALVINGS = 32,
    MAX_CUBIC_PIECES = 256
};

static Vec2 point_on(Arc arc, Vec2 direction)
{
    return vec2_add_scaled(arc.center, direction, arc.radius);
}

/* Appends the points strictly between the two directions. */
static void halve_arc(Points *points, Arc arc, Vec2 from, Vec2 to, Rect view, int depth)
{
    Vec2 start = point_on(arc, from);
    Vec2 end = point_on(arc, to);
    Vec2 middle = vec2_unit(vec2_add(from, to));
    Vec2 half_chord = vec2_sub(middle, from);
    double bulge = arc.radius * vec2_dot(half_chord, half_chord) / 2;
    Rect reach = rect_grow(rect_include((Rect){start, start}, end), bulge);
    if (depth == MAX_HALVINGS || !rect_overlaps(reach, view)) {
        return;
    }
    if (bulge <= TOLERANCE) {
        /* A triangle 4/3 as tall as a shallow arc has its area, so circles do not come out thin. */
        ARRAY_PUSH(points, vec2_add_scaled(vec2_lerp(start, end, 0.5), middle, bulge * 4 / 3));
        return;
    }
    halve_arc(points, arc, from, middle, view, depth + 1);
    ARRAY_PUSH(points, point_on(arc, middle));
    halve_arc(points, arc, middle, to, view, depth + 1);
}

void curves_arc(Points *points, Arc arc, Vec2 from, Vec2 to, Rect view)
{
    ARRAY_PUSH(points, point_on(arc, from));
    halve_arc(points, arc, from, to, view, 0);
    ARRAY_PUSH(points, point_on(arc, to));
}

void curves_rounded_rect(Points *points, Rect rect, double corner_radius, Rect view)
{
    double radius = clamp(corner_radius, 0, lesser(rect_width(rect), rect_height(rect)) / 2);
    Rect core = rect_grow(rect, -radius);
    const Vec2 centers[] = {core.max, {core.min.x, core.max.y}, core.min, {core.max.x, core.min.y}};
    Vec2 direction = vec2(1, 0);
    for (int i = 0; i < COUNT_OF(centers); i++) {
        if (radius > 0) {
            curves_arc(points, (Arc){centers[i], radius}, direction, vec2_perp(direction), view);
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

/* Overlap is removed by a sweep from top to bottom in strips. A strip ends where an edge starts,
 * ends or crosses its neighbour, so the edges have one order within it and winding numbers can be
 * counted off. */

/* A strip is at least this tall for each edge in it, which bounds the work for a row of pixels.
 * Only a scribble, with hundreds of edges in a row, is tall enough to lose any precision to it. */
static const double HEIGHT_PER_EDGE = 1.0 / 4096;
static const double MAX_FORCED_HEIGHT = 0.25;

/* Edges that run together, as where a line retraces itself, do not count as crossing. */
static const double CROSSING_SLACK = 1e-4;

typedef struct {
    Edge edge; /* pointing down */
    double slope;
    double x;     /* in the current strip */
    double since; /* the height at which it took up its role */
    int winding;
    int role; /* 1 if the region begins here, -1 if it ends, 0 if this is no boundary */
    int index;
} SweepEdge;

typedef struct {
    SweepEdge *edges_by_top;
    int count, started;
    SweepEdge **active; /* from left to right */
    int active_count;
    Edges *boundary;
} Sweep;

static int compare_starts(const void *first, const void *second)
{
    const SweepEdge *a = first;
    const SweepEdge *b = second;
    if (a->edge.from.y != b->edge.from.y) {
        return a->edge.from.y < b->edge.from.y ? -1 : 1;
    }
    if (a->edge.from.x != b->edge.from.x) {
        return a->edge.from.x < b->edge.from.x ? -1 : 1;
    }
    return a->index - b->index;
}

static SweepEdge *sorted_by_top(const Edges *edges)
{
    SweepEdge *edges_by_top = memory_allocate((size_t)edges->count, sizeof *edges_by_top);
    for (int i = 0; i < edges->count; i++) {
        Edge edge = edges->items[i];
        bool points_down = edge.from.y < edge.to.y;
        edges_by_top[i].edge = points_down ? edge : (Edge){edge.to, edge.from};
        edges_by_top[i].slope = (edge.to.x - edge.from.x) / (edge.to.y - edge.from.y);
        edges_by_top[i].winding = points_down ? 1 : -1;
        edges_by_top[i].index = i;
    }
    qsort(edges_by_top, (size_t)edges->count, sizeof *edges_by_top, compare_starts);
    return edges_by_top;
}

/* A strip that was forced taller can overshoot an edge's end. */
static Vec2 point_at(const SweepEdge *item, double y)
{
    return vec2(edge_x_at(item->edge, clamp(y, item->edge.from.y, item->edge.to.y)), y);
}

static void change_role(Sweep *sweep, SweepEdge *item, int role, double y)
{
    if (role == item->role) {
        return;
    }
    if (item->role != 0) {
        Vec2 top = point_at(item, item->since);
        Vec2 bottom = point_at(item, y);
        ARRAY_PUSH(sweep->boundary, item->role > 0 ? (Edge){top, bottom} : (Edge){bottom, top});
    }
    item->role = role;
    item->since = y;
}

/* Leaves active the edges that pass the height `probe`, in their order there. */
static void update_active(Sweep *sweep, double y, double probe)
{
    while (sweep->started < sweep->count &&
           sweep->edges_by_top[sweep->started].edge.from.y <= probe) {
        sweep->active[sweep->active_count++] = &sweep->edges_by_top[sweep->started++];
    }
    int kept = 0;
    for (int i = 0; i < sweep->active_count; i++) {
        SweepEdge *item = sweep->active[i];
        if (item->edge.to.y <= probe) {
            change_role(sweep, item, 0, y);
            continue;
        }
        item->x = item->edge.from.x + (probe - item->edge.from.y) * item->slope;
        int place = kept++;
        for (; place > 0 && sweep->active[place - 1]->x > item->x; place--) {
            sweep->active[place] = sweep->active[place - 1];
        }
        sweep->active[place] = item;
    }
    sweep->active_count = kept;
}

static void assign_roles(Sweep *sweep, double y)
{
    int winding = 0;
    for (int i = 0; i < sweep->active_count; i++) {
        bool was_inside = winding != 0;
        winding += sweep->active[i]->winding;
        change_role(sweep, sweep->active[i], (winding != 0) - was_inside, y);
    }
}

static double next_event(const Sweep *sweep, double probe)
{
    double next =
        sweep->started < sweep->count ? sweep->edges_by_top[sweep->started].edge.from.y : INFINITY;
    for (int i = 0; i < sweep->active_count; i++) {
        const SweepEdge *right = sweep->active[i];
        const SweepEdge *left = sweep->active[i > 0 ? i - 1 : 0];
        next = lesser(next, right->edge.to.y);
        if (left->slope > right->slope) {
            double gap = right->x - left->x + CROSSING_SLACK;
            next = lesser(next, probe + gap / (left->slope - right->slope));
        }
    }
    return next;
}

void overlap_remove(Outline *outline)
{
    Sweep sweep = {
        .edges_by_top = sorted_by_top(&outline->edges),
        .count = outline->edges.count,
        .active = memory_allocate((size_t)outline->edges.count, sizeof(SweepEdge *)),
        .boundary = &outline->edges,
    };
    outline->edges.count = 0;
    for (double y = next_event(&sweep, 0); y < INFINITY;) {
        double least = lesser((sweep.active_count + 1) * HEIGHT_PER_EDGE, MAX_FORCED_HEIGHT);
        double probe = y + least / 2;
        update_active(&sweep, y, probe);
        assign_roles(&sweep, y);
        y = greater(next_event(&sweep, probe), y + least);
    }
    free(sweep.edges_by_top);
    free(sweep.active);
}
