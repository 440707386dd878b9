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
        freeze->explosion = freeze->sticks = freeze->lasts = false;
        freeze->pivot_impulse = vec2(0, 0);
        freeze->one_normal = true;
    }
    double end = lesser(group->time + impact_group_duration(group), scenario->model.duration);
    freeze->last = greater(freeze->last, end);
    freeze->lasts |= end > group->time;
    for (int i = 0; i < group->reaction_count; i++) {
        if (group->reactions[i].kind == REACTION_PIVOT) {
            freeze->pivot_impulse = vec2_add(freeze->pivot_impulse, group->reactions[i].impulse);
        }
    }
    for (int i = 0; i < group->impact_count; i++) {
        const Impact *impact = &group->impacts[i];
        freeze->explosion |= impact->kind == IMPACT_EXPLOSION;
        freeze->sticks |= impact->kind == IMPACT_STICK || impact->kind == IMPACT_GRAB;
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
    /* Those stuck to them take part too, or the momenta would not add up. */
    for (int i = 0; i < group->ball_count; i++) {
        if (freeze_find(freeze, group->balls[i].ball) < 0) {
            add_ball(freeze, group->balls[i].ball, group->impacts[0].normal);
        }
    }
}

Vec2 line_direction(Vec2 direction)
{
    bool backwards = fabs(direction.x) > PARALLEL ? direction.x < 0 : direction.y < 0;
    return vec2_scale(direction, backwards ? -1 : 1);
}

static bool all_on_normal(const Freeze *freeze, const Model *model)
{
    bool has_box = false;
    for (int i = 0; i < freeze->ball_count; i++) {
        has_box |= ball_is_box(&model->balls.items[freeze->balls[i].ball]);
    }
    double fastest = 0;
    double sideways = 0;
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *ball = &freeze->balls[i];
        Vec2 offset = vec2_sub(ball->position, freeze->balls[0].position);
        /* Flat faces meet head-on wherever their centres are. */
        if (!has_box && !vec2_is_zero(offset) && !parallel(vec2_unit(offset), freeze->normal)) {
            return false;
        }
        fastest = greater(fastest, greater(vec2_length(ball->before), vec2_length(ball->after)));
        sideways = greater(sideways, greater(fabs(vec2_cross(freeze->normal, ball->before)),
                                             fabs(vec2_cross(freeze->normal, ball->after))));
    }
    return sideways <= PARALLEL * fastest;
}

/* The floor takes part of a raised cannon's recoil. Momentum is then kept along the floor, and not
 * along the barrel. */
static bool recoils_off_normal(const Freeze *freeze)
{
    bool found = false;
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *ball = &freeze->balls[i];
        double aside = vec2_cross(freeze->normal, vec2_sub(ball->after, ball->before));
        found |= fabs(aside) > PARALLEL * (vec2_length(ball->before) + vec2_length(ball->after));
    }
    return freeze->explosion && !freeze->lasts && found;
}

static void find_axis(Freeze *freeze, const Model *model, Vec2 origin)
{
    double mass = 0;
    Vec2 moment = vec2(0, 0);
    double reach = 0;
    double fastest = 0;
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *frozen = &freeze->balls[i];
        reach = greater(reach, model->balls.items[frozen->ball].radius +
                                   vec2_distance(frozen->position, freeze->balls[0].position));
        fastest = greater(fastest, vec2_length(frozen->before));
    }
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *frozen = &freeze->balls[i];
        const Ball *ball = &model->balls.items[frozen->ball];
        mass += ball->mass;
        moment = vec2_add_scaled(moment, frozen->position, ball->mass);
        freeze->turns |= model->in_pieces &&
                         fabs(frozen->spin_after - frozen->spin_before) * reach > 1e-6 * fastest;
        if (ball->pivot != PIVOT_NONE && !freeze->has_pivot) {
            freeze->has_pivot = true;
            freeze->axis = vec2_sub(ball_pivot_point(ball), origin);
        }
    }
    freeze->axis = freeze->has_pivot ? freeze->axis : vec2_scale(moment, 1 / mass);
}

