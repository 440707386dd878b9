#include "verify/ledger.h"

#include "verify/measure.h"

/* What the balls hold. Potential energy is counted from where each began, since that from the
 * origin may dwarf everything that happens. */
typedef struct {
    Sum kinetic, potential;
    VectorSum momentum;
    double elastic, tension, stiffness; /* of the springs */
    double potential_scale, momentum_scale;
} Holdings;

__attribute__((always_inline)) static inline void hold(Holdings *held, const Ball *ball,
                                                       const BallState *state, Vec2 gravity)
{
    Vec2 moved = vec2_sub(state->position, ball->position);
    double potential = -ball->mass * vec2_dot(gravity, moved);
    sum_add(&held->kinetic, measure_kinetic_energy(ball, state->velocity, state->spin));
    sum_add(&held->potential, potential);
    vector_add(&held->momentum, vec2_scale(state->velocity, ball->mass));
    held->potential_scale +=
        fabs(potential) + ball->mass * measure_rough_length(gravity) * ball->radius;
    held->momentum_scale += ball->mass * vec2_length(state->velocity);
}

static void hold_spring(Holdings *held, const Spring *spring, Vec2 position)
{
    double tension = spring->stiffness * (vec2_distance(position, spring->from) - spring->length);
    held->elastic += tension * tension / (2 * spring->stiffness);
    held->tension += fabs(tension);
    held->stiffness += spring->stiffness;
}

Ledger ledger_open(Verification *result)
{
    const Model *model = result->model;
    Holdings held = {0};
    Sum mass = {0}, potential = {0};
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        if (!ball->fixed) {
            BallState state = {
                .position = ball->position, .velocity = ball->velocity, .spin = ball->spin};
            hold(&held, ball, &state, model->gravity);
            sum_add(&mass, ball->mass);
            sum_add(&potential, -ball->mass * vec2_dot(model->gravity, ball->position));
        }
    }
    for (int i = 0; i < model->springs.count; i++) {
        const Spring *spring = &model->springs.items[i];
        hold_spring(&held, spring, model->balls.items[spring->ball].position);
    }
    double stored = sum_total(held.kinetic) + held.elastic;
    result->energy.initial = stored + sum_total(potential);
    result->momentum.initial = vector_total(held.momentum);
    return (Ledger){.result = result,
                    .mass = sum_total(mass),
                    .initial_stored = stored,
                    .initial_potential = sum_total(potential),
                    .energy_scale = stored,
                    .momentum_scale = held.momentum_scale};
}

static void book_outside(Ledger *ledger, VectorSum *entry, Vec2 impulse)
{
    vector_add(entry, impulse);
    ledger->wall_impulses += measure_rough_length(impulse);
}

static void book_by_source(Ledger *ledger, const ImpactGroup *group)
{
    for (int i = 0; i < group->impact_count; i++) {
        const Impact *impact = &group->impacts[i];
        if (impact->b < 0) {
            book_outside(ledger, impact->kind == IMPACT_SNAP ? &ledger->strings : &ledger->walls,
                         vec2_scale(impact->normal, -impact->impulse));
        }
    }
    VectorSum *entries[] = {[REACTION_PIVOT] = &ledger->pivots,
                            [REACTION_STRING] = &ledger->strings,
                            [REACTION_FLOOR] = &ledger->walls};
    for (int i = 0; i < group->reaction_count; i++) {
        book_outside(ledger, entries[group->reactions[i].kind], group->reactions[i].impulse);
    }
}

void ledger_add_group(Ledger *ledger, const ImpactGroup *group, const Assessment *assessment)
{
    sum_add(&ledger->impact_loss, assessment->expected_loss + assessment->released);
    if (group->impacts[0].kind != IMPACT_EXPLOSION) {
        sum_add(&ledger->released, assessment->released);
    }
    ledger->energy_scale = greater(assessment->energy_before, ledger->energy_scale);
    if (ledger->result->model->in_pieces) {
        book_by_source(ledger, group);
    } else if (!vec2_is_zero(assessment->wall_impulse)) {
        book_outside(ledger, &ledger->walls, assessment->wall_impulse);
    }
}

static void record_residual(Ledger *ledger, Check check, double time, double share)
{
    Finding finding = {share, USUAL_LIMIT, time, ledger->result->collisions.total, -1, -1, -1};
    measure_record(&ledger->result->checks[check], &finding);
}

/* From the scenario, so that an explosion which never came, or came twice, leaves a residual. The
 * snapshot at the start is taken before any. */
