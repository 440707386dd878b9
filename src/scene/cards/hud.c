#include "scene/cards/hud.h"

#include "base/figure.h"
#include "scene/stage/arrows.h"
#include "scene/stage/balls.h"

#define INSET 20.0
#define PILL_HEIGHT 52.0
#define PILL_PADDING 26.0
#define PILL_TEXT 32.0
#define KEY_ROW 38.0
#define KEY_SAMPLE 56.0
#define WIDE_SQUARE 230.0
#define NARROW_SQUARE 150.0

enum {
    PHASE_COUNT = 3 /* of a freeze */
};

static const Show key_rows[] = {SHOW_VELOCITY, SHOW_MOMENTUM, SHOW_IMPULSE, SHOW_CENTER_OF_MASS};

static const char *key_text(const PictureWords *words, int row)
{
    const char *texts[] = {words->velocity, words->momentum, words->impulse, words->center_of_mass};
    return texts[row];
}

static const char *phase_name(const PictureWords *words, const Freeze *freeze, int phase)
{
    const char *names[][PHASE_COUNT] = {
        {words->just_before, words->impact, words->just_after},
        {words->before_release, words->release, words->after_release},
        {words->push_before, words->push, words->push_after},
        {words->snap_before, words->snap, words->snap_after},
    };
    ImpactKind kind = freeze->contacts[0].hit.kind;
    return names[freeze->explosion     ? 1
                 : kind == IMPACT_PUSH ? 2
                 : kind == IMPACT_SNAP ? 3
                                       : 0][phase];
}

/* Where the speed changes by itself, the heading gives it instead. */
static bool has_slow_badge(const Film *film)
{
    return film->timeline.slow_factor > 1 && !timeline_is_paced(&film->timeline) &&
           film_shows_heading(film, HEADING_SPEED);
}

/* A box leaves little room for the scale bar, and a strobe picture is for measuring. */
static double widest_square(const Film *film, const Panel *panel)
{
    bool roomy = !panel->scenario->model.has_box && film->kind != FILM_STROBE &&
                 rect_width(panel->stage) > 4 * WIDE_SQUARE;
    return roomy ? WIDE_SQUARE : NARROW_SQUARE;
}

double hud_grid_step(const Film *film, const Panel *panel, double scale)
{
    double widest = widest_square(film, panel) / scale;
    double step = figure_round_step(widest / 2);
    return step <= widest ? step : figure_round_step(widest / 2.5);
}

static Phrase stage_name(const Film *film, const Panel *panel)
{
    bool frames_differ = false;
    for (int i = 0; i < film->panel_count; i++) {
        frames_differ |= film->panels[i].scenario->presentation.video.frame !=
                         panel->scenario->presentation.video.frame;
    }
    if (!film_shows_heading(film, HEADING_PANEL)) {
        return (Phrase){""};
    }
    if (*panel->scenario->presentation.label) {
        return phrase("%s", panel->scenario->presentation.label);
    }
    if (panel->scenario->presentation.video.frame == FRAME_CENTER_OF_MASS) {
        return phrase("%s", film->words->center_of_mass_frame);
    }
    return phrase("%s", frames_differ ? film->words->lab_frame : "");
}

static Phrase slow_badge(const Film *film)
{
    return phrase("%s ×%s", film->words->slow_motion,
                  gauge_constant(MEASURE_RATIO, film->timeline.slow_factor).text);
}

static double pill_width(const Film *film, const char *text)
{
    return fonts_text_width(film->fonts, text, bold_text(PILL_TEXT)) + 2 * PILL_PADDING;
}

static double widest_badge(const Film *film, bool in_freeze)
{
    double width = has_slow_badge(film) ? pill_width(film, slow_badge(film).text) : 0;
    for (const Panel *panel = film->panels; in_freeze && panel < film->panels + film->panel_count;
         panel++) {
        for (int i = 0; i < PHASE_COUNT * panel->survey.freezes.count; i++) {
            const Freeze *freeze = &panel->survey.freezes.items[i / PHASE_COUNT];
            width =
                greater(width, pill_width(film, phase_name(film->words, freeze, i % PHASE_COUNT)));
        }
    }
    return width;
}

