#include "scenario/keys/formula.h"

#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "scenario/build/names.h"
#include "scenario/keys/keys.h"
#include "scenario/keys/settings.h"
#include "scenario/keys/shorthand.h"
#include "scenario/keys/values.h"
#include "scenario/limits.h"
#include "scenario/units/spelling.h"

static bool is_taken(const Scope *scope, const char *name)
{
    for (int i = 0; i < scope->names.count; i++) {
        if (strcmp(scope->names.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

Scope scope_create(Arena *arena, Node *root)
{
    Scope scope = {0};
    Node *balls = settings_find_member(root, &SCENARIO_FORM, "balls");
    if (balls) {
        shorthand_expand(arena, balls, form_find_key(&SCENARIO_FORM, "balls")->form);
    }
    for (const Node *ball = node_first(balls); ball && scope.names.count < LIMIT_NAMED_BALLS;
         ball = ball->next) {
        const Node *name =
            settings_find_member(ball, form_find_key(&SCENARIO_FORM, "balls")->form->item, "name");
        char folded[SPELLING_LONGEST];
        spelling_fold(name ? name->text : "", folded);
        ARRAY_PUSH(&scope.names, arena_copy_string(arena, folded));
    }
    for (int i = 0, next = 0; i < scope.names.count; i++) {
        next = next > i ? next : i;
        while (!scope.names.items[i][0]) {
            DefaultName name = default_name(next++);
            scope.names.items[i] =
                is_taken(&scope, name.text) ? "" : arena_copy_string(arena, name.text);
        }
    }
    return scope;
}

static Node *ball_of(const Node *root, const Reference *reference)
{
    return reference->ball < 0 ? NULL : node_child(node_member(root, "balls"), reference->ball);
}

static bool names_own(const Reference *reference, const char *key)
{
    return reference->ball >= 0 && !reference->table[0] && strcmp(reference->key, key) == 0;
}

/* The pair that gives a ball's speed and angle where these were not typed. */
static Node *velocity_behind(const Node *root, const Reference *reference)
{
    bool is_polar = names_own(reference, "speed") || names_own(reference, "angle");
    return is_polar && !reference->node ? node_member(ball_of(root, reference), "velocity") : NULL;
}

double formula_input(const Reference *reference, void *root)
{
    if (reference->node) {
        return reference->node->number;
    }
    const Node *pair = velocity_behind(root, reference);
    if (!pair) {
        return names_own(reference, "mass") ? 1 : 0;
    }
    Vec2 velocity = vec2(pair->first->number, pair->last->number);
    return names_own(reference, "speed") ? vec2_length(velocity) : maths_angle_degrees(velocity);
}

typedef struct {
    Reader *reader;
    Node *root;
    int depth;
} Linker;

/* A path through a list, such as push.time, needs a list of one. */
static Node *find_node(const Node *root, const Reference *reference)
{
    const Node *map = reference->ball < 0 ? root : ball_of(root, reference);
    for (const char *table = reference->table; map && *table;) {
        char step[SPELLING_LONGEST];
        snprintf(step, sizeof step, "%.*s", (int)strcspn(table, "."), table);
        map = node_member(map, step);
        map = map && map->kind == NODE_LIST && map->count == 1 ? map->first : map;
        table += strlen(step) + (table[strlen(step)] == '.');
    }
    return node_member(map, reference->key);
}

static void link_formula(Linker *linker, Node *node);

static void depend_on(Linker *linker, Node *node, Node *named)
{
    if (named->formula && named->formula->rank == RANK_OPEN) {
        node_error(linker->reader->diagnostics, node,
                   "this value depends on itself; write a number or ? for one of those involved");
        return;
    }
    link_formula(linker, named);
    node->broken |= named->broken;
    node->formula->is_open |= named->unknown || (named->formula && named->formula->is_open);
}

/* Returns the rank of what the step names. */
static int link_step(Linker *linker, Node *node, FormulaStep *step)
{
    Reference *reference = &step->reference;
    Node *named = reference->node = find_node(linker->root, reference);
    Node *pair = velocity_behind(linker->root, reference);
    if (reference->is_outcome) {
        node->formula->names_outcome = node->formula->is_open = true;
        return 0;
    }
    bool is_word = named && !named->broken && !named->unknown && !named->formula &&
                   (named->kind != NODE_SCALAR || named->number < named->form->least ||
                    named->number > named->form->most);
    if (is_word || (!named && !pair && !names_own(reference, "mass"))) {
        node_error(linker->reader->diagnostics, node,
                   "%s is not given as a number; give it one, or a ?", step->path);
        return 0;
    }
    node->broken |= pair && pair->broken;
    Node *const sources[] = {named, node_first(pair), pair ? pair->last : NULL};
    int rank = 0;
    for (int i = 0; i < COUNT_OF(sources); i++) {
        if (sources[i] && !node->broken) {
            depend_on(linker, node, sources[i]);
            const Formula *formula = sources[i]->formula;
            rank = formula && formula->rank > rank ? formula->rank : rank;
        }
    }
    bool is_given = named && !named->broken && !named->unknown;
    step->number.error = is_given ? named->notation->precision : 0;
    return rank;
}

static void link_formula(Linker *linker, Node *node)
{
    Formula *formula = node->formula;
    if (!formula || formula->rank != RANK_UNSEEN) {
        return;
    }
    formula->rank = RANK_OPEN;
    int rank = ++linker->depth > LIMIT_FORMULA_DEPTH ? LIMIT_FORMULA_DEPTH : 0;
    for (int i = 0; i < formula->count && !node->broken && rank < LIMIT_FORMULA_DEPTH; i++) {
        int own = formula->steps[i].kind == STEP_REFERENCE
                      ? link_step(linker, node, &formula->steps[i])
                      : 0;
        rank = own > rank ? own : rank;
    }
    linker->depth--;
    formula->rank = rank + 1;
    if (formula->rank > LIMIT_FORMULA_DEPTH && !node->broken) {
        node_error(linker->reader->diagnostics, node,
                   "more than %d values are each worked out from the next; shorten the chain",
                   LIMIT_FORMULA_DEPTH);
    }
    if (!node->broken && !formula->is_open) {
        Rounded result = formula_estimate(formula, formula_input, linker->root);
        node->number = result.value;
        node->notation->precision = result.error;
        value_check_bounds(linker->reader->diagnostics, node, node->key ? node->key : "the value");
    }
}

static void link_tree(Linker *linker, Node *node)
{
    link_formula(linker, node);
    FOR_CHILDREN (child, node) {
        link_tree(linker, child);
    }
}

void formulas_link(Reader *reader, Node *root)
{
    link_tree(&(Linker){reader, root, 0}, root);
}

typedef struct {
    Node *root;
    int rank, highest_rank;
    bool is_in_bounds;
} Refresh;

static void refresh(Refresh *pass, Node *node)
{
    const Formula *formula = node->formula;
    if (formula && !formula->names_outcome) {
        pass->highest_rank =
            formula->rank > pass->highest_rank ? formula->rank : pass->highest_rank;
        if (formula->rank == pass->rank) {
            node->number = formula_evaluate(formula, formula_input, pass->root);
            pass->is_in_bounds &=
                node->number >= node->form->least && node->number <= node->form->most;
        }
    }
    FOR_CHILDREN (child, node) {
        refresh(pass, child);
    }
}

bool formulas_refresh(Node *root)
{
    Refresh pass = {root, 1, 1, true};
    for (; pass.rank <= pass.highest_rank; pass.rank++) {
        refresh(&pass, root);
    }
    return pass.is_in_bounds;
}
