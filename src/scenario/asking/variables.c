#include "scenario/asking/variables.h"

#include <string.h>

#include "base/maths.h"
#include "scenario/keys/keys.h"
#include "scenario/staging/sizing.h"

enum {
    MOST_LISTED = 12, /* entries of a list whose given inputs are worth showing */
    LEAST_FIGURES = 3,
    MOST_FIGURES = 6
};

typedef struct {
    Variables *variables;
    Variable variable; /* what is known so far */
    bool shows_inputs;
} Walk;

int entry_rank(const Node *list, const Node *entry)
{
    double time = node_number(entry, "at", 0);
    int rank = 0;
    bool is_before = true;
    FOR_CHILDREN (other, list) {
        is_before &= other != entry;
        double its = node_number(other, "at", 0);
        rank += its < time || (its == time && is_before);
    }
    return rank;
}

Node *entry_at_rank(const Node *list, int rank)
{
    Node *found = NULL;
    for (int i = 0; i <= rank; i++) {
        double after = found ? node_number(found, "at", 0) : -INFINITY;
        const Node *previous = found;
        bool is_past = false;
        found = NULL;
        FOR_CHILDREN (entry, list) {
            double time = node_number(entry, "at", 0);
            if ((time > after || (time == after && is_past)) &&
                (!found || time < node_number(found, "at", 0))) {
                found = entry;
            }
            is_past |= entry == previous;
        }
    }
    return found;
}

const Form *variables_form(const Node *node)
{
    return node->kind == NODE_LIST ? node->first->form : node->form;
}

static const Notation *notation_of(const Node *node)
{
    return node->kind == NODE_LIST ? node->first->notation : node->notation;
}

static QuantityKind quantity_named(const char *key)
{
    for (int quantity = QUANTITY_OTHER + 1; quantity < QUANTITY_COUNT; quantity++) {
        if (strcmp(quantity_kind_name((QuantityKind)quantity), key) == 0) {
            return (QuantityKind)quantity;
        }
    }
    return QUANTITY_OTHER;
}

/* Takes the step down to a member, as far as it says whose values lie below and when they hold. */
static void enter(Variable *variable, const char *key)
{
    static const struct {
        const char *key;
        Owner owner;
    } owners[] = {
        {"balls", OWNER_BALL},    {"string", OWNER_STRING},        {"spring", OWNER_SPRING},
        {"total", OWNER_TOTAL},   {"contact", OWNER_CONTACT},      {"push", OWNER_PUSH},
        {"meet", OWNER_MEET},     {"explosions", OWNER_EXPLOSION}, {"floor", OWNER_SURFACE},
        {"table", OWNER_SURFACE}, {"walls", OWNER_WALL},           {"box", OWNER_WALL}};
    static const char *const whens[] = {"", "before", "after", "end"};
    for (int i = 0; i < COUNT_OF(owners); i++) {
        variable->owner = strcmp(owners[i].key, key) == 0 ? owners[i].owner : variable->owner;
    }
    for (int when = WHEN_BEFORE; when <= WHEN_END; when++) {
        variable->when = strcmp(whens[when], key) == 0 ? (When)when : variable->when;
    }
    variable->quantity = quantity_named(key);
    variable->is_outcome = variable->when != WHEN_NONE || variable->owner == OWNER_TOTAL;
}

Variable variables_referred_to(const Reference *reference)
{
    Variable variable = {.owner = reference->ball < 0 ? OWNER_TOTAL : OWNER_BALL,
                         .index = reference->ball};
    const char *dot = strchr(reference->table, '.');
    enter(&variable, dot ? dot + 1 : reference->table);
    enter(&variable, reference->key);
    return variable;
}

static bool is_given(const Node *map, const char *key)
{
    const Node *value = node_member(map, key);
    return value && !value->unknown;
}

/* Whether an amount of a contact or a push is one of those that go into the model as typed. */
static bool fixes_pulse(const Variable *variable, const Node *map, const Node *node)
{
    static const char *const measures[] = {"stiffness", "time", "force", "peak", "distance"};
    if (variable->owner == OWNER_CONTACT) {
        for (int i = 0; i < COUNT_OF(measures); i++) {
            if (is_given(map, measures[i])) {
                return node == node_member(map, measures[i]);
            }
        }
        return false;
    }
    QuantityKind quantity = variable->quantity;
    if (quantity == QUANTITY_ANGLE || quantity == QUANTITY_OTHER) {
        return true;
    }
    int forces = is_given(map, "force") + is_given(map, "peak");
    int others = is_given(map, "time") + is_given(map, "impulse");
    bool is_force = quantity == QUANTITY_FORCE || quantity == QUANTITY_PEAK;
    return !node->unknown && quantity != QUANTITY_DISTANCE && !node_member(map, "graph") &&
           forces + others <= 2 && (!is_force || others > 0);
}

