/* What a teacher should hear about a run even though no check fails. */
#ifndef CAROM_RUN_WARNINGS_H
#define CAROM_RUN_WARNINGS_H

#include "base/diagnostics.h"
#include "verify/verification.h"

void warnings_give(const Verification *result, Diagnostics *diagnostics);

#endif
