#include "scene/stage/balls.h"

#include "scene/plan/overlays.h"
#include "scene/stage/arrows.h"
#include "scene/stage/diagram.h"

#define RIMMED_FROM 9.0   /* a smaller ball is a plain dot */
#define INITIAL_SIZE 32.0 /* of a name that is one letter */

enum {
    BONDS_DRAWN_UP_TO = 300 /* balls, since every pair is tried */
};

/* A ball of the crowd takes the colour of the body that it has stuck to. */
static int color_giver(const Shot *shot, int ball)
{
    const Panel *panel = shot->panel;
    int body = shot->now->balls[ball].body;
    bool own =
        body == ball || tracked_find(&panel->tracked, ball) >= 0 || panel_ball(panel, ball)->fixed;
    return own ? ball : body;
}

/* Inside its rim a ball keeps the colour that was typed, even if that is the background's. */
static Color inside_color(const Panel *panel, int ball)
{
    Color typed = panel->scenario->presentation.looks.items[ball].color;
    return typed.a > 0 ? typed : panel->colors[ball];
}

static void draw_ball(const Pen *pen, const Shot *shot, int ball)
{
    const Theme *theme = shot->theme;
    Vec2 center = shot_ball_center(shot, ball);
    double radius = shot_ball_radius(shot, ball);
    if (!rect_contains(rect_grow(shot->panel->stage, radius), center)) {
        return;
    }
    /* A freeze dims the balls that have no part in it. */
    double opacity = shot->overlay > 0 ? 1 - 0.6 * (shot->overlay - shot_frozen(shot, ball)) : 1;
    bool lit =
        shot->now->balls[ball].touching && shot->panel->scenario->model.method == METHOD_DETECT;
    int giver = color_giver(shot, ball);
    Color color = color_fade(shot->panel->colors[giver], opacity);
    if (panel_ball(shot->panel, ball)->fixed) {
        pen_disc(pen, center, radius, shot->panel->colors[ball]);
    } else if (radius < RIMMED_FROM) {
        pen_disc(pen, center, radius, lit ? theme->highlight : color);
    } else if (lit) {
        pen_circle(pen, center, radius + 5, solid_stroke(10, color_fade(theme->highlight, 0.3)));
        pen_rimmed_disc(pen, center, radius, 5,
                        color_fade(color_mix(color, theme->highlight, 0.25), 0.85),
                        theme->highlight);
    } else {
        Color inside = color_fade(inside_color(shot->panel, giver), opacity);
        double solidity = lerp(1, theme->ball_opacity, ease((radius - RIMMED_FROM) / RIMMED_FROM));
        pen_rimmed_disc(pen, center, radius, clamp(radius / 14, 2, 4.5),
                        color_fade(inside, solidity), color);
    }
}

/* A staple across the point of contact. */
static void draw_bond(const Pen *pen, const Shot *shot, int ball, int other)
{
    Vec2 center = shot_ball_center(shot, ball);
    Vec2 along = vec2_unit(vec2_sub(shot_ball_center(shot, other), center));
    Vec2 contact = vec2_add_scaled(center, along, shot_ball_radius(shot, ball));
    double half = 0.3 * lesser(shot_ball_radius(shot, ball), shot_ball_radius(shot, other));
    pen_line(pen, vec2_add_scaled(contact, along, -half), vec2_add_scaled(contact, along, half),
             (Stroke){clamp(0.8 * half, 1.5, 16), shot->theme->wall, .round_caps = true});
}

static void draw_bonds(const Pen *pen, const Shot *shot)
{
    const BallState *states = shot->now->balls;
    for (int ball = 0; ball < shot->panel->scenario->model.balls.count; ball++) {
        for (int other = states[ball].body; other < ball; other++) {
            double reach =
                panel_ball(shot->panel, ball)->radius + panel_ball(shot->panel, other)->radius;
            if (states[other].body == states[ball].body &&
                vec2_distance(states[ball].position, states[other].position) <= 1.01 * reach) {
                draw_bond(pen, shot, ball, other);
            }
        }
    }
}

