#include "scene/stage/apparatus.h"

#include "base/maths.h"

#define MOUNT_WIDTH 6.0
#define HATCH_SPACING 16.0
#define HATCH_DEPTH 14.0
#define BEAM_OVERHANG 70.0
#define STRING_WIDTH 2.5
#define PIVOT_RADIUS 15.0
#define PLATE_WIDTH 14.0
#define ARM_LENGTH 100.0
#define PUSHER_FADE 0.5    /* video seconds in which a pusher comes or goes */
#define PUSHER_LINGERS 1.2 /* likewise: how long it stays before and after */

enum {
    SPRING_TURNS = 14,
    POINTS_PER_TURN = 14,
    SAG_POINTS = 25,
    MOST_HATCHES = 200
};

void mount_draw(const Pen *pen, const Theme *theme, Vec2 from, Vec2 to, Vec2 back)
{
    Vec2 along = vec2_unit(vec2_sub(to, from));
    int count =
        (int)lesser((vec2_distance(from, to) - HATCH_DEPTH) / HATCH_SPACING + 1, MOST_HATCHES);
    for (int i = 0; i < count; i++) {
        Vec2 start = vec2_add_scaled(vec2_add_scaled(from, along, i * HATCH_SPACING + 1), back, 3);
        pen_line(pen, start, vec2_add_scaled(start, vec2_add(along, back), HATCH_DEPTH),
                 solid_stroke(2, color_mix(theme->faint, theme->wall, 0.4)));
    }
    pen_line(pen, vec2_add_scaled(from, back, MOUNT_WIDTH / 2),
             vec2_add_scaled(to, back, MOUNT_WIDTH / 2), solid_stroke(MOUNT_WIDTH, theme->wall));
}

/* A helix seen a little from one end, between two straight leads. */
void coil_draw(const Pen *pen, Vec2 from, Vec2 to, double half_width, int turns, Color color)
{
    Vec2 points[SPRING_TURNS * POINTS_PER_TURN + POINTS_PER_TURN / 2 + 3];
    Vec2 along = vec2_unit(vec2_sub(to, from));
    double length = vec2_distance(from, to);
    double lead = lesser(0.06 * length, 14);
    double depth = greater(lesser(0.25 * half_width, 0.08 * length), 0.3 * length / (turns + 1));
    int steps = turns * POINTS_PER_TURN + POINTS_PER_TURN / 2;
    int count = 0;
    points[count++] = from;
    for (int i = 0; i <= steps; i++) {
        Vec2 turn = maths_direction_degrees(360.0 * i / POINTS_PER_TURN);
        double distance = lead + (length - 2 * lead - 2 * depth) * i / steps + depth * (1 - turn.x);
        points[count++] = vec2_add_scaled(vec2_add_scaled(from, along, distance), vec2_perp(along),
                                          -half_width * turn.y);
    }
    points[count++] = to;
    pen_polyline(pen, points, count,
                 (Stroke){clamp(half_width / 7, 2, 3.2), color, .round_caps = true});
}

/* Where a line from a point to a ball's centre meets its outline. */
static Vec2 fastening(const Silhouette *silhouette, Vec2 from)
{
    Vec2 out = vec2_unit(vec2_sub(from, silhouette->center));
    return vec2_add_scaled(silhouette->center, out,
                           lesser(silhouette_exit(silhouette, silhouette->center, out),
                                  vec2_distance(from, silhouette->center)));
}

/* A slack string hangs as the parabola that has about its length. */
static void draw_string(const Pen *pen, const Shot *shot, const String *string)
{
    Silhouette ball = silhouette_of(shot, string->ball);
    Vec2 from = shot_project_fixed(shot, string->from);
    double length = string->length * shot->camera.scale;
    double chord = lesser(vec2_distance(from, shot_ball_center(shot, string->ball)), length);
    double sag = sqrt(3 * (length - chord) * (length + chord)) / 4;
    Vec2 aside = vec2_perp(vec2_unit(vec2_sub(ball.center, from)));
    aside = vec2_unit(vec2_lerp(vec2(0, 1), aside.y < 0 ? opposite(aside) : aside, chord / length));
    Vec2 control = vec2_add_scaled(vec2_lerp(from, ball.center, 0.5), aside, 2 * sag);
    Vec2 to = fastening(&ball, control);
    Vec2 points[SAG_POINTS];
    int count = sag < 0.25 ? 2 : SAG_POINTS;
    for (int i = 0; i < count; i++) {
        double share = (double)i / (count - 1);
        points[i] =
            vec2_lerp(vec2_lerp(from, control, share), vec2_lerp(control, to, share), share);
    }
    pen_polyline(pen, points, count,
                 (Stroke){STRING_WIDTH, shot->theme->muted, .round_caps = true});
}

