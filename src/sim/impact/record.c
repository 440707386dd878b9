#include "sim/impact/record.h"

#include "sim/resting/links.h"

void record_begin(World *world)
{
    world->group_impacts.count = 0;
    world->group_balls.count = 0;
    world->record_mark = world_new_mark(world);
}

/* Returns the disc's place among the group's balls, adding its whole body if new. */
static int record_disc(World *world, int disc)
{
    int body = world->discs[disc].body;
    if (world->details[disc].in_record.mark != world->record_mark) {
        body_anchor(world, body);
        FOR_EACH_MEMBER (world, body, member) {
            Motion motion = motion_at(world, member, world->now);
            world->details[member].in_record = (Tag){world->record_mark, world->group_balls.count};
            ImpactBall ball = {
                .ball = world->discs[member].ball,
                .body_before = body_label(world, body),
                .resting = disc_is_resting(world, member, world->now),
                .flew_free = disc_flew_free(&world->discs[member]),
                .position = motion.position,
                .velocity_before = motion.velocity,
                .spin_before = motion.spin,
            };
            ARRAY_PUSH(&world->group_balls, ball);
        }
    }
    return world->details[disc].in_record.value;
}

void record_impact(World *world, const Contact *contact, Impact impact)
{
    impact.normal = contact->normal;
    impact.b = impact.wall = impact.peg = -1;
    if (is_movable(world, contact->b)) {
        bool in_order = world->discs[contact->a].ball < world->discs[contact->b].ball;
        impact.a = record_disc(world, in_order ? contact->a : contact->b);
        impact.b = record_disc(world, in_order ? contact->b : contact->a);
        impact.normal = vec2_scale(impact.normal, in_order ? 1 : -1);
    } else {
        impact.kind = IMPACT_WALL;
        impact.a = record_disc(world, contact->a);
        if (is_wall(world, contact->b)) {
            impact.wall = contact->b - world->disc_count;
        } else {
            impact.peg = world->discs[contact->b].ball;
        }
    }
    ARRAY_PUSH(&world->group_impacts, impact);
}

/* Sticking is not solved for impulses, so they are read from what b's old body gained. */
static void fill_in_sticking_impulse(const World *world, Impact *impact)
{
    const ImpactBall *balls = world->group_balls.items;
    for (int i = 0; i < world->group_balls.count; i++) {
        if (balls[i].body_before == balls[impact->b].body_before) {
            Vec2 change = vec2_sub(balls[i].velocity_after, balls[i].velocity_before);
            impact->impulse +=
                world->model->balls.items[balls[i].ball].mass * vec2_dot(change, impact->normal);
        }
    }
}

void record_finish(World *world, bool plastic)
{
    for (int i = 0; i < world->group_balls.count; i++) {
        ImpactBall *ball = &world->group_balls.items[i];
        int index = world->disc_of_ball[ball->ball];
        Disc *disc = &world->discs[index];
        Motion motion = motion_at(world, index, world->now);
        ball->body_after = body_label(world, disc->body);
        ball->velocity_after = motion.velocity;
        ball->spin_after = motion.spin;
        if (!(world->discs[disc->body].flags & DISC_FORCED)) {
            disc->flags &= ~(unsigned)DISC_DISTURBED;
        }
    }
    for (int i = 0; i < world->group_impacts.count; i++) {
        if (world->group_impacts.items[i].kind == IMPACT_STICK) {
            fill_in_sticking_impulse(world, &world->group_impacts.items[i]);
        }
    }
    ImpactGroup group = {
        .impacts = world->group_impacts.items,
        .impact_count = world->group_impacts.count,
        .balls = world->group_balls.items,
        .ball_count = world->group_balls.count,
        .plastic = plastic,
    };
    if (group.impact_count > 0) {
        record_send(world, &group);
    }
}
