/* One law for each kind of force, held against the forces that a piece lists. A force that is due
 * and not listed breaks its law too. */
#ifndef CAROM_VERIFY_FORCE_LAWS_H
#define CAROM_VERIFY_FORCE_LAWS_H

#include "verify/tracker.h"

/* Judges the tracker's sample, and sets the arms of its supports. */
void force_laws_judge(Tracker *tracker);

/* Holds the duration, forces and squash of each pulse against the scenario. */
void force_laws_judge_pulses(const Tracker *tracker, const ImpactGroup *group);

#endif
