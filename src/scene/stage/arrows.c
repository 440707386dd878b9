#include "scene/stage/arrows.h"

#include "scene/stage/silhouette.h"

#define FAR_SLOWER 20.0
#define FIRST_LANE 26.0
#define LANE_WIDTH 40.0

enum {
    MOST_LANES = 4
};

Show arrow_main_kind(const Film *film)
{
    return film->show & SHOW_MOMENTUM && !(film->show & SHOW_VELOCITY) ? SHOW_MOMENTUM
                                                                       : SHOW_VELOCITY;
}

static Vec2 scaled_to(const Film *film, Vec2 vector, double top)
{
    return flipped(vector, top > 0 ? film->longest_arrow / top : 0);
}

Vec2 arrow_of_impulse(const Film *film, Vec2 impulse)
{
    return scaled_to(film, impulse, film->top_momentum);
}

Vec2 arrow_vector(const Film *film, Show kind, const Ball *ball, Vec2 velocity)
{
    return kind == SHOW_MOMENTUM ? arrow_of_impulse(film, vec2_scale(velocity, ball->mass))
                                 : scaled_to(film, velocity, film->top_speed);
}

Vec2 arrow_clear_of_name(Vec2 arrow)
{
    return vec2_scale(vec2_unit(arrow), NAME_RADIUS);
}

Phrase arrow_reading(const Film *film, Show kind, const Ball *ball, double speed)
{
    if (speed <= 1e-9 * film->top_speed) {
        return phrase("%s", film->words->at_rest);
    }
    return kind == SHOW_MOMENTUM ? gauge_quantity(&film->gauges.momentum, ball->mass * speed)
                                 : gauge_quantity(&film->gauges.speed, speed);
}

/* Over the part of the run, before its first collision or after it, that holds `time`. */
static double own_top_speed(const Shot *shot, int slot, double time)
{
    const Survey *survey = &shot->panel->survey;
    double change = survey->departures[slot].time;
    double top = 0;
    for (int i = 0; i < survey->samples.count; i++) {
        if ((survey->samples.items[i].time >= change) == (time >= change)) {
            Vec2 velocity = survey_pose(survey, &shot->panel->tracked, i, slot)->velocity;
            top = greater(top, vec2_dot(velocity, velocity));
        }
    }
    return sqrt(top);
}

Phrase arrow_reading_of(const Shot *shot, int ball, double speed, double time)
{
    const Film *film = shot->film;
    const Ball *subject = panel_ball(shot->panel, ball);
    bool is_momentum = arrow_main_kind(film) == SHOW_MOMENTUM;
    if (shot_hides(shot, ball, is_momentum ? SECRET_MOMENTUM : SECRET_VELOCITY)) {
        return phrase(is_momentum ? "p = ?" : "v = ?");
    }
    double factor = is_momentum ? subject->mass : 1;
    double least =
        (is_momentum ? film->gauges.momentum : film->gauges.speed).largest / FAR_SLOWER / factor;
    int slot = tracked_find(&shot->panel->tracked, ball);
    bool is_slow = slot >= 0 && speed < least && speed > 1e-9 * film->top_speed;
    double top = is_slow ? greater(own_top_speed(shot, slot, time), speed) : INFINITY;
    if (top >= least) {
        return arrow_reading(film, arrow_main_kind(film), subject, speed);
    }
    Gauge gauge = gauge_for(is_momentum ? MEASURE_MOMENTUM : MEASURE_SPEED, factor * top, 3);
    return gauge_quantity(&gauge, factor * speed);
}

Color arrow_color(const Shot *shot, Show kind, int ball)
{
    /* An arrow in a lane stands away from its ball, and needs the colour to say whose it is. */
    bool plain = !shot->panel->has_lanes || shot->film->show & SHOW_MOMENTUM;
    return kind == SHOW_VELOCITY && plain ? shot->theme->text
           : kind == SHOW_IMPULSE         ? shot->theme->impulse
                                          : shot->panel->colors[ball];
}

double arrow_width(const Film *film)
{
    return clamp(3 + film->longest_arrow / 60, 4, 7.5);
}

/* Above a level line, and to the right of an upright one. */
static Vec2 side_of(Vec2 line)
{
    Vec2 side = flipped(vec2_perp(line), 1);
    return vec2_scale(side, side.x - side.y < 0 ? -1 : 1);
}

