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
        .time = group->time,
        .point = vec2_add_scaled(first->position, impact->normal, balls[first->ball].radius),
        .impulse = vec2_scale(impact->normal, -impact->impulse),
        .mutual = impact->b >= 0,
        .explosion = impact->kind == IMPACT_EXPLOSION,
    };
    if (group->impact_count == 1 && hit.mutual) {
        /* Sticking and the per-axis formula also push sideways, which only the velocities show. */
        hit.impulse = vec2(0, 0);
        for (int i = 0; i < group->ball_count; i++) {
            const ImpactBall *ball = &group->balls[i];
            if (ball->body_before == first->body_before) {
                Vec2 change = vec2_sub(ball->velocity_after, ball->velocity_before);
                hit.impulse = vec2_add_scaled(hit.impulse, change, balls[ball->ball].mass);
            }
        }
    }
    return hit;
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
    sum_add(&replay->impact_loss, greater(loss, 0));
    if (-loss > ROUNDING * before) {
        sum_add(&replay->impact_gain, -loss);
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
    totals.potential = -vec2_dot(scenario->model.gravity, totals.center);
    totals.center = vec2_scale(totals.center, mass > 0 ? 1 / mass : 0);
    snapshot->totals = totals;
    return mass;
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
        snapshot->totals = (SceneTotals){.kinetic = snapshot->totals.kinetic};
    }
    snapshot->totals.lost = sum_total(replay->impact_loss) + sim_resting_ledger(replay->sim).loss;
    snapshot->totals.released = sum_total(replay->impact_gain);
    snapshot->totals.collisions = replay->collisions;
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
        Status status = sim_advance_before(replay->sim, trail_point->time, diagnostics);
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
        status = snapshot == &replay->before ? sim_advance_before(replay->sim, time, diagnostics)
                                             : sim_advance(replay->sim, time, diagnostics);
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