static Rect name_box(const Film *film, const Panel *panel)
{
    double width = lesser(pill_width(film, stage_name(film, panel).text),
                          rect_width(panel->stage) - 2 * INSET);
    return rect_at(panel->stage.min.x + INSET, panel->stage.min.y + INSET, width, PILL_HEIGHT);
}

/* In every panel, if one has no room for it beside its name. */
static bool badge_is_crowded_out(const Film *film)
{
    double badge = widest_badge(film, film->timeline.pause > 0);
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        if (name_box(film, panel).max.x + 2 * INSET + badge > panel->stage.max.x) {
            return true;
        }
    }
    return false;
}

static Rect scale_box(const Film *film, const Panel *panel)
{
    Vec2 corner = vec2_sub(panel->stage.max, vec2(INSET, INSET));
    return (Rect){vec2_sub(corner, vec2(widest_square(film, panel) + 8, 44)), corner};
}

/* Velocity arrows alone need no key. Its height is 0 if there is none. */
static Rect key_box(const Film *film, const Panel *panel)
{
    bool needed =
        film->show & (SHOW_MOMENTUM | SHOW_IMPULSE | SHOW_CENTER_OF_MASS) && panel == film->panels;
    Vec2 size = vec2(0, 0);
    for (int i = 0; needed && i < COUNT_OF(key_rows); i++) {
        if (film->show & key_rows[i]) {
            double width =
                fonts_text_width(film->fonts, key_text(film->words, i), plain_text(SMALLEST_TEXT));
            size = vec2(greater(size.x, KEY_SAMPLE + width), size.y + KEY_ROW);
        }
    }
    Rect box =
        rect_at(panel->stage.min.x + INSET, panel->stage.max.y - INSET - size.y, size.x, size.y);
    double lift =
        rect_overlaps(box, scale_box(film, panel)) ? rect_height(scale_box(film, panel)) : 0;
    return rect_at(box.min.x, box.min.y - lift, size.x, size.y);
}

static Rect badge_box(const Film *film, const Panel *panel, double width)
{
    bool named = *stage_name(film, panel).text;
    if (named && badge_is_crowded_out(film)) {
        double left = panel->stage.min.x + INSET;
        bool corner_is_free = rect_height(key_box(film, film->panels)) == 0 &&
                              left + widest_badge(film, true) + 8 < scale_box(film, panel).min.x;
        return rect_at(left,
                       corner_is_free ? panel->stage.max.y - INSET - PILL_HEIGHT
                                      : panel->stage.min.y + INSET + PILL_HEIGHT + 8,
                       width, PILL_HEIGHT);
    }
    double left = named ? panel->stage.max.x - INSET - width : panel->stage.min.x + INSET;
    return rect_at(left, panel->stage.min.y + INSET, width, PILL_HEIGHT);
}

double hud_least_height(const Film *film)
{
    return 3 * INSET + PILL_HEIGHT + rect_height(key_box(film, film->panels)) +
           rect_height(scale_box(film, film->panels));
}

Hud hud_boxes(const Film *film, const Panel *panel, bool in_freeze)
{
    Hud hud = {{scale_box(film, panel)}, 1};
    if (*stage_name(film, panel).text) {
        hud.boxes[hud.count++] = name_box(film, panel);
    }
    double badge = widest_badge(film, in_freeze);
    if (badge > 0) {
        hud.boxes[hud.count++] = badge_box(film, panel, badge);
    }
    Rect key = key_box(film, panel);
    if (rect_height(key) > 0) {
        hud.boxes[hud.count++] = key;
    }
    return hud;
}

static void draw_pill(const Pen *pen, const Theme *theme, Rect box, const char *text,
                      double opacity)
{
    if (opacity <= 0) {
        return;
    }
    pen_rect(pen, box, PILL_HEIGHT / 2, color_fade(theme->card, opacity));
    pen_rect_outline(pen, box, PILL_HEIGHT / 2,
                     solid_stroke(1.5, color_fade(theme->card_edge, opacity)));
    pen_text_within(pen, text, rect_center(box), ALIGN_CENTER, bold_text(PILL_TEXT),
                    color_fade(theme->text, opacity), rect_width(box) - PILL_PADDING);
}

