#include "scenario/keys/directed.h"

#include <string.h>

#include "scenario/keys/settings.h"
#include "scenario/keys/shorthand.h"
#include "scenario/keys/values.h"
#include "scenario/units/direction.h"

static Node *find(const Node *map, const Form *form, const char *key)
{
    Node *member = settings_find_member(map, form, key);
    return member && !shorthand_is_none(member, form_find_key(form, key)->form) ? member : NULL;
}

static void remove_member(Node *map, const Node *member)
{
    Node *child = map->first;
    map->first = map->last = NULL;
    map->count = 0;
    for (Node *next; child; child = next) {
        next = child->next;
        if (child != member) {
            node_append(map, child);
        }
    }
}

/* A setting wins over the file, and a map's own keys over those merged into it. */
static bool outranks(const Node *value, const Node *rival)
{
    return value->overrides != rival->overrides ? value->overrides
                                                : rival->inherited && !value->inherited;
}

/* Returns NULL if the map keeps an angle that it has already. */
static Node *add_angle(Reader *reader, Node *map, const Form *form, Node *size, const char *text)
{
    Node *other = find(map, form, "angle");
    if (other && !outranks(size, other)) {
        if (!outranks(other, size) && strcmp(other->text, text) != 0) {
            node_error(reader->diagnostics, size,
                       "%s has a direction of its own, and so does another key here; give the "
                       "direction once",
                       size->key);
        }
        return NULL;
    }
    remove_member(map, settings_find_member(map, form, "angle"));
    Node *angle = node_create(reader->arena, NODE_SCALAR, size);
    angle->key = "angle";
    angle->text = arena_copy_string(reader->arena, text);
    angle->implied = true;
    angle->overrides = size->overrides;
    node_append(map, angle);
    return angle;
}

static bool has_direction(const Node *size, VectorText *parts)
{
    return size && !size->broken && size->kind == NODE_SCALAR && direction_split(size->text, parts);
}

/* A velocity that is one number, and has a direction in its text or beside it, is a speed. */
static void rename_velocity(Reader *reader, Node *map, const Form *form)
{
    Node *velocity = find(map, form, "velocity");
    Node *speed = find(map, form, "speed");
    Node *angle = find(map, form, "angle");
    VectorText parts;
    if (!velocity || !form_find_key(form, "velocity")->form->is_along_x) {
        return;
    }
    bool is_directed = has_direction(velocity, &parts);
    if (!is_directed &&
        !(angle && !speed && !outranks(velocity, angle) && shorthand_is_one_number(velocity))) {
        return;
    }
    if (speed && outranks(speed, velocity)) {
        add_angle(reader, map, form, velocity, parts.second);
        remove_member(map, velocity);
        return;
    }
    if (speed && !outranks(velocity, speed)) {
        node_error(
            reader->diagnostics, velocity,
            "there is both a velocity and a speed; give either velocity, or speed and angle");
        return;
    }
    remove_member(map, settings_find_member(map, form, "speed"));
    velocity->key = "speed";
    /* The direction of a claimed velocity is claimed too, and is no given. */
    if (is_directed && value_skip_unknown(parts.first) && strchr(parts.first, '=') &&
        !value_skip_unknown(parts.second)) {
        char *claim = string_printf("? = %s", parts.second);
        add_angle(reader, map, form, velocity, claim);
        velocity->text = arena_copy_string(reader->arena, parts.first);
        free(claim);
    }
}

/* A ball's own velocity can have its speed or angle changed by a setting. An outcome's is replaced.
 */
static void drop_outranked(Node *map, const Form *form)
{
    static const char *const keys[] = {"speed", "angle"};
    for (int i = 0; i < COUNT_OF(keys) && form_find_key(form, "momentum"); i++) {
        const Node *velocity = find(map, form, "velocity");
        const Node *part = find(map, form, keys[i]);
        if (velocity && part && velocity->overrides != part->overrides) {
            remove_member(map, velocity->overrides ? part : velocity);
        }
    }
}

/* An outcome's speed is a size, so "speed: ? = -4 m/s" can only be a claim about its velocity. */
static void rename_signed_claim(Node *map, const Form *form)
{
    Node *speed = form_find_key(form, "momentum") ? find(map, form, "speed") : NULL;
    char text[SPELLING_LONGEST];
    if (speed && spelling_fold(speed->text, text) && value_skip_unknown(text) &&
        (strstr(text, "= -") || strstr(text, "=-")) && !find(map, form, "angle") &&
        !settings_find_member(map, form, "velocity")) {
        speed->key = "velocity";
    }
}

void directed_split(Reader *reader, Node *map, const Form *form)
{
    if (!form_find_key(form, "angle")) {
        return;
    }
    rename_velocity(reader, map, form);
    for (const Key *key = form->keys; key->name; key++) {
        Node *size = key->flags & KEY_DIRECTED ? find(map, form, key->name) : NULL;
        VectorText parts;
        if (has_direction(size, &parts)) {
            size->text = arena_copy_string(reader->arena, parts.first);
            add_angle(reader, map, form, size, parts.second);
        } else if (size && direction_parse_components(size->text, key->form->dimension,
                                                      &(Quantity){0}, &(Quantity){0})) {
            add_angle(reader, map, form, size, size->text);
        }
    }
    rename_signed_claim(map, form);
    drop_outranked(map, form);
}

static void take_sign(Reader *reader, Node *map, const Form *form, Node *size)
{
    static const Notation degrees = {.unit = "°", .unit_size = 1};
    bool is_negative = size->number < 0;
    const Node *other = node_member(map, "angle");
    bool is_from_sign = other && other->implied && strcmp(other->text, "180") == 0;
    if (other && is_negative && !is_from_sign && !outranks(size, other)) {
        node_error(reader->diagnostics, size,
                   "%s cannot be negative when it has a direction; remove the minus sign, or the "
                   "direction",
                   size->key);
        return;
    }
    Node *angle = is_negative ? add_angle(reader, map, form, size, "180")
                  : other     ? NULL
                              : add_angle(reader, map, form, size, "0");
    if (angle) {
        angle->number = is_negative ? 180 : 0;
        angle->form = form_find_key(form, "angle")->form;
        angle->notation =
            memcpy(arena_allocate(reader->arena, sizeof degrees), &degrees, sizeof degrees);
    }
    size->number = fabs(size->number);
}

void directed_take_signs(Reader *reader, Node *map, const Form *form)
{
    for (const Key *key = form->keys; key->name; key++) {
        Node *size = key->flags & KEY_DIRECTED ? node_member(map, key->name) : NULL;
        if (node_is_sound(size) && !size->unknown && !size->formula &&
            (size->number < 0 || (size->text[0] == '+' && !node_member(map, "velocity")))) {
            take_sign(reader, map, form, size);
            map->broken |= size->broken;
        }
    }
}
