/* Follows the balls that stick or rest, in a model that is not `in_pieces`. Each rest step must
 * start where the ball's course had taken it, and obey F = ma under forces that contact could give.
 * The work, impulse and corrections of resting contact are integrated here. */
#ifndef CAROM_VERIFY_REST_STEPS_H
#define CAROM_VERIFY_REST_STEPS_H

#include "model/piece.h"
#include "verify/flight.h"
#include "verify/ledger.h"
#include "verify/measure.h"

typedef struct {
    int first;         /* the lowest ball number in its body */
    bool is_stuck;     /* to any other */
    double arm;        /* its distance from that ball when they last stuck to anything */
    int64_t collision; /* in which they did */
} Bond;

typedef struct RestSteps RestSteps;

/* `launches` is by ball, and the caller keeps it up to date. */
RestSteps *rest_steps_create(Verification *result, Ranges *ranges, Launch *launches);
void rest_steps_destroy(RestSteps *resting);

/* By ball. */
const Bond *rest_steps_bonds(const RestSteps *resting);

/* The longest that a rest step may be. */
double rest_steps_length(const RestSteps *resting);

/* The fastest approach at which this pair might rest instead of bouncing. `other` may be -1. */
double rest_steps_speed_limit(const RestSteps *resting, int ball, int other);

/* For a group that joins or parts bodies, or holds a guided ball. Call it before relaunching. */
void rest_steps_add_group(RestSteps *resting, const ImpactGroup *group);

/* `has_chattered` if so many groups have just come at one instant that they may never end. */
void rest_steps_add_piece(RestSteps *resting, const Piece *piece, bool has_chattered);

/* Holds each guided ball against its course. */
Accounts rest_steps_add_snapshot(RestSteps *resting, double time, const BallState *states);

#endif
