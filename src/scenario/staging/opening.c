/* Where and when the first event happens, and so where the bodies start. */
#include "base/figure.h"
#include "base/maths.h"
#include "scenario/asking/variables.h"
#include "scenario/icons.h"
#include "scenario/limits.h"
#include "scenario/staging/sizing.h"
#include "scenario/staging/staging.h"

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

const Node *staging_first_explosion(const Staging *staging)
{
    return entry_at_rank(node_member(staging->builder->root, "explosions"), 0);
}

const Node *staging_push_node(const Staging *staging, int number)
{
    return node_child(node_member(staging->builder->root, "push"), number);
}

/* Whether any push but the one that opens the scene has its time typed. */
static bool has_timed_push(const Staging *staging)
{
    bool found = false;
    for (int i = staging->opening == OPENING_PUSH; i < staging->model->pushes.count; i++) {
        found |= node_member(staging_push_node(staging, i), "at") != NULL;
    }
    return found;
}

/* Standing and hanging */

/* A bullet flies at the height of what it hits, whatever its shape. */
static bool is_projectile(const Staging *staging, const Entrant *entrant)
{
    int icon = staging->builder->scenario->presentation.looks.items[entrant->number].icon;
    if (entrant->spring && entrant->ball->shape != SHAPE_POINT) {
        return false;
    }
    bool is_slight = false;
    FOR_ENTRANTS (other, staging, staging->entrants.count) {
        is_slight |= other->ball->mass > PROJECTILE_MASS_RATIO * entrant->ball->mass &&
                     ball_is_box(other->ball);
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
    bool is_level = true;
    bool is_clear = !node_member(staging->meet, "offset");
    FOR_ENTRANTS (entrant, staging, staging->opening_count) {
        if (entrant->ball->shape == SHAPE_ROD) {
            is_clear =
                entrant->ball->pivot == PIVOT_END && node_number(staging->meet, "offset", 1) > 0;
        }
    }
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
        entrant->stands &=
            is_clear && (is_level || (staging->opening_count == 2 && ball_is_box(entrant->ball)));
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
        bool falls = rewind_is_unsupported(staging, entrant);
        limit = speed > 0 || falls ? lesser(limit, 0.7 * slowness) : limit;
        if (!falls) {
            return limit;
        }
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
    } else if (is_held && isfinite(staging->ground)) {
        /* Run back past the top of its arc, it must stay above the floor, or what it lands on. */
        double room = 0.5 * (ball->position.y - standing_height(staging, entrant));
        room = staging->normal.x == 0 ? 0 : greater(room, 0);
        double descent = -ball->velocity.y;
        limit = lesser(limit, (descent + sqrt(descent * descent + 2 * gravity * room)) / gravity);
    }
    return lesser(limit, sqrt(2 * fall / gravity));
}

/* The node that says when the opening happens, or NULL. */
static Node *typed_lead(const Staging *staging)
{
    Node *at = staging->opening == OPENING_BURST
                   ? node_member(staging_first_explosion(staging), "at")
               : staging->opening == OPENING_PUSH ? node_member(staging_push_node(staging, 0), "at")
                                                  : NULL;
    return at ? at : node_member(staging->meet, "at");
}

/* Whether the pieces of a burst, which nothing joins, would stay side by side until it. */
static bool keep_together(const Staging *staging)
{
    const Entrant *first = staging->entrants.items;
    bool moves = !vec2_is_zero(first->ball->velocity);
    bool is_level = staging->opening_count == 2 && staging->normal.y == 0;
    FOR_ENTRANTS (piece, staging, staging->opening_count) {
        bool is_tied = piece->string || piece->spring;
        if (moves ? is_tied || rewind_drag(staging, piece) != rewind_drag(staging, first)
                  : is_tied && !is_level && !vec2_is_zero(staging->model->gravity)) {
            return false;
        }
    }
    return true;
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
        (staging->opening == OPENING_BURST && !keep_together(staging)) ||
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
        !node_member(staging_first_explosion(staging), "at")) {
        builder->staged_until += gap;
        model->explosions.items[0].time = builder->staged_until;
    }
}

static void stage(Staging *staging)
{
    Builder *builder = staging->builder;
    int count = staging->entrants.count;
    for (int i = 0; i < staging->model->pushes.count; i++) {
        const Push *push = &staging->model->pushes.items[i];
        if (isnan(push->duration + push->impulse)) {
            pulses_finish(builder);
            return;
        }
    }
    double lead = 0;
    if (count > 0) {
        if (!entrants_open(staging) || !pose_aim(staging)) {
            return;
        }
        choose_who_stands(staging);
        sizing_choose_for_entrants(staging);
        if (!place_opening(staging, &lead)) {
            return;
        }
    }
    for (int i = staging->opening_count; i < count; i++) {
        if (!sequence_place(staging, i, lead)) {
            return;
        }
    }
    time_the_rest(staging, lead);
    builder->scenario->has_meet = lead > 0 && staging->opening != OPENING_NONE;
    builder->scenario->meet_time = lead;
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
    entrants_find(&staging);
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
