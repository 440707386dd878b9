/* Which numbers the solver is to find: each ? on an input, and whatever was left out that a given
 * outcome could depend on. */
#include <string.h>

#include "base/maths.h"
#include "scenario/asking/asking.h"
#include "scenario/limits.h"

/* Degrees from head-on. A hit that must be slighter than this is a miss. */
#define MOST_DEFLECTION 89.99

#define FOR_VARIABLES(variable, asking)                                                            \
    for (Variable * (variable) = (asking)->variables.problem.variables.items;                      \
         (variable) && (variable) < (asking)->variables.problem.variables.items +                  \
                                        (asking)->variables.origins.count;                         \
         (variable)++)

static Node *node_of(const Asking *asking, const Variable *variable)
{
    return asking->variables.origins.items[variable - asking->variables.problem.variables.items]
        .node;
}

static Node *ball_node(const Asking *asking, int ball)
{
    return node_child(node_member(asking->root, "balls"), ball);
}

static Unknown unknown_of(double *value, ParameterKind kind, double typical, double least,
                          double most)
{
    return (Unknown){.value = value,
                     .parameter = {kind, typical, least, most},
                     .guess = kind == PARAMETER_ANGLE ? 0 : typical,
                     .usual_least = -INFINITY,
                     .usual_most = INFINITY};
}

static Unknown positive(const Asking *asking, double *value, Dimension dimension, double most)
{
    return unknown_of(value, PARAMETER_POSITIVE, variables_typical(&asking->variables, dimension),
                      LIMIT_TINY, most);
}

static Unknown any_angle(double *value)
{
    return unknown_of(value, PARAMETER_ANGLE, 1, -1e6, 1e6);
}

static Unknown optional(Unknown unknown, double fallback)
{
    unknown.is_optional = true;
    unknown.fallback = fallback;
    return unknown;
}

static void add(Asking *asking, Unknown unknown, const char *path)
{
    unknown.path = path;
    *unknown.value = unknown.guess;
    ARRAY_PUSH(&asking->inversion.unknowns, unknown);
}

/* The line of motion */

typedef struct {
    Vec2 axis;
    bool is_set, is_straight;
} Line;

static void include(Line *line, Vec2 direction)
{
    if (vec2_is_zero(direction)) {
        return;
    }
    Vec2 unit = vec2_unit(direction);
    if (!line->is_set) {
        line->axis =
            unit.x > 0 || (unit.x == 0 && unit.y > 0) ? unit : vec2(0 - unit.x, 0 - unit.y);
        line->is_set = true;
    }
    line->is_straight &= fabs(vec2_cross(line->axis, unit)) < 1e-12;
}

static bool gives_direction(const Variable *variable)
{
    return variable->role == ROLE_GIVEN &&
           (variable->owner == OWNER_BALL || variable->owner == OWNER_PUSH ||
            variable->owner == OWNER_MEET) &&
           (variable->quantity == QUANTITY_ANGLE || variable->quantity == QUANTITY_NORMAL ||
            (variable->quantity == QUANTITY_VELOCITY && !vec2_is_zero(variable->value)));
}

static void include_ball(Line *line, const Node *ball, const Node *first)
{
    const Node *before = node_member(ball, "before");
    bool is_aimed = node_member(ball, "angle") || node_member(ball, "velocity") ||
                    node_member(before, "angle") || node_member(before, "velocity");
    const Node *speed = node_member(ball, "speed");
    bool moves = (speed && (speed->unknown || speed->number != 0)) ||
                 (before && !node_member(before, "spin") && !node_member(ball, "drop"));
    bool swings = node_member(ball, "string") || node_member(ball, "pivot");
    if ((moves && !is_aimed) || node_member(ball, "string")) {
        include(line, vec2(1, 0));
    }
    if (node_member(ball, "drop") && !swings) {
        include(line, vec2(0, 1));
    }
    if (node_member(ball, "position") && node_member(first, "position")) {
        include(line, vec2_sub(node_vector(ball, "position", vec2(0, 0)),
                               node_vector(first, "position", vec2(0, 0))));
    }
}