static bool is_number(const Node *node)
{
    bool is_word = node->number == NORMAL_HEAD_ON ||
                   (node->number < 0 && node->form && node->form->least >= 0 && !node->formula);
    return node->kind == NODE_SCALAR && node->notation && node->form &&
           node->form->kind == FORM_NUMBER && (node->unknown || !is_word);
}

/* Given whole, or asked whole. */
static bool is_whole_pair(const Node *node)
{
    return node->kind == NODE_LIST && node->form && node->form->kind == FORM_PAIR &&
           !node->form->second && node->count == 2 && is_number(node->first) &&
           is_number(node->last) && node->first->unknown == node->last->unknown;
}

static const char *typed_text(Arena *strings, const Node *node)
{
    if (node->kind == NODE_SCALAR || node->last->implied || node->unknown) {
        return arena_copy_string(strings,
                                 node->kind == NODE_SCALAR ? node->text : node->first->text);
    }
    return arena_copy_string(strings, phrase("[%s, %s]", node->first->text, node->last->text).text);
}

/* Zeros that only fill a whole number out are not figures. */
static int figures_typed(double size, double last_digit)
{
    if (size == 0 || last_digit == 0) {
        return 0;
    }
    double steps = rint(size / last_digit);
    while (steps >= 1000 && steps == 10 * floor(steps / 10)) {
        steps /= 10;
    }
    return maths_decade(steps) + 1;
}

static Vec2 value_of(const Node *node)
{
    return node->kind == NODE_LIST ? vec2(node->first->number, node->last->number)
                                   : vec2(node->number, 0);
}

static void add(Walk walk, const Node *map, Node *node)
{
    Variable variable = walk.variable;
    Arena *strings = walk.variables->strings;
    const Notation *notation = notation_of(node);
    bool is_unknown = node->kind == NODE_LIST ? node->first->unknown : node->unknown;
    if (variable.owner == OWNER_CONTACT || variable.owner == OWNER_PUSH) {
        variable.is_outcome = !fixes_pulse(&variable, map, node);
    }
    variable.is_outcome |= variable.quantity == QUANTITY_NORMAL && is_unknown;
    if (!is_unknown && !variable.is_outcome && !walk.shows_inputs) {
        return;
    }
    variable.role = is_unknown ? ROLE_ASKED : ROLE_GIVEN;
    variable.value = value_of(node);
    variable.is_pair = node->kind == NODE_LIST;
    variable.is_share = variable.quantity == QUANTITY_ENERGY_LOST && notation->is_percentage;
    variable.typed = typed_text(strings, node);
    variable.unit = arena_copy_string(strings, notation->unit);
    variable.unit_size = notation->unit_size;
    variable.last_digit =
        2 * greater(notation->precision, variable.is_pair ? node->last->notation->precision : 0);
    variable.path = arena_copy_string(strings, variable.path);
    variable.setting = arena_copy_string(strings, variable.setting);
    variable.claimed =
        notation->claim_text ? arena_copy_string(strings, notation->claim_text) : NULL;
    variable.place = node->place;
    ARRAY_PUSH(&walk.variables->problem.variables, variable);
    ARRAY_PUSH(&walk.variables->origins, (Origin){node});
    walk.variables->problem.answer_count += is_unknown;
}

static char *joined(const char *path, const char *step)
{
    return string_printf("%s%s%s", path, path[0] && step[0] ? "." : "", step);
}

static void visit(Walk walk, const Node *map, Node *node);

static void visit_child(Walk walk, const Node *map, Node *child, const char *step,
                        const char *setting_step)
{
    char *path = joined(walk.variable.path, step);
    char *setting = joined(walk.variable.setting, setting_step);
    walk.variable.path = path;
    walk.variable.setting = setting;
    visit(walk, map, child);
    free(path);
    free(setting);
}

static bool holds_question(const Node *node)
{
    bool found = node->unknown ||
                 (node->key && (strcmp(node->key, "before") == 0 ||
                                strcmp(node->key, "after") == 0 || strcmp(node->key, "end") == 0));
    for (const Node *child = node->first; child && !found; child = child->next) {
        found = holds_question(child);
    }
    return found;
}

static void visit_items(Walk walk, const Node *map, Node *list)
{
    bool is_pair = list->form && list->form->kind == FORM_PAIR;
    bool is_entries = list->key && list->first && list->first->kind == NODE_MAP;
    bool is_balls = is_entries && walk.variable.owner == OWNER_BALL;
    walk.shows_inputs &= list->count <= MOST_LISTED && (is_entries || is_pair);
    walk.variable.quantity = QUANTITY_OTHER;
    int number = 0;
    FOR_CHILDREN (item, list) {
        number++;
        if (!walk.shows_inputs && walk.variable.owner != OWNER_PUSH && !walk.variable.is_outcome &&
            !holds_question(item)) {
            continue;
        }
        Phrase step =
            is_pair && !list->form->second ? phrase(number == 1 ? "x" : "y") : phrase("%d", number);
        walk.variable.axis = number - 1;
        if (is_entries) {
            walk.variable.index = is_balls ? number - 1 : entry_rank(list, item);
        }
        bool is_unnumbered = is_balls || (is_entries && list->count == 1);
        visit_child(walk, map, item, is_unnumbered ? "" : step.text, step.text);
    }
}

