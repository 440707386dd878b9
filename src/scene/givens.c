#include "scene/givens.h"

#include <string.h>

#include "base/figure.h"
#include "base/maths.h"
#include "scene/layout/labels.h"
#include "scene/plan/overlays.h"
#include "scene/stage/apparatus.h"
#include "scene/stage/balls.h"
#include "scene/stage/bursts.h"
#include "scene/stage/measures.h"
#include "scene/stage/scenery.h"

#define SHEET_WIDTH 1500.0 /* points, so that across a page the text is about as large as print */
#define TALLEST_SCENE 480.0
#define SIDE_MARGIN 330.0
#define TOP_MARGIN 170.0
#define BOTTOM_MARGIN 130.0
#define LARGEST_BODY 220.0
#define LARGEST_APPARATUS 420.0
#define ARROW_LENGTH 150.0
#define RUN_UP 3.0 /* between two that will meet, in sizes of the larger */
#define TEXT_SIZE 32.0
#define INSET 24.0
#define SEPARATOR ",  "

/* Their start, if they set off from rest or were placed. Otherwise late enough to be close. */
static double telling_time(const Panel *panel)
{
    const Survey *survey = &panel->survey;
    const Problem *problem = &panel->scenario->problem;
    for (int i = 0; i < problem->variables.count; i++) {
        if (problem->variables.items[i].quantity == QUANTITY_POSITION) {
            return 0;
        }
    }
    int last = survey_sample_before(survey, survey->first_impact);
    for (int sample = last; sample > 0 && survey->collisions > 0; sample--) {
        Vec2 closing = {0, 0};
        for (int slot = 0; slot < panel->tracked.count; slot++) {
            const Pose *end = survey_pose(survey, &panel->tracked, last, slot);
            if (vec2_is_zero(survey_pose(survey, &panel->tracked, 0, slot)->velocity) &&
                !vec2_is_zero(end->velocity)) {
                return 0;
            }
            int ball = panel->tracked.balls[slot];
            Vec2 way = vec2_sub(end->position,
                                survey_pose(survey, &panel->tracked, sample, slot)->position);
            closing = vec2_add_scaled(
                closing, way, (ball == survey->first_hit.ball) - (ball == survey->first_hit.other));
        }
        if (vec2_length(closing) >= RUN_UP * panel_size(panel)) {
            return survey->samples.items[sample].time;
        }
    }
    return 0;
}

/* In metres. */
static Rect scene_extent(const Panel *panel, const Snapshot *now)
{
    const Model *model = &panel->scenario->model;
    Rect extent = model->has_box ? model->box : rect_empty();
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        Vec2 half = {ball_reach(ball, vec2(1, 0)), ball_reach(ball, vec2(0, 1))};
        if (ball->shape == SHAPE_ROD) {
            Vec2 along = maths_direction(ball->angle + now->balls[i].angle);
            half = vec2(fabs(along.x) * ball->radius, fabs(along.y) * ball->radius);
        }
        extent = rect_union(extent, rect_around(now->balls[i].position, half));
    }
    for (int i = 0; i < model->strings.count; i++) {
        Vec2 from = vec2_sub(model->strings.items[i].from, now->origin);
        extent = rect_include(extent, from);
        extent = model->gravity.y < 0 && panel->survey.collisions > 0
                     ? rect_include(extent, vec2(from.x, from.y - model->strings.items[i].length))
                     : extent;
    }
    for (int i = 0; i < model->springs.count; i++) {
        extent = rect_include(extent, vec2_sub(model->springs.items[i].from, now->origin));
    }
    for (int i = 0; i < model->walls.count; i++) {
        if (model->walls.items[i].kind == WALL_FLOOR) {
            extent = rect_include(extent,
                                  vec2(extent.min.x, model->walls.items[i].from.y - now->origin.y));
        }
    }
    const Hit *hit = &panel->survey.first_hit;
    if (panel->survey.collisions > 0 && !hit->mutual && hit->kind != IMPACT_SNAP) {
        extent = rect_include(extent, vec2_sub(hit->point, now->origin));
    }
    return extent;
}