/* Most problems lie along one line, which their givens then need not rule out leaving. */
static Line find_line(const Asking *asking)
{
    Line line = {{1, 0}, false, true};
    FOR_VARIABLES (variable, asking) {
        bool is_angle =
            variable->quantity == QUANTITY_ANGLE || variable->quantity == QUANTITY_NORMAL;
        if (gives_direction(variable)) {
            include(&line, is_angle ? maths_direction_degrees(variable->value.x) : variable->value);
        }
        bool is_partial = variable->quantity == QUANTITY_OTHER && variable->is_outcome;
        bool is_open =
            variable->role == ROLE_ASKED &&
            ((is_angle && variable->when == WHEN_NONE && variable->owner != OWNER_STRING) ||
             variable->quantity == QUANTITY_POSITION);
        line.is_straight &=
            !is_open && !(is_partial && variable->axis == 1 && variable->value.x != 0);
    }
    const Node *balls = node_member(asking->root, "balls");
    FOR_CHILDREN (ball, balls) {
        include_ball(&line, ball, balls->first);
    }
    return line;
}

/* Inputs */

/* A time in a push's graph lies between the typed times on either side. Any other node is left. */
static void keep_in_order(const Node *graph, const Node *node, Unknown *unknown)
{
    double earliest = 0;
    double latest = INFINITY;
    int rank = 0; /* among the unknown times since the last typed one */
    bool is_passed = false;
    FOR_CHILDREN (point, graph) {
        const Node *time = point->first;
        if (time && !time->unknown && is_passed) {
            latest = lesser(latest, time->number);
        } else if (time && !is_passed) {
            earliest = time->unknown ? earliest : time->number;
            rank = time->unknown ? rank + 1 : 0;
            is_passed = time == node;
        }
    }
    if (is_passed) {
        Parameter *parameter = &unknown->parameter;
        parameter->least = greater(parameter->least, earliest);
        parameter->most = lesser(parameter->most, latest);
        double span = isfinite(latest) ? latest - earliest : parameter->typical;
        unknown->guess = earliest + span * rank / (rank + 1);
    }
}

static Unknown unknown_number(const Asking *asking, Node *node, const Variable *variable)
{
    const Form *form = node->form;
    double typical = variables_typical(&asking->variables, form->dimension);
    Unknown unknown =
        unknown_of(&node->number, form->least < 0 ? PARAMETER_SIGNED : PARAMETER_POSITIVE, typical,
                   form->least == 0 ? LIMIT_TINY : form->least, form->most);
    if (form->dimension == DIMENSION_ANGLE) {
        unknown = any_angle(&node->number);
        if (variable->owner == OWNER_STRING) {
            unknown = unknown_of(&node->number, PARAMETER_ANGLE, 1, -90, 90);
            unknown.guess = 30;
            unknown.usual_least = 0;
        }
    } else if (variable->quantity == QUANTITY_RESTITUTION) {
        unknown = unknown_of(&node->number, PARAMETER_SIGNED, 1, 0, form->most);
    } else if ((variable->quantity == QUANTITY_GRAVITY && !variable->is_pair) ||
               (variable->quantity == QUANTITY_SPEED &&
                node_member(ball_node(asking, variable->index), "angle"))) {
        unknown = positive(asking, &node->number, form->dimension, form->most);
    } else if (variable->quantity == QUANTITY_SPEED || variable->quantity == QUANTITY_OFFSET ||
               variable->owner == OWNER_PUSH) {
        unknown.usual_least = 0;
    }
    /* So as not to start where two bodies happen to travel together, or at the tip of a rod. */
    if (form->dimension == DIMENSION_SPEED) {
        unknown.guess *= 1.3 + 0.2 * variable->index;
    } else if (form->dimension != DIMENSION_ANGLE && variable->quantity != QUANTITY_RESTITUTION) {
        unknown.guess *= 0.4;
    }
    FOR_CHILDREN (push, node_member(asking->root, "push")) {
        keep_in_order(node_member(push, "graph"), node, &unknown);
    }
    return unknown;
}

