#include "report/audit/page.h"

#include <string.h>

#include "base/maths.h"
#include "base/text.h"
#include "base/version.h"
#include "report/html/plot.h"
#include "words/audit.h"

enum {
    MOST_MARKS = 240, /* of one body in one chart */
    MOST_ADVICE = 10
};

_Static_assert((int)AUDIT_CHECK_WORDS == AUDIT_CHECK_COUNT, "every check has its words");

static const char STYLE[] = ".unused { opacity: .35 }\n"
                            ".red { color: var(--fail) }\n"
                            ".green { color: var(--pass) }\n"
                            ".line.fit { color: var(--ink); stroke-width: 1.2 }\n"
                            ".advice { margin: .7em 0; padding: .7em 1.2em; border-radius: 12px;\n"
                            "  background: var(--intended-wash) }\n"
                            ".rows td, .rows th { padding-inline: .45em; font-size: .93em }\n"
                            ".rows tbody th { overflow-wrap: anywhere; min-width: 6em }\n"
                            "article figure { margin-bottom: 1em }\n"
                            "article { break-inside: avoid }\n";

static const PlotShape BODY_SHAPES[] = {PLOT_RING, PLOT_CROSS};

static bool holds(SampleRange range, int sample)
{
    return sample >= range.first && sample < range.end;
}

static void copy_body(PlottedBody *plotted, const CrossingBody *body, int axis, double time,
                      SampleRange shown)
{
    const Track *track = body->early.track;
    for (int i = shown.first; i < shown.end; i += 1 + (shown.end - shown.first) / MOST_MARKS) {
        bool is_used = holds(body->early.range, i) || holds(body->late.range, i);
        ARRAY_PUSH(is_used ? &plotted->used : &plotted->unused,
                   vec2(sample_time(track, i), track->samples.items[i].value[axis]));
    }
    for (int is_late = 0; is_late < 2; is_late++) {
        const Fit *fit = is_late ? &body->late : &body->early;
        double far = sample_time(track, is_late ? fit->range.end - 1 : fit->range.first);
        for (int i = 0; i < FIT_POINTS; i++) {
            double at = time + (far - time) * i / (FIT_POINTS - 1);
            plotted->fits[is_late][i] = vec2(at, vec2_part(fit_value(fit, at).value, axis));
        }
    }
}

static SampleRange samples_between(const TrackSamples *samples, double from, double to)
{
    return (SampleRange){track_count_before(samples, from, false),
                         track_count_before(samples, to, true)};
}

static PlottedCrossing copy_crossing(const AuditRow *row, int number)
{
    const Crossing *crossing = row->crossing;
    const Track *first = crossing->bodies[0].early.track;
    PlottedCrossing plot = {number,   first->axes,    crossing->count, first->holds_velocities,
                            INFINITY, crossing->from, crossing->to,    .end = -INFINITY};
    for (int i = 0; i < crossing->count; i++) {
        const CrossingBody *body = &crossing->bodies[i];
        plot.start = lesser(plot.start, sample_time(body->early.track, body->early.range.first));
        plot.end = greater(plot.end, sample_time(body->late.track, body->late.range.end - 1));
    }
    /* A little more than the windows shows the launch and the end stop that were left out. */
    double margin = (plot.end - plot.start) / 5;
    for (int i = 0; i < crossing->count; i++) {
        const CrossingBody *body = &crossing->bodies[i];
        SampleRange shown =
            samples_between(&body->early.track->samples, plot.start - margin, plot.end + margin);
        for (int axis = 0; axis < plot.axes; axis++) {
            copy_body(&plot.plotted[axis][i], body, axis, crossing->time, shown);
        }
    }
    if (!isnan(row->contact->sensed_impulse.value)) {
        const TrackSamples *force =
            &crossing->bodies[row->contact->is_sensed_on_b].early.track->force;
        double width = crossing->to - crossing->from;
        SampleRange shown = samples_between(force, crossing->from - width, crossing->to + width);
        for (int i = shown.first; i < shown.end;
             i += 1 + (shown.end - shown.first) / (4 * MOST_MARKS)) {
            ARRAY_PUSH(&plot.force, vec2(force->items[i].time, force->items[i].value[0]));
        }
    }
    return plot;
}

