/* Random scenes with shapes, friction, strings, springs, pivots and lasting forces. */
#include "base/buffer.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "support/random_scene.h"

/* Scenes are laid out in a square of this side, and then scaled. */
static const double SIDE = 4;

typedef enum {
    VIEW_SIDE,
    VIEW_TABLE,
    VIEW_SPACE
} View;

typedef enum {
    BODY_BALL,
    BODY_BOX,
    BODY_POINT,
    BODY_ROD
} BodyKind;

typedef struct {
    BodyKind kind;
    Vec2 centre, half, velocity; /* `half` is of the upright box that holds it, however it turns */
    double mass;
    bool is_hung;
} Body;

typedef struct {
    Random random;
    double metre, second, kilogram, mass_decades;
    View view;
    bool is_rough, has_floor, mixed_restitution;
    const char *set_restitution; /* of the bodies being written, unless NULL */
    double duration;
    ARRAY(Body) bodies;
    Buffer text;
} Lab;

static double within(Lab *lab, double low, double high)
{
    return random_between(&lab->random, low, high);
}

static bool perhaps(Lab *lab, double probability)
{
    return within(lab, 0, 1) < probability;
}

#define PICK(lab, choices) (choices)[random_below(&(lab)->random, COUNT_OF(choices))]

/* Along an axis half the time, since that is where hits coincide. */
static double any_degrees(Lab *lab)
{
    return perhaps(lab, 0.5) ? 90 * random_below(&lab->random, 4) : within(lab, 0, 360);
}

static double any_speed(Lab *lab)
{
    const double speeds[] = {0, 0, 0.01, 0.5, 1, 2, 3, 6};
    return PICK(lab, speeds);
}

static double any_mass(Lab *lab)
{
    return maths_exp(within(lab, 0, lab->mass_decades) * maths_log(10));
}

static const char *any_restitution(Lab *lab)
{
    const char *values[] = {"0", "0.3", "0.5", "0.8", "0.95", "1", "1", "stick", "stick"};
    return PICK(lab, values);
}

static const char *any_pulse_shape(Lab *lab)
{
    const char *shapes[] = {"constant", "triangle", "sine"};
    return PICK(lab, shapes);
}

static void put(Lab *lab, const char *key, double value)
{
    buffer_printf(&lab->text, "%s: %.17g, ", key, value);
}

static void put_pair(Lab *lab, const char *key, Vec2 value, double unit)
{
    buffer_printf(&lab->text, "%s: [%.17g, %.17g], ", key, value.x * unit, value.y * unit);
}

static void put_text(Lab *lab, const char *text)
{
    buffer_append_string(&lab->text, text);
}

static double newton(const Lab *lab)
{
    return lab->kilogram * lab->metre / (lab->second * lab->second);
}

static Rect bounds_of(const Body *body)
{
    return rect_grow((Rect){vec2_sub(body->centre, body->half), vec2_add(body->centre, body->half)},
                     body->kind == BODY_POINT ? 1e-3 : -1e-12);
}

static bool has_room(const Lab *lab, const Body *body)
{
    Rect bounds = bounds_of(body), square = {{0, 0}, {SIDE, SIDE}};
    bool fits = rect_contains(square, bounds.min) && rect_contains(square, bounds.max);
    for (int i = 0; i < lab->bodies.count; i++) {
        fits &= !rect_overlaps(bounds, bounds_of(&lab->bodies.items[i]));
    }
    return fits;
}

static Body any_body(Lab *lab)
{
    const BodyKind kinds[] = {BODY_BALL, BODY_BALL, BODY_BALL,  BODY_BOX,
                              BODY_BOX,  BODY_BOX,  BODY_POINT, BODY_ROD};
    Body body = {.kind = PICK(lab, kinds)};
    body.mass = any_mass(lab);
    double size =
        body.kind == BODY_POINT ? 0 : within(lab, 0.08, body.kind == BODY_ROD ? 0.7 : 0.3);
    body.half = vec2(size, body.kind == BODY_BOX ? within(lab, 0.05, 0.25) : size);
    return body;
}

static void put_string(Lab *lab, const Body *body, double length, double degrees, bool is_taut)
{
    put_text(lab, "string: {");
    put(lab, "length", length * lab->metre);
    double reach = is_taut ? length : length * within(lab, 0.3, 0.95);
    put_pair(lab, "from", vec2_add_scaled(body->centre, maths_direction_degrees(degrees), reach),
             lab->metre);
    put_text(lab, "}, ");
}

