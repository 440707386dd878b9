#include "scene/plan/advice.h"

#include <inttypes.h>
#include <string.h>

#include "base/figure.h"

#define LONG_FALL 3.0       /* times the top speed up to the last impact */
#define SHORT_APPROACH 0.25 /* video seconds */

enum {
    FEW_COLLISIONS = 20
};

Status advice_check_featured(const Film *film, Diagnostics *diagnostics)
{
    int64_t count = film_collision_count(film);
    int64_t last = film->featured.items[film->featured.count - 1];
    if (film->kind == FILM_COLLISION && (last < 1 || last > count)) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "there is no collision %" PRId64
                                 ": %s; `carom verify` lists them, counting from 1",
                                 last, film_describe_collisions(film).text);
    }
    if (film->kind == FILM_QUESTION && count == 0) {
        return diagnostics_error(
            diagnostics, NOWHERE,
            "--question ends the clip at the first impact, but nothing collides; "
            "aim the balls at each other or lengthen `duration`");
    }
    if ((film->kind == FILM_WHOLE || film->kind == FILM_QUESTION) && film->video->quiz.is_set &&
        (count == 0 || film->first_impact == 0)) {
        return diagnostics_error(
            diagnostics, film->video->quiz.place,
            "a quiz stops just before the first impact, but %s",
            count == 0
                ? "nothing collides; aim the balls at each other or lengthen `duration`"
                : "that is at the very start; start the balls apart, or set it a later `at`");
    }
    bool stops_or_slows = timeline_stops_or_slows(&film->timeline);
    if (stops_or_slows && count == 0) {
        diagnostics_warning(diagnostics, film->video->pause_place,
                            "nothing collides, so the clip never stops or slows; aim the balls at "
                            "each other or lengthen `duration`");
    } else if (stops_or_slows && film->video->pause_collisions.count > 0 && last > count) {
        diagnostics_warning(diagnostics, film->video->pause_place,
                            "the clip cannot stop at collision %" PRId64
                            ": %s; `carom verify` lists them",
                            last, film_describe_collisions(film).text);
    }
    return STATUS_OK;
}

static void warn_of_view(const Film *film, Diagnostics *diagnostics)
{
    for (int i = 0; film->video->has_view && i < film->panel_count; i++) {
        const Survey *survey = &film->panels[i].survey;
        if (survey->strayed_ball >= 0) {
            diagnostics_warning(diagnostics, film->video->view_place,
                                "ball %s leaves the view at about t = %s s; widen `view`, shorten "
                                "`duration`, or remove `view` to fit the action",
                                panel_ball(&film->panels[i], survey->strayed_ball)->name,
                                figure(survey->strayed_time, 2).text);
            return;
        }
        if (!survey->ever_in_view) {
            diagnostics_warning(
                diagnostics, film->video->view_place,
                "no moving ball is ever in the view; move `view`, or remove it to fit the action");
            return;
        }
    }
}

/* The arrows and the energy bar must allow for the end of the fall, which dwarfs the collision. */
static void warn_of_long_fall(const Film *film, Diagnostics *diagnostics)
{
    const Panel *panel = film->panels;
    if (film->focus.to >= panel->scenario->model.duration ||
        vec2_is_zero(panel->scenario->model.gravity)) {
        return;
    }
    int last = survey_sample_before(&panel->survey, film->focus.to);
    double early = 0;
    for (int pose = 0; pose < (last + 1) * panel->tracked.count; pose++) {
        early = greater(early, vec2_length(panel->survey.poses.items[pose].velocity));
    }
    if (panel->survey.top_speed > LONG_FALL * early) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "the balls fall for so long that their arrows are tiny at the "
                            "collision; add `floor`, or shorten `duration` to about %s s",
                            figure(film->focus.to, 2).text);
    }
}

static void warn_of_long_names(const Film *film, Diagnostics *diagnostics)
{
    const Panel *panel = film->panels;
    bool has_names = film->show & (SHOW_LABELS | SHOW_TABLE) || film->timeline.pause > 0;
    for (int slot = 0; has_names && slot < panel->tracked.count; slot++) {
        const Ball *ball = panel_ball(panel, panel->tracked.balls[slot]);
        Phrase shown = ball_short_name(film, ball);
        if (!strstr(shown.text, ball->name)) {
            diagnostics_warning(diagnostics, NOWHERE,
                                "the name \"%s\" is too long for the picture and shows as \"%s\"; "
                                "shorten it, and say the rest in a caption",
                                ball->name, shown.text);
        }
    }
}

/* The last frame comes a little before the end of the run. */
static void warn_of_unseen_collision(const Film *film, Diagnostics *diagnostics)
{
    double shown = film_frame_moment(film, film->frame_count - 1).time;
    for (int i = 0; film->kind == FILM_WHOLE && i < film->panel_count; i++) {
        const Panel *panel = &film->panels[i];
        /* Among many, one more is not missed unless they are counted. */
        bool matters =
            panel->survey.collisions <= FEW_COLLISIONS || film->asked_cards & 1U << CARD_COUNTER;
        if (matters && !tracked_has_crowd(&panel->tracked) && panel->survey.last_impact > shown) {
            diagnostics_warning(
                diagnostics, NOWHERE,
                "the collision at t = %s s comes after the last frame, so it is in the report but "
                "not in the video; lengthen `duration`, or add `video.hold: 1 s`",
                figure(panel->survey.last_impact, 6).text);
            return;
        }
    }
}

/* Where the file sets the speed, the approach is not slowed. */
static void warn_of_short_approach(const Film *film, Diagnostics *diagnostics)
{
    double approach = timeline_video_time(&film->timeline, film->first_impact, 0);
    if (film->panels[0].scenario->has_meet && film->video->speed > 0 && film->first_impact > 0 &&
        film->first_impact < INFINITY && approach < SHORT_APPROACH &&
        film->kind != FILM_COLLISION) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "the approach is over in %s s of video; remove `video.speed`, so that "
                            "carom can slow it, or set a later `meet.at`",
                            figure(approach, 2).text);
    }
}

void advice_warn(const Film *film, Diagnostics *diagnostics)
{
    warn_of_view(film, diagnostics);
    warn_of_long_fall(film, diagnostics);
    warn_of_long_names(film, diagnostics);
    warn_of_unseen_collision(film, diagnostics);
    warn_of_short_approach(film, diagnostics);
    bool is_whole = film->kind == FILM_WHOLE || film->kind == FILM_QUESTION;
    if (is_whole && film->video->graphs & GRAPH_FORCE && !film_has_card(film, CARD_FORCE_GRAPH)) {
        diagnostics_warning(diagnostics, NOWHERE,
                            "the force graph is left out, since no impact that the clip features "
                            "takes any time; add `contact: {time: 10 ms}` or a `push`");
    }
}
