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

/* With the unit that a bare number has, and the number that "elastic" or "moon" stands for. */
Label given_as_typed(const Variable *variable);

/* That bodies stick, or bounce elastically by default, is a given too, though it is no variable.
 * "" if there is nothing to add. */
const char *page_kind_of_collision(const Page *page);

/* As tiles, or as a line each; nothing if the scenario asks nothing. Neither needs a run. */
void html_answer_tiles(const Page *page, bool judges_claims);
void html_answer_lines(const Page *page);

/* The symbols, the steps and each body's impulse and energy, under the heading unless it is "".
 * Returns false, having written nothing, for a scene that asks nothing and has no school method. */
bool html_solution(const Page *page, const char *heading);

/* "Speed of Rifle, after". `joined` has bit 1 << i for each ball of the same body, or is 0. */
Label page_meaning_name(const Page *page, Meaning meaning, unsigned joined);
Label page_variable_name(const Page *page, const Variable *variable);

/* What may follow an answer: the sense of a spin, or a pair's size and direction. */
Label answer_aside(const SolutionWords *words, const Variable *variable);
const char *direction_word(const SolutionWords *words, Vec2 along_axis);

/* Opens a table of names and values. */
void html_begin_givens(Buffer *out, const char *heading);

#endif
