#include "problem/observation.h"

#include "base/maths.h"
#include "model/piece.h"
#include "model/series.h"
#include "sim/sim.h"

/* Times and extremes this close, as a share, are the same. */
#define SAME 1e-9

/* An open run that takes more pieces and impacts than this is not going to settle. */
enum {
    MOST_OPEN_STEPS = 600,
    MOST_OPEN_EVENTS = 10000000, /* for each ball */
    MOST_TURNING_POINTS = 64     /* in one piece */
};

bool model_settles(const Model *model)
{
    double ground = -INFINITY;
    for (int i = 0; i < model->walls.count; i++) {
        const Wall *wall = &model->walls.items[i];
        ground = wall->kind == WALL_FLOOR ? wall->from.y : ground;
    }
    bool can_fall = false;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        double half = ball_is_box(ball) ? ball->height / 2 : ball->radius;
        can_fall |= !ball->fixed &&
                    (ball->velocity.y != 0 || ball->position.y - ground > half * (1 + TYPED_TOUCH));
    }
    return !model->has_box && model->strings.count == 0 && model->springs.count == 0 &&
           (vec2_is_zero(model->gravity) || !can_fall);
}

bool model_is_tethered(const Model *model, int ball)
{
    bool found = model->balls.items[ball].pivot == PIVOT_END && !vec2_is_zero(model->gravity);
    for (int i = 0; i < model->strings.count; i++) {
        found |= model->strings.items[i].ball == ball;
    }
    for (int i = 0; i < model->springs.count; i++) {
        found |= model->springs.items[i].ball == ball;
    }
    return found;
}

bool model_find_anchor(const Model *model, int ball, Vec2 *anchor)
{
    for (int i = 0; i < model->strings.count; i++) {
        if (model->strings.items[i].ball == ball) {
            *anchor = model->strings.items[i].from;
            return true;
        }
    }
    *anchor = ball_pivot_point(&model->balls.items[ball]);
    return model->balls.items[ball].pivot == PIVOT_END;
}

/* Impacts */

static bool is_at(double time, double other)
{
    return isfinite(other) && fabs(time - other) <= 1e-3 * SAME * other;
}

bool observation_all_have_started(const Observation *observation)
{
    for (int i = 0; i < observation->balls.count; i++) {
        if (isinf(observation->balls.items[i].start) && !observation->model->balls.items[i].fixed) {
            return false;
        }
    }
    return true;
}

/* Impacts that follow one another at one instant, as in a cradle, count as one collision. Returns
 * whether the group is part of the ball's first. */
static bool record_ball(Observation *observation, const ImpactGroup *group, const ImpactBall *seen)
{
    BallRecord *record = &observation->balls.items[seen->ball];
    if (isinf(record->start)) {
        record->start = group->time;
        record->end = group->time + impact_group_duration(group);
        record->is_pushed = group->impacts[0].kind == IMPACT_PUSH;
        record->before =
            (BallState){seen->position, seen->velocity_before, .spin = seen->spin_before};
        observation->first_ball =
            observation->first_ball < 0 ? seen->ball : observation->first_ball;
    } else if (!is_at(group->time, record->start)) {
        return false;
    }
    record->after = (BallState){seen->position, seen->velocity_after, .spin = seen->spin_after};
    record->has_left = record->end == record->start;
    record->distance = record->rise = record->swing = (Extreme){.time = record->end};
    observation->fastest =
        greater(observation->fastest,
                greater(vec2_length(seen->velocity_before), vec2_length(seen->velocity_after)));
    return true;
}

static void record_contact(Observation *observation, const ImpactGroup *group)
{
    const Impact *impact = &group->impacts[0];
    const ImpactBall *a = &group->balls[impact->a];
    const Ball *balls = observation->model->balls.items;
    Vec2 impulse = vec2_scale(impact->normal, -impact->impulse);
    if (impact->kind == IMPACT_STICK || impact->kind == IMPACT_GRAB) {
        impulse = vec2(0, 0);
        for (int i = 0; i < group->ball_count; i++) {
            const ImpactBall *seen = &group->balls[i];
            Vec2 change = vec2_sub(seen->velocity_after, seen->velocity_before);
            bool is_with_a = seen->body_before == a->body_before;
            impulse = vec2_add_scaled(impulse, change, is_with_a ? balls[seen->ball].mass : 0);
        }
    }
    observation->has_contact = true;
    observation->contact_time = group->time + impact_group_duration(group);
    observation->normal = impact->normal;
    observation->pulse = group->pulses ? group->pulses[0] : (Pulse){.impulse = impulse};
    double downwards = vec2_dot(observation->model->gravity, impact->normal);
    int upper = downwards < 0 && impact->b >= 0 ? group->balls[impact->b].ball : a->ball;
    observation->weight = balls[upper].mass * (upper == a->ball ? downwards : -downwards);
}

