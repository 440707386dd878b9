/* trajectory.csv: where every moving ball is, at even intervals. */
#ifndef CAROM_REPORT_DATA_TRAJECTORY_H
#define CAROM_REPORT_DATA_TRAJECTORY_H

#include "model/impact.h"
#include "report/data/csv_file.h"
#include "scenario/scenario.h"

CsvFile *trajectory_create(CsvTarget target);
void trajectory_add(CsvFile *trajectory, const Scenario *scenario, double time,
                    const BallState *states);

#endif
