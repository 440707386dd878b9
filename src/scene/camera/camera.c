#include "scene/camera/camera.h"

#include "scene/camera/framing.h"
#include "scene/plan/overlays.h"
#include "scene/stage/arrows.h"

/* Video seconds. */
#define AROUND_IMPACTS 0.8 /* over three steps, so that the camera is still at every impact */

#define WIDEST_VIEW 45.0 /* radii of the largest ball: in a wider view it is hard to watch */
#define WORTHWHILE_GAIN 1.5

/* Radii in points. */
#define LARGEST_BALL 110.0
#define CLOSE_UP_BALL 124.0
#define LEAST_CLOSE_UP_BALL 48.0
#define BALL_TO_HOLD_NAME 24.0

#define MASS_WIDTH 140.0 /* about, in a label */
#define WORTHWHILE_ZOOM 1.3

/* In radii of the largest ball, for a stage about twice as wide as it is high. */
static double view_width(const Panel *panel, Period period)
{
    Rect action = subject_action(panel, period);
    /* A camera that followed a fall would make the ball seem to hover. */
    bool has_floor = false;
    for (int i = 0; i < panel->scenario->model.walls.count; i++) {
        has_floor |= panel->scenario->model.walls.items[i].kind == WALL_FLOOR;
    }
    return greater(rect_width(action), has_floor ? 0 : 2 * rect_height(action)) / panel_size(panel);
}

Period camera_focus(const Film *film, double end)
{
    Period whole = {0, end};
    if (film->video->has_view || film->kind == FILM_STROBE || film->first_impact == INFINITY ||
        timeline_is_paced(&film->timeline)) {
        return whole;
    }
    double margin = AROUND_IMPACTS / KEYFRAME_STEP * keyframe_interval(film);
    Period impacts = {greater(film->first_impact - margin, 0), 0};
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        if (panel->scenario->model.has_box || panel->scenario->model.in_pieces ||
            tracked_has_crowd(&panel->tracked) || panel->tracked.count == 0) {
            return whole;
        }
        impacts.to = clamp(panel->survey.last_impact + margin, impacts.to, end);
    }
    double wide = 0;
    double close = 0;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        wide = greater(wide, view_width(panel, whole));
        close = greater(close, view_width(panel, impacts));
    }
    return wide > WIDEST_VIEW && wide > WORTHWHILE_GAIN * close ? impacts : whole;
}

/* Panels in one frame of reference get one view. */
static Camera follow(const Film *film, const Panel *panel, Period period, const Camera *earlier)
{
    Subject subject = {.area = rect_empty(), .largest_scale = earlier->scale, .earlier = earlier};
    for (int i = 0; i < film->panel_count; i++) {
        if (film->panels[i].scenario->presentation.video.frame ==
            panel->scenario->presentation.video.frame) {
            subject_add_passage(&subject, film, &film->panels[i], period);
        }
    }
    Hud hud = hud_boxes(film, panel, false);
    Camera camera = framing_fit(&subject, panel->stage, &hud);
    ARRAY_FREE(&subject.landmarks);
    return camera;
}

/* Works outwards from the focus, forwards or backwards in time. All panels keep one scale. */
static void extend_keyframes(Film *film, int from, int direction, double end)
{
    double step = keyframe_interval(film);
    for (int key = from + direction; key >= 0 && key < film->panels[0].keyframes.count;
         key += direction) {
        Period period = {greater((key - 1.5) * step, 0), lesser((key + 1.5) * step, end)};
        bool at_home = period.from >= film->focus.from && period.to <= film->focus.to;
        double scale = INFINITY;
        for (Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
            const Camera *earlier = &panel->keyframes.items[key - direction];
            panel->keyframes.items[key] =
                at_home ? panel->home : follow(film, panel, period, earlier);
            scale = lesser(scale, panel->keyframes.items[key].scale);
        }
        for (Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
            panel->keyframes.items[key].scale = scale;
            /* The scale bar must fit in the closest view that this camera is blended with. */
            panel->keyframes.items[key].grid =
                hud_grid_step(film, panel, panel->keyframes.items[key - direction].scale);
        }
    }
}

static void plan_keyframes(Film *film, double end)
{
    if (film->focus.from <= 0 && film->focus.to >= end) {
        return;
    }
    double step = keyframe_interval(film);
    for (Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        for (int key = 0; (key - 1.5) * step < end; key++) {
            ARRAY_PUSH(&panel->keyframes, panel->home);
        }
    }
    int anchor = (int)(film->first_impact / step);
    extend_keyframes(film, anchor, 1, end);
    extend_keyframes(film, anchor, -1, end);
}

Vec2 camera_action_size(const Film *film)
{
    Vec2 size = vec2(0, 0);
    for (int i = 0; i < film->panel_count; i++) {
        Rect action = film->video->has_view ? film->video->view
                                            : subject_action(&film->panels[i], film->focus);
        size = vec2(greater(size.x, rect_width(action)), greater(size.y, rect_height(action)));
    }
    return size;
}

/* How many times larger than a ball it may be drawn. Rods and roundabouts are the scenery of their
 * scenes, and a box fills little of its circle. */
