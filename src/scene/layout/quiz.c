#include "scene/layout/quiz.h"

#include "base/maths.h"
#include "scene/geometry.h"
#include "scene/layout/heading.h"

#define PADDING 24.0
#define GAP 16.0
#define QUESTION_SIZE 46.0
#define CHOICE_SIZE 40.0
#define LETTER_RADIUS 26.0
#define LETTER_ROOM 68.0
#define CLOCK_RADIUS 58.0
#define MOST_SHARE 0.6 /* of the room: the stage keeps the rest */

enum {
    ARC_POINTS = 90
};

static int choice_count(const Quiz *quiz)
{
    return quiz->choices.count < MOST_CHOICES ? quiz->choices.count : MOST_CHOICES;
}

static bool shows_choice(const Film *film, int choice)
{
    return film->kind == FILM_QUIZ ||
           (film->kind == FILM_WHOLE && choice + 1 == film->video->quiz.answer);
}

/* As many as leave each choice on one line, in full rows. */
static int choose_columns(const Film *film, double size, double width)
{
    const Quiz *quiz = &film->video->quiz;
    int count = choice_count(quiz);
    double widest = 0;
    for (int i = 0; i < count; i++) {
        widest = greater(widest,
                         fonts_text_width(film->fonts, quiz->choices.items[i], plain_text(size)));
    }
    for (int rows = 1; film->kind == FILM_QUIZ && rows < count; rows++) {
        int columns = (count + rows - 1) / rows;
        if (columns * (widest + LETTER_ROOM + GAP) <= width) {
            return columns;
        }
    }
    return 1;
}

/* From the top left corner of the text, at the origin. Returns its height. */
static double fit_texts(Film *film, double width, double shrink, Diagnostics *diagnostics)
{
    const Quiz *quiz = &film->video->quiz;
    QuizBand *band = &film->quiz;
    quiz_free(band);
    double top = 0;
    if (film->kind == FILM_QUIZ) {
        const char *text = *quiz->question ? quiz->question : film->words->what_next;
        band->question =
            heading_fit(film, text, bold_text(greater(rint(QUESTION_SIZE * shrink), SMALLEST_TEXT)),
                        width, PARAGRAPH_MOST_LINES, quiz->place, "the question", diagnostics);
        top = paragraph_height(&band->question) + GAP;
    }
    double size = greater(rint(CHOICE_SIZE * shrink), SMALLEST_TEXT);
    int columns = choose_columns(film, size, width);
    double bottom = top;
    for (int i = 0, shown = 0; i < choice_count(quiz); i++) {
        if (!shows_choice(film, i)) {
            continue;
        }
        int column = shown++ % columns;
        top = column == 0 ? bottom : top;
        band->choices[i] =
            heading_fit(film, quiz->choices.items[i], plain_text(size),
                        width / columns - LETTER_ROOM, 2, quiz->place, "a choice", diagnostics);
        double height = greater(paragraph_height(&band->choices[i]), 2 * LETTER_RADIUS);
        band->choice_boxes[i] = rect_at(column * width / columns, top, width / columns, height);
        bottom = greater(bottom, top + height + GAP * shrink);
    }
    return bottom - GAP * shrink;
}

static double answer_room(const Film *film)
{
    return fonts_text_width(film->fonts, film->words->answer, bold_text(CHOICE_SIZE)) + PADDING;
}

Rect quiz_arrange(Film *film, Rect room, Diagnostics *diagnostics)
{
    const Quiz *quiz = &film->video->quiz;
    bool asks = film->kind == FILM_QUIZ;
    if (!asks && !(film->kind == FILM_WHOLE && quiz->is_set && quiz->answer > 0)) {
        return room;
    }
    double width =
        rect_width(room) - 2 * PADDING - (asks ? 2 * CLOCK_RADIUS + PADDING : answer_room(film));
    double shrink = 1;
    Diagnostics ignored = {0};
    while (shrink > 0.65 &&
           fit_texts(film, width, shrink, &ignored) > MOST_SHARE / 1.5 * rect_height(room)) {
        shrink -= 0.1;
    }
    diagnostics_free(&ignored);
    double text = fit_texts(film, width, shrink, diagnostics);
    double height = rint(asks ? greater(text, 2 * CLOCK_RADIUS) + 2 * PADDING : text + PADDING);
    if (height > MOST_SHARE * rect_height(room)) {
        diagnostics_warning(diagnostics, quiz->place,
                            "the question and its choices leave little room for the picture; use "
                            "fewer words, or a smaller `text_size`");
    }
    film->quiz.box = (Rect){{room.min.x, room.max.y - height}, room.max};
    film->quiz.corner = vec2(room.min.x + PADDING + (asks ? 0 : answer_room(film)),
                             room.max.y - (height + text) / 2);
    room.max.y = greater(room.max.y - height - GAP, room.min.y + 1);
    return room;
}

