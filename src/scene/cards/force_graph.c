/* Force against time through one contact or push. Its area fills as the contact runs. */
#include "base/maths.h"
#include "scene/cards/cards.h"
#include "scene/cards/chart.h"

#define ROW 38.0
#define SWATCH 26.0
#define LEAST_PLOT 210.0
#define LEAST_WIDTH 450.0
#define COMPARED_ROOM 60.0 /* a soft pulse is low beside a hard one */
#define MIRROR_ROOM 20.0
#define HEADROOM 1.08
#define AREA_OPACITY 0.38

enum {
    CURVE_STEPS = 240 /* even, so that one falls on the peak */
};

/* One body's share of a pulse, along a direction that makes the first curve positive. */
typedef struct {
    const Model *model;
    const Hit *hit;
    Vec2 along;
    double elapsed;
} Curve;

static const Hit *lasting_hit(const Freeze *freeze)
{
    for (int i = 0; freeze && i < freeze->contact_count; i++) {
        if (freeze->contacts[i].hit.duration > 0) {
            return &freeze->contacts[i].hit;
        }
    }
    return NULL;
}

static Curve curve_of(const Panel *panel, const Hit *hit, double progress)
{
    const Model *model = &panel->scenario->model;
    Vec2 along = vec2_unit(hit->impulse);
    if (hit->kind == IMPACT_PUSH) {
        const Push *push = &model->pushes.items[hit->entry];
        along = vec2_scale(push->direction, push->impulse < 0 && push->graph.count == 0 ? -1 : 1);
    }
    return (Curve){model, hit, along,
                   lesser(progress * hit->duration, model->duration - hit->time)};
}

/* Kept just inside the pulse, whose ends may be steps. */
static double force_at(const Curve *curve, double elapsed)
{
    double share = clamp(elapsed / curve->hit->duration, 1e-7, 1 - 1e-7);
    return vec2_dot(
        hit_force(curve->model, curve->hit, curve->hit->time + share * curve->hit->duration),
        curve->along);
}

static double area_so_far(const Curve *curve)
{
    if (curve->elapsed >= curve->hit->duration) {
        return vec2_dot(curve->hit->impulse, curve->along);
    }
    double area = 0;
    for (int i = 0; i < CURVE_STEPS; i++) {
        area += force_at(curve, curve->elapsed * (i + 0.5) / CURVE_STEPS) * curve->elapsed /
                CURVE_STEPS;
    }
    return area;
}

/* From the body's velocities, not from the force. With no snapshot, over the whole contact. */
static double momentum_gained(const Curve *curve, const Freeze *freeze, const Snapshot *now)
{
    int first = freeze_find(freeze, curve->hit->ball);
    double gained = 0;
    for (int i = 0; first >= 0 && i < freeze->ball_count; i++) {
        const FrozenBall *frozen = &freeze->balls[i];
        if (frozen->body_before == freeze->balls[first].body_before) {
            Vec2 velocity = now ? now->balls[frozen->ball].velocity : frozen->after;
            gained += curve->model->balls.items[frozen->ball].mass *
                      vec2_dot(vec2_sub(velocity, frozen->before), curve->along);
        }
    }
    return gained;
}

/* Both forces of a pair, unless panels are to be compared. */
static bool is_mirrored(const Film *film)
{
    const Survey *survey = &film->panels[0].survey;
    return film->panel_count == 1 && survey->pulses.count > 0 && survey->pulses.items[0].mutual;
}

/* One range for every pulse of every panel, so that equal areas look equal. */
static Rect shared_range(const Film *film)
{
    Rect range = {{0, 0}, {0, 0}};
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        for (int hold = 0; hold < film->timeline.holds.count; hold++) {
            const Hit *hit = lasting_hit(panel->holds[hold].freeze);
            Curve curve = hit ? curve_of(panel, hit, 1) : (Curve){0};
            for (int i = 0; hit && i <= CURVE_STEPS; i++) {
                double elapsed = hit->duration * i / CURVE_STEPS;
                range = rect_include(
                    range, vec2(HEADROOM * elapsed, HEADROOM * force_at(&curve, elapsed)));
            }
        }
    }
    range.max.y = rect_height(range) > 0 ? range.max.y : 1;
    range.min.y = is_mirrored(film) ? -range.max.y : range.min.y;
    return range;
}

