#include "scene/strobe.h"

#include "base/figure.h"
#include "scenario/limits.h"
#include "scene/camera/camera.h"
#include "scene/camera/framing.h"
#include "scene/layout/heading.h"
#include "scene/layout/labels.h"
#include "scene/stage/apparatus.h"
#include "scene/stage/arrows.h"
#include "scene/stage/balls.h"
#include "scene/stage/scenery.h"

#define NUMBERED_FROM 34.0 /* the least radius that holds a flash's number */
#define TRACK_MARGIN 76.0  /* above and below the tracks, for labels and the scale bar */
#define LEAST_TRACK 11.0
#define TIME_COLUMN 190.0
#define TRACK_FILL 0.42      /* half the height of the largest image, as a share of its track's */
#define FLATTEST 0.2         /* the least height of an image, as a share of its width */
#define WORTH_FLATTENING 1.5 /* the gain in scale */

typedef struct {
    Rect box;
    Phrase text;
    Color color;
} Number;

typedef struct {
    const Pen *pen;
    int flash_count;
    double track_pitch;
    double track_middle;   /* metres: the height that lies along the middle of a track */
    double column_pitch;   /* where flashes stand side by side instead */
    double flattening;     /* the height of an image on a track, as a share of its width */
    Diagram diagram;       /* every image of the tracked balls, for the labels to keep off */
    ARRAY(Number) numbers; /* written last, over all the images */
} Exposure;

/* Unless something else is there already. */
static void add_number(Exposure *exposure, const Shot *shot, Phrase text, Vec2 middle, Color color)
{
    double width = fonts_text_width(shot->film->fonts, text.text, number_text(SMALLEST_TEXT));
    Rect box = rect_around(middle, vec2(width / 2 + 5, SMALLEST_TEXT / 2));
    Hud hud = hud_boxes(shot->film, shot->panel, false);
    bool clear = rect_gap_inside(shot->panel->stage, box) > 0;
    for (int i = 0; i < hud.count; i++) {
        clear &= !rect_overlaps(box, hud.boxes[i]);
    }
    for (int i = 0; clear && i < exposure->numbers.count; i++) {
        clear = !rect_overlaps(box, exposure->numbers.items[i].box);
    }
    if (clear) {
        ARRAY_PUSH(&exposure->numbers, (Number){box, text, color});
        ARRAY_PUSH(&exposure->diagram.regions, (Region){middle, 0, vec2_sub(box.max, middle)});
    }
}

/* Numbers tell which images of different balls belong to one instant. */
static void number_image(Exposure *exposure, const Shot *shot, Region image, int flash, Color color)
{
    double reach = image.radius + image.half.y;
    double above = reach < NUMBERED_FROM ? reach + 18 : greater(0.5 * reach, 18);
    add_number(exposure, shot, phrase("%d", flash), vec2(image.center.x, image.center.y - above),
               color);
}

static void draw_numbers(const Exposure *exposure, const Theme *theme)
{
    for (int i = 0; i < exposure->numbers.count; i++) {
        const Number *number = &exposure->numbers.items[i];
        pen_rect(exposure->pen, number->box, SMALLEST_TEXT / 2, color_fade(theme->background, 0.8));
        pen_text(exposure->pen, number->text.text, rect_center(number->box), ALIGN_CENTER,
                 number_text(SMALLEST_TEXT), number->color);
    }
}

/* The heights that the balls cover, as (lowest, highest). */
static Vec2 band_of(const Panel *panel)
{
    const Model *model = &panel->scenario->model;
    Vec2 band = {INFINITY, -INFINITY};
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        double y = survey_pose(&panel->survey, &panel->tracked, 0, slot)->position.y;
        double reach =
            greater(ball_reach(&model->balls.items[panel->tracked.balls[slot]], vec2(0, 1)),
                    panel_size(panel) / 100);
        band = vec2(lesser(band.x, y - reach), greater(band.y, y + reach));
    }
    return band;
}

