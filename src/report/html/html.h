/* report.html: one page that needs no network, no script and no other file. */
#ifndef CAROM_REPORT_HTML_HTML_H
#define CAROM_REPORT_HTML_HTML_H

#include "scenario/scenario.h"
#include "verify/verification.h"

/* Appends the page for one run, or for all the panels of a comparison. Its size has a bound that
 * depends only on the number of panels. */
void html_write_report(Buffer *page, const Scenario *scenarios, const Verification *panels,
                       int panel_count);

#endif
