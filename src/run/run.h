/* Runs a scenario through the simulator and the verifier. Touches no file. */
#ifndef CAROM_RUN_RUN_H
#define CAROM_RUN_RUN_H

#include "run/observer.h"

/* A failed check is still STATUS_OK. The scenario must outlive the result, which needs
 * verification_free only after STATUS_OK. */
Status run_verify(Verification *result, const Model *model, const Claims *claims,
                  RunObserver observer, Diagnostics *diagnostics);

#endif
