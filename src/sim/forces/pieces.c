#include "sim/forces/pieces.h"

#include "sim/detect/meetings.h"
#include "sim/forces/laws.h"
#include "sim/forces/transitions.h"
#include "sim/impact/pulses.h"
#include "sim/impact/record.h"
#include "sim/motion/rigid.h"

/* The share of a force, or of a unit vector, that cutting off a series may lose. */
#define TRUNCATION 1e-15

/* On a nucleus's time scale each term is some 1e20 times the last, and the series stop early. */
#define LARGEST_TERM 1e200

enum {
    MOST_REVISIONS = 400,
    MOST_STALLED_PIECES = 20000,
    EVENTS_PER_BODY = 64 /* what a piece costs, counted in collisions of a gas */
};

typedef enum {
    WORK_OF_CONTACTS,
    WORK_OF_FRICTION,
    WORK_OF_PUSHES,
    WORK_KINDS
} WorkKind;

struct Pieces {
    Expansion expansion;
    Loads loads;
    Constraints constraints;
    ARRAY(Trajectory) trajectories; /* by mover */
    double length;
    Sum end;     /* the next epoch */
    int stalled; /* pieces in a row that did not move the clock */
    Sum work[WORK_KINDS];
    Series power[WORK_KINDS];
};

Pieces *pieces_create(World *world)
{
    for (int disc = 0; disc < world->disc_count; disc++) {
        if (is_movable(world, disc)) {
            rigid_start(world, disc);
        }
    }
    Pieces *pieces = memory_allocate(1, sizeof *pieces);
    pieces->length = INFINITY;
    return pieces;
}

void pieces_destroy(Pieces *pieces)
{
    ARRAY_FREE(&pieces->expansion.movers);
    ARRAY_FREE(&pieces->loads);
    ARRAY_FREE(&pieces->trajectories);
    constraints_free(&pieces->constraints);
    free(pieces);
}

double pieces_length(const World *world)
{
    return world->pieces->length;
}

double pieces_end_time(const World *world)
{
    return sum_total(world->pieces->end);
}

static void expand_order(Pieces *pieces, int k)
{
    expansion_open_order(&pieces->expansion, k);
    laws_apply(&pieces->loads, &pieces->expansion, k);
    constraints_apply(&pieces->constraints, k);
    expansion_close_order(&pieces->expansion, k);
}

static double size_of(Vec2 term)
{
    return fabs(term.x) + fabs(term.y);
}

/* The largest of the terms that order k gave, each as a share of what it may lose. */
static void measure_order(const Pieces *pieces, int k, double *forces, double *directions)
{
    *forces = *directions = 0;
    for (int i = 0; i < pieces->loads.count; i++) {
        const Load *load = &pieces->loads.items[i];
        *forces = greater(*forces, size_of(load->force[k]) / greater(load->scale, DBL_MIN));
    }
    for (int i = 0; i < pieces->constraints.rows.count; i++) {
        const Row *row = &pieces->constraints.rows.items[i];
        double scale = transitions_force_tolerance(&pieces->constraints, row) / FORCE_TOLERANCE;
        *forces = greater(*forces, fabs(row->force[k]) / greater(scale, DBL_MIN));
        *directions = greater(*directions, size_of(row->normal[k + 1]));
    }
    for (int i = 0; i < pieces->expansion.movers.count; i++) {
        *directions = greater(*directions, size_of(pieces->expansion.movers.items[i].turn[k + 1]));
    }
}

/* Returns how long, up to `limit`, the series keep every digit. A series may have every other term
 * 0, so the last two decide. */
static double expand(Pieces *pieces, double limit)
{
    double forces[FORCE_TERMS];
    double directions[FORCE_TERMS];
    int count = 0;
    do {
        expand_order(pieces, count);
        measure_order(pieces, count, &forces[count], &directions[count]);
        count++;
    } while (count < FORCE_TERMS &&
             (count < 4 || greater(forces[count - 1], directions[count - 1]) < LARGEST_TERM));
    for (int k = count - 2; k < count; k++) {
        limit = expansion_span(forces[k], k, TRUNCATION, limit);
        limit = expansion_span(directions[k], k + 1, TRUNCATION, limit);
    }
    return limit;
}

static bool choose_states(World *world)
{
    Pieces *pieces = world->pieces;
    bool is_projected = false;
    for (int revision = 0; revision < MOST_REVISIONS; revision++) {
        expand_order(pieces, 0);
        if (transitions_revise(&pieces->constraints)) {
            continue;
        }
        if (is_projected) {
            return true;
        }
        constraints_project(&pieces->constraints);
        is_projected = true;
    }
    return world_refuse(world, NOWHERE,
                        "at %g s no contact forces can hold the bodies, as when one is wedged "
                        "between others; give them more room or less friction",
                        world_absolute_time(world, world->now));
}

/* Friction is first taken to keep its direction, which gives a parabola and an exact stop. Returns
 * whether that proved wrong for a body, whose friction then follows its velocity. */
