#include "scene/stage/scenery.h"

#include "base/random.h"
#include "scene/stage/silhouette.h"

#define TICK_SPACING 20.0
#define GRIT_SPACING 5.0
#define GRAINS_ACROSS 4.0 /* a square of the grid, on a rough table */
#define CUSHION_SPARE 16.0
#define CORNER 18.0
#define FINEST_GRID 25.0 /* in a deep zoom, lines fade as they come this close */
#define WALL_WIDTH 5.0
#define HATCH_SPACING 22.0
#define HATCH_DEPTH 16.0

enum {
    CUSHION_STEPS = 480
};

static Rect box_on_stage(const Shot *shot)
{
    Rect box = shot->panel->scenario->model.box;
    return rect_include(rect_include(rect_empty(), shot_project_fixed(shot, box.min)),
                        shot_project_fixed(shot, box.max));
}

/* The part of the stage that balls can reach. */
static Rect open_space(const Shot *shot)
{
    const Scenario *scenario = shot->panel->scenario;
    Rect space = shot->panel->stage;
    if (scenario->model.has_box) {
        Rect box = box_on_stage(shot);
        space = (Rect){{greater(space.min.x, box.min.x), greater(space.min.y, box.min.y)},
                       {lesser(space.max.x, box.max.x), lesser(space.max.y, box.max.y)}};
    }
    for (int i = 0; i < scenario->model.walls.count; i++) {
        if (scenario->model.walls.items[i].kind == WALL_FLOOR && !shot->panel->has_tracks) {
            space.max.y = lesser(space.max.y,
                                 shot_project_fixed(shot, scenario->model.walls.items[i].from).y);
        }
    }
    return space;
}

static void draw_grid(const Pen *pen, const Shot *shot, double step, double opacity)
{
    Rect space = open_space(shot);
    double spacing = step * shot->camera.scale;
    Vec2 origin = shot_project(shot, vec2(0, 0));
    Vec2 first = vec2(space.min.x + fmod(origin.x - space.min.x, spacing),
                      space.min.y + fmod(origin.y - space.min.y, spacing));
    opacity *= ease(spacing / FINEST_GRID - 1);
    Stroke stroke = solid_stroke(1.5, color_fade(shot->theme->grid, opacity));
    if (opacity == 0 || rect_width(space) <= 0 || rect_height(space) <= 0) {
        return;
    }
    for (int i = first.x < space.min.x;
         !shot->panel->has_columns && first.x + i * spacing < space.max.x; i++) {
        pen_line(pen, vec2(first.x + i * spacing, space.min.y),
                 vec2(first.x + i * spacing, space.max.y), stroke);
    }
    for (int i = first.y < space.min.y;
         !shot->panel->has_tracks && first.y + i * spacing < space.max.y; i++) {
        pen_line(pen, vec2(space.min.x, first.y + i * spacing),
                 vec2(space.max.x, first.y + i * spacing), stroke);
    }
}

static bool is_rough(const Model *model)
{
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        if (ball->friction > 0 && (model->has_table || ball_is_box(ball))) {
            return true;
        }
    }
    return false;
}

/* Each square of a lattice in the world has one grain, always in the same place. */
static void draw_grains(const Pen *pen, const Shot *shot, double step, double opacity)
{
    Rect space = open_space(shot);
    double spacing = step * shot->camera.scale / GRAINS_ACROSS;
    opacity *= ease(spacing / 12 - 1);
    Vec2 origin = shot_project_fixed(shot, vec2(0, 0));
    Vec2 first = {floor((space.min.x - origin.x) / spacing),
                  floor((space.min.y - origin.y) / spacing)};
    if (opacity == 0 || !(vec2_length(first) < 1e15)) {
        return;
    }
    for (int64_t row = (int64_t)first.y; origin.y + (double)row * spacing < space.max.y; row++) {
        for (int64_t column = (int64_t)first.x; origin.x + (double)column * spacing < space.max.x;
             column++) {
            Random random = {(uint64_t)row * 1000003U + (uint64_t)column};
            Vec2 grain = origin;
            grain.x += ((double)column + random_between(&random, 0, 1)) * spacing;
            grain.y += ((double)row + random_between(&random, 0, 1)) * spacing;
            if (rect_contains(space, grain)) {
                pen_disc(pen, grain, random_between(&random, 1, 2.3),
                         color_fade(shot->theme->faint, 0.8 * opacity));
            }
        }
    }
}

static void draw_grit(const Pen *pen, const Shot *shot, Vec2 level)
{
    Rect stage = shot->panel->stage;
    double first = floor((stage.min.x - level.x) / GRIT_SPACING);
    for (int i = 0; fabs(first) < 1e15 && i * GRIT_SPACING <= rect_width(stage); i++) {
        Random random = {(uint64_t)((int64_t)first + i)};
        double x = level.x + (first + i + random_between(&random, 0, 1)) * GRIT_SPACING;
        double depth = random_between(&random, 0, 1);
        pen_disc(pen, vec2(x, level.y + 4 + 22 * depth * depth),
                 random_between(&random, 1.4, 4 - 2 * depth),
                 color_mix(shot->theme->wall, shot->theme->faint, depth));
    }
}

