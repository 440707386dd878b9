#include "scene/camera/subjects.h"

#include "scene/plan/overlays.h"

#define BALL_MARGIN 12.0
#define TIP_MARGIN 10.0
#define FREEZE_MARGIN 44.0
#define LABEL_ROOM 84.0
#define GROUND 68.0 /* shown below a floor, with the scale bar in it */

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

static Rect reach_during(const Panel *panel, Period period)
{
    const Survey *survey = &panel->survey;
    if (period.from <= 0 && is_to_the_end(panel, period)) {
        return survey->reach;
    }
    Rect reach = crowd_reach(panel, period);
    int last = survey_sample_before(survey, period.to);
    for (int sample = survey_sample_before(survey, period.from); sample <= last; sample++) {
        for (int role = 0; role < panel->cast.count; role++) {
            reach =
                rect_include_disc(reach, survey_pose(survey, &panel->cast, sample, role)->position,
                                  panel_ball(panel, panel->cast.balls[role])->radius);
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
    for (int i = 0; in_laboratory(panel) && i < scenario->model.walls.count; i++) {
        if (scenario->model.walls.items[i].kind == WALL_FLOOR) {
            subject->grounded = panel->survey.moves_in_y;
            Vec2 below = vec2(rect_center(reach).x, scenario->model.walls.items[i].from.y);
            ARRAY_PUSH(&subject->landmarks,
                       (Landmark){within_sight(reach, below), .offset = {0, GROUND}});
        }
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

static void add_label_room(Subject *subject, Vec2 position, double radius, Lanes lanes)
{
    Vec2 rim = vec2_sub(position, flipped(lanes.side, radius));
    ARRAY_PUSH(&subject->landmarks, (Landmark){rim, .offset = vec2_scale(lanes.side, -LABEL_ROOM)});
}

static void add_pose(Subject *subject, const Film *film, const Panel *panel, int role,
                     const Pose *pose)
{
    const Ball *ball = panel_ball(panel, panel->cast.balls[role]);
    ARRAY_PUSH(&subject->landmarks,
               (Landmark){pose->position, ball->radius,
                          .margin = stage_is_box(film, panel) ? 0 : BALL_MARGIN});
    for (Show kind = SHOW_VELOCITY; kind <= SHOW_MOMENTUM; kind <<= 1) {
        if (!(film->show & kind)) {
            continue;
        }
        Vec2 arrow = arrow_vector(film, kind, ball, pose->velocity);
        if (panel->has_lanes) {
            add_lane_arrow(subject, pose->position, lanes_of_panel(panel),
                           lane_distance(film, panel->lanes[role], kind), arrow, TIP_MARGIN);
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
    if (panel->has_lanes && film->show & SHOW_LABELS) {
        add_label_room(subject, pose->position, ball->radius, lanes_of_panel(panel));
    }
}

/* Takes about `most` poses, with those at both ends. */
static void add_poses(Subject *subject, const Film *film, const Panel *panel, Period period,
                      int most)
{
    const Survey *survey = &panel->survey;
    int first = survey_sample_before(survey, period.from);
    int last = survey_sample_before(survey, period.to);
    int stride = 1 + (last - first + 1) * panel->cast.count / most;
    for (int sample = last; sample > first - stride; sample -= stride) {
        for (int role = 0; role < panel->cast.count; role++) {
            add_pose(subject, film, panel, role,
                     survey_pose(survey, &panel->cast, sample > first ? sample : first, role));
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
    add_poses(subject, film, panel, period, POSES_IN_PASSAGE * panel->cast.count);
}

void subject_balance(Subject *subject, const Panel *panel)
{
    /* Walls show plainly enough where the balls cannot go. */
    if (panel->scenario->model.has_box ||
        (!panel->survey.first_kick.mutual && !subject->grounded)) {
        return;
    }
    Vec2 pivot = in_laboratory(panel) ? panel->survey.first_kick.point : vec2(0, 0);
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
        int lane = panel->has_lanes ? panel->lanes[cast_find(&panel->cast, frozen->ball)]
                                    : lane_in_freeze(freeze, frozen->ball);
        add_lane_arrow(subject, frozen->position, lanes, lane_distance(film, lane, kind), arrow,
                       FREEZE_MARGIN / 2);
        add_label_room(subject, frozen->position, panel_ball(panel, frozen->ball)->radius, lanes);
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
        ARRAY_PUSH(&subject->landmarks,
                   (Landmark){frozen->position, panel_ball(panel, frozen->ball)->radius,
                              .margin = margin});
        add_frozen_velocity(subject, film, panel, freeze, frozen, frozen->before);
        add_frozen_velocity(subject, film, panel, freeze, frozen, frozen->after);
    }
    for (int i = 0; film->show & SHOW_IMPULSE && i < freeze->contact_count; i++) {
        const Kick *kick = &freeze->contacts[i].kick;
        for (int sign = 1; sign >= (kick->mutual ? -1 : 1); sign -= 2) {
            Vec2 arrow = vec2_scale(arrow_of_impulse(film, kick->impulse), sign);
            ARRAY_PUSH(&subject->landmarks,
                       (Landmark){kick->point, .offset = arrow, .margin = FREEZE_MARGIN});
        }
    }
}
