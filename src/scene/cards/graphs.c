/* Graphs against time, drawn as far as the clip has come. */
#include "scene/cards/cards.h"
#include "scene/cards/chart.h"
#include "scene/plan/overlays.h"

#define KEY_ROW 38.0
#define CURVE_TOLERANCE 0.35
#define OPEN_END 1.25

enum {
    MOST_BALLS = 5,
    MOST_CURVES = 2 * (MOST_BALLS + 1)
};

typedef enum {
    SOURCE_POSITION,
    SOURCE_VELOCITY,
    SOURCE_MOMENTUM,
    SOURCE_BALL_KINETIC,
    SOURCE_TOTAL_MOMENTUM,
    SOURCE_KINETIC,
    SOURCE_POTENTIAL,
    SOURCE_MECHANICAL,
    SOURCE_ELASTIC,
    SOURCE_HEAT,
    SOURCE_LOST
} Source;

typedef struct {
    Source source;
    int slot;
    Vec2 axis;
    Color color;
    bool dashed;
} Curve;

typedef struct {
    Curve curves[MOST_CURVES];
    ChartKey keys[MOST_CURVES];
    int curve_count, key_count;
    unsigned secrets; /* that its numbers would tell */
} Plot;

static double curve_value(const Panel *panel, const Curve *curve, const SceneTotals *totals,
                          const Pose *pose)
{
    switch (curve->source) {
    case SOURCE_POSITION:
        return vec2_dot(pose->position, curve->axis);
    case SOURCE_VELOCITY:
        return vec2_dot(pose->velocity, curve->axis);
    case SOURCE_MOMENTUM:
        return vec2_dot(pose->velocity, curve->axis) *
               panel_ball(panel, panel->tracked.balls[curve->slot])->mass;
    case SOURCE_BALL_KINETIC:
        return pose->kinetic;
    case SOURCE_TOTAL_MOMENTUM:
        return vec2_dot(totals->momentum, curve->axis);
    case SOURCE_KINETIC:
        return totals->kinetic;
    case SOURCE_POTENTIAL:
        return totals->potential - panel->survey.least_potential;
    case SOURCE_MECHANICAL:
        return totals->kinetic + totals->potential - panel->survey.least_potential +
               totals->elastic;
    case SOURCE_ELASTIC:
        return totals->elastic + totals->stored;
    case SOURCE_HEAT:
        return totals->heat;
    case SOURCE_LOST:
        break;
    }
    return totals->lost;
}

static double value_at_sample(const Panel *panel, const Curve *curve, int sample)
{
    Pose pose = curve->slot < panel->tracked.count
                    ? *survey_pose(&panel->survey, &panel->tracked, sample, curve->slot)
                    : (Pose){0};
    return curve_value(panel, curve, &panel->survey.samples.items[sample].totals, &pose);
}

static double value_in(const Panel *panel, const Curve *curve, const Snapshot *snapshot)
{
    int ball = panel->tracked.balls[curve->slot];
    Pose pose = pose_of(panel_ball(panel, ball), &snapshot->balls[ball]);
    return curve_value(panel, curve, &snapshot->totals, &pose);
}

/* Leaves as much room for a change one way as the other. Energy only has none below zero. */
static Rect open_ended(Rect range, const Plot *plot)
{
    double reach = OPEN_END * greater(range.max.y, -range.min.y);
    range.min.y = plot->curve_count > 0 && vec2_is_zero(plot->curves[0].axis) ? 0 : -reach;
    range.max.y = reach;
    return range;
}

/* One range for all panels, so that their graphs can be compared. */
static Rect plot_range(const Film *film, const Plot *plot, const Gauge *gauge)
{
    Rect range = {{0, 0}, {film->timeline.duration, 0}};
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        int known = film_known_samples(film, panel);
        for (int i = 0; i < plot->curve_count; i++) {
            for (int sample = 0; sample < known; sample++) {
                range =
                    rect_include(range, vec2(0, value_at_sample(panel, &plot->curves[i], sample)));
            }
        }
    }
    if (rect_height(range) <= 1e-9 * gauge->largest) {
        range.max.y = gauge->largest > 0 && !film->hides_outcome ? gauge->largest : gauge->unit;
    }
    return film->hides_outcome ? open_ended(range, plot) : range;
}

typedef struct {
    ARRAY(Vec2) points;
    double low, high; /* slopes from the last corner that pass near every point dropped since */
} Polyline;

