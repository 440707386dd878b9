/* A lesson with its verified runs: one problem of a worksheet. */
#ifndef CAROM_SHEET_EXERCISE_H
#define CAROM_SHEET_EXERCISE_H

#include "scenario/lesson.h"
#include "verify/verification.h"

typedef struct {
    const Lesson *lesson;
    Verification *runs;   /* by panel */
    const char *title;    /* "" for none */
    const char *question; /* "" if the givens are to be listed instead */
    const Quiz *quiz;     /* NULL unless it has choices for this very question */
} Exercise;

/* Runs and checks every panel. A failed check is still STATUS_OK. The lesson must outlive the
 * exercise, which needs exercise_free whatever this returns. */
Status exercise_verify(Exercise *exercise, const Lesson *lesson, Diagnostics *diagnostics);
void exercise_free(Exercise *exercise);

bool exercise_passed(const Exercise *exercise);

/* Whether any panel has a `?`. */
bool exercise_asks(const Exercise *exercise);

/* Whether a moving ball has a mass that the problem neither gives nor asks for. */
bool scenario_omits_mass(const Scenario *scenario, int ball);

/* The variable with this path in one panel, or NULL. */
const Variable *exercise_variable(const Exercise *exercise, int panel, const char *path);

#endif
