/* `meet` for two plain balls: sizes them, picks the moment at which they touch, and starts them
 * where their typed velocities will bring them there. */
#include "base/figure.h"
#include "base/maths.h"
#include "scenario/limits.h"
#include "scenario/staging/sizing.h"
#include "scenario/staging/staging.h"

/* Lengths in summed radii: how far apart the balls start, and how far they may fall meanwhile. */
#define APPROACH 5.0
#define FALL 2.0

/* The same as shares of a box's shorter side. */
#define BOX_APPROACH 0.25
#define BOX_FALL 0.1

/* Pieces sized to suit the time of their explosion may be this many times as large as real ones. */
#define BELIEVABLE 10.0

/* The least share of the closing velocity along the normal. Below 1e-5 the balls would overlap by
 * less than the simulator's tolerance, so it lets them pass. */
#define SLIGHTEST_GRAZE 1.5e-5

typedef struct {
    Ball *a, *b;
    Vec2 normal;
    double parting_speed; /* of an explosion between balls that travel together; otherwise 0 */
    double time;          /* 0 until chosen */
    bool on_floor;
} Meeting;

void meet_require_positions(Builder *builder)
{
    for (int i = 0; i < builder->listed.count; i++) {
        if (!apparatus_is_placed(builder, i)) {
            node_error(builder->diagnostics, builder->listed.items[i],
                       "ball %s has no position; give it position: [x, y], or add the line "
                       "meet: {} to have two balls placed so that they collide",
                       builder->scenario->model.balls.items[i].name);
        }
    }
}

static bool find_pair(Builder *builder, Node *meet, Meeting *meeting)
{
    int count = 0;
    for (int i = 0; i < builder->listed.count; i++) {
        if (!apparatus_is_placed(builder, i)) {
            *(count++ == 0 ? &meeting->a : &meeting->b) = &builder->scenario->model.balls.items[i];
        }
    }
    if (count != 2) {
        node_error(builder->diagnostics, meet,
                   "meet places two or more balls that have no position, and there %s %d; remove "
                   "the positions of those that should meet, or remove meet",
                   count == 1 ? "is" : "are", count);
    }
    return count == 2;
}

static Vec2 closing_velocity(const Meeting *meeting)
{
    return vec2_sub(meeting->a->velocity, meeting->b->velocity);
}

/* Balls that travel together can still be pushed apart. */
static bool find_explosion(const Scenario *scenario, Meeting *meeting)
{
    for (int i = 0; i < scenario->model.explosions.count; i++) {
        const Explosion *explosion = &scenario->model.explosions.items[i];
        if (&scenario->model.balls.items[explosion->a] == meeting->a &&
            &scenario->model.balls.items[explosion->b] == meeting->b) {
            double inverse_mass = 1 / meeting->a->mass + 1 / meeting->b->mass;
            meeting->parting_speed = sqrt(2 * explosion->energy * inverse_mass);
            meeting->time = explosion->time;
            return true;
        }
    }
    return false;
}

void meet_refuse_same_velocity(Builder *builder, Node *meet, const Ball *a, const Ball *b)
{
    node_error(builder->diagnostics, meet,
               "%s and %s have the same velocity, so they can never meet; change the speed or "
               "angle of one",
               a->name, b->name);
}

bool meet_check_normal(Builder *builder, const Ball *a, const Ball *b, Vec2 normal)
{
    Vec2 closing = vec2_sub(a->velocity, b->velocity);
    double directness = vec2_dot(vec2_unit(closing), normal);
    if (directness >= SLIGHTEST_GRAZE) {
        return true;
    }
    double head_on = maths_angle_degrees(closing);
    Node *typed = node_member(node_member(builder->root, "meet"), "normal");
    if (directness <= 1e-9) {
        node_error(builder->diagnostics, typed ? typed : builder->root,
                   "at this normal %s would not be approaching %s, so they cannot meet; choose an "
                   "angle strictly between %s° and %s°, where %s° is head-on",
                   a->name, b->name, figure(head_on - 90, 4).text, figure(head_on + 90, 4).text,
                   figure(head_on, 4).text);
    } else {
        node_error(builder->diagnostics, typed ? typed : builder->root,
                   "at this normal %s would brush past %s too lightly to count as a hit; turn it "
                   "at least 0.001° towards %s°, which is head-on",
                   a->name, b->name, figure(head_on, 4).text);
    }
    return false;
}

