/* What a camera must keep in view. */
#ifndef CAROM_SCENE_CAMERA_SUBJECTS_H
#define CAROM_SCENE_CAMERA_SUBJECTS_H

#include "scene/camera/framing.h"
#include "scene/stage/arrows.h"

/* The part of the world that the balls, walls and pegs take up. */
Rect subject_action(const Panel *panel, Period period);

/* That, with the arrows. */
void subject_add_run(Subject *subject, const Film *film, const Panel *panel, Period period);

/* Only the cast with its arrows, and the floor under it. */
void subject_add_passage(Subject *subject, const Film *film, const Panel *panel, Period period);

/* Adds the mirror image of the subject about the first impact, so that a view of it leaves as much
 * room for one outcome as for another. */
void subject_balance(Subject *subject, const Panel *panel);

/* The balls of a freeze, with their arrows, the parts of those, and room for labels. */
void subject_add_freeze(Subject *subject, const Film *film, const Panel *panel,
                        const Freeze *freeze);

#endif
