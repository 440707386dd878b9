/* What a column's heading means: "m1", "u₂ (cm/s)", "a_vx_before", "Final velocity of cart B". */
#ifndef CAROM_AUDIT_READ_HEADING_H
#define CAROM_AUDIT_READ_HEADING_H

#include <stddef.h>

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
    FIELD_TIME,
    FIELD_GROUP, /* of impacts in a log, and of pupils in any other table */
    FIELD_NAME,
    /* The rest are read only from a collision log. */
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
    double error; /* of every value, in the unit, as in "u1 / m/s ± 0.01"; or 0 */
} ColumnHeading;

/* How freely to read. Loose headings may name the bodies by colour, carry a run's name or leave the
 * body unsaid. They are tried only on a table that plain ones do not explain, where a remark such
 * as "v1 left" cannot then become a second v1. */
typedef struct {
    bool is_loose;
    int names[2]; /* the colours that the two bodies have taken, in the order met; 0 for none */
} HeadingStyle;

ColumnHeading heading_read(const char *text, HeadingStyle *style);

/* The length of a "Run #1" or "Data Set 2" that begins the text, or 0. */
size_t heading_run_length(const char *text);

Dimension meaning_dimension(Meaning meaning);

/* Reads a unit that stands alone or after a name: "g", "(cm/s)", "/ m s^-1", "in kg", "_mps". */
bool heading_find_unit(const char *text, Dimension dimension, Unit *unit);

#endif
