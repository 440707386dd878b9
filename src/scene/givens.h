/* The "before" diagram of a worksheet: the bodies ahead of their first impact, with what the
 * problem gives and "?" for what it asks. It has no scale to measure an answer by. */
#ifndef CAROM_SCENE_GIVENS_H
#define CAROM_SCENE_GIVENS_H

#include "scene/pen.h"
#include "scene/plan/film.h"

/* For a strobe film of a question, which it lays out afresh and leaves fit only to be freed. The
 * picture is `width` pixels wide and as tall as it needs. `marks` may be NULL. */
Status givens_draw(Film *film, int width, Picture *picture, Marks *marks, Diagnostics *diagnostics);

#endif
