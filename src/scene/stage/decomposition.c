#include "scene/stage/decomposition.h"

#include "scene/stage/arrows.h"

#define AXIS_INSET 56.0 /* leaves room for an axis's label inside the stage */
#define PASSING 11.0    /* two normal parts that overlap each step this far aside */
#define SLIDE 0.12      /* the share of the glide in which they move there or back */
#define AXIS_TEXT 32.0
#define READING_REACH 190.0 /* any closer, and the name of an axis reads as part of a speed */

static Vec2 frozen_arrow(const Shot *shot, const FrozenBall *frozen, Vec2 velocity)
{
    return arrow_vector(shot->film, arrow_main_kind(shot->film),
                        panel_ball(shot->panel, frozen->ball), velocity);
}

/* How far the balls and their arrows go from `point` in a direction on the picture. */
static double reach_along(const Shot *shot, Vec2 point, Vec2 direction)
{
    double reach = 0;
    for (int i = 0; i < shot->freeze->ball_count; i++) {
        const FrozenBall *frozen = &shot->freeze->balls[i];
        double arrow = greater(vec2_dot(frozen_arrow(shot, frozen, frozen->before), direction),
                               vec2_dot(frozen_arrow(shot, frozen, frozen->after), direction));
        Silhouette ball = silhouette_of(shot, frozen->ball);
        double center = vec2_dot(vec2_sub(ball.center, point), direction);
        reach = greater(reach, center + greater(arrow, silhouette_reach(&ball, direction)));
    }
    return reach;
}

static double nearest_tip(const Shot *shot, Vec2 point)
{
    double distance = INFINITY;
    for (int i = 0; i < shot->freeze->ball_count; i++) {
        const FrozenBall *frozen = &shot->freeze->balls[i];
        Vec2 offset = vec2_sub(point, shot_ball_center(shot, frozen->ball));
        distance =
            lesser(distance, vec2_distance(offset, frozen_arrow(shot, frozen, frozen->before)));
        distance =
            lesser(distance, vec2_distance(offset, frozen_arrow(shot, frozen, frozen->after)));
    }
    return distance;
}

static double axis_length(const Shot *shot, Vec2 point, Vec2 direction)
{
    Rect stage = shot->panel->stage;
    double wanted = greater(reach_along(shot, point, direction) + 120,
                            0.45 * lesser(rect_width(stage), rect_height(stage)));
    /* Its head must clear the arrows even where that leaves no room for its label. */
    double least = lesser(reach_along(shot, point, direction) + 28,
                          rect_ray_length(rect_grow(stage, -6), point, direction));
    return greater(
        least, lesser(wanted, rect_ray_length(rect_grow(stage, -AXIS_INSET), point, direction)));
}

/* The head marks the direction that the table counts as positive. */
static void add_axis(Diagram *diagram, const Shot *shot, Vec2 point, Vec2 direction,
                     int label_number)
{
    bool is_normal = label_number == LABEL_OF_NORMAL;
    bool head_on = shot->freeze->head_on;
    Color color = head_on     ? shot->theme->muted
                  : is_normal ? shot->theme->normal
                              : shot->theme->tangent;
    Color line_color = color_fade(color, 0.75 * shot->overlay);
    Vec2 backwards = vec2_scale(direction, -1);
    Vec2 head = vec2_add_scaled(point, direction, axis_length(shot, point, direction));
    Vec2 tail = vec2_add_scaled(point, backwards, axis_length(shot, point, backwards));
    if (head_on && shot->panel->scenario->model.in_pieces) {
        /* It only says which way is positive, and would cut through wheels and bumpers. */
        double clear = 0;
        for (int i = 0; i < shot->freeze->ball_count; i++) {
            Silhouette ball = silhouette_of(shot, shot->freeze->balls[i].ball);
            clear = greater(clear, vec2_dot(vec2_sub(ball.center, point), direction) +
                                       silhouette_face(&ball, direction));
        }
        tail =
            vec2_add_scaled(point, direction, lesser(clear + 12, vec2_distance(point, head) - 14));
    }
    diagram_add_line(diagram, (Line){LINE_AXIS, head, tail, 2.5, line_color});
    if (!shot->freeze->one_normal) {
        return;
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        Vec2 barb = vec2_add_scaled(vec2_add_scaled(head, direction, -11), vec2_perp(direction),
                                    6.5 * sign);
        diagram_add_line(diagram, (Line){LINE_AXIS, head, barb, 2.5, line_color});
    }
    double head_room = vec2_distance(point, head) - reach_along(shot, point, direction);
    double tail_room = vec2_distance(point, tail) - reach_along(shot, point, backwards);
    bool head_is_clear =
        head_on || (head_room >= lesser(tail_room, 70) &&
                    (tail_room < 70 ||
                     nearest_tip(shot, head) >= lesser(nearest_tip(shot, tail), READING_REACH)));
    Label *label = &diagram->labels[label_number];
    const char *word = head_on     ? shot->film->words->positive
                       : is_normal ? shot->film->words->normal
                                   : shot->film->words->tangent;
    /* An upright axis ends among the badges, which crowd a panel. */
    word = head_on && shot->film->panel_count > 1 && fabs(direction.y) > 0.9 ? "+" : word;
    *label = diagram_label(shot, phrase("%s", word), plain_text(AXIS_TEXT), color);
    label->opacity = shot->overlay;
    label->anchor = region_disc(head_is_clear ? head : tail, 4);
    label->liked_side = head_is_clear ? direction : backwards;
}