void audit_page_add(AuditPage *page, const AuditRow *row)
{
    if (page->rows.count >= AUDIT_MOST_LISTED + (row->failed ? AUDIT_LATER_FAILURES_SHOWN : 0)) {
        return;
    }
    if (row->crossing && page->plots.count < AUDIT_MOST_PLOTTED) {
        ARRAY_PUSH(&page->plots, copy_crossing(row, page->rows.count));
    }
    ARRAY_PUSH(&page->rows, kept_row_of(row));
}

void audit_page_free(AuditPage *page)
{
    for (int i = 0; i < page->rows.count; i++) {
        kept_row_free(&page->rows.items[i]);
    }
    for (int i = 0; i < page->plots.count; i++) {
        for (int part = 0; part < 2 * PLANE_AXES; part++) {
            PlottedBody *body = &page->plots.items[i].plotted[part / 2][part % 2];
            ARRAY_FREE(&body->used);
            ARRAY_FREE(&body->unused);
        }
        ARRAY_FREE(&page->plots.items[i].force);
    }
    ARRAY_FREE(&page->rows);
    ARRAY_FREE(&page->plots);
}

typedef struct {
    Buffer *out;
    const AuditWords *words;
    const AuditPage *page;
    const Audit *audit;
} Writer;

static Label percentage(double share)
{
    double shown = fabs(share) < 5e-4 ? 0 : 100 * share;
    return isfinite(share) && fabs(share) < 1e3
               ? LABEL("{1}{2}%", shown < 0 ? "−" : "", phrase("%.1f", fabs(shown)).text)
               : LABEL("{1}", "–");
}

/* The error to two figures, and the value to the same place. */
static Label reading(double value, double error)
{
    if (isnan(value) || !(error > 0)) {
        return LABEL("{1}", isnan(value) ? "–" : NUMBER(fabs(value) < 1e-13 ? 0 : value));
    }
    int decimals = 1 - maths_decade(greater(error, 1e-4 * fabs(value)));
    if (decimals < 0 || decimals > 7) {
        return LABEL("{1} ± {2}", NUMBER(value), figure(error, 2).text);
    }
    return LABEL("{1}{2}", value <= -maths_power_of_ten(-decimals) / 2 ? "−" : "",
                 phrase("%.*f ± %.*f", decimals, fabs(value), decimals, error).text);
}

static Label vector(const Writer *writer, Vec2 value, Vec2 error)
{
    return writer->audit->is_planar
               ? LABEL("({1}, {2})", reading(value.x, error.x).text, reading(value.y, error.y).text)
               : reading(value.x, error.x);
}

/* Its group and trial, or else its place in the file. */
static Label name_of(const Writer *writer, const KeptRow *row)
{
    const AuditContact *contact = &row->contact;
    const char *team = contact->team.text, *label = contact->label.text;
    const char *file =
        writer->audit->sources.count > 1 ? writer->audit->sources.items[row->source] : "";
    file = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    Label place = row->is_fitted ? LABEL("t\u00a0=\u00a0{1}\u00a0s", figure(contact->time, 4).text)
                                 : LABEL(writer->words->line, COUNT(contact->line));
    const char *parts[] = {file, team, label, row->is_fitted || label[0] == '\0' ? place.text : ""};
    Label name = {0};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i][0] != '\0') {
            name = LABEL("{1}{2}{3}", name.text, name.text[0] != '\0' ? " · " : "",
                         html_name(parts[i]).text);
        }
    }
    return name;
}

