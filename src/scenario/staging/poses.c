/* Where bodies are as they touch. */
#include "base/figure.h"
#include "base/maths.h"
#include "scenario/staging/staging.h"

/* A line of approach this near a rim or a tip, as a share, runs along it. */
#define RIM 1e-9

/* Pieces of a burst stand this far apart, in summed half sizes. */
#define PIECE_SPACING 1.02

double pose_half_size(const Ball *ball, Vec2 direction)
{
    if (ball_is_box(ball)) {
        return (fabs(direction.x) * ball->length + fabs(direction.y) * ball->height) / 2;
    }
    return ball->shape == SHAPE_ROD
               ? fabs(vec2_dot(direction, maths_direction(ball->angle))) * ball->length / 2
               : ball->radius;
}

static double summed_half_size(const Ball *a, const Ball *b, Vec2 direction)
{
    return pose_half_size(a, direction) + pose_half_size(b, direction);
}

/* How far apart along a direction their centres must be to keep clear. A ball beside a box counts
 * as its own square. */
static double clearance(const Ball *a, const Ball *b, Vec2 direction)
{
    if (!ball_is_box(a) && !ball_is_box(b)) {
        return a->radius + b->radius;
    }
    return 1 / greater(fabs(direction.x) / summed_half_size(a, b, vec2(1, 0)),
                       fabs(direction.y) / summed_half_size(a, b, vec2(0, 1)));
}

bool pose_overlap(const Ball *a, const Ball *b)
{
    Vec2 between = vec2_sub(b->position, a->position);
    return vec2_length(between) < clearance(a, b, vec2_unit(between)) * (1 - RIM);
}

static Vec2 nearest_axis(Vec2 direction)
{
    return fabs(direction.x) >= fabs(direction.y) ? vec2(direction.x < 0 ? -1 : 1, 0)
                                                  : vec2(0, direction.y < 0 ? -1 : 1);
}

static bool is_lever(const Ball *ball)
{
    return ball->shape == SHAPE_ROD || ball->pivot != PIVOT_NONE;
}

/* The offset is measured from the target, which is the second unless only the first can turn. */
typedef struct {
    Ball *striker, *target;
    Vec2 closing;
    bool sticks;
    Node *offset; /* or NULL */
} Pair;

static Pair pair_of(const Staging *staging)
{
    Ball *a = staging->entrants.items[0].ball;
    Ball *b = staging->entrants.items[1].ball;
    bool is_still = vec2_distance(a->velocity, b->velocity) == 0;
    bool swaps = b->shape != SHAPE_ROD &&
                 (a->shape == SHAPE_ROD ||
                  (!is_lever(b) && (is_lever(a) || (is_still && a->spin != 0 && b->spin == 0))));
    Pair pair = {swaps ? b : a, swaps ? a : b,
                 .sticks = restitution_sticks(model_ball_restitution(staging->model, a, b)),
                 .offset = node_member(staging->meet, "offset")};
    Vec2 carried = pair.target->pivot == PIVOT_NONE ? pair.target->velocity : vec2(0, 0);
    pair.closing = vec2_sub(pair.striker->velocity, carried);
    return pair;
}

static bool refuse(Staging *staging, Node *node, const char *message)
{
    node_error(staging->builder->diagnostics, node ? node : staging->meet, "%s", message);
    return false;
}

/* A load that comes down to stay on a cart lands on top, however shallow its path. */
static bool is_loaded(const Staging *staging, const Ball *load, const Ball *cart)
{
    return isfinite(staging->ground) && staging->model->gravity.y < 0 && load->velocity.y < 0 &&
           load->shape != SHAPE_POINT && cart->mass <= PROJECTILE_MASS_RATIO * load->mass &&
           ball_is_box(cart) && cart->velocity.y == 0;
}

static bool aim_at_box(Staging *staging, const Pair *pair, Node *typed)
{
    const Entrant *entrants = staging->entrants.items;
    if (typed) {
        return staging->normal.x * staging->normal.y == 0 ||
               refuse(staging, typed,
                      "a block or cart is hit square to a face; make the normal 0, 90, 180 or 270, "
                      "or use round balls");
    }
    bool lands = (entrants[0].fall_time > 0 && !entrants[0].string) ||
                 (entrants[1].fall_time > 0 && !entrants[1].string);
    lands |= pair->sticks && (is_loaded(staging, pair->striker, pair->target) ||
                              is_loaded(staging, pair->target, pair->striker));
    Vec2 closing = vec2_sub(entrants[0].ball->velocity, entrants[1].ball->velocity);
    staging->normal = nearest_axis(lands && pair->closing.y != 0 ? vec2(0, closing.y) : closing);
    return true;
}

