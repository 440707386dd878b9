#include "scenario/keys/settings.h"

#include <string.h>

#include "scenario/build/names.h"
#include "scenario/keys/keys.h"
#include "scenario/keys/shorthand.h"
#include "scenario/units/spelling.h"
#include "scenario/yaml/document.h"

typedef struct {
    Reader *reader;
    Node *origin;
    Node *node; /* NULL after an error */
    const Form *form;
    const char *label; /* of the last step taken */
} Walk;

Node *settings_find_member(const Node *map, const Form *form, const char *name)
{
    const Key *key = form_find_key(form, name);
    FOR_CHILDREN (member, map) {
        if (key && member->key && form_find_key(form, member->key) == key) {
            return member;
        }
    }
    return NULL;
}

static Node *add_child(const Walk *walk, const char *key, const char *text)
{
    Node *child = node_create(walk->reader->arena, NODE_SCALAR, walk->origin);
    child->key = key;
    child->text = text;
    node_append(walk->node, child);
    return child;
}

/* A name that was typed wins over the name that a ball would get from its place in the list. */
static Node *find_named(const Node *list, const Form *item_form, const char *name)
{
    Node *by_default = NULL;
    int index = 0;
    FOR_CHILDREN (item, form_find_key(item_form, "name") ? list : NULL) {
        const Node *typed = settings_find_member(item, item_form, "name");
        if (typed && strcmp(typed->text, name) == 0) {
            return item;
        }
        if (!typed && strcmp(default_name(index).text, name) == 0) {
            by_default = item;
        }
        index++;
    }
    return by_default;
}

static bool names_a_ball(const Node *root, const char *name)
{
    const Form *ball = form_find_key(&SCENARIO_FORM, "balls")->form->item;
    return find_named(settings_find_member(root, &SCENARIO_FORM, "balls"), ball, name);
}

static void take_step(Walk *walk, const char *step);

static Node *enter_map(Walk *walk, const char *step)
{
    const Key *key = form_find_key(walk->form, step);
    if (!key && walk->form == &SCENARIO_FORM && names_a_ball(walk->node, step)) {
        take_step(walk, "balls");
        take_step(walk, step);
        return walk->node;
    }
    if (!key) {
        Buffer remedy = {0};
        form_suggest(walk->form, step, &remedy);
        const char *home = form_home_of(&SCENARIO_FORM, step);
        if (home && walk->form == &SCENARIO_FORM) {
            buffer_clear(&remedy);
            buffer_printf(&remedy, "write its whole path, such as %s%s.%s", home,
                          strcmp(home, "balls") == 0 ? ".A" : "", step);
        }
        node_error(walk->reader->diagnostics, walk->origin, "%s has no key \"%s\"; %s", walk->label,
                   step, remedy.bytes);
        buffer_free(&remedy);
        return NULL;
    }
    Node *member = settings_find_member(walk->node, walk->form, key->name);
    walk->form = key->form;
    return member ? member : add_child(walk, key->name, "");
}

/* Counts from 1. One past the end adds an entry. */
static Node *find_numbered(const Walk *walk, const char *step)
{
    char *end;
    long number = strtol(step, &end, 10);
    if (*end || number < 1 || number > walk->node->count + 1) {
        return NULL;
    }
    Node *item = node_child(walk->node, (int)number - 1);
    return item ? item : add_child(walk, NULL, "");
}

static Node *enter_list(Walk *walk, const char *step)
{
    const Node *list = walk->node;
    walk->form = walk->form->item;
    Node *item = find_named(list, walk->form, step);
    item = item ? item : find_numbered(walk, step);
    if (!item && list->count <= 1 && form_find_key(walk->form, step)) {
        walk->node = find_numbered(walk, "1");
        take_step(walk, step);
        return walk->node;
    }
    if (!item) {
        node_error(walk->reader->diagnostics, walk->origin,
                   "\"%s\" is none of the %d entries of %s; pick one by its %snumber, counting "
                   "from 1, as in %s.1",
                   step, list->count, walk->label,
                   form_find_key(walk->form, "name") ? "name or " : "", walk->label);
    }
    return item;
}

