/* Chooses the radii that were not typed: large enough to see, and small enough to fit. */
#include "base/maths.h"
#include "scenario/build/builder.h"
#include "scenario/build/obstacles.h"
#include "scenario/staging/sizing.h"

#define RADII_PER_SCENE 16.0
#define FILL_COVERAGE 0.2
#define SHRINK_FACTOR 0.75

enum {
    MOST_SHRINKS = 24
};

static double scene_size(const Builder *builder)
{
    const Scenario *scenario = builder->scenario;
    if (scenario->model.has_box) {
        return lesser(rect_width(scenario->model.box), rect_height(scenario->model.box));
    }
    Rect extent = rect_empty();
    for (int i = 0; i < builder->listed.count; i++) {
        extent = rect_include(extent, scenario->model.balls.items[i].position);
    }
    for (int i = 0; i < scenario->model.strings.count; i++) {
        Vec2 from = scenario->model.strings.items[i].from;
        extent = isnan(from.x) ? extent : rect_include(extent, from);
    }
    for (int i = 0; i < builder->fills.count; i++) {
        Rect region = builder->fills.items[i].region;
        extent = rect_include(rect_include(extent, region.min), region.max);
    }
    for (int i = 0; i < scenario->model.walls.count; i++) {
        const Wall *wall = &scenario->model.walls.items[i];
        extent = wall->kind == WALL_FLOOR
                     ? rect_include(extent, vec2(extent.min.x, wall->from.y))
                     : rect_include(rect_include(extent, wall->from), wall->to);
    }
    return greater(rect_width(extent), rect_height(extent));
}

static Sizing first_sizing(const Builder *builder)
{
    const Scenario *scenario = builder->scenario;
    Sizing sizing = sizing_from_balls(scenario->model.balls.items, scenario->model.balls.count);
    if (sizing.radius == 0) {
        sizing.radius =
            scene_size(builder) / greater(RADII_PER_SCENE, 4 * sqrt(builder->listed.count));
    }
    if (sizing.radius == 0) {
        sizing.radius = sizing_natural_radius(sizing.mass);
    }
    return sizing;
}

/* The area that the fill's balls would cover, if their radii are ours to choose. */
static double chosen_area(const Builder *builder, const Fill *fill, Sizing sizing)
{
    const Ball *balls = builder->scenario->model.balls.items + fill->first;
    double area = 0;
    for (int i = 0; i < fill->count && balls[i].radius == 0; i++) {
        double radius = sizing_radius(sizing, &balls[i]);
        area += MATHS_PI * radius * radius;
    }
    return area;
}

/* The factor, at most 1, that leaves every region mostly empty and every spacing wide enough. */
static double shrink_for_fills(const Builder *builder, Sizing sizing)
{
    const Fill *fills = builder->fills.items;
    double *areas = memory_allocate((size_t)builder->fills.count, sizeof *areas);
    for (int i = 0; i < builder->fills.count; i++) {
        areas[i] = chosen_area(builder, &fills[i], sizing);
    }
    double factor = 1;
    for (int i = 0; i < builder->fills.count; i++) {
        if (areas[i] == 0) {
            continue;
        }
        double covered = 0;
        for (int j = 0; j < builder->fills.count; j++) {
            covered += rect_overlaps(fills[i].region, fills[j].region) ? areas[j] : 0;
        }
        Vec2 size = vec2_sub(fills[i].region.max, fills[i].region.min);
        double spacing = node_number(fills[i].node, "spacing", SPACING_TOUCHING);
        double room = lesser(lesser(size.x, size.y), spacing > 0 ? spacing : INFINITY);
        double typical_radius = sqrt(areas[i] / fills[i].count / MATHS_PI);
        factor = lesser(factor, sqrt(FILL_COVERAGE * size.x * size.y / covered));
        factor = lesser(factor, room / (3 * typical_radius));
    }
    free(areas);
    return factor;
}

/* A box with no height typed reaches down to the floor, if that is near enough to be meant. */
static void restore_typed_sizes(const Builder *builder, int number)
{
    const Node *node = builder->listed.items[number];
    Ball *ball = &builder->scenario->model.balls.items[number];
    double above = ball->position.y - walls_floor_height(builder->scenario);
    ball->length = node_number(node, "length", 0);
    ball->height = node_number(node, "height", 0);
    bool stands = above > 0 && above < greater(ball->length, scene_size(builder) / 4) &&
                  ball->velocity.y == 0 && !node_member(node, "string");
    if (ball_is_box(ball) && ball->height == 0 && stands) {
        ball->height = 2 * above;
    }
}

static void apply(const Builder *builder, const bool *is_chosen, int count, Sizing sizing)
{
    Scenario *scenario = builder->scenario;
    for (int i = 0; i < count; i++) {
        if (is_chosen[i]) {
            Ball *ball = &scenario->model.balls.items[i];
            ball->radius = 0;
            if (i < builder->listed.count && ball->shape != SHAPE_BALL) {
                restore_typed_sizes(builder, i);
            }
            sizing_fit(ball, scenario->presentation.looks.items[i].icon,
                       sizing_radius(sizing, ball));
        }
    }
}

/* If no size helps, the first stands, and placement reports what is in the way. */
static Sizing shrink_for_listed(Builder *builder, const bool *is_chosen, Sizing first)
{
    Sizing sizing = first;
    for (int i = 0; i < MOST_SHRINKS; i++) {
        apply(builder, is_chosen, builder->listed.count, sizing);
        if (obstacles_are_clear(builder->scenario, builder->listed.count)) {
            return sizing;
        }
        sizing.radius *= SHRINK_FACTOR;
    }
    return first;
}

void radii_choose(Builder *builder)
{
    Scenario *scenario = builder->scenario;
    bool *is_chosen = memory_allocate((size_t)scenario->model.balls.count, sizeof *is_chosen);
    int first_chosen = scenario->model.balls.count;
    for (int i = scenario->model.balls.count - 1; i >= 0; i--) {
        is_chosen[i] = sizing_is_needed(&scenario->model.balls.items[i]);
        first_chosen = is_chosen[i] ? i : first_chosen;
    }
    if (first_chosen < scenario->model.balls.count) {
        Sizing sizing = first_sizing(builder);
        sizing.radius *= shrink_for_fills(builder, sizing);
        if (first_chosen < builder->listed.count) {
            sizing = shrink_for_listed(builder, is_chosen, sizing);
        }
        sizing.radius *= builder->trial->varies_sizes ? SHRINK_FACTOR : 1;
        apply(builder, is_chosen, scenario->model.balls.count, sizing);
    }
    free(is_chosen);
}