static void close_if_past(Extreme *extreme, double time)
{
    extreme->is_closed |= extreme->value > 0 && extreme->time < time * (1 - SAME);
}

/* Of balls that bounce or swing for ever, a book asks about the first time. Returns whether this
 * impact is beyond the question. */
static bool note_repeat(Observation *observation, double time)
{
    if (!observation->watch.is_open || time <= observation->watch.until ||
        !observation_all_have_started(observation) || model_settles(observation->model)) {
        return false;
    }
    if (observation->repeat_count < MOST_REPEATS) {
        observation->repeats[observation->repeat_count++] = time;
    }
    for (int i = 0; i < observation->balls.count; i++) {
        close_if_past(&observation->balls.items[i].distance, time);
        close_if_past(&observation->balls.items[i].rise, time);
        close_if_past(&observation->balls.items[i].swing, time);
    }
    return true;
}

static void on_impacts(void *context, const ImpactGroup *group)
{
    Observation *observation = context;
    ImpactKind kind = group->impacts[0].kind;
    bool is_collision = kind != IMPACT_PUSH && kind != IMPACT_EXPLOSION;
    bool is_first = false;
    double lost = 0;
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *seen = &group->balls[i];
        const Ball *ball = &observation->model->balls.items[seen->ball];
        is_first |= kind != IMPACT_SNAP && record_ball(observation, group, seen);
        lost += ball_kinetic_energy(ball, seen->velocity_before, seen->spin_before) -
                ball_kinetic_energy(ball, seen->velocity_after, seen->spin_after);
    }
    bool is_contact = kind != IMPACT_PUSH && kind != IMPACT_SNAP;
    if (is_contact && !observation->has_contact) {
        record_contact(observation, group);
    }
    observation->has_collision |= is_collision;
    bool counts = is_first || !note_repeat(observation, group->time);
    observation->last_event_time = group->time + impact_group_duration(group);
    if (counts) {
        *(is_collision ? &observation->lost : &observation->changed) += lost;
        observation->last_loss_time = observation->last_event_time;
    }
    observation->steps++;
}

/* Pieces */

/* (cos, sin) of the angle, from c' = -s a' and s' = c a'. */
static Curve turn_of(const Series *angle)
{
    Curve turn = {{SERIES_TERMS, {1}}, {SERIES_TERMS, {0}}};
    for (int n = 1; n < SERIES_TERMS; n++) {
        for (int k = 1; k <= n; k++) {
            turn.x.term[n] -= k * angle->term[k] * turn.y.term[n - k] / n;
            turn.y.term[n] += k * angle->term[k] * turn.x.term[n - k] / n;
        }
    }
    return turn;
}

/* Where the ball is, from `origin`. */
static Curve path_of(const Piece *piece, int index, Vec2 origin)
{
    ptrdiff_t first = (ptrdiff_t)index * piece->term_count;
    Curve path = curve_of(piece->centre_terms + first, piece->term_count);
    Series angle = series_of(piece->turn_terms + first, piece->term_count);
    Curve arm = curve_of(&piece->paths[index].arm, 1);
    path.x.term[0] -= origin.x;
    path.y.term[0] -= origin.y;
    if (!vec2_is_zero(piece->paths[index].arm) && series_bound(&angle, piece->length) > 0) {
        Curve turn = turn_of(&angle);
        arm = curve_rotate(&arm, &turn);
    }
    return curve_blend(1, &path, 1, &arm);
}

static Vec2 downwards(const Model *model)
{
    return vec2_is_zero(model->gravity) ? vec2(0, -1) : vec2_unit(model->gravity);
}

static double size_of(QuantityKind quantity, Vec2 place, Vec2 down)
{
    if (quantity == QUANTITY_SWING) {
        return maths_angle_degrees(vec2(vec2_dot(down, place), fabs(vec2_cross(down, place))));
    }
    return quantity == QUANTITY_RISE ? -vec2_dot(down, place) : vec2_length(place);
}