static void draw_curve(const Pen *pen, const Chart *chart, const Curve *curve, double sign,
                       Color color)
{
    Vec2 outline[CURVE_STEPS + 3];
    Vec2 area[CURVE_STEPS + 3];
    int count = 0;
    outline[count++] = chart_project(chart, 0, 0);
    for (int i = 0; i <= CURVE_STEPS; i++) {
        double elapsed = lesser(curve->hit->duration * i / CURVE_STEPS, curve->elapsed);
        outline[count++] = chart_project(chart, elapsed, sign * force_at(curve, elapsed));
        if (elapsed == curve->elapsed) {
            break;
        }
    }
    Vec2 head = outline[count - 1];
    outline[count++] = chart_project(chart, curve->elapsed, 0);
    for (int i = 0; i < count; i++) {
        area[i] = outline[i];
    }
    bool ended = curve->elapsed >= curve->hit->duration;
    pen_polygon(pen, area, count, color_fade(color, AREA_OPACITY));
    pen_polyline(pen, outline, count - !ended, solid_stroke(4.5, color));
    if (!ended) {
        pen_disc(pen, head, 7, color);
    }
}

/* The label stands beside a narrow pulse, above a low one, and inside a tall one. The time
 * goes under it where there is room. */
static void draw_mean(const Pen *pen, const Shot *shot, const Chart *chart, const Curve *curve)
{
    const Film *film = shot->film;
    double mean = area_so_far(curve) / curve->hit->duration;
    Vec2 left = chart_project(chart, 0, mean);
    Vec2 right = chart_project(chart, curve->hit->duration, mean);
    Gauge gauge = film->gauges.force;
    gauge.decimals = (int)clamp(2 - maths_decade(mean / gauge.unit * (1 + 1e-9)), 0, 6);
    Phrase text =
        phrase("%s %s", film->words->mean,
               shot_hides(shot, -1, SECRET_FORCE) ? "?" : gauge_quantity(&gauge, mean).text);
    Gauge time = gauge_for(MEASURE_TIME, curve->hit->duration, 3);
    Phrase span = phrase("Δt = %s", shot_hides(shot, -1, SECRET_CONTACT_TIME)
                                        ? "?"
                                        : gauge_short_quantity(&time, curve->hit->duration).text);
    TextStyle style = number_text(SMALLEST_TEXT);
    double width = greater(fonts_text_width(pen->fonts, text.text, style),
                           fonts_text_width(pen->fonts, span.text, style));
    double zero = chart_project(chart, 0, 0).y;
    double peak = chart_project(chart, 0, greater(curve->hit->peak, 0)).y;
    Vec2 anchor = vec2(greater((left.x + right.x) / 2, left.x + width / 2 + 4), left.y + 22);
    double lowest = zero - 16; /* for the middle of a line */
    if (right.x + width + 30 < chart->plot.max.x) {
        right.x += 16;
        lowest = chart->plot.max.y - 18;
        anchor = vec2(right.x + 8 + width / 2, lesser(left.y, lowest - ROW));
    } else if (zero - left.y < 42 + ROW && peak - 22 - ROW >= chart->plot.min.y + 12) {
        anchor.y = peak - 22 - ROW;
    } else if (zero - left.y < 42) {
        lowest = anchor.y = greater(peak - 22, chart->plot.min.y - 4);
    }
    pen_line(pen, left, right, (Stroke){3.5, shot->theme->text, .dash = 12, .gap = 9});
    pen_text(pen, text.text, anchor, ALIGN_CENTER, style, shot->theme->text);
    if (anchor.y + ROW <= lowest + 0.01) {
        pen_text(pen, span.text, vec2(anchor.x, anchor.y + ROW), ALIGN_CENTER, style,
                 shot->theme->text);
    }
}

