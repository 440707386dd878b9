#include "scene/camera/framing.h"

#define EDGE 22.0        /* kept free all round */
#define LEAST_SHARE 0.25 /* of the stage, that the world keeps however long the arrows are */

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

Camera framing_fit(const Subject *subject, Rect stage, const Furniture *furniture)
{
    Rect room = rect_grow(stage, subject->fills_stage ? -5 : -EDGE);
    Camera camera = fit_into(subject, room, stage);
    /* Stepping out from under one box may lead under another. */
    for (int step = 0; step < 2 * furniture->count; step++) {
        Rect box = furniture->boxes[step % furniture->count];
        if (covers(subject, camera, stage, box)) {
            Rect narrower = make_way(subject, room, stage, box, 0);
            Rect lower = make_way(subject, room, stage, box, 1);
            Camera in_narrower = fit_into(subject, narrower, stage);
            Camera in_lower = fit_into(subject, lower, stage);
            bool narrow = in_narrower.scale > in_lower.scale ||
                          (in_narrower.scale == in_lower.scale &&
                           rect_width(narrower) > 2 * rect_height(lower));
            room = narrow ? narrower : lower;
            camera = narrow ? in_narrower : in_lower;
        }
    }
    return camera;
}

bool framing_holds(const Subject *subject, Camera camera, Rect stage, const Furniture *furniture)
{
    for (int i = 0; i < subject->landmarks.count; i++) {
        if (rect_gap_inside(stage, landmark_box(&subject->landmarks.items[i], camera, stage)) < 0) {
            return false;
        }
    }
    for (int i = 0; i < furniture->count; i++) {
        if (covers(subject, camera, stage, furniture->boxes[i])) {
            return false;
        }
    }
    return true;
}