/* How far one ball's edge is from another's centre. Only boxes can stand off the line. */
static double clearance(const Ball *ball, Vec2 offset, Vec2 side)
{
    return ball_reach(ball, side) + (ball_is_box(ball) ? vec2_dot(offset, flipped(side, 1)) : 0);
}

Lanes lanes_of_panel(const Panel *panel)
{
    Lanes lanes = {side_of(panel->survey.line), 0};
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        const Ball *ball = panel_ball(panel, panel->tracked.balls[slot]);
        for (int other = 0;
             other < (ball_is_box(ball) && panel->survey.on_one_line ? panel->tracked.count : 0);
             other++) {
            Vec2 offset =
                vec2_sub(ball->position, panel_ball(panel, panel->tracked.balls[other])->position);
            lanes.radius = greater(lanes.radius, clearance(ball, offset, lanes.side));
        }
        lanes.radius = greater(lanes.radius, ball_reach(ball, lanes.side));
    }
    return lanes;
}

Lanes lanes_of_freeze(const Panel *panel, const Freeze *freeze)
{
    Lanes lanes = {side_of(freeze->normal), 0};
    for (int i = 0; i < freeze->ball_count; i++) {
        for (int other = 0; other < freeze->ball_count; other++) {
            Vec2 offset = vec2_sub(freeze->balls[i].position, freeze->balls[other].position);
            lanes.radius = greater(lanes.radius, clearance(panel_ball(panel, freeze->balls[i].ball),
                                                           offset, lanes.side));
        }
    }
    return lanes;
}

double lane_distance(const Film *film, int lane, Show kind)
{
    bool both = film->show & SHOW_VELOCITY && film->show & SHOW_MOMENTUM;
    return FIRST_LANE + LANE_WIDTH * (both ? 2 * lane + (kind == SHOW_MOMENTUM) : lane);
}

int lane_in_freeze(const Freeze *freeze, int ball)
{
    return freeze_find(freeze, ball) % MOST_LANES;
}

/* The stretch of the line that a ball's arrows cover, as (from, to). Empty for a ball at rest. */
static Vec2 arrow_span(const Film *film, const Panel *panel, int ball, Pose pose, double scale)
{
    Vec2 line = flipped(panel->survey.line, 1);
    double start = vec2_dot(panel->survey.line, pose.position) * scale;
    Vec2 span = vec2(INFINITY, -INFINITY);
    for (Show kind = SHOW_VELOCITY; kind <= SHOW_MOMENTUM; kind <<= 1) {
        double length =
            vec2_dot(line, arrow_vector(film, kind, panel_ball(panel, ball), pose.velocity));
        /* Even the slowest gets an arrow for its direction. */
        bool moves = vec2_length(pose.velocity) > 1e-9 * film->top_speed;
        length = length < 0 ? lesser(length, -DIRECTION_LENGTH) : greater(length, DIRECTION_LENGTH);
        if (moves && (film->show & kind || kind == arrow_main_kind(film))) {
            span = vec2(lesser(span.x, start + lesser(length, 0)),
                        greater(span.y, start + greater(length, 0)));
        }
    }
    return span;
}

static bool arrows_meet(const Film *film, const Panel *panel, int slot, int other, double scale)
{
    for (int sample = 0; sample < panel->survey.samples.count; sample++) {
        Vec2 a = arrow_span(film, panel, panel->tracked.balls[slot],
                            *survey_pose(&panel->survey, &panel->tracked, sample, slot), scale);
        Vec2 b = arrow_span(film, panel, panel->tracked.balls[other],
                            *survey_pose(&panel->survey, &panel->tracked, sample, other), scale);
        if (a.x < b.y + 12 && b.x < a.y + 12) {
            return true;
        }
    }
    /* In a freeze one arrow grows while the other shrinks. */
    for (int i = 0; film->timeline.pause > 0 && i < panel->survey.freezes.count; i++) {
        const Freeze *freeze = &panel->survey.freezes.items[i];
        int a = freeze_find(freeze, panel->tracked.balls[slot]);
        int b = freeze_find(freeze, panel->tracked.balls[other]);
        if (a >= 0 && b >= 0 && abs(a - b) == 1) {
            return true;
        }
    }
    return false;
}

void lanes_assign(const Film *film, Panel *panel, double scale)
{
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        unsigned taken = 0;
        for (int other = 0; other < slot; other++) {
            taken |= arrows_meet(film, panel, slot, other, scale) ? 1U << panel->lanes[other] : 0;
        }
        int lane = 0;
        while (taken & 1U << lane) {
            lane++;
        }
        panel->lanes[slot] = lane;
    }
}
