/* A collision drawn just before and just after, on one scale, as inline SVG. */
#include "base/maths.h"
#include "base/utf8.h"
#include "report/html/board.h"

static const Vec2 SIZE = {360, 220};
static const double MARGIN = 24;
static const double SMALLEST_DISC = 2;
static const double POINT_RADIUS = 5;
static const double LETTER_WIDTH = 8;
static const double HEAD_LENGTH = 9;
static const double SIDESTEP = 7; /* between arrows that would lie on one line */

enum {
    MOST_DISCS = 64,
    MOST_NAMED = 6,
    NAME_DIRECTIONS = 16,
    SPIN_POINTS = 12
};

typedef struct {
    const Page *page;
    const ImpactGroup *group;
    int count;         /* of the balls drawn */
    bool splits;       /* velocities are shown with their parts */
    bool on_one_line;  /* every velocity lies along the normal */
    double arrow_time; /* an arrow is as long as this many seconds of travel */
    Vec2 center;
    double scale;
} Diagram;

static double radius_of(const Diagram *diagram, int index)
{
    return html_ball_of(diagram->page, &diagram->group->balls[index])->radius;
}

static Vec2 velocity_of(const Diagram *diagram, int index, bool after)
{
    const ImpactBall *ball = &diagram->group->balls[index];
    return after ? ball->velocity_after : ball->velocity_before;
}

static Vec2 travel(const Diagram *diagram, Vec2 from, Vec2 velocity)
{
    return vec2_add_scaled(from, velocity, diagram->arrow_time);
}

static Vec2 part_along(Vec2 vector, Vec2 direction)
{
    return vec2_scale(direction, vec2_dot(vector, direction));
}

static Rect include_arrows(const Diagram *diagram, Rect bounds, int index, bool after)
{
    Vec2 from = diagram->group->balls[index].position;
    Vec2 velocity = velocity_of(diagram, index, after);
    Vec2 normal_part = part_along(velocity, diagram->group->impacts[0].normal);
    if (diagram->splits) {
        bounds = rect_include(bounds, travel(diagram, from, normal_part));
        bounds = rect_include(bounds, travel(diagram, from, vec2_sub(velocity, normal_part)));
    }
    return rect_include(bounds, travel(diagram, from, velocity));
}

static Rect include_disc(Rect bounds, Vec2 center, double radius)
{
    bounds = rect_include(bounds, vec2_add(center, vec2(radius, radius)));
    return rect_include(bounds, vec2_sub(center, vec2(radius, radius)));
}

/* The four corners of a box, or the two ends of a rod. Returns how many; 0 for other shapes. */
static int outline_of(const Diagram *diagram, int index, Vec2 *corners)
{
    const ImpactBall *state = &diagram->group->balls[index];
    const Ball *ball = html_ball_of(diagram->page, state);
    if (ball->shape == SHAPE_ROD) {
        Vec2 along = maths_direction(impact_rod_angle(diagram->page->model, state));
        corners[0] = vec2_add_scaled(state->position, along, -ball->length / 2);
        corners[1] = vec2_add_scaled(state->position, along, ball->length / 2);
        return 2;
    }
    for (int i = 0; i < 4; i++) {
        Vec2 side = vec2(i < 2 ? -0.5 : 0.5, i % 3 == 0 ? -0.5 : 0.5);
        corners[i] = vec2_add(state->position, vec2(side.x * ball->length, side.y * ball->height));
    }
    return ball_is_box(ball) ? 4 : 0;
}

static Rect include_shape(const Diagram *diagram, Rect bounds, int index)
{
    Vec2 corners[4];
    int count = outline_of(diagram, index, corners);
    for (int i = 0; i < count; i++) {
        bounds = rect_include(bounds, corners[i]);
    }
    return count > 0 ? bounds
                     : include_disc(bounds, diagram->group->balls[index].position,
                                    radius_of(diagram, index));
}

