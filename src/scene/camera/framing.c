#include "scene/camera/framing.h"

#include "base/maths.h"
#include "scene/plan/overlays.h"
#include "scene/stage/arrows.h"
#include "scene/stage/silhouette.h"

#define BALL_MARGIN 12.0
#define TIP_MARGIN 10.0
#define FREEZE_MARGIN 44.0
#define LABEL_ROOM 100.0
#define LABEL_HALF_HEIGHT 36.0
#define MARKED_GROUND 125.0 /* with the length of a skid or a squeeze in it too */
#define FORCE_ROOM 150.0
#define WAY_ON 0.5 /* of the approach */
#define SPIN_ROOM 80.0
#define RISE_ROOM 130.0
#define PUSHER_ROOM 150.0
#define ANCHOR_MARGIN 40.0
#define GROUND 68.0 /* shown below a floor, with the scale bar in it */

#define EDGE 22.0        /* kept free all round */
#define LEAST_SHARE 0.25 /* of the stage, that the world keeps however long the arrows are */

enum {
    POSES_FRAMED = 2000,
    POSES_IN_PASSAGE = 12 /* of each ball */
};

static bool in_laboratory(const Panel *panel)
{
    return panel->scenario->presentation.video.frame == FRAME_LAB;
}

static bool is_to_the_end(const Panel *panel, Period period)
{
    return period.to >= panel->scenario->model.duration;
}

/* A crowd is framed either throughout, or up to the first impact for a question. */
static Rect crowd_reach(const Panel *panel, Period period)
{
    return is_to_the_end(panel, period) || panel->survey.collisions == 0
               ? panel->survey.crowd_reach
               : panel->survey.early_crowd_reach;
}

static bool is_framed(const Panel *panel, int sample, int slot)
{
    return panel->survey.samples.items[sample].time <= panel->framed_until[slot];
}

static bool frames_all(const Panel *panel)
{
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        if (panel->framed_until[slot] < INFINITY) {
            return false;
        }
    }
    return true;
}

/* Half the size of the box that holds it. */
static Vec2 half_extent(const Ball *ball, const Pose *pose)
{
    if (ball->shape == SHAPE_ROD) {
        Vec2 along = maths_direction(ball->angle + pose->angle);
        return vec2(fabs(along.x) * ball->length / 2, fabs(along.y) * ball->length / 2);
    }
    return ball_is_box(ball) ? vec2(ball->length / 2, ball->height / 2)
                             : vec2(ball->radius, ball->radius);
}

static void add_body(Subject *subject, const Ball *ball, const Pose *pose, double margin)
{
    if (ball->shape == SHAPE_BALL || ball->shape == SHAPE_POINT) {
        ARRAY_PUSH(&subject->landmarks, (Landmark){pose->position, ball->radius, .margin = margin});
        return;
    }
    Vec2 half = half_extent(ball, pose);
    for (int corner = 0; corner < 4; corner++) {
        Vec2 offset = vec2(corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y);
        ARRAY_PUSH(&subject->landmarks,
                   (Landmark){vec2_add(pose->position, offset), .margin = margin});
    }
}

static Rect reach_during(const Panel *panel, Period period)
{
    const Survey *survey = &panel->survey;
    if (period.from <= 0 && is_to_the_end(panel, period) && frames_all(panel) &&
        !panel->scenario->model.in_pieces) {
        return survey->reach;
    }
    Rect reach = crowd_reach(panel, period);
    int last = survey_sample_before(survey, period.to);
    for (int sample = survey_sample_before(survey, period.from); sample <= last; sample++) {
        for (int slot = 0; slot < panel->tracked.count; slot++) {
            const Pose *pose = survey_pose(survey, &panel->tracked, sample, slot);
            Vec2 half = half_extent(panel_ball(panel, panel->tracked.balls[slot]), pose);
            reach = is_framed(panel, sample, slot)
                        ? rect_union(reach, rect_around(pose->position, half))
                        : reach;
        }
    }
    /* A crowd that collides at the very start has no earlier reach. */
    return rect_width(reach) >= 0 ? reach : survey->reach;
}

/* A wall may be typed far longer than matters, to stand for an endless one. */
static Vec2 within_sight(Rect reach, Vec2 point)
{
    Rect sight = rect_grow(reach, greater(rect_width(reach), rect_height(reach)) / 2);
    return vec2(clamp(point.x, sight.min.x, sight.max.x), clamp(point.y, sight.min.y, sight.max.y));
}

