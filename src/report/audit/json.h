/* An audit as JSON. Rows are written as they are judged, so the verdict comes after them. */
#ifndef CAROM_REPORT_AUDIT_JSON_H
#define CAROM_REPORT_AUDIT_JSON_H

#include "audit/audit.h"
#include "report/data/json.h"

void audit_json_begin(Json *json);
void audit_json_add(Json *json, const Audit *audit, const AuditRow *row);

/* `audit` is NULL if the file could not be read to its end. */
void audit_json_finish(Json *json, const Audit *audit);

#endif
