#include "scene/clip.h"

#include <inttypes.h>
#include <string.h>

#include "base/figure.h"
#include "scene/composition.h"
#include "scene/givens.h"
#include "scene/planner.h"
#include "scene/strobe.h"
#include "words/words.h"

#define AROUND_IMPACT 0.25 /* video seconds between an impact and its key frames */

/* Video seconds. The picture fades out as the countdown ends, fades in as that of the answer, and
 * waits for the eye to find its way. */
#define DISSOLVE 0.25
#define REVEAL_WAIT 0.75

enum {
    KEY_IMPACTS = 2
};

struct Clip {
    const Lesson *lesson;
    Film film;
    Film quiz; /* without panels if there is none. It plays first, and `film` from `resume` on */
    double resume; /* in the video time of `film` */
    double length;
    int64_t frame_count;
    Fonts *fonts;
    ARRAY(int64_t) key_frames;
    ARRAY(Cue) cues;
    ARRAY(Click) clicks;
};

static bool has_quiz(const Clip *clip)
{
    return clip->quiz.panel_count > 0;
}

/* Of a video time of the film. What it has before `resume` is never shown. */
static double clip_time(const Clip *clip, double video_time)
{
    return has_quiz(clip) ? clip->quiz.length + REVEAL_WAIT + greater(video_time - clip->resume, 0)
                          : video_time;
}

static void add_key_frame(Clip *clip, double video_time)
{
    double last = (double)(clip->frame_count - 1);
    int64_t frame = (int64_t)clamp(rint(video_time * film_frames_per_second(&clip->film)), 0, last);
    int count = clip->key_frames.count;
    if (count == 0 || frame > clip->key_frames.items[count - 1]) {
        ARRAY_PUSH(&clip->key_frames, frame);
    }
}

static void list_key_frames(Clip *clip)
{
    const Timeline *timeline = &clip->film.timeline;
    add_key_frame(clip, 0);
    if (has_quiz(clip)) {
        add_key_frame(clip, clip->quiz.length - clip->quiz.timeline.final_hold / 2);
    }
    for (int hold = 0; hold < timeline->holds.count && hold < KEY_IMPACTS; hold++) {
        double margin = timeline->pause > 0 ? 0 : AROUND_IMPACT;
        add_key_frame(clip, clip_time(clip, timeline_just_before(timeline, hold) - margin));
        add_key_frame(clip, clip_time(clip, timeline_just_after(timeline, hold) + margin));
    }
    add_key_frame(clip, clip_time(clip, timeline->length));
}

static void list_cues(Clip *clip)
{
    for (int i = 0; i < clip->quiz.subtitles.count; i++) {
        ARRAY_PUSH(&clip->cues, clip->quiz.subtitles.items[i].cue);
    }
    for (int i = 0; i < clip->film.subtitles.count; i++) {
        Cue cue = clip->film.subtitles.items[i].cue;
        bool is_shown = cue.start < film_last_motion(&clip->film);
        cue.start = clip_time(clip, cue.start);
        cue.end = lesser(clip_time(clip, lesser(cue.end, clip->film.length)), clip->length);
        if (is_shown && cue.end > cue.start) {
            ARRAY_PUSH(&clip->cues, cue);
        }
    }
}

static int compare_clicks(const void *left, const void *right)
{
    const Click *a = left;
    const Click *b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->strength > b->strength) - (a->strength < b->strength);
}

/* In a freeze the click comes as the arrows change. Under `detect` all are equally loud. */
static void list_clicks(Clip *clip)
{
    const Film *film = &clip->film;
    double loudest = film->gauges.impulse.largest;
    for (int panel = 0; panel < film->panel_count; panel++) {
        const Survey *survey = &film->panels[panel].survey;
        for (int i = 0; i < survey->sounds.count; i++) {
            Sound sound = survey->sounds.items[i];
            double strength =
                film->panels[panel].scenario->model.method == METHOD_DETECT || loudest == 0
                    ? 1
                    : sound.impulse / loudest;
            ARRAY_PUSH(&clip->clicks, (Click){clip_time(clip, timeline_video_time(&film->timeline,
                                                                                  sound.time, 0.5)),
                                              strength});
        }
    }
    if (clip->clicks.count > 0) {
        qsort(clip->clicks.items, (size_t)clip->clicks.count, sizeof(Click), compare_clicks);
    }
}

