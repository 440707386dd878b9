#include "scene/stage/measures.h"

#include "base/maths.h"
#include "scene/plan/overlays.h"
#include "scene/stage/shapes.h"

#define SHOWN_FROM 3.0 /* a mark fades in as it grows from this length to twice it */
#define MARK_WIDTH 2.5
#define BELOW_FLOOR 40.0
#define BESIDE 34.0
#define TEXT_SIZE 32.0
#define SKID_STEP 6.0 /* the least distance between the corners of a skid mark */

enum {
    SKID_POINTS = 256
};

Phrase measures_text(const Shot *shot, const char *symbol, const Variable *variable,
                     Measure measure, double value, double largest)
{
    if (variable && variable->role != ROLE_GIVEN && !shot_reveals(shot, variable)) {
        return phrase("%s = ?", symbol);
    }
    Gauge gauge = gauge_for(measure, largest, 3);
    int decade = variable ? maths_decade(largest / variable->unit_size * (1 + 1e-9)) : 0;
    if (variable && *variable->unit && decade >= -3 && decade <= 4) {
        gauge = (Gauge){.unit = variable->unit_size,
                        .decimals = (int)greater(lesser(variable->figures, 4) - 1 - decade, 0),
                        .largest = largest,
                        .symbol = phrase("%s", variable->unit)};
    }
    return phrase("%s = %s", symbol, gauge_quantity(&gauge, value).text);
}

static Label measure_label(const Shot *shot, Phrase text, Vec2 anchor, Vec2 side, double opacity)
{
    Label label = diagram_label(shot, text, number_text(TEXT_SIZE), shot->theme->text);
    label.opacity = opacity;
    label.anchor = region_disc(anchor, 0);
    label.liked_side = side;
    return label;
}

Label measures_add_length(Diagram *diagram, const Shot *shot, Vec2 from, Vec2 to, Vec2 offset,
                          Phrase text, double opacity)
{
    Vec2 side = vec2_unit(offset);
    Color color = color_fade(shot->theme->text, opacity);
    const Vec2 ends[] = {from, to};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        diagram_add_line(diagram, (Line){LINE_THIN, ends[i],
                                         vec2_add_scaled(vec2_add(ends[i], offset), side, 9), 1.5,
                                         color_fade(color, 0.55)});
    }
    diagram_add_line(diagram, (Line){LINE_LENGTH, vec2_add(from, offset), vec2_add(to, offset),
                                     MARK_WIDTH, color});
    return measure_label(shot, text, vec2_add(vec2_lerp(from, to, 0.5), offset), side, opacity);
}

typedef enum {
    EXTREME_FARTHEST,
    EXTREME_HIGHEST
} Extreme;

typedef struct {
    Extreme extreme;
    Vec2 start, best;
    double time;
    Pose last;
} Excursion;

static void consider(Excursion *excursion, Vec2 position)
{
    bool beats = excursion->extreme == EXTREME_HIGHEST
                     ? position.y > excursion->best.y
                     : vec2_distance(position, excursion->start) >
                           vec2_distance(excursion->best, excursion->start);
    excursion->best = beats ? position : excursion->best;
}

static double outward_speed(const Excursion *excursion, const Pose *pose)
{
    return excursion->extreme == EXTREME_HIGHEST
               ? pose->velocity.y
               : vec2_dot(pose->velocity, vec2_unit(vec2_sub(pose->position, excursion->start)));
}

/* A turning point between two samples is found as if the acceleration were steady. */
static void extend(Excursion *excursion, double time, const Pose *pose)
{
    double before = outward_speed(excursion, &excursion->last);
    double after = outward_speed(excursion, pose);
    if (before > 0 && after < 0) {
        double share = before / (before - after);
        Vec2 mean = vec2_lerp(excursion->last.velocity, pose->velocity, share / 2);
        consider(excursion,
                 vec2_add_scaled(excursion->last.position, mean, share * (time - excursion->time)));
    }
    consider(excursion, pose->position);
    excursion->time = time;
    excursion->last = *pose;
}

