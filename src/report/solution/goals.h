/* A solution's goals, and the algebra that leads to them. */
#ifndef CAROM_REPORT_SOLUTION_GOALS_H
#define CAROM_REPORT_SOLUTION_GOALS_H

#include "report/solution/algebra.h"

/* An answer, and the symbols that hold it. */
typedef struct {
    const Variable *variable; /* NULL in a scene that asks nothing */
    Symbol *x, *y;            /* `y` for a pair off the axes; `x` is NULL if no law names it */
    bool is_solved;           /* by the steps; otherwise it is only checked by substitution */
    Vec2 value;               /* that the steps end on, in the terms of the variable */
} Goal;

typedef struct {
    Algebra algebra;
    ARRAY(Goal) goals;
    Vec2 axis;       /* the positive direction, or zero in two dimensions */
    int group_count; /* of the run's first groups, for which laws were written */
    bool has_turning;
    bool has_resisted_push; /* other forces act during a push, so its group is not the whole change
                             */
    int first_check;        /* in `algebra.shown`, where the checks by substitution begin */
} Solution;

#endif
