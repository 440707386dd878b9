#include "scenario/build/wall_index.h"

/* A run of branches is a tree. Its middle one is the root, and the runs either side the subtrees.
 */
typedef struct {
    const Wall *wall;
    Rect bounds; /* of its whole subtree */
    double sort_key;
} Branch;

struct WallIndex {
    ARRAY(Branch) endless;
    ARRAY(Branch) segments;
};

static int compare_branches(const void *first, const void *second)
{
    const Branch *a = first;
    const Branch *b = second;
    if (a->sort_key != b->sort_key) {
        return a->sort_key < b->sort_key ? -1 : 1;
    }
    return (a->wall > b->wall) - (a->wall < b->wall);
}

static Vec2 middle_of(const Wall *wall)
{
    return vec2_lerp(wall->from, wall->to, 0.5);
}

static void build_tree(Branch *branches, int count)
{
    if (count == 0) {
        return;
    }
    Rect bounds = rect_empty();
    Rect middles = rect_empty();
    for (int i = 0; i < count; i++) {
        bounds = rect_include(rect_include(bounds, branches[i].wall->from), branches[i].wall->to);
        middles = rect_include(middles, middle_of(branches[i].wall));
    }
    for (int i = 0; i < count; i++) {
        Vec2 middle = middle_of(branches[i].wall);
        branches[i].sort_key = rect_width(middles) > rect_height(middles) ? middle.x : middle.y;
    }
    qsort(branches, (size_t)count, sizeof *branches, compare_branches);
    int root = count / 2;
    branches[root].bounds = bounds;
    build_tree(branches, root);
    build_tree(branches + root + 1, count - root - 1);
}

WallIndex *wall_index_create(const Wall *walls, int count)
{
    WallIndex *index = memory_allocate(1, sizeof *index);
    for (int i = 0; i < count; i++) {
        if (walls[i].kind == WALL_SEGMENT) {
            ARRAY_PUSH(&index->segments, (Branch){.wall = &walls[i]});
        } else {
            ARRAY_PUSH(&index->endless, (Branch){.wall = &walls[i]});
        }
    }
    build_tree(index->segments.items, index->segments.count);
    return index;
}

void wall_index_destroy(WallIndex *index)
{
    ARRAY_FREE(&index->endless);
    ARRAY_FREE(&index->segments);
    free(index);
}

static double distance_to_segment(const Wall *wall, Vec2 point)
{
    Vec2 along = vec2_sub(wall->to, wall->from);
    double share = vec2_dot(vec2_sub(point, wall->from), along) / vec2_dot(along, along);
    return vec2_distance(point, vec2_lerp(wall->from, wall->to, clamp(share, 0, 1)));
}

static const Wall *search_tree(const Branch *branches, int count, Vec2 point, double distance)
{
    int root = count / 2;
    if (count == 0 || !rect_contains(rect_grow(branches[root].bounds, distance), point)) {
        return NULL;
    }
    if (distance_to_segment(branches[root].wall, point) < distance) {
        return branches[root].wall;
    }
    const Wall *found = search_tree(branches, root, point, distance);
    return found ? found : search_tree(branches + root + 1, count - root - 1, point, distance);
}

const Wall *wall_index_find(const WallIndex *index, Vec2 point, double distance)
{
    for (int i = 0; i < index->endless.count; i++) {
        const Wall *wall = index->endless.items[i].wall;
        Vec2 along = vec2_unit(vec2_sub(wall->to, wall->from));
        if (vec2_cross(along, vec2_sub(point, wall->from)) < distance) {
            return wall;
        }
    }
    return search_tree(index->segments.items, index->segments.count, point, distance);
}