static double fitting_scale(const Panel *panel, Rect extent, double width)
{
    const Model *model = &panel->scenario->model;
    double scale = lesser(greater(width - 2 * SIDE_MARGIN, width / 3) / rect_width(extent),
                          TALLEST_SCENE / rect_height(extent));
    for (int i = 0; i < model->balls.count; i++) {
        const Ball *ball = &model->balls.items[i];
        bool is_apparatus = ball->shape == SHAPE_ROD || ball->pivot != PIVOT_NONE;
        scale =
            lesser(scale, (is_apparatus ? LARGEST_APPARATUS : LARGEST_BODY) / (2 * ball->radius));
    }
    return isfinite(scale) ? scale : LARGEST_BODY / panel_size(panel);
}

static const char *symbol_of(const Variable *variable)
{
    static const char *const symbols[QUANTITY_COUNT] = {
        [QUANTITY_MASS] = "m",      [QUANTITY_SPEED] = "v",       [QUANTITY_VELOCITY] = "v",
        [QUANTITY_ANGLE] = "θ",     [QUANTITY_MOMENTUM] = "p",    [QUANTITY_ENERGY] = "E",
        [QUANTITY_SPIN] = "ω",      [QUANTITY_IMPULSE] = "J",     [QUANTITY_DISTANCE] = "d",
        [QUANTITY_TIME] = "Δt",     [QUANTITY_FORCE] = "F",       [QUANTITY_PEAK] = "Fmax",
        [QUANTITY_STIFFNESS] = "k", [QUANTITY_RESTITUTION] = "e", [QUANTITY_FRICTION] = "μ",
        [QUANTITY_GRAVITY] = "g",   [QUANTITY_DROP] = "h",        [QUANTITY_RADIUS] = "R",
        [QUANTITY_LENGTH] = "L",    [QUANTITY_INERTIA] = "I",     [QUANTITY_OFFSET] = "r",
    };
    return variable->role == ROLE_IMPLIED || variable->when > WHEN_BEFORE
               ? NULL
               : symbols[variable->quantity];
}

/* As the file has it. What is asked never shows the answer that the file may claim. */
static Phrase given_text(const Variable *variable)
{
    const char *symbol = symbol_of(variable);
    const char *typed = variable->typed;
    if (variable->role == ROLE_ASKED) {
        return phrase("%s = ?", symbol);
    }
    bool may_be_a_word =
        variable->quantity == QUANTITY_GRAVITY || variable->quantity == QUANTITY_RESTITUTION;
    if (typed[strspn(typed, "0123456789.-")] == 'e' && !may_be_a_word) {
        return phrase("%s = %s", symbol, variable_text(variable, variable->value).text);
    }
    if (typed[strspn(typed, "0123456789.,+-e[] ")] != '\0' && !may_be_a_word) {
        return phrase("%s = %s", symbol, typed);
    }
    const char *space = *variable->unit && strcmp(variable->unit, "°") != 0 ? " " : "";
    Figure x = figure(variable->value.x / variable->unit_size, 6);
    Figure y = figure(variable->value.y / variable->unit_size, 6);
    if (variable->is_pair) {
        return phrase("%s = (%s, %s)%s%s", symbol, x.text, y.text, space, variable->unit);
    }
    bool keeps_digits =
        variable->unit_size == 1 && typed[strspn(typed, "0123456789.")] == '\0' && *typed;
    return phrase("%s = %s%s%s", symbol, keeps_digits ? typed : x.text, space, variable->unit);
}

static Phrase joined(Phrase list, Phrase item)
{
    return phrase("%s%s%s", list.text, *list.text && *item.text ? SEPARATOR : "", item.text);
}

#define KIND(quantity) (1U << (quantity))
#define MOTION                                                                                     \
    (KIND(QUANTITY_SPEED) | KIND(QUANTITY_VELOCITY) | KIND(QUANTITY_ANGLE) |                       \
     KIND(QUANTITY_MOMENTUM) | KIND(QUANTITY_ENERGY))

