#include "scene/strobe.h"

#include "base/figure.h"
#include "scenario/limits.h"
#include "scene/camera/camera.h"
#include "scene/camera/framing.h"
#include "scene/layout/heading.h"
#include "scene/layout/labels.h"
#include "scene/stage/arrows.h"
#include "scene/stage/balls.h"
#include "scene/stage/scenery.h"

#define NUMBERED_FROM 34.0 /* the least radius that holds a flash's number */
#define TRACK_MARGIN 76.0  /* above and below the tracks, for labels and the scale bar */
#define LEAST_TRACK 30.0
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
    double flattening;     /* the height of an image on a track, as a share of its width */
    Diagram diagram;       /* every image of the tracked balls, for the labels to keep off */
    ARRAY(Number) numbers; /* written last, over all the images */
} Exposure;

/* Numbers tell which images of different balls belong to one instant. */
static void number_image(Exposure *exposure, const Shot *shot, Circle disc, int flash, Color color)
{
    Phrase text = phrase("%d", flash);
    TextStyle style = number_text(SMALLEST_TEXT);
    Vec2 middle = vec2(disc.center.x, disc.center.y - greater(0.5 * disc.radius, 18));
    if (disc.radius < NUMBERED_FROM) {
        middle.y = disc.center.y - disc.radius - 18;
    }
    Rect box =
        rect_around(middle, vec2(fonts_text_width(shot->film->fonts, text.text, style) / 2 + 5,
                                 SMALLEST_TEXT / 2));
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
        ARRAY_PUSH(&exposure->diagram.discs, (Circle){middle, vec2_distance(box.min, middle)});
    }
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

/* Images on one level line would pile up, so each flash gets a track of its own, as in books. Where
 * round ones would leave most of the sheet empty, they keep their true width and are flattened. */
static void lay_tracks(Exposure *exposure, const Film *film, Panel *panel)
{
    const Survey *survey = &panel->survey;
    double pitch = (rect_height(panel->stage) - 2 * TRACK_MARGIN) / exposure->flash_count;
    if (!survey->on_one_line || survey->moves_in_y || survey->line.y != 0 ||
        panel->tracked.count < 2 || panel->scenario->model.walls.count > 0 ||
        film->video->has_view || pitch < LEAST_TRACK) {
        return;
    }
    double round_scale = TRACK_FILL * pitch / lanes_of_panel(panel).radius;
    double widest_scale =
        (rect_width(panel->stage) - TIME_COLUMN - 24) / camera_action_size(film).x;
    bool has_pegs = panel->tracked.moving_count < panel->scenario->model.balls.count;
    bool flattens = !has_pegs && widest_scale > WORTH_FLATTENING * round_scale;
    double scale = lesser(widest_scale, flattens ? round_scale / FLATTEST : round_scale);
    Rect reach = subject_action(panel, film->focus);
    panel->home = (Camera){
        .center = rect_center(reach), .scale = scale, .grid = hud_grid_step(film, panel, scale)};
    panel->home.center.x =
        reach.min.x + camera_action_size(film).x / 2 - (TIME_COLUMN - 24) / 2 / scale;
    panel->has_tracks = true;
    exposure->track_pitch = pitch;
    exposure->flattening = lesser(round_scale / scale, 1);
}

static void move_to_track(Exposure *exposure, Shot *shot, int flash)
{
    Rect stage = shot->panel->stage;
    double drop = exposure->track_pitch * (flash - (exposure->flash_count - 1) / 2.0);
    double y = rect_center(stage).y + drop;
    double rail = y + exposure->track_pitch / 2;
    shot->camera.center.y += drop / shot->camera.scale;
    pen_line(exposure->pen, vec2(stage.min.x, rail), vec2(stage.max.x, rail),
             solid_stroke(2, shot->theme->faint));
    Phrase time = gauge_short_quantity(&shot->film->gauges.time, shot->moment.time);
    pen_text_within(exposure->pen, time.text, vec2(stage.min.x + 20, y), ALIGN_LEFT,
                    number_text(SMALLEST_TEXT), shot->theme->muted, TIME_COLUMN - 24);
    ARRAY_PUSH(&exposure->diagram.discs, (Circle){vec2(stage.min.x + 20, y), TIME_COLUMN / 2});
}

