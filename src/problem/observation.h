/* Runs a model and measures from that run whatever a problem can give or ask. */
#ifndef CAROM_PROBLEM_OBSERVATION_H
#define CAROM_PROBLEM_OBSERVATION_H

#include "base/diagnostics.h"
#include "model/impact.h"
#include "model/model.h"
#include "problem/problem.h"

enum {
    MOST_REPEATS = 32
};

/* The greatest that something has been, and when it first was. */
typedef struct {
    double value, time;
    bool is_closed; /* a later collision has begun another story */
} Extreme;

/* What became of one ball. */
typedef struct {
    double start, end; /* of its first collision, explosion or push; INFINITY without one */
    bool is_pushed;
    bool has_left; /* the state after is complete */
    bool is_still; /* in the latest piece */
    BallState before, after, last;
    Extreme distance, rise, swing; /* since `end` */
} BallRecord;

typedef struct {
    bool has_begun;
    Vec2 origin;
    Extreme distance;
} PushRecord;

typedef ARRAY(BallRecord) BallRecords;
typedef ARRAY(PushRecord) PushRecords;

/* What a run is for. */
typedef struct {
    const Problem *problem;
    double first_look;  /* about when something first happens */
    double until;       /* it goes on at least this long */
    bool is_open;       /* the duration is only a horizon: it stops once all has been measured */
    bool skips_answers; /* only the givens need measuring */
} Watch;

static inline bool watch_wants(Watch watch, const Variable *variable)
{
    return variable->role == ROLE_GIVEN || !watch.skips_answers;
}

typedef struct {
    const Model *model;
    Watch watch;
    BallRecords balls;
    PushRecords pushes;
    int first_ball; /* one that takes part in the first event of all, or -1 */
    double momentum_scale, fastest;
    Vec2 momentum[WHEN_END + 1]; /* of all the balls, by When */
    double energy[WHEN_END + 1];

    bool has_collision;
    bool has_contact; /* a collision or an explosion. The next four are of the first */
    double contact_time;
    Vec2 normal;
    Pulse pulse;
    double weight; /* of the upper body, along the normal */

    double lost, changed; /* kinetic energy: in collisions, and in pushes and explosions */
    double last_loss_time;
    double last_event_time;       /* of the last impact or stop that was seen */
    double repeats[MOST_REPEATS]; /* when there were impacts after every ball had had one */
    int repeat_count;
    double seen_until;
    int64_t steps;
    bool is_over;
} Observation;

/* One variable as a run has it. */
typedef struct {
    bool is_reached;
    Vec2 value;
    Vec2 vector;  /* a velocity or momentum that it comes from, as a share of the greatest */
    double scale; /* of the numbers that it came from, beside which it may be rounding error */
    double time;  /* from which it is known */
} Measurement;

/* The observation starts zeroed, may be used again, and points to the model. Extremes need a model
 * that is `in_pieces`. */
Status observation_run(Observation *observation, const Model *model, Watch watch,
                       Diagnostics *diagnostics);
void observation_free(Observation *observation);

/* An input's measurement is its own value. */
Measurement observation_measure(const Observation *observation, const Variable *variable);

/* Reports the first variable that the run did not reach. True if there was none. */
bool problem_is_reached(const Observation *observation, Diagnostics *diagnostics);

/* Its value, with what is only rounding error made 0. */
Vec2 measurement_tidied(Measurement measurement);

/* Whether two measurements of a variable agree to this share. */
bool measurements_agree(const Variable *variable, Measurement a, Measurement b, double share);

/* The end of the first event of all; 0 without one. */
double observation_first_end(const Observation *observation);

/* Whether every moving ball has had its first event. */
bool observation_all_have_started(const Observation *observation);

Extreme *ball_record_extreme(BallRecord *record, QuantityKind quantity);

/* Whether a string, a spring or gravity about a pivot brings a ball back. */
bool model_is_tethered(const Model *model, int ball);

/* The fixed point that a ball swings about, if it has one. */
bool model_find_anchor(const Model *model, int ball, Vec2 *anchor);

/* Whether the first event changed a velocity by more than a miss would. */
bool observation_is_eventful(const Observation *observation);

/* Whether bodies left alone end up at rest or coasting, and so stop colliding. */
bool model_settles(const Model *model);

#endif
