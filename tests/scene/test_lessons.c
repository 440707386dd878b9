/* Every bundled lesson, laid out in every shape of frame. */

#include "scene/geometry.h"
#include "support/each_file.h"
#include "support/filming.h"
#include "support/testing.h"

#define LETTERS_PER_SECOND 17.0 /* a usual limit for subtitles */

static double count_letters(const char *text)
{
    double letters = 0;
    for (; *text; text++) {
        /* A Korean syllable, which takes three bytes, reads like two letters. */
        letters += (*text & 0xC0) == 0x80 ? 0 : (*text & 0xF0) == 0xE0 ? 2 : 1;
    }
    return letters;
}

static void check_captions(const Film *film)
{
    assert_true(film->subtitles.count >= 2);
    for (int i = 0; i < film->subtitles.count; i++) {
        Cue cue = film->subtitles.items[i].cue;
        if (count_letters(cue.text) > LETTERS_PER_SECOND * (cue.end - cue.start)) {
            fail_msg("%.2f s is too short to read: %s", cue.end - cue.start, cue.text);
        }
    }
}

static bool has_let_a_ball_go(const Filming *filming)
{
    const Film *film = &filming->film;
    for (int slot = 0; slot < film->panels->tracked.count; slot++) {
        if (film_moment(film, filming->video_time).time > film->panels->framed_until[slot]) {
            return true;
        }
    }
    return false;
}

static void check_arrows_on_stage(const Filming *filming)
{
    Rect area = {0};
    for (int i = 0; !has_let_a_ball_go(filming) && i < filming->marks.count; i++) {
        const Mark *mark = &filming->marks.items[i];
        area = mark->kind == MARK_STAGE
                   ? rect_grow(mark->box,
                               stage_is_box(&filming->film, filming->film.panels) ? OVERHANG : 0)
               : mark->kind == MARK_CARD ? mark->box
                                         : area;
        if (mark->kind == MARK_ARROW &&
            !(rect_contains(area, mark->box.min) && rect_contains(area, mark->box.max))) {
            fail_msg("%dx%d: an arrow leaves its stage or card at %.2f s",
                     filming->film.video->width, filming->film.video->height, filming->video_time);
        }
    }
}

/* A label with no clear place fades out, which would pass every check on overlap. */
static void check_whole_picture(Filming *filming, double video_time)
{
    filming_draw(filming, video_time);
    check_arrows_on_stage(filming);
    for (int i = 0; i < filming->marks.count; i++) {
        const Mark *mark = &filming->marks.items[i];
        if (mark->kind == MARK_LABEL && mark->opacity < 0.9 && !has_let_a_ball_go(filming)) {
            fail_msg("%dx%d: \"%s\" is hidden at %.2f s", filming->film.video->width,
                     filming->film.video->height, mark->text.text, video_time);
        }
    }
}

static void check_layout(Filming *filming)
{
    const Timeline *timeline = &filming->film.timeline;
    check_whole_picture(filming, 0);
    for (int hold = 0; timeline->pause > 0 && hold < timeline->holds.count; hold++) {
        check_whole_picture(filming, timeline_just_before(timeline, hold));
        check_whole_picture(filming, timeline_just_after(timeline, hold));
    }
    filming_check_throughout(filming, 6);
    check_whole_picture(filming, timeline->length);
}

static void lesson_holds_in_every_frame_shape(void **state)
{
    /* Layout is in points, so the smallest pictures stand for all sizes. */
    const char *const small[] = {"video.size=640x360", NULL};
    Filming *filming = filming_begin(filming_load(*state, small));
    assert_string_equal(filming->warnings.bytes, "");
    check_captions(&filming->film);
    check_layout(filming);
    bool crowded = tracked_has_crowd(&filming->film.panels[0].tracked);
    filming_end(filming);

    static const char *const sizes[] = {"video.size=480x360", "video.size=360x360",
                                        "video.size=360x640"};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        /* A crowd is dear to simulate, and its layout does not change with time. */
        const char *settings[] = {sizes[i], crowded ? "duration=0.2" : NULL, NULL};
        filming = filming_begin(filming_load(*state, settings));

        check_layout(filming);
        filming_end(filming);
    }
}

int main(void)
{
    return run_test_on_each_file("configs/{,ko/}*.yaml", lesson_holds_in_every_frame_shape);
}
