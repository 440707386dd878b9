#include "scenario/yaml/node.h"

#include <string.h>

Node *node_create(Arena *arena, NodeKind kind, const Node *origin)
{
    Node *node = arena_allocate(arena, sizeof *node);
    *node = (Node){.kind = kind,
                   .text = "",
                   .setting = origin->setting,
                   .place = origin->place,
                   .key_place = origin->place};
    return node;
}

Node *node_copy(Arena *arena, const Node *node)
{
    Node *copy = arena_allocate(arena, sizeof *copy);
    *copy = *node;
    copy->first = copy->last = copy->next = NULL;
    copy->count = 0;
    FOR_CHILDREN (child, node) {
        node_append(copy, node_copy(arena, child));
    }
    return copy;
}

void node_append(Node *parent, Node *child)
{
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    child->next = NULL;
}

Node *node_child(const Node *parent, int index)
{
    Node *child = parent->first;
    for (; child && index > 0; index--) {
        child = child->next;
    }
    return child;
}

Node node_key_origin(const Node *member)
{
    return (Node){.setting = member->key_place.line > 0 ? NULL : member->setting,
                  .place = member->key_place};
}

void node_assign(Node *node, const Node *value)
{
    Node assigned = *value;
    assigned.key = node->key;
    assigned.key_place = node->key_place;
    assigned.next = node->next;
    assigned.inherited = node->inherited;
    *node = assigned;
}

Node *node_turn_into(Arena *arena, Node *node, NodeKind kind)
{
    Node *former = node_create(arena, node->kind, node);
    node_assign(former, node);
    node_assign(node, node_create(arena, kind, former));
    node->overrides = former->overrides;
    return former;
}

bool node_is_blank(const Node *node)
{
    return node->kind == NODE_SCALAR && !node->quoted && node->text[0] == '\0';
}

Node *node_member(const Node *map, const char *key)
{
    FOR_CHILDREN (member, map) {
        if (member->key && strcmp(member->key, key) == 0) {
            return member;
        }
    }
    return NULL;
}

double node_number(const Node *map, const char *key, double fallback)
{
    const Node *member = node_member(map, key);
    return node_is_sound(member) ? member->number : fallback;
}

static Vec2 vector_of(const Node *pair)
{
    return vec2(pair->first->number, pair->last->number);
}

Vec2 node_vector(const Node *map, const char *key, Vec2 fallback)
{
    const Node *member = node_member(map, key);
    return node_is_sound(member) ? vector_of(member) : fallback;
}

const char *node_text(const Node *map, const char *key, const char *fallback)
{
    const Node *member = node_member(map, key);
    return node_is_sound(member) ? member->text : fallback;
}

Rect node_rect(const Node *map, const char *key, Rect fallback)
{
    const Node *corners = node_member(map, key);
    if (!node_is_sound(corners)) {
        return fallback;
    }
    Rect first = rect_include(rect_empty(), vector_of(corners->first));
    return rect_include(first, vector_of(corners->last));
}

void node_clear_broken(Node *root)
{
    root->broken = false;
    FOR_CHILDREN (child, root) {
        node_clear_broken(child);
    }
}

void node_error(Diagnostics *diagnostics, Node *node, const char *format, ...)
{
    Buffer message = {0};
    if (node->setting) {
        buffer_printf(&message, "in the setting %s: ", node->setting);
    }
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    diagnostics_error(diagnostics, node->place, "%s", message.bytes);
    buffer_free(&message);
    node->broken = true;
}
