/* What a ball does between one known state and the next. */
#ifndef CAROM_VERIFY_FLIGHT_H
#define CAROM_VERIFY_FLIGHT_H

#include "verify/verification.h"

/* A stretch of a path with constant acceleration, told backwards from where it ended. */
typedef struct {
    int ball;
    bool resting;
    int64_t collision;  /* the ball's last before this leg, or 0 */
    double end, length; /* in time; the length is 0 where only the end is known */
    double steady;      /* how long it has had this acceleration, which may be longer */
    Vec2 position, velocity, acceleration;
} Leg;

static inline Vec2 leg_position(const Leg *leg, double time)
{
    double since = time - leg->end;
    Vec2 mean_velocity = vec2_add_scaled(leg->velocity, leg->acceleration, since / 2);
    return vec2_add_scaled(leg->position, mean_velocity, since);
}

/* A parabola lies within the triangle of its ends and the meeting of their tangents. */
static inline Rect leg_bounds(const Leg *leg, double radius)
{
    Rect box = rect_include((Rect){leg->position, leg->position},
                            leg_position(leg, leg->end - leg->length));
    return rect_grow(
        rect_include(box, vec2_add_scaled(leg->position, leg->velocity, -leg->length / 2)), radius);
}

/* Where a ball's present flight began. It fills one cache line. */
typedef struct {
    _Alignas(64) double time;
    Vec2 position, velocity;
    int64_t collision; /* its last, or 0 */
    union {
        float arrival[2]; /* if it has bounced: its velocity before that */
        double coasted;   /* otherwise: how long it had already kept this velocity, as on a floor */
    };
    float hits;       /* its impacts, less HITS_FORGOTTEN for each rest step that has passed */
    bool has_bounced; /* into this flight */
    bool resting;     /* when last seen */
    bool is_guided;   /* it has stuck or rested, so that a parabola no longer holds it */
} Launch;

#define HITS_FORGOTTEN 4

static inline double launch_hits(const Launch *launch, double time, double steps_per_second)
{
    return greater(0, launch->hits -
                          HITS_FORGOTTEN * steps_per_second * greater(0, time - launch->time));
}

typedef struct {
    int ball;
    bool resting;
    double time;
    Vec2 position, velocity;
} Observation;

/* Whether a ball that is not guided is on its parabola. If not, the ledgers fail there and
 * then, which pins a leak to one ball and one flight. `blur` is how far rounding may have moved a
 * position. */
bool flight_check(Verification *result, const Launch *launch, const Observation *observation,
                  double blur);

/* The path between the two if one constant acceleration explains it, and otherwise just its end. */
Leg flight_leg(const Model *model, const Launch *launch, const Observation *observation,
               double blur);

/* The same for a ball that is known to be on its parabola, from no earlier than `start`. */
static inline Leg flight_free_leg(const Model *model, const Launch *launch,
                                  const Observation *observation, double start)
{
    return (Leg){.ball = observation->ball,
                 .resting = observation->resting || launch->resting,
                 .collision = launch->collision,
                 .end = observation->time,
                 .length = observation->time - greater(launch->time, start),
                 .steady = observation->time - launch->time,
                 .position = observation->position,
                 .velocity = observation->velocity,
                 .acceleration = model->gravity};
}

/* Starts anew from the end of a leg that no impact ended. */
void flight_resume(Launch *launch, const Leg *leg, double steps_per_second);

/* The limit on an overlap. Resting balls may sink a little, but that excuses no overlap which
 * their paths show to have another cause. */
double leg_overlap_limit(const Model *model, const Leg *a, const Leg *b);
double leg_wall_overlap_limit(const Model *model, const Leg *leg, const Wall *wall);

/* A peg, as a ball that has stood still for as long as `leg` lasted. */
Leg leg_of_peg(const Model *model, int peg, const Leg *leg);

#endif
