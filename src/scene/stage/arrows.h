/* How long the arrows on a stage are, and where they start. */
#ifndef CAROM_SCENE_STAGE_ARROWS_H
#define CAROM_SCENE_STAGE_ARROWS_H

#include "scene/plan/shot.h"

#define BESIDE_VELOCITY 20.0  /* a momentum arrow stands this far from its parallel */
#define DIRECTION_LENGTH 36.0 /* of the open arrow of a ball too slow for its own to show */
#define NAME_RADIUS 20.0      /* of the room for a name on a ball */

/* Where the arrows of balls on one line run, to the side of it. */
typedef struct {
    Vec2 side;     /* a unit vector on the picture */
    double radius; /* metres: the most that they must clear, from a ball's centre */
} Lanes;

/* The kind of arrow that labels measure and a freeze splits: velocity, unless only momentum shows.
 */
Show arrow_main_kind(const Film *film);

/* On the picture, for SHOW_VELOCITY or SHOW_MOMENTUM. */
Vec2 arrow_vector(const Film *film, Show kind, const Ball *ball, Vec2 velocity);
Vec2 arrow_of_impulse(const Film *film, Vec2 impulse);

/* From the centre of a ball that bears its name to the tail of its arrow, which starts clear of it.
 */
Vec2 arrow_clear_of_name(Vec2 arrow);

/* Its length in words, such as "2.15 m/s" or "at rest". */
Phrase arrow_reading(const Film *film, Show kind, const Ball *ball, double speed);

/* That of a ball's main arrow as it was at `time`: "v = ?" while it is a secret, and with more
 * decimals for one that is far slower than the rest. */
Phrase arrow_reading_of(const Shot *shot, int ball, double speed, double time);

/* What turns on a pivot goes nowhere, so its spin is shown instead. */
static inline bool has_velocity_arrow(const Shot *shot, int ball)
{
    return panel_ball(shot->panel, ball)->pivot == PIVOT_NONE;
}

Color arrow_color(const Shot *shot, Show kind, int ball);
double arrow_width(const Film *film);

Lanes lanes_of_panel(const Panel *panel);
Lanes lanes_of_freeze(const Panel *panel, const Freeze *freeze);

/* Points from the edge of the largest ball. */
double lane_distance(const Film *film, int lane, Show kind);

static inline bool freeze_has_lanes(const Freeze *freeze)
{
    return freeze->head_on && freeze->ball_count > 1;
}

/* A ball's lane in a head-on freeze, on a stage that has none of its own. */
int lane_in_freeze(const Freeze *freeze, int ball);

/* Balls share a lane if their arrows never meet at this scale. */
void lanes_assign(const Film *film, Panel *panel, double scale);

#endif