/* Strings from one height share a beam. A ball that swings over the top, or lies on a table, has
 * only a pin. */
static void draw_beams(const Pen *pen, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    const String *strings = model->strings.items;
    for (int i = 0; i < model->strings.count; i++) {
        Rect span = rect_empty();
        bool is_first = true;
        for (int k = 0; k < model->strings.count; k++) {
            if (fabs(strings[k].from.y - strings[i].from.y) * shot->camera.scale < 0.5) {
                span = rect_include(span, shot_project_fixed(shot, strings[k].from));
                is_first &= k >= i;
            }
        }
        bool is_cleared =
            !shot->film->hides_outcome &&
            shot->panel->survey.reach.max.y > strings[i].from.y + strings[i].length / 2;
        if (is_first && model->gravity.y < 0 && !is_cleared) {
            mount_draw(pen, shot->theme, vec2(span.min.x - BEAM_OVERHANG, span.min.y),
                       vec2(span.max.x + BEAM_OVERHANG, span.min.y), vec2(0, -1));
        }
    }
    for (int i = 0; i < model->strings.count; i++) {
        pen_disc(pen, shot_project_fixed(shot, strings[i].from), 6, shot->theme->wall);
    }
}

static double coil_half_width(const Silhouette *ball, Vec2 along)
{
    return clamp(0.5 * silhouette_reach(ball, vec2_perp(along)), 9, 28);
}

static void draw_spring(const Pen *pen, const Shot *shot, const Spring *spring)
{
    const Model *model = &shot->panel->scenario->model;
    Silhouette ball = silhouette_of(shot, spring->ball);
    Vec2 from = shot_project_fixed(shot, spring->from);
    Vec2 back = flipped(
        vec2_unit(vec2_sub(spring->from, panel_ball(shot->panel, spring->ball)->position)), 1);
    double half_width = coil_half_width(&ball, back);
    Vec2 side = vec2_perp(back).y > 0 ? opposite(vec2_perp(back)) : vec2_perp(back);
    double reach = greater(silhouette_reach(&ball, side), half_width) + 24;
    Vec2 foot = vec2_add_scaled(from, side, -reach);
    for (int i = 0; i < model->walls.count && fabs(side.y) > 0.99; i++) {
        double level = shot_project_fixed(shot, model->walls.items[i].from).y;
        foot.y = model->walls.items[i].kind == WALL_FLOOR ? lesser(foot.y, level) : foot.y;
    }
    coil_draw(pen, from, fastening(&ball, from), half_width, SPRING_TURNS, shot->theme->muted);
    mount_draw(pen, shot->theme, foot, vec2_add_scaled(from, side, reach), back);
}

static double joined_share(const Shot *shot, int ball, int other)
{
    return lerp(shot->before->balls[ball].body == shot->before->balls[other].body,
                shot->after->balls[ball].body == shot->after->balls[other].body,
                shot->moment.change);
}

/* Two that are joined without touching, by a grab. */
static void draw_bar(const Pen *pen, const Shot *shot, const Grab *grab)
{
    Silhouette first = silhouette_of(shot, grab->a);
    Silhouette second = silhouette_of(shot, grab->b);
    Gap gap = silhouette_gap(&first, &second);
    if (gap.distance > 0) {
        Color color = color_fade(shot->theme->muted, joined_share(shot, grab->a, grab->b));
        pen_line(pen, gap.point, vec2_add_scaled(gap.point, gap.normal, gap.distance),
                 solid_stroke(5, color));
    }
}

typedef struct {
    double opacity;
    Vec2 face;      /* the middle of the side that pushes */
    Vec2 direction; /* of the push */
    double half_width, length;
    bool is_cushion;
} Pusher;

/* It waits where the push begins, follows the ball while it lasts, and stays where it ends. It
 * never stands in the ball's way. */
