#include "verify/geometry.h"

#include "base/maths.h"

Clearance clearance_of_wall(const Ball *ball, Vec2 position, const Wall *wall)
{
    double diameter = 2 * ball->radius;
    Vec2 along = vec2_unit(vec2_sub(wall->to, wall->from));
    Vec2 from_start = vec2_sub(position, wall->from);
    double height = vec2_cross(along, from_start);
    if (wall->kind == WALL_SEGMENT) {
        if (vec2_dot(from_start, along) < 0) {
            return clearance_across(vec2_sub(wall->from, position), ball->radius, diameter);
        }
        if (vec2_dot(vec2_sub(position, wall->to), along) > 0) {
            return clearance_across(vec2_sub(wall->to, position), ball->radius, diameter);
        }
        along = vec2_scale(along, copysign(1, height));
        height = fabs(height);
    }
    return (Clearance){height - ball->radius, diameter, INFINITY, vec2(along.y, -along.x)};
}

double clearance_typed_overlap(const Ball *a, const Ball *b)
{
    double gap = clearance_of_balls(a, b, vec2_sub(b->position, a->position)).gap;
    return clamp(-gap, 0, TYPED_TOUCH * lesser(a->radius, b->radius));
}

double clearance_typed_wall_overlap(const Ball *ball, const Wall *wall)
{
    return clamp(-clearance_of_wall(ball, ball->position, wall).gap, 0, TYPED_TOUCH * ball->radius);
}

Clearance clearance_of_string(const String *string, Vec2 position)
{
    Clearance outside =
        clearance_across(vec2_sub(position, string->from), string->length, string->length);
    outside.gap = -outside.gap;
    return outside;
}

/* Every shape is one of these, grown by a radius. */
typedef enum {
    CORE_POINT,
    CORE_SEGMENT,
    CORE_BOX,
    CORE_HALF_PLANE /* solid on the right of its axis */
} Core;

typedef struct {
    Core core;
    Vec2 centre, axis;
    Vec2 half; /* along the axis and across it */
    double radius;
} Shape;

/* A pair, with the first one's centre as the origin. */
typedef struct {
    Shape shapes[2];
    double reach; /* between the cores, when they touch */
    double size;
    bool are_upright; /* both are boxes that never turn */
} Couple;

typedef struct {
    Touch items[16]; /* two for each corner */
    int count;
} Touches;

static Shape shape_of_ball(const Ball *ball, Vec2 centre, double angle)
{
    if (ball->shape == SHAPE_ROD) {
        return (Shape){CORE_SEGMENT, centre, maths_direction(ball->angle + angle),
                       vec2(ball->length / 2, 0), 0};
    }
    if (ball_is_box(ball)) {
        return (Shape){CORE_BOX, centre, vec2(1, 0), vec2(ball->length / 2, ball->height / 2), 0};
    }
    return (Shape){CORE_POINT, centre, vec2(1, 0), vec2(0, 0), ball->radius};
}

static Shape shape_of_wall(const Wall *wall, Vec2 origin)
{
    Vec2 half = vec2_scale(vec2_sub(wall->to, wall->from), 0.5);
    Vec2 start = vec2_sub(wall->from, origin);
    if (wall->kind != WALL_SEGMENT) {
        return (Shape){CORE_HALF_PLANE, start, vec2_unit(half), vec2(0, 0), 0};
    }
    return (Shape){CORE_SEGMENT, vec2_add(start, half), vec2_unit(half), vec2(vec2_length(half), 0),
                   0};
}

static bool is_thin(const Shape *shape)
{
    return shape->core <= CORE_SEGMENT && shape->radius == 0;
}

