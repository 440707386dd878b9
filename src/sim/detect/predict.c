#include "sim/detect/predict.h"

#include "base/lanes.h"
#include "sim/detect/contact.h"
#include "sim/detect/grid.h"
#include "sim/resting/contact_graph.h"

typedef struct {
    double time;
    int partner;
    int touching;
} Forecast;

static inline double time_to_leave_range(double offset, double speed, double acceleration,
                                         double whirl, double range)
{
    if (acceleration == 0 && whirl == 0) {
        return (copysign(range, speed) - offset) / speed;
    }
    return lesser(time_to_close(range - offset, speed, whirl + acceleration),
                  time_to_close(range + offset, -speed, whirl - acceleration));
}

/* A cheap first test, which nearly every ball of a pile passes. */
static inline bool stays_in_range(Vec2 offset, const Motion *motion, double whirl, double range,
                                  double wait)
{
    double gain = (fabs(motion->acceleration.x) + fabs(motion->acceleration.y) + whirl) * wait;
    double travel = (fabs(motion->velocity.x) + fabs(motion->velocity.y) + gain) * wait;
    return greater(fabs(offset.x), fabs(offset.y)) + 1.01 * travel < range;
}

/* How far ahead the disc's neighbours can be relied on, up to `wait`. */
ALWAYS_INLINE double horizon(const World *world, int disc, const Motion *motion, double wait)
{
    double range = grid_roaming_range(world, disc);
    if (isfinite(range)) {
        Vec2 offset = vec2_sub(motion->position, world->discs[disc].home);
        double whirl = motion_whirl(world, motion);
        if (isfinite(wait) && stays_in_range(offset, motion, whirl, range, wait)) {
            return world->now + wait;
        }
        wait = lesser(wait, time_to_leave_range(offset.x, motion->velocity.x,
                                                motion->acceleration.x, whirl, range));
        wait = lesser(wait, time_to_leave_range(offset.y, motion->velocity.y,
                                                motion->acceleration.y, whirl, range));
    }
    return world->now + wait;
}

typedef struct {
    Vec2Lanes position, velocity;
    Lanes since, radius;
} Flights;

ALWAYS_INLINE Flights flights_of(const Disc *first, const Disc *second)
{
    return (Flights){vec2_lanes(first->position, second->position),
                     vec2_lanes(first->velocity, second->velocity),
                     {first->since, second->since},
                     {first->radius, second->radius}};
}

ALWAYS_INLINE Flights flights_at(const World *world, Flights flights, Lanes time, bool falls)
{
    Vec2Lanes gravity = vec2_lanes(world->gravity, world->gravity);
    Lanes flown = time - flights.since;
    Vec2Lanes mean_velocity = flights.velocity;
    if (falls) {
        mean_velocity = vec2_lanes_add_scaled(flights.velocity, gravity, flown / 2);
        flights.velocity = vec2_lanes_add_scaled(flights.velocity, gravity, flown);
    }
    flights.position = vec2_lanes_add_scaled(flights.position, mean_velocity, flown);
    return flights;
}

typedef struct {
    Lanes time;
    LaneMask touching;
} Meetings;

/* Gravity cancels between two free balls, which leaves a quadratic. It is solved from the later of
 * their anchors, so the answer is the same to the bit whenever, and by whichever, it is asked. */
ALWAYS_INLINE Meetings meet_free_balls(const World *world, Flights a, Flights b, double margin,
                                       bool falls)
{
    const Lanes zero = {0, 0};
    Lanes start = lanes_greater(a.since, b.since);
    a = flights_at(world, a, start, falls);
    b = flights_at(world, b, start, falls);
    Vec2Lanes offset = vec2_lanes_sub(b.position, a.position);
    Vec2Lanes velocity = vec2_lanes_sub(a.velocity, b.velocity);
    Lanes reach = a.radius + b.radius;
    Lanes clearance = vec2_lanes_dot(offset, offset) - reach * reach;
    Lanes approach = vec2_lanes_dot(offset, velocity);
    Lanes miss = vec2_lanes_cross(offset, velocity);
    /* Written with the miss distance, it does not cancel when the balls are far apart. */
    Lanes discriminant = vec2_lanes_dot(velocity, velocity) * reach * reach - miss * miss;
    LaneMask meets = lanes_lesser(approach - world_still_speed(world) * reach, discriminant) > 0;
    Lanes time = start + lanes_greater(clearance, zero) / (approach + lanes_sqrt(discriminant));
    return (Meetings){lanes_choose(meets, time, lanes_both(INFINITY)),
                      clearance <= reach * (margin + 1e-9 * reach)};
}

