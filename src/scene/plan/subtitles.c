#include "scene/plan/subtitles.h"

#include <inttypes.h>

#include "scene/geometry.h"

#define READING_TIME 2.5 /* video seconds, for a collision at which the clip does not stop */
#define BLINK 0.5        /* video seconds: too short for a part of an interrupted caption */
#define ROUNDING 1e-3    /* video seconds */
#define NEARLY 0.1       /* video seconds */
#define LETTERS_PER_SECOND 16.5

typedef struct {
    Subtitle subtitle;
    int order; /* in the file */
} TimedCaption;

typedef ARRAY(TimedCaption) TimedCaptions;

static int compare_indexes(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

CollisionNumbers subtitles_wanted_collisions(const VideoSettings *video)
{
    CollisionNumbers wanted = {0};
    for (int i = 0; i < video->captions.count; i++) {
        if (video->captions.items[i].collision > 0) {
            ARRAY_PUSH(&wanted, video->captions.items[i].collision);
        }
    }
    if (wanted.count > 0) {
        qsort(wanted.items, (size_t)wanted.count, sizeof *wanted.items, compare_indexes);
    }
    return wanted;
}

/* In the first panel that has it; INFINITY if none does. */
static double collision_time(const Film *film, int64_t collision)
{
    int at = 0;
    while (film->captioned.items[at] != collision) {
        at++;
    }
    for (int i = 0; i < film->panel_count; i++) {
        const Survey *survey = &film->panels[i].survey;
        if (at < survey->caption_times.count) {
            return survey->caption_times.items[at];
        }
    }
    return INFINITY;
}

/* A caption that starts or ends at a freeze does so as "Just before" ends, since the one that
 * follows may tell the result. */
static double cue_time(const Timeline *timeline, double time)
{
    double video_time = timeline_video_time(timeline, time, 0);
    for (int i = 0; time > 0 && i < timeline->holds.count; i++) {
        const Hold *hold = &timeline->holds.items[i];
        double slack = timeline->pause > 0 ? NEARLY : ROUNDING;
        if (video_time <= hold->start && video_time > hold->start - slack) {
            return hold->change_start;
        }
    }
    return video_time;
}

/* A Korean syllable, which takes three bytes, reads like two letters. */
static double time_to_read(const char *text)
{
    double letters = 0;
    for (; *text; text++) {
        letters += (*text & 0xC0) == 0x80 ? 0 : (*text & 0xF0) == 0xE0 ? 2 : 1;
    }
    return letters / LETTERS_PER_SECOND;
}

static Cue cue_for(const Film *film, const Caption *caption)
{
    const Timeline *timeline = &film->timeline;
    if (caption->collision == 0) {
        /* A quiz's run ends at the impact. What starts there belongs to the answer, and what ends
         * there stays through the countdown. */
        double last = timeline->duration - (film->kind == FILM_QUIZ ? NEARLY * timeline->speed : 0);
        double start =
            caption->from > greater(last, 0) ? timeline->length : cue_time(timeline, caption->from);
        return (Cue){start,
                     caption->to >= last ? timeline->length : cue_time(timeline, caption->to),
                     caption->text};
    }
    double time = collision_time(film, caption->collision);
    double start = timeline_video_time(timeline, time, 0);
    Cue cue = {start, start + READING_TIME, caption->text};
    for (int i = 0; i < timeline->holds.count; i++) {
        const Hold *hold = &timeline->holds.items[i];
        if (time >= hold->first && time <= hold->last && hold->end > hold->start) {
            double limit = hold->start + 1.25 * (hold->end - hold->start);
            cue.start = hold->change_start;
            cue.end = clamp(cue.start + time_to_read(cue.text), hold->end, limit);
        }
    }
    cue.end = lesser(cue.end, timeline->length);
    return cue;
}

/* A timed caption that would cut in on the tail of a collision's waits for it. */
static double after_collision_captions(const Film *film, Cue cue)
{
    for (int i = 0; film->timeline.pause > 0 && i < film->video->captions.count; i++) {
        const Caption *caption = &film->video->captions.items[i];
        Cue other = caption->collision > 0 ? cue_for(film, caption) : (Cue){0};
        if (cue.start >= other.start && cue.start < other.end && cue.end > other.end) {
            cue.start = other.end;
        }
    }
    return cue.start;
}

static void warn_unseen(const Film *film, const Caption *caption, Diagnostics *diagnostics)
{
    if (caption->collision > film_collision_count(film)) {
        diagnostics_warning(diagnostics, caption->place,
                            "this caption is for collision %" PRId64
                            ", but %s; `carom verify` lists them",
                            caption->collision, film_describe_collisions(film).text);
    } else {
        diagnostics_warning(
            diagnostics, caption->place,
            "this caption starts when the clip has ended; start it earlier or lengthen `duration`");
    }
}

/* Whichever comes last in this order has the screen. */
static int compare_timed(const void *left, const void *right)
{
    const TimedCaption *a = left;
    const TimedCaption *b = right;
    if (a->subtitle.cue.start != b->subtitle.cue.start) {
        return a->subtitle.cue.start < b->subtitle.cue.start ? -1 : 1;
    }
    if (a->subtitle.cue.end != b->subtitle.cue.end) {
        return a->subtitle.cue.end > b->subtitle.cue.end ? -1 : 1;
    }
    return a->order - b->order;
}

/* Captions timed for the very same span take turns. */
static void share_equal_spans(TimedCaptions *timed)
{
    for (int first = 0, next = 0; first < timed->count; first = next) {
        Cue span = timed->items[first].subtitle.cue;
        while (next < timed->count && timed->items[next].subtitle.cue.start == span.start &&
               timed->items[next].subtitle.cue.end == span.end) {
            next++;
        }
        for (int i = first + 1; i < next; i++) {
            double turn = lerp(span.start, span.end, (double)(i - first) / (next - first));
            timed->items[i - 1].subtitle.cue.end = timed->items[i].subtitle.cue.start = turn;
        }
    }
}

static TimedCaptions time_captions(const Film *film, Diagnostics *diagnostics)
{
    TimedCaptions timed = {0};
    for (int i = 0; i < film->video->captions.count; i++) {
        const Caption *caption = &film->video->captions.items[i];
        Cue cue = cue_for(film, caption);
        cue.start = caption->collision == 0 ? after_collision_captions(film, cue) : cue.start;
        if (cue.end > cue.start) {
            ARRAY_PUSH(&timed, (TimedCaption){{.cue = cue, .place = caption->place}, i});
        } else if (film->kind != FILM_QUIZ) {
            warn_unseen(film, caption, diagnostics);
        }
    }
    if (timed.count > 0) {
        qsort(timed.items, (size_t)timed.count, sizeof *timed.items, compare_timed);
    }
    share_equal_spans(&timed);
    return timed;
}

/* Shows whichever caption has the screen at `now`, and returns when that may change. */
static double schedule_from(Film *film, const TimedCaptions *timed, double now)
{
    const Subtitle *current = NULL;
    double next_start = film->timeline.length;
    for (int i = 0; i < timed->count; i++) {
        const Subtitle *subtitle = &timed->items[i].subtitle;
        if (subtitle->cue.start > now) {
            next_start = lesser(next_start, subtitle->cue.start);
        } else if (subtitle->cue.end > now) {
            current = subtitle;
        }
    }
    if (!current) {
        return next_start;
    }
    Subtitle shown = *current;
    shown.cue.start = now;
    shown.cue.end = lesser(shown.cue.end, next_start);
    int count = film->subtitles.count;
    bool interrupted = shown.cue.start > current->cue.start || shown.cue.end < current->cue.end;
    double least = now > current->cue.start ? greater(BLINK, time_to_read(shown.cue.text)) : BLINK;
    if (!interrupted || shown.cue.end - now >= least) {
        ARRAY_PUSH(&film->subtitles, shown);
    } else if (count > 0 && film->subtitles.items[count - 1].cue.end == now) {
        film->subtitles.items[count - 1].cue.end = shown.cue.end;
    }
    return shown.cue.end;
}

void subtitles_schedule(Film *film, Diagnostics *diagnostics)
{
    if (film->kind == FILM_STROBE) {
        return;
    }
    TimedCaptions timed = time_captions(film, diagnostics);
    double now = 0;
    while (now < film->timeline.length) {
        now = schedule_from(film, &timed, now);
    }
    ARRAY_FREE(&timed);
}

const Subtitle *subtitle_at(const Film *film, double video_time)
{
    for (int i = 0; i < film->subtitles.count; i++) {
        const Cue *cue = &film->subtitles.items[i].cue;
        bool to_the_end = cue->end >= film->timeline.length;
        if (video_time >= cue->start && cue->start < film_last_motion(film) &&
            (video_time < cue->end || to_the_end)) {
            return &film->subtitles.items[i];
        }
    }
    return NULL;
}