/* Returns the first of the unknowns that it adds. */
static int add_input(Asking *asking, Node *node, const Variable *variable, const Line *line)
{
    int first = asking->inversion.unknowns.count;
    if (node->kind != NODE_LIST) {
        add(asking, unknown_number(asking, node, variable), variable->path);
    } else if (variable->quantity == QUANTITY_VELOCITY && line->is_straight) {
        AlongAxis *pair = arena_allocate(asking->nodes, sizeof *pair);
        Unknown unknown = unknown_number(asking, node->first, variable);
        pair->pair = node;
        unknown.value = &pair->along;
        unknown.usual_least = line->is_set ? -INFINITY : 0;
        pair->next = asking->pairs;
        asking->pairs = pair;
        add(asking, unknown, variable->path);
    } else {
        add(asking, unknown_number(asking, node->first, variable), variable->path);
        add(asking, unknown_number(asking, node->last, variable), variable->path);
    }
    return first;
}

bool unknowns_apply(Asking *asking)
{
    for (const AlongAxis *pair = asking->pairs; pair; pair = pair->next) {
        Vec2 value = vec2_add_scaled(vec2(0, 0), asking->trial.axis, pair->along);
        pair->pair->first->number = value.x;
        pair->pair->last->number = value.y;
    }
    return formulas_refresh(asking->root);
}

/* An explosion is found by its pieces' impulses if it has more than two, or if it is staged and a
 * piece's direction afterwards is given. */
static const Node *find_burst(const Asking *asking, int *piece_count, int *directed_count)
{
    const Node *balls = node_member(asking->root, "balls");
    const Node *burst = entry_at_rank(node_member(asking->root, "explosions"), 0);
    const Node *names = node_member(burst, "balls");
    int unplaced = 0;
    *piece_count = names ? names->count : 0;
    *directed_count = 0;
    int number = 0;
    FOR_CHILDREN (ball, burst ? balls : NULL) {
        bool is_directed = false;
        FOR_VARIABLES (variable, asking) {
            is_directed |= variable->owner == OWNER_BALL && variable->index == number &&
                           variable->when >= WHEN_AFTER && gives_direction(variable);
        }
        *piece_count += !names && node_number(ball, "fixed", 0) == 0;
        *directed_count += is_directed;
        unplaced += !node_member(ball, "position");
        number++;
    }
    bool has_meet = node_member(asking->root, "meet");
    bool is_aimed = node_member(node_member(asking->root, "meet"), "normal");
    bool opens = unplaced >= 2 && !(has_meet && node_member(burst, "at")) && !is_aimed;
    return *piece_count > 2 || (*piece_count == 2 && opens && *directed_count > 0) ? burst : NULL;
}

void unknowns_add_asked(Asking *asking)
{
    Line line = find_line(asking);
    int pieces = 0;
    int directed = 0;
    asking->trial.axis = line.axis;
    asking->trial.typical_mass = variables_typical(&asking->variables, DIMENSION_MASS);
    asking->trial.burst = find_burst(asking, &pieces, &directed);
    asking->trial.burst_is_straight =
        line.is_straight && (directed >= pieces - 1 || node_member(asking->root, "floor"));
    FOR_VARIABLES (variable, asking) {
        Node *node = node_of(asking, variable);
        variable->is_outcome |=
            asking->trial.burst && node == node_member(asking->trial.burst, "energy");
        if (variable->role == ROLE_ASKED && !variable->is_outcome) {
            add_input(asking, node, variable, &line);
        } else if (variable->role == ROLE_GIVEN && !variable->is_outcome && !node->formula) {
            FOR_CHILDREN (part, node) {
                ARRAY_PUSH(&asking->inversion.inputs,
                           (RoundedInput){&part->number, 2 * part->notation->precision});
            }
            if (!variable->is_pair && variable->last_digit > 0) {
                ARRAY_PUSH(&asking->inversion.inputs,
                           (RoundedInput){&node->number, variable->last_digit});
            }
        }
    }
    for (int i = 0; i < pieces - 1 && asking->trial.burst; i++) {
        ARRAY_PUSH(&asking->trial.impulses, vec2(-1, 0));
    }
}

