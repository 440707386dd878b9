#include "sim/resting/resting.h"

#include "sim/impact/record.h"
#include "sim/resting/depenetrate.h"
#include "sim/resting/island.h"

/* After an impact on a resting ball, forces are worked out again at once, which keeps small scenes
 * exact. A large pile waits for the step instead, and so does a small one that is being hammered:
 * each early update spends credit, which comes back with time. */
enum {
    MOST_CONTACTS_UPDATED_EARLY = 64,
    CREDIT_PER_STEP = 128,
    MOST_CREDIT = 1024
};

struct Resting {
    double due, updated_at;
    double spent_credit;
    AwakeSet awake;
    RestStep step;
    Vec2 support; /* the force of walls and pegs since `updated_at` */
    Sum impulse[2];
    bool ever_updated;
};

Resting *resting_create(void)
{
    Resting *resting = memory_allocate(1, sizeof *resting);
    resting->due = INFINITY;
    return resting;
}

void resting_destroy(Resting *resting)
{
    awake_set_free(&resting->awake);
    ARRAY_FREE(&resting->step.bodies);
    ARRAY_FREE(&resting->step.contacts);
    free(resting);
}

void resting_shift_clock(Resting *resting, double shift)
{
    resting->due -= shift;
    resting->updated_at -= shift;
}

static double credit_spent_by_now(const World *world)
{
    const Resting *resting = world->resting;
    return greater(resting->spent_credit -
                       CREDIT_PER_STEP * (world->now - resting->updated_at) / world->rest_step,
                   0);
}

double resting_due(const World *world)
{
    const Resting *resting = world->resting;
    if (!world->forces_stale) {
        return resting->due;
    }
    bool early = resting->step.awake_contacts <= MOST_CONTACTS_UPDATED_EARLY &&
                 credit_spent_by_now(world) < MOST_CREDIT;
    return early || world->forces_urgent || isinf(resting->due) ? world->now : resting->due;
}

/* A deep pile under a hail of balls sinks faster than it is depenetrated, so the step shortens as
 * overlap passes 1.5% of a diameter. That does more than extra sweeps at the same cost. A spinning
 * body needs shorter steps too, for the same reason that strong gravity does. */
static double step_length(const World *world, const AwakeSet *awake, double overlap)
{
    double length = world->rest_step / clamp(100 * overlap / world->smallest_radius - 2, 1, 8);
    for (int i = 0; i < awake->bodies.count; i++) {
        int body = awake->bodies.items[i];
        double spin = body_spin(world, body);
        double whirl = spin * spin * world->cold[body].extent;
        if (whirl > 0) {
            length = lesser(length, sqrt(0.005 * world->smallest_radius / whirl));
        }
    }
    return length;
}

static void add_impulse(Resting *resting, Vec2 impulse)
{
    sum_add(&resting->impulse[0], impulse.x);
    sum_add(&resting->impulse[1], impulse.y);
}

static void tell_step(World *world, const RestStep *step)
{
    for (int i = 0; i < step->awake->bodies.count; i++) {
        int body = step->awake->bodies.items[i];
        const Disc *leader = &world->discs[body];
        const Vec2 centre[] = {leader->position, leader->velocity,
                               vec2_scale(body_acceleration(world, body), 0.5)};
        const double turn[] = {0, body_spin(world, body), world->cold[body].spin_rate / 2};
        record_paths(world, body, centre, turn, PARABOLA_TERMS);
    }
    record_piece(world, step->length, PARABOLA_TERMS);
}

void resting_update(World *world)
{
    Resting *resting = world->resting;
    AwakeSet *awake = &resting->awake;
    RestStep *step = &resting->step;
    add_impulse(resting, vec2_scale(resting->support, world->now - resting->updated_at));
    resting->spent_credit =
        credit_spent_by_now(world) + (world->now < resting->due ? 8 + step->awake_contacts : 0);
    resting->updated_at = world->now;
    resting->ever_updated = true;

    record_begin_piece(world);
    awake_set_gather(awake, world);
    double overlap = depenetrate(world, awake);
    double length = step_length(world, awake, overlap);
    *step = (RestStep){.awake = awake,
                       .mark = world_new_mark(world),
                       .length = length,
                       .valid_for = length,
                       .bodies = step->bodies,
                       .contacts = step->contacts};
    for (int i = 0; i < awake->bodies.count; i++) {
        island_update(world, step, awake->bodies.items[i]);
    }
    awake_set_predict(awake, world);

    if (world->listener.on_piece) {
        tell_step(world, step);
    }
    add_impulse(resting, step->stop_impulse);
    resting->support =
        vec2_add_scaled(step->wall_force, world->gravity, -sum_total(world->sleeping_mass));
    resting->due = step->awake_contacts > 0 ? world->now + step->valid_for : INFINITY;
    world->forces_stale = world->forces_urgent = false;
    world->events += awake->bodies.count;
}

RestingLedger resting_ledger(const World *world, double time)
{
    const Resting *resting = world->resting;
    Sum loss = world->contact_loss;
    for (int disc = 0; resting->ever_updated && disc < world->disc_count; disc++) {
        sum_add(&loss, -body_contact_work(world, disc, time));
    }
    Vec2 impulse = vec2(sum_total(resting->impulse[0]), sum_total(resting->impulse[1]));
    return (RestingLedger){
        .loss = sum_total(loss),
        .correction = sum_total(world->correction),
        .impulse = vec2_add_scaled(impulse, resting->support, time - resting->updated_at),
    };
}
