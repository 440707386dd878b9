/* `?`: solves for the unknown inputs by building trial scenes from the tree, and reads the answers
 * from a run of the scene that is finally built. */
#ifndef CAROM_SCENARIO_ASKING_ASKING_H
#define CAROM_SCENARIO_ASKING_ASKING_H

#include "problem/solve.h"
#include "scenario/asking/variables.h"
#include "scenario/build/builder.h"

/* An unknown pair that lies along the scene's one line of motion. */
typedef struct AlongAxis AlongAxis;
struct AlongAxis {
    Node *pair;
    double along;
    AlongAxis *next;
};

/* Something left out of the file, which becomes a variable if it is solved for. */
typedef struct {
    Variable variable;
    Node *node;
    int unknown;
} Implied;

typedef struct {
    Node *root;
    Commons *commons;
    Arena *nodes; /* the tree's, to which implied keys are added */
    Variables variables;
    Trial trial;
    Inversion inversion;
    AlongAxis *pairs;
    ARRAY(Implied) implied;
    bool has_formula_of_outcomes;
    bool has_failed;

    /* The latest trial. */
    Scenario scenario;
    Arena strings;
    Observation observation;
} Asking;

/* Leaves the solution in the tree and the trial. `asking` must stay where it is. */
void asking_solve(Asking *asking, Node *root, Arena *nodes, Commons *commons);

/* Gives the finished scenario its problem, and the claims typed as "? = ...". */
void asking_answer(Asking *asking, Builder *builder);

void asking_free(Asking *asking);

/* unknowns.c */

/* Those typed as ?, which are then given their first guesses. */
void unknowns_add_asked(Asking *asking);

/* Those left out. `model` has been read from the tree, and not yet staged. */
void unknowns_add_implied(Asking *asking, const Model *model);

/* For a bounce or a shot whose angles are asked, and whose givens fit nothing along one line. False
 * if it is neither. */
bool unknowns_add_deflection(Asking *asking);

/* Carries the unknowns into the tree. False if a formula leaves its bounds. */
bool unknowns_apply(Asking *asking);

#endif
