/* Drawing one ball of any shape, with its icon. */
#ifndef CAROM_SCENE_STAGE_SHAPES_H
#define CAROM_SCENE_STAGE_SHAPES_H

#include "scene/stage/silhouette.h"

/* The largest place within an unsquashed silhouette that suits its icon. */
Placement icon_place(const Shot *shot, const Silhouette *silhouette);

/* `flattening` scales its height, for the rows of a strobe picture. */
void shape_draw(const Pen *pen, const Shot *shot, const Silhouette *silhouette, BodyColors colors,
                double flattening);

#endif
