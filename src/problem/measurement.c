/* Every quantity that can be given or asked, as read from an observed run. */
#include "base/maths.h"
#include "problem/observation.h"

/* This share of the numbers that a result came from is rounding error. */
#define NOISE 1e-12

static Measurement reached(double value, double scale, double time)
{
    return (Measurement){true, vec2(value, 0), .scale = scale, .time = time};
}

/* It has been left well behind, and a ball that slides freely has stopped. */
static bool is_final(const Observation *observation, int ball, Extreme extreme)
{
    const BallRecord *record = &observation->balls.items[ball];
    if (extreme.is_closed || (observation->is_over && !observation->watch.is_open)) {
        return true;
    }
    bool is_sliding = observation->model->balls.items[ball].friction > 0 && !record->is_still &&
                      !model_is_tethered(observation->model, ball);
    bool is_begun = extreme.value > NOISE * vec2_length(record->after.position);
    return observation->seen_until - record->end > 1.5 * (extreme.time - record->end) &&
           (observation->is_over || (is_begun && !is_sliding));
}

static Measurement measure_extreme(const Observation *observation, const Variable *variable)
{
    BallRecord record = observation->balls.items[variable->index];
    Extreme extreme = *ball_record_extreme(&record, variable->quantity);
    Vec2 anchor;
    if (!record.has_left || !is_final(observation, variable->index, extreme) ||
        (variable->quantity == QUANTITY_SWING &&
         !model_find_anchor(observation->model, variable->index, &anchor))) {
        return (Measurement){0};
    }
    double scale = variable->quantity == QUANTITY_SWING
                       ? 1
                       : greater(extreme.value, 1e-3 * vec2_length(record.after.position));
    return reached(extreme.value, scale, extreme.time);
}

static Measurement measure_ball(const Observation *observation, const Variable *variable)
{
    const Ball *ball = &observation->model->balls.items[variable->index];
    const BallRecord *record = &observation->balls.items[variable->index];
    bool is_end = variable->when == WHEN_END;
    if (is_end              ? !observation->is_over
        : record->is_pushed ? !record->has_left
                            : isinf(record->start)) {
        return (Measurement){0};
    }
    const BallState *state = is_end                          ? &record->last
                             : variable->when == WHEN_BEFORE ? &record->before
                                                             : &record->after;
    double speeds = vec2_length(record->before.velocity) + vec2_length(record->after.velocity) +
                    vec2_length(state->velocity);
    double speed = vec2_length(state->velocity);
    double spins = fabs(record->before.spin) + fabs(state->spin);
    Measurement result = reached(speed, speeds, record->end);
    switch (variable->quantity) {
    case QUANTITY_ANGLE:
        result.value.x = speed > NOISE * speeds ? maths_angle_degrees(state->velocity) : 0;
        result.scale = 180;
        break;
    case QUANTITY_VELOCITY:
        result.value = state->velocity;
        break;
    case QUANTITY_MOMENTUM:
        result = reached(ball->mass * speed, ball->mass * speeds, record->end);
        break;
    case QUANTITY_ENERGY:
        result.value.x = ball_kinetic_energy(ball, state->velocity, state->spin);
        result.scale = NOISE * ball_kinetic_energy(ball, vec2(speeds, 0), spins);
        break;
    case QUANTITY_SPIN:
        result.value.x = state->spin;
        result.scale = spins + speeds / model_least_size(observation->model);
        break;
    case QUANTITY_IMPULSE:
        result.value.x = ball->mass * vec2_distance(state->velocity, record->before.velocity);
        result.scale = result.value.x;
        break;
    case QUANTITY_OTHER:
        result.value.x = variable->axis == 0 ? state->velocity.x : state->velocity.y;
        break;
    default:
        break;
    }
    result.vector =
        vec2_scale(state->velocity, observation->fastest > 0 ? 1 / observation->fastest : 1);
    result.time = is_end ? observation->last_event_time : record->end;
    return result;
}

static Measurement measure_total(const Observation *observation, const Variable *variable)
{
    bool is_loss = variable->quantity == QUANTITY_ENERGY_LOST;
    bool is_end = variable->when == WHEN_END;
    const BallRecord *first =
        observation->first_ball < 0 ? NULL : &observation->balls.items[observation->first_ball];
    if (is_end ? !observation->is_over : !first || observation->seen_until < first->end) {
        return (Measurement){0};
    }
    double time = is_end ? observation->last_event_time : first->end;
    double before = observation->energy[WHEN_BEFORE];
    if (is_loss) {
        double lost = observation->has_collision ? observation->lost : observation->changed;
        Measurement result = variable->is_share
                                 ? reached(lost / before, 1e-3, observation->last_loss_time)
                                 : reached(lost, 1e-3 * before, observation->last_loss_time);
        result.is_reached = observation->is_over ||
                            (observation_all_have_started(observation) &&
                             observation->watch.is_open && !model_settles(observation->model));
        return result;
    }
    if (variable->quantity == QUANTITY_ENERGY) {
        return reached(observation->energy[variable->when], NOISE * before, time);
    }
    Vec2 momentum = observation->momentum[variable->when];
    double scale = observation->momentum_scale;
    Measurement result = reached(vec2_length(momentum), scale, time);
    result.vector = vec2_scale(momentum, scale > 0 ? 1 / scale : 1);
    return result;
}

static Measurement measure_pulse(const Pulse *pulse, QuantityKind quantity, double time)
{
    double value = quantity == QUANTITY_TIME       ? pulse->duration
                   : quantity == QUANTITY_FORCE    ? pulse->force
                   : quantity == QUANTITY_PEAK     ? pulse->peak
                   : quantity == QUANTITY_DISTANCE ? pulse->squash
                                                   : vec2_length(pulse->impulse);
    return reached(value, value, time);
}

