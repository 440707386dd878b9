/* Energy, momentum and force against time, and drift against the limit. */
#include "base/maths.h"
#include "report/html/page.h"
#include "report/html/plot.h"

enum {
    MOST_SERIES = 6,
    LOWEST_DRIFT_DECADE = -18,
    HIGHEST_DRIFT_DECADE = 2,
    PULSE_SEGMENTS = 48
};

typedef ARRAY(Vec2) Polyline;
typedef double (*Reading)(const Totals *totals);

typedef struct {
    const char *title, *quantity;
    Measure measure;
    double scale; /* beside which small values are rounding error */
    PlotKey keys[MOST_SERIES];
    Reading readings[MOST_SERIES];
    int count;
} TimeChart;

static void add_series(TimeChart *chart, const char *name, const char *style, Reading reading)
{
    chart->keys[chart->count] = (PlotKey){name, style, PLOT_LINE};
    chart->readings[chart->count++] = reading;
}

static void write_time_chart(const Page *page, const TimeChart *chart)
{
    int count = page->run->history.count;
    Polyline points = {0};
    PlotRange up = {chart->quantity, chart->measure, 0, 0};
    for (int s = 0; s < chart->count; s++) {
        for (int i = 0; i < count; i++) {
            const Totals *totals = &page->run->history.items[i];
            double value = denoise(chart->readings[s](totals), chart->scale);
            up.low = lesser(up.low, value);
            up.high = greater(up.high, value);
            ARRAY_PUSH(&points, vec2(totals->time, value));
        }
    }
    if (up.low == up.high) {
        up.low = -chart->scale;
        up.high = chart->scale;
    }
    PlotRange across = {page->words->time, MEASURE_TIME, 0, page->model->duration};
    Plot plot = plot_begin(page->out, chart->title, across, up);
    for (int s = 0, first = 0; s < chart->count; s++, first += count) {
        plot_line(&plot, chart->keys[s].style, &points.items[first], count);
    }
    plot_end(&plot, chart->keys, chart->count, "");
    ARRAY_FREE(&points);
}

static double kinetic(const Totals *totals)
{
    return totals->kinetic;
}

static double potential(const Totals *totals)
{
    return totals->potential;
}

static double elastic(const Totals *totals)
{
    return totals->elastic;
}

static double heat(const Totals *totals)
{
    return totals->heat;
}

static double lost_otherwise(const Totals *totals)
{
    return totals->lost - totals->heat;
}

static double all_energy(const Totals *totals)
{
    return totals->kinetic + totals->potential + totals->elastic + totals->lost;
}

static double all_but_potential(const Totals *totals)
{
    return totals->kinetic + totals->elastic + totals->lost;
}

/* Carts on a level track have a potential energy too, but it tells nothing. */
static bool changes_height(const Verification *run)
{
    bool changes = false;
    for (int i = 1; i < run->history.count; i++) {
        double change = run->history.items[i].potential - run->history.items[0].potential;
        changes |= denoise(change, run->energy.scale) != 0;
    }
    return changes;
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
    const ReportWords *words = page->words;
    LedgerColumns ledger = ledger_columns(page->run);
    const double *entries = ledger.energy;
    TimeChart chart = {words->energy_chart, words->energy, .measure = MEASURE_ENERGY};
    add_series(&chart, words->kinetic, "first", kinetic);
    bool has_potential = changes_height(page->run);
    if (has_potential) {
        add_series(&chart, words->potential, "second", potential);
    }
    if (page->model->springs.count > 0) {
        add_series(&chart, words->elastic, "fourth", elastic);
    }
    if (entries[ENTRY_FRICTION] != 0) {
        add_series(&chart, words->heat, "fifth", heat);
    }
    const char *lost = page->model->pushes.count > 0  ? words->net_of_work
                       : entries[ENTRY_RELEASED] != 0 ? words->net_lost
                       : entries[ENTRY_FRICTION] != 0 ? words->lost_in_impacts
                                                      : words->energy_lost;
    /* A collision that takes time holds energy meanwhile, even if it loses none. */
    if (entries[ENTRY_IMPACTS] != 0 || entries[ENTRY_RESTING] != 0 ||
        entries[ENTRY_RELEASED] != 0 || page->model->pushes.count > 0 ||
        page->model->contact.measure != CONTACT_INSTANT) {
        add_series(&chart, page->model->contact.measure != CONTACT_INSTANT ? words->squashed : lost,
                   "third", lost_otherwise);
    }
    if (chart.count > 1) {
        add_series(&chart, words->sum, "sum", has_potential ? all_energy : all_but_potential);
    }
    write_time_chart(page, &chart);
}

