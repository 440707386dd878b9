#include "scene/plan/view.h"

#define MOST_STEPS 500.0

/* Video seconds: a move starts this long before a freeze, and ends this far into it. */
#define LEAD 0.6
#define SETTLE 0.2

double keyframe_interval(const Film *film)
{
    return greater(KEYFRAME_STEP * film->timeline.speed, film->timeline.duration / MOST_STEPS);
}

static Camera key_camera(const Panel *panel, double key)
{
    return panel->keyframes.items[(int)clamp(key, 0, panel->keyframes.count - 1)];
}

Camera camera_running(const Film *film, const Panel *panel, double time)
{
    if (panel->keyframes.count == 0) {
        return panel->home;
    }
    double steps = time / keyframe_interval(film);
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

/* The edges of the view move in straight lines, so whatever both views hold stays in sight. */
static Camera between(Camera from, Camera to, double share)
{
    double eased = ease(share);
    if (eased == 0 || eased == 1 ||
        (from.scale == to.scale && vec2_is_zero(vec2_sub(from.center, to.center)))) {
        return eased == 1 ? to : from;
    }
    return (Camera){vec2_lerp(from.center, to.center, eased),
                    1 / lerp(1 / from.scale, 1 / to.scale, eased), from.grid, to.grid,
                    from.grid == to.grid ? 0 : eased};
}

Camera camera_at(const Film *film, const Panel *panel, double video_time)
{
    const Timeline *timeline = &film->timeline;
    Camera running = camera_running(film, panel, timeline_moment(timeline, video_time).time);
    if (timeline->pause == 0 || film->kind == FILM_QUESTION) {
        return running;
    }
    double settle = lesser(SETTLE, timeline->pause / 16);
    int next = 0;
    while (next < timeline->holds.count &&
           timeline->holds.items[next].start + settle <= video_time) {
        next++;
    }
    double leaves = next > 0 ? timeline->holds.items[next - 1].end - settle : -INFINITY;
    double arrives =
        next < timeline->holds.count ? timeline->holds.items[next].start + settle : INFINITY;
    Camera from = next > 0 ? panel->holds[next - 1].camera : running;
    Camera to = next < timeline->holds.count ? panel->holds[next].camera : running;
    double move = LEAD + settle;
    if (arrives - leaves < 2 * move) {
        return between(from, to, (video_time - leaves) / (arrives - leaves));
    }
    return video_time < leaves + move ? between(from, running, (video_time - leaves) / move)
                                      : between(to, running, (arrives - video_time) / move);
}
