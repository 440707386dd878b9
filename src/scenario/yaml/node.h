/* A file as a tree of values, each of which knows where it was typed. */
#ifndef CAROM_SCENARIO_YAML_NODE_H
#define CAROM_SCENARIO_YAML_NODE_H

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/vec2.h"

typedef enum {
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP
} NodeKind;

/* How a number was typed, beyond its value. Amounts are in SI, with angles in degrees. */
typedef struct {
    const char *unit; /* as it is printed: the one typed, or else the SI one, or "" */
    double unit_size;
    double precision; /* half a step in the last digit; 0 for a word, a fraction or a direction */
    bool has_unit;
    bool is_percentage;     /* the number is then a ratio, even if the key takes an energy */
    const char *claim_text; /* the "4.58 m/s" of "? = 4.58 m/s", or NULL. `precision` is its own */
    double claim;
} Notation;

typedef struct Form Form;
typedef struct Formula Formula;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    int count; /* of children */
    Node *first, *last, *next;
    const char *key;     /* in a map. Once conformed, as the key table spells it */
    const char *text;    /* "" unless it is a scalar */
    const char *comment; /* a "#..." right after it that may be meant as part of it, or NULL */
    const char *setting; /* the KEY=VALUE that it came from, or NULL if it came from the file */
    double number;       /* once conformed: an SI value, a word's value, or a colour's 0xRRGGBB */
    const Form *form;    /* once conformed */
    Notation *notation;  /* once conformed, for a number */
    Formula *formula;    /* if the number is worked out from other values, or NULL */
    Place place, key_place;
    bool unknown; /* a "?". A pair is unknown, and so are both its numbers, if one ? stood for it */
    bool quoted;
    bool glued;     /* follows a digit and a comma with no space, as decimals might */
    bool inherited; /* merged in with <<, so the map's own keys win over it */
    bool implied;   /* its key was not typed, as the y of "floor: 0" */
    bool overrides; /* put here by a setting or a comparison */
    bool broken;    /* an error in it has been reported, so it should cause no more */
};

/* Where new nodes live and where errors go. */
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
} Reader;

/* A missing parent has no children. */
#define FOR_CHILDREN(child, parent)                                                                \
    for (Node * (child) = node_first(parent); (child); (child) = (child)->next)

static inline Node *node_first(const Node *parent)
{
    return parent ? parent->first : NULL;
}

/* A new node that is reported at the place of `origin`. */
Node *node_create(Arena *arena, NodeKind kind, const Node *origin);
Node *node_copy(Arena *arena, const Node *node);
void node_append(Node *parent, Node *child);

/* Counting from 0; NULL past the last. */
Node *node_child(const Node *parent, int index);

/* A stand-in for reporting at a member's key instead of its value. */
Node node_key_origin(const Node *member);

/* Gives `node` the content of `value`, keeping its key and its position among its siblings. */
void node_assign(Node *node, const Node *value);

/* Empties `node` into a list or map, and returns what it was. */
Node *node_turn_into(Arena *arena, Node *node, NodeKind kind);

/* Whether nothing was typed, as in "mass:". */
bool node_is_blank(const Node *node);

/* These take a missing map, and give the fallback for a missing or broken value. */
Node *node_member(const Node *map, const char *key);
double node_number(const Node *map, const char *key, double fallback);
Vec2 node_vector(const Node *map, const char *key, Vec2 fallback);
const char *node_text(const Node *map, const char *key, const char *fallback);
Rect node_rect(const Node *map, const char *key, Rect fallback);

/* Whether it is there and not broken. */
static inline bool node_is_sound(const Node *node)
{
    return node && !node->broken;
}

/* Forgets the errors in a tree, so that it can be built again with other numbers. */
void node_clear_broken(Node *root);

/* Reports at the node's place, or names the setting that made it, and marks it broken. */
void node_error(Diagnostics *diagnostics, Node *node, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