static bool is_physics(const Variable *variable, const char *key)
{
    static const char *const others[] = {"video", "expect", "fill", "compare", "timestep", "y"};
    for (int i = 0; i < COUNT_OF(others); i++) {
        if (strcmp(others[i], key) == 0) {
            return variable->owner == OWNER_SURFACE;
        }
    }
    return true;
}

static void visit(Walk walk, const Node *map, Node *node)
{
    if (node->broken && node->kind == NODE_SCALAR) {
        return;
    }
    if (is_number(node) || is_whole_pair(node)) {
        add(walk, map, node);
    } else if (node->kind == NODE_LIST) {
        visit_items(walk, map, node);
    }
    FOR_CHILDREN (member, node->kind == NODE_MAP ? node : NULL) {
        Walk inner = walk;
        enter(&inner.variable, member->key);
        /* Where the floor lies and where a wall stands are no part of a question. */
        inner.shows_inputs &= inner.variable.owner != OWNER_WALL && strcmp(member->key, "y") != 0;
        if (is_physics(&walk.variable, member->key)) {
            visit_child(inner, node, member, strcmp(member->key, "balls") == 0 ? "" : member->key,
                        member->key);
        }
    }
}

/* The unit that the givens of its dimension all use, if they do. */
static void choose_unit(const Variables *variables, int asked)
{
    Variable *variable = &variables->problem.variables.items[asked];
    Dimension dimension = variables_form(variables->origins.items[asked].node)->dimension;
    const Variable *model = NULL;
    if (variable->quantity == QUANTITY_IMPULSE) {
        variable->unit = "N·s";
        return;
    }
    for (int i = 0; i < variables->origins.count; i++) {
        const Variable *given = &variables->problem.variables.items[i];
        const Node *node = variables->origins.items[i].node;
        if (given->role != ROLE_GIVEN || variables_form(node)->dimension != dimension ||
            vec2_is_zero(given->value) || node->formula || given->is_share) {
            continue;
        }
        if (dimension == DIMENSION_RATIO || dimension == DIMENSION_ANGLE ||
            (dimension == DIMENSION_MASS && strchr(given->unit, 'N')) ||
            (model && model->unit_size != given->unit_size)) {
            return;
        }
        model = given;
    }
    if (model) {
        variable->unit = model->unit;
        variable->unit_size = model->unit_size;
    }
}

/* An answer has as many figures as the roughest given, or as its claim. */
static void choose_formats(Variables *variables)
{
    int roughest = 0;
    for (int i = 0; i < variables->origins.count; i++) {
        Variable *variable = &variables->problem.variables.items[i];
        int figures = figures_typed(vec2_length(variable->value), variable->last_digit);
        if (variable->role == ROLE_GIVEN && figures > 0) {
            roughest = roughest > 0 && roughest < figures ? roughest : figures;
        }
        variable->figures = (int)clamp(figures, LEAST_FIGURES, 2 * MOST_FIGURES);
    }
    for (int i = 0; i < variables->origins.count; i++) {
        Variable *variable = &variables->problem.variables.items[i];
        if (variable->role == ROLE_ASKED) {
            variable->figures = (int)greater(variable->figures, lesser(roughest, MOST_FIGURES));
            variable->last_digit = 0;
            if (!notation_of(variables->origins.items[i].node)->has_unit) {
                choose_unit(variables, i);
            }
        }
    }
}

Variables variables_list(Node *root, Arena *strings)
{
    Variables variables = {.strings = strings};
    Variable start = {.path = "", .setting = "", .index = -1};
    visit((Walk){&variables, start, !node_member(root, "fill")}, NULL, root);
    choose_formats(&variables);
    return variables;
}

static void name_variable(Variables *variables, Variable *variable, const Model *model)
{
    Owner owner = variable->owner;
    if (owner == OWNER_BALL || owner == OWNER_STRING || owner == OWNER_SPRING) {
        char *path = joined(model->balls.items[variable->index].name, variable->path);
        variable->path = arena_copy_string(variables->strings, path);
        free(path);
    }
}

void variables_name(Variables *variables, const Model *model)
{
    for (int i = 0; i < variables->origins.count; i++) {
        name_variable(variables, &variables->problem.variables.items[i], model);
    }
}