static bool bend_friction(World *world, double span)
{
    Expansion *expansion = &world->pieces->expansion;
    bool bent = false;
    for (int i = GROUND_MOVER + 1; world->model->has_table && i < expansion->movers.count; i++) {
        Mover *mover = &expansion->movers.items[i];
        if (mover->friction != FRICTION_SLIDES && mover->friction != FRICTION_SLIPS) {
            continue;
        }
        Curve velocity = curve_of(mover->velocity, expansion->force_terms + 1);
        Curve direction = curve_of(mover->veer, expansion->force_terms);
        Curve heading = curve_of(&mover->heading, 1);
        direction = curve_rotate(&direction, &heading);
        Curve sideways = {series_blend(-1, &direction.y, 0, &direction.y), direction.x};
        Series along = curve_dot(&velocity, &direction);
        Series across = curve_dot(&velocity, &sideways);
        double pace = series_bound(&along, span) + mover->force_scale * mover->inverse_mass * span;
        if (series_bound(&across, span) <= 1e-13 * pace + world_noise_speed(world) / 8) {
            continue;
        }
        if (mover->friction == FRICTION_SLIPS) {
            return world_refuse(
                world, NOWHERE,
                "at %g s %s starts to slide on the rough table while other moving bodies steer it, "
                "which is not modelled; give it a starting speed, or set its friction to 0",
                world_absolute_time(world, world->now), world_ball(world, mover->body)->name);
        }
        mover->friction = FRICTION_CURVES;
        bent = true;
    }
    return bent;
}

/* Returns the most terms that any needs. */
static int set_trajectories(World *world)
{
    Pieces *pieces = world->pieces;
    int term_count = PARABOLA_TERMS;
    ARRAY_RESERVE(&pieces->trajectories, pieces->expansion.movers.count);
    for (int i = GROUND_MOVER + 1; i < pieces->expansion.movers.count; i++) {
        const Mover *mover = &pieces->expansion.movers.items[i];
        Trajectory *trajectory = &pieces->trajectories.items[i];
        *trajectory = mover_trajectory(mover, pieces->expansion.force_terms + 2);
        body_set_velocity(world, mover->body, mover->velocity[0], mover->spin[0]);
        world->cold[mover->body].trajectory = trajectory;
        const int counts[] = {trajectory->centre.x.count, trajectory->centre.y.count,
                              trajectory->angle.count};
        for (int j = 0; j < COUNT_OF(counts); j++) {
            term_count = counts[j] > term_count ? counts[j] : term_count;
        }
    }
    return term_count;
}

/* Forces can change while they cancel, as under a block that a growing push has yet to move. */
static int count_terms(const Pieces *pieces, int term_count)
{
    for (int k = term_count - 2; k < pieces->expansion.force_terms; k++) {
        double forces, directions;
        measure_order(pieces, k, &forces, &directions);
        term_count = forces > 0 ? k + 3 : term_count;
    }
    return term_count;
}

static void add_power(World *world, WorkKind kind, int disc, int collider, const Vec2 *terms)
{
    Curve path = motion_curve(world, disc);
    if (is_movable(world, collider)) {
        Curve others = motion_curve(world, collider);
        path = curve_blend(1, &path, -1, &others);
    }
    Curve velocity = curve_derivative(&path);
    Curve force = curve_of(terms, world->pieces->expansion.force_terms);
    Series power = curve_dot(&force, &velocity);
    world->pieces->power[kind] = series_blend(1, &world->pieces->power[kind], 1, &power);
}

static void tell_load(World *world, Load *load, int term_count)
{
    Pieces *pieces = world->pieces;
    Force force = {.kind = load->kind, .entry = load->kind == FORCE_SPRING ? load->entry : -1};
    if (load->kind == FORCE_FRICTION) {
        for (int k = 0; k < pieces->expansion.force_terms; k++) {
            load->force[k] = vec2_add(
                load->force[k], constraints_friction(&pieces->constraints, load->on.mover, k));
        }
    } else if (load->kind == FORCE_PUSH) {
        force.entry = (int)(world->pulses.items[load->entry].push - world->model->pushes.items);
    }
    record_force(world, force, load->disc, load->collider, load->force, term_count);
    if (load->kind != FORCE_SPRING) {
        add_power(world,
                  load->kind == FORCE_FRICTION ? WORK_OF_FRICTION
                  : load->kind == FORCE_PUSH   ? WORK_OF_PUSHES
                                               : WORK_OF_CONTACTS,
                  load->disc, load->collider, load->force);
    }
}

