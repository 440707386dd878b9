#include "scenario/keys/comparison.h"

#include <string.h>

#include "scenario/keys/keys.h"
#include "scenario/keys/settings.h"
#include "scenario/keys/shorthand.h"
#include "scenario/keys/values.h"
#include "scenario/limits.h"
#include "scenario/units/quantity.h"
#include "scenario/units/spelling.h"

/* Not a setting: the panels' headings. */
#define LABELS "labels"

/* Whether the first step of the path is this top-level key. */
static bool starts_at(const char *path, const char *key)
{
    char *step = string_printf("%.*s", (int)strcspn(path, ".["), path);
    bool matches = spelling_matches(step, key);
    free(step);
    return matches;
}

/* The one setting of the video that each panel has for itself. The picture names it in its own
 * language. */
static bool is_frame(const char *path)
{
    return spelling_matches(path, "video.frame");
}

static bool holds_for_whole_picture(const char *path)
{
    return (starts_at(path, "video") && !is_frame(path)) || starts_at(path, "title") ||
           starts_at(path, "question") || starts_at(path, "compare") || starts_at(path, "format");
}

/* In [0,5, 1] some commas have a space and some have none, so the latter may be decimal. */
static bool mixes_commas(const Node *values)
{
    int glued = 0;
    FOR_CHILDREN (value, values) {
        glued += value->glued;
    }
    return glued > 0 && glued < values->count - 1;
}

static void check_values(Diagnostics *diagnostics, Node *values, const Node *first)
{
    if (values->kind != NODE_LIST || values->count < 2 || values->count > LIMIT_PANELS) {
        node_error(diagnostics, values,
                   "compare needs a list of 2 to %d values, one for each panel; write it like "
                   "{restitution: [1, 0.5, 0]}",
                   LIMIT_PANELS);
    } else if (mixes_commas(values)) {
        node_error(diagnostics, values,
                   "a comma between [ and ] always starts a new value; use decimal points, and "
                   "put a space after each comma");
    } else if (!first->broken && values->count != first->count) {
        node_error(diagnostics, values,
                   "this list has %d values and the one before it %d; give one for each panel",
                   values->count, first->count);
    } else if (holds_for_whole_picture(values->key)) {
        node_error(diagnostics, values,
                   "%.60s holds for the whole picture and cannot differ between panels; make a "
                   "clip for each value with --set, or head the panels with " LABELS ": [...]",
                   values->key);
    }
}

Comparison comparison_read(Reader *reader, const Node *root)
{
    const Comparison none = {.panel_count = 1};
    Node *lists = settings_find_member(root, &SCENARIO_FORM, "compare");
    if (!lists || lists->kind != NODE_MAP || lists->count == 0) {
        return none;
    }
    Comparison comparison = {lists, lists->first->count, false};
    if (lists->count > LIMIT_COMPARED_KEYS) {
        node_error(reader->diagnostics, lists, "compare has more than %d keys; use fewer",
                   LIMIT_COMPARED_KEYS);
        return none;
    }
    FOR_CHILDREN (values, lists) {
        check_values(reader->diagnostics, values, lists->first);
        lists->broken |= values->broken;
        comparison.varies_model |= starts_at(values->key, "model");
    }
    return lists->broken ? none : comparison;
}

static void describe_value(const Node *value, Buffer *text)
{
    buffer_append_string(text, value->kind == NODE_LIST ? "(" : value->text);
    FOR_CHILDREN (child, value) {
        buffer_append_string(text, child == value->first ? "" : ", ");
        if (value->kind == NODE_MAP) {
            buffer_printf(text, "%s ", child->key);
        }
        describe_value(child, text);
    }
    buffer_append_string(text, value->kind == NODE_LIST ? ")" : "");
}

/* Whether a value, or each of a pair, is a number typed without its unit. */
static bool lacks_unit(const Node *value, Dimension dimension)
{
    FOR_CHILDREN (child, value) {
        if (!lacks_unit(child, dimension)) {
            return false;
        }
    }
    Quantity quantity;
    return value->kind == NODE_LIST ||
           (quantity_parse(value->text, dimension, &quantity, NULL) && !quantity.has_unit);
}

static void add_missing_unit(const Node *value, const Form *form, Buffer *label)
{
    Dimension dimension = form->kind == FORM_PAIR ? form->item->dimension : form->dimension;
    Unit unit;
    if (unit_find("", dimension, &unit) && *unit.symbol && lacks_unit(value, dimension)) {
        buffer_printf(label, "%s%s", dimension == DIMENSION_ANGLE ? "" : " ", unit.symbol);
    }
}