static void warn_of_missing_characters(const Clip *clip, Diagnostics *diagnostics)
{
    for (int i = 0; i < clip->film.panel_count; i++) {
        const Panel *panel = &clip->film.panels[i];
        fonts_warn_of_missing(clip->fonts, panel->scenario->presentation.label, NOWHERE,
                              diagnostics);
        for (int slot = 0; slot < panel->tracked.count; slot++) {
            fonts_warn_of_missing(clip->fonts, panel_ball(panel, panel->tracked.balls[slot])->name,
                                  NOWHERE, diagnostics);
        }
    }
}

/* The warnings of a second film mostly repeat the first's, so only new ones are passed on. */
static void pass_on_news(Diagnostics *diagnostics, const Diagnostics *own)
{
    for (int i = 0; i < own->list.count; i++) {
        bool is_new = true;
        for (int old = 0; old < diagnostics->list.count; old++) {
            is_new &= strcmp(diagnostics->list.items[old].message, own->list.items[i].message) != 0;
        }
        const Diagnostic *item = &own->list.items[i];
        if (is_new && item->is_warning) {
            diagnostics_warning(diagnostics, item->place, "%s", item->message);
        } else if (is_new) {
            diagnostics_error(diagnostics, item->place, "%s", item->message);
        }
    }
}

static Status plan_quiz(Clip *clip, bool stops_at_reveal, Diagnostics *diagnostics)
{
    const Film *film = &clip->film;
    Diagnostics own = {0};
    FilmRequest request = {FILM_QUIZ, .first_impact = film->first_impact};
    Status status = film_plan(&clip->quiz, clip->lesson, clip->fonts, request, &own);
    pass_on_news(diagnostics, &own);
    diagnostics_free(&own);
    /* Without a freeze, the impact's own time already shows its outcome. */
    double impact = timeline_video_time(&film->timeline, film->first_impact, 0);
    clip->resume = greater(impact - 1e-6, 0);
    clip->length = stops_at_reveal ? clip->quiz.length : clip_time(clip, film->length);
    clip->frame_count = (int64_t)ceil(clip->length * film_frames_per_second(film) * (1 - 1e-12));
    return status;
}

Status clip_create(Clip **clip, const Lesson *lesson, ClipOptions options, Diagnostics *diagnostics)
{
    const VideoSettings *video = &lesson->panels[0].presentation.video;
    Clip *made = memory_allocate(1, sizeof *made);
    made->lesson = lesson;
    Status status =
        fonts_create(&made->fonts, video->font, words_in(video->language)->code, diagnostics);
    if (status == STATUS_OK) {
        FilmRequest request = {.kind = options.question ? FILM_QUESTION : FILM_WHOLE};
        status = film_plan(&made->film, lesson, made->fonts, request, diagnostics);
        made->length = made->film.length;
        made->frame_count = made->film.frame_count;
    }
    if (status == STATUS_OK && video->quiz.is_set) {
        status = plan_quiz(made, options.question, diagnostics);
    }
    if (status != STATUS_OK) {
        clip_destroy(made);
        *clip = NULL;
        return status;
    }
    warn_of_missing_characters(made, diagnostics);
    list_key_frames(made);
    list_cues(made);
    list_clicks(made);
    *clip = made;
    return STATUS_OK;
}

void clip_destroy(Clip *clip)
{
    if (clip) {
        film_free(&clip->film);
        film_free(&clip->quiz);
        fonts_destroy(clip->fonts);
        ARRAY_FREE(&clip->key_frames);
        ARRAY_FREE(&clip->cues);
        ARRAY_FREE(&clip->clicks);
        free(clip);
    }
}

int64_t clip_frame_count(const Clip *clip)
{
    return clip->frame_count;
}

static Status draw_moment(Film *film, Moment moment, Picture *picture, Diagnostics *diagnostics)
{
    Pen pen = composition_begin(film, picture, NULL);
    return composition_draw(&pen, film, moment, diagnostics);
}

static Status draw_quiz_at(Clip *clip, double video_time, Picture *picture,
                           Diagnostics *diagnostics)
{
    double past = video_time - clip->quiz.length;
    Film *film = past < 0 ? &clip->quiz : &clip->film;
    Moment moment =
        film_moment(film, past < 0 ? video_time : clip->resume + greater(past - REVEAL_WAIT, 0));
    Pen pen = composition_begin(film, picture, NULL);
    Status status = composition_draw(&pen, film, moment, diagnostics);
    double veil = clip->length > clip->quiz.length ? 1 - fabs(past) / DISSOLVE : 0;
    if (veil > 0) {
        pen_rect(&pen, rect_grow(film->frame, 1), 0, color_fade(film->theme->background, veil));
    }
    return status;
}