static void add_axes(Diagram *diagram, const Shot *shot)
{
    const Freeze *freeze = shot->freeze;
    if (!freeze_splits(freeze) && !freeze->head_on) {
        return;
    }
    if (!freeze->one_normal) {
        for (int i = 0; i < freeze->contact_count; i++) {
            add_axis(diagram, shot, shot_project(shot, freeze->contacts[i].hit.point),
                     flipped(freeze->contacts[i].normal, 1), LABEL_OF_NORMAL);
        }
        return;
    }
    Vec2 point = shot_project(shot, freeze->contacts[0].hit.point);
    add_axis(diagram, shot, point, flipped(freeze->normal, 1), LABEL_OF_NORMAL);
    if (!freeze->head_on) {
        add_axis(diagram, shot, point, flipped(freeze->tangent, 1), LABEL_OF_TANGENT);
    }
}

/* Whether the normal parts of a pair lie over each other. */
static bool normal_parts_meet(const Shot *shot, bool after)
{
    const FrozenBall *pair = shot->freeze->balls;
    Vec2 apart =
        vec2_sub(shot_ball_center(shot, pair[1].ball), shot_ball_center(shot, pair[0].ball));
    double first = vec2_dot(frozen_arrow(shot, &pair[0], after ? pair[0].after : pair[0].before),
                            vec2_unit(apart));
    double second = vec2_dot(frozen_arrow(shot, &pair[1], after ? pair[1].after : pair[1].before),
                             vec2_unit(apart));
    return fabs(first) >= 1 && fabs(second) >= 1 &&
           greater(first, 0) > vec2_length(apart) + lesser(second, 0);
}

/* How far the normal parts of a pair have got out of each other's way. They stay aside for nearly
 * all of the glide, since one that is half way starts from nothing in the picture. */
static double parting(const Shot *shot)
{
    if (shot->freeze->ball_count != 2) {
        return 0;
    }
    double change = shot->moment.change;
    bool before = normal_parts_meet(shot, false);
    bool after = normal_parts_meet(shot, true);
    if (before == after) {
        return before;
    }
    return ease((before ? 1 - change : change) / SLIDE);
}

/* Whether they are clear of each other when each starts from the tip of its tangential part. */
static bool tangential_parts_differ(const Shot *shot)
{
    const FrozenBall *pair = shot->freeze->balls;
    Vec2 difference = vec2_sub(frozen_arrow(shot, &pair[0], pair[0].before),
                               frozen_arrow(shot, &pair[1], pair[1].before));
    return fabs(vec2_dot(difference, flipped(shot->freeze->tangent, 1))) >= 3 * PASSING;
}

/* The first ball's part moves towards its own whole arrow, and the second's the other way. */
static Vec2 passing_offset(const Shot *shot, int index)
{
    const Freeze *freeze = shot->freeze;
    Vec2 tangent = vec2_perp(freeze->normal);
    double side =
        vec2_dot(vec2_sub(freeze->balls[0].before, freeze->balls[1].before), tangent) < 0 ? -1 : 1;
    /* A part that is the whole of its arrow stays on it, and leaves the moving to the other. */
    double moves[2];
    for (int i = 0; i < COUNT_OF(moves); i++) {
        const FrozenBall *frozen = &freeze->balls[i];
        moves[i] =
            fabs(vec2_dot(frozen_arrow(shot, frozen, frozen->before), flipped(tangent, 1))) >= 1;
    }
    double share = moves[index] * (2 - moves[1 - index]);
    return flipped(tangent, (index == 0 ? side : -side) * PASSING * share);
}

