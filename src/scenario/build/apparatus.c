/* Shapes, pivots, friction, strings and springs. */
#include "base/figure.h"
#include "base/maths.h"
#include "scenario/build/builder.h"
#include "scenario/limits.h"
#include "sim/sim.h"

#define NO_ANCHOR ((Vec2){NAN, NAN})

static const char *const SHAPE_NAMES[] = {[SHAPE_BALL] = "ball",
                                          [SHAPE_BLOCK] = "block",
                                          [SHAPE_CART] = "cart",
                                          [SHAPE_POINT] = "point",
                                          [SHAPE_ROD] = "rod"};

static Node *floor_friction(const Node *root)
{
    return node_member(node_member(root, "floor"), "friction");
}

static bool implies_gravity(const Node *root)
{
    bool has_floor = node_member(root, "floor");
    bool found = node_member(root, "table") || floor_friction(root) ||
                 (has_floor && node_member(node_member(root, "contact"), "force_with_weight"));
    FOR_CHILDREN (ball, node_member(root, "balls")) {
        found = found || node_member(ball, "drop") || node_member(ball, "string") ||
                (has_floor && node_member(ball, "friction"));
    }
    return found;
}

static void lay_table(Builder *builder, Node *table, Node *gravity)
{
    Model *model = &builder->scenario->model;
    if (node_is_sound(gravity) && (gravity->kind == NODE_LIST || gravity->number < 0)) {
        node_error(builder->diagnostics, gravity,
                   "a table is seen from above, so gravity only presses bodies onto it; write its "
                   "size alone, such as 9.8");
    } else if (node_member(builder->root, "floor")) {
        node_error(builder->diagnostics, table,
                   "a table is seen from above and a floor from the side; keep one of them, and "
                   "give a table its edges with box or walls");
    }
    model->has_table = true;
    model->table_gravity = vec2_length(model->gravity);
    model->gravity = vec2(0, 0);
}

void apparatus_gravity(Builder *builder)
{
    Node *gravity = node_member(builder->root, "gravity");
    Node *table = node_member(builder->root, "table");
    double down =
        node_number(builder->root, "gravity", implies_gravity(builder->root) ? EARTH_GRAVITY : 0);
    builder->scenario->model.gravity = gravity && gravity->kind == NODE_LIST
                                           ? node_vector(builder->root, "gravity", vec2(0, 0))
                                           : vec2(0, 0 - down);
    if (table) {
        lay_table(builder, table, gravity);
    } else if (gravity && down < 0) {
        diagnostics_warning(builder->diagnostics, gravity->place,
                            "gravity is measured downwards, so a negative one pulls up; remove the "
                            "minus sign, or write [0, y] with y upwards");
    }
}

/* Shapes */

enum {
    FOR_BALL = 1 << SHAPE_BALL,
    FOR_BOX = 1 << SHAPE_BLOCK | 1 << SHAPE_CART,
    FOR_ROD = 1 << SHAPE_ROD
};

static void check_keys_of_shape(Diagnostics *diagnostics, Node *node, const Ball *ball)
{
    static const struct {
        const char *key;
        unsigned shapes;
        const char *remedy;
    } keys[] = {
        {"radius", FOR_BALL | FOR_BOX, "make it a ball"},
        {"length", FOR_BOX | FOR_ROD, "make it a block, cart or rod with shape"},
        {"height", FOR_BOX, "make it a block or cart with shape, or use drop for a fall"},
        {"tilt", FOR_ROD, "make it a rod with shape"},
        {"spin", FOR_BALL | FOR_ROD, "make it a ball or a rod, which can turn"},
        {"inertia", FOR_BALL | FOR_ROD, "make it a ball or a rod, which can turn"},
        {"pivot", FOR_BALL | FOR_ROD, "make it a ball or a rod, which can turn"},
    };
    for (int i = 0; i < COUNT_OF(keys); i++) {
        Node *value = node_member(node, keys[i].key);
        if (value && !(keys[i].shapes & 1U << ball->shape)) {
            node_error(diagnostics, value, "%s is a %s, which has no %s; remove it, or %s",
                       ball->name, SHAPE_NAMES[ball->shape], keys[i].key, keys[i].remedy);
        }
    }
}

