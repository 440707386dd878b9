/* What a ball does between one known state and the next. */
#ifndef CAROM_VERIFY_FLIGHT_H
#define CAROM_VERIFY_FLIGHT_H

#include "verify/leg.h"
#include "verify/verification.h"

/* Where a ball's present flight began. It fills one cache line. */
typedef struct {
    _Alignas(64) double time;
    Vec2 position, velocity;
    int64_t collision; /* its last, or 0 */
    bool resting;      /* when last seen */
    double coasted;    /* how long it had already kept this velocity, as on a floor */
} Launch;

typedef struct {
    int ball;
    bool resting;
    double time;
    Vec2 position, velocity;
} Sighting;

/* Whether a ball said to have flown freely is on its parabola. If not, the ledgers fail there and
 * then, which pins a leak to one ball and one flight. `blur` is how far rounding may have moved a
 * position. */
bool flight_check(Verification *result, const Launch *launch, const Sighting *sighting,
                  double blur);

/* The path between the two if one constant acceleration explains it, and otherwise just its end. */
Leg flight_leg(const Model *model, const Launch *launch, const Sighting *sighting, double blur);

/* A new launch from the end of a leg that no impact ended. */
Launch flight_resume(const Leg *leg);

#endif