/* The symbols of school physics serve in any language. `none` is what the symbol then equals. */
static const struct {
    const char *ending, *symbol, *none;
} SYMBOLS[] = {
    {"restitution", "e", NULL},       {"gravity", "g", NULL},
    {"contact.time", "Δt", "0"},      {"push.time", "Δt", NULL},
    {"contact.force", "F", NULL},     {"push.force", "F", NULL},
    {"contact.distance", "d", NULL},  {"push.distance", "d", NULL},
    {"contact.stiffness", "k", NULL}, {"spring.stiffness", "k", NULL},
    {"floor.friction", "μ", "0"},     {"table.friction", "μ", "0"},
    {"friction", "μ", NULL},          {"meet.offset", "offset", "0"},
};

/* Appends the words of a path, and returns what "none" means for it, or NULL. */
static const char *describe_path(const char *path, Buffer *label)
{
    const char *step = starts_at(path, "balls") && strchr(path, '.') ? strchr(path, '.') + 1 : path;
    while (*step) {
        for (int i = 0; i < COUNT_OF(SYMBOLS); i++) {
            if (spelling_matches(step, SYMBOLS[i].ending)) {
                buffer_printf(label, "%s ", SYMBOLS[i].symbol);
                return SYMBOLS[i].none;
            }
        }
        int length = (int)strcspn(step, ".");
        buffer_printf(label, "%.*s ", length, step);
        step += length + (int)strspn(step + length, ".");
    }
    return NULL;
}

/* "e = 0.5", "B mass = 3 kg", or a word that speaks for itself, such as "componentwise". */
static void describe(const char *path, const Node *value, const Form *form, Buffer *label)
{
    buffer_append_string(label, label->length > 0 ? ", " : "");
    bool is_none = shorthand_is_none(value, form);
    if (form == &PIVOT_FORM) {
        buffer_printf(label, is_none ? "no pivot" : "pivot at the %s", value->text);
        return;
    }
    const char *none = NULL;
    if (strchr(path, '.') || !form_find_word(form, value->text)) {
        none = describe_path(path, label);
        buffer_append_string(label, "= ");
    }
    if (none && is_none) {
        buffer_append_string(label, none);
        return;
    }
    describe_value(value, label);
    add_missing_unit(value, form, label);
}

static const char *read_heading(Diagnostics *diagnostics, Node *heading)
{
    static const Form form = {FORM_TEXT, .most = LIMIT_NAME_CHARACTERS};
    if (heading->kind == NODE_SCALAR) {
        value_conform(&(Conformer){.diagnostics = diagnostics}, heading, &form, "a label");
    } else {
        node_error(diagnostics, heading, "a label is text; put it in quotes");
    }
    return heading->text;
}

static void set_value(Reader *reader, Node *root, const Node *values, const Node *value,
                      Buffer *label)
{
    const Form *form;
    Node origin = node_key_origin(values);
    Node *target = settings_reach(reader, root, values->key, &origin, &form);
    if (!target) {
        return;
    }
    if (target->overrides && !target->setting) {
        node_error(reader->diagnostics, &origin, "%s is compared twice; remove one", values->key);
    } else if (target->overrides && target->setting != values->setting) {
        diagnostics_warning(reader->diagnostics, origin.place,
                            "the setting %s has no effect, because compare gives each panel its "
                            "own value; add --set compare=none for a single panel",
                            target->setting);
    }
    node_assign(target, node_copy(reader->arena, value));
    target->overrides = true;
    if (!starts_at(values->key, "expect") && !is_frame(values->key)) {
        describe(values->key, value, form, label);
    }
}

void comparison_apply(Reader *reader, Comparison comparison, int panel, Node *root, Buffer *label)
{
    const char *heading = NULL;
    FOR_CHILDREN (values, comparison.lists) {
        Node *value = node_child(values, panel);
        if (!spelling_matches(values->key, LABELS)) {
            set_value(reader, root, values, value, label);
        } else if (heading) {
            node_error(reader->diagnostics, values, LABELS " is given twice; remove one");
        } else {
            heading = read_heading(reader->diagnostics, value);
        }
    }
    if (heading) {
        buffer_clear(label);
        buffer_append_string(label, heading);
    }
}
