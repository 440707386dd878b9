#include "verify/flight.h"

#include "verify/geometry.h"

/* How far the ball is from where the mean of its two velocities would have taken it. */
static inline double distance_astray(const Launch *launch, const Observation *observation)
{
    Vec2 moved = vec2_scale(vec2_add(launch->velocity, observation->velocity),
                            (observation->time - launch->time) / 2);
    return measure_rough_length(vec2_sub(vec2_sub(observation->position, launch->position), moved));
}

static void record_leak(Verification *result, const Launch *launch, const Observation *observation,
                        double share, double blur)
{
    Finding finding = {share, USUAL_LIMIT, observation->time, launch->collision, observation->ball,
                       -1,    -1};
    measure_record(&result->checks[CHECK_MOMENTUM_LEDGER], &finding);

    Vec2 gravity = result->model->gravity;
    double before = vec2_dot(launch->velocity, launch->velocity) / 2;
    double after = vec2_dot(observation->velocity, observation->velocity) / 2;
    double work = vec2_dot(gravity, vec2_sub(observation->position, launch->position));
    finding.value = measure_share(after - before - work, greater(before, after),
                                  vec2_length(gravity) * blur, USUAL_LIMIT);
    if (finding.value > USUAL_LIMIT) {
        measure_record(&result->checks[CHECK_ENERGY_LEDGER], &finding);
    }
}

bool flight_check(Verification *result, const Launch *launch, const Observation *observation,
                  double blur)
{
    Vec2 gravity = result->model->gravity;
    double elapsed = observation->time - launch->time;
    Vec2 expected = vec2_add_scaled(launch->velocity, gravity, elapsed);
    double slip = measure_rough_length(vec2_sub(observation->velocity, expected));
    double speed = measure_rough_length(launch->velocity) + measure_rough_length(expected);
    double speed_rounding = ROUNDING * measure_rough_length(gravity) * observation->time;
    double astray = distance_astray(launch, observation);
    double reach = speed * elapsed + result->model->balls.items[observation->ball].radius;
    if (slip <= greater(USUAL_LIMIT * speed, speed_rounding) &&
        astray <= greater(USUAL_LIMIT * reach, blur)) {
        return true;
    }
    double share = greater(measure_share(slip, speed, speed_rounding, USUAL_LIMIT),
                           measure_share(astray, reach, blur, USUAL_LIMIT));
    record_leak(result, launch, observation, share, blur);
    return false;
}

static bool coasts(const Leg *leg)
{
    return measure_rough_length(leg->acceleration) * leg->steady <=
           DRIFT_LIMIT * measure_rough_length(leg->velocity);
}

Leg flight_leg(const Model *model, const Launch *launch, const Observation *observation,
               double blur)
{
    Leg leg = {.ball = observation->ball,
               .resting = observation->resting,
               .collision = launch->collision,
               .end = observation->time,
               .position = observation->position,
               .velocity = observation->velocity};
    double elapsed = observation->time - launch->time;
    double slack = greater(blur, USUAL_LIMIT / 10 * model->balls.items[observation->ball].radius);
    if (elapsed > 0 && distance_astray(launch, observation) <= slack) {
        leg.resting |= launch->resting;
        leg.length = leg.steady = elapsed;
        leg.acceleration =
            vec2_scale(vec2_sub(observation->velocity, launch->velocity), 1 / elapsed);
        leg.steady += coasts(&leg) && !launch->has_bounced ? launch->coasted : 0;
    }
    return leg;
}

void flight_resume(Launch *launch, const Leg *leg, double steps_per_second)
{
    launch->hits = (float)launch_hits(launch, leg->end, steps_per_second);
    launch->time = leg->end;
    launch->position = leg->position;
    launch->velocity = leg->velocity;
    launch->has_bounced = false;
    launch->coasted = coasts(leg) ? leg->steady : 0;
}

/* Two things that were well apart, with nothing pressing them together since, have simply met. So
 * do two balls that slide along a floor, however slowly. */
static double limit_after(Clearance before, Vec2 pressing, double elapsed)
{
    bool met_freely = elapsed > 0 && before.gap > RESTING_LIMIT * before.size &&
                      vec2_length(pressing) * elapsed * elapsed <= USUAL_LIMIT * before.size;
    return met_freely ? USUAL_LIMIT : RESTING_LIMIT;
}

double leg_overlap_limit(const Model *model, const Leg *a, const Leg *b)
{
    if (!a->resting && !b->resting) {
        return USUAL_LIMIT;
    }
    double start = greater(a->end - a->steady, b->end - b->steady);
    Clearance before =
        clearance_of_balls(&model->balls.items[a->ball], &model->balls.items[b->ball],
                           vec2_sub(leg_position(b, start), leg_position(a, start)));
    /* A ball that rests on nothing is in free fall, whatever holds up the other. */
    Vec2 pressing =
        a->resting && b->resting ? vec2_sub(a->acceleration, b->acceleration) : vec2(0, 0);
    return limit_after(before, pressing, lesser(a->end, b->end) - start);
}

double leg_wall_overlap_limit(const Model *model, const Leg *leg, const Wall *wall)
{
    if (!leg->resting) {
        return USUAL_LIMIT;
    }
    Clearance before = clearance_of_wall(&model->balls.items[leg->ball],
                                         leg_position(leg, leg->end - leg->steady), wall);
    return limit_after(before, leg->acceleration, leg->steady);
}

Leg leg_of_peg(const Model *model, int peg, const Leg *leg)
{
    return (Leg){.ball = peg,
                 .resting = leg->resting,
                 .end = leg->end,
                 .length = leg->length,
                 .steady = leg->steady,
                 .position = model->balls.items[peg].position};
}
