#include "scene/plan/shot.h"

#include <string.h>

#include "scene/plan/overlays.h"

#define LEAST_TRACKED_RADIUS 8.0
#define LEAST_CROWD_RADIUS 1.2
#define SAME_TIME 1e-9
#define FADED_BY 0.06 /* of the glide from before to after */

static Status seek(const Film *film, const Panel *panel, Replay *replay, Moment *moment,
                   Diagnostics *diagnostics)
{
    const Freeze *freeze = moment->hold >= 0 ? panel->holds[moment->hold].freeze : NULL;
    if (freeze && !film->timeline.holds.items[moment->hold].lasts) {
        return replay_straddle(replay, freeze->first, freeze->last, diagnostics);
    }
    if (freeze) {
        /* The panels' contacts share a clock, but not their lengths. */
        double elapsed = moment->time - freeze->first;
        bool waits = moment->change == 0;
        moment->change = waits           ? 0
                         : freeze->lasts ? clamp(elapsed / (freeze->last - freeze->first), 0, 1)
                                         : elapsed >= 0;
        if (waits && elapsed >= 0) {
            return replay_straddle(replay, freeze->first, freeze->first, diagnostics);
        }
    } else if (film->kind == FILM_QUESTION && moment->time >= panel->survey.first_impact) {
        return replay_straddle(replay, panel->survey.first_impact, panel->survey.first_impact,
                               diagnostics);
    }
    return replay_seek(replay, moment->time, diagnostics);
}

Status shot_take(Shot *shot, const Film *film, const Panel *panel, Replay *replay, Moment moment,
                 Diagnostics *diagnostics)
{
    const Freeze *freeze = moment.hold >= 0 ? panel->holds[moment.hold].freeze : NULL;
    Status status = seek(film, panel, replay, &moment, diagnostics);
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
    bool pending = film->hides_outcome || (shot->before != shot->after && moment.change < 1);
    shot->known_until =
        pending ? shot->before->time * (1 - SAME_TIME) - 1e-300 : shot->now->time * (1 + SAME_TIME);
    return status;
}

bool shot_reveals(const Shot *shot, const Variable *variable)
{
    const Survey *survey = &shot->panel->survey;
    double impact_end = survey->instants.count > 0 ? survey->instants.items[0].to : 0;
    double time =
        lesser(greater(variable->reveal_time, impact_end), shot->panel->scenario->model.duration);
    return !shot->film->hides_outcome && shot->known_until >= time;
}

bool moment_reveals(const Film *film, Moment moment, const Variable *variable)
{
    bool pending = moment.hold >= 0 && moment.change < 1;
    Shot shot = {.film = film,
                 .panel = film->panels,
                 .known_until = moment.time * (pending ? 1 - SAME_TIME : 1 + SAME_TIME)};
    return shot_reveals(&shot, variable);
}

Record shot_record(const Shot *shot)
{
    const Timeline *timeline = &shot->film->timeline;
    Record record = {0};
    for (int i = 0; i < timeline->holds.count; i++) {
        bool has_begun = shot->moment.video_time >= timeline->holds.items[i].start;
        if (shot->panel->holds[i].freeze && (has_begun || !record.freeze)) {
            record = (Record){shot->panel->holds[i].freeze, .has_begun = has_begun};
        }
    }
    const Freeze *freeze = record.freeze;
    if (freeze && freeze == shot->freeze) {
        record.progress = shot->moment.change;
    } else if (freeze && shot->known_until >= freeze->first) {
        record.progress = shot->known_until >= freeze->last ? 1
                                                            : (shot->known_until - freeze->first) /
                                                                  (freeze->last - freeze->first);
    }
    return record;
}

/* A given that is worked out from an unknown, as in "1.3 × A.mass", is as secret as that is. */
static bool is_secret(const Shot *shot, const Variable *variable)
{
    const Problem *problem = &shot->panel->scenario->problem;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *other = &problem->variables.items[i];
        if (other->role != ROLE_GIVEN &&
            (other == variable || strstr(variable->typed, other->path)) &&
            !shot_reveals(shot, other)) {
            return true;
        }
    }
    return false;
}

