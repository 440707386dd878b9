#include "scene/plan/pacing.h"

#include "base/figure.h"
#include "scene/plan/overlays.h"

/* Video seconds. */
#define BLINK 0.05
#define TEDIOUS 180.0
#define MEETING 4.0         /* the approach and the departure together */
#define HURRIED 0.25        /* a phase that is shorter cannot be followed */
#define SHORT_APPROACH 1.0  /* the least that a staged meeting is left with */
#define LONGEST_PHASE 3.0   /* speeds are round, so it may be as little as two fifths of this */
#define LONGEST_CONTACT 4.5 /* likewise */
#define LONGEST_REAL_TIME 8.0

#define BLUR 200.0   /* radii per second: over three in each frame */
#define CONTRAST 5.0 /* between the top speeds of two phases, for one to be slowed */
#define RUNAWAY 12.0 /* times the speed of the ball that the camera stays with */
#define FOLLOWED 4.0 /* radii of the largest ball: how far a runaway is kept in view */

static bool is_a_blur(const Scenario *scenario)
{
    const Model *model = &scenario->model;
    double gained = vec2_length(model->gravity) * model->duration;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        if (!ball->fixed && ball->fill < 0 &&
            vec2_length(ball->velocity) + gained > BLUR * ball->radius) {
            return true;
        }
    }
    return false;
}

double pacing_steady_speed(const Scenario *scenario)
{
    double duration = scenario->model.duration;
    if (scenario->presentation.video.speed > 0) {
        return scenario->presentation.video.speed;
    }
    if (scenario->has_meet) {
        return duration / MEETING;
    }
    if (duration < BLINK || (duration < 1 && (scenario->model.in_pieces || is_a_blur(scenario)))) {
        return figure_round_step(duration / 8);
    }
    return duration > TEDIOUS ? figure_round_step(duration / 60) : 1;
}

double pacing_approach_speed(const Scenario *scenario)
{
    double duration = scenario->model.duration;
    if (scenario->presentation.video.speed > 0) {
        return scenario->presentation.video.speed;
    }
    bool real_time =
        !scenario->has_meet && duration >= SHORT_APPROACH && duration <= LONGEST_REAL_TIME;
    return real_time ? 1 : duration / (MEETING / 2);
}

/* A round number of times slower or faster than life, at which `span` takes at most `longest`. */
static double round_speed(double span, double longest)
{
    return figure_round_step(span / longest * (1 - 1e-9));
}

static double speed_after(const Panel *panel, int slot, double time)
{
    const Survey *survey = &panel->survey;
    int sample = (int)lesser(survey_sample_before(survey, time) + 2, survey->samples.count - 1);
    return vec2_length(survey_pose(survey, &panel->tracked, sample, slot)->velocity);
}

/* A bullet and the recoil of its rifle cannot both be seen in one view. The camera stays with the
 * ball that has most mass among those that move. Returns when the last runaway is let go, or 0. */
static double let_runaways_go(const Film *film, Panel *panel)
{
    const Survey *survey = &panel->survey;
    const Model *model = &panel->scenario->model;
    if (film->video->has_view || model->has_box || survey->collisions == 0 ||
        film->kind == FILM_STROBE) {
        return 0;
    }
    double mass = 0;
    double slow = 0;
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        double speed = speed_after(panel, slot, survey->last_impact);
        const Ball *ball = panel_ball(panel, panel->tracked.balls[slot]);
        if (speed > 1e-6 * survey->top_speed && ball->mass > mass) {
            mass = ball->mass;
            slow = speed;
        }
    }
    double latest = 0;
    for (int slot = 0; slow > 0 && slot < panel->tracked.count; slot++) {
        double speed = speed_after(panel, slot, survey->last_impact);
        double followed = FOLLOWED * panel_size(panel) / speed;
        if (speed > RUNAWAY * slow && survey->last_impact + 3 * followed < model->duration) {
            panel->framed_until[slot] = survey->last_impact + followed;
            latest = greater(latest, survey->last_impact + 2 * followed);
        }
    }
    return latest;
}

