#include "scene/stage/forces.h"

#include "base/maths.h"
#include "scene/plan/overlays.h"
#include "scene/stage/arrows.h"
#include "scene/stage/measures.h"
#include "words/stage.h"

#define TEXT_SIZE 32.0
#define LONGEST_FORCE 300.0
#define PIVOT_LENGTH 0.8 /* of the longest arrow, for an impulse as great as the blow */
#define BESIDE_BALL 44.0
#define SPIN_RADIUS 62.0
#define LEAST_SWEEP 0.9 /* radians, for the slowest spin and the fastest */
#define MOST_SWEEP 4.2
#define ROOMY_STAGE 900.0
#define ARM_OFFSET 46.0

/* Beside the balls, where they hide neither the squash nor the balls' own arrows: below them, or
 * to their right, unless lanes run there. */
static Vec2 force_offset(const Shot *shot, const Hit *hit, Vec2 point, Vec2 direction)
{
    bool has_lanes = shot->panel->has_lanes || (shot->freeze && freeze_has_lanes(shot->freeze));
    Vec2 side = vec2_perp(direction);
    bool is_upright = fabs(side.x) > fabs(side.y);
    side = (is_upright ? (side.x < 0) != has_lanes : side.y < 0) ? opposite(side) : side;
    double reach = 0;
    for (int i = 0; i < (hit->mutual ? 2 : 1); i++) {
        Silhouette ball = silhouette_of(shot, i == 0 ? hit->ball : hit->other);
        if (ball.shape != SHAPE_ROD) {
            reach = greater(reach, vec2_dot(vec2_sub(ball.center, point), side) +
                                       silhouette_reach(&ball, side));
        }
    }
    double room = rect_ray_length(rect_grow(shot->panel->stage, -22), point, side);
    return vec2_scale(side, lesser(reach + BESIDE_BALL, room));
}

static Label force_label(const Shot *shot, const Hit *hit, int ball, double force)
{
    const Film *film = shot->film;
    const StageWords *words = stage_words(film->video->language);
    const Model *model = &shot->panel->scenario->model;
    /* The floor also bears the weight, which is no part of the pulse. */
    bool is_net = hit->wall >= 0 && vec2_dot(hit->normal, model->gravity) > 0;
    Phrase text = phrase("%s%s%s", is_net ? words->net_force_on : words->force_on,
                         ball_short_name(film, panel_ball(shot->panel, ball)).text,
                         is_net ? words->net_force_on_end : words->force_on_end);
    text = hit->mutual ? text : phrase("%s", is_net ? words->net_force : words->force);
    Label label = diagram_label(shot, text, plain_text(SMALLEST_TEXT), shot->theme->impulse);
    diagram_add_reading(&label, shot,
                        shot_hides(shot, -1, SECRET_FORCE)
                            ? phrase("F = ?")
                            : gauge_quantity(&film->gauges.force, force),
                        gauge_quantity(&film->gauges.force, film->top_force), 1);
    return label;
}