/* Its extreme since it left its first collision: so far, or with `whole` by the end of the run. */
static Vec2 find_extreme(const Shot *shot, int slot, Departure start, Extreme extreme, bool whole)
{
    const Panel *panel = shot->panel;
    const Survey *survey = &panel->survey;
    Excursion excursion = {extreme, start.position, start.position, start.time,
                           .last = {.position = start.position}};
    int last = survey_sample_before(survey, whole ? INFINITY : shot->now->time);
    for (int i = survey_sample_before(survey, start.time) + 1; i <= last; i++) {
        extend(&excursion, survey->samples.items[i].time,
               survey_pose(survey, &panel->tracked, i, slot));
    }
    if (!whole) {
        int ball = panel->tracked.balls[slot];
        Pose now = pose_of(panel_ball(panel, ball), &shot->now->balls[ball]);
        extend(&excursion, shot->now->time, &now);
    }
    return excursion.best;
}

static const Wall *find_floor(const Model *model)
{
    for (int i = 0; i < model->walls.count; i++) {
        if (model->walls.items[i].kind == WALL_FLOOR) {
            return &model->walls.items[i];
        }
    }
    return NULL;
}

bool skids(const Panel *panel, int ball)
{
    const Model *model = &panel->scenario->model;
    const Ball *own = panel_ball(panel, ball);
    return own->friction > 0 && panel->scenario->presentation.video.frame == FRAME_LAB &&
           (model->has_table || (ball_is_box(own) && find_floor(model)));
}

/* One that never collides is measured from the start. */
static Departure departure_of(const Panel *panel, int slot)
{
    Departure departure = panel->survey.departures[slot];
    return isinf(departure.time)
               ? (Departure){0, survey_pose(&panel->survey, &panel->tracked, 0, slot)->position}
               : departure;
}

static const Variable *outcome(const Shot *shot, int ball, QuantityKind quantity)
{
    return problem_find(&shot->panel->scenario->problem, OWNER_BALL, ball, WHEN_AFTER, quantity);
}

typedef struct {
    Diagram *diagram;
    const Shot *shot;
    int count;
    int under_floor; /* marks stacked there so far */
} Measurer;

static void keep(Measurer *measurer, Label label)
{
    if (measurer->count < LABELLED_MEASURES) {
        label.opacity *= 1 - measurer->shot->overlay;
        measurer->diagram->labels[LABEL_OF_MEASURE + measurer->count++] = label;
    }
}

static double visibility(double length)
{
    return ease(length / SHOWN_FROM - 1);
}

static void add_distance(Measurer *measurer, int slot, const Silhouette *ball)
{
    const Shot *shot = measurer->shot;
    const Wall *floor_wall = find_floor(&shot->panel->scenario->model);
    Departure start = departure_of(shot->panel, slot);
    Vec2 reached = find_extreme(shot, slot, start, EXTREME_FARTHEST, false);
    Vec2 farthest = find_extreme(shot, slot, start, EXTREME_FARTHEST, true);
    Vec2 shift = vec2_sub(ball->center, shot_ball_center(shot, ball->ball));
    Vec2 from = vec2_add(shot_project(shot, start.position), shift);
    Vec2 to = vec2_add(shot_project(shot, reached), shift);

    /* On the side away from the others' paths, or else below. */
    Vec2 side = vec2_perp(flipped(vec2_unit(vec2_sub(farthest, start.position)), 1));
    double crowd =
        vec2_dot(side, vec2_sub(shot_project(shot, shot->now->totals.center), ball->center));
    side = (fabs(crowd) > 1 ? crowd > 0 : side.y < 0) ? opposite(side) : side;
    Vec2 offset = vec2_scale(side, silhouette_reach(ball, side) + BESIDE);
    if (floor_wall && fabs(side.y) > 0.999) {
        from.y = to.y = shot_project_fixed(shot, floor_wall->from).y;
        offset = vec2(0, BELOW_FLOOR + 14 * measurer->under_floor++);
    } else if (fabs(crowd) <= 1) {
        offset = vec2_add_scaled(offset, side, 14 * measurer->under_floor++);
    }
    Phrase text = measures_text(shot, "d", outcome(shot, ball->ball, QUANTITY_DISTANCE),
                                MEASURE_LENGTH, vec2_distance(reached, start.position),
                                vec2_distance(farthest, start.position));
    keep(measurer, measures_add_length(measurer->diagram, shot, from, to, offset, text,
                                       visibility(vec2_distance(from, to))));
}