static void write_advice(const Writer *writer)
{
    const AuditWords *words = writer->words;
    for (int i = 0, count = 0; i < writer->page->rows.count && count < MOST_ADVICE; i++) {
        const KeptRow *row = &writer->page->rows.items[i];
        Advice advice = row->advice;
        if (advice.kind) {
            const char *form = advice.kind == ADVICE_SIGNS    ? words->advise_signs
                               : advice.kind == ADVICE_MASSES ? words->advise_masses
                               : advice.is_flipped            ? words->advise_unflip
                                                              : words->advise_flip;
            ELEMENT(writer->out, "p class=\"advice\"", form, name_of(writer, row).text,
                    percentage(advice.drift).text,
                    advice.kind == ADVICE_SIGNS ? advice_negatives(advice, ", ").text
                                                : COUNT(advice.body + 1));
            count++;
        }
    }
}

static void write_summary(const Writer *writer)
{
    const AuditWords *words = writer->words;
    const Audit *audit = writer->audit;
    ELEMENT(writer->out, "p class=\"eyebrow\"", "{1}",
            audit->sources.count == 1 ? audit->sources.items[0]
                                      : LABEL(words->file_count, COUNT(audit->sources.count)).text);
    ELEMENT(writer->out, "h1", words->title);
    Label limit = audit->within >= 0 ? LABEL(words->within, figure(100 * audit->within, 3).text)
                  : audit->has_own_limits ? LABEL(words->own_limits, COUNT(AUDIT_STANDARD_ERRORS))
                                          : LABEL(words->exact_limits);
    html_banner(writer->out, audit->failed_rows == 0,
                audit->failed_rows == 0 ? words->passed : words->failed,
                LABEL(audit->failed_rows == 0 ? words->all_hold : words->some_fail, limit.text,
                      COUNT(audit->failed_rows), COUNT(audit->rows))
                    .text);
    write_advice(writer);
    double lost = 0, lost_count = 0, e = 0, e_count = 0, drift = 0;
    for (int i = 0; i < writer->page->rows.count; i++) {
        const KeptRow *row = &writer->page->rows.items[i];
        bool has_loss =
            !isnan(row->restitution.value) && !isnan(findings_energy_lost(&row->findings));
        lost += has_loss ? findings_energy_lost(&row->findings) : 0;
        lost_count += has_loss;
        e += isnan(row->restitution.value) ? 0 : row->restitution.value;
        e_count += !isnan(row->restitution.value);
        drift = greater(drift, row->findings.drift[CHECK_MOMENTUM]);
    }
    bool is_one = audit->rows == 1;
    buffer_append_string(writer->out, "<div class=\"tiles\">\n");
    html_tile(writer->out, COUNT(audit->rows), words->collisions);
    html_tile(writer->out, percentage(audit->checks[CHECK_MOMENTUM].made > 0 ? drift : NAN).text,
              is_one ? words->drift : words->worst_drift);
    html_tile(writer->out, percentage(lost / lost_count).text,
              is_one ? words->energy_lost : words->mean_lost);
    html_tile(writer->out, e_count > 0 ? figure(fabs(e) < 5e-4 ? 0 : e / e_count, 3).text : "–",
              is_one ? words->restitution : words->mean_restitution);
    buffer_append_string(writer->out, "</div>\n");
}

static void mark_row(const Plot *plot, const KeptRow *row, Vec2 point, Vec2 error)
{
    const char *style = row->failed ? "second" : "first";
    if (!vec2_is_zero(error)) {
        plot_error_bar(plot, style, point, error);
    }
    plot_marks(plot, style, row->failed ? PLOT_CROSS : PLOT_RING, &point, 1);
}