/* Something with the sign of the quantity's rate of change. */
static Series rate_of(QuantityKind quantity, const Curve *path, Vec2 down)
{
    Curve velocity = curve_derivative(path);
    if (quantity == QUANTITY_RISE) {
        return curve_along(&velocity, vec2_scale(down, -1));
    }
    if (quantity == QUANTITY_DISTANCE) {
        return curve_dot(path, &velocity);
    }
    Series aside = curve_along(path, vec2_perp(down));
    Series forward = series_product(&path->x, &velocity.y);
    Series backward = series_product(&path->y, &velocity.x);
    Series turning = series_blend(1, &forward, -1, &backward);
    return series_product(&aside, &turning);
}

static void follow_extreme(Extreme *extreme, QuantityKind quantity, const Piece *piece,
                           const Curve *path, Vec2 down)
{
    Series rate = rate_of(quantity, path, down);
    double time = 0;
    for (int i = 0; i <= MOST_TURNING_POINTS && !extreme->is_closed; i++) {
        double value = size_of(quantity, curve_at(path, time), down);
        if (value > extreme->value) {
            bool is_new = value > extreme->value * (1 + SAME);
            *extreme = (Extreme){value, is_new ? piece->time + time : extreme->time, false};
        }
        if (time >= piece->length) {
            break;
        }
        double from = i == 0 ? 0 : time + SAME * greater(time, SAME * piece->length);
        time = i + 1 < MOST_TURNING_POINTS && from < piece->length
                   ? lesser(series_next_fall(&rate, from, piece->length), piece->length)
                   : piece->length;
    }
}

Extreme *ball_record_extreme(BallRecord *record, QuantityKind quantity)
{
    return quantity == QUANTITY_DISTANCE ? &record->distance
           : quantity == QUANTITY_RISE   ? &record->rise
                                         : &record->swing;
}

/* Other forces act during a push, so its outcome is the state that it really leaves. */
static void leave_pulse(BallRecord *record, const Piece *piece, int index)
{
    Curve path = path_of(piece, index, vec2(0, 0));
    record->has_left = true;
    record->after.position = curve_at(&path, 0);
    if (record->is_pushed) {
        record->after.velocity = vec2(path.x.term[1], path.y.term[1]);
        record->after.spin = piece->turn_terms[(ptrdiff_t)index * piece->term_count + 1];
    }
}

static void follow_push(Observation *observation, const Piece *piece, int index, int entry)
{
    const Push *push = &observation->model->pushes.items[entry];
    double middle = piece->time + piece->length / 2;
    if (push->ball != piece->paths[index].ball || middle < push->time ||
        middle > push->time + push->duration) {
        return;
    }
    PushRecord *record = &observation->pushes.items[entry];
    if (!record->has_begun) {
        Curve path = path_of(piece, index, vec2(0, 0));
        *record = (PushRecord){true, curve_at(&path, 0), {.time = piece->time}};
    }
    Curve path = path_of(piece, index, record->origin);
    follow_extreme(&record->distance, QUANTITY_DISTANCE, piece, &path, vec2(0, 0));
}

static void follow_ball(Observation *observation, const Piece *piece, int index)
{
    const Model *model = observation->model;
    const Problem *problem = observation->watch.problem;
    int ball = piece->paths[index].ball;
    BallRecord *record = &observation->balls.items[ball];
    if (!record->has_left && piece->time + piece->length / 2 > record->end) {
        leave_pulse(record, piece, index);
    }
    record->is_still = true;
    for (int n = 1; n < piece->term_count; n++) {
        record->is_still &= vec2_is_zero(piece->centre_terms[index * piece->term_count + n]);
    }
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        Vec2 origin = record->after.position;
        if (!watch_wants(observation->watch, variable)) {
            continue;
        }
        if (variable->owner == OWNER_PUSH && variable->quantity == QUANTITY_DISTANCE) {
            follow_push(observation, piece, index, variable->index);
        } else if (variable_is_extreme(variable) && variable->index == ball && record->has_left &&
                   (variable->quantity != QUANTITY_SWING ||
                    model_find_anchor(model, ball, &origin))) {
            Curve path = path_of(piece, index, origin);
            follow_extreme(ball_record_extreme(record, variable->quantity), variable->quantity,
                           piece, &path, downwards(model));
        }
    }
}

