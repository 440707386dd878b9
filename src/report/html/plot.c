#include "report/html/plot.h"

/* The plot's place in a picture of 760 by 250. */
static const Rect FRAME = {{64, 26}, {744, 206}};

/* Keeps a level line off the edge of the plot, where it would pass for a frame. */
static const double HEADROOM = 1.03;

enum {
    TICKS_ACROSS = 8,
    TICKS_UP = 5
};

/* Paths about the current point. They differ in black and white too. */
static const char *const shapes[] = {
    [PLOT_LINE] = "m-13 0h26",           [PLOT_RING] = "m-3.5 0a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0",
    [PLOT_CROSS] = "m-3-3l6 6m0-6l-6 6", [PLOT_PLUS] = "m-4 0h8m-4-4v8",
    [PLOT_AREA] = "m-13-6h26v12h-26z",
};

static Vec2 project(const Plot *plot, Vec2 value)
{
    return vec2(FRAME.min.x + rect_width(FRAME) * clamp(axis_share(plot->x, value.x), 0, 1),
                FRAME.max.y - rect_height(FRAME) * clamp(axis_share(plot->y, value.y), 0, 1));
}

static void write_text(const Plot *plot, Vec2 at, const char *anchor, const char *text)
{
    buffer_printf(plot->out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", at.x, at.y, anchor);
    WRITE(plot->out, "{1}</text>\n", text);
}

Plot plot_begin_bare(Buffer *out, const char *title, Axis x, Axis y)
{
    WRITE(out,
          "<figure class=\"chart\"><h2>{1}</h2>\n"
          "<svg viewBox=\"0 0 760 250\" role=\"img\" aria-label=\"{1}\">\n",
          title);
    return (Plot){out, x, y};
}

void plot_x_tick(const Plot *plot, double x, const char *text)
{
    Vec2 at = project(plot, vec2(x, plot->y.low));
    buffer_printf(plot->out, "<path class=\"axis\" d=\"M%.1f %.0fv5\"/>", at.x, at.y);
    write_text(plot, vec2(at.x, at.y + 20), "middle", text);
}

void plot_y_tick(const Plot *plot, double y, bool is_zero, const char *text)
{
    Vec2 at = project(plot, vec2(plot->x.low, y));
    buffer_printf(plot->out, "<path class=\"%s\" d=\"M%.0f %.1fH%.0f\"/>\n",
                  is_zero ? "axis" : "grid", at.x, at.y, FRAME.max.x);
    write_text(plot, vec2(at.x - 10, at.y + 4), "end", text);
}

void plot_axis_titles(const Plot *plot, const char *x, const char *y)
{
    write_text(plot, vec2(rect_center(FRAME).x, FRAME.max.y + 39), "middle", x);
    write_text(plot, vec2(0, 12), "start", y);
}

static Axis axis_of(double low, double high, int ticks)
{
    if (!(high > low) || !isfinite(high - low)) {
        low = isfinite(low) ? lesser(low, 0) : 0;
        high = isfinite(high) && high > low ? high : low + greater(-2 * low, 1);
    }
    return axis_over(low, high, (high - low) / ticks);
}

/* With enough digits to tell the ticks apart, however far the axis lies from zero. */
static Gauge gauge_of(Measure measure, Axis axis)
{
    double largest = greater(fabs(axis.low), fabs(axis.high));
    return gauge_for(measure, largest, largest > 1000 * axis.step ? 9 : 3);
}

static Label axis_title(const char *name, const Gauge *gauge)
{
    return LABEL(gauge->symbol.text[0] != '\0' ? "{1} ({2})" : "{1}", name, gauge->symbol.text);
}

Plot plot_begin(Buffer *out, const char *title, PlotRange x, PlotRange y)
{
    double room = (HEADROOM - 1) * (y.high - y.low);
    Axis up = axis_of(y.low - (y.low != 0 ? room : 0), y.high + (y.high != 0 ? room : 0), TICKS_UP);
    Plot plot =
        plot_begin_bare(out, title, axis_of(x.low, x.high, TICKS_ACROSS), axis_to_ticks(up, 1e-6));
    Gauge across = gauge_of(x.measure, plot.x), upward = gauge_of(y.measure, plot.y);
    for (int64_t i = axis_first_tick(plot.y); i <= axis_last_tick(plot.y); i++) {
        double value = (double)i * plot.y.step;
        plot_y_tick(&plot, value, i == 0, gauge_tick(&upward, value).text);
    }
    for (int64_t i = axis_first_tick(plot.x); i <= axis_last_tick(plot.x); i++) {
        double value = (double)i * plot.x.step;
        plot_x_tick(&plot, value, gauge_tick(&across, value).text);
    }
    plot_axis_titles(&plot, axis_title(x.name, &across).text, axis_title(y.name, &upward).text);
    return plot;
}

static void write_points(const Plot *plot, const Vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        Vec2 at = project(plot, points[i]);
        buffer_printf(plot->out, "%.1f,%.1f ", at.x, at.y);
    }
}

