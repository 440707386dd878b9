/* From a conformed tree to a Model and what goes with it. Each stage has a file of its own, and
 * passes over broken nodes, so that one run finds every error. */
#ifndef CAROM_SCENARIO_BUILD_BUILDER_H
#define CAROM_SCENARIO_BUILD_BUILDER_H

#include "base/random.h"
#include "problem/observation.h"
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

/* Each is NAN where the file says, or the default holds. */
typedef struct {
    double duration, impulse;
    double sign; /* along the trial's axis */
    double angle;
} PushGuess;

/* What the solver decides that has no number in the tree, and how a scene is built for it. */
typedef struct {
    bool is_posed; /* something is asked, or an outcome is given */

    /* Whatever carom chooses is chosen otherwise than for the real scene, and held still. */
    bool varies_sizes, varies_times;
    double typical_mass;

    Vec2 axis;         /* the one line of motion, if there is one */
    double deflection; /* of the meeting's normal from head-on, in degrees; or NAN */
    double contact;    /* its stiffness if that is asked, or else its time; or NAN */
    ARRAY(PushGuess) pushes;

    const Node *burst;      /* the explosion that is found by its impulses, or NULL */
    ARRAY(Vec2) impulses;   /* of all its pieces but the last */
    bool burst_is_straight; /* each impulse is then its x along the axis */
} Trial;

typedef struct {
    Scenario *scenario;
    Node *root;
    Commons *commons;
    const Trial *trial;
    Diagnostics *diagnostics;
    int errors_before;
    bool is_staged;      /* sizes and times were chosen to suit an event, so the duration is too */
    double staged_until; /* the end of the last such event */
    struct {
        Node **items;
        int count;
    } listed; /* the node of each listed ball */
    ARRAY(Fill) fills;
    NameIndex names;
    bool knows_every_name; /* otherwise `names` holds only those that were typed */
} Builder;

void scenario_free(Scenario *scenario);

/* The two halves of building the model: what was typed, and then the sizes and places that were
 * not. The second returns false after any error. */
Builder builder_read(Scenario *scenario, Node *root, Commons *commons, const Trial *trial);
bool builder_arrange(Builder *builder);
void builder_free(Builder *builder);

void walls_read(Builder *builder);

/* These two leave a radius 0 where none was typed, and a position unset where none was. */
void balls_read(Builder *builder);
void fills_read(Builder *builder);

void balls_name(Builder *builder);
void explosions_read(Builder *builder);

/* The next three run only on a scene without errors. */
void staging_run(Builder *builder);
void radii_choose(Builder *builder);
void placement_run(Builder *builder);

/* For a trial: sets the duration as typed, or else far enough off for anything to happen. */
Watch timing_watch(Builder *builder, const Problem *problem);

/* `problem` is NULL unless the scene has been arranged. */
void timing_read(Builder *builder, const Problem *problem);
void claims_read(Builder *builder);
void video_read(Builder *builder);

/* Apparatus is all that a scene may hold beyond smooth discs: shapes, pivots, friction, strings,
 * springs and forces that last. */

/* Sets the gravity, typed or implied, and the table. */
void apparatus_gravity(Builder *builder);

/* Once the balls are named. Sizes that were not typed stay 0, and anchors NAN. A box or a rod has
 * its radius only if all its sizes were typed. A ball is hung from a typed anchor, unless it has a
 * position or a drop. */
void apparatus_read(Builder *builder);

/* Part of apparatus_read. A push's duration or impulse is NAN where the givens do not fix it. The
 * pushes stay in the order of the file until pulses_finish. */
void pulses_read(Builder *builder);

/* Once every listed ball has its place and size: fills in the rest, and sets `in_pieces`. */
void apparatus_finish(Builder *builder);
void pulses_finish(Builder *builder);

/* Whether the file says where a listed ball is, by its position or by its string's anchor. */
bool apparatus_is_placed(const Builder *builder, int ball);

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