static void tell_row(World *world, const Row *row, int term_count)
{
    const Contact *contact = &row->touch.contact;
    Vec2 terms[SERIES_TERMS] = {0};
    for (int k = 0; k < world->pieces->expansion.force_terms; k++) {
        for (int j = 0; j <= k; j++) {
            terms[k] = vec2_add_scaled(terms[k], row->normal[j], -row->force[k - j]);
        }
    }
    bool is_tension = is_string(world, contact->b);
    Force force = {.kind = is_tension              ? FORCE_STRING
                           : row->kind == ROW_BOND ? FORCE_BOND
                                                   : FORCE_SUPPORT,
                   .entry = is_tension ? world_string_entry(world, contact->b) : -1,
                   .point = contact->point};
    record_force(world, force, contact->a, is_tension ? NOTHING : contact->b, terms, term_count);
    if (row->pulse) {
        add_power(world, WORK_OF_CONTACTS, contact->a, contact->b, terms);
    }
}

static void tell_piece(World *world, int term_count)
{
    Pieces *pieces = world->pieces;
    record_begin_piece(world);
    for (int i = GROUND_MOVER + 1; i < pieces->expansion.movers.count; i++) {
        const Mover *mover = &pieces->expansion.movers.items[i];
        record_paths(world, mover->body, mover->position, pieces->trajectories.items[i].angle.term,
                     term_count);
    }
    for (int i = 0; i < pieces->loads.count; i++) {
        tell_load(world, &pieces->loads.items[i], term_count);
    }
    for (int i = 0; i < pieces->constraints.rows.count; i++) {
        const Row *row = &pieces->constraints.rows.items[i];
        if (row->bears && row->kind >= ROW_BOND) {
            tell_row(world, row, term_count);
        }
    }
    record_piece(world, pieces->length, term_count);
}

void pieces_begin(World *world, double latest)
{
    Pieces *pieces = world->pieces;
    double limit = world_local_time(world, latest);
    INVARIANT(world->now == 0 && isinf(pieces->length) && limit > 0);
    double time = world_absolute_time(world, 0);
    pulses_aim(world);
    expansion_begin(&pieces->expansion, world);
    constraints_gather(&pieces->constraints, &pieces->expansion);
    laws_gather(&pieces->loads, &pieces->expansion);
    if (pieces->constraints.rows.count > MOST_CONSTRAINTS) {
        world_refuse(world, NOWHERE,
                     "at %g s the bodies touch and grip in over %d places, too many to hold "
                     "exactly; use fewer, or make the pile of plain balls with no lasting force",
                     time, MOST_CONSTRAINTS);
    }
    if (world->has_refused || !choose_states(world)) {
        return;
    }
    double span;
    do {
        span = laws_hold_for(&pieces->loads, &pieces->expansion, expand(pieces, limit));
    } while (bend_friction(world, span));
    /* A piece too short to move anything by its last digit would be followed by the same again. */
    double shortest = pieces->stalled > 8 ? 1e-13 * world->smallest_radius / world->fastest : 0;
    span = greater(transitions_first(&pieces->constraints, span), lesser(span, shortest));
    int term_count = count_terms(pieces, set_trajectories(world));
    pieces->length = span > 0 ? meetings_first(world, span) : 0;
    pieces->end = world->epoch;
    sum_add(&pieces->end, pieces->length);
    if (pieces->length == limit || sum_total(pieces->end) >= latest) {
        pieces->end = (Sum){latest, 0};
    }
    pieces->stalled = pieces->length > DBL_EPSILON * time ? 0 : pieces->stalled + 1;
    if (pieces->stalled > MOST_STALLED_PIECES) {
        world_refuse(world, NOWHERE,
                     "at %g s the bodies jam, and their motion cannot be followed further; give "
                     "them more room, or shorten the duration",
                     time);
    }
    world->events += EVENTS_PER_BODY *
                     (int64_t)(pieces->expansion.movers.count + pieces->constraints.rows.count);
    if (!world->has_refused) {
        tell_piece(world, term_count);
    }
}

static double work_by(const Pieces *pieces, WorkKind kind, double time)
{
    Series work = series_integral(&pieces->power[kind]);
    return series_at(&work, time);
}

void pieces_finish(World *world)
{
    Pieces *pieces = world->pieces;
    double length = world->now = pieces->length;
    for (int i = GROUND_MOVER + 1; i < pieces->expansion.movers.count; i++) {
        int body = pieces->expansion.movers.items[i].body;
        body_anchor(world, body);
        world->cold[body].trajectory = NULL;
        world->discs[body].since = 0;
    }
    for (WorkKind kind = 0; kind < WORK_KINDS; kind++) {
        sum_add(&pieces->work[kind], work_by(pieces, kind, length));
        pieces->power[kind] = (Series){.count = 1};
    }
    world->epoch = pieces->end;
    world->now = 0;
    pieces->length = INFINITY;
    pulses_advance(world, length);
}

RestingLedger pieces_ledger(const World *world, double time)
{
    double work[WORK_KINDS];
    for (WorkKind kind = 0; kind < WORK_KINDS; kind++) {
        work[kind] = sum_total(world->pieces->work[kind]) + work_by(world->pieces, kind, time);
    }
    return (RestingLedger){.loss = -work[WORK_OF_CONTACTS],
                           .friction_loss = -work[WORK_OF_FRICTION],
                           .work = work[WORK_OF_PUSHES]};
}
