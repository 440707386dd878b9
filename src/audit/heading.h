/* What a column's heading means: "m1", "u₂ (cm/s)", "a_vx_before", "Final velocity of cart B". */
#ifndef CAROM_AUDIT_HEADING_H
#define CAROM_AUDIT_HEADING_H

#include "scenario/units/units.h"

typedef enum {
    PART_PLAIN, /* along the track, or a speed beside an angle */
    PART_X,
    PART_Y,
    PART_ANGLE,
    PART_COUNT
} Part;

typedef enum {
    PHASE_UNSAID,
    PHASE_BEFORE,
    PHASE_AFTER,
    PHASE_COUNT
} Phase;

typedef enum {
    SIDE_NEITHER,
    SIDE_A,
    SIDE_B,
    SIDE_COUNT
} Side;

typedef enum {
    FIELD_NONE,
    FIELD_MASS,
    FIELD_VELOCITY,
    FIELD_POSITION,
    FIELD_RADIUS,
    FIELD_RESTITUTION,
    FIELD_NORMAL,
    FIELD_KIND,
    FIELD_LABEL,
    /* The rest are read only from a collision log. */
    FIELD_NAME,
    FIELD_TIME,
    FIELD_GROUP,
    FIELD_IMPULSE,
    FIELD_SPIN,
    FIELD_FLIGHT,
    FIELD_BODY,
    FIELD_BODY_MASS,
    FIELD_BODY_CENTER,
    FIELD_BODY_INERTIA,
    FIELD_COUNT
} Field;

typedef struct {
    Field field;
    Side side;
    Phase phase;
    Part part;
} Meaning;

typedef enum {
    UNIT_UNSAID,
    UNIT_GIVEN,
    UNIT_WRONG /* the name is followed by something that is no unit of its quantity */
} UnitState;

typedef struct {
    Meaning meaning; /* FIELD_NONE for a heading that is not understood */
    UnitState unit_state;
    Unit unit;
} Heading;

Heading heading_read(const char *text);

Dimension meaning_dimension(Meaning meaning);

/* Reads a unit that stands alone or after a name: "g", "(cm/s)", "/ m s^-1", "in kg", "_mps". */
bool heading_find_unit(const char *text, Dimension dimension, Unit *unit);

#endif
