#include "scene/stage/balls.h"

#include "scene/plan/overlays.h"
#include "scene/stage/apparatus.h"
#include "scene/stage/arrows.h"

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

/* Discs let the grid and each other show through, as they may overlap. Other shapes hide the
 * strings and marks behind them. */
BodyColors balls_colors(const Shot *shot, const Silhouette *silhouette, double opacity)
{
    const Theme *theme = shot->theme;
    int giver = color_giver(shot, silhouette->ball);
    double size = silhouette_is_box(silhouette) ? greater(silhouette->half.x, silhouette->half.y)
                                                : silhouette->half.x;
    double solidity = lerp(1, theme->ball_opacity, ease((size - RIMMED_FROM) / RIMMED_FROM));
    Color inside = inside_color(shot->panel, giver);
    BodyColors colors = {
        .fill = color_fade(inside, opacity * solidity),
        .rim = color_fade(shot->panel->colors[giver], opacity),
        .paper = theme->background,
        .ink = color_mix(theme->background, color_mix(theme->wall, theme->text, 0.3), opacity),
        .rim_width = clamp(size / 14, 2, 4.5),
    };
    /* One that is nearly the colour of the stage is known only by its rim. */
    Color own = shot->panel->colors[giver];
    if (abs(inside.r - own.r) + abs(inside.g - own.g) + abs(inside.b - own.b) > 200) {
        colors.rim = color_fade(color_mix(own, theme->text, 0.5), opacity);
        colors.rim_width = greater(colors.rim_width, 3);
    }
    if (silhouette->shape != SHAPE_BALL || silhouette->icon != ICON_NONE) {
        colors.fill = color_mix(theme->background, inside, opacity * solidity);
        colors.rim = color_mix(theme->background, shot->panel->colors[giver], opacity);
        colors.rim_width = lesser(colors.rim_width, 3.5);
    }
    return colors;
}

static void draw_ball(const Pen *pen, const Shot *shot, int ball)
{
    const Theme *theme = shot->theme;
    Silhouette silhouette = silhouette_of(shot, ball);
    Vec2 center = silhouette.center;
    double radius = silhouette.half.x;
    if (!rect_contains(rect_grow(shot->panel->stage, radius + silhouette.half.y), center)) {
        return;
    }
    /* A freeze dims the balls that have no part in it. */
    double opacity = shot->overlay > 0 ? 1 - 0.6 * (shot->overlay - shot_frozen(shot, ball)) : 1;
    bool lit =
        shot->now->balls[ball].touching && shot->panel->scenario->model.method == METHOD_DETECT;
    BodyColors colors = balls_colors(shot, &silhouette, opacity);
    bool is_typed = shot->panel->scenario->presentation.looks.items[ball].color.a > 0 &&
                    !tracked_has_crowd(&shot->panel->tracked);
    if (panel_ball(shot->panel, ball)->fixed && silhouette.shape == SHAPE_BALL) {
        pen_disc(pen, center, radius, shot->panel->colors[ball]);
    } else if (radius < RIMMED_FROM && !silhouette.lodged && !is_typed) {
        pen_disc(pen, center, radius, lit ? theme->highlight : colors.rim);
    } else if (lit) {
        pen_circle(pen, center, radius + 5, solid_stroke(10, color_fade(theme->highlight, 0.3)));
        pen_rimmed_disc(pen, center, radius, 5,
                        color_fade(color_mix(colors.rim, theme->highlight, 0.25), 0.85),
                        theme->highlight);
    } else {
        shape_draw(pen, shot, &silhouette, colors, 1);
    }
}

/* A staple across the point of contact. Points, and icons that touch, are plainly stuck.
 */
static void draw_bond(const Pen *pen, const Shot *shot, int ball, int other)
{
    Silhouette first = silhouette_of(shot, ball);
    Silhouette second = silhouette_of(shot, other);
    Gap gap = silhouette_gap(&first, &second);
    double size = lesser(first.half.y, second.half.y);
    if (gap.distance > 0.02 * size + 0.5 || first.lodged || second.lodged ||
        ((first.icon || second.icon) &&
         (shot->panel->survey.on_one_line || panel_is_all_icons(shot->panel))) ||
        first.shape >= SHAPE_POINT || second.shape >= SHAPE_POINT) {
        return;
    }
    const Silhouette *smaller = first.half.y <= second.half.y ? &first : &second;
    Vec2 along = smaller == &first ? gap.normal : opposite(gap.normal);
    along = smaller->flat_count > 0 ? smaller->flats[0].normal : along;
    Vec2 contact = vec2_add_scaled(smaller->center, along, silhouette_face(smaller, along));
    double half = 0.3 * size;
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

/* The largest first, so that whatever is lodged in one or rides on it shows. */
static void draw_by_size(const Pen *pen, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    for (double size = INFINITY; size > 0;) {
        double next = 0;
        for (int i = 0; i < model->balls.count; i++) {
            next = model->balls.items[i].radius < size ? greater(next, model->balls.items[i].radius)
                                                       : next;
        }
        size = next;
        for (int i = model->balls.count - 1; i >= 0; i--) {
            if (model->balls.items[i].radius == size) {
                draw_ball(pen, shot, i);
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
    if (panel->scenario->model.in_pieces) {
        draw_by_size(pen, shot);
    } else {
        for (int ball = panel->scenario->model.balls.count - 1; ball >= 0; ball--) {
            draw_ball(pen, shot, ball);
        }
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
        has_arrow &= has_velocity_arrow(shot, ball) &&
                     !(shot_frozen(shot, ball) == 1 && freeze_has_lanes(shot->freeze));
        if (has_arrow && shot_ball_radius(shot, ball) >= 2 * RIMMED_FROM) {
            Color color = color_fade(arrow_color(shot, arrow_main_kind(film), ball),
                                     1 - shot->overlay + shot_frozen(shot, ball));
            pen_disc(pen, silhouette_middle(shot, ball), 0.8 * arrow_width(film), color);
        }
        /* A small one would be lost under the tail of its own arrow. */
        if (panel_icon(panel, ball) == ICON_BULLET ||
            (panel_ball(panel, ball)->shape != SHAPE_ROD &&
             shot_ball_radius(shot, ball) < 1.5 * RIMMED_FROM &&
             !tracked_has_crowd(&panel->tracked))) {
            draw_ball(pen, shot, ball);
        }
        if (panel->names_inside) {
            draw_name(pen, shot, ball);
        }
    }
    apparatus_draw_pivots(pen, shot);
    if (shot->freeze && shot->freeze->turns && !shot->freeze->has_pivot && shot->overlay > 0.5) {
        balls_draw_cross(pen, shot->theme, shot_project(shot, shot->freeze->axis));
    } else if (film->show & SHOW_CENTER_OF_MASS) {
        balls_draw_cross(pen, shot->theme, shot_project(shot, shot->now->totals.center));
    }
}