static double size_allowance(const Ball *ball)
{
    return ball->shape == SHAPE_ROD || ball->pivot != PIVOT_NONE ? 3 : ball_is_box(ball) ? 1.7 : 1;
}

static double closest_scale(const Panel *panel)
{
    const Model *model = &panel->scenario->model;
    double scale = INFINITY;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];

        scale = ball->radius > 0 ? lesser(scale, size_allowance(ball) * LARGEST_BALL / ball->radius)
                                 : scale;
    }
    return scale < INFINITY ? scale : LARGEST_BALL / panel_size(panel);
}

static Camera typed_camera(Rect view, Rect stage)
{
    return (Camera){.center = rect_center(view),
                    .scale = lesser(rect_width(stage) / rect_width(view),
                                    rect_height(stage) / rect_height(view))};
}

/* Panels in one frame of reference get one view, so that they can be compared at a glance. */
static Camera fit_home(const Film *film, const Panel *panel, double largest_scale)
{
    if (film->video->has_view) {
        return typed_camera(film->video->view, panel->stage);
    }
    Subject subject = {.area = rect_empty(),
                       .largest_scale = largest_scale,
                       .fills_stage = stage_is_box(film, panel)};
    const Panel *first = NULL;
    for (int i = 0; i < film->panel_count; i++) {
        if (film->panels[i].scenario->presentation.video.frame ==
            panel->scenario->presentation.video.frame) {
            subject_add_run(&subject, film, &film->panels[i], film->focus);
            first = first ? first : &film->panels[i];
        }
    }
    first = first ? first : panel;
    if (film->kind == FILM_QUIZ) {
        subject_leave_way_on(&subject, first);
    } else if (film->hides_outcome && film->focus.to <= film->first_impact) {
        subject_balance(&subject, first);
    }
    Hud hud = hud_boxes(film, first, false);
    Camera camera = first == panel ? framing_fit(&subject, panel->stage, &hud) : first->home;
    ARRAY_FREE(&subject.landmarks);
    return camera;
}

/* Returns the scale, which all panels share. */
static double fit_homes(Film *film)
{
    const Panel *first = &film->panels[0];
    double scale = (first->scenario->model.has_box ? 4 : 1) * closest_scale(first);
    for (int pass = 0; pass < (film->panel_count > 1 ? 2 : 1); pass++) {
        for (int i = 0; i < film->panel_count; i++) {
            film->panels[i].home = fit_home(film, &film->panels[i], scale);
            scale = lesser(scale, film->panels[i].home.scale);
        }
    }
    return scale;
}

static double wished_arrow_length(const Film *film)
{
    const Panel *panel = &film->panels[0];
    double width = rect_width(panel->stage);
    double height = rect_height(panel->stage);
    double room = lesser(width, height);
    if (panel->survey.on_one_line) {
        room =
            0.7 * rect_ray_length(panel->stage, rect_center(panel->stage), panel->survey.line) * 2;
    }
    if (!panel_has_at_most(panel, TRACKED_LIMIT) && film->timeline.pause == 0) {
        return clamp(2 * sqrt(width * height / panel->tracked.moving_count), 14, 110);
    }
    /* Under gravity the longest arrow is far from typical, and points into the floor. */
    bool falls = panel_has_potential(panel);
    bool few = panel_has_at_most(panel, FEW_BALLS);
    bool freezes = film->timeline.pause > 0;
    if (freezes && few && !falls && !panel->survey.on_one_line) {
        return lesser(0.46 * room, 360);
    }
    return lesser(room * (freezes || (few && !falls) ? 0.36 : falls ? 0.24 : 0.17), 300);
}

/* Arrows are as long as they can be without shrinking the scene much to make room for them. */
static double fit_with_arrows(Film *film)
{
    double wished = wished_arrow_length(film);
    film->longest_arrow = 0;
    double bare_scale = fit_homes(film);
    /* A freeze is about its arrows, and a box about its balls. */
    double least_share = film->timeline.pause > 0           ? 0.6
                         : stage_is_box(film, film->panels) ? 0.86
                                                            : 0.8;
    double scale = 0;
    for (int tenths = 10; tenths >= 6 && scale < least_share * bare_scale; tenths--) {
        film->longest_arrow = wished * tenths / 10;
        scale = fit_homes(film);
    }
    return scale;
}

static double close_up_scale(const Film *film, const Panel *panel, const Freeze *freeze)
{
    double radius = 0;
    double arrow = 0;
    for (int i = 0; i < freeze->ball_count; i++) {
        const FrozenBall *frozen = &freeze->balls[i];
        const Ball *ball = panel_ball(panel, frozen->ball);
        radius = greater(radius, ball->radius / size_allowance(ball));
        arrow = greater(
            arrow, vec2_length(arrow_vector(film, arrow_main_kind(film), ball, frozen->before)));
        arrow = greater(
            arrow, vec2_length(arrow_vector(film, arrow_main_kind(film), ball, frozen->after)));
    }
    /* Balls much larger than their arrows would swallow them, unless those run in lanes. */
    double least = panel->has_lanes || freeze->lasts || freeze->turns ? 1.7 * LEAST_CLOSE_UP_BALL
                                                                      : LEAST_CLOSE_UP_BALL;
    double scale = radius > 0 ? clamp(0.36 * arrow, least, CLOSE_UP_BALL) / radius : 0;
    return scale > WORTHWHILE_ZOOM * panel->home.scale ? scale : panel->home.scale;
}

