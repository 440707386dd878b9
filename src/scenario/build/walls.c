/* The box, the floor and the walls. */
#include <stdio.h>

#include "scenario/build/builder.h"
#include "scenario/limits.h"

static void add_box(Scenario *scenario, const Node *box)
{
    static const char *const sides[] = {"bottom", "right", "top", "left"};
    Vec2 size = vec2(node_number(box, "width", 0), node_number(box, "height", 0));
    const Vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}};
    scenario->model.has_box = true;
    scenario->model.box = (Rect){corners[0], size};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        ARRAY_PUSH(&scenario->model.walls, (Wall){sides[i], WALL_BOX, corners[i], corners[i + 1],
                                                  builder_read_restitution(box)});
    }
}

static void add_segment(Builder *builder, Node *node, int number)
{
    Vec2 from = node_vector(node, "from", vec2(0, 0));
    Vec2 to = node_vector(node, "to", vec2(0, 0));
    if (vec2_distance(from, to) < LIMIT_LEAST_LENGTH) {
        node_error(builder->diagnostics, node,
                   "this wall has no length; move one end, or make a peg with fixed: true");
        return;
    }
    char name[32];
    snprintf(name, sizeof name, "wall %d", number);
    ARRAY_PUSH(&builder->scenario->model.walls,
               (Wall){arena_copy_string(builder->commons->strings, name), WALL_SEGMENT, from, to,
                      builder_read_restitution(node)});
}

void walls_read(Builder *builder)
{
    const Node *box = node_member(builder->root, "box");
    if (node_is_sound(box)) {
        add_box(builder->scenario, box);
    }
    const Node *ground = node_member(builder->root, "floor");
    if (node_is_sound(ground)) {
        double y = node_number(ground, "y", 0);
        ARRAY_PUSH(&builder->scenario->model.walls,
                   (Wall){"floor", WALL_FLOOR, {0, y}, {1, y}, builder_read_restitution(ground)});
    }
    int number = 0;
    FOR_CHILDREN (wall, node_member(builder->root, "walls")) {
        number++;
        if (!wall->broken) {
            add_segment(builder, wall, number);
        }
    }
}

double walls_floor_height(const Scenario *scenario)
{
    for (int i = 0; i < scenario->model.walls.count; i++) {
        if (scenario->model.walls.items[i].kind == WALL_FLOOR) {
            return scenario->model.walls.items[i].from.y;
        }
    }
    return -INFINITY;
}
