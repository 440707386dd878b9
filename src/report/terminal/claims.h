/* The terminal's table of the file's claims. */
#ifndef CAROM_REPORT_TERMINAL_CLAIMS_H
#define CAROM_REPORT_TERMINAL_CLAIMS_H

#include "report/terminal/grid.h"
#include "verify/verification.h"

void table_write_claims(Console console, const Verification *result);
void table_write_wrong_claims(Console console, const Verification *result);

#endif