static void put_spring(Lab *lab, const Body *body)
{
    double length = within(lab, 1.5, 3), rate = within(lab, 3, 15);
    Vec2 from = vec2_add_scaled(body->centre, maths_direction_degrees(any_degrees(lab)), length);
    put_text(lab, "spring: {");
    put(lab, "stiffness", body->mass * rate * rate * newton(lab) / lab->metre);
    put(lab, "length", length * lab->metre * (perhaps(lab, 0.5) ? 1 : within(lab, 0.8, 1.2)));
    put_pair(lab, "from", from, lab->metre);
    put_text(lab, "}, ");
}

static void put_shape(Lab *lab, const Body *body)
{
    if (body->kind == BODY_BALL) {
        put_text(lab, "shape: ball, ");
        put(lab, "radius", body->half.x * lab->metre);
    } else if (body->kind == BODY_POINT) {
        put_text(lab, "shape: point, ");
    } else if (body->kind == BODY_BOX) {
        put_text(lab, perhaps(lab, 0.5) ? "shape: block, " : "shape: cart, ");
        put(lab, "length", 2 * body->half.x * lab->metre);
        put(lab, "height", 2 * body->half.y * lab->metre);
    } else {
        put_text(lab, "shape: rod, ");
        put(lab, "length", 2 * body->half.x * lab->metre);
        put(lab, "tilt", any_degrees(lab));
    }
}

/* Returns whether it has a pivot. */
static bool put_turning(Lab *lab, const Body *body)
{
    bool is_pivoted = perhaps(lab, body->kind == BODY_ROD ? 0.5 : 0.3);
    if (is_pivoted) {
        put_text(lab,
                 body->kind == BODY_ROD && perhaps(lab, 0.6) ? "pivot: end, " : "pivot: center, ");
    }
    if (perhaps(lab, 0.5)) {
        put(lab, "spin", within(lab, -8, 8) / lab->second);
    }
    if (perhaps(lab, 0.15)) {
        double radius = body->half.x * lab->metre;
        put(lab, "inertia", within(lab, 0.1, 1) * body->mass * lab->kilogram * radius * radius);
    } else if (body->kind == BODY_BALL && perhaps(lab, 0.4)) {
        put_text(lab, perhaps(lab, 0.5) ? "inertia: hoop, " : "inertia: sphere, ");
    }
    return is_pivoted;
}

/* Does nothing where there is no room. A plain body gets no apparatus but a string it asks for. */
static void add_body(Lab *lab, Body body, bool is_plain)
{
    if (!has_room(lab, &body)) {
        return;
    }
    buffer_printf(&lab->text, "- {name: n%d, ", lab->bodies.count);
    ARRAY_PUSH(&lab->bodies, body);
    put_shape(lab, &body);
    put_pair(lab, "position", body.centre, lab->metre);
    put(lab, "mass", body.mass * lab->kilogram);
    bool turns =
        body.kind == BODY_ROD || (body.kind == BODY_BALL && !is_plain && perhaps(lab, 0.25));
    bool is_pivoted = turns && put_turning(lab, &body);
    if (turns && lab->view == VIEW_TABLE) {
        put_text(lab, "friction: 0, ");
    } else if (lab->is_rough && !is_plain && perhaps(lab, 0.3)) {
        put(lab, "friction", perhaps(lab, 0.3) ? 0 : within(lab, 0.02, 0.8));
    }
    if (!is_pivoted) {
        put_pair(lab, "velocity", body.velocity, lab->metre / lab->second);
    }
    if (body.is_hung) {
        put_string(lab, &body, 1, 90, true);
    } else if (!is_plain && !turns && perhaps(lab, 0.25)) {
        double length = within(lab, 0.4, 2), degrees = perhaps(lab, 0.6) ? 90 : within(lab, 0, 180);
        put_string(lab, &body, length, degrees, perhaps(lab, 0.75));
    }
    if (!is_plain && !is_pivoted && perhaps(lab, 0.15)) {
        put_spring(lab, &body);
    }
    if (lab->set_restitution) {
        buffer_printf(&lab->text, "restitution: %s", lab->set_restitution);
    } else if (lab->mixed_restitution && perhaps(lab, 0.4)) {
        buffer_printf(&lab->text, "restitution: %s", any_restitution(lab));
    }
    put_text(lab, "}\n");
}