static Pusher pusher_of(const Shot *shot, const Hit *hit)
{
    const Panel *panel = shot->panel;
    const Timeline *timeline = &shot->film->timeline;
    int slot = tracked_find(&panel->tracked, hit->ball);
    if (hit->kind != IMPACT_PUSH || slot < 0) {
        return (Pusher){0};
    }
    Silhouette ball = silhouette_of(shot, hit->ball);
    double end = hit->time + hit->duration;
    double now = shot->now->time;
    Pusher pusher = {.opacity = 1,
                     .direction = push_direction(shot, hit),
                     .is_cushion = push_is_cushion(shot, hit)};
    Vec2 back = opposite(pusher.direction);
    pusher.half_width = clamp(1.15 * silhouette_reach(&ball, vec2_perp(back)), 34, 150);
    pusher.half_width = silhouette_is_box(&ball) ? 0.6 * silhouette_reach(&ball, vec2_perp(back))
                                                 : pusher.half_width;
    pusher.face = vec2_add_scaled(ball.center, back, silhouette_face(&ball, back));
    pusher.length = PLATE_WIDTH + ARM_LENGTH;
    Vec2 center = shot_ball_center(shot, hit->ball);
    if (now < hit->time || now > end) {
        Vec2 station =
            shot_project(shot, tracked_position_at(panel, slot, clamp(now, hit->time, end)));
        Vec2 offset = vec2_sub(station, center);
        pusher.face = vec2_dot(offset, back) > 0 ? vec2_add(pusher.face, offset) : pusher.face;
        center = station;
    }
    if (pusher.is_cushion) {
        Vec2 first = shot_project(shot, tracked_position_at(panel, slot, hit->time));
        Vec2 last = shot_project(shot, tracked_position_at(panel, slot, end));
        pusher.length =
            vec2_dot(vec2_sub(last, center), back) + 0.8 * vec2_distance(first, last) + 5;
        return pusher;
    }
    double early = timeline_video_time(timeline, hit->time, 0) - shot->moment.video_time;
    double late = shot->moment.video_time - timeline_video_time(timeline, end, 1);
    pusher.opacity = ease((PUSHER_LINGERS + PUSHER_FADE - greater(early, late)) / PUSHER_FADE);
    if (shot->film->kind == FILM_STROBE) {
        pusher.opacity = now <= end;
    }
    return pusher;
}

/* A rounded slab that starts at `face` and runs backwards. */
static void draw_slab(const Pen *pen, const Pusher *pusher, double length, double half_width,
                      double corner, BodyColors colors)
{
    enum {
        STEPS = 6,
        COUNT = 4 * (STEPS + 1)
    };
    Vec2 middle = vec2_add_scaled(pusher->face, pusher->direction, -length / 2);
    corner = lesser(corner, lesser(length / 2, half_width));
    for (int pass = 0; pass < 2; pass++) {
        Vec2 points[COUNT];
        double radius = greater(corner - pass * colors.rim_width, 0);
        for (int i = 0; i < COUNT; i++) {
            int quarter = i / (STEPS + 1);
            Vec2 at = {(length / 2 - corner) * (quarter == 0 || quarter == 3 ? 1 : -1),
                       (half_width - corner) * (quarter < 2 ? 1 : -1)};
            at = vec2_add_scaled(at, maths_direction_degrees(90.0 * (i - quarter) / STEPS), radius);
            points[i] = vec2_add(middle, vec2_rotate(at, pusher->direction));
        }
        pen_polygon(pen, points, COUNT, pass ? colors.fill : colors.rim);
    }
}

static void draw_pusher(const Pen *pen, const Shot *shot, const Hit *hit)
{
    Pusher pusher = pusher_of(shot, hit);
    if (pusher.opacity <= 0) {
        return;
    }
    const Theme *theme = shot->theme;
    Color rim = color_mix(theme->background, theme->wall, pusher.opacity);
    BodyColors colors = {color_mix(theme->background, rim, 0.35), rim, theme->background, rim, 3};
    Vec2 back = opposite(pusher.direction);
    Vec2 side = vec2_perp(back).y > 0 ? opposite(vec2_perp(back)) : vec2_perp(back);
    Icon icon = panel_icon(shot->panel, hit->ball);
    if (pusher.is_cushion) {
        Vec2 base = vec2_add_scaled(pusher.face, back, pusher.length);
        draw_slab(pen, &pusher, pusher.length, pusher.half_width, 60, colors);
        mount_draw(pen, theme, vec2_add_scaled(base, side, -pusher.half_width - 16),
                   vec2_add_scaled(base, side, pusher.half_width + 16), back);
    } else if (icon == ICON_BASEBALL) {
        double half = 3.2 * pusher.half_width;
        Vec2 center =
            vec2_add_scaled(vec2_add_scaled(pusher.face, back, 0.12 * half), side, -0.62 * half);
        icon_draw(pen, shot, ICON_BAT,
                  (Placement){center, vec2_scale(side, half), vec2_scale(back, 0.12 * half)},
                  colors);
    } else if (icon == ICON_TENNIS_BALL) {
        Vec2 throat = vec2_add_scaled(pusher.face, back, PLATE_WIDTH / 2);
        pen_line(pen, throat, vec2_add_scaled(throat, side, -4.2 * pusher.half_width),
                 (Stroke){9, rim, .round_caps = true});
        draw_slab(pen, &pusher, PLATE_WIDTH, 1.9 * pusher.half_width, 7, colors);
    } else {
        pen_line(pen, vec2_add_scaled(pusher.face, back, PLATE_WIDTH / 2),
                 vec2_add_scaled(pusher.face, back, pusher.length), solid_stroke(11, rim));
        draw_slab(pen, &pusher, PLATE_WIDTH, pusher.half_width, 5, colors);
    }
}

