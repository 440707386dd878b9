#include "scene/plan/shot.h"

#include <string.h>

#define LEAST_TRACKED_RADIUS 8.0
#define LEAST_CROWD_RADIUS 1.2
#define FADED_BY 0.06 /* of the glide from before to after */

Status shot_take(Shot *shot, const Film *film, const Panel *panel, Replay *replay, Moment moment,
                 Diagnostics *diagnostics)
{
    const Freeze *freeze = moment.hold >= 0 ? panel->holds[moment.hold].freeze : NULL;
    Status status = STATUS_OK;
    if (freeze) {
        status = replay_straddle(replay, freeze->first, freeze->last, diagnostics);
    } else if (film->kind == FILM_QUESTION && moment.time >= panel->survey.first_impact) {
        /* Only rounding, or an impact at the very start, comes this far. */
        status = replay_straddle(replay, panel->survey.first_impact, panel->survey.first_impact,
                                 diagnostics);
    } else {
        status = replay_seek(replay, moment.time, diagnostics);
    }
    *shot = (Shot){
        .film = film,
        .panel = panel,
        .theme = film->theme,
        .replay = replay,
        .moment = moment,
        .camera = camera_at(film, panel, moment.video_time),
        .freeze = freeze,
        .overlay = freeze ? moment.overlay : 0,
        .before = replay_before(replay),
        .after = replay_after(replay),
    };
    shot->now = moment.change < 0.5 ? shot->before : shot->after;
    return status;
}

double shot_ball_radius(const Shot *shot, int ball)
{
    double radius = panel_ball(shot->panel, ball)->radius * shot->camera.scale;
    if (radius >= LEAST_TRACKED_RADIUS) {
        return radius;
    }
    return tracked_find(&shot->panel->tracked, ball) >= 0 ? LEAST_TRACKED_RADIUS
                                                          : greater(radius, LEAST_CROWD_RADIUS);
}

double shot_number_opacity(const Shot *shot, Phrase before, Phrase after)
{
    double from_either = lesser(shot->moment.change, 1 - shot->moment.change);
    return strcmp(before.text, after.text) == 0 ? 1 : ease(1 - from_either / FADED_BY);
}