static bool choose_normal(Builder *builder, Node *meet, Meeting *meeting)
{
    Vec2 closing = closing_velocity(meeting);
    double angle = node_number(meet, "normal", NORMAL_HEAD_ON);
    meeting->normal = angle == NORMAL_HEAD_ON ? vec2_unit(closing) : maths_direction_degrees(angle);
    if (!vec2_is_zero(closing)) {
        return meet_check_normal(builder, meeting->a, meeting->b, meeting->normal);
    }
    if (!find_explosion(builder->scenario, meeting)) {
        meet_refuse_same_velocity(builder, meet, meeting->a, meeting->b);
    }
    return !meet->broken;
}

/* Level motion over a floor is along it, as for carts on a track. */
static bool is_on_floor(const Scenario *scenario, const Meeting *meeting)
{
    const Ball *a = meeting->a;
    const Ball *b = meeting->b;
    return isfinite(walls_floor_height(scenario)) && scenario->model.gravity.y <= 0 && !a->fixed &&
           !b->fixed && a->velocity.y == 0 && b->velocity.y == 0 && meeting->normal.y == 0 &&
           (a->radius == 0 || b->radius == 0 || a->radius == b->radius);
}

static double fastest_speed(const Meeting *meeting)
{
    return greater(vec2_length(meeting->a->velocity), vec2_length(meeting->b->velocity));
}

/* The speed that sets the scale. In a slow overtaking, the gap has to be short, or the balls would
 * be specks on a long road. */
static double telling_speed(const Meeting *meeting)
{
    double closing = vec2_length(closing_velocity(meeting)) + meeting->parting_speed;
    return greater(closing, fastest_speed(meeting) / 3);
}

static double choose_radius(Builder *builder, const Meeting *meeting, double mass)
{
    if (builder->scenario->model.has_box) {
        return BOX_RADIUS * sizing_box_side(&builder->scenario->model);
    }
    if (meeting->time > 0) {
        double radius = telling_speed(meeting) * meeting->time / (2 * APPROACH);
        double natural = sizing_natural_radius(mass);
        /* The clock must still be able to tell the moments at which such pieces part. */
        builder->is_staged = meeting->parting_speed > 0 && radius > BELIEVABLE * natural &&
                             radius < 1e6 * natural && !node_member(builder->root, "duration");
        return builder->is_staged ? natural : radius;
    }
    Commons *commons = builder->commons;
    if (commons->meet_radius == 0) {
        commons->meet_radius = sizing_natural_radius(mass);
    }
    return commons->meet_radius;
}

static void choose_radii(Builder *builder, Meeting *meeting)
{
    const Ball pair[] = {*meeting->a, *meeting->b};
    Sizing sizing = sizing_from_balls(pair, COUNT_OF(pair));
    if (sizing.radius == 0) {
        sizing.radius = choose_radius(builder, meeting, sizing.mass);
    }
    for (int i = 0; i < COUNT_OF(pair); i++) {
        Ball *ball = i == 0 ? meeting->a : meeting->b;
        if (ball->radius == 0) {
            ball->radius = sizing_radius(sizing, ball);
        }
    }
    /* On a floor the line of centres is level only between balls of one size. */
    if (meeting->on_floor) {
        double typed = greater(pair[0].radius, pair[1].radius);
        double common = typed > 0 ? typed : greater(meeting->a->radius, meeting->b->radius);
        meeting->a->radius = meeting->b->radius = common;
    }
}

static Vec2 acceleration(const Scenario *scenario, const Meeting *meeting, const Ball *ball)
{
    return ball->fixed
               ? vec2(0, 0)
               : vec2(scenario->model.gravity.x, meeting->on_floor ? 0 : scenario->model.gravity.y);
}

static double choose_time(const Scenario *scenario, const Meeting *meeting)
{
    double reach = meeting->a->radius + meeting->b->radius;
    double time = APPROACH * reach / telling_speed(meeting);
    double fall = FALL * reach;
    if (scenario->model.has_box) {
        time = BOX_APPROACH * sizing_box_side(&scenario->model) /
               greater(fastest_speed(meeting), meeting->parting_speed);
        fall = BOX_FALL * sizing_box_side(&scenario->model);
    }
    double pull = greater(vec2_length(acceleration(scenario, meeting, meeting->a)),
                          vec2_length(acceleration(scenario, meeting, meeting->b)));
    if (pull > 0) {
        time = lesser(time, sqrt(2 * fall / pull));
    }
    /* A round number, and in a box never a larger one. */
    return figure_round_step(time * (scenario->model.has_box ? 0.4 : 0.7));
}

