/* Energy and momentum against time, and drift against the limit, as inline SVG. */
#include "base/maths.h"
#include "report/html/sections.h"

/* The plot's place in a picture of 760 by 250. */
static const Rect PLOT = {{64, 26}, {744, 206}};

/* Keeps a level line off the edge of the plot, where it would pass for a frame. */
static const double HEADROOM = 1.03;

enum {
    TICKS_ACROSS = 8,
    TICKS_UP = 5,
    LOWEST_DRIFT_DECADE = -18,
    HIGHEST_DRIFT_DECADE = 2
};

/* Tick labels are in units of 10^decade. */
typedef struct {
    double low, high, step;
    int decade;
} Axis;

typedef struct {
    const char *name;
    const char *style; /* a class of the style sheet */
    double (*value)(const Totals *totals);
} Series;

static Axis axis_over(double low, double high, int ticks)
{
    if (!(high > low) || !isfinite(high - low)) {
        low = 0;
        high = 1;
    }
    int decade = maths_decade(greater(fabs(low), fabs(high)));
    return (Axis){low, high, figure_round_step((high - low) / ticks),
                  decade >= -2 && decade <= 4 ? 0 : decade};
}

/* Widened to whole ticks. Rounding error must not add one. */
static Axis axis_around(double low, double high, int ticks)
{
    Axis axis = axis_over(low, high, ticks);
    axis.low = floor(axis.low / axis.step + 1e-6) * axis.step;
    axis.high = ceil(axis.high / axis.step - 1e-6) * axis.step;
    return axis;
}

static double axis_share(Axis axis, double value)
{
    return clamp((value - axis.low) / (axis.high - axis.low), 0, 1);
}

static double plot_x(Axis axis, double value)
{
    return PLOT.min.x + rect_width(PLOT) * axis_share(axis, value);
}

static double plot_y(Axis axis, double value)
{
    return PLOT.max.y - rect_height(PLOT) * axis_share(axis, value);
}

