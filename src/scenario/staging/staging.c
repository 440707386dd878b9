#include "scenario/staging/staging.h"

#include "base/figure.h"
#include "base/maths.h"
#include "scenario/asking/variables.h"
#include "scenario/icons.h"
#include "scenario/limits.h"
#include "scenario/staging/sizing.h"

/* In summed sizes: how far apart the bodies start, and how far they may fall meanwhile. */
#define APPROACH 5.0
#define FALL 2.0

/* As shares of a box's shorter side. */
#define BOX_APPROACH 0.25

/* The share of its speed that friction may take from a body on the way. */
#define SLOWING 0.3

/* Radians turned on the way: by a rod, which must not hit early, and by anything else. */
#define ROD_TURN 0.5
#define DISC_TURN 3.0

/* Balls dropped in a stack are this share of a radius apart, so that their hits come in turn. */
#define STACK_GAP 1e-7

/* Who takes part */

static const Node *first_explosion(const Staging *staging)
{
    return entry_at_rank(node_member(staging->builder->root, "explosions"), 0);
}

static const Node *push_node(const Staging *staging, int number)
{
    return node_child(node_member(staging->builder->root, "push"), number);
}

/* Whether any push but the one that opens the scene has its time typed. */
static bool has_timed_push(const Staging *staging)
{
    bool found = false;
    for (int i = staging->opening == OPENING_PUSH; i < staging->model->pushes.count; i++) {
        found |= node_member(push_node(staging, i), "at") != NULL;
    }
    return found;
}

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
static void find_entrants(Staging *staging)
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
    const Node *entry = first_explosion(staging);
    bool has_meet = staging->meet != staging->builder->root;
    bool shares = !has_meet || !node_member(entry, "at");
    Entrant *entrants = staging->entrants.items;
    const Ball *leader = NULL;
    int count = 0;
    for (int i = 0; i < staging->entrants.count; i++) {
        if (is_piece(explosion, entrants[i].number)) {
            count++;
            leader = !leader && has_velocity(entrants[i].node) ? entrants[i].ball : leader;
        }
    }
    if (count < 2 || count < explosion->fragments.count) {
        return false;
    }
    Vec2 velocity = leader ? leader->velocity : vec2(0, 0);
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        if (is_piece(explosion, entrant->number) && (!shares || has_velocity(entrant->node)) &&
            vec2_distance(entrant->ball->velocity, velocity) > 1e-12 * vec2_length(velocity)) {
            if (!has_meet) {
                node_error(
                    staging->builder->diagnostics, entrant->node,
                    "%s has another velocity than %s, but the pieces of an explosion travel "
                    "together; give the velocity before on one piece, and put each one's own "
                    "under after",
                    entrant->ball->name, leader->name);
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
                     (count == 1 || !node_member(push_node(staging, 0), "at"));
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

/* Standing and hanging */

/* A bullet flies at the height of what it hits, whatever its shape. */
static bool is_projectile(const Staging *staging, const Entrant *entrant)
{
    int icon = staging->builder->scenario->presentation.looks.items[entrant->number].icon;
    bool is_slight = false;
    FOR_ENTRANTS (other, staging, staging->entrants.count) {
        is_slight |= other->ball->mass > 30 * entrant->ball->mass && ball_is_box(other->ball);
    }
    return icon == ICON_BULLET || icon == ICON_ARROW || entrant->ball->shape == SHAPE_POINT ||
           (is_slight &&
            (vec2_length(entrant->ball->velocity) > 50 || staging->opening == OPENING_BURST));
}

static bool can_stand(const Staging *staging, const Entrant *entrant)
{
    const Ball *ball = entrant->ball;
    return isfinite(staging->ground) && staging->model->gravity.y <= 0 && !ball->fixed &&
           !entrant->string && !ball->pivot && ball->shape != SHAPE_ROD && ball->velocity.y == 0 &&
           !is_projectile(staging, entrant);
}

/* Level motion over a floor is along it. In a hit from above, only the lower body is on it. */
static void choose_who_stands(Staging *staging)
{
    Entrant *entrants = staging->entrants.items;
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        entrant->stands = can_stand(staging, entrant);
    }
    if (staging->opening_count == 2 && staging->normal.y != 0) {
        Entrant *lower = &entrants[staging->normal.y < 0];
        entrants[staging->normal.y > 0].stands = false;
        lower->stands &= ball_is_box(lower->ball) || staging->normal.x == 0;
    }
    bool is_level = !node_member(staging->meet, "offset");
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        const Ball *ball = entrant->ball;
        const Ball *first = entrants[0].ball;
        is_level &= staging->normal.y != 0 || ball->shape != SHAPE_BALL ||
                    first->shape != SHAPE_BALL || ball->radius == 0 || first->radius == 0 ||
                    ball->radius == first->radius;
        is_level &=
            staging->opening != OPENING_BURST || staging->opening_count < 3 ||
            staging->model->explosions.items[0].fragments.items[entrant - entrants].share.y == 0;
    }
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        entrant->stands &= is_level || (staging->opening_count == 2 && ball_is_box(entrant->ball));
    }
}

