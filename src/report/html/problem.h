/* A scenario as a problem on a page: its question, givens, answers and worked solution. Each part
 * suits any page begun with html_begin. */
#ifndef CAROM_REPORT_HTML_PROBLEM_H
#define CAROM_REPORT_HTML_PROBLEM_H

#include "report/html/page.h"
#include "report/solution/solution.h"

/* The teacher's `question`; nothing if there is none. Needs no run. */
void html_question(const Page *page);

/* What the file gives and asks, as typed and with no answer. Needs no run. */
void html_givens(const Page *page);

/* Nothing if the scenario asks nothing. Needs no run. */
void html_answers(const Page *page);

/* The symbols, the steps and each body's impulse and energy, under the heading unless it is "".
 * Returns false, having written nothing, for a scene that asks nothing and has no school method. */
bool html_solution(const Page *page, const char *heading);

#endif