/* The part of a ball's image that labels keep off or stand by. */
static Circle image_core(const Exposure *exposure, Circle disc)
{
    return (Circle){disc.center, disc.radius * exposure->flattening};
}

static void draw_image(Exposure *exposure, Circle disc, Color fill, Color rim)
{
    double half_height = image_core(exposure, disc).radius;
    double rim_width = lesser(half_height, 2.5);
    if (exposure->flattening == 1) {
        pen_rimmed_disc(exposure->pen, disc.center, disc.radius, rim_width, fill, rim);
        return;
    }
    Rect box = rect_grow(rect_around(disc.center, vec2(disc.radius, half_height)), -rim_width / 2);
    pen_rect(exposure->pen, box, half_height, fill);
    pen_rect_outline(exposure->pen, box, half_height - rim_width / 2, solid_stroke(rim_width, rim));
    /* Never drawn: it keeps labels off the ends, which reach beyond the core. */
    diagram_add_line(&exposure->diagram, (Line){LINE_WALL, vec2(box.min.x, disc.center.y),
                                                vec2(box.max.x, disc.center.y), .color = rim});
}

static void draw_flash(Exposure *exposure, const Shot *shot, int flash)
{
    const Panel *panel = shot->panel;
    double opacity =
        panel->has_tracks ? 1 : lerp(0.45, 1, (double)flash / (exposure->flash_count - 1));
    for (int ball = 0; ball < panel->scenario->model.balls.count; ball++) {
        Circle disc = {shot_ball_center(shot, ball), shot_ball_radius(shot, ball)};
        Color color = panel->colors[ball];
        if (panel_ball(panel, ball)->fixed) {
            pen_disc(exposure->pen, disc.center, disc.radius, color);
            continue;
        }
        draw_image(exposure, disc, color_fade(color, 0.1), color_fade(color, opacity));
        if (tracked_find(&panel->tracked, ball) >= 0) {
            pen_disc(exposure->pen, disc.center, 3.5, color);
            ARRAY_PUSH(&exposure->diagram.discs, image_core(exposure, disc));
            if (!panel->has_tracks) {
                number_image(exposure, shot, disc, flash, color);
            }
        }
    }
    if (shot->film->show & SHOW_CENTER_OF_MASS) {
        balls_draw_cross(exposure->pen, shot->theme, shot_project(shot, shot->now->totals.center));
    }
}

static void draw_labels(Exposure *exposure, const Shot *shot)
{
    Diagram *diagram = &exposure->diagram;
    Spot spots[LABEL_COUNT] = {0};
    for (int i = 0; i < LABEL_COUNT; i++) {
        if (diagram->labels[i].opacity > 0) {
            spots[i] = label_best_spot(shot, diagram, &diagram->labels[i]);
        }
    }
    labels_draw(exposure->pen, shot, diagram, spots);
}

static Status expose_panel(Exposure *exposure, const Film *film, Panel *panel,
                           Diagnostics *diagnostics)
{
    lay_tracks(exposure, film, panel);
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
        if (panel->has_tracks) {
            move_to_track(exposure, &shot, flash);
        }
        for (int slot = 0; flash == 0 && film->show & SHOW_LABELS && slot < panel->tracked.count;
             slot++) {
            Label *label = &exposure->diagram.labels[LABEL_OF_TRACKED + slot];
            *label = diagram_ball_label(&shot, panel->tracked.balls[slot]);
            label->anchor = image_core(exposure, label->anchor);
        }
        draw_flash(exposure, &shot, flash);
        if (flash == exposure->flash_count - 1) {
            draw_numbers(exposure, film->theme);
            scenery_finish(exposure->pen, &shot);
            hud_draw(exposure->pen, &shot);
            draw_labels(exposure, &shot);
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