static void add_parts(Diagram *diagram, const Shot *shot, int index)
{
    const FrozenBall *frozen = &shot->freeze->balls[index];
    Vec2 center = silhouette_middle(shot, frozen->ball);
    Vec2 whole = frozen_arrow(shot, frozen, shot_velocity(shot, frozen->ball));
    Vec2 normal = flipped(frozen->normal, 1);
    Vec2 normal_part = vec2_scale(normal, vec2_dot(whole, normal));
    Vec2 parts[] = {normal_part, vec2_sub(whole, normal_part)};
    Vec2 tails[] = {center, center};
    double aside = parting(shot);
    double guides = 1;
    if (aside > 0) {
        bool tip_to_tail = tangential_parts_differ(shot);
        tails[0] =
            vec2_add_scaled(center, tip_to_tail ? parts[1] : passing_offset(shot, index), aside);
        guides = tip_to_tail ? 1 - aside : 1;
    }
    Color colors[] = {shot->theme->normal, shot->theme->tangent};
    double opacity = shot->overlay * shot->moment.split;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        Vec2 tip = vec2_add(tails[i], parts[i]);
        if (vec2_length(parts[i]) >= 1) {
            diagram_add_line(diagram, (Line){LINE_GUIDE, vec2_add(center, whole), tip, 2.5,
                                             color_fade(shot->theme->muted, opacity * guides)});
        }
        /* A part that is the whole arrow covers it, rather than leaving a fringe. */
        double width =
            arrow_width(shot->film) * lerp(1.15, 0.75, ease(vec2_length(parts[1 - i]) / 8));
        diagram_add_line(diagram,
                         (Line){LINE_ARROW, tails[i], tip, width, color_fade(colors[i], opacity)});
    }
}

/* Whether an arrow ends in or close to a ball, where its reading could not stand. It is judged at
 * the freeze's own scale, so that the answer holds while the camera moves. */
static bool tip_is_buried(const Shot *shot, const FrozenBall *frozen, Vec2 arrow)
{
    double scale = shot->panel->holds[shot->moment.hold].camera.scale;
    for (int i = 0; i < shot->freeze->ball_count; i++) {
        const FrozenBall *other = &shot->freeze->balls[i];
        Vec2 center = flipped(vec2_sub(other->position, frozen->position), scale);
        const Ball *ball = panel_ball(shot->panel, other->ball);
        double gap = ball_is_box(ball)
                         ? rect_gap_to_point(rect_around(center, vec2(ball->length * scale / 2,
                                                                      ball->height * scale / 2)),
                                             arrow)
                         : vec2_distance(arrow, center) -
                               (ball->shape == SHAPE_ROD ? 0 : ball->radius * scale);
        if (gap < (other == frozen ? 0 : -6)) {
            return true;
        }
    }
    return false;
}

/* The readings before and after are two labels, so that neither moves or shows a passing value.
 * Through a contact that lasts, every value is true, and one label follows the arrow. */
static void add_reading(Diagram *diagram, const Shot *shot, int index, bool after)
{
    const Film *film = shot->film;
    const FrozenBall *frozen = &shot->freeze->balls[index];
    bool is_live = shot->freeze->lasts;
    Vec2 velocity = is_live ? shot->now->balls[frozen->ball].velocity
                    : after ? frozen->after
                            : frozen->before;
    Vec2 arrow = frozen_arrow(shot, frozen, velocity);
    Show kind = arrow_main_kind(film);
    Phrase text = arrow_reading_of(shot, frozen->ball, vec2_length(velocity),
                                   after || (is_live && shot->moment.change == 1)
                                       ? shot->freeze->last
                                       : shot->freeze->first * (1 - 1e-9));
    Label *label = &diagram->labels[(after ? LABEL_OF_ARROW_AFTER : LABEL_OF_ARROW_BEFORE) + index];
    *label = diagram_label(
        shot, text,
        (TextStyle){film->panel_count == 1 ? 32 : SMALLEST_TEXT, WEIGHT_MEDIUM, is_live},
        arrow_color(shot, kind, frozen->ball));
    label->opacity =
        ease(2 * shot->overlay - 1) *
        (is_live ? !after : ease(1 - 10 * (after ? 1 - shot->moment.change : shot->moment.change)));

    Silhouette ball = silhouette_of(shot, frozen->ball);
    if (vec2_length(arrow) < DIRECTION_LENGTH && vec2_length(velocity) > 1e-9 * film->top_speed) {
        arrow = vec2_scale(vec2_unit(arrow), DIRECTION_LENGTH);
    }
    Vec2 tail = diagram_arrow_tail(shot, frozen->ball, kind);
    Vec2 tip = vec2_add(tail, arrow);
    bool in_lane = shot->panel->has_lanes || freeze_has_lanes(shot->freeze);
    bool hidden = in_lane ? vec2_length(arrow) < 1 : tip_is_buried(shot, frozen, arrow);
    label->anchor =
        hidden || (is_live && !in_lane) ? silhouette_region(&ball) : region_disc(tip, 10);
    if (is_live && in_lane) {
        label->anchor = region_disc(tip, 10);
    }
    label->liked_side =
        vec2_length(arrow) >= 1 ? vec2_unit(arrow) : vec2_unit(vec2_sub(tail, ball.center));
}

