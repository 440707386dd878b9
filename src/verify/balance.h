/* The accounts of one group of impacts while it is judged, and the entries that only a model that
 * is `in_pieces` has. */
#ifndef CAROM_VERIFY_BALANCE_H
#define CAROM_VERIFY_BALANCE_H

#include "verify/flight.h"
#include "verify/geometry.h"

/* An Assessment, and for each check the limit that applied and the impact that came off worst. */
typedef struct {
    Assessment assessment;
    double limit[GROUP_CHECK_COUNT];
    int worst_impact[GROUP_CHECK_COUNT];
    double overlap; /* for IMPACT_OVERLAP, as a share of the balls' size */
    double fastest; /* speed, before or after */
} Judgement;

/* A ball of the group. One ball of each body, its leader, keeps the accounts for all of it. */
typedef struct {
    const Ball *ball;
    Vec2 offset; /* from the group's first ball, so that a distant origin costs no digits */
    int leader;
    int impact;      /* one that the body took part in */
    Vec2 gained;     /* its change of momentum */
    Vec2 given;      /* what its contacts gave it */
    double moment;   /* its change of angular momentum about the leader, less their torque */
    double pushed;   /* the sizes of their impulses */
    double rounding; /* in `gained` and `given` */
    bool never_turns;
} Member;

/* One group, while it is being judged. */
typedef struct {
    const Model *model;
    const ImpactGroup *group;
    const Geometry *geometry;
    const Leg *legs;
    Member *members;
    Judgement *judgement;
    double blur, dying_speed;
    bool may_be_plastic, has_bodies;
    double span; /* of the group in space */
    double momentum_scale, spin_scale, impulses;
    double moment; /* the change of angular momentum that no wall explains */
    double momentum_rounding, energy_rounding, moment_rounding;
} Balance;

static inline void balance_note(Balance *balance, Check check, double value, int impact)
{
    Judgement *judgement = balance->judgement;
    bool is_worse = value > judgement->assessment.drift[check];
    judgement->worst_impact[check] = is_worse ? impact : judgement->worst_impact[check];
    judgement->assessment.drift[check] = greater(value, judgement->assessment.drift[check]);
}

static inline void balance_push(Balance *balance, int member, int impact, Vec2 push, double size,
                                double rounding)
{
    Member *leader = &balance->members[balance->members[member].leader];
    leader->impact = impact;
    leader->given = vec2_add(leader->given, push);
    leader->moment -= vec2_cross(vec2_sub(balance->members[member].offset, leader->offset), push);
    leader->pushed += size;
    leader->rounding += rounding;
}

static inline void balance_book_outside(Balance *balance, int member, Vec2 impulse, Vec2 arm)
{
    Assessment *totals = &balance->judgement->assessment;
    totals->wall_impulse = vec2_add(totals->wall_impulse, impulse);
    balance->moment -= vec2_cross(vec2_add(balance->members[member].offset, arm), impulse);
}

/* The torque of a push that misses the ball's centre. */
static inline void balance_book_arm(Balance *balance, int member, Vec2 push, Vec2 arm)
{
    Member *leader = &balance->members[balance->members[member].leader];
    double size = measure_rough_length(push);
    leader->moment -= vec2_cross(arm, push);
    leader->rounding += size * balance->blur / balance->span;
    balance->moment_rounding += size * balance->blur;
}

static inline void assessment_book_loss(Assessment *totals, double loss, bool is_release)
{
    totals->expected_loss += loss;
    totals->released -= is_release ? loss : 0;
}

static inline bool balance_is_now(const Balance *balance, double time)
{
    return fabs(time - balance->group->time) <= ROUNDING * time;
}

/* What a pivot, a string or a box's flat faces ask of each ball. */
void balance_weigh_restraints(Balance *balance);

Touch balance_find_touch(const Balance *balance, const Impact *impact, const Ball *other);

void balance_judge_grab(Balance *balance, int index);

void balance_judge_push(Balance *balance, int index);

/* A taut string or the floor under a box acts as a wall that does not bounce. */
void balance_judge_reaction(Balance *balance, const Reaction *reaction);

/* Each fragment is pushed at its centre by its share. Whatever held the charge takes the torque. */
void balance_judge_fragments(Balance *balance, const Explosion *explosion);

/* Carnot's theorem: whatever holds the joined body, it loses the energy of the lost velocities. */
void balance_book_lost_velocities(Balance *balance);

/* Whatever keeps a body from turning takes the torque on it. */
void balance_excuse_torques(Balance *balance);

#endif