static bool aim_meeting(Staging *staging)
{
    Builder *builder = staging->builder;
    const Ball *a = staging->entrants.items[0].ball;
    const Ball *b = staging->entrants.items[1].ball;
    Pair pair = pair_of(staging);
    Node *typed = node_member(staging->meet, "normal");
    typed = typed && !typed->unknown && typed->number != NORMAL_HEAD_ON ? typed : NULL;
    staging->normal = vec2_unit(vec2_sub(a->velocity, b->velocity));
    staging->closing = vec2_length(pair.closing);
    if (pair.striker->shape == SHAPE_ROD ||
        (is_lever(pair.striker) && !vec2_is_zero(pair.closing))) {
        return refuse(
            staging, NULL,
            "meet cannot place two rods or pivots against each other; give them positions");
    }
    if (typed && (pair.offset || pair.target->shape == SHAPE_ROD)) {
        return refuse(
            staging, typed,
            "where a rod is hit or an offset is given, the normal follows; remove it, and "
            "use offset");
    }
    if (staging->closing == 0 && (pair.target->spin == 0 || pair.target->shape != SHAPE_ROD)) {
        staging->grabs = pair.sticks && (a->spin != 0 || b->spin != 0);
        if (!staging->grabs) {
            meet_refuse_same_velocity(builder, staging->meet, a, b);
        }
        return staging->grabs;
    }
    if (pair.target->shape == SHAPE_ROD) {
        return true;
    }
    double deflection = builder->trial->deflection;
    const Node *asked = node_member(staging->meet, "normal");
    if (typed) {
        staging->normal = maths_direction_degrees(typed->number);
    } else if (!isnan(deflection) && !pair.offset && (!pair.sticks || (asked && asked->unknown))) {
        staging->normal = vec2_rotate(staging->normal, maths_direction_degrees(deflection));
    }
    return (!(ball_is_box(a) || ball_is_box(b)) || aim_at_box(staging, &pair, typed)) &&
           meet_check_normal(builder, a, b, staging->normal);
}

static void aim_burst(Staging *staging)
{
    const Explosion *explosion = &staging->model->explosions.items[0];
    double angle = node_number(staging->meet, "normal", 0);
    double lightest = INFINITY;
    FOR_ENTRANTS (piece, staging, staging->opening_count) {
        lightest = lesser(lightest, piece->ball->mass);
    }
    staging->closing = sqrt(2 * explosion->energy / lightest);
    staging->normal = explosion->fragments.count > 0
                          ? vec2_unit(explosion->fragments.items[1].share)
                          : maths_direction_degrees(angle == NORMAL_HEAD_ON ? 0 : angle);
}

bool pose_aim(Staging *staging)
{
    const Ball *first = staging->entrants.items[0].ball;
    staging->normal = vec2(1, 0);
    staging->closing = vec2_length(first->velocity);
    if (staging->opening == OPENING_BURST) {
        aim_burst(staging);
    } else if (staging->opening == OPENING_WALL) {
        Vec2 across = vec2_perp(vec2_unit(vec2_sub(staging->wall->to, staging->wall->from)));
        staging->normal = vec2_scale(across, vec2_dot(across, first->velocity) < 0 ? -1 : 1);
    }
    return staging->opening != OPENING_MEETING || aim_meeting(staging);
}

static bool refuse_miss(Staging *staging, const Pair *pair, double reach)
{
    node_error(staging->builder->diagnostics, pair->offset,
               "at this offset %s would miss %s, which it can hit only within %s m; lower the "
               "offset%s",
               pair->striker->name, pair->target->name, figure(reach, 4).text,
               pair->target->shape == SHAPE_ROD || pair->sticks
                   ? ""
                   : ", or add restitution: stick to have them link up as they pass");
    return false;
}

/* The rod stands across the line of approach, with its pivot or centre at the origin. A pivoted or
 * turning rod is hit at its tip unless an offset is typed, and under gravity it then hangs. */
