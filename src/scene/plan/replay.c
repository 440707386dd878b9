#include "scene/plan/replay.h"

#include "base/sum.h"

#define ROUNDING 1e-6 /* of the energy in an impact: a smaller gain is not a release */

enum {
    HITS_KEPT = 16
};

struct Replay {
    ReplaySettings settings;
    Sim *sim;
    Snapshot before, after;
    Snapshot passing; /* on the way, for a trail point */
    bool straddling;
    Sum impact_loss, impact_gain;
    double pulse_loss;    /* what the lasting contacts so far will have lost when they end */
    double springy_until; /* the end of the latest that gives some energy back */
    int64_t collisions;
    Hit hits[HITS_KEPT]; /* a ring, as are the trail points */
    TrailPoint *trail_points;
    int64_t next_trail_point;
};

Hit hit_of(const Scenario *scenario, const ImpactGroup *group, const Impact *impact)
{
    const Ball *balls = scenario->model.balls.items;
    const ImpactBall *first = &group->balls[impact->a];
    Hit hit = {
        .kind = impact->kind,
        .time = group->time,
        .ball = first->ball,
        .other = impact_other_ball(group, impact),
        .wall = impact->kind == IMPACT_WALL ? impact->wall : -1,
        .entry = impact->entry,
        .normal = impact->normal,
        .point = scenario->model.in_pieces
                     ? impact->point
                     : vec2_add_scaled(first->position, impact->normal, balls[first->ball].radius),
        .impulse = vec2_scale(impact->normal, -impact->impulse),
        .mutual = impact->b >= 0,
        .explosion = impact->kind == IMPACT_EXPLOSION,
    };
    if (impact_group_duration(group) > 0) {
        const Pulse *pulse = &group->pulses[impact - group->impacts];
        hit.impulse = pulse->impulse;
        hit.duration = pulse->duration;
        hit.mean = pulse->force;
        hit.peak = pulse->peak;
        hit.squash = pulse->squash;
    } else if (group->impact_count == 1 && hit.mutual) {
        /* Sticking and the per-axis formula also push sideways, which only the velocities show. */
        hit.impulse = vec2(0, 0);
        for (int i = 0; i < group->ball_count; i++) {
            const ImpactBall *ball = &group->balls[i];
            if (ball->body_before == first->body_before) {
                Vec2 change = vec2_sub(ball->velocity_after, ball->velocity_before);
                hit.impulse = vec2_add_scaled(hit.impulse, change, balls[ball->ball].mass);
            }
        }
        for (int i = 0; i < group->reaction_count; i++) {
            if (group->balls[group->reactions[i].ball].body_before == first->body_before) {
                hit.impulse = vec2_sub(hit.impulse, group->reactions[i].impulse);
            }
        }
    }
    return hit;
}

Vec2 hit_force(const Model *model, const Hit *hit, double time)
{
    double elapsed = time - hit->time;
    if (hit->duration == 0 || elapsed < 0 || elapsed > hit->duration) {
        return vec2(0, 0);
    }
    if (hit->kind == IMPACT_PUSH) {
        const Push *push = &model->pushes.items[hit->entry];
        return vec2_scale(push->direction, push_force(push, elapsed));
    }
    return vec2_scale(hit->impulse,
                      pulse_profile(model->contact.shape, elapsed / hit->duration) / hit->duration);
}

static void note_impacts(void *context, const ImpactGroup *group)
{
    Replay *replay = context;
    const Scenario *scenario = replay->settings.scenario;
    double before = 0;
    double loss = 0;
    for (int i = 0; i < group->ball_count; i++) {
        const ImpactBall *hit = &group->balls[i];
        const Ball *ball = &scenario->model.balls.items[hit->ball];
        double brought = ball_kinetic_energy(ball, hit->velocity_before, hit->spin_before);
        before += brought;
        loss += brought - ball_kinetic_energy(ball, hit->velocity_after, hit->spin_after);
    }
    /* What a lasting force takes or gives comes through the simulator's ledger. */
    double duration = impact_group_duration(group);
    if (duration == 0) {
        sum_add(&replay->impact_loss, greater(loss, 0));
        sum_add(&replay->impact_gain, -loss > ROUNDING * before ? -loss : 0);
    } else if (group->impacts[0].kind != IMPACT_PUSH) {
        replay->pulse_loss += fabs(loss) > ROUNDING * before ? loss : 0;
        replay->springy_until = group->impacts[0].restitution > 0 ? group->time + duration : 0;
    }
    for (int i = 0; i < group->impact_count; i++) {
        replay->hits[replay->collisions++ % HITS_KEPT] =
            hit_of(scenario, group, &group->impacts[i]);
    }
    SimListener listener = replay->settings.listener;
    if (listener.on_impacts) {
        listener.on_impacts(listener.context, group);
    }
}