/* The farthest that the hit can drive a sprung body, were it the whole momentum of the scene. */
static double spring_travel(const Staging *staging, const Entrant *entrant)
{
    double speed = vec2_length(entrant->ball->velocity);
    double mass = entrant->ball->mass;
    double carried = mass;
    FOR_ENTRANTS (other, staging, staging->entrants.count) {
        const Ball *ball = other->ball;
        Restitution law = model_ball_restitution(staging->model, ball, entrant->ball);
        double closing =
            greater(vec2_distance(ball->velocity, entrant->ball->velocity), staging->closing);
        speed += other == entrant ? 0 : (1 + law.e) * closing * ball->mass / (mass + ball->mass);
        carried += other == entrant || law.e > 0 ? 0 : ball->mass;
    }
    for (int i = 0; i < staging->model->pushes.count; i++) {
        speed += fabs(staging->model->pushes.items[i].impulse) / mass;
    }
    double stiffness = entrant->spring->stiffness;
    return speed * sqrt(carried / stiffness) +
           (entrant->stands ? 0 : 2 * carried * vec2_length(staging->model->gravity) / stiffness);
}

Vec2 staging_anchor(const Staging *staging, Entrant *entrant, Vec2 away)
{
    const Ball *ball = entrant->ball;
    Vec2 gravity = staging->model->gravity;
    Vec2 shift = vec2(NAN, NAN);
    if (entrant->string) {
        Vec2 up = vec2_is_zero(gravity) ? vec2(0, 1) : vec2_scale(vec2_unit(gravity), -1);
        Vec2 from = vec2_add_scaled(ball->position, up, entrant->string->length);
        shift = vec2_sub(entrant->string->from, from);
        entrant->string->from = from;
    }
    if (entrant->spring) {
        Spring *spring = entrant->spring;
        double half = pose_half_size(ball, away);
        if (spring->length == 0) {
            spring->length = half + greater(1.5 * spring_travel(staging, entrant), 3 * half);
        }
        /* A body that only its spring holds up rests where the spring bears its weight. */
        double sag = entrant->stands ? 0 : ball->mass * vec2_dot(gravity, away) / spring->stiffness;
        Vec2 from = vec2_add_scaled(ball->position, away, spring->length - sag);
        shift = entrant->string ? shift : vec2_sub(spring->from, from);
        spring->from = from;
    }
    return shift;
}

static void shift_opening(Staging *staging, Vec2 shift)
{
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        entrant->ball->position = vec2_add(entrant->ball->position, shift);
        entrant->place = vec2_add(entrant->place, shift);
        if (entrant->string) {
            entrant->string->from = vec2_add(entrant->string->from, shift);
        }
        if (entrant->spring) {
            entrant->spring->from = vec2_add(entrant->spring->from, shift);
        }
    }
}

static double standing_height(const Staging *staging, const Entrant *entrant)
{
    return staging->ground + pose_half_size(entrant->ball, vec2(0, 1));
}

static Vec2 away_from_hit(const Staging *staging, const Entrant *entrant)
{
    const Entrant *first = staging->entrants.items;
    if (staging->opening == OPENING_PUSH) {
        return staging->model->pushes.items[0].direction;
    }
    return vec2_scale(staging->normal, entrant == first && staging->opening_count > 1 ? -1 : 1);
}

