#include "scenario/keys/conform.h"

#include <string.h>

#include "scenario/keys/directed.h"
#include "scenario/keys/formula.h"
#include "scenario/keys/keys.h"
#include "scenario/keys/settings.h"
#include "scenario/keys/shorthand.h"
#include "scenario/keys/values.h"
#include "scenario/units/quantity.h"

enum {
    /* Past this many errors in a file, the rest of a long list or map is not worth checking. */
    MOST_ERRORS = 1000
};

static void conform(Conformer *conformer, Node *node, const Form *form, const char *label);

/* Nothing below it has been checked, so nothing below it may be read. */
static void abandon(Node *node)
{
    node->first = node->last = NULL;
    node->count = 0;
    node->broken = true;
}

static bool has_seen_enough(const Conformer *conformer, Node *parent)
{
    parent->broken |= conformer->diagnostics->error_count > MOST_ERRORS;
    return conformer->diagnostics->error_count > MOST_ERRORS;
}

/* Returns the name that was probably meant, or NULL. */
static const char *advise_on_key(const Node *member, const Node *previous, const Form *form,
                                 Buffer *remedy)
{
    const char *home = form_home_of(&SCENARIO_FORM, member->key);
    const char *inner = form_home_of(form, member->key);
    if (strpbrk(member->key, ":=")) {
        buffer_append_string(remedy, "write key: value, with a space after the colon");
    } else if (member->key[0] == '-') {
        buffer_append_string(remedy, "a dash that starts an entry needs a space after it");
    } else if (node_is_blank(member) && previous && previous->kind == NODE_SCALAR &&
               previous->place.line == member->key_place.line) {
        buffer_append_string(remedy, "a comma ends a value between { and }, so put a text that "
                                     "holds one in straight quotes, and a pair in [ ]");
    } else if (!home && member->kind == NODE_MAP && form_find_key(form, "name")) {
        buffer_printf(remedy, "a name is a value, so write each ball like - {name: %.60s, mass: 2}",
                      member->key);
    } else if (home && !home[0]) {
        buffer_append_string(remedy, "it belongs at the top level, without indentation");
    } else if (home && form == &SCENARIO_FORM) {
        buffer_printf(remedy, "it belongs under %s, indented", home);
    } else if (inner && form_find_key(form, "after")) {
        buffer_printf(remedy, "it belongs under %s, as in %s: {%.60s: ...}", inner, inner,
                      member->key);
    } else {
        return form_suggest(form, member->key, remedy);
    }
    return NULL;
}

/* A misspelt key takes the name that was meant, so that it is not reported as missing too. */
static void refuse_key(Conformer *conformer, Node *member, const Node *previous, const Form *form,
                       const char *label)
{
    Buffer remedy = {0};
    const char *meant = advise_on_key(member, previous, form, &remedy);
    Node key = node_key_origin(member);
    node_error(conformer->diagnostics, &key, "%s has no key \"%.60s\"; %s", label, member->key,
               remedy.bytes);
    buffer_free(&remedy);
    member->key = meant ? meant : "";
    abandon(member);
}

static void refuse_duplicate(Conformer *conformer, Node *member, const Node *first)
{
    Node key = node_key_origin(member);
    node_error(conformer->diagnostics, &key,
               "\"%s\" is given twice, here and on line %d; remove one of them, or start a new "
               "entry of a list with -",
               member->key, first->key_place.line);
    abandon(member);
}

/* Returns whether the member stays in its map. */
static bool conform_member(Conformer *conformer, Node *member, const Key *key, const Node *earlier,
                           const char *map_label)
{
    member->key = key->name;
    if (earlier) {
        if (!member->inherited) {
            refuse_duplicate(conformer, member, earlier);
        }
        return !member->inherited;
    }
    if (key->form->kind != FORM_LIST && shorthand_is_none(member, key->form)) {
        return false;
    }
    unsigned outer_flags = conformer->flags;
    conformer->flags |= key->flags & (KEY_PLAIN | KEY_OUTCOME | KEY_DIRECTED);
    bool is_main = member->implied && (key->flags & KEY_MAIN);
    conform(conformer, member, key->form, is_main ? map_label : key->name);
    conformer->flags = outer_flags;
    return true;
}

static void require_keys(Conformer *conformer, Node *map, const Form *form, const char *label)
{
    for (const Key *key = form->keys; key->name; key++) {
        if ((key->flags & KEY_REQUIRED) && !node_member(map, key->name)) {
            node_error(conformer->diagnostics, map, "%s needs \"%s\"; write it like %s", label,
                       key->name, form->example);
        }
    }
}

