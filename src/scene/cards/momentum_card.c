/* The total momentum: as a number, and as the balls' arrows laid tip to tail. */
#include "scene/cards/cards.h"
#include "scene/plan/overlays.h"

#define FIGURES_WIDTH 176.0
#define FIGURES_HEIGHT 110.0
#define ROW_SPACING 26.0
#define FLAT_SPREAD 40.0 /* how far a chain in the plane may fan out while it lies flat */

/* Each tracked ball, and then the crowd as one. */
typedef struct {
    Vec2 parts[TRACKED_LIMIT + 1];
    int count;
} Chain;

static Chain chain_of(const Panel *panel, const Vec2 *velocities, Vec2 total)
{
    Chain chain = {0};
    for (; chain.count < panel->tracked.count; chain.count++) {
        chain.parts[chain.count] = vec2_scale(
            velocities[chain.count], panel_ball(panel, panel->tracked.balls[chain.count])->mass);
        total = vec2_sub(total, chain.parts[chain.count]);
    }
    if (panel->tracked.count > 0 && tracked_has_crowd(&panel->tracked)) {
        chain.parts[chain.count++] = total;
    }
    return chain;
}

Rect momentum_diagram_reach(const Film *film, const Panel *panel)
{
    const Survey *survey = &panel->survey;
    Rect reach = {{0, 0}, {0, 0}};
    int known = film_known_samples(film, panel);
    for (int sample = 0; sample < known; sample++) {
        Vec2 velocities[TRACKED_LIMIT] = {0};
        for (int slot = 0; slot < panel->tracked.count; slot++) {
            velocities[slot] = survey_pose(survey, &panel->tracked, sample, slot)->velocity;
        }
        Vec2 total = survey->samples.items[sample].totals.momentum;
        Chain chain = chain_of(panel, velocities, total);
        Vec2 tip = vec2(0, 0);
        for (int i = 0; i < chain.count; i++) {
            tip = vec2_add(tip, chain.parts[i]);
            reach = rect_include(reach, tip);
        }
        reach = rect_include(reach, total);
    }
    return reach;
}

/* Along one axis it has a sign; otherwise it is the size. */
static double total_momentum(const Shot *shot, const Snapshot *snapshot)
{
    const Survey *survey = &shot->panel->survey;
    Vec2 total = snapshot->totals.momentum;
    return survey_has_one_axis(survey) ? vec2_dot(total, survey_first_axis(survey))
                                       : vec2_length(total);
}

static bool total_is_secret(const Shot *shot)
{
    return shot_hides(shot, -1, SECRET_MOMENTUM | SECRET_DIRECTION);
}

static Color total_color(const Shot *shot)
{
    const Gauge *gauge = &shot->film->gauges.momentum;
    return color_fade(shot->theme->text,
                      shot_number_opacity(shot,
                                          gauge_number(gauge, total_momentum(shot, shot->before)),
                                          gauge_number(gauge, total_momentum(shot, shot->after))));
}

/* A unit vector across the chain, which shrinks to nothing as the chain opens out of a line. */
static Vec2 across_flat_chain(const Chain *chain, double scale)
{
    Vec2 longest = vec2(0, 0);
    for (int i = 0; i < chain->count; i++) {
        longest = vec2_length(chain->parts[i]) > vec2_length(longest) ? chain->parts[i] : longest;
    }
    Vec2 across = vec2_perp(line_direction(vec2_unit(longest)));
    double opening = 0;
    for (int i = 0; i < chain->count; i++) {
        opening = greater(opening, fabs(vec2_dot(chain->parts[i], across)) * scale);
    }
    return flipped(across, ease(opening / ROW_SPACING) - 1);
}

static double scale_to_fit(Rect reach, Rect room, Vec2 spread)
{
    return lesser((rect_width(room) - fabs(spread.x)) / rect_width(reach),
                  (rect_height(room) - fabs(spread.y)) / rect_height(reach));
}

static Rect shared_reach(const Film *film)
{
    Rect reach = film->panels[0].momentum_reach;
    for (int i = 1; i < film->panel_count; i++) {
        reach = rect_union(reach, film->panels[i].momentum_reach);
    }
    return reach;
}