/* In radii of the largest ball each second. */
static double top_rate(const Film *film, Period period)
{
    double rate = 0;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        const Survey *survey = &panel->survey;
        int last = survey_sample_before(survey, period.to);
        int first = period.from > 0 ? survey_sample_before(survey, period.from) + 2 : 0;
        for (int slot = 0; slot < panel->tracked.count; slot++) {
            for (int sample = first; sample <= last; sample++) {
                Vec2 velocity = survey_pose(survey, &panel->tracked, sample, slot)->velocity;
                rate = greater(rate, vec2_length(velocity) / panel_size(panel));
            }
        }
        /* The period may fall between two samples. */
        for (int i = 0; i < survey->freezes.count; i++) {
            const Freeze *freeze = &survey->freezes.items[i];
            for (int ball = 0; freeze->first == period.to && ball < freeze->ball_count; ball++) {
                rate = greater(rate, vec2_length(freeze->balls[ball].before) / panel_size(panel));
            }
        }
    }
    return rate;
}

static void slow_if_under(Timeline *timeline, Period period, double least)
{
    double span = period.to - period.from;
    if (span > 0 && span / timeline->speed < least) {
        ARRAY_PUSH(&timeline->phases,
                   (Phase){period.from, period.to, round_speed(span, LONGEST_PHASE)});
    }
}

/* The approach, and each flight between two impacts that is far faster than what follows. */
static void slow_hurried_flights(Film *film)
{
    const Panel *panel = film->panels;
    const Scenario *scenario = panel->scenario;
    const Survey *survey = &panel->survey;
    Period approach = {0, film->first_impact};
    bool is_staged = scenario->has_meet || scenario->model.contact.measure != CONTACT_INSTANT ||
                     scenario->model.pushes.count > 0 || scenario->problem.answer_count > 0;
    if (is_staged) {
        slow_if_under(&film->timeline, approach, SHORT_APPROACH);
    } else if (survey->first_hit.mutual && top_rate(film, approach) * approach.to > 1) {
        slow_if_under(&film->timeline, approach, HURRIED);
    }
    for (int i = 1; i < survey->instants.count && survey->instants.count < INSTANTS_KEPT; i++) {
        Period flight = {survey->instants.items[i - 1].to, survey->instants.items[i].from};
        Period rest = {survey->instants.items[i].to, film->timeline.duration};
        double rate = top_rate(film, flight);
        if (rate * (flight.to - flight.from) > 1 &&
            (scenario->has_meet || rate > CONTRAST * top_rate(film, rest))) {
            slow_if_under(&film->timeline, flight,
                          scenario->has_meet ? SHORT_APPROACH / 2 : HURRIED);
        }
    }
}

/* A speed that is shown should be round, and real time where that will do. */
static void round_steady_speed(Timeline *timeline)
{
    double span = timeline->duration;
    for (int i = 0; i < timeline->phases.count; i++) {
        span -= timeline->phases.items[i].to - timeline->phases.items[i].from;
    }
    bool real_time = span >= 1.5 && span <= LONGEST_REAL_TIME;
    timeline->speed = real_time ? 1 : round_speed(span, 1.25 * MEETING);
    int kept = 0;
    for (int i = 0; i < timeline->phases.count; i++) {
        if (timeline->phases.items[i].speed < timeline->speed) {
            timeline->phases.items[kept++] = timeline->phases.items[i];
        }
    }
    timeline->phases.count = kept;
}

void pacing_choose_phases(Film *film)
{
    Timeline *timeline = &film->timeline;
    bool few = true;
    bool has_pulses = false;
    Period leaving = {0, 0};
    for (Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        few &= panel_has_at_most(panel, panel->scenario->has_meet ? SEVERAL_BALLS : FEW_BALLS);
        has_pulses |= panel->survey.pulses.count > 0;
        leaving.from = greater(leaving.from, panel->survey.last_impact);
        leaving.to = few ? greater(leaving.to, let_runaways_go(film, panel)) : 0;
    }
    if (!few || film->video->speed > 0 || film->first_impact == INFINITY) {
        return;
    }
    slow_hurried_flights(film);
    slow_if_under(timeline, leaving, SHORT_APPROACH);
    if (film->panels[0].scenario->has_meet && (timeline->phases.count > 0 || has_pulses)) {
        round_steady_speed(timeline);
    }
}

double pacing_contact_speed(const Timeline *timeline, const Hold *hold)
{
    return lesser(timeline->speed / timeline->slow_factor,
                  round_speed(hold->last - hold->first, LONGEST_CONTACT));
}