static void add_level(Measurer *measurer, Vec2 from, double to_x, double opacity)
{
    diagram_add_line(measurer->diagram, (Line){LINE_AXIS, from, vec2(to_x, from.y), 2,
                                               color_fade(measurer->shot->theme->muted, opacity)});
}

/* Between the levels of its centre, beyond the place where it gets highest. */
static void add_rise(Measurer *measurer, int slot, const Silhouette *ball)
{
    const Shot *shot = measurer->shot;
    Departure start = departure_of(shot->panel, slot);
    Vec2 reached = find_extreme(shot, slot, start, EXTREME_HIGHEST, false);
    Vec2 highest = find_extreme(shot, slot, start, EXTREME_HIGHEST, true);
    Vec2 low = shot_project(shot, start.position);
    Vec2 high = shot_project(shot, reached);
    const Survey *survey = &shot->panel->survey;
    int first =
        (int)lesser(survey_sample_before(survey, start.time) + 2, survey->samples.count - 1);
    Vec2 side = {survey_pose(survey, &shot->panel->tracked, first, slot)->velocity.x < 0 ? -1 : 1,
                 0};
    side.x = shot->panel->has_lanes && side.x > 0 && fabs(high.x - low.x) < 1 ? -1 : side.x;
    double sway = fabs(highest.x - start.position.x) * shot->camera.scale;
    double x = low.x + side.x * (sway + silhouette_reach(ball, side) + BESIDE - 9);
    double opacity = visibility(low.y - high.y);
    add_level(measurer, low, x, opacity);
    add_level(measurer, vec2(low.x + side.x * fabs(high.x - low.x), high.y), x, opacity);
    Phrase text = measures_text(shot, "h", outcome(shot, ball->ball, QUANTITY_RISE), MEASURE_LENGTH,
                                reached.y - start.position.y, highest.y - start.position.y);
    keep(measurer, measures_add_length(measurer->diagram, shot, vec2(x, low.y), vec2(x, high.y),
                                       vec2_scale(side, 9), text, opacity));
}

static void add_swing(Measurer *measurer, int slot, const String *string)
{
    const Shot *shot = measurer->shot;
    Departure start = departure_of(shot->panel, slot);
    Vec2 arm = vec2_sub(find_extreme(shot, slot, start, EXTREME_HIGHEST, false), string->from);

    /* Later swings reach as high but for rounding, and must not take the mark across. */
    const Survey *survey = &shot->panel->survey;
    int first =
        (int)lesser(survey_sample_before(survey, start.time) + 2, survey->samples.count - 1);
    double side =
        survey_pose(survey, &shot->panel->tracked, first, slot)->position.x - string->from.x;
    arm.x = side < 0 ? -fabs(arm.x) : fabs(arm.x);
    double angle = maths_angle(vec2(-arm.y, arm.x));
    Vec2 pivot = shot_project_fixed(shot, string->from);
    double length = string->length * shot->camera.scale;
    double radius = clamp(0.5 * length, 30, 260);
    double opacity = visibility(fabs(angle) * radius);
    Color guide = color_fade(shot->theme->muted, opacity);
    Diagram *diagram = measurer->diagram;
    diagram_add_line(diagram,
                     (Line){LINE_AXIS, pivot, vec2(pivot.x, pivot.y + radius + 30), 2, guide});
    diagram_add_line(
        diagram, (Line){LINE_AXIS, pivot,
                        vec2_add_scaled(pivot, flipped(vec2_unit(arm), 1), radius + 30), 2, guide});
    diagram_add_bow(diagram, (Bow){pivot, radius, -MATHS_PI / 2, angle, MARK_WIDTH,
                                   .color = color_fade(shot->theme->text, opacity)});
    const Variable *variable = outcome(shot, string->ball, QUANTITY_SWING);
    Phrase text = variable && variable->role != ROLE_GIVEN && !shot_reveals(shot, variable)
                      ? phrase("θ = ?")
                      : phrase("θ = %.1f°", fabs(angle) * 180 / MATHS_PI);
    Vec2 end = flipped(vec2_unit(arm), 1);
    keep(measurer, measure_label(shot, text, vec2_add_scaled(pivot, end, radius),
                                 vec2(side < 0 ? -1 : 1, 0), opacity));
}