static Couple couple_of(const Geometry *geometry, Pair pair, Pose pose, Pose other)
{
    const Model *model = geometry->model;
    const Ball *ball = &model->balls.items[pair.ball];
    Couple couple = {.shapes[0] = shape_of_ball(ball, vec2(0, 0), pose.angle)};
    Shape *a = &couple.shapes[0], *b = &couple.shapes[1];
    *b = pair.other < 0 ? shape_of_wall(&model->walls.items[pair.wall], pose.position)
                        : shape_of_ball(&model->balls.items[pair.other],
                                        vec2_sub(other.position, pose.position), other.angle);
    double radii =
        ball->radius + model->balls.items[pair.other < 0 ? pair.ball : pair.other].radius;
    couple.reach = a->radius + b->radius;
    couple.size = greater(radii, geometry->least_size);
    if (is_thin(a) && is_thin(b)) {
        /* Against this size, passing through the skin is ten times the limit on overlap. */
        couple.size = geometry->least_size;
        double skin = SKIN_SHARE * geometry->least_size;
        int segments = (a->core == CORE_SEGMENT) + (b->core == CORE_SEGMENT);
        couple.reach = segments == 0 ? skin : 0;
        for (int i = 0; i < 2; i++) {
            Shape *shape = &couple.shapes[i];
            if (shape->core == CORE_SEGMENT) {
                shape->core = CORE_BOX;
                shape->half = vec2(shape->half.x + skin / segments, skin / segments);
            }
        }
    } else {
        couple.are_upright = a->core == CORE_BOX && b->core == CORE_BOX;
    }
    return couple;
}

static int list_vertices(const Shape *shape, Vec2 *vertices)
{
    static const int counts[] = {1, 2, 4, 0};
    for (int i = 0; i < counts[shape->core]; i++) {
        Vec2 corner =
            vec2(i & 1 ? shape->half.x : -shape->half.x, i & 2 ? shape->half.y : -shape->half.y);
        vertices[i] = vec2_add(shape->centre, vec2_rotate(corner, shape->axis));
    }
    return counts[shape->core];
}

static Vec2 within(const Shape *shape, Vec2 point)
{
    Vec2 offset = vec2_sub(point, shape->centre);
    return vec2(vec2_dot(shape->axis, offset), vec2_cross(shape->axis, offset));
}

/* The normal is given as from the shape `from` of the two. */
static void add_touch(Touches *touches, const Couple *couple, int from, Vec2 point,
                      Clearance clearance)
{
    clearance.size = couple->size;
    clearance.normal = vec2_scale(clearance.normal, from == 0 ? 1 : -1);
    const Shape *a = &couple->shapes[0], *b = &couple->shapes[1];
    touches->items[touches->count++] =
        (Touch){clearance, a->core == CORE_POINT ? vec2(0, 0) : point,
                b->core == CORE_POINT ? vec2(0, 0) : vec2_sub(point, b->centre), 0, false};
}

/* `beyond` is how far the point lies past the end of the face. */
static Clearance over_face(const Couple *couple, double height, double beyond, Vec2 normal,
                           double lever)
{
    double gap =
        beyond > 2 * USUAL_LIMIT * couple->size ? vec2_length(vec2(height, beyond)) : height;
    return (Clearance){gap, 0, lever, normal};
}

/* `margin` is half the size of a box about the vertex, for a box against a box. */
static void touch_box(Touches *touches, const Couple *couple, int from, Vec2 vertex, Vec2 margin)
{
    const Shape *box = &couple->shapes[1 - from];
    Vec2 place = within(box, vertex), half = vec2_add(box->half, margin);
    Vec2 out = vec2(fabs(place.x) - half.x, fabs(place.y) - half.y);
    Vec2 inwards = vec2(-copysign(1, place.x), -copysign(1, place.y));
    if (couple->reach > 0 && out.x > 0 && out.y > 0) {
        Vec2 to_corner = vec2(out.x * inwards.x, out.y * inwards.y);
        add_touch(touches, couple, from, vertex, clearance_across(to_corner, couple->reach, 0));
        return;
    }
    double lever = greater(half.x, half.y);
    Clearance faces[] = {
        over_face(couple, out.x, out.y, vec2_scale(box->axis, inwards.x), lever),
        over_face(couple, out.y, out.x, vec2_scale(vec2_perp(box->axis), inwards.y), lever)};
    for (int i = 0; i < 2; i++) {
        /* A disc has one place, and a corner has one on each face. */
        if (couple->reach == 0 || i == (out.y > out.x)) {
            faces[i].gap -= couple->reach;
            add_touch(touches, couple, from, vertex, faces[i]);
        }
    }
}