static void draw_crowd_arrows(const Pen *pen, const Shot *shot)
{
    const Panel *panel = shot->panel;
    Show kind = arrow_main_kind(shot->film);
    double width = clamp(shot->film->longest_arrow / 25, 1.2, 4);
    for (int i = 0; i < panel->scenario->model.balls.count; i++) {
        if (!panel_ball(panel, i)->fixed && tracked_find(&panel->tracked, i) < 0) {
            Vec2 tail = shot_ball_center(shot, i);
            Vec2 arrow =
                arrow_vector(shot->film, kind, panel_ball(panel, i), shot_velocity(shot, i));
            pen_arrow(pen, tail, vec2_add(tail, arrow), width,
                      color_fade(arrow_color(shot, kind, i), 0.8 * (1 - shot->overlay)));
        }
    }
}

void balls_draw(const Pen *pen, const Shot *shot)
{
    const Panel *panel = shot->panel;
    for (int ball = panel->scenario->model.balls.count - 1; ball >= 0; ball--) {
        draw_ball(pen, shot, ball);
    }
    if (panel->tracked.can_stick && panel_has_at_most(panel, BONDS_DRAWN_UP_TO)) {
        draw_bonds(pen, shot);
    }
    if (crowd_has_arrows(shot->film, panel)) {
        draw_crowd_arrows(pen, shot);
    }
}

/* In a freeze the name makes way for short arrows, if a label can take over. */
static void draw_name(const Pen *pen, const Shot *shot, int ball)
{
    bool labelled = shot->freeze && shot->freeze->ball_count <= LABELLED_IN_FREEZE;
    double opacity = 1 - (labelled ? shot->overlay : 0);
    Vec2 center = shot_ball_center(shot, ball);
    if (opacity > 0 && rect_contains(rect_grow(shot->panel->stage, -NAME_RADIUS), center)) {
        /* Balls that pass through each other may cover each other's names. */
        Pen unmarked = *pen;
        unmarked.marks = NULL;
        const Theme *theme = shot->theme;
        Color fill =
            color_mix(theme->background, inside_color(shot->panel, ball), theme->ball_opacity);
        pen_disc(pen, center, NAME_RADIUS, color_fade(fill, opacity));
        pen_text(&unmarked, panel_ball(shot->panel, ball)->name, center, ALIGN_CENTER,
                 bold_text(panel_ball(shot->panel, ball)->name[1] ? SMALLEST_TEXT : INITIAL_SIZE),
                 color_fade(theme->text, opacity));
    }
}

void balls_draw_cross(const Pen *pen, const Theme *theme, Vec2 center)
{
    pen_rimmed_disc(pen, center, 12, 2.5, theme->background, theme->text);
    pen_line(pen, vec2(center.x - 11, center.y), vec2(center.x + 11, center.y),
             solid_stroke(2.5, theme->text));
    pen_line(pen, vec2(center.x, center.y - 11), vec2(center.x, center.y + 11),
             solid_stroke(2.5, theme->text));
}

void balls_draw_centers(const Pen *pen, const Shot *shot)
{
    const Film *film = shot->film;
    const Panel *panel = shot->panel;
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        int ball = panel->tracked.balls[slot];
        bool has_arrow = !panel->has_lanes && film->show & (SHOW_VELOCITY | SHOW_MOMENTUM);
        if (has_arrow && shot_ball_radius(shot, ball) >= 2 * RIMMED_FROM) {
            Color color = color_fade(arrow_color(shot, arrow_main_kind(film), ball),
                                     1 - shot->overlay + shot_frozen(shot, ball));
            pen_disc(pen, shot_ball_center(shot, ball), 0.8 * arrow_width(film), color);
        }
        if (panel->names_inside) {
            draw_name(pen, shot, ball);
        }
    }
    if (film->show & SHOW_CENTER_OF_MASS) {
        balls_draw_cross(pen, shot->theme, shot_project(shot, shot->now->totals.center));
    }
}
