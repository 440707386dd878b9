#include "scene/plan/overlays.h"

#include "base/maths.h"

enum {
    HISTOGRAM_SUITS = 50, /* balls */
    MOST_EXTRA_DIGITS = 3
};

static const struct {
    CardKind card;
    unsigned show, graph;
} card_switches[] = {
    {CARD_COUNTER, SHOW_COUNTER, 0},
    {CARD_TABLE, SHOW_TABLE, 0},
    {CARD_MOMENTUM_DIAGRAM, SHOW_MOMENTUM_DIAGRAM, 0},
    {CARD_ENERGY, SHOW_ENERGY, 0},
    {CARD_HISTOGRAM, SHOW_HISTOGRAM, 0},
    {CARD_POSITION_GRAPH, 0, GRAPH_POSITION},
    {CARD_VELOCITY_GRAPH, 0, GRAPH_VELOCITY},
    {CARD_MOMENTUM_GRAPH, 0, GRAPH_MOMENTUM},
    {CARD_ENERGY_GRAPH, 0, GRAPH_ENERGY},
};

static unsigned cards_for(unsigned show, unsigned graphs)
{
    unsigned cards = 0;
    for (int i = 0; i < COUNT_OF(card_switches); i++) {
        if (show & card_switches[i].show || graphs & card_switches[i].graph) {
            cards |= 1U << card_switches[i].card;
        }
    }
    return cards;
}

static unsigned suitable_overlays(const Film *film, const Panel *panel)
{
    unsigned show = SHOW_GRID | SHOW_ENERGY;
    bool pauses = film->timeline.pause > 0 && film->timeline.holds.count > 0;
    if (pauses || (panel_has_at_most(panel, SEVERAL_BALLS) && film->panel_count == 1)) {
        show |= SHOW_TABLE;
    }
    if (panel_has_at_most(panel, SEVERAL_BALLS)) {
        show |= SHOW_LABELS | SHOW_VELOCITY;
        /* Trails on one line would only cover each other. */
        show |= panel->survey.on_one_line && panel->tracked.count > 1 ? 0 : SHOW_TRAILS;
        show |= panel_keeps_momentum(panel) && film->panel_count == 1 ? SHOW_MOMENTUM_DIAGRAM : 0;
    } else if (!tracked_has_crowd(&panel->tracked)) {
        show |= SHOW_VELOCITY | SHOW_COUNTER;
    } else {
        show |= SHOW_COUNTER | SHOW_TRAILS;
    }
    if (!panel_has_at_most(panel, HISTOGRAM_SUITS) &&
        vec2_is_zero(panel->scenario->model.gravity) && panel->scenario->model.has_box) {
        show |= SHOW_HISTOGRAM;
    }
    return show;
}

static void choose_cards(Film *film)
{
    const VideoSettings *video = film->video;
    const Panel *fullest = &film->panels[0];
    for (int i = 1; i < film->panel_count; i++) {
        fullest = panel_has_at_most(&film->panels[i], fullest->tracked.moving_count)
                      ? fullest
                      : &film->panels[i];
    }
    film->show = video->has_show ? video->show : suitable_overlays(film, fullest);
    if (film->kind == FILM_STROBE) {
        film->show = SHOW_GRID | (film->show & (SHOW_LABELS | SHOW_CENTER_OF_MASS));
        return;
    }
    film->cards =
        cards_for(film->show | (film->kind == FILM_COLLISION ? SHOW_TABLE : 0), video->graphs);
    film->asked_cards = cards_for(video->has_show ? video->show : 0, video->graphs);
    if (!video->has_show && !(film->show & SHOW_MOMENTUM_DIAGRAM)) {
        film->cards |= 1U << CARD_MOMENTUM_TOTAL;
    }
}

/* Three digits of the top value, or of the least if that is under a tenth of it. */
static Gauge gauge_between(Measure measure, double top, double least)
{
    int more = least < top / 10 ? maths_decade(top) - maths_decade(least) : 0;
    return gauge_for(measure, top, 3 + (int)lesser(more, MOST_EXTRA_DIGITS));
}

/* The least values, zero aside, that the few balls of a textbook problem start or end with. */
typedef struct {
    double speed, kinetic;
} Least;

static void note_least(double *least, double value, double top)
{
    *least = value > 1e-5 * top ? lesser(*least, value) : *least;
}

static void note_ends(Least *least, const Panel *panel)
{
    const Survey *survey = &panel->survey;
    const int ends[] = {0, survey->samples.count - 1};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        note_least(&least->kinetic, survey->samples.items[ends[i]].totals.kinetic,
                   survey->top_kinetic);
        for (int slot = 0; slot < panel->tracked.count; slot++) {
            Vec2 velocity = survey_pose(survey, &panel->tracked, ends[i], slot)->velocity;
            note_least(&least->speed, vec2_length(velocity), survey->top_speed);
        }
    }
}

