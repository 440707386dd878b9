/* Which bodies are to be placed, how fast those that are let go arrive, and what happens first. */
#include "base/maths.h"
#include "scenario/staging/staging.h"

static bool has_anchor(const Node *ball)
{
    return node_member(node_member(ball, "string"), "from");
}

static bool has_velocity(const Node *ball)
{
    return node_member(ball, "velocity") || node_member(ball, "speed");
}

static Entrant entrant_of(const Staging *staging, int number)
{
    Model *model = staging->model;
    Entrant entrant = {number, &model->balls.items[number], staging->builder->listed.items[number],
                       .stands = false};
    for (int i = 0; i < model->strings.count; i++) {
        entrant.string =
            model->strings.items[i].ball == number ? &model->strings.items[i] : entrant.string;
    }
    for (int i = 0; i < model->springs.count; i++) {
        entrant.spring =
            model->springs.items[i].ball == number ? &model->springs.items[i] : entrant.spring;
    }
    return entrant;
}

/* A ball that hangs from a typed point has its place, but a lone other may be sent to meet it. */
static void find_unplaced(Staging *staging)
{
    const Builder *builder = staging->builder;
    int unplaced = 0;
    int hung = 0;
    for (int i = 0; i < builder->listed.count; i++) {
        const Node *node = builder->listed.items[i];
        unplaced += !apparatus_is_placed(builder, i);
        hung += !node_member(node, "position") && has_anchor(node);
    }
    bool takes_hung = unplaced == 1 && hung == 1 && node_member(builder->root, "meet");
    for (int i = 0; i < builder->listed.count; i++) {
        if (takes_hung ? !node_member(builder->listed.items[i], "position")
                       : !apparatus_is_placed(builder, i)) {
            Entrant entrant = entrant_of(staging, i);
            ARRAY_PUSH(&staging->entrants, entrant);
        }
    }
}

static bool is_piece(const Explosion *explosion, int ball)
{
    for (int i = 0; i < explosion->fragments.count; i++) {
        if (explosion->fragments.items[i].ball == ball) {
            return true;
        }
    }
    return ball == explosion->a || ball == explosion->b;
}

/* The first explosion opens the scene if its pieces have no positions and travel together. They
 * then move to the front, in their order. */
static bool find_burst(Staging *staging)
{
    if (staging->model->explosions.count == 0) {
        return false;
    }
    const Explosion *explosion = &staging->model->explosions.items[0];
    const Node *entry = staging_first_explosion(staging);
    bool has_meet = staging->meet != staging->builder->root;
    bool shares = !has_meet || !node_member(entry, "at");
    Entrant *entrants = staging->entrants.items;
    int leader = -1; /* the first piece with a velocity */
    int count = 0;
    for (int i = 0; i < staging->entrants.count; i++) {
        if (is_piece(explosion, entrants[i].number)) {
            count++;
            leader = leader < 0 && has_velocity(entrants[i].node) ? i : leader;
        }
    }
    if (count < 2 || count < explosion->fragments.count) {
        return false;
    }
    Vec2 velocity = leader >= 0 ? entrants[leader].ball->velocity : vec2(0, 0);
    FOR_ENTRANTS (entrant, staging, leader >= 0 ? staging->entrants.count : 0) {
        if (is_piece(explosion, entrant->number) && (!shares || has_velocity(entrant->node)) &&
            vec2_distance(entrant->ball->velocity, velocity) > 1e-12 * vec2_length(velocity)) {
            if (!has_meet) {
                node_error(
                    staging->builder->diagnostics, entrant->node,
                    "%s has another velocity than %s, but the pieces of an explosion travel "
                    "together; give the velocity before on one piece, and put each one's own "
                    "under after",
                    entrant->ball->name, entrants[leader].ball->name);
            }
            return false;
        }
    }
    for (int i = 0; i < staging->entrants.count; i++) {
        Entrant entrant = entrants[i];
        if (is_piece(explosion, entrant.number)) {
            entrant.ball->velocity = velocity;
            for (int at = i; at > staging->opening_count; at--) {
                entrants[at] = entrants[at - 1];
            }
            entrants[staging->opening_count++] = entrant;
        }
    }
    return true;
}

