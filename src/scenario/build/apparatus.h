/* All that a scene may hold beyond smooth discs: shapes, pivots, friction, strings, springs and
 * forces that last. */
#ifndef CAROM_SCENARIO_BUILD_APPARATUS_H
#define CAROM_SCENARIO_BUILD_APPARATUS_H

#include "scenario/build/builder.h"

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

#endif