static Vec2 travel(const Scenario *scenario, const Meeting *meeting, const Ball *ball, double time)
{
    Vec2 pull = acceleration(scenario, meeting, ball);
    return vec2_scale(vec2_add_scaled(ball->velocity, pull, time / 2), time);
}

/* They touch at the origin, or in the middle of a box, raised as far as a floor requires. */
static void place_pair(const Scenario *scenario, const Meeting *meeting)
{
    Vec2 contact = scenario->model.has_box ? rect_center(scenario->model.box) : vec2(0, 0);
    double ground = walls_floor_height(scenario);
    double lowest = INFINITY;
    Ball *const pair[] = {meeting->a, meeting->b};
    for (int i = 0; i < COUNT_OF(pair); i++) {
        Ball *ball = pair[i];
        Vec2 touching = vec2_add_scaled(contact, meeting->normal, i ? ball->radius : -ball->radius);
        ball->position = vec2_sub(touching, travel(scenario, meeting, ball, meeting->time));
        double end = ball->position.y + travel(scenario, meeting, ball, 2 * meeting->time).y;
        lowest =
            lesser(lowest, lesser(ball->position.y, lesser(touching.y, end)) - 2 * ball->radius);
    }
    for (int i = 0; i < COUNT_OF(pair) && isfinite(ground); i++) {
        if (meeting->on_floor) {
            pair[i]->position.y = ground + pair[i]->radius;
        } else if (!scenario->model.has_box) {
            pair[i]->position.y += ground - lowest;
        }
    }
}

bool meet_check_time(Builder *builder, Node *meet, double time)
{
    Node *at = node_member(meet, "at");
    if (at && time > node_number(builder->root, "duration", INFINITY)) {
        node_error(builder->diagnostics, at,
                   "the balls would meet after the run ends; bring at forward, or remove duration");
        return false;
    }
    if (time < LIMIT_LEAST_TIME || 2 * time > LIMIT_TIME) {
        node_error(
            builder->diagnostics, meet,
            "the balls would take %s s to meet, which is past the limits; check their speeds",
            figure(time, 2).text);
    }
    return !meet->broken;
}

static void check_start(Builder *builder, Node *meet, const Meeting *meeting)
{
    const Scenario *scenario = builder->scenario;
    Node *at = node_member(meet, "at");
    if (at && scenario->model.has_box &&
        !(rect_contains(scenario->model.box, meeting->a->position) &&
          rect_contains(scenario->model.box, meeting->b->position))) {
        node_error(builder->diagnostics, at,
                   "to meet this late, a ball would have to start outside the box; bring at "
                   "forward, or remove it");
    }
}

void meet_arrange_pair(Builder *builder)
{
    Scenario *scenario = builder->scenario;
    Node *meet = node_member(builder->root, "meet");
    if (!meet) {
        meet_require_positions(builder);
        return;
    }
    Meeting meeting = {.time = node_number(builder->root, "duration", 0) / 2};
    if (!find_pair(builder, meet, &meeting) || !choose_normal(builder, meet, &meeting)) {
        return;
    }
    meeting.time = node_number(meet, "at", meeting.time);
    meeting.on_floor = is_on_floor(scenario, &meeting);
    choose_radii(builder, &meeting);
    /* A box leaves room for only so long an approach, however long the run. */
    if (scenario->model.has_box && meeting.time > 0 && meeting.parting_speed == 0 &&
        !node_member(meet, "at")) {
        meeting.time = lesser(meeting.time, choose_time(scenario, &meeting));
    }
    if (meeting.time == 0 && builder->commons->meet_time == 0) {
        builder->commons->meet_time = choose_time(scenario, &meeting);
    }
    meeting.time = meeting.time > 0 ? meeting.time : builder->commons->meet_time;
    if (meet_check_time(builder, meet, meeting.time)) {
        place_pair(scenario, &meeting);
        check_start(builder, meet, &meeting);
        scenario->has_meet = true;
        scenario->meet_time = builder->staged_until = meeting.time;
    }
}