/* What was left out */

static Variable variable_of(Asking *asking, Owner owner, int index, QuantityKind quantity,
                            const char *holder)
{
    char *path =
        string_printf("%s%s%s", holder, holder[0] ? "." : "", quantity_kind_name(quantity));
    Variable variable = {.path = arena_copy_string(asking->commons->strings, path),
                         .owner = owner,
                         .index = index,
                         .quantity = quantity};
    free(path);
    return variable;
}

static void imply(Asking *asking, Unknown unknown, Variable variable)
{
    ARRAY_PUSH(&asking->implied, (Implied){variable, NULL, asking->inversion.unknowns.count});
    add(asking, unknown, variable.path);
}

static Node *create_node(Asking *asking, Node *parent, const Form *form, const char *key)
{
    Node *node =
        node_create(asking->nodes, form->kind == FORM_PAIR ? NODE_LIST : NODE_SCALAR, parent);
    node->key = key;
    node->form = form;
    node->implied = true;
    node_append(parent, node);
    for (int i = 0; i < 2 && form->kind == FORM_PAIR; i++) {
        create_node(asking, node, form->item, NULL);
    }
    return node;
}

/* Adds the key to the tree. Returns its first unknown, which falls back on 0 if it is optional. */
static Unknown *imply_input(Asking *asking, Node *map, Variable variable, const Line *line,
                            bool is_optional)
{
    const char *key = quantity_kind_name(variable.quantity);
    const Form *form = map == asking->root ? &SCENARIO_FORM : map->form;
    Node *node = create_node(asking, map, form_find_key(form, key)->form, key);
    int first = add_input(asking, node, &variable, line);
    ARRAY_PUSH(&asking->implied, (Implied){variable, node, first});
    for (int j = first; j < asking->inversion.unknowns.count; j++) {
        asking->inversion.unknowns.items[j].is_optional = is_optional;
    }
    return &asking->inversion.unknowns.items[first];
}

/* A ball with no velocity is at rest, unless `before` says otherwise. One that is placed or dropped
 * may gain its speed on the way, so a mere question about it implies nothing. */
static void imply_motion(Asking *asking, const Model *model, int ball, const Line *line)
{
    Node *node = ball_node(asking, ball);
    bool is_free =
        !node_member(node, "position") && !node_member(node_member(node, "string"), "angle");
    bool has[QUANTITY_COUNT] = {false};
    bool is_aimed = false;
    FOR_VARIABLES (variable, asking) {
        if (variable->owner == OWNER_BALL && variable->index == ball &&
            variable->when == WHEN_BEFORE && (variable->role == ROLE_GIVEN || is_free) &&
            !node_member(node, "drop")) {
            has[variable->quantity] = true;
            is_aimed |= gives_direction(variable);
        }
    }
    const Ball *read = &model->balls.items[ball];
    bool turns = read->pivot != PIVOT_NONE;
    bool moves = !turns && (has[QUANTITY_SPEED] || has[QUANTITY_MOMENTUM] || has[QUANTITY_ENERGY] ||
                            has[QUANTITY_VELOCITY] || has[QUANTITY_OTHER] || is_aimed);
    bool has_speed = node_member(node, "speed");
    bool has_angle = node_member(node, "angle");
    if (moves && !node_member(node, "velocity") && (!has_speed || (is_aimed && !has_angle))) {
        bool is_vector = (is_aimed || has[QUANTITY_VELOCITY]) && !has_angle;
        QuantityKind missing = has_speed   ? QUANTITY_ANGLE
                               : is_vector ? QUANTITY_VELOCITY
                                           : QUANTITY_SPEED;
        Variable variable = variable_of(asking, OWNER_BALL, ball, missing, read->name);
        imply_input(asking, node, variable, line, false);
    }
    if ((has[QUANTITY_SPIN] || (turns && has[QUANTITY_ENERGY])) && !node_member(node, "spin") &&
        (read->shape == SHAPE_BALL || read->shape == SHAPE_ROD)) {
        Variable variable = variable_of(asking, OWNER_BALL, ball, QUANTITY_SPIN, read->name);
        imply_input(asking, node, variable, line, false)->usual_least =
            has[QUANTITY_SPIN] ? -INFINITY : 0;
    }
}

