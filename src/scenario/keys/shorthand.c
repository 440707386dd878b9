#include "scenario/keys/shorthand.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "scenario/keys/values.h"
#include "scenario/limits.h"
#include "scenario/units/direction.h"

bool shorthand_is_none(const Node *node, const Form *form)
{
    if (node->kind != NODE_SCALAR) {
        return false;
    }
    const char *text = node->text;
    bool is_null = !node->quoted && (text_equal_any_case(text, "null") || strcmp(text, "~") == 0);
    bool can_be_off = form->kind == FORM_MAP || form->kind == FORM_LIST || form->or_pair;
    bool is_off = text_equal_any_case(text, "off") || text_equal_any_case(text, "false") ||
                  text_equal_any_case(text, "no");
    return is_null || (form->kind != FORM_TEXT && text_equal_any_case(text, "none")) ||
           (can_be_off && is_off);
}

/* Appends the text from `start` to `end`, trimmed and followed by `unit`, as an item. */
static void append_part(Arena *arena, Node *list, const char *start, const char *end,
                        const char *unit)
{
    while (start < end && start[0] == ' ') {
        start++;
    }
    while (end > start && end[-1] == ' ') {
        end--;
    }
    char *text = string_printf("%.*s%s", (int)(end - start), start, unit);
    Node *item = node_create(arena, NODE_SCALAR, list);
    item->text = arena_copy_string(arena, text);
    node_append(list, item);
    free(text);
}

static void split(Arena *arena, Node *node, const char *text, const char *separator,
                  const char *unit)
{
    node_turn_into(arena, node, NODE_LIST);
    for (const char *end; (end = strstr(text, separator)); text = end + strlen(separator)) {
        append_part(arena, node, text, end, unit);
    }
    append_part(arena, node, text, text + strlen(text), unit);
}

/* "(3, 4)", "<3, 4>", "(3,5; 4) m/s" or "3, 4", but never "3,5", which may be one number. Cuts the
 * text at its closing bracket. Returns NULL if it is no such pair. */
static const char *find_separator(char *text, const char **inside, const char **unit)
{
    char *close = text[0] && strchr("(<[", text[0]) ? strpbrk(text, ")>]") : NULL;
    if (close) {
        *close = '\0';
    }
    *inside = close ? text + 1 : text;
    *unit = close ? close + 1 : "";
    const char *const separators[] = {";", ", ", close ? "," : ";"};
    for (int i = 0; i < COUNT_OF(separators); i++) {
        if (strstr(text, separators[i])) {
            return separators[i];
        }
    }
    return NULL;
}

bool shorthand_is_one_number(const Node *node)
{
    char text[SPELLING_LONGEST];
    const char *inside;
    const char *unit;
    VectorText parts;
    spelling_fold(node->text, text);
    /* "3,5" with no unit is as likely a pair as a decimal. */
    bool is_doubtful = strchr(text, ',') && !text[strspn(text, "0123456789-.,")];
    return node->kind == NODE_SCALAR && text[0] && !is_doubtful &&
           !direction_split_components(text, &parts) && !find_separator(text, &inside, &unit);
}

static void append_component(Arena *arena, Node *pair, const char *text)
{
    const char *typed = text[0] ? text : "0";
    append_part(arena, pair, typed, typed + strlen(typed), "");
    pair->last->implied = !text[0];
}

static void expand_known_pair(Arena *arena, Node *node, const Form *form)
{
    char text[SPELLING_LONGEST];
    const char *inside;
    const char *unit;
    VectorText parts = {.second = ""};
    spelling_fold(node->text, text);
    bool has_parts = direction_split_components(text, &parts);
    if (!has_parts && direction_split(text, &parts)) {
        return;
    }
    if (!has_parts && form->is_along_x && shorthand_is_one_number(node)) {
        snprintf(parts.first, sizeof parts.first, "%s", text);
        parts.second[0] = '\0';
        has_parts = true;
    }
    const char *separator = has_parts ? NULL : find_separator(text, &inside, &unit);
    if (has_parts) {
        node_turn_into(arena, node, NODE_LIST);
        append_component(arena, node, parts.first);
        append_component(arena, node, parts.second);
    } else if (separator) {
        split(arena, node, inside, separator, unit);
    }
}

