#include "sim/impact/pulses.h"

#include <string.h>

#include "base/maths.h"
#include "platform/system.h"
#include "sim/detect/shapes.h"
#include "sim/motion/rigid.h"

/* Rounded coordinates tilt a normal by more than they blur a speed. */
#define HEAD_ON_SHARE 1e-10

/* One impact of the recorded group. */
typedef struct {
    const Impact *impact;
    int a, b;        /* a disc, and a collider or NOTHING */
    double approach; /* along the normal */
    Vec2 parting;    /* the change in b's velocity relative to a's */
} Hit;

void pulses_save_state(World *world)
{
    size_t count = (size_t)world->disc_count;
    if (!world->saved_discs) {
        world->saved_discs = system_allocate_table(count, sizeof(Disc));
        world->saved_cold = memory_allocate(count, sizeof(ColdDisc));
    }
    memcpy(world->saved_discs, world->discs, count * sizeof(Disc));
    memcpy(world->saved_cold, world->cold, count * sizeof(ColdDisc));
}

static void restore_state(World *world)
{
    memcpy(world->discs, world->saved_discs, (size_t)world->disc_count * sizeof(Disc));
    memcpy(world->cold, world->saved_cold, (size_t)world->disc_count * sizeof(ColdDisc));
}

static Vec2 velocity_at_point(const ImpactBall *ball, Vec2 point, bool after)
{
    return vec2_add_scaled(after ? ball->velocity_after : ball->velocity_before,
                           vec2_perp(vec2_sub(point, ball->position)),
                           after ? ball->spin_after : ball->spin_before);
}

static Hit hit_of(const World *world, const Impact *impact)
{
    const ImpactBall *balls = world->group_balls.items;
    Vec2 relative[2];
    for (int after = 0; after < 2; after++) {
        Vec2 others = impact->b >= 0 ? velocity_at_point(&balls[impact->b], impact->point, after)
                                     : vec2(0, 0);
        relative[after] =
            vec2_sub(others, velocity_at_point(&balls[impact->a], impact->point, after));
    }
    int other = impact->b >= 0 ? balls[impact->b].ball : impact->peg;
    return (Hit){.impact = impact,
                 .a = world->disc_of_ball[balls[impact->a].ball],
                 .b = other >= 0          ? world->disc_of_ball[other]
                      : impact->wall >= 0 ? world->disc_count + impact->wall
                                          : NOTHING,
                 .approach = -vec2_dot(relative[0], impact->normal),
                 .parting = vec2_sub(relative[1], relative[0])};
}

/* The deepest squash, as a share of the approach speed times the duration. It comes when 1 / (1 +
 * e) of the impulse has been given: at the share s of the time, it is s less (1 + e) times the area
 * under pulse_delivered. */
static double squash_share(PulseShape shape, double e)
{
    double given = 1 / (1 + e);
    double share = given;
    double area = given * given / 2;
    if (shape == PULSE_SINE) {
        Vec2 phase = vec2(1 - 2 * given, 2 * sqrt(given * (1 - given)));
        share = maths_angle(phase) / MATHS_PI;
        area = share / 2 - phase.y / (2 * MATHS_PI);
    } else if (shape == PULSE_TRIANGLE) {
        double edge = sqrt(lesser(given, 1 - given) / 2);
        share = given <= 0.5 ? edge : 1 - edge;
        area = 2 * edge * edge * edge / 3 + greater(share - 0.5, 0);
    }
    return share - area / given;
}

static Pulse time_pulse(const ContactLaw *law, const Hit *hit, Vec2 impulse)
{
    double size = vec2_length(impulse);
    double change = vec2_length(hit->parting);
    if (size == 0 || change == 0) {
        return (Pulse){.impulse = impulse};
    }
    double peak_share = pulse_profile(law->shape, 0.5);
    /* What flies apart from rest covers its distance at half its last speed, as in a barrel. */
    double squash_rate = hit->impact->kind == IMPACT_EXPLOSION || hit->impact->kind == IMPACT_GRAB
                             ? change / 2
                             : hit->approach * squash_share(law->shape, hit->impact->restitution);
    double normal_change = vec2_dot(hit->parting, hit->impact->normal);
    double mass =
        normal_change > 0 ? greater(hit->impact->impulse, 0) / normal_change : size / change;
    const double durations[] = {
        [CONTACT_TIME] = law->value,
        [CONTACT_FORCE] = size / law->value,
        [CONTACT_PEAK] = peak_share * size / law->value,
        [CONTACT_DISTANCE] = squash_rate > 0 ? law->value / squash_rate : 0,
        [CONTACT_STIFFNESS] = MATHS_PI * sqrt(mass / law->value),
    };
    double duration = durations[law->measure];
    double force = duration > 0 ? size / duration : 0;
    return (Pulse){.impulse = impulse,
                   .duration = duration,
                   .force = force,
                   .peak = peak_share * force,
                   .squash = greater(squash_rate, 0) * duration};
}

