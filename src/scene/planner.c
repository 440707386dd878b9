#include "scene/planner.h"

#include "base/figure.h"
#include "scenario/limits.h"
#include "scene/camera/camera.h"
#include "scene/cards/cards.h"
#include "scene/layout/labels.h"
#include "scene/layout/layout.h"
#include "scene/layout/quiz.h"
#include "scene/plan/advice.h"
#include "scene/plan/overlays.h"
#include "scene/plan/pacing.h"
#include "scene/plan/subtitles.h"
#include "scene/stage/trails.h"

/* Video seconds. */
#define STILL_PAUSE 4.0
#define SLOW_WINDOW 0.5
#define BETWEEN_CLICKS 0.02
#define CONTACT_PAUSE 2.5
#define ANSWER_HOLD 2.0

enum {
    DEFAULT_FEATURED = 3,
    SAMPLES_IN_SEGMENT = 240,
    LARGE_CROWD = 1000
};

static void choose_pace(Film *film, FilmRequest request)
{
    const VideoSettings *video = film->video;
    Timeline *timeline = &film->timeline;
    bool is_still = request.kind == FILM_COLLISION || request.kind == FILM_STROBE;
    if (request.kind == FILM_QUIZ) {
        ARRAY_PUSH(&film->featured, 1);
        *timeline = (Timeline){.speed = pacing_approach_speed(film->panels[0].scenario),
                               .slow_factor = 1,
                               .duration = film->panels[0].scenario->model.duration,
                               .final_hold = video->quiz.think};
        return;
    }
    timeline->speed = pacing_steady_speed(film->panels[0].scenario);
    timeline->pause = request.kind == FILM_COLLISION ? STILL_PAUSE : is_still ? 0 : video->pause;
    /* An answer may only be reached as the run ends. */
    bool has_answers =
        request.kind == FILM_WHOLE && film->panels[0].scenario->problem.answer_count > 0;
    timeline->final_hold = is_still                          ? 0
                           : !video->has_hold && has_answers ? ANSWER_HOLD
                                                             : video->hold;
    timeline->slow_factor = is_still ? 1 : video->slow_factor;
    timeline->slow_window =
        video->slow_window > 0 ? video->slow_window : SLOW_WINDOW * timeline->speed;
    for (int i = 0; i < film->panel_count; i++) {
        timeline->duration = greater(timeline->duration, film->panels[i].scenario->model.duration);
    }
    if (request.kind == FILM_COLLISION) {
        ARRAY_PUSH(&film->featured, request.collision);
        return;
    }
    int listed = video->pause_collisions.count;
    for (int i = 0; i < (listed > 0 ? listed : DEFAULT_FEATURED); i++) {
        ARRAY_PUSH(&film->featured, listed > 0 ? video->pause_collisions.items[i] : i + 1);
    }
}

static Status count_frames(Film *film, double length, Diagnostics *diagnostics)
{
    double frames = ceil(length * film_frames_per_second(film) * (1 - 1e-12));
    if (!(frames <= LIMIT_FRAMES)) {
        return diagnostics_error(
            diagnostics, NOWHERE,
            "the clip would last at least %s s, which is %s frames, and the limit is %s; "
            "shorten `duration`%s or raise `video.speed`",
            figure(length, 3).text, figure(frames, 3).text, figure_count(LIMIT_FRAMES).text,
            timeline_stops_or_slows(&film->timeline) ? ", `video.pause` or `video.slow_motion`,"
                                                     : "");
    }
    film->frame_count = (int64_t)greater(frames, 1);
    return STATUS_OK;
}

/* About one for each frame, but fewer where a sample is dear and no graph will show them. */
static int choose_sample_count(const Film *film, const Panel *panel)
{
    if (panel->tracked.moving_count > LARGE_CROWD) {
        return film->video->graphs ? 480 : 60;
    }
    return (int)clamp(60 * panel->scenario->model.duration / film->timeline.speed, 600, 2400);
}

static Status survey_panel(const Film *film, Panel *panel, const double *times, int count,
                           Diagnostics *diagnostics)
{
    const Timeline *timeline = &film->timeline;

    bool clicks = film->video->sound && film->kind == FILM_WHOLE;
    SurveyRequest request = {
        .scenario = panel->scenario,
        .tracked = &panel->tracked,
        .video = film->video,
        .featured = film->featured,
        .captioned = film->captioned,
        .features_pulses = film->kind != FILM_COLLISION && film->video->pause_collisions.count == 0,
        .sample_count = count,
        .times = times,
        .sound_slice = clicks ? BETWEEN_CLICKS * timeline->speed / timeline->slow_factor : 0,
    };
    survey_free(&panel->survey);
    return survey_run(&panel->survey, &request, diagnostics);
}

/* So that tables and graphs have the same columns and curves in every panel. */
static void share_axes(Film *film)
{
    bool in_x = false;
    bool in_y = false;
    for (int i = 0; i < film->panel_count; i++) {
        in_x |= film->panels[i].survey.moves_in_x;
        in_y |= film->panels[i].survey.moves_in_y;
    }
    for (int i = 0; i < film->panel_count; i++) {
        film->panels[i].survey.moves_in_x = in_x;
        film->panels[i].survey.moves_in_y = in_y;
    }
}