/* An arrow along an axis needs no angle. */
static bool is_plain_to_see(const Variable *variable)
{
    return variable->role == ROLE_GIVEN && variable->owner == OWNER_BALL &&
           variable->quantity == QUANTITY_ANGLE && fmod(variable->value.x, 90) == 0;
}

/* Those of one owner that are among a set of kinds. An index of -1 stands for any. */
static Phrase list_variables(const Shot *shot, Owner owner, int index, unsigned kinds)
{
    const Problem *problem = &shot->panel->scenario->problem;
    Phrase list = {""};
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        if (variable->owner == owner && (index < 0 || variable->index == index) &&
            kinds & KIND(variable->quantity) && symbol_of(variable) && !is_plain_to_see(variable)) {
            list = joined(list, given_text(variable));
        }
    }
    return list;
}

typedef struct {
    const Shot *shot;
    Diagram diagram;
    int count;
} Sketch;

static Label *add_label(Sketch *sketch, Phrase text, Region anchor, Vec2 side)
{
    /* Any beyond the last number share it, and only one of them is drawn. */
    Label *label = &sketch->diagram.labels[sketch->count];
    sketch->count += sketch->count < LABEL_COUNT - 1 && *text.text;
    *label = diagram_label(sketch->shot, text, plain_text(TEXT_SIZE), sketch->shot->theme->text);
    label->opacity = *text.text != '\0';
    label->anchor = anchor;
    label->liked_side = side;
    return label;
}

/* All arrows are equally long, since one to scale would give an unknown speed away. */
static Phrase add_motion(Sketch *sketch, const Silhouette *ball)
{
    const Shot *shot = sketch->shot;
    Vec2 velocity = shot->now->balls[ball->ball].velocity;
    Phrase text = list_variables(shot, OWNER_BALL, ball->ball, MOTION);
    bool is_secret = shot_hides(shot, ball->ball, SECRET_VELOCITY | SECRET_DIRECTION);
    if (panel_ball(shot->panel, ball->ball)->pivot != PIVOT_NONE ||
        shot_hides(shot, ball->ball, SECRET_DIRECTION)) {
        return text;
    }
    if (vec2_is_zero(velocity)) {
        return is_secret || !panel_has_at_most(shot->panel, FEW_BALLS)
                   ? text
                   : phrase("%s", shot->film->words->at_rest);
    }
    if (!*text.text && shot->panel->scenario->problem.answer_count == 0) {
        text = phrase("v = %s", gauge_constant(MEASURE_SPEED, vec2_length(velocity)).text);
    }
    Vec2 along = flipped(vec2_unit(velocity), 1);
    Vec2 side = fabs(along.y) < 1e-3 ? vec2(0, -1) : vec2(0, 0);
    Vec2 tail = vec2_is_zero(side)
                    ? vec2_add_scaled(ball->center, along, silhouette_reach(ball, along) + 8)
                    : vec2_add_scaled(vec2_add_scaled(ball->center, along, -ARROW_LENGTH / 2), side,
                                      silhouette_reach(ball, side) + 30);
    Vec2 tip = vec2_add_scaled(tail, along, ARROW_LENGTH);
    diagram_add_line(&sketch->diagram, (Line){LINE_ARROW, tail, tip, 5, shot->theme->text});
    add_label(sketch, text, region_disc(vec2_lerp(tail, tip, 0.5), 18),
              vec2_is_zero(side) ? vec2_perp(along) : side);
    return phrase("%s", "");
}

