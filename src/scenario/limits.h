/* The limits on a scenario. Each is far above real use, and is stated in docs/scenario.md. */
#ifndef CAROM_SCENARIO_LIMITS_H
#define CAROM_SCENARIO_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 16 << 20,
    LIMIT_NESTING = 32,
    LIMIT_VALUES = 2000000, /* in one file, with its aliases written out */
    LIMIT_ANCHORS = 1000,
    LIMIT_TEXT_CHARACTERS = 1000,
    LIMIT_NAME_CHARACTERS = 60,
    LIMIT_BALLS = 4000000, /* over all panels */
    LIMIT_FILLS = 100,
    LIMIT_WALLS = 10000,
    LIMIT_ENTRIES = 10000, /* in any other list */
    LIMIT_PANELS = 6,
    LIMIT_COMPARED_KEYS = 10,
    LIMIT_FORMULAS = 1000,
    LIMIT_NAMED_BALLS = 1000, /* a formula can name only the first so many */
    LIMIT_FORMULA_DEPTH = 16, /* of brackets, and of formulas that name formulas */
    LIMIT_KNOTS = 1000,       /* of a push's graph */
    LIMIT_PUSHES = 100,
    LIMIT_CHOICES = 6,
    LIMIT_STEPS = 100000000,
    LIMIT_SMALLEST_PICTURE = 16,
    LIMIT_LARGEST_PICTURE = 8192,
    LIMIT_FPS = 240,
    LIMIT_FRAMES = 1000000, /* as many as six digits can name */
    LIMIT_STROBE_FLASHES = 1000,
    LIMIT_STROBE_IMAGES = 200000 /* balls times flashes */
};

/* The simulator's work is counted in events, never in seconds, so that a run ends the same way on
 * every machine. */

/* In SI units. Within these, no product that the simulator forms leaves the range of a double. */
#define LIMIT_TINY 1e-50 /* the least size of any number but zero */
#define LIMIT_LEAST_MASS 1e-35
#define LIMIT_MASS 1e35
#define LIMIT_LEAST_LENGTH 1e-20
#define LIMIT_LENGTH 1e15
#define LIMIT_LEAST_TIME 1e-30
#define LIMIT_TIME 1e12
#define LIMIT_SPEED 1e9
#define LIMIT_ACCELERATION 1e20
#define LIMIT_ENERGY 1e50
#define LIMIT_FORCE 1e40
#define LIMIT_MOMENTUM 1e44
#define LIMIT_STIFFNESS 1e45
#define LIMIT_INERTIA 1e65
#define LIMIT_SPIN 1e25
#define LIMIT_FRICTION 100.0
#define LIMIT_RESTITUTION 100.0

/* Farther from the origin than this many radii, rounding would blur a ball's outline. */
#define LIMIT_RADII_FROM_ORIGIN 1e9

#endif