static const Wall *find_wall_ahead(const Staging *staging)
{
    const Entrant *lone = &staging->entrants.items[0];
    for (int i = 0; i < staging->model->walls.count && !lone->string && !lone->spring; i++) {
        const Wall *wall = &staging->model->walls.items[i];
        double towards = vec2_cross(lone->ball->velocity, vec2_sub(wall->to, wall->from));
        if (wall->kind == WALL_FLOOR ? towards > 0 : wall->kind == WALL_SEGMENT && towards != 0) {
            return wall;
        }
    }
    return NULL;
}

static void refuse_held_pieces(const Staging *staging)
{
    FOR_ENTRANTS (piece, staging, staging->opening_count) {
        if (piece->ball->pivot != PIVOT_NONE) {
            node_error(staging->builder->diagnostics, piece->node,
                       "%s has a pivot, and an explosion pushes each piece at its centre, so it "
                       "cannot turn one; to jump off, type the jump backwards, as a body that "
                       "arrives and sticks",
                       piece->ball->name);
        } else if (piece->fall_time > 0) {
            node_error(staging->builder->diagnostics, piece->node,
                       "%s is a piece of an explosion, and so cannot be dropped or swung out; "
                       "give the velocity just before the explosion instead",
                       piece->ball->name);
        }
    }
}

/* With no `meet`, a ball that is let go still hits the other, and hung balls hit each other. */
static bool choose_opening(Staging *staging)
{
    Builder *builder = staging->builder;
    const Model *model = staging->model;
    int count = staging->entrants.count;
    int falling = 0;
    int swinging = 0;
    FOR_ENTRANTS (entrant, staging, count) {
        falling += entrant->fall_time > 0 && entrant->swung_out == 0;
        swinging += entrant->swung_out != 0;
    }
    bool has_meet = staging->meet != builder->root;
    bool is_pushed = model->pushes.count > 0 &&
                     model->pushes.items[0].ball == staging->entrants.items[0].number &&
                     (count == 1 || !node_member(staging_push_node(staging, 0), "at"));
    if (find_burst(staging)) {
        staging->opening = OPENING_BURST;
    } else if (is_pushed && (count == 1 || has_meet)) {
        staging->opening = OPENING_PUSH;
        staging->opening_count = 1;
    } else if (falling == count) {
        staging->opening = OPENING_DROPS;
        staging->opening_count = count;
    } else if (count == 1) {
        staging->wall = find_wall_ahead(staging);
        staging->opening = staging->wall ? OPENING_WALL : OPENING_NONE;
        staging->opening_count = 1;
    } else if (has_meet || falling + swinging > 0) {
        staging->opening = OPENING_MEETING;
        staging->opening_count = 2;
    } else if (builder->diagnostics->error_count == builder->errors_before) {
        meet_require_positions(builder);
    }
    if (staging->opening == OPENING_DROPS && isinf(staging->ground)) {
        node_error(
            builder->diagnostics, node_member(staging->entrants.items[0].node, "drop"),
            "there is nothing for this ball to fall on; add floor: 0, another ball, or a push "
            "that stops it");
    } else if (staging->opening == OPENING_BURST) {
        refuse_held_pieces(staging);
    } else if (count == 1 && !has_meet && model->explosions.count > 0 &&
               is_piece(&model->explosions.items[0], staging->entrants.items[0].number)) {
        node_error(builder->diagnostics, staging->entrants.items[0].node,
                   "%s has no position, but another piece of its explosion has; remove that one "
                   "and carom places them all, or give each a position so that they touch",
                   staging->entrants.items[0].ball->name);
    } else if (staging->opening == OPENING_NONE && count == 1 && has_meet) {
        node_error(
            builder->diagnostics, staging->meet,
            "meet places two or more balls that have no position, and there is 1; remove the "
            "positions of those that should meet, or remove meet");
    }
    return builder->diagnostics->error_count == builder->errors_before;
}

/* Letting go */

/* From rest at this angle to the bottom, by the arithmetic-geometric mean. */
static double quarter_period(double length, double gravity, double angle)
{
    double upper = 1;
    double lower = maths_direction(angle / 2).x;
    for (int i = 0; i < 10; i++) {
        double mean = (upper + lower) / 2;
        lower = sqrt(upper * lower);
        upper = mean;
    }
    return sqrt(length / gravity) * MATHS_PI / 2 / upper;
}