static const Freeze *freeze_at(const Panel *panel, int index)
{
    return index < panel->survey.freezes.count ? &panel->survey.freezes.items[index] : NULL;
}

/* Models that look for overlap after each step find the same hit a little later than `exact`. A
 * hold that lasts takes in whatever happens meanwhile. */
static Hold take_freezes(Film *film, int *taken, double first)
{
    Hold hold = {.first = first, .last = first};
    int index = film->timeline.holds.count;
    for (int i = 0; i < film->panel_count; i++) {
        film->panels[i].holds[index].freeze = NULL;
    }
    for (int i = 0; i < film->panel_count; i++) {
        Panel *panel = &film->panels[i];
        const Model *model = &panel->scenario->model;
        const Freeze *freeze = freeze_at(panel, taken[i]);
        double slack = model->in_pieces ? 1e-9 * model->duration : 1.5 * model->timestep;
        const Freeze **own = &panel->holds[index].freeze;
        if (freeze && ((!*own && freeze->first <= first + slack) ||
                       (hold.lasts && freeze->first < hold.last))) {
            *own = *own ? *own : freeze;
            hold.last = greater(hold.last, freeze->last);
            hold.lasts |= freeze->lasts;
            taken[i]++;
            i = -1; /* it may now reach a freeze of an earlier panel */
        }
    }
    hold.speed = hold.lasts ? pacing_contact_speed(&film->timeline, &hold) : 0;
    return hold;
}

static void gather_holds(Film *film, bool only_lasting)
{
    size_t most = 1;
    for (int i = 0; i < film->panel_count; i++) {
        most += (size_t)film->panels[i].survey.freezes.count;
    }
    for (int i = 0; i < film->panel_count; i++) {
        free(film->panels[i].holds);
        film->panels[i].holds = memory_allocate(most, sizeof(PanelHold));
    }
    film->timeline.holds.count = 0;
    int *taken = memory_allocate((size_t)film->panel_count, sizeof *taken);
    for (;;) {
        double first = INFINITY;
        for (int i = 0; i < film->panel_count; i++) {
            const Freeze *freeze = freeze_at(&film->panels[i], taken[i]);
            first = freeze ? lesser(first, freeze->first) : first;
        }
        if (first == INFINITY) {
            break;
        }
        Hold hold = take_freezes(film, taken, first);
        if (hold.lasts || !only_lasting) {
            ARRAY_PUSH(&film->timeline.holds, hold);
        }
    }
    free(taken);
    timeline_build(&film->timeline);
}

/* A contact that lasts is the point of its clip, which stops for it unless the file says `pause`.
 */
static bool stops_for_contacts(const Film *film)
{
    bool has_pulses = false;
    for (int i = 0; i < film->panel_count; i++) {
        has_pulses |= film->panels[i].survey.pulses.count > 0;
    }
    return has_pulses && film->kind != FILM_STROBE && film->timeline.pause == 0 &&
           film->video->pause_place.line == NOWHERE.line;
}

/* Even steps miss a phase that is played slowly, so each segment gets samples of its own. */
static Status survey_closely(const Film *film, Panel *panel, Diagnostics *diagnostics)
{
    const Timeline *timeline = &film->timeline;
    double duration = panel->scenario->model.duration;
    ARRAY(double) times = {0};
    for (int i = 0; i < timeline->segments.count; i++) {
        const Segment *segment = &timeline->segments.items[i];
        double span = segment->last - segment->first;
        int count = segment->speed > 0
                        ? (int)greater(SAMPLES_IN_SEGMENT,
                                       choose_sample_count(film, panel) * span / duration)
                        : 0;
        for (int step = 0; step < count && segment->first + span * step / count < duration;
             step++) {
            ARRAY_PUSH(&times, segment->first + span * step / count);
        }
    }
    ARRAY_PUSH(&times, duration);
    Status status = survey_panel(film, panel, times.items, times.count, diagnostics);
    ARRAY_FREE(&times);
    return status;
}

/* A question runs as its answer does, and is cut off where the first impact would show. */
static double clip_length(const Film *film)
{
    return film->kind == FILM_QUESTION
               ? timeline_video_time(&film->timeline, film->first_impact, 0) + film->video->hold
               : film->timeline.length;
}

/* Known before simulating: the whole run and, if the clip stops or slows, one impact, which has at
 * least half of its slow window inside the run. A question ends before any freeze. */
static double least_length(const Film *film)
{
    const Timeline *timeline = &film->timeline;
    double steady = timeline->duration / timeline->speed;
    if (film->kind != FILM_WHOLE) {
        return steady;
    }
    double slowed = lesser(timeline->slow_window / 2, timeline->duration) / timeline->speed;
    return steady + timeline->final_hold + timeline->pause + slowed * (timeline->slow_factor - 1);
}

