/* Single values: texts, numbers, words and colours. */
#ifndef CAROM_SCENARIO_KEYS_SCALARS_H
#define CAROM_SCENARIO_KEYS_SCALARS_H

#include "scenario/keys/form.h"
#include "scenario/yaml/node.h"

/* Checks a scalar against its form and sets its number. Messages call it `label`. */
void scalar_conform(Diagnostics *diagnostics, Node *node, const Form *form, const char *label);

#endif
