#include "scene/cards/cards.h"

#include <string.h>

#include "base/figure.h"

static void counter_draw(const Pen *pen, const Shot *shot, Rect card);

static const struct {
    const char *name;
    void (*draw)(const Pen *pen, const Shot *shot, Rect card);
    double height; /* the least, unless `measure` gives it */
    double (*measure)(const Film *film, const Panel *panel, double width);
    double flex, most_growth;
    double (*least_width)(const Film *film, const Panel *panel); /* or NULL */
} cards[CARD_COUNT] = {
    [CARD_ANSWERS] = {"the answers", answers_draw, 0, answers_height, 0.7, 70, answers_least_width},
    [CARD_COUNTER] = {"the counter", counter_draw, 84, NULL, 0.5, 90, NULL},
    [CARD_TABLE] = {"the table", velocity_table_draw, 0, velocity_table_height, 1, 130,
                    velocity_table_least_width},
    [CARD_ANGULAR_MOMENTUM] = {"the angular momentum", angular_momentum_draw, 0,
                               angular_momentum_height, 1, 110, angular_momentum_least_width},
    [CARD_MOMENTUM_TABLE] = {"the table of momenta", momentum_table_draw, 0, momentum_table_height,
                             1, 130, momentum_table_least_width},
    [CARD_MOMENTUM_DIAGRAM] = {"the momentum diagram", momentum_diagram_draw, 180, NULL, 2.5, 600,
                               momentum_diagram_least_width},
    [CARD_MOMENTUM_TOTAL] = {"the total momentum", momentum_total_draw, 72, NULL, 0.3, 60,
                             momentum_total_least_width},
    [CARD_ENERGY] = {"the energy bar", energy_bar_draw, 0, energy_bar_height, 1, 110, NULL},
    [CARD_HISTOGRAM] = {"the histogram", histogram_draw, 250, NULL, 6, 900, NULL},
    [CARD_FORCE_GRAPH] = {"the force graph", force_graph_draw, 0, force_graph_height, 8, 900,
                          force_graph_least_width},
    [CARD_POSITION_GRAPH] = {"the position graph", position_graph_draw, 260, NULL, 6, 900, NULL},
    [CARD_VELOCITY_GRAPH] = {"the velocity graph", velocity_graph_draw, 260, NULL, 6, 900, NULL},
    [CARD_MOMENTUM_GRAPH] = {"the momentum graph", momentum_graph_draw, 260, NULL, 6, 900, NULL},
    [CARD_ENERGY_GRAPH] = {"the energy graph", energy_graph_draw, 260, NULL, 6, 900, NULL},
};

const char *card_name(CardKind kind)
{
    return cards[kind].name;
}

double card_least_width(const Film *film, const Panel *panel, CardKind kind)
{
    return cards[kind].least_width ? cards[kind].least_width(film, panel) : 0;
}

double card_least_height(const Film *film, const Panel *panel, CardKind kind, double width)
{
    return cards[kind].measure ? cards[kind].measure(film, panel, width) : cards[kind].height;
}

double card_flex(CardKind kind)
{
    return cards[kind].flex;
}

double card_most_growth(CardKind kind)
{
    return cards[kind].most_growth;
}

Phrase card_phrase(const char *pattern, const char *text)
{
    const char *gap = strstr(pattern, "%s");
    return phrase("%.*s%s%s", (int)(gap - pattern), pattern, text, gap + 2);
}

Rect card_heading(const Pen *pen, const Shot *shot, Rect card, const char *title, const char *unit)
{
    Rect room = {{card.min.x + CARD_PADDING, card.min.y + CARD_HEADING},
                 {card.max.x - CARD_PADDING, card.max.y - 12}};
    double y = card.min.y + CARD_TITLE_MIDDLE;
    double unit_width = fonts_text_width(pen->fonts, unit, number_text(CARD_UNIT_SIZE));
    pen_text_within(pen, title, vec2(room.min.x, y), ALIGN_LEFT, bold_text(CARD_TITLE_SIZE),
                    shot->theme->text, rect_width(room) - unit_width - 12);
    pen_text(pen, unit, vec2(room.max.x, y + 1), ALIGN_RIGHT, number_text(CARD_UNIT_SIZE),
             shot->theme->muted);
    return room;
}

static void counter_draw(const Pen *pen, const Shot *shot, Rect card)
{
    const char *title = shot->film->words->collisions_title;
    double y = rect_center(card).y;
    pen_text(pen, title, vec2(card.min.x + CARD_PADDING, y), ALIGN_LEFT, bold_text(CARD_TITLE_SIZE),
             shot->theme->text);
    double room = rect_width(card) - 3 * CARD_PADDING -
                  fonts_text_width(pen->fonts, title, bold_text(CARD_TITLE_SIZE));
    double widest = fonts_text_width(
        pen->fonts, figure_count(film_collision_count(shot->film)).text, number_text(1));
    double size = floor(clamp(room / widest, SMALLEST_TEXT, 0.55 * rect_height(card)));
    pen_text(pen, figure_count(shot->now->totals.collisions).text,
             vec2(card.max.x - CARD_PADDING, y), ALIGN_RIGHT, number_text(size), shot->theme->text);
}

void cards_draw(const Pen *pen, const Shot *shot)
{
    for (int kind = 0; kind < CARD_COUNT; kind++) {
        if (film_has_card(shot->film, kind)) {
            Rect card = shot->panel->cards[kind];
            pen_card(pen, card, shot->theme->card, shot->theme->card_edge);
            cards[kind].draw(pen, shot, card);
        }
    }
}
