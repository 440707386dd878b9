/* scenario.yaml: a measured collision as a scene for `carom render`. */
#ifndef CAROM_REPORT_AUDIT_REPLAY_H
#define CAROM_REPORT_AUDIT_REPLAY_H

#include "report/audit/table.h"
#include "words/language.h"

/* Whether its bodies met or burst apart in a way that a scene can repeat. */
bool replay_is_possible(const KeptRow *row);

void replay_write(Buffer *out, const KeptRow *row, const Audit *audit, Language language);

#endif
