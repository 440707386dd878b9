/* The terminal's tables of what happened in a run. */
#ifndef CAROM_REPORT_TERMINAL_RESULTS_H
#define CAROM_REPORT_TERMINAL_RESULTS_H

#include "report/terminal/grid.h"
#include "verify/verification.h"

/* The first rows of the log, then those that failed. */
void table_write_collisions(Console console, const Verification *result);

/* Nothing, for a scene of many balls. */
void table_write_balls(Console console, const Verification *result);

void table_write_ledgers(Console console, const Verification *result);

#endif
