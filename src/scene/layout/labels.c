#include "scene/layout/labels.h"

#include <string.h>

#include "base/maths.h"
#include "scene/cards/hud.h"
#include "scene/stage/annotations.h"

#define STAND_OFF 12.0   /* from the anchor */
#define COMFORTABLE 22.0 /* a gap that costs nothing */
#define ROOMY_BALL 120.0 /* a disc of this radius may bear the labels of what is drawn on it */
#define FADING_GAP 4.0
#define RING_WIDTH 32.0
#define HIDDEN_COST 30.0
#define RING_COST 4.0

#define TICKS_PER_SECOND 20.0
#define AT_AN_END 20.0 /* the weight of a hidden label in the first or last frame */
#define RING_MOVE_COST 12.0
#define MOVE_COST 1.0 /* for one step round the anchor, the most in a tick */

enum {
    BEARING_COUNT = 24,
    RING_COUNT = 4,
    PLACE_COUNT = RING_COUNT * BEARING_COUNT /* numbered ring by ring */
};

/* All that labels must keep off, but for each other. */
typedef struct {
    const Diagram *diagram;
    Hud hud;
    Rect stage;
} Obstacles;

static Obstacles placement_obstacles(const Shot *shot, const Diagram *diagram)
{
    return (Obstacles){diagram, hud_boxes(shot->film, shot->panel, shot->freeze != NULL),
                       shot->panel->stage};
}

static Vec2 placement_direction(double bearing)
{
    return maths_direction_degrees(bearing * 360 / BEARING_COUNT);
}

/* The box slides out along the direction until its nearest point is clear of the anchor. */
static Vec2 placement_offset(Region anchor, Vec2 size, Vec2 direction, double ring)
{
    Vec2 half = vec2_add_scaled(anchor.half, size, 0.5);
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
    return vec2_scale(direction, distance);
}

static Rect box_at(Region anchor, Vec2 size, Vec2 offset)
{
    return rect_around(vec2_add(anchor.center, offset), vec2_scale(size, 0.5));
}

static Rect placement_box(Region anchor, Vec2 size, Vec2 direction, double ring)
{
    return box_at(anchor, size, placement_offset(anchor, size, direction, ring));
}

