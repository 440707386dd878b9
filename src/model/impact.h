/* What the simulator tells the rest of the program: states and impacts. Ball and wall numbers are
 * indexes into the Model. */
#ifndef CAROM_MODEL_IMPACT_H
#define CAROM_MODEL_IMPACT_H

#include <stddef.h>
#include <stdint.h>

#include "base/vec2.h"

typedef struct {
    Vec2 position, velocity;
    double spin;    /* rad/s */
    double angle;   /* radians turned since the start */
    int body;       /* the same for balls stuck together: the lowest ball number among them */
    bool resting;   /* lately in lasting contact, where a little overlap is allowed */
    bool flew_free; /* on one parabola since its last impact, or the start */
    bool touching;  /* under `detect` and `componentwise`: overlapped another after the last step */
} BallState;

typedef enum {
    IMPACT_BALL,
    IMPACT_WALL, /* a wall or a peg */
    IMPACT_STICK,
    IMPACT_EXPLOSION,
    IMPACT_OVERLAP, /* under `detect`, once as each overlap begins; nothing changes */
    IMPACT_PUSH,    /* the start of a push; `a` receives -impulse * normal, as from a wall */
    IMPACT_SNAP,    /* a string comes taut; the normal points away from its fixed end */
    IMPACT_GRAB     /* sticking, at the time of one of the model's grabs */
} ImpactKind;

/* As the log spells them: by ImpactKind, and then NULL. */
static inline const char *const *impact_kind_names(void)
{
    static const char *const names[] = {"ball", "wall", "stick", "explosion", "overlap",
                                        "push", "snap", "grab",  NULL};
    return names;
}

/* A moving ball just before and just after a group of impacts. */
typedef struct {
    int ball;
    int body_before, body_after;
    bool resting;
    bool flew_free; /* on one parabola since its last impact, or the start */
    Vec2 position;
    Vec2 velocity_before, velocity_after;
    double spin_before, spin_after;
    double angle; /* turned since the start */
} ImpactBall;

typedef struct {
    ImpactKind kind;
    int a, b; /* indexes into the group's balls, `a` listed first in the scenario; b is -1 for a
                 wall, a push or a snap */
    int wall; /* for IMPACT_WALL: the wall, or -1 for a peg */
    int peg;  /* for IMPACT_WALL: the peg's ball number, or -1 for a wall */
    double restitution; /* 0 for stick, explosion and overlap */
    Vec2 normal;        /* unit, from a towards b or the wall */
    double impulse;     /* `b` receives impulse * normal, and `a` the opposite. Sticking also passes
                           sideways impulse, and this is the normal part of what b's body received */
    double energy;      /* what an explosion was given to release; all in its first impact */
    int entry;          /* in the model's pushes or strings, for a push or a snap */
    Vec2 point;         /* where the two touch; set only in a model that is `in_pieces` */
} Impact;

/* How an impact's impulse is spread over time. */
typedef struct {
    bool lasts;   /* otherwise the hit stayed instant, and the rest is only what it would take */
    Vec2 impulse; /* the whole of what `a` receives */
    double duration;
    double force, peak; /* the mean and the greatest size */
    double squash;      /* the deepest, along the normal; 0 for a push */
} Pulse;

typedef enum {
    REACTION_PIVOT,
    REACTION_STRING, /* already taut */
    REACTION_FLOOR   /* under a box that stands on it */
} ReactionKind;

/* An impulse from outside that holds a ball in place during a group of impacts. It does no work,
 * and is no row of the log. */
typedef struct {
    ReactionKind kind;
    int ball;  /* index into the group's balls */
    int entry; /* in the model's strings or walls; -1 for a pivot */
    Vec2 impulse;
} Reaction;

/* Impacts solved together. `balls` holds every ball of every body that takes part.
 *
 * In a group of IMPACT_BALL and IMPACT_WALL, each contact has a positive impulse and parts at its
 * restitution times its approach speed. A group of IMPACT_STICK leaves one rigid body and holds no
 * other kind. A snap counts as a wall of restitution 0. Overlaps, pushes and grabs come alone, and
 * so do explosions, with one impact between the first fragment and each other one.
 *
 * Where a pulse lasts, the group is its start. The velocities "after" are then those of the same
 * impulse given at once; the bodies really keep their velocities, and the pieces that follow carry
 * the force. Bodies that stick so become one as the pulse ends.
 *
 * `plastic` marks a group in which every touching contact was solved at once without bounce: the
 * limit of an endless run of impacts. All its restitutions are 0 whatever the scenario says, and
 * some of its contacts were not approaching. In a model that is `in_pieces` the last bounce of a
 * run that dies away is marked so too. */
typedef struct {
    double time;
    int64_t number;      /* from 1 */
    int64_t first_index; /* the log's index of impacts[0], from 1 */
    const Impact *impacts;
    int impact_count;
    const ImpactBall *balls;
    int ball_count;
    bool plastic;
    const Pulse *pulses; /* by impact, for a push or under a ContactLaw; otherwise NULL */
    const Reaction *reactions;
    int reaction_count;
} ImpactGroup;

/* How long the group takes; 0 if it is instant. */
static inline double impact_group_duration(const ImpactGroup *group)
{
    return group->pulses && group->pulses[0].lasts ? group->pulses[0].duration : 0;
}

static inline int64_t impact_group_last_index(const ImpactGroup *group)
{
    return group->first_index + group->impact_count - 1;
}

/* Whether this row of the log is one of the group's. */
static inline bool impact_group_holds(const ImpactGroup *group, int64_t index)
{
    return index >= group->first_index && index <= impact_group_last_index(group);
}

/* The scenario's number for the second ball or the peg; -1 for a wall. */
static inline int impact_other_ball(const ImpactGroup *group, const Impact *impact)
{
    return impact->b >= 0 ? group->balls[impact->b].ball : impact->peg;
}

/* The simulator's own account of what lasting forces have done so far, for pictures. */
typedef struct {
    double loss;       /* the work done against supports and pulses */
    double correction; /* the potential energy added by moving balls out of overlap */
    Vec2 impulse;      /* given to the balls by the walls and pegs that they rest on */
    double friction_loss;
    double work; /* by pushes */
} RestingLedger;

#endif