/* When the clock is set back, rounding can turn a graze that is over into a hit. */
static bool have_parted(const World *world, int disc, int other, double margin)
{
    Motion a = body_motion_at(world, disc, world->now);
    Motion b = body_motion_at(world, other, world->now);
    Vec2 offset = vec2_sub(b.position, a.position);
    double reach = world->discs[disc].radius * (1 + 1e-6) + 4 * margin + world->discs[other].radius;
    return vec2_dot(offset, vec2_sub(a.velocity, b.velocity)) <= 0 &&
           vec2_dot(offset, offset) >= reach * reach;
}

static inline void keep_sooner(Forecast *forecast, double time, int partner)
{
    forecast->partner = time < forecast->time ? partner : forecast->partner;
    forecast->time = lesser(time, forecast->time);
}

/* In a pile nearly every pair is plainly left alone until the next rest step: it is too far apart,
 * or it rests, stays within its speed limit and does not sink to its guard. */
ALWAYS_INLINE bool stays_quiet(const World *world, const Motion *motion, int disc, int other,
                               const RestingContact *held, double span)
{
    Motion others = body_motion_at(world, other, world->now);
    Contact contact = contact_of_plain(world, disc, motion, other, &others);
    double gain = greater(contact.push, 0) * span;
    double travel = greater(contact.closing + gain / 2, 0) * span;
    return (contact.gap > travel + 2 * contact.tolerance) |
           (held && contact.closing + gain <= resting_contact_limit(held) &&
            contact.gap + held->guard > travel);
}

static void forecast_any_pair(const World *world, int disc, int collider,
                              const RestingContact *held, Forecast *forecast)
{
    if (!world_can_hit(world, disc, collider)) {
        return;
    }
    double limit =
        lesser(forecast->time, world_local_time(world, world->model->duration) + world->rest_step);
    const Disc *self = &world->discs[disc];
    /* As for a free pair, searching from the anchor keeps the grid out of the answer. */
    bool from_anchor = !(self->flags & DISC_SPECIAL) && !is_movable(world, collider);
    Meeting meeting = contact_find_meeting(world, disc, collider, held,
                                           from_anchor ? self->since : world->now, limit);
    if (from_anchor && !meeting.certain) {
        meeting = contact_find_meeting(world, disc, collider, held, world->now, limit);
    }
    forecast->touching += meeting.starts_touching;
    if (meeting.time < forecast->time) {
        forecast->time = meeting.time;
        forecast->partner = meeting.certain ? collider : NOTHING;
    }
}

/* For a free ball and a neighbour that is not one, or that it seems to have met already. */
static __attribute__((noinline)) Forecast forecast_odd_pair(const World *world, int disc,
                                                            int collider, double time,
                                                            bool touching, double margin,
                                                            Forecast forecast)
{
    if (world->discs[collider].flags & DISC_SPECIAL) {
        forecast_any_pair(world, disc, collider, NULL, &forecast);
    } else if (time >= world->now || !have_parted(world, disc, collider, margin)) {
        keep_sooner(&forecast, time, collider);
        forecast.touching += touching;
    }
    return forecast;
}

/* Takes the neighbours two at a time and without a branch, which is the greater part of the
 * simulator's speed. */
ALWAYS_INLINE Forecast forecast_free_ball(const World *world, int disc, Neighbours neighbours,
                                          bool falls)
{
    const Disc *self = &world->discs[disc];
    double elapsed = world->now - self->since;
    Motion motion = {
        .position = vec2_add(self->position, flight_shift(self->velocity, world->gravity, elapsed)),
        .velocity = vec2_add_scaled(self->velocity, world->gravity, elapsed),
        .acceleration = falls ? world->gravity : vec2(0, 0)};
    double margin = 4 * contact_precision(motion.position, self->radius);
    /* An odd count is made even with the ball itself, which touches itself and meets nothing. */
    neighbours.colliders[neighbours.count] = disc;
    Forecast forecast = {.time = horizon(world, disc, &motion, INFINITY),
                         .partner = NOTHING,
                         .touching = -(neighbours.count % 2)};
    Flights own = flights_of(self, self);
    LaneMask touching = {0, 0};
    for (const int *two = neighbours.colliders, *end = two + neighbours.count; two < end;
         two += 2) {
        const Disc *first = &world->discs[two[0]];
        const Disc *second = &world->discs[two[1]];
        Meetings meetings = meet_free_balls(world, own, flights_of(first, second), margin, falls);
        if (__builtin_expect(((first->flags | second->flags) & DISC_SPECIAL) ||
                                 lesser(meetings.time[0], meetings.time[1]) < world->now,
                             0)) {
            forecast = forecast_odd_pair(world, disc, two[0], meetings.time[0],
                                         meetings.touching[0], margin, forecast);
            forecast = forecast_odd_pair(world, disc, two[1], meetings.time[1],
                                         meetings.touching[1], margin, forecast);
        } else {
            keep_sooner(&forecast, meetings.time[0], two[0]);
            keep_sooner(&forecast, meetings.time[1], two[1]);
            touching += meetings.touching;
        }
    }
    forecast.touching -= (int)(touching[0] + touching[1]);
    return forecast;
}