/* In a narrow card the swatch alone stands for the area. */
static Phrase impulse_text(const Film *film, Phrase impulse, bool is_narrow)
{
    return phrase("%s%s%s = %s", is_narrow ? "" : film->words->area, is_narrow ? "" : " = ",
                  film->words->impulse, impulse.text);
}

/* The graph counts a force's own way as positive. Where the stage and the table count the other
 * way, the change is negative, and the graph has only the size of that. */
static bool opposes_axis(const Film *film, const Freeze *freeze, const Curve *curve)
{
    return !(is_mirrored(film) && curve->hit->mutual) && freeze->head_on &&
           vec2_dot(curve->along, freeze->normal) < 0;
}

static Phrase momentum_text(const Film *film, Phrase gained, bool is_equal, bool is_size)
{
    const char *symbol = is_size ? "|Δp|" : "Δp";
    return is_equal ? phrase("= %s = %s", symbol, gained.text)
                    : phrase("%s = %s, %s", symbol, gained.text, film->words->other_forces);
}

/* Impulses are read in the momentum's power of ten, so that equal numbers are seen to be. */
static Gauge change_gauge(const Film *film)
{
    return gauge_for(MEASURE_MOMENTUM, film->gauges.impulse.largest, 3);
}

static double impulse_room(const Film *film, bool is_narrow)
{
    const Gauge *gauge = &film->gauges.impulse;
    Phrase widest = impulse_text(film, gauge_quantity(gauge, gauge->largest), is_narrow);
    return SWATCH + 22 + fonts_text_width(film->fonts, widest.text, number_text(SMALLEST_TEXT));
}

static bool fits_one_row(const Film *film, double width)
{
    Gauge gauge = change_gauge(film);
    Phrase widest = momentum_text(film, gauge_quantity(&gauge, gauge.largest), true, true);
    return impulse_room(film, false) +
               fonts_text_width(film->fonts, widest.text, number_text(SMALLEST_TEXT)) <=
           width - 2 * CARD_PADDING;
}

double force_graph_least_width(const Film *film, const Panel *panel)
{
    (void)panel;
    return greater(impulse_room(film, true) + 2 * CARD_PADDING, LEAST_WIDTH);
}

double force_graph_height(const Film *film, const Panel *panel, double width)
{
    (void)panel;
    return CARD_HEADING + LEAST_PLOT +
           (film->panel_count > 1 ? COMPARED_ROOM
            : is_mirrored(film)   ? MIRROR_ROOM
                                  : 0) +
           ROW * (fits_one_row(film, width) ? 1 : 2) + 12;
}

static void draw_equation(const Pen *pen, const Shot *shot, Record record, const Curve *curve,
                          Rect room, Color color)
{
    const Film *film = shot->film;
    Gauge gauge = change_gauge(film);
    double whole = vec2_dot(curve->hit->impulse, curve->along);
    bool is_equal =
        fabs(momentum_gained(curve, record.freeze, NULL) - whole) <= 1e-4 * gauge.largest;
    double area = area_so_far(curve);
    double gained = record.progress == 0 ? 0
                                         : momentum_gained(curve, record.freeze,
                                                           record.progress < 1 ? shot->now : NULL);
    /* The area is summed in steps, which must not make the last digits differ. */
    area = fabs(area - gained) <= 1e-3 * gauge.largest ? gained : area;
    bool hidden = record.progress > 0 && shot_hides(shot, -1, SECRET_MASS);
    Vec2 at = vec2(room.min.x, room.min.y + ROW / 2);
    Rect swatch = rect_at(at.x, at.y - SWATCH / 2, SWATCH, SWATCH);
    pen_rect(pen, swatch, 0, color_fade(color, AREA_OPACITY));
    pen_rect_outline(pen, swatch, 0, solid_stroke(2.5, color));
    at.x += SWATCH + 12;
    pen_text_within(
        pen,
        impulse_text(film, hidden ? phrase("?") : gauge_quantity(&film->gauges.impulse, area),
                     impulse_room(film, false) > rect_width(room))
            .text,
        at, ALIGN_LEFT, number_text(SMALLEST_TEXT), shot->theme->text, room.max.x - at.x);
    at = rect_height(room) > 1.5 * ROW ? vec2(at.x, at.y + ROW)
                                       : vec2(room.min.x + impulse_room(film, false), at.y);
    pen_text_within(pen,
                    momentum_text(film, hidden ? phrase("?") : gauge_quantity(&gauge, gained),
                                  is_equal, gained >= 0 && opposes_axis(film, record.freeze, curve))
                        .text,
                    at, ALIGN_LEFT, number_text(SMALLEST_TEXT), shot->theme->text,
                    room.max.x - at.x + 1);
}