static void touch_vertex(Touches *touches, const Couple *couple, int from, Vec2 vertex)
{
    const Shape *own = &couple->shapes[from], *target = &couple->shapes[1 - from];
    if (target->core == CORE_BOX) {
        touch_box(touches, couple, from, vertex, vec2(0, 0));
        return;
    }
    Vec2 place = within(target, vertex), left = vec2_perp(target->axis);
    double beyond = fabs(place.x) - target->half.x;
    Clearance clearance;
    if (target->core == CORE_HALF_PLANE) {
        clearance = over_face(couple, place.y - couple->reach, 0, vec2_scale(left, -1), INFINITY);
    } else if (target->core == CORE_POINT || (beyond > 0 && couple->reach > 0)) {
        Vec2 end = vec2_add_scaled(target->centre, target->axis, copysign(target->half.x, place.x));
        clearance = clearance_across(vec2_sub(end, vertex), couple->reach, 0);
    } else {
        /* A corner may lie on the line itself, and then only its box tells which side it is on. */
        double side = copysign(1, own->core == CORE_BOX ? within(target, own->centre).y : place.y);
        clearance = over_face(couple, side * place.y - couple->reach, beyond,
                              vec2_scale(left, -side), target->half.x);
    }
    add_touch(touches, couple, from, vertex, clearance);
}

static void list_touches(Touches *touches, const Couple *couple)
{
    const Shape *shapes = couple->shapes;
    touches->count = 0;
    if (couple->are_upright) {
        touch_box(touches, couple, 0, shapes[0].centre, shapes[0].half);
        return;
    }
    for (int from = 0; from < 2; from++) {
        /* A point's own vertex says all. */
        bool is_covered =
            shapes[1 - from].core == CORE_POINT && (from == 1 || shapes[0].core != CORE_POINT);
        Vec2 vertices[4];
        for (int i = is_covered ? 0 : list_vertices(&shapes[from], vertices); i > 0; i--) {
            touch_vertex(touches, couple, from, vertices[i - 1]);
        }
    }
}

static double half_width(const Shape *shape, Vec2 direction)
{
    return shape->half.x * fabs(vec2_dot(shape->axis, direction)) +
           shape->half.y * fabs(vec2_cross(shape->axis, direction));
}

/* The widest gap between their shadows along any of their axes. Negative only if they cross. */
static Clearance separation(const Couple *couple)
{
    const Shape *shapes = couple->shapes;
    Clearance widest = {-INFINITY, couple->size, INFINITY, {1, 0}};
    for (int i = 0; i < 4; i++) {
        Vec2 axis = i & 1 ? vec2_perp(shapes[i / 2].axis) : shapes[i / 2].axis;
        double apart = vec2_dot(shapes[1].centre, axis);
        double gap = fabs(apart) - half_width(&shapes[0], axis) - half_width(&shapes[1], axis);
        if (!(gap <= widest.gap)) {
            widest.gap = gap;
            widest.normal = vec2_scale(axis, copysign(1, apart));
        }
    }
    return widest;
}

Clearance geometry_clearance(const Geometry *geometry, Pair pair, Pose pose, Pose other)
{
    Couple couple = couple_of(geometry, pair, pose, other);
    if (couple.reach == 0 && couple.shapes[1].core != CORE_HALF_PLANE) {
        return separation(&couple);
    }
    Touches touches;
    list_touches(&touches, &couple);
    Clearance least = touches.items[0].clearance;
    for (int i = 1; i < touches.count; i++) {
        least = touches.items[i].clearance.gap < least.gap ? touches.items[i].clearance : least;
    }
    return least;
}

