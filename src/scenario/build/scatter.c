/* The random pattern: each ball, largest first, goes to the first free spot that chance finds. */
#include "base/figure.h"
#include "base/maths.h"
#include "scenario/build/patterns.h"

/* Equal discs dropped at random jam at 54.7% of the area, and no packing passes 90.7%. */
#define JAMMED_COVERAGE 0.55
#define DENSEST_COVERAGE 0.907

/* What TRIES_PER_BALL can reach with equal balls. SPARE_TRIES carry a small fill nearly to jamming.
 */
#define REACHABLE_COVERAGE 0.49

enum {
    TRIES_PER_BALL = 25,
    SPARE_TRIES = 1000000,
    CROWD = 200 /* fewer balls than this can beat the jamming coverage by luck */
};

static double coverage(const Placing *placing)
{
    double area = 0;
    for (int i = 0; i < placing->fill->count; i++) {
        area += MATHS_PI * placing->balls[i].radius * placing->balls[i].radius;
    }
    return area / (rect_width(placing->fill->region) * rect_height(placing->fill->region));
}

static bool is_hopeless(const Placing *placing)
{
    bool are_alike = placing->smallest_radius > 0.9 * placing->largest_radius;
    double spare_share = lesser(1, SPARE_TRIES / (2.0 * TRIES_PER_BALL * placing->fill->count));
    double reach = REACHABLE_COVERAGE + (JAMMED_COVERAGE - REACHABLE_COVERAGE) * spare_share;
    return coverage(placing) > (are_alike && placing->fill->count > CROWD ? reach : 1);
}

static Vec2 random_point(Random *random, Rect room)
{
    double x = random_between(random, room.min.x, room.max.x);
    return vec2(x, random_between(random, room.min.y, room.max.y));
}

/* A copy of the generator shows where the next tries will fall. */
static void announce_tries(const Placing *placing, Rect room, double radius)
{
    Random ahead = placing->fill->random;
    Vec2 centers[DISC_INDEX_BATCH];
    for (int i = 0; i < DISC_INDEX_BATCH; i++) {
        centers[i] = random_point(&ahead, room);
    }
    disc_index_prefetch(placing->obstacles->discs, centers, radius);
}

static bool find_spot(const Placing *placing, Ball *ball, bool may_overlap, int64_t *tries_left)
{
    Rect room = rect_grow(placing->fill->region, -ball->radius);
    while (--*tries_left >= 0) {
        if (*tries_left % DISC_INDEX_BATCH == 0) {
            announce_tries(placing, room, ball->radius);
        }
        ball->position = random_point(&placing->fill->random, room);
        Clash clash = obstacles_find_clash(placing->obstacles, ball, 0);
        if (!is_clash(clash)) {
            obstacles_add(placing->obstacles, ball);
            return true;
        }
        if (may_overlap && !clash.wall && !clash.ball->fixed) {
            return true;
        }
    }
    return false;
}

/* Returns how many of the balls are placed by the end. */
static int scatter(const Placing *placing, Ball *const *balls, int placed, bool may_overlap)
{
    int64_t tries_left = SPARE_TRIES + (int64_t)TRIES_PER_BALL * placing->fill->count;
    while (placed < placing->fill->count &&
           find_spot(placing, balls[placed], may_overlap, &tries_left)) {
        placed++;
    }
    return placed;
}

static void refuse(const Placing *placing, int placed)
{
    double covered = coverage(placing);
    Node *count = node_member(placing->fill->node, "count");
    Figure percent = figure(100 * covered, 3);
    if (covered > DENSEST_COVERAGE) {
        node_error(placing->diagnostics, count,
                   "these balls cannot fit, as they would cover %s%% of their region; lower the "
                   "count or the radius, or give them more room",
                   percent.text);
    } else if (placed == 0 && is_hopeless(placing)) {
        node_error(placing->diagnostics, count,
                   "these balls would cover %s%% of their region, and at random only about half "
                   "can be; use pattern: grid or staggered, or lower the count or the radius",
                   percent.text);
    } else {
        node_error(placing->diagnostics, count,
                   "only %d of these %d balls fit at random (all would cover %s%% of their "
                   "region); lower the count or the radius, give them more room, or use pattern: "
                   "grid or staggered",
                   placed, placing->fill->count, percent.text);
    }
}

void place_at_random(const Placing *placing)
{
    int count = placing->fill->count;
    Ball **balls = largest_first(placing->balls, count);
    int placed = is_hopeless(placing) ? 0 : scatter(placing, balls, 0, false);
    /* The inexact models allow overlaps, but start like the exact one where there is room. */
    if (placing->obstacles->scenario->model.method != METHOD_EXACT && !placing->balls[0].fixed) {
        placed = scatter(placing, balls, placed, true);
    }
    if (placed < count) {
        refuse(placing, placed);
    }
    free(balls);
}
