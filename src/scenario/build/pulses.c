/* `contact` and `push`. Of their amounts, the first that are enough are inputs; any others are
 * outcomes, as are all the unknowns. */
#include "base/maths.h"
#include "scenario/build/builder.h"
#include "scenario/limits.h"

/* NAN unless it is given. */
static double given(const Node *map, const char *key)
{
    const Node *value = node_member(map, key);
    return value && !value->unknown ? value->number : NAN;
}

static void read_contact(Builder *builder, const Node *node)
{
    static const struct {
        const char *key;
        ContactMeasure measure;
    } measures[] = {{"stiffness", CONTACT_STIFFNESS},
                    {"time", CONTACT_TIME},
                    {"force", CONTACT_FORCE},
                    {"peak", CONTACT_PEAK},
                    {"distance", CONTACT_DISTANCE}};
    ContactLaw *law = &builder->scenario->model.contact;
    bool is_spring = node_member(node, "stiffness");
    law->shape = (PulseShape)node_number(node, "shape", is_spring ? PULSE_SINE : PULSE_CONSTANT);
    law->place = node->place;
    if (is_spring && law->shape != PULSE_SINE) {
        node_error(builder->diagnostics, node_member(node, "shape"),
                   "a spring bumper's force is always a sine; remove either shape or stiffness");
    }
    for (int i = 0; i < COUNT_OF(measures) && law->measure == CONTACT_INSTANT; i++) {
        if (!isnan(given(node, measures[i].key))) {
            law->measure = measures[i].measure;
            law->value = given(node, measures[i].key);
        }
    }
}

static int find_pushed_ball(Builder *builder, Node *node)
{
    const Model *model = &builder->scenario->model;
    Node *name = node_member(node, "ball");
    if (name) {
        return balls_find(builder, name);
    }
    int first = 0;
    while (first < model->balls.count && model->balls.items[first].fixed) {
        first++;
    }
    if (model_moving_balls(model) > 1) {
        node_error(builder->diagnostics, node,
                   "there are several balls to push; name one, as in ball: %s",
                   model->balls.items[first].name);
    }
    return model_moving_balls(model) == 1 ? first : -1;
}

static void read_graph(Diagnostics *diagnostics, Node *graph, Push *push)
{
    Knot last = {0};
    push->impulse = 0;
    FOR_CHILDREN (pair, graph) {
        Knot knot = {pair->first->number, pair->last->number};
        if (knot.time < last.time) {
            node_error(diagnostics, pair,
                       "this point comes before the one ahead of it; list them in order of time, "
                       "each as [time, force]");
            return;
        }
        /* Until its first point, a graph has no force. */
        if (pair == graph->first && knot.time > 0) {
            ARRAY_PUSH(&push->graph, last);
            last.time = knot.time;
            ARRAY_PUSH(&push->graph, last);
        }
        push->impulse += (knot.time - last.time) * (knot.force + last.force) / 2;
        ARRAY_PUSH(&push->graph, knot);
        last = knot;
    }
    push->duration = last.time;
    if (graph->count < 2 || last.time == graph->first->first->number || push_peak(push) == 0) {
        node_error(diagnostics, graph,
                   "this graph has no area; give a force at two different times or more, as in %s",
                   graph->form->example);
    }
}

static void read_amounts(Diagnostics *diagnostics, Node *node, Push *push)
{
    static const char *const sizes[] = {"force", "peak", "impulse"};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        if (given(node, sizes[i]) == 0) {
            node_error(diagnostics, node_member(node, sizes[i]),
                       "a push whose %s is 0 does nothing; give it another, or remove the push",
                       sizes[i]);
        }
    }
    double mean = given(node, "force");
    mean = isnan(mean) ? given(node, "peak") / pulse_profile(push->shape, 0.5) : mean;
    push->duration = given(node, "time");
    push->impulse = given(node, "impulse");
    if (isnan(push->duration)) {
        push->duration = fabs(push->impulse / mean);
    } else if (!isnan(mean)) {
        push->impulse = mean * push->duration;
    }
}

static void read_push(Builder *builder, Node *node)
{
    Push push = {.ball = find_pushed_ball(builder, node),
                 .time = node_number(node, "at", 0),
                 .direction = maths_direction_degrees(node_number(node, "angle", 0)),
                 .shape = (PulseShape)node_number(node, "shape", PULSE_CONSTANT),
                 .place = node->place};
    if (push.ball < 0) {
        return;
    }
    Node *graph = node_member(node, "graph");
    if (graph && node_member(node, "shape")) {
        node_error(builder->diagnostics, node_member(node, "shape"),
                   "the graph already gives this push its shape; remove one of them");
    } else if (graph) {
        read_graph(builder->diagnostics, graph, &push);
    } else {
        read_amounts(builder->diagnostics, node, &push);
    }
    ARRAY_PUSH(&builder->scenario->model.pushes, push);
}

void pulses_read(Builder *builder)
{
    const Node *contact = node_member(builder->root, "contact");
    if (node_is_sound(contact)) {
        read_contact(builder, contact);
    }
    FOR_CHILDREN (push, node_member(builder->root, "push")) {
        if (!push->broken) {
            read_push(builder, push);
        }
    }
}

static void check_push(Diagnostics *diagnostics, Node *node, const Push *push)
{
    if (isnan(push->duration + push->impulse)) {
        node_error(diagnostics, node,
                   "this push is not fixed by what is given; give two of time, force and impulse, "
                   "or one of them and the ball's velocity after it");
    } else if (!(push->duration >= LIMIT_LEAST_TIME && push->duration <= LIMIT_TIME) ||
               !(push_peak(push) <= LIMIT_FORCE)) {
        node_error(diagnostics, node,
                   "the time or the force of this push is past the limits; check its units");
    }
}

void pulses_finish(Builder *builder)
{
    Model *model = &builder->scenario->model;
    Node *node = node_first(node_member(builder->root, "push"));
    for (int i = 0; node && i < model->pushes.count; i++, node = node->next) {
        Push *pushes = model->pushes.items;
        Push push = pushes[i];
        check_push(builder->diagnostics, node, &push);
        int at = i;
        for (; at > 0 && pushes[at - 1].time > push.time; at--) {
            pushes[at] = pushes[at - 1];
        }
        pushes[at] = push;
    }
}
