/* The parts of report.html, in the order of the page. */
#ifndef CAROM_REPORT_HTML_SECTIONS_H
#define CAROM_REPORT_HTML_SECTIONS_H

#include "report/html/page.h"

void html_style(Buffer *out);

void html_failures(const Page *page);
void html_checks(const Page *page);
void html_claims(const Page *page);
void html_ledgers(const Page *page);
void html_charts(const Page *page);
void html_collisions(const Page *page);
void html_final_state(const Page *page);

/* `expect` is a check only where the file makes claims. */
int html_check_count(const Page *page);

/* The two halves of a worked collision: the pictures, and the steps on the board. */
void html_diagrams(const Page *page, const ImpactGroup *group);
void html_board(const Page *page, const KeptGroup *kept);

/* The group that holds this row of the log if the page works it through, or NULL. */
const KeptGroup *html_worked_group(const Page *page, int64_t collision);

#endif