Touch geometry_touch(const Geometry *geometry, Pair pair, Pose pose, Pose other, Vec2 normal,
                     Vec2 arm)
{
    Couple couple = couple_of(geometry, pair, pose, other);
    Touches touches;
    list_touches(&touches, &couple);
    double dent = *geometry_dent(geometry, pair), least_misfit = INFINITY;
    int best = 0;
    for (int i = 0; i < touches.count; i++) {
        Clearance *clearance = &touches.items[i].clearance;
        clearance->gap -= clamp(clearance->gap, -dent, 0);
        double aside = vec2_cross(vec2_sub(touches.items[i].arm, arm), clearance->normal);
        /* The gap is weighted so that any place that touches comes before any that does not. */
        double misfit = (1e6 * fabs(clearance->gap) + fabs(aside)) / couple.size +
                        4 * vec2_distance(clearance->normal, normal);
        best = misfit < least_misfit ? i : best;
        least_misfit = lesser(misfit, least_misfit);
    }
    Touch touch = touches.items[best];
    for (int i = 0; i < touches.count; i++) {
        const Touch *second = &touches.items[i];
        bool touches_too = fabs(second->clearance.gap) <= USUAL_LIMIT * couple.size;
        bool is_parallel =
            vec2_dot(second->clearance.normal, touch.clearance.normal) > 1 - USUAL_LIMIT;
        touch.is_corner |= touches_too && !is_parallel;
        if (touches_too && is_parallel) {
            double aside = vec2_cross(touch.clearance.normal, vec2_sub(second->arm, touch.arm));
            touch.face = fabs(aside) > fabs(touch.face) ? aside : touch.face;
        }
    }
    return touch;
}

double *geometry_dent(const Geometry *geometry, Pair pair)
{
    size_t balls = (size_t)geometry->model->balls.count;
    if (pair.other < 0) {
        return &geometry->dents[(balls + (size_t)pair.wall) * balls + (size_t)pair.ball];
    }
    size_t low = (size_t)(pair.ball < pair.other ? pair.ball : pair.other);
    return &geometry->dents[low * balls + (size_t)(pair.ball + pair.other) - low];
}

void geometry_close_dent(const Geometry *geometry, Pair pair, Pose pose, Pose other)
{
    double *dent = geometry_dent(geometry, pair);
    if (*dent == 0) {
        return;
    }
    Clearance clearance = geometry_clearance(geometry, pair, pose, other);
    double left = -clearance.gap, slack = USUAL_LIMIT * clearance.size;
    /* Near a corner the shortest way out is sideways, and the dent in the face is deeper. */
    Couple couple = couple_of(geometry, pair, pose, other);
    Touches touches;
    list_touches(&touches, &couple);
    for (int i = 0; i < touches.count && clearance.gap <= slack; i++) {
        double depth = -touches.items[i].clearance.gap;
        left = depth <= *dent + slack ? greater(left, depth) : left;
    }
    *dent = clamp(left, 0, *dent);
}

Geometry geometry_create(const Model *model)
{
    int balls = model->balls.count, count = balls + model->walls.count;
    Geometry geometry = {model, model_least_size(model),
                         memory_allocate((size_t)balls * (size_t)count, sizeof(double))};
    for (int i = 0; i < balls; i++) {
        const Ball *ball = &model->balls.items[i];
        for (int j = i + 1; j < count; j++) {
            Pair pair = j < balls ? (Pair){i, j, -1} : (Pair){i, -1, j - balls};
            const Ball *other = j < balls ? &model->balls.items[j] : ball;
            Clearance clearance = geometry_clearance(&geometry, pair, (Pose){ball->position, 0},
                                                     (Pose){other->position, 0});
            double radius = greater(lesser(ball->radius, other->radius), geometry.least_size);
            *geometry_dent(&geometry, pair) = clamp(-clearance.gap, 0, TYPED_TOUCH * radius);
        }
    }
    return geometry;
}

void geometry_free(Geometry *geometry)
{
    free(geometry->dents);
}

Vec2 geometry_pivot_arm(const Ball *ball, double angle)
{
    Shape shape = shape_of_ball(ball, vec2(0, 0), angle);
    return vec2_scale(shape.axis, ball->pivot == PIVOT_END ? -shape.half.x : 0);
}
