#include "sim/motion/rigid.h"

#include "sim/motion/motion.h"

typedef struct {
    int disc;
    Motion motion;
} Member;

typedef ARRAY(Member) Members;

/* Returns whether the body was under a contact force. */
static bool list_members(World *world, int body, Members *members)
{
    body_anchor(world, body);
    FOR_EACH_MEMBER (world, body, disc) {
        ARRAY_PUSH(members, (Member){disc, motion_at(world, disc, world->now)});
    }
    return world->discs[body].flags & DISC_FORCED;
}

/* The mass-weighted mean, taken about the first member so that distance costs no precision. */
static Motion centre_of_mass(const World *world, const Member *members, int count, double mass)
{
    const Motion *origin = &members[0].motion;
    Motion centre = {0};
    for (int i = 0; i < count; i++) {
        const Motion *motion = &members[i].motion;
        double share = world->discs[members[i].disc].mass / mass;
        centre.arm =
            vec2_add_scaled(centre.arm, vec2_sub(motion->position, origin->position), share);
        centre.velocity = vec2_add_scaled(centre.velocity, motion->velocity, share);
        centre.acceleration = vec2_add_scaled(centre.acceleration, motion->acceleration, share);
    }
    centre.position = vec2_add(origin->position, centre.arm);
    return centre;
}

/* A body that has a pivot is told from there. Returns whether it has. */
static bool move_centre_to_pivot(const World *world, const Member *members, int count,
                                 Motion *centre)
{
    for (int i = 0; i < count; i++) {
        const Ball *ball = world_ball(world, members[i].disc);
        if (ball->pivot != PIVOT_NONE) {
            *centre = (Motion){.position = ball_pivot_point(ball)};
            centre->arm = vec2_sub(centre->position, members[0].motion.position);
            return true;
        }
    }
    return false;
}

/* Points that have stuck head-on are one point still, with nothing to turn. */
static bool can_turn(const World *world, const Member *members, int count)
{
    bool has_size = false;
    for (int i = 0; i < count; i++) {
        int disc = members[i].disc;
        if (!model_ball_can_turn(world->model, world->discs[disc].ball)) {
            return false;
        }
        has_size |= ball_inertia(world_ball(world, disc)) > 0 ||
                    vec2_length(world->cold[disc].arm) > 1e3 * SKIN_SHARE * world->smallest_radius;
    }
    return has_size;
}

static void form_body(World *world, const Member *members, int count, bool forced)
{
    int leader = members[0].disc;
    ColdDisc *body = &world->cold[leader];
    body->mass = body->inertia = body->extent = 0;
    body->label = world->discs[leader].ball;
    for (int i = 0; i < count; i++) {
        body->mass += world->discs[members[i].disc].mass;
    }
    Motion centre = centre_of_mass(world, members, count, body->mass);
    bool is_pivoted = move_centre_to_pivot(world, members, count, &centre);

    double angular_momentum = 0;
    for (int i = 0; i < count; i++) {
        const Motion *motion = &members[i].motion;
        Disc *disc = &world->discs[members[i].disc];
        ColdDisc *cold = &world->cold[members[i].disc];
        cold->arm = vec2_sub(vec2_sub(motion->position, members[0].motion.position), centre.arm);
        cold->angle = motion->angle;
        cold->next_member = i + 1 < count ? members[i + 1].disc : NOTHING;
        disc->body = leader;
        disc->flags = (disc->flags | DISC_TURNS) & ~(unsigned)(DISC_FORCED | DISC_PIVOTED);

        double own_inertia = ball_inertia(world_ball(world, members[i].disc));
        body->inertia += own_inertia + disc->mass * vec2_dot(cold->arm, cold->arm);
        angular_momentum +=
            own_inertia * motion->spin +
            disc->mass * vec2_cross(cold->arm, vec2_sub(motion->velocity, centre.velocity));
        bool is_rod = world_ball(world, members[i].disc)->shape == SHAPE_ROD;
        body->extent = greater(body->extent, vec2_length(cold->arm) + (is_rod ? disc->radius : 0));
        body->label = disc->ball < body->label ? disc->ball : body->label;
    }
    body->inertia = can_turn(world, members, count) ? body->inertia : 0;
    world->discs[leader].flags |= is_pivoted ? DISC_PIVOTED : 0;
    world->discs[leader].position = centre.position;
    world->discs[leader].since = world->now;
    body->spin_rate = 0;
    body->calm_since = world_absolute_time(world, world->now);
    body_set_velocity(world, leader, centre.velocity,
                      body->inertia > 0 ? angular_momentum / body->inertia : 0);
    if (forced || world->in_pieces) {
        body_set_acceleration(world, leader, centre.acceleration, 0);
    }
}

void rigid_start(World *world, int disc)
{
    const Ball *ball = world_ball(world, disc);
    Member member = {disc, {.position = ball->position, .velocity = ball->velocity}};
    form_body(world, &member, 1, false);
    body_set_velocity(world, disc, world->discs[disc].velocity,
                      collider_can_turn(world, disc) ? ball->spin : 0);
}

void rigid_merge(World *world, const int *bodies, int count)
{
    Members members = {0};
    bool forced = false;
    for (int i = 0; i < count; i++) {
        forced |= list_members(world, bodies[i], &members);
    }
    if (members.count > 0) {
        form_body(world, members.items, members.count, forced);
    }
    ARRAY_FREE(&members);
}

void rigid_detach(World *world, int disc)
{
    Members members = {0};
    /* Either part may have no resting contact left, and then nothing would ever lift a force from
     * it. So both start in free flight, and the forces are worked out again before any time passes.
     */
    world->forces_urgent |= list_members(world, world->discs[disc].body, &members);
    for (int i = 0; i < members.count && members.count > 1; i++) {
        if (members.items[i].disc == disc) {
            form_body(world, &members.items[i], 1, false);
            members.items[i] = members.items[members.count - 1];
            form_body(world, members.items, members.count - 1, false);
            break;
        }
    }
    ARRAY_FREE(&members);
}