static void set_bounding_radius(Ball *ball)
{
    if (ball_is_box(ball)) {
        bool is_sized = ball->length > 0 && ball->height > 0;
        ball->radius = is_sized ? vec2_length(vec2(ball->length, ball->height)) / 2 : 0;
    } else if (ball->shape != SHAPE_BALL) {
        ball->radius = ball->shape == SHAPE_ROD ? ball->length / 2 : 0;
    }
}

static void read_shape(Builder *builder, Node *node, Ball *ball)
{
    const Node *root = builder->root;
    bool slides =
        node_member(root, "floor") && (floor_friction(root) || node_member(node, "friction"));
    ball->shape =
        (BodyShape)node_number(node, "shape", slides && !ball->fixed ? SHAPE_BLOCK : SHAPE_BALL);
    check_keys_of_shape(builder->diagnostics, node, ball);
    if (ball->shape != SHAPE_BALL && ball->shape != SHAPE_POINT) {
        ball->length = node_number(node, "length", 2 * ball->radius);
        ball->height = ball_is_box(ball) ? node_number(node, "height", 2 * ball->radius) : 0;
    }
    set_bounding_radius(ball);
}

static void read_turning(Builder *builder, Node *node, Ball *ball)
{
    double inertia = node_number(node, "inertia", INERTIA_WORD_DISC);
    ball->inertia_kind = inertia == INERTIA_WORD_DISC ? INERTIA_UNIFORM
                         : inertia < 0                ? (InertiaKind)-inertia
                                                      : INERTIA_GIVEN;
    ball->inertia = greater(inertia, 0);
    ball->spin = node_number(node, "spin", 0);
    ball->pivot = (Pivot)node_number(node, "pivot", PIVOT_NONE);
    if (ball->shape == SHAPE_ROD) {
        bool hangs = ball->pivot == PIVOT_END && builder->scenario->model.gravity.y < 0;
        ball->angle = node_number(node, "tilt", hangs ? -90 : 90) * (MATHS_PI / 180);
        if (inertia < 0 && node_member(node, "inertia")) {
            node_error(builder->diagnostics, node_member(node, "inertia"),
                       "a rod is no %s; give an amount such as 0.2 kg m^2, or remove it for a "
                       "uniform rod",
                       node_text(node, "inertia", ""));
        }
    } else if (ball->shape == SHAPE_BALL && ball->pivot == PIVOT_END) {
        node_error(builder->diagnostics, node_member(node, "pivot"),
                   "only a rod has an end to turn about; write pivot: center, or shape: rod");
    }
    if (ball->pivot != PIVOT_NONE && !vec2_is_zero(ball->velocity)) {
        node_error(builder->diagnostics, node_member(node, "pivot"),
                   "%s is held by its pivot, so it can only turn; give it a spin in place of a "
                   "velocity",
                   ball->name);
    }
}

static void refuse_pairs_of_keys(Diagnostics *diagnostics, Node *node, const Ball *ball)
{
    static const char *const NEVER_MOVES = "a fixed body never moves";
    static const char *const HELD = "a pivot holds a body in its place";
    static const char *const NEVER_TURNS = "a hung body never turns";
    const char *const pairs[][3] = {
        {"fixed", "string", NEVER_MOVES}, {"fixed", "spring", NEVER_MOVES},
        {"fixed", "spin", NEVER_MOVES},   {"fixed", "pivot", NEVER_MOVES},
        {"fixed", "drop", NEVER_MOVES},   {"fixed", "friction", NEVER_MOVES},
        {"pivot", "string", HELD},        {"pivot", "spring", HELD},
        {"string", "spin", NEVER_TURNS}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Node *second = node_member(node, pairs[i][1]);
        bool has_first =
            pairs[i][2] == NEVER_MOVES ? ball->fixed : node_member(node, pairs[i][0]) != NULL;
        if (has_first && node_is_sound(second)) {
            node_error(diagnostics, second, "%s, so %s cannot have a %s; remove either %s or %s",
                       pairs[i][2], ball->name, pairs[i][1], pairs[i][0], pairs[i][1]);
        }
    }
}

