#include "scenario/build/obstacles.h"

#include "base/maths.h"

/* Any shape is all that lies within `margin` of a convex outline: a point, a segment or a box. */
typedef struct {
    Vec2 corners[4];
    int count;
    double margin;
} Outline;

static double thickness(const Ball *ball)
{
    return ball_is_box(ball) ? lesser(ball->length, ball->height) / 2 : ball->radius;
}

static Outline outline_of(const Ball *ball, double inset)
{
    Vec2 at = ball->position;
    if (ball_is_box(ball)) {
        double x = ball->length / 2 - inset;
        double y = ball->height / 2 - inset;
        return (Outline){{{at.x - x, at.y - y},
                          {at.x + x, at.y - y},
                          {at.x + x, at.y + y},
                          {at.x - x, at.y + y}},
                         4,
                         0};
    }
    if (ball->shape == SHAPE_ROD) {
        Vec2 half = vec2_scale(maths_direction(ball->angle), ball->length / 2 - inset);
        return (Outline){{vec2_sub(at, half), vec2_add(at, half)}, 2, 0};
    }
    return (Outline){{at}, 1, greater(ball->radius - inset, 0)};
}

static double least_along(const Outline *outline, Vec2 axis)
{
    double least = INFINITY;
    for (int i = 0; i < outline->count; i++) {
        least = lesser(least, vec2_dot(outline->corners[i], axis));
    }
    return least - outline->margin;
}

static bool separates(const Outline *a, const Outline *b, Vec2 direction)
{
    Vec2 axis = vec2_unit(direction);
    Vec2 back = vec2_scale(axis, -1);
    return least_along(b, axis) + least_along(a, back) > 0 ||
           least_along(a, axis) + least_along(b, back) > 0;
}

/* Convex shapes that are apart are separated across an edge of one, or along a line between two
 * corners. */
static bool outlines_overlap(const Outline *a, const Outline *b)
{
    for (int i = 0; i < a->count; i++) {
        Vec2 edge = vec2_sub(a->corners[(i + 1) % a->count], a->corners[i]);
        for (int j = 0; j < b->count; j++) {
            Vec2 other = vec2_sub(b->corners[(j + 1) % b->count], b->corners[j]);
            if (separates(a, b, vec2_perp(edge)) || separates(a, b, vec2_perp(other)) ||
                separates(a, b, vec2_sub(b->corners[j], a->corners[i]))) {
                return false;
            }
        }
    }
    return true;
}

static bool shapes_overlap(const Ball *a, const Ball *b, double slack)
{
    if (vec2_distance(a->position, b->position) >= a->radius + b->radius) {
        return false;
    }
    double thinner = lesser(thickness(a), thickness(b));
    double inset = slack / 2 * (thinner > 0 ? thinner : greater(thickness(a), thickness(b)));
    Outline first = outline_of(a, inset);
    Outline second = outline_of(b, inset);
    return outlines_overlap(&first, &second);
}

static bool crosses(const Ball *ball, const Wall *wall, double slack)
{
    Outline outline = outline_of(ball, slack * thickness(ball));
    if (wall->kind == WALL_SEGMENT) {
        return outlines_overlap(&outline, &(Outline){{wall->from, wall->to}, 2, 0});
    }
    Vec2 inward = vec2_unit(vec2_perp(vec2_sub(wall->to, wall->from)));
    return least_along(&outline, inward) < vec2_dot(wall->from, inward);
}

/* Two balls that will grab each other cannot collide first, so one may start over the other. */
static bool will_grab(const Model *model, const Ball *first, const Ball *second)
{
    for (int i = 0; i < model->grabs.count; i++) {
        const Ball *a = &model->balls.items[model->grabs.items[i].a];
        const Ball *b = &model->balls.items[model->grabs.items[i].b];
        if ((a == first && b == second) || (a == second && b == first)) {
            return true;
        }
    }
    return false;
}

static Clash find_clash_of_shapes(const Obstacles *obstacles, const Ball *ball, double slack)
{
    const Model *model = &obstacles->scenario->model;
    Clash clash = {0};
    for (int i = 0; !clash.ball && i < obstacles->placed.count; i++) {
        const Ball *other = &model->balls.items[obstacles->placed.items[i]];
        clash.ball =
            shapes_overlap(ball, other, slack) && !will_grab(model, ball, other) ? other : NULL;
    }
    for (int i = 0; !clash.wall && !ball->fixed && i < model->walls.count; i++) {
        clash.wall = crosses(ball, &model->walls.items[i], slack) ? &model->walls.items[i] : NULL;
    }
    return clash;
}

Obstacles obstacles_create(const Scenario *scenario, int ball_count)
{
    const Model *model = &scenario->model;
    Obstacles obstacles = {scenario, disc_index_create(ball_count),
                           .walls = wall_index_create(model->walls.items, model->walls.count)};
    obstacles.has_shapes = model->grabs.count > 0;
    for (int i = 0; i < model->balls.count && model->balls.items[i].fill < 0; i++) {
        obstacles.has_shapes |= model->balls.items[i].shape != SHAPE_BALL;
    }
    return obstacles;
}

void obstacles_destroy(Obstacles *obstacles)
{
    disc_index_destroy(obstacles->discs);
    wall_index_destroy(obstacles->walls);
    ARRAY_FREE(&obstacles->placed);
}

void obstacles_add(Obstacles *obstacles, const Ball *ball)
{
    int number = (int)(ball - obstacles->scenario->model.balls.items);
    if (obstacles->has_shapes) {
        ARRAY_PUSH(&obstacles->placed, number);
    } else {
        disc_index_add(obstacles->discs, number, ball->position, ball->radius);
    }
}

Clash obstacles_find_clash(const Obstacles *obstacles, const Ball *ball, double slack)
{
    if (obstacles->has_shapes) {
        return find_clash_of_shapes(obstacles, ball, slack);
    }
    int other = disc_index_find(obstacles->discs, ball->position, ball->radius, slack);
    Clash clash = {.ball = other < 0 ? NULL : &obstacles->scenario->model.balls.items[other]};
    if (!ball->fixed) {
        clash.wall = wall_index_find(obstacles->walls, ball->position, ball->radius * (1 - slack));
    }
    return clash;
}

bool obstacles_are_clear(const Scenario *scenario, int count)
{
    Obstacles obstacles = obstacles_create(scenario, count);
    Ball **balls = largest_first(scenario->model.balls.items, count);
    int placed = 0;
    while (placed < count &&
           !is_clash(obstacles_find_clash(&obstacles, balls[placed], TYPED_TOUCH))) {
        obstacles_add(&obstacles, balls[placed++]);
    }
    free(balls);
    obstacles_destroy(&obstacles);
    return placed == count;
}

static int compare_sizes(const void *first, const void *second)
{
    const Ball *a = *(Ball *const *)first;
    const Ball *b = *(Ball *const *)second;
    if (a->radius != b->radius) {
        return a->radius > b->radius ? -1 : 1;
    }
    return (a > b) - (a < b);
}

Ball **largest_first(Ball *balls, int count)
{
    Ball **order = memory_allocate((size_t)count, sizeof(Ball *));
    bool is_sorted = true;
    for (int i = 0; i < count; i++) {
        order[i] = &balls[i];
        is_sorted = is_sorted && (i == 0 || balls[i].radius <= balls[i - 1].radius);
    }
    if (!is_sorted) {
        qsort(order, (size_t)count, sizeof(Ball *), compare_sizes);
    }
    return order;
}
