/* Films in tests, and where their pictures put things. Nothing is painted. */
#ifndef CAROM_TESTS_FILMING_H
#define CAROM_TESTS_FILMING_H

#include "scene/pen.h"
#include "scene/plan/shot.h"
#include "scene/planner.h"

typedef struct {
    Lesson lesson;
    Film film;
    Picture *picture;
    Marks marks;     /* of the picture drawn last */
    Buffer warnings; /* a line for each */
    Buffer texts;
    double video_time;
} Filming;

/* These take over the lesson, and fail the test unless it can be filmed. */
Filming *filming_begin(Lesson lesson);
Filming *filming_begin_as(Lesson lesson, FilmRequest request);
void filming_end(Filming *filming);

/* `settings` ends with NULL. */
Lesson filming_load(const char *path, const char *const *settings);

/* Draws the strobe picture of the whole run, and checks its layout. */
Filming *filming_strobe(Lesson lesson, double interval);

void filming_draw(Filming *filming, double video_time);

/* Of the first panel. */
Shot filming_shot(Filming *filming, double video_time);

/* Every text of the picture drawn last, in order, each followed by "|". Valid until the next call.
 */
const char *filming_texts(Filming *filming);

/* Fails the test if, in the picture drawn last, any text is too small, leaves its frame, stage or
 * card, or touches other text or an arrow. */
void filming_check_layout(const Filming *filming);

/* Does that at the start, the end, through each freeze and at `count` times between. */
void filming_check_throughout(Filming *filming, int count);

#endif
