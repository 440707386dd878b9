#include "scene/plan/freeze.h"

#define PARALLEL 1e-4 /* radians: far less than a pixel at the tip of any arrow */

int freeze_find(const Freeze *freeze, int ball)
{
    for (int i = 0; i < freeze->ball_count; i++) {
        if (freeze->balls[i].ball == ball) {
            return i;
        }
    }
    return -1;
}

static bool parallel(Vec2 a, Vec2 b)
{
    return fabs(vec2_cross(a, b)) <= PARALLEL;
}

static void add_ball(Freeze *freeze, int ball, Vec2 normal)
{
    int at = freeze_find(freeze, ball);
    if (at >= 0) {
        freeze->balls[at].one_normal &= parallel(freeze->balls[at].normal, normal);
    } else if (freeze->ball_count < FREEZE_BALL_LIMIT) {
        for (at = freeze->ball_count++; at > 0 && freeze->balls[at - 1].ball > ball; at--) {
            freeze->balls[at] = freeze->balls[at - 1];
        }
        freeze->balls[at] = (FrozenBall){.ball = ball, .normal = normal, .one_normal = true};
    }
}

void freeze_add(Freeze *freeze, const Scenario *scenario, const ImpactGroup *group)
{
    if (freeze->contact_count == 0) {
        freeze->first = group->time;
        /* A wall's normal points out of it, as books draw it. */
        freeze->normal = vec2_scale(group->impacts[0].normal, group->impacts[0].b < 0 ? -1 : 1);
        freeze->explosion = freeze->sticks = false;
        freeze->one_normal = true;
    }
    freeze->last = group->time;
    for (int i = 0; i < group->impact_count; i++) {
        const Impact *impact = &group->impacts[i];
        freeze->explosion |= impact->kind == IMPACT_EXPLOSION;
        freeze->sticks |= impact->kind == IMPACT_STICK;
        freeze->one_normal &= parallel(freeze->normal, impact->normal);
        add_ball(freeze, group->balls[impact->a].ball, impact->normal);
        if (impact->b >= 0) {
            add_ball(freeze, group->balls[impact->b].ball, impact->normal);
        }
        if (freeze->contact_count < FREEZE_CONTACT_LIMIT) {
            freeze->contacts[freeze->contact_count++] =
                (FrozenContact){hit_of(scenario, group, impact), impact->normal};
        }
    }
}

Vec2 line_direction(Vec2 direction)
{
    bool backwards = fabs(direction.x) > PARALLEL ? direction.x < 0 : direction.y < 0;
    return vec2_scale(direction, backwards ? -1 : 1);
}

static bool all_on_normal(const Freeze *freeze)
{
    double fastest = 0;
    double sideways = 0;
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *ball = &freeze->balls[i];
        Vec2 offset = vec2_sub(ball->position, freeze->balls[0].position);
        if (!vec2_is_zero(offset) && !parallel(vec2_unit(offset), freeze->normal)) {
            return false;
        }
        fastest = greater(fastest, greater(vec2_length(ball->before), vec2_length(ball->after)));
        sideways = greater(sideways, greater(fabs(vec2_cross(freeze->normal, ball->before)),
                                             fabs(vec2_cross(freeze->normal, ball->after))));
    }
    return sideways <= PARALLEL * fastest;
}

void freeze_complete(Freeze *freeze, const Snapshot *before, const Snapshot *after)
{
    for (int i = 0; i < freeze->ball_count; i++) {
        FrozenBall *ball = &freeze->balls[i];
        ball->position = before->balls[ball->ball].position;
        ball->before = before->balls[ball->ball].velocity;
        ball->after = after->balls[ball->ball].velocity;
    }
    for (int i = 0; i < freeze->contact_count; i++) {
        Hit *hit = &freeze->contacts[i].hit;
        hit->point = vec2_sub(hit->point, before->origin);
    }
    freeze->head_on = freeze->one_normal && all_on_normal(freeze);
    if (freeze->head_on) {
        freeze->normal = line_direction(freeze->normal);
    }
    freeze->tangent = vec2_perp(freeze->normal);
    /* Along a wall, the way that the ball goes is positive. */
    if (freeze->ball_count == 1 && vec2_dot(freeze->tangent, freeze->balls[0].before) < 0) {
        freeze->tangent = vec2_scale(freeze->tangent, -1);
    }
}