void plot_line(const Plot *plot, const char *style, const Vec2 *points, int count)
{
    WRITE(plot->out, "<polyline class=\"line {1}\" points=\"", style);
    write_points(plot, points, count);
    WRITE(plot->out, "\"/>\n");
}

void plot_marks(const Plot *plot, const char *style, PlotShape shape, const Vec2 *points, int count)
{
    WRITE(plot->out, "<path class=\"mark {1}\" d=\"", style);
    for (int i = 0; i < count; i++) {
        Vec2 at = project(plot, points[i]);
        buffer_printf(plot->out, "M%.1f %.1f%s", at.x, at.y, shapes[shape]);
    }
    WRITE(plot->out, "\"/>\n");
}

void plot_error_bar(const Plot *plot, const char *style, Vec2 point, Vec2 error)
{
    Vec2 at = project(plot, point);
    Vec2 low = project(plot, vec2_sub(point, error)), high = project(plot, vec2_add(point, error));
    WRITE(plot->out, "<path class=\"mark {1}\" d=\"", style);
    buffer_printf(plot->out, "M%.1f %.1fH%.1fM%.1f %.1fV%.1f\"/>\n", low.x, at.y, high.x, at.x,
                  low.y, high.y);
}

void plot_area(const Plot *plot, const char *style, const Vec2 *points, int count)
{
    if (count > 0) {
        WRITE(plot->out, "<polygon class=\"area {1}\" points=\"", style);
        write_points(plot, points, count);
        write_points(plot, (Vec2[]){{points[count - 1].x, 0}, {points[0].x, 0}}, 2);
        WRITE(plot->out, "\"/>\n");
    }
}

void plot_band(const Plot *plot, const char *style, double from, double to)
{
    double low = plot->y.low, high = plot->y.high;
    WRITE(plot->out, "<polygon class=\"area {1}\" points=\"", style);
    write_points(plot, (Vec2[]){{from, low}, {from, high}, {to, high}, {to, low}}, 4);
    WRITE(plot->out, "\"/>\n");
}

void plot_label(const Plot *plot, Vec2 point, const char *text)
{
    Vec2 at = project(plot, point);
    buffer_printf(plot->out, "<text class=\"label\" x=\"%.1f\" y=\"%.1f\">", at.x, at.y - 7);
    WRITE(plot->out, "{1}</text>\n", text);
}

void plot_end(const Plot *plot, const PlotKey *keys, int count, const char *note)
{
    WRITE(plot->out, "</svg>\n<figcaption><div class=\"legend\">");
    for (int i = 0; i < count; i++) {
        PlotShape shape = keys[i].shape;
        const char *kind = shape == PLOT_LINE ? "line" : shape == PLOT_AREA ? "area" : "mark";
        html_key(plot->out, LABEL("{1} {2}", kind, keys[i].style).text,
                 LABEL("M14 6{1}", shapes[shape]).text, keys[i].name);
    }
    WRITE(plot->out, note[0] != '\0' ? "</div><p class=\"note\">{1}</p>" : "</div>", note);
    WRITE(plot->out, "</figcaption></figure>\n");
}
