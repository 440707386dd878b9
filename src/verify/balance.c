#include "verify/balance.h"

void balance_weigh_restraints(Balance *balance)
{
    const ImpactGroup *group = balance->group;
    double *fastest = &balance->judgement->fastest;
    balance->span = greater(balance->span, balance->geometry->least_size);
    const Impact *first = &group->impacts[0];
    if (first->kind == IMPACT_PUSH) {
        /* The floor or a string may take all of it, and leave no speed to measure by. */
        *fastest = greater(*fastest, fabs(first->impulse) / balance->members[first->a].ball->mass);
    }
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = balance->members[i].ball;
        double spin = greater(fabs(state->spin_before), fabs(state->spin_after));
        double end_speed = ball->shape == SHAPE_ROD ? spin * ball->radius : 0;
        *fastest = greater(*fastest, end_speed);
        balance->momentum_rounding += ROUNDING * ball->mass * end_speed;
        double speed = greater(*fastest, spin * balance->span);
        if (!model_ball_can_turn(balance->model, state->ball)) {
            balance->members[balance->members[i].leader].never_turns = true;
            balance_note(balance, CHECK_RESTITUTION,
                         measure_share(state->spin_after * balance->span, speed, 0, USUAL_LIMIT),
                         0);
        }
        if (ball->pivot != PIVOT_NONE) {
            Vec2 arm = geometry_pivot_arm(ball, state->angle);
            Vec2 slip = vec2_add_scaled(state->velocity_after, vec2_perp(arm), state->spin_after);
            balance_note(balance, CHECK_RESTITUTION,
                         measure_share(vec2_length(slip), speed, spin * balance->blur, USUAL_LIMIT),
                         0);
        }
    }
}

static Pose pose_of(const ImpactBall *state)
{
    return (Pose){state->position, state->angle};
}

Touch balance_find_touch(const Balance *balance, const Impact *impact, const Ball *other)
{
    const ImpactBall *states = balance->group->balls;
    Pose own = pose_of(&states[impact->a]);
    if (impact->kind == IMPACT_SNAP) {
        const String *string = &balance->model->strings.items[impact->entry];
        bool is_its_own = string->ball == states[impact->a].ball;
        return (Touch){.clearance =
                           clearance_of_string(string, is_its_own ? own.position : string->from)};
    }
    Pose there = impact->b >= 0 ? pose_of(&states[impact->b])
                                : (Pose){other ? other->position : own.position, 0};
    Vec2 stated = vec2_sub(impact->point, own.position);
    Touch touch = geometry_touch(balance->geometry, pair_of_impact(balance->group, impact), own,
                                 there, impact->normal, stated);
    /* Flat sides may push anywhere that they lie together. */
    Vec2 left = vec2_perp(touch.clearance.normal);
    double aside = clamp(vec2_dot(vec2_sub(stated, touch.arm), left), lesser(0, touch.face),
                         greater(0, touch.face));
    touch.arm = vec2_add_scaled(touch.arm, left, aside);
    touch.other_arm = vec2_add_scaled(touch.other_arm, left, aside);
    return touch;
}

/* An impulse from outside whose size and direction have been judged already. */
static void book_given(Balance *balance, int member, Vec2 impulse, Vec2 arm)
{
    double size = vec2_length(impulse);
    int index = balance->members[balance->members[member].leader].impact;
    balance_push(balance, member, index, impulse, size, ROUNDING * size);
    balance_book_arm(balance, member, impulse, arm);
    balance_book_outside(balance, member, impulse, arm);
    balance->impulses += size;
}

void balance_judge_grab(Balance *balance, int index)
{
    const Impact *impact = &balance->group->impacts[index];
    bool is_listed = false;
    for (int i = 0; i < balance->model->grabs.count; i++) {
        const Grab *grab = &balance->model->grabs.items[i];
        is_listed |=
            balance_is_now(balance, grab->time) &&
            pair_equals(pair_of_impact(balance->group, impact), (Pair){grab->a, grab->b, -1});
    }
    bool is_joined = balance->members[impact->a].leader == balance->members[impact->b].leader;
    balance_note(balance, CHECK_RESTITUTION, is_listed && is_joined ? 0 : 1, index);
}

void balance_judge_push(Balance *balance, int index)
{
    const Impact *impact = &balance->group->impacts[index];
    const ImpactBall *state = &balance->group->balls[impact->a];
    const Push *push = &balance->model->pushes.items[impact->entry];
    Vec2 given = vec2_scale(impact->normal, -impact->impulse);
    double error = vec2_distance(given, vec2_scale(push->direction, push->impulse));
    bool is_listed = push->ball == state->ball && balance_is_now(balance, push->time);
    balance_note(balance, CHECK_IMPULSE_DIRECTION,
                 is_listed ? measure_share(error, fabs(push->impulse), 0, USUAL_LIMIT) : 1, index);
    book_given(balance, impact->a, given, vec2(0, 0));
    Vec2 mean = vec2_lerp(state->velocity_before, state->velocity_after, 0.5);
    assessment_book_loss(&balance->judgement->assessment, -vec2_dot(given, mean), false);
}