static bool is_hung(const World *world, int collider)
{
    for (int i = 0; is_movable(world, collider) && i < world->model->strings.count; i++) {
        int hung = world->disc_of_ball[world->model->strings.items[i].ball];
        if (world->saved_discs[hung].body == world->saved_discs[collider].body) {
            return true;
        }
    }
    return false;
}

static Vec2 acceleration_before(const World *world, int collider)
{
    return is_movable(world, collider)
               ? world->saved_cold[world->saved_discs[collider].body].acceleration
               : vec2(0, 0);
}

/* Two that stick may end without spin, though one of them would have turned on the way. */
static bool is_off_centre(const World *world, int collider, Vec2 change)
{
    if (!is_movable(world, collider) ||
        world->saved_cold[world->saved_discs[collider].body].inertia == 0) {
        return false;
    }
    Vec2 arm = world->saved_cold[collider].arm;
    return fabs(vec2_cross(arm, change)) > HEAD_ON_SHARE * vec2_length(arm) * world->fastest;
}

static bool would_turn(const World *world, const Hit *hit, double duration)
{
    double noise = HEAD_ON_SHARE * world->fastest;
    for (int i = 0; i < world->group_balls.count; i++) {
        const ImpactBall *ball = &world->group_balls.items[i];
        int disc = world->disc_of_ball[ball->ball];
        double reach = world->discs[disc].radius + vec2_length(world->cold[disc].arm);
        bool spins_unseen =
            world_ball(world, disc)->shape == SHAPE_BALL && vec2_is_zero(world->cold[disc].arm);
        double spin = fabs(ball->spin_after - ball->spin_before) +
                      (spins_unseen ? 0 : fabs(ball->spin_before));
        if (spin * reach > noise) {
            return true;
        }
    }
    if (is_off_centre(world, hit->a, hit->parting) || is_off_centre(world, hit->b, hit->parting)) {
        return true;
    }
    Contact contact = shapes_contact(world, hit->a, hit->b);
    Vec2 across = vec2_perp(hit->impact->normal);
    Vec2 drift = vec2_sub(acceleration_before(world, hit->a), acceleration_before(world, hit->b));
    const ImpactBall *balls = world->group_balls.items;
    Vec2 sliding =
        vec2_sub(balls[hit->impact->a].velocity_before,
                 hit->impact->b >= 0 ? balls[hit->impact->b].velocity_before : vec2(0, 0));
    return contact.curvature > 0 &&
           (is_hung(world, hit->a) || is_hung(world, hit->b) ||
            fabs(vec2_dot(sliding, across)) + fabs(vec2_dot(drift, across)) * duration > noise);
}

static bool is_in_contact_pulse(const World *world, int disc)
{
    for (int i = 0; i < world->pulses.count; i++) {
        const ActivePulse *pulse = &world->pulses.items[i];
        if (!pulse->push && (pulse->a == disc || pulse->b == disc)) {
            return true;
        }
    }
    return false;
}

/* Every shape of pulse is symmetric, so a body covers the mean of its two velocities times the
 * duration, and gets no farther meanwhile than that or half its first. */
static bool would_meet_third(const World *world, const Hit *hit, const ImpactBall *ball,
                             double duration)
{
    int disc = world->disc_of_ball[ball->ball];
    Vec2 change = vec2_sub(ball->velocity_after, ball->velocity_before);
    for (int collider = 0; collider < world_collider_count(world); collider++) {
        bool is_the_pair =
            (disc == hit->a && collider == hit->b) || (disc == hit->b && collider == hit->a);
        if (is_the_pair || !world_can_hit(world, disc, collider)) {
            continue;
        }
        Contact contact = shapes_contact(world, disc, collider);
        double before = contact.closing - vec2_dot(change, contact.normal);
        double pressing = contact_touches(&contact) ? 0 : greater(contact.pressing, 0);
        double speed = greater(before + contact.closing, before) / 2 + pressing * duration / 2;
        if (speed > world_noise_speed(world) && speed * duration > contact.gap) {
            return true;
        }
    }
    return is_in_contact_pulse(world, disc);
}