/* A rail with the ticks of a scale. */
static void draw_track(const Pen *pen, const Shot *shot, Vec2 level)
{
    Rect stage = shot->panel->stage;
    const Theme *theme = shot->theme;
    pen_rect(pen, rect_at(stage.min.x, level.y, rect_width(stage), FLOOR_DEPTH), 0,
             color_mix(theme->background, theme->wall, 0.3));
    double spacing = shot->camera.grid * shot->camera.scale / 5;
    double first = stage.min.x + fmod(level.x - stage.min.x, spacing);
    for (int i = 0; spacing > TICK_SPACING / 3 && first + i * spacing < stage.max.x; i++) {
        pen_line(pen, vec2(first + i * spacing, level.y), vec2(first + i * spacing, level.y + 12),
                 solid_stroke(1.5, theme->wall));
    }
    pen_rect(pen, rect_at(stage.min.x, level.y, rect_width(stage), 4), 0, theme->wall);
    pen_rect(pen, rect_at(stage.min.x, level.y + FLOOR_DEPTH - 2, rect_width(stage), 2), 0,
             theme->wall);
}

static bool has_carts(const Model *model)
{
    for (int i = 0; i < model->balls.count; i++) {
        if (model->balls.items[i].shape == SHAPE_CART) {
            return true;
        }
    }
    return false;
}

/* Its line lies wholly below the level, so that a ball is seen to touch it and not to sink in. */
static void draw_floor(const Pen *pen, const Shot *shot, Vec2 level)
{
    const Model *model = &shot->panel->scenario->model;
    Rect stage = shot->panel->stage;
    if (is_rough(model)) {
        draw_grit(pen, shot, level);
    } else if (has_carts(model)) {
        draw_track(pen, shot, level);
        return;
    } else {
        double first = stage.min.x + fmod(level.x - stage.min.x, HATCH_SPACING) - HATCH_SPACING;
        for (int i = 0; first + i * HATCH_SPACING < stage.max.x + HATCH_DEPTH; i++) {
            Vec2 top = vec2(first + i * HATCH_SPACING, level.y + 2);
            pen_line(pen, top, vec2(top.x - HATCH_DEPTH, top.y + HATCH_DEPTH),
                     solid_stroke(2, shot->theme->faint));
        }
    }
    pen_rect(pen, rect_at(stage.min.x, level.y, rect_width(stage), WALL_WIDTH), 0,
             shot->theme->wall);
}

/* Wheels that run along one level need something under them, even where the scene has no floor. */
double scenery_floor_level(const Shot *shot)
{
    const Panel *panel = shot->panel;
    const Model *model = &panel->scenario->model;
    for (int i = 0; i < model->walls.count; i++) {
        if (model->walls.items[i].kind == WALL_FLOOR) {
            return shot_project_fixed(shot, model->walls.items[i].from).y;
        }
    }
    double bottom = INFINITY;
    bool wheeled = false;
    for (int i = 0; i < model->balls.count && !tracked_has_crowd(&panel->tracked); i++) {
        const Ball *ball = &model->balls.items[i];
        double own = ball->position.y - ball_reach(ball, vec2(0, 1));
        bool rolls = ball->shape == SHAPE_CART ||
                     (ball_is_box(ball) && icon_is_vehicle(panel_icon(panel, i)));
        if (rolls && wheeled && fabs(own - bottom) * shot->camera.scale > 1) {
            return INFINITY;
        }
        bottom = rolls ? own : bottom;
        wheeled |= rolls;
    }
    bool is_level = panel->survey.on_one_line && !panel->survey.moves_in_y && !model->has_table &&
                    !model->has_box;
    return wheeled && is_level ? shot_project_fixed(shot, vec2(0, bottom)).y : INFINITY;
}

/* How far a cushion is pressed in, `offset` along it from the centre of a ball that is `depth` in.
 */
static double dent_at(const Silhouette *ball, Vec2 into, double depth, double offset)
{
    double width = silhouette_reach(ball, vec2_perp(into));
    double slope = lesser(0.9 * depth, 2.5 * width) + 1;
    double beyond = fabs(offset) - width;
    if (silhouette_is_box(ball)) {
        return depth * (1 - ease(beyond / slope));
    }
    double underside = beyond < 0 ? depth - width + sqrt(width * width - offset * offset) : 0;
    return greater(underside, depth * (1 - ease(fabs(offset) / (width + slope))));
}