static bool pose_rod(Staging *staging, const Pair *pair)
{
    Ball *rod = pair->target;
    Vec2 along = vec2_unit(pair->closing);
    Vec2 aside = vec2_scale(vec2_perp(along), -1);
    double reach = rod->pivot == PIVOT_END ? rod->length : rod->length / 2;
    double offset = rod->pivot != PIVOT_NONE || rod->spin != 0 ? reach : 0;
    offset = pair->offset                                   ? pair->offset->number
             : vec2_dot(aside, staging->model->gravity) < 0 ? -offset
                                                            : offset;
    if (fabs(offset) > reach * (1 + RIM)) {
        return refuse_miss(staging, pair, reach);
    }
    double closing = vec2_length(pair->closing) - rod->spin * offset;
    if (closing == 0) {
        meet_refuse_same_velocity(staging->builder, staging->meet, pair->striker, rod);
        return false;
    }
    Vec2 pointing = vec2_scale(aside, offset < 0 ? -1 : 1);
    rod->angle = maths_angle(pointing);
    rod->position = vec2_scale(pointing, reach - rod->length / 2);
    if (rod->pivot == PIVOT_END) {
        rod->velocity = vec2_scale(vec2_perp(rod->position), rod->spin);
    }
    double gap = pose_half_size(pair->striker, along) * (closing < 0 ? 1 : -1);
    pair->striker->position = vec2_add_scaled(vec2_scale(aside, offset), along, gap);
    staging->closing = fabs(closing);
    return true;
}

/* What sticks to a pivoted disc, or is picked up by a turning one, does so at the rim. But one disc
 * set down on another shares its axis. */
static double default_offset(const Staging *staging, const Pair *pair, double reach)
{
    if (staging->grabs) {
        const Node *node =
            staging->builder->listed.items[pair->striker - staging->model->balls.items];
        bool is_disc = node_member(node, "radius") || node_member(node, "inertia");
        return is_disc ? 0 : reach;
    }
    return pair->sticks && pair->target->pivot != PIVOT_NONE ? reach : 0;
}

static bool pose_pair(Staging *staging)
{
    Pair pair = pair_of(staging);
    if (pair.target->shape == SHAPE_ROD) {
        return pose_rod(staging, &pair);
    }
    bool has_box = ball_is_box(pair.striker) || ball_is_box(pair.target);
    Vec2 along =
        vec2_scale(staging->normal, pair.striker == staging->entrants.items[0].ball ? 1 : -1);
    Vec2 aside = vec2_scale(vec2_perp(along), -1);
    double depth = summed_half_size(pair.striker, pair.target, along);
    double reach = summed_half_size(pair.striker, pair.target, aside);
    double offset = pair.offset ? pair.offset->number : default_offset(staging, &pair, reach);
    if (fabs(offset) >= reach * (1 - RIM)) {
        if (!pair.sticks || has_box) {
            return refuse_miss(staging, &pair, reach);
        }
        staging->grabs = true;
    }
    depth = staging->grabs           ? 0
            : has_box || offset == 0 ? depth
                                     : sqrt((reach - offset) * (reach + offset));
    pair.target->position = vec2(0, 0);
    pair.striker->position = vec2_add_scaled(vec2_scale(aside, offset), along, -depth);
    return true;
}

/* In clearances. A piece that falls to its place otherwise than its neighbour must not graze
 * it, for that would count as its first collision. */
static double halves_spacing(const Staging *staging)
{
    const Entrant *a = &staging->entrants.items[0];
    const Entrant *b = a + 1;
    if (a->stands != b->stands && staging->normal.y != 0) {
        return 1.3;
    }
    bool fall_alike = a->stands == b->stands && !a->string == !b->string &&
                      (a->stands || (!a->spring && !b->spring));
    return fall_alike || vec2_is_zero(staging->model->gravity) ? 1 : PIECE_SPACING;
}

/* Two round pieces touch and part along their normal. Anything else needs fragments. */
static void pose_halves(Staging *staging, Explosion *explosion)
{
    const Entrant *pieces = staging->entrants.items;
    Ball *a = pieces[0].ball;
    Ball *b = pieces[1].ball;
    double spacing = halves_spacing(staging);
    a->position = vec2_scale(staging->normal, -spacing * clearance(a, b, staging->normal));
    b->position = vec2(0, 0);
    ARRAY_FREE(&explosion->fragments);
    if (a->shape != SHAPE_BALL || b->shape != SHAPE_BALL || spacing != 1) {
        ARRAY_PUSH(&explosion->fragments,
                   (Fragment){explosion->a, vec2_scale(staging->normal, -1)});
        ARRAY_PUSH(&explosion->fragments, (Fragment){explosion->b, staging->normal});
    }
}

static double parting_speed(const Staging *staging, const Explosion *explosion, int piece)
{
    return vec2_length(explosion->fragments.items[piece].share) /
           staging->entrants.items[piece].ball->mass;
}

