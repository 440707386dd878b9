#include "scene/layout/heading.h"

#include "base/figure.h"
#include "scene/geometry.h"
#include "scene/plan/shot.h"
#include "scene/plan/subtitles.h"

#define TITLE_SIZE 56.0
#define TITLE_TOP 36.0
#define STATUS_SIZE 38.0
#define STATUS_GAP 48.0
#define PILL_PADDING 22.0
#define STATUS_ROW 56.0
#define CAPTION_SIZE 42.0
#define NEW_SPEED 0.8 /* video seconds */

/* Text that is large already grows less with `text_size`, and leaves the room to the rest. */
static double large_size(const Film *film, double size)
{
    return rint(SMALLEST_TEXT + (size - SMALLEST_TEXT) /
                                    greater(film->video->text_size * film->video->text_size, 1));
}

static bool has_one_restitution(const Film *film)
{
    Restitution restitution = film->panels[0].scenario->model.restitution;
    for (int i = 0; i < film->panel_count; i++) {
        const Scenario *scenario = film->panels[i].scenario;
        if (!restitution_equals(scenario->model.restitution, restitution) ||
            scenario->model.method == METHOD_DETECT) {
            return false;
        }
        for (int ball = 0; ball < scenario->model.balls.count; ball++) {
            Restitution own = scenario->model.balls.items[ball].restitution;
            if (own.kind != RESTITUTION_UNSET && !restitution_equals(own, restitution)) {
                return false;
            }
        }
        for (int wall = 0; wall < scenario->model.walls.count; wall++) {
            Restitution own = scenario->model.walls.items[wall].restitution;
            if (own.kind != RESTITUTION_UNSET && !restitution_equals(own, restitution)) {
                return false;
            }
        }
    }
    return film->panels[0].survey.has_restitution;
}

static bool has_one_gravity(const Film *film)
{
    Vec2 gravity = film->panels[0].scenario->model.gravity;
    for (int i = 1; i < film->panel_count; i++) {
        if (!vec2_is_zero(vec2_sub(film->panels[i].scenario->model.gravity, gravity))) {
            return false;
        }
    }
    return !vec2_is_zero(gravity);
}

/* That of all bodies that have any, in every panel; otherwise 0. */
static double one_friction(const Film *film)
{
    double friction = 0;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        const Model *model = &panel->scenario->model;
        double own = 0;
        for (int i = 0; model->in_pieces && i < model->balls.count; i++) {
            const Ball *ball = &model->balls.items[i];
            if (ball->friction > 0 && own > 0 && ball->friction != own) {
                return 0;
            }
            own = greater(own, ball->friction);
        }
        if (panel != film->panels && own != friction) {
            return 0;
        }
        friction = own;
    }
    return friction;
}

/* Discs that bear names, or stand in a problem, may be anything. */
static const char *sticking_words(const Film *film)
{
    const Scenario *scenario = film->panels[0].scenario;
    BodyShape shape = scenario->model.balls.items[0].shape;
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        bool is_named = ball->fill < 0 && ball->shape == SHAPE_BALL &&
                        (ball->name[1] || scenario->problem.answer_count > 0);
        if (ball->shape != shape || scenario->presentation.looks.items[i].icon || is_named) {
            return film->words->bodies_stick;
        }
    }
    return shape == SHAPE_BALL    ? film->words->sticking
           : shape == SHAPE_CART  ? film->words->carts_stick
           : shape == SHAPE_BLOCK ? film->words->blocks_stick
                                  : film->words->bodies_stick;
}

static void add_fact(Facts *facts, const Film *film, QuantityKind quantity, const char *symbol,
                     Phrase value)
{
    Fact fact = {phrase("%s = %s", symbol, value.text), symbol, NULL};
    const Problem *problem = &film->panels[0].scenario->problem;
    for (int i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        fact.unknown = variable->quantity == quantity && variable->role != ROLE_GIVEN
                           ? variable
                           : fact.unknown;
    }
    /* Not even its width may tell. */
    fact.text = fact.unknown && film->kind == FILM_QUIZ ? phrase("%s = ?", symbol) : fact.text;
    facts->items[facts->count++] = fact;
}

static Phrase short_ratio(double value)
{
    Gauge gauge = gauge_for(MEASURE_RATIO, greater(value, 0.1), 3);
    return gauge_short_number(&gauge, value);
}

