#include "sim/sim.h"

#include "base/hash.h"
#include "platform/interrupt.h"
#include "sim/detect/grid.h"
#include "sim/detect/predict.h"
#include "sim/detect/prefetch.h"
#include "sim/events.h"
#include "sim/forces/pieces.h"
#include "sim/impact/cascade.h"
#include "sim/impact/joint_impact.h"
#include "sim/impact/overlap_models.h"
#include "sim/motion/motion.h"
#include "sim/resting/contact_graph.h"
#include "sim/resting/resting.h"
#include "sim/validate.h"

enum {
    EVENTS_BETWEEN_REVIEWS = 256,
    STATES_FETCHED_AHEAD = 16
};

typedef enum {
    EVENT_NONE,
    EVENT_DISC, /* the first in the queue */
    EVENT_REST_STEP,
    EVENT_PIECE_BEGINS,
    EVENT_PIECE_ENDS,
    EVENT_IMPACTS, /* whatever is closing between two pieces */
    EVENT_EXPLOSION,
    EVENT_GRAB,
    EVENT_PUSH,
    EVENT_OVERLAP_STEP
} EventKind;

typedef struct {
    EventKind kind;
    double time; /* absolute */
} Event;

struct Sim {
    World world;
    double time; /* that the caller has advanced to */
    int64_t event_limit;
    int64_t next_review, next_validation; /* in events */
    int64_t last_new_epoch;               /* in groups of impacts */
    Event scheduled;
    int next_explosion, next_push;
    bool has_resolved_impacts; /* since anything last changed, in pieces */
    int64_t steps_done;        /* counted only under the models that act after each step */
    Overlaps overlaps;
};

static void keep_sooner(Event *event, EventKind kind, double time)
{
    *event = time < event->time ? (Event){kind, time} : *event;
}

/* The next of those whose times the model sets. */
static Event next_scheduled(const Sim *sim)
{
    const Model *model = sim->world.model;
    Event event = {EVENT_NONE, INFINITY};
    if (sim->world.next_grab < model->grabs.count) {
        keep_sooner(&event, EVENT_GRAB, model->grabs.items[sim->world.next_grab].time);
    }
    if (sim->next_explosion < model->explosions.count) {
        keep_sooner(&event, EVENT_EXPLOSION, model->explosions.items[sim->next_explosion].time);
    }
    if (sim->next_push < model->pushes.count) {
        keep_sooner(&event, EVENT_PUSH, model->pushes.items[sim->next_push].time);
    }
    if (model->method != METHOD_EXACT && sim->steps_done < sim_step_count(model)) {
        keep_sooner(&event, EVENT_OVERLAP_STEP, sim_step_end(model, sim->steps_done + 1));
    }
    return event;
}

Sim *sim_create(const Model *model, SimListener listener)
{
    Sim *sim = memory_allocate(1, sizeof *sim);
    world_init(&sim->world, model, listener);
    sim->world.grid = grid_create(&sim->world);
    sim->world.cascade = cascade_create();
    sim->world.resting = resting_create();
    sim->event_limit = LIMIT_EVENTS;
    sim->scheduled = next_scheduled(sim);
    if (model->in_pieces) {
        assert(model->balls.count <= LIMIT_BALLS_IN_PIECES && model->method == METHOD_EXACT);
        sim->world.pieces = pieces_create(&sim->world);
    }
    predict_all(&sim->world);
    return sim;
}

void sim_destroy(Sim *sim)
{
    if (sim) {
        if (sim->world.pieces) {
            pieces_destroy(sim->world.pieces);
        }
        grid_destroy(sim->world.grid);
        cascade_destroy(sim->world.cascade);
        resting_destroy(sim->world.resting);
        world_free(&sim->world);
        overlaps_free(&sim->overlaps);
        free(sim);
    }
}

void sim_limit_events(Sim *sim, int64_t limit)
{
    sim->event_limit = limit;
}

int64_t sim_step_count(const Model *model)
{
    return (int64_t)clamp(ceil(model->duration / model->timestep * (1 - 1e-12)), 1, 0x1p62);
}

double sim_step_end(const Model *model, int64_t step)
{
    return step >= sim_step_count(model) ? model->duration : (double)step * model->timestep;
}

/* A double that holds a late time is too coarse to place a fast ball's impact, so the clock is set
 * back to zero whenever the fastest ball could have flown a thousand radii. */
