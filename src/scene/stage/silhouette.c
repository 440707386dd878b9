#include "scene/stage/silhouette.h"

#include "base/maths.h"

#define POINT_RADIUS 10.0
#define LEAST_ICON_RADIUS 32.0
#define LEAST_SMALL_ICON_RADIUS 19.0 /* for bullets, eggs and balls */
#define LEAST_BOX_HALF 10.0
#define ROD_HALF_WIDTH 6.5
#define TOUCHING 0.05       /* any less overlap is rounding */
#define MUCH_SMALLER 0.55   /* a ball of this share of another's size goes into it */
#define MERGING_TIME 0.4    /* video seconds */
#define CUSHION_FROM 1.2    /* the squash, as a share of the ball's reach, that a wall takes over */
#define PUSH_SQUASH 0.25    /* of a ball's radius, at the peak of a push */
#define LONGEST_CUSHION 8.0 /* in radii of the ball that it stops */

double ball_reach(const Ball *ball, Vec2 direction)
{
    return ball_is_box(ball)
               ? (ball->length * fabs(direction.x) + ball->height * fabs(direction.y)) / 2
               : ball->radius;
}

static bool is_round(const Silhouette *silhouette)
{
    return silhouette->shape == SHAPE_BALL || silhouette->shape == SHAPE_POINT;
}

static Silhouette true_to_scale(const Shot *shot, int index)
{
    const Ball *ball = panel_ball(shot->panel, index);
    double scale = shot->camera.scale;
    Silhouette silhouette = {
        .ball = index,
        .shape = ball->shape,
        .icon = panel_icon(shot->panel, index),
        .center = shot_ball_center(shot, index),
        .axis = {1, 0},
        .half = {ball->radius * scale, ball->radius * scale},
    };
    if (!is_round(&silhouette)) {
        silhouette.half = vec2(ball->length * scale / 2, ball->height * scale / 2);
    }
    if (ball->shape == SHAPE_ROD) {
        silhouette.half.y = 0;
        silhouette.axis = flipped(maths_direction(ball->angle + shot->now->balls[index].angle), 1);
    }
    return silhouette;
}

static Silhouette enlarged(const Shot *shot, Silhouette silhouette)
{
    bool is_small = silhouette.icon != ICON_NONE && icon_size(silhouette.icon).length < 0.25;
    double least = is_small                          ? LEAST_SMALL_ICON_RADIUS
                   : silhouette.icon != ICON_NONE    ? LEAST_ICON_RADIUS
                   : silhouette.shape == SHAPE_POINT ? POINT_RADIUS
                                                     : 0;
    if (silhouette.icon == ICON_BULLET) {
        /* It must still fit in a block that is seen from afar. */
        least = lesser(least, 0.35 * panel_size(shot->panel) * shot->camera.scale);
    }
    least = tracked_has_crowd(&shot->panel->tracked) ? lesser(least, POINT_RADIUS) : least;
    if (is_round(&silhouette)) {
        silhouette.half.x = silhouette.half.y =
            greater(least, shot_ball_radius(shot, silhouette.ball));
    } else if (silhouette.shape == SHAPE_ROD) {
        silhouette.half.y = ROD_HALF_WIDTH;
    } else {
        double longer = greater(silhouette.half.x, silhouette.half.y);
        silhouette.half =
            vec2_scale(silhouette.half, greater(1, greater(least, LEAST_BOX_HALF) / longer));
    }
    return silhouette;
}

double silhouette_reach(const Silhouette *silhouette, Vec2 direction)
{
    if (is_round(silhouette)) {
        return silhouette->half.x;
    }
    return silhouette->half.x * fabs(vec2_dot(silhouette->axis, direction)) +
           silhouette->half.y * fabs(vec2_cross(silhouette->axis, direction));
}

double silhouette_face(const Silhouette *silhouette, Vec2 direction)
{
    double depth = 0;
    for (int i = 0; i < silhouette->flat_count; i++) {
        if (vec2_dot(silhouette->flats[i].normal, direction) > 0.99) {
            depth = greater(depth, silhouette->flats[i].depth);
        }
    }
    return silhouette_reach(silhouette, direction) - depth;
}