static bool is_given_before(const Problem *problem, int ball, QuantityKind quantity)
{
    const Variable *variable = problem_find(problem, OWNER_BALL, ball, WHEN_BEFORE, quantity);
    return variable && variable->role == ROLE_GIVEN;
}

/* Those that follow from it by one multiplication are included. */
static unsigned ball_secrets(const Shot *shot, const Variable *variable)
{
    const Problem *problem = &shot->panel->scenario->problem;
    const BallState *state = &shot->now->balls[variable->index];
    bool has_velocity = is_given_before(problem, variable->index, QUANTITY_VELOCITY);
    bool has_speed = has_velocity || is_given_before(problem, variable->index, QUANTITY_SPEED);
    bool has_angle = has_velocity || is_given_before(problem, variable->index, QUANTITY_ANGLE);
    unsigned motion = has_speed ? 0 : SECRET_VELOCITY | SECRET_MOMENTUM | SECRET_ENERGY;
    bool is_still = vec2_is_zero(state->velocity) && state->spin == 0;
    switch (variable->quantity) {
    case QUANTITY_MASS:
        return SECRET_MASS | (is_still ? 0 : SECRET_MOMENTUM) |
               (is_still && !panel_has_potential(shot->panel) ? 0 : SECRET_ENERGY);
    case QUANTITY_SPEED:
    case QUANTITY_DROP:
        return motion;
    case QUANTITY_VELOCITY:
        return motion | (has_angle ? 0 : SECRET_DIRECTION);
    case QUANTITY_ANGLE:
        return has_angle ? 0 : SECRET_DIRECTION;
    case QUANTITY_MOMENTUM:
        return SECRET_MOMENTUM;
    case QUANTITY_ENERGY:
        return SECRET_ENERGY;
    case QUANTITY_SPIN:
        return SECRET_SPIN | SECRET_ENERGY;
    case QUANTITY_RESTITUTION:
        return 0;
    default:
        return SECRET_APPARATUS;
    }
}

static unsigned scene_secrets(const Variable *variable)
{
    switch (variable->quantity) {

    case QUANTITY_GRAVITY:
        return SECRET_APPARATUS | SECRET_ENERGY;
    case QUANTITY_MOMENTUM:
        return SECRET_MOMENTUM;
    case QUANTITY_ENERGY:
        return variable->owner == OWNER_TOTAL ? SECRET_ENERGY : 0;
    case QUANTITY_RESTITUTION:
    case QUANTITY_ENERGY_LOST:
    case QUANTITY_NORMAL:
        return 0;
    case QUANTITY_TIME:
        return SECRET_CONTACT_TIME | SECRET_APPARATUS;
    case QUANTITY_FORCE:
    case QUANTITY_PEAK:
    case QUANTITY_FORCE_WITH_WEIGHT:
        return SECRET_FORCE | SECRET_APPARATUS;
    default:
        return SECRET_APPARATUS;
    }
}

/* The force of the moment in a pulse that rises and falls is not its mean, and is the point of the
 * picture. */
static bool shows_force_meanwhile(const Shot *shot, const Variable *variable)
{
    const Survey *survey = &shot->panel->survey;
    const Hit *hit = survey->pulses.items;
    return (variable->quantity == QUANTITY_FORCE ||
            variable->quantity == QUANTITY_FORCE_WITH_WEIGHT) &&
           !shot->film->hides_outcome && survey->pulses.count == 1 && shot->now->time > hit->time &&
           hit->peak * hit->duration > 1.2 * vec2_length(hit->impulse);
}

bool shot_hides(const Shot *shot, int ball, unsigned secrets)
{
    const Problem *problem = &shot->panel->scenario->problem;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        bool of_ball = variable->owner == OWNER_BALL;
        /* What comes after the impact cannot show before it. */
        if (variable->when > WHEN_BEFORE || (ball >= 0 && !(of_ball && variable->index == ball))) {
            continue;
        }
        unsigned kept = of_ball ? ball_secrets(shot, variable) : scene_secrets(variable);
        kept &= shows_force_meanwhile(shot, variable) ? ~(unsigned)SECRET_FORCE : ~0U;
        if (kept & secrets && is_secret(shot, variable)) {
            return true;
        }
    }
    return false;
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