static Status plan_timeline(Film *film, FilmRequest request, Diagnostics *diagnostics)
{
    choose_pace(film, request);
    film->captioned = subtitles_wanted_collisions(film->video);
    Status status = count_frames(film, least_length(film), diagnostics);
    for (int i = 0; status == STATUS_OK && i < film->panel_count; i++) {
        status = survey_panel(film, &film->panels[i], NULL,
                              choose_sample_count(film, &film->panels[i]), diagnostics);
        film->first_impact = lesser(film->first_impact, film->panels[i].survey.first_impact);
    }
    if (status == STATUS_OK) {
        status = advice_check_featured(film, diagnostics);
    }
    if (status != STATUS_OK) {
        return status;
    }
    pacing_choose_phases(film);
    bool pauses_by_itself = stops_for_contacts(film);
    film->timeline.pause = pauses_by_itself ? CONTACT_PAUSE : film->timeline.pause;
    gather_holds(film, pauses_by_itself);
    for (int i = 0;
         status == STATUS_OK && timeline_is_paced(&film->timeline) && i < film->panel_count; i++) {
        status = survey_closely(film, &film->panels[i], diagnostics);
    }
    if (status != STATUS_OK) {
        return status;
    }
    gather_holds(film, pauses_by_itself);
    film->length = clip_length(film);
    return count_frames(film, film->length, diagnostics);
}

/* Copies of the scenarios that end before the first impact. What is planned from them cannot tell
 * what follows, since it was never simulated. */
static Scenario *cut_at_impact(const Lesson *lesson, double first_impact)
{
    Scenario *scenarios = memory_allocate((size_t)lesson->panel_count, sizeof *scenarios);
    double end = first_impact * (1 - 1e-9);
    for (int i = 0; i < lesson->panel_count; i++) {
        /* These find an overlap only as a step ends. */
        const Model *model = &lesson->panels[i].model;
        end = model->method == METHOD_EXACT
                  ? end
                  : lesser(end, greater(first_impact - model->timestep, end / 2));
    }
    for (int i = 0; i < lesson->panel_count; i++) {
        scenarios[i] = lesson->panels[i];
        scenarios[i].model.duration = end;
        scenarios[i].model.restitution = restitution_of(1);
    }
    return scenarios;
}

Status film_plan(Film *film, const Lesson *lesson, Fonts *fonts, FilmRequest request,
                 Diagnostics *diagnostics)
{
    *film = (Film){
        .kind = request.kind,
        .video = &lesson->panels[0].presentation.video,
        .theme = theme_get(lesson->panels[0].presentation.video.theme),
        .fonts = fonts,
        .words = picture_words(lesson->panels[0].presentation.video.language),
        .panels = memory_allocate((size_t)lesson->panel_count, sizeof(Panel)),
        .panel_count = lesson->panel_count,
        .strobe_interval = request.strobe_interval,
        .first_impact = INFINITY,
        .hides_outcome =
            request.kind == FILM_QUESTION || request.kind == FILM_QUIZ || request.of_question,
        .approaches =
            request.kind == FILM_QUIZ ? cut_at_impact(lesson, request.first_impact) : NULL,
    };
    for (int i = 0; i < film->panel_count; i++) {
        Panel *panel = &film->panels[i];
        panel->scenario = film->approaches ? &film->approaches[i] : &lesson->panels[i];
        panel->tracked = tracked_choose(panel->scenario, film->video);
        panel->colors = tracked_colors(&panel->tracked, panel->scenario, film->theme);
        for (int slot = 0; slot < TRACKED_LIMIT; slot++) {
            panel->framed_until[slot] = INFINITY;
        }
    }
    Status status = plan_timeline(film, request, diagnostics);
    if (status != STATUS_OK) {
        return status;
    }
    share_axes(film);
    overlays_choose(film);
    subtitles_schedule(film, diagnostics);
    film->focus = camera_focus(film, film->timeline.duration);
    advice_warn(film, diagnostics);
    layout_arrange(film, diagnostics);
    camera_plan(film);
    for (int i = 0; i < film->panel_count; i++) {
        Panel *panel = &film->panels[i];
        panel->momentum_reach = momentum_diagram_reach(film, panel);
        panel->replay = replay_create(trails_replay_settings(film, panel));
        panel->labels = label_plan_create(film, panel);
    }
    return STATUS_OK;
}

void film_free(Film *film)
{
    for (int i = 0; i < film->panel_count; i++) {
        Panel *panel = &film->panels[i];
        label_plan_destroy(panel->labels);
        replay_destroy(panel->replay);
        survey_free(&panel->survey);
        ARRAY_FREE(&panel->keyframes);
        free(panel->holds);
        free(panel->colors);
    }
    for (int i = 0; i < film->subtitles.count; i++) {
        paragraph_free(&film->subtitles.items[i].paragraph);
    }
    ARRAY_FREE(&film->subtitles);
    ARRAY_FREE(&film->featured);
    ARRAY_FREE(&film->captioned);
    paragraph_free(&film->title);
    timeline_free(&film->timeline);
    quiz_free(&film->quiz);
    free(film->approaches);
    free(film->panels);
}