static bool has_floor(const Model *model)
{
    for (int i = 0; i < model->walls.count; i++) {
        if (model->walls.items[i].kind == WALL_FLOOR) {
            return true;
        }
    }
    return false;
}

/* One ball that only ever goes one way never covers its own images. */
static bool images_pile_up(const Panel *panel)
{
    return panel->tracked.count > 1 || panel->survey.collisions > 0 ||
           panel->scenario->model.springs.count > 0;
}

/* Images on one level line would pile up, so each flash gets a track of its own, as in books. Where
 * true ones would leave most of the sheet empty, they keep their true width and are flattened. */
static void lay_tracks(Exposure *exposure, const Film *film, Panel *panel)
{
    const Survey *survey = &panel->survey;
    const Model *model = &panel->scenario->model;
    double pitch = (rect_height(panel->stage) - 2 * TRACK_MARGIN) / exposure->flash_count;
    bool is_level = (survey->on_one_line && survey->line.y == 0) || has_floor(model);
    if (!is_level || survey->moves_in_y || survey->top_spin > 0 || !images_pile_up(panel) ||
        tracked_has_crowd(&panel->tracked) || film->video->has_view || pitch < LEAST_TRACK) {
        return;
    }
    Vec2 band = band_of(panel);
    double round_scale = 2 * TRACK_FILL * pitch / (band.y - band.x);
    double widest_scale =
        (rect_width(panel->stage) - TIME_COLUMN - 24) / camera_action_size(film).x;
    bool has_pegs = panel->tracked.moving_count < model->balls.count;
    bool flattens = !has_pegs && widest_scale > WORTH_FLATTENING * round_scale;
    double scale = lesser(widest_scale, flattens ? round_scale / FLATTEST : round_scale);
    Rect reach = subject_action(panel, film->focus);
    exposure->track_middle = (band.x + band.y) / 2;
    panel->home = (Camera){
        .center = {reach.min.x + camera_action_size(film).x / 2 - (TIME_COLUMN - 24) / 2 / scale,
                   exposure->track_middle},
        .scale = scale,
        .grid = hud_grid_step(film, panel, scale)};
    panel->keyframes.count = 0;
    panel->has_tracks = true;
    exposure->track_pitch = pitch;
    exposure->flattening = lesser(round_scale / scale, 1);
}

/* The same for an upright line, such as a bounce: time runs to the right. */
static void lay_columns(Exposure *exposure, const Film *film, Panel *panel)
{
    const Survey *survey = &panel->survey;
    const Model *model = &panel->scenario->model;
    if (survey->on_one_line && !survey->moves_in_x && images_pile_up(panel) &&
        !tracked_has_crowd(&panel->tracked) && !film->video->has_view &&
        model->walls.count == has_floor(model) && panel->tracked.count == model->balls.count) {
        panel->has_columns = true;
        exposure->column_pitch = 0.72 * rect_width(panel->stage) / exposure->flash_count;
    }
}

/* Upright walls run down through all the tracks. */
static void draw_track_walls(const Exposure *exposure, const Shot *shot)
{
    const Model *model = &shot->panel->scenario->model;
    double half = exposure->track_pitch * exposure->flash_count / 2;
    double middle = rect_center(shot->panel->stage).y;
    for (int i = 0; i < model->walls.count; i++) {
        const Wall *wall = &model->walls.items[i];
        double level = exposure->track_middle + shot->now->origin.y;
        if (wall->from.x == wall->to.x && (wall->from.y - level) * (wall->to.y - level) <= 0) {
            double x = shot_project_fixed(shot, wall->from).x;
            pen_line(exposure->pen, vec2(x, middle - half), vec2(x, middle + half),
                     solid_stroke(5, shot->theme->wall));
        }
    }
}