Status clip_draw_frame(Clip *clip, int64_t frame, Picture *picture, Diagnostics *diagnostics)
{
    if (frame < 0 || frame >= clip->frame_count) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "there is no frame %" PRId64 "; choose one from 0 to %" PRId64,
                                 frame, clip->frame_count - 1);
    }
    if (has_quiz(clip)) {
        return draw_quiz_at(clip, (double)frame / film_frames_per_second(&clip->film), picture,
                            diagnostics);
    }
    return draw_moment(&clip->film, film_frame_moment(&clip->film, frame), picture, diagnostics);
}

Status clip_draw_at(Clip *clip, double time, Picture *picture, Diagnostics *diagnostics)
{
    Film *film = &clip->film;
    double end = film_moment(film, film->length).time;
    if (!(time >= 0 && time <= end * (1 + 1e-12))) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "the clip does not reach t = %s s; choose a time from 0 to %s s",
                                 figure(time, 6).text, figure(end, 6).text);
    }
    double video_time = lesser(timeline_video_time(&film->timeline, time, 0.75), film->length);
    if (has_quiz(clip)) {
        bool is_asked = time < film->first_impact || film->kind == FILM_QUESTION;
        double asked = timeline_video_time(&clip->quiz.timeline,
                                           lesser(time, clip->quiz.timeline.duration), 0);
        return draw_quiz_at(clip, is_asked ? asked : clip_time(clip, video_time), picture,
                            diagnostics);
    }
    double frame = video_time * film_frames_per_second(film);
    if (fabs(frame - rint(frame)) < 1e-6 && rint(frame) < (double)film->frame_count) {
        return clip_draw_frame(clip, (int64_t)rint(frame), picture, diagnostics);
    }
    return draw_moment(film, film_moment(film, video_time), picture, diagnostics);
}

/* Stills that the clip does not hold get a film of their own. Its warnings would repeat the
 * clip's, so only errors are passed on. */
static Status plan_still(Film *film, const Clip *clip, FilmRequest request,
                         Diagnostics *diagnostics)
{
    Diagnostics own = {0};
    Status status = film_plan(film, clip->lesson, clip->fonts, request, &own);
    diagnostics_pass_on_errors(diagnostics, &own);
    diagnostics_free(&own);
    return status;
}

Status clip_draw_collision(Clip *clip, int64_t index, Picture *picture, Diagnostics *diagnostics)
{
    if (clip->film.kind == FILM_QUESTION) {
        return diagnostics_error(
            diagnostics, NOWHERE,
            "--collision shows the outcome that --question hides; use one or the other");
    }
    Film film;
    Status status =
        plan_still(&film, clip, (FilmRequest){FILM_COLLISION, .collision = index}, diagnostics);
    if (status == STATUS_OK) {
        status = draw_moment(
            &film, timeline_moment(&film.timeline, timeline_just_after(&film.timeline, 0)), picture,
            diagnostics);
    }
    film_free(&film);
    return status;
}

Status clip_draw_strobe(Clip *clip, double interval, Picture *picture, Diagnostics *diagnostics)
{
    Film film;
    FilmRequest request = {FILM_STROBE, .strobe_interval = interval,
                           .of_question = clip->film.hides_outcome};
    Status status = plan_still(&film, clip, request, diagnostics);
    if (status == STATUS_OK) {
        Pen pen = composition_begin(&film, picture, NULL);
        double end = film_moment(&clip->film, clip->film.length).time;
        status = strobe_draw(&pen, &film, end, diagnostics);
    }
    film_free(&film);
    return status;
}

Status clip_draw_givens(Clip *clip, int width, Picture *picture, Diagnostics *diagnostics)
{
    Film film;
    Status status =
        plan_still(&film, clip, (FilmRequest){FILM_STROBE, .of_question = true}, diagnostics);
    if (status == STATUS_OK) {
        status = givens_draw(&film, width, picture, NULL, diagnostics);
    }
    film_free(&film);
    return status;
}

int clip_key_frames(const Clip *clip, const int64_t **frames)
{
    *frames = clip->key_frames.items;
    return clip->key_frames.count;
}

int clip_cues(const Clip *clip, const Cue **cues)
{
    *cues = clip->cues.items;
    return clip->cues.count;
}

int clip_clicks(const Clip *clip, const Click **clicks)
{
    *clicks = clip->clicks.items;
    return clip->clicks.count;
}

uint64_t clip_state_hash(const Clip *clip, int panel)
{
    return clip->film.panels[panel].survey.state_hash;
}

Fonts *clip_fonts(const Clip *clip)
{
    return clip->fonts;
}