/* One on a string is measured by its centre, and any other by its underside. */
Label measures_add_drop(Diagram *diagram, const Shot *shot, const Silhouette *ball, double drop,
                        Phrase text)
{
    const Model *model = &shot->panel->scenario->model;
    const Ball *own = &model->balls.items[ball->ball];
    Vec2 top = shot_project_fixed(shot, own->position);
    bool hangs = false;
    for (int i = 0; i < model->strings.count; i++) {
        hangs |= model->strings.items[i].ball == ball->ball;
    }
    top.y += hangs ? 0 : ball_reach(own, vec2(0, 1)) * shot->camera.scale;
    Vec2 bottom = {top.x, top.y + drop * shot->camera.scale};
    return measures_add_length(diagram, shot, top, bottom,
                               vec2(-silhouette_reach(ball, vec2(1, 0)) - BESIDE, 0), text,
                               1 - shot->overlay);
}

/* Of balls that end up stuck together, only one is measured: that which the problem names, or else
 * the heaviest. */
static bool speaks_for_its_body(const Shot *shot, int ball)
{
    const BallState *states = shot->now->balls;
    for (int i = 0; i < shot->panel->scenario->model.balls.count; i++) {
        double heavier = panel_ball(shot->panel, i)->mass - panel_ball(shot->panel, ball)->mass;
        if (i != ball && states[i].body == states[ball].body &&
            (heavier > 0 || (heavier == 0 && i < ball) || outcome(shot, i, QUANTITY_DISTANCE) ||
             outcome(shot, i, QUANTITY_RISE))) {
            return false;
        }
    }
    return true;
}

static void add_ball(Measurer *measurer, int slot)
{
    const Shot *shot = measurer->shot;
    const Panel *panel = shot->panel;
    const Model *model = &panel->scenario->model;
    Silhouette ball = silhouette_of(shot, panel->tracked.balls[slot]);
    const Variable *drop =
        problem_find(&panel->scenario->problem, OWNER_BALL, ball.ball, WHEN_NONE, QUANTITY_DROP);
    if (drop) {
        Phrase text = measures_text(shot, "h", drop, MEASURE_LENGTH, drop->value.x, drop->value.x);
        keep(measurer, measures_add_drop(measurer->diagram, shot, &ball, drop->value.x, text));
    }
    bool departs = !isinf(panel->survey.departures[slot].time);
    if (shot->now->time <= departure_of(panel, slot).time) {
        return;
    }
    const String *string = NULL;
    bool sprung = false;
    for (int i = 0; i < model->strings.count; i++) {
        string = model->strings.items[i].ball == ball.ball ? &model->strings.items[i] : string;
    }
    for (int i = 0; i < model->springs.count; i++) {
        sprung |= model->springs.items[i].ball == ball.ball;
    }
    bool unasked = panel_has_at_most(panel, FEW_BALLS) && speaks_for_its_body(shot, ball.ball) &&
                   shot->film->show & SHOW_LABELS;
    bool swings = unasked && departs && string && model->gravity.y < 0;
    if (outcome(shot, ball.ball, QUANTITY_DISTANCE) ||
        (unasked &&
         (skids(panel, ball.ball) ||
          (sprung && departs && (panel->survey.on_one_line || silhouette_is_box(&ball)))))) {
        add_distance(measurer, slot, &ball);
    }
    if (outcome(shot, ball.ball, QUANTITY_RISE) || swings) {
        add_rise(measurer, slot, &ball);
    }
    if (string &&
        (outcome(shot, ball.ball, QUANTITY_SWING) || (swings && model->strings.count == 1))) {
        add_swing(measurer, slot, string);
    }
}

