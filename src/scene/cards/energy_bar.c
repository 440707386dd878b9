/* Where the energy is, as the parts of one bar. */
#include "scene/cards/cards.h"
#include "scene/plan/overlays.h"

#define LEAST_BAR 26.0
#define OVERVIEW 12.0 /* the height of the whole bar, above one that magnifies */
#define FUNNEL 16.0
#define LITTLE_LEFT 0.15
#define LEGEND_ROW 38.0
#define LIST_ROW 48.0
#define LIST_TEXT 34.0
#define LEGEND_GAP 16.0

enum {
    MOST_PARTS = SEVERAL_BALLS + 9,
    LIKE_COLORS = 120 /* the summed differences of two colours' channels */
};

typedef enum {
    PART_BALL,
    PART_KINETIC, /* without rotation, where that is a part of its own */
    PART_ROTATIONAL,
    PART_POTENTIAL,
    PART_ELASTIC,
    PART_HEAT,
    PART_LOST,
    PART_APPROACH_HEAT,
    PART_WORK,    /* in the bar only while it is negative */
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

static bool has_springs(const Panel *panel)
{
    return panel->scenario->model.springs.count > 0;
}

static bool has_rotation(const Panel *panel)
{
    return panel->survey.top_totals.rotational > 1e-9 * panel->survey.top_kinetic;
}

/* Otherwise the card is about kinetic energy, and what becomes of it. */
static bool has_total(const Panel *panel)
{
    return panel_has_potential(panel) || has_springs(panel);
}

const char *elastic_energy_name(const Film *film, const Panel *panel)
{
    bool is_spring =
        has_springs(panel) || panel->scenario->model.contact.measure == CONTACT_STIFFNESS;
    return is_spring ? film->words->spring : film->words->squash;
}

/* Friction's heat before a staged meeting depends on the run-up that carom chose, and is no part of
 * the problem. It is kept apart, so that the rest is what a pupil gets from μmgd. */
static double approach_heat(const Panel *panel)
{
    const Survey *survey = &panel->survey;
    int last = survey_sample_before(survey, survey->first_impact);
    if (!panel->scenario->has_meet || survey->first_impact == INFINITY || last == 0) {
        return 0;
    }
    const Sample *to = &survey->samples.items[last];
    const Sample *from = to - 1;
    return lerp(from->totals.heat, to->totals.heat,
                (survey->first_impact - from->time) / (to->time - from->time));
}

static void add_part_if(Parts *parts, bool wanted, PartKind kind)
{
    if (wanted) {
        parts->items[parts->count++].kind = kind;
    }
}

/* Up to `most_balls` each have a part of their own. That nothing is lost is worth showing wherever
 * something could be. */
static Parts list_parts(const Panel *panel, int most_balls)
{
    const Survey *survey = &panel->survey;
    const SceneTotals *top = &survey->top_totals;
    double least = 1e-6 * survey->top_energy;
    Parts parts = {0};
    if (panel_has_at_most(panel, most_balls) && !has_total(panel) && !has_rotation(panel)) {
        for (; parts.count < panel->tracked.count; parts.count++) {
            parts.items[parts.count] = (Part){PART_BALL, panel->tracked.balls[parts.count]};
        }
    }
    bool may_lose =
        top->released == 0 && (survey->has_restitution || !panel->scenario->model.in_pieces);
    add_part_if(&parts, parts.count == 0, PART_KINETIC);
    add_part_if(&parts, has_rotation(panel), PART_ROTATIONAL);
    add_part_if(&parts, panel_has_potential(panel), PART_POTENTIAL);
    add_part_if(&parts, has_springs(panel) || top->stored > least, PART_ELASTIC);
    add_part_if(&parts, top->heat > 0, PART_HEAT);
    add_part_if(&parts, may_lose || top->lost > least, PART_LOST);
    add_part_if(&parts, approach_heat(panel) > least, PART_APPROACH_HEAT);
    add_part_if(&parts, top->work != 0, PART_WORK);
    add_part_if(&parts, top->released > 0, PART_RELEASED);

    return parts;
}

static double part_energy(const Panel *panel, Part part, const Snapshot *snapshot)
{
    const BallState *state = &snapshot->balls[part.ball];
    const SceneTotals *totals = &snapshot->totals;
    switch (part.kind) {
    case PART_BALL:
        return ball_kinetic_energy(panel_ball(panel, part.ball), state->velocity, state->spin);
    case PART_KINETIC:
        return greater(totals->kinetic - totals->rotational, 0);
    case PART_ROTATIONAL:
        return totals->rotational;
    case PART_POTENTIAL:
        return panel_has_potential(panel)
                   ? greater(totals->potential - panel->survey.least_potential, 0)
                   : 0;
    case PART_ELASTIC:
        return totals->elastic + totals->stored;
    case PART_HEAT:
        return greater(totals->heat - approach_heat(panel), 0);
    case PART_APPROACH_HEAT:
        return lesser(totals->heat, approach_heat(panel));
    case PART_RELEASED:
        return totals->released;
    case PART_WORK:
        return totals->work;
    case PART_LOST:
        break;
    }
    return greater(totals->lost, 0);
}

static double mechanical_energy(const Panel *panel, const Snapshot *snapshot)
{
    return snapshot->totals.kinetic + part_energy(panel, (Part){.kind = PART_POTENTIAL}, snapshot) +
           part_energy(panel, (Part){.kind = PART_ELASTIC}, snapshot);
}

/* An energy of nothing tells no secret. */
static bool is_secret(const Shot *shot, Part part, const Snapshot *snapshot)
{
    return fabs(part_energy(shot->panel, part, snapshot)) >
               1e-9 * shot->film->gauges.energy.largest &&
           shot_hides(shot, part.kind == PART_BALL ? part.ball : -1,
                      SECRET_ENERGY | (part.kind == PART_ELASTIC ? SECRET_APPARATUS : 0));
}

/* Potential energy takes up the rounding, so that the parts add up to the total shown. */
static Phrase part_number(const Shot *shot, Part part, const Snapshot *snapshot)
{
    static const PartKind others[] = {PART_KINETIC, PART_ROTATIONAL, PART_ELASTIC};
    const Gauge *gauge = &shot->film->gauges.energy;
    if (is_secret(shot, part, snapshot)) {
        return phrase("?");
    }
    if (part.kind != PART_POTENTIAL) {
        return gauge_number(gauge, part_energy(shot->panel, part, snapshot));
    }
    double rest = gauge_rounded(gauge, mechanical_energy(shot->panel, snapshot));
    for (int i = 0; i < COUNT_OF(others); i++) {
        rest -= gauge_rounded(gauge, part_energy(shot->panel, (Part){.kind = others[i]}, snapshot));
    }
    return gauge_number(gauge, greater(rest, 0));
}

static Phrase part_text(const Film *film, const Panel *panel, Part part, Phrase number)
{
    const PictureWords *words = film->words;
    /* The card's title already says "kinetic" where there is no other kind. */
    const char *names[] = {
        [PART_KINETIC] = has_rotation(panel) ? words->linear
                         : has_total(panel)  ? words->kinetic
                                             : words->total,
        [PART_ROTATIONAL] = words->rotation,
        [PART_POTENTIAL] = words->potential,
        [PART_ELASTIC] = elastic_energy_name(film, panel),
        [PART_HEAT] = words->heat,
        [PART_LOST] = words->lost,
        [PART_APPROACH_HEAT] = words->heat_before,
        [PART_RELEASED] = words->released,
        [PART_WORK] = words->work_done,
    };
    Phrase name = part.kind == PART_BALL ? ball_short_name(film, panel_ball(panel, part.ball))
                                         : phrase("%s", names[part.kind]);
    return phrase("%s %s", name.text, number.text);
}

/* Red, unless a red ball has a part of the bar. There is then no potential energy to colour. */
static Color heat_color(const Shot *shot)
{
    Color red = shot->theme->normal;
    Parts parts = list_parts(shot->panel, SEVERAL_BALLS);
    for (int i = 0; i < parts.count && parts.items[i].kind == PART_BALL; i++) {
        Color own = shot->panel->colors[parts.items[i].ball];
        if (abs(own.r - red.r) + abs(own.g - red.g) + abs(own.b - red.b) < LIKE_COLORS) {
            return shot->theme->potential;
        }
    }
    return red;
}

static Color part_color(const Shot *shot, Part part, Color lost)
{
    const Theme *theme = shot->theme;
    Color colors[] = {
        [PART_BALL] = shot->panel->colors[part.ball],
        [PART_KINETIC] = theme->kinetic,
        [PART_ROTATIONAL] = theme->rotational,
        [PART_POTENTIAL] = theme->potential,
        [PART_ELASTIC] = theme->elastic,
        [PART_HEAT] = heat_color(shot),
        [PART_LOST] = lost,
        [PART_APPROACH_HEAT] = color_fade(heat_color(shot), 0.7),
        [PART_RELEASED] = theme->text,
        [PART_WORK] = theme->impulse,
    };
    return colors[part.kind];
}

/* Each entry has the room of its widest value, so that none moves. */
typedef struct {
    Parts parts;
    double text_size;
    double widest; /* in ems */
    double lefts[MOST_PARTS];
    int rows[MOST_PARTS], row_count;
} Legend;

static Legend arrange_legend(const Film *film, const Panel *panel, double width)
{
    Legend legend = {.parts = list_parts(panel, FEW_BALLS), .row_count = 1};
    double ems[MOST_PARTS];
    double total = 0;
    for (int i = 0; i < legend.parts.count; i++) {
        Phrase widest = part_text(
            film, panel, legend.parts.items[i],
            gauge_number(&film->gauges.energy, (legend.parts.items[i].kind == PART_WORK ? -1 : 1) *
                                                   film->gauges.energy.largest));
        ems[i] = fonts_text_width(film->fonts, widest.text, number_text(1));
        total += ems[i];
        legend.widest = greater(legend.widest, ems[i]);
    }
    int gaps = legend.parts.count - 1;
    legend.text_size = floor(clamp((width - gaps * LEGEND_GAP) / total, SMALLEST_TEXT, 34));
    double gap = greater((width - total * legend.text_size) / greater(gaps, 1), LEGEND_GAP);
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

/* What the first impact leaves, if that is too little to watch as it rises, squeezes a spring or
 * turns to heat; otherwise 0. */
static double energy_to_magnify(const Film *film, const Panel *panel)
{
    const Survey *survey = &panel->survey;
    if (film->hides_outcome || survey->instants.count == 0 ||
        !panel_has_at_most(panel, FEW_BALLS) ||
        !(has_total(panel) || survey->top_totals.heat > 0)) {
        return 0;
    }
    int sample = (int)lesser(survey_sample_before(survey, survey->instants.items[0].to) + 2,
                             survey->samples.count - 1);
    const SceneTotals *totals = &survey->samples.items[sample].totals;
    double left = totals_accounted(totals) - totals->lost - survey->least_potential;
    return left > 1e-6 * survey->top_energy && left < LITTLE_LEFT * totals->lost &&
                   totals->kinetic > 1e-3 * left
               ? left
               : 0;
}

static double overview_room(const Film *film, const Panel *panel)
{
    return energy_to_magnify(film, panel) > 0 ? OVERVIEW + FUNNEL : 0;
}

double energy_bar_height(const Film *film, const Panel *panel, double width)
{
    return CARD_HEADING + LEAST_BAR + overview_room(film, panel) +
           LEGEND_ROW * arrange_legend(film, panel, width - 2 * CARD_PADDING).row_count + 16;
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
    if (part.kind == PART_WORK) {
        return greater(-shot->now->totals.work, 0);
    }
    bool glides = part.kind <= PART_ROTATIONAL || part.kind == PART_LOST;
    if (change <= 0 || change >= 1 || shot->before == shot->after || !glides) {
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
    double rotational = lerp(before->rotational, shot->after->totals.rotational, change * change);
    if (part.kind == PART_ROTATIONAL) {
        return rotational;
    }
    return part.kind == PART_KINETIC ? greater(kinetic - rotational, 0)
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
        most = greater(most, totals_accounted(start) - panel->survey.least_potential);
    }
    return most;
}

static void draw_bar(const Pen *pen, const Shot *shot, Rect bar, double full)
{
    Parts parts = list_parts(shot->panel, SEVERAL_BALLS);
    pen_rect(pen, bar, 0, shot->theme->grid);
    double left = bar.min.x;
    for (int i = 0; full > 0 && i < parts.count && parts.items[i].kind < PART_RELEASED; i++) {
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

/* A thin bar has all the energy, and a funnel leads from the part that is left to a bar of its own.
 */
static void draw_bars(const Pen *pen, const Shot *shot, Rect room)
{
    double full = bar_capacity(shot);
    double left = energy_to_magnify(shot->film, shot->panel);
    if (left == 0 || shot->known_until < shot->panel->survey.instants.items[0].to) {
        draw_bar(pen, shot, room, full);
        return;
    }
    Rect whole = rect_at(room.min.x, room.min.y, rect_width(room), OVERVIEW);
    Rect bar = {{room.min.x, whole.max.y + FUNNEL}, room.max};
    double neck = room.min.x + greater(left / full * rect_width(room), 3);
    Vec2 funnel[] = {
        {room.min.x, whole.max.y}, {neck, whole.max.y}, {bar.max.x, bar.min.y}, bar.min};
    draw_bar(pen, shot, whole, full);
    pen_polygon(pen, funnel, COUNT_OF(funnel), color_fade(shot->theme->kinetic, 0.25));
    draw_bar(pen, shot, bar, left);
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

/* A "total" that fell as energy was lost would teach that energy is not conserved. */
const char *mechanical_energy_name(const Film *film, const Panel *panel)
{
    const Survey *survey = &panel->survey;
    bool keeps_all = !film->hides_outcome &&
                     survey->top_totals.lost + survey->top_totals.heat <= 1e-6 * survey->top_energy;
    return keeps_all ? film->words->total : film->words->mechanical;
}

static Phrase total_note(const Shot *shot, double width)
{
    const Film *film = shot->film;
    const Gauge *gauge = &film->gauges.energy;
    const char *name = mechanical_energy_name(film, shot->panel);
    Phrase widest = phrase("%s %s", name, gauge_quantity(gauge, gauge->largest).text);
    bool fits =
        fonts_text_width(film->fonts, widest.text, number_text(CARD_UNIT_SIZE)) +
            fonts_text_width(film->fonts, film->words->energy_title, bold_text(CARD_TITLE_SIZE)) +
            LEGEND_GAP <=
        width;
    Phrase before = gauge_quantity(gauge, mechanical_energy(shot->panel, shot->before));
    Phrase after = gauge_quantity(gauge, mechanical_energy(shot->panel, shot->after));
    return !fits || shot_number_opacity(shot, before, after) < 0.5 ||
                   shot_hides(shot, -1, SECRET_ENERGY)
               ? gauge->symbol
               : phrase("%s %s", name, shot->now == shot->before ? before.text : after.text);
}

void energy_bar_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    const Panel *panel = shot->panel;
    Rect room = has_total(panel)
                    ? card_heading(pen, shot, card, shot->film->words->energy_title,
                                   total_note(shot, rect_width(card) - 2 * CARD_PADDING).text)
                    : card_heading(pen, shot, card, shot->film->words->kinetic_title,
                                   film->gauges.energy.symbol.text);
    Legend legend = arrange_legend(film, panel, rect_width(room));
    double spare = greater(rect_height(card) - energy_bar_height(film, panel, rect_width(card)), 0);
    /* In a tall card each part has a line of its own. */
    double listing = legend.parts.count * LIST_ROW - legend.row_count * LEGEND_ROW;
    bool is_listed = spare >= listing + 20 && legend.widest * LIST_TEXT <= rect_width(room);
    spare -= is_listed ? listing : 0;
    double growth = lesser(0.5 * spare, 50);
    double legend_drop = lesser(0.15 * spare, 12);
    Rect bar = rect_at(room.min.x, rint(room.min.y + 0.4 * (spare - growth - legend_drop)),
                       rect_width(room), rint(LEAST_BAR + overview_room(film, panel) + growth));
    draw_bars(pen, shot, bar);
    for (int i = 0; i < legend.parts.count; i++) {
        Part part = legend.parts.items[i];
        double top = bar.max.y + legend_drop + 6;
        Vec2 anchor = is_listed ? vec2(room.min.x, top + (i + 0.5) * LIST_ROW)
                                : vec2(room.min.x + legend.lefts[i],
                                       top + (legend.rows[i] + 0.5) * LEGEND_ROW);
        bool shared = part.kind == PART_KINETIC &&
                      list_parts(panel, SEVERAL_BALLS).items[0].kind == PART_BALL;
        draw_entry(pen, shot, part, anchor, number_text(is_listed ? LIST_TEXT : legend.text_size),
                   shared ? shot->theme->text : part_color(shot, part, shot->theme->muted));
    }
}