static Measurement measure_contact(const Observation *observation, const Variable *variable)
{
    const Pulse *pulse = &observation->pulse;
    const ContactLaw *law = &observation->model->contact;
    double time = observation->contact_time;
    if (!observation->has_contact ||
        (pulse->duration == 0 && variable->quantity != QUANTITY_IMPULSE)) {
        return (Measurement){0};
    }
    if (variable->quantity == QUANTITY_STIFFNESS) {
        double stiffness =
            law->measure == CONTACT_STIFFNESS ? law->value : pulse->peak / pulse->squash;
        return reached(stiffness, stiffness, time);
    }
    if (variable->quantity == QUANTITY_FORCE_WITH_WEIGHT) {
        return reached(pulse->force + observation->weight, pulse->force, time);
    }
    return measure_pulse(pulse, variable->quantity, time);
}

static Measurement measure_push(const Observation *observation, const Variable *variable)
{
    const Push *push = &observation->model->pushes.items[variable->index];
    double end = push->time + push->duration;
    if (variable->quantity == QUANTITY_ANGLE) {
        return reached(maths_angle_degrees(push->direction), 180, end);
    }
    Pulse pulse = {.impulse = vec2(push->impulse, 0),
                   .duration = push->duration,
                   .force = fabs(push->impulse) / push->duration,
                   .peak = push_peak(push),
                   .squash = observation->pushes.items[variable->index].distance.value};
    Measurement result = measure_pulse(&pulse, variable->quantity, end);
    result.is_reached = variable->quantity != QUANTITY_DISTANCE || observation->seen_until >= end;
    return result;
}

Measurement observation_measure(const Observation *observation, const Variable *variable)
{
    if (!variable->is_outcome) {
        return (Measurement){true, variable->value, .scale = vec2_length(variable->value),
                             .time = observation_first_end(observation)};
    }
    switch (variable->owner) {
    case OWNER_BALL:
        return variable_is_extreme(variable) ? measure_extreme(observation, variable)
                                             : measure_ball(observation, variable);
    case OWNER_TOTAL:
        return measure_total(observation, variable);
    case OWNER_CONTACT:
        return measure_contact(observation, variable);
    case OWNER_PUSH:
        return measure_push(observation, variable);
    case OWNER_EXPLOSION: {
        const Explosion *explosion = &observation->model->explosions.items[variable->index];
        return reached(explosion->energy, explosion->energy, explosion->time);
    }
    default: {
        Measurement result =
            reached(maths_angle_degrees(observation->normal), 180, observation->contact_time);
        result.is_reached = observation->has_contact;
        return result;
    }
    }
}

Vec2 measurement_tidied(Measurement measurement)
{
    double noise = NOISE * measurement.scale;
    Vec2 value = measurement.value;
    return vec2(fabs(value.x) > noise ? value.x : 0, fabs(value.y) > noise ? value.y : 0);
}

bool observation_is_eventful(const Observation *observation)
{
    for (int i = 0; i < observation->balls.count; i++) {
        const BallRecord *record = &observation->balls.items[i];
        double change = vec2_distance(record->before.velocity, record->after.velocity);
        if (record->is_pushed || change > 1e-7 * observation->fastest ||
            record->before.spin != record->after.spin) {
            return true;
        }
    }
    return observation->first_ball < 0;
}

bool measurements_agree(const Variable *variable, Measurement a, Measurement b, double share)
{
    Vec2 difference = vec2_sub(a.value, b.value);
    double size = greater(vec2_length(a.value), vec2_length(b.value));
    if (variable->quantity == QUANTITY_ANGLE || variable->quantity == QUANTITY_NORMAL) {
        difference.x -= 360 * rint(difference.x / 360);
        size = 90;
    }
    return vec2_length(difference) <= share * (size + 1e-3 * greater(a.scale, b.scale));
}

static const char *why_unreached(const Variable *variable, const Observation *observation)
{
    if (variable->owner == OWNER_CONTACT && observation->has_contact) {
        return "the collision is instant; give contact a time, force, distance or stiffness";
    }
    if (variable->owner != OWNER_BALL) {
        return variable->owner == OWNER_PUSH
                   ? "the run ends before the push does; lengthen the duration"
                   : "nothing collides in this run; aim the balls, or lengthen the duration";
    }
    const BallRecord *record = &observation->balls.items[variable->index];
    if (observation->model->balls.items[variable->index].fixed) {
        return "that ball is fixed; ask about the ball that hits it, whose impulse is as large";
    }
    if (isinf(record->start)) {
        return "that ball has no collision, explosion or push in this run; aim the balls, lengthen "
               "the duration, or use end";
    }
    if (!record->has_left) {
        return "the run ends too soon; lengthen the duration";
    }
    return variable->quantity == QUANTITY_SWING
               ? "that ball has no string or pivot to swing on; give it one"
           : variable->quantity == QUANTITY_RISE
               ? "that ball rises for ever; add gravity, or a duration"
               : "nothing stops that ball; add friction, a spring or a duration";
}

bool problem_is_reached(const Observation *observation, Diagnostics *diagnostics)
{
    const Problem *problem = observation->watch.problem;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->role != ROLE_IMPLIED && watch_wants(observation->watch, variable) &&
            !observation_measure(observation, variable).is_reached) {
            diagnostics_error(diagnostics, variable->place, "%s has no value, because %s",
                              variable->path, why_unreached(variable, observation));
            return false;
        }
    }
    return true;
}
