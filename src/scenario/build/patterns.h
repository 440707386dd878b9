/* The ways to place a fill's balls. Each adds them to the obstacles, or reports why it cannot. */
#ifndef CAROM_SCENARIO_BUILD_PATTERNS_H
#define CAROM_SCENARIO_BUILD_PATTERNS_H

#include "scenario/build/builder.h"
#include "scenario/build/obstacles.h"

typedef struct {
    Fill *fill;
    Ball *balls; /* the fill's own */
    double largest_radius, smallest_radius;
    Obstacles *obstacles;
    Diagnostics *diagnostics;
} Placing;

void place_at_random(const Placing *placing);
void place_in_grid(const Placing *placing);
void place_in_rack(const Placing *placing);

#endif
