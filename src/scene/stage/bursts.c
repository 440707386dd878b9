#include "scene/stage/bursts.h"

#include "base/maths.h"

#define STAR_RADIUS 24.0
#define RAY_REACH 110.0
#define BURST_SHOWN 0.6 /* video seconds */

enum {
    RAY_COUNT = 8
};

/* In a freeze it goes off as the arrows change. */
static double seconds_since(const Shot *shot, double time)
{
    return shot->moment.video_time - timeline_video_time(&shot->film->timeline, time, 0.5);
}

static void draw_star(const Pen *pen, const Shot *shot, const Explosion *explosion)
{
    Vec2 center = shot_ball_center(shot, explosion->a);
    Vec2 apart = vec2_sub(shot_ball_center(shot, explosion->b), center);
    double radius = shot_ball_radius(shot, explosion->a);
    double other_radius = shot_ball_radius(shot, explosion->b);
    if (vec2_length(apart) > 1.05 * (radius + other_radius)) {
        return;
    }
    Vec2 contact = vec2_add_scaled(center, apart, radius / (radius + other_radius));
    double size = lesser(STAR_RADIUS, 0.6 * lesser(radius, other_radius));
    Vec2 points[2 * RAY_COUNT];
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i] = vec2_add_scaled(contact, maths_direction_degrees(180.0 * i / RAY_COUNT),
                                    i % 2 ? size / 2 : size);
    }
    pen_polygon(pen, points, COUNT_OF(points), shot->theme->highlight);
}

static void draw_rays(const Pen *pen, const Shot *shot, const Hit *hit, double progress)
{
    Vec2 center = shot_project_fixed(shot, hit->point);
    Stroke stroke = {5, color_fade(shot->theme->highlight, 1 - progress), .round_caps = true};
    double reach = lerp(STAR_RADIUS, RAY_REACH, sqrt(progress));
    for (int i = 0; i < RAY_COUNT; i++) {
        Vec2 ray = maths_direction_degrees(360.0 * (i + 0.5) / RAY_COUNT);
        pen_line(pen, vec2_add_scaled(center, ray, reach - STAR_RADIUS),
                 vec2_add_scaled(center, ray, reach), stroke);
    }
}

void bursts_draw(const Pen *pen, const Shot *shot)
{
    const Scenario *scenario = shot->panel->scenario;
    for (int i = 0; i < scenario->model.explosions.count; i++) {
        if (seconds_since(shot, scenario->model.explosions.items[i].time) <= 0) {
            draw_star(pen, shot, &scenario->model.explosions.items[i]);
        }
    }
    const Hit *hit = NULL;
    for (int age = 0; (hit = replay_hit(shot->replay, age)); age++) {
        double progress = hit->explosion ? seconds_since(shot, hit->time) / BURST_SHOWN : 0;
        if (progress > 0 && progress < 1) {
            draw_rays(pen, shot, hit, progress);
        }
    }
}
