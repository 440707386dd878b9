#include "scene/stage/trails.h"

#include "scene/plan/overlays.h"
#include "scene/stage/measures.h"

/* Dots come at equal times, so their spacing shows speed. In a crowd the path itself is the point,
 * and is drawn as a line that lasts. */
#define DOTS_PER_SECOND 10.0
#define FEWEST_DOTS_PER_SECOND 2.5
#define DOT_SPACING 18.0 /* the least, at the top speed, so that dots do not run together */
#define PATH_POINTS_PER_SECOND 30.0

enum {
    WHOLE_TRAIL = 200,
    LONG_TRAIL = 30,
    SHORT_TRAIL = 12,
    PATH_POINTS = 900
};

static bool draws_paths(const Panel *panel)
{
    return tracked_has_crowd(&panel->tracked);
}

static double trail_interval(const Film *film, const Panel *panel)
{
    double second = film->timeline.speed;
    if (draws_paths(panel)) {
        return second / PATH_POINTS_PER_SECOND;
    }
    return clamp(DOT_SPACING / (panel->survey.top_tracked_speed * panel->home.scale),
                 second / DOTS_PER_SECOND, second / FEWEST_DOTS_PER_SECOND);
}

/* In the open, paths seldom cross, and the whole of each is worth seeing. */
static int trail_length(const Panel *panel)
{
    if (draws_paths(panel)) {
        return PATH_POINTS;
    }
    if (!panel_has_at_most(panel, FEW_BALLS)) {
        return SHORT_TRAIL;
    }
    return panel->scenario->model.has_box ? LONG_TRAIL : WHOLE_TRAIL;
}

ReplaySettings trails_replay_settings(const Film *film, const Panel *panel)
{
    ReplaySettings settings = {.scenario = panel->scenario, .tracked = &panel->tracked};
    if (film->show & SHOW_TRAILS && panel->tracked.count > 0) {
        settings.trail_interval = trail_interval(film, panel);
        settings.trail_length = trail_length(panel);
    }
    return settings;
}

/* Slot -1 is the centre of mass. */
static Vec2 trail_point_of(const Shot *shot, const TrailPoint *trail_point, int slot)
{
    return shot_project(shot, slot < 0 ? trail_point->center : trail_point->balls[slot]);
}

static Vec2 head_of(const Shot *shot, int slot)
{
    return slot < 0 ? shot_project(shot, shot->now->totals.center)
                    : shot_ball_center(shot, shot->panel->tracked.balls[slot]);
}

static void draw_path(const Pen *pen, const Shot *shot, int slot, Color color)
{
    Vec2 points[PATH_POINTS + 1];
    int count = 0;
    points[count++] = head_of(shot, slot);
    const TrailPoint *trail_point = NULL;
    for (int age = 0; (trail_point = replay_trail_point(shot->replay, age)); age++) {
        points[count++] = trail_point_of(shot, trail_point, slot);
    }
    pen_polyline(pen, points, count, (Stroke){3, color, .round_caps = true});
}

static void draw_dots(const Pen *pen, const Shot *shot, int slot, Color color)
{
    ReplaySettings settings = trails_replay_settings(shot->film, shot->panel);
    double lifetime = settings.trail_interval * settings.trail_length;
    double fading_share = settings.trail_length == WHOLE_TRAIL ? 0.2 : 1;
    Vec2 head = head_of(shot, slot);
    int ball = slot >= 0 ? shot->panel->tracked.balls[slot] : -1;
    if (ball >= 0 && panel_ball(shot->panel, ball)->pivot != PIVOT_NONE) {
        return;
    }
    /* Skid marks take over from the dots, as do those of what it sticks in. */
    bool stops_at_impact =
        ball >= 0 && (skids(shot->panel, ball) || carrier_of(shot, ball).ball != ball);
    const TrailPoint *trail_point = NULL;
    for (int age = 0; (trail_point = replay_trail_point(shot->replay, age)); age++) {
        Vec2 dot = trail_point_of(shot, trail_point, slot);
        /* Fading in coarse steps lets most dots stay the same from one frame to the next. */
        double left = 1 - (shot->now->time - trail_point->time) / lifetime;
        double freshness = ceil(12 * lesser(left / fading_share, 1)) / 12;
        bool is_spared =
            stops_at_impact && trail_point->time > shot->panel->survey.departures[slot].time;
        if (vec2_distance(dot, head) >= 1 && !is_spared) {
            pen_disc(pen, dot, slot < 0 ? 2.5 : 4,
                     color_fade(color, lerp(0.85, 0.35, shot->overlay) * freshness));
        }
    }
}

void trails_draw(const Pen *pen, const Shot *shot)
{
    const Panel *panel = shot->panel;
    if (!(shot->film->show & SHOW_TRAILS)) {
        return;
    }
    for (int slot = shot->film->show & SHOW_CENTER_OF_MASS ? -1 : 0; slot < panel->tracked.count;
         slot++) {
        Color color = slot < 0 ? shot->theme->text : panel->colors[panel->tracked.balls[slot]];
        (draws_paths(panel) ? draw_path : draw_dots)(pen, shot, slot, color);
    }
}