/* They touch at the origin, or in the middle of a box, or where a typed anchor or the floor has
 * them. Returns whether anything holds them at that height. */
static bool site_opening(Staging *staging)
{
    const Model *model = staging->model;
    Vec2 shift = model->has_box && !staging->wall ? rect_center(model->box) : vec2(0, 0);
    bool is_held = staging->wall;
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        entrant->place = entrant->ball->position;
        if (entrant->stands && !is_held) {
            shift.y = standing_height(staging, entrant) - entrant->place.y;
            is_held = true;
        }
    }
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        if (entrant->stands) {
            entrant->place.y = entrant->ball->position.y =
                standing_height(staging, entrant) - shift.y;
        }
        Vec2 typed = staging_anchor(staging, entrant, away_from_hit(staging, entrant));
        shift = isnan(typed.x) ? shift : vec2(typed.x, is_held ? shift.y : typed.y);
        is_held |= !isnan(typed.x);
    }
    shift_opening(staging, shift);
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        if (entrant->stands) {
            entrant->ball->position.y = standing_height(staging, entrant);
        }
    }
    return is_held || model->has_box;
}

/* Clear of the floor from the start until as long after the hit. */
static void raise_opening(Staging *staging, double lead)
{
    double lowest = INFINITY;
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        const Ball *ball = entrant->ball;
        double fall = entrant->string || ball->pivot ? 0 : -staging->model->gravity.y * lead * lead;
        double sink = entrant->spring ? entrant->spring->length : 0;
        lowest = lesser(lowest, lesser(ball->position.y, entrant->place.y - fall) -
                                    greater(2 * ball->radius, sink));
    }
    shift_opening(staging, vec2(0, staging->ground - lowest));
}

/* Timing */

static double approach_time(const Staging *staging)
{
    double reach = 0;
    double fastest = 0;
    double whirl = 0;
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        const Ball *ball = entrant->ball;
        reach += sizing_apparent_radius(ball);
        fastest = greater(fastest, vec2_length(ball->velocity));
        whirl = greater(whirl, fabs(ball->spin));
    }
    reach = greater(reach, fabs(node_number(staging->meet, "offset", 0)) / 2);
    double speed = greater(staging->closing, fastest / 3);
    double time = APPROACH * reach / speed;
    if (staging->opening == OPENING_PUSH) {
        double duration = staging->model->pushes.items[0].duration;
        time = speed > 0 ? greater(time, duration / 2) : duration / 2;
    }
    if (staging->model->has_box) {
        time =
            lesser(time, BOX_APPROACH * sizing_box_side(staging->model) / greater(speed, fastest));
    }
    return isfinite(time) ? time : DISC_TURN / whirl;
}

/* The longest that it can be run back and still be where the story needs it. */
static double time_limit(const Staging *staging, const Entrant *entrant, bool is_held)
{
    const Ball *ball = entrant->ball;
    double speed = vec2_length(ball->velocity);
    double gravity = vec2_length(staging->model->gravity);
    double limit = (ball->shape == SHAPE_ROD ? ROD_TURN : DISC_TURN) / fabs(ball->spin);
    if (speed > 0) {
        limit = lesser(limit, SLOWING * speed / rewind_drag(staging, entrant));
    }
    if (entrant->string || entrant->spring) {
        double slowness = entrant->string
                              ? sqrt(entrant->string->length /
                                     (gravity + speed * speed / entrant->string->length))
                              : sqrt(ball->mass / entrant->spring->stiffness);
        return speed > 0 ? lesser(limit, 0.7 * slowness) : limit;
    }
    if (entrant->stands || ball->pivot || ball->fixed || gravity == 0 || staging->wall) {
        return limit;
    }
    double fall = 0;
    FOR_ENTRANTS (other, staging, staging->opening_count) {
        fall += FALL * sizing_apparent_radius(other->ball);
    }
    if (is_held && isfinite(staging->ground) && ball->velocity.y >= 0) {
        double room = 0.5 * (ball->position.y - standing_height(staging, entrant));
        fall = lesser(fall, staging->opening == OPENING_BURST ? room / 8 : room);
        limit = lesser(limit, fall / fabs(ball->velocity.y));
    }
    return lesser(limit, sqrt(2 * fall / gravity));
}

