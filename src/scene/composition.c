#include "scene/composition.h"

#include "scene/cards/cards.h"
#include "scene/cards/hud.h"
#include "scene/layout/heading.h"
#include "scene/layout/labels.h"
#include "scene/layout/quiz.h"
#include "scene/stage/annotations.h"
#include "scene/stage/apparatus.h"
#include "scene/stage/balls.h"
#include "scene/stage/bursts.h"
#include "scene/stage/measures.h"
#include "scene/stage/scenery.h"
#include "scene/stage/trails.h"

Pen composition_begin(const Film *film, Picture *picture, Marks *marks)
{
    const VideoSettings *video = film->video;
    picture_begin(picture, video->width, video->height, film->theme->background);
    return (Pen){picture, film->fonts, film_pixels_per_point(film), marks};
}

static Status draw_panel(const Pen *pen, const Film *film, Panel *panel, Moment moment,
                         Diagnostics *diagnostics)
{
    Shot shot;
    Spot spots[LABEL_COUNT];
    Status status = shot_take(&shot, film, panel, panel->replay, moment, diagnostics);
    if (status == STATUS_OK) {
        status = label_plan_spots(panel->labels, moment.video_time, spots, diagnostics);
    }
    if (status != STATUS_OK) {
        return status;
    }
    Diagram diagram = {0};
    diagram_build(&diagram, &shot);
    scenery_begin(pen, &shot);
    skids_draw(pen, &shot);
    trails_draw(pen, &shot);
    apparatus_draw(pen, &shot);
    balls_draw(pen, &shot);
    diagram_draw(pen, &diagram);
    balls_draw_centers(pen, &shot);
    bursts_draw(pen, &shot);
    scenery_finish(pen, &shot);
    hud_draw(pen, &shot);
    labels_draw(pen, &shot, &diagram, spots);
    cards_draw(pen, &shot);
    diagram_free(&diagram);
    return STATUS_OK;
}

Status composition_draw(const Pen *pen, Film *film, Moment moment, Diagnostics *diagnostics)
{
    heading_draw(pen, film, moment);
    quiz_draw(pen, film, moment);
    Status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < film->panel_count; i++) {
        status = draw_panel(pen, film, &film->panels[i], moment, diagnostics);
    }
    return status;
}
