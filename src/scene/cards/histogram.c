/* The balls' speeds, against Maxwell's distribution in two dimensions for the same energy. */
#include "base/maths.h"
#include "scene/cards/cards.h"
#include "scene/cards/chart.h"

#define SPEEDS_SHOWN 3.0 /* times the root-mean-square speed */
#define HEADROOM 1.6     /* over the peak of the curve */

enum {
    MOST_BINS = 30,
    MOST_LAYERS = 4,
    MASS_CLASSES = 8,
    CURVE_POINTS = 64
};

/* Each mass has its own distribution, so a mixture is sorted into classes of like mass. */
typedef struct {
    double counts[MASS_CLASSES], masses[MASS_CLASSES]; /* the latter summed */
    double count;
} Mixture;

static Mixture sort_masses(const Scenario *scenario)
{
    double lightest = INFINITY;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        lightest = scenario->model.balls.items[i].fixed
                       ? lightest
                       : lesser(lightest, scenario->model.balls.items[i].mass);
    }
    Mixture mixture = {0};
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        if (!ball->fixed) {
            int doublings = 0;
            frexp(ball->mass / lightest, &doublings);
            int class = (int)clamp(doublings - 1, 0, MASS_CLASSES - 1);
            mixture.counts[class]++;
            mixture.masses[class] += ball->mass;
            mixture.count++;
        }
    }
    return mixture;
}

/* In two dimensions kT is the mean kinetic energy. */
static double maxwell_density(const Mixture *mixture, double kinetic, double speed)
{
    double density = 0;
    for (int i = 0; kinetic > 0 && i < MASS_CLASSES; i++) {
        if (mixture->counts[i] > 0) {
            double sharpness = mixture->masses[i] / mixture->counts[i] / (kinetic / mixture->count);
            density += mixture->counts[i] / mixture->count * sharpness * speed *
                       maths_exp(-sharpness * speed * speed / 2);
        }
    }
    return density;
}

/* The axes suit the hottest moment of any panel, and never change. */
static Rect histogram_range(const Film *film, const Mixture *mixture)
{
    double hottest = 0;
    for (int i = 0; i < film->panel_count; i++) {
        hottest = greater(hottest, film->panels[i].survey.top_kinetic /
                                       film->panels[i].tracked.moving_count * mixture->count);
    }
    if (hottest <= 0) {
        return (Rect){{0, 0}, {1, 1}};
    }
    double mean_square = 0;
    for (int i = 0; i < MASS_CLASSES; i++) {
        double share = mixture->counts[i] / mixture->count;
        mean_square += share > 0 ? 2 * hottest * share * share / mixture->masses[i] : 0;
    }
    Rect range = {{0, 0}, {SPEEDS_SHOWN * sqrt(mean_square), 0}};
    for (int i = 0; i < CURVE_POINTS; i++) {
        range.max.y =
            greater(range.max.y,
                    HEADROOM * maxwell_density(mixture, hottest, range.max.x * i / CURVE_POINTS));
    }
    return range;
}

static void draw_bars(const Pen *pen, const Shot *shot, const Chart *chart)
{
    const Scenario *scenario = shot->panel->scenario;
    int population = shot->panel->tracked.moving_count;
    /* Never a multiple of three, so that balls which all start at one speed are not on an edge. */
    int bin_count = population < 100 ? 10 : population < 2000 ? 19 : 28;
    double bin_width = chart->range.max.x / bin_count;
    /* A bar is stacked from the fills, each in its own colour. */
    int counts[MOST_BINS + 1][MOST_LAYERS] = {0};
    Color colors[MOST_LAYERS] = {0};
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        if (!ball->fixed) {
            int layer = (int)clamp(ball->fill, 0, MOST_LAYERS - 1);
            double bin = vec2_length(shot->now->balls[i].velocity) / bin_width;
            counts[(int)clamp(bin, 0, bin_count)][layer]++;
            colors[layer] = shot->panel->colors[i];
        }
    }
    for (int bin = 0; bin < bin_count; bin++) {
        double density = 0;
        Vec2 top = chart_project(chart, bin * bin_width, 0);
        double right = chart_project(chart, (bin + 1) * bin_width, 0).x;
        for (int layer = 0; layer < MOST_LAYERS; layer++) {
            double bottom = top.y;
            density += counts[bin][layer] / (population * bin_width);
            top.y = chart_project(chart, 0, lesser(density, chart->range.max.y)).y;
            pen_rect(pen, (Rect){{top.x + 1.5, top.y}, {right - 1.5, bottom}}, 0, colors[layer]);
        }
        if (density > chart->range.max.y) {
            /* A slanted cut marks a bar that is taller than the chart. */
            pen_line(pen, vec2(top.x, top.y + 26), vec2(right, top.y + 14),
                     solid_stroke(5, shot->theme->card));
        }
    }
}

void histogram_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const Film *film = shot->film;
    Rect room = card_heading(pen, shot, card, shot->film->words->speeds_title, "");
    ChartKey key = {phrase("%s", film->words->maxwell), shot->theme->text, .has_line = true};
    chart_draw_keys(pen, &key, 1, vec2(room.max.x, card.min.y + CARD_TITLE_MIDDLE + 1),
                    rect_width(room));
    Mixture mixture = sort_masses(shot->panel->scenario);
    Chart chart = chart_draw_axes(pen, shot->theme, room, histogram_range(film, &mixture),
                                  (Ruling){&film->gauges.speed, false}, (Ruling){0});
    draw_bars(pen, shot, &chart);
    /* In single precision, so that rounding error does not redraw a steady curve. */
    double hottest = shot->panel->survey.top_kinetic;
    double kinetic = hottest > 0 ? hottest * (float)(shot->now->totals.kinetic / hottest) : 0;
    Vec2 points[CURVE_POINTS + 1];
    for (int i = 0; i <= CURVE_POINTS; i++) {
        double speed = chart.range.max.x * i / CURVE_POINTS;
        points[i] = chart_project(
            &chart, speed, lesser(maxwell_density(&mixture, kinetic, speed), chart.range.max.y));
    }
    pen_polyline(pen, points, COUNT_OF(points), chart_stroke(shot->theme->text, false));
}
