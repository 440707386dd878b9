#include "scene/stage/scenery.h"

#define CORNER 18.0
#define FINEST_GRID 25.0 /* in a deep zoom, lines fade as they come this close */
#define WALL_WIDTH 5.0
#define HATCH_SPACING 22.0
#define HATCH_DEPTH 16.0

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
        if (scenario->model.walls.items[i].kind == WALL_FLOOR) {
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
    for (int i = first.x < space.min.x; first.x + i * spacing < space.max.x; i++) {
        pen_line(pen, vec2(first.x + i * spacing, space.min.y),
                 vec2(first.x + i * spacing, space.max.y), stroke);
    }
    for (int i = first.y < space.min.y;
         !shot->panel->has_tracks && first.y + i * spacing < space.max.y; i++) {
        pen_line(pen, vec2(space.min.x, first.y + i * spacing),
                 vec2(space.max.x, first.y + i * spacing), stroke);
    }
}

/* Its line lies wholly below the level, so that a ball is seen to touch it and not to sink in. */
static void draw_floor(const Pen *pen, const Shot *shot, const Wall *floor_wall)
{
    Rect stage = shot->panel->stage;
    Vec2 level = shot_project_fixed(shot, floor_wall->from);
    double first = stage.min.x + fmod(level.x - stage.min.x, HATCH_SPACING) - HATCH_SPACING;
    for (int i = 0; first + i * HATCH_SPACING < stage.max.x + HATCH_DEPTH; i++) {
        Vec2 top = vec2(first + i * HATCH_SPACING, level.y + 2);
        pen_line(pen, top, vec2(top.x - HATCH_DEPTH, top.y + HATCH_DEPTH),
                 solid_stroke(2, shot->theme->faint));
    }
    pen_rect(pen, rect_at(stage.min.x, level.y, rect_width(stage), WALL_WIDTH), 0,
             shot->theme->wall);
}

static void draw_walls(const Pen *pen, const Shot *shot)
{
    const Scenario *scenario = shot->panel->scenario;
    Stroke stroke = {WALL_WIDTH, shot->theme->wall, .round_caps = true};
    if (scenario->model.has_box) {
        pen_rect_outline(pen, rect_grow(box_on_stage(shot), WALL_WIDTH / 2), WALL_WIDTH / 2,
                         stroke);
    }
    for (int i = 0; i < scenario->model.walls.count; i++) {
        const Wall *wall = &scenario->model.walls.items[i];
        if (wall->kind == WALL_FLOOR) {
            draw_floor(pen, shot, wall);
        } else if (wall->kind == WALL_SEGMENT) {
            pen_line(pen, shot_project_fixed(shot, wall->from), shot_project_fixed(shot, wall->to),
                     stroke);
        }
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
    draw_walls(pen, shot);
}

void scenery_finish(const Pen *pen, const Shot *shot)
{
    pen_unclip(pen);
    if (!stage_is_box(shot->film, shot->panel)) {
        pen_rect_outline(pen, shot->panel->stage, CORNER, solid_stroke(2, shot->theme->grid));
    }
}
