/* A verification as text for a terminal. */
#ifndef CAROM_REPORT_TERMINAL_TABLE_H
#define CAROM_REPORT_TERMINAL_TABLE_H

#include "report/terminal/grid.h"
#include "scenario/scenario.h"
#include "verify/verification.h"

/* For each panel the answers, collisions, balls, ledgers, checks and claims; then the verdict. */
void table_write(Console console, const Scenario *scenarios, const Verification *panels,
                 int panel_count);

/* The verdict in one line that starts with `name`, and a line for each thing that went wrong. */
void table_write_brief(Console console, const char *name, const Scenario *scenarios,
                       const Verification *panels, int panel_count);

#endif
