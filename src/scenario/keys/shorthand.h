/* Short ways to write a map, a list or a pair, and their long forms. */
#ifndef CAROM_SCENARIO_KEYS_SHORTHAND_H
#define CAROM_SCENARIO_KEYS_SHORTHAND_H

#include "scenario/keys/form.h"
#include "scenario/yaml/node.h"

/* Whether the value says that there is none: "null" or "~", and for all but text, "none". */
bool shorthand_is_none(const Node *node, const Form *form);

/* Whether it is a scalar in none of the short forms of a pair. */
bool shorthand_is_one_number(const Node *node);

/* Rewrites "floor: 0", "show: grid, trails", "(3, 4) m/s", "1280x720" and the like in full. A node
 * that is in no short form of `form` is left alone. */
void shorthand_expand(Arena *arena, Node *node, const Form *form);

#endif
