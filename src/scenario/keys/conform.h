/* Checks a tree against the key table. */
#ifndef CAROM_SCENARIO_KEYS_CONFORM_H
#define CAROM_SCENARIO_KEYS_CONFORM_H

#include "scenario/yaml/node.h"

/* Reports every fault of form. Afterwards each node that is not broken has the long shape of its
 * form, the table's spelling of its key, and its number. A node with a broken child is broken. */
void conform_scenario(Reader *reader, Node *root);

#endif
