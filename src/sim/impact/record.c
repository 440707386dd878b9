#include "sim/impact/record.h"

#include "sim/resting/contact_graph.h"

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
    if (world->cold[disc].in_record.mark != world->record_mark) {
        body_anchor(world, body);
        FOR_EACH_MEMBER (world, body, member) {
            Motion motion = motion_at(world, member, world->now);
            world->cold[member].in_record = (Tag){world->record_mark, world->group_balls.count};
            ImpactBall ball = {
                .ball = world->discs[member].ball,
                .body_before = body_label(world, body),
                .resting = disc_is_resting(world, member, world->now),
                .flew_free = disc_flew_free(&world->discs[member]),
                .position = motion.position,
                .velocity_before = motion.velocity,
                .spin_before = motion.spin,
                .angle = motion.angle,
            };
            ARRAY_PUSH(&world->group_balls, ball);
        }
    }
    return world->cold[disc].in_record.value;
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

void record_force(World *world, Force force, int disc, int collider, const Vec2 *terms,
                  int term_count)
{
    force.ball = world->discs[disc].ball;
    force.other =
        collider != NOTHING && !is_wall(world, collider) ? world->discs[collider].ball : -1;
    force.wall = is_wall(world, collider) ? collider - world->disc_count : -1;
    ARRAY_PUSH(&world->piece.forces, force);
    for (int i = 0; i < term_count - 2; i++) {
        ARRAY_PUSH(&world->piece.force_terms, terms[i]);
    }
}

void record_paths(World *world, int body, const Vec2 *centre, const double *turn, int term_count)
{
    PieceArrays *piece = &world->piece;
    FOR_EACH_MEMBER (world, body, member) {
        ARRAY_PUSH(&piece->paths, (Path){.ball = world->discs[member].ball,
                                         .body = body_label(world, body),
                                         .arm = world->cold[member].arm,
                                         .angle = world->cold[member].angle,
                                         .shift = world->cold[body].shift,
                                         .turn = world->cold[body].turn,
                                         .sleeps = world->discs[body].flags & DISC_ASLEEP});
        for (int i = 0; i < term_count; i++) {
            ARRAY_PUSH(&piece->centre_terms, centre[i]);
            ARRAY_PUSH(&piece->turn_terms, turn[i]);
        }
    }
}

void record_piece(World *world, double length, int term_count)
{
    PieceArrays *arrays = &world->piece;
    Piece piece = {.time = world_absolute_time(world, world->now),
                   .length = length,
                   .term_count = term_count,
                   .path_count = arrays->paths.count,
                   .paths = arrays->paths.items,
                   .centre_terms = arrays->centre_terms.items,
                   .turn_terms = arrays->turn_terms.items,
                   .force_count = arrays->forces.count,
                   .forces = arrays->forces.items,
                   .force_terms = arrays->force_terms.items};
    if (piece.path_count > 0) {
        world->listener.on_piece(world->listener.context, &piece);
    }
    arrays->paths.count = arrays->centre_terms.count = arrays->turn_terms.count = 0;
    arrays->forces.count = arrays->force_terms.count = 0;
}
