#include "scenario/build/builder.h"

static int order(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_explosions(const void *first, const void *second)
{
    const Explosion *a = first;
    const Explosion *b = second;
    const int orders[] = {order(a->time, b->time), order(a->place.line, b->place.line),
                          order(a->place.column, b->place.column), order(a->a, b->a),
                          order(a->b, b->b)};
    for (int i = 0; i < COUNT_OF(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return order(a->energy, b->energy);
}

static void read_explosion(Builder *builder, const Node *node)
{
    Node *names = node_member(node, "balls");
    int a = balls_find(builder, names->first);
    int b = balls_find(builder, names->last);
    if (a < 0 || b < 0) {
        return;
    }
    if (a == b) {
        node_error(builder->diagnostics, names,
                   "an explosion pushes two balls apart; name two different ones");
        return;
    }
    ARRAY_PUSH(&builder->scenario->model.explosions,
               (Explosion){.time = node_number(node, "at", 0),
                           .energy = node_number(node, "energy", 0),
                           .a = a < b ? a : b,
                           .b = a < b ? b : a,
                           .place = node->place});
}

void explosions_read(Builder *builder)
{
    FOR_CHILDREN (node, node_member(builder->root, "explosions")) {
        if (!node->broken) {
            read_explosion(builder, node);
        }
    }
    Scenario *scenario = builder->scenario;
    if (scenario->model.explosions.count > 1) {
        qsort(scenario->model.explosions.items, (size_t)scenario->model.explosions.count,
              sizeof(Explosion), compare_explosions);
    }
}