static Phrase entry_name(const Node *list, int number)
{
    return list->count > 1 ? phrase("%s.%d", list->key, number + 1) : phrase("%s", list->key);
}

static void imply_push(Asking *asking, const Push *push, const Node *node, int number,
                       const Line *line)
{
    const Node *list = node_member(asking->root, "push");
    PushGuess *guess = &asking->trial.pushes.items[number];
    Phrase name = entry_name(list, number);
    int rank = entry_rank(list, node);
    if (isnan(push->duration)) {
        imply(asking, positive(asking, &guess->duration, DIMENSION_TIME, LIMIT_TIME),
              variable_of(asking, OWNER_PUSH, rank, QUANTITY_TIME, name.text));
    }
    if (isnan(push->impulse)) {
        imply(asking, positive(asking, &guess->impulse, DIMENSION_MOMENTUM, LIMIT_MOMENTUM),
              variable_of(asking, OWNER_PUSH, rank, QUANTITY_IMPULSE, name.text));
    }
    if (!node_member(node, "angle") && line->is_set) {
        Unknown direction = line->is_straight ? unknown_of(&guess->sign, PARAMETER_SIGN, 1, -1, 1)
                                              : any_angle(&guess->angle);
        imply(asking, optional(direction, NAN),
              variable_of(asking, OWNER_PUSH, rank, QUANTITY_ANGLE, name.text));
    }
}

static void imply_pulses(Asking *asking, const Model *model, Line line)
{
    const Node *pushes = node_member(asking->root, "push");
    if (!node_member(asking->root, "floor") && line.is_set) {
        include(&line, model->gravity);
    }
    for (int i = 0; i < model->pushes.count; i++) {
        ARRAY_PUSH(&asking->trial.pushes, (PushGuess){NAN, NAN, NAN, NAN});
    }
    for (int i = 0; i < model->pushes.count; i++) {
        imply_push(asking, &model->pushes.items[i], node_child(pushes, i), i, &line);
    }
    const Node *contact = node_member(asking->root, "contact");
    int idle = (node_member(contact, "impulse") != NULL) + (node_member(contact, "shape") != NULL);
    if (contact && model->contact.measure == CONTACT_INSTANT && contact->count > idle) {
        bool is_spring = node_member(contact, "stiffness");
        imply(asking,
              is_spring
                  ? positive(asking, &asking->trial.contact, DIMENSION_STIFFNESS, LIMIT_STIFFNESS)
                  : positive(asking, &asking->trial.contact, DIMENSION_TIME, LIMIT_TIME),
              variable_of(asking, OWNER_CONTACT, -1, is_spring ? QUANTITY_STIFFNESS : QUANTITY_TIME,
                          "contact"));
    }
}

static void imply_impulses(Asking *asking, const Model *model, Variable energy)
{
    double lightest = INFINITY;
    for (int i = 0; i < model->balls.count; i++) {
        lightest = lesser(lightest, model->balls.items[i].mass);
    }
    double typical = lightest * variables_typical(&asking->variables, DIMENSION_SPEED);
    ARRAY_PUSH(&asking->implied, (Implied){energy, NULL, asking->inversion.unknowns.count});
    for (int i = 0; i < asking->trial.impulses.count; i++) {
        double *parts[] = {&asking->trial.impulses.items[i].x, &asking->trial.impulses.items[i].y};
        for (int axis = 0; axis < (asking->trial.burst_is_straight ? 1 : 2); axis++) {
            Unknown unknown =
                unknown_of(parts[axis], PARAMETER_SIGNED, typical, -LIMIT_MOMENTUM, LIMIT_MOMENTUM);
            unknown.guess *= axis == 0 ? 0.7 * i - 1 : i;
            add(asking, unknown, "how the pieces fly apart");
        }
    }
}