static void write_momentum_chart(const Page *page)
{
    TimeChart chart = {page->words->momentum_chart, page->words->momentum, MEASURE_MOMENTUM,
                       .scale = motion_scale_of_run(page->run).momentum};
    add_series(&chart, "x", "first", momentum_x);
    add_series(&chart, "y", "second", momentum_y);
    write_time_chart(page, &chart);
}

/* On an axis of decades, whose bottom line stands for zero. */
static double drift_height(Axis up, double drift)
{
    if (drift <= 0) {
        return up.low;
    }
    return greater(maths_log(lesser(drift, 1e300)) / maths_log(10), LOWEST_DRIFT_DECADE);
}

static Plot begin_drift_chart(const Page *page, double worst)
{
    double top = lesser(maths_decade(lesser(worst, 1e300)) + 1, HIGHEST_DRIFT_DECADE);
    double step = top > -6 ? 3 : 2;
    double total = (double)page->run->collisions.total;
    Axis across = axis_over(0.5, total + 0.5, greater(total / 8, 1));
    Axis up = {LOWEST_DRIFT_DECADE - step, ceil(top / step) * step, step};
    Plot plot = plot_begin_bare(page->out, page->words->drift_chart, across, up);
    plot_y_tick(&plot, up.low, true, "0");
    for (int decade = LOWEST_DRIFT_DECADE; decade <= up.high; decade += (int)step) {
        plot_y_tick(&plot, decade, false, figure_power_of_ten(decade).text);
    }
    for (int64_t i = 1; i <= axis_last_tick(across); i++) {
        plot_x_tick(&plot, (double)i * across.step, COUNT(i * (int64_t)across.step));
    }
    plot_axis_titles(&plot, page->words->collision, page->words->drift);
    return plot;
}

static void write_drift_chart(const Page *page)
{
    const ReportWords *words = page->words;
    const Verification *run = page->run;
    const PlotKey keys[] = {
        [CHECK_MOMENTUM] = {words->about[CHECK_MOMENTUM].name, "first", PLOT_RING},
        [CHECK_ENERGY] = {words->about[CHECK_ENERGY].name, "second", PLOT_CROSS},
        [CHECK_ANGULAR_MOMENTUM] = {words->about[CHECK_ANGULAR_MOMENTUM].name, "third", PLOT_PLUS},
        {words->limit, "limit", PLOT_LINE},
    };
    double worst = 10 * DRIFT_LIMIT;
    for (int check = 0; check <= CHECK_ANGULAR_MOMENTUM; check++) {
        worst = greater(worst, run->checks[check].worst.value);
    }
    Plot plot = begin_drift_chart(page, worst);
    double limit = drift_height(plot.y, DRIFT_LIMIT);
    plot_line(&plot, "limit", (Vec2[]){{plot.x.low, limit}, {plot.x.high, limit}}, 2);
    for (int check = 0; check <= CHECK_ANGULAR_MOMENTUM; check++) {
        Polyline points = {0};
        for (int i = 0; i < run->drifts.count; i++) {
            const DriftSpan *span = &run->drifts.items[i];
            const double drifts[] = {span->momentum, span->energy, span->angular_momentum};
            ARRAY_PUSH(&points, vec2((double)(span->first + span->last) / 2,
                                     drift_height(plot.y, drifts[check])));
        }
        plot_marks(&plot, keys[check].style, keys[check].shape, points.items, points.count);
        ARRAY_FREE(&points);
    }
    plot_end(&plot, keys, COUNT_OF(keys),
             LABEL("{1} {2}", words->drift_note,
                   run->collisions.total > MOST_SERIES_POINTS ? words->drift_thinned : "")
                 .text);
}

void html_charts(const Page *page)
{
    write_energy_chart(page);
    write_momentum_chart(page);
    if (page->run->collisions.total > 0) {
        write_drift_chart(page);
    }
}

