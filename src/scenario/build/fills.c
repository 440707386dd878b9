/* The entries of `fill`, and the masses, radii and velocities of their balls. */
#include "base/figure.h"
#include "base/hash.h"
#include "base/maths.h"
#include "scenario/build/builder.h"

typedef struct {
    double least, most;
} Range;

static Range read_range(Diagnostics *diagnostics, Node *fill, const char *key, double fallback)
{
    Node *node = node_member(fill, key);
    Range range = {node_number(node, "min", fallback), node_number(node, "max", fallback)};
    if (range.least > range.most) {
        node_error(diagnostics, node, "the min of %s is above its max; swap them", key);
    }
    return range;
}

static double within(Range range, double share)
{
    return range.least + (range.most - range.least) * share;
}

/* The part of the typed region that is inside the box and above the floor. */
static Rect read_region(Builder *builder, Node *node)
{
    const Scenario *scenario = builder->scenario;
    Rect region = node_rect(node, "region", scenario->model.box);
    if (scenario->model.has_box) {
        region.min = vec2(greater(region.min.x, 0), greater(region.min.y, 0));
        region.max = vec2(lesser(region.max.x, scenario->model.box.max.x),
                          lesser(region.max.y, scenario->model.box.max.y));
    }
    region.min.y = greater(region.min.y, walls_floor_height(scenario));
    Node *typed = node_member(node, "region");
    if (!typed && !node_member(builder->root, "box")) {
        node_error(builder->diagnostics, node,
                   "this fill has nowhere to go; add a box, or give it region: [[0, 0], [4, 3]]");
    } else if ((typed || scenario->model.has_box) &&
               (rect_width(region) <= 0 || rect_height(region) <= 0)) {
        node_error(builder->diagnostics, typed ? typed : node,
                   "this region has no room inside the box and above the floor; give two opposite "
                   "corners, as in [[0, 0], [4, 3]]");
    }
    return region;
}

static void check_pattern_keys(Diagnostics *diagnostics, const Fill *fill)
{
    static const struct {
        const char *key;
        unsigned patterns;
        const char *names;
    } uses[] = {
        {"spacing", ~(1U << PATTERN_RANDOM), "grid, staggered or rack"},
        {"columns", 1U << PATTERN_GRID | 1U << PATTERN_STAGGERED, "grid or staggered"},
        {"apex", 1U << PATTERN_RACK, "rack"},
    };
    for (int i = 0; i < COUNT_OF(uses); i++) {
        Node *member = node_member(fill->node, uses[i].key);
        if (member && !(uses[i].patterns & 1U << fill->pattern)) {
            node_error(diagnostics, member,
                       "%s means nothing to this pattern; remove it, or set pattern to %s",
                       uses[i].key, uses[i].names);
        }
    }
}

/* Every ball takes the same three random numbers whatever the ranges, so that the panels of a
 * comparison start alike. Mass and radius share one, so that the larger ball is the heavier. */
static void add_balls(Builder *builder, Fill *fill)
{
    Range mass = read_range(builder->diagnostics, fill->node, "mass", 1);
    Range radius = read_range(builder->diagnostics, fill->node, "radius", 0);
    Range speed = read_range(builder->diagnostics, fill->node, "speed", 0);
    const Node *angle = node_member(fill->node, "angle");
    Ball ball = balls_read_traits(fill->node);
    Look look = balls_read_look(fill->node);
    ball.fill = builder->fills.count;
    if (ball.fixed && speed.most > 0) {
        node_error(builder->diagnostics, node_member(fill->node, "fixed"),
                   "fixed balls cannot move; remove either fixed or speed");
    }
    ARRAY_RESERVE(&builder->scenario->model.balls, fill->first + fill->count);
    for (int i = 0; i < fill->count; i++) {
        double size = random_between(&fill->random, 0, 1);
        double pace = random_between(&fill->random, 0, 1);
        double heading = random_between(&fill->random, 0, 360);
        ball.mass = within(mass, size);
        ball.radius = within(radius, size);
        ball.velocity =
            vec2_add_scaled(vec2(0, 0), maths_direction_degrees(angle ? angle->number : heading),
                            within(speed, pace));
        ARRAY_PUSH(&builder->scenario->model.balls, ball);
        ARRAY_PUSH(&builder->scenario->presentation.looks, look);
    }
}

static void read_fill(Builder *builder, Node *node)
{
    uint64_t seed = hash_integer(HASH_START, (uint64_t)node_number(builder->root, "seed", 1));
    Fill fill = {.node = node,
                 .first = builder->scenario->model.balls.count,
                 .count = (int)node_number(node, "count", 0),
                 .pattern = (Pattern)node_number(node, "pattern", PATTERN_RANDOM),
                 .region = read_region(builder, node),
                 .random = {hash_integer(seed, (uint64_t)builder->fills.count)}};
    check_pattern_keys(builder->diagnostics, &fill);
    if (fill.first + fill.count > builder->commons->most_balls) {
        node_error(builder->diagnostics, node_member(node, "count"),
                   "this count brings the scene past its limit of %s balls; lower it",
                   figure_count(builder->commons->most_balls).text);
        return;
    }
    add_balls(builder, &fill);
    ARRAY_PUSH(&builder->fills, fill);
}

void fills_read(Builder *builder)
{
    FOR_CHILDREN (node, node_member(builder->root, "fill")) {
        if (!node->broken) {
            read_fill(builder, node);
        }
    }
}