static Diagram plan_diagram(const Page *page, const ImpactGroup *group)
{
    Diagram diagram = {page, group, .count = (int)lesser(group->ball_count, MOST_DISCS)};
    const Impact *first = &group->impacts[0];
    double speed = html_group_speed(group);
    double largest = 0;
    double across = 0;
    bool turns = false;
    for (int i = 0; i < diagram.count; i++) {
        const Ball *ball = html_ball_of(page, &group->balls[i]);
        turns |= ball->shape == SHAPE_ROD || ball->pivot != PIVOT_NONE;
        largest = greater(largest, ball->radius);
        across += fabs(vec2_cross(velocity_of(&diagram, i, false), first->normal));
        across += fabs(vec2_cross(velocity_of(&diagram, i, true), first->normal));
    }
    if (largest == 0) {
        double apart =
            vec2_distance(group->balls[0].position, group->balls[diagram.count - 1].position);
        largest = first->kind == IMPACT_GRAB && apart > 0 ? apart / 3 : 1;
    }
    diagram.arrow_time = speed > 0 ? (turns ? 1.5 : 3) * largest / speed : 0;
    diagram.on_one_line = across <= 0.02 * speed;
    diagram.splits = group->impact_count == 1 && diagram.count <= 2 && !diagram.on_one_line &&
                     first->kind != IMPACT_STICK && first->kind != IMPACT_OVERLAP &&
                     first->kind != IMPACT_GRAB;

    Rect bounds = rect_empty();
    for (int i = 0; i < diagram.count; i++) {
        bounds = include_shape(&diagram, bounds, i);
        bounds = include_arrows(&diagram, bounds, i, false);
        bounds = include_arrows(&diagram, bounds, i, true);
    }
    const Ball *peg = first->peg >= 0 ? &page->model->balls.items[first->peg] : NULL;
    if (peg && peg->radius < 2 * largest) {
        bounds = include_disc(bounds, peg->position, peg->radius);
    }
    diagram.center = rect_center(bounds);
    bounds = include_disc(bounds, diagram.center, largest / 2);
    diagram.scale = lesser((SIZE.x - 2 * MARGIN) / rect_width(bounds),
                           (SIZE.y - 2 * MARGIN) / rect_height(bounds));
    return diagram;
}

/* Rounded to what the page prints, and never -0. */
static double coordinate(double value)
{
    return rint(clamp(value, -1e6, 1e6) * 10) / 10 + 0.0;
}

static Vec2 on_page(const Diagram *diagram, Vec2 point)
{
    Vec2 offset = vec2_scale(vec2_sub(point, diagram->center), diagram->scale);
    return vec2(SIZE.x / 2 + offset.x, SIZE.y / 2 - offset.y);
}

static void draw_path(const Diagram *diagram, const char *style, const Vec2 *points, int count)
{
    Buffer *out = diagram->page->out;
    buffer_printf(out, "<path class=\"%s\" d=\"M", style);
    for (int i = 0; i < count; i++) {
        buffer_printf(out, " %.1f %.1f", coordinate(points[i].x), coordinate(points[i].y));
    }
    buffer_append_string(out, "\"/>\n");
}

static void draw_segment(const Diagram *diagram, const char *style, Vec2 from, Vec2 to)
{
    draw_path(diagram, style, (Vec2[]){on_page(diagram, from), on_page(diagram, to)}, 2);
}

static void draw_endless_line(const Diagram *diagram, const char *style, Vec2 point, Vec2 direction)
{
    Vec2 half = vec2_scale(direction, 2 * SIZE.x / diagram->scale);
    draw_segment(diagram, style, vec2_sub(point, half), vec2_add(point, half));
}

static void draw_disc(const Diagram *diagram, const char *style, Vec2 center, double radius)
{
    Vec2 at = on_page(diagram, center);
    buffer_printf(diagram->page->out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>\n",
                  style, coordinate(at.x), coordinate(at.y),
                  coordinate(greater(radius * diagram->scale, SMALLEST_DISC)));
}

/* In the page's coordinates. */
static void draw_arrow(const Diagram *diagram, const char *style, Vec2 from, Vec2 to)
{
    double length = vec2_distance(from, to);
    if (!(length > 2)) {
        return;
    }
    Vec2 head = vec2_scale(vec2_sub(to, from), lesser(HEAD_LENGTH, length) / length);
    Vec2 neck = vec2_sub(to, head);
    Vec2 barb = vec2_scale(vec2_perp(head), 0.36);
    Vec2 outline[] = {from, neck, vec2_add(neck, barb), to, vec2_sub(neck, barb), neck};
    draw_path(diagram, style, outline, COUNT_OF(outline));
}

