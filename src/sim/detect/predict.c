#include "sim/detect/predict.h"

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

/* How far ahead the disc's neighbours can be relied on, up to `wait`. */
static inline __attribute__((always_inline)) double horizon(const World *world, int disc,
                                                            const Motion *motion, double wait)
{
    double range = grid_roaming_range(world, disc);
    if (isfinite(range)) {
        Vec2 offset = vec2_sub(motion->position, world->discs[disc].home);
        double whirl = motion_whirl(world, motion);
        wait = lesser(wait, time_to_leave_range(offset.x, motion->velocity.x,
                                                motion->acceleration.x, whirl, range));
        wait = lesser(wait, time_to_leave_range(offset.y, motion->velocity.y,
                                                motion->acceleration.y, whirl, range));
    }
    return world->now + wait;
}

/* Keeps only what a free ball is nearly touching or heading for. Most neighbours are neither, and
 * sifting them without a branch is the greater part of the simulator's speed. */
static int sift_for_free_ball(const World *world, const Disc *self, const Motion *motion,
                              double margin, Neighbours neighbours)
{
    const Vec2 gravity = world->gravity;
    const double now = world->now;
    const bool falls = !vec2_is_zero(gravity);
    const Vec2 position = motion->position;
    const Vec2 velocity = motion->velocity;
    const double own_reach = self->radius * (1 + 1e-6) + 4 * margin;
    int kept = 0;
    for (int i = 0; i < neighbours.count; i++) {
        int collider = neighbours.colliders[i];
        neighbours.colliders[kept] = collider;
        if (is_wall(world, collider) || (world->discs[collider].flags & DISC_SPECIAL)) {
            kept++;
            continue;
        }
        const Disc *other = &world->discs[collider];
        double flown = now - other->since;
        Vec2 offset = vec2_add_scaled(vec2_sub(other->position, position), other->velocity, flown);
        Vec2 closing = vec2_sub(velocity, other->velocity);
        if (falls) {
            offset = vec2_add_scaled(offset, gravity, flown * flown / 2);
            closing = vec2_add_scaled(closing, gravity, -flown);
        }
        double reach = own_reach + other->radius;
        double miss = vec2_cross(offset, closing);
        double on_course = lesser(vec2_dot(offset, closing),
                                  vec2_dot(closing, closing) * (reach * reach) - miss * miss);
        kept += greater(on_course, reach * reach - vec2_dot(offset, offset)) > 0;
    }
    return kept;
}

/* Gravity cancels between two free balls, which leaves a quadratic. It is solved from the later of
 * their anchors, so the answer is the same to the bit whenever, and by whichever, it is asked. */
static inline void forecast_free_pair(const World *world, const Disc *a, int other, double margin,
                                      Forecast *forecast)
{
    const Disc *b = &world->discs[other];
    Vec2 gravity = world->gravity;
    double start = greater(a->since, b->since);
    double flown_a = start - a->since;
    double flown_b = start - b->since;
    Vec2 offset = vec2_sub(vec2_add(b->position, flight_shift(b->velocity, gravity, flown_b)),
                           vec2_add(a->position, flight_shift(a->velocity, gravity, flown_a)));
    Vec2 velocity = vec2_sub(vec2_add_scaled(a->velocity, gravity, flown_a),
                             vec2_add_scaled(b->velocity, gravity, flown_b));
    double reach = a->radius + b->radius;
    double clearance = vec2_dot(offset, offset) - reach * reach;
    double approach = vec2_dot(offset, velocity);
    double miss = vec2_cross(offset, velocity);
    /* Written with the miss distance, it does not cancel when the balls are far apart. */
    double discriminant = vec2_dot(velocity, velocity) * reach * reach - miss * miss;
    forecast->touching += clearance <= reach * (margin + 1e-9 * reach);
    if (lesser(approach - world_still_speed(world) * reach, discriminant) > 0) {
        double time = start + greater(clearance, 0) / (approach + sqrt(discriminant));
        bool sooner = time < forecast->time;
        forecast->partner = sooner ? other : forecast->partner;
        forecast->time = lesser(time, forecast->time);
    }
}

/* In a pile nearly every pair is plainly left alone until the next rest step: it is too far apart,
 * or it rests, stays within its speed limit and does not sink to its guard. */
static inline bool stays_quiet(const World *world, const Motion *motion, int disc, int other,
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

static inline void forecast_free_ball(const World *world, int disc, Neighbours neighbours,
                                      Forecast *forecast)
{
    const Disc *self = &world->discs[disc];
    double elapsed = world->now - self->since;
    Motion motion = {
        .position = vec2_add(self->position, flight_shift(self->velocity, world->gravity, elapsed)),
        .velocity = vec2_add_scaled(self->velocity, world->gravity, elapsed),
        .acceleration = world->gravity};
    double margin = 4 * contact_precision(motion.position, self->radius);
    forecast->time = horizon(world, disc, &motion, INFINITY);
    for (int i = 0, count = sift_for_free_ball(world, self, &motion, margin, neighbours); i < count;
         i++) {
        int collider = neighbours.colliders[i];
        if (!is_wall(world, collider) && !(world->discs[collider].flags & DISC_SPECIAL)) {
            forecast_free_pair(world, self, collider, margin, forecast);
        } else {
            Forecast general = *forecast; /* keeps the common case's copy in registers */
            forecast_any_pair(world, disc, collider, NULL, &general);
            *forecast = general;
        }
    }
}

static __attribute__((noinline)) Forecast forecast_any_disc(World *world, int disc,
                                                            Neighbours neighbours)
{
    unsigned flags = world->discs[world->discs[disc].body].flags;
    bool is_stepped = (flags & DISC_FORCED) && !(flags & DISC_ASLEEP);
    Motion motion = motion_at(world, disc, world->now);
    Forecast forecast = {
        .time = horizon(world, disc, &motion, is_stepped ? 1.001 * world->rest_step : INFINITY),
        .partner = NOTHING};
    bool rests = world->discs[disc].flags & DISC_RESTING;
    double span = lesser(forecast.time - world->now, world->model->duration);
    if (rests) {
        neighbours = grid_sift(world, disc, neighbours, span);
        contact_graph_note(world, disc);
    }
    for (int i = 0; i < neighbours.count; i++) {
        int collider = neighbours.colliders[i];
        const RestingContact *held = rests ? contact_graph_find_noted(world, disc, collider) : NULL;
        if (!rests || !contact_is_plain(world, disc, collider) ||
            !((held && held->b == disc && world->predicts_all_resting) ||
              stays_quiet(world, &motion, disc, collider, held, span))) {
            forecast_any_pair(world, disc, collider, held, &forecast);
        }
    }
    return forecast;
}

int predict_disc(World *world, int disc)
{
    Disc *self = &world->discs[disc];
    if ((self->flags & DISC_FIXED) || world->in_pieces) {
        return 0;
    }
    Neighbours neighbours = grid_neighbours(world, disc);
    Forecast forecast = {.partner = NOTHING};
    if (!(self->flags & DISC_SPECIAL) && world->model->method == METHOD_EXACT) {
        forecast_free_ball(world, disc, neighbours, &forecast);
    } else {
        forecast = forecast_any_disc(world, disc, neighbours);
    }
    self->partner = forecast.partner;
    self->partner_version =
        world->discs[is_wall(world, forecast.partner) ? disc : forecast.partner].version;
    queue_set(&world->queue, disc, greater(forecast.time, world->now));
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
