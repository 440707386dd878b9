#include "sim/impact/record.h"

#include "sim/impact/pulses.h"
#include "sim/resting/contact_graph.h"

static bool may_take_time(const World *world, bool is_push)
{
    return is_push || world->model->contact.measure != CONTACT_INSTANT;
}

void record_begin(World *world)
{
    if (may_take_time(world, world->model->pushes.count > 0)) {
        pulses_save_state(world);
    }
    world->group_reactions.count = world->group_pulses.count = 0;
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
    impact.point = contact->point;
    impact.b = impact.wall = impact.peg = -1;
    if (is_movable(world, contact->b)) {
        bool in_order = world->discs[contact->a].ball < world->discs[contact->b].ball;
        impact.a = record_disc(world, in_order ? contact->a : contact->b);
        impact.b = record_disc(world, in_order ? contact->b : contact->a);
        impact.normal = vec2_scale(impact.normal, in_order ? 1 : -1);
    } else if (contact->b == NOTHING) {
        impact.a = record_disc(world, contact->a);
    } else if (is_string(world, contact->b)) {
        impact.kind = IMPACT_SNAP;
        impact.a = record_disc(world, contact->a);
        impact.entry = world_string_entry(world, contact->b);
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

void record_reaction(World *world, const Contact *contact, double impulse)
{
    Tag place = world->cold[contact->a].in_record;
    bool is_tension = is_string(world, contact->b);
    if (impulse > 0 && place.mark == world->record_mark) {
        ARRAY_PUSH(&world->group_reactions,
                   (Reaction){.kind = is_tension ? REACTION_STRING : REACTION_FLOOR,
                              .ball = place.value,
                              .entry = is_tension ? world_string_entry(world, contact->b)
                                                  : contact->b - world->disc_count,
                              .impulse = vec2_scale(contact->normal, -impulse)});
    }
}

static Vec2 momentum_gained(const World *world, const ImpactBall *ball)
{
    return vec2_scale(vec2_sub(ball->velocity_after, ball->velocity_before),
                      world->model->balls.items[ball->ball].mass);
}

static bool is_sticking(const Impact *impact)
{
    return impact->kind == IMPACT_STICK || impact->kind == IMPACT_GRAB;
}

/* A pivot gives whatever its body gained from nothing else. */
static void record_pivot(World *world, int pivoted)
{
    const ImpactBall *balls = world->group_balls.items;
    int body = balls[pivoted].body_after;
    Vec2 impulse = vec2(0, 0);
    for (int i = 0; i < world->group_balls.count; i++) {
        impulse = vec2_add_scaled(impulse, momentum_gained(world, &balls[i]),
                                  balls[i].body_after == body);
    }
    for (int i = 0; i < world->group_impacts.count; i++) {
        const Impact *impact = &world->group_impacts.items[i];
        int sign = (balls[impact->a].body_after == body) -
                   (impact->b >= 0 && balls[impact->b].body_after == body);
        impulse = vec2_add_scaled(impulse, impact->normal, sign * impact->impulse);
    }
    ARRAY_PUSH(&world->group_reactions, (Reaction){REACTION_PIVOT, pivoted, -1, impulse});
}

/* Sticking is not solved for impulses, so they are read from what b's old body gained. Returns the
 * whole impulse on it, of which the impact keeps the normal part. */
static Vec2 read_sticking_impulse(const World *world, Impact *impact)
{
    const ImpactBall *balls = world->group_balls.items;
    int body = balls[impact->b].body_before;
    Vec2 whole = vec2(0, 0);
    for (int i = 0; i < world->group_balls.count; i++) {
        if (balls[i].body_before == body) {
            Vec2 change = vec2_sub(balls[i].velocity_after, balls[i].velocity_before);
            impact->impulse +=
                world->model->balls.items[balls[i].ball].mass * vec2_dot(change, impact->normal);
            whole = vec2_add(whole, momentum_gained(world, &balls[i]));
        }
    }
    for (int i = 0; i < world->group_reactions.count; i++) {
        const Reaction *reaction = &world->group_reactions.items[i];
        if (balls[reaction->ball].body_before == body) {
            impact->impulse -= vec2_dot(reaction->impulse, impact->normal);
            whole = vec2_sub(whole, reaction->impulse);
        }
    }
    return whole;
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
    for (int i = 0; world->in_pieces && i < world->group_balls.count; i++) {
        if (world->model->balls.items[world->group_balls.items[i].ball].pivot != PIVOT_NONE) {
            record_pivot(world, i);
        }
    }
    for (int i = 0; i < world->group_impacts.count; i++) {
        Impact *impact = &world->group_impacts.items[i];
        Vec2 on_b = is_sticking(impact) ? read_sticking_impulse(world, impact)
                                        : vec2_scale(impact->normal, impact->impulse);
        if (may_take_time(world, impact->kind == IMPACT_PUSH)) {
            ARRAY_PUSH(&world->group_pulses, (Pulse){.impulse = vec2_scale(on_b, -1)});
        }
    }
    if (world->group_pulses.count > 0) {
        pulses_spread(world, plastic);
    }
    ImpactGroup group = {
        .impacts = world->group_impacts.items,
        .impact_count = world->group_impacts.count,
        .balls = world->group_balls.items,
        .ball_count = world->group_balls.count,
        .plastic = plastic,
        .pulses = world->group_pulses.count > 0 ? world->group_pulses.items : NULL,
        .reactions = world->group_reactions.items,
        .reaction_count = world->group_reactions.count,
    };
    if (group.impact_count > 0 && !world->has_refused) {
        record_send(world, &group);
    }
}

void record_begin_piece(World *world)
{
    PieceArrays *arrays = &world->piece;
    arrays->paths.count = arrays->centre_terms.count = arrays->turn_terms.count = 0;
    arrays->forces.count = arrays->force_terms.count = 0;
}

void record_force(World *world, Force force, int disc, int collider, const Vec2 *terms,
                  int term_count)
{
    force.ball = world->discs[disc].ball;
    force.other = !is_wall(world, collider) ? world->discs[collider].ball : -1;
    force.wall = collider >= world->disc_count ? collider - world->disc_count : -1;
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
    arrays->told = (Piece){.time = world_absolute_time(world, world->now),
                           .length = length,
                           .term_count = term_count,
                           .path_count = arrays->paths.count,
                           .paths = arrays->paths.items,
                           .centre_terms = arrays->centre_terms.items,
                           .turn_terms = arrays->turn_terms.items,
                           .force_count = arrays->forces.count,
                           .forces = arrays->forces.items,
                           .force_terms = arrays->force_terms.items};
    if (arrays->paths.count > 0 && world->listener.on_piece) {
        world->listener.on_piece(world->listener.context, &arrays->told);
    }
}