static void move_to_track(Exposure *exposure, Shot *shot, int flash)
{
    Rect stage = shot->panel->stage;
    double drop = exposure->track_pitch * (flash - (exposure->flash_count - 1) / 2.0);
    double y = rect_center(stage).y + drop;
    double rail = y + exposure->track_pitch / 2;
    if (has_floor(&shot->panel->scenario->model)) {
        rail = y + 1 +
               (exposure->track_middle - band_of(shot->panel).x) * shot->camera.scale *
                   exposure->flattening;
    }
    shot->camera.center.y += drop / shot->camera.scale;
    pen_line(exposure->pen, vec2(stage.min.x, rail), vec2(stage.max.x, rail),
             solid_stroke(2, shot->theme->faint));
    Phrase time = gauge_short_quantity(&shot->film->gauges.time, shot->moment.time);
    double width = fonts_text_width(shot->film->fonts, time.text, number_text(SMALLEST_TEXT));
    add_number(exposure, shot, time, vec2(stage.min.x + 20 + width / 2, y), shot->theme->muted);
}

/* Ruled and timed, or the ball would seem to fly sideways. */
static void move_to_column(Exposure *exposure, Shot *shot, int flash)
{
    Rect stage = shot->panel->stage;
    double pitch = exposure->column_pitch;
    double x = rect_center(stage).x + pitch * (flash - (exposure->flash_count - 1) / 2.0) -
               0.06 * rect_width(stage);
    shot->camera.center.x +=
        (shot_ball_center(shot, shot->panel->tracked.balls[0]).x - x) / shot->camera.scale;
    for (int side = flash == 0 ? -1 : 1; side <= 1; side += 2) {
        pen_line(exposure->pen, vec2(x + side * pitch / 2, stage.min.y),
                 vec2(x + side * pitch / 2, stage.max.y), solid_stroke(2, shot->theme->faint));
    }
    Phrase time = gauge_short_quantity(&shot->film->gauges.time, shot->moment.time);
    add_number(exposure, shot, time, vec2(x, stage.max.y - 26), shot->theme->muted);
}

/* What labels keep off or stand by. */
static Region image_region(const Exposure *exposure, const Silhouette *silhouette)
{
    Region region = silhouette_region(silhouette);
    if (exposure->flattening < 1) {
        region = (Region){region.center, 0,
                          vec2(silhouette->half.x, silhouette->half.y * exposure->flattening)};
    }
    return region;
}

static Silhouette image_of(const Exposure *exposure, const Shot *shot, int ball)
{
    Silhouette silhouette = silhouette_of(shot, ball);
    if (shot->panel->has_tracks) {
        double middle = shot_project(shot, vec2(0, exposure->track_middle)).y;
        silhouette.center.y = lerp(middle, silhouette.center.y, exposure->flattening);
    }
    return silhouette;
}

/* Strings and springs are drawn only where they stay clear of the other flashes'. */
static void draw_flash(Exposure *exposure, const Shot *shot, int flash)
{
    const Panel *panel = shot->panel;
    const Model *model = &panel->scenario->model;
    bool stands_apart = panel->has_tracks || panel->has_columns;
    double opacity = stands_apart ? 1 : lerp(0.45, 1, (double)flash / (exposure->flash_count - 1));
    if (!panel->has_tracks && (flash == 0 || model->springs.count + model->pushes.count == 0)) {
        apparatus_draw(exposure->pen, shot);
    }
    for (int ball = 0; ball < model->balls.count; ball++) {
        Silhouette image = image_of(exposure, shot, ball);
        Color color = panel->colors[ball];
        if (panel_ball(panel, ball)->fixed) {
            pen_disc(exposure->pen, image.center, image.half.x, color);
            continue;
        }
        BodyColors colors = balls_colors(shot, &image, opacity);
        colors.fill = color_fade(color, 0.1);
        colors.rim_width = lesser(image.half.y * exposure->flattening, 2.5);
        /* A flattened icon is no longer recognised. */
        image.icon = exposure->flattening < 0.6 ? ICON_NONE : image.icon;
        shape_draw(exposure->pen, shot, &image, colors, exposure->flattening);
        if (tracked_find(&panel->tracked, ball) >= 0) {
            /* The dot is at its true place, even where the image stands back from something. */
            Vec2 center = shot_ball_center(shot, ball);
            pen_disc(exposure->pen, vec2(center.x, panel->has_tracks ? image.center.y : center.y),
                     3.5, color);
            if (image.shape == SHAPE_ROD) {
                diagram_add_silhouette(&exposure->diagram, &image);
                image.center = vec2_add_scaled(image.center, image.axis, image.half.x);
                image = (Silhouette){.center = image.center, .half = {8, 8}};
            }
            ARRAY_PUSH(&exposure->diagram.regions, image_region(exposure, &image));
            if (!stands_apart) {
                number_image(exposure, shot, silhouette_region(&image), flash, color);
            }
        }
    }
    apparatus_draw_pivots(exposure->pen, shot);
    if (shot->film->show & SHOW_CENTER_OF_MASS) {
        balls_draw_cross(exposure->pen, shot->theme, shot_project(shot, shot->now->totals.center));
    }
}