/* Only the part near the contact is drawn, since a wall may be far longer than the picture. */
static void draw_wall(const Diagram *diagram, const Wall *wall, Vec2 contact)
{
    Vec2 along = vec2_unit(vec2_sub(wall->to, wall->from));
    double start = vec2_dot(vec2_sub(wall->from, contact), along);
    double end = vec2_dot(vec2_sub(wall->to, contact), along);
    double reach = 2 * SIZE.x / diagram->scale;
    bool endless = wall->kind != WALL_SEGMENT;
    draw_segment(diagram, "wall",
                 vec2_add_scaled(contact, along, endless ? -reach : greater(start, -reach)),
                 vec2_add_scaled(contact, along, endless ? reach : lesser(end, reach)));
}

static void draw_contact(const Diagram *diagram, const Impact *impact)
{
    const Scenario *scenario = diagram->page->scenario;
    Vec2 position = diagram->group->balls[impact->a].position;
    bool touches =
        impact->kind == IMPACT_BALL || impact->kind == IMPACT_WALL || impact->kind == IMPACT_STICK;
    Vec2 contact = !scenario->model.in_pieces
                       ? vec2_add_scaled(position, impact->normal, radius_of(diagram, impact->a))
                   : touches ? impact->point
                             : position;
    if (impact->kind == IMPACT_WALL && impact->peg >= 0) {
        const Ball *peg = &scenario->model.balls.items[impact->peg];
        draw_disc(diagram, "peg", peg->position, peg->radius);
    } else if (impact->kind == IMPACT_WALL) {
        draw_wall(diagram, &scenario->model.walls.items[impact->wall], contact);
    }
    if (diagram->group->impact_count <= MOST_NAMED) {
        draw_endless_line(diagram, "guide normal", contact, impact->normal);
    }
    if (diagram->splits) {
        draw_endless_line(diagram, "guide tangent", contact, vec2_perp(impact->normal));
    }
}

static const char *ball_style(int index)
{
    static const char *const styles[] = {"first", "second", "third"};
    return styles[index % COUNT_OF(styles)];
}

/* Only as far as the picture reaches. */
static void draw_tie(const Diagram *diagram, const char *style, Vec2 from, Vec2 anchor)
{
    double length = lesser(vec2_distance(from, anchor), 2 * SIZE.x / diagram->scale);
    draw_segment(diagram, style, from,
                 vec2_add_scaled(from, vec2_unit(vec2_sub(anchor, from)), length));
}

static void draw_body(const Diagram *diagram, int index)
{
    const Model *model = diagram->page->model;
    const ImpactBall *state = &diagram->group->balls[index];
    const Ball *ball = html_ball_of(diagram->page, state);
    for (int i = 0; i < model->strings.count; i++) {
        if (model->strings.items[i].ball == state->ball) {
            draw_tie(diagram, "tie", state->position, model->strings.items[i].from);
        }
    }
    for (int i = 0; i < model->springs.count; i++) {
        if (model->springs.items[i].ball == state->ball) {
            draw_tie(diagram, "tie spring", state->position, model->springs.items[i].from);
        }
    }
    Vec2 corners[5];
    int count = outline_of(diagram, index, corners);
    corners[count] = corners[0];
    for (int i = 0; i <= count; i++) {
        corners[i] = on_page(diagram, corners[i]);
    }
    const char *kind = count == 2 ? "rod" : ball->shape == SHAPE_POINT ? "point" : "disc";
    Label style = LABEL("{1} {2}", kind, ball_style(index));
    if (count > 0) {
        draw_path(diagram, style.text, corners, count + 1);
    } else {
        draw_disc(diagram, style.text, state->position,
                  ball->shape == SHAPE_POINT ? POINT_RADIUS / diagram->scale : ball->radius);
    }
    if (ball->pivot != PIVOT_NONE) {
        draw_disc(diagram, "pin", ball_pivot_point(ball), POINT_RADIUS / diagram->scale);
    }
}