/* The least ring on which the pieces keep clear, but for those that go much the same way. */
static double ring_radius(const Staging *staging, const Explosion *explosion)
{
    const Entrant *pieces = staging->entrants.items;
    double radius = pieces[0].ball->radius / 2;
    for (int i = 0; i < staging->opening_count; i++) {
        for (int j = 0; j < i; j++) {
            Vec2 chord = vec2_sub(vec2_unit(explosion->fragments.items[i].share),
                                  vec2_unit(explosion->fragments.items[j].share));
            if (vec2_length(chord) > 1) {
                double needed = clearance(pieces[i].ball, pieces[j].ball, vec2_unit(chord));
                radius = greater(radius, PIECE_SPACING * needed / vec2_length(chord));
            }
        }
    }
    return radius;
}

/* Each piece lies out from the origin along its own impulse, which keeps angular momentum. The
 * faster lie no nearer than the slower, so none runs into another. */
static void pose_fragments(Staging *staging, const Explosion *explosion)
{
    int count = staging->opening_count;
    int *order = memory_allocate((size_t)count, sizeof *order);
    for (int i = 0; i < count; i++) {
        int at = i;
        for (; at > 0 && parting_speed(staging, explosion, order[at - 1]) >
                             parting_speed(staging, explosion, i);
             at--) {
            order[at] = order[at - 1];
        }
        order[at] = i;
    }
    double distance = ring_radius(staging, explosion);
    for (int i = 0; i < count; i++) {
        Ball *piece = staging->entrants.items[order[i]].ball;
        Vec2 direction = vec2_unit(explosion->fragments.items[order[i]].share);
        for (int clear = -1; clear < i;) {
            distance *= clear < 0 ? 1 : PIECE_SPACING;
            piece->position = vec2_scale(direction, distance);
            clear = 0;
            while (clear < i && !pose_overlap(piece, staging->entrants.items[order[clear]].ball)) {
                clear++;
            }
        }
    }
    free(order);
}

bool pose_opening(Staging *staging)
{
    Ball *first = staging->entrants.items[0].ball;
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        Ball *ball = entrant->ball;
        ball->position = vec2(0, 0);
        if (ball->shape == SHAPE_ROD) {
            ball->angle = -MATHS_PI / 2;
            Vec2 arm = vec2(0, ball->pivot == PIVOT_END ? -ball->length / 2 : 0);
            ball->velocity = ball->pivot ? vec2_scale(vec2_perp(arm), ball->spin) : ball->velocity;
        }
    }
    if (staging->opening == OPENING_BURST && staging->opening_count == 2) {
        pose_halves(staging, &staging->model->explosions.items[0]);
    } else if (staging->opening == OPENING_BURST) {
        pose_fragments(staging, &staging->model->explosions.items[0]);
    } else if (staging->opening == OPENING_WALL) {
        first->position = vec2_add_scaled(vec2_lerp(staging->wall->from, staging->wall->to, 0.5),
                                          staging->normal, -pose_half_size(first, staging->normal));
    }
    return staging->opening != OPENING_MEETING || pose_pair(staging);
}

void pose_follower(const Staging *staging, Entrant *follower, const BallState *states)
{
    const Entrant *earlier = staging->entrants.items;
    int striker = (int)(follower - earlier) - 1;
    Ball *ball = follower->ball;
    Vec2 centre = vec2(0, 0);
    Vec2 momentum = vec2(0, 0);
    double mass = 0;
    bool has_box = ball_is_box(ball);
    for (int i = 0; i <= striker; i++) {
        double its = states[i].body == states[striker].body ? earlier[i].ball->mass : 0;
        centre =
            vec2_add_scaled(centre, vec2_sub(states[i].position, states[striker].position), its);
        momentum = vec2_add_scaled(momentum, vec2_sub(states[i].velocity, ball->velocity), its);
        mass += its;
        has_box |= its > 0 && ball_is_box(earlier[i].ball);
    }
    centre = vec2_add_scaled(states[striker].position, centre, 1 / mass);
    Vec2 along = has_box || follower->stands ? nearest_axis(momentum) : vec2_unit(momentum);
    if (follower->stands) {
        centre.y = staging->ground + pose_half_size(ball, vec2(0, 1));
    }
    double distance = 0;
    for (int i = 0; i <= striker; i++) {
        const Ball *member = earlier[i].ball;
        Vec2 arm = vec2_sub(states[i].position, centre);
        double aside = fabs(vec2_cross(along, arm));
        double reach = summed_half_size(member, ball, vec2_perp(along));
        if (states[i].body == states[striker].body && aside < reach) {
            double depth = ball_is_box(member) || ball_is_box(ball)
                               ? summed_half_size(member, ball, along)
                               : sqrt((reach - aside) * (reach + aside));
            distance = greater(distance, vec2_dot(along, arm) + depth);
        }
    }
    ball->position = vec2_add_scaled(centre, along, distance);
}