static Camera fit_freeze(const Film *film, const Panel *panel, int hold, double largest_scale)
{
    const Freeze *own = panel->holds[hold].freeze;
    Subject subject = {.area = rect_empty(), .largest_scale = largest_scale};
    for (int i = 0; i < film->panel_count; i++) {
        const Panel *other = &film->panels[i];
        const Freeze *freeze = other->holds[hold].freeze;
        double radius =
            greater(panel_ball(panel, own->balls[0].ball)->radius, 1e-3 * panel_size(panel));
        if (freeze &&
            (vec2_distance(freeze->balls[0].position, own->balls[0].position) < radius / 2 ||
             (own->turns && vec2_distance(freeze->axis, own->axis) < panel_size(panel)))) {
            subject_add_freeze(&subject, film, other, freeze);
        }
    }
    Hud hud = hud_boxes(film, panel, true);
    Camera camera = framing_fit(&subject, panel->stage, &hud);
    if (camera.scale < WORTHWHILE_ZOOM * panel->home.scale &&
        framing_holds(&subject, panel->home, panel->stage, &hud)) {
        camera = panel->home;
    }
    ARRAY_FREE(&subject.landmarks);
    return camera;
}

static void fit_hold(Film *film, int hold)
{
    double scale = 0;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        const Freeze *freeze = panel->holds[hold].freeze;
        scale = freeze ? greater(scale, close_up_scale(film, panel, freeze)) : scale;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < film->panel_count; i++) {
            Panel *panel = &film->panels[i];
            Camera *camera = &panel->holds[hold].camera;
            *camera = panel->home;
            if (panel->holds[hold].freeze) {
                *camera = fit_freeze(film, panel, hold, scale);
                camera->grid = hud_grid_step(film, panel, camera->scale);
                scale = lesser(scale, camera->scale);
            }
        }
    }
}

static bool names_fit_inside(const Film *film, const Panel *panel)
{
    double scale = lesser(camera_running(film, panel, 0).scale,
                          camera_running(film, panel, film->timeline.duration).scale);
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        const Ball *ball = panel_ball(panel, panel->tracked.balls[slot]);
        if (ball->radius * scale < BALL_TO_HOLD_NAME ||
            fonts_text_width(film->fonts, ball->name, bold_text(SMALLEST_TEXT)) > 34) {
            return false;
        }
    }
    return panel_may_have_names_inside(film, panel);
}

static void fit_with_lanes(Film *film)
{
    bool has_arrows = film->show & (SHOW_VELOCITY | SHOW_MOMENTUM) || film->timeline.pause > 0;
    for (int i = 0; i < film->panel_count; i++) {
        Panel *panel = &film->panels[i];
        panel->has_lanes = has_arrows && panel->survey.on_one_line &&
                           (panel->tracked.count > 1 || film->show & SHOW_IMPULSE);
        /* Two that touch have their labels side by side, and force arrows send them further out. */
        double share = panel->survey.pulses.count > 0 ? 1.6 : 0.8;
        for (int slot = 0; panel_has_at_most(panel, FEW_BALLS) && slot < panel->tracked.count;
             slot++) {
            Phrase name = ball_short_name(film, panel_ball(panel, panel->tracked.balls[slot]));
            double width = fonts_text_width(film->fonts, name.text, bold_text(34)) + MASS_WIDTH;
            panel->label_reach =
                clamp(share * width, panel->label_reach, rect_width(panel->stage) / 4);
        }
    }
    double scale = fit_with_arrows(film);
    /* Lanes take room, which shrinks the scene, which may call for more lanes. */
    for (int pass = 0; pass < 2 && film->panels[0].has_lanes; pass++) {
        for (int i = 0; i < film->panel_count; i++) {
            lanes_assign(film, &film->panels[i], scale);
        }
        scale = fit_homes(film);
    }
}

void camera_plan(Film *film)
{
    fit_with_lanes(film);
    /* A question keeps the arrows of its answer, but looks only at the approach. */
    double end =
        lesser(film->hides_outcome ? film->first_impact : INFINITY, film->timeline.duration);
    if (film->hides_outcome) {
        film->focus = camera_focus(film, end);
        fit_homes(film);
    }
    for (int i = 0; i < film->panel_count; i++) {
        Panel *panel = &film->panels[i];
        panel->home.grid = hud_grid_step(film, panel, panel->home.scale);
    }
    plan_keyframes(film, end);
    for (int i = 0; i < film->panel_count; i++) {
        film->panels[i].names_inside = names_fit_inside(film, &film->panels[i]);
    }
    for (int hold = 0; film->timeline.pause > 0 && hold < film->timeline.holds.count; hold++) {
        fit_hold(film, hold);
    }
}