static void imply_explosions(Asking *asking, const Model *model, const Line *line)
{
    const Node *list = node_member(asking->root, "explosions");
    int number = 0;
    FOR_CHILDREN (entry, list) {
        if (entry == asking->trial.burst || !node_member(entry, "energy")) {
            Variable energy = variable_of(asking, OWNER_EXPLOSION, entry_rank(list, entry),
                                          QUANTITY_ENERGY, entry_name(list, number).text);
            if (entry == asking->trial.burst) {
                imply_impulses(asking, model, energy);
            } else {
                imply_input(asking, entry, energy, line, false);
            }
        }
        number++;
    }
}

static Unknown deflection(Asking *asking)
{
    Unknown unknown = unknown_of(&asking->trial.deflection, PARAMETER_ANGLE, 1, -MOST_DEFLECTION,
                                 MOST_DEFLECTION);
    unknown.guess = -20;
    return unknown;
}

static bool has_outcome(const Asking *asking, bool (*suits)(const Variable *))
{
    FOR_VARIABLES (variable, asking) {
        if (variable->is_outcome && suits(variable)) {
            return true;
        }
    }
    return false;
}

static bool is_given(const Variable *variable)
{
    return variable->role == ROLE_GIVEN;
}

static bool gives_way_out(const Variable *variable)
{
    return variable->when >= WHEN_AFTER &&
           (gives_direction(variable) ||
            (is_given(variable) && variable->quantity == QUANTITY_OTHER));
}

static bool asks_way_out(const Variable *variable)
{
    return variable->when >= WHEN_AFTER && variable->role == ROLE_ASKED &&
           variable->quantity == QUANTITY_ANGLE;
}

void unknowns_add_implied(Asking *asking, const Model *model)
{
    Line line = find_line(asking);
    int listed = node_member(asking->root, "balls") ? node_member(asking->root, "balls")->count : 0;
    for (int i = 0; i < listed; i++) {
        imply_motion(asking, model, i, &line);
    }
    imply_pulses(asking, model, line);
    imply_explosions(asking, model, &line);
    if (has_outcome(asking, is_given) && !node_member(asking->root, "restitution")) {
        Unknown *restitution = imply_input(
            asking, asking->root, variable_of(asking, OWNER_SCENE, -1, QUANTITY_RESTITUTION, ""),
            &line, true);
        restitution->fallback = restitution->usual_most = 1;
    }
    const Node *meet = node_member(asking->root, "meet");
    const Node *normal = node_member(meet, "normal");
    Variable variable = variable_of(asking, OWNER_MEET, -1, QUANTITY_NORMAL, "meet");
    if (normal && normal->unknown) {
        imply(asking, deflection(asking), variable);
    } else if (meet && !normal && !line.is_straight && has_outcome(asking, gives_way_out)) {
        imply(asking, optional(deflection(asking), NAN), variable);
    }
}

/* The floor takes a cannon's downward recoil, so a level recoil need not mean a level shot. */
static bool add_elevation(Asking *asking)
{
    Trial *trial = &asking->trial;
    if (!trial->burst || !trial->burst_is_straight || trial->axis.y != 0 ||
        !node_member(asking->root, "floor") || !has_outcome(asking, asks_way_out)) {
        return false;
    }
    trial->burst_is_straight = false;
    int piece = 0;
    for (int i = 0; i < asking->inversion.unknowns.count && piece < trial->impulses.count; i++) {
        Unknown upward = asking->inversion.unknowns.items[i];
        if (upward.value == &trial->impulses.items[piece].x) {
            upward.value = &trial->impulses.items[piece++].y;
            add(asking, upward, upward.path);
        }
    }
    return true;
}

bool unknowns_add_deflection(Asking *asking)
{
    if (add_elevation(asking)) {
        return true;
    }
    const Node *meet = node_member(asking->root, "meet");
    if (!meet || node_member(meet, "normal") || has_outcome(asking, gives_way_out) ||
        !has_outcome(asking, asks_way_out) || !has_outcome(asking, is_given)) {
        return false;
    }
    Unknown unknown = optional(deflection(asking), NAN);
    unknown.usual_most = 0;
    imply(asking, unknown, variable_of(asking, OWNER_MEET, -1, QUANTITY_NORMAL, "meet"));
    return true;
}