void variables_imply(Variables *variables, Variable variable, Node *node)
{
    static const char *const units[QUANTITY_COUNT] = {
        [QUANTITY_SPEED] = "m/s", [QUANTITY_VELOCITY] = "m/s", [QUANTITY_ANGLE] = "°",
        [QUANTITY_NORMAL] = "°",  [QUANTITY_SPIN] = "rad/s",   [QUANTITY_ENERGY] = "J",
        [QUANTITY_TIME] = "s",    [QUANTITY_IMPULSE] = "N·s"};
    if (problem_find(&variables->problem, variable.owner, variable.index, WHEN_NONE,
                     variable.quantity)) {
        return;
    }
    variable.setting = variable.path;
    variable.role = ROLE_IMPLIED;
    variable.is_outcome = !node;
    variable.is_pair = node && node->kind == NODE_LIST;
    variable.typed = "";
    variable.unit = units[variable.quantity] ? units[variable.quantity] : "";
    variable.unit_size = 1;
    variable.figures = LEAST_FIGURES;
    ARRAY_PUSH(&variables->problem.variables, variable);
    ARRAY_PUSH(&variables->origins, (Origin){node});
}

void variables_refresh(Variables *variables)
{
    for (int i = 0; i < variables->origins.count; i++) {
        Variable *variable = &variables->problem.variables.items[i];
        if (variables->origins.items[i].node &&
            (variable->role == ROLE_GIVEN || !variable->is_outcome)) {
            variable->value = value_of(variables->origins.items[i].node);
        }
        if (variable->quantity == QUANTITY_ANGLE && fabs(variable->value.x) > 180) {
            variable->value.x -= 360 * rint(variable->value.x / 360);
        }
    }
}

/* The geometric mean of the givens of a dimension; 0 if there are none. */
static double mean_given(const Variables *variables, Dimension dimension)
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < variables->origins.count; i++) {
        const Variable *given = &variables->problem.variables.items[i];
        const Node *node = variables->origins.items[i].node;
        if (given->role == ROLE_GIVEN && !node->formula && !given->is_share &&
            variables_form(node)->dimension == dimension && !vec2_is_zero(given->value)) {
            sum += maths_log(vec2_length(given->value));
            count++;
        }
    }
    return count > 0 ? maths_exp(sum / count) : 0;
}

static double first_positive(const double *choices, int count)
{
    for (int i = 0; i < count; i++) {
        if (choices[i] > 0 && isfinite(choices[i])) {
            return choices[i];
        }
    }
    return 1;
}

double variables_typical(const Variables *variables, Dimension dimension)
{
    double given[DIMENSION_COUNT];
    for (int i = 0; i < DIMENSION_COUNT; i++) {
        given[i] = mean_given(variables, (Dimension)i);
    }
    if (dimension == DIMENSION_RATIO || given[dimension] > 0) {
        return dimension == DIMENSION_RATIO ? 1 : given[dimension];
    }
    double momentum = given[DIMENSION_MOMENTUM] > 0
                          ? given[DIMENSION_MOMENTUM]
                          : given[DIMENSION_FORCE] * given[DIMENSION_TIME];
    double energy = given[DIMENSION_ENERGY];
    double speed = given[DIMENSION_SPEED];
    const double masses[] = {given[DIMENSION_MASS], momentum / speed, energy / (speed * speed)};
    double mass = first_positive(masses, COUNT_OF(masses));
    const double speeds[] = {speed, sqrt(2 * energy / mass), momentum / mass,
                             given[DIMENSION_SPIN] * given[DIMENSION_LENGTH],
                             sqrt(2 * EARTH_GRAVITY * given[DIMENSION_LENGTH])};
    speed = first_positive(speeds, COUNT_OF(speeds));
    double length =
        given[DIMENSION_LENGTH] > 0 ? given[DIMENSION_LENGTH] : sizing_natural_radius(mass);
    double time = given[DIMENSION_TIME] > 0 ? given[DIMENSION_TIME] : length / speed;
    const double typical[DIMENSION_COUNT] = {[DIMENSION_MASS] = mass,
                                             [DIMENSION_LENGTH] = length,
                                             [DIMENSION_TIME] = time,
                                             [DIMENSION_SPEED] = speed,
                                             [DIMENSION_ACCELERATION] = EARTH_GRAVITY,
                                             [DIMENSION_ENERGY] = mass * speed * speed,
                                             [DIMENSION_FORCE] = mass * speed / time,
                                             [DIMENSION_MOMENTUM] = mass * speed,
                                             [DIMENSION_STIFFNESS] = mass / (time * time),
                                             [DIMENSION_INERTIA] = mass * length * length,
                                             [DIMENSION_SPIN] = speed / length};
    return typical[dimension] > 0 ? typical[dimension] : 1;
}
