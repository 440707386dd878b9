#include "scenario/asking/variables.h"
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

static int compare_fragments(const void *first, const void *second)
{
    return ((const Fragment *)first)->ball - ((const Fragment *)second)->ball;
}

/* In the order of the balls. False after an error. */
static bool read_pieces(Builder *builder, Node *node, Explosion *explosion)
{
    Node *names = node_member(node, "balls");
    bool is_sound = true;
    FOR_CHILDREN (name, names) {
        int ball = balls_find(builder, name);
        is_sound &= ball >= 0;
        ARRAY_PUSH(&explosion->fragments, (Fragment){.ball = ball});
    }
    for (int i = 0; !names && i < builder->listed.count; i++) {
        if (!builder->scenario->model.balls.items[i].fixed) {
            ARRAY_PUSH(&explosion->fragments, (Fragment){.ball = i});
        }
    }
    Fragment *pieces = explosion->fragments.items;
    int count = explosion->fragments.count;
    bool are_different = count >= 2;
    if (are_different) {
        qsort(pieces, (size_t)count, sizeof *pieces, compare_fragments);
    }
    for (int i = 1; i < count; i++) {
        are_different &= pieces[i].ball != pieces[i - 1].ball;
    }
    if (is_sound && !are_different) {
        node_error(builder->diagnostics, names ? names : node,
                   "an explosion pushes two or more balls apart; %s",
                   names ? "name two different ones, or more" : "list each piece under balls");
    }
    return is_sound && are_different;
}

/* The last piece takes up the momentum of the rest. */
static void give_impulses(const Builder *builder, Explosion *explosion)
{
    const Trial *trial = builder->trial;
    Vec2 rest = vec2(0, 0);
    explosion->energy = 0;
    for (int i = 0; i < explosion->fragments.count; i++) {
        Fragment *piece = &explosion->fragments.items[i];
        piece->share = i == trial->impulses.count ? rest
                       : trial->burst_is_straight
                           ? vec2_add_scaled(vec2(0, 0), trial->axis, trial->impulses.items[i].x)
                           : trial->impulses.items[i];
        rest = vec2_sub(rest, piece->share);
        explosion->energy += vec2_dot(piece->share, piece->share) /
                             (2 * builder->scenario->model.balls.items[piece->ball].mass);
    }
}

/* What stops the explosion from being staged, or NULL. */
static const char *find_fault(const Builder *builder, const Node *node, const Explosion *explosion)
{
    const Node *list = node_member(builder->root, "explosions");
    if (!node_member(node, "at") && list->count > 1) {
        return "there are several explosions, so each needs its time; add at";
    }
    for (int i = 0; i < explosion->fragments.count && explosion->fragments.count > 2; i++) {
        int ball = explosion->fragments.items[i].ball;
        if (ball >= builder->listed.count || apparatus_is_placed(builder, ball)) {
            return "carom itself places the pieces of an explosion into three or more; remove "
                   "their "
                   "positions, or name two that touch under balls";
        }
    }
    return explosion->fragments.count > 2 && node != entry_at_rank(list, 0)
               ? "only the first explosion may have more than two pieces; name two under balls"
               : NULL;
}

static void read_explosion(Builder *builder, Node *node)
{
    Explosion explosion = {.time = node_number(node, "at", 0),
                           .energy = node_number(node, "energy", 0),
                           .place = node->place};
    if (!read_pieces(builder, node, &explosion)) {
        ARRAY_FREE(&explosion.fragments);
        return;
    }
    const char *fault = find_fault(builder, node, &explosion);
    if (fault) {
        node_error(builder->diagnostics, node, "%s", fault);
    }
    explosion.a = explosion.fragments.items[0].ball;
    explosion.b = explosion.fragments.items[1].ball;
    if (node == builder->trial->burst) {
        give_impulses(builder, &explosion);
    } else {
        ARRAY_FREE(&explosion.fragments);
    }
    ARRAY_PUSH(&builder->scenario->model.explosions, explosion);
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