void freeze_complete(Freeze *freeze, const Model *model, const Snapshot *before,
                     const Snapshot *after)
{
    for (int i = 0; i < freeze->ball_count; i++) {
        FrozenBall *ball = &freeze->balls[i];
        ball->position = before->balls[ball->ball].position;
        ball->before = before->balls[ball->ball].velocity;
        ball->after = after->balls[ball->ball].velocity;
        ball->position_after = after->balls[ball->ball].position;
        ball->angle = before->balls[ball->ball].angle;
        ball->spin_before = before->balls[ball->ball].spin;
        ball->spin_after = after->balls[ball->ball].spin;
        ball->body_before = before->balls[ball->ball].body;
        ball->body_after = after->balls[ball->ball].body;
    }
    find_axis(freeze, model, before->origin);
    for (int i = 0; i < freeze->contact_count; i++) {
        Hit *hit = &freeze->contacts[i].hit;
        hit->point = vec2_sub(hit->point, before->origin);
    }
    freeze->one_normal &= !recoils_off_normal(freeze);
    freeze->head_on = freeze->one_normal && all_on_normal(freeze, model);
    if (freeze->head_on) {
        freeze->normal = line_direction(freeze->normal);
    }
    freeze->tangent = vec2_perp(freeze->normal);
    /* Along a wall, the way that the ball goes is positive. */
    if (freeze->ball_count == 1 && vec2_dot(freeze->tangent, freeze->balls[0].before) < 0) {
        freeze->tangent = vec2_scale(freeze->tangent, -1);
    }
}

static void add_term(AngularTerms *terms, AngularTerm term, double scale)
{
    if (fabs(term.value) > 1e-9 * scale) {
        terms->items[terms->count++] = term;
        terms->total += term.value;
    }
}

/* A pivoted body has only Iω about its pivot. Any other has mvr and Iω of its centre of mass. */
static void add_body_terms(AngularTerms *terms, const Freeze *freeze, const Model *model, int body,
                           bool after)
{
    double mass = 0;
    double inertia = 0; /* about the axis */
    double spin = 0;
    Vec2 moment = vec2(0, 0);
    Vec2 momentum = vec2(0, 0);
    bool pivoted = false;
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *frozen = &freeze->balls[i];
        const Ball *ball = &model->balls.items[frozen->ball];
        if ((after ? frozen->body_after : frozen->body_before) == body) {
            Vec2 arm = vec2_sub(after ? frozen->position_after : frozen->position, freeze->axis);
            mass += ball->mass;
            inertia += ball_inertia(ball) + ball->mass * vec2_dot(arm, arm);
            moment = vec2_add_scaled(moment, arm, ball->mass);
            momentum =
                vec2_add_scaled(momentum, after ? frozen->after : frozen->before, ball->mass);
            spin = after ? frozen->spin_after : frozen->spin_before;
            pivoted |= ball->pivot != PIVOT_NONE &&
                       vec2_distance(ball_pivot_point(ball), freeze->axis) <= 1e-9 * ball->radius;
        }
    }
    if (mass == 0) {
        return;
    }
    double size = vec2_length(momentum);
    double scale = size * sqrt(inertia / mass);
    if (!pivoted && size > 0) {
        double value = vec2_cross(moment, momentum) / mass;
        add_term(terms,
                 (AngularTerm){false, body, value, .mass = mass, .speed = size / mass,
                               .arm = value / size},
                 scale);
    }
    inertia -= pivoted ? 0 : vec2_dot(moment, moment) / mass;
    add_term(terms, (AngularTerm){true, body, inertia * spin, .inertia = inertia, .spin = spin},
             scale);
}

AngularTerms freeze_angular_terms(const Freeze *freeze, const Model *model, bool after)
{
    AngularTerms terms = {0};
    for (int i = 0; i < freeze->ball_count; i++) {
        add_body_terms(&terms, freeze, model, freeze->balls[i].ball, after);
    }
    return terms;
}
