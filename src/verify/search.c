#include "verify/search.h"

#include "verify/box_index.h"
#include "verify/geometry.h"

typedef ARRAY(Rect) Boxes;

/* A peg or a thin wall. */
typedef struct {
    int peg, wall; /* one is -1 */
} Obstacle;

struct Search {
    const Model *model;
    CheckResult *checks;
    ARRAY(int) borders; /* the box's sides and the floor */
    Rect clear;         /* what lies inside this touches none of them */
    ARRAY(Obstacle) obstacles;
    BoxIndex *obstacle_index, *leg_index;
    ARRAY(Leg) legs;
    Boxes leg_boxes;

    /* Of the call under way. */
    const Leg *leg;
    const Bond *bonds;
    double blur;
};

static void add_border(Search *search, int index)
{
    const Wall *wall = &search->model->walls.items[index];
    Vec2 along = vec2_sub(wall->to, wall->from);
    Rect *clear = &search->clear;
    ARRAY_PUSH(&search->borders, index);
    if (along.y == 0 && along.x > 0) {
        clear->min.y = greater(clear->min.y, wall->from.y);
    } else if (along.y == 0) {
        clear->max.y = lesser(clear->max.y, wall->from.y);
    } else if (along.y < 0) {
        clear->min.x = greater(clear->min.x, wall->from.x);
    } else {
        clear->max.x = lesser(clear->max.x, wall->from.x);
    }
}

static void index_obstacles(Search *search)
{
    const Model *model = search->model;
    Boxes boxes = {0};
    for (int i = 0; i < model->walls.count; i++) {
        const Wall *wall = &model->walls.items[i];
        if (wall->kind == WALL_SEGMENT) {
            ARRAY_PUSH(&search->obstacles, (Obstacle){-1, i});
            ARRAY_PUSH(&boxes, rect_include((Rect){wall->from, wall->from}, wall->to));
        } else {
            add_border(search, i);
        }
    }
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *peg = &model->balls.items[i];
        if (peg->fixed) {
            ARRAY_PUSH(&search->obstacles, (Obstacle){i, -1});
            ARRAY_PUSH(&boxes, rect_grow((Rect){peg->position, peg->position}, peg->radius));
        }
    }
    box_index_fill(search->obstacle_index, boxes.items, boxes.count);
    ARRAY_FREE(&boxes);
}

