#include "run/run.h"

#include "platform/interrupt.h"
#include "run/feed.h"
#include "run/warnings.h"
#include "sim/sim.h"

/* A search costs about as much for each ball as a fifth of a collision. In a large scene one is
 * due when the simulator has done the work of several collisions a ball; a step counts as a little
 * of that, and as more while resting contact is busy. */
#define WORK_PER_BALL 3.0
#define IDLE_STEP_WORK (WORK_PER_BALL / 256)
#define RESTING_STEP_WORK (WORK_PER_BALL / 8)

/* The graphs need points, so searches are never rarer than this many balls in all allow. */
#define OBSERVATIONS_FOR_GRAPHS 200000

typedef struct {
    const Model *model;
    RunObserver observer;
    Diagnostics *diagnostics;
    Sim *sim;
    Feed *feed;
    int moving_balls;
    int64_t samples_taken;

    int64_t longest_wait, steps_waited, most_steps_waited;
    double work;     /* since the last search, in collisions */
    bool has_rested; /* in this step */
} Run;

static void on_impacts(void *context, const ImpactGroup *group)
{
    Run *run = context;
    run->work += group->impact_count;
    feed_add_group(run->feed, group);
}

static void on_piece(void *context, const Piece *piece)
{
    Run *run = context;
    run->has_rested |= piece->force_count > 0;
    feed_add_piece(run->feed, piece);
}

static void plan_searches(Run *run)
{
    run->moving_balls = model_moving_balls(run->model);
    run->longest_wait = 1;
    if (run->moving_balls > SMALL_SCENE_BALLS) {
        double searches = lesser((double)OBSERVATIONS_FOR_GRAPHS / run->moving_balls, 256);
        run->longest_wait += (int64_t)((double)sim_step_count(run->model) / searches);
    }
}

static bool is_search_due(Run *run)
{
    run->work += run->moving_balls * (run->has_rested ? RESTING_STEP_WORK : IDLE_STEP_WORK);
    run->has_rested = false;
    return run->steps_waited >= run->longest_wait || run->work >= WORK_PER_BALL * run->moving_balls;
}

static void take_snapshot(Run *run, double time)
{
    sim_sample(run->sim, feed_states(run->feed));
    sim_note_look(run->sim);
    feed_add_snapshot(run->feed, time);
    if (run->steps_waited > run->most_steps_waited) {
        run->most_steps_waited = run->steps_waited;
    }
    run->steps_waited = 0;
    run->work = 0;
}

/* The last multiple of the interval may pass the duration by a rounding error. */
static double next_sample_time(const Run *run)
{
    double time = (double)run->samples_taken * run->observer.sample_interval;
    double duration = run->model->duration;
    return fabs(time - duration) <= 1e-9 * run->observer.sample_interval ? duration : time;
}

/* The simulator looks for Ctrl-C only between events, and a quiet run has none. */
static Status advance_simulator(Run *run, double time)
{
    Status status = sim_advance(run->sim, time, run->diagnostics);
    return status == STATUS_OK && interrupt_signal() ? STATUS_INTERRUPTED : status;
}

static Status advance(Run *run, double end)
{
    while (run->observer.on_sample && next_sample_time(run) <= end) {
        double time = next_sample_time(run);
        run->samples_taken++;
        Status status = advance_simulator(run, time);
        if (status == STATUS_OK) {
            BallState *states = feed_states(run->feed);
            sim_sample(run->sim, states);
            status = run->observer.on_sample(run->observer.context, time, states);
        }
        if (status != STATUS_OK) {
            return status;
        }
    }
    return advance_simulator(run, end);
}

static Status run_steps(Run *run)
{
    int64_t steps = sim_step_count(run->model);
    take_snapshot(run, 0);
    for (int64_t step = 1; step <= steps; step++) {
        double end = sim_step_end(run->model, step);
        Status status = advance(run, end);
        if (status == STATUS_OK && run->observer.on_progress) {
            status = run->observer.on_progress(run->observer.context, (double)step / (double)steps);
        }
        if (status != STATUS_OK) {
            return status;
        }
        run->steps_waited++;
        if (is_search_due(run) || step == steps) {
            take_snapshot(run, end);
        }
    }
    return STATUS_OK;
}

Status run_verify(Verification *result, const Model *model, const Claims *claims,
                  RunObserver observer, Diagnostics *diagnostics)
{
    Run run = {.model = model, .observer = observer, .diagnostics = diagnostics};
    Verifier *verifier = verifier_create(result, model, claims);
    run.feed = feed_create(verifier, model, observer);
    run.sim = sim_create(
        model, (SimListener){.on_impacts = on_impacts, .on_piece = on_piece, .context = &run});
    plan_searches(&run);

    Status status = run_steps(&run);
    uint64_t state_hash = sim_state_hash(run.sim);
    sim_destroy(run.sim);
    verifier_finish(verifier, feed_finish(run.feed));
    result->state_hash = state_hash;
    result->search_interval = run.most_steps_waited;
    if (status == STATUS_OK) {
        warnings_give(result, diagnostics);
    } else {
        verification_free(result);
    }
    return status;
}
