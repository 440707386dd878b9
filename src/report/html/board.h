/* The steps of a worked collision. Each is a sentence and then lines of algebra. The numbers in
 * the algebra are worked out afresh from the state before the collision. */
#ifndef CAROM_REPORT_HTML_BOARD_H
#define CAROM_REPORT_HTML_BOARD_H

#include "report/html/page.h"

/* A step is a list item. HTML lets the next item or the end of the list close it. */
#define STEP(page, ...) (WRITE((page)->out, "<li>"), ELEMENT((page)->out, "p", __VA_ARGS__))
#define ALGEBRA(page, ...) ELEMENT((page)->out, "div class=\"algebra\"", __VA_ARGS__)

/* A number inside a formula, in brackets if it is negative or has a power of ten. Otherwise the
 * square of 1.5×10⁶ would read as 1.5×10⁶². */
#define TERM(value) html_term(value).text
Label html_term(double value);

/* One impact of lone balls with each other or with a wall: the textbook cases. */
void html_board_pair(const Page *page, const ImpactGroup *group);

void html_board_stick(const Page *page, const KeptGroup *kept);

static inline const Ball *html_ball_of(const Page *page, const ImpactBall *state)
{
    return &page->model->balls.items[state->ball];
}

/* The fastest that any ball of the group moves, before or after. */
double html_group_speed(const ImpactGroup *group);

/* (1, 0) or (0, 1) if the group's contacts and velocities all lie along that axis; otherwise zero.
 * Such a group is worked with signed numbers, as books do. */
Vec2 html_group_axis(const ImpactGroup *group);

/* A signed number along the group's axis if it has one, and otherwise a pair. */
Label html_group_vector(const ImpactGroup *group, Vec2 vector, double scale);

#endif
