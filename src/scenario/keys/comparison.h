/* `compare`: one tree for each panel. */
#ifndef CAROM_SCENARIO_KEYS_COMPARISON_H
#define CAROM_SCENARIO_KEYS_COMPARISON_H

#include "scenario/yaml/node.h"

typedef struct {
    const Node *lists; /* a map from each setting's path to its values; NULL with one panel */
    int panel_count;
    bool varies_model;
} Comparison;

/* From a tree that is not yet conformed. After an error there is one panel. */
Comparison comparison_read(Reader *reader, const Node *root);

/* Puts one panel's values into a copy of the tree, and appends the panel's heading to `label`. */
void comparison_apply(Reader *reader, Comparison comparison, int panel, Node *root, Buffer *label);

#endif