static void rewind_replay(Replay *replay)
{
    if (replay->sim) {
        sim_destroy(replay->sim);
    }
    replay->sim = sim_create(&replay->settings.scenario->model,
                             (SimListener){.on_impacts = note_impacts, .context = replay});
    replay->impact_loss = replay->impact_gain = (Sum){0};
    replay->pulse_loss = replay->springy_until = 0;
    replay->collisions = 0;
    replay->next_trail_point = 0;
    replay->after.time = -INFINITY;
    replay->straddling = false;
}

Replay *replay_create(ReplaySettings settings)
{
    Replay *replay = memory_allocate(1, sizeof *replay);
    size_t count = (size_t)settings.scenario->model.balls.count;
    replay->settings = settings;
    replay->before.balls = memory_allocate(count, sizeof(BallState));
    replay->after.balls = memory_allocate(count, sizeof(BallState));
    replay->passing.balls = memory_allocate(count, sizeof(BallState));
    replay->trail_points = memory_allocate((size_t)settings.trail_length + 1, sizeof(TrailPoint));
    rewind_replay(replay);
    return replay;
}

void replay_destroy(Replay *replay)
{
    if (replay) {
        sim_destroy(replay->sim);
        free(replay->before.balls);
        free(replay->after.balls);
        free(replay->passing.balls);
        free(replay->trail_points);
        free(replay);
    }
}

/* A body turns about its pivot, or else about its centre of mass. */
static double rotational_energy(const Model *model, const BallState *states)
{
    double energy = 0;
    for (int body = 0; body < model->balls.count; body++) {
        if (states[body].body != body || states[body].spin == 0) {
            continue;
        }
        double mass = 0;
        Vec2 momentum = vec2(0, 0);
        bool pivoted = false;
        for (int i = body; i < model->balls.count; i++) {
            const Ball *ball = &model->balls.items[i];
            if (states[i].body == body) {
                energy += ball_kinetic_energy(ball, states[i].velocity, states[i].spin);
                mass += ball->mass;
                momentum = vec2_add_scaled(momentum, states[i].velocity, ball->mass);
                pivoted |= ball->pivot != PIVOT_NONE;
            }
        }
        energy -= pivoted ? 0 : vec2_dot(momentum, momentum) / (2 * mass);
    }
    return greater(energy, 0);
}

/* Returns the moving mass. */
static double add_up(const Scenario *scenario, Snapshot *snapshot)
{
    SceneTotals totals = {0};
    double mass = 0;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        const BallState *state = &snapshot->balls[i];
        if (!ball->fixed) {
            mass += ball->mass;
            totals.center = vec2_add_scaled(totals.center, state->position, ball->mass);
            totals.momentum = vec2_add_scaled(totals.momentum, state->velocity, ball->mass);
            totals.kinetic += ball_kinetic_energy(ball, state->velocity, state->spin);
        }
    }
    totals.rotational =
        scenario->model.in_pieces ? rotational_energy(&scenario->model, snapshot->balls) : 0;
    totals.potential = -vec2_dot(scenario->model.gravity, totals.center);
    totals.center = vec2_scale(totals.center, mass > 0 ? 1 / mass : 0);
    snapshot->totals = totals;
    return mass;
}

static void add_ledger(const Replay *replay, Snapshot *snapshot)
{
    const Model *model = &replay->settings.scenario->model;
    SceneTotals *totals = &snapshot->totals;
    RestingLedger ledger = sim_resting_ledger(replay->sim);
    double gain = model->in_pieces ? greater(-ledger.loss, 0) : 0;
    totals->stored = snapshot->time < replay->springy_until
                         ? greater(ledger.loss - greater(replay->pulse_loss, 0), 0)
                         : 0;
    totals->lost = sum_total(replay->impact_loss) + ledger.loss + gain - totals->stored;
    totals->released = sum_total(replay->impact_gain) + (replay->pulse_loss < 0 ? gain : 0);
    totals->heat = ledger.friction_loss;
    totals->work = ledger.work;
    totals->collisions = replay->collisions;
    for (int i = 0; i < model->springs.count; i++) {
        const Spring *spring = &model->springs.items[i];
        totals->elastic += model_spring_energy(
            spring, vec2_add(snapshot->balls[spring->ball].position, snapshot->origin));
    }
}