static void draw_badge(const Pen *pen, const Shot *shot)
{
    const Film *film = shot->film;
    if (shot->freeze) {
        int phase = (shot->moment.change > 0) + (shot->moment.change >= 1);
        const char *name = phase_name(film->words, shot->freeze, phase);
        Rect box = badge_box(film, shot->panel, pill_width(film, name));
        draw_pill(pen, shot->theme, box, name, shot->overlay);
    } else if (shot->moment.slowed && has_slow_badge(film)) {
        Phrase text = slow_badge(film);
        draw_pill(pen, shot->theme, badge_box(film, shot->panel, pill_width(film, text.text)),
                  text.text, 1);
    }
}

/* A freeze with no lanes hides momentum arrows that stand beside velocities. */
static double key_row_opacity(const Shot *shot, Show show)
{
    bool is_second = show == SHOW_MOMENTUM && show != arrow_main_kind(shot->film);
    return is_second && !shot->panel->has_lanes ? 1 - shot->overlay : 1;
}

static void draw_key(const Pen *pen, const Shot *shot)
{
    const Film *film = shot->film;
    Rect box = key_box(film, shot->panel);
    Vec2 at = vec2(box.min.x, box.min.y + KEY_ROW / 2);
    if (rect_height(box) == 0) {
        return;
    }
    pen_rect(pen, rect_grow(box, 4), 0, color_fade(shot->theme->background, 0.85));
    for (int i = 0; i < COUNT_OF(key_rows); i++) {
        Show show = key_rows[i];
        if (!(film->show & show)) {
            continue;
        }
        double opacity = key_row_opacity(shot, show);
        if (show == SHOW_CENTER_OF_MASS) {
            balls_draw_cross(pen, shot->theme, vec2(at.x + 22, at.y));
        } else {
            int ball = shot->panel->tracked.balls[0];
            pen_arrow(pen, at, vec2(at.x + 44, at.y), 5,
                      color_fade(arrow_color(shot, show, ball), opacity));
        }
        pen_text(pen, key_text(film->words, i), vec2(at.x + KEY_SAMPLE, at.y), ALIGN_LEFT,
                 plain_text(SMALLEST_TEXT), color_fade(shot->theme->muted, opacity));
        at.y += KEY_ROW;
    }
}

static void draw_scale_bar(const Pen *pen, const Shot *shot)
{
    Camera camera = shot->camera;
    double step = camera.next_share < 0.5 ? camera.grid : camera.next_grid;
    Color color = color_fade(shot->theme->muted, fabs(2 * camera.next_share - 1));
    Rect box = scale_box(shot->film, shot->panel);
    Vec2 right = vec2(box.max.x - 4, box.max.y - 4);
    Vec2 left = vec2(right.x - step * camera.scale, right.y);
    if (left.x < box.min.x - INSET) {
        return; /* for a moment, in a deep zoom */
    }
    Vec2 bracket[] = {{left.x, left.y - 8}, left, right, {right.x, right.y - 8}};
    pen_polyline(pen, bracket, COUNT_OF(bracket), solid_stroke(3, color));
    Phrase text = gauge_constant(MEASURE_LENGTH, step);
    double half = fonts_text_width(pen->fonts, text.text, plain_text(SMALLEST_TEXT)) / 2;
    Vec2 anchor = vec2(lesser((left.x + right.x) / 2, box.max.x - half), box.min.y + 14);
    pen_rect(pen, rect_around(anchor, vec2(half + 4, 16)), 0,
             color_fade(shot->theme->background, 0.85));
    pen_text(pen, text.text, anchor, ALIGN_CENTER, plain_text(SMALLEST_TEXT), color);
}

void hud_draw(const Pen *pen, const Shot *shot)
{
    Phrase name = stage_name(shot->film, shot->panel);
    if (*name.text) {
        draw_pill(pen, shot->theme, name_box(shot->film, shot->panel), name.text, 1);
    }
    draw_badge(pen, shot);
    draw_key(pen, shot);
    draw_scale_bar(pen, shot);
}