static void on_piece(void *context, const Piece *piece)
{
    Observation *observation = context;
    for (int i = 0; i < piece->path_count; i++) {
        const BallRecord *record = &observation->balls.items[piece->paths[i].ball];
        bool was_still = record->is_still;
        follow_ball(observation, piece, i);
        if (record->is_still && !was_still) {
            observation->last_event_time = greater(observation->last_event_time, piece->time);
        }
    }
    observation->seen_until = piece->time + piece->length;
    observation->steps++;
}

/* Running */

double observation_first_end(const Observation *observation)
{
    int first = observation->first_ball;
    return first < 0 ? 0 : observation->balls.items[first].end;
}

static void add_up(Observation *observation, const Sim *sim, When when)
{
    const Model *model = observation->model;
    double momenta = 0;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        BallRecord *record = &observation->balls.items[i];
        BallState state = sim_ball(sim, i);
        if (when == WHEN_END) {
            record->last = state;
        } else if (record->start <= observation_first_end(observation)) {
            state = when == WHEN_BEFORE ? record->before : record->after;
        }
        if (!ball->fixed) {
            observation->momentum[when] =
                vec2_add_scaled(observation->momentum[when], state.velocity, ball->mass);
            observation->energy[when] += ball_kinetic_energy(ball, state.velocity, state.spin);
            momenta += ball->mass * vec2_length(state.velocity);
        }
    }
    observation->momentum_scale = greater(observation->momentum_scale, momenta);
}

/* The balls that take no part in the first event are seen only by running up to it again. */
static Status add_up_first_event(Observation *observation, Diagnostics *diagnostics)
{
    const Problem *problem = observation->watch.problem;
    bool is_wanted = false;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        is_wanted |= variable->owner == OWNER_TOTAL && watch_wants(observation->watch, variable);
    }
    if (!is_wanted || observation->first_ball < 0) {
        return STATUS_OK;
    }
    Sim *sim = sim_create(observation->model, (SimListener){0});
    Status status = sim_advance_before(sim, observation->balls.items[observation->first_ball].start,
                                       diagnostics);
    if (status == STATUS_OK) {
        add_up(observation, sim, WHEN_BEFORE);
        add_up(observation, sim, WHEN_AFTER);
    }
    sim_destroy(sim);
    return status;
}

static bool has_seen_enough(const Observation *observation, double time)
{
    const Problem *problem = observation->watch.problem;
    if (time <= observation->watch.until || observation->first_ball < 0) {
        return false;
    }
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        bool needs_whole_run = variable_is_extreme(variable) && !observation->watch.is_open;
        if (watch_wants(observation->watch, variable) &&
            (needs_whole_run || !observation_measure(observation, variable).is_reached)) {
            return false;
        }
    }
    return true;
}

static void reset(Observation *observation, const Model *model, Watch watch)
{
    *observation =
        (Observation){model, watch, observation->balls, observation->pushes, .first_ball = -1};
    observation->balls.count = observation->pushes.count = 0;
    for (int i = 0; i < model->balls.count; i++) {
        ARRAY_PUSH(&observation->balls, (BallRecord){INFINITY, INFINITY, .is_still = true});
    }
    for (int i = 0; i < model->pushes.count; i++) {
        ARRAY_PUSH(&observation->pushes, (PushRecord){0});
    }
}

Status observation_run(Observation *observation, const Model *model, Watch watch,
                       Diagnostics *diagnostics)
{
    reset(observation, model, watch);
    Sim *sim = sim_create(
        model, (SimListener){on_impacts, observation, model->in_pieces ? on_piece : NULL});
    Status status = STATUS_OK;
    if (watch.is_open) {
        sim_limit_events(sim, (int64_t)MOST_OPEN_EVENTS * model->balls.count);
    }
    /* In doubling strides, so that it never runs far past what is wanted. */
    double time = (watch.first_look > 0 ? watch.first_look : 0x1p-40 * model->duration) * 0.625;
    do {
        time = lesser(2 * time, model->duration);
        status = sim_advance(sim, time, diagnostics);
        observation->seen_until = greater(observation->seen_until, time);
        observation->is_over =
            time == model->duration || (watch.is_open && observation->steps > MOST_OPEN_STEPS);
    } while (status == STATUS_OK && !observation->is_over && !has_seen_enough(observation, time));
    if (status == STATUS_OK && observation->is_over) {
        add_up(observation, sim, WHEN_END);
    }
    sim_destroy(sim);
    return status == STATUS_OK ? add_up_first_event(observation, diagnostics) : status;
}

void observation_free(Observation *observation)
{
    ARRAY_FREE(&observation->balls);
    ARRAY_FREE(&observation->pushes);
}
