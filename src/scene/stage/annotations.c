#include "scene/stage/annotations.h"

#include "scene/plan/overlays.h"
#include "scene/stage/apparatus.h"
#include "scene/stage/arrows.h"
#include "scene/stage/decomposition.h"
#include "scene/stage/forces.h"
#include "scene/stage/measures.h"

#define SHORTEST_ARROW 16.0 /* any shorter, and an open one shows its direction */
#define LEAVING 10.0
#define HIT_SHOWN 0.7   /* video seconds */
#define TRAIL_PIECE 1.0 /* likewise */

enum {
    TRAIL_PIECES = 3
};

/* A freeze shows the main arrows of its own balls, and dims or hides all others. */
static double arrow_opacity(const Shot *shot, int ball, Show kind)
{
    double frozen = shot_frozen(shot, ball);
    bool always = shot->film->show & kind && (tracked_find(&shot->panel->tracked, ball) >= 0);
    if (frozen > 0 && kind == arrow_main_kind(shot->film)) {
        return always ? 1 : frozen;
    }
    if (!always) {
        return 0;
    }
    return shot->panel->has_lanes ? 1 - 0.5 * (shot->overlay - frozen) : 1 - shot->overlay;
}

/* A ball that is let out of the view takes its label and arrows along. */
static double in_view(const Shot *shot, Vec2 center)
{
    return ease(1 - rect_gap_to_point(shot->panel->stage, center) / LEAVING);
}

static double carried_share(const Shot *shot, int ball)
{
    Carrier carrier = carrier_of(shot, ball);
    return carrier.is_far_heavier ? carrier.share : 0;
}

/* Whatever moves shows which way, however slow it is beside the rest. A heap that is settling does
 * not count. */
static double direction_opacity(const Shot *shot, int ball, Show kind, double length)
{
    /* An arrow that is only passing through zero in a freeze's glide needs none. */
    Vec2 velocity = shot->now->balls[ball].velocity;
    length = greater(length, vec2_length(arrow_vector(shot->film, kind,
                                                      panel_ball(shot->panel, ball), velocity)));
    bool moves = vec2_length(velocity) > 1e-9 * shot->film->top_speed &&
                 (shot->panel->scenario->model.in_pieces || !shot->now->balls[ball].resting);
    return moves && kind == arrow_main_kind(shot->film) &&
                   panel_has_at_most(shot->panel, SEVERAL_BALLS)
               ? ease((SHORTEST_ARROW - length) / 4)
               : 0;
}

static void add_ball(Diagram *diagram, const Shot *shot, int ball)
{
    Silhouette silhouette = silhouette_of(shot, ball);
    Vec2 center = silhouette_region(&silhouette).center;
    diagram_add_silhouette(diagram, &silhouette);
    for (Show kind = SHOW_MOMENTUM; kind >= SHOW_VELOCITY; kind >>= 1) {
        double opacity = has_velocity_arrow(shot, ball) ? arrow_opacity(shot, ball, kind) : 0;
        opacity *= in_view(shot, center);
        opacity *= 1 - carried_share(shot, ball) * (1 - shot_frozen(shot, ball));
        Vec2 arrow = arrow_vector(shot->film, kind, panel_ball(shot->panel, ball),
                                  shot_velocity(shot, ball));
        double open = direction_opacity(shot, ball, kind, vec2_length(arrow));
        if (opacity == 0 || (vec2_length(arrow) < 1 && open == 0)) {
            continue;
        }
        Vec2 tail = diagram_arrow_tail(shot, ball, kind);
        Vec2 out = vec2_unit(vec2_sub(tail, center));
        double reach = silhouette_reach(&silhouette, out);
        if (vec2_distance(tail, center) > greater(reach, BESIDE_VELOCITY + 1)) {
            diagram_add_line(diagram, (Line){LINE_GUIDE, vec2_add_scaled(center, out, reach), tail,
                                             3.5, color_fade(shot->panel->colors[ball], opacity)});
        }
        Color color = color_fade(arrow_color(shot, kind, ball), opacity);
        diagram_add_line(diagram, (Line){LINE_ARROW, tail, vec2_add(tail, arrow),
                                         arrow_width(shot->film), color_fade(color, 1 - open)});
        diagram_add_line(diagram, (Line){LINE_DIRECTION, tail,
                                         vec2_add_scaled(tail, vec2_unit(arrow), DIRECTION_LENGTH),
                                         3.5, color_fade(color, open)});
    }
}

/* How far a ball's reading has become that of the one that it is stuck to. */
static double repetition(const Shot *shot, int ball)
{
    const BallState *state = &shot->now->balls[ball];
    bool follows = state->body != ball && state->spin == 0 &&
                   shot->panel->scenario->model.in_pieces &&
                   arrow_main_kind(shot->film) == SHOW_VELOCITY &&
                   carrier_of(shot, state->body).ball == state->body;
    return follows ? since_departure(shot, tracked_find(&shot->panel->tracked, ball))
                   : carried_share(shot, ball);
}

