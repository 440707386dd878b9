/* Putting a whole picture together. */
#ifndef CAROM_SCENE_COMPOSITION_H
#define CAROM_SCENE_COMPOSITION_H

#include "scene/pen.h"
#include "scene/plan/film.h"

/* Empties the picture and gives a pen for it. `marks` may be NULL. */
Pen composition_begin(const Film *film, Picture *picture, Marks *marks);

Status composition_draw(const Pen *pen, Film *film, Moment moment, Diagnostics *diagnostics);

#endif
