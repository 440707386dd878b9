/* Makes a Film: surveys the run, then chooses the timeline, the cards, the layout and the cameras.
 */
#ifndef CAROM_SCENE_PLANNER_H
#define CAROM_SCENE_PLANNER_H

#include "scenario/lesson.h"
#include "scene/plan/film.h"

typedef struct {
    FilmKind kind;
    int64_t collision;      /* for FILM_COLLISION */
    double strobe_interval; /* for FILM_STROBE */
    bool of_question;       /* likewise */
    double first_impact;    /* for FILM_QUIZ */
} FilmRequest;

/* The film needs film_free whatever the status, and must not move. */
Status film_plan(Film *film, const Lesson *lesson, Fonts *fonts, FilmRequest request,
                 Diagnostics *diagnostics);
void film_free(Film *film);

#endif