/* Beside the balls, since the normal is taken by their own arrows. */
static Vec2 impulse_offset(const Shot *shot)
{
    const Freeze *freeze = shot->freeze;
    if (freeze->contact_count > 1 || shot->panel->has_lanes || freeze_has_lanes(freeze)) {
        return vec2(0, 0);
    }
    Vec2 point = shot_project(shot, freeze->contacts[0].hit.point);
    Vec2 side = flipped(vec2_perp(freeze->normal), 1);
    Vec2 other_side = vec2_scale(side, -1);
    side =
        reach_along(shot, point, side) <= reach_along(shot, point, other_side) ? side : other_side;
    return vec2_scale(side, lanes_of_freeze(shot->panel, freeze).radius * shot->camera.scale + 28);
}

static void add_impulses(Diagram *diagram, const Shot *shot)
{
    const Freeze *freeze = shot->freeze;
    Color color = color_fade(shot->theme->impulse, shot->overlay);
    for (int i = 0; i < freeze->contact_count; i++) {
        const Hit *hit = &freeze->contacts[i].hit;
        Vec2 tail = vec2_add(shot_project(shot, hit->point), impulse_offset(shot));
        Vec2 arrow = arrow_of_impulse(shot->film, hit->impulse);
        for (int sign = 1; sign >= (hit->mutual ? -1 : 1); sign -= 2) {
            /* The two of a pair start apart, or they would read as one arrow with two heads. */
            Vec2 from = vec2_add_scaled(tail, vec2_unit(arrow), hit->mutual ? 6 * sign : 0);
            diagram_add_line(diagram,
                             (Line){LINE_ARROW, from,
                                    vec2_add_scaled(from, arrow, sign * shot->moment.change),
                                    arrow_width(shot->film), color});
        }
        if (freeze->contact_count == 1) {
            Label *label = &diagram->labels[LABEL_OF_IMPULSE];
            *label = diagram_label(
                shot, gauge_quantity(&shot->film->gauges.impulse, vec2_length(hit->impulse)),
                plain_text(32), shot->theme->impulse);
            label->opacity = shot->overlay * ease(4 * shot->moment.change - 3);
            label->anchor = region_disc(vec2_add(tail, arrow), 16);
            label->liked_side = vec2_unit(arrow);
        }
    }
}

void decomposition_add(Diagram *diagram, const Shot *shot)
{
    const Freeze *freeze = shot->freeze;
    /* Where something is set turning, the lever arm is the point. */
    if (!freeze->turns) {
        add_axes(diagram, shot);
    }
    for (int i = 0; i < freeze->ball_count; i++) {
        int ball = freeze->balls[i].ball;
        if (freeze_splits(freeze) && freeze->balls[i].one_normal && !freeze->turns) {
            add_parts(diagram, shot, i);
        }
        if (freeze->ball_count > LABELLED_IN_FREEZE) {
            continue;
        }
        bool is_crowded =
            shot->film->panel_count > 1 && panel_ball(shot->panel, ball)->shape == SHAPE_ROD;
        is_crowded |= freeze->turns && stage_is_cramped(shot);
        if (has_velocity_arrow(shot, ball) && !is_crowded) {
            add_reading(diagram, shot, i, false);
            add_reading(diagram, shot, i, true);
        }
        int slot = tracked_find(&shot->panel->tracked, ball);
        if (slot < 0 || diagram->labels[LABEL_OF_TRACKED + slot].opacity == 0) {
            diagram->labels[LABEL_OF_FROZEN + i] = diagram_ball_label(shot, ball);
            diagram->labels[LABEL_OF_FROZEN + i].opacity = shot->overlay;
        }
    }
    if (shot->film->show & SHOW_IMPULSE && !freeze->lasts) {
        add_impulses(diagram, shot);
    }
}