/* A push's force has its sign, and a contact's is a size. */
static Polyline force_curve(const Model *model, const Push *push, double duration, double mean)
{
    Polyline curve = {0};
    ARRAY_PUSH(&curve, vec2(0, 0));
    if (push && push->graph.count > 0) {
        int stride = 1 + push->graph.count / MOST_SERIES_POINTS;
        for (int i = 0; i < push->graph.count; i += stride) {
            ARRAY_PUSH(&curve, vec2(push->graph.items[i].time, push->graph.items[i].force));
        }
    } else {
        PulseShape shape = push ? push->shape : model->contact.shape;
        for (int i = 0; i <= PULSE_SEGMENTS; i++) {
            double share = (double)i / PULSE_SEGMENTS;
            ARRAY_PUSH(&curve, vec2(share * duration, mean * pulse_profile(shape, share)));
        }
    }
    ARRAY_PUSH(&curve, vec2(duration, 0));
    return curve;
}

static Phrase three_figures(Measure measure, double value)
{
    Gauge gauge = gauge_for(measure, fabs(value), 3);
    return gauge_quantity(&gauge, value);
}

static bool has_force_chart(const ImpactGroup *group)
{
    return group->pulses && group->pulses->duration > 0;
}

static const Push *push_of(const Model *model, const ImpactGroup *group)
{
    const Impact *impact = &group->impacts[0];
    return impact->kind == IMPACT_PUSH ? &model->pushes.items[impact->entry] : NULL;
}

static double charted_impulse(const Model *model, const ImpactGroup *group)
{
    const Push *push = push_of(model, group);
    return push ? push->impulse : vec2_length(group->pulses->impulse);
}

static Polyline group_force_curve(const Model *model, const ImpactGroup *group)
{
    double duration = group->pulses->duration;
    return force_curve(model, push_of(model, group), duration,
                       charted_impulse(model, group) / duration);
}

static Rect force_extent(const Model *model, const ImpactGroup *group)
{
    Polyline curve = group_force_curve(model, group);
    Rect extent = rect_empty();
    for (int i = 0; i < curve.count; i++) {
        extent = rect_include(extent, curve.items[i]);
    }
    ARRAY_FREE(&curve);
    return extent;
}

/* On axes of their own, a hard hit and a soft one would look alike. */
static Rect shared_force_extent(const Page *page, const ImpactGroup *group)
{
    Rect extent = force_extent(page->model, group);
    for (int i = 0; i < page->panel_count; i++) {
        const KeptGroup *twin = verification_find_group(&page->panels[i], group->first_index);
        if (twin && has_force_chart(&twin->group)) {
            Rect other = force_extent(page->panels[i].model, &twin->group);
            extent = rect_include(rect_include(extent, other.min), other.max);
        }
    }
    return extent;
}

void html_force_chart(const Page *page, const ImpactGroup *group)
{
    if (!has_force_chart(group)) {
        return;
    }
    const ReportWords *words = page->words;
    double duration = group->pulses->duration;
    double impulse = charted_impulse(page->model, group), mean = impulse / duration;
    Polyline curve = group_force_curve(page->model, group);
    Rect own = force_extent(page->model, group), extent = shared_force_extent(page, group);
    PlotRange up = {words->force, MEASURE_FORCE, extent.min.y, extent.max.y};
    PlotRange across = {words->time, MEASURE_TIME, -0.08 * extent.max.x, 1.08 * extent.max.x};
    Plot plot = plot_begin(page->out, words->force_chart, across, up);
    Label area = LABEL(words->area_is_impulse, three_figures(MEASURE_IMPULSE, impulse).text);
    Label level = LABEL("{1} {2}", words->mean_force, three_figures(MEASURE_FORCE, mean).text);
    plot_area(&plot, "first", curve.items, curve.count);
    plot_line(&plot, "first", curve.items, curve.count);
    plot_line(&plot, "mean", (Vec2[]){{across.low, mean}, {across.high, mean}}, 2);
    bool holds_label =
        rect_width(own) > 0.7 * rect_width(extent) && rect_height(own) > 0.7 * rect_height(extent);
    if (holds_label) {
        plot_label(&plot, vec2(duration / 2, 0.4 * mean), area.text);
    }
    const PlotKey keys[] = {{words->force, "first", PLOT_LINE},
                            {level.text, "mean", PLOT_LINE},
                            {area.text, "first", PLOT_AREA}};
    plot_end(&plot, keys, COUNT_OF(keys) - holds_label,
             group->pulses->lasts ? "" : words->stayed_instant);
    ARRAY_FREE(&curve);
}
