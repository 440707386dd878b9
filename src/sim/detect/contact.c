#include "sim/detect/contact.h"

enum {
    MOST_ADVANCES = 64
};

static Contact contact_with_wall(const Motion *motion, const Wall *wall, double radius)
{
    static const Motion still = {0};
    Vec2 from = motion->position;
    Vec2 span = vec2_sub(wall->to, wall->from);
    Vec2 offset = vec2_sub(from, wall->from);
    bool thin = wall->kind == WALL_SEGMENT;
    double precision = contact_precision(from, radius);
    Separation separation;
    if (thin && vec2_dot(offset, span) <= 0) {
        separation = separation_from_point(from, wall->from, radius);
    } else if (thin && vec2_dot(vec2_sub(from, wall->to), span) >= 0) {
        separation = separation_from_point(from, wall->to, radius);
    } else {
        Vec2 left = vec2_perp(vec2_unit(span));
        double height = vec2_dot(offset, left);
        double side = thin && height < 0 ? -1 : 1;
        separation = (Separation){vec2_scale(left, -side), height * side - radius, 0};
        precision += DBL_EPSILON * (fabs(offset.x * left.x) + fabs(offset.y * left.y));
    }
    return contact_across((Pair){0, 0}, separation, motion, &still, precision, radius);
}

static Contact measure(const World *world, int disc, const Motion *a, int collider, const Motion *b)
{
    Contact contact;
    if (is_wall(world, collider)) {
        double radius = world->discs[disc].radius;
        contact = contact_with_wall(a, world_wall(world, collider), radius);
        contact.a = disc;
        contact.b = collider;
    } else {
        contact = contact_of_plain(world, disc, a, collider, b);
    }
    if (!vec2_is_zero(a->arm) || !vec2_is_zero(b->arm)) {
        Vec2 pressing = vec2_sub(motion_point_acceleration(a), motion_point_acceleration(b));
        contact.push += motion_whirl(world, a) + motion_whirl(world, b);
        contact.pressing = vec2_dot(pressing, contact.normal) -
                           contact.sliding * contact.sliding * contact.curvature;
        contact.lever_a = vec2_cross(a->arm, contact.normal);
        contact.lever_b = vec2_cross(b->arm, contact.normal);
    }
    return contact;
}

static Motion collider_at(const World *world, int collider, double time)
{
    return is_wall(world, collider) ? (Motion){0} : motion_at(world, collider, time);
}

Contact contact_of_any(const World *world, int disc, int collider, double time)
{
    Motion a = motion_at(world, disc, time);
    Motion b = collider_at(world, collider, time);
    return measure(world, disc, &a, collider, &b);
}

Contact contact_of_any_coasted(const World *world, int disc, int collider, double elapsed)
{
    Motion ends[2] = {motion_at(world, disc, world->now), collider_at(world, collider, world->now)};
    for (int i = 0; i < 2; i++) {
        Motion *motion = &ends[i];
        double turned = motion->spin * elapsed;
        Vec2 inward = vec2_scale(motion->arm, -turned * turned / 2);
        motion->position =
            vec2_add(vec2_add_scaled(motion->position, motion->velocity, elapsed), inward);
        motion->arm =
            vec2_add(vec2_add_scaled(motion->arm, vec2_perp(motion->arm), turned), inward);
    }
    return measure(world, disc, &ends[0], collider, &ends[1]);
}

double contact_time_to_wall_end(const World *world, int disc, int collider)
{
    const Wall *wall = world_wall(world, collider);
    if (wall->kind != WALL_SEGMENT || contact_now(world, disc, collider).curvature > 0) {
        return INFINITY;
    }
    Motion motion = motion_at(world, disc, world->now);
    Vec2 along = vec2_unit(vec2_sub(wall->to, wall->from));
    double speed = vec2_dot(motion.velocity, along);
    Vec2 end = speed > 0 ? wall->to : wall->from;
    return speed != 0 ? vec2_dot(vec2_sub(end, motion.position), along) / speed : INFINITY;
}

static bool needs_attention(const World *world, const Contact *contact, double gap)
{
    if (gap <= contact->precision &&
        contact->closing > (contact->push > 0 ? 0 : world_still_speed(world))) {
        return true;
    }
    /* Pressed together, and too slow to get clear. */
    return gap <= contact->tolerance &&
           contact->closing * contact->closing < 2 * contact->push * contact->tolerance;
}

/* Both shapes are convex, so they cannot touch before the disc has crossed the line that is tangent
 * to the collider. Advancing to that crossing again and again closes in on the first contact and
 * never steps over a graze. Against a flat wall the first advance is already exact. */
Meeting contact_find_meeting(const World *world, int disc, int collider, const RestingContact *held,
                             double start, double horizon)
{
    Meeting meeting = {.time = start, .certain = true};
    Contact contact = contact_at(world, disc, collider, start);
    meeting.starts_touching = contact_touches(&contact);
    double allowance = 0;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        double gap = contact.gap + allowance;
        double closing = gap <= contact.precision ? lesser(contact.closing, 0) : contact.closing;
        double next = meeting.time + time_to_close(gap, closing, contact.push);
        if (next == meeting.time || needs_attention(world, &contact, gap)) {
            if (!held || allowance > 0 || contact.closing > resting_contact_limit(held)) {
                return meeting;
            }
            allowance = held->guard;
        } else if (next > horizon || isinf(next)) {
            meeting.time = INFINITY;
            return meeting;
        } else {
            meeting.time = next;
            contact = contact_at(world, disc, collider, next);
        }
    }
    meeting.certain = false;
    return meeting;
}
