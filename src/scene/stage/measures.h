/* What a ruler and a protractor would be put to: how far a ball skids, rises, swings or drops. */
#ifndef CAROM_SCENE_STAGE_MEASURES_H
#define CAROM_SCENE_STAGE_MEASURES_H

#include "scene/stage/diagram.h"

void measures_add(Diagram *diagram, const Shot *shot);

/* Whether a tracked ball leaves marks where it slides. */
bool skids(const Panel *panel, int ball);
void skids_draw(const Pen *pen, const Shot *shot);

/* Marks the length between two points, `offset` to one side, and returns a label that likes the far
 * side of it. */
Label measures_add_length(Diagram *diagram, const Shot *shot, Vec2 from, Vec2 to, Vec2 offset,
                          Phrase text, double opacity);

/* The height, in metres, through which a ball will fall from where it starts. */
Label measures_add_drop(Diagram *diagram, const Shot *shot, const Silhouette *ball, double drop,
                        Phrase text);

/* "h = 6.30 cm", in the unit of the problem's variable if it has one, or "h = ?" while that is a
 * secret. `largest` fixes the decimals. */
Phrase measures_text(const Shot *shot, const char *symbol, const Variable *variable,
                     Measure measure, double value, double largest);

#endif
