/* The checks, and what a scenario file may claim about its run. */
#ifndef CAROM_VERIFY_CLAIM_H
#define CAROM_VERIFY_CLAIM_H

#include <stdbool.h>

#include "base/memory.h"
#include "base/place.h"

typedef enum {
    CLAIM_SPEED,
    CLAIM_ANGLE, /* in degrees, compared modulo 360 */
    CLAIM_VELOCITY_X,
    CLAIM_VELOCITY_Y,
    CLAIM_POSITION_X,
    CLAIM_POSITION_Y,
    CLAIM_COLLISIONS,
    CLAIM_ENERGY_LOST,
    CLAIM_FAILS,
    CLAIM_ANSWER /* `? = value` */
} ClaimKind;

/* One number from `expect`, about the state at `duration`. An entry may make several. */
typedef struct {
    ClaimKind kind;
    int ball; /* or -1 */
    double value;
    double tolerance;  /* absolute: `within`, or half a unit in the last digit typed */
    const char *typed; /* as the file has it, with its unit */
    double unit_size;  /* the SI value of one typed unit */
    const char *unit;  /* its symbol, the SI one if none was typed */
    int check;         /* a Check, for CLAIM_FAILS */
    Place place;

    /* For CLAIM_ANSWER. */
    const char *path;
    double found; /* measured from the same run */
    bool is_angle;
} Claim;

typedef ARRAY(Claim) Claims;

typedef enum {
    CHECK_MOMENTUM,
    CHECK_ENERGY,
    CHECK_ANGULAR_MOMENTUM,
    CHECK_IMPULSE_DIRECTION,
    CHECK_RESTITUTION,
    CHECK_CONTACT_GAP,
    CHECK_OVERLAP,
    CHECK_CONTAINMENT,
    CHECK_ENERGY_LEDGER,
    CHECK_MOMENTUM_LEDGER,
    CHECK_FORCES,
    CHECK_FORCE_LAWS,
    CHECK_EXPECT,
    CHECK_COUNT
} Check;

/* The name that files and reports use, such as "impulse_direction". */
const char *check_name(Check check);

#endif
