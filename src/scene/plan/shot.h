/* One panel at one moment: all that is needed to draw it. */
#ifndef CAROM_SCENE_PLAN_SHOT_H
#define CAROM_SCENE_PLAN_SHOT_H

#include "scene/pen.h"
#include "scene/plan/view.h"

typedef struct {
    const Film *film;
    const Panel *panel;
    const Theme *theme;
    const Replay *replay;
    Moment moment;
    Camera camera;
    const Freeze *freeze; /* NULL while the clip runs */
    double overlay;       /* how far the freeze has faded in; 0 without one */

    /* In a freeze, shapes glide from `before` to `after`, but numbers come from `now`, which is
     * always one or the other. At other times, and while a contact that lasts is played, the three
     * are the same. */
    const Snapshot *before, *after, *now;

    double known_until; /* the simulated time up to which outcomes have been shown */
} Shot;

/* The shot is valid until `replay` is next moved. */
Status shot_take(Shot *shot, const Film *film, const Panel *panel, Replay *replay, Moment moment,
                 Diagnostics *diagnostics);

static inline Vec2 shot_project(const Shot *shot, Vec2 position)
{
    return camera_project(shot->camera, shot->panel->stage, position);
}

/* Of a place that is given in the laboratory's frame. */
static inline Vec2 shot_project_fixed(const Shot *shot, Vec2 position)
{
    return shot_project(shot, vec2_sub(position, shot->now->origin));
}

static inline Vec2 shot_ball_center(const Shot *shot, int ball)
{
    return shot_project(shot, shot->now->balls[ball].position);
}

/* As drawn: never too small to see. */
double shot_ball_radius(const Shot *shot, int ball);

/* The velocity that arrows show. */
static inline Vec2 shot_velocity(const Shot *shot, int ball)
{
    return vec2_lerp(shot->before->balls[ball].velocity, shot->after->balls[ball].velocity,
                     shot->moment.change);
}

/* Of a number that reads `before` and `after` the impact. If they differ, neither is true while the
 * shapes glide, so it fades out meanwhile. */
double shot_number_opacity(const Shot *shot, Phrase before, Phrase after);

/* What a figure may not tell yet, because the problem asks for it or it would give that away. */
typedef enum {
    SECRET_MASS = 1 << 0,
    SECRET_VELOCITY = 1 << 1,
    SECRET_DIRECTION = 1 << 2,
    SECRET_SPIN = 1 << 3,
    SECRET_MOMENTUM = 1 << 4,
    SECRET_ENERGY = 1 << 5,
    SECRET_FORCE = 1 << 6,
    SECRET_CONTACT_TIME = 1 << 7,
    SECRET_APPARATUS = 1 << 8 /* any other unknown that is not a ball's motion */
} Secret;

/* Whether any of a set of Secret holds: of one ball, or with -1 of any ball or the scene. */
bool shot_hides(const Shot *shot, int ball, unsigned secrets);

/* Whether an unknown of the panel's problem may be shown by now. */
bool shot_reveals(const Shot *shot, const Variable *variable);

/* The same without a shot, for the first panel. */
bool moment_reveals(const Film *film, Moment moment, const Variable *variable);

/* The collision that cards keep the record of: the latest that the clip has featured, or else the
 * one to come. */
typedef struct {
    const Freeze *freeze; /* NULL if the panel has none */
    double progress;      /* 0 up to its impact, and 1 after it */
    bool has_begun;
} Record;

Record shot_record(const Shot *shot);

/* How far the freeze has taken this ball over: 0 if it has no part in it. */
static inline double shot_frozen(const Shot *shot, int ball)
{
    return shot->freeze && freeze_find(shot->freeze, ball) >= 0 ? shot->overlay : 0;
}

#endif