/* Friction */

static void refuse_turning_on_table(Diagnostics *diagnostics, Node *node, const Ball *ball)
{
    Node *culprit = ball->shape == SHAPE_ROD    ? node_member(node, "shape")
                    : ball->pivot != PIVOT_NONE ? node_member(node, "pivot")
                    : ball->spin != 0           ? node_member(node, "spin")
                                                : NULL;
    if (node_is_sound(culprit)) {
        node_error(diagnostics, culprit,
                   "%s could turn, and the drag of a rough table on a turning body is not "
                   "modelled; give it friction: 0, or remove %s",
                   ball->name, culprit->key);
    }
}

/* `node` is NULL for a ball of a fill. Returns whether it is one that would roll on the floor. */
static bool read_friction(Builder *builder, Node *node, Ball *ball)
{
    const Node *table = node_member(builder->root, "table");
    const Node *surface = table ? table : node_member(builder->root, "floor");
    double friction = node_number(node, "friction", node_number(surface, "friction", 0));
    if (!surface && node_member(node, "friction")) {
        node_error(builder->diagnostics, node_member(node, "friction"),
                   "there is nothing for %s to slide on; add floor: 0 for a side view, or "
                   "table: {} for one from above",
                   ball->name);
    }
    ball->friction = !ball->fixed && (table || ball_is_box(ball)) ? friction : 0;
    if (table && ball->friction > 0) {
        refuse_turning_on_table(builder->diagnostics, node, ball);
    }
    return surface && !table && friction > 0 && !ball->fixed && !node_member(node, "string") &&
           ball->pivot == PIVOT_NONE && (ball->shape == SHAPE_BALL || ball->shape == SHAPE_ROD);
}

static void read_frictions(Builder *builder)
{
    Model *model = &builder->scenario->model;
    bool has_surface = model->has_table || floor_friction(builder->root);
    bool has_warned = false;
    for (int i = 0; i < (has_surface ? model->balls.count : builder->listed.count); i++) {
        Node *node = i < builder->listed.count ? builder->listed.items[i] : NULL;
        const Ball *ball = &model->balls.items[i];
        if ((node && node->broken) || !read_friction(builder, node, &model->balls.items[i]) ||
            has_warned) {
            continue;
        }
        has_warned = true;
        diagnostics_warning(builder->diagnostics,
                            (node ? node : floor_friction(builder->root))->place,
                            "%s is a %s, and slides freely on the rough floor, since rolling is "
                            "not modelled; make it a block to have friction slow it",
                            ball->name, SHAPE_NAMES[ball->shape]);
    }
}

/* Strings and springs */

/* From the anchor towards the ball. */
static Vec2 hanging_direction(const Node *string)
{
    return maths_direction_degrees(-90 - node_number(string, "angle", 0));
}

bool apparatus_is_placed(const Builder *builder, int ball)
{
    const Node *node = builder->listed.items[ball];
    return node_member(node, "position") || node_member(node_member(node, "string"), "from");
}

/* Rounded coordinates leave a ball a little off its circle, so it is put on it. */
static void fit_to_string(Diagnostics *diagnostics, Node *node, const String *string, Ball *ball)
{
    double distance = vec2_distance(ball->position, string->from);
    Node *angle = node_member(node_member(node, "string"), "angle");
    if (angle) {
        node_error(diagnostics, angle,
                   "the position and from already fix the string's angle; remove one of the three");
    } else if (distance > string->length * (1 + TYPED_TOUCH)) {
        node_error(diagnostics, node_member(node, "position"),
                   "%s is %s m from where its string is tied, and the string is %s m long; move it "
                   "nearer, or remove position to have it hang",
                   ball->name, figure(distance, 5).text, figure(string->length, 5).text);
    } else if (distance > string->length * (1 - TYPED_TOUCH) && distance != string->length) {
        ball->position = vec2_lerp(string->from, ball->position, string->length / distance);
    }
}