/* From the pivot or the anchor to the centre; 0 for a ball that falls freely. */
static double arm_of(const Entrant *entrant)
{
    return entrant->string ? entrant->string->length
                           : (entrant->ball->pivot == PIVOT_END ? entrant->ball->length / 2 : 0);
}

static const char *drop_fault(const Staging *staging, const Entrant *entrant, double height)
{
    const Ball *ball = entrant->ball;
    if (staging->model->gravity.x != 0 || staging->model->gravity.y >= 0) {
        return "a ball falls only under gravity that pulls straight down; remove the table, or "
               "change gravity";
    }
    if (has_velocity(entrant->node) || node_member(entrant->node, "position") || ball->fixed) {
        return "this lets the ball go from rest, and decides where; remove its velocity and its "
               "position";
    }
    if (entrant->spring || (ball->pivot && arm_of(entrant) == 0)) {
        return "only a free ball, a hung ball, or a rod with a length and pivot: end can be "
               "dropped";
    }
    if (entrant->string && height > arm_of(entrant) * (1 + 1e-12)) {
        return "let go above its fixed point, the ball would fall with its string slack; lengthen "
               "the string, or give the ball a position";
    }
    return ball->pivot && height >= 2 * arm_of(entrant)
               ? "the rod's centre cannot fall that far; give less than the rod's length"
               : NULL;
}

/* Gives it the velocity with which it arrives. `side` is 1 to let it go on the left. */
static void read_drop(const Staging *staging, Entrant *entrant, double side)
{
    Ball *ball = entrant->ball;
    Node *drop = node_member(entrant->node, "drop");
    Node *angle = node_member(node_member(entrant->node, "string"), "angle");
    double arm = arm_of(entrant);
    double sine = angle ? maths_direction_degrees(angle->number / 2).y : 0;
    double height = drop ? drop->number : 2 * arm * sine * sine;
    if (height == 0) {
        return;
    }
    const char *fault = drop && angle ? "this ball has both a drop and its string's angle; keep one"
                                      : drop_fault(staging, entrant, height);
    if (fault) {
        node_error(staging->builder->diagnostics, drop ? drop : angle, "%s", fault);
        return;
    }
    double gravity = -staging->model->gravity.y;
    if (arm == 0) {
        ball->velocity = vec2(0, -sqrt(2 * gravity * height));
        entrant->fall_time = sqrt(2 * height / gravity);
        return;
    }
    side = angle ? copysign(1, sine) : side;
    double length = arm + (entrant->string ? 0 : ball_inertia(ball) / (ball->mass * arm));
    double swing = maths_angle(vec2(arm - height, sqrt(height * (2 * arm - height))));
    double spin = side * sqrt(2 * gravity * height / (arm * length));
    ball->velocity = vec2(spin * arm, 0);
    ball->spin = entrant->string ? 0 : spin;
    entrant->swung_out = side * swing;
    entrant->fall_time = quarter_period(length, gravity, swing);
}

/* Balls that already have a place may still be let go on their strings. */
static void drop_placed(Staging *staging)
{
    const Builder *builder = staging->builder;
    for (int i = 0; i < builder->listed.count; i++) {
        bool is_entrant = false;
        FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
            is_entrant |= entrant->number == i;
        }
        if (!is_entrant && node_member(builder->listed.items[i], "drop")) {
            Entrant entrant = entrant_of(staging, i);
            read_drop(staging, &entrant, 1);
            rewind_entrant(staging, &entrant, entrant.fall_time);
        }
    }
}

void entrants_find(Staging *staging)
{
    find_unplaced(staging);
    drop_placed(staging);
}

bool entrants_open(Staging *staging)
{
    const Builder *builder = staging->builder;
    int count = staging->entrants.count;
    FOR_ENTRANTS (entrant, staging, count) {
        bool faces_another = entrant > staging->entrants.items && entrant[-1].swung_out > 0;
        read_drop(staging, entrant, faces_another ? -1 : 1);
    }
    return builder->diagnostics->error_count == builder->errors_before && choose_opening(staging);
}
