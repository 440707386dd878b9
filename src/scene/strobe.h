/* A multiple exposure for worksheets: every ball at equal intervals, on a grid to measure by. */
#ifndef CAROM_SCENE_STROBE_H
#define CAROM_SCENE_STROBE_H

#include "scene/pen.h"
#include "scene/plan/film.h"

/* For a film of kind FILM_STROBE. The flashes stop at the simulated time `duration`. */
Status strobe_draw(const Pen *pen, Film *film, double duration, Diagnostics *diagnostics);

#endif
