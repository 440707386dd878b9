#include "scene/stage/shapes.h"

#include "base/maths.h"
#include "scene/stage/apparatus.h"

#define BULGE 0.4        /* how far a ball spreads sideways, for each point that it is pressed in */
#define GLYPH_FILL 0.78  /* of the body that bears it */
#define LEAST_BUMPER 0.2 /* of a cart's length */

enum {
    OUTLINE_POINTS = 72
};

static Vec2 squeezed(Vec2 vector, Vec2 normal, double share)
{
    return vec2_add_scaled(vector, normal, -share * vec2_dot(vector, normal));
}

/* Each flat moves one side in, and the far side stays. */
static Placement squash(Placement place, const Silhouette *silhouette, double flattening)
{
    for (int i = 0; i < silhouette->flat_count; i++) {
        Flat flat = silhouette->flats[i];
        double share = flat.depth / (2 * silhouette_reach(silhouette, flat.normal));
        place.center = vec2_add_scaled(place.center, flat.normal, -flat.depth / 2);
        place.forward = squeezed(place.forward, flat.normal, share);
        place.up = squeezed(place.up, flat.normal, share);
    }
    place.forward.y *= flattening;
    place.up.y *= flattening;
    return place;
}

static Rect squashed_box(const Silhouette *silhouette, double flattening)
{
    Placement whole = {silhouette->center, {silhouette->half.x, 0}, {0, silhouette->half.y}};
    Placement place = squash(whole, silhouette, flattening);
    return rect_around(place.center, vec2(place.forward.x, place.up.y));
}

static void draw_box(const Pen *pen, Rect box, double corner, BodyColors colors)
{
    double shorter = lesser(rect_width(box), rect_height(box));
    double rim = lesser(colors.rim_width, shorter / 2);
    pen_rect(pen, rect_grow(box, -rim / 2), corner, colors.fill);
    pen_rect_outline(pen, rect_grow(box, -rim / 2), corner, solid_stroke(rim, colors.rim));
}

static int trace_squashed_disc(Vec2 *points, const Silhouette *silhouette, double inset)
{
    double radius = silhouette->half.x - inset;
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        Vec2 point = vec2_scale(maths_direction_degrees(360.0 * i / OUTLINE_POINTS), radius);
        for (int k = 0; k < silhouette->flat_count; k++) {
            Flat flat = silhouette->flats[k];
            point = squeezed(point, vec2_perp(flat.normal),
                             -BULGE * lesser(flat.depth / silhouette->half.x, 0.6) /
                                 silhouette->flat_count);
        }
        for (int k = 0; k < silhouette->flat_count; k++) {
            Flat flat = silhouette->flats[k];
            double beyond = vec2_dot(point, flat.normal) - (radius - flat.depth);
            point = vec2_add_scaled(point, flat.normal, -greater(beyond, 0));
        }
        points[i] = vec2_add(silhouette->center, point);
    }
    points[OUTLINE_POINTS] = points[0];
    return OUTLINE_POINTS + 1;
}

static void draw_disc(const Pen *pen, const Silhouette *silhouette, BodyColors colors,
                      double flattening)
{
    Vec2 points[OUTLINE_POINTS + 1];
    if (flattening != 1) {
        draw_box(pen, squashed_box(silhouette, flattening), silhouette->half.x, colors);
    } else if (silhouette->flat_count == 0) {
        pen_rimmed_disc(pen, silhouette->center, silhouette->half.x, colors.rim_width, colors.fill,
                        colors.rim);
    } else {
        double inset = colors.rim_width / 2;
        pen_polygon(pen, points, trace_squashed_disc(points, silhouette, inset), colors.fill);
        pen_polyline(pen, points, trace_squashed_disc(points, silhouette, inset),
                     (Stroke){colors.rim_width, colors.rim, .round_caps = true});
    }
}