static void write_text(const Page *page, Vec2 at, const char *anchor, const char *text)
{
    buffer_printf(page->out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", at.x, at.y, anchor);
    WRITE(page, "{1}</text>\n", text);
}

static void write_level(const Page *page, const char *style, double y)
{
    buffer_printf(page->out, "<path class=\"%s\" d=\"M%.0f %.1fH%.0f\"/>\n", style, PLOT.min.x, y,
                  PLOT.max.x);
}

static void write_y_tick(const Page *page, double y, bool is_zero, const char *text)
{
    write_level(page, is_zero ? "axis" : "grid", y);
    write_text(page, vec2(PLOT.min.x - 10, y + 4), "end", text);
}

static Figure tick_text(Axis axis, double value)
{
    return figure(value / maths_power_of_ten(axis.decade), 6);
}

static Label axis_title(Axis axis, const char *name, const char *unit)
{
    if (axis.decade == 0) {
        return LABEL("{1} ({2})", name, unit);
    }
    return LABEL("{1} ({2} {3})", name, figure_power_of_ten(axis.decade).text, unit);
}

static void write_x_axis(const Page *page, Axis axis, bool counts, const char *title)
{
    for (int tick = counts; tick * axis.step <= axis.high * (1 + 1e-9); tick++) {
        double value = tick * axis.step;
        double x = plot_x(axis, value);
        buffer_printf(page->out, "<path class=\"axis\" d=\"M%.1f %.0fv5\"/>", x, PLOT.max.y);
        write_text(page, vec2(x, PLOT.max.y + 20), "middle",
                   counts ? COUNT((int64_t)value) : tick_text(axis, value).text);
    }
    write_text(page, vec2(rect_center(PLOT).x, PLOT.max.y + 39), "middle", title);
}

static void write_y_axis(const Page *page, Axis axis, const char *title)
{
    int last = (int)rint(axis.high / axis.step);
    for (int tick = (int)rint(axis.low / axis.step); tick <= last; tick++) {
        double value = tick * axis.step;
        write_y_tick(page, plot_y(axis, value), tick == 0, tick_text(axis, value).text);
    }
    write_text(page, vec2(0, 12), "start", title);
}

static void begin_chart(const Page *page, const char *title)
{
    WRITE(page,
          "<figure class=\"chart\"><h2>{1}</h2>\n"
          "<svg viewBox=\"0 0 760 250\" role=\"img\" aria-label=\"{1}\">\n",
          title);
}

static void write_series(const Page *page, const Series *series, Axis across, Axis up)
{
    WRITE(page, "<polyline class=\"line {1}\" points=\"", series->style);
    for (int i = 0; i < page->run->history.count; i++) {
        const Totals *totals = &page->run->history.items[i];
        buffer_printf(page->out, "%.1f,%.1f ", plot_x(across, totals->time),
                      plot_y(up, series->value(totals)));
    }
    WRITE(page, "\"/>\n");
}

typedef struct {
    const char *title, *quantity, *unit;
    Series series[4];
    int count;
    double scale; /* beside which small values are rounding error */
} TimeChart;

static Axis value_axis(const Page *page, const TimeChart *chart)
{
    double low = 0;
    double high = 0;
    for (int s = 0; s < chart->count; s++) {
        for (int i = 0; i < page->run->history.count; i++) {
            double value = chart->series[s].value(&page->run->history.items[i]);
            low = lesser(low, page_tidy(value, chart->scale));
            high = greater(high, page_tidy(value, chart->scale));
        }
    }
    return low == high ? axis_around(-chart->scale, chart->scale, TICKS_UP)
                       : axis_around(HEADROOM * low, HEADROOM * high, TICKS_UP);
}

static void write_time_chart(const Page *page, const TimeChart *chart)
{
    Axis across = axis_over(0, page->scenario->model.duration, TICKS_ACROSS);
    Axis up = value_axis(page, chart);
    begin_chart(page, chart->title);
    write_y_axis(page, up, axis_title(up, chart->quantity, chart->unit).text);
    write_x_axis(page, across, false, axis_title(across, page->words->time, "s").text);
    for (int s = 0; s < chart->count; s++) {
        write_series(page, &chart->series[s], across, up);
    }
    WRITE(page, "</svg>\n<figcaption class=\"legend\">");
    for (int s = 0; s < chart->count; s++) {
        page_key(page, LABEL("line {1}", chart->series[s].style).text, "M1 6h26",
                 chart->series[s].name);
    }
    WRITE(page, "</figcaption></figure>\n");
}

static double kinetic(const Totals *totals)
{
    return totals->kinetic;
}

static double potential(const Totals *totals)
{
    return totals->potential;
}

static double lost(const Totals *totals)
{
    return totals->lost;
}

static double all_energy(const Totals *totals)
{
    return totals->kinetic + totals->potential + totals->lost;
}

static double momentum_x(const Totals *totals)
{
    return totals->momentum.x;
}

static double momentum_y(const Totals *totals)
{
    return totals->momentum.y;
}

static void write_energy_chart(const Page *page)
{
    const Words *words = page->words;
    const EnergyLedger *ledger = &page->run->energy;
    TimeChart chart = {
        words->energy_chart, words->energy, "J", {{words->kinetic, "first", kinetic}}, 1, 0};
    if (!vec2_is_zero(page->scenario->model.gravity)) {
        chart.series[chart.count++] = (Series){words->potential, "second", potential};
    }
    if (ledger->impact_loss != 0 || ledger->contact_loss != 0 || ledger->released != 0) {
        const char *name = ledger->released != 0 ? words->net_lost : words->energy_lost;
        chart.series[chart.count++] = (Series){name, "third", lost};
    }
    if (chart.count > 1) {
        chart.series[chart.count++] = (Series){words->sum, "sum", all_energy};
    }
    write_time_chart(page, &chart);
}

static void write_momentum_chart(const Page *page)
{
    TimeChart chart = {page->words->momentum_chart,
                       page->words->momentum,
                       "kg·m/s",
                       {{"x", "first", momentum_x}, {"y", "second", momentum_y}},
                       2,
                       page_momentum_scale(page)};
    write_time_chart(page, &chart);
}

/* Each kind of drift has a mark of its own shape, so that they differ in black and white too. */
static const struct {
    Check check;
    const char *style, *shape;
} drift_marks[] = {
    {CHECK_MOMENTUM, "mark first", "m-3.5 0a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0"},
    {CHECK_ENERGY, "mark second", "m-3-3l6 6m0-6l-6 6"},
    {CHECK_ANGULAR_MOMENTUM, "mark third", "m-4 0h8m-4-4v8"},
};

static double span_drift(const DriftSpan *span, Check check)
{
    return check == CHECK_MOMENTUM ? span->momentum
           : check == CHECK_ENERGY ? span->energy
                                   : span->angular_momentum;
}

/* On an axis of decades, whose bottom line stands for zero. */
static double drift_y(Axis up, double drift)
{
    if (drift <= 0) {
        return PLOT.max.y;
    }
    double decades = maths_log(lesser(drift, 1e300)) / maths_log(10);
    return plot_y(up, greater(decades, LOWEST_DRIFT_DECADE));
}

static Axis drift_axis(const Page *page)
{
    double worst = 10 * check_limit(CHECK_MOMENTUM);
    for (int i = 0; i < COUNT_OF(drift_marks); i++) {
        worst = greater(worst, page->run->checks[drift_marks[i].check].worst.value);
    }
    double top = lesser(maths_decade(lesser(worst, 1e300)) + 1, HIGHEST_DRIFT_DECADE);
    double step = top > -6 ? 3 : 2;
    return (Axis){LOWEST_DRIFT_DECADE - step, ceil(top / step) * step, step, 0};
}

static void write_drift_axis(const Page *page, Axis up)
{
    write_y_tick(page, PLOT.max.y, true, "0");
    for (int decade = LOWEST_DRIFT_DECADE; decade <= up.high; decade += (int)up.step) {
        write_y_tick(page, plot_y(up, decade), false, figure_power_of_ten(decade).text);
    }
    write_text(page, vec2(0, 12), "start", page->words->drift);
}

static void write_drift_marks(const Page *page, int kind, Axis across, Axis up)
{
    WRITE(page, "<path class=\"{1}\" d=\"", drift_marks[kind].style);
    for (int i = 0; i < page->run->drifts.count; i++) {
        const DriftSpan *span = &page->run->drifts.items[i];
        buffer_printf(
            page->out, "M%.1f %.1f%s", plot_x(across, (double)(span->first + span->last) / 2),
            drift_y(up, span_drift(span, drift_marks[kind].check)), drift_marks[kind].shape);
    }
    WRITE(page, "\"/>\n");
}

static void write_drift_chart(const Page *page)
{
    const Words *words = page->words;
    int64_t total = page->run->collisions.total;
    Axis across = axis_over(0.5, (double)total + 0.5, TICKS_ACROSS);
    across.step = greater(across.step, 1);
    Axis up = drift_axis(page);
    double limit = check_limit(CHECK_MOMENTUM);

    begin_chart(page, words->drift_chart);
    write_drift_axis(page, up);
    write_x_axis(page, across, true, words->collision);
    write_level(page, "line limit", drift_y(up, limit));
    for (int kind = 0; kind < COUNT_OF(drift_marks); kind++) {
        write_drift_marks(page, kind, across, up);
    }
    WRITE(page, "</svg>\n<figcaption><div class=\"legend\">");
    for (int kind = 0; kind < COUNT_OF(drift_marks); kind++) {
        page_key(page, drift_marks[kind].style, LABEL("M20 6{1}", drift_marks[kind].shape).text,
                 words->about[drift_marks[kind].check].name);
    }
    page_key(page, "line limit", "M1 6h26", words->limit);
    WRITE(page, "</div><p class=\"note\">{1} {2}</p></figcaption></figure>\n", words->drift_note,
          total > MOST_SERIES_POINTS ? words->drift_thinned : "");
}

void html_charts(const Page *page)
{
    write_energy_chart(page);
    write_momentum_chart(page);
    if (page->run->collisions.total > 0) {
        write_drift_chart(page);
    }
}
