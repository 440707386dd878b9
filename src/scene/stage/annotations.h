/* Which arrows, marks and labels a stage has at one moment. */
#ifndef CAROM_SCENE_STAGE_ANNOTATIONS_H
#define CAROM_SCENE_STAGE_ANNOTATIONS_H

#include "scene/stage/diagram.h"

/* Replaces what the diagram holds. */
void diagram_build(Diagram *diagram, const Shot *shot);

#endif
