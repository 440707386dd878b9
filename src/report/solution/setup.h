/* Setting a problem up: a symbol for each quantity, and an equation for each law that applies. */
#ifndef CAROM_REPORT_SOLUTION_SETUP_H
#define CAROM_REPORT_SOLUTION_SETUP_H

#include "report/amounts.h"
#include "report/solution/goals.h"

enum {
    MOST_SOLVED_BALLS = 9, /* so that a subscript is one digit for each */
    MOST_SOLVED_GROUPS = 8
};

/* A velocity or an impulse. Along one line, `x` is the signed number and `size` is the same symbol.
 */
typedef struct {
    Symbol *x, *y, *size, *angle;
    const Formula *parts[2]; /* the components as the laws write them */
    const Formula *square;   /* of its size, likewise */
    Vec2 simulated;
} VectorSymbols;

/* A body at one moment of the story. */
typedef struct {
    unsigned balls; /* bit 1 << i for each */
    int first_ball;
    const char *subscript;
    int primes;
    Vec2 center; /* of mass */
    bool has_pivot;
    Vec2 pivot;
    const Formula *mass;
    VectorSymbols velocity;  /* of the centre of mass; with a pivot, no law of impact uses it */
    Symbol *spin, *inertia;  /* NULL unless it turns. The inertia is about the pivot, if any */
    Symbol *normal, *across; /* the velocity's parts in an oblique hit */
} Participant;

typedef struct {
    Participant *items[MOST_SOLVED_BALLS];
    int count;
} Participants;

/* One group of impacts. */
typedef struct {
    const ImpactGroup *group;
    Participants before, after;
    Participant *from[MOST_SOLVED_BALLS], *to[MOST_SOLVED_BALLS]; /* by ball */
} Encounter;

typedef struct {
    Solution *solution;
    Arena *arena;
    const Problem *problem;
    const Verification *run;
    const Model *model;
    MotionScale scale;
    bool is_planar;
    bool runs_backwards; /* an input is among the unknowns */
    SolutionPhase phase; /* of the laws being added */
    int group;
} Setup;

#define SYMBOL(setup, symbol) formula_symbol((setup)->arena, symbol)

/* Adds the law `pattern`, such as "$1 = $2*$3", unless the run shows that it does not apply. A
 * pattern "a = b; c = d" is shown in both forms and solved in the second. */
#define LAW(setup, law, ball, pattern, ...) setup_law(setup, law, ball, pattern, PARTS(__VA_ARGS__))
bool setup_law(Setup *setup, Law law, int ball, const char *pattern, const Formula *const *parts);

/* quantities.c */

Symbol *setup_symbol(Setup *setup, SymbolName name, const char *unit, double simulated);

/* A new symbol that equals the formula. */
Symbol *setup_define(Setup *setup, Law law, int ball, SymbolName name, const char *unit,
                     const Formula *formula);

/* Makes the symbol the given's or the goal's. A size takes the symbol's sign. NULL does nothing. */
void setup_bind(Setup *setup, Symbol *symbol, const Variable *variable);
void setup_bind_vector(Setup *setup, VectorSymbols *vector, const Variable *variable);

void setup_know(Symbol *symbol, SymbolState state);

/* An input, given by default unless the problem says otherwise. One meaning has one symbol. */
const Formula *setup_input(Setup *setup, Meaning meaning, SymbolName name, const char *unit,
                           double value);
const Formula *setup_measured(Setup *setup, SymbolName name, const char *unit, double value);

/* How far a ball's centre is from the axis that it turns about. */
const Formula *setup_reach(Setup *setup, int ball, double distance);
const Formula *setup_mass(Setup *setup, int ball);
const Formula *setup_gravity(Setup *setup);
const char *setup_subscript(Setup *setup, unsigned balls);
SymbolName participant_name(const Participant *body, const char *letter);
const Variable *setup_variable(const Setup *setup, Meaning meaning);

/* Creates the symbols, which are then bound, and then linked by the laws of components. */
VectorSymbols setup_vector(Setup *setup, SymbolName name, const char *unit, Vec2 simulated);
void setup_link_vector(Setup *setup, VectorSymbols *vector, int ball, bool wants_size);

const Formula *setup_kinetic_energy(Setup *setup, const Participant *body);
const Formula *setup_total_energy(Setup *setup, const Participants *bodies);
const Formula *setup_total_momentum(Setup *setup, const Participants *bodies, int axis);

/* The change of momentum from one to the other, with its laws. */
VectorSymbols setup_impulse(Setup *setup, const Participant *before, const Participant *after,
                            const Variable *variable, bool knows_direction);

/* Whether some symbol stands for it already. */
bool setup_is_bound(const Setup *setup, const Variable *variable);

/* story.c */

/* Adds the laws of each group, and lists the bodies before and after the first and at the end. */
void setup_story(Setup *setup, Participants moments[WHEN_END + 1]);

/* impacts.c */

void setup_impact_laws(Setup *setup, const Encounter *encounter);
const Formula *setup_inertia(Setup *setup, int ball, bool about_pivot);

/* forces.c */

void setup_pulse_laws(Setup *setup, const Encounter *encounter);

/* The speed of `arriving`, from the speed with which it left `origin`. */
bool setup_approach_laws(Setup *setup, const Participant *arriving, Symbol *earlier_speed,
                         Vec2 origin);

/* How far a ball then rises, swings, slides or squeezes its spring. */
void setup_departure_laws(Setup *setup, const Participant *body, int ball, const Vec2 *positions);

#endif
