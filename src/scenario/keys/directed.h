/* A size typed with its direction, as "3 m/s west" or "-4000 N", becomes two keys of its map: the
 * size, and `angle`. */
#ifndef CAROM_SCENARIO_KEYS_DIRECTED_H
#define CAROM_SCENARIO_KEYS_DIRECTED_H

#include "scenario/keys/form.h"

/* Before the map's members are conformed: takes the directions out of their texts. */
void directed_split(Reader *reader, Node *map, const Form *form);

/* Afterwards: turns a sign into an angle of 0 or 180. */
void directed_take_signs(Reader *reader, Node *map, const Form *form);

#endif
