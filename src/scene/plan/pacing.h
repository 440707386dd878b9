/* Playback speeds at which every part of a run can be watched. */
#ifndef CAROM_SCENE_PLAN_PACING_H
#define CAROM_SCENE_PLAN_PACING_H

#include "scene/plan/film.h"

/* Simulated seconds per video second: the file's own, or one that suits the run as a whole. */
double pacing_steady_speed(const Scenario *scenario);

/* For the approach of a quiz, which is all that its scenario holds. */
double pacing_approach_speed(const Scenario *scenario);

/* Once the panels are surveyed: lets go of balls that are far too fast to keep in view, and gives a
 * speed of its own to each phase that would be over in a blink. */
void pacing_choose_phases(Film *film);

/* For a hold that lasts. */
double pacing_contact_speed(const Timeline *timeline, const Hold *hold);

#endif