/* Balls that fall have any speed at the end, so theirs are taken from the first freeze. */
static void note_problem(Least *least, const Panel *panel)
{
    const Survey *survey = &panel->survey;
    if (vec2_is_zero(panel->scenario->model.gravity) || !survey->moves_in_y) {
        note_ends(least, panel);
        return;
    }
    const Freeze *first = survey->freezes.items;
    for (int i = 0; survey->freezes.count > 0 && i < first->ball_count; i++) {
        note_least(&least->speed, vec2_length(first->balls[i].after), survey->top_speed);
    }
}

static Gauge mass_gauge(const Panel *panel)
{
    double heaviest = 0;
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        heaviest = greater(heaviest, panel_ball(panel, panel->tracked.balls[slot])->mass);
    }
    return gauge_for(MEASURE_MASS, heaviest, 3);
}

/* With enough decimals to be seen running where the clip is slowest. */
static Gauge clock_gauge(const Timeline *timeline)
{
    int digits = 4;
    for (int i = 0; timeline_is_paced(timeline) && i < timeline->segments.count; i++) {
        double speed = timeline->segments.items[i].speed;
        int needed = speed > 0 ? 2 + maths_decade(timeline->duration) - maths_decade(speed) : 0;
        digits = (int)clamp(needed, digits, 7);
    }
    return gauge_for(MEASURE_TIME, timeline->duration, digits);
}

static double top_angular_momentum(const Film *film)
{
    double top = 0;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        for (int i = 0; i < panel->survey.freezes.count; i++) {
            for (int after = 0; after <= 1; after++) {
                AngularTerms terms = freeze_angular_terms(&panel->survey.freezes.items[i],
                                                          &panel->scenario->model, after);
                top = greater(top, fabs(terms.total));
                for (int term = 0; term < terms.count; term++) {
                    top = greater(top, fabs(terms.items[term].value));
                }
            }
        }
    }
    return top;
}

static void choose_gauges(Film *film)
{
    double speed = 0;
    Least least = {INFINITY, INFINITY};
    double momentum = 0;
    double impulse = 0;
    double energy = 0;
    double length = 0;
    double spin = 0;
    for (int i = 0; i < film->panel_count; i++) {
        const Panel *panel = &film->panels[i];
        const Survey *survey = &panel->survey;
        speed = greater(speed, survey->top_speed);
        if (panel_has_at_most(panel, FEW_BALLS)) {
            note_problem(&least, panel);
        }
        momentum = greater(momentum, survey->top_momentum);
        impulse = greater(impulse, survey->top_impulse);
        spin = greater(spin, survey->top_spin);
        film->top_force = greater(film->top_force, survey->top_force);
        energy = greater(energy, survey->top_energy);
        for (int sample = 0; sample < survey->samples.count; sample++) {
            const SceneTotals *totals = &survey->samples.items[sample].totals;
            momentum = greater(momentum, vec2_length(totals->momentum));
        }
        for (int pose = 0; pose < survey->poses.count; pose++) {
            length = greater(length, vec2_length(survey->poses.items[pose].position));
        }
    }
    film->gauges = (Gauges){
        .time = clock_gauge(&film->timeline),
        .length = gauge_for(MEASURE_LENGTH, length, 3),
        .mass = mass_gauge(&film->panels[0]),
        .speed = gauge_between(MEASURE_SPEED, speed, least.speed),
        .momentum = gauge_for(MEASURE_MOMENTUM, momentum, 3),
        .impulse = gauge_for(MEASURE_IMPULSE, impulse, 3),
        .energy = gauge_between(MEASURE_ENERGY, energy, least.kinetic),
        .force = gauge_for(MEASURE_FORCE, film->top_force, 3),
        .spin = gauge_for(MEASURE_SPIN, spin, 3),
        .angular_momentum = gauge_for(MEASURE_ANGULAR_MOMENTUM, top_angular_momentum(film), 3),
    };
}

/* Impulse is a change of momentum, so the two share a scale. */
static void find_longest_arrows(Film *film)
{
    for (int i = 0; i < film->panel_count; i++) {
        const Panel *panel = &film->panels[i];
        const Survey *survey = &panel->survey;
        bool everyone = crowd_has_arrows(film, panel) || film->timeline.pause > 0;
        film->top_speed =
            greater(film->top_speed, everyone ? survey->top_speed : survey->top_tracked_speed);
        if (film->show & SHOW_MOMENTUM) {
            film->top_momentum = greater(
                film->top_momentum, everyone ? survey->top_momentum : survey->top_tracked_momentum);
        }
        if (film->show & SHOW_IMPULSE) {
            film->top_momentum = greater(film->top_momentum, survey->top_impulse);
        }
    }
}

void overlays_choose(Film *film)
{
    choose_cards(film);
    choose_gauges(film);
    find_longest_arrows(film);
}
