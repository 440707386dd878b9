/* Follows the balls that have stuck or rested, in a model that is not `in_pieces`, and integrates
 * the work and impulse of their contacts. Such a ball is called guided. */
#ifndef CAROM_VERIFY_COURSES_H
#define CAROM_VERIFY_COURSES_H

#include "base/maths.h"
#include "verify/flight.h"
#include "verify/geometry.h"
#include "verify/ledger.h"

typedef struct {
    int first;         /* the lowest ball number in its body */
    bool is_stuck;     /* to any other */
    double arm;        /* its distance from that ball when they last stuck to anything */
    int64_t collision; /* in which they did */
} Bond;

/* The path of a guided ball since its last impact or rest step. */
typedef struct {
    double time;
    Vec2 centre, velocity, acceleration; /* of its body */
    Vec2 arm;
    double spin, spin_rate;
    double expires;    /* when its forces must have been worked out again */
    Vec2 support;      /* the force of walls and pegs on it */
    uint64_t partners; /* a bit for each thing that pressed or closed on it in its last rest step */
    double piled_at;   /* when it last bore on another ball */
    int slot;          /* its path in the piece being judged */
} Course;

typedef struct Pool Pool;

typedef struct {
    Verification *result;
    const Model *model;
    Ranges *ranges;
    Launch *launches; /* by ball, as are the next three */
    Bond *bonds;
    Course *of;
    Pool *pools;
    double least_radius, total_mass;
    double step; /* the longest that a rest step may be */

    Sum loss, correction;
    VectorSum impulse, support;
    double support_since;
} Courses;

/* The caller keeps `launches` up to date. */
Courses *courses_create(Verification *result, Ranges *ranges, Launch *launches);
void courses_destroy(Courses *courses);

/* Call it before the group's balls are relaunched. */
void courses_add_group(Courses *courses, const ImpactGroup *group);

/* Holds each guided ball against its course. */
Accounts courses_add_snapshot(Courses *courses, double time, const BallState *states);

static inline void courses_record(const Courses *courses, Check check, double time, Pair pair,
                                  double share)
{
    CheckResult *tally = &courses->result->checks[check];
    if (share > lesser(tally->worst.value, USUAL_LIMIT)) {
        Finding finding = {share,     USUAL_LIMIT, time,     courses->launches[pair.ball].collision,
                           pair.ball, pair.other,  pair.wall};
        measure_record(tally, &finding);
    }
}

static inline Vec2 vector_turned(Vec2 arm, double angle)
{
    return angle == 0 ? arm : vec2_rotate(arm, maths_direction(angle));
}

static inline Vec2 course_velocity(const Course *course)
{
    return vec2_add_scaled(course->velocity, vec2_perp(course->arm), course->spin);
}

/* Its course, which is made from its launch if it had none. */
Course *courses_guide(Courses *courses, int ball);

/* Returns the ball's share of the work done on its body meanwhile. */
double courses_advance(const Courses *courses, int ball, Course *course, double time);

/* The course has been advanced to where the ball is told to be. `blurred_speed` is any further
 * rounding in its velocity. */
void courses_judge_arrival(const Courses *courses, int ball, const Course *course, Vec2 position,
                           Vec2 velocity, double spin, double blurred_speed);

/* From the course's time on. */
void courses_set_support(Courses *courses, Course *course, Vec2 support);

#endif
