#include "scene/cards/chart.h"

#include "base/figure.h"

#define LEAST_ROW 46.0 /* between ticks */
#define KEY_GAP 18.0
#define KEY_LINE 30.0

Vec2 chart_project(const Chart *chart, double x, double y)
{
    return vec2(lerp(chart->plot.min.x, chart->plot.max.x,
                     (x - chart->range.min.x) / rect_width(chart->range)),
                lerp(chart->plot.max.y, chart->plot.min.y,
                     (y - chart->range.min.y) / rect_height(chart->range)));
}

static double tick_width(const Pen *pen, Phrase text)
{
    return fonts_text_width(pen->fonts, text.text, number_text(SMALLEST_TEXT));
}

/* Widens the range to the next ticks, if that leaves them far enough apart. */
static void draw_values(const Pen *pen, const Theme *theme, Chart *chart, Ruling ruling)
{
    const Gauge *gauge = ruling.gauge;
    double height = rect_height(chart->plot);
    Axis ticks = axis_over(chart->range.min.y, chart->range.max.y,
                           rect_height(chart->range) * greater(LEAST_ROW / height, 0.12));
    Axis wider = axis_to_ticks(ticks, 0.2);
    if (height / rint((wider.high - wider.low) / wider.step) >= SMALLEST_TEXT + 6) {
        chart->range.min.y = lesser(chart->range.min.y, wider.low);
        chart->range.max.y = greater(chart->range.max.y, wider.high);
        ticks = axis_over(chart->range.min.y, chart->range.max.y, ticks.step * 0.99);
    }
    double widest = 0;
    for (int64_t i = axis_first_tick(ticks); i <= axis_last_tick(ticks); i++) {
        widest = greater(widest, tick_width(pen, gauge_tick(gauge, (double)i * ticks.step)));
    }
    chart->plot.min.x += rint(widest) + 12;
    for (int64_t i = axis_first_tick(ticks); i <= axis_last_tick(ticks); i++) {
        double y = chart_project(chart, 0, (double)i * ticks.step).y;
        pen_line(pen, vec2(chart->plot.min.x, y), vec2(chart->plot.max.x, y),
                 solid_stroke(1.5, color_fade(theme->faint, i == 0 ? 1 : 0.4)));
        pen_text(
            pen, ruling.is_secret && i != 0 ? "" : gauge_tick(gauge, (double)i * ticks.step).text,
            vec2(chart->plot.min.x - 12, y), ALIGN_RIGHT, number_text(SMALLEST_TEXT), theme->muted);
    }
}

/* The unit stands at the end of the row, in place of any number that it would touch. */
static void draw_bottom_row(const Pen *pen, const Theme *theme, const Chart *chart, Ruling ruling)
{
    const Gauge *gauge = ruling.gauge;
    double span = rect_width(chart->range);
    double spacing = tick_width(pen, gauge_tick(gauge, figure_round_step(span / 10) * 9)) + 44;
    Axis ticks = axis_over(chart->range.min.x, chart->range.max.x,
                           span * greater(spacing / rect_width(chart->plot), 0.09));
    double y = chart->plot.max.y + 31;
    double unit_left = chart->plot.max.x - tick_width(pen, gauge->symbol);
    pen_text(pen, gauge->symbol.text, vec2(chart->plot.max.x, y), ALIGN_RIGHT,
             number_text(SMALLEST_TEXT), theme->muted);
    for (int64_t i = axis_first_tick(ticks); i <= axis_last_tick(ticks); i++) {
        double x = chart_project(chart, (double)i * ticks.step, 0).x;
        Phrase text = gauge_tick(gauge, (double)i * ticks.step);
        pen_line(pen, vec2(x, chart->plot.min.y), vec2(x, chart->plot.max.y),
                 solid_stroke(1.5, color_fade(theme->faint, i == 0 ? 1 : 0.4)));
        if (x + tick_width(pen, text) / 2 + 10 < unit_left && !(ruling.is_secret && i != 0)) {
            pen_text(pen, text.text, vec2(x, y), ALIGN_CENTER, number_text(SMALLEST_TEXT),
                     theme->muted);
        }
    }
}

Chart chart_draw_axes(const Pen *pen, const Theme *theme, Rect room, Rect range, Ruling x, Ruling y)
{
    Chart chart = {{{room.min.x, room.min.y + 12}, {room.max.x, room.max.y - 44}}, range};
    if (y.gauge) {
        draw_values(pen, theme, &chart, y);
    } else {
        pen_line(pen, vec2(chart.plot.min.x, chart.plot.max.y), chart.plot.max,
                 solid_stroke(1.5, theme->faint));
    }
    draw_bottom_row(pen, theme, &chart, x);
    return chart;
}

static double key_width(const Pen *pen, const ChartKey *key)
{
    return (key->has_line ? KEY_LINE + 8 : 0) +
           fonts_text_width(pen->fonts, key->text.text, bold_text(SMALLEST_TEXT));
}

double chart_keys_width(const Pen *pen, const ChartKey *keys, int count)
{
    double width = -KEY_GAP;
    for (int i = 0; i < count; i++) {
        width += KEY_GAP + key_width(pen, &keys[i]);
    }
    return width;
}

void chart_draw_keys(const Pen *pen, const ChartKey *keys, int count, Vec2 right, double width)
{
    while (count > 0 && chart_keys_width(pen, keys, count) > width) {
        keys++;
        count--;
    }
    Vec2 at = vec2(right.x - chart_keys_width(pen, keys, count), right.y);
    for (int i = 0; i < count; i++) {
        double next = at.x + key_width(pen, &keys[i]);
        if (keys[i].has_line) {
            pen_line(pen, at, vec2(at.x + KEY_LINE, at.y),
                     chart_stroke(keys[i].color, keys[i].dashed));
        }
        pen_text(pen, keys[i].text.text, vec2(next, at.y), ALIGN_RIGHT, bold_text(SMALLEST_TEXT),
                 keys[i].color);
        at.x = next + KEY_GAP;
    }
}