static void add_floor(Subject *subject, const Panel *panel, Rect reach)
{
    const Scenario *scenario = panel->scenario;
    bool has_marks = scenario->model.springs.count > 0 || panel->survey.top_totals.heat > 0;
    double ground = has_marks ? MARKED_GROUND : GROUND;
    for (int i = 0; in_laboratory(panel) && i < scenario->model.walls.count; i++) {
        if (scenario->model.walls.items[i].kind == WALL_FLOOR) {
            subject->grounded = panel->survey.moves_in_y;
            Vec2 below = vec2(rect_center(reach).x, scenario->model.walls.items[i].from.y);
            ARRAY_PUSH(&subject->landmarks,
                       (Landmark){vec2(below.x, within_sight(panel->survey.reach, below).y),
                                  .offset = {0, ground}});
        }
    }
}

/* What pushes is drawn behind the ball. */
static void add_pusher(Subject *subject, const Panel *panel, const Hit *hit, Vec2 position)
{
    if (hit->kind == IMPACT_PUSH) {
        Vec2 back = vec2_scale(vec2_unit(hit->impulse), -1);
        Vec2 rim = vec2_add_scaled(position, back, panel_ball(panel, hit->ball)->radius);
        ARRAY_PUSH(&subject->landmarks, (Landmark){rim, .offset = flipped(back, PUSHER_ROOM)});
    }
}

static void add_apparatus(Subject *subject, const Panel *panel, Rect reach)
{
    const Model *model = &panel->scenario->model;
    for (int i = 0; i < model->strings.count; i++) {
        ARRAY_PUSH(&subject->landmarks,
                   (Landmark){model->strings.items[i].from, .margin = ANCHOR_MARGIN});
    }
    /* The height of a swing is marked beside it. */
    for (int side = -1; model->strings.count > 0 && side <= 1; side += 2) {
        Vec2 edge = vec2(side < 0 ? reach.min.x : reach.max.x, rect_center(reach).y);
        ARRAY_PUSH(&subject->landmarks, (Landmark){edge, .offset = {side * RISE_ROOM, 0}});
    }
    for (int i = 0; i < model->springs.count; i++) {
        ARRAY_PUSH(&subject->landmarks,
                   (Landmark){model->springs.items[i].from, .margin = ANCHOR_MARGIN});
    }
    for (int i = 0; i < panel->survey.freezes.count; i++) {
        const Freeze *freeze = &panel->survey.freezes.items[i];
        add_pusher(subject, panel, &freeze->contacts[0].hit, freeze->balls[0].position);
        add_pusher(subject, panel, &freeze->contacts[0].hit, freeze->balls[0].position_after);
    }
}

/* Only in the laboratory's frame do these stand still. */
static void add_fixtures(Subject *subject, const Panel *panel, Rect reach)
{
    const Scenario *scenario = panel->scenario;
    if (scenario->model.has_box) {
        subject->area = rect_union(subject->area, scenario->model.box);
    }
    add_floor(subject, panel, reach);
    add_apparatus(subject, panel, reach);
    for (int i = 0; i < scenario->model.walls.count; i++) {
        const Wall *wall = &scenario->model.walls.items[i];
        for (int step = 0; wall->kind == WALL_SEGMENT && step <= 8; step++) {
            Vec2 point = within_sight(reach, vec2_lerp(wall->from, wall->to, step / 8.0));
            ARRAY_PUSH(&subject->landmarks, (Landmark){point, .margin = 6});
        }
    }
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        if (ball->fixed) {
            ARRAY_PUSH(&subject->landmarks, (Landmark){ball->position, .radius = ball->radius});
        }
    }
}

Rect subject_action(const Panel *panel, Period period)
{
    Subject subject = {.area = reach_during(panel, period)};
    if (in_laboratory(panel)) {
        add_fixtures(&subject, panel, subject.area);
    }
    for (int i = 0; i < subject.landmarks.count; i++) {
        subject.area = rect_include_disc(subject.area, subject.landmarks.items[i].position,
                                         subject.landmarks.items[i].radius);
    }
    ARRAY_FREE(&subject.landmarks);
    return subject.area;
}

