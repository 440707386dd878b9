/* The read-outs beside a stage. */
#ifndef CAROM_SCENE_CARDS_CARDS_H
#define CAROM_SCENE_CARDS_CARDS_H

#include "scene/plan/shot.h"

#define CARD_PADDING 24.0
#define CARD_HEADING 62.0 /* the height of the row with its title */
#define CARD_TITLE_MIDDLE 35.0
#define CARD_TITLE_SIZE 32.0
#define CARD_UNIT_SIZE SMALLEST_TEXT

/* For messages. */
const char *card_name(CardKind kind);

double card_least_width(const Film *film, const Panel *panel, CardKind kind);
double card_least_height(const Film *film, const Panel *panel, CardKind kind, double width);

/* Its share of a column's spare height, and the most of it that it can use. */
double card_flex(CardKind kind);
double card_most_growth(CardKind kind);

void cards_draw(const Pen *pen, const Shot *shot);

/* What follows is for the cards themselves. */

/* Draws the title and the unit, and returns the room below them. */
Rect card_heading(const Pen *pen, const Shot *shot, Rect card, const char *title, const char *unit);

/* A built-in phrase, with `text` in the place of its "%s". */
Phrase card_phrase(const char *pattern, const char *text);

double answers_least_width(const Film *film, const Panel *panel);
double answers_height(const Film *film, const Panel *panel, double width);
void answers_draw(const Pen *pen, const Shot *shot, Rect card);

double momentum_table_least_width(const Film *film, const Panel *panel);
double momentum_table_height(const Film *film, const Panel *panel, double width);
void momentum_table_draw(const Pen *pen, const Shot *shot, Rect card);

double angular_momentum_least_width(const Film *film, const Panel *panel);
double angular_momentum_height(const Film *film, const Panel *panel, double width);
void angular_momentum_draw(const Pen *pen, const Shot *shot, Rect card);

double force_graph_least_width(const Film *film, const Panel *panel);
double force_graph_height(const Film *film, const Panel *panel, double width);
void force_graph_draw(const Pen *pen, const Shot *shot, Rect card);

double velocity_table_least_width(const Film *film, const Panel *panel);
double velocity_table_height(const Film *film, const Panel *panel, double width);
void velocity_table_draw(const Pen *pen, const Shot *shot, Rect card);

Rect momentum_diagram_reach(const Film *film, const Panel *panel);
double momentum_diagram_least_width(const Film *film, const Panel *panel);
void momentum_diagram_draw(const Pen *pen, const Shot *shot, Rect card);
double momentum_total_least_width(const Film *film, const Panel *panel);
void momentum_total_draw(const Pen *pen, const Shot *shot, Rect card);

const char *mechanical_energy_name(const Film *film, const Panel *panel);
const char *elastic_energy_name(const Film *film, const Panel *panel);
double energy_bar_height(const Film *film, const Panel *panel, double width);
void energy_bar_draw(const Pen *pen, const Shot *shot, Rect card);

void histogram_draw(const Pen *pen, const Shot *shot, Rect card);

void position_graph_draw(const Pen *pen, const Shot *shot, Rect card);
void velocity_graph_draw(const Pen *pen, const Shot *shot, Rect card);
void momentum_graph_draw(const Pen *pen, const Shot *shot, Rect card);
void energy_graph_draw(const Pen *pen, const Shot *shot, Rect card);

#endif