/* Lists a mark in the legend only if the chart has one. */
static void end_class_plot(const Writer *writer, const Plot *plot, const char *line,
                           const char *note)
{
    PlotKey keys[3] = {{line, "mean", PLOT_LINE}};
    int count = 1;
    if (writer->audit->failed_rows < writer->audit->rows) {
        keys[count++] = (PlotKey){writer->words->pass, "first", PLOT_RING};
    }
    if (writer->audit->failed_rows > 0) {
        keys[count++] = (PlotKey){writer->words->fail, "second", PLOT_CROSS};
    }
    plot_end(plot, keys, count, note);
}

/* In two dimensions each collision is two points, one for each axis. */
static void write_momentum_chart(const Writer *writer)
{
    const AuditWords *words = writer->words;
    int axes = writer->audit->is_planar ? 2 : 1;
    double low = 0, high = 0;
    for (int i = 0; i < writer->page->rows.count; i++) {
        const KeptRow *row = &writer->page->rows.items[i];
        for (int part = 0; part < 2 * axes && audit_is_pair(row->contact.kind); part++) {
            bool is_after = part % 2;
            Vec2 momentum = is_after ? row->findings.momentum_after : row->findings.momentum_before;
            double value = vec2_part(momentum, part / 2);
            double error =
                greater(vec2_part(audit_momentum_error(&row->contact, is_after), part / 2),
                        row->findings.momentum_scale / 20);
            low = lesser(low, value - error);
            high = greater(high, value + error);
        }
    }
    if (!(high > low)) {
        return;
    }
    Plot plot = plot_begin(writer->out, words->momentum_chart,
                           (PlotRange){words->momentum_before, MEASURE_MOMENTUM, low, high},
                           (PlotRange){words->momentum_after, MEASURE_MOMENTUM, low, high});
    plot_line(&plot, "mean", (Vec2[]){{low, low}, {high, high}}, 2);
    bool has_errors = false;
    for (int i = 0; i < writer->page->rows.count; i++) {
        const KeptRow *row = &writer->page->rows.items[i];
        has_errors |= audit_has_errors(&row->contact);
        for (int axis = 0; axis < axes && audit_is_pair(row->contact.kind); axis++) {
            mark_row(&plot, row,
                     vec2(vec2_part(row->findings.momentum_before, axis),
                          vec2_part(row->findings.momentum_after, axis)),
                     vec2(vec2_part(audit_momentum_error(&row->contact, false), axis),
                          vec2_part(audit_momentum_error(&row->contact, true), axis)));
        }
    }
    end_class_plot(writer, &plot, words->conserved,
                   LABEL("{1} {2} {3}", words->momentum_note, has_errors ? words->bars_note : "",
                         axes > 1 ? words->two_points_note : "")
                       .text);
}

static void write_energy_chart(const Writer *writer)
{
    const AuditWords *words = writer->words;
    Rect bounds = {{0, 0}, {1, 1}};
    int count = 0;
    for (int i = 0; i < writer->page->rows.count; i++) {
        const KeptRow *row = &writer->page->rows.items[i];
        Vec2 point = {row->restitution.value, findings_energy_lost(&row->findings)};
        if (!isnan(point.x + point.y)) {
            bounds = rect_include(bounds, vec2(clamp(point.x, -1, 2), clamp(point.y, -1, 1)));
            count++;
        }
    }
    if (count == 0) {
        return;
    }
    Axis x = axis_over(bounds.min.x - 0.03, bounds.max.x + 0.03, rect_width(bounds) / 10.5);
    Axis y = axis_to_ticks(axis_over(bounds.min.y, 1, rect_height(bounds) / 5.5), 0.1);
    Plot plot = plot_begin_bare(writer->out, words->energy_chart, x, y);
    for (int64_t tick = axis_first_tick(y); tick <= axis_last_tick(y); tick++) {
        plot_y_tick(&plot, (double)tick * y.step, tick == 0,
                    figure(100 * (double)tick * y.step, 3).text);
    }
    for (int64_t tick = axis_first_tick(x); tick <= axis_last_tick(x); tick++) {
        plot_x_tick(&plot, (double)tick * x.step, figure((double)tick * x.step, 3).text);
    }
    plot_axis_titles(&plot, words->restitution, LABEL("{1} (%)", words->energy_lost).text);
    Vec2 most[2 * FIT_POINTS];
    for (int i = 0; i < COUNT_OF(most); i++) {
        double e = (double)i / (COUNT_OF(most) - 1);
        most[i] = vec2(e, 1 - e * e);
    }
    plot_line(&plot, "mean", most, COUNT_OF(most));
    for (int i = 0; i < writer->page->rows.count; i++) {
        const KeptRow *row = &writer->page->rows.items[i];
        Vec2 point = {row->restitution.value, findings_energy_lost(&row->findings)};
        if (!isnan(point.x + point.y)) {
            mark_row(&plot, row, point,
                     vec2(row->restitution.error,
                          audit_energy_error(&row->contact) / row->findings.energy_before));
        }
    }
    end_class_plot(writer, &plot, words->most_lost, words->energy_note);
}