/* The node that says when the opening happens, or NULL. */
static Node *typed_lead(const Staging *staging)
{
    Node *at = staging->opening == OPENING_BURST  ? node_member(first_explosion(staging), "at")
               : staging->opening == OPENING_PUSH ? node_member(push_node(staging, 0), "at")
                                                  : NULL;
    return at ? at : node_member(staging->meet, "at");
}

static double choose_lead(const Staging *staging, bool is_held)
{
    Builder *builder = staging->builder;
    double fall_time = INFINITY;
    double limit = node_number(builder->root, "duration", INFINITY) / 2;
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        fall_time = entrant->fall_time > 0 ? lesser(fall_time, entrant->fall_time) : fall_time;
        limit = lesser(limit, time_limit(staging, entrant, is_held));
    }
    Node *at = typed_lead(staging);
    if (at && isfinite(fall_time)) {
        node_error(builder->diagnostics, at, "the drop decides when this happens; remove at");
    }
    if (at || isfinite(fall_time)) {
        return at ? at->number : fall_time;
    }
    if (staging->opening == OPENING_NONE ||
        (staging->opening == OPENING_PUSH && has_timed_push(staging))) {
        return 0;
    }
    if (builder->commons->meet_time == 0) {
        builder->commons->meet_time = figure_round_step(0.5 * approach_time(staging));
    }
    double lead = builder->commons->meet_time;
    lead = lead > limit ? figure_round_step(0.4 * limit) : lead;
    return builder->trial->varies_times ? 0.83 * lead : lead;
}

/* Every one starts from rest at once. With `meet` they are stacked, the first at the bottom. */
static double place_drops(Staging *staging)
{
    bool is_stack = staging->meet != staging->builder->root;
    double edge = 0;
    double first = INFINITY;
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        Ball *ball = entrant->ball;
        ball->angle = 0;
        double half = pose_half_size(ball, is_stack ? vec2(0, 1) : vec2(1, 0));
        ball->position = is_stack ? vec2(0, staging->ground + edge + half)
                                  : vec2(edge + half, standing_height(staging, entrant));
        edge += half * (is_stack ? 2 + STACK_GAP : 4);
        ball->position.y += node_number(entrant->node, "drop", 0);
        ball->velocity = vec2(0, 0);
        first = lesser(first, entrant->fall_time);
        staging->builder->staged_until =
            greater(staging->builder->staged_until, entrant->fall_time);
    }
    return first;
}

/* A burst or a push that opens the scene happens at the lead time. */
static bool place_opening(Staging *staging, double *lead)
{
    Model *model = staging->model;
    if (staging->opening == OPENING_DROPS) {
        *lead = place_drops(staging);
        return true;
    }
    if (!pose_opening(staging)) {
        return false;
    }
    bool is_held = site_opening(staging);
    *lead = choose_lead(staging, is_held);
    if (*lead > 0 && !meet_check_time(staging->builder, staging->meet, *lead)) {
        return false;
    }
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        rewind_entrant(staging, entrant, *lead);
    }
    if (!is_held && isfinite(staging->ground)) {
        raise_opening(staging, *lead);
    }
    staging->builder->staged_until = *lead;
    if (staging->opening == OPENING_BURST) {
        model->explosions.items[0].time = *lead;
    } else if (staging->opening == OPENING_PUSH) {
        model->pushes.items[0].time = *lead;
        staging->builder->staged_until += model->pushes.items[0].duration;
    } else if (staging->grabs) {
        const Entrant *pair = staging->entrants.items;
        ARRAY_PUSH(&model->grabs, (Grab){*lead, pair[0].number, pair[1].number});
    }
    return true;
}

