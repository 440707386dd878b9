#include "scene/plan/overlays.h"

#include "base/maths.h"

#define SLOW_SHARE 0.05 /* of the top speed: an arrow for less is too short to read */

enum {
    HISTOGRAM_SUITS = 50, /* balls */
    MOST_EXTRA_DIGITS = 3
};

static const struct {
    CardKind card;
    unsigned show, graph;
} card_switches[] = {
    {CARD_ANSWERS, SHOW_ANSWERS, 0},
    {CARD_COUNTER, SHOW_COUNTER, 0},
    {CARD_TABLE, SHOW_TABLE, 0},
    {CARD_MOMENTUM_DIAGRAM, SHOW_MOMENTUM_DIAGRAM, 0},
    {CARD_ENERGY, SHOW_ENERGY, 0},
    {CARD_HISTOGRAM, SHOW_HISTOGRAM, 0},
    {CARD_FORCE_GRAPH, 0, GRAPH_FORCE},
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

bool panel_keeps_momentum(const Panel *panel)
{
    const Model *model = &panel->scenario->model;
    bool on_smooth_floor = model->walls.count == 1 && model->walls.items[0].kind == WALL_FLOOR &&
                           !panel->survey.moves_in_y && model->gravity.x == 0;
    for (int i = 0; model->in_pieces && i < model->balls.count; i++) {
        if (model->balls.items[i].pivot != PIVOT_NONE || model->balls.items[i].friction > 0) {
            return false;
        }
    }
    return (on_smooth_floor || (vec2_is_zero(model->gravity) && model->walls.count == 0)) &&
           model->pushes.count + model->strings.count + model->springs.count == 0 &&
           panel->tracked.moving_count == model->balls.count;
}

bool panel_is_worked_in_x_and_y(const Panel *panel)
{
    return panel->scenario->problem.answer_count > 0 && panel_keeps_momentum(panel);
}

/* Where a heavy body carries the momentum too slowly for a velocity arrow, as a block does that a
 * bullet has hit, that momentum would seem to vanish. */
static bool speeds_hide_momentum(const Panel *panel)
{
    const Survey *survey = &panel->survey;
    const Freeze *freeze = survey->freezes.items;
    for (int i = 0;
         survey->freezes.count > 0 && freeze->contacts[0].hit.mutual && i < freeze->ball_count;
         i++) {
        double speed = vec2_length(freeze->balls[i].after);
        double momentum = speed * panel_ball(panel, freeze->balls[i].ball)->mass;
        if (!freeze->turns && speed < SLOW_SHARE * survey->top_speed &&
            momentum > survey->top_momentum / 2) {
            return true;
        }
    }
    return false;
}

static unsigned suitable_overlays(const Film *film, const Panel *panel)
{
    unsigned show = SHOW_GRID | SHOW_ENERGY | SHOW_ANSWERS;
    bool pauses = film->timeline.pause > 0 && film->timeline.holds.count > 0;
    if (pauses || (panel_has_at_most(panel, SEVERAL_BALLS) && film->panel_count == 1)) {
        show |= SHOW_TABLE;
    }
    if (panel_has_at_most(panel, SEVERAL_BALLS)) {
        show |= SHOW_LABELS | (speeds_hide_momentum(panel) ? SHOW_MOMENTUM : SHOW_VELOCITY);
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

static unsigned card_bit(CardKind card)
{
    return 1U << card;
}

/* The cards that keep the record of a collision. A quiz's countdown has only what is known. */
static void add_records(Film *film, const Panel *fullest)
{
    const VideoSettings *video = film->video;
    bool lasts = false;
    bool turns = false;
    bool splits = false;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        for (int hold = 0; hold < film->timeline.holds.count; hold++) {
            const Freeze *freeze = panel->holds[hold].freeze;
            lasts |= freeze && freeze->lasts;
            turns |= freeze && freeze->turns;
            splits |= freeze && freeze_splits(freeze) && freeze->one_normal;
        }
    }
    bool tabulates = film_has_card(film, CARD_TABLE) || !video->has_show;
    if (tabulates && film->timeline.pause > 0 && film->timeline.holds.count > 0) {
        film->cards |= card_bit(CARD_MOMENTUM_TABLE);
        film->cards &= ~card_bit(CARD_MOMENTUM_TOTAL);
    }
    film->cards |= tabulates && turns ? card_bit(CARD_ANGULAR_MOMENTUM) : 0;
    film->cards |= lasts && !video->has_graphs ? card_bit(CARD_FORCE_GRAPH) : 0;
    unsigned unwanted = lasts || turns ? card_bit(CARD_MOMENTUM_DIAGRAM) : 0;
    /* The labels have the speeds, if the arrows are velocities. */
    bool has_x_and_y = film_has_card(film, CARD_MOMENTUM_TABLE) &&
                       !survey_has_one_axis(&fullest->survey) &&
                       (!splits || panel_is_worked_in_x_and_y(fullest)) &&
                       fullest->scenario->problem.answer_count > 0;
    unwanted |=
        (lasts || turns || has_x_and_y) && film->show & SHOW_VELOCITY ? card_bit(CARD_TABLE) : 0;
    if (film_has_card(film, CARD_MOMENTUM_TABLE) && survey_has_one_axis(&fullest->survey)) {
        unwanted |= card_bit(CARD_MOMENTUM_DIAGRAM);
    }
    unwanted |= lasts && film->panel_count > 1 ? card_bit(CARD_ENERGY) : 0;
    if (film->kind == FILM_QUIZ) {
        unwanted = ~(video->quiz.choices.count > 0 ? 0 : card_bit(CARD_ANSWERS)) &
                   ~(survey_has_one_axis(&fullest->survey) ? 0 : card_bit(CARD_TABLE));
    }
    film->cards &= ~unwanted | film->asked_cards;
    film->cards &= lasts ? ~0U : ~card_bit(CARD_FORCE_GRAPH);
    film->cards &= fullest->scenario->problem.answer_count > 0 ? ~0U : ~card_bit(CARD_ANSWERS);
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
    add_records(film, fullest);
}

/* Three digits of the top value, or of the least if that is under a tenth of it. */
static Gauge gauge_between(Measure measure, double top, double least)
{
    int more = least < top / 10 ? maths_decade(top) - maths_decade(least) : 0;
    Gauge gauge = gauge_for(measure, top, 3 + (int)lesser(more, MOST_EXTRA_DIGITS));
    /* 3.31 J beside 1882.00 J reads better than 0.00331 kJ. */
    Gauge finer = gauge_for(measure, top / 1000, 3);
    if (more > 1 && gauge.unit > 1 && gauge.decimals >= 3 && !gauge.is_power && !finer.is_power) {
        finer.decimals = gauge.decimals - 3;
        finer.largest = top;
        return finer;
    }
    return gauge;
}

/* The least values, zero aside, that the few balls of a textbook problem start or end with. */
typedef struct {
    double speed, kinetic;
} Least;

static void note_least(double *least, double value, double top)
{
    *least = value > 1e-5 * top ? lesser(*least, value) : *least;
}

/* A recoiling rifle has half the momentum and next to none of the energy. */
static void note_heavy(Least *least, const Survey *survey, const Ball *ball, Vec2 velocity,
                       double kinetic)
{
    if (ball->mass * vec2_length(velocity) > survey->top_momentum / 2 &&
        kinetic < survey->top_kinetic / 30) {
        note_least(&least->kinetic, kinetic, survey->top_kinetic);
    }
}

static void note_ends(Least *least, const Panel *panel)
{
    const Survey *survey = &panel->survey;
    const int ends[] = {0, survey->samples.count - 1};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        note_least(&least->kinetic, survey->samples.items[ends[i]].totals.kinetic,
                   survey->top_kinetic);
        for (int slot = 0; slot < panel->tracked.count; slot++) {
            const Pose *pose = survey_pose(survey, &panel->tracked, ends[i], slot);
            note_least(&least->speed, vec2_length(pose->velocity), survey->top_speed);
            note_heavy(least, survey, panel_ball(panel, panel->tracked.balls[slot]), pose->velocity,
                       pose->kinetic);
        }
    }
}

/* Bodies that fall, swing or slide have any speed at the end, so theirs are taken from the first
 * freeze. */
static void note_problem(Least *least, const Panel *panel)
{
    const Survey *survey = &panel->survey;
    const Model *model = &panel->scenario->model;
    if (!model->in_pieces && (vec2_is_zero(model->gravity) || !survey->moves_in_y)) {
        note_ends(least, panel);
        return;
    }
    double kinetic = 0;
    const Freeze *first = survey->freezes.items;
    for (int i = 0; survey->freezes.count > 0 && i < first->ball_count; i++) {
        const FrozenBall *frozen = &first->balls[i];
        note_least(&least->speed, vec2_length(frozen->after), survey->top_speed);
        const Ball *ball = panel_ball(panel, frozen->ball);
        double own = ball_kinetic_energy(ball, frozen->after, frozen->spin_after);
        note_heavy(least, survey, ball, frozen->after, own);
        kinetic += own;
    }
    note_least(&least->kinetic, kinetic, survey->top_kinetic);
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