static void add_force(Diagram *diagram, const Shot *shot, const Hit *hit, bool labelled)
{
    const Film *film = shot->film;
    double share = (shot->now->time - hit->time) / hit->duration;
    Vec2 force = hit_force(&shot->panel->scenario->model, hit, shot->now->time);
    Vec2 direction =
        hit->kind == IMPACT_PUSH ? push_direction(shot, hit) : flipped(vec2_unit(hit->impulse), 1);
    Rect stage = shot->panel->stage;
    double room = rect_ray_length(stage, rect_center(stage), direction);
    double scale = lesser(0.6 * room, LONGEST_FORCE) / film->top_force;
    Vec2 arrow = flipped(force, scale);
    double width = clamp(vec2_length(arrow) / 8, 3.5, 1.3 * arrow_width(film));
    Silhouette ball = silhouette_of(shot, hit->ball);
    Vec2 towards = hit->kind == IMPACT_PUSH ? opposite(direction) : flipped(hit->normal, 1);
    Vec2 point = vec2_add_scaled(ball.center, towards, silhouette_face(&ball, towards));
    if (hit->mutual) {
        Silhouette other = silhouette_of(shot, hit->other);
        Vec2 across = vec2_perp(towards);
        /* The smaller face is the one that lies wholly in contact. */
        if (silhouette_reach(&other, across) < silhouette_reach(&ball, across)) {
            point =
                vec2_add_scaled(other.center, towards, -silhouette_face(&other, opposite(towards)));
        }
    }

    /* A constant force comes and goes at once, which would look like a flicker. */
    double opacity = ease(lesser(share, 1 - share) / 0.03);
    Vec2 contact = point;
    point = vec2_add(point, force_offset(shot, hit, point, direction));
    diagram_add_line(diagram, (Line){LINE_GUIDE, contact, point, 3.5,
                                     color_fade(shot->theme->impulse, opacity)});
    for (int i = 0; i < (hit->mutual ? 2 : 1); i++) {
        double sign = i == 0 ? 1 : -1;
        Vec2 tail = vec2_add_scaled(point, direction, hit->mutual ? 5 * sign : 0);
        Vec2 tip = vec2_add_scaled(tail, arrow, sign);
        diagram_add_line(diagram, (Line){LINE_ARROW, tail, tip, width,
                                         color_fade(shot->theme->impulse, opacity)});
        if (labelled) {
            /* It stands still, at the reach of the greatest force. */
            double reach = scale * hit->peak;
            Label *label = &diagram->labels[LABEL_OF_FORCE + i];
            *label = force_label(shot, hit, i == 0 ? hit->ball : hit->other, vec2_length(force));
            label->opacity = opacity;
            label->anchor = region_disc(vec2_add_scaled(tail, direction, sign * reach), 14);
            label->liked_side = vec2_scale(direction, sign);
        }
    }
}

void forces_add(Diagram *diagram, const Shot *shot)
{
    const Survey *survey = &shot->panel->survey;
    bool labelled = shot->film->show & SHOW_LABELS;
    for (int i = 0; i < survey->pulses.count && shot->film->top_force > 0; i++) {
        const Hit *hit = &survey->pulses.items[i];
        if (shot->now->time > hit->time && shot->now->time < hit->time + hit->duration) {
            add_force(diagram, shot, hit, labelled);
            labelled = false;
        }
    }
}

/* A small stage has no room for formulas and long words. */
static bool is_roomy(const Shot *shot)
{
    return rect_width(shot->panel->stage) > ROOMY_STAGE && shot->film->panel_count == 1;
}

/* What a body turns about: its pivot, or else its centre of mass. */
static Vec2 hub_of(const Shot *shot, const Snapshot *snapshot, int body)
{
    const Model *model = &shot->panel->scenario->model;
    Vec2 moment = {0, 0};
    double mass = 0;
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        if (snapshot->balls[i].body == body && ball->pivot != PIVOT_NONE) {
            return shot_project_fixed(shot, ball_pivot_point(ball));
        }
        if (snapshot->balls[i].body == body) {
            moment = vec2_add_scaled(moment, snapshot->balls[i].position, ball->mass);
            mass += ball->mass;
        }
    }
    return shot_project(shot, vec2_scale(moment, 1 / mass));
}

static Phrase spin_text(const Shot *shot, const Snapshot *snapshot, int body)
{
    const Problem *problem = &shot->panel->scenario->problem;
    const Variable *variable = NULL;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *candidate = &problem->variables.items[i];
        if (candidate->quantity == QUANTITY_SPIN && candidate->owner == OWNER_BALL &&
            (!variable || candidate->role == ROLE_ASKED)) {
            variable = candidate;
        }
    }
    if (shot_hides(shot, body, SECRET_SPIN)) {
        return phrase("ω = ?");
    }
    /* It lends only its unit. */
    Variable known = variable ? *variable : (Variable){0};
    known.role = ROLE_GIVEN;
    double spin = fabs(snapshot->balls[body].spin);
    double top = shot->panel->survey.top_spin;
    return measures_text(shot, "ω", variable ? &known : NULL, MEASURE_SPIN, spin,
                         spin < top / 10 ? top / 10 : top);
}