static void renew_epoch_if_coarse(Sim *sim)
{
    World *world = &sim->world;
    double shift = world->now;
    if (shift * world->fastest < 1000 * world->smallest_radius ||
        world->group_count - sim->last_new_epoch <= world->disc_count / 16) {
        return;
    }
    sim->last_new_epoch = world->group_count;
    sum_add(&world->epoch, shift);
    world->now = 0;
    for (int i = 0; i < world->disc_count; i++) {
        world->discs[i].since -= shift;
        world->discs[i].counted_since -= shift;
    }
    resting_shift_clock(world->resting, shift);
    predict_all(world);
}

/* The limit is released as the run goes on, so a scene that is bound to exceed it stops early. */
static Status review(Sim *sim, Diagnostics *diagnostics)
{
    World *world = &sim->world;
    double time = world_absolute_time(world, world->now);
    world->event_allowance = (int64_t)((double)sim->event_limit *
                                       (0.025 + 0.975 * lesser(time / world->model->duration, 1)));
    if (world_has_run_away(world)) {
        return diagnostics_error(
            diagnostics, NOWHERE,
            "speeds run away: at %g s a ball passes 1e10 m/s; a restitution over 1 adds energy at "
            "every bounce, so lower it or shorten the duration",
            time);
    }
    if (world->events > world->event_allowance) {
        return diagnostics_error(
            diagnostics, NOWHERE,
            "too many events: %lld by %g s, on course for more than the limit of %lld; shorten the "
            "duration, use fewer balls, or give a trapped ball more room",
            (long long)world->events, time, (long long)sim->event_limit);
    }
    if (interrupt_signal()) {
        return STATUS_INTERRUPTED;
    }
    sim->next_review = world->events + EVENTS_BETWEEN_REVIEWS;
    if (world->events >= sim->next_validation) {
        world_validate(world);
        sim->next_validation = world->events + 4 * (int64_t)world->disc_count;
    }
    if (grid_review(world)) {
        predict_all(world);
    }
    return STATUS_OK;
}

/* Each piece begins at the epoch, so between two the clock stands at 0. */
static Event next_event_in_pieces(const Sim *sim)
{
    const World *world = &sim->world;
    double now = world_absolute_time(world, 0);
    if (isfinite(pieces_length(world))) {
        return (Event){EVENT_PIECE_ENDS, pieces_end_time(world)};
    }
    if (!sim->has_resolved_impacts) {
        return (Event){EVENT_IMPACTS, now};
    }
    if (sim->scheduled.time <= now) {
        return (Event){sim->scheduled.kind, now};
    }
    return (Event){EVENT_PIECE_BEGINS, now < world->model->duration ? now : INFINITY};
}

/* `due` is its time from the epoch. */
static Event next_event(const Sim *sim, double *due)
{
    const World *world = &sim->world;
    if (world->in_pieces) {
        *due = 0;
        return next_event_in_pieces(sim);
    }
    double disc_due = queue_first_time(&world->queue);
    double rest_due = resting_due(world);
    double scheduled_due = world_local_time(world, sim->scheduled.time);
    *due = greater(lesser(lesser(disc_due, rest_due), scheduled_due), world->now);
    EventKind kind = disc_due <= *due   ? EVENT_DISC
                     : rest_due <= *due ? EVENT_REST_STEP
                                        : sim->scheduled.kind;
    return (Event){kind, world_absolute_time(world, *due)};
}

static void run_scheduled(Sim *sim)
{
    World *world = &sim->world;
    const Model *model = world->model;
    if (sim->scheduled.kind == EVENT_EXPLOSION) {
        events_explode(world, &model->explosions.items[sim->next_explosion++]);
    } else if (sim->scheduled.kind == EVENT_GRAB) {
        events_grab(world, &model->grabs.items[world->next_grab++]);
    } else if (sim->scheduled.kind == EVENT_PUSH) {
        joint_impact_push(world, sim->next_push++);
    } else {
        overlap_models_step(world, &sim->overlaps);
        sim->steps_done++;
    }
    sim->scheduled = next_scheduled(sim);
}

static void run_event(Sim *sim, EventKind kind)
{
    World *world = &sim->world;
    if (kind == EVENT_DISC) {
        events_handle_disc(world, queue_first_disc(&world->queue));
        prefetch_coming_events(world);
    } else if (kind == EVENT_REST_STEP) {
        resting_update(world);
    } else if (kind == EVENT_PIECE_BEGINS) {
        pieces_begin(world, lesser(sim->scheduled.time, world->model->duration));
    } else if (kind == EVENT_PIECE_ENDS) {
        pieces_finish(world);
    } else if (kind == EVENT_IMPACTS) {
        cascade_resolve_all(world);
    } else {
        run_scheduled(sim);
    }
    sim->has_resolved_impacts = kind == EVENT_IMPACTS;
}