/* Why the group must stay instant, or NULL. */
static const char *find_hindrance(const World *world, const Hit *hit, double duration)
{
    static const char third_body[] = "a third body would join in";
    if (world->group_impacts.count > 1) {
        return third_body;
    }
    if (hit->impact->kind == IMPACT_GRAB || would_turn(world, hit, duration)) {
        return "the line of centres would turn";
    }
    for (int i = 0; i < world->group_balls.count; i++) {
        if (would_meet_third(world, hit, &world->group_balls.items[i], duration)) {
            return third_body;
        }
    }
    return NULL;
}

/* An endless wall is a cushion of any depth. */
static double room_to_squash(const World *world, const Hit *hit)
{
    if (is_wall(world, hit->b) && world_wall(world, hit->b)->kind != WALL_SEGMENT) {
        return INFINITY;
    }
    double depths[2] = {0};
    for (int end = 0; end < 2 && !is_wall(world, end ? hit->b : hit->a); end++) {
        Vec2 centre = motion_at(world, end ? hit->b : hit->a, world->now).position;
        depths[end] = fabs(vec2_dot(vec2_sub(hit->impact->point, centre), hit->impact->normal));
    }
    return depths[0] + depths[1] +
           (hit->impact->kind == IMPACT_STICK ? greater(depths[0], depths[1]) : 0);
}

static void start_contact(World *world, const Hit *hit, Pulse *pulse)
{
    const ContactLaw *law = &world->model->contact;
    const char *names[] = {world_collider_name(world, hit->a), world_collider_name(world, hit->b)};
    double time = world_absolute_time(world, world->now);
    const char *hindrance = find_hindrance(world, hit, pulse->duration);
    if (hindrance) {
        if (!world->has_warned_of_instant) {
            diagnostics_warning(
                world->diagnostics, law->place,
                "the hit of %s and %s at %.3g s stays instant, like any other of its "
                "kind, since %s meanwhile; its mean force is still reported, and a "
                "lone head-on hit shows the squash",
                names[0], names[1], time, hindrance);
        }
        world->has_warned_of_instant = true;
        return;
    }
    double room = room_to_squash(world, hit);
    if (pulse->squash >= room) {
        world_refuse(
            world, law->place,
            "this contact would squash %s and %s through each other: by %.3g m at %.3g s, "
            "where there is room for %.3g m; make it shorter or harder, or the bodies larger",
            names[0], names[1], pulse->squash, time, room);
        return;
    }
    pulse->lasts = true;
    restore_state(world);
    ARRAY_PUSH(&world->pulses, (ActivePulse){.a = hit->a,
                                             .b = hit->b,
                                             .normal = hit->impact->normal,
                                             .along = pulse->impulse,
                                             .parting = hit->parting,
                                             .sticks = hit->impact->kind == IMPACT_STICK,
                                             .shape = law->shape,
                                             .duration = pulse->duration,
                                             .peak = pulse->peak});
}

static Pulse start_push(World *world, const Hit *hit)
{
    const Push *push = &world->model->pushes.items[hit->impact->entry];
    Vec2 impulse = vec2_scale(push->direction, push->impulse);
    restore_state(world);
    ARRAY_PUSH(&world->pulses,
               (ActivePulse){.a = hit->a,
                             .b = NOTHING,
                             .push = push,
                             .along = push->graph.count > 0 ? push->direction : impulse,
                             .shape = push->shape,
                             .duration = push->duration,
                             .peak = push_peak(push)});
    return (Pulse){.lasts = true,
                   .impulse = impulse,
                   .duration = push->duration,
                   .force = fabs(push->impulse) / push->duration,
                   .peak = push_peak(push)};
}

void pulses_spread(World *world, bool plastic)
{
    const ContactLaw *law = &world->model->contact;
    Hit first = hit_of(world, &world->group_impacts.items[0]);
    if (first.impact->kind == IMPACT_PUSH) {
        world->group_pulses.items[0] = start_push(world, &first);
        return;
    }
    for (int i = 0; i < world->group_impacts.count; i++) {
        Hit hit = hit_of(world, &world->group_impacts.items[i]);
        Pulse *pulse = &world->group_pulses.items[i];
        if (hit.impact->kind != IMPACT_SNAP) {
            *pulse = time_pulse(law, &hit, pulse->impulse);
        }
    }
    Pulse *pulse = &world->group_pulses.items[0];
    if (!plastic && pulse->duration > 0 && first.impact->kind != IMPACT_EXPLOSION) {
        start_contact(world, &first, pulse);
    }
}

