/* Running one body backwards from where it is hit. */
#include "base/maths.h"
#include "scenario/staging/staging.h"
#include "sim/sim.h"

enum {
    MOST_CORRECTIONS = 40
};

/* Its place in the subset, or -1. */
static int renumbered(const Entrant *entrants, int count, int ball)
{
    for (int i = 0; i < count; i++) {
        if (entrants[i].number == ball) {
            return i;
        }
    }
    return -1;
}

static void copy_events(Model *subset, const Staging *staging, int count)
{
    const Model *model = staging->model;
    if (staging->opening == OPENING_BURST) {
        Explosion burst = model->explosions.items[0];
        ARRAY_PUSH(&subset->explosions,
                   (Explosion){burst.time, burst.energy, 0, 1, .place = burst.place});
        for (int i = 0; i < burst.fragments.count; i++) {
            ARRAY_PUSH(&subset->explosions.items[0].fragments,
                       (Fragment){i, burst.fragments.items[i].share});
        }
    }
    if (staging->opening == OPENING_PUSH) {
        Push push = model->pushes.items[0];
        ARRAY_PUSH(&subset->pushes, (Push){0, push.time, push.duration, push.direction,
                                           push.impulse, push.shape, .place = push.place});
        for (int i = 0; i < push.graph.count; i++) {
            ARRAY_PUSH(&subset->pushes.items[0].graph, push.graph.items[i]);
        }
    }
    if (staging->grabs && count > 1) {
        ARRAY_PUSH(&subset->grabs, (Grab){model->grabs.items[0].time, 0, 1});
    }
}

static Model subset_of(const Staging *staging, const Entrant *entrants, int count)
{
    const Model *model = staging->model;
    Model subset = {.restitution = model->restitution,
                    .gravity = model->gravity,
                    .has_table = model->has_table,
                    .table_gravity = model->table_gravity,
                    .contact = model->contact,
                    .in_pieces = true};
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(&subset.balls, *entrants[i].ball);
    }
    for (int i = 0; i < model->walls.count; i++) {
        if (model->walls.items[i].kind == WALL_FLOOR && (count > 1 || entrants->stands)) {
            ARRAY_PUSH(&subset.walls, model->walls.items[i]);
        }
    }
    for (int i = 0; i < model->strings.count; i++) {
        String string = model->strings.items[i];
        string.ball = renumbered(entrants, count, string.ball);
        if (string.ball >= 0) {
            ARRAY_PUSH(&subset.strings, string);
        }
    }
    for (int i = 0; i < model->springs.count; i++) {
        Spring spring = model->springs.items[i];
        spring.ball = renumbered(entrants, count, spring.ball);
        if (spring.ball >= 0) {
            ARRAY_PUSH(&subset.springs, spring);
        }
    }
    return subset;
}

Model rewind_subset(const Staging *staging, int count)
{
    Model subset = subset_of(staging, staging->entrants.items, count);
    copy_events(&subset, staging, count);
    return subset;
}

double rewind_drag(const Staging *staging, const Entrant *entrant)
{
    const Model *model = staging->model;
    double load = entrant->stands && ball_is_box(entrant->ball) ? fabs(model->gravity.y) : 0;
    return entrant->ball->friction * (model->has_table ? model->table_gravity : load);
}

/* The lone ball of the model after its duration. Without friction, motion run with the velocities
 * reversed is motion run backwards. */
static Ball run_alone(Model *alone, Ball ball, bool backwards)
{
    double sign = backwards ? -1 : 1;
    Ball *start = &alone->balls.items[0];
    *start = ball;
    start->velocity = vec2_scale(ball.velocity, sign);
    start->spin *= sign;
    start->friction *= backwards ? 0 : 1;
    Diagnostics unheard = {0};
    Sim *sim = sim_create(alone, (SimListener){0});
    sim_advance(sim, alone->duration, &unheard);
    BallState state = sim_ball(sim, 0);
    sim_destroy(sim);
    diagnostics_free(&unheard);
    ball.position = state.position;
    ball.velocity = vec2_scale(state.velocity, sign);
    ball.spin = state.spin * sign;
    ball.angle += state.angle;
    return ball;
}