static void read_string(Builder *builder, Node *node, int number)
{
    const Node *typed = node_member(node, "string");
    Ball *ball = &builder->scenario->model.balls.items[number];
    String string = {number, node_vector(typed, "from", NO_ANCHOR),
                     node_number(typed, "length", 1)};
    if (node_member(typed, "from") && node_member(node, "position")) {
        fit_to_string(builder->diagnostics, node, &string, ball);
    } else if (node_member(typed, "from") && !node_member(node, "drop")) {
        ball->position = vec2_add_scaled(string.from, hanging_direction(typed), string.length);
    }
    ARRAY_PUSH(&builder->scenario->model.strings, string);
}

static void read_ball(Builder *builder, int number)
{
    Model *model = &builder->scenario->model;
    Node *node = builder->listed.items[number];
    Ball *ball = &model->balls.items[number];
    read_shape(builder, node, ball);
    read_turning(builder, node, ball);
    refuse_pairs_of_keys(builder->diagnostics, node, ball);
    if (model->has_table && node_member(node, "drop")) {
        node_error(builder->diagnostics, node_member(node, "drop"),
                   "nothing falls on a table, which is seen from above; use floor for a side view");
    }
    if (node_member(node, "string")) {
        read_string(builder, node, number);
    }
    const Node *spring = node_member(node, "spring");
    if (spring) {
        ARRAY_PUSH(&model->springs,
                   (Spring){number, node_vector(spring, "from", NO_ANCHOR),
                            node_number(spring, "length", 0), node_number(spring, "stiffness", 1)});
    }
}

/* Staging may add apparatus of its own, so this is asked both before it and after. */
static void check_engine(Builder *builder)
{
    const Model *model = &builder->scenario->model;
    if (model->method != METHOD_EXACT) {
        node_error(builder->diagnostics, node_member(builder->root, "model"),
                   "this model shows a mistake with plain balls, and knows no shapes, spin, "
                   "friction, strings, springs or lasting forces; remove those, or remove model");
    } else if (model->balls.count > LIMIT_BALLS_IN_PIECES) {
        Node *fill = node_member(builder->root, "fill");
        node_error(builder->diagnostics, fill ? fill : node_member(builder->root, "balls"),
                   "there are %d bodies, and a scene with shapes, spin, friction, strings, springs "
                   "or lasting forces may have %d; use fewer",
                   model->balls.count, LIMIT_BALLS_IN_PIECES);
    }
}

void apparatus_read(Builder *builder)
{
    for (int i = 0; i < builder->listed.count; i++) {
        if (!builder->listed.items[i]->broken) {
            read_ball(builder, i);
        }
    }
    read_frictions(builder);
    pulses_read(builder);
    if (model_has_apparatus(&builder->scenario->model)) {
        check_engine(builder);
    }
}

/* What first sets a sprung ball moving: its direction, and about how far it stretches the spring.
 */
typedef struct {
    Vec2 direction;
    double reach;
} Blow;

static Blow blow_of_ball(const Model *model, const Spring *spring, const Ball *other)
{
    const Ball *ball = &model->balls.items[spring->ball];
    Vec2 closing = vec2_sub(other->velocity, ball->velocity);
    Vec2 apart = vec2_sub(ball->position, other->position);
    Restitution restitution = model_ball_restitution(model, ball, other);
    double both = ball->mass + other->mass;
    double speed =
        sqrt(vec2_dot(closing, closing) + 2 * greater(0, vec2_dot(model->gravity, apart)));
    double gained = (1 + restitution.e) * other->mass / both * speed;
    /* A heavy body that bounces follows through, and hits again. */
    double moving = restitution_sticks(restitution) || other->mass > ball->mass ? both : ball->mass;
    return (Blow){vec2_is_zero(closing) ? apart : closing,
                  gained * sqrt(moving / spring->stiffness)};
}