static void add_reading(Label *label, const Shot *shot, int ball)
{
    const Film *film = shot->film;
    Show kind = arrow_main_kind(film);
    const Ball *subject = panel_ball(shot->panel, ball);
    Phrase widest =
        arrow_reading(film, kind, subject,
                      kind == SHOW_MOMENTUM ? film->top_momentum / subject->mass : film->top_speed);
    Phrase reading =
        arrow_reading_of(shot, ball, vec2_length(shot->now->balls[ball].velocity), shot->now->time);
    diagram_add_reading(label, shot, reading, widest,
                        (1 - shot->overlay) * (1 - repetition(shot, ball)));
}

static void add_tracked_label(Diagram *diagram, const Shot *shot, int slot)
{
    int ball = shot->panel->tracked.balls[slot];
    Label *label = &diagram->labels[LABEL_OF_TRACKED + slot];
    *label = diagram_ball_label(shot, ball);
    label->opacity = 1 - shot->overlay + shot_frozen(shot, ball);
    label->opacity *= in_view(shot, label->anchor.center);
    if (shot->film->show & (SHOW_VELOCITY | SHOW_MOMENTUM) &&
        shot->panel->tracked.count <= FEW_BALLS && has_velocity_arrow(shot, ball)) {
        add_reading(label, shot, ball);
    }
}

/* Hits are timed on the video's clock, so that one lingers as long in slow motion. */
static void add_hits(Diagram *diagram, const Shot *shot)
{
    const Hit *hit = NULL;
    for (int age = 0; (hit = replay_hit(shot->replay, age)); age++) {
        const Timeline *timeline = &shot->film->timeline;
        double start = timeline_video_time(timeline, hit->time, 0);
        bool shown_in_freeze = timeline_video_time(timeline, hit->time, 1) > start;
        double opacity =
            ease(2 * (1 - (shot->moment.video_time - start) / HIT_SHOWN)) * (1 - shot->overlay);
        if (shown_in_freeze || hit->duration > 0 || shot->film->kind == FILM_QUESTION) {
            continue;
        }
        Vec2 point = shot_project_fixed(shot, hit->point);
        Vec2 arrow = arrow_of_impulse(shot->film, hit->impulse);
        Line line = {LINE_ARROW, point, vec2_add(point, arrow), arrow_width(shot->film),
                     color_fade(shot->theme->impulse, opacity)};
        diagram_add_line(diagram, line);
        if (hit->mutual) {
            line.to = vec2_sub(point, arrow);
            diagram_add_line(diagram, line);
        }
    }
}

static void add_trail(Diagram *diagram, const Shot *shot, int slot)
{
    const Panel *panel = shot->panel;
    Vec2 from = shot_ball_center(shot, panel->tracked.balls[slot]);
    for (int piece = 1; piece <= TRAIL_PIECES; piece++) {
        double video_time = greater(shot->moment.video_time - piece * TRAIL_PIECE, 0);
        double time = shot->freeze
                          ? shot->now->time - piece * TRAIL_PIECE * shot->film->timeline.speed
                          : film_moment(shot->film, video_time).time;
        int sample = survey_sample_before(&panel->survey, time);
        Vec2 to = shot_project(
            shot, survey_pose(&panel->survey, &panel->tracked, sample, slot)->position);
        diagram_add_line(diagram, (Line){LINE_TRAIL, from, to, 8, shot->theme->muted});
        from = to;
    }
}

void diagram_build(Diagram *diagram, const Shot *shot)
{
    const Tracked *tracked = &shot->panel->tracked;
    diagram->lines.count = diagram->bows.count = diagram->regions.count = 0;
    for (int i = 0; i < LABEL_COUNT; i++) {
        diagram->labels[i].opacity = 0;
    }
    diagram_add_walls(diagram, shot);
    for (int slot = 0; slot < tracked->count; slot++) {
        add_ball(diagram, shot, tracked->balls[slot]);
        if (shot->film->show & SHOW_TRAILS && tracked->count <= FEW_BALLS) {
            add_trail(diagram, shot, slot);
        }
        if (shot->film->show & SHOW_LABELS && !shot->panel->names_inside) {
            add_tracked_label(diagram, shot, slot);
        }
    }
    apparatus_add(diagram, shot);
    measures_add(diagram, shot);
    forces_add(diagram, shot);
    turning_add(diagram, shot);
    if (shot->film->show & SHOW_IMPULSE) {
        add_hits(diagram, shot);
    }
    if (shot->overlay > 0) {
        for (int i = 0; i < shot->freeze->ball_count; i++) {
            if (tracked_find(tracked, shot->freeze->balls[i].ball) < 0) {
                add_ball(diagram, shot, shot->freeze->balls[i].ball);
            }
        }
        decomposition_add(diagram, shot);
    }
}
