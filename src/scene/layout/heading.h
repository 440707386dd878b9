/* Above and below the stages: the title, the clock and the caption. */
#ifndef CAROM_SCENE_LAYOUT_HEADING_H
#define CAROM_SCENE_LAYOUT_HEADING_H

#include "scene/pen.h"
#include "scene/plan/film.h"

#define FRAME_MARGIN 48.0

/* Fits the title and the captions to the film's page, and returns the room left between them. It
 * may be called again for another page. */
Rect heading_arrange(Film *film, Diagnostics *diagnostics);

/* As paragraph_fit, with a warning about `what` if it is cut short or lacks a character. */
Paragraph heading_fit(const Film *film, const char *text, TextStyle style, double width, int lines,
                      Place place, const char *what, Diagnostics *diagnostics);

/* Of the clock and the facts beside it. */
double heading_status_width(const Film *film);

void heading_draw(const Pen *pen, const Film *film, Moment moment);

#endif