/* Of an arrow in a lane: both ends count. */
static void add_lane_arrow(Subject *subject, Vec2 position, Lanes lanes, double distance,
                           Vec2 arrow, double margin)
{
    Vec2 beside = vec2_add(position, flipped(lanes.side, lanes.radius));
    Vec2 tail = vec2_scale(lanes.side, distance);
    ARRAY_PUSH(&subject->landmarks, (Landmark){beside, .offset = tail, .margin = margin});
    ARRAY_PUSH(&subject->landmarks,
               (Landmark){beside, .offset = vec2_add(tail, arrow), .margin = margin});
}

static void add_label_room(Subject *subject, Vec2 position, const Ball *ball, Lanes lanes,
                           double room, double half_width)
{
    Vec2 rim = vec2_sub(position, flipped(lanes.side, ball_reach(ball, flipped(lanes.side, 1))));
    Vec2 middle = vec2_scale(lanes.side, LABEL_HALF_HEIGHT - room);
    double aside = greater(half_width - LABEL_HALF_HEIGHT, 0);
    for (int step = -2; step <= 2; step++) {
        ARRAY_PUSH(&subject->landmarks,
                   (Landmark){rim, .offset = {middle.x + step * aside / 2, middle.y},
                              .margin = LABEL_HALF_HEIGHT});
    }
}

static void add_pose(Subject *subject, const Film *film, const Panel *panel, int slot,
                     const Pose *pose)
{
    const Ball *ball = panel_ball(panel, panel->tracked.balls[slot]);
    add_body(subject, ball, pose, stage_is_box(film, panel) ? 0 : BALL_MARGIN);
    for (Show kind = SHOW_VELOCITY; kind <= SHOW_MOMENTUM; kind <<= 1) {
        if (!(film->show & kind)) {
            continue;
        }
        Vec2 arrow = arrow_vector(film, kind, ball, pose->velocity);
        if (panel->has_lanes) {
            add_lane_arrow(subject, pose->position, lanes_of_panel(panel),
                           lane_distance(film, panel->lanes[slot], kind), arrow, TIP_MARGIN);
        } else {
            if (panel_may_have_names_inside(film, panel)) {
                arrow = vec2_add(arrow, arrow_clear_of_name(arrow));
            }
            ARRAY_PUSH(&subject->landmarks,
                       (Landmark){pose->position, .offset = arrow,
                                  .margin = stage_is_box(film, panel) ? TIP_MARGIN - OVERHANG
                                                                      : TIP_MARGIN});
        }
    }
    bool is_pushed_along =
        panel->survey.on_one_line && panel->survey.pulses.count > 0 && !panel->survey.moves_in_y;
    if ((panel->has_lanes || is_pushed_along) && film->show & SHOW_LABELS) {
        add_label_room(subject, pose->position, ball, lanes_of_panel(panel), LABEL_ROOM,
                       panel->label_reach);
    }
}

/* Takes about `most` poses, with those at both ends. */
static void add_poses(Subject *subject, const Film *film, const Panel *panel, Period period,
                      int most)
{
    const Survey *survey = &panel->survey;
    int first = survey_sample_before(survey, period.from);
    int last = survey_sample_before(survey, period.to);
    int stride = 1 + (last - first + 1) * panel->tracked.count / most;
    for (int sample = last; sample > first - stride; sample -= stride) {
        for (int slot = 0; slot < panel->tracked.count; slot++) {
            int taken = sample > first ? sample : first;
            if (is_framed(panel, taken, slot)) {
                add_pose(subject, film, panel, slot,
                         survey_pose(survey, &panel->tracked, taken, slot));
            }
        }
    }
}

void subject_add_run(Subject *subject, const Film *film, const Panel *panel, Period period)
{
    if (in_laboratory(panel)) {
        add_fixtures(subject, panel, reach_during(panel, period));
    }
    subject->area = rect_union(subject->area, crowd_reach(panel, period));
    add_poses(subject, film, panel, period, POSES_FRAMED);
}

void subject_add_passage(Subject *subject, const Film *film, const Panel *panel, Period period)
{
    add_floor(subject, panel, reach_during(panel, period));
    add_poses(subject, film, panel, period, POSES_IN_PASSAGE * panel->tracked.count);
}