/* Bodies on one line or standing on the floor, as in most lessons; some touch, or carry a box. */
static void add_track(Lab *lab)
{
    double x = within(lab, 0, 1), y = lab->has_floor && perhaps(lab, 0.7) ? 0 : within(lab, 0.8, 3);
    for (int left = 2 + random_below(&lab->random, 3); left > 0; left--) {
        Body body = any_body(lab);
        bool stands = y == 0 && body.kind != BODY_POINT;
        body.centre = vec2(x + body.half.x, stands ? body.half.y : greater(y, 0.06));
        body.velocity.x = any_speed(lab) * (x < SIDE / 3 ? 1 : -0.5);
        add_body(lab, body, false);
        if (stands && body.kind == BODY_BOX && perhaps(lab, 0.15)) {
            Body load = any_body(lab);
            load.centre = vec2(body.centre.x, 2 * body.half.y + load.half.y);
            add_body(lab, load, true);
        }
        x += 2 * body.half.x + (perhaps(lab, 0.2) ? 0 : within(lab, 0.05, 0.6));
    }
}

static void add_cradle(Lab *lab)
{
    Body ball = {BODY_BALL, {1, 2}, {0.1, 0.1}, {within(lab, 0.5, 3), 0}, any_mass(lab), true};
    bool alike = perhaps(lab, 0.6);
    for (int left = 2 + random_below(&lab->random, 4); left > 0; left--) {
        add_body(lab, ball, true);
        ball.centre.x += 0.2;
        ball.velocity.x = 0;
        ball.mass = alike ? ball.mass : any_mass(lab);
    }
}

/* Most are thrown at a body that is there already. */
static void add_loose_body(Lab *lab)
{
    Body body = any_body(lab);
    body.centre.x = within(lab, 0, SIDE);
    body.centre.y = within(lab, 0, SIDE);
    Vec2 direction = maths_direction_degrees(any_degrees(lab));
    double speed = any_speed(lab);
    if (lab->bodies.count > 0 && perhaps(lab, 0.7)) {
        const Body *target = &lab->bodies.items[random_below(&lab->random, lab->bodies.count)];
        double aside = perhaps(lab, 0.3) ? 0 : within(lab, -1, 1) * target->half.y;
        double behind = 1.5 * (target->half.x + body.half.x) + within(lab, 0.1, 0.6);
        body.centre = vec2_add(target->centre, vec2_rotate(vec2(-behind, aside), direction));
        speed = within(lab, 1, 8);
    }
    body.velocity = vec2_scale(direction, speed);
    add_body(lab, body, false);
}

/* Two bodies that touch, and burst apart at the start or some time after they have stuck. */
static void add_charge(Lab *lab, Buffer *explosions)
{
    Body pair[2];
    double x = within(lab, 0.5, 2.5), y = within(lab, 0.5, 3), speed = any_speed(lab);
    bool is_later = perhaps(lab, 0.5);
    for (int i = 0; i < 2; i++) {
        pair[i] = any_body(lab);
        pair[i].kind = pair[i].kind == BODY_BOX ? BODY_BOX : BODY_BALL;
        pair[i].half = vec2(0.2, 0.2);
        pair[i].centre = vec2(x + 0.4 * i, lab->has_floor && y < 1.5 ? 0.2 : y);
        pair[i].velocity.x = speed + (is_later && i == 0);
    }
    lab->set_restitution = is_later ? "stick" : NULL;
    add_body(lab, pair[0], true);
    add_body(lab, pair[1], true);
    lab->set_restitution = NULL;
    double time = is_later ? within(lab, 0.1, 1) * lab->second : 0;
    buffer_printf(explosions, "explosions: [{at: %.17g, balls: [n0, n1], energy: %.17g}]\n", time,
                  pair[0].mass * within(lab, 0.1, 4) * newton(lab) * lab->metre);
}

static void add_contact(Lab *lab)
{
    double time = within(lab, 0.001, 0.02);
    double force = 3 * any_mass(lab) / time * newton(lab);
    put_text(lab, "contact: {");
    switch (random_below(&lab->random, 6)) {
    case 0:
        put(lab, "stiffness", 3 * force / time / lab->metre);
        put_text(lab, "}\n");
        return;
    case 1:
        put(lab, perhaps(lab, 0.5) ? "force" : "peak", 3 * force);
        break;
    case 2:
        put(lab, "distance", time * lab->metre);
        break;
    default:
        put(lab, "time", time * lab->second);
    }
    buffer_printf(&lab->text, "shape: %s}\n", any_pulse_shape(lab));
}