double silhouette_exit(const Silhouette *silhouette, Vec2 from, Vec2 direction)
{
    if (silhouette_is_box(silhouette)) {
        return rect_ray_length(rect_around(silhouette->center, silhouette->half), from, direction);
    }
    Vec2 offset = vec2_sub(from, silhouette->center);
    double aside = vec2_cross(offset, direction);
    double radius = silhouette->half.y;
    return greater(0,
                   sqrt(greater(radius * radius - aside * aside, 0)) - vec2_dot(offset, direction));
}

Region silhouette_region(const Silhouette *silhouette)
{
    if (is_round(silhouette) && silhouette->flat_count == 0) {
        return region_disc(silhouette->center, silhouette->half.x);
    }
    Vec2 low = {silhouette_face(silhouette, vec2(-1, 0)), silhouette_face(silhouette, vec2(0, -1))};
    Vec2 high = {silhouette_face(silhouette, vec2(1, 0)), silhouette_face(silhouette, vec2(0, 1))};
    Vec2 half = vec2_scale(vec2_add(low, high), 0.5);
    double radius = is_round(silhouette) ? lesser(half.x, half.y) : 0;
    return (Region){vec2_add_scaled(silhouette->center, vec2_sub(high, low), 0.5), radius,
                    vec2(half.x - radius, half.y - radius)};
}

/* A disc or a rod is all within half.y of a point or a segment. This is its nearest point. */
static Vec2 core_nearest(const Silhouette *silhouette, Vec2 to)
{
    double half = silhouette->shape == SHAPE_ROD ? silhouette->half.x : 0;
    double along = vec2_dot(vec2_sub(to, silhouette->center), silhouette->axis);
    return vec2_add_scaled(silhouette->center, silhouette->axis, clamp(along, -half, half));
}

