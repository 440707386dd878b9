/* A sweep from top to bottom in strips. A strip ends where an edge starts, ends or crosses its
 * neighbour, so the edges have one order within it and winding numbers can be counted off. */
#include "raster/paint/overlap.h"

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
} Strand;

typedef struct {
    Strand *strands; /* by their tops */
    int count, started;
    Strand **active; /* from left to right */
    int active_count;
    Edges *boundary;
} Sweep;

static int compare_starts(const void *first, const void *second)
{
    const Strand *a = first;
    const Strand *b = second;
    if (a->edge.from.y != b->edge.from.y) {
        return a->edge.from.y < b->edge.from.y ? -1 : 1;
    }
    if (a->edge.from.x != b->edge.from.x) {
        return a->edge.from.x < b->edge.from.x ? -1 : 1;
    }
    return a->index - b->index;
}

static Strand *sorted_strands(const Edges *edges)
{
    Strand *strands = memory_allocate((size_t)edges->count, sizeof *strands);
    for (int i = 0; i < edges->count; i++) {
        Edge edge = edges->items[i];
        bool points_down = edge.from.y < edge.to.y;
        strands[i].edge = points_down ? edge : (Edge){edge.to, edge.from};
        strands[i].slope = (edge.to.x - edge.from.x) / (edge.to.y - edge.from.y);
        strands[i].winding = points_down ? 1 : -1;
        strands[i].index = i;
    }
    qsort(strands, (size_t)edges->count, sizeof *strands, compare_starts);
    return strands;
}

/* A strip that was forced taller can overshoot an edge's end. */
static Vec2 point_at(const Strand *strand, double y)
{
    return vec2(edge_x_at(strand->edge, clamp(y, strand->edge.from.y, strand->edge.to.y)), y);
}

static void change_role(Sweep *sweep, Strand *strand, int role, double y)
{
    if (role == strand->role) {
        return;
    }
    if (strand->role != 0) {
        Vec2 top = point_at(strand, strand->since);
        Vec2 bottom = point_at(strand, y);
        ARRAY_PUSH(sweep->boundary, strand->role > 0 ? (Edge){top, bottom} : (Edge){bottom, top});
    }
    strand->role = role;
    strand->since = y;
}

/* Leaves active the strands that pass the height `probe`, in their order there. */
static void update_active(Sweep *sweep, double y, double probe)
{
    while (sweep->started < sweep->count && sweep->strands[sweep->started].edge.from.y <= probe) {
        sweep->active[sweep->active_count++] = &sweep->strands[sweep->started++];
    }
    int kept = 0;
    for (int i = 0; i < sweep->active_count; i++) {
        Strand *strand = sweep->active[i];
        if (strand->edge.to.y <= probe) {
            change_role(sweep, strand, 0, y);
            continue;
        }
        strand->x = strand->edge.from.x + (probe - strand->edge.from.y) * strand->slope;
        int place = kept++;
        for (; place > 0 && sweep->active[place - 1]->x > strand->x; place--) {
            sweep->active[place] = sweep->active[place - 1];
        }
        sweep->active[place] = strand;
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
        sweep->started < sweep->count ? sweep->strands[sweep->started].edge.from.y : INFINITY;
    for (int i = 0; i < sweep->active_count; i++) {
        const Strand *right = sweep->active[i];
        const Strand *left = sweep->active[i > 0 ? i - 1 : 0];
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
        .strands = sorted_strands(&outline->edges),
        .count = outline->edges.count,
        .active = memory_allocate((size_t)outline->edges.count, sizeof(Strand *)),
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
    free(sweep.strands);
    free(sweep.active);
}
