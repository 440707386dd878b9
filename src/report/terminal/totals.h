/* The terminal's tables of the whole run: each ball's start and end, and the ledgers. */
#ifndef CAROM_REPORT_TERMINAL_TOTALS_H
#define CAROM_REPORT_TERMINAL_TOTALS_H

#include "report/terminal/grid.h"
#include "verify/verification.h"

/* Writes nothing for a crowd. */
void table_write_balls(Console console, const Verification *result);

void table_write_ledgers(Console console, const Verification *result);

#endif