static int key_count(const Form *form)
{
    int count = 0;
    while (form->keys[count].name) {
        count++;
    }
    return count;
}

static void conform_map(Conformer *conformer, Node *map, const Form *form, const char *label)
{
    Reader reader = {conformer->arena, conformer->diagnostics};
    directed_split(&reader, map, form);
    const Node **seen = memory_allocate((size_t)key_count(form), sizeof(const Node *));
    Node *member = map->first;
    map->first = map->last = NULL;
    map->count = 0;
    for (Node *next; member && !has_seen_enough(conformer, map); member = next) {
        next = member->next;
        const Key *key = form_find_key(form, member->key);
        bool stays = true;
        if (key) {
            const Node **earlier = &seen[key - form->keys];
            stays = conform_member(conformer, member, key, *earlier, label);
            *earlier = *earlier ? *earlier : member;
        } else {
            refuse_key(conformer, member, map->last, form, label);
        }
        if (stays) {
            node_append(map, member);
            map->broken |= member->broken;
        }
    }
    free(seen);
    directed_take_signs(&reader, map, form);
    if (!node_member(map, "")) {
        require_keys(conformer, map, form, label);
    }
}

static void conform_items(Conformer *conformer, Node *list, const Form *form, const char *label)
{
    FOR_CHILDREN (item, list) {
        if (has_seen_enough(conformer, list)) {
            item->broken = true;
        }
        conform(conformer, item, form->second && item == list->last ? form->second : form->item,
                label);
        list->broken |= item->broken;
    }
}

static void conform_list(Conformer *conformer, Node *list, const Form *form, const char *label)
{
    if (list->count > form->most) {
        node_error(conformer->diagnostics, list,
                   "%s has %d entries; the limit is %.0f, so use fewer", label, list->count,
                   form->most);
        abandon(list);
        return;
    }
    char *entry = string_printf(form->item->kind == FORM_MAP ? "an entry of %s" : "%s", label);
    conform_items(conformer, list, form, entry);
    free(entry);
}

/* In [3, 4 cm] the 3 is in metres, which may well not be what was meant. */
static void warn_of_lone_unit(Conformer *conformer, const Node *pair, const Form *form)
{
    Quantity x;
    Quantity y;
    if (pair->first->number != 0 && !pair->last->overrides &&
        quantity_parse(pair->first->text, form->item->dimension, &x, NULL) && !x.has_unit &&
        quantity_parse(pair->last->text, form->item->dimension, &y, NULL) &&
        unit_size(&y.unit) != 1) {
        diagnostics_warning(conformer->diagnostics, pair->place,
                            "%s has no unit, so it is in %s, not %s; give each number its own unit",
                            pair->first->text, x.unit.symbol, y.unit.symbol);
    }
}

/* [1,000] and [2,5 m/s] look more like one number each than like a pair. */
static void warn_of_one_number(Conformer *conformer, const Node *pair)
{
    const char *x = pair->first->text;
    const char *y = pair->last->text;
    size_t digits = strspn(y, "0123456789");
    bool is_odd = (y[0] == '0' && digits > 1) || (y[digits] && !strchr(".eE/", y[digits]));
    if (pair->last->glued && !pair->broken && is_odd && !x[strspn(x, "-0123456789")]) {
        diagnostics_warning(conformer->diagnostics, pair->place,
                            "%s,%s is read as x and y, not as one number; put a space after the "
                            "comma if that is meant, or write both numbers with decimal points",
                            x, y);
    }
}

/* The 0 that was not typed is exact, or in a claim as good as the number that was. */
static void complete_pair(Node *pair)
{
    Node *untyped = pair->first->implied ? pair->first : pair->last;
    const Node *typed = pair->first->implied ? pair->last : pair->first;
    if (!pair->broken && untyped->implied && untyped->notation) {
        Notation notation = *typed->notation;
        notation.precision = pair->unknown ? notation.precision : 0;
        notation.claim = 0;
        notation.claim_text = notation.claim_text && pair->unknown ? "0" : NULL;
        *untyped->notation = notation;
    }
}

static void conform_pair(Conformer *conformer, Node *pair, const Form *form, const char *label)
{
    if (pair->count == 2) {
        conform_items(conformer, pair, form, label);
        complete_pair(pair);
        warn_of_lone_unit(conformer, pair, form);
        warn_of_one_number(conformer, pair);
        return;
    }
    bool has_commas = false;
    FOR_CHILDREN (item, pair) {
        has_commas |= item->glued && form->item->kind == FORM_NUMBER;
    }
    node_error(conformer->diagnostics, pair, "%s takes two values, not %d; %swrite it like %s",
               label, pair->count,
               has_commas ? "a comma between [ and ] always starts a new number, so use decimal "
                            "points and "
                          : "",
               form->example);
    abandon(pair);
}