/* The stretch of its force that it is on: straight between two knots, unless it is a sine. */
static void find_stretch(const ActivePulse *pulse, Knot *from, Knot *to)
{
    if (pulse->push && pulse->push->graph.count > 1) {
        const Knot *knot = &pulse->push->graph.items[1];
        while (knot->time <= pulse->elapsed &&
               knot < &pulse->push->graph.items[pulse->push->graph.count - 1]) {
            knot++;
        }
        *from = knot[-1];
        *to = knot[0];
        return;
    }
    double middle = pulse->duration / 2;
    double edge = pulse->shape == PULSE_CONSTANT ? 1 / pulse->duration : 0;
    *from = (Knot){0, edge};
    *to = (Knot){pulse->duration, edge};
    if (pulse->shape == PULSE_TRIANGLE) {
        *(pulse->elapsed < middle ? to : from) = (Knot){middle, 1 / middle};
    }
}

double pulse_rate_term(const ActivePulse *pulse, int k)
{
    if (pulse->shape == PULSE_SINE && !(pulse->push && pulse->push->graph.count > 1)) {
        double frequency = MATHS_PI / pulse->duration;
        Vec2 term = vec2_scale(maths_direction_degrees(180 * (pulse->elapsed / pulse->duration)),
                               frequency / 2);
        for (int j = 1; j <= k; j++) {
            term = vec2_scale(vec2_perp(term), frequency / j);
        }
        return term.y;
    }
    Knot from, to;
    find_stretch(pulse, &from, &to);
    double slope = (to.force - from.force) / (to.time - from.time);
    return k == 0 ? from.force + slope * (pulse->elapsed - from.time) : k == 1 ? slope : 0;
}

static double next_corner(const ActivePulse *pulse)
{
    Knot from, to;
    find_stretch(pulse, &from, &to);
    return to.time > pulse->elapsed ? lesser(to.time, pulse->duration) : pulse->duration;
}

double pulse_time_to_corner(const ActivePulse *pulse)
{
    return next_corner(pulse) - pulse->elapsed;
}

/* Two bodies that are sticking must end with one velocity, even if a third has hit them since. */
void pulses_aim(World *world)
{
    for (int i = 0; i < world->pulses.count; i++) {
        ActivePulse *pulse = &world->pulses.items[i];
        double left = 1 - pulse_delivered(pulse->shape, pulse->elapsed / pulse->duration);
        if (pulse->sticks && left > 0) {
            Vec2 closing = vec2_sub(motion_at(world, pulse->a, world->now).velocity,
                                    motion_at(world, pulse->b, world->now).velocity);
            if (vec2_distance(closing, vec2_scale(pulse->parting, left)) >
                HEAD_ON_SHARE * world->fastest) {
                pulse->parting = vec2_scale(closing, 1 / left);
            }
        }
    }
}

static void end_contact(World *world, const ActivePulse *pulse)
{
    if (!pulse->sticks) {
        ARRAY_PUSH(&world->dents, (Dent){pulse->a, pulse->b, pulse->normal});
        return;
    }
    const int bodies[] = {world->discs[pulse->a].body, world->discs[pulse->b].body};
    if (bodies[0] != bodies[1]) {
        rigid_merge(world, bodies, COUNT_OF(bodies));
    }
}

static void forget_closed_dents(World *world)
{
    for (int i = world->dents.count - 1; i >= 0; i--) {
        Dent *dent = &world->dents.items[i];
        Contact contact = shapes_contact(world, dent->a, dent->b);
        if (contact.gap >= -contact.tolerance || !world_can_hit(world, dent->a, dent->b)) {
            *dent = world->dents.items[--world->dents.count];
        }
    }
}

void pulses_advance(World *world, double length)
{
    forget_closed_dents(world);
    int kept = 0;
    for (int i = 0; i < world->pulses.count; i++) {
        ActivePulse pulse = world->pulses.items[i];
        bool turns_corner = length >= pulse_time_to_corner(&pulse);
        pulse.elapsed = turns_corner ? next_corner(&pulse) : pulse.elapsed + length;
        if (pulse.elapsed < pulse.duration) {
            world->pulses.items[kept++] = pulse;
        } else if (!pulse.push) {
            end_contact(world, &pulse);
        }
    }
    world->pulses.count = kept;
}