static Node *enter_pair(Walk *walk, const char *step)
{
    static const char *const names[] = {"x", "y", "1", "2", "width", "height"};
    const Form *pair = walk->form;
    for (int i = 0; i < COUNT_OF(names) && walk->node->count == 2; i++) {
        if (spelling_matches(step, names[i])) {
            walk->form = i % 2 && pair->second ? pair->second : pair->item;
            walk->node->unknown = walk->node->first->implied = walk->node->last->implied = false;
            return i % 2 ? walk->node->last : walk->node->first;
        }
    }
    node_error(walk->reader->diagnostics, walk->origin,
               "%s has no part \"%s\"; use x or y, or set the whole pair", walk->label, step);
    return NULL;
}

/* Gives the node the long shape of its form, so that a step can go into it. */
static void open_node(Walk *walk)
{
    Arena *arena = walk->reader->arena;
    if (shorthand_is_none(walk->node, walk->form)) {
        node_turn_into(arena, walk->node, NODE_SCALAR);
    }
    shorthand_expand(arena, walk->node, walk->form);
    if (walk->form->or_pair && (walk->node->kind == NODE_LIST || node_is_blank(walk->node))) {
        walk->form = walk->form->or_pair;
    }
    if (node_is_blank(walk->node) && walk->form->kind == FORM_PAIR) {
        node_turn_into(arena, walk->node, NODE_LIST);
        add_child(walk, NULL, "0");
        add_child(walk, NULL, "0");
    }
}

static void take_step(Walk *walk, const char *step)
{
    open_node(walk);
    Node *from = walk->node;
    FormKind kind = walk->form->kind;
    if (kind == FORM_MAP && walk->node->kind == NODE_MAP) {
        walk->node = enter_map(walk, step);
    } else if (kind == FORM_LIST && walk->node->kind == NODE_LIST) {
        walk->node = enter_list(walk, step);
    } else if ((kind == FORM_PAIR || kind == FORM_SIZE) && walk->node->kind == NODE_LIST) {
        walk->node = enter_pair(walk, step);
    } else {
        node_error(walk->reader->diagnostics, walk->origin,
                   "%s has no part \"%s\" to set; set all of it, to a value such as %s",
                   walk->label, step, walk->form->example);
        walk->node = NULL;
    }
    /* What was made only to be stepped through must not be reported as incomplete. */
    from->broken |= !walk->node && from->count == 0;
    walk->label = step;
}

/* The key of a comparison is itself a path, so it takes all that is left. */
static void enter_comparison(Walk *walk, const char *path)
{
    if (walk->node->kind != NODE_MAP) {
        node_turn_into(walk->reader->arena, walk->node, NODE_MAP);
    }
    Node *member = walk->node->first;
    while (member && !spelling_matches(path, member->key)) {
        member = member->next;
    }
    walk->node = member ? member : add_child(walk, path, "");
}

Node *settings_reach(Reader *reader, Node *root, const char *path, Node *origin, const Form **form)
{
    Walk walk = {reader, origin, root, &SCENARIO_FORM, "the scenario"};
    do {
        if (walk.form->kind == FORM_COMPARISON) {
            enter_comparison(&walk, path);
            break;
        }
        size_t length = strcspn(path, ".[]");
        take_step(&walk, arena_copy(reader->arena, path, length));
        path += length + strspn(path + length, ".[]");
    } while (walk.node && *path);
    *form = walk.form;
    return walk.node;
}

/* Only brackets and quotes are read as YAML, so that a colon or a # needs no quoting. */
static Node *read_value(Reader *reader, const char *text, const Form *form, const Node *origin)
{
    text += strspn(text, " ");
    bool is_quoted = text[0] == '"' && text[strlen(text) - 1] == '"';
    if (is_quoted || (form->kind != FORM_TEXT && text[0] && strchr("\"'[{", text[0]))) {
        return document_read(reader, text, origin->setting);
    }
    Node *value = node_create(reader->arena, NODE_SCALAR, origin);
    value->text = text[0] ? text : "null";
    return value;
}

void settings_apply(Reader *reader, Node *root, const char *setting)
{
    Node origin = {.setting = setting};
    const char *equals = strchr(setting, '=');
    if (!equals) {
        node_error(reader->diagnostics, &origin,
                   "there is no value; write KEY=VALUE, as in restitution=0.5");
        return;
    }
    const Form *form;
    const char *path = arena_copy(reader->arena, setting, (size_t)(equals - setting));
    Node *target = settings_reach(reader, root, path, &origin, &form);
    if (!target) {
        return;
    }
    Node *value = read_value(reader, equals + 1, form, &origin);
    if (value) {
        node_assign(target, value);
    }
    target->overrides = true;
    target->broken |= !value;
}
