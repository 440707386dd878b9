/* What a film shows, and in which units. */
#ifndef CAROM_SCENE_PLAN_OVERLAYS_H
#define CAROM_SCENE_PLAN_OVERLAYS_H

#include "scene/plan/film.h"

enum {
    FEW_BALLS = 3,    /* each has room for its own numbers */
    SEVERAL_BALLS = 8 /* each has its own colour */
};

/* Sets the film's overlays, cards and gauges from its surveys. */
void overlays_choose(Film *film);

static inline bool panel_has_at_most(const Panel *panel, int balls)
{
    return panel->tracked.moving_count <= balls;
}

static inline bool panel_has_potential(const Panel *panel)
{
    Vec2 gravity = panel->scenario->model.gravity;
    return (gravity.x != 0 || (gravity.y != 0 && panel->survey.moves_in_y)) &&
           panel->scenario->presentation.video.frame == FRAME_LAB;
}

/* Only where nothing outside the balls can push on them. */
bool panel_keeps_momentum(const Panel *panel);

/* A book's problem in the plane is, rather than along the normal. */
bool panel_is_worked_in_x_and_y(const Panel *panel);

/* Labels beside many balls would always be in the way. */
static inline bool panel_may_have_names_inside(const Film *film, const Panel *panel)
{
    return film->show & SHOW_LABELS && !panel_has_at_most(panel, FEW_BALLS) &&
           film->kind != FILM_STROBE;
}

/* A crowd gets arrows only when the file asks. */
static inline bool crowd_has_arrows(const Film *film, const Panel *panel)
{
    return film->show & (SHOW_VELOCITY | SHOW_MOMENTUM) && film->video->has_show &&
           tracked_has_crowd(&panel->tracked);
}

#endif
