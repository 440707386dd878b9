#include "model/model.h"

#include "base/maths.h"

void model_free(Model *model)
{
    for (int i = 0; i < model->explosions.count; i++) {
        ARRAY_FREE(&model->explosions.items[i].fragments);
    }
    for (int i = 0; i < model->pushes.count; i++) {
        ARRAY_FREE(&model->pushes.items[i].graph);
    }
    ARRAY_FREE(&model->balls);
    ARRAY_FREE(&model->walls);
    ARRAY_FREE(&model->explosions);
    ARRAY_FREE(&model->pushes);
    ARRAY_FREE(&model->grabs);
    ARRAY_FREE(&model->strings);
    ARRAY_FREE(&model->springs);
}

bool model_has_apparatus(const Model *model)
{
    bool found = model->contact.measure != CONTACT_INSTANT || model->pushes.count > 0 ||
                 model->grabs.count > 0 || model->strings.count > 0 || model->springs.count > 0;
    for (int i = 0; i < model->explosions.count; i++) {
        found |= model->explosions.items[i].fragments.count > 0;
    }
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        found |= ball->shape != SHAPE_BALL || ball->inertia_kind != INERTIA_UNIFORM ||
                 ball->pivot != PIVOT_NONE || ball->spin != 0 || ball->friction > 0;
    }
    return found;
}

static double least_positive(double least, double size)
{
    return size > 0 ? lesser(least, size) : least;
}

double model_least_size(const Model *model)
{
    const Ball *balls = model->balls.items;
    double least = INFINITY;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &balls[i];
        least = least_positive(least, ball_is_box(ball) ? lesser(ball->length, ball->height) / 2
                                                        : ball->radius);
    }
    for (int i = 0; i < model->strings.count; i++) {
        least = least_positive(least, model->strings.items[i].length);
    }
    bool only_points = isinf(least);
    for (int i = 0; only_points && i < model->balls.count; i++) {
        for (int j = 0; j < i; j++) {
            least = least_positive(least, vec2_distance(balls[i].position, balls[j].position));
        }
    }
    return isinf(least) ? 1 : least;
}

int model_moving_balls(const Model *model)
{
    int count = 0;
    for (int i = 0; i < model->balls.count; i++) {
        count += !model->balls.items[i].fixed;
    }
    return count;
}

bool model_ball_can_turn(const Model *model, int ball)
{
    for (int i = 0; i < model->strings.count; i++) {
        if (model->strings.items[i].ball == ball) {
            return false;
        }
    }
    const Ball *listed = &model->balls.items[ball];
    return !ball_is_box(listed) && !(model->has_table && listed->friction > 0);
}

double model_spring_energy(const Spring *spring, Vec2 position)
{
    double stretch = vec2_distance(position, spring->from) - spring->length;
    return spring->stiffness * stretch * stretch / 2;
}

double ball_inertia(const Ball *ball)
{
    if (ball->inertia_kind == INERTIA_GIVEN) {
        return ball->inertia;
    }
    if (ball->shape != SHAPE_BALL) {
        return ball->shape == SHAPE_ROD ? ball->mass * ball->length * ball->length / 12 : 0;
    }
    double hoop = ball->mass * ball->radius * ball->radius;
    return ball->inertia_kind == INERTIA_HOOP     ? hoop
           : ball->inertia_kind == INERTIA_SPHERE ? 0.4 * hoop
                                                  : hoop / 2;
}

double ball_kinetic_energy(const Ball *ball, Vec2 velocity, double spin)
{
    return (ball->mass * vec2_dot(velocity, velocity) + ball_inertia(ball) * spin * spin) / 2;
}

Vec2 ball_pivot_point(const Ball *ball)
{
    double back = ball->pivot == PIVOT_END ? ball->length / 2 : 0;
    return vec2_add_scaled(ball->position, maths_direction(ball->angle), -back);
}