static void write_verdict(const Writer *writer, const KeptRow *row)
{
    html_badge(writer->out, row->failed ? BADGE_FAIL : BADGE_PASS,
               row->failed ? writer->words->fail : writer->words->pass);
    for (int check = 0; check < AUDIT_CHECK_COUNT; check++) {
        if (row->failed >> check & 1) {
            ELEMENT(writer->out, "small", "{1}", writer->words->checks[check]);
        }
    }
}

static void write_table(const Writer *writer)
{
    const AuditWords *words = writer->words;
    Buffer *out = writer->out;
    ELEMENT(out, "h2", words->each_collision);
    WRITE(
        out,
        "<div class=\"wide\"><table class=\"rows\"><thead><tr><th>{1}</th><td>{2}<br>kg·m/s</td>"
        "<td>{3}<br>kg·m/s</td><td>{4}</td><td>{5}</td><td>{6}</td><td>e</td><td></td></tr></thead>"
        "<tbody>\n",
        words->collision, words->momentum_before, words->momentum_after, words->change,
        words->drift, words->energy_lost);
    for (int i = 0; i < writer->page->rows.count; i++) {
        const KeptRow *row = &writer->page->rows.items[i];
        const Findings *findings = &row->findings;
        bool is_pair = audit_is_pair(row->contact.kind);
        const char *joint = writer->audit->is_planar ? "<br>" : "";
        WRITE(out, "<tr><th>{1}</th>", name_of(writer, row).text);
        for (int is_after = 0; is_after < 2; is_after++) {
            Vec2 value = is_after ? findings->momentum_after : findings->momentum_before;
            Vec2 error = audit_momentum_error(&row->contact, is_after);
            WRITE(out, "<td>{1}{2}", joint[0] ? "x: " : "", reading(value.x, error.x).text);
            if (joint[0]) {
                WRITE(out, "<br>y: {1}", reading(value.y, error.y).text);
            }
            buffer_append_string(out, "</td>");
        }
        WRITE(out, "<td>{1}</td><td>{2}</td><td>{3}</td><td>{4}</td><td>",
              percentage(is_pair ? findings_momentum_change(findings) : NAN).text,
              percentage(findings_are_full(findings, CHECK_MOMENTUM)
                             ? findings->drift[CHECK_MOMENTUM]
                             : NAN)
                  .text,
              percentage(findings_energy_lost(findings)).text,
              row->restitution.error > 0
                  ? reading(row->restitution.value, row->restitution.error).text
                  : reading(rint(1000 * row->restitution.value) / 1000, 0).text);
        write_verdict(writer, row);
        buffer_append_string(out, "</td></tr>\n");
    }
    buffer_append_string(out, "</tbody></table></div>\n");
    ELEMENT(out, "p class=\"note\"", words->table_note);
    if (writer->audit->rows > writer->page->rows.count) {
        ELEMENT(out, "p class=\"note\"", words->and_more,
                COUNT(writer->audit->rows - writer->page->rows.count));
    }
}

