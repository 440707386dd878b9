#include "scenario/build/spatial_index.h"

#include <stdint.h>

#include "base/memory.h"
#include "platform/system.h"

enum {
    FEWEST_WORTH_FETCHING = 20000 /* fewer entries stay in the cache by themselves */
};

/* Entries count from 1, so that 0 ends a chain. */
typedef struct {
    Vec2 center;
    double radius;
    int number;
    int next_in_bucket;
} Entry;

typedef struct {
    int octave;
    double cells_per_length;
    double largest_radius;
    ARRAY(int) entries;
} Level;

struct DiscIndex {
    Entry *entries;
    int count;
    int *buckets;
    uint64_t mask;
    ARRAY(Level) levels;
};

typedef struct {
    Vec2 center;
    double radius, slack;
} Probe;

typedef struct {
    int64_t left, right, bottom, top;
} Cells;

DiscIndex *disc_index_create(int capacity)
{
    size_t bucket_count = 16;
    while (bucket_count < 2 * (size_t)capacity) {
        bucket_count *= 2;
    }
    DiscIndex *index = memory_allocate(1, sizeof *index);
    index->entries = system_allocate_table((size_t)capacity + 1, sizeof *index->entries);
    index->buckets = system_allocate_table(bucket_count, sizeof *index->buckets);
    index->mask = bucket_count - 1;
    return index;
}

void disc_index_destroy(DiscIndex *index)
{
    for (int i = 0; i < index->levels.count; i++) {
        ARRAY_FREE(&index->levels.items[i].entries);
    }
    ARRAY_FREE(&index->levels);
    free(index->entries);
    free(index->buckets);
    free(index);
}

static int64_t cell_of(const Level *level, double coordinate)
{
    return (int64_t)floor(clamp(coordinate * level->cells_per_length, -0x1p60, 0x1p60));
}

/* The cells of a row lie side by side in memory, and each row starts somewhere else. */
static int *bucket_of(const DiscIndex *index, const Level *level, int64_t x, int64_t y)
{
    uint64_t row = ((uint64_t)y + ((uint64_t)level->octave << 20)) * 0x9e3779b97f4a7c15U;
    return &index->buckets[((row >> 32) + (uint64_t)x) & index->mask];
}

static Level *level_for(DiscIndex *index, double radius)
{
    int octave;
    frexp(radius, &octave);
    for (int i = 0; i < index->levels.count; i++) {
        if (index->levels.items[i].octave == octave) {
            return &index->levels.items[i];
        }
    }
    ARRAY_PUSH(&index->levels, (Level){octave, .cells_per_length = ldexp(1, -octave - 1)});
    return &index->levels.items[index->levels.count - 1];
}

void disc_index_add(DiscIndex *index, int number, Vec2 center, double radius)
{
    Level *level = level_for(index, radius);
    int *bucket = bucket_of(index, level, cell_of(level, center.x), cell_of(level, center.y));
    index->entries[++index->count] = (Entry){center, radius, number, *bucket};
    *bucket = index->count;
    level->largest_radius = greater(level->largest_radius, radius);
    ARRAY_PUSH(&level->entries, index->count);
}

static bool overlaps(const Entry *entry, Probe probe)
{
    Vec2 offset = vec2_sub(entry->center, probe.center);
    double reach = entry->radius + probe.radius - probe.slack * lesser(entry->radius, probe.radius);
    return vec2_dot(offset, offset) < reach * reach;
}

static int search_entries(const DiscIndex *index, const Level *level, Probe probe)
{
    for (int i = 0; i < level->entries.count; i++) {
        if (overlaps(&index->entries[level->entries.items[i]], probe)) {
            return level->entries.items[i];
        }
    }
    return 0;
}

/* Whether the cells that a disc of this radius can reach are fewer than the level's entries. */
static bool is_grid_quicker(const Level *level, double radius)
{
    double cells_across = 2 * (radius + level->largest_radius) * level->cells_per_length + 1;
    return cells_across * cells_across <= level->entries.count;
}

static inline Cells cells_in_reach(const Level *level, Vec2 center, double radius)
{
    Rect area = rect_grow((Rect){center, center}, radius + level->largest_radius);
    return (Cells){cell_of(level, area.min.x), cell_of(level, area.max.x),
                   cell_of(level, area.min.y), cell_of(level, area.max.y)};
}

static int search_cells(const DiscIndex *index, const Level *level, Probe probe)
{
    Cells cells = cells_in_reach(level, probe.center, probe.radius);
    for (int64_t y = cells.bottom; y <= cells.top; y++) {
        for (int64_t x = cells.left; x <= cells.right; x++) {
            int at = *bucket_of(index, level, x, y);
            while (at && !overlaps(&index->entries[at], probe)) {
                at = index->entries[at].next_in_bucket;
            }
            if (at) {
                return at;
            }
        }
    }
    return 0;
}

int disc_index_find(const DiscIndex *index, Vec2 center, double radius, double slack)
{
    Probe probe = {center, radius, slack};
    for (int i = 0; i < index->levels.count; i++) {
        const Level *level = &index->levels.items[i];
        int found = is_grid_quicker(level, radius) ? search_cells(index, level, probe)
                                                   : search_entries(index, level, probe);
        if (found) {
            return index->entries[found].number;
        }
    }
    return -1;
}

/* One function, since gcc drops the call to a helper that does nothing but prefetch. */
void disc_index_prefetch(const DiscIndex *index, const Vec2 centers[DISC_INDEX_BATCH],
                         double radius)
{
    for (int i = 0; i < index->levels.count && index->count >= FEWEST_WORTH_FETCHING; i++) {
        const Level *level = &index->levels.items[i];
        if (!is_grid_quicker(level, radius)) {
            continue;
        }
        Cells cells[DISC_INDEX_BATCH];
        for (int j = 0; j < DISC_INDEX_BATCH; j++) {
            cells[j] = cells_in_reach(level, centers[j], radius);
            for (int64_t y = cells[j].bottom; y <= cells[j].top; y++) {
                __builtin_prefetch(bucket_of(index, level, cells[j].left, y));
            }
        }
        for (int j = 0; j < DISC_INDEX_BATCH; j++) {
            for (int64_t y = cells[j].bottom; y <= cells[j].top; y++) {
                for (int64_t x = cells[j].left; x <= cells[j].right; x++) {
                    __builtin_prefetch(&index->entries[*bucket_of(index, level, x, y)]);
                }
            }
        }
    }
}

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
