#include "verify/flight.h"

#include "verify/measure.h"

/* How far the ball is from where the mean of its two velocities would have taken it. */
static inline double distance_astray(const Launch *launch, const Sighting *sighting)
{
    Vec2 moved = vec2_scale(vec2_add(launch->velocity, sighting->velocity),
                            (sighting->time - launch->time) / 2);
    return measure_rough_length(vec2_sub(vec2_sub(sighting->position, launch->position), moved));
}

static void record_leak(Verification *result, const Launch *launch, const Sighting *sighting,
                        double share, double blur)
{
    Finding finding = {share, USUAL_LIMIT, sighting->time, launch->collision, sighting->ball,
                       -1,    -1};
    measure_record(&result->checks[CHECK_MOMENTUM_LEDGER], &finding);

    Vec2 gravity = result->model->gravity;
    double before = vec2_dot(launch->velocity, launch->velocity) / 2;
    double after = vec2_dot(sighting->velocity, sighting->velocity) / 2;
    double work = vec2_dot(gravity, vec2_sub(sighting->position, launch->position));
    finding.value = measure_share(after - before - work, greater(before, after),
                                  vec2_length(gravity) * blur, USUAL_LIMIT);
    if (finding.value > USUAL_LIMIT) {
        measure_record(&result->checks[CHECK_ENERGY_LEDGER], &finding);
    }
}

bool flight_check(Verification *result, const Launch *launch, const Sighting *sighting, double blur)
{
    Vec2 gravity = result->model->gravity;
    double elapsed = sighting->time - launch->time;
    Vec2 expected = vec2_add_scaled(launch->velocity, gravity, elapsed);
    double slip = measure_rough_length(vec2_sub(sighting->velocity, expected));
    double speed = measure_rough_length(launch->velocity) + measure_rough_length(expected);
    double speed_rounding = ROUNDING * measure_rough_length(gravity) * sighting->time;
    double astray = distance_astray(launch, sighting);
    double reach = speed * elapsed + result->model->balls.items[sighting->ball].radius;
    if (slip <= greater(USUAL_LIMIT * speed, speed_rounding) &&
        astray <= greater(USUAL_LIMIT * reach, blur)) {
        return true;
    }
    double share = greater(measure_share(slip, speed, speed_rounding, USUAL_LIMIT),
                           measure_share(astray, reach, blur, USUAL_LIMIT));
    record_leak(result, launch, sighting, share, blur);
    return false;
}

static bool coasts(const Leg *leg)
{
    return measure_rough_length(leg->acceleration) * leg->steady <=
           DRIFT_LIMIT * measure_rough_length(leg->velocity);
}

Leg flight_leg(const Model *model, const Launch *launch, const Sighting *sighting, double blur)
{
    Leg leg = {.ball = sighting->ball,
               .resting = sighting->resting,
               .collision = launch->collision,
               .end = sighting->time,
               .position = sighting->position,
               .velocity = sighting->velocity};
    double elapsed = sighting->time - launch->time;
    double slack = greater(blur, USUAL_LIMIT / 10 * model->balls.items[sighting->ball].radius);
    if (elapsed > 0 && distance_astray(launch, sighting) <= slack) {
        leg.resting |= launch->resting;
        leg.length = leg.steady = elapsed;
        leg.acceleration = vec2_scale(vec2_sub(sighting->velocity, launch->velocity), 1 / elapsed);
        leg.steady += coasts(&leg) ? launch->coasted : 0;
    }
    return leg;
}

Launch flight_resume(const Leg *leg)
{
    return (Launch){.time = leg->end,
                    .position = leg->position,
                    .velocity = leg->velocity,
                    .collision = leg->collision,
                    .coasted = coasts(leg) ? leg->steady : 0};
}
