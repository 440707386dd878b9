/* A scenario as a problem: what it gives, what it asks, and the answers. */
#ifndef CAROM_PROBLEM_PROBLEM_H
#define CAROM_PROBLEM_PROBLEM_H

#include "base/gauge.h"
#include "base/memory.h"
#include "base/place.h"
#include "base/vec2.h"

/* What a variable belongs to. */
typedef enum {
    OWNER_SCENE, /* restitution, gravity */
    OWNER_BALL,
    OWNER_STRING, /* a ball's */
    OWNER_SPRING, /* likewise */
    OWNER_TOTAL,
    OWNER_CONTACT,
    OWNER_PUSH,
    OWNER_EXPLOSION,
    OWNER_MEET,
    OWNER_SURFACE, /* the floor or the table */
    OWNER_WALL     /* a wall or the box */
} Owner;

typedef enum {
    WHEN_NONE,   /* a constant, or a value typed on the ball itself */
    WHEN_BEFORE, /* the ball's first collision, explosion or push */
    WHEN_AFTER,
    WHEN_END
} When;

/* The last key of a variable's path. */
typedef enum {
    QUANTITY_OTHER,
    QUANTITY_MASS,
    QUANTITY_SPEED,
    QUANTITY_ANGLE,
    QUANTITY_VELOCITY,
    QUANTITY_MOMENTUM,
    QUANTITY_ENERGY,
    QUANTITY_SPIN,
    QUANTITY_IMPULSE,
    QUANTITY_DISTANCE,
    QUANTITY_RISE,
    QUANTITY_SWING,
    QUANTITY_ENERGY_LOST,
    QUANTITY_TIME,
    QUANTITY_FORCE,
    QUANTITY_PEAK,
    QUANTITY_STIFFNESS,
    QUANTITY_FORCE_WITH_WEIGHT,
    QUANTITY_RESTITUTION,
    QUANTITY_FRICTION,
    QUANTITY_GRAVITY,
    QUANTITY_DROP,
    QUANTITY_RADIUS,
    QUANTITY_LENGTH,
    QUANTITY_HEIGHT,
    QUANTITY_INERTIA,
    QUANTITY_POSITION,
    QUANTITY_NORMAL,
    QUANTITY_OFFSET,
    QUANTITY_COUNT
} QuantityKind;

typedef enum {
    ROLE_GIVEN,
    ROLE_ASKED,  /* typed as ? */
    ROLE_IMPLIED /* left out, and solved for because an outcome depends on it. It is no answer */
} Role;

/* One number or pair of the problem. */
typedef struct {
    const char *path;    /* "Rifle.after.speed", "B.mass", "restitution" */
    const char *setting; /* the KEY of a KEY=VALUE setting that replaces it */
    Owner owner;
    int index; /* of the ball (for its string and spring too), push or explosion; otherwise -1 */
    When when;
    QuantityKind quantity;
    int axis; /* of QUANTITY_OTHER, where it is half of a pair: 0 for x and 1 for y */
    Role role;
    bool is_outcome; /* measured from the run, where an input goes into the Model */

    /* In SI, with angles in degrees from -180 to 180 and percentages as ratios. A number is in x.
     * A given has its value as typed. */
    Vec2 value;
    bool is_pair;
    bool is_share; /* an energy_lost that is a ratio of the kinetic energy before */

    const char *typed; /* as the file has it, such as "25 g" or "? km/h"; "" if implied */
    const char *unit;  /* the symbol to print: as typed, or else one that the givens use, or SI */
    double unit_size;  /* the SI value of one such unit */
    int figures;       /* significant figures to print, at least 3 */
    double last_digit; /* of a given: the SI value of one step in it; 0 for a word or a sum */

    double reveal_time; /* simulated time from which a picture may show an answer */

    /* For "? = 4.58 m/s". The scenario's claims have it too, so a wrong one fails `expect`. */
    const char *claimed; /* "4.58 m/s"; NULL without a claim */
    bool claim_holds;

    Place place;
} Variable;

typedef struct {
    /* In the order of the file, with the implied ones last. A scene of a few listed balls has its
     * givens here even if it asks nothing. Sizes, places and times that carom chose are not. */
    ARRAY(Variable) variables;
    int answer_count;   /* of ROLE_ASKED */
    int solution_count; /* over 1 if `solution` picked one of several */
} Problem;

/* NULL if the problem has no such variable. */
const Variable *problem_find(const Problem *problem, Owner owner, int index, When when,
                             QuantityKind quantity);

/* Whether it is a ball's distance, rise or swing. */
bool variable_is_extreme(const Variable *variable);

/* A value in the variable's unit and figures: "4.58 m/s", "(3.70, 0) m/s", "30.0°". */
Phrase variable_text(const Variable *variable, Vec2 value);

/* The key as files spell it; "" for QUANTITY_OTHER. */
const char *quantity_kind_name(QuantityKind quantity);

#endif