static NodeKind shape_of(const Form *form)
{
    if (form->kind == FORM_MAP || form->kind == FORM_COMPARISON) {
        return NODE_MAP;
    }
    bool is_list = form->kind == FORM_LIST || form->kind == FORM_PAIR || form->kind == FORM_SIZE;
    return is_list ? NODE_LIST : NODE_SCALAR;
}

static void refuse_shape(Conformer *conformer, Node *node, const Form *form, const char *label)
{
    if (node_is_blank(node) && node->comment) {
        node_error(conformer->diagnostics, node,
                   "%s has no value, because YAML takes # for the start of a comment; put the "
                   "value in quotes: \"%s\"",
                   label, node->comment);
    } else if (node_is_blank(node)) {
        node_error(conformer->diagnostics, node,
                   "%s has no value; give one such as %s, or remove it", label, form->example);
    } else if (node->kind == NODE_SCALAR) {
        node_error(conformer->diagnostics, node, "%s %s\"%.60s\"; write it like %s%s", label,
                   form->kind == FORM_PAIR ? "takes two values, not " : "cannot be ", node->text,
                   form->example,
                   strstr(node->text, "：") ? ", with the keyboard set to English" : "");
    } else {
        node_error(conformer->diagnostics, node, "%s cannot be %s; %s %s", label,
                   node->kind == NODE_LIST ? "a list" : "keys with values",
                   form->kind == FORM_TEXT ? "put text in quotes, like" : "write it like",
                   form->example);
    }
}

static void conform(Conformer *conformer, Node *node, const Form *form, const char *label)
{
    shorthand_expand(conformer->arena, node, form);
    if (form->or_pair && node->kind == NODE_LIST) {
        form = form->or_pair;
    }
    node->form = form;
    if (!node->broken && (node->kind != shape_of(form) || node_is_blank(node))) {
        refuse_shape(conformer, node, form, label);
    }
    if (node->broken) {
        abandon(node);
    } else if (node->kind == NODE_SCALAR) {
        value_conform(conformer, node, form, label);
    } else if (form->kind == FORM_MAP) {
        conform_map(conformer, node, form, label);
    } else if (form->kind == FORM_LIST) {
        conform_list(conformer, node, form, label);
    } else if (form->kind != FORM_COMPARISON) {
        conform_pair(conformer, node, form, label);
    }
}

/* Weights may come before `gravity` in the file, so a copy of it is read first, in silence. */
static double gravity_for_weights(Conformer conformer, const Node *root)
{
    const Form *form = form_find_key(&SCENARIO_FORM, "gravity")->form;
    const Node *typed = settings_find_member(root, &SCENARIO_FORM, "gravity");
    if (!typed || shorthand_is_none(typed, form)) {
        return EARTH_GRAVITY;
    }
    Diagnostics ignored = {0};
    Node *gravity = node_copy(conformer.arena, typed);
    conformer.diagnostics = &ignored;
    conform(&conformer, gravity, form, "gravity");
    diagnostics_free(&ignored);
    ARRAY_FREE(&conformer.thousands);
    bool is_open = gravity->unknown || gravity->formula;
    Vec2 pull = vec2(gravity->number, 0);
    FOR_CHILDREN (part, gravity) {
        is_open |= part->unknown || part->formula;
        pull = vec2(part->number, pull.x);
    }
    return is_open ? 0 : gravity->broken || vec2_is_zero(pull) ? EARTH_GRAVITY : vec2_length(pull);
}

static bool spread_errors(Node *node)
{
    FOR_CHILDREN (child, node) {
        node->broken |= spread_errors(child);
    }
    return node->broken;
}

void conform_scenario(Reader *reader, Node *root)
{
    Conformer conformer = {reader->arena, reader->diagnostics,
                           .scope = scope_create(reader->arena, root)};
    conformer.gravity = gravity_for_weights(conformer, root);
    conform(&conformer, root, &SCENARIO_FORM, "the scenario");
    int errors_before = reader->diagnostics->error_count;
    values_judge_thousands(&conformer);
    if (conformer.scope.formula_count > 0) {
        formulas_link(reader, root);
    }
    if (reader->diagnostics->error_count > errors_before || conformer.scope.formula_count > 0) {
        spread_errors(root);
    }
    ARRAY_FREE(&conformer.thousands);
    ARRAY_FREE(&conformer.scope.names);
}