/* Friction cannot be reversed, so it is corrected for: the start is moved by as much as the end
 * misses, each seen as the start of a motion without friction. */
static void rewind_by_simulating(const Staging *staging, Entrant *entrant, double time)
{
    Model alone = subset_of(staging, entrant, 1);
    alone.duration = alone.timestep = time;
    Ball wanted = run_alone(&alone, *entrant->ball, true);
    Ball start = wanted;
    for (int i = 0; i < MOST_CORRECTIONS && rewind_drag(staging, entrant) > 0; i++) {
        Ball reached = run_alone(&alone, run_alone(&alone, start, false), true);
        Vec2 miss = vec2_sub(wanted.velocity, reached.velocity);
        start.position = vec2_add(start.position, vec2_sub(wanted.position, reached.position));
        start.velocity = vec2_add(start.velocity, miss);
        if (i > 0 && vec2_length(miss) <= 1e-15 * vec2_length(start.velocity)) {
            break;
        }
    }
    *entrant->ball = start;
    model_free(&alone);
}

static void let_go(Entrant *entrant)
{
    Ball *ball = entrant->ball;
    Vec2 out = vec2_scale(vec2_perp(maths_direction(-entrant->swung_out)), -1);
    if (entrant->string) {
        ball->position = vec2_add_scaled(entrant->string->from, out, entrant->string->length);
    } else if (ball->pivot == PIVOT_END) {
        ball->position = vec2_add_scaled(ball_pivot_point(ball), out, ball->length / 2);
        ball->angle = maths_angle(out);
        ball->spin = 0;
    } else {
        ball->position = vec2_add_scaled(ball->position, ball->velocity, -entrant->fall_time / 2);
        ball->angle -= ball->spin * entrant->fall_time;
    }
    ball->velocity = vec2(0, 0);
}

bool rewind_is_unsupported(const Staging *staging, const Entrant *entrant)
{
    const Ball *ball = entrant->ball;
    Vec2 gravity = staging->model->gravity;
    if (entrant->string || entrant->stands) {
        return false;
    }
    Vec2 arm = entrant->spring ? vec2_unit(vec2_sub(ball->position, entrant->spring->from))
                               : maths_direction(ball->angle);
    return fabs(vec2_cross(arm, gravity)) > 1e-9 * vec2_length(gravity);
}

void rewind_entrant(const Staging *staging, Entrant *entrant, double time)
{
    Ball *ball = entrant->ball;
    Vec2 gravity = staging->model->gravity;
    bool is_still = vec2_is_zero(ball->velocity) && ball->spin == 0;
    if (ball->fixed || time == 0) {
        return;
    }
    if (time == entrant->fall_time) {
        let_go(entrant);
    } else if (entrant->string || entrant->spring || ball->pivot == PIVOT_END) {
        if (!is_still || rewind_is_unsupported(staging, entrant)) {
            rewind_by_simulating(staging, entrant, time);
        }
    } else {
        Vec2 pull = ball->pivot ? vec2(0, 0) : vec2(gravity.x, entrant->stands ? 0 : gravity.y);
        if (!vec2_is_zero(ball->velocity)) {
            pull = vec2_add_scaled(pull, vec2_unit(ball->velocity), -rewind_drag(staging, entrant));
        }
        Vec2 mean = vec2_add_scaled(ball->velocity, pull, -time / 2);
        ball->position = vec2_add_scaled(ball->position, mean, -time);
        ball->velocity = vec2_add_scaled(ball->velocity, pull, -time);
        ball->angle -= ball->shape == SHAPE_ROD ? ball->spin * time : 0;
    }
}