static void draw_velocity(const Diagram *diagram, int index, bool after)
{
    Vec2 position = diagram->group->balls[index].position;
    Vec2 velocity = velocity_of(diagram, index, after);
    Vec2 normal = diagram->group->impacts[0].normal;
    Vec2 from = on_page(diagram, position);
    Vec2 to = on_page(diagram, travel(diagram, position, velocity));
    if (diagram->splits) {
        Vec2 normal_part = part_along(velocity, normal);
        Vec2 normal_tip = on_page(diagram, travel(diagram, position, normal_part));
        Vec2 tangent_tip = vec2_add(from, vec2_sub(to, normal_tip));
        draw_path(diagram, "guide", (Vec2[]){normal_tip, to, tangent_tip}, 3);
        draw_arrow(diagram, "arrow normal", from, normal_tip);
        draw_arrow(diagram, "arrow tangent", from, tangent_tip);
    }
    double side = diagram->on_one_line && diagram->count > 1 ? (index % 2 == 0 ? -1 : 1) : 0;
    Vec2 shift = vec2_scale(vec2(normal.y, normal.x), side * SIDESTEP);
    draw_arrow(diagram, "arrow", vec2_add(from, shift), vec2_add(to, shift));
}

/* A curved arrow over the centre, the way that the ball turns. */
static void draw_spin(const Diagram *diagram, int index, bool after)
{
    const ImpactBall *ball = &diagram->group->balls[index];
    double radius = radius_of(diagram, index);
    double spin = after ? ball->spin_after : ball->spin_before;
    if (denoise(spin * radius, html_group_speed(diagram->group)) == 0) {
        return;
    }
    Vec2 arc[SPIN_POINTS];
    for (int i = 0; i < SPIN_POINTS; i++) {
        double angle = 90 + copysign(120, spin) * (i / (SPIN_POINTS - 1.0) - 0.5);
        arc[i] = on_page(diagram, vec2_add_scaled(ball->position, maths_direction_degrees(angle),
                                                  0.45 * radius));
    }
    draw_path(diagram, "spin third", arc, SPIN_POINTS - 3);
    draw_arrow(diagram, "arrow third", arc[SPIN_POINTS - 4], arc[SPIN_POINTS - 1]);
}

static double distance_to_segment(Vec2 point, Vec2 from, Vec2 to)
{
    Vec2 along = vec2_sub(to, from);
    double square = vec2_dot(along, along);
    double share = square > 0 ? clamp(vec2_dot(vec2_sub(point, from), along) / square, 0, 1) : 0;
    return vec2_distance(point, vec2_lerp(from, to, share));
}

/* How far a point on the page is from the edges, the contact, the other balls and all arrows. */
static double clearance(const Diagram *diagram, Vec2 point, int own, bool after)
{
    double room = lesser(lesser(point.x, SIZE.x - point.x), 2 * lesser(point.y, SIZE.y - point.y));
    Vec2 normal = diagram->group->impacts[0].normal;
    for (int i = 0; i < diagram->count; i++) {
        Vec2 position = diagram->group->balls[i].position;
        Vec2 center = on_page(diagram, position);
        Vec2 velocity = velocity_of(diagram, i, after);
        Vec2 parts[] = {velocity, part_along(velocity, normal),
                        part_along(velocity, vec2_perp(normal))};
        for (int part = 0; part < (diagram->splits ? COUNT_OF(parts) : 1); part++) {
            Vec2 tip = on_page(diagram, travel(diagram, position, parts[part]));
            room = lesser(room, distance_to_segment(point, center, tip));
        }
        double to_rim = vec2_distance(point, center) - radius_of(diagram, i) * diagram->scale;
        Vec2 ends[4];
        if (outline_of(diagram, i, ends) == 2) {
            room = lesser(room, distance_to_segment(point, on_page(diagram, ends[0]),
                                                    on_page(diagram, ends[1])));
        } else if (i != own) {
            room = lesser(room, to_rim);
        }
        if (diagram->group->balls[i].spin_after != 0) {
            Vec2 spin_mark =
                vec2(center.x, center.y - 0.45 * radius_of(diagram, i) * diagram->scale);
            room = lesser(room, vec2_distance(point, spin_mark) / 2);
        }
    }
    return room;
}

