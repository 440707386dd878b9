/* Where the energy is, as the parts of one bar. */
#include "scene/cards/cards.h"
#include "scene/plan/overlays.h"

#define LEAST_BAR 28.0
#define LEGEND_ROW 36.0
#define LEGEND_GAP 16.0

enum {
    MOST_PARTS = SEVERAL_BALLS + 3
};

typedef enum {
    PART_BALL,
    PART_KINETIC,
    PART_POTENTIAL,
    PART_LOST,
    PART_RELEASED /* a number only: in the bar it has become one of the others */
} PartKind;

typedef struct {
    PartKind kind;
    int ball;
} Part;

typedef struct {
    Part items[MOST_PARTS];
    int count;
} Parts;

/* Up to `most_balls` each have a part of their own. */
static Parts list_parts(const Panel *panel, int most_balls)
{
    Parts parts = {0};
    if (panel_has_at_most(panel, most_balls) && !panel_has_potential(panel)) {
        for (; parts.count < panel->tracked.count; parts.count++) {
            parts.items[parts.count] = (Part){PART_BALL, panel->tracked.balls[parts.count]};
        }
    } else {
        parts.items[parts.count++].kind = PART_KINETIC;
    }
    if (panel_has_potential(panel)) {
        parts.items[parts.count++].kind = PART_POTENTIAL;
    }
    const SceneTotals *end = &panel->survey.samples.items[panel->survey.samples.count - 1].totals;
    if (end->released == 0 || end->lost > 1e-6 * end->released) {
        parts.items[parts.count++].kind = PART_LOST;
    }
    if (end->released > 0) {
        parts.items[parts.count++].kind = PART_RELEASED;
    }
    return parts;
}

static double part_energy(const Panel *panel, Part part, const Snapshot *snapshot)
{
    const BallState *state = &snapshot->balls[part.ball];
    switch (part.kind) {
    case PART_BALL:
        return ball_kinetic_energy(panel_ball(panel, part.ball), state->velocity, state->spin);
    case PART_KINETIC:
        return snapshot->totals.kinetic;
    case PART_POTENTIAL:
        return greater(snapshot->totals.potential - panel->survey.least_potential, 0);
    case PART_RELEASED:
        return snapshot->totals.released;
    case PART_LOST:
        break;
    }
    return greater(snapshot->totals.lost, 0);
}

static double mechanical_energy(const Panel *panel, const Snapshot *snapshot)
{
    return snapshot->totals.kinetic + part_energy(panel, (Part){.kind = PART_POTENTIAL}, snapshot);
}

/* Potential energy takes up the rounding, so that it and kinetic add up to the total shown. */
static Phrase part_number(const Shot *shot, Part part, const Snapshot *snapshot)
{
    const Gauge *gauge = &shot->film->gauges.energy;
    if (part.kind != PART_POTENTIAL) {
        return gauge_number(gauge, part_energy(shot->panel, part, snapshot));
    }
    return gauge_number(gauge, gauge_rounded(gauge, mechanical_energy(shot->panel, snapshot)) -
                                   gauge_rounded(gauge, snapshot->totals.kinetic));
}

static Phrase part_text(const Film *film, const Panel *panel, Part part, Phrase number)
{
    const char *words[] = {[PART_KINETIC] = film->words->kinetic,
                           [PART_POTENTIAL] = film->words->potential,
                           [PART_LOST] = film->words->lost,
                           [PART_RELEASED] = film->words->released};
    /* The card's title already says "kinetic" where there is no other kind. */
    const char *word = part.kind == PART_KINETIC && !panel_has_potential(panel) ? film->words->total
                                                                                : words[part.kind];
    Phrase name = part.kind == PART_BALL ? ball_short_name(film, panel_ball(panel, part.ball))
                                         : phrase("%s", word);
    return phrase("%s %s", name.text, number.text);
}