static Phrase title(const Shot *shot, const Hit *hit)
{
    const Film *film = shot->film;
    if (!hit || (is_mirrored(film) && hit->mutual)) {
        return phrase("%s", film->words->force_title);
    }
    /* A floor bears the weight as well, which the pulse leaves out. */
    bool is_net = hit->kind != IMPACT_PUSH && !hit->mutual &&
                  vec2_dot(shot->panel->scenario->model.gravity, hit->normal) != 0;
    return card_phrase(is_net ? film->words->net_force_on : film->words->force_on,
                       ball_short_name(film, panel_ball(shot->panel, hit->ball)).text);
}

/* The one that is pushed to the right, or else up, is above the axis. */
static void draw_pair(const Pen *pen, const Shot *shot, const Chart *chart, const Curve *curve,
                      Rect keys, int balls[2])
{
    const Film *film = shot->film;
    ChartKey names[2];
    for (int i = 0; i < COUNT_OF(names); i++) {
        Color color = shot->panel->colors[balls[i]];
        names[i] =
            (ChartKey){card_phrase(film->words->on,
                                   ball_short_name(film, panel_ball(shot->panel, balls[i])).text),
                       .color = color};
        if (curve->elapsed > 0) {
            draw_curve(pen, chart, curve, i == 0 ? 1 : -1, color);
        }
    }
    chart_draw_keys(pen, names, COUNT_OF(names), keys.max, rect_width(keys));
}

void force_graph_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    Record record = shot_record(shot);
    const Hit *hit = lasting_hit(record.freeze);
    Rect range = shared_range(film);
    Gauge time = gauge_for(MEASURE_TIME, range.max.x / HEADROOM, 3);
    const Gauge *force = &film->gauges.force;
    bool hides_force = film->hides_outcome || shot_hides(shot, -1, SECRET_FORCE);
    bool hides_time = film->hides_outcome || shot_hides(shot, -1, SECRET_CONTACT_TIME);
    Phrase heading = title(shot, hit);
    Rect room = card_heading(pen, shot, card, heading.text, force->symbol.text);
    Rect equation = room;
    equation.min.y = room.max.y -= ROW * (fits_one_row(film, rect_width(card)) ? 1 : 2);
    room.max.y -= 10;
    Chart chart = chart_draw_axes(pen, shot->theme, room, range, (Ruling){&time, hides_time},
                                  (Ruling){force, hides_force});
    if (!hit) {
        return;
    }
    Curve curve = curve_of(shot->panel, hit, record.progress);
    Color color = shot->theme->impulse;
    if (is_mirrored(film) && hit->mutual) {
        bool first_is_up = vec2_dot(curve.along, line_direction(curve.along)) > 0;
        int balls[] = {first_is_up ? hit->ball : hit->other, first_is_up ? hit->other : hit->ball};
        double y = card.min.y + CARD_TITLE_MIDDLE + 1;
        Rect keys = {
            {room.min.x + fonts_text_width(pen->fonts, heading.text, bold_text(CARD_TITLE_SIZE)) +
                 20,
             y},
            {room.max.x -
                 fonts_text_width(pen->fonts, force->symbol.text, number_text(CARD_UNIT_SIZE)) - 24,
             y}};
        draw_pair(pen, shot, &chart, &curve, keys, balls);
        color = shot->panel->colors[balls[0]];
    } else if (curve.elapsed > 0) {
        draw_curve(pen, &chart, &curve, 1, color);
    }
    if (curve.elapsed >= hit->duration) {
        draw_mean(pen, shot, &chart, &curve);
    }
    draw_equation(pen, shot, record, &curve, equation, color);
}