/* An arrow over the top of the hub, the longer the faster it turns. A large disc bears it. */
static void add_spins(Diagram *diagram, const Shot *shot, const Snapshot *snapshot, double opacity,
                      int first_label)
{
    const Panel *panel = shot->panel;
    int labels = 0;
    for (int slot = 0; slot < panel->tracked.count && opacity > 0; slot++) {
        int body = panel->tracked.balls[slot];
        double share = snapshot->balls[body].spin / panel->survey.top_spin;
        if (snapshot->balls[body].body != body || fabs(share) < 1e-6) {
            continue;
        }
        Vec2 hub = hub_of(shot, snapshot, body);
        double radius =
            clamp(0.8 * panel_size(panel) * shot->camera.scale, SPIN_RADIUS / 2, SPIN_RADIUS);
        for (int other = 0; other < panel->tracked.count; other++) {
            Silhouette disc = silhouette_of(shot, panel->tracked.balls[other]);
            if (disc.shape == SHAPE_BALL && snapshot->balls[disc.ball].body == body) {
                double around =
                    disc.half.x > 2.5 * SPIN_RADIUS ? 0.72 * disc.half.x : disc.half.x + 28;
                radius = vec2_distance(hub, disc.center) < disc.half.x / 2 ? greater(radius, around)
                                                                           : radius;
            }
        }
        double sweep = lerp(LEAST_SWEEP, MOST_SWEEP, lesser(fabs(share), 1)) * (share < 0 ? -1 : 1);
        sweep *= lesser(1, 2 * SPIN_RADIUS / radius);
        diagram_add_bow(diagram, (Bow){hub, radius, MATHS_PI / 2 - sweep / 2, sweep,
                                       0.8 * arrow_width(shot->film),
                                       color_fade(shot->theme->tangent, opacity), true});
        if (labels < LABELLED_SPINS && shot->film->show & SHOW_LABELS && !stage_is_cramped(shot)) {
            Label *label = &diagram->labels[first_label + labels++];
            *label = diagram_label(shot, spin_text(shot, snapshot, body), number_text(TEXT_SIZE),
                                   shot->theme->tangent);
            if (shot->freeze && shot->freeze->turns && is_roomy(shot)) {
                diagram_add_reading(label, shot, phrase("L = Iω"), phrase("L = Iω"), shot->overlay);
            }
            label->opacity = ease(10 * opacity - 9);
            label->anchor = radius > 1.75 * SPIN_RADIUS
                                ? region_disc(vec2(hub.x, hub.y - radius), 8)
                                : region_disc(hub, radius + 8);
            label->liked_side = vec2(0, -1);
        }
    }
}

/* From the axis square to the line along which a ball comes in. */
static void add_lever_arm(Diagram *diagram, const Shot *shot, const AngularTerm *term, int number)
{
    const Freeze *freeze = shot->freeze;
    const FrozenBall *frozen = &freeze->balls[freeze_find(freeze, term->ball)];
    double opacity = shot->overlay * ease(1 - 4 * shot->moment.change);
    Vec2 course = flipped(vec2_unit(frozen->before), 1);
    Vec2 axis = shot_project(shot, freeze->axis);
    Vec2 ball = shot_project(shot, frozen->position);
    Vec2 foot = vec2_add_scaled(ball, course, vec2_dot(vec2_sub(axis, ball), course));
    diagram_add_line(diagram, (Line){LINE_AXIS, vec2_add_scaled(foot, course, -4 * ARM_OFFSET),
                                     ball, 2, color_fade(shot->theme->muted, opacity)});
    const Variable *offset =
        problem_find(&shot->panel->scenario->problem, OWNER_MEET, -1, WHEN_NONE, QUANTITY_OFFSET);
    Phrase text =
        measures_text(shot, "r", offset, MEASURE_LENGTH, fabs(term->arm), fabs(term->arm));
    Label *label = &diagram->labels[LABEL_OF_LEVER_ARM + number];
    *label = measures_add_length(diagram, shot, axis, foot, vec2_scale(course, -ARM_OFFSET), text,
                                 opacity);
    label->opacity *= !stage_is_cramped(shot);
    if (is_roomy(shot)) {
        diagram_add_reading(label, shot, phrase("L = mvr"), phrase("L = mvr"), 1);
    }
}

