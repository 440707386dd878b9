/* Radius from mass, for balls that have none typed. */
#ifndef CAROM_SCENARIO_BUILD_SIZING_H
#define CAROM_SCENARIO_BUILD_SIZING_H

#include "scenario/scenario.h"

/* A ball of this mass has this radius, and others follow from it. */
typedef struct {
    double mass, radius;
} Sizing;

/* From the first moving ball that has a radius. If none has, the radius is 0 and the mass is the
 * heaviest ball's. */
Sizing sizing_from_balls(const Ball *balls, int count);

/* As for spheres of one material, but never so unequal that one is hard to see. */
double sizing_radius(Sizing sizing, const Ball *ball);

/* Of a sphere about as dense as water, for scenes that give no other clue to their scale. */
double sizing_natural_radius(double mass);

#endif