/* Inside a disc that has room for it, and otherwise just outside, where it is clearest. */
static void draw_name(const Diagram *diagram, int index, const char *style, bool after)
{
    Vec2 center = on_page(diagram, diagram->group->balls[index].position);
    const Ball *ball = html_ball_of(diagram->page, &diagram->group->balls[index]);
    double radius = diagram->scale * (ball_is_box(ball) ? lesser(ball->length, ball->height) / 2
                                      : ball->shape == SHAPE_ROD ? 0
                                                                 : ball->radius);
    double distance = radius > 24 ? 0.6 * radius : greater(radius, POINT_RADIUS) + 14;
    Label name = page_ball_name(diagram->page, diagram->group->balls[index].ball);
    double overhang = radius > 24 ? 0 : greater(0, utf8_width(name.text) * LETTER_WIDTH / 2 - 6);
    Vec2 best = center;
    double most = -INFINITY;
    for (int turn = 0; turn < NAME_DIRECTIONS; turn++) {
        Vec2 direction = maths_direction_degrees(360.0 * turn / NAME_DIRECTIONS - 90);
        Vec2 point = vec2_add_scaled(center, direction, distance);
        double room = lesser(clearance(diagram, point, index, after), 0.95 * distance);
        if (room > most) {
            most = room;
            best = vec2(point.x + direction.x * overhang, point.y);
        }
    }
    buffer_printf(diagram->page->out, "<text class=\"name %s\" x=\"%.1f\" y=\"%.1f\">", style,
                  coordinate(best.x), coordinate(best.y + 5));
    WRITE(diagram->page->out, "{1}</text>\n", name.text);
}

static void write_speeds(const Diagram *diagram, bool after)
{
    const Page *page = diagram->page;
    MotionScale scale = motion_scale_of_group(page->model, diagram->group);
    Vec2 axis = html_group_axis(diagram->group);
    for (int i = 0; i < diagram->count && diagram->count <= 2; i++) {
        int ball = diagram->group->balls[i].ball;
        Vec2 velocity =
            after ? velocity_after(page->model, diagram->group, i)
                  : denoise_vector(velocity_of(diagram, i, false),
                                   motion_scale_speed(scale, page->model->balls.items[ball].mass));
        bool is_signed = !vec2_is_zero(axis);
        double speed = is_signed ? vec2_dot(velocity, axis) : vec2_length(velocity);
        const char *mark = diagram->count == 1 ? "" : i == diagram->group->impacts[0].a ? "₁" : "₂";
        WRITE(page->out, "<div><b class=\"{1}\">{2}</b>&ensp;m{3} = {4} kg,&ensp;v{3}{5} = {6} m/s",
              ball_style(i), page_ball_name(page, ball).text, mark,
              NUMBER(page->model->balls.items[ball].mass), after ? "′" : "", NUMBER(speed));
        WRITE(page->out, speed > 0 && !is_signed ? " ∠ {1}</div>\n" : "</div>\n",
              page_angle(velocity).text);
    }
}

static void write_figure(const Diagram *diagram, const char *title, bool after)
{
    const Page *page = diagram->page;
    const ImpactGroup *group = diagram->group;
    WRITE(page->out,
          "<figure><h4>{1}</h4><svg viewBox=\"0 0 {2} {3}\" role=\"img\" aria-label=\"{1}\">\n",
          title, NUMBER(SIZE.x), NUMBER(SIZE.y));
    for (int i = 0; i < group->impact_count && i < MOST_DISCS; i++) {
        draw_contact(diagram, &group->impacts[i]);
    }
    for (int i = 0; i < diagram->count; i++) {
        draw_body(diagram, i);
    }
    for (int i = 0; i < diagram->count; i++) {
        draw_spin(diagram, i, after);
        draw_velocity(diagram, i, after);
    }
    for (int i = 0; i < diagram->count && diagram->count <= MOST_NAMED; i++) {
        draw_name(diagram, i, ball_style(i), after);
    }
    WRITE(page->out, "</svg><figcaption>\n");
    write_speeds(diagram, after);
    WRITE(page->out, "</figcaption></figure>\n");
}

void html_diagrams(const Page *page, const ImpactGroup *group)
{
    const ReportWords *words = page->words;
    Diagram diagram = plan_diagram(page, group);
    WRITE(page->out, "<div class=\"pair diagrams\">\n");
    write_figure(&diagram, words->just_before, false);
    write_figure(&diagram, words->just_after, true);
    WRITE(page->out, "</div>\n");
    if (diagram.splits) {
        const char *arrow = "M1 6h18v-3l8 3l-8 3v-3";
        WRITE(page->out, "<div class=\"legend\">");
        html_key(page->out, "arrow", arrow, words->whole_velocity);
        html_key(page->out, "arrow normal", arrow, words->normal_part);
        html_key(page->out, "arrow tangent", arrow, words->tangent_part);
        WRITE(page->out, "</div>\n");
    }
}
