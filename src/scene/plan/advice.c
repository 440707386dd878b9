#include "scene/plan/advice.h"

#include <inttypes.h>
#include <string.h>

#include "base/figure.h"

#define LONG_FALL 3.0 /* times the top speed up to the last impact */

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
        if (strcmp(shown.text, ball->name) != 0) {
            diagnostics_warning(diagnostics, NOWHERE,
                                "the name \"%s\" is too long for the picture and shows as \"%s\"; "
                                "shorten it, and say the rest in a caption",
                                ball->name, shown.text);
        }
    }
}

void advice_warn(const Film *film, Diagnostics *diagnostics)
{
    warn_of_view(film, diagnostics);
    warn_of_long_fall(film, diagnostics);
    warn_of_long_names(film, diagnostics);
}