/* What makes linear momentum change there, and is nothing for a hit on the sweet spot. */
static void add_pivot_impulse(Diagram *diagram, const Shot *shot)
{
    const Freeze *freeze = shot->freeze;
    const Film *film = shot->film;
    const StageWords *words = stage_words(film->video->language);
    Vec2 pivot = shot_project(shot, freeze->axis);
    double impulse = vec2_length(freeze->pivot_impulse);
    double blow = vec2_length(freeze->contacts[0].hit.impulse);
    Vec2 arrow =
        flipped(freeze->pivot_impulse, PIVOT_LENGTH * film->longest_arrow / greater(impulse, blow));
    double room = rect_ray_length(rect_grow(shot->panel->stage, -8), pivot, vec2_unit(arrow)) - 15;
    arrow = vec2_scale(vec2_unit(arrow), clamp(vec2_length(arrow), 0, greater(room, 1)));
    Vec2 tail = vec2_add_scaled(pivot, vec2_unit(arrow), 15);
    diagram_add_line(diagram,
                     (Line){LINE_ARROW, tail, vec2_add_scaled(tail, arrow, shot->moment.change),
                            arrow_width(film), color_fade(shot->theme->impulse, shot->overlay)});
    bool is_none = impulse < 1e-3 * blow;
    Label *label = &diagram->labels[LABEL_OF_PIVOT];
    Gauge gauge = gauge_for(MEASURE_IMPULSE, is_none ? blow : impulse, 3);
    Phrase size = is_none ? gauge_short_quantity(&gauge, 0) : gauge_quantity(&gauge, impulse);
    Phrase name = phrase("%s", is_none ? words->no_pivot_impulse : words->pivot_impulse);
    *label = diagram_label(shot, is_roomy(shot) ? name : phrase("%s", words->pivot),
                           plain_text(SMALLEST_TEXT), shot->theme->impulse);
    if (!is_none || !is_roomy(shot)) {
        diagram_add_reading(label, shot, size, size, 1);
    }
    bool is_on_a_card = !is_roomy(shot) && film_has_card(film, CARD_ANGULAR_MOMENTUM);
    label->opacity = is_on_a_card || stage_is_cramped(shot)
                         ? 0
                         : shot->overlay * ease(10 * shot->moment.change - 9);
    label->anchor = region_disc(pivot, 15);
    label->liked_side = vec2_unit(arrow);
    if (!is_none) {
        label->anchor = region_disc(
            vec2_add_scaled(tail, arrow,
                            vec2_length(arrow) > lesser(2 * SPIN_RADIUS, room - 1) ? 0.6 : 1),
            14);
    }
}

void turning_add(Diagram *diagram, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    const Survey *survey = &shot->panel->survey;
    /* Rounding can leave a trace of spin in a hit through the centre. */
    if (!model->in_pieces ||
        survey->top_spin * panel_size(shot->panel) <= 1e-9 * survey->top_speed) {
        return;
    }
    /* A spin keeps one label up to the first impact and another after it, so neither jumps. */
    bool glides = shot->before != shot->after;
    if (glides) {
        add_spins(diagram, shot, shot->before, 1 - shot->moment.change, LABEL_OF_SPIN_BEFORE);
        add_spins(diagram, shot, shot->after, shot->moment.change, LABEL_OF_SPIN_AFTER);
    } else {
        add_spins(diagram, shot, shot->now, 1,
                  shot->now->time < shot->panel->survey.first_impact ? LABEL_OF_SPIN_BEFORE
                                                                     : LABEL_OF_SPIN_AFTER);
    }
    if (shot->overlay == 0 || !shot->freeze->turns) {
        return;
    }
    AngularTerms terms = freeze_angular_terms(shot->freeze, model, false);
    for (int i = 0, count = 0; i < terms.count && count < LABELLED_SPINS; i++) {
        if (!terms.items[i].is_spin) {
            add_lever_arm(diagram, shot, &terms.items[i], count++);
        }
    }
    if (shot->freeze->has_pivot) {
        add_pivot_impulse(diagram, shot);
    }
}
