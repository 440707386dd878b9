#include "scene/planner.h"

#include "base/figure.h"
#include "scenario/limits.h"
#include "scene/camera/camera.h"
#include "scene/cards/cards.h"
#include "scene/layout/labels.h"
#include "scene/layout/layout.h"
#include "scene/plan/advice.h"
#include "scene/plan/overlays.h"
#include "scene/plan/subtitles.h"
#include "scene/stage/trails.h"

/* Video seconds. */
#define STILL_PAUSE 4.0
#define SLOW_WINDOW 0.5
#define BETWEEN_CLICKS 0.02

enum {
    DEFAULT_FEATURED = 3,
    LARGE_CROWD = 1000
};

static void choose_pace(Film *film, FilmRequest request)
{
    const VideoSettings *video = film->video;
    Timeline *timeline = &film->timeline;
    bool is_still = request.kind == FILM_COLLISION || request.kind == FILM_STROBE;
    timeline->speed = timeline_choose_speed(film->panels[0].scenario);
    timeline->pause = request.kind == FILM_COLLISION ? STILL_PAUSE : is_still ? 0 : video->pause;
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

static Status survey_panel(const Film *film, Panel *panel, Diagnostics *diagnostics)
{
    const Timeline *timeline = &film->timeline;
    panel->tracked = tracked_choose(panel->scenario, film->video);
    panel->colors = tracked_colors(&panel->tracked, panel->scenario, film->theme);
    bool clicks = film->video->sound && film->kind == FILM_WHOLE;
    SurveyRequest request = {
        .scenario = panel->scenario,
        .tracked = &panel->tracked,
        .video = film->video,
        .featured = film->featured,
        .captioned = film->captioned,
        .sample_count = choose_sample_count(film, panel),
        .sound_slice = clicks ? BETWEEN_CLICKS * timeline->speed / timeline->slow_factor : 0,
    };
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

/* Models that look for overlap after each step find the same hit a little later than `exact`. */
static void add_hold(Film *film, int *taken, double first)
{
    Hold hold = {.first = first, .last = first};
    for (int i = 0; i < film->panel_count; i++) {
        Panel *panel = &film->panels[i];
        const Freeze *freeze = freeze_at(panel, taken[i]);
        if (freeze && freeze->first <= first + 1.5 * panel->scenario->model.timestep) {
            panel->holds[film->timeline.holds.count].freeze = freeze;
            hold.last = greater(hold.last, freeze->last);
            taken[i]++;
        }
    }
    ARRAY_PUSH(&film->timeline.holds, hold);
}

static void gather_holds(Film *film)
{
    size_t most = 1 + (size_t)film->featured.count * (size_t)film->panel_count;
    for (int i = 0; i < film->panel_count; i++) {
        film->panels[i].holds = memory_allocate(most, sizeof(PanelHold));
    }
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
        add_hold(film, taken, first);
    }
    free(taken);
}

/* A question runs as its answer does, and is cut off where the first impact would show. */
static double clip_length(const Film *film)
{
    return film->kind == FILM_QUESTION ? timeline_video_time(&film->timeline, film->first_impact, 0)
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
    return steady + timeline->pause + slowed * (timeline->slow_factor - 1);
}

static Status plan_timeline(Film *film, FilmRequest request, Diagnostics *diagnostics)
{
    choose_pace(film, request);
    film->captioned = subtitles_wanted_collisions(film->video);
    Status status = count_frames(film, least_length(film), diagnostics);
    for (int i = 0; status == STATUS_OK && i < film->panel_count; i++) {
        status = survey_panel(film, &film->panels[i], diagnostics);
        film->first_impact = lesser(film->first_impact, film->panels[i].survey.first_impact);
    }
    if (status == STATUS_OK) {
        status = advice_check_featured(film, diagnostics);
    }
    if (status != STATUS_OK) {
        return status;
    }
    gather_holds(film);
    timeline_build(&film->timeline);
    film->length = clip_length(film);
    return count_frames(film, film->length, diagnostics);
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
        .hides_outcome = request.kind == FILM_QUESTION || request.of_question,
    };
    for (int i = 0; i < film->panel_count; i++) {
        film->panels[i].scenario = &lesson->panels[i];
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
    free(film->panels);
}
