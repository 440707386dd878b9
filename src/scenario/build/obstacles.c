#include "scenario/build/obstacles.h"

Obstacles obstacles_create(const Scenario *scenario, int ball_count)
{
    return (Obstacles){scenario, disc_index_create(ball_count),
                       wall_index_create(scenario->model.walls.items, scenario->model.walls.count)};
}

void obstacles_destroy(Obstacles *obstacles)
{
    disc_index_destroy(obstacles->discs);
    wall_index_destroy(obstacles->walls);
}

void obstacles_add(Obstacles *obstacles, const Ball *ball)
{
    disc_index_add(obstacles->discs, (int)(ball - obstacles->scenario->model.balls.items),
                   ball->position, ball->radius);
}

Clash obstacles_find_clash(const Obstacles *obstacles, const Ball *ball, double slack)
{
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