static bool rects_meet(Rect a, Rect b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static double crowding(double gap)
{
    double squeeze = greater(1 - gap / COMFORTABLE, 0);
    return gap >= FADING_GAP ? 3 * squeeze * squeeze
                             : HIDDEN_COST + lesser(FADING_GAP - gap, 40) / 4;
}

/* Labels need a wider gap than other things, or two read as one. */
static double placement_label_crowding(double gap)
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

/* A label stands clear of what is within its own anchor in any case. */
static bool is_in_the_way(Region region, Region anchor)
{
    Vec2 offset = vec2_sub(region.center, anchor.center);
    if (region.radius > ROOMY_BALL && anchor.radius < region.radius / 2 &&
        vec2_length(offset) < region.radius) {
        return false;
    }
    return fabs(offset.x) + region.half.x > anchor.half.x + 0.01 ||
           fabs(offset.y) + region.half.y > anchor.half.y + 0.01 ||
           region.radius > anchor.radius + 0.01;
}

static void meet_region(Clearance *clearance, Region region, Rect box)
{
    meet(clearance, rect_gap(box, rect_around(region.center, region.half)) - region.radius);
}

static void meet_line(Clearance *clearance, const Line *line, Rect box)
{
    static const double nuisance[] = {
        [LINE_WALL] = 0.6, [LINE_TRAIL] = 0.07, [LINE_AXIS] = 0.4,   [LINE_GUIDE] = 0.12,
        [LINE_THIN] = 0.2, [LINE_LENGTH] = 0.6, [LINE_DIRECTION] = 1};
    double gap = rect_gap_to_segment(box, line->from, line->to);
    if (line->kind == LINE_ARROW) {
        /* The head is the widest part, a little behind the tip. */
        Vec2 head =
            vec2_add_scaled(line->to, vec2_unit(vec2_sub(line->from, line->to)), 3 * line->width);
        meet(clearance,
             lesser(gap - line->width / 2, rect_gap_to_point(box, head) - 2 * line->width));
    } else if (line->kind == LINE_SOLID) {
        meet(clearance, gap - line->width / 2);
    } else {
        clearance->cost += crowding(gap) * nuisance[line->kind] * line->color.a / 255;
    }
}

/* For each of `count` boxes. Gaps that are comfortable are not measured, and most are. */
static void measure(const Obstacles *obstacles, const Label *label, const Rect *boxes, int count,
                    Clearance *clearances)
{
    Rect all = boxes[0];
    for (int place = 0; place < count; place++) {
        all = rect_union(all, boxes[place]);
        clearances[place] = (Clearance){INFINITY, 0};
        meet(&clearances[place], rect_gap_inside(obstacles->stage, boxes[place]));
    }
    for (int i = 0; i < obstacles->hud.count; i++) {
        Rect near = rect_grow(obstacles->hud.boxes[i], COMFORTABLE);
        for (int place = rects_meet(near, all) ? 0 : count; place < count; place++) {
            if (rects_meet(near, boxes[place])) {
                meet(&clearances[place], rect_gap(boxes[place], obstacles->hud.boxes[i]));
            }
        }
    }
    const Diagram *diagram = obstacles->diagram;
    for (int i = 0; i < diagram->regions.count; i++) {
        Region region = diagram->regions.items[i];
        Rect near = rect_grow(rect_around(region.center, region.half), region.radius + COMFORTABLE);
        bool matters = rects_meet(near, all) && is_in_the_way(region, label->anchor);
        for (int place = 0; matters && place < count; place++) {
            if (rects_meet(near, boxes[place])) {
                meet_region(&clearances[place], region, boxes[place]);
            }
        }
    }
    for (int i = 0; i < diagram->lines.count; i++) {
        const Line *line = &diagram->lines.items[i];
        Rect near = rect_grow(rect_include((Rect){line->from, line->from}, line->to),
                              COMFORTABLE + (line->kind == LINE_ARROW ? 5 : 0.5) * line->width);
        for (int place = rects_meet(near, all) ? 0 : count; place < count; place++) {
            if (rects_meet(near, boxes[place])) {
                meet_line(&clearances[place], line, boxes[place]);
            }
        }
    }
}

/* Of the first `count` places, against all but the other labels. */
static void placement_costs(const Obstacles *obstacles, const Label *label, const Vec2 *directions,
                            const Rect *boxes, int count, double *costs)
{
    Clearance clearances[PLACE_COUNT];
    measure(obstacles, label, boxes, count, clearances);
    for (int place = 0; place < count; place++) {
        int ring = place / BEARING_COUNT;
        costs[place] = clearances[place].cost +
                       0.25 * (1 - vec2_dot(directions[place % BEARING_COUNT], label->liked_side)) +
                       ring * RING_COST;
    }
}

static void list_directions(Vec2 directions[BEARING_COUNT])
{
    for (int bearing = 0; bearing < BEARING_COUNT; bearing++) {
        directions[bearing] = placement_direction(bearing);
    }
}

/* Where a label's places are from its anchor. They change only with the shapes of the two. */
typedef struct {
    Region anchor;
    Vec2 size;
    Vec2 offsets[PLACE_COUNT];
    int count;
} Places;

static bool is_same(Vec2 a, Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static void list_boxes(Places *places, const Vec2 *directions, Region anchor, Vec2 size, int count,
                       Rect *boxes)
{
    if (places->count != count || !is_same(places->size, size) ||
        !is_same(places->anchor.half, anchor.half) || places->anchor.radius != anchor.radius) {
        places->anchor = anchor;
        places->size = size;
        places->count = count;
        for (int place = 0; place < count; place++) {
            int ring = place / BEARING_COUNT;
            places->offsets[place] =
                placement_offset(anchor, size, directions[place % BEARING_COUNT], ring);
        }
    }
    for (int place = 0; place < count; place++) {
        boxes[place] = box_at(anchor, size, places->offsets[place]);
    }
}

static void add_label_crowding(const Rect *boxes, int count, Rect other, double *costs)
{
    Rect near = rect_grow(other, 2 * COMFORTABLE - FADING_GAP);
    for (int place = 0; place < count; place++) {
        if (rects_meet(near, boxes[place])) {
            costs[place] += placement_label_crowding(rect_gap(boxes[place], other));
        }
    }
}

static int cheapest_place(const double *costs, int count)
{
    int best = 0;
    for (int place = 1; place < count; place++) {
        best = costs[place] < costs[best] ? place : best;
    }
    return best;
}

/* A hairline from a label in an outer ring to what it names. */
static void draw_leader(const Pen *pen, const Label *label, Rect box, double opacity)
{
    Vec2 center = label->anchor.center;
    Vec2 nearest =
        vec2(clamp(center.x, box.min.x, box.max.x), clamp(center.y, box.min.y, box.max.y));
    Vec2 out = vec2_unit(vec2_sub(nearest, center));
    double inside = rect_ray_length(rect_around(center, label->anchor.half), center, out);
    Vec2 start = vec2_add_scaled(center, out, inside + label->anchor.radius);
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

void labels_draw(const Pen *pen, const Shot *shot, const Diagram *diagram,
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
        Clearance clearance;
        measure(&obstacles, label, &box, 1, &clearance);
        double gap = clearance.gap;
        for (int other = 0; other < drawn_count; other++) {
            gap = lesser(gap, rect_gap(box, drawn[other]));
        }
        double opacity = label->opacity * ease(gap / FADING_GAP);
        if (opacity > 0 && spots[i].ring > 0) {
            draw_leader(pen, label, box, opacity * lesser(spots[i].ring, 1));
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

void labels_draw_still(const Pen *pen, const Shot *shot, const Diagram *diagram)
{
    Obstacles obstacles = placement_obstacles(shot, diagram);
    Spot spots[LABEL_COUNT] = {0};
    Rect chosen[LABEL_COUNT] = {0};
    Vec2 directions[BEARING_COUNT];
    list_directions(directions);
    Places places = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < LABEL_COUNT; i++) {
            const Label *label = &diagram->labels[i];
            if (label->opacity <= 0) {
                continue;
            }
            Rect boxes[PLACE_COUNT];
            double costs[PLACE_COUNT];
            list_boxes(&places, directions, label->anchor, label->size, PLACE_COUNT, boxes);
            placement_costs(&obstacles, label, directions, boxes, PLACE_COUNT, costs);
            for (int other = 0; other < (pass == 0 ? i : LABEL_COUNT); other++) {
                if (other != i && diagram->labels[other].opacity > 0) {
                    add_label_crowding(boxes, PLACE_COUNT, chosen[other], costs);
                }
            }
            int best = cheapest_place(costs, PLACE_COUNT);
            div_t spot = div(best, BEARING_COUNT);
            spots[i] = (Spot){spot.rem, spot.quot};
            chosen[i] = boxes[best];
        }
    }
    labels_draw(pen, shot, diagram, spots);
}

enum {
    KEPT_TICKS = 100,  /* planned at a time */
    WINDOW_TICKS = 140 /* looked at to plan them */
};

typedef struct {
    uint8_t places[LABEL_COUNT];
} Tick;

/* One label at one tick. */
typedef struct {
    bool shown;
    float costs[PLACE_COUNT];
    Region anchor;
    Vec2 size;
    Rect box; /* where it has been put; empty until then */
} Option;

typedef struct {
    int first, count;             /* ticks */
    Option *options[LABEL_COUNT]; /* NULL for a label that never shows in the window */
} Window;

struct LabelPlan {
    const Film *film;
    const Panel *panel;
    Replay *replay; /* runs ahead of the one that is drawn */
    Vec2 directions[BEARING_COUNT];
    Places places[LABEL_COUNT];
    ARRAY(Tick) ticks;
    Window window;
};

LabelPlan *label_plan_create(const Film *film, const Panel *panel)
{
    LabelPlan *plan = memory_allocate(1, sizeof *plan);
    plan->film = film;
    plan->panel = panel;
    list_directions(plan->directions);
    return plan;
}

void label_plan_destroy(LabelPlan *plan)
{
    if (plan) {
        for (int label = 0; label < LABEL_COUNT; label++) {
            free(plan->window.options[label]);
        }
        replay_destroy(plan->replay);
        ARRAY_FREE(&plan->ticks);
        free(plan);
    }
}

/* Among plain discs a label always finds room beside its ball, and planning more is dear. */
static int place_count(const LabelPlan *plan, int label)
{
    bool is_plain =
        !plan->panel->scenario->model.in_pieces && plan->panel->scenario->problem.answer_count == 0;
    return label < LABEL_OF_FROZEN && is_plain ? BEARING_COUNT : PLACE_COUNT;
}

static void weigh_options(LabelPlan *plan, int tick, const Shot *shot, const Diagram *diagram)
{
    Obstacles obstacles = placement_obstacles(shot, diagram);
    for (int i = 0; i < LABEL_COUNT; i++) {
        const Label *label = &diagram->labels[i];
        if (label->opacity <= 0) {
            continue;
        }
        if (!plan->window.options[i]) {
            plan->window.options[i] = memory_allocate(WINDOW_TICKS, sizeof(Option));
        }
        Option *option = &plan->window.options[i][tick];
        *option = (Option){.shown = true, .anchor = label->anchor, .size = label->size};
        int count = place_count(plan, i);
        Rect boxes[PLACE_COUNT];
        double costs[PLACE_COUNT];
        list_boxes(&plan->places[i], plan->directions, label->anchor, label->size, count, boxes);
        placement_costs(&obstacles, label, plan->directions, boxes, count, costs);
        for (int place = 0; place < count; place++) {
            option->costs[place] = (float)(label->opacity * costs[place]);
        }
    }
}

/* Without labels that are always on, only freezes, apparatus and problems have any. */
static bool may_have_labels(const LabelPlan *plan, Moment moment)
{
    const Scenario *scenario = plan->panel->scenario;
    return moment.hold >= 0 || scenario->model.in_pieces || scenario->problem.answer_count > 0 ||
           (plan->film->show & SHOW_LABELS && !plan->panel->names_inside);
}

/* Keeps what the last window saw beyond the ticks that it planned, and looks on from there. */
static Status slide_window(LabelPlan *plan, Diagnostics *diagnostics)
{
    Window *window = &plan->window;
    int passed = plan->ticks.count - window->first;
    window->first += passed;
    window->count -= passed;
    for (int label = 0; label < LABEL_COUNT; label++) {
        if (window->options[label]) {
            memmove(window->options[label], window->options[label] + passed,
                    (size_t)window->count * sizeof(Option));
            memset(window->options[label] + window->count, 0,
                   (size_t)(WINDOW_TICKS - window->count) * sizeof(Option));
        }
    }
    Diagram diagram = {0};
    Status status = STATUS_OK;
    while (status == STATUS_OK && window->count < WINDOW_TICKS) {
        double video_time = (window->first + window->count) / TICKS_PER_SECOND;
        Moment moment = film_moment(plan->film, video_time);
        if (video_time <= plan->film->length + 1 / TICKS_PER_SECOND &&
            may_have_labels(plan, moment)) {
            if (!plan->replay) {
                plan->replay = replay_create((ReplaySettings){.scenario = plan->panel->scenario,
                                                              .tracked = &plan->panel->tracked});
            }
            Shot shot;
            status = shot_take(&shot, plan->film, plan->panel, plan->replay, moment, diagnostics);
            diagram_build(&diagram, &shot);
            weigh_options(plan, window->count, &shot, &diagram);
        }
        window->count += status == STATUS_OK;
    }
    diagram_free(&diagram);
    return status;
}

static Rect option_box(const LabelPlan *plan, const Option *option, int place)
{
    div_t spot = div(place, BEARING_COUNT);
    return placement_box(option->anchor, option->size, plan->directions[spot.rem], spot.quot);
}

/* Against the scene, and against the labels that have been placed. */
static void tick_costs(LabelPlan *plan, int label, int tick, int placed, double *costs)
{
    const Option *option = &plan->window.options[label][tick];
    double video_time = (plan->window.first + tick) / TICKS_PER_SECOND;
    bool is_an_end = video_time == 0 || video_time > plan->film->length - 1 / TICKS_PER_SECOND;
    int count = place_count(plan, label);
    for (int place = 0; place < count; place++) {
        costs[place] = option->costs[place];
    }
    Rect boxes[PLACE_COUNT];
    list_boxes(&plan->places[label], plan->directions, option->anchor, option->size, count, boxes);
    for (int other = 0; other < placed; other++) {
        const Option *others = plan->window.options[other];
        if (other != label && others && others[tick].shown) {
            add_label_crowding(boxes, count, others[tick].box, costs);
        }
    }
    for (int place = 0; is_an_end && place < count; place++) {
        costs[place] *= costs[place] >= HIDDEN_COST ? AT_AN_END : 1;
    }
}

/* The cheapest way to each place so far. */
typedef struct {
    double totals[PLACE_COUNT];
    int count;
} Paths;

typedef struct {
    int from;
    double total;
} Step;

static void try_step(Step *best, const Paths *paths, int from, double cost)
{
    double total = paths->totals[from] + cost;
    best->from = total < best->total ? from : best->from;
    best->total = lesser(best->total, total);
}

/* One step of the search. A label that is out of sight moves for nothing. */
static void extend_paths(Paths *paths, const double *costs, bool unseen, uint8_t *came_from)
{
    const Paths before = *paths;
    if (unseen) {
        int cheapest = cheapest_place(before.totals, before.count);
        for (int place = 0; place < before.count; place++) {
            paths->totals[place] = before.totals[cheapest];
            came_from[place] = (uint8_t)cheapest;
        }
        return;
    }
    for (int start = 0; start < before.count; start += BEARING_COUNT) {
        int last = start + BEARING_COUNT - 1;
        for (int place = start; place <= last; place++) {
            Step step = {place, before.totals[place]};
            try_step(&step, &before, place == start ? last : place - 1, MOVE_COST);
            try_step(&step, &before, place == last ? start : place + 1, MOVE_COST);
            if (start > 0) {
                try_step(&step, &before, place - BEARING_COUNT, RING_MOVE_COST);
            }
            if (last + 1 < before.count) {
                try_step(&step, &before, place + BEARING_COUNT, RING_MOVE_COST);
            }
            paths->totals[place] = step.total + costs[place];
            came_from[place] = (uint8_t)step.from;
        }
    }
}

static void route_label(LabelPlan *plan, int label, int placed, Tick *ticks)
{
    Option *options = plan->window.options[label];
    uint8_t came_from[WINDOW_TICKS][PLACE_COUNT] = {0};
    Paths paths = {.count = place_count(plan, label)};
    for (int place = 0; plan->ticks.count > 0 && place < paths.count; place++) {
        paths.totals[place] =
            plan->ticks.items[plan->ticks.count - 1].places[label] == place ? 0 : INFINITY;
    }
    for (int tick = 0; tick < WINDOW_TICKS; tick++) {
        double costs[PLACE_COUNT] = {0};
        if (options[tick].shown) {
            tick_costs(plan, label, tick, placed, costs);
        }
        /* Frames between two ticks may show a label that only one of the two does. */
        bool unseen = tick > 0 && !options[tick].shown && !options[tick - 1].shown;
        extend_paths(&paths, costs, unseen, came_from[tick]);
    }
    int place = cheapest_place(paths.totals, paths.count);
    for (int tick = WINDOW_TICKS - 1; tick >= 0; tick--) {
        ticks[tick].places[label] = (uint8_t)place;
        options[tick].box = option_box(plan, &options[tick], place);
        place = came_from[tick][place];
    }
}

/* Each label is routed round those before it, and then again round all the others. */
static void plan_window(LabelPlan *plan)
{
    Tick ticks[WINDOW_TICKS] = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int label = 0; label < LABEL_COUNT; label++) {
            if (plan->window.options[label]) {
                route_label(plan, label, pass == 0 ? label : LABEL_COUNT, ticks);
            }
        }
    }
    for (int tick = 0; tick < KEPT_TICKS; tick++) {
        ARRAY_PUSH(&plan->ticks, ticks[tick]);
    }
}

Status label_plan_spots(LabelPlan *plan, double video_time, Spot spots[LABEL_COUNT],
                        Diagnostics *diagnostics)
{
    double ticks = video_time * TICKS_PER_SECOND;
    int tick = (int)ticks;
    while (plan->ticks.count <= tick + 1) {
        Status status = slide_window(plan, diagnostics);
        if (status != STATUS_OK) {
            return status;
        }
        plan_window(plan);
    }
    for (int label = 0; label < LABEL_COUNT; label++) {
        div_t from = div(plan->ticks.items[tick].places[label], BEARING_COUNT);
        div_t to = div(plan->ticks.items[tick + 1].places[label], BEARING_COUNT);
        int move = (to.rem - from.rem + BEARING_COUNT * 3 / 2) % BEARING_COUNT - BEARING_COUNT / 2;
        spots[label] =
            (Spot){from.rem + move * (ticks - tick), lerp(from.quot, to.quot, ticks - tick)};
    }
    return STATUS_OK;
}
