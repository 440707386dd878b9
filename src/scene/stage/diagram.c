#include "scene/stage/diagram.h"

#include "base/maths.h"
#include "scene/plan/overlays.h"
#include "scene/stage/apparatus.h"
#include "scene/stage/arrows.h"
#include "scene/stage/decomposition.h"
#include "scene/stage/forces.h"
#include "scene/stage/measures.h"
#include "scene/stage/scenery.h"

#define BESIDE_VELOCITY 20.0 /* a momentum arrow stands this far from its parallel */
#define SHORTEST_ARROW 16.0  /* any shorter, and an open one shows its direction */
#define LEAVING 10.0
#define DOT_PITCH 8.0
#define HIT_SHOWN 0.7   /* video seconds */
#define TRAIL_PIECE 1.0 /* likewise */

enum {
    WALLS_AVOIDED = 32,
    TRAIL_PIECES = 3,
    MOST_DOTS = 300,
    BOW_CHORDS = 4,
    BOW_POINTS = 41
};

void diagram_add_line(Diagram *diagram, Line line)
{
    if (line.color.a > 0 && vec2_distance(line.from, line.to) >= 1) {
        ARRAY_PUSH(&diagram->lines, line);
    }
}

static Vec2 bow_point(const Bow *bow, double share)
{
    return vec2_add(bow->center,
                    flipped(maths_direction(bow->start + share * bow->sweep), bow->radius));
}

void diagram_add_bow(Diagram *diagram, Bow bow)
{
    if (bow.color.a == 0) {
        return;
    }
    ARRAY_PUSH(&diagram->bows, bow);
    for (int i = 0; i < BOW_CHORDS; i++) {
        diagram_add_line(diagram,
                         (Line){LINE_WALL, bow_point(&bow, (double)i / BOW_CHORDS),
                                bow_point(&bow, (i + 1.0) / BOW_CHORDS), bow.width, bow.color});
    }
}

void diagram_add_silhouette(Diagram *diagram, const Silhouette *silhouette)
{
    if (silhouette->shape == SHAPE_ROD) {
        Vec2 reach = vec2_scale(silhouette->axis, silhouette->half.x);
        diagram_add_line(diagram, (Line){LINE_SOLID, vec2_sub(silhouette->center, reach),
                                         vec2_add(silhouette->center, reach),
                                         2 * silhouette->half.y, .color = {.a = 255}});
    } else {
        ARRAY_PUSH(&diagram->regions, silhouette_region(silhouette));
    }
}

Label diagram_label(const Shot *shot, Phrase text, TextStyle style, Color color)
{
    Vec2 size = vec2(fonts_text_width(shot->film->fonts, text.text, style), style.size);
    return (Label){.opacity = 1, .size = size, .text = text, .style = style, .color = color};
}

static Phrase mass_text(const Film *film, double mass)
{
    const Gauge *shared = &film->gauges.mass;
    /* With a power of ten, books write 1.67 and never 0.167. */
    bool alike = mass >= shared->largest / 20 && mass <= shared->largest &&
                 !(shared->is_power && mass < shared->unit);
    Gauge gauge = gauge_for(MEASURE_MASS, alike ? shared->largest : mass, alike ? 4 : 3);
    return gauge_short_quantity(&gauge, mass);
}

Region diagram_with_floor(const Shot *shot, Region region)
{
    double bottom = region.center.y + region.half.y + region.radius;
    if (!shot->panel->has_tracks && fabs(scenery_floor_level(shot) - bottom) < 1 &&
        vec2_length(region.half) > 0) {
        region.center.y += FLOOR_DEPTH / 2;
        region.half.y += FLOOR_DEPTH / 2;
    }
    return region;
}

