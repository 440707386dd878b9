/* One panel of a lesson, from its conformed tree: solved, staged, and with its claims and looks. */
#ifndef CAROM_SCENARIO_PANEL_H
#define CAROM_SCENARIO_PANEL_H

#include "scenario/build/builder.h"

/* The scenario needs scenario_free even after errors. Solving may add to the tree, from `nodes`. */
void scenario_build(Scenario *scenario, Node *root, Arena *nodes, Commons *commons);

#endif
