/* collisions.csv: one row for each impact. */
#ifndef CAROM_REPORT_DATA_CSV_LOG_H
#define CAROM_REPORT_DATA_CSV_LOG_H

#include "report/data/csv_file.h"
#include "scenario/scenario.h"
#include "verify/verification.h"

CsvFile *csv_log_create(CsvTarget target);
void csv_log_add(CsvFile *log, const Scenario *scenario, const ImpactGroup *group,
                 const Assessment *assessment);

#endif