void apparatus_draw(const Pen *pen, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    for (int i = 0; i < model->strings.count; i++) {
        draw_string(pen, shot, &model->strings.items[i]);
    }
    draw_beams(pen, shot);
    for (int i = 0; i < model->springs.count; i++) {
        draw_spring(pen, shot, &model->springs.items[i]);
    }
    for (int i = 0; i < model->grabs.count; i++) {
        draw_bar(pen, shot, &model->grabs.items[i]);
    }
    for (int i = 0; i < shot->panel->survey.pulses.count; i++) {
        draw_pusher(pen, shot, &shot->panel->survey.pulses.items[i]);
    }
}

void apparatus_draw_pivots(const Pen *pen, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    for (int i = 0; model->in_pieces && i < model->balls.count; i++) {
        if (model->balls.items[i].pivot != PIVOT_NONE) {
            Vec2 pin = shot_project_fixed(shot, ball_pivot_point(&model->balls.items[i]));
            pen_rimmed_disc(pen, pin, PIVOT_RADIUS, 4, shot->theme->background, shot->theme->text);
            pen_disc(pen, pin, 5, shot->theme->text);
        }
    }
}

static void add_obstacle(Diagram *diagram, const Shot *shot, LineKind kind, Vec2 from, Vec2 to,
                         double width)
{
    diagram_add_line(diagram, (Line){kind, from, to, width, shot->theme->wall});
}

void apparatus_add(Diagram *diagram, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    for (int i = 0; model->in_pieces && i < model->balls.count; i++) {
        if (model->balls.items[i].pivot != PIVOT_NONE) {
            Vec2 pin = shot_project_fixed(shot, ball_pivot_point(&model->balls.items[i]));
            ARRAY_PUSH(&diagram->regions, region_disc(pin, PIVOT_RADIUS));
        }
    }
    for (int i = 0; i < model->strings.count; i++) {
        const String *string = &model->strings.items[i];
        Vec2 from = shot_project_fixed(shot, string->from);
        add_obstacle(diagram, shot, LINE_WALL, from, shot_ball_center(shot, string->ball), 3);
        add_obstacle(diagram, shot, LINE_WALL, vec2(from.x - BEAM_OVERHANG, from.y - 8),
                     vec2(from.x + BEAM_OVERHANG, from.y - 8), 3);
    }
    for (int i = 0; i < model->springs.count; i++) {
        Silhouette ball = silhouette_of(shot, model->springs.items[i].ball);
        Vec2 from = shot_project_fixed(shot, model->springs.items[i].from);
        add_obstacle(diagram, shot, LINE_SOLID, from, fastening(&ball, from),
                     2 * coil_half_width(&ball, vec2_unit(vec2_sub(from, ball.center))));
    }
    for (int i = 0; i < model->grabs.count; i++) {
        const Grab *grab = &model->grabs.items[i];
        if (joined_share(shot, grab->a, grab->b) > 0) {
            add_obstacle(diagram, shot, LINE_WALL, shot_ball_center(shot, grab->a),
                         shot_ball_center(shot, grab->b), 5);
        }
    }
    for (int i = 0; i < shot->panel->survey.pulses.count; i++) {
        Pusher pusher = pusher_of(shot, &shot->panel->survey.pulses.items[i]);
        Vec2 plate = vec2_add_scaled(pusher.face, pusher.direction, -PLATE_WIDTH);
        Vec2 across = vec2_scale(vec2_perp(pusher.direction), pusher.half_width);
        if (pusher.opacity > 0.5) {
            add_obstacle(diagram, shot, LINE_SOLID, vec2_sub(plate, across),
                         vec2_add(plate, across), 2 * PLATE_WIDTH);
        }
        for (int side = -1; pusher.opacity > 0 && side <= 1; side++) {
            Vec2 from =
                vec2_add_scaled(pusher.face, vec2_perp(pusher.direction), side * pusher.half_width);
            double length = pusher.is_cushion || side == 0 ? pusher.length : PLATE_WIDTH;
            add_obstacle(diagram, shot, LINE_WALL, from,
                         vec2_add_scaled(from, pusher.direction, -length), 6);
        }
    }
}
