/* The colours of a picture. */
#ifndef CAROM_SCENE_THEME_H
#define CAROM_SCENE_THEME_H

#include "scenario/scenario.h"

enum {
    PALETTE_SIZE = 8
};

typedef struct {
    Color background, card, card_edge, grid; /* the edge may be clear */
    Color text, muted, faint;
    Color wall, crowd, highlight;
    Color normal, tangent, impulse;
    Color kinetic, potential, elastic, rotational;
    Color palette[PALETTE_SIZE]; /* blue, orange, pink, yellow, green, red, purple, grey */
    double ball_opacity;         /* of the inside of a ball, through which its arrows must show */
} Theme;

const Theme *theme_get(ThemeName name);

/* The colour, moved towards that of text until it has this contrast with the stage and the cards.
 */
Color theme_legible(const Theme *theme, Color color, double least_contrast);

Color color_fade(Color color, double opacity);
Color color_mix(Color from, Color to, double share);

#endif
