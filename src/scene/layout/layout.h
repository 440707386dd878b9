/* Dividing the frame among stages and cards. */
#ifndef CAROM_SCENE_LAYOUT_LAYOUT_H
#define CAROM_SCENE_LAYOUT_LAYOUT_H

#include "scene/plan/film.h"

/* Takes the arrangement that shows the action largest. Cards that cannot fit are taken out of the
 * film, with a warning if the file asked for them. */
void layout_arrange(Film *film, Diagnostics *diagnostics);

#endif