static void add_push(Lab *lab)
{
    int ball = random_below(&lab->random, lab->bodies.count);
    double time = perhaps(lab, 0.5) ? within(lab, 0.001, 0.02) : within(lab, 0.1, 1);
    double force = lab->bodies.items[ball].mass * within(lab, 0.1, 4) / time * newton(lab);
    buffer_printf(&lab->text, "- {ball: n%d, ", ball);
    put(lab, "at", perhaps(lab, 0.3) ? 0 : within(lab, 0, lab->duration - time) * lab->second);
    put(lab, "angle", any_degrees(lab));
    time *= lab->second;
    if (perhaps(lab, 0.25)) {
        double corner = within(lab, 0.1, 0.9) * time, last = within(lab, -0.5, 1) * force;
        buffer_printf(&lab->text, "graph: [[0, 0], [%.17g, %.17g], [%.17g, %.17g]]}\n", corner,
                      force, time, last);
    } else {
        put(lab, "time", time);
        put(lab, "force", force);
        buffer_printf(&lab->text, "shape: %s}\n", any_pulse_shape(lab));
    }
}

static void choose_room(Lab *lab)
{
    const double scales[][3] = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {0.03, 0.2, 0.001}, {30, 5, 8000}};
    const double *scale = PICK(lab, scales);
    const double decades[] = {0, 0.5, 0.5, 1, 1, 2, 3};
    const View views[] = {VIEW_SIDE, VIEW_SIDE, VIEW_SIDE, VIEW_TABLE, VIEW_SPACE};
    lab->metre = scale[0];
    lab->second = scale[1];
    lab->kilogram = scale[2];
    lab->mass_decades = PICK(lab, decades);
    lab->view = PICK(lab, views);
    lab->duration = within(lab, 1.5, 4);
    lab->mixed_restitution = perhaps(lab, 0.3);
    Buffer *text = &lab->text;
    buffer_printf(text, "duration: %.17g\ntimestep: %.17g\n", lab->duration * lab->second,
                  lab->second / (perhaps(lab, 0.2) ? 240 : 20));
    buffer_printf(text, "restitution: %s\ngravity: %.17g\n", any_restitution(lab),
                  lab->view == VIEW_SPACE ? 0 : 9.81 * newton(lab) / lab->kilogram);
    lab->has_floor = lab->view == VIEW_SIDE && perhaps(lab, 0.8);
    lab->is_rough = (lab->has_floor || lab->view == VIEW_TABLE) && perhaps(lab, 0.7);
    double friction = lab->is_rough ? within(lab, 0.02, 0.6) : 0;
    if (lab->view == VIEW_TABLE) {
        buffer_printf(text, "table: {friction: %.17g}\n", friction);
    } else if (lab->has_floor) {
        buffer_printf(text, "floor: {y: 0, friction: %.17g}\n", friction);
    }
    double side = SIDE * lab->metre;
    if (!lab->has_floor && perhaps(lab, 0.4)) {
        buffer_printf(text, "box: {width: %.17g, height: %.17g}\n", side, side);
    } else if (perhaps(lab, 0.4)) {
        double lean = perhaps(lab, 0.5) ? 0 : within(lab, 0, 1) * side;
        buffer_printf(text, "walls: [{from: [%.17g, 0], to: [%.17g, %.17g]}]\n", 1.01 * side,
                      1.01 * side + lean, within(lab, 0.1, 1) * side);
    }
}

char *random_apparatus_yaml(uint64_t seed)
{
    Lab lab = {.random = {seed * 0x9e3779b97f4a7c15U}};
    Buffer explosions = {0};
    choose_room(&lab);
    put_text(&lab, "balls:\n");
    if (perhaps(&lab, 0.55)) {
        add_track(&lab);
    } else if (lab.view == VIEW_SIDE && perhaps(&lab, 0.25)) {
        add_cradle(&lab);
    } else if (seed % 4 == 0) {
        add_charge(&lab, &explosions);
    }
    for (int left = random_below(&lab.random, 5); left > 0 || lab.bodies.count == 0; left--) {
        add_loose_body(&lab);
    }
    put_text(&lab, buffer_string(&explosions));
    buffer_free(&explosions);
    if (perhaps(&lab, 0.3)) {
        add_contact(&lab);
    }
    if (perhaps(&lab, 0.35)) {
        put_text(&lab, "push:\n");
        for (int left = 1 + random_below(&lab.random, 3); left > 0; left--) {
            add_push(&lab);
        }
    }
    ARRAY_FREE(&lab.bodies);
    return lab.text.bytes;
}
