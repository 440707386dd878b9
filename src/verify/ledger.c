#include "verify/ledger.h"

#include "verify/measure.h"

/* What the balls hold. Potential energy is counted from where each began, since that from the
 * origin may dwarf everything that happens. */
typedef struct {
    Sum kinetic, potential;
    VectorSum momentum;
    double potential_scale, momentum_scale;
} Holdings;

static void vector_add(VectorSum *sum, Vec2 term)
{
    sum_add(&sum->x, term.x);
    sum_add(&sum->y, term.y);
}

static Vec2 vector_total(VectorSum sum)
{
    return vec2(sum_total(sum.x), sum_total(sum.y));
}

static inline void hold(Holdings *held, const Ball *ball, const BallState *state, Vec2 gravity)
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

Ledger ledger_open(Verification *result)
{
    const Model *model = result->model;
    Holdings held = {0};
    Sum mass = {0}, potential = {0};
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        if (!ball->fixed) {
            BallState state = {.position = ball->position, .velocity = ball->velocity};
            hold(&held, ball, &state, model->gravity);
            sum_add(&mass, ball->mass);
            sum_add(&potential, -ball->mass * vec2_dot(model->gravity, ball->position));
        }
    }
    result->energy.initial = sum_total(held.kinetic) + sum_total(potential);
    result->momentum.initial = vector_total(held.momentum);
    return (Ledger){.result = result,
                    .mass = sum_total(mass),
                    .initial_kinetic = sum_total(held.kinetic),
                    .initial_potential = sum_total(potential),
                    .energy_scale = sum_total(held.kinetic),
                    .momentum_scale = held.momentum_scale};
}

void ledger_add_group(Ledger *ledger, const ImpactGroup *group, const Assessment *assessment)
{
    sum_add(&ledger->impact_loss, assessment->expected_loss + assessment->released);
    if (group->impacts[0].kind != IMPACT_EXPLOSION) {
        sum_add(&ledger->released, assessment->released);
    }
    ledger->energy_scale = greater(assessment->energy_before, ledger->energy_scale);
    if (!vec2_is_zero(assessment->wall_impulse)) {
        vector_add(&ledger->walls, assessment->wall_impulse);
        ledger->wall_impulses += measure_rough_length(assessment->wall_impulse);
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
                             RestingLedger resting, double blur)
{
    const Model *model = ledger->result->model;
    EnergyLedger *energy = &ledger->result->energy;
    double kinetic = sum_total(held->kinetic), climbed = sum_total(held->potential);
    energy->final = kinetic + (ledger->initial_potential + climbed);
    energy->impact_loss = sum_total(ledger->impact_loss);
    energy->released = sum_total(ledger->released);
    energy->contact_loss = resting.loss;
    energy->correction = resting.correction;
    double lost = energy->impact_loss + resting.loss - energy->released - resting.correction;
    energy->residual = kinetic - ledger->initial_kinetic + climbed + lost;

    ledger->energy_scale = greater(greater(kinetic, held->potential_scale), ledger->energy_scale);
    energy->scale = greater(ledger->energy_scale, energy->released);
    /* A height is rounded anew at each step or impact, and the errors add as a random walk does. */
    double roundings = 1 + time / model->timestep + (double)ledger->result->collisions.total;
    double rounding = ledger->mass * vec2_length(model->gravity) * blur * sqrt(roundings);
    record_residual(ledger, CHECK_ENERGY_LEDGER, time,
                    measure_share(energy->residual, energy->scale, rounding, USUAL_LIMIT));
    return lost;
}

static void balance_momentum(Ledger *ledger, double time, const Holdings *held, Vec2 resting)
{
    MomentumLedger *momentum = &ledger->result->momentum;
    momentum->final = vector_total(held->momentum);
    momentum->gravity = vec2_scale(ledger->result->model->gravity, ledger->mass * time);
    momentum->walls = vector_total(ledger->walls);
    momentum->resting = resting;
    momentum->external = vec2_add(vec2_add(momentum->gravity, resting), momentum->walls);
    momentum->residual =
        vec2_distance(momentum->final, vec2_add(momentum->initial, momentum->external));

    ledger->momentum_scale = greater(held->momentum_scale, ledger->momentum_scale);
    double scale = greater(ledger->momentum_scale, vec2_length(momentum->gravity));
    record_residual(
        ledger, CHECK_MOMENTUM_LEDGER, time,
        measure_share(momentum->residual, scale, ROUNDING * ledger->wall_impulses, USUAL_LIMIT));
}

Totals ledger_balance(Ledger *ledger, double time, const BallState *states, RestingLedger resting,
                      double blur)
{
    const Model *model = ledger->result->model;
    Holdings held = {0};
    for (int i = 0; i < model->balls.count; i++) {
        if (!model->balls.items[i].fixed) {
            hold(&held, &model->balls.items[i], &states[i], model->gravity);
        }
    }
    book_explosions(ledger, time);
    double lost = balance_energy(ledger, time, &held, resting, blur);
    balance_momentum(ledger, time, &held, resting.impulse);
    return (Totals){.time = time,
                    .kinetic = sum_total(held.kinetic),
                    .potential = ledger->initial_potential + sum_total(held.potential),
                    .lost = lost,
                    .momentum = ledger->result->momentum.final};
}