Search *search_create(Verification *result)
{
    Search *search = memory_allocate(1, sizeof *search);
    search->model = result->model;
    search->checks = result->checks;
    search->clear = (Rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    search->obstacle_index = box_index_create();
    search->leg_index = box_index_create();
    index_obstacles(search);
    return search;
}

void search_destroy(Search *search)
{
    box_index_destroy(search->obstacle_index);
    box_index_destroy(search->leg_index);
    ARRAY_FREE(&search->borders);
    ARRAY_FREE(&search->obstacles);
    ARRAY_FREE(&search->legs);
    ARRAY_FREE(&search->leg_boxes);
    free(search);
}

/* When the chord from `start` to `end`, offsets at those two times, comes nearest to zero. Callers
 * then measure on the true path, so a curved one may hide a graze but never invents one. */
static double nearest_time(Vec2 start, Vec2 end, double start_time, double end_time)
{
    Vec2 chord = vec2_sub(end, start);
    double share = clamp(-vec2_dot(start, chord) / vec2_dot(chord, chord), 0, 1);
    return end_time - (1 - share) * (end_time - start_time);
}

static double time_nearest_to(const Leg *leg, Vec2 point)
{
    double start = leg->end - leg->length;
    return nearest_time(vec2_sub(leg_position(leg, start), point), vec2_sub(leg->position, point),
                        start, leg->end);
}

static Vec2 offset_at(const Leg *a, const Leg *b, double time)
{
    return vec2_sub(leg_position(b, time), leg_position(a, time));
}

static double share_of_depth(const Search *search, Clearance clearance, double typed_overlap)
{
    return measure_share(greater(0, -clearance.gap - typed_overlap), clearance.size, search->blur,
                         USUAL_LIMIT);
}

/* Tests two balls, or a ball and a peg, at their nearest during the time that both legs cover. */
static void test_balls(Search *search, const Leg *a, const Leg *b)
{
    double start = greater(a->end - a->length, b->end - b->length), end = lesser(a->end, b->end);
    if (start > end) {
        return;
    }
    double time = nearest_time(offset_at(a, b, start), offset_at(a, b, end), start, end);
    const Ball *one = &search->model->balls.items[a->ball];
    const Ball *other = &search->model->balls.items[b->ball];
    Clearance clearance = clearance_of_balls(one, other, offset_at(a, b, time));
    if (clearance.gap < 0) {
        Finding finding = {
            .value = share_of_depth(search, clearance, clearance_typed_overlap(one, other)),
            .limit = leg_overlap_limit(search->model, a, b),
            .time = time,
            .collision = a->collision > b->collision ? a->collision : b->collision,
            .ball = a->ball,
            .other = b->ball,
            .wall = -1};
        measure_record(&search->checks[CHECK_OVERLAP], &finding);
    }
}

static void test_wall(Search *search, int wall_index, double time)
{
    const Leg *leg = search->leg;
    const Ball *ball = &search->model->balls.items[leg->ball];
    const Wall *wall = &search->model->walls.items[wall_index];
    Clearance clearance = clearance_of_wall(ball, leg_position(leg, time), wall);
    if (clearance.gap < 0) {
        Finding finding = {
            .value = share_of_depth(search, clearance, clearance_typed_wall_overlap(ball, wall)),
            .limit = leg_wall_overlap_limit(search->model, leg, wall),
            .time = time,
            .collision = leg->collision,
            .ball = leg->ball,
            .other = -1,
            .wall = wall_index};
        measure_record(&search->checks[CHECK_CONTAINMENT], &finding);
    }
}

/* A ball can go through a wall and fall back before its leg ends. It is deepest where it turns. */
static void test_turning_point(Search *search, int wall_index)
{
    const Leg *leg = search->leg;
    const Wall *wall = &search->model->walls.items[wall_index];
    Vec2 along = vec2_sub(wall->to, wall->from);
    double ago = vec2_cross(along, leg->velocity) / vec2_cross(along, leg->acceleration);
    if (ago > 0 && ago < leg->length) {
        test_wall(search, wall_index, leg->end - ago);
    }
}

/* Tests the moments at which the centre is on the wall's line: the roots of a quadratic. */
static void test_crossings(Search *search, int wall_index)
{
    const Leg *leg = search->leg;
    const Wall *wall = &search->model->walls.items[wall_index];
    Vec2 along = vec2_unit(vec2_sub(wall->to, wall->from));
    double height = vec2_cross(along, vec2_sub(leg->position, wall->from));
    double rate = vec2_cross(along, leg->velocity), curve = vec2_cross(along, leg->acceleration);
    double larger = -rate - copysign(sqrt(rate * rate - 2 * curve * height), rate);
    double roots[] = {2 * height / larger, larger / curve};
    for (int i = 0; i < COUNT_OF(roots); i++) {
        if (roots[i] <= 0 && roots[i] >= -leg->length) {
            test_wall(search, wall_index, leg->end + roots[i]);
        }
    }
}

static void visit_obstacle(void *context, int ball, int index)
{
    (void)ball;
    Search *search = context;
    const Leg *leg = search->leg;
    Obstacle obstacle = search->obstacles.items[index];
    if (obstacle.peg >= 0) {
        Leg peg = leg_of_peg(search->model, obstacle.peg, leg);
        test_balls(search, leg, &peg);
        return;
    }
    const Wall *wall = &search->model->walls.items[obstacle.wall];
    test_crossings(search, obstacle.wall);
    test_turning_point(search, obstacle.wall);
    test_wall(search, obstacle.wall, time_nearest_to(leg, wall->from));
    test_wall(search, obstacle.wall, time_nearest_to(leg, wall->to));
    test_wall(search, obstacle.wall, leg->end);
}

void search_obstacles(Search *search, const Leg *leg, double blur)
{
    double radius = search->model->balls.items[leg->ball].radius;
    search->leg = leg;
    search->blur = blur;
    Rect bounds = leg_bounds(leg, radius);
    if (!rect_contains(search->clear, bounds.min) || !rect_contains(search->clear, bounds.max)) {
        for (int i = 0; i < search->borders.count; i++) {
            test_turning_point(search, search->borders.items[i]);
            test_wall(search, search->borders.items[i], leg->end);
        }
    }
    if (search->obstacles.count > 0) {
        box_index_query(search->obstacle_index, bounds, leg->ball, visit_obstacle, search);
    }
}

void search_add(Search *search, const Leg *leg, double length)
{
    ARRAY_PUSH(&search->legs, *leg);
    Leg *kept = &search->legs.items[search->legs.count - 1];
    kept->length = lesser(kept->length, length);
    double radius = search->model->balls.items[leg->ball].radius;
    ARRAY_PUSH(&search->leg_boxes, length > 0
                                       ? leg_bounds(kept, radius)
                                       : rect_grow((Rect){leg->position, leg->position}, radius));
}

static void visit_pair(void *context, int one, int other)
{
    Search *search = context;
    const Leg *a = &search->legs.items[one], *b = &search->legs.items[other];
    if (search->bonds[a->ball].first != search->bonds[b->ball].first) {
        test_balls(search, a->ball < b->ball ? a : b, a->ball < b->ball ? b : a);
    }
}

void search_pairs(Search *search, const Bond *bonds, double blur)
{
    search->bonds = bonds;
    search->blur = blur;
    box_index_fill(search->leg_index, search->leg_boxes.items, search->leg_boxes.count);
    box_index_pairs(search->leg_index, visit_pair, search);
    search->legs.count = search->leg_boxes.count = 0;
}