/* A pad whose face is the wall, and which gives way under each ball. */
static void draw_cushion(const Pen *pen, const Shot *shot, const Wall *wall, double thickness)
{
    const Panel *panel = shot->panel;
    Vec2 along = flipped(vec2_unit(vec2_sub(wall->to, wall->from)), 1);
    Vec2 into = vec2_perp(along);
    Vec2 from = shot_project_fixed(shot, wall->from);
    Vec2 to = shot_project_fixed(shot, wall->to);
    if (wall->kind == WALL_FLOOR) {
        from.x = along.x > 0 ? panel->stage.min.x - 9 : panel->stage.max.x + 9;
        to.x = along.x > 0 ? panel->stage.max.x + 9 : panel->stage.min.x - 9;
    }
    Silhouette balls[TRACKED_LIMIT];
    int count = 0;
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        balls[count] = silhouette_of(shot, panel->tracked.balls[slot]);
        count += vec2_dot(vec2_sub(balls[count].center, from), into) +
                     silhouette_reach(&balls[count], into) >
                 0;
    }
    double length = vec2_distance(from, to);
    int steps = count > 0 ? CUSHION_STEPS : 1;
    Vec2 face[CUSHION_STEPS + 3];
    Vec2 edge[CUSHION_STEPS + 1];
    for (int i = 0; i <= steps; i++) {
        Vec2 point = vec2_add_scaled(from, along, length * i / steps);
        double dent = 0;
        for (int k = 0; k < count; k++) {
            Vec2 offset = vec2_sub(balls[k].center, point);
            double depth = vec2_dot(offset, into) + silhouette_reach(&balls[k], into);
            dent = greater(dent, dent_at(&balls[k], into, depth, vec2_dot(offset, along)));
        }
        face[i] = edge[i] = vec2_add_scaled(point, into, lesser(dent, thickness - 4) + 1.5);
    }
    face[steps + 1] = vec2_add_scaled(to, into, thickness);
    face[steps + 2] = vec2_add_scaled(from, into, thickness);
    pen_polygon(pen, face, steps + 3, color_mix(shot->theme->background, shot->theme->wall, 0.3));
    pen_polyline(pen, edge, steps + 1, solid_stroke(3, shot->theme->wall));
}

static void draw_walls(const Pen *pen, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    Stroke stroke = {WALL_WIDTH, shot->theme->wall, .round_caps = true};
    Rect box = box_on_stage(shot);
    bool has_floor = false;
    for (int i = 0; i < model->walls.count; i++) {
        const Wall *wall = &model->walls.items[i];
        Vec2 from = shot_project_fixed(shot, wall->from);
        double depth = wall_cushion_depth(shot->panel, i) * shot->camera.scale;
        depth = depth > 0 ? 1.1 * depth + CUSHION_SPARE : 0;
        if (depth > 0) {
            Vec2 into = vec2_perp(flipped(vec2_unit(vec2_sub(wall->to, wall->from)), 1));
            draw_cushion(pen, shot, wall, depth);
            from = vec2_add_scaled(from, into, depth);
            box = wall->kind == WALL_BOX ? rect_include(box, from) : box;
        }
        has_floor |= wall->kind == WALL_FLOOR;
        if (wall->kind == WALL_FLOOR) {
            draw_floor(pen, shot, from);
        } else if (wall->kind == WALL_SEGMENT) {
            pen_line(pen, from, shot_project_fixed(shot, wall->to), stroke);
        }
    }
    if (model->has_box) {
        pen_rect_outline(pen, rect_grow(box, WALL_WIDTH / 2), WALL_WIDTH / 2, stroke);
    } else if (!has_floor && scenery_floor_level(shot) < INFINITY) {
        draw_floor(pen, shot,
                   vec2(shot_project_fixed(shot, vec2(0, 0)).x, scenery_floor_level(shot)));
    }
}

void scenery_begin(const Pen *pen, const Shot *shot)
{
    pen_mark(pen, (Mark){.kind = MARK_STAGE, .box = shot->panel->stage});
    bool framed = !stage_is_box(shot->film, shot->panel);
    pen_clip(pen, rect_grow(shot->panel->stage, framed ? 0 : OVERHANG), CORNER);
    if (shot->film->show & SHOW_GRID) {
        draw_grid(pen, shot, shot->camera.grid, 1 - shot->camera.next_share);
        draw_grid(pen, shot, shot->camera.next_grid, shot->camera.next_share);
    }
    const Model *model = &shot->panel->scenario->model;
    if (shot->panel->has_tracks) {
        return;
    }
    if (model->has_table && is_rough(model)) {
        draw_grains(pen, shot, shot->camera.grid, 1 - shot->camera.next_share);
        draw_grains(pen, shot, shot->camera.next_grid, shot->camera.next_share);
    }
    draw_walls(pen, shot);
}

void scenery_finish(const Pen *pen, const Shot *shot)
{
    pen_unclip(pen);
    if (!stage_is_box(shot->film, shot->panel)) {
        pen_rect_outline(pen, shot->panel->stage, CORNER, solid_stroke(2, shot->theme->grid));
    }
}
