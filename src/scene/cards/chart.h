/* The axes and the key that graphs and the histogram share. */
#ifndef CAROM_SCENE_CARDS_CHART_H
#define CAROM_SCENE_CARDS_CHART_H

#include "scene/plan/shot.h"

typedef struct {
    Rect plot;  /* on the picture */
    Rect range; /* of the values */
} Chart;

typedef struct {
    Phrase text;
    Color color;
    bool has_line, dashed;
} ChartKey;

typedef struct {
    const Gauge *gauge;
    bool is_secret; /* its ticks have no numbers but zero */
} Ruling;

/* Draws ticks at round values. With no gauge for `y` it has none. */
Chart chart_draw_axes(const Pen *pen, const Theme *theme, Rect room, Rect range, Ruling x,
                      Ruling y);

/* In a row that ends at `right`, leaving out the first ones if they do not all fit. */
void chart_draw_keys(const Pen *pen, const ChartKey *keys, int count, Vec2 right, double width);

double chart_keys_width(const Pen *pen, const ChartKey *keys, int count);

static inline Stroke chart_stroke(Color color, bool dashed)
{
    return (Stroke){3.5, color, .dash = 7, .gap = dashed ? 5 : 0};
}

Vec2 chart_project(const Chart *chart, double x, double y);

#endif