static void book_explosions(Ledger *ledger, double time)
{
    const Model *model = ledger->result->model;
    while (time > 0 && ledger->explosions_booked < model->explosions.count &&
           model->explosions.items[ledger->explosions_booked].time <= time) {
        sum_add(&ledger->released, model->explosions.items[ledger->explosions_booked++].energy);
    }
}

/* Returns the net loss so far. */
static double balance_energy(Ledger *ledger, double time, const Holdings *held,
                             const Accounts *lasting, double blur)
{
    const Model *model = ledger->result->model;
    EnergyLedger *energy = &ledger->result->energy;
    double stored = sum_total(held->kinetic) + held->elastic, climbed = sum_total(held->potential);
    energy->final = stored + (ledger->initial_potential + climbed);
    energy->impact_loss = sum_total(ledger->impact_loss) + lasting->impact_loss;
    energy->released = sum_total(ledger->released) + lasting->released;
    energy->contact_loss = lasting->contact_loss;
    energy->correction = lasting->correction;
    energy->friction_loss = lasting->friction_loss;
    energy->work = lasting->work;
    double lost = energy->impact_loss + energy->contact_loss + energy->friction_loss -
                  energy->released - energy->correction - energy->work;
    energy->residual = stored - ledger->initial_stored + climbed + lost;

    ledger->energy_scale = greater(greater(stored, held->potential_scale),
                                   greater(fabs(energy->work), ledger->energy_scale));
    energy->scale = greater(ledger->energy_scale, energy->released);
    /* A height is rounded anew at each step or impact, and the errors add as a random walk does. */
    double roundings = 1 + time / model->timestep + (double)ledger->result->collisions.total;
    double rounding =
        (ledger->mass * vec2_length(model->gravity) + held->tension + held->stiffness * blur) *
        blur * sqrt(roundings);
    record_residual(ledger, CHECK_ENERGY_LEDGER, time,
                    measure_share(energy->residual, energy->scale, rounding, USUAL_LIMIT));
    return lost;
}

static void balance_momentum(Ledger *ledger, double time, const Holdings *held,
                             const Accounts *lasting)
{
    MomentumLedger *momentum = &ledger->result->momentum;
    momentum->final = vector_total(held->momentum);
    momentum->gravity = vec2_scale(ledger->result->model->gravity, ledger->mass * time);
    momentum->walls = vec2_add(vector_total(ledger->walls), lasting->walls);
    momentum->strings = vec2_add(vector_total(ledger->strings), lasting->strings);
    momentum->pivots = vec2_add(vector_total(ledger->pivots), lasting->pivots);
    momentum->resting = lasting->resting;
    momentum->pushes = lasting->pushes;
    momentum->friction = lasting->friction;
    momentum->springs = lasting->springs;
    const Vec2 entries[] = {momentum->resting,  momentum->walls,   momentum->pushes,
                            momentum->friction, momentum->strings, momentum->springs,
                            momentum->pivots};
    momentum->external = momentum->gravity;
    for (int i = 0; i < COUNT_OF(entries); i++) {
        momentum->external = vec2_add(momentum->external, entries[i]);
    }
    momentum->residual =
        vec2_distance(momentum->final, vec2_add(momentum->initial, momentum->external));

    ledger->momentum_scale = greater(held->momentum_scale, ledger->momentum_scale);
    double scale =
        greater(ledger->momentum_scale, greater(vec2_length(momentum->gravity), lasting->impulses));
    record_residual(
        ledger, CHECK_MOMENTUM_LEDGER, time,
        measure_share(momentum->residual, scale, ROUNDING * ledger->wall_impulses, USUAL_LIMIT));
}

Totals ledger_balance(Ledger *ledger, double time, const BallState *states, const Accounts *lasting,
                      double blur)
{
    const Model *model = ledger->result->model;
    Holdings held = {0};
    for (int i = 0; i < model->balls.count; i++) {
        if (!model->balls.items[i].fixed) {
            hold(&held, &model->balls.items[i], &states[i], model->gravity);
        }
    }
    for (int i = 0; i < model->springs.count; i++) {
        const Spring *spring = &model->springs.items[i];
        hold_spring(&held, spring, states[spring->ball].position);
    }
    book_explosions(ledger, time);
    double lost = balance_energy(ledger, time, &held, lasting, blur);
    balance_momentum(ledger, time, &held, lasting);
    return (Totals){.time = time,
                    .kinetic = sum_total(held.kinetic),
                    .potential = ledger->initial_potential + sum_total(held.potential),
                    .elastic = held.elastic,
                    .heat = lasting->friction_loss,
                    .lost = lost,
                    .momentum = ledger->result->momentum.final};
}
