#include "sim/motion/motion.h"

#include "base/maths.h"

static double angle_turned(const ColdDisc *body, double elapsed)
{
    return (body->spin + body->spin_rate * elapsed / 2) * elapsed;
}

/* Of a body that has DISC_TURNS. Its `angle` is that turned since the anchor. */
static Motion centre_motion_at(const World *world, int leader, double time)
{
    const ColdDisc *body = &world->cold[leader];
    double elapsed = time - world->discs[leader].since;
    if (body->trajectory) {
        Curve velocity = curve_derivative(&body->trajectory->centre);
        Curve acceleration = curve_derivative(&velocity);
        Series spin = series_derivative(&body->trajectory->angle);
        Series spin_rate = series_derivative(&spin);
        return (Motion){.position = curve_at(&body->trajectory->centre, elapsed),
                        .velocity = curve_at(&velocity, elapsed),
                        .acceleration = curve_at(&acceleration, elapsed),
                        .spin = series_at(&spin, elapsed),
                        .spin_rate = series_at(&spin_rate, elapsed),
                        .angle = series_at(&body->trajectory->angle, elapsed)};
    }
    Motion motion = body_motion_at(world, leader, time);
    motion.angle = angle_turned(body, elapsed);
    motion.spin = body->spin + body->spin_rate * elapsed;
    motion.spin_rate = body->spin_rate;
    return motion;
}

Motion motion_of_member_at(const World *world, int disc, double time)
{
    const ColdDisc *member = &world->cold[disc];
    Motion motion = centre_motion_at(world, world->discs[disc].body, time);
    double turned = motion.angle;
    motion.arm = turned == 0 ? member->arm : vec2_rotate(member->arm, maths_direction(turned));
    motion.angle = member->angle + turned;
    motion.position = vec2_add(motion.position, motion.arm);
    motion.velocity = vec2_add_scaled(motion.velocity, vec2_perp(motion.arm), motion.spin);
    return motion;
}

Curve motion_curve(const World *world, int disc)
{
    const Trajectory *trajectory = world->cold[world->discs[disc].body].trajectory;
    Curve arm = curve_of(&world->cold[disc].arm, 1);
    arm = curve_rotate(&arm, &trajectory->turn);
    return curve_blend(1, &trajectory->centre, 1, &arm);
}

double body_top_speed(const World *world, int body)
{
    double spin = body_spin(world, body);
    return vec2_length(world->discs[body].velocity) +
           (spin != 0 ? fabs(spin) * world->cold[body].extent : 0);
}

double body_contact_work(const World *world, int body, double time)
{
    const Disc *leader = &world->discs[body];
    if (!(leader->flags & DISC_FORCED)) {
        return 0;
    }
    const ColdDisc *cold = &world->cold[body];
    double elapsed = time - leader->since;
    Vec2 force = vec2_scale(vec2_sub(cold->acceleration, world->gravity), body_mass(world, body));
    double torque = cold->inertia * cold->spin_rate;
    return vec2_dot(force, flight_shift(leader->velocity, cold->acceleration, elapsed)) +
           torque * angle_turned(cold, elapsed);
}

static void turn_members(World *world, int body, double angle)
{
    if (angle == 0) {
        return;
    }
    Vec2 turn = maths_direction(angle);
    FOR_EACH_MEMBER (world, body, member) {
        world->cold[member].arm = vec2_rotate(world->cold[member].arm, turn);
        world->cold[member].angle += angle;
    }
}

/* Voids the events that other discs hold with this body, and adds `flags` to each member. */
static void note_change(World *world, int body, unsigned flags)
{
    FOR_EACH_MEMBER (world, body, member) {
        world->discs[member].version++;
        world->discs[member].flags |= flags;
    }
}

void body_anchor(World *world, int body)
{
    Disc *leader = &world->discs[body];
    double elapsed = world->now - leader->since;
    if (elapsed == 0) {
        return;
    }
    INVARIANT(leader->body == body && elapsed > 0);
    sum_add(&world->contact_loss, -body_contact_work(world, body, world->now));
    bool turns = leader->flags & DISC_TURNS;
    Motion motion =
        turns ? centre_motion_at(world, body, world->now) : body_motion_at(world, body, world->now);
    leader->position = motion.position;
    leader->velocity = motion.velocity;
    leader->since = world->now;
    if (turns) {
        ColdDisc *cold = &world->cold[body];
        turn_members(world, body, motion.angle);
        cold->spin = motion.spin;
        cold->spin_rate = motion.spin_rate;
        cold->acceleration = motion.acceleration;
    }
    world->fastest = greater(world->fastest, body_top_speed(world, body));
}

void body_set_velocity(World *world, int body, Vec2 velocity, double spin)
{
    body_anchor(world, body);
    INVARIANT(is_movable(world, body) && world->discs[body].body == body);
    world->discs[body].velocity = velocity;
    if (world->discs[body].flags & DISC_TURNS) {
        world->cold[body].spin = spin;
    }
    world->fastest = greater(world->fastest, body_top_speed(world, body));
    note_change(world, body, 0);
}

void body_nudge(World *world, int body, Vec2 velocity, double spin)
{
    body_set_velocity(world, body, velocity, spin);
    note_change(world, body, DISC_DISTURBED);
}

void body_set_acceleration(World *world, int body, Vec2 acceleration, double spin_rate)
{
    body_anchor(world, body);
    world->discs[body].flags |= DISC_FORCED;
    world->cold[body].acceleration = acceleration;
    world->cold[body].spin_rate = spin_rate;
    note_change(world, body, DISC_DISTURBED);
}

void body_set_free(World *world, int body)
{
    body_anchor(world, body);
    world->discs[body].flags &= ~(unsigned)DISC_FORCED;
    world->cold[body].spin_rate = 0;
    note_change(world, body, 0);
}

void body_displace(World *world, int body, Vec2 shift, double angle)
{
    body_anchor(world, body);
    world->discs[body].position = vec2_add(world->discs[body].position, shift);
    turn_members(world, body, angle);
    world->cold[body].shift = shift;
    world->cold[body].turn = angle;
    sum_add(&world->correction, -body_mass(world, body) * vec2_dot(world->gravity, shift));
    note_change(world, body, DISC_DISTURBED);
}
