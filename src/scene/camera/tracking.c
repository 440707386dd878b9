/* A track is a row of cameras at equal steps of time. Each holds the balls for a step and a half
 * either way, and the picture blends the nearest three. The edges of a view blend linearly, so the
 * blend holds whatever all three do. */
#include "scene/camera/tracking.h"

#include "scene/camera/subjects.h"

/* Video seconds. */
#define STEP 0.25
#define AROUND_IMPACTS 0.8 /* over three steps, so that the camera is still at every impact */

#define WIDEST_VIEW 45.0 /* radii of the largest ball: in a wider view it is hard to watch */
#define WORTHWHILE_GAIN 1.5
#define MOST_STEPS 500.0

static double step_length(const Film *film)
{
    return greater(STEP * film->timeline.speed, film->timeline.duration / MOST_STEPS);
}

/* In radii of the largest ball, for a stage about twice as wide as it is high. */
static double view_width(const Panel *panel, Period period)
{
    Rect action = subject_action(panel, period);
    return greater(rect_width(action), 2 * rect_height(action)) / lanes_of_panel(panel).radius;
}

Period tracking_focus(const Film *film, double end)
{
    Period whole = {0, end};
    if (film->video->has_view || film->kind == FILM_STROBE || film->first_impact == INFINITY) {
        return whole;
    }
    double margin = AROUND_IMPACTS / STEP * step_length(film);
    Period impacts = {greater(film->first_impact - margin, 0), 0};
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        if (panel->scenario->model.has_box || cast_has_crowd(&panel->cast) ||
            panel->cast.count == 0) {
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
    Furniture furniture = furniture_boxes(film, panel, false);
    Camera camera = framing_fit(&subject, panel->stage, &furniture);
    ARRAY_FREE(&subject.landmarks);
    return camera;
}

/* Works outwards from the focus, forwards or backwards in time. All panels keep one scale. */
static void extend_tracks(Film *film, int from, int direction, double end)
{
    double step = step_length(film);
    for (int key = from + direction; key >= 0 && key < film->panels[0].track.count;
         key += direction) {
        Period period = {greater((key - 1.5) * step, 0), lesser((key + 1.5) * step, end)};
        bool at_home = period.from >= film->focus.from && period.to <= film->focus.to;
        double scale = INFINITY;
        for (Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
            const Camera *earlier = &panel->track.items[key - direction];
            panel->track.items[key] = at_home ? panel->home : follow(film, panel, period, earlier);
            scale = lesser(scale, panel->track.items[key].scale);
        }
        for (Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
            panel->track.items[key].scale = scale;
            /* The scale bar must fit in the closest view that this camera is blended with. */
            panel->track.items[key].grid =
                furniture_grid_step(film, panel, panel->track.items[key - direction].scale);
        }
    }
}

void tracking_plan(Film *film, double end)
{
    if (film->focus.from <= 0 && film->focus.to >= end) {
        return;
    }
    double step = step_length(film);
    for (Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        for (int key = 0; (key - 1.5) * step < end; key++) {
            ARRAY_PUSH(&panel->track, panel->home);
        }
    }
    int anchor = (int)(film->first_impact / step);
    extend_tracks(film, anchor, 1, end);
    extend_tracks(film, anchor, -1, end);
}

static Camera key_camera(const Panel *panel, double key)
{
    return panel->track.items[(int)clamp(key, 0, panel->track.count - 1)];
}

Camera tracking_camera(const Film *film, const Panel *panel, double time)
{
    if (panel->track.count == 0) {
        return panel->home;
    }
    double steps = time / step_length(film);
    Camera camera = key_camera(panel, rint(steps));
    const Camera nearest = camera;
    double width = 1 / nearest.scale;
    for (int side = -1; side <= 1; side += 2) {
        Camera other = key_camera(panel, rint(steps) + side);
        double nearness = 0.5 + side * (steps - rint(steps));
        double weight = nearness * nearness / 2;
        camera.center =
            vec2_add_scaled(camera.center, vec2_sub(other.center, nearest.center), weight);
        width += weight * (1 / other.scale - 1 / nearest.scale);
    }
    camera.scale = width == 1 / nearest.scale ? nearest.scale : 1 / width;
    camera.grid = key_camera(panel, floor(steps)).grid;
    camera.next_grid = key_camera(panel, floor(steps) + 1).grid;
    camera.next_share = camera.grid == camera.next_grid ? 0 : ease(steps - floor(steps));
    return camera;
}
