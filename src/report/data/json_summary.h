/* summary.json. */
#ifndef CAROM_REPORT_DATA_JSON_SUMMARY_H
#define CAROM_REPORT_DATA_JSON_SUMMARY_H

#include "report/data/json.h"
#include "scenario/scenario.h"
#include "verify/verification.h"

/* One object: a run's summary, or for several panels the overall verdict and each one's summary. */
void json_write_summary(Json *json, const Scenario *scenarios, const Verification *panels,
                        int panel_count);

#endif