static Rect bounds_of(Rect bounds, const PlotPoints *points)
{
    for (int i = 0; i < points->count; i++) {
        bounds = rect_include(bounds, points->items[i]);
    }
    return bounds;
}

/* A cart that is called by its colour is drawn in it. */
static const char *style_of(const KeptRow *row, int body)
{
    static const char *const colors[][2] = {
        {"red", "red"}, {"blue", "first"}, {"green", "green"}, {"yellow", "second"}};
    const char *styles[2] = {NULL, NULL};
    for (int i = 0; i < 2 * COUNT_OF(colors); i++) {
        styles[i % 2] = text_find_any_case(i % 2 ? row->b : row->a, colors[i / 2][0])
                            ? colors[i / 2][1]
                            : styles[i % 2];
    }
    bool are_named = styles[0] && styles[1] && styles[0] != styles[1];
    return are_named ? styles[body] : body == 0 ? "first" : "second";
}

/* A box round the fitted curve, as far as it has samples. */
static void draw_window(const Plot *plot, const char *style, const Vec2 *fit, double edge,
                        double padding)
{
    Rect box = rect_empty();
    for (int i = 0; i < FIT_POINTS; i++) {
        box = rect_include(box, fit[i]);
    }
    double far = fit[FIT_POINTS - 1].x, low = box.min.y - padding, high = box.max.y + padding;
    plot_area(plot, style,
              (Vec2[]){{edge, low}, {edge, high}, {far, high}, {far, low}, {edge, low}}, 5);
}

static void write_motion_chart(const Writer *writer, const PlottedCrossing *crossing, int axis)
{
    const AuditWords *words = writer->words;
    const KeptRow *row = &writer->page->rows.items[crossing->row];
    Rect bounds = rect_empty();
    for (int i = 0; i < crossing->bodies; i++) {
        bounds = bounds_of(bounds_of(bounds, &crossing->plotted[axis][i].used),
                           &crossing->plotted[axis][i].unused);
    }
    if (!(rect_width(bounds) > 0 && rect_height(bounds) > 0)) {
        return;
    }
    double padding = rect_height(bounds) / 25;
    Label name = LABEL("{1}{2}", crossing->holds_velocities ? words->velocity : words->position,
                       crossing->axes == 1 ? ""
                       : axis == 0         ? " x"
                                           : " y");
    Plot plot = plot_begin(
        writer->out, name.text, (PlotRange){words->time, MEASURE_TIME, bounds.min.x, bounds.max.x},
        (PlotRange){name.text, crossing->holds_velocities ? MEASURE_SPEED : MEASURE_LENGTH,
                    bounds.min.y - padding, bounds.max.y + padding});
    Label names[] = {html_name(row->a), html_name(row->b)};
    PlotKey keys[4];
    int count = 0;
    for (int i = 0; i < crossing->bodies; i++) {
        const PlottedBody *body = &crossing->plotted[axis][i];
        const char *style = style_of(row, i);
        draw_window(&plot, style, body->fits[0], crossing->from, padding);
        draw_window(&plot, style, body->fits[1], crossing->to, padding);
        plot_marks(&plot, LABEL("{1} unused", style).text, BODY_SHAPES[i], body->unused.items,
                   body->unused.count);
        plot_marks(&plot, style, BODY_SHAPES[i], body->used.items, body->used.count);
        plot_line(&plot, "fit", body->fits[0], FIT_POINTS);
        plot_line(&plot, "fit", body->fits[1], FIT_POINTS);
        keys[count++] = (PlotKey){names[i].text, style, BODY_SHAPES[i]};
    }
    keys[count++] = (PlotKey){words->fitted, "fit", PLOT_LINE};
    keys[count++] = (PlotKey){words->window, style_of(row, 0), PLOT_AREA};
    plot_end(&plot, keys, count, "");
}

