/* Staging for problems and apparatus. The bodies that have no position are posed as they are at
 * their first event, with the velocities typed, and then run backwards to the start. */
#ifndef CAROM_SCENARIO_STAGING_STAGING_H
#define CAROM_SCENARIO_STAGING_STAGING_H

#include "scenario/build/builder.h"

enum {
    LIMIT_STAGED_BALLS = 24,
    PROJECTILE_MASS_RATIO = 30 /* what is this many times lighter than a block may be a bullet */
};

typedef enum {
    OPENING_NONE,    /* a lone body that swings, spins or slides from the start */
    OPENING_MEETING, /* of the first two */
    OPENING_BURST,
    OPENING_PUSH,
    OPENING_WALL, /* a lone ball hits the floor or a wall */
    OPENING_DROPS /* onto the floor, side by side or in a stack */
} Opening;

/* A body that is to be placed. */
typedef struct {
    int number;
    Ball *ball;
    Node *node;
    String *string; /* or NULL */
    Spring *spring; /* or NULL */
    bool stands;    /* on the floor */
    Vec2 place;     /* of its centre, as it is first hit */

    double fall_time; /* if it is let go from rest; otherwise 0 */
    double swung_out; /* how far to the left it is let go, in radians, if it swings down */
} Entrant;

typedef struct {
    Builder *builder;
    Model *model;
    Node *meet;              /* for errors, the root if there is none */
    ARRAY(Entrant) entrants; /* those of the opening first, then the rest in their order */
    Opening opening;
    int opening_count;
    const Wall *wall; /* of OPENING_WALL */
    double ground;    /* the floor's height, or -INFINITY */
    Vec2 normal;      /* from the first entrant to the second, or to the wall */
    double closing;   /* the speed at which the opening's bodies approach or part */
    bool grabs;       /* the first two join without running into each other */
} Staging;

#define FOR_ENTRANTS(entrant, staging, count)                                                      \
    for (Entrant * (entrant) = (staging)->entrants.items;                                          \
         (entrant) && (entrant) < (staging)->entrants.items + (count); (entrant)++)

/* The nodes of the earliest explosion, and of a push by its place in the file. */
const Node *staging_first_explosion(const Staging *staging);
const Node *staging_push_node(const Staging *staging, int number);

/* Ties a posed body to where its string or spring would be fixed by default. Returns how far that
 * is from the point that was typed, or NAN. */
Vec2 staging_anchor(const Staging *staging, Entrant *entrant, Vec2 away);

/* entrants.c */
void entrants_find(Staging *staging);

/* Gives those that are let go their velocities, and chooses the opening. False after an error. */
bool entrants_open(Staging *staging);

/* sequence.c: places a later entrant, once all before it are. False after an error. */
bool sequence_place(Staging *staging, int index, double lead);

/* poses.c. Those that return false have reported why. */

/* Sets the normal and the closing speed, before any size is known. */
bool pose_aim(Staging *staging);

/* Sets the position and angle of each body of the opening, about the origin. */
bool pose_opening(Staging *staging);

/* Puts a later entrant where it touches the body that the one before it is part of, in line with
 * that body's centre of mass. `states` is by entrant. */
void pose_follower(const Staging *staging, Entrant *follower, const BallState *states);

/* How far it reaches from its centre along a direction. */
double pose_half_size(const Ball *ball, Vec2 direction);

bool pose_overlap(const Ball *a, const Ball *b);

/* sizing.c */
void sizing_choose_for_entrants(Staging *staging);

/* rewind.c */

/* The model with only the first entrants, their apparatus and the floor. It needs model_free. */
Model rewind_subset(const Staging *staging, int count);

/* Takes a posed entrant back by `time`, along the motion that it would have on its own. */
void rewind_entrant(const Staging *staging, Entrant *entrant, double time);

/* Of a body on a string, a spring or an end pivot: whether it would fall from rest, as a level rod
 * does, or a body whose spring pulls across gravity. */
bool rewind_is_unsupported(const Staging *staging, const Entrant *entrant);

/* The size of its acceleration from friction, while it slides. */
double rewind_drag(const Staging *staging, const Entrant *entrant);

/* meet.c */

/* False, after an error, unless `a` approaches `b` along the normal. */
bool meet_check_normal(Builder *builder, const Ball *a, const Ball *b, Vec2 normal);
void meet_refuse_same_velocity(Builder *builder, Node *meet, const Ball *a, const Ball *b);
void meet_require_positions(Builder *builder);

/* False, after an error, if they cannot meet at this time. */
bool meet_check_time(Builder *builder, Node *meet, double time);

/* Two plain balls, whose typed velocities are those at the start. */
void meet_arrange_pair(Builder *builder);

#endif
