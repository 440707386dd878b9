#include "scene/layout/heading.h"

#include "scene/geometry.h"
#include "scene/plan/subtitles.h"

#define TITLE_SIZE 56.0
#define TITLE_TOP 50.0
#define STATUS_SIZE 38.0
#define STATUS_GAP 64.0
#define STATUS_ROW 56.0
#define CAPTION_SIZE 42.0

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
    /* An explosion alone has none. */
    return film_collision_count(film) > film->panels[0].scenario->model.explosions.count;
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

static Facts gather_facts(const Film *film)
{
    const Scenario *scenario = film->panels[0].scenario;
    Facts facts = {0};
    if (has_one_restitution(film)) {
        facts.items[facts.count++] =
            restitution_sticks(scenario->model.restitution)
                ? phrase("%s", film->words->sticking)
                : phrase("e = %s",
                         gauge_constant(MEASURE_RATIO, scenario->model.restitution.e).text);
    }
    if (has_one_gravity(film)) {
        facts.items[facts.count++] =
            phrase("g = %s",
                   gauge_constant(MEASURE_ACCELERATION, vec2_length(scenario->model.gravity)).text);
    }
    return facts;
}

static Phrase clock_text(const Film *film, double time)
{
    return film->kind == FILM_STROBE
               ? phrase("Δt = %s", gauge_constant(MEASURE_TIME, film->strobe_interval).text)
               : phrase("t = %s", gauge_quantity(&film->gauges.time, time).text);
}

static double status_text_width(const Film *film, Phrase text)
{
    return fonts_text_width(film->fonts, text.text, number_text(STATUS_SIZE));
}

double heading_status_width(const Film *film)
{
    double width = status_text_width(film, clock_text(film, film->timeline.duration));
    for (int i = 0; i < film->facts.count; i++) {
        width += STATUS_GAP + status_text_width(film, film->facts.items[i]);
    }
    return width;
}

static Paragraph fit_or_warn(const Film *film, const char *text, TextStyle style, double width,
                             int lines, Place place, const char *what, Diagnostics *diagnostics)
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
    const char *title = film->panels[0].scenario->presentation.title;
    double beside = width - heading_status_width(film) - STATUS_GAP;
    double natural = fonts_text_width(film->fonts, title, bold_text(TITLE_SIZE));
    bool one_row = !*title || natural * 0.8 <= beside || beside >= width / 2 + 200;
    paragraph_free(&film->title);
    film->title = fit_or_warn(film, title, bold_text(TITLE_SIZE), one_row ? beside : width, 2,
                              NOWHERE, "the title", diagnostics);
    double height = greater(paragraph_height(&film->title), STATUS_ROW);
    double first_line = *title ? paragraph_line_height(&film->title) : STATUS_ROW;
    film->status_end = one_row ? vec2(FRAME_MARGIN + width, TITLE_TOP + first_line / 2 + 2)
                               : vec2(FRAME_MARGIN + lesser(heading_status_width(film), width),
                                      TITLE_TOP + height + STATUS_ROW / 2);
    return TITLE_TOP + height + (one_row ? 0 : STATUS_ROW);
}

Rect heading_arrange(Film *film, Diagnostics *diagnostics)
{
    Rect room = rect_grow(film->page, -FRAME_MARGIN);
    double width = rect_width(room);
    film->facts = gather_facts(film);
    room.min.y = rint(arrange_title(film, width, diagnostics) + 28);
    int most_lines = rect_height(film->page) > rect_width(film->page) ? 4 : 3;
    double tallest = 0;
    for (int i = 0; i < film->subtitles.count; i++) {
        Subtitle *subtitle = &film->subtitles.items[i];
        paragraph_free(&subtitle->paragraph);
        subtitle->paragraph = fit_or_warn(film, subtitle->cue.text, plain_text(CAPTION_SIZE), width,
                                          most_lines, subtitle->place, "this caption", diagnostics);
        tallest = greater(tallest, paragraph_height(&subtitle->paragraph));
    }
    if (tallest > 0) {
        room.max.y = film->frame.max.y - rint(greater(tallest + 64, 136));
        film->caption_band = (Rect){{room.min.x, room.max.y}, {room.max.x, film->frame.max.y - 8}};
    }
    return room;
}

static void draw_paragraph(const Pen *pen, const Paragraph *paragraph, Vec2 top, Align align,
                           Color color)
{
    for (int i = 0; i < paragraph->line_count; i++) {
        Vec2 anchor = vec2(top.x, top.y + (i + 0.5) * paragraph_line_height(paragraph));
        pen_text(pen, paragraph->lines[i], anchor, align, paragraph->style, color);
    }
}

static void draw_caption(const Pen *pen, const Film *film, double video_time)
{
    const Subtitle *subtitle = subtitle_at(film, video_time);
    if (!subtitle) {
        return;
    }
    Vec2 top = rect_center(film->caption_band);
    top.y -= paragraph_height(&subtitle->paragraph) / 2;
    draw_paragraph(pen, &subtitle->paragraph, top, ALIGN_CENTER, film->theme->text);
}

void heading_draw(const Pen *pen, const Film *film, Moment moment)
{
    draw_paragraph(pen, &film->title, vec2(FRAME_MARGIN, TITLE_TOP), ALIGN_LEFT, film->theme->text);
    Vec2 anchor = film->status_end;
    TextStyle style = number_text(STATUS_SIZE);
    pen_text(pen, clock_text(film, moment.time).text, anchor, ALIGN_RIGHT, style,
             film->theme->muted);
    anchor.x -= status_text_width(film, clock_text(film, film->timeline.duration)) + STATUS_GAP;
    for (int i = 0; i < film->facts.count; i++) {
        pen_text(pen, film->facts.items[i].text, anchor, ALIGN_RIGHT, style, film->theme->muted);
        anchor.x -= status_text_width(film, film->facts.items[i]) + STATUS_GAP;
    }
    draw_caption(pen, film, moment.video_time);
}