/* A hung ball hands the blow straight to the next, as in a cradle. */
static bool place_in_cradle(Staging *staging, Entrant *follower, double lead)
{
    const Entrant *striker = follower - 1;
    if (!striker->string || !vec2_is_zero(follower->ball->velocity) ||
        staging->opening != OPENING_MEETING) {
        return false;
    }
    double reach = pose_half_size(striker->ball, staging->normal) +
                   pose_half_size(follower->ball, staging->normal);
    follower->place = follower->ball->position =
        vec2_add_scaled(striker->place, staging->normal, reach);
    staging_anchor(staging, follower, staging->normal);
    rewind_entrant(staging, follower, lead);
    return true;
}

/* Untimed pushes and explosions that do not open the scene follow what has been staged, in turn. */
static void time_the_rest(Staging *staging, double lead)
{
    Builder *builder = staging->builder;
    Model *model = staging->model;
    double gap = builder->trial->varies_times ? 0.7 * lead : lead;
    bool is_timed = has_timed_push(staging);
    for (int i = staging->opening == OPENING_PUSH; i < model->pushes.count && !is_timed; i++) {
        Push *push = &model->pushes.items[i];
        push->time = builder->staged_until + (staging->opening_count > 1 && i == 0 ? gap : 0);
        builder->staged_until = push->time + push->duration;
    }
    if (model->explosions.count == 1 && staging->opening != OPENING_BURST &&
        !node_member(first_explosion(staging), "at")) {
        builder->staged_until += gap;
        model->explosions.items[0].time = builder->staged_until;
    }
}

static void stage(Staging *staging)
{
    Builder *builder = staging->builder;
    int count = staging->entrants.count;
    FOR_ENTRANTS (entrant, staging, count) {
        bool faces_another = entrant > staging->entrants.items && entrant[-1].swung_out > 0;
        read_drop(staging, entrant, faces_another ? -1 : 1);
    }
    for (int i = 0; i < staging->model->pushes.count; i++) {
        const Push *push = &staging->model->pushes.items[i];
        if (isnan(push->duration + push->impulse)) {
            pulses_finish(builder);
            return;
        }
    }
    double lead = 0;
    if (count > 0) {
        if (builder->diagnostics->error_count > builder->errors_before ||
            !choose_opening(staging) || !pose_aim(staging)) {
            return;
        }
        choose_who_stands(staging);
        sizing_choose_for_entrants(staging);
        if (!place_opening(staging, &lead)) {
            return;
        }
    }
    for (int i = staging->opening_count; i < count; i++) {
        if (!place_in_cradle(staging, &staging->entrants.items[i], lead) &&
            !sequence_place(staging, i, lead)) {
            return;
        }
    }
    time_the_rest(staging, lead);
    builder->scenario->has_meet = lead > 0 && staging->opening != OPENING_NONE;
    builder->scenario->meet_time = lead;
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

/* Two smooth balls and nothing asked keep the staging that they have always had. */
static bool is_plain(const Staging *staging)
{
    const Builder *builder = staging->builder;
    bool is_plain = !builder->trial->is_posed && !model_has_apparatus(staging->model) &&
                    !node_member(staging->meet, "offset");
    FOR_ENTRANTS (entrant, staging, staging->entrants.count) {
        is_plain &= !node_member(entrant->node, "drop");
    }
    FOR_CHILDREN (explosion, node_member(builder->root, "explosions")) {
        is_plain &= node_member(explosion, "at") &&
                    (staging->meet != builder->root || staging->entrants.count == 0);
    }
    return is_plain && (staging->entrants.count <= 2 || staging->meet == builder->root);
}

void staging_run(Builder *builder)
{
    Node *meet = node_member(builder->root, "meet");
    Staging staging = {builder, &builder->scenario->model, meet ? meet : builder->root,
                       .ground = walls_floor_height(builder->scenario)};
    find_entrants(&staging);
    drop_placed(&staging);
    if (is_plain(&staging) || (meet && staging.entrants.count == 0)) {
        meet_arrange_pair(builder);
    } else if (staging.entrants.count > LIMIT_STAGED_BALLS) {
        node_error(builder->diagnostics, staging.meet,
                   "%d balls have no position, and carom places at most %d; give them positions",
                   staging.entrants.count, LIMIT_STAGED_BALLS);
    } else {
        builder->is_staged = staging.entrants.count > 0;
        stage(&staging);
    }
    ARRAY_FREE(&staging.entrants);
}
