/* The listed balls, and every ball's name. */
#include "base/maths.h"
#include "base/suggest.h"
#include "scenario/build/builder.h"

enum {
    MOST_NAMES_SUGGESTED = 1000
};

Ball balls_read_traits(const Node *node)
{
    return (Ball){.restitution = builder_read_restitution(node),
                  .fixed = node_number(node, "fixed", 0) != 0,
                  .fill = -1};
}

Look balls_read_look(const Node *node)
{
    Look look = {.icon = (int)node_number(node, "icon", 0)};
    const Node *color = node_member(node, "color");
    if (node_is_sound(color)) {
        uint32_t code = (uint32_t)color->number;
        look.color = (Color){(uint8_t)(code >> 16), (uint8_t)(code >> 8), (uint8_t)code, 255};
    }
    return look;
}

static bool outranks(const Node *value, const Node *rival)
{
    return value->overrides && !rival->overrides;
}

/* A setting may change the speed or angle of a typed velocity, or replace them with a velocity. */
static Vec2 read_velocity(Diagnostics *diagnostics, const Node *ball)
{
    const Node *vector = node_member(ball, "velocity");
    Node *const parts[] = {node_member(ball, "speed"), node_member(ball, "angle")};
    Vec2 velocity = node_vector(ball, "velocity", vec2(0, 0));
    if (!parts[0] && !parts[1]) {
        return velocity;
    }
    for (int i = 0; vector && i < COUNT_OF(parts); i++) {
        if (parts[i] && outranks(vector, parts[i])) {
            return velocity;
        }
        if (parts[i] && !outranks(parts[i], vector)) {
            node_error(diagnostics, parts[i],
                       "this ball has both a velocity and %s; give either velocity, or speed and "
                       "angle",
                       i == 0 ? "a speed" : "an angle");
            return velocity;
        }
    }
    if (!vector && !parts[0] && !node_member(ball, "before")) {
        node_error(diagnostics, parts[1], "this ball has an angle but no speed; add its speed");
    }
    Vec2 direction = parts[1] ? maths_direction_degrees(parts[1]->number) : vec2_unit(velocity);
    double speed = parts[0] ? parts[0]->number : vec2_length(velocity);
    return vec2_add_scaled(vec2(0, 0), direction, speed);
}

static Ball read_ball(Builder *builder, Node *node)
{
    Ball ball = balls_read_traits(node);
    ball.mass = node_number(node, "mass", 1);
    ball.radius = node_number(node, "radius", 0);
    ball.position = node_vector(node, "position", vec2(0, 0));
    if (node->broken) {
        return ball;
    }
    ball.velocity = read_velocity(builder->diagnostics, node);
    if (ball.fixed && !vec2_is_zero(ball.velocity)) {
        node_error(builder->diagnostics, node_member(node, "fixed"),
                   "a fixed ball cannot move; remove either fixed or its velocity");
    }
    return ball;
}

/* One key on a line of its own, with no braces. */
static bool is_lone_key(const Node *entry)
{
    return entry && !entry->broken && entry->count == 1 && entry->place.line > 0 &&
           !place_is_before(entry->place, entry->first->key_place);
}

/* A dash before every key makes a ball of each, and `meet` would stage them all. */
static void refuse_dash_before_each_key(Diagnostics *diagnostics, const Node *list)
{
    FOR_CHILDREN (entry, list && list->count > 2 ? list : NULL) {
        const Node *next = entry->next;
        if (is_lone_key(entry) && is_lone_key(next) && node_member(entry, "name") &&
            !node_member(next, "name") && !node_member(next, "position")) {
            node_error(diagnostics, entry->next,
                       "this dash starts another ball; start each ball with one dash, not each of "
                       "its keys, or if it is another ball, give it a name");
            return;
        }
    }
}

void balls_read(Builder *builder)
{
    const Node *list = node_member(builder->root, "balls");
    refuse_dash_before_each_key(builder->diagnostics, list);
    builder->listed.items = memory_allocate(list ? (size_t)list->count : 0, sizeof(Node *));
    FOR_CHILDREN (node, list) {
        Ball ball = read_ball(builder, node);
        ARRAY_PUSH(&builder->scenario->model.balls, ball);
        ARRAY_PUSH(&builder->scenario->presentation.looks, balls_read_look(node));
        builder->listed.items[builder->listed.count++] = node;
    }
}

static void take_typed_name(Builder *builder, int number)
{
    Node *name = node_member(builder->listed.items[number], "name");
    if (!node_is_sound(name) || !name->text[0]) {
        return;
    }
    builder->scenario->model.balls.items[number].name =
        arena_copy_string(builder->commons->strings, name->text);
    int owner = name_index_add(&builder->names, number);
    if (owner != number) {
        node_error(builder->diagnostics, name,
                   "ball %d of the list is already named \"%s\"; give each ball its own name",
                   owner + 1, name->text);
    }
}

void balls_name(Builder *builder)
{
    Ball *balls = builder->scenario->model.balls.items;
    int count = builder->scenario->model.balls.count;
    builder->names = name_index_create(balls, builder->listed.count);
    for (int i = 0; i < builder->listed.count; i++) {
        take_typed_name(builder, i);
    }
    for (int i = 0, next = 0; i < count; i++) {
        next = next > i ? next : i;
        while (!balls[i].name) {
            DefaultName name = default_name(next++);
            if (name_index_find(&builder->names, name.text) < 0) {
                balls[i].name = arena_copy_string(builder->commons->strings, name.text);
            }
        }
    }
}

/* Left until a name is looked up, which few scenes with a large fill ever do. */
static void index_every_name(Builder *builder)
{
    const Scenario *scenario = builder->scenario;
    name_index_destroy(&builder->names);
    builder->names = name_index_create(scenario->model.balls.items, scenario->model.balls.count);
    for (int i = 0; i < scenario->model.balls.count; i++) {
        name_index_add(&builder->names, i);
    }
    builder->knows_every_name = true;
}

static void refuse_name(Builder *builder, Node *name)
{
    const Scenario *scenario = builder->scenario;
    Suggestion suggestion = {.word = name->text};
    for (int i = 0; i < scenario->model.balls.count && i < MOST_NAMES_SUGGESTED; i++) {
        suggestion_consider(&suggestion, scenario->model.balls.items[i].name);
    }
    node_error(builder->diagnostics, name,
               suggestion.best ? "no ball is named \"%s\"; did you mean \"%s\"?"
                               : "no ball is named \"%s\"; use the name of one, such as \"%s\"",
               name->text, suggestion.best ? suggestion.best : scenario->model.balls.items[0].name);
}

int balls_find(Builder *builder, Node *name)
{
    if (!builder->knows_every_name) {
        index_every_name(builder);
    }
    int ball = name_index_find(&builder->names, name->text);
    if (ball >= 0 && builder->scenario->model.balls.items[ball].fixed) {
        node_error(builder->diagnostics, name, "%s is fixed; name a ball that can move",
                   name->text);
        return -1;
    }
    /* With errors among the balls, the name may belong to one that could not be read. */
    const Node *lists[] = {node_member(builder->root, "balls"), node_member(builder->root, "fill")};
    bool all_read = builder->scenario->model.balls.count > 0 && !(lists[0] && lists[0]->broken) &&
                    !(lists[1] && lists[1]->broken);
    if (ball < 0 && all_read) {
        refuse_name(builder, name);
    }
    return ball;
}