static Facts gather_facts(const Film *film)
{
    const Model *model = &film->panels[0].scenario->model;
    Facts facts = {0};
    if (film_shows_heading(film, HEADING_RESTITUTION) && has_one_restitution(film)) {
        add_fact(&facts, film, QUANTITY_RESTITUTION, "e", short_ratio(model->restitution.e));
        if (restitution_sticks(model->restitution)) {
            facts.items[0].text = phrase("%s", sticking_words(film));
        }
    }
    if (one_friction(film) > 0) {
        add_fact(&facts, film, QUANTITY_FRICTION, "μ", short_ratio(one_friction(film)));
    }
    if (film_shows_heading(film, HEADING_GRAVITY) && has_one_gravity(film)) {
        add_fact(&facts, film, QUANTITY_GRAVITY, "g",
                 gauge_constant(MEASURE_ACCELERATION, vec2_length(model->gravity)));
    }
    return facts;
}

static Phrase fact_text(const Film *film, const Fact *fact, Moment moment)
{
    if (!fact->unknown || moment_reveals(film, moment, fact->unknown)) {
        return fact->text;
    }
    return fact->unknown->role == ROLE_ASKED ? phrase("%s = ?", fact->symbol) : (Phrase){""};
}

static Phrase speed_text(const Film *film, double speed)
{
    if (fabs(speed - 1) < 1e-9) {
        return phrase("%s", film->words->real_time);
    }
    double factor = greater(speed, 1 / speed) * (1 + 1e-12);
    Figure number =
        factor >= 100 && factor < 1e7 ? figure_count((int64_t)rint(factor)) : figure(factor, 2);
    return phrase("%s ×%s", speed < 1 ? film->words->slow_motion : film->words->fast_forward,
                  number.text);
}

static double pill_width(const Film *film, Phrase text)
{
    return fonts_text_width(film->fonts, text.text, bold_text(SMALLEST_TEXT + 4)) +
           2 * PILL_PADDING;
}

/* 0 unless the speed of playback is shown. */
static double speed_room(const Film *film)
{
    const Timeline *timeline = &film->timeline;
    bool is_still = film->kind == FILM_STROBE || film->kind == FILM_COLLISION;
    double width = 0;
    const Scenario *scenario = film->panels[0].scenario;
    bool is_problem = scenario->model.in_pieces || scenario->problem.answer_count > 0;
    bool matters = timeline_is_paced(timeline) || (is_problem && fabs(timeline->speed - 1) > 0.05);
    for (int i = 0; !is_still && matters && film_shows_heading(film, HEADING_SPEED) &&
                    i < timeline->segments.count;
         i++) {
        double speed = timeline->segments.items[i].speed;
        width = speed > 0 ? greater(width, pill_width(film, speed_text(film, speed))) : width;
    }
    return width;
}

static Phrase clock_text(const Film *film, double time)
{
    return film->kind == FILM_STROBE
               ? phrase("Δt = %s", gauge_constant(MEASURE_TIME, film->strobe_interval).text)
               : phrase("t = %s", gauge_quantity(&film->gauges.time, time).text);
}

static double status_text_width(const Film *film, Phrase text)
{
    return fonts_text_width(film->fonts, text.text, number_text(large_size(film, STATUS_SIZE)));
}

static double clock_room(const Film *film)
{
    return film_shows_heading(film, HEADING_CLOCK)
               ? status_text_width(film, clock_text(film, film->timeline.duration)) + STATUS_GAP
               : 0;
}

double heading_status_width(const Film *film)
{
    double width = clock_room(film) + (speed_room(film) > 0 ? speed_room(film) : -STATUS_GAP);
    for (int i = 0; i < film->facts.count; i++) {
        width += STATUS_GAP + status_text_width(film, film->facts.items[i].text);
    }
    return width;
}

Paragraph heading_fit(const Film *film, const char *text, TextStyle style, double width, int lines,
                      Place place, const char *what, Diagnostics *diagnostics)
{
    fonts_warn_of_missing(film->fonts, text, place, diagnostics);
    Paragraph paragraph = paragraph_fit(film->fonts, text, style, width, lines);
    if (paragraph.cut_short) {
        diagnostics_warning(diagnostics, place,
                            "%s is too long for the picture and is cut short; use fewer words",
                            what);
    }
    return paragraph;
}