void subject_leave_way_on(Subject *subject, const Panel *panel)
{
    const Tracked *tracked = &panel->tracked;
    if (panel->scenario->model.has_box || tracked->count == 0) {
        return;
    }
    double middle = 0;
    for (int slot = 0; slot < tracked->count; slot++) {
        middle += survey_pose(&panel->survey, tracked, panel->survey.samples.count - 1, slot)
                      ->position.x /
                  tracked->count;
    }
    for (int i = subject->landmarks.count - 1; i >= 0; i--) {
        Landmark image = subject->landmarks.items[i];
        image.position.x = middle - WAY_ON * (image.position.x - middle);
        ARRAY_PUSH(&subject->landmarks, image);
    }
}

void subject_balance(Subject *subject, const Panel *panel)
{
    /* Walls show plainly enough where the balls cannot go. */
    if (panel->scenario->model.has_box || (!panel->survey.first_hit.mutual && !subject->grounded)) {
        return;
    }
    Vec2 pivot = in_laboratory(panel) ? panel->survey.first_hit.point : vec2(0, 0);
    for (int i = subject->landmarks.count - 1; i >= 0; i--) {
        Landmark image = subject->landmarks.items[i];
        image.position.x = 2 * pivot.x - image.position.x;
        image.offset.x = -image.offset.x;
        if (!subject->grounded && panel->survey.moves_in_y) {
            image.position.y = 2 * pivot.y - image.position.y;
            image.offset.y = -image.offset.y;
        }
        ARRAY_PUSH(&subject->landmarks, image);
    }
}

static void add_frozen_velocity(Subject *subject, const Film *film, const Panel *panel,
                                const Freeze *freeze, const FrozenBall *frozen, Vec2 velocity)
{
    Show kind = arrow_main_kind(film);
    Vec2 arrow = arrow_vector(film, kind, panel_ball(panel, frozen->ball), velocity);
    if (panel->has_lanes || freeze_has_lanes(freeze)) {
        Lanes lanes = panel->has_lanes ? lanes_of_panel(panel) : lanes_of_freeze(panel, freeze);
        int lane = panel->has_lanes ? panel->lanes[tracked_find(&panel->tracked, frozen->ball)]
                                    : lane_in_freeze(freeze, frozen->ball);
        add_lane_arrow(subject, frozen->position, lanes, lane_distance(film, lane, kind), arrow,
                       FREEZE_MARGIN / 2);
        add_label_room(subject, frozen->position, panel_ball(panel, frozen->ball), lanes,
                       freeze->lasts ? FORCE_ROOM : LABEL_ROOM, 0);
        return;
    }
    Phrase reading =
        arrow_reading(film, kind, panel_ball(panel, frozen->ball), vec2_length(velocity));
    double half_reading = fonts_text_width(film->fonts, reading.text, plain_text(32)) / 2;
    for (int side = -1; side <= 1; side += 2) {
        ARRAY_PUSH(
            &subject->landmarks,
            (Landmark){frozen->position, .offset = {arrow.x + side * half_reading, arrow.y}});
    }
    Vec2 normal = flipped(frozen->normal, 1);
    Vec2 along = vec2_scale(normal, vec2_dot(arrow, normal));
    Vec2 tips[] = {arrow, along, vec2_sub(arrow, along)};
    for (int i = 0; i < COUNT_OF(tips); i++) {
        ARRAY_PUSH(&subject->landmarks, (Landmark){frozen->position, .offset = tips[i],
                                                   .margin = i == 0 ? FREEZE_MARGIN : TIP_MARGIN});
    }
}

void subject_add_freeze(Subject *subject, const Film *film, const Panel *panel,
                        const Freeze *freeze)
{
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *frozen = &freeze->balls[i];
        double margin = freeze->head_on ? BALL_MARGIN : FREEZE_MARGIN;
        FrozenBall moved = *frozen;
        moved.position = frozen->position_after;
        const Ball *ball = panel_ball(panel, frozen->ball);
        add_body(subject, ball, &(Pose){frozen->position, .angle = frozen->angle}, margin);
        add_body(subject, ball, &(Pose){moved.position, .angle = frozen->angle}, margin);
        add_frozen_velocity(subject, film, panel, freeze, frozen, frozen->before);
        add_frozen_velocity(subject, film, panel, freeze, &moved, frozen->after);
    }
    add_pusher(subject, panel, &freeze->contacts[0].hit, freeze->balls[0].position);
    add_pusher(subject, panel, &freeze->contacts[0].hit, freeze->balls[0].position_after);
    const Hit *first = &freeze->contacts[0].hit;
    if (in_laboratory(panel) && first->wall >= 0 &&
        panel->scenario->model.walls.items[first->wall].kind == WALL_FLOOR) {
        subject->grounded = true;
        ARRAY_PUSH(&subject->landmarks,
                   (Landmark){vec2_add_scaled(first->point, first->normal, first->squash),
                              .offset = {0, 2 * GROUND}});
    }
    if (freeze->turns) {
        ARRAY_PUSH(&subject->landmarks, (Landmark){freeze->axis, .margin = SPIN_ROOM});
    }
    for (int i = 0; film->show & SHOW_IMPULSE && i < freeze->contact_count; i++) {
        const Hit *hit = &freeze->contacts[i].hit;
        for (int sign = 1; sign >= (hit->mutual ? -1 : 1); sign -= 2) {
            Vec2 arrow = vec2_scale(arrow_of_impulse(film, hit->impulse), sign);
            ARRAY_PUSH(&subject->landmarks,
                       (Landmark){hit->point, .offset = arrow, .margin = FREEZE_MARGIN});
        }
    }
}