Label diagram_ball_label(const Shot *shot, int ball)
{
    const Panel *panel = shot->panel;
    bool few = panel->tracked.count <= FEW_BALLS || tracked_find(&panel->tracked, ball) < 0 ||
               panel->names_inside;
    Phrase text = ball_short_name(shot->film, panel_ball(shot->panel, ball));
    if (few) {
        Phrase mass = shot_hides(shot, ball, SECRET_MASS)
                          ? phrase("m = ?")
                          : mass_text(shot->film, panel_ball(panel, ball)->mass);
        text = phrase("%s  %s", text.text, mass.text);
    }
    Label label = diagram_label(
        shot, text, bold_text(few && shot->film->panel_count == 1 ? 34 : 30), panel->colors[ball]);
    Silhouette silhouette = silhouette_of(shot, ball);
    label.anchor = silhouette_region(&silhouette);
    Carrier carrier = carrier_of(shot, ball);
    Silhouette outer = silhouette_of(shot, carrier.ball);
    if (carrier.share > 0 && silhouette_gap(&silhouette, &outer).distance < -1) {
        Region region = silhouette_region(&outer);
        label.anchor = (Region){vec2_lerp(label.anchor.center, region.center, carrier.share),
                                lerp(label.anchor.radius, region.radius, carrier.share),
                                vec2_lerp(label.anchor.half, region.half, carrier.share)};
    }
    label.anchor = diagram_with_floor(shot, label.anchor);
    label.liked_side = panel->has_lanes ? vec2_scale(lanes_of_panel(panel).side, -1) : vec2(0, -1);
    return label;
}

/* Boxes of unequal height share their lanes, which clear the tallest. */
static Vec2 lane_offset(const Shot *shot, Lanes lanes, int ball, int lane, Show kind)
{
    const Panel *panel = shot->panel;
    Vec2 center = silhouette_middle(shot, ball);
    double clearance = lanes.radius * shot->camera.scale;
    if (panel->scenario->model.in_pieces || clearance < 40) {
        clearance = 0;
        int count = panel->has_lanes ? panel->tracked.count : shot->freeze->ball_count;
        for (int i = 0; i < count; i++) {
            Silhouette other = silhouette_of(shot, panel->has_lanes ? panel->tracked.balls[i]
                                                                    : shot->freeze->balls[i].ball);
            clearance = greater(clearance, vec2_dot(vec2_sub(other.center, center), lanes.side) +
                                               silhouette_reach(&other, lanes.side));
        }
    }
    return vec2_scale(lanes.side, clearance + lane_distance(shot->film, lane, kind));
}

Vec2 diagram_arrow_tail(const Shot *shot, int ball, Show kind)
{
    const Panel *panel = shot->panel;
    Vec2 center = silhouette_middle(shot, ball);
    if (panel->has_lanes) {
        return vec2_add(center,
                        lane_offset(shot, lanes_of_panel(panel), ball,
                                    panel->lanes[tracked_find(&panel->tracked, ball)], kind));
    }
    if (kind != arrow_main_kind(shot->film)) {
        return vec2_add_scaled(center, vec2_perp(vec2_unit(flipped(shot_velocity(shot, ball), 1))),
                               BESIDE_VELOCITY);
    }
    double frozen = shot_frozen(shot, ball);
    if (frozen > 0 && freeze_has_lanes(shot->freeze)) {
        Vec2 offset = lane_offset(shot, lanes_of_freeze(panel, shot->freeze), ball,
                                  lane_in_freeze(shot->freeze, ball), kind);
        return vec2_add_scaled(center, offset, frozen);
    }
    if (panel->names_inside && tracked_find(&panel->tracked, ball) >= 0) {
        return vec2_add_scaled(center, arrow_clear_of_name(flipped(shot_velocity(shot, ball), 1)),
                               1 - frozen);
    }
    return center;
}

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

