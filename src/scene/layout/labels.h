/* Where each label stands through a clip. Its bearing is planned some seconds ahead, as the path of
 * least crowding and least movement, so it glides out of the way before anything reaches it. */
#ifndef CAROM_SCENE_LAYOUT_LABELS_H
#define CAROM_SCENE_LAYOUT_LABELS_H

#include "scene/layout/placement.h"

LabelPlan *label_plan_create(const Film *film, const Panel *panel);
void label_plan_destroy(LabelPlan *plan);

/* Plans as far ahead as it must. The result depends only on the time. */
Status label_plan_spots(LabelPlan *plan, double video_time, Spot spots[LABEL_COUNT],
                        Diagnostics *diagnostics);

#endif