/* A curve has thousands of samples, which are dear to stroke. Only those are kept without which it
 * would stray by more than CURVE_TOLERANCE. */
static void extend_curve(Polyline *line, Vec2 point)
{
    int count = line->points.count;
    Vec2 step = count >= 2 ? vec2_sub(point, line->points.items[count - 2]) : vec2(0, 0);
    if (count >= 2 && point.x > line->points.items[count - 1].x && step.y >= line->low * step.x &&
        step.y <= line->high * step.x) {
        line->points.count--;
    } else {
        step = count >= 1 ? vec2_sub(point, line->points.items[count - 1]) : step;
        line->low = step.x > 0 ? -INFINITY : INFINITY;
        line->high = INFINITY;
    }
    if (step.x > 0) {
        line->low = greater(line->low, (step.y - CURVE_TOLERANCE) / step.x);
        line->high = lesser(line->high, (step.y + CURVE_TOLERANCE) / step.x);
    }
    ARRAY_PUSH(&line->points, point);
}

static void draw_curve(const Pen *pen, const Shot *shot, const Chart *chart, const Curve *curve,
                       double width)
{
    const Panel *panel = shot->panel;
    Polyline line = {0};
    for (int i = 0; i < panel->survey.samples.count &&
                    panel->survey.samples.items[i].time < shot->before->time;
         i++) {
        extend_curve(&line, chart_project(chart, panel->survey.samples.items[i].time,
                                          value_at_sample(panel, curve, i)));
    }
    double before = value_in(panel, curve, shot->before);
    double value = lerp(before, value_in(panel, curve, shot->after), shot->moment.change);
    Vec2 head = chart_project(chart, shot->before->time,
                              clamp(value, chart->range.min.y, chart->range.max.y));
    extend_curve(&line, chart_project(chart, shot->before->time,
                                      clamp(before, chart->range.min.y, chart->range.max.y)));
    extend_curve(&line, head);
    Stroke stroke = chart_stroke(curve->color, curve->dashed);
    stroke.width = width;
    pen_polyline(pen, line.points.items, line.points.count, stroke);
    pen_disc(pen, head, width + 2.5, curve->color);
    ARRAY_FREE(&line.points);
}

static void draw_plot(const Pen *pen, const Shot *shot, Rect card, const char *title,
                      const Gauge *gauge, const Plot *plot)
{
    Rect room = card_heading(pen, shot, card, title, gauge->symbol.text);
    double unit_width =
        fonts_text_width(pen->fonts, gauge->symbol.text, number_text(CARD_UNIT_SIZE)) + 28;
    double beside_title = rect_width(room) - unit_width -
                          fonts_text_width(pen->fonts, title, bold_text(CARD_TITLE_SIZE)) - 20;
    if (chart_keys_width(pen, plot->keys, plot->key_count) <= beside_title) {
        chart_draw_keys(pen, plot->keys, plot->key_count,
                        vec2(room.max.x - unit_width, card.min.y + CARD_TITLE_MIDDLE + 1),
                        beside_title);
    } else {
        chart_draw_keys(pen, plot->keys, plot->key_count, vec2(room.max.x, room.min.y + 6),
                        rect_width(room));
        room.min.y += KEY_ROW;
    }
    Chart chart = chart_draw_axes(pen, shot->theme, room, plot_range(shot->film, plot, gauge),
                                  (Ruling){&shot->film->gauges.time, false},
                                  (Ruling){gauge, shot_hides(shot, -1, plot->secrets)});
    /* Earlier curves are wider, so that two on one path both show. */
    for (int i = 0; i < plot->curve_count; i++) {
        draw_curve(pen, shot, &chart, &plot->curves[i],
                   plot->curve_count <= FEW_BALLS ? 3 + 3 * (plot->curve_count - 1 - i) : 3.5);
    }
}

static void add_scalar(Plot *plot, Source source, int slot, const char *name, Color color)
{
    plot->curves[plot->curve_count++] = (Curve){source, slot, .color = color};
    plot->keys[plot->key_count++] = (ChartKey){phrase("%s", name), .color = color};
}