void diagram_add_reading(Label *label, const Shot *shot, Phrase reading, Phrase widest,
                         double shown)
{
    Fonts *fonts = shot->film->fonts;
    double width = greater(fonts_text_width(fonts, widest.text, number_text(READING_SIZE)),
                           fonts_text_width(fonts, reading.text, number_text(READING_SIZE)));
    label->reading = reading;
    label->reading_opacity = ease(2 * shown - 1);
    double room = ease(2 * shown);
    label->size = vec2(lerp(label->size.x, greater(label->size.x, width), room),
                       label->size.y + room * (READING_SIZE + 6));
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

void diagram_add_walls(Diagram *diagram, const Shot *shot)
{
    const Scenario *scenario = shot->panel->scenario;
    for (int i = 0; i < scenario->model.walls.count && i < WALLS_AVOIDED; i++) {
        const Wall *wall = &scenario->model.walls.items[i];
        Line line = {LINE_WALL, shot_project_fixed(shot, wall->from),
                     shot_project_fixed(shot, wall->to), 6, shot->theme->wall};
        if (wall->kind != WALL_FLOOR) {
            diagram_add_line(diagram, line);
        }
    }
    Rect stage = shot->panel->stage;
    double level = scenery_floor_level(shot);
    for (int edge = 0; edge < 2 && level < INFINITY; edge++) {
        double y = level + edge * (FLOOR_DEPTH - 6);
        diagram_add_line(
            diagram, (Line){LINE_WALL, {stage.min.x, y}, {stage.max.x, y}, 6, shot->theme->wall});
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

void diagram_free(Diagram *diagram)
{
    ARRAY_FREE(&diagram->lines);
    ARRAY_FREE(&diagram->bows);
    ARRAY_FREE(&diagram->regions);
}

static void draw_open_head(const Pen *pen, const Line *line, Vec2 tip, Vec2 along, double size)
{
    Vec2 neck = vec2_add_scaled(tip, along, -size);
    Vec2 points[] = {vec2_add_scaled(neck, vec2_perp(along), 0.6 * size), tip,
                     vec2_add_scaled(neck, vec2_perp(along), -0.6 * size)};
    pen_polyline(pen, points, COUNT_OF(points),
                 (Stroke){line->width, line->color, .round_caps = true});
}

static void draw_bow(const Pen *pen, const Bow *bow)
{
    double head = bow->has_head ? 3.4 * bow->width : 0;
    double shaft = 1 - lesser(head / (fabs(bow->sweep) * bow->radius), 1);
    Vec2 points[BOW_POINTS];
    for (int i = 0; i < BOW_POINTS; i++) {
        points[i] = bow_point(bow, lesser(shaft + 0.004, 1) * i / (BOW_POINTS - 1));
    }
    pen_polyline(pen, points, BOW_POINTS, solid_stroke(bow->width, bow->color));
    if (bow->has_head) {
        Vec2 neck = bow_point(bow, shaft);
        Vec2 barb = vec2_scale(vec2_unit(vec2_sub(neck, bow->center)), head / 2);
        Vec2 corners[] = {vec2_add(neck, barb), bow_point(bow, 1), vec2_sub(neck, barb)};
        pen_polygon(pen, corners, COUNT_OF(corners), bow->color);
    }
}

static void draw_line(const Pen *pen, const Line *line)
{
    if (line->kind == LINE_ARROW) {
        pen_arrow(pen, line->from, line->to, line->width, line->color);
    } else if (line->kind == LINE_AXIS) {
        pen_line(pen, line->from, line->to,
                 (Stroke){line->width, line->color, .dash = 13, .gap = 10});
    } else if (line->kind != LINE_GUIDE) {
        Vec2 along = vec2_unit(vec2_sub(line->to, line->from));
        double head = lesser(13, vec2_distance(line->from, line->to) / 2.6);
        pen_line(pen, line->from, line->to, solid_stroke(line->width, line->color));
        if (line->kind != LINE_THIN) {
            draw_open_head(pen, line, line->to, along, head);
        }
        if (line->kind == LINE_LENGTH) {
            draw_open_head(pen, line, line->from, opposite(along), head);
        }
    } else {
        /* Discs are far cheaper to draw than a dotted stroke. */
        Vec2 along = vec2_unit(vec2_sub(line->to, line->from));
        int dots = (int)lesser(vec2_distance(line->from, line->to) / DOT_PITCH + 1, MOST_DOTS);
        for (int i = 0; i < dots; i++) {
            pen_disc(pen, vec2_add_scaled(line->from, along, i * DOT_PITCH), line->width / 2,
                     line->color);
        }
    }
}

void diagram_draw(const Pen *pen, const Diagram *diagram)
{
    for (int i = 0; i < diagram->bows.count; i++) {
        draw_bow(pen, &diagram->bows.items[i]);
    }
    for (LineKind kind = LINE_AXIS; kind <= LINE_ARROW; kind++) {
        for (int i = 0; i < diagram->lines.count; i++) {
            if (diagram->lines.items[i].kind == kind) {
                draw_line(pen, &diagram->lines.items[i]);
            }
        }
    }
}
