/* Putting the world's bodies and contacts to the solver. */
#ifndef CAROM_SIM_IMPACT_ASSEMBLY_H
#define CAROM_SIM_IMPACT_ASSEMBLY_H

#include "sim/detect/contact.h"

void assembly_begin(World *world);

/* The solver's number for the collider's body, which is added with its present velocity if new. */
int assembly_body(World *world, int collider);

/* A row for solver_add_row, with its bodies added. */
SolverRow assembly_row(World *world, const Contact *contact, double parting);

#endif