/* From a box to a rectangle, which may be a point. Inside, the nearest face counts. */
static Gap gap_from_box(const Silhouette *box, Vec2 center, Vec2 half)
{
    Vec2 offset = vec2_sub(center, box->center);
    Vec2 sign = {offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
    Vec2 apart = {fabs(offset.x) - box->half.x - half.x, fabs(offset.y) - box->half.y - half.y};
    Rect own = rect_around(box->center, box->half);
    Gap gap = {
        .normal = apart.x > apart.y ? vec2(sign.x, 0) : vec2(0, sign.y),
        .distance = rect_gap(own, rect_around(center, half)),
        .point = {clamp(center.x, own.min.x, own.max.x), clamp(center.y, own.min.y, own.max.y)},
    };
    if (apart.x > 0 && apart.y > 0) {
        gap.normal = vec2_unit(vec2(sign.x * apart.x, sign.y * apart.y));
    }
    return gap;
}

Gap silhouette_gap(const Silhouette *first, const Silhouette *second)
{
    if (silhouette_is_box(first)) {
        bool both = silhouette_is_box(second);
        Gap gap = gap_from_box(first, core_nearest(second, first->center),
                               both ? second->half : vec2(0, 0));
        gap.distance -= both ? 0 : second->half.y;
        return gap;
    }
    if (silhouette_is_box(second)) {
        Gap gap = silhouette_gap(second, first);
        return (Gap){opposite(gap.normal), gap.distance,
                     vec2_add_scaled(gap.point, gap.normal, gap.distance)};
    }
    Vec2 from = core_nearest(first, second->center);
    Vec2 to = core_nearest(second, from);
    Vec2 normal = vec2_unit(vec2_sub(to, from));
    return (Gap){normal, vec2_distance(from, to) - first->half.y - second->half.y,
                 vec2_add_scaled(from, normal, first->half.y)};
}

/* The last lasting contact between the two so far, or NULL. */
static const Hit *latest_contact(const Shot *shot, int ball, int other)
{
    const Survey *survey = &shot->panel->survey;
    for (int i = survey->pulses.count - 1; i >= 0; i--) {
        const Hit *hit = &survey->pulses.items[i];
        if (hit->time <= shot->now->time && ((hit->ball == ball && hit->other == other) ||
                                             (hit->ball == other && hit->other == ball))) {
            return hit;
        }
    }
    return NULL;
}

static bool bores_into(const Shot *shot, const Silhouette *small, const Silhouette *large)
{
    const Model *model = &shot->panel->scenario->model;
    const Ball *ball = panel_ball(shot->panel, small->ball);
    const Ball *host = panel_ball(shot->panel, large->ball);
    return host->shape != SHAPE_ROD && ball->radius < MUCH_SMALLER * host->radius &&
           (ball->shape == SHAPE_POINT ||
            restitution_sticks(model_ball_restitution(model, ball, host)));
}

/* Once one is deep in the other, the nearest way out is no longer the way that it came in. */
static Gap contact_gap(const Shot *shot, const Silhouette *own, const Silhouette *other)
{
    Gap gap = silhouette_gap(own, other);
    const Hit *hit = gap.distance < -TOUCHING ? latest_contact(shot, own->ball, other->ball) : NULL;
    if (!hit) {
        return gap;
    }
    Vec2 normal = flipped(hit->normal, hit->ball == own->ball ? 1 : -1);
    if (bores_into(shot, own, other)) {
        gap.normal = vec2_rotate(normal, maths_direction(-shot->now->balls[own->ball].angle));
    } else if ((silhouette_is_box(own) || silhouette_is_box(other)) && normal.x * normal.y == 0) {
        gap.normal = normal;
        gap.distance = vec2_dot(vec2_sub(other->center, own->center), normal) -
                       silhouette_reach(own, normal) - silhouette_reach(other, normal);
    }
    return gap;
}

static double stuck_share(const Shot *shot, int ball, int other)
{
    return lerp(shot->before->balls[ball].body == shot->before->balls[other].body,
                shot->after->balls[ball].body == shot->after->balls[other].body,
                shot->moment.change);
}

/* As drawn at a place along it. A bat widens from its handle to its barrel. */
static double rod_half_width(const Shot *shot, const Silhouette *rod, Vec2 at)
{
    if (rod->icon != ICON_BAT) {
        return ROD_HALF_WIDTH;
    }
    double along = vec2_dot(vec2_sub(at, rod->center), rod->axis) / rod->half.x;
    double barrel = ROD_ICON_FILL * rod->half.x * icon_proportions(shot, rod->icon).y;
    return greater(ROD_HALF_WIDTH, barrel * lerp(0.36, 1, clamp((along + 0.3) / 0.65, 0, 1)));
}

/* One that is drawn larger than life stands back from what it nears, so that they are seen to touch
 * when they do. Stuck to something much larger, it is in it. */
static Vec2 stand_back(const Shot *shot, const Silhouette *own, const Silhouette *drawn, int index)
{
    Silhouette other = true_to_scale(shot, index);
    Silhouette other_drawn = enlarged(shot, other);
    Gap gap = contact_gap(shot, own, &other);
    double reach = silhouette_reach(drawn, gap.normal);
    double excess = reach - silhouette_reach(own, gap.normal);
    double room =
        excess + silhouette_reach(&other_drawn, gap.normal) - silhouette_reach(&other, gap.normal);
    double stuck = stuck_share(shot, own->ball, index);
    if (other.shape == SHAPE_ROD) {
        /* At the very tip the nearest direction is any, so the approach decides. */
        Vec2 across = vec2_perp(other.axis);
        across = vec2_dot(across, gap.normal) < 0 ? opposite(across) : across;
        double most = excess + rod_half_width(shot, &other, own->center);
        double back = clamp(most - gap.distance, 0, most);
        return vec2_scale(gap.distance < TOUCHING ? across : gap.normal,
                          -back * (own->shape == SHAPE_POINT ? 1 - stuck : 1));
    }
    double back = room > 0 ? excess * clamp(1 - gap.distance / room, 0, 1) : 0;
    bool fits_inside = reach < 0.9 * lesser(other.half.x, other.half.y);
    if (own->shape == SHAPE_POINT && fits_inside && fabs(gap.distance) < TOUCHING &&
        !latest_contact(shot, own->ball, index)) {
        /* A rider stays on the rim, at the lever arm that the working uses. */
        bool rides = panel_ball(shot->panel, index)->pivot != PIVOT_NONE;
        back = lerp(back, rides ? 0 : -1.25 * reach, stuck);
    }
    return vec2_scale(gap.normal, -back);
}

bool panel_is_all_icons(const Panel *panel)
{
    const Model *model = &panel->scenario->model;
    bool all = model->walls.count == 0 && !tracked_has_crowd(&panel->tracked);
    for (int i = 0; all && i < model->balls.count; i++) {
        all = model->balls.items[i].shape == SHAPE_BALL && icon_replaces_body(panel_icon(panel, i));
    }
    return all;
}

/* The rectangle that a disc's icon fills. */
static Silhouette footprint_of(const Shot *shot, Silhouette disc)
{
    disc.shape = SHAPE_BLOCK;
    disc.axis = icon_heading(shot, disc.ball);
    disc.half = vec2_scale(icon_proportions(shot, disc.icon), disc.half.x);
    return disc;
}

/* A car is narrower than its disc, so two that meet at an angle are drawn up to each other until
 * their rectangles touch. The one that points more that way moves more. */
static Vec2 draw_up(const Shot *shot, const Silhouette *drawn, int index)
{
    Silhouette disc = enlarged(shot, true_to_scale(shot, index));
    Gap gap = silhouette_gap(drawn, &disc);
    double span = drawn->half.x + disc.half.x;
    if (gap.distance >= span) {
        return vec2(0, 0);
    }
    const Silhouette pair[] = {footprint_of(shot, *drawn), footprint_of(shot, disc)};
    double touching = INFINITY;
    for (int i = 0; i < 4; i++) {
        Vec2 axis = i % 2 ? vec2_perp(pair[i / 2].axis) : pair[i / 2].axis;
        touching =
            lesser(touching, (silhouette_reach(&pair[0], axis) + silhouette_reach(&pair[1], axis)) /
                                 fabs(vec2_dot(axis, gap.normal)));
    }
    double own = fabs(vec2_dot(pair[0].axis, gap.normal)) + 0.01;
    double share = own / (own + fabs(vec2_dot(pair[1].axis, gap.normal)) + 0.01);
    return vec2_scale(gap.normal, (span - touching) * share * ease(1 - gap.distance / span));
}

/* From a ball towards a wall. */
static Gap wall_gap(const Shot *shot, const Silhouette *own, const Wall *wall)
{
    Vec2 from = shot_project_fixed(shot, wall->from);
    Vec2 along = flipped(vec2_unit(vec2_sub(wall->to, wall->from)), 1);
    Vec2 normal = vec2_perp(along);
    double distance = vec2_dot(vec2_sub(from, own->center), normal);
    if (wall->kind == WALL_SEGMENT) {
        double length = vec2_distance(wall->from, wall->to) * shot->camera.scale;
        Vec2 nearest = vec2_add_scaled(
            from, along, clamp(vec2_dot(vec2_sub(own->center, from), along), 0, length));
        normal = vec2_unit(vec2_sub(nearest, own->center));
        distance = vec2_distance(nearest, own->center);
    }
    return (Gap){normal, distance - silhouette_reach(own, normal), own->center};
}

static Silhouette placed(const Shot *shot, int ball)
{
    const Model *model = &shot->panel->scenario->model;
    Silhouette own = true_to_scale(shot, ball);
    Silhouette drawn = enlarged(shot, own);
    /* A strobe picture is there to be measured. */
    bool draws_up = drawn.icon != ICON_NONE && shot->film->kind != FILM_STROBE &&
                    !shot->panel->survey.on_one_line && panel_is_all_icons(shot->panel);
    if (own.shape == SHAPE_ROD || tracked_has_crowd(&shot->panel->tracked) ||
        panel_ball(shot->panel, ball)->fixed || model->method != METHOD_EXACT ||
        (drawn.half.x == own.half.x && !model->in_pieces && !draws_up)) {
        return drawn;
    }
    Vec2 shift = {0, 0};
    for (int i = 0; i < model->balls.count; i++) {
        if (i != ball) {
            shift = vec2_add(shift, stand_back(shot, &own, &drawn, i));
            shift = draws_up ? vec2_add(shift, draw_up(shot, &drawn, i)) : shift;
        }
    }
    for (int i = 0; i < model->walls.count; i++) {
        Gap gap = wall_gap(shot, &own, &model->walls.items[i]);
        double excess = silhouette_reach(&drawn, gap.normal) - silhouette_reach(&own, gap.normal);
        shift = vec2_add_scaled(shift, gap.normal, -clamp(excess - gap.distance, 0, excess));
    }
    drawn.center = vec2_add(drawn.center, shift);
    return drawn;
}

double since_departure(const Shot *shot, int slot)
{
    double time = shot->panel->survey.departures[slot].time;
    return isinf(time) ? 0
                       : ease((shot->moment.video_time -
                               timeline_video_time(&shot->film->timeline, time, 0.5)) /
                              MERGING_TIME);
}

Carrier carrier_of(const Shot *shot, int ball)
{
    const Panel *panel = shot->panel;
    const BallState *states = shot->now->balls;
    int slot = tracked_find(&panel->tracked, ball);
    for (int i = 0; slot >= 0 && states[ball].spin == 0 && i < panel->tracked.count; i++) {
        int other = panel->tracked.balls[i];
        if (states[other].body == states[ball].body &&
            panel_ball(panel, other)->shape != SHAPE_ROD &&
            panel_ball(panel, ball)->radius < MUCH_SMALLER * panel_ball(panel, other)->radius) {
            return (Carrier){other, since_departure(shot, slot),
                             panel_ball(panel, other)->mass > 10 * panel_ball(panel, ball)->mass};
        }
    }
    return (Carrier){.ball = ball};
}

static void add_flat(Silhouette *silhouette, Vec2 normal, double depth)
{
    if (depth > TOUCHING && silhouette->flat_count < MOST_FLATS) {
        depth = lesser(depth, 1.8 * silhouette_reach(silhouette, normal));
        silhouette->flats[silhouette->flat_count++] = (Flat){normal, depth};
    }
}

/* How much a ball can give along a line. A box gives only at its faces. */
static double softness(const Shot *shot, const Silhouette *silhouette, Vec2 normal)
{
    bool rigid = silhouette->shape == SHAPE_ROD ||
                 panel_ball(shot->panel, silhouette->ball)->fixed ||
                 (silhouette_is_box(silhouette) && normal.x * normal.y != 0);
    return rigid ? 0 : silhouette_reach(silhouette, normal);
}

static void press_on_ball(Silhouette *drawn, const Shot *shot, const Silhouette *own, int index)
{
    Silhouette other = true_to_scale(shot, index);
    Gap gap = contact_gap(shot, own, &other);
    if (gap.distance >= -TOUCHING || bores_into(shot, &other, own)) {
        return;
    }
    if (!bores_into(shot, own, &other)) {
        double give = softness(shot, own, gap.normal);
        double both = give + softness(shot, &other, gap.normal);
        add_flat(drawn, gap.normal, both > 0 ? -gap.distance * give / both : 0);
    } else if (latest_contact(shot, own->ball, index)) {
        Vec2 tip = vec2_add_scaled(own->center, gap.normal, silhouette_reach(own, gap.normal));
        drawn->lodged = true;
        drawn->entry =
            vec2_add_scaled(tip, gap.normal, -silhouette_exit(&other, tip, opposite(gap.normal)));
    }
}

double wall_cushion_depth(const Panel *panel, int wall)
{
    double depth = 0;
    for (int i = 0; i < panel->survey.pulses.count; i++) {
        const Hit *hit = &panel->survey.pulses.items[i];
        if (hit->wall == wall && panel->scenario->model.walls.items[wall].kind != WALL_SEGMENT &&
            hit->squash > CUSHION_FROM * ball_reach(panel_ball(panel, hit->ball), hit->normal)) {
            depth = greater(depth, hit->squash);
        }
    }
    return depth;
}

Vec2 tracked_position_at(const Panel *panel, int slot, double time)
{
    const Survey *survey = &panel->survey;
    int sample = survey_sample_before(survey, time);
    const Pose *pose = survey_pose(survey, &panel->tracked, sample, slot);
    return vec2_add_scaled(pose->position, pose->velocity,
                           lesser(time, panel->scenario->model.duration) -
                               survey->samples.items[sample].time);
}

Vec2 push_direction(const Shot *shot, const Hit *push)
{
    const Model *model = &shot->panel->scenario->model;
    Vec2 force = hit_force(model, push, shot->now->time);
    Vec2 whole =
        vec2_is_zero(push->impulse) ? model->pushes.items[push->entry].direction : push->impulse;
    return flipped(vec2_unit(vec2_is_zero(force) ? whole : force), 1);
}

bool push_is_cushion(const Shot *shot, const Hit *push)
{
    const Panel *panel = shot->panel;
    const Ball *ball = panel_ball(panel, push->ball);
    int slot = tracked_find(&panel->tracked, push->ball);
    if (slot < 0) {
        return false;
    }
    Vec2 velocity = survey_pose(&panel->survey, &panel->tracked,
                                survey_sample_before(&panel->survey, push->time), slot)
                        ->velocity;
    double stopping = -vec2_dot(push->impulse, velocity);
    double whole = ball->mass * vec2_dot(velocity, velocity);
    return stopping > 0.95 * whole && stopping < 1.05 * whole &&
           vec2_length(velocity) * push->duration / 2 <
               LONGEST_CUSHION * greater(ball->radius, LEAST_ICON_RADIUS / panel->home.scale);
}

/* A pushed ball has no squash in the physics. A little is drawn, in step with the force. */
static void press_on_pushers(Silhouette *drawn, const Shot *shot)
{
    const Survey *survey = &shot->panel->survey;
    for (int i = 0; drawn->shape == SHAPE_BALL && i < survey->pulses.count; i++) {
        const Hit *hit = &survey->pulses.items[i];
        if (hit->kind == IMPACT_PUSH && hit->ball == drawn->ball && hit->peak > 0 &&
            !push_is_cushion(shot, hit)) {
            double share = (shot->now->time - hit->time) / hit->duration;
            Vec2 force = hit_force(&shot->panel->scenario->model, hit, shot->now->time);
            add_flat(drawn, opposite(push_direction(shot, hit)),
                     PUSH_SQUASH * drawn->half.x * vec2_length(force) / hit->peak *
                         ease(lesser(share, 1 - share) / 0.12));
        }
    }
}

static void squash(Silhouette *silhouette, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    if (shot->panel->survey.pulses.count == 0 || silhouette->shape == SHAPE_ROD) {
        return;
    }
    Silhouette own = true_to_scale(shot, silhouette->ball);
    for (int i = 0; i < model->balls.count; i++) {
        if (i != own.ball) {
            press_on_ball(silhouette, shot, &own, i);
        }
    }
    for (int i = 0; i < model->walls.count; i++) {
        if (wall_cushion_depth(shot->panel, i) == 0) {
            Gap gap = wall_gap(shot, &own, &model->walls.items[i]);
            add_flat(silhouette, gap.normal, -gap.distance);
        }
    }
    press_on_pushers(silhouette, shot);
}

Silhouette silhouette_of(const Shot *shot, int ball)
{
    Silhouette silhouette = placed(shot, ball);
    squash(&silhouette, shot);
    return silhouette;
}

Vec2 silhouette_middle(const Shot *shot, int ball)
{
    Silhouette silhouette = silhouette_of(shot, ball);
    return silhouette_region(&silhouette).center;
}
