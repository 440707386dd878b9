#include "scene/stage/diagram.h"

#include "base/maths.h"
#include "scene/plan/overlays.h"
#include "scene/stage/arrows.h"
#include "scene/stage/scenery.h"

#define DOT_PITCH 8.0

enum {
    WALLS_AVOIDED = 32,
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