/* One "?" stands for both numbers, and "? = (3, 4) m/s" claims each. */
static void expand_pair(Arena *arena, Node *node, const Form *form)
{
    char text[SPELLING_LONGEST];
    VectorText parts;
    spelling_fold(node->text, text);
    char *claim = strchr(text, '=');
    bool is_unknown = value_skip_unknown(text) && form->kind == FORM_PAIR &&
                      form->item->kind == FORM_NUMBER && !direction_split(text, &parts);
    if (!is_unknown || (!claim && !shorthand_is_one_number(node))) {
        expand_known_pair(arena, node, form);
        return;
    }
    Node *pair = node_copy(arena, node);
    if (claim) {
        *claim = '\0';
        pair->text = claim + 1;
        expand_known_pair(arena, pair, form);
    } else {
        node_turn_into(arena, pair, NODE_LIST);
        append_component(arena, pair, "");
        append_component(arena, pair, "");
    }
    FOR_CHILDREN (item, pair) {
        char *asked = string_printf("%s%s%s", text, claim ? "= " : "", claim ? item->text : "");
        item->text = arena_copy_string(arena, asked);
        free(asked);
    }
    if (pair->kind == NODE_LIST) {
        node_assign(node, pair);
        node->unknown = true;
    }
}

static void expand_size(Arena *arena, Node *node, const Form *form)
{
    char text[SPELLING_LONGEST];
    const Word *word = form_find_word(form, node->text);
    if (word) {
        snprintf(text, sizeof text, "%.0fx%.0f", word->value * 16 / 9, word->value);
    } else {
        spelling_fold(node->text, text);
    }
    const char *sign = strpbrk(text, "xX*");
    if (sign) {
        split(arena, node, text, (const char[]){*sign, '\0'}, "");
    }
}

/* "grid, trails" or "1, 3". A count such as 1,500 is one number here as everywhere else. */
static bool is_bare_list(const Node *node, const Form *item)
{
    if (node->kind != NODE_SCALAR || strlen(node->text) >= 2 * (size_t)SPELLING_LONGEST) {
        return false;
    }
    Quantity one;
    return item->kind == FORM_WORD ||
           (item->kind == FORM_TEXT && item->most < LIMIT_TEXT_CHARACTERS) ||
           (item->kind == FORM_INTEGER &&
            !(quantity_parse_marked(node->text, DIMENSION_NUMBER, DECIMAL_POINT, &one, NULL) &&
              one.value >= 1000));
}

static void expand_list(Arena *arena, Node *node, const Form *form)
{
    if (node_is_blank(node) || shorthand_is_none(node, form)) {
        node_turn_into(arena, node, NODE_LIST);
    } else if (is_bare_list(node, form->item)) {
        char text[SPELLING_LONGEST];
        bool is_bracketed = form->item->kind == FORM_TEXT && spelling_fold(node->text, text) &&
                            text[0] == '(' && text[strlen(text) - 1] == ')';
        if (is_bracketed) {
            text[strlen(text) - 1] = '\0';
        }
        split(arena, node, is_bracketed ? text + 1 : node->text, ",", "");
    } else {
        node_append(node, node_turn_into(arena, node, NODE_LIST));
    }
}

/* "4 x 3" or "5~10 cm", which no single value of a box or a range could stand for. */
static bool holds_two_values(const Node *node, const Form *form)
{
    const Key *keys = form->keys;
    if (!keys[1].name || !(keys[0].flags & keys[1].flags & KEY_MAIN)) {
        return false;
    }
    char text[SPELLING_LONGEST];
    Quantity one;
    spelling_fold(node->text, text);
    const char *sign = text[0] ? strpbrk(text + 1, "x*~-") : NULL;
    sign = sign ? sign : strstr(text, " to ");
    return sign && strpbrk(sign, "0123456789") &&
           !quantity_parse(text, keys[0].form->dimension, &one, NULL);
}

static void expand_map(Arena *arena, Node *node, const Form *form)
{
    bool is_on = !node->quoted && spelling_is_among(node->text, "true|yes|on");
    if (node_is_blank(node) || (is_on && !(form->keys[0].flags & KEY_REQUIRED))) {
        node_turn_into(arena, node, NODE_MAP);
        return;
    }
    if (holds_two_values(node, form)) {
        return;
    }
    const Node *value = NULL;
    for (const Key *key = form->keys; key->name; key++) {
        if (key->flags & KEY_MAIN) {
            value = value ? value : node_turn_into(arena, node, NODE_MAP);
            Node *member = node_copy(arena, value);
            member->key = key->name;
            member->implied = true;
            node_append(node, member);
        }
    }
}

void shorthand_expand(Arena *arena, Node *node, const Form *form)
{
    if (node->broken) {
        return;
    }
    bool is_velocity =
        form->kind == FORM_MAP && node->kind == NODE_LIST && form->keys[0].form->is_along_x;
    if (form->kind == FORM_LIST && node->kind != NODE_LIST) {
        expand_list(arena, node, form);
    } else if (node->kind != NODE_SCALAR && !is_velocity) {
        return;
    } else if (form->kind == FORM_MAP) {
        expand_map(arena, node, form);
    } else if (form->kind == FORM_SIZE) {
        expand_size(arena, node, form);
    } else if (form->kind == FORM_PAIR || form->or_pair) {
        expand_pair(arena, node, form);
    }
}