/* Where things move both ways, x is a solid line and y a dashed one. */
static void add_vector(Plot *plot, const Shot *shot, Source source, int slot, const char *name,
                       Color color)
{
    const Survey *survey = &shot->panel->survey;
    add_scalar(plot, source, slot, name, color);
    plot->curves[plot->curve_count - 1].axis = survey_first_axis(survey);
    if (!survey_has_one_axis(survey)) {
        plot->curves[plot->curve_count++] = (Curve){source, slot, {0, 1}, color, true};
    }
}

static void add_axis_keys(Plot *plot, const Shot *shot)
{
    if (!survey_has_one_axis(&shot->panel->survey)) {
        plot->keys[plot->key_count++] = (ChartKey){phrase("x"), shot->theme->muted, true, false};
        plot->keys[plot->key_count++] = (ChartKey){phrase("y"), shot->theme->muted, true, true};
    }
}

static void add_balls(Plot *plot, const Shot *shot, Source source)
{
    const Panel *panel = shot->panel;
    for (int slot = 0; slot < panel->tracked.count && slot < MOST_BALLS; slot++) {
        int ball = panel->tracked.balls[slot];
        Phrase name = ball_short_name(shot->film, panel_ball(panel, ball));
        if (source == SOURCE_BALL_KINETIC) {
            add_scalar(plot, source, slot, name.text, panel->colors[ball]);
        } else {
            add_vector(plot, shot, source, slot, name.text, panel->colors[ball]);
        }
    }
}

static void draw_ball_graph(const Pen *pen, const Shot *shot, Rect card, Source source,
                            const char *title, const Gauge *gauge)
{
    Plot plot = {.secrets = SECRET_VELOCITY | SECRET_DIRECTION};
    add_balls(&plot, shot, source);
    add_axis_keys(&plot, shot);
    draw_plot(pen, shot, card, title, gauge, &plot);
}

void position_graph_draw(const Pen *pen, const Shot *shot, Rect card)
{
    draw_ball_graph(pen, shot, card, SOURCE_POSITION, shot->film->words->position_title,
                    &shot->film->gauges.length);
}

void velocity_graph_draw(const Pen *pen, const Shot *shot, Rect card)
{
    draw_ball_graph(pen, shot, card, SOURCE_VELOCITY, shot->film->words->velocity_title,
                    &shot->film->gauges.speed);
}

void momentum_graph_draw(const Pen *pen, const Shot *shot, Rect card)
{
    Plot plot = {.secrets = SECRET_MOMENTUM | SECRET_DIRECTION};
    if (!panel_has_at_most(shot->panel, 1)) {
        add_vector(&plot, shot, SOURCE_TOTAL_MOMENTUM, 0, shot->film->words->total,
                   shot->theme->text);
    }
    if (panel_has_at_most(shot->panel, FEW_BALLS)) {
        add_balls(&plot, shot, SOURCE_MOMENTUM);
    }
    add_axis_keys(&plot, shot);
    draw_plot(pen, shot, card, shot->film->words->momentum_title, &shot->film->gauges.momentum,
              &plot);
}

void energy_graph_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    const Theme *theme = shot->theme;
    Plot plot = {.secrets = SECRET_ENERGY};
    if (panel_has_potential(shot->panel)) {
        add_scalar(&plot, SOURCE_MECHANICAL, 0, mechanical_energy_name(film, shot->panel),
                   theme->text);
        add_scalar(&plot, SOURCE_KINETIC, 0, film->words->kinetic, theme->kinetic);
        add_scalar(&plot, SOURCE_POTENTIAL, 0, film->words->potential, theme->potential);
    } else {
        add_scalar(&plot, SOURCE_KINETIC, 0, film->words->kinetic, theme->kinetic);
        if (panel_has_at_most(shot->panel, FEW_BALLS) && shot->panel->tracked.count > 1) {
            add_balls(&plot, shot, SOURCE_BALL_KINETIC);
        }
        add_scalar(&plot, SOURCE_LOST, 0, film->words->lost, theme->muted);
    }
    const Panel *panel = shot->panel;
    if (panel->scenario->model.springs.count > 0 || panel->survey.top_totals.stored > 0) {
        add_scalar(&plot, SOURCE_ELASTIC, 0, elastic_energy_name(film, panel), theme->elastic);
    }
    if (panel->survey.top_totals.heat > 0) {
        add_scalar(&plot, SOURCE_HEAT, 0, film->words->heat, theme->normal);
    }
    draw_plot(pen, shot, card, shot->film->words->energy_title, &film->gauges.energy, &plot);
}
