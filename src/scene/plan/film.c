#include "scene/plan/film.h"

#include "base/figure.h"
#include "raster/text/bidi.h"

#define LONGEST_NAME 220.0

int64_t film_collision_count(const Film *film)
{
    int64_t most = 0;
    for (int i = 0; i < film->panel_count; i++) {
        most = film->panels[i].survey.collisions > most ? film->panels[i].survey.collisions : most;
    }
    return most;
}

Phrase film_describe_collisions(const Film *film)
{
    int64_t count = film_collision_count(film);
    return count == 0
               ? phrase("nothing collides")
               : phrase("there %s only %s", count == 1 ? "is" : "are", figure_count(count).text);
}

Phrase ball_short_name(const Film *film, const Ball *ball)
{
    Phrase name = text_shortened(film->fonts, ball->name, bold_text(SMALLEST_TEXT), LONGEST_NAME);
    /* Isolated, so that a right-to-left name does not turn round the figures beside it. */
    return bidi_is_needed(name.text) ? phrase("\u2068%s\u2069", name.text) : name;
}

double panel_size(const Panel *panel)
{
    double radius = 0;
    for (int slot = 0; slot < panel->tracked.count; slot++) {
        radius = greater(radius, panel_ball(panel, panel->tracked.balls[slot])->radius);
    }
    if (radius > 0) {
        return radius;
    }
    Rect reach = panel->survey.reach;
    double extent = greater(rect_width(reach), rect_height(reach));
    return extent > 0 ? extent / 20 : 1;
}
