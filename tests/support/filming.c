#include "support/filming.h"

#include "scene/composition.h"
#include "scene/geometry.h"
#include "scene/plan/view.h"
#include "scene/strobe.h"
#include "support/testing.h"

Lesson filming_load(const char *path, const char *const *settings)
{
    Overrides overrides = {settings, 0};
    while (settings && settings[overrides.count]) {
        overrides.count++;
    }
    Lesson lesson;
    Diagnostics diagnostics = {0};
    assert_int_equal(lesson_load(&lesson, path, overrides, &diagnostics), STATUS_OK);
    diagnostics_free(&diagnostics);
    return lesson;
}

Filming *filming_begin_as(Lesson lesson, FilmRequest request)
{
    Filming *filming = memory_allocate(1, sizeof *filming);
    filming->lesson = lesson;
    filming->picture = picture_create();
    Diagnostics diagnostics = {0};
    Fonts *fonts = NULL;
    const char *language =
        lesson.panels[0].presentation.video.language == LANGUAGE_KOREAN ? "ko" : "en";
    assert_int_equal(fonts_create(&fonts, NULL, language, &diagnostics), STATUS_OK);
    Status status = film_plan(&filming->film, &filming->lesson, fonts, request, &diagnostics);
    buffer_printf(&filming->warnings, "%s", "");
    for (int i = 0; i < diagnostics.list.count; i++) {
        buffer_printf(&filming->warnings, "%s\n", diagnostics.list.items[i].message);
    }
    diagnostics_free(&diagnostics);
    if (status != STATUS_OK) {
        fail_msg("%s", filming->warnings.bytes);
    }
    return filming;
}

Filming *filming_begin(Lesson lesson)
{
    return filming_begin_as(lesson, (FilmRequest){.kind = FILM_WHOLE});
}

void filming_end(Filming *filming)
{
    film_free(&filming->film);
    fonts_destroy(filming->film.fonts);
    lesson_free(&filming->lesson);
    picture_destroy(filming->picture);
    ARRAY_FREE(&filming->marks);
    buffer_free(&filming->warnings);
    buffer_free(&filming->texts);
    free(filming);
}

void filming_draw(Filming *filming, double video_time)
{
    Film *film = &filming->film;
    filming->marks.count = 0;
    filming->video_time = video_time;
    Pen pen = composition_begin(film, filming->picture, &filming->marks);
    Diagnostics diagnostics = {0};
    assert_int_equal(composition_draw(&pen, film, film_moment(film, video_time), &diagnostics),
                     STATUS_OK);
}

const char *filming_texts(Filming *filming)
{
    buffer_clear(&filming->texts);
    buffer_printf(&filming->texts, "|");
    for (int i = 0; i < filming->marks.count; i++) {
        if (filming->marks.items[i].kind == MARK_TEXT) {
            buffer_printf(&filming->texts, "%s|", filming->marks.items[i].text.text);
        }
    }
    return filming->texts.bytes;
}

static void require(const Filming *filming, bool holds, const Mark *mark, const char *fault,
                    const char *other)
{
    const Film *film = &filming->film;
    if (!holds) {
        fail_msg("%dx%d, frame %.0f: \"%s\" at (%.0f, %.0f) %s %s", film->video->width,
                 film->video->height, filming->video_time * film_frames_per_second(film),
                 mark->text.text, mark->box.min.x, mark->box.min.y, fault, other);
    }
}

static bool is_area(const Mark *mark)
{
    return mark->kind == MARK_CARD || mark->kind == MARK_STAGE;
}

/* Into or out of a freeze, when arrows may pass behind the badge or the scale bar. */
static bool is_on_the_move(const Filming *filming)
{
    const Film *film = &filming->film;
    Moment moment = timeline_moment(&film->timeline, filming->video_time);
    Camera camera = camera_at(film, film->panels, filming->video_time);
    return moment.overlay < 1 && (moment.hold >= 0 || camera.scale != film->panels->home.scale ||
                                  vec2_distance(camera.center, film->panels->home.center) > 0);
}

static void check_text_against(const Filming *filming, const Mark *text, const Mark *other,
                               Rect clip)
{
    if (other->kind == MARK_TEXT) {
        require(filming, rect_gap(text->box, other->box) > -0.5, text, "overlaps",
                other->text.text);
    } else if (other->kind == MARK_ARROW && rect_overlaps(text->box, clip) &&
               !is_on_the_move(filming)) {
        require(filming, rect_gap_to_segment(text->box, other->box.min, other->box.max) > 0, text,
                "touches", "an arrow");
    } else if (is_area(other) && rect_overlaps(text->box, other->box)) {
        require(filming, rect_gap_inside(other->box, text->box) >= 0, text, "sticks out of",
                "its card or stage");
    }
}

void filming_check_layout(const Filming *filming)
{
    const Mark *end = filming->marks.items + filming->marks.count;
    for (const Mark *mark = filming->marks.items; mark < end; mark++) {
        if (mark->kind == MARK_TEXT || is_area(mark)) {
            require(filming, rect_gap_inside(filming->film.frame, mark->box) >= 8, mark, "leaves",
                    "the frame");
        }
        require(filming, mark->kind != MARK_TEXT || mark->text_size >= 30, mark, "is", "too small");
        Rect clip = {0}; /* arrows show only within the area that was begun last */
        for (const Mark *other = filming->marks.items; other < end; other++) {
            clip = is_area(other) ? rect_grow(other->box, OVERHANG) : clip;
            if (other != mark && mark->kind == MARK_TEXT) {
                check_text_against(filming, mark, other, clip);
            } else if (other != mark && is_area(mark) && is_area(other)) {
                require(filming, !rect_overlaps(mark->box, other->box), mark, "overlaps",
                        "a card or stage");
            }
        }
    }
}

static void check_at(Filming *filming, double video_time)
{
    filming_draw(filming, video_time);
    filming_check_layout(filming);
}

void filming_check_throughout(Filming *filming, int count)
{
    const Timeline *timeline = &filming->film.timeline;
    for (int i = 0; i <= count + 1; i++) {
        check_at(filming, filming->film.length * i / (count + 1));
    }
    static const double shares[] = {0.02, 0.25, 0.5, 0.75, 0.98};
    for (int hold = 0; timeline->pause > 0 && hold < timeline->holds.count; hold++) {
        for (int i = 0; i < COUNT_OF(shares); i++) {
            check_at(filming, timeline->holds.items[hold].start + shares[i] * timeline->pause);
        }
    }
}

Filming *filming_strobe(Lesson lesson, double interval)
{
    Filming *filming =
        filming_begin_as(lesson, (FilmRequest){FILM_STROBE, .strobe_interval = interval});
    Pen pen = composition_begin(&filming->film, filming->picture, &filming->marks);
    Diagnostics diagnostics = {0};
    assert_int_equal(
        strobe_draw(&pen, &filming->film, filming->film.timeline.duration, &diagnostics),
        STATUS_OK);
    filming_check_layout(filming);
    return filming;
}

Shot filming_shot(Filming *filming, double video_time)
{
    Film *film = &filming->film;
    Shot shot;
    Diagnostics diagnostics = {0};
    assert_int_equal(shot_take(&shot, film, film->panels, film->panels->replay,
                               film_moment(film, video_time), &diagnostics),
                     STATUS_OK);
    return shot;
}