static Color part_color(const Shot *shot, Part part, Color lost)
{
    Color colors[] = {shot->panel->colors[part.ball], shot->theme->kinetic, shot->theme->potential,
                      lost, shot->theme->text};
    return colors[part.kind];
}

/* Each entry has the room of its widest value, so that none moves. */
typedef struct {
    Parts parts;
    double text_size;
    double lefts[MOST_PARTS];
    int rows[MOST_PARTS], row_count;
} Legend;

static Legend arrange_legend(const Film *film, const Panel *panel, double width)
{
    Legend legend = {.parts = list_parts(panel, FEW_BALLS), .row_count = 1};
    double ems[MOST_PARTS];
    double total = 0;
    for (int i = 0; i < legend.parts.count; i++) {
        Phrase widest = part_text(film, panel, legend.parts.items[i],
                                  gauge_number(&film->gauges.energy, film->gauges.energy.largest));
        ems[i] = fonts_text_width(film->fonts, widest.text, number_text(1));
        total += ems[i];
    }
    int gaps = legend.parts.count - 1;
    legend.text_size = floor(clamp((width - gaps * LEGEND_GAP) / total, SMALLEST_TEXT, 30));
    double gap = greater((width - total * legend.text_size) / gaps, LEGEND_GAP);
    double left = 0;
    for (int i = 0; i < legend.parts.count; i++) {
        if (left > 0 && left + ems[i] * legend.text_size > width + 0.5) {
            legend.row_count++;
            left = 0;
        }
        legend.lefts[i] = left;
        legend.rows[i] = legend.row_count - 1;
        left += ems[i] * legend.text_size + gap;
    }
    return legend;
}

double energy_bar_height(const Film *film, const Panel *panel, double width)
{
    return CARD_HEADING + LEAST_BAR +
           LEGEND_ROW * arrange_legend(film, panel, width - 2 * CARD_PADDING).row_count + 18;
}

static double gliding_kinetic(const Shot *shot, int ball)
{
    const Ball *subject = panel_ball(shot->panel, ball);
    double spin =
        lerp(shot->before->balls[ball].spin, shot->after->balls[ball].spin, shot->moment.change);
    return subject->fixed ? 0 : ball_kinetic_energy(subject, shot_velocity(shot, ball), spin);
}

/* During an impact the bar is that of the arrows. The gap that opens in it is the energy that the
 * squeezed balls hold and will give back. */
static double part_length(const Shot *shot, Part part)
{
    double change = shot->moment.change;
    if (change <= 0 || change >= 1 || part.kind == PART_POTENTIAL) {
        return part_energy(shot->panel, part, shot->now);
    }
    if (part.kind == PART_BALL) {
        return gliding_kinetic(shot, part.ball);
    }
    double kinetic = 0;
    for (int ball = 0; ball < shot->panel->scenario->model.balls.count; ball++) {
        kinetic += gliding_kinetic(shot, ball);
    }
    const SceneTotals *before = &shot->before->totals;
    double taken = greater(before->kinetic - kinetic, 0);
    return part.kind == PART_KINETIC ? kinetic
                                     : lesser(before->lost + taken, shot->after->totals.lost);
}

/* Room left in a question's bar would tell how much is about to be released. */
static double bar_capacity(const Shot *shot)
{
    const Film *film = shot->film;
    if (!film->hides_outcome) {
        return film->gauges.energy.largest;
    }
    double most = 0;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        const SceneTotals *start = &panel->survey.samples.items[0].totals;
        most = greater(most, start->kinetic + start->potential - panel->survey.least_potential);
    }
    return most;
}