static void take_snapshot(const Replay *replay, Snapshot *snapshot, double time)
{
    const Scenario *scenario = replay->settings.scenario;
    snapshot->time = time;
    sim_sample(replay->sim, snapshot->balls);
    double mass = add_up(scenario, snapshot);
    if (scenario->presentation.video.frame == FRAME_CENTER_OF_MASS && mass > 0) {
        Vec2 drift = vec2_scale(snapshot->totals.momentum, 1 / mass);
        snapshot->origin = snapshot->totals.center;
        for (int i = 0; i < scenario->model.balls.count; i++) {
            BallState *state = &snapshot->balls[i];
            state->position = vec2_sub(state->position, snapshot->origin);
            state->velocity = vec2_sub(state->velocity, drift);
        }
        add_up(scenario, snapshot);
        /* All else is zero in this frame, but for rounding that would make pixels flicker. */
        snapshot->totals = (SceneTotals){.kinetic = snapshot->totals.kinetic,
                                         .rotational = snapshot->totals.rotational};
    }
    add_ledger(replay, snapshot);
}

/* The simulator's warnings are for the verified run to give, and every replay would repeat them. */
static Status advance(Replay *replay, double time, bool stops_before, Diagnostics *diagnostics)
{
    Diagnostics own = {0};
    Status status = (stops_before ? sim_advance_before : sim_advance)(replay->sim, time, &own);
    diagnostics_pass_on_errors(diagnostics, &own);
    diagnostics_free(&own);
    return status;
}

/* Stops only at the ticks that will still be kept at `time`. */
static Status leave_trail_points(Replay *replay, double time, Diagnostics *diagnostics)
{
    const ReplaySettings *settings = &replay->settings;
    if (settings->trail_length == 0) {
        return STATUS_OK;
    }
    int64_t oldest = (int64_t)(time / settings->trail_interval) - settings->trail_length - 1;
    int64_t tick = oldest > replay->next_trail_point ? oldest : replay->next_trail_point;
    for (; (double)tick * settings->trail_interval <= time; tick++) {
        TrailPoint *trail_point = &replay->trail_points[tick % settings->trail_length];
        trail_point->time = (double)tick * settings->trail_interval;
        Status status = advance(replay, trail_point->time, true, diagnostics);
        if (status != STATUS_OK) {
            return status;
        }
        take_snapshot(replay, &replay->passing, trail_point->time);
        for (int i = 0; i < settings->tracked->count; i++) {
            trail_point->balls[i] = replay->passing.balls[settings->tracked->balls[i]].position;
        }
        trail_point->center = replay->passing.totals.center;
    }
    replay->next_trail_point = tick;
    return STATUS_OK;
}

/* A failure leaves the replay rewound, so that it can be used again. */
static Status run_to(Replay *replay, double time, Snapshot *snapshot, Diagnostics *diagnostics)
{
    Status status = leave_trail_points(replay, time, diagnostics);
    if (status == STATUS_OK) {
        status = advance(replay, time, snapshot == &replay->before, diagnostics);
    }
    if (status != STATUS_OK) {
        rewind_replay(replay);
        return status;
    }
    take_snapshot(replay, snapshot, time);
    return STATUS_OK;
}

Status replay_seek(Replay *replay, double time, Diagnostics *diagnostics)
{
    time = lesser(time, replay->settings.scenario->model.duration);
    if (time < replay->after.time) {
        rewind_replay(replay);
    }
    replay->straddling = false;
    return time == replay->after.time ? STATUS_OK
                                      : run_to(replay, time, &replay->after, diagnostics);
}

Status replay_straddle(Replay *replay, double first, double last, Diagnostics *diagnostics)
{
    if (replay->straddling && first == replay->before.time && last == replay->after.time) {
        return STATUS_OK;
    }
    if (first <= replay->after.time) {
        rewind_replay(replay);
    }
    Status status = run_to(replay, first, &replay->before, diagnostics);
    if (status == STATUS_OK) {
        status = run_to(replay, last, &replay->after, diagnostics);
    }
    replay->straddling = status == STATUS_OK;
    return status;
}

const Snapshot *replay_before(const Replay *replay)
{
    return replay->straddling ? &replay->before : &replay->after;
}

const Snapshot *replay_after(const Replay *replay)
{
    return &replay->after;
}

const TrailPoint *replay_trail_point(const Replay *replay, int age)
{
    int length = replay->settings.trail_length;
    int64_t tick = replay->next_trail_point - 1 - age;
    return age < length && tick >= 0 ? &replay->trail_points[tick % length] : NULL;
}

const Hit *replay_hit(const Replay *replay, int age)
{
    int64_t number = replay->collisions - 1 - age;
    return age < HITS_KEPT && number >= 0 ? &replay->hits[number % HITS_KEPT] : NULL;
}

uint64_t replay_state_hash(const Replay *replay)
{
    return sim_state_hash(replay->sim);
}