void balance_judge_reaction(Balance *balance, const Reaction *reaction)
{
    const Model *model = balance->model;
    const ImpactBall *state = &balance->group->balls[reaction->ball];
    const Ball *ball = balance->members[reaction->ball].ball;
    if (reaction->kind == REACTION_PIVOT) {
        balance_note(balance, CHECK_IMPULSE_DIRECTION, ball->pivot == PIVOT_NONE ? 1 : 0, 0);
        book_given(balance, reaction->ball, reaction->impulse,
                   geometry_pivot_arm(ball, state->angle));
        balance->energy_rounding += vec2_length(reaction->impulse) * balance->blur *
                                    (fabs(state->spin_before) + fabs(state->spin_after));
        return;
    }
    bool is_string = reaction->kind == REACTION_STRING;
    bool is_held =
        is_string ? model->strings.items[reaction->entry].ball == state->ball : ball_is_box(ball);
    Clearance clearance =
        is_string ? clearance_of_string(&model->strings.items[reaction->entry], state->position)
                  : geometry_touch(balance->geometry, (Pair){state->ball, -1, reaction->entry},
                                   pose_of(state), pose_of(state),
                                   vec2_unit(vec2_scale(reaction->impulse, -1)), vec2(0, 0))
                        .clearance;
    double size = vec2_length(reaction->impulse), tilt = balance->blur / clearance.lever;
    double askew = vec2_length(vec2_add_scaled(reaction->impulse, clearance.normal, size));
    balance_note(balance, CHECK_IMPULSE_DIRECTION,
                 is_held ? measure_share(askew, greater(size, balance->momentum_scale), size * tilt,
                                         USUAL_LIMIT)
                         : 1,
                 0);
    balance_note(balance, CHECK_CONTACT_GAP,
                 measure_share(clearance.gap, clearance.size, balance->blur, USUAL_LIMIT), 0);
    double speed = balance->judgement->fastest;
    balance_note(balance, CHECK_RESTITUTION,
                 measure_share(vec2_dot(state->velocity_after, clearance.normal), speed,
                               speed * tilt, USUAL_LIMIT),
                 0);
    book_given(balance, reaction->ball, reaction->impulse, vec2(0, 0));
    balance->energy_rounding += size * speed * (ROUNDING + tilt);
    if (!group_joins(balance->group)) {
        assessment_book_loss(&balance->judgement->assessment,
                             -vec2_dot(reaction->impulse, state->velocity_before) / 2, false);
    }
}

static Vec2 impulse_on(const ImpactGroup *group, int ball)
{
    Vec2 sum = {0};
    for (int i = 0; i < group->impact_count; i++) {
        const Impact *impact = &group->impacts[i];
        int sign = (group->balls[impact->b].ball == ball) - (group->balls[impact->a].ball == ball);
        sum = vec2_add_scaled(sum, impact->normal, sign * impact->impulse);
    }
    return sum;
}

void balance_judge_fragments(Balance *balance, const Explosion *explosion)
{
    const ImpactGroup *group = balance->group;
    double along = 0, squares = 0;
    for (int i = 0; i < explosion->fragments.count; i++) {
        const Fragment *fragment = &explosion->fragments.items[i];
        along += vec2_dot(impulse_on(group, fragment->ball), fragment->share);
        squares += vec2_dot(fragment->share, fragment->share);
    }
    double factor = greater(0, along / squares);
    for (int i = 0; i < group->ball_count; i++) {
        Vec2 due = {0}, given = impulse_on(group, group->balls[i].ball);
        for (int j = 0; j < explosion->fragments.count; j++) {
            const Fragment *fragment = &explosion->fragments.items[j];
            due =
                fragment->ball == group->balls[i].ball ? vec2_scale(fragment->share, factor) : due;
        }
        balance_note(
            balance, CHECK_IMPULSE_DIRECTION,
            measure_share(vec2_distance(given, due), factor * sqrt(squares), 0, USUAL_LIMIT), 0);
        double size = vec2_length(given);
        balance_push(balance, i, 0, given, size, ROUNDING * size);
        balance->moment -= vec2_cross(balance->members[i].offset, given);
        balance->moment_rounding += size * balance->blur;
        balance->impulses += size;
    }
}

void balance_book_lost_velocities(Balance *balance)
{
    for (int i = 0; i < balance->group->ball_count; i++) {
        const ImpactBall *state = &balance->group->balls[i];
        assessment_book_loss(
            &balance->judgement->assessment,
            measure_kinetic_energy(balance->members[i].ball,
                                   vec2_sub(state->velocity_after, state->velocity_before),
                                   state->spin_after - state->spin_before),
            false);
    }
}

void balance_excuse_torques(Balance *balance)
{
    for (int i = 0; i < balance->group->ball_count; i++) {
        Member *body = &balance->members[i];
        if (body->never_turns) {
            balance->moment = group_joins(balance->group) ? 0 : balance->moment - body->moment;
            body->moment = 0;
        }
    }
}