typedef struct {
    Motion motion;
    Forecast forecast;
    double span; /* to the horizon */
    bool rests;
} Lookout;

ALWAYS_INLINE Lookout begin_lookout(const World *world, int disc)
{
    unsigned flags = world->discs[world->discs[disc].body].flags;
    bool is_stepped = (flags & DISC_FORCED) && !(flags & DISC_ASLEEP);
    Motion motion = motion_at(world, disc, world->now);
    double time = horizon(world, disc, &motion, is_stepped ? 1.001 * world->rest_step : INFINITY);
    return (Lookout){.motion = motion,
                     .forecast = {.time = time, .partner = NOTHING},
                     .span = lesser(time - world->now, world->model->duration),
                     .rests = world->discs[disc].flags & DISC_RESTING};
}

ALWAYS_INLINE void look_at(const World *world, int disc, int collider, const RestingContact *held,
                           Lookout *lookout)
{
    if (!lookout->rests || !contact_is_plain(world, disc, collider) ||
        !stays_quiet(world, &lookout->motion, disc, collider, held, lookout->span)) {
        forecast_any_pair(world, disc, collider, held, &lookout->forecast);
    }
}

static __attribute__((noinline)) Forecast forecast_any_disc(World *world, int disc,
                                                            Neighbours neighbours)
{
    Lookout lookout = begin_lookout(world, disc);
    if (lookout.rests) {
        neighbours = grid_sift(world, disc, neighbours, lookout.span);
        contact_graph_note(world, disc);
    }
    for (int i = 0; i < neighbours.count; i++) {
        int collider = neighbours.colliders[i];
        look_at(world, disc, collider,
                lookout.rests ? contact_graph_find_noted(world, disc, collider) : NULL, &lookout);
    }
    return lookout.forecast;
}

static inline void schedule(World *world, int disc, Forecast forecast)
{
    Disc *self = &world->discs[disc];
    self->partner = forecast.partner;
    self->partner_version = world->discs[forecast.partner].version;
    queue_set(&world->queue, disc, greater(forecast.time, world->now));
}

void predict_among(World *world, int disc, const int *held, int held_count, Neighbours others)
{
    Lookout lookout = begin_lookout(world, disc);
    for (int i = 0; i < held_count; i++) {
        const RestingContact *contact = &world->resting_contacts.items[held[i]];
        look_at(world, disc, resting_contact_other_end(contact, disc), contact, &lookout);
    }
    others = grid_sift(world, disc, others, lookout.span);
    for (int i = 0; i < others.count; i++) {
        int collider = others.colliders[i];
        look_at(world, disc, collider, contact_graph_find(world, disc, collider), &lookout);
    }
    schedule(world, disc, lookout.forecast);
}

int predict_disc(World *world, int disc)
{
    const Disc *self = &world->discs[disc];
    if ((self->flags & DISC_FIXED) || world->in_pieces) {
        return 0;
    }
    Neighbours neighbours = grid_neighbours(world, disc);
    Forecast forecast;
    if ((self->flags & DISC_SPECIAL) || world->model->method != METHOD_EXACT) {
        forecast = forecast_any_disc(world, disc, neighbours);
    } else if (vec2_is_zero(world->gravity)) {
        forecast = forecast_free_ball(world, disc, neighbours, false);
    } else {
        forecast = forecast_free_ball(world, disc, neighbours, true);
    }
    schedule(world, disc, forecast);
    return forecast.touching;
}

void predict_body(World *world, int body)
{
    FOR_EACH_MEMBER (world, body, member) {
        predict_disc(world, member);
        world->events += member != body;
    }
}

void predict_all(World *world)
{
    for (int disc = 0; disc < world->disc_count; disc++) {
        predict_disc(world, disc);
    }
}
