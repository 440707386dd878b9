/* Where each label stands through a clip. Its bearing is planned some seconds ahead, as the path of
 * least crowding and least movement, so it glides out of the way before anything reaches it. */
#ifndef CAROM_SCENE_LAYOUT_LABELS_H
#define CAROM_SCENE_LAYOUT_LABELS_H

#include "scene/stage/diagram.h"

/* Where a label stands. The outer rings are for one that finds no room close to its anchor. */
typedef struct {
    double bearing; /* counts steps round the anchor, and may lie between two */
    double ring;    /* likewise */
} Spot;

LabelPlan *label_plan_create(const Film *film, const Panel *panel);
void label_plan_destroy(LabelPlan *plan);

/* Plans as far ahead as it must. The result depends only on the time. */
Status label_plan_spots(LabelPlan *plan, double video_time, Spot spots[LABEL_COUNT],
                        Diagnostics *diagnostics);

/* Draws each label at its spot. One that has no clear place fades out instead of overlapping. */
void labels_draw(const Pen *pen, const Shot *shot, const Diagram *diagram,
                 const Spot spots[LABEL_COUNT]);

/* For a picture that never moves: each in turn takes the best place that is left. */
void labels_draw_still(const Pen *pen, const Shot *shot, const Diagram *diagram);

#endif