/* Long enough for the deepest squash at that end; 0 if nothing that lasts ever meets it. */
static double bumper_length(const Shot *shot, const Silhouette *cart, double side)
{
    const Panel *panel = shot->panel;
    double length = 0;
    for (int i = 0; i < panel->survey.pulses.count; i++) {
        const Hit *hit = &panel->survey.pulses.items[i];
        bool is_first = hit->ball == cart->ball;
        if (hit->kind == IMPACT_PUSH || (!is_first && hit->other != cart->ball) ||
            hit->normal.x * (is_first ? side : -side) < 0.99) {
            continue;
        }
        double own = ball_reach(panel_ball(panel, cart->ball), hit->normal);
        int other = is_first ? hit->other : hit->ball;
        double both = own + (other >= 0 ? ball_reach(panel_ball(panel, other), hit->normal) : 0);
        length = greater(length, 2 * LEAST_BUMPER * cart->half.x);
        length = greater(length, 1.5 * hit->squash * shot->camera.scale * own / both);
    }
    return lesser(length, 0.9 * cart->half.x);
}

/* A coil if the cart bounces, and otherwise a pad. */
static void draw_bumper(const Pen *pen, const Shot *shot, const Silhouette *cart, Vec2 from,
                        Vec2 to, double half_width, BodyColors colors)
{
    const Model *model = &shot->panel->scenario->model;
    const Ball *ball = panel_ball(shot->panel, cart->ball);
    double plate = lesser(4, fabs(to.x - from.x) / 2) * (to.x > from.x ? 1 : -1);
    Rect pad = rect_include(rect_around(from, vec2(0, half_width)), to);
    if (model_ball_restitution(model, ball, ball).e == 0) {
        colors.fill = color_mix(colors.fill, colors.ink, 0.4);
        draw_box(pen, pad, 4, colors);
        return;
    }
    to.x -= plate;
    coil_draw(pen, from, to, 0.75 * half_width, 2, colors.ink);
    pen_rect(pen, rect_include(rect_around(to, vec2(0, half_width)), vec2(to.x + plate, to.y)), 1,
             colors.ink);
}

/* The wheels and bumpers lie within the box that collides. */
static Rect draw_cart(const Pen *pen, const Shot *shot, const Silhouette *cart, BodyColors colors,
                      double flattening)
{
    Rect box = squashed_box(cart, flattening);
    bool from_above = shot->panel->scenario->model.has_table;
    Rect chassis = box;
    chassis.min.x =
        greater(box.min.x, cart->center.x - cart->half.x + bumper_length(shot, cart, -1));
    chassis.max.x = lesser(box.max.x, cart->center.x + cart->half.x - bumper_length(shot, cart, 1));
    chassis.max.x = greater(chassis.max.x, chassis.min.x + 2);
    double radius = lesser(0.26 * rect_height(box), 0.13 * rect_width(chassis));
    chassis.max.y -= from_above ? 0.4 * radius : radius;
    chassis.min.y += from_above ? 0.4 * radius : 0;

    /* Bumpers of unequal carts must meet, so all stand within the heights that they share. */
    Rect shared = box;
    for (int i = 0; flattening == 1 && i < shot->panel->scenario->model.balls.count; i++) {
        const Ball *other = panel_ball(shot->panel, i);
        double middle = shot_ball_center(shot, i).y;
        double half = other->height * shot->camera.scale / 2;
        if (ball_is_box(other) && middle - half < shared.max.y && middle + half > shared.min.y) {
            shared.min.y = greater(shared.min.y, middle - half);
            shared.max.y = lesser(shared.max.y, middle + half);
        }
    }
    double lowest = rect_height(shared);
    double level = lerp(shared.min.y, shared.max.y, from_above ? 0.5 : 0.38);
    if (chassis.min.x > box.min.x + 1) {
        draw_bumper(pen, shot, cart, vec2(chassis.min.x, level), vec2(box.min.x, level),
                    0.27 * lowest, colors);
    }
    if (chassis.max.x < box.max.x - 1) {
        draw_bumper(pen, shot, cart, vec2(chassis.max.x, level), vec2(box.max.x, level),
                    0.27 * lowest, colors);
    }
    Vec2 axles = {lerp(chassis.min.x, chassis.max.x, 0.22),
                  lerp(chassis.min.x, chassis.max.x, 0.78)};
    for (int i = 0; from_above && i < 2; i++) {
        double x = i ? axles.y : axles.x;
        pen_rect(pen, (Rect){{x - radius, box.min.y}, {x + radius, box.max.y}}, 3, colors.ink);
    }
    draw_box(pen, chassis, lesser(7, 0.15 * rect_height(chassis)), colors);
    const Ball *ball = panel_ball(shot->panel, cart->ball);
    double rolled =
        shot->now->balls[cart->ball].position.x + shot->now->origin.x - ball->position.x;
    for (int i = 0; !from_above && i < 2; i++) {
        /* Rough wheels are locked. */
        double turned = ball->friction > 0 ? 0 : rolled * shot->camera.scale / radius;
        wheel_draw(pen, vec2(i ? axles.y : axles.x, box.max.y - radius), radius, turned, colors);
    }
    return chassis;
}