void measures_add(Diagram *diagram, const Shot *shot)
{
    const Scenario *scenario = shot->panel->scenario;
    Measurer measurer = {.diagram = diagram, .shot = shot};
    for (int slot = 0;
         scenario->presentation.video.frame == FRAME_LAB && slot < shot->panel->tracked.count;
         slot++) {
        add_ball(&measurer, slot);
    }
}

/* Its path since it left its first collision, with no corner closer than SKID_STEP to the last. */
static int trace_skid(Vec2 *points, const Shot *shot, int slot)
{
    const Panel *panel = shot->panel;
    Departure start = departure_of(panel, slot);
    int count = 0;
    points[count++] = shot_project(shot, start.position);
    int last = survey_sample_before(&panel->survey, shot->now->time);
    for (int i = survey_sample_before(&panel->survey, start.time) + 1; i <= last; i++) {
        Vec2 point =
            shot_project(shot, survey_pose(&panel->survey, &panel->tracked, i, slot)->position);
        if (vec2_distance(point, points[count - 1]) < SKID_STEP) {
            continue;
        }
        bool straight =
            count > 1 &&
            vec2_dot(vec2_unit(vec2_sub(point, points[count - 1])),
                     vec2_unit(vec2_sub(points[count - 1], points[count - 2]))) > 1 - 1e-7;
        count -= straight || count == SKID_POINTS - 1;
        points[count++] = point;
    }
    points[count++] = shot_ball_center(shot, panel->tracked.balls[slot]);
    return count;
}

static void draw_skid(const Pen *pen, const Shot *shot, int slot)
{
    Silhouette ball = silhouette_of(shot, shot->panel->tracked.balls[slot]);
    const Wall *floor_wall = find_floor(&shot->panel->scenario->model);
    Color color = color_mix(shot->panel->colors[ball.ball], shot->theme->muted, 0.35);
    Vec2 points[SKID_POINTS];
    int count = trace_skid(points, shot, slot);
    if (!shot->panel->scenario->model.has_table) {
        double level = shot_project_fixed(shot, floor_wall->from).y;
        for (int i = 1; i < count; i++) {
            if (fabs(points[i].y + points[i - 1].y + 2 * (ball.half.y - level)) < 2) {
                pen_line(pen, vec2(points[i - 1].x, level + 4), vec2(points[i].x, level + 4),
                         solid_stroke(8, color));
            }
        }
        return;
    }
    Vec2 shift = vec2_sub(ball.center, points[count - 1]);
    for (int i = 0; i < count; i++) {
        points[i] = vec2_add(points[i], shift);
    }
    Vec2 across = vec2_perp(vec2_unit(vec2_sub(points[count - 1], points[0])));
    double width = silhouette_reach(&ball, across);
    if (!icon_is_vehicle(ball.icon)) {
        pen_polyline(pen, points, count, solid_stroke(1.1 * width, color_fade(color, 0.22)));
        return;
    }
    width = vec2_length(icon_place(shot, &ball).up);
    for (int side = -1; side <= 1; side += 2) {
        Vec2 tyre[SKID_POINTS];
        for (int i = 0; i < count; i++) {
            tyre[i] = vec2_add_scaled(points[i], across, 0.7 * side * width);
        }
        pen_polyline(pen, tyre, count,
                     solid_stroke(clamp(0.28 * width, 3, 16), color_fade(color, 0.6)));
    }
}

void skids_draw(const Pen *pen, const Shot *shot)
{
    const Panel *panel = shot->panel;
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        if (skids(panel, panel->tracked.balls[slot]) &&
            shot->now->time > departure_of(panel, slot).time) {
            draw_skid(pen, shot, slot);
        }
    }
}