enum {
    STRIP_PARTS = 4
};

/* One end of the subject along an axis: metres * scale + points. */
typedef struct {
    double metres, points;
} Extreme;

static double along(Vec2 vector, int axis)
{
    return axis == 0 ? vector.x : vector.y;
}

/* The farthest that the subject goes along the world's `axis`, in the direction of `sign`. */
static Extreme extreme(const Subject *subject, int axis, double sign, double scale)
{
    Extreme best = {sign * along(sign > 0 ? subject->area.max : subject->area.min, axis), 0};
    for (int i = 0; i < subject->landmarks.count; i++) {
        const Landmark *mark = &subject->landmarks.items[i];
        Extreme end = {sign * along(mark->position, axis) + mark->radius,
                       sign * along(flipped(mark->offset, 1), axis) + mark->margin};
        if (end.metres * scale + end.points > best.metres * scale + best.points) {
            best = end;
        }
    }
    return best;
}

/* The span is convex and piecewise linear in the scale, so Newton's method ends in a few steps. */
static double scale_to_span(const Subject *subject, int axis, double room, double scale)
{
    double floor_scale = 0;
    for (int step = 0; step < 8; step++) {
        Extreme high = extreme(subject, axis, 1, scale);
        Extreme low = extreme(subject, axis, -1, scale);
        double metres = high.metres + low.metres;
        double points = high.points + low.points;
        if (metres <= 0 || metres * scale + points <= room + 0.5) {
            break;
        }
        floor_scale = step == 0 ? lesser(scale, LEAST_SHARE * room / metres) : floor_scale;
        scale = greater((room - points) / metres, floor_scale);
    }
    return scale;
}

static double middle(const Subject *subject, int axis, double scale)
{
    Extreme high = extreme(subject, axis, 1, scale);
    Extreme low = extreme(subject, axis, -1, scale);
    return (high.metres - low.metres + (high.points - low.points) / scale) / 2;
}

static double span(const Subject *subject, int axis, double scale)
{
    Extreme high = extreme(subject, axis, 1, scale);
    Extreme low = extreme(subject, axis, -1, scale);
    return (high.metres + low.metres) * scale + high.points + low.points;
}

static double toward_zero(double value, double step)
{
    return value - clamp(value, -greater(step, 0), greater(step, 0));
}

static Camera fit_into(const Subject *subject, Rect room, Rect stage)
{
    double scale =
        scale_to_span(subject, 0, greater(rect_width(room), EDGE), subject->largest_scale);
    scale = scale_to_span(subject, 1, greater(rect_height(room), EDGE), scale);

    Vec2 center = vec2(middle(subject, 0, scale), middle(subject, 1, scale));
    Vec2 slack = vec2(rect_width(room) - span(subject, 0, scale),
                      rect_height(room) - span(subject, 1, scale));
    Vec2 off_center = vec2_sub(rect_center(stage), rect_center(room));
    if (subject->earlier) {
        center = vec2_add(center, flipped(off_center, 1 / scale));
        Vec2 move = vec2_sub(center, subject->earlier->center);
        move = vec2(toward_zero(move.x, slack.x / 2 / scale),
                    toward_zero(move.y, slack.y / 2 / scale));
        return (Camera){.center = vec2_add(subject->earlier->center, move), .scale = scale};
    }
    /* As near to the middle of the stage as the room allows. */
    off_center = vec2(toward_zero(off_center.x, slack.x / 2),
                      subject->grounded ? off_center.y - greater(slack.y / 2, 0)
                                        : toward_zero(off_center.y, slack.y / 2));
    return (Camera){.center = vec2_add(center, flipped(off_center, 1 / scale)), .scale = scale};
}