/* Its `drop`, or the height at which it was placed to fall on the floor. */
static void add_height(Sketch *sketch, const Silhouette *ball)
{
    const Shot *shot = sketch->shot;
    const Problem *problem = &shot->panel->scenario->problem;
    const Variable *drop = problem_find(problem, OWNER_BALL, ball->ball, WHEN_NONE, QUANTITY_DROP);
    const Variable *place =
        problem_find(problem, OWNER_BALL, ball->ball, WHEN_NONE, QUANTITY_POSITION);
    double above =
        (scenery_floor_level(shot) - shot_ball_center(shot, ball->ball).y) / shot->camera.scale -
        ball_reach(panel_ball(shot->panel, ball->ball), vec2(0, 1));
    bool falls = place && place->role == ROLE_GIVEN && shot->panel->tracked.count == 1 &&
                 shot->panel->scenario->model.gravity.y < 0 && isfinite(above) &&
                 above * shot->camera.scale > TEXT_SIZE;
    if (drop ? symbol_of(drop) != NULL : falls) {
        Phrase text =
            drop ? given_text(drop) : phrase("h = %s", gauge_constant(MEASURE_LENGTH, above).text);
        Label length =
            measures_add_drop(&sketch->diagram, shot, ball, drop ? drop->value.x : above, text);
        add_label(sketch, text, length.anchor, length.liked_side);
    }
}

static void add_ball(Sketch *sketch, int index)
{
    const Shot *shot = sketch->shot;
    const Problem *problem = &shot->panel->scenario->problem;
    const Ball *own = panel_ball(shot->panel, index);
    Silhouette ball = silhouette_of(shot, index);
    diagram_add_silhouette(&sketch->diagram, &ball);
    Phrase name = ball_short_name(shot->film, own);
    Phrase mass = list_variables(shot, OWNER_BALL, index, KIND(QUANTITY_MASS));
    if (!*mass.text && problem->variables.count == 0 &&
        shot->panel->tracked.count <= 2 * FEW_BALLS) {
        mass = phrase("m = %s", gauge_constant(MEASURE_MASS, own->mass).text);
    }
    Label *label =
        add_label(sketch, name, diagram_with_floor(shot, silhouette_region(&ball)), vec2(0, 1));
    unsigned others = ~(MOTION | KIND(QUANTITY_MASS) | KIND(QUANTITY_DROP));
    others &= shot->panel->survey.top_spin > 0 ? ~0U : ~KIND(QUANTITY_RADIUS);
    Phrase rest =
        joined(list_variables(shot, OWNER_BALL, index, others), add_motion(sketch, &ball));
    Label named =
        diagram_label(shot, phrase("%s%s%s", name.text, *mass.text ? "  " : "", mass.text),
                      bold_text(TEXT_SIZE), shot->panel->colors[index]);
    named.anchor = label->anchor;
    named.liked_side = label->liked_side;
    if (*rest.text) {
        diagram_add_reading(&named, shot, rest, rest, 1);
    }
    *label = named;
    double spin = shot->now->balls[index].spin;
    if (spin != 0 && !shot_hides(shot, index, SECRET_SPIN)) {
        Vec2 hub = own->pivot == PIVOT_NONE ? ball.center
                                            : shot_project_fixed(shot, ball_pivot_point(own));
        double sweep = spin < 0 ? -1.6 : 1.6;
        diagram_add_bow(&sketch->diagram,
                        (Bow){hub, greater(ball.half.y + 26, 60), (MATHS_PI - sweep) / 2, sweep, 4,
                              shot->theme->text, true});
    }
    add_height(sketch, &ball);
}

/* The distance of the first ball's line from the second's pivot or centre. */
static void add_offset(Sketch *sketch)
{
    const Shot *shot = sketch->shot;
    Phrase text = list_variables(shot, OWNER_MEET, -1, KIND(QUANTITY_OFFSET));
    if (!*text.text || shot->panel->scenario->model.balls.count < 2) {
        return;
    }
    const Ball *second = panel_ball(shot->panel, 1);
    Silhouette target = silhouette_of(shot, 1);
    Vec2 axis = second->pivot == PIVOT_NONE ? target.center
                                            : shot_project_fixed(shot, ball_pivot_point(second));
    Vec2 start = shot_ball_center(shot, 0);
    Vec2 course =
        flipped(vec2_unit(vec2_sub(shot->now->balls[0].velocity, shot->now->balls[1].velocity)), 1);
    Vec2 foot = vec2_add_scaled(start, course, vec2_dot(vec2_sub(axis, start), course));
    diagram_add_line(&sketch->diagram, (Line){LINE_AXIS, start, foot, 2, shot->theme->muted});
    Label length =
        measures_add_length(&sketch->diagram, shot, axis, foot,
                            vec2_scale(course, silhouette_reach(&target, course) + 40), text, 1);
    add_label(sketch, text, length.anchor, length.liked_side);
}

