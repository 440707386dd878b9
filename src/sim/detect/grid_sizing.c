#include "sim/detect/grid_sizing.h"

#include "sim/motion/motion.h"

enum {
    FEW_THINGS = 12, /* no grid beats looking at all of these */
    SAMPLES = 255,
    MOST_CELLS_PER_RADIUS = 256
};

static int compare_values(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double quantile(double *samples, double share)
{
    qsort(samples, SAMPLES, sizeof *samples, compare_values);
    return samples[(int)(share * (SAMPLES - 1))];
}

/* Strides by the golden ratio, which falls in step with no row length. */
static int sample_disc(const World *world, int sample)
{
    return (int)(fmod(sample * 0.6180339887498949, 1) * world->disc_count);
}

double grid_cell_budget(const World *world)
{
    return 1024 + 4.0 * world_thing_count(world);
}

double grid_least_cell_size(const World *world)
{
    double radii[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        radii[i] = world->discs[sample_disc(world, i)].radius;
    }
    double ordinary = 2.5 * quantile(radii, 0.5);
    /* Where balls pass through each other, one could hide inside a visitor. */
    bool all_resident = world->model->method != METHOD_EXACT;
    double size = 2 * world->smallest_radius * CELL_PER_DIAMETER;
    for (int i = 0; i < world->disc_count; i++) {
        double radius = world->discs[i].radius;
        bool resident = radius <= ordinary || (all_resident && is_movable(world, i));
        size = greater(size,
                       resident ? 2 * radius * CELL_PER_DIAMETER : radius / MOST_CELLS_PER_RADIUS);
    }
    const Model *model = world->model;
    double wall_length = 0;
    for (int i = 0; i < model->walls.count; i++) {
        const Wall *wall = &model->walls.items[i];
        wall_length += wall->kind == WALL_SEGMENT ? vec2_distance(wall->from, wall->to) : 0;
    }
    return greater(size, wall_length / grid_cell_budget(world));
}

Rect grid_crowd_bounds(const World *world)
{
    double xs[SAMPLES];
    double ys[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        Vec2 position = motion_at(world, sample_disc(world, i), world->now).position;
        xs[i] = position.x;
        ys[i] = position.y;
    }
    Rect middle;
    middle.min.x = quantile(xs, 0.1);
    middle.max.x = quantile(xs, 0.9);
    middle.min.y = quantile(ys, 0.1);
    middle.max.y = quantile(ys, 0.9);
    Vec2 rest = vec2(rect_width(middle) / 8, rect_height(middle) / 8);
    return (Rect){vec2_sub(middle.min, rest), vec2_add(middle.max, rest)};
}

double grid_first_cell_size(const World *world)
{
    if (world_thing_count(world) <= FEW_THINGS || isinf(world->smallest_radius)) {
        return INFINITY;
    }
    Rect bounds = grid_crowd_bounds(world);
    double spacing = sqrt(rect_width(bounds) * rect_height(bounds) / world->disc_count);
    return greater(grid_least_cell_size(world), 0.65 * spacing);
}