static Status advance(Sim *sim, double time, bool inclusive, Diagnostics *diagnostics)
{
    World *world = &sim->world;
    world->diagnostics = diagnostics;
    time = clamp(time, sim->time, world->model->duration);
    Status status = STATUS_OK;
    while (status == STATUS_OK && !world->has_refused) {
        if (world->events >= sim->next_review || world_has_run_away(world)) {
            status = review(sim, diagnostics);
            continue;
        }
        double due;
        Event event = next_event(sim, &due);
        if (inclusive ? lesser(event.time, sim->scheduled.time) > time : event.time >= time) {
            sim->time = time;
            break;
        }
        INVARIANT(due >= world->now && event.kind != EVENT_NONE);
        world->now = due;
        world->events++;
        run_event(sim, event.kind);
        renew_epoch_if_coarse(sim);
    }
    return world->has_refused ? STATUS_BAD_INPUT : status;
}

Status sim_advance(Sim *sim, double time, Diagnostics *diagnostics)
{
    return advance(sim, time, true, diagnostics);
}

Status sim_advance_before(Sim *sim, double time, Diagnostics *diagnostics)
{
    return advance(sim, time, false, diagnostics);
}

double sim_time(const Sim *sim)
{
    return sim->time;
}

/* Rounding must not carry a sample back across the last event or on past the next. */
static double sample_time(const Sim *sim)
{
    const World *world = &sim->world;
    double next = !world->in_pieces             ? queue_first_time(&world->queue)
                  : isinf(pieces_length(world)) ? 0
                                                : pieces_length(world);
    return clamp(world_local_time(world, sim->time), world->now, next);
}

static inline BallState disc_state(const World *world, int disc, double time)
{
    Motion motion = motion_at(world, disc, time);
    return (BallState){
        .position = motion.position,
        .velocity = motion.velocity,
        .spin = motion.spin,
        .angle = motion.angle,
        .body = body_label(world, world->discs[disc].body),
        .resting = disc_is_resting(world, disc, time),
        .flew_free = disc_flew_free(&world->discs[disc]),
        .touching = world->discs[disc].flags & DISC_OVERLAPS,
    };
}

BallState sim_ball(const Sim *sim, int ball)
{
    return disc_state(&sim->world, sim->world.disc_of_ball[ball], sample_time(sim));
}

void sim_sample(const Sim *sim, BallState *states)
{
    const World *world = &sim->world;
    double time = sample_time(sim);
    for (int disc = 0; disc < world->disc_count; disc++) {
        if (disc + STATES_FETCHED_AHEAD < world->disc_count) {
            __builtin_prefetch(&states[world->discs[disc + STATES_FETCHED_AHEAD].ball], 1);
        }
        states[world->discs[disc].ball] = disc_state(world, disc, time);
    }
}

void sim_note_look(Sim *sim)
{
    sim->world.looked_at = sim->time;
}

RestingLedger sim_resting_ledger(const Sim *sim)
{
    return (sim->world.in_pieces ? pieces_ledger : resting_ledger)(&sim->world, sample_time(sim));
}

void sim_forces(const Sim *sim, ActingForces *forces)
{
    const Piece *piece = &sim->world.piece.told;
    bool is_under_way = sim->world.in_pieces && isfinite(pieces_length(&sim->world));
    forces->count = 0;
    for (int i = 0; sim->world.in_pieces && i < piece->force_count; i++) {
        int count = piece_force_term_count(piece);
        Curve force = curve_of(&piece->force_terms[(ptrdiff_t)i * count], count);
        ARRAY_PUSH(forces,
                   (ActingForce){piece->forces[i], curve_at(&force, is_under_way ? sample_time(sim)
                                                                                 : piece->length)});
    }
}

uint64_t sim_state_hash(const Sim *sim)
{
    uint64_t hash = hash_integer(HASH_START, (uint64_t)sim->world.impact_count);
    for (int ball = 0; ball < sim->world.disc_count; ball++) {
        BallState state = sim_ball(sim, ball);
        const double values[] = {state.position.x, state.position.y, state.velocity.x,
                                 state.velocity.y, state.spin};
        for (int i = 0; i < COUNT_OF(values); i++) {
            hash = hash_double(hash, values[i]);
        }
    }
    return hash;
}