static void write_force_chart(const Writer *writer, const PlottedCrossing *crossing)
{
    const AuditWords *words = writer->words;
    const AuditContact *contact = &writer->page->rows.items[crossing->row].contact;
    const AuditParty *sensed = contact->is_sensed_on_b ? &contact->b : &contact->a;
    Rect bounds = bounds_of(rect_empty(), &crossing->force);
    if (!(rect_width(bounds) > 0 && rect_height(bounds) > 0)) {
        return;
    }
    Plot plot = plot_begin(writer->out, words->force,
                           (PlotRange){words->time, MEASURE_TIME, bounds.min.x, bounds.max.x},
                           (PlotRange){words->force, MEASURE_FORCE, lesser(bounds.min.y, 0),
                                       greater(bounds.max.y, 0)});
    plot_area(&plot, "first", crossing->force.items, crossing->force.count);
    plot_line(&plot, "first", crossing->force.items, crossing->force.count);
    plot_end(&plot, NULL, 0,
             LABEL(words->impulse_note,
                   reading(contact->sensed_impulse.value, contact->sensed_impulse.error).text,
                   NUMBER(sensed->mass * vec2_distance(sensed->before, sensed->after)))
                 .text);
}

static void write_crossing(const Writer *writer, const PlottedCrossing *crossing)
{
    const AuditWords *words = writer->words;
    const KeptRow *row = &writer->page->rows.items[crossing->row];
    Buffer *out = writer->out;
    WRITE(out, "<article><header><h3>{1}</h3><p></p>", name_of(writer, row).text);
    write_verdict(writer, row);
    buffer_append_string(out, "</header>\n");
    for (int axis = 0; axis < crossing->axes; axis++) {
        write_motion_chart(writer, crossing, axis);
    }
    WRITE(out,
          "<div class=\"wide\"><table><thead><tr><th>{1}</th><td>{2} (kg)</td><td>{3} (m/s)</td>"
          "<td>{4} (m/s)</td></tr></thead><tbody>\n",
          words->body, words->mass, words->velocity_before, words->velocity_after);
    for (int i = 0; i < crossing->bodies; i++) {
        const AuditParty *party = i == 0 ? &row->contact.a : &row->contact.b;
        WRITE(out, "<tr><th class=\"{1}\">{2}</th><td>{3}</td><td>{4}</td><td>{5}</td></tr>\n",
              style_of(row, i), html_name(i == 0 ? row->a : row->b).text,
              reading(party->mass, party->errors.mass).text,
              vector(writer, party->before, party->errors.before).text,
              vector(writer, party->after, party->errors.after).text);
    }
    buffer_append_string(out, "</tbody></table></div>\n");
    write_force_chart(writer, crossing);
    buffer_append_string(out, "</article>\n");
}

void audit_page_write(Buffer *out, const AuditPage *page, const Audit *audit, Language language)
{
    Writer writer = {out, audit_words(language), page, audit};
    html_begin(out, writer.words->language, writer.words->title, STYLE);
    write_summary(&writer);
    if (page->plots.count > 0) {
        ELEMENT(out, "h2", writer.words->measured);
        ELEMENT(out, "p class=\"lead\"", writer.words->fit_note);
    }
    for (int i = 0; i < page->plots.count; i++) {
        write_crossing(&writer, &page->plots.items[i]);
    }
    if (page->plots.count == AUDIT_MOST_PLOTTED && audit->rows > AUDIT_MOST_PLOTTED) {
        ELEMENT(out, "p class=\"note\"", writer.words->first_plotted, COUNT(AUDIT_MOST_PLOTTED));
    }
    if (audit->rows > 0) {
        write_momentum_chart(&writer);
        write_energy_chart(&writer);
        write_table(&writer);
    }
    ELEMENT(out, "footer", writer.words->footer, CAROM_VERSION);
    html_end(out);
}