/* The clock shares the title's row unless that would cramp the title. Returns their bottom. */
static double arrange_title(Film *film, double width, Diagnostics *diagnostics)
{
    const char *title =
        film_shows_heading(film, HEADING_TITLE) ? film->panels[0].scenario->presentation.title : "";
    double beside = width - heading_status_width(film) - STATUS_GAP;
    double natural = fonts_text_width(film->fonts, title, bold_text(large_size(film, TITLE_SIZE)));
    bool one_row = !*title || natural * 0.8 <= beside || beside >= width / 2 + 200;
    paragraph_free(&film->title);
    film->title = heading_fit(film, title, bold_text(large_size(film, TITLE_SIZE)),
                              one_row ? beside : width, 2, NOWHERE, "the title", diagnostics);
    double height = greater(paragraph_height(&film->title), STATUS_ROW);
    double first_line = *title ? paragraph_line_height(&film->title) : STATUS_ROW;
    film->status_end = one_row ? vec2(FRAME_MARGIN + width, TITLE_TOP + first_line / 2 + 2)
                               : vec2(FRAME_MARGIN + lesser(heading_status_width(film), width),
                                      TITLE_TOP + height + STATUS_ROW / 2);
    bool is_bare = !*title && heading_status_width(film) <= 0;
    return is_bare ? FRAME_MARGIN - 20 : TITLE_TOP + height + (one_row ? 0 : STATUS_ROW);
}

Rect heading_arrange(Film *film, Diagnostics *diagnostics)
{
    Rect room = rect_grow(film->page, -FRAME_MARGIN);
    double width = rect_width(room);
    film->facts = gather_facts(film);
    /* In a narrow frame the constants give way to the clock. */
    while (film->facts.count > 0 && heading_status_width(film) > width &&
           film->page.max.x == film->frame.max.x) {
        film->facts.count--;
    }
    room.min.y = rint(arrange_title(film, width, diagnostics) + 20);
    int most_lines = rect_height(film->page) > rect_width(film->page) ? 4 : 3;
    double tallest = 0;
    for (int i = 0; i < film->subtitles.count; i++) {
        Subtitle *subtitle = &film->subtitles.items[i];
        paragraph_free(&subtitle->paragraph);
        subtitle->paragraph =
            heading_fit(film, subtitle->cue.text, plain_text(large_size(film, CAPTION_SIZE)), width,
                        most_lines, subtitle->place, "this caption", diagnostics);
        tallest = greater(tallest, paragraph_height(&subtitle->paragraph));
    }
    if (tallest > 0) {
        room.max.y = film->frame.max.y - rint(greater(tallest + 48, 116 / film->video->text_size));
        film->caption_band = (Rect){{room.min.x, room.max.y}, {room.max.x, film->frame.max.y - 8}};
    }
    return room;
}

static void draw_caption(const Pen *pen, const Film *film, double video_time)
{
    const Subtitle *subtitle = subtitle_at(film, video_time);
    if (!subtitle) {
        return;
    }
    Vec2 top = rect_center(film->caption_band);
    top.y -= paragraph_height(&subtitle->paragraph) / 2;
    pen_paragraph(pen, &subtitle->paragraph, top, ALIGN_CENTER, film->theme->text);
}

/* It lights up for a moment as the speed changes. */
static void draw_speed(const Pen *pen, const Film *film, Moment moment, Vec2 right)
{
    const Theme *theme = film->theme;
    Phrase text = speed_text(film, moment.speed);
    bool is_new =
        moment.video_time > NEW_SPEED &&
        timeline_moment(&film->timeline, moment.video_time - NEW_SPEED).speed != moment.speed;
    Rect box = {{right.x - pill_width(film, text), right.y - 25}, {right.x, right.y + 25}};
    pen_rect(pen, box, 25, is_new ? theme->text : theme->card);
    pen_rect_outline(pen, box, 25, solid_stroke(2, theme->faint));
    pen_text(pen, text.text, rect_center(box), ALIGN_CENTER, bold_text(SMALLEST_TEXT + 4),
             is_new ? theme->background : theme->text);
}

void heading_draw(const Pen *pen, const Film *film, Moment moment)
{
    pen_paragraph(pen, &film->title, vec2(FRAME_MARGIN, TITLE_TOP), ALIGN_LEFT, film->theme->text);
    Vec2 anchor = film->status_end;
    TextStyle style = number_text(large_size(film, STATUS_SIZE));
    if (film_shows_heading(film, HEADING_CLOCK)) {
        pen_text(pen, clock_text(film, moment.time).text, anchor, ALIGN_RIGHT, style,
                 film->theme->muted);
    }
    anchor.x -= clock_room(film);
    for (int i = 0; i < film->facts.count; i++) {
        const Fact *fact = &film->facts.items[i];
        pen_text(pen, fact_text(film, fact, moment).text, anchor, ALIGN_RIGHT, style,
                 film->theme->muted);
        anchor.x -= status_text_width(film, fact->text) + STATUS_GAP;
    }
    if (speed_room(film) > 0) {
        draw_speed(pen, film, moment, anchor);
    }
    draw_caption(pen, film, moment.video_time);
}