static void draw_bar(const Pen *pen, const Shot *shot, Rect bar)
{
    double full = bar_capacity(shot);
    Parts parts = list_parts(shot->panel, SEVERAL_BALLS);
    pen_rect(pen, bar, 0, shot->theme->grid);
    double left = bar.min.x;
    for (int i = 0; full > 0 && i < parts.count && parts.items[i].kind != PART_RELEASED; i++) {
        double energy = part_length(shot, parts.items[i]);
        /* Rounding error must not make a steady bar flicker. */
        double right = lesser(left + rint(energy / full * rect_width(bar) * 16) / 16, bar.max.x);
        if (right - left > 0.25) {
            pen_rect(pen, (Rect){{left, bar.min.y}, {right, bar.max.y}}, 0,
                     part_color(shot, parts.items[i], shot->theme->faint));
            if (left > bar.min.x + 2) {
                pen_rect(pen, rect_at(left - 1.5, bar.min.y, 3, rect_height(bar)), 0,
                         shot->theme->card);
            }
        }
        left = right;
    }
}

/* An elastic ball may end with the energy that it brought, yet have less of it half way. */
static double entry_opacity(const Shot *shot, Part part)
{
    Phrase before = part_number(shot, part, shot->before);
    double opacity = shot_number_opacity(shot, before, part_number(shot, part, shot->after));
    if (part.kind != PART_BALL && part.kind != PART_KINETIC) {
        return opacity;
    }
    Shot half_way = *shot;
    half_way.moment.change = 0.5;
    Phrase squeezed = gauge_number(&shot->film->gauges.energy, part_length(&half_way, part));
    return lesser(opacity, shot_number_opacity(shot, before, squeezed));
}

/* The name stays while a number that the impact changes fades. */
static void draw_entry(const Pen *pen, const Shot *shot, Part part, Vec2 anchor, TextStyle style,
                       Color color)
{
    double opacity = shot->freeze ? entry_opacity(shot, part) : 1;
    if (opacity < 1) {
        Pen unmarked = *pen;
        unmarked.marks = NULL;
        pen_text(&unmarked, part_text(shot->film, shot->panel, part, (Phrase){""}).text, anchor,
                 ALIGN_LEFT, style, color);
    }
    pen_text(pen, part_text(shot->film, shot->panel, part, part_number(shot, part, shot->now)).text,
             anchor, ALIGN_LEFT, style, color_fade(color, opacity));
}

static Phrase total_note(const Shot *shot)
{
    const Gauge *gauge = &shot->film->gauges.energy;
    Phrase before = gauge_quantity(gauge, mechanical_energy(shot->panel, shot->before));
    Phrase after = gauge_quantity(gauge, mechanical_energy(shot->panel, shot->after));
    return shot_number_opacity(shot, before, after) < 0.5
               ? gauge->symbol
               : phrase("%s %s", shot->film->words->total,
                        shot->now == shot->before ? before.text : after.text);
}

void energy_bar_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    const Panel *panel = shot->panel;
    Rect room =
        panel_has_potential(panel)
            ? card_heading(pen, shot, card, shot->film->words->energy_title, total_note(shot).text)
            : card_heading(pen, shot, card, shot->film->words->kinetic_title,
                           film->gauges.energy.symbol.text);
    Legend legend = arrange_legend(film, panel, rect_width(room));
    double spare = greater(rect_height(card) - energy_bar_height(film, panel, rect_width(card)), 0);
    double growth = lesser(0.4 * spare, 36);
    double legend_drop = lesser(0.15 * spare, 12);
    Rect bar = rect_at(room.min.x, rint(room.min.y + 0.4 * (spare - growth - legend_drop)),
                       rect_width(room), rint(LEAST_BAR + growth));
    draw_bar(pen, shot, bar);
    for (int i = 0; i < legend.parts.count; i++) {
        Part part = legend.parts.items[i];
        Vec2 anchor = vec2(room.min.x + legend.lefts[i],
                           bar.max.y + legend_drop + 6 + (legend.rows[i] + 0.5) * LEGEND_ROW);
        bool shared = part.kind == PART_KINETIC &&
                      list_parts(panel, SEVERAL_BALLS).items[0].kind == PART_BALL;
        draw_entry(pen, shot, part, anchor, number_text(legend.text_size),
                   shared ? shot->theme->text : part_color(shot, part, shot->theme->muted));
    }
}
