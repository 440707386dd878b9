/* A body at one moment: its motion in the run, its symbols, and the variables bound to them. */
#ifndef CAROM_REPORT_SOLUTION_PARTICIPANT_H
#define CAROM_REPORT_SOLUTION_PARTICIPANT_H

#include "report/solution/setup.h"

/* A body's motion, as the run has it. */
typedef struct {
    unsigned balls;
    Vec2 center, velocity;
    double mass, spin, inertia; /* about the pivot, if any */
    bool has_pivot;
    Vec2 pivot;
} BodyMotion;

/* The moments, as a set of When, that a participant stands for in each ball's variables. */
typedef struct {
    unsigned whens[MOST_SOLVED_BALLS];
    Vec2 positions[MOST_SOLVED_BALLS];
} Moments;

Vec2 setup_clean_velocity(const Setup *setup, Vec2 velocity, double mass);
BodyMotion participant_motion(const Setup *setup, const ImpactGroup *group, unsigned balls,
                              bool after);

/* The balls of the group that are one body with this member. */
unsigned participant_balls(const ImpactGroup *group, int member, bool after);

Participant *participant_create(Setup *setup, const BodyMotion *motion, int primes);
void participant_describe(Participant *body, When when);
void participant_give_spin(Setup *setup, Participant *body, const BodyMotion *motion);

/* One ball of a body. Where the body turns, the ball has a velocity of its own. */
Participant participant_own_part(Setup *setup, const Participant *body, int ball, Vec2 position);

const Variable *moments_next_variable(const Setup *setup, const Moments *moments, int *cursor);

/* Returns whether a given fixes the speed in some other way. */
bool participant_bind_motion(Setup *setup, Participant *body, const Moments *moments);

/* What the problem says of each ball, apart from its body's velocity and spin. */
void participant_bind_balls(Setup *setup, const Participant *body, const Moments *moments);

bool setup_is_same_velocity(const Setup *setup, Vec2 a, Vec2 b, double mass);

/* What the file leaves out of a starting motion is given by default. */
void participant_know_defaults(Setup *setup, Participant *body, const Moments *moments);

#endif
