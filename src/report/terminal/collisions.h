/* The terminal's table of collisions: the first rows of the log, then those that failed. */
#ifndef CAROM_REPORT_TERMINAL_COLLISIONS_H
#define CAROM_REPORT_TERMINAL_COLLISIONS_H

#include "report/terminal/grid.h"
#include "verify/verification.h"

void table_write_collisions(Console console, const Verification *result);

#endif
