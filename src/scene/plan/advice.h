/* Telling the user where a clip will not be what the file or the command meant. */
#ifndef CAROM_SCENE_PLAN_ADVICE_H
#define CAROM_SCENE_PLAN_ADVICE_H

#include "scene/plan/film.h"

/* Once the panels are surveyed: whether the collisions to stop at happen. */
Status advice_check_featured(const Film *film, Diagnostics *diagnostics);

/* Once the length and the focus are known: what will be hard to see. */
void advice_warn(const Film *film, Diagnostics *diagnostics);

#endif
