/* A chart as inline SVG. A `style` is classes of the style sheet: "first", "second", "third",
 * "fourth" and "fifth" for series, "sum" for a dotted line and "mean" for a dashed one. */
#ifndef CAROM_REPORT_HTML_PLOT_H
#define CAROM_REPORT_HTML_PLOT_H

#include "base/gauge.h"
#include "base/vec2.h"
#include "report/html/markup.h"

typedef struct {
    Buffer *out;
    Axis x, y;
} Plot;

/* In SI units. The axis is titled with the name and a unit that suits the range. */
typedef struct {
    const char *name;
    Measure measure;
    double low, high;
} PlotRange;

typedef enum {
    PLOT_LINE,
    PLOT_RING,
    PLOT_CROSS,
    PLOT_PLUS,
    PLOT_AREA
} PlotShape;

typedef struct {
    const char *name, *style;
    PlotShape shape;
} PlotKey;

/* Draws both axes. The vertical one is widened to whole ticks. */
Plot plot_begin(Buffer *out, const char *title, PlotRange x, PlotRange y);

/* For axes with ticks of the caller's own. */
Plot plot_begin_bare(Buffer *out, const char *title, Axis x, Axis y);
void plot_x_tick(const Plot *plot, double x, const char *text);
void plot_y_tick(const Plot *plot, double y, bool is_zero, const char *text);
void plot_axis_titles(const Plot *plot, const char *x, const char *y);

/* What lies outside the axes is drawn at their edge. */
void plot_line(const Plot *plot, const char *style, const Vec2 *points, int count);
void plot_marks(const Plot *plot, const char *style, PlotShape shape, const Vec2 *points,
                int count);
void plot_error_bar(const Plot *plot, const char *style, Vec2 point, Vec2 error);

/* Shades between the points and y = 0. */
void plot_area(const Plot *plot, const char *style, const Vec2 *points, int count);

/* Shades the whole height between two values of x. */
void plot_band(const Plot *plot, const char *style, double from, double to);

/* Centred just above the point. */
void plot_label(const Plot *plot, Vec2 point, const char *text);

/* Adds the legend, and the note unless it is "". */
void plot_end(const Plot *plot, const PlotKey *keys, int count, const char *note);

#endif