static void add_apparatus(Sketch *sketch)
{
    const Shot *shot = sketch->shot;
    const Model *model = &shot->panel->scenario->model;
    Phrase last = {""};
    for (int i = 0; i < model->strings.count; i++) {
        const String *string = &model->strings.items[i];
        Phrase text = list_variables(shot, OWNER_STRING, string->ball, ~0U);
        Vec2 middle = vec2_lerp(shot_project_fixed(shot, string->from),
                                shot_ball_center(shot, string->ball), 0.45);
        if (strcmp(text.text, last.text) != 0) {
            add_label(sketch, text, region_disc(middle, 4), vec2(1, 0));
        }
        last = text;
    }
    for (int i = 0; i < model->springs.count; i++) {
        const Spring *spring = &model->springs.items[i];
        Vec2 middle = vec2_lerp(shot_project_fixed(shot, spring->from),
                                shot_ball_center(shot, spring->ball), 0.4);
        add_label(sketch, list_variables(shot, OWNER_SPRING, spring->ball, ~0U),
                  region_disc(middle, 30), vec2(0, -1));
    }
    add_offset(sketch);
    apparatus_add(&sketch->diagram, shot);
    diagram_add_walls(&sketch->diagram, shot);
}

/* The last separator that keeps a first line within the width; NULL if the whole list fits. */
static char *find_break(const Pen *pen, char *list, double width)
{
    if (fonts_text_width(pen->fonts, list, plain_text(TEXT_SIZE)) <= width) {
        return NULL;
    }
    char *found = NULL;
    for (char *at = strstr(list, SEPARATOR); at; at = strstr(at + 1, SEPARATOR)) {
        Phrase line = phrase("%.*s", (int)(at - list), list);
        if (!found || fonts_text_width(pen->fonts, line.text, plain_text(TEXT_SIZE)) <= width) {
            found = at;
        }
    }
    return found;
}

static void write_constant_line(const Pen *pen, Sketch *sketch, const char *text, int line)
{
    Rect stage = sketch->shot->panel->stage;
    Rect box = rect_at(stage.min.x + INSET, stage.min.y + 16 + line * 1.3 * TEXT_SIZE,
                       rect_width(stage) - 2 * INSET, TEXT_SIZE);
    pen_text_within(pen, text, vec2(box.min.x, rect_center(box).y), ALIGN_LEFT,
                    plain_text(TEXT_SIZE), sketch->shot->theme->text, rect_width(box));
    box.max.x = box.min.x + fonts_text_width(pen->fonts, text, plain_text(TEXT_SIZE));
    ARRAY_PUSH(&sketch->diagram.regions,
               (Region){rect_center(box), 0, vec2_sub(box.max, rect_center(box))});
}

/* What belongs to no one body stands along the top. */
static void write_constants(const Pen *pen, Sketch *sketch)
{
    static const Owner owners[] = {OWNER_SCENE, OWNER_SURFACE, OWNER_CONTACT, OWNER_PUSH,
                                   OWNER_EXPLOSION};
    const Shot *shot = sketch->shot;
    bool sticks = restitution_sticks(shot->panel->scenario->model.restitution);
    Phrase list = phrase("%s", sticks ? shot->film->words->bodies_stick : "");
    for (int i = 0; i < COUNT_OF(owners); i++) {
        list = joined(list, list_variables(shot, owners[i], -1, ~0U));
    }
    /* A panel's heading is one of its settings, which the list may have already. */
    const char *heading = shot->panel->scenario->presentation.label;
    list = strstr(list.text, heading) ? list : joined(phrase("%s", heading), list);
    char *rest = find_break(pen, list.text, rect_width(shot->panel->stage) - 2 * INSET);
    if (rest) {
        *rest = '\0';
        write_constant_line(pen, sketch, rest + strlen(SEPARATOR), 1);
    }
    write_constant_line(pen, sketch, list.text, 0);
}

