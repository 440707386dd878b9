/* The terminal's table of the checks on the physics, and what broke where. */
#ifndef CAROM_REPORT_TERMINAL_CHECKS_H
#define CAROM_REPORT_TERMINAL_CHECKS_H

#include "report/terminal/grid.h"
#include "verify/verification.h"

void table_write_checks(Console console, const Verification *result);

/* A line for each check that failed. */
void table_write_failures(Console console, const Verification *result);

#endif