static void draw_rod(const Pen *pen, const Silhouette *rod, BodyColors colors)
{
    Vec2 reach = vec2_scale(rod->axis, rod->half.x);
    Vec2 inner = vec2_scale(rod->axis, greater(rod->half.x - 2.5, 0));
    pen_line(pen, vec2_sub(rod->center, reach), vec2_add(rod->center, reach),
             solid_stroke(2 * rod->half.y, colors.rim));
    pen_line(pen, vec2_sub(rod->center, inner), vec2_add(rod->center, inner),
             solid_stroke(2 * rod->half.y - 5, color_mix(colors.paper, colors.rim, 0.45)));
}

/* A plain disc looks the same however it turns, so it gets a painted radius. */
static void draw_turning_mark(const Pen *pen, const Shot *shot, const Silhouette *disc,
                              BodyColors colors)
{
    const Model *model = &shot->panel->scenario->model;
    const Ball *ball = panel_ball(shot->panel, disc->ball);
    if (model->in_pieces && shot->panel->survey.top_spin > 0 && disc->shape == SHAPE_BALL &&
        model_ball_can_turn(model, disc->ball) && disc->half.x > 16) {
        Vec2 mark = flipped(maths_direction(shot->now->balls[disc->ball].angle + MATHS_PI / 2), 1);
        double reach = silhouette_face(disc, mark) - colors.rim_width;
        pen_line(pen, disc->center, vec2_add_scaled(disc->center, mark, reach),
                 solid_stroke(colors.rim_width, colors.rim));
    }
    if (ball->inertia_kind == INERTIA_HOOP && disc->flat_count == 0) {
        pen_circle(pen, disc->center, 0.94 * disc->half.x,
                   solid_stroke(0.12 * disc->half.x, colors.rim));
    }
}

/* A person is not in a box. The block that collides is then only hinted at. */
static bool stands_alone(const Shot *shot, const Silhouette *silhouette)
{
    return silhouette->shape == SHAPE_BLOCK && icon_facing(silhouette->icon) == FACING_WALKS &&
           !vec2_is_zero(icon_proportions(shot, silhouette->icon));
}