static Rect area_on_stage(const Subject *subject, Camera camera, Rect stage)
{
    Rect area = rect_include(rect_empty(), camera_project(camera, stage, subject->area.min));
    return rect_include(area, camera_project(camera, stage, subject->area.max));
}

static Rect landmark_box(const Landmark *mark, Camera camera, Rect stage)
{
    double reach = mark->radius * camera.scale + mark->margin;
    return rect_around(vec2_add(camera_project(camera, stage, mark->position), mark->offset),
                       vec2(reach, reach));
}

static bool has_area(const Subject *subject)
{
    return rect_width(subject->area) >= 0;
}

static bool covers(const Subject *subject, Camera camera, Rect stage, Rect box)
{
    for (int i = 0; i < subject->landmarks.count; i++) {
        if (rect_overlaps(box, landmark_box(&subject->landmarks.items[i], camera, stage))) {
            return true;
        }
    }
    return has_area(subject) &&
           rect_overlaps(rect_grow(box, 9), area_on_stage(subject, camera, stage));
}

/* The room without the column or the row in which a corner's box stands. */
static Rect without_strip(Rect room, Rect stage, Rect box, int axis)
{
    bool at_start = along(rect_center(box), axis) < along(rect_center(stage), axis);
    Rect kept = rect_grow(box, 10);
    if (axis == 0) {
        room.min.x = at_start ? greater(room.min.x, kept.max.x) : room.min.x;
        room.max.x = at_start ? room.max.x : lesser(room.max.x, kept.min.x);
    } else {
        room.min.y = at_start ? greater(room.min.y, kept.max.y) : room.min.y;
        room.max.y = at_start ? room.max.y : lesser(room.max.y, kept.min.y);
    }
    return room;
}

/* Takes no more of the strip than it must: often only an arrow reaches into it, far from the box.
 */
static Rect make_way(const Subject *subject, Rect room, Rect stage, Rect box, int axis)
{
    Rect clear = without_strip(room, stage, box, axis);
    for (int part = 1; subject->fills_stage && part < STRIP_PARTS; part++) {
        double share = (double)part / STRIP_PARTS;
        Rect trial = {vec2_lerp(room.min, clear.min, share), vec2_lerp(room.max, clear.max, share)};
        if (!covers(subject, fit_into(subject, trial, stage), stage, box)) {
            return trial;
        }
    }
    return clear;
}

Camera framing_fit(const Subject *subject, Rect stage, const Hud *hud)
{
    Rect room = rect_grow(stage, subject->fills_stage ? -5 : -EDGE);
    Camera camera = fit_into(subject, room, stage);
    /* Stepping out from under one box may lead under another. */
    for (int step = 0; step < 2 * hud->count; step++) {
        Rect box = hud->boxes[step % hud->count];
        if (covers(subject, camera, stage, box)) {
            Rect narrower = make_way(subject, room, stage, box, 0);
            Rect lower = make_way(subject, room, stage, box, 1);
            Camera in_narrower = fit_into(subject, narrower, stage);
            Camera in_lower = fit_into(subject, lower, stage);
            bool narrow = in_narrower.scale > in_lower.scale ||
                          (in_narrower.scale == in_lower.scale &&
                           rect_width(narrower) > 2 * rect_height(lower));
            /* Arrows and labels may be too long for one of the two at any scale. */
            bool narrower_fails = covers(subject, in_narrower, stage, box);
            narrow =
                narrower_fails == covers(subject, in_lower, stage, box) ? narrow : !narrower_fails;
            room = narrow ? narrower : lower;
            camera = narrow ? in_narrower : in_lower;
        }
    }
    return camera;
}

bool framing_holds(const Subject *subject, Camera camera, Rect stage, const Hud *hud)
{
    for (int i = 0; i < subject->landmarks.count; i++) {
        if (rect_gap_inside(stage, landmark_box(&subject->landmarks.items[i], camera, stage)) < 0) {
            return false;
        }
    }
    for (int i = 0; i < hud->count; i++) {
        if (covers(subject, camera, stage, hud->boxes[i])) {
            return false;
        }
    }
    return true;
}