static Status expose_panel(Exposure *exposure, const Film *film, Panel *panel,
                           Diagnostics *diagnostics)
{
    lay_tracks(exposure, film, panel);
    lay_columns(exposure, film, panel);
    Shot shot;
    for (int flash = 0; flash < exposure->flash_count; flash++) {
        Moment moment = {.time = flash * film->strobe_interval, .hold = -1};
        Status status = shot_take(&shot, film, panel, panel->replay, moment, diagnostics);
        if (status != STATUS_OK) {
            return status;
        }
        if (flash == 0) {
            scenery_begin(exposure->pen, &shot);
        }
        if (flash == 0 && panel->has_tracks) {
            draw_track_walls(exposure, &shot);
        }
        if (panel->has_tracks) {
            move_to_track(exposure, &shot, flash);
        }
        if (panel->has_columns) {
            move_to_column(exposure, &shot, flash);
        }
        for (int slot = 0; flash == 0 && film->show & SHOW_LABELS && slot < panel->tracked.count;
             slot++) {
            Label *label = &exposure->diagram.labels[LABEL_OF_TRACKED + slot];
            *label = diagram_ball_label(&shot, panel->tracked.balls[slot]);
            Silhouette image = image_of(exposure, &shot, panel->tracked.balls[slot]);
            label->anchor = image_region(exposure, &image);
        }
        draw_flash(exposure, &shot, flash);
        if (flash == exposure->flash_count - 1) {
            draw_numbers(exposure, film->theme);
            scenery_finish(exposure->pen, &shot);
            hud_draw(exposure->pen, &shot);
            labels_draw_still(exposure->pen, &shot, &exposure->diagram);
        }
    }
    return STATUS_OK;
}

Status strobe_draw(const Pen *pen, Film *film, double duration, Diagnostics *diagnostics)
{
    double flashes = floor(duration / film->strobe_interval * (1 + 1e-12)) + 1;
    double most =
        floor(clamp((double)LIMIT_STROBE_IMAGES / film->panels[0].scenario->model.balls.count, 2,
                    LIMIT_STROBE_FLASHES));
    if (!(flashes >= 2 && flashes <= most)) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "a strobe picture of this scene takes 2 to %.0f flashes; choose "
                                 "an interval from %s s to %s s",
                                 most, figure(figure_round_step(duration / (most - 1)), 3).text,
                                 figure(duration, 6).text);
    }
    heading_draw(pen, film, (Moment){.hold = -1});
    Status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < film->panel_count; i++) {
        Exposure exposure = {.pen = pen, .flash_count = (int)flashes, .flattening = 1};
        status = expose_panel(&exposure, film, &film->panels[i], diagnostics);
        diagram_free(&exposure.diagram);
        ARRAY_FREE(&exposure.numbers);
    }
    return status;
}