static void draw_panel(const Pen *pen, const Shot *shot)
{
    Sketch sketch = {.shot = shot};
    for (int slot = 0; slot < shot->panel->tracked.count; slot++) {
        add_ball(&sketch, shot->panel->tracked.balls[slot]);
    }
    add_apparatus(&sketch);
    scenery_begin(pen, shot);
    apparatus_draw(pen, shot);
    balls_draw(pen, shot);
    apparatus_draw_pivots(pen, shot);
    diagram_draw(pen, &sketch.diagram);
    bursts_draw(pen, shot);
    scenery_finish(pen, shot);
    write_constants(pen, &sketch);
    labels_draw_still(pen, shot, &sketch.diagram);
    diagram_free(&sketch.diagram);
}

static Status take_shot(Shot *shot, const Film *film, Panel *panel, Diagnostics *diagnostics)
{
    Moment moment = {.time = telling_time(panel), .hold = -1};
    Status status = shot_take(shot, film, panel, panel->replay, moment, diagnostics);
    if (status == STATUS_OK && moment.time >= panel->survey.first_impact) {
        /* An impact at the very start has not happened yet. */
        status = replay_straddle(panel->replay, moment.time, moment.time, diagnostics);
        shot->now = shot->before = shot->after = replay_before(panel->replay);
    }
    return status;
}

/* Panels stand two abreast. The height is in points. */
static Status lay_out(Film *film, double *height, Diagnostics *diagnostics)
{
    int columns = film->panel_count > 1 ? 2 : 1;
    double width = SHEET_WIDTH / columns;
    double tallest = 0;
    for (int i = 0; i < film->panel_count; i++) {
        Panel *panel = &film->panels[i];
        Shot shot;
        Status status = take_shot(&shot, film, panel, diagnostics);
        if (status != STATUS_OK) {
            return status;
        }
        Rect extent = scene_extent(panel, shot.now);
        double scale = fitting_scale(panel, extent, width);
        tallest = greater(tallest, rect_height(extent) * scale + TOP_MARGIN + BOTTOM_MARGIN);
        panel->home = (Camera){.center = rect_center(extent), .scale = scale, .grid = 150 / scale};
        panel->home.center.y += (TOP_MARGIN - BOTTOM_MARGIN) / 2 / scale;
        panel->keyframes.count = 0;
        panel->has_lanes = panel->names_inside = false;
        free(panel->colors);
        panel->colors = tracked_colors(&panel->tracked, panel->scenario, film->theme);
    }
    for (int i = 0; i < film->panel_count; i++) {
        div_t place = div(i, columns);
        film->panels[i].stage =
            rect_grow(rect_at(place.rem * width, place.quot * tallest, width, tallest), -4);
        *height = (place.quot + 1) * tallest;
    }
    return STATUS_OK;
}

Status givens_draw(Film *film, int width, Picture *picture, Marks *marks, Diagnostics *diagnostics)
{
    film->theme = theme_get(THEME_PRINT);
    film->show = 0;
    double height = 0;
    Status status = lay_out(film, &height, diagnostics);
    Pen pen = {picture, film->fonts, width / SHEET_WIDTH, marks};
    film->frame = rect_at(0, 0, SHEET_WIDTH, height);
    picture_begin(picture, width, (int)greater(ceil(height * pen.pixels_per_point), 1),
                  film->theme->background);
    for (int i = 0; status == STATUS_OK && i < film->panel_count; i++) {
        Shot shot;
        status = take_shot(&shot, film, &film->panels[i], diagnostics);
        if (status == STATUS_OK) {
            draw_panel(&pen, &shot);
        }
    }
    return status;
}
