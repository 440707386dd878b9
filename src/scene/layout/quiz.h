/* The band of a quiz: its question, choices and countdown, and later the right choice. */
#ifndef CAROM_SCENE_LAYOUT_QUIZ_H
#define CAROM_SCENE_LAYOUT_QUIZ_H

#include "scene/plan/film.h"

/* Takes the band from the bottom of `room`, and returns the rest. */
Rect quiz_arrange(Film *film, Rect room, Diagnostics *diagnostics);
void quiz_free(QuizBand *band);

void quiz_draw(const Pen *pen, const Film *film, Moment moment);

#endif
