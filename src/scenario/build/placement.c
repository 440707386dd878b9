/* Checks where the listed balls stand, then places each fill among them. */
#include "base/figure.h"
#include "scenario/build/patterns.h"
#include "scenario/limits.h"

/* The node that says where a listed ball is. */
static Node *placer_of(const Builder *builder, const Ball *ball)
{
    Node *node = builder->listed.items[ball - builder->scenario->model.balls.items];
    Node *position = node_member(node, "position");
    return position ? position : node;
}

static void refuse_overlap(Builder *builder, const Ball *a, const Ball *b)
{
    const Ball *earlier = a < b ? a : b;
    const Ball *later = a < b ? b : a;
    if (a->shape != SHAPE_BALL || b->shape != SHAPE_BALL) {
        node_error(builder->diagnostics, placer_of(builder, later),
                   "%s and %s overlap; move one, or make them smaller, and mind that a position "
                   "is a body's centre",
                   earlier->name, later->name);
        return;
    }
    node_error(builder->diagnostics, placer_of(builder, later),
               "%s and %s overlap: their centres are %s m apart, and their radii add up to %s m; "
               "move one, or make them smaller",
               earlier->name, later->name, figure(vec2_distance(a->position, b->position), 5).text,
               figure(a->radius + b->radius, 5).text);
}

static void refuse_crossing(Builder *builder, const Ball *ball, const Wall *wall)
{
    static const char *const faults[] = {[WALL_SEGMENT] = "crosses ",
                                         [WALL_BOX] = "is not inside the box at the ",
                                         [WALL_FLOOR] = "is not above the "};
    if (ball->shape != SHAPE_BALL) {
        bool can_stand = ball_is_box(ball) && wall->kind == WALL_FLOOR;
        node_error(builder->diagnostics, placer_of(builder, ball),
                   "%s %s%s; move its centre, which is at (%s, %s)%s%s", ball->name,
                   faults[wall->kind], wall->name, figure(ball->position.x, 5).text,
                   figure(ball->position.y, 5).text, can_stand ? ", to y = " : "",
                   can_stand ? figure(wall->from.y + ball->height / 2, 5).text : "");
        return;
    }
    node_error(builder->diagnostics, placer_of(builder, ball),
               "%s %s%s; its centre, at (%s, %s), must keep its radius of %s m clear%s", ball->name,
               faults[wall->kind], wall->name, figure(ball->position.x, 5).text,
               figure(ball->position.y, 5).text, figure(ball->radius, 5).text,
               wall->kind == WALL_BOX ? ", and the box's lower left corner is (0, 0)" : "");
}

static bool check_scale(Builder *builder, Node *node, Vec2 farthest, double radius)
{
    double distance = greater(fabs(farthest.x), fabs(farthest.y));
    if (radius < LIMIT_LEAST_LENGTH || radius > LIMIT_LENGTH ||
        distance > LIMIT_RADII_FROM_ORIGIN * radius) {
        node_error(builder->diagnostics, node,
                   "a radius of %s m, %s m from the origin, is past the limits of exact "
                   "arithmetic; check the units, and keep within %s radii of the origin",
                   figure(radius, 3).text, figure(distance, 3).text,
                   figure(LIMIT_RADII_FROM_ORIGIN, 1).text);
        return false;
    }
    return true;
}

static void check_listed(Builder *builder, Obstacles *obstacles)
{
    Ball **balls = largest_first(builder->scenario->model.balls.items, builder->listed.count);
    for (int i = 0; i < builder->listed.count; i++) {
        const Ball *ball = balls[i];
        if (ball->shape != SHAPE_POINT &&
            !check_scale(builder, placer_of(builder, ball), ball->position, ball->radius)) {
            continue;
        }
        Clash clash = obstacles_find_clash(obstacles, ball, TYPED_TOUCH);
        if (clash.wall) {
            refuse_crossing(builder, ball, clash.wall);
        }
        if (!clash.ball) {
            obstacles_add(obstacles, ball);
        } else if (builder->scenario->model.method == METHOD_EXACT || ball->fixed ||
                   clash.ball->fixed) {
            refuse_overlap(builder, ball, clash.ball);
        }
    }
    free(balls);
}

static Placing prepare(Builder *builder, Fill *fill, Obstacles *obstacles)
{
    Placing placing = {fill,      builder->scenario->model.balls.items + fill->first,
                       0,         INFINITY,
                       obstacles, builder->diagnostics};
    for (int i = 0; i < fill->count; i++) {
        placing.largest_radius = greater(placing.largest_radius, placing.balls[i].radius);
        placing.smallest_radius = lesser(placing.smallest_radius, placing.balls[i].radius);
    }
    return placing;
}

/* Those with the least freedom go first: racks, grids of pegs, other grids, then random fills. */
static int turn_of(const Placing *placing)
{
    if (placing->fill->pattern == PATTERN_RANDOM) {
        return 3;
    }
    return placing->fill->pattern == PATTERN_RACK ? 0 : 2 - placing->balls[0].fixed;
}

static int compare_placings(const void *first, const void *second)
{
    const Placing *a = first;
    const Placing *b = second;
    if (turn_of(a) != turn_of(b)) {
        return turn_of(a) - turn_of(b);
    }
    if (a->largest_radius != b->largest_radius) {
        return a->largest_radius > b->largest_radius ? -1 : 1;
    }
    return a->fill->first - b->fill->first;
}

static void place_fill(Builder *builder, const Placing *placing)
{
    static void (*const patterns[])(const Placing *) = {[PATTERN_RANDOM] = place_at_random,
                                                        [PATTERN_GRID] = place_in_grid,
                                                        [PATTERN_STAGGERED] = place_in_grid,
                                                        [PATTERN_RACK] = place_in_rack};
    const Fill *fill = placing->fill;
    double narrowest = lesser(rect_width(fill->region), rect_height(fill->region));
    if (2 * placing->largest_radius > narrowest * (1 + 1e-10)) {
        node_error(builder->diagnostics, fill->node,
                   "a ball of radius %s m does not fit in a region %s m across; lower the radius, "
                   "or enlarge the region",
                   figure(placing->largest_radius, 4).text, figure(narrowest, 4).text);
    } else if (check_scale(builder, fill->node, fill->region.min, placing->smallest_radius) &&
               check_scale(builder, fill->node, fill->region.max, placing->smallest_radius)) {
        patterns[fill->pattern](placing);
    }
}

void placement_run(Builder *builder)
{
    Obstacles obstacles = obstacles_create(builder->scenario, builder->scenario->model.balls.count);
    check_listed(builder, &obstacles);
    int count = builder->fills.count;
    Placing *placings = memory_allocate((size_t)count, sizeof *placings);
    for (int i = 0; i < count; i++) {
        placings[i] = prepare(builder, &builder->fills.items[i], &obstacles);
    }
    qsort(placings, (size_t)count, sizeof *placings, compare_placings);
    /* A fill that failed has taken up room, so later ones could fail through no fault of theirs. */
    int errors_before = builder->diagnostics->error_count;
    for (int i = 0; i < count && builder->diagnostics->error_count == errors_before; i++) {
        place_fill(builder, &placings[i]);
    }
    free(placings);
    obstacles_destroy(&obstacles);
}
