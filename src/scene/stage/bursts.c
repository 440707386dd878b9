#include "scene/stage/bursts.h"

#include "base/maths.h"
#include "scene/stage/silhouette.h"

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
    Silhouette first = silhouette_of(shot, explosion->a);
    Silhouette second = silhouette_of(shot, explosion->b);
    Gap gap = silhouette_gap(&first, &second);
    double size = lesser(STAR_RADIUS, greater(0.6 * lesser(first.half.y, second.half.y), 9));
    Vec2 contact = vec2_add_scaled(gap.point, gap.normal, gap.distance / 2);
    if (explosion->fragments.count > 2) {
        contact = vec2(0, 0);
        for (int i = 0; i < explosion->fragments.count; i++) {
            contact =
                vec2_add_scaled(contact, shot_ball_center(shot, explosion->fragments.items[i].ball),
                                1.0 / explosion->fragments.count);
        }
    } else if (gap.distance > 0.05 * (first.half.x + second.half.x)) {
        return;
    }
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
