/* The state of a model that is `in_pieces`, shared by the checks on its motion. */
#ifndef CAROM_VERIFY_TRACKER_H
#define CAROM_VERIFY_TRACKER_H

#include "model/piece.h"
#include "verify/geometry.h"

typedef struct {
    Pose pose;
    Vec2 velocity, acceleration;
    double spin, spin_rate;
} Kinematics;

typedef struct {
    Kinematics now;     /* at the tracker's `elapsed` */
    Kinematics arrival; /* before its last group, if no piece has come since */
    int body;           /* the lowest ball number in it */
    int64_t collision;  /* its last, or 0 */
    int path;           /* its own in the piece, or -1 for a peg */
    int body_path;      /* the first of its body's, whose polynomials serve them all */
} TrackedBall;

/* What F = ma leaves over for a body. Torques are about its pivot, or else its first ball. */
typedef struct {
    Vec2 origin, force;
    double torque;
    double force_scale, torque_scale;
    double leeway; /* in the torque */
} Imbalance;

/* Kept under the number of the body. */
typedef struct {
    double mass;
    double load;      /* its weight, and the greatest sizes of the forces on it in this piece */
    double stiffness; /* of its springs */
    int pivoted;      /* the ball that has a pivot, or -1 */
    bool never_turns;
    Imbalance imbalance; /* at the tracker's `elapsed` */
} TrackedBody;

/* At the tracker's `elapsed`. */
typedef struct {
    Vec2 value;
    Vec2 arm, other_arm; /* from each centre to its line of action */
    double leeway;       /* how far to either side that line may lie, between flat sides */
    double size;         /* a bound on its size throughout the piece */
} TrackedForce;

/* A collision or a push that is under way. Its clock is the sum of the lengths of pieces, since the
 * run's own is too coarse for a microsecond late in a long run. */
typedef struct {
    Pair pair;
    const Push *push; /* or NULL */
    Vec2 impulse, normal;
    double duration;
    double elapsed; /* at the start of the piece */
    double parting; /* the speed at which the pair is to end */
    double work;    /* so far */
    double expected_loss;
    bool sticks, releases, is_over;
    bool is_disturbed; /* another impact has changed the speed of one of the pair */
} Episode;

typedef struct {
    const Model *model;
    Verification *result;
    Ranges *ranges;
    Geometry geometry;
    Piece piece; /* a copy; it has no paths before the first comes */
    double elapsed;
    TrackedBall *balls;
    TrackedBody *bodies;
    ARRAY(TrackedForce) forces;
    ARRAY(Episode) episodes;
} Tracker;

Kinematics tracker_ball_at(const Tracker *tracker, int ball, double elapsed);

/* Brings every ball and the value of every force to this time in the piece. */
void tracker_sample(Tracker *tracker, double elapsed);

/* A bound throughout the piece on a derivative of the difference of two polynomials. `less` may be
 * NULL. With a direction that is not zero, only the part along it counts. */
double tracker_bound(const Tracker *tracker, const Vec2 *terms, const Vec2 *less, Vec2 direction,
                     int derivative);
double tracker_turn_bound(const Tracker *tracker, int ball, int derivative);

static inline const Vec2 *tracker_centre_terms(const Tracker *tracker, int ball)
{
    int path = tracker->balls[ball].body_path;
    return path < 0 ? NULL
                    : &tracker->piece.centre_terms[(ptrdiff_t)path * tracker->piece.term_count];
}

static inline bool tracker_moves(const Tracker *tracker, int ball)
{
    return ball >= 0 && !tracker->model->balls.items[ball].fixed;
}

static inline TrackedBody *tracker_body_of(const Tracker *tracker, int ball)
{
    return &tracker->bodies[tracker->balls[ball].body];
}

/* Of the pair's second; meaningless for a wall. */
static inline Pose tracker_other_pose(const Tracker *tracker, Pair pair)
{
    return tracker->balls[pair.other < 0 ? pair.ball : pair.other].now.pose;
}

/* How far rounding may have moved the end of an episode. */
static inline double tracker_slack(const Tracker *tracker, const Episode *episode)
{
    return DRIFT_LIMIT * episode->duration + ROUNDING * (tracker->piece.time + episode->duration);
}

/* The force that rounding alone could put on a ball's body. */
double tracker_force_noise(const Tracker *tracker, int ball);

/* The lasting collision of this pair, or NULL. */
Episode *tracker_episode(const Tracker *tracker, Pair pair);

/* Whether they are one body, or pass through each other until one of the model's grabs. */
bool tracker_cannot_meet(const Tracker *tracker, Pair pair);

/* Counts a measurement made at the tracker's `elapsed`. */
void tracker_record(const Tracker *tracker, Check check, Pair pair, double share);

#endif
