/* A film's cards in order, in columns of one width. */
#ifndef CAROM_SCENE_LAYOUT_STACKS_H
#define CAROM_SCENE_LAYOUT_STACKS_H

#include "scene/plan/film.h"

#define GUTTER 24.0 /* between cards, stages and panels */

typedef struct {
    int columns;
    int column[CARD_COUNT];
    double heights[CARD_COUNT];
    double tallest;
} Stacks;

/* Of each of the columns that share `width`, with gutters between them. */
double column_width(double width, int columns);

/* The lowest stacks that need no more than `columns`, each `width` wide. */
Stacks stacks_build(const Film *film, int columns, double width);

/* Sets the box of each card. Returns how tidy they are, from 0 to 1: a half-empty column is not. */
double stacks_place(const Film *film, const Stacks *stacks, Rect room, Rect *cards);

#endif