Placement icon_place(const Shot *shot, const Silhouette *silhouette)
{
    Facing facing = icon_facing(silhouette->icon);
    bool replaces = icon_replaces_body(silhouette->icon);
    Vec2 heading = icon_heading(shot, silhouette->ball);
    Vec2 size = icon_proportions(shot, silhouette->icon);
    Vec2 half = silhouette->half;
    if (silhouette->shape == SHAPE_ROD) {
        heading = silhouette->axis;
        half.y = greater(half.y, ROD_ICON_FILL * half.x * size.y);
        size = replaces ? half : vec2_scale(size, lesser(half.x, 36));
    } else if (silhouette_is_box(silhouette)) {
        bool upright = facing == FACING_DRIVES
                           ? icon_is_seen_from_above(shot, silhouette->icon) && half.y > half.x
                           : fabs(heading.y) > fabs(heading.x);
        heading = upright ? vec2(0, heading.y < 0 ? -1 : 1) : vec2(heading.x < -1e-6 ? -1 : 1, 0);
        half = upright ? vec2(half.y, half.x) : half;
        double fit = vec2_is_zero(size) ? 0 : lesser(half.x / size.x, half.y / size.y);
        size = replaces ? half
                        : vec2_scale(size, (stands_alone(shot, silhouette) ? 1 : GLYPH_FILL) * fit);
    } else if (silhouette->icon == ICON_CRATE) {
        size = vec2_scale(size, half.x * sqrt(0.5));
    } else if (replaces || icon_covers_body(silhouette->icon)) {
        size = vec2_scale(size, half.x);
    } else if (!vec2_is_zero(size)) {
        size = vec2_scale(size, half.x * lesser(GLYPH_FILL, 0.96 / vec2_length(size)));
    }
    /* What faces left is mirrored rather than upside down. */
    bool mirrored = facing != FACING_NOWHERE && heading.x < 0;
    return (Placement){silhouette->center, vec2_scale(heading, size.x),
                       vec2_scale(vec2_perp(heading), mirrored ? size.y : -size.y)};
}

/* An icon that does not fill its disc would seem to hit things from afar, unless it meets them
 * nose first, or all are icons and are drawn up to each other. */
static bool shows_its_disc(const Shot *shot, const Silhouette *disc)
{
    const Survey *survey = &shot->panel->survey;
    return disc->shape == SHAPE_BALL && disc->icon != ICON_EGG && disc->icon != ICON_BULLET &&
           !panel_is_all_icons(shot->panel) &&
           (!survey->on_one_line || !vec2_is_zero(shot->panel->scenario->model.gravity));
}

void shape_draw(const Pen *pen, const Shot *shot, const Silhouette *silhouette, BodyColors colors,
                double flattening)
{
    Silhouette bearer = *silhouette;
    BodyColors hint = {color_fade(colors.rim, 0.07), color_fade(colors.rim, 0.35),
                       .rim_width = 1.5};
    if (silhouette->lodged) {
        double width = silhouette->half.y * (silhouette->icon == ICON_NONE ? 2 : 0.9);
        Vec2 bore = vec2_sub(silhouette->center, silhouette->entry);
        Vec2 heading = vec2_sub(shot_ball_center(shot, silhouette->ball), silhouette->entry);
        if (vec2_dot(bore, heading) > 0) {
            pen_line(pen, silhouette->entry, silhouette->center, solid_stroke(width, colors.paper));
        }
        if (silhouette->icon == ICON_NONE) {
            pen_disc(pen, silhouette->center, silhouette->half.y, colors.paper);
        }
    }
    if (icon_replaces_body(silhouette->icon)) {
        if (shows_its_disc(shot, silhouette) && flattening == 1) {
            draw_disc(pen, silhouette, hint, 1);
        }
    } else if (silhouette->shape == SHAPE_ROD) {
        draw_rod(pen, silhouette, colors);
    } else if (silhouette->shape == SHAPE_CART) {
        Rect chassis = draw_cart(pen, shot, silhouette, colors, flattening);
        bearer.center = rect_center(chassis);
        bearer.half = vec2(rect_width(chassis) / 2, rect_height(chassis) / 2 / flattening);
        bearer.flat_count = 0;
    } else if (silhouette->shape == SHAPE_BLOCK) {
        draw_box(pen, squashed_box(silhouette, flattening), 2,
                 stands_alone(shot, silhouette) ? hint : colors);
    } else {
        draw_disc(pen, silhouette, colors, flattening);
        if (silhouette->icon == ICON_NONE && flattening == 1) {
            draw_turning_mark(pen, shot, silhouette, colors);
        }
    }
    if (silhouette->icon != ICON_NONE) {
        icon_draw(pen, shot, silhouette->icon,
                  squash(icon_place(shot, &bearer), &bearer, flattening), colors);
    }
}