static Blow first_blow(const Model *model, const Spring *spring, int listed)
{
    const Ball *ball = &model->balls.items[spring->ball];
    Blow blow = {ball->velocity, 0};
    for (int i = model->pushes.count - 1; i >= 0; i--) {
        const Push *push = &model->pushes.items[i];
        if (push->ball == spring->ball) {
            blow.direction = vec2_scale(push->direction, push->impulse);
            blow.reach += push_peak(push) * push->duration / sqrt(ball->mass * spring->stiffness);
        }
    }
    for (int i = listed - 1; i >= 0; i--) {
        if (i != spring->ball && !model->balls.items[i].fixed) {
            Blow hit = blow_of_ball(model, spring, &model->balls.items[i]);
            blow = (Blow){hit.direction, greater(blow.reach, hit.reach)};
        }
    }
    for (int i = 0; i < model->explosions.count; i++) {
        blow.reach += sqrt(2 * model->explosions.items[i].energy / spring->stiffness);
    }
    blow.reach += vec2_length(ball->velocity) * sqrt(ball->mass / spring->stiffness);
    return blow;
}

/* A chosen length is enough that the ball never reaches the anchor. */
static void anchor_spring(Builder *builder, Spring *spring)
{
    const Model *model = &builder->scenario->model;
    const Ball *ball = &model->balls.items[spring->ball];
    if (!isnan(spring->from.x)) {
        double distance = vec2_distance(spring->from, ball->position);
        spring->length = spring->length > 0 ? spring->length : distance;
        if (distance < LIMIT_LEAST_LENGTH) {
            node_error(builder->diagnostics,
                       node_member(builder->listed.items[spring->ball], "spring"),
                       "this spring is fixed at the very centre of %s, so it has no direction; "
                       "move from",
                       ball->name);
        }
        return;
    }
    Blow blow = first_blow(model, spring, builder->listed.count);
    Vec2 along = blow.direction;
    if (ball_is_box(ball)) {
        along = fabs(along.x) >= fabs(along.y) ? vec2(along.x, 0) : vec2(0, along.y);
    }
    along = vec2_unit(along);
    if (spring->length == 0) {
        double carried = ball->mass;
        for (int i = 0; i < builder->listed.count; i++) {
            carried += i == spring->ball ? 0 : model->balls.items[i].mass;
        }
        double sag = 2 * carried * fabs(vec2_dot(model->gravity, along)) / spring->stiffness;
        double size = ball->radius > 0 ? ball->radius : model_least_size(model);
        spring->length = size + 2 * greater(blow.reach + sag, size);
    }
    spring->from = vec2_add_scaled(ball->position, along, spring->length);
}

static void finish_ball(Builder *builder, Ball *ball)
{
    set_bounding_radius(ball);
    if (ball->pivot == PIVOT_END) {
        ball->velocity =
            vec2_scale(vec2_perp(maths_direction(ball->angle)), ball->spin * ball->length / 2);
    }
    /* A box typed to stand on the floor must do so exactly, or it would first fall or be lifted. */
    double standing = walls_floor_height(builder->scenario) + ball->height / 2;
    if (ball_is_box(ball) && fabs(ball->position.y - standing) < TYPED_TOUCH * ball->height / 2 &&
        !node_member(builder->listed.items[ball - builder->scenario->model.balls.items], "drop")) {
        ball->position.y = standing;
    }
}

void apparatus_finish(Builder *builder)
{
    Model *model = &builder->scenario->model;
    if (!model_has_apparatus(model)) {
        return;
    }
    model->in_pieces = true;
    check_engine(builder);
    for (int i = 0; i < builder->listed.count; i++) {
        finish_ball(builder, &model->balls.items[i]);
    }
    for (int i = 0; i < model->strings.count; i++) {
        String *string = &model->strings.items[i];
        if (isnan(string->from.x)) {
            Vec2 down =
                hanging_direction(node_member(builder->listed.items[string->ball], "string"));
            string->from =
                vec2_add_scaled(model->balls.items[string->ball].position, down, -string->length);
        }
    }
    pulses_finish(builder);
    for (int i = 0; i < model->springs.count; i++) {
        anchor_spring(builder, &model->springs.items[i]);
    }
}
