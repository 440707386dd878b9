#include "scene/layout/stacks.h"

#include "scene/cards/cards.h"

/* Fills each column up to `limit`. Returns the number of columns. */
static int pour(const Film *film, Stacks *stacks, double limit)
{
    int column = 0;
    double height = -GUTTER;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (film_has_card(film, card)) {
            if (height > 0 && height + GUTTER + stacks->heights[card] > limit) {
                column++;
                height = -GUTTER;
            }
            height += GUTTER + stacks->heights[card];
            stacks->column[card] = column;
        }
    }
    return column + 1;
}

Stacks stacks_build(const Film *film, int columns, double width)
{
    Stacks stacks = {0};
    for (int card = 0; card < CARD_COUNT; card++) {
        for (int i = 0; film_has_card(film, card) && i < film->panel_count; i++) {
            double height = card_least_height(film, &film->panels[i], (CardKind)card, width);
            stacks.heights[card] = greater(stacks.heights[card], height);
        }
        stacks.tallest = greater(stacks.tallest, stacks.heights[card]);
    }
    while ((stacks.columns = pour(film, &stacks, stacks.tallest)) > columns) {
        stacks.tallest += 2;
    }
    return stacks;
}

/* Spare height goes to the cards that can use it. Returns the share that they fill. */
static double place_column(const Film *film, const Stacks *stacks, int column, Rect room,
                           Rect *cards)
{
    double spare = rect_height(room) + GUTTER;
    double appetite = 0;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (film_has_card(film, card) && stacks->column[card] == column) {
            spare -= stacks->heights[card] + GUTTER;
            appetite += card_appetite((CardKind)card);
        }
    }
    double heights[CARD_COUNT] = {0};
    double left_over = spare;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (film_has_card(film, card) && stacks->column[card] == column) {
            double extra = lesser(spare * card_appetite((CardKind)card) / appetite,
                                  card_most_growth((CardKind)card));
            heights[card] = stacks->heights[card] + extra;
            left_over -= extra;
        }
    }
    /* A ragged edge looks worse than cards with a little too much room. */
    bool stretch = left_over < 0.4 * rect_height(room);
    double top = room.min.y;
    for (int card = 0; card < CARD_COUNT; card++) {
        if (heights[card] > 0) {
            double height = heights[card] +
                            (stretch ? left_over * card_appetite((CardKind)card) / appetite : 0);
            cards[card] = (Rect){{room.min.x, rint(top)}, {room.max.x, rint(top + height)}};
            top += height + GUTTER;
        }
    }
    return 1 - left_over / rect_height(room);
}

double column_width(double width, int columns)
{
    return floor((width + GUTTER) / columns - GUTTER);
}

double stacks_place(const Film *film, const Stacks *stacks, Rect room, Rect *cards)
{
    double width = column_width(rect_width(room), stacks->columns);
    double filled = 1;
    for (int column = 0; column < stacks->columns; column++) {
        Rect strip =
            rect_at(room.min.x + column * (width + GUTTER), room.min.y, width, rect_height(room));
        filled = lesser(filled, place_column(film, stacks, column, strip, cards));
    }
    return lerp(0.5, 1, lesser(filled / 0.7, 1));
}