void quiz_free(QuizBand *band)
{
    paragraph_free(&band->question);
    for (int i = 0; i < MOST_CHOICES; i++) {
        paragraph_free(&band->choices[i]);
    }
}

static void draw_choice(const Pen *pen, const Film *film, int choice, Color color)
{
    const QuizBand *band = &film->quiz;
    Rect box = band->choice_boxes[choice];
    Vec2 letter = vec2_add(band->corner, vec2(box.min.x + LETTER_RADIUS, rect_center(box).y));
    pen_disc(pen, letter, LETTER_RADIUS, color);
    pen_text(pen, phrase("%c", 'A' + choice).text, letter, ALIGN_CENTER, bold_text(34),
             film->theme->card);
    Vec2 top = vec2(letter.x - LETTER_RADIUS + LETTER_ROOM,
                    letter.y - paragraph_height(&band->choices[choice]) / 2);
    pen_paragraph(pen, &band->choices[choice], top, ALIGN_LEFT, film->theme->text);
}

/* A ring that empties clockwise, round the whole seconds that are left. */
static void draw_countdown(const Pen *pen, const Film *film, double video_time)
{
    double think = film->timeline.final_hold;
    double left = clamp(film->length - video_time, 0, think);
    Vec2 center =
        vec2(film->quiz.box.max.x - PADDING - CLOCK_RADIUS, rect_center(film->quiz.box).y);
    bool counting = left < think;
    pen_circle(pen, center, CLOCK_RADIUS - 5,
               solid_stroke(10, color_fade(film->theme->faint, 0.5)));
    Vec2 points[ARC_POINTS + 1];
    for (int i = 0; counting && i <= ARC_POINTS; i++) {
        Vec2 direction = maths_direction_degrees(-90 - 360 * left / think * i / ARC_POINTS);
        points[i] = vec2_add_scaled(center, direction, CLOCK_RADIUS - 5);
    }
    pen_polyline(pen, points, counting ? COUNT_OF(points) : 0,
                 solid_stroke(10, film->theme->kinetic));
    pen_text_within(pen, phrase("%.0f", greater(ceil(left - 1e-6), 1)).text, center, ALIGN_CENTER,
                    number_text(52), counting ? film->theme->text : film->theme->muted,
                    1.4 * CLOCK_RADIUS);
}

static bool impact_is_over(const Film *film, Moment moment)
{
    double end = 0;
    for (const Panel *panel = film->panels; panel < film->panels + film->panel_count; panel++) {
        end = panel->survey.instants.count > 0 ? greater(end, panel->survey.instants.items[0].to)
                                               : end;
    }
    bool pending = moment.hold >= 0 && moment.change < 1;
    return moment.time * (pending ? 1 - 1e-9 : 1 + 1e-9) >= end;
}

void quiz_draw(const Pen *pen, const Film *film, Moment moment)
{
    const QuizBand *band = &film->quiz;
    if (rect_height(band->box) == 0) {
        return;
    }
    pen_card(pen, band->box, film->theme->card, film->theme->card_edge);
    if (film->kind == FILM_QUIZ) {
        pen_paragraph(pen, &band->question, band->corner, ALIGN_LEFT, film->theme->text);
        for (int i = 0; i < choice_count(&film->video->quiz); i++) {
            draw_choice(pen, film, i, film->theme->muted);
        }
        draw_countdown(pen, film, moment.video_time);
        return;
    }
    Vec2 start = vec2(band->box.min.x + PADDING, rect_center(band->box).y);
    pen_text(pen, film->words->answer, start, ALIGN_LEFT, bold_text(CHOICE_SIZE),
             film->theme->text);
    if (impact_is_over(film, moment)) {
        draw_choice(pen, film, film->video->quiz.answer - 1, film->theme->kinetic);
    } else {
        pen_text(pen, "?", vec2(band->corner.x, start.y), ALIGN_LEFT, bold_text(CHOICE_SIZE),
                 film->theme->muted);
    }
}
