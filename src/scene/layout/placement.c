#include "scene/layout/placement.h"

#include "base/maths.h"

#define STAND_OFF 12.0   /* from the anchor */
#define COMFORTABLE 22.0 /* a gap that costs nothing */
#define FADING_GAP 4.0
#define RING_WIDTH 32.0
#define RING_COST 4.0

Obstacles placement_obstacles(const Shot *shot, const Diagram *diagram)
{
    return (Obstacles){diagram, furniture_boxes(shot->film, shot->panel, shot->freeze != NULL),
                       shot->panel->stage};
}

Vec2 placement_direction(double bearing)
{
    return maths_direction_degrees(bearing * 360 / BEARING_COUNT);
}

/* The box slides out along the direction until its nearest point is clear of the anchor. */
Rect placement_box(Disc anchor, Vec2 size, Vec2 direction, int ring)
{
    Vec2 half = vec2_scale(size, 0.5);
    Vec2 slope = vec2(fabs(direction.x), fabs(direction.y));
    double clearance = anchor.radius + STAND_OFF + ring * RING_WIDTH;
    double distance = 0;
    if ((half.y + clearance) * slope.x <= half.x * slope.y) {
        distance = (half.y + clearance) / slope.y;
    } else if ((half.x + clearance) * slope.y <= half.y * slope.x) {
        distance = (half.x + clearance) / slope.x;
    } else {
        double aside = vec2_cross(slope, half);
        distance = vec2_dot(slope, half) + sqrt(greater(clearance * clearance - aside * aside, 0));
    }
    return rect_around(vec2_add_scaled(anchor.center, direction, distance), half);
}

static double crowding(double gap)
{
    double squeeze = greater(1 - gap / COMFORTABLE, 0);
    return gap >= FADING_GAP ? 3 * squeeze * squeeze : 30 + lesser(FADING_GAP - gap, 40) / 4;
}

/* Labels need a wider gap than other things, or two read as one. */
double placement_label_crowding(double gap)
{
    return crowding(lesser(gap, (gap + FADING_GAP) / 2));
}

/* What a label may never touch, and what it had better not. */
typedef struct {
    double gap, cost;
} Clearance;

static void meet(Clearance *clearance, double gap)
{
    clearance->gap = lesser(clearance->gap, gap);
    clearance->cost += crowding(gap);
}

static Clearance measure(const Obstacles *obstacles, const Label *label, Rect box)
{
    static const double nuisance[] = {
        [LINE_WALL] = 0.6, [LINE_TRAIL] = 0.07, [LINE_AXIS] = 0.4, [LINE_GUIDE] = 0.12};
    Clearance clearance = {INFINITY, 0};
    meet(&clearance, rect_gap_inside(obstacles->stage, box));
    for (int i = 0; i < obstacles->furniture.count; i++) {
        meet(&clearance, rect_gap(box, obstacles->furniture.boxes[i]));
    }
    const Diagram *diagram = obstacles->diagram;
    for (int i = 0; i < diagram->discs.count; i++) {
        Disc disc = diagram->discs.items[i];
        if (!vec2_is_zero(vec2_sub(disc.center, label->anchor.center))) {
            meet(&clearance, rect_gap_to_point(box, disc.center) - disc.radius);
        }
    }
    for (int i = 0; i < diagram->lines.count; i++) {
        const Line *line = &diagram->lines.items[i];
        double gap = rect_gap_to_segment(box, line->from, line->to);
        if (line->kind == LINE_ARROW) {
            /* The head is the widest part, a little behind the tip. */
            Vec2 head = vec2_add_scaled(line->to, vec2_unit(vec2_sub(line->from, line->to)),
                                        3 * line->width);
            meet(&clearance,
                 lesser(gap - line->width / 2, rect_gap_to_point(box, head) - 2 * line->width));
        } else {
            clearance.cost += crowding(gap) * nuisance[line->kind] * line->color.a / 255;
        }
    }
    return clearance;
}

double placement_cost(const Obstacles *obstacles, const Label *label, Vec2 direction, int ring)
{
    Rect box = placement_box(label->anchor, label->size, direction, ring);
    return measure(obstacles, label, box).cost +
           0.25 * (1 - vec2_dot(direction, label->liked_side)) + ring * RING_COST;
}

Spot placement_best_spot(const Obstacles *obstacles, const Label *label)
{
    Spot best = {0};
    double least = INFINITY;
    for (int ring = 0; ring < RING_COUNT; ring++) {
        for (int bearing = 0; bearing < BEARING_COUNT; bearing++) {
            double cost = placement_cost(obstacles, label, placement_direction(bearing), ring);
            best = cost < least ? (Spot){bearing, ring} : best;
            least = lesser(least, cost);
        }
    }
    return best;
}

/* A hairline from a label in an outer ring to what it names. */
static void draw_leader(const Pen *pen, const Label *label, Rect box, double opacity)
{
    Vec2 center = label->anchor.center;
    Vec2 nearest =
        vec2(clamp(center.x, box.min.x, box.max.x), clamp(center.y, box.min.y, box.max.y));
    Vec2 start =
        vec2_add_scaled(center, vec2_unit(vec2_sub(nearest, center)), label->anchor.radius);
    pen_line(pen, start, nearest, solid_stroke(1.5, color_fade(label->color, 0.6 * opacity)));
}

static void draw_label(const Pen *pen, const Shot *shot, const Label *label, Rect box,
                       double opacity)
{
    /* The backing keeps the grid, trails and dashes out of the letters. */
    pen_rect(pen, rect_grow(box, FADING_GAP), 0,
             color_fade(shot->theme->background, 0.85 * opacity));
    Vec2 anchor = vec2(rect_center(box).x, box.min.y + label->style.size / 2);
    pen_text(pen, label->text.text, anchor, ALIGN_CENTER, label->style,
             color_fade(label->color, opacity));
    anchor.y = box.max.y - READING_SIZE / 2;
    pen_text(pen, label->reading.text, anchor, ALIGN_CENTER, number_text(READING_SIZE),
             color_fade(shot->theme->text, opacity * label->reading_opacity));
}

void placement_draw(const Pen *pen, const Shot *shot, const Diagram *diagram,
                    const Spot spots[LABEL_COUNT])
{
    Obstacles obstacles = placement_obstacles(shot, diagram);
    Rect drawn[LABEL_COUNT];
    int drawn_count = 0;
    for (int i = 0; i < LABEL_COUNT; i++) {
        const Label *label = &diagram->labels[i];
        if (label->opacity <= 0) {
            continue;
        }
        Rect box = placement_box(label->anchor, label->size, placement_direction(spots[i].bearing),
                                 spots[i].ring);
        double gap = measure(&obstacles, label, box).gap;
        for (int other = 0; other < drawn_count; other++) {
            gap = lesser(gap, rect_gap(box, drawn[other]));
        }
        double opacity = label->opacity * ease(gap / FADING_GAP);
        if (opacity > 0 && spots[i].ring > 0) {
            draw_leader(pen, label, box, opacity);
        }
        if (opacity > 0) {
            draw_label(pen, shot, label, box, opacity);
            drawn[drawn_count++] = box;
        }
        if (pen->marks && label->opacity == 1) {
            Vec2 offset = vec2_sub(rect_center(box), label->anchor.center);
            pen_mark(pen, (Mark){MARK_LABEL, i, {offset, offset}, label->text, .opacity = opacity});
        }
    }
}
