#include "sim/detect/contact.h"

enum {
    MOST_ADVANCES = 64
};

static void aim_at_point(Contact *contact, Vec2 from, Vec2 point, double reach)
{
    Vec2 offset = vec2_sub(point, from);
    double distance = vec2_length(offset);
    contact->curvature = 1 / greater(distance, DBL_MIN);
    contact->normal = distance > 0 ? vec2(offset.x / distance, offset.y / distance) : vec2(1, 0);
    contact->gap = distance - reach;
}

static void aim_at_wall(Contact *contact, Vec2 from, const Wall *wall, double radius)
{
    Vec2 span = vec2_sub(wall->to, wall->from);
    Vec2 offset = vec2_sub(from, wall->from);
    bool thin = wall->kind == WALL_SEGMENT;
    if (thin && vec2_dot(offset, span) <= 0) {
        aim_at_point(contact, from, wall->from, radius);
    } else if (thin && vec2_dot(vec2_sub(from, wall->to), span) >= 0) {
        aim_at_point(contact, from, wall->to, radius);
    } else {
        Vec2 left = vec2_perp(vec2_unit(span));
        double height = vec2_dot(offset, left);
        double side = thin && height < 0 ? -1 : 1;
        contact->normal = vec2_scale(left, -side);
        contact->gap = height * side - radius;
        contact->precision += DBL_EPSILON * (fabs(offset.x * left.x) + fabs(offset.y * left.y));
    }
}

static Contact measure(const World *world, int disc, const Motion *a, int collider, const Motion *b)
{
    double radius = world->discs[disc].radius;
    Contact contact = {
        .a = disc, .b = collider, .precision = contact_precision(a->position, radius)};
    if (is_wall(world, collider)) {
        aim_at_wall(&contact, a->position, world_wall(world, collider), radius);
    } else {
        double other_radius = world->discs[collider].radius;
        aim_at_point(&contact, a->position, b->position, radius + other_radius);
        contact.precision =
            greater(contact.precision, contact_precision(b->position, other_radius));
        radius = lesser(radius, other_radius);
    }
    Vec2 normal = contact.normal;
    Vec2 velocity = vec2_sub(a->velocity, b->velocity);
    contact.tolerance = contact_tolerance(contact.precision, radius);
    contact.closing = vec2_dot(velocity, normal);
    contact.sliding = vec2_cross(normal, velocity);
    contact.push = contact.pressing = vec2_dot(vec2_sub(a->acceleration, b->acceleration), normal);
    if (!vec2_is_zero(a->arm) || !vec2_is_zero(b->arm)) {
        contact.push += motion_whirl(world, a) + motion_whirl(world, b);
        contact.pressing =
            vec2_dot(vec2_sub(motion_point_acceleration(a), motion_point_acceleration(b)), normal);
        contact.lever_a = vec2_cross(a->arm, normal);
        contact.lever_b = vec2_cross(b->arm, normal);
    }
    contact.pressing -= contact.sliding * contact.sliding * contact.curvature;
    return contact;
}

static Motion collider_at(const World *world, int collider, double time)
{
    return is_wall(world, collider) ? (Motion){0} : motion_at(world, collider, time);
}

Contact contact_at(const World *world, int disc, int collider, double time)
{
    Motion a = motion_at(world, disc, time);
    Motion b = collider_at(world, collider, time);
    return measure(world, disc, &a, collider, &b);
}

Contact contact_after_coasting(const World *world, int disc, int collider, double elapsed)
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

bool contact_may_be_within(const World *world, const Motion *motion, int disc, int collider,
                           double gap)
{
    if (is_wall(world, collider)) {
        return true;
    }
    Vec2 offset = vec2_sub(motion_at(world, collider, world->now).position, motion->position);
    double reach = world->discs[disc].radius + world->discs[collider].radius + gap;
    return vec2_dot(offset, offset) <= reach * reach;
}

double contact_time_to_wall_end(const World *world, const Contact *contact)
{
    if (contact->curvature > 0 || world_wall(world, contact->b)->kind != WALL_SEGMENT) {
        return INFINITY;
    }
    const Wall *wall = world_wall(world, contact->b);
    Motion motion = motion_at(world, contact->a, world->now);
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
