/* Holds each rest step to F = ma, under forces that resting contact could give. */
#ifndef CAROM_VERIFY_REST_STEPS_H
#define CAROM_VERIFY_REST_STEPS_H

#include "model/piece.h"
#include "verify/courses.h"

typedef struct RestSteps RestSteps;

RestSteps *rest_steps_create(Courses *courses);
void rest_steps_destroy(RestSteps *steps);

/* The fastest approach at which this pair might rest instead of bouncing. `other` may be -1. */
double rest_steps_speed_limit(const RestSteps *steps, int ball, int other);

/* `has_chattered` if so many groups have just come at one instant that they may never end. */
void rest_steps_add_piece(RestSteps *steps, const Piece *piece, bool has_chattered);

#endif
