/* From a conformed tree to a Scenario. builder.c runs the stages in the order of this header, and
 * each has a file of its own. A stage passes over broken nodes, so that one run finds every error.
 */
#ifndef CAROM_SCENARIO_BUILD_BUILDER_H
#define CAROM_SCENARIO_BUILD_BUILDER_H

#include "base/random.h"
#include "scenario/build/names.h"
#include "scenario/keys/keys.h"
#include "scenario/scenario.h"
#include "scenario/yaml/node.h"

typedef struct {
    Node *node;
    int first, count; /* its balls */
    Pattern pattern;
    Rect region;
    Random random;
} Fill;

/* What the panels of a comparison have in common. */
typedef struct {
    Arena *strings;
    Diagnostics *diagnostics;
    int most_balls; /* in one panel */
    bool varies_model;
    double meet_time, meet_radius; /* 0 until a panel chooses them for the rest */
} Commons;

typedef struct {
    Scenario *scenario;
    Node *root;
    Commons *commons;
    Diagnostics *diagnostics;
    struct {
        Node **items;
        int count;
    } listed; /* the node of each listed ball */
    ARRAY(Fill) fills;
    NameIndex names;
    bool knows_every_name; /* otherwise `names` holds only those that were typed */
} Builder;

/* The scenario needs scenario_free even after errors. */
void scenario_build(Scenario *scenario, Node *root, Commons *commons);
void scenario_free(Scenario *scenario);

void walls_read(Builder *builder);

/* These two leave a radius 0 where none was typed, and a position unset where none was. */
void balls_read(Builder *builder);
void fills_read(Builder *builder);

void balls_name(Builder *builder);
void explosions_read(Builder *builder);

/* The next three run only on a scene without errors. */
void meet_arrange(Builder *builder);
void radii_choose(Builder *builder);
void placement_run(Builder *builder);

void timing_read(Builder *builder);
void claims_read(Builder *builder);
void video_read(Builder *builder);

/* What a listed ball and a fill have in common. */
Ball balls_read_traits(const Node *node);
Look balls_read_look(const Node *node);

/* The node's `restitution`, which may be unset. */
Restitution builder_read_restitution(const Node *node);

/* The number of the moving ball that the node names, or -1 after an error. */
int balls_find(Builder *builder, Node *name);

/* The height of the floor; -INFINITY without one. */
double walls_floor_height(const Scenario *scenario);

#endif