/* Arrows along one line would hide each other, so each steps aside from the last. */
static void draw_chain(const Pen *pen, const Shot *shot, Rect room)
{
    const Panel *panel = shot->panel;
    Vec2 velocities[TRACKED_LIMIT] = {0};
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        velocities[slot] = shot_velocity(shot, panel->tracked.balls[slot]);
    }
    Vec2 total =
        vec2_lerp(shot->before->totals.momentum, shot->after->totals.momentum, shot->moment.change);
    Chain chain = chain_of(panel, velocities, total);

    Rect reach = shared_reach(shot->film);
    double spacing = chain.count < 2
                         ? 0
                         : lesser(ROW_SPACING, 0.9 * lesser(rect_width(room), rect_height(room)) /
                                                   (chain.count + 1));
    Vec2 step = flipped(vec2_perp(panel->survey.line), -spacing);
    double scale = scale_to_fit(reach, room, vec2_scale(step, chain.count));
    if (!panel->survey.on_one_line) {
        spacing = lesser(spacing, FLAT_SPREAD / greater(chain.count, 1));
        scale = scale_to_fit(reach, room, vec2_scale(vec2(spacing, spacing), 0.8 * chain.count));
        step = vec2_scale(across_flat_chain(&chain, scale), spacing);
    }
    if (!(scale < INFINITY)) {
        return;
    }
    Vec2 spread = vec2_scale(step, chain.count);
    Vec2 origin = vec2_add_scaled(vec2_sub(rect_center(room), flipped(rect_center(reach), scale)),
                                  spread, -0.5);
    double width = chain.count > FEW_BALLS ? 4.5 : 6;
    Vec2 total_tail = vec2_add(origin, spread);
    Vec2 total_tip = vec2_add(total_tail, flipped(total, scale));
    pen_disc(pen, total_tail, 5, shot->theme->text);
    pen_arrow(pen, total_tail, total_tip, width + 1.5, shot->theme->text);
    Vec2 tail = origin;
    for (int i = 0; i < chain.count; i++) {
        Vec2 tip = vec2_add(tail, flipped(chain.parts[i], scale));
        pen_arrow(pen, tail, tip, width,
                  i < panel->tracked.count ? panel->colors[panel->tracked.balls[i]]
                                           : shot->theme->crowd);
        tail = vec2_add(tip, step);
    }
}

double momentum_diagram_least_width(const Film *film, const Panel *panel)
{
    (void)panel;
    return fonts_text_width(film->fonts, film->words->momentum_title, bold_text(SMALLEST_TEXT)) +
           fonts_text_width(film->fonts, film->gauges.momentum.symbol.text,
                            number_text(CARD_UNIT_SIZE)) +
           2 * CARD_PADDING + 14;
}

void momentum_diagram_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    Rect room = card_heading(pen, shot, card, shot->film->words->momentum_title,
                             film->gauges.momentum.symbol.text);
    bool conserved = panel_keeps_momentum(shot->panel);
    Vec2 anchor = vec2(room.max.x, rect_center(room).y + (conserved ? 0 : 16));
    Rect beside = {room.min, {room.max.x - FIGURES_WIDTH, room.max.y}};
    Rect above = {room.min, {room.max.x, room.max.y - FIGURES_HEIGHT}};
    /* In a tall card the arrows are longer with the figures under them. */
    bool is_tall = rect_height(above) > rect_width(beside) &&
                   scale_to_fit(shared_reach(film), above, vec2(0, 0)) >
                       1.2 * scale_to_fit(shared_reach(film), beside, vec2(0, 0));
    anchor.y = is_tall ? room.max.y - (conserved ? 56 : 20) : anchor.y;
    pen_text(pen, film->words->total, vec2(anchor.x, anchor.y - 36), ALIGN_RIGHT,
             plain_text(SMALLEST_TEXT), shot->theme->muted);
    pen_text_within(
        pen,
        total_is_secret(shot)
            ? "?"
            : gauge_number(&film->gauges.momentum, total_momentum(shot, shot->now)).text,
        anchor, ALIGN_RIGHT, number_text(38), total_color(shot), FIGURES_WIDTH - 10);
    if (conserved) {
        pen_text(pen, film->words->unchanged, vec2(anchor.x, anchor.y + 36), ALIGN_RIGHT,
                 plain_text(SMALLEST_TEXT), shot->theme->muted);
    }
    draw_chain(pen, shot, rect_grow(is_tall ? above : beside, -10));
}

double momentum_total_least_width(const Film *film, const Panel *panel)
{
    (void)panel;
    const Gauge *gauge = &film->gauges.momentum;
    return fonts_text_width(film->fonts, gauge_quantity(gauge, -gauge->largest).text,
                            number_text(SMALLEST_TEXT)) +
           fonts_text_width(film->fonts, film->words->momentum_title, bold_text(SMALLEST_TEXT)) +
           2 * CARD_PADDING + 16;
}

void momentum_total_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Gauge *gauge = &shot->film->gauges.momentum;
    const char *title = shot->film->words->momentum_title;
    double y = rect_center(card).y;
    double room = rect_width(card) - 2 * CARD_PADDING - 16;
    double widest =
        fonts_text_width(pen->fonts, gauge_quantity(gauge, -gauge->largest).text, number_text(1));
    double size = floor(clamp(room / (widest + fonts_text_width(pen->fonts, title, bold_text(1))),
                              SMALLEST_TEXT, CARD_TITLE_SIZE));
    pen_text_within(pen, title, vec2(card.min.x + CARD_PADDING, y), ALIGN_LEFT, bold_text(size),
                    shot->theme->text, room - widest * size + 1);
    pen_text(pen,
             total_is_secret(shot) ? "?"
                                   : gauge_quantity(gauge, total_momentum(shot, shot->now)).text,
             vec2(card.max.x - CARD_PADDING, y), ALIGN_RIGHT, number_text(size), total_color(shot));
}
