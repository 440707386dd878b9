#include "report/amounts.h"

#include <string.h>

#include "base/maths.h"

ImpactNames impact_names(const Model *model, const ImpactGroup *group, const Impact *impact)
{
    int other = impact_other_ball(group, impact);
    return (ImpactNames){model->balls.items[group->balls[impact->a].ball].name,
                         other >= 0                    ? model->balls.items[other].name
                         : impact->kind == IMPACT_PUSH ? "push"
                         : impact->kind == IMPACT_SNAP ? "string"
                                                       : model->walls.items[impact->wall].name};
}

const char *shape_name(BodyShape shape)
{
    static const char *const names[] = {[SHAPE_BALL] = "ball",
                                        [SHAPE_BLOCK] = "block",
                                        [SHAPE_CART] = "cart",
                                        [SHAPE_POINT] = "point",
                                        [SHAPE_ROD] = "rod"};
    return names[shape];
}

bool impact_find_pivot(const Model *model, const ImpactGroup *group, int member, Vec2 *pivot)
{
    for (int i = 0; i < group->ball_count; i++) {
        const Ball *ball = &model->balls.items[group->balls[i].ball];
        if (ball->pivot != PIVOT_NONE &&
            group->balls[i].body_before == group->balls[member].body_before) {
            *pivot = ball_pivot_point(ball);
            return true;
        }
    }
    return false;
}

Vec2 impact_reaction_sum(const ImpactGroup *group)
{
    Vec2 sum = {0};
    for (int i = 0; i < group->reaction_count; i++) {
        sum = vec2_add(sum, group->reactions[i].impulse);
    }
    return sum;
}

Vec2 denoise_vector(Vec2 vector, double scale)
{
    scale = greater(scale, vec2_length(vector));
    return vec2(denoise(vector.x, scale), denoise(vector.y, scale));
}

static void include_motion(MotionScale *scale, const Ball *ball, Vec2 velocity, double spin)
{
    double speed = ball->fixed ? 0 : greater(vec2_length(velocity), fabs(spin) * ball->radius);
    scale->speed = greater(scale->speed, speed);
    scale->momentum = greater(scale->momentum, ball->mass * speed);
}

static void include_group(MotionScale *scale, const Model *model, const ImpactGroup *group)
{
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *state = &group->balls[i];
        const Ball *ball = &model->balls.items[state->ball];
        include_motion(scale, ball, state->velocity_before, state->spin_before);
        include_motion(scale, ball, state->velocity_after, state->spin_after);
    }
}

MotionScale motion_scale_of_group(const Model *model, const ImpactGroup *group)
{
    MotionScale scale = {0};
    include_group(&scale, model, group);
    return scale;
}

MotionScale motion_scale_of_run(const Verification *run)
{
    MotionScale scale = {0};
    for (int i = 0; i < run->model->balls.count; i++) {
        const Ball *ball = &run->model->balls.items[i];
        include_motion(&scale, ball, ball->velocity, ball->spin);
        include_motion(&scale, ball, run->final_states[i].velocity, run->final_states[i].spin);
    }
    for (int i = 0; i < run->first_groups.count; i++) {
        include_group(&scale, run->model, &run->first_groups.items[i].group);
    }
    return scale;
}

Vec2 final_velocity(const Verification *run, MotionScale scale, int ball)
{
    double mass = 0;
    for (int i = 0; i < run->model->balls.count; i++) {
        bool is_joined = run->final_states[i].body == run->final_states[ball].body;
        mass += is_joined ? run->model->balls.items[i].mass : 0;
    }
    return denoise_vector(run->final_states[ball].velocity, motion_scale_speed(scale, mass));
}

Vec2 velocity_after(const Model *model, const ImpactGroup *group, int member)
{
    double mass = 0;
    for (int i = 0; i < group->ball_count; i++) {
        bool is_joined = group->balls[i].body_after == group->balls[member].body_after;
        mass += is_joined ? model->balls.items[group->balls[i].ball].mass : 0;
    }
    return denoise_vector(group->balls[member].velocity_after,
                          motion_scale_speed(motion_scale_of_group(model, group), mass));
}

LedgerColumns ledger_columns(const Verification *run)
{
    const EnergyLedger *energy = &run->energy;
    const MomentumLedger *momentum = &run->momentum;
    Vec2 holding = vec2_add(vec2_add(momentum->strings, momentum->springs), momentum->pivots);
    LedgerColumns columns = {
        .energy = {[ENTRY_START] = energy->initial,
                   [ENTRY_IMPACTS] = -energy->impact_loss,
                   [ENTRY_RELEASED] = energy->released,
                   [ENTRY_PUSHES] = energy->work,
                   [ENTRY_FRICTION] = -energy->friction_loss,
                   [ENTRY_RESTING] = -energy->contact_loss,
                   [ENTRY_CORRECTION] = energy->correction,
                   [ENTRY_END] = energy->final},
        .momentum = {[ENTRY_START] = momentum->initial,
                     [ENTRY_GRAVITY] = momentum->gravity,
                     [ENTRY_IMPACTS] = momentum->walls,
                     [ENTRY_RESTING] = momentum->resting,
                     [ENTRY_HOLDING] = holding,
                     [ENTRY_PUSHES] = momentum->pushes,
                     [ENTRY_FRICTION] = momentum->friction,
                     [ENTRY_END] = momentum->final},
    };
    double scale = greater(motion_scale_of_run(run).momentum, vec2_length(momentum->gravity));
    for (int i = 0; i < ENTRY_COUNT; i++) {
        columns.momentum[i] = denoise_vector(columns.momentum[i], scale);
        /* The totals are sums over the balls, and as true as their speeds. */
        if (i != ENTRY_START && i != ENTRY_END) {
            columns.energy[i] = denoise(columns.energy[i], energy->scale);
        }
    }
    return columns;
}

const char *unit_gap(const char *unit)
{
    return unit[0] == '\0' || strcmp(unit, "°") == 0 ? "" : " ";
}

Phrase answer_amount(const Variable *variable, double value)
{
    Variable number = *variable;
    number.is_pair = false;
    return variable_text(&number, vec2(value, 0));
}

Phrase answer_text(const Variable *variable)
{
    Vec2 value = denoise_vector(variable->value, 0);
    return variable->quantity == QUANTITY_VELOCITY && value.y == 0
               ? answer_amount(variable, value.x)
               : variable_text(variable, value);
}

double claim_in_typed_unit(const Claim *claim, double value)
{
    return denoise(value, greater(fabs(claim->value), claim->tolerance)) / claim->unit_size + 0.0;
}

int claim_result_digits(const Claim *claim)
{
    int typed = maths_decade(claim->value) - maths_decade(claim->tolerance);
    return (int)clamp(typed + 2, 6, 15);
}

bool claim_finds_no_direction(const ClaimResult *judged)
{
    return judged->claim->kind == CLAIM_ANGLE && isnan(judged->result);
}
